"""The commands that change the order of turns."""

from __future__ import annotations

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.events import Turn
from gloaming.engine.model.text import listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.coterie.rounds import rearrange
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import turns
from gloaming.engine.systems.framework.actions import FIGHT
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play

_FIGHT = {"group": FIGHT, "kind": "fight"}


@command(
    "ambush",
    "Let these combatants all go first, for the first round",
    example="ambush NAME",
    access="storyteller",
    **_FIGHT,
)
def ambush(play: Play, ambushers: list[Character] = arg.characters()) -> None:
    fight = turns.the_fight(play)
    if fight.round > 1 or fight.get("trail"):
        play.forbid("An ambush comes before the first turn is over.")
    for who in ambushers:
        turns.fight_with(play, who).set_label(who.id, "ambush", "ambush")
    play.tell(f"An ambush by {listed(map(str, ambushers))}", "mixed")
    rearrange(play, fight)
    turns.move_on(play, fight)


@command(
    "send",
    "Pick the opponent who takes the next opponent's turn, or which of two tied players goes first",
    example="send NAME",
    access="storyteller",
    key="s",
    **_FIGHT,
)
def send(play: Play, combatant: Character = arg.character()) -> None:
    fight = turns.fight_with(play, combatant)
    waiting = [play.character(who_id) for who_id in fight.waiting if not fight.spent(who_id, "action")]
    if combatant not in waiting:
        raise Refusal(f"{combatant} has no turn waiting.")
    first = next(who for who in waiting if bool(who.player) == bool(combatant.player))
    if first == combatant:
        raise Refusal(f"{combatant} is next already.")
    if first.player and fight.score(first.id) != fight.score(combatant.id):
        play.forbid(f"{first} has the higher initiative.")
    swapped = {first.id: combatant.id, combatant.id: first.id}
    fight.put(("order",), [swapped.get(who_id, who_id) for who_id in fight.order])
    if fight.current == first.id:
        turns.open_turn(play, fight, combatant)
        play.record(Turn(combatant.id, fight.round))
    else:
        play.tell(f"{combatant} goes before {first}")
