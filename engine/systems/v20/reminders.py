"""Answers for someone who asks for a step of a fight that needs no line of its own."""

from __future__ import annotations

from gloaming.engine.model.text import listed
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import FIGHT
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.turns import the_fight

_INITIATIVE = "initiative"
_REMINDERS = {
    "declaring": "Nobody has to declare. To go on without it, type what the fastest combatant does.",
    "damage": "Damage is rolled with each attack that hits, so there is nothing more to roll.",
    "soak": "Soak is rolled with each attack that does damage, so there is nothing more to roll. "
    "For a fall or a fire, give the levels: soak 3 lethal",
    "willpower": "Nothing is spent yet. For a success, add wp to the roll, the attack or the answer: attack NAME wp. "
    "To ignore wounds: endure. To switch to a defence: dodge point",
}


def _order_of_turns(play: Play) -> str:
    fight = the_fight(play)
    scores = [f"{who} {fight.score(who.id)}" for who in play.combatants() if play.can_see(who)]
    again = " To roll it again: initiative" if play.has_authority else ""
    return play.worded(f"Initiative is rolled as each round begins. This round's is {listed(scores)}.{again}")


@command(
    "how",
    "Say how declaring, damage, soak, initiative or Willpower is played; it changes nothing",
    example="how soak",
    group=FIGHT,
    access="anyone",
)
def how(play: Play, step: str = arg.choice((*_REMINDERS, _INITIATIVE))) -> None:
    play.reply(_order_of_turns(play) if step == _INITIATIVE else _REMINDERS[step])
