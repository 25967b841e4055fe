"""Electricity and fire."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from gloaming.engine.effects.situation import Situation
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.conditions import inflict, relieve
from gloaming.engine.systems.framework.hits import hit_of, land, unprotected
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.timers import Timer, each_turn
from gloaming.engine.systems.framework.triggers import set_off, waiting_for
from gloaming.engine.systems.nwod import healing
from gloaming.engine.systems.nwod.command_groups import harm_action, hazard_command
from gloaming.engine.systems.nwod.health import is_dead
from gloaming.engine.systems.nwod.table_reading import row_name

TARGETS = arg.characters()
BURNING = "Burning"


def _fires(play: Play, part: str) -> dict[str, Doc]:
    """The rows for a fire's `size` or its `heat`, by the word after the colon."""
    rows = [row for row in play.tables["fire"].rows if row["name"].lower().startswith(f"{part}:")]
    return {row["name"].lower().partition(":")[2].strip(): row for row in rows}


def _fire_word(part: str, default: str, keyword: str = "") -> str:
    def aliases(play: Play) -> dict[str, str]:
        return {alias: word for word, row in _fires(play, part).items() for alias in row.get("aliases", ())}

    return arg.choice(lambda play: list(_fires(play, part)), default=default, keyword=keyword, aliases=aliases)


def fire_damage(play: Play, size: str, heat: str) -> int:
    return max(0, int(_fires(play, "size")[size]["damage"] + _fires(play, "heat")[heat]["damage"]))


def _struck_this_turn(play: Play, who: Character, hazard: str) -> int:
    """A round is one turn for everyone, so what struck earlier in it does not strike again as the victim's begins."""
    return play.fight.about(who.id, "exposure", hazard, str(play.clock), default=0) if play.fight else 0


def _count_as_struck(play: Play, who: Character, hazard: str, damage: int) -> None:
    if play.fight:
        total = _struck_this_turn(play, who, hazard) + damage
        play.fight.keep(who.id, ("exposure", hazard), {str(play.clock): total})


def expose(play: Play, who: Character, hazard: str, damage: int, *, has_struck: bool) -> None:
    """The condition's level is its damage a turn. A second fire or current does its damage beside the first."""
    held = who.condition(hazard)
    inflict(play, who, hazard, level=damage + (max(1, held.level) if held else 0))
    _count_as_struck(play, who, hazard, damage if has_struck else 0)


def _suffer_a_turn(play: Play, who: Character) -> None:
    """A current that fills the track calls for the Stamina roll in the same turn."""
    for trigger in waiting_for(Situation(who), "exposure"):
        due = max(0, max(1, trigger.source.level) - _struck_this_turn(play, who, trigger.source.name))
        _count_as_struck(play, who, trigger.source.name, due)
        set_off(play, Situation(who, numbers={"level": due}), trigger)
    if healing.must_roll_to_stay_conscious(who):
        healing.roll_to_stay_conscious(play, who)


def timers(play: Play, who: Character) -> Iterator[Timer]:
    if healing.must_roll_to_stay_conscious(who) or (waiting_for(Situation(who), "exposure") and not is_dead(who)):
        yield each_turn("turn", partial(_suffer_a_turn, play, who))


@hazard_command(
    "shock",
    "Electrocute, through any armour; a constant current holds on until a Strength roll",
    example="shock NAME minor",
    aliases=("electrocute",),
)
def shock(
    play: Play, targets: list[Character] = TARGETS, source: str = row_name("electricity"), constant: bool = arg.flag()
) -> None:
    damage = max(1, play.tables["electricity"].row(source)["damage"])
    for who in targets:
        land(play, hit_of(who, damage, "bashing", "electricity", cause="electricity"), unprotected)
        if constant:
            expose(play, who, "Electrified", damage, has_struck=True)


@hazard_command(
    "burn", "Burn by a fire's size and heat; alight makes it go on each turn", example="burn NAME bonfire heat torch"
)
def burn(
    play: Play,
    targets: list[Character] = TARGETS,
    size: str = _fire_word("size", "torch"),
    heat: str = _fire_word("heat", "candle", keyword="heat"),
    alight: bool = arg.flag(),
) -> None:
    damage = fire_damage(play, size, heat)
    for who in targets:
        land(play, hit_of(who, damage, "lethal", "fire", cause="fire"), unprotected)
        if alight:
            expose(play, who, BURNING, damage, has_struck=True)


def _sees_flames(play: Play, who: Character) -> bool:
    return any(one.has(BURNING) and play.can_see(one) for one in (who, *play.combatants()))


@harm_action("extinguish", "Put out the flames on yourself or another", relevant=_sees_flames)
def extinguish(play: Play, target: Character | None = arg.character(default=None)) -> None:
    if not relieve(play, target or play.who, BURNING):
        raise Refusal(f"{target or play.who} is not burning.")
