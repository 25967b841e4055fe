"""What an attack that has hit does: its damage, and what its manoeuvre adds."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.flags import grants
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.rolls import Pool, Roll
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v20.damage import roll_damage, strike
from gloaming.engine.systems.v20.dice import EASIEST, HARDEST
from gloaming.engine.systems.v20.gear import style_of
from gloaming.engine.systems.v20.grips import PRONE, UNBALANCED, seize
from gloaming.engine.systems.v20.health import is_dead, is_down
from gloaming.engine.systems.v20.manoeuvres import Blow
from gloaming.engine.systems.v20.weapons import DISARMED, weapon_named


def _disarm(play: Play, target: Character, levels: int) -> None:
    if levels <= target.rating("strength"):
        play.tell(f"{target} is not disarmed")
    elif style_of(weapon_named(target)) == "unarmed" and not target.flat_pool:
        play.tell(f"{target} has no weapon in hand to lose")
    else:
        inflict(play, target, DISARMED)


def _falls(play: Play, who: Character, difficulty: int) -> bool:
    asked = Request(difficulty=max(EASIEST, min(HARDEST, difficulty)), options={"reflexive": 1})
    if play.roll(play.pool(who, "dexterity + athletics", asked, label="keeps footing", tags=["knockdown"])).won:
        return False
    inflict(play, who, PRONE)
    return True


def _knock_down(play: Play, target: Character, row: Doc) -> None:
    if row["both_fall"] and not play.who.has(PRONE):
        _falls(play, play.who, row["knockdown"])
    is_standing = not (is_down(target) or target.has(PRONE))
    if is_standing and not _falls(play, target, row["knockdown"]) and row["both_fall"]:
        inflict(play, target, UNBALANCED)


def _stake(play: Play, target: Character, levels: int, needed: int) -> None:
    """A miss is told only to those who may know that the target is a vampire."""
    if not target.is_vampire or is_dead(target):
        return
    if grants(target, "no_heart"):
        play.confide(target, f"The wood finds no heart in {target}")
    elif levels >= needed:
        inflict(play, target, "Staked")
    else:
        play.confide(target, f"The wood stops short of {target}'s heart, which takes {needed} levels")


def land_blow(play: Play, target: Character, blow: Blow, pool: Pool, roll: Roll | None) -> None:
    """`pool` is the attack's. With no `roll`, the blow could not miss, and has no successes to add."""
    if blow.row_with("disarms"):
        _disarm(play, target, roll_damage(play, target, blow.weapon, pool, roll, blow.damage_terms))
        return
    if not blow.row_with("harmless"):
        levels = strike(play, target, blow.weapon, pool, roll, blow.damage_terms)
        if (row := blow.row_with("stakes_at")) and blow.weapon["staking"]:
            _stake(play, target, levels, row["stakes_at"])
    if roll and (row := blow.row_with("grip")) and not is_down(target):
        seize(play, play.who, target, row["grip"])
    if row := blow.row_with("knockdown"):
        _knock_down(play, target, row)
