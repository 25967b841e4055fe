"""What a fight keeps about each combatant's turn: what they declared, their defence, and what they have used."""

from __future__ import annotations

from gloaming.engine.fight.order import Fight
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play

# The label of the defence that has a whole action.
GUARD = "guard"
# The label of the declaration.
DECLARED = "declared"
# Where the fight keeps the defence that a declaration names, or `NONE`. The label is the declaration as it is shown.
INTENT = "intent"
# Where it keeps the declaration as it was typed, for `resolve` to play.
DECLARED_WORDS = "declared_words"
# The topic of the prompt that holds an attack until its target answers.
DEFENCE = "defence"
NONE = "none"


def has_declared(fight: Fight, who: Character) -> bool:
    return not {DECLARED, GUARD}.isdisjoint(fight.labels(who.id))


def actions_taken(fight: Fight, who: Character) -> int:
    """Those spent this turn, less one that was given to a defence."""
    spent = fight.spent(who.id, "action")
    return spent - 1 if GUARD in fight.labels(who.id) else spent


def spent_this_turn(play: Play, who: Character, what: str) -> int:
    """Turns are counted only in a fight. Outside one, each line is a turn of its own."""
    fight = play.fight_of(who)
    return fight.spent(who.id, what) if fight else 0


def count_this_turn(play: Play, who: Character, what: str, number: int = 1) -> None:
    if fight := play.fight_of(who):
        fight.spend(who.id, what, number)
