"""Declaring a command with the settings that its group shares."""

from functools import partial

from gloaming.engine.systems.framework.actions import FIGHT
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.nwod.sheet import BLOODED
from gloaming.engine.systems.shared_commands.harm import HARM

fight_command = partial(command, group=FIGHT, kind="fight", actor=True)
fight_action = partial(fight_command, cost="action")
harm_action = partial(command, group=HARM, actor=True, cost="action")
hazard_command = partial(command, group=HARM, access="storyteller")
named_action_command = partial(command, group="Named actions", actor=True)
vitae_command = partial(command, group="Vitae", actor=True, kinds=BLOODED)
vampire_command = partial(vitae_command, kinds=("vampire",))
willpower_and_morality_command = partial(command, group="Willpower and Morality", actor=True)
