"""Sin, degeneration and derangements."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Term
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import ask
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.nwod import pools
from gloaming.engine.systems.nwod.command_groups import willpower_and_morality_command
from gloaming.engine.systems.nwod.sheet import moral_trait
from gloaming.engine.systems.nwod.table_reading import row_name


def _mild_forms(play: Play) -> list[Doc]:
    """A severe form may have a row too, for its effects."""
    rows = play.tables["derangements"].rows
    severe = {fold(row["severe"]) for row in rows}
    return [row for row in rows if fold(row["name"]) not in severe]


def _next_derangements(play: Play, who: Character) -> list[str]:
    """A mild one that is held can turn severe, unless that form is extreme. These come first."""
    worse, fresh = [], []
    for row in _mild_forms(play):
        if who.item("derangements", row["name"]):
            if row["severe"] and not row["extreme"]:
                worse.append(row["severe"])
        elif not who.item("derangements", row["severe"]):
            fresh.append(row["name"])
    return worse + fresh


def _degeneration_dice(play: Play, level: int, deed: str) -> int:
    """The named sin's dice, or else those of the sin nearest in level."""
    sins = play.tables["sins"]
    named = [sins.row(deed)] if deed else []
    rows = [row for row in (*named, *sins.rows) if row["dice"] > 0]
    return int(min(rows, key=lambda row: abs(row["level"] - level))["dice"]) if rows else 0


def _become_a_monster(play: Play, who: Character) -> None:
    if who.player:
        play.tell(f"Nothing human is left in {who}, who passes to the Storyteller", "dire")
        who.put(("player",), None)
        who.put(("hidden",), False)


def _degenerate(play: Play, who: Character) -> None:
    trait = moral_trait(who)
    left = who.adjust(trait, -1)
    play.confide(who, f"{who}'s {who.label(trait)} falls to {left}", tone="dire")
    moment_comes(play, who, "degeneration")
    if not left:
        _become_a_monster(play, who)
    elif not play.throw(pools.check_pool(play, who, "Derangement", who.terms(trait), "derangement")).won:
        gain_derangement(play, who)


def gain_derangement(play: Play, who: Character) -> None:
    choices = {name: derange.by(None, who, name) for name in _next_derangements(play, who)}
    play.confide(who, f"{who} gains a derangement", tone="dire")
    if choices:
        ask(play, who, "derangement", f"Which derangement does {who} gain?", choices)


@willpower_and_morality_command(
    "sin",
    "Roll for degeneration after a sin, given by its level or its name; virtue adds up to three dice",
    example="sin 7 virtue 1",
    aliases=("degeneration", "remorse"),
)
def sin(
    play: Play,
    level: int = arg.number(default=0, low=1, high=10),
    deed: str = row_name("sins", default=""),
    virtue: int = arg.number(default=0, keyword="virtue", low=1, high=3),
    mods: Request = arg.mods(),
) -> None:
    who, trait = play.who, moral_trait(play.who)
    if not (level or deed):
        raise Refusal("Give the sin's level or its name, as in: sin 7, or sin petty theft")
    if mods.options.get("wp"):
        raise Refusal("Willpower cannot be spent on a degeneration or a Morality roll.")
    if mods.text:
        raise Refusal("A degeneration roll takes no modifier but: virtue 1")
    level = level or max(1, min(10, play.tables["sins"].row(deed)["level"]))
    if level > who.rating(trait):
        play.confide(who, f"At {who.label(trait)} {who.rating(trait)}, a sin of level {level} leaves {who} untroubled")
        return
    dice = Term(f"for a level {level} sin", _degeneration_dice(play, level, deed))
    pool = pools.check_pool(play, who, "Degeneration", [dice], "degeneration")
    if play.throw(pool.plus("Virtue", virtue)).won:
        play.confide(who, f"{who} feels remorse, and keeps {who.label(trait)} {who.rating(trait)}", tone="good")
    else:
        _degenerate(play, who)


def _derangement_names(play: Play) -> list[str]:
    return [name for row in _mild_forms(play) for name in (row["name"], row["severe"]) if name]


@willpower_and_morality_command(
    "derange",
    "Give a derangement; a mild one given twice turns severe",
    example="derange NAME suspicion",
    actor=False,
    edits=True,
)
def derange(
    play: Play, who: Character = arg.character(own=True), derangement: str = arg.choice(_derangement_names)
) -> None:
    row = next(row for row in _mild_forms(play) if derangement in (row["name"], row["severe"]))
    has_mild = who.item("derangements", row["name"])
    gained = row["severe"] if has_mild else derangement
    if not gained or who.item("derangements", row["severe"]):
        raise Refusal(f"{who} has the worst of that already.")
    if gained == row["severe"] and row["extreme"]:
        play.forbid(f"{gained} comes only of a life-altering horror.")
    who.remove_item("derangements", row["name"])
    who.set_item("derangements", gained)
    news = f"{who}'s {row['name']} deepens into {gained}" if has_mild else f"{who} suffers from {gained}"
    play.confide(who, news, tone="bad")


@willpower_and_morality_command(
    "redeem",
    "Award a point of Morality or Humanity for a selfless act",
    example="redeem NAME",
    actor=False,
    access="storyteller",
)
def redeem(play: Play, who: Character = arg.character()) -> None:
    trait = moral_trait(who)
    if who.base(trait) >= who.ceiling(trait):
        raise Refusal(f"{who}'s {who.label(trait)} can rise no further.")
    play.confide(who, f"{who}'s {who.label(trait)} rises to {who.adjust(trait, 1)}", tone="good")
