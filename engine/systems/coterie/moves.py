"""Making a Move: choosing its stat, rolling, and giving what its tier gives. Each Move is a row of a table."""

from __future__ import annotations

from collections.abc import Sequence

from gloaming.engine.dice.request import Pick, Request
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.rolls import Roll
from gloaming.engine.model.text import fold, key_of, label_of, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.coterie import choices, move_results
from gloaming.engine.systems.coterie.move_results import MoveRoll
from gloaming.engine.systems.coterie.sheet import GROUP_STATS, STATS
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.play import Play

MOVES = "Moves"


def is_advanced(who: Character, move: Doc) -> bool:
    names = {fold(move["name"]), fold(move["command"]), *map(fold, move["aliases"])}
    return any(fold(held["name"]) in names for held in who.get("advanced", default=()))


def _with_stat(play: Play, move: Doc, asked: Request, stats: list[str] | None) -> Request:
    """A bare number is a modifier. A stat that was named stands, if the Move allows it."""
    who = play.who
    allowed = [stat for stat in map(key_of, stats or move["stats"]) if stat in (*STATS, *GROUP_STATS)]
    asked = asked._replace(dice=None, modifiers=(*asked.modifiers, asked.dice or 0))
    if len(asked.picks) > 1:
        play.forbid(f"{move['name']} rolls one stat.")
    if allowed and not set(allowed).issuperset(asked.traits):
        play.forbid(f"{move['name']} rolls {listed(map(label_of, allowed), 'or')}.")
    if asked.picks or not allowed:
        return asked
    if allowed[0] in GROUP_STATS:
        return asked._replace(options={**asked.options, allowed[0]: 1})
    takes_higher = move["higher"] or play.house_rule("higher_stat")
    own = [stat for stat in allowed if stat in STATS]
    return asked._replace(picks=(Pick(max(own, key=who.rating) if takes_higher else own[0]),))


def tier_of(who: Character, move: Doc, roll: Roll) -> str:
    if roll.outcome == "critical success" and move["advanced"] and is_advanced(who, move):
        return "advanced"
    return move_results.plain_tier(roll)


def _once_a_scene(play: Play, move: Doc) -> None:
    who = play.who
    made: list[str] = who.recall("scene_moves", [])
    if move["name"] in made:
        play.forbid(f"{who} has made that Move in this scene already.")
    else:
        who.remember("scene_moves", [*made, move["name"]])


def resolve(play: Play, made: MoveRoll, *, is_power: bool = False) -> None:
    """Tell the tier's result, give what it gives to the one who rolled, and offer its lists."""
    who, row = play.who, made.move
    if text := " · ".join(filter(None, [str(row.get(made.tier, "")), *choices.in_words(play, who, made)])):
        title = f"{row['name']}, Advanced" if made.tier == "advanced" else row["name"]
        play.confide(who if is_power else [], f"{who}, {title}: {text}", tone=play.system.tone(made.roll))
    move_results.give(play, who, made.amounts, row["name"], str(row.get("bonus_on", "")))
    choices.offer(play, who, made, is_power=is_power)


def make(
    play: Play,
    name: str,
    asked: Request,
    stats: list[str] | None = None,
    *,
    at: Character | None = None,
    item: str = "",
    tags: Sequence[str] = (),
) -> MoveRoll:
    """The acting character rolls. `stats` narrows those that the Move allows, and `at` is whom it is aimed at."""
    who, move = play.who, play.tables["moves"].row(name)
    if move["once"]:
        _once_a_scene(play, move)
    key, request = key_of(move["name"]), _with_stat(play, move, asked, stats)
    tags = [key, "move", *tags]
    if move["ignores_hunger"]:
        tags.append("ignores_hunger")
    roll = play.roll(play.pool(who, request, label=move["name"], tags=tags, at=at, item=item))
    made = MoveRoll(move, roll, tier_of(who, move, roll))
    resolve(play, made)
    return made


# What any Move takes: a stat, modifiers and options.
OPTIONS = arg.pool(default=Request())
