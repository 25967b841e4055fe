"""Humanity: Stains, and the Remorse roll."""

from __future__ import annotations

from collections.abc import Sequence

from gloaming.engine.model.documents import TABLE
from gloaming.engine.model.rolls import Pool, Term
from gloaming.engine.model.text import counted
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_up
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.harm import harm
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.v5 import dice
from gloaming.engine.systems.v5.command_groups import BLOOD
from gloaming.engine.systems.v5.health import AGGRAVATED, is_dead
from gloaming.engine.systems.v5.sheet import COTERIE, HUMANITY_BOXES


def _tenets(play: Play) -> list[str]:
    return list(play.get(TABLE, COTERIE, "tenets", default=()))


def _convictions(play: Play) -> list[str]:
    """Of whoever the line has named."""
    named = play.args.get("targets") or filter(None, [play.actor])
    return [item["name"] for who in named for item in who.items("convictions")]


def _mark(play: Play, who: Character, stains: int, why: str) -> None:
    room = max(0, HUMANITY_BOXES - who.rating("humanity") - who.rating("stains"))
    held = who.adjust("stains", stains)
    play.confide(who, f"{who} takes {counted(stains, 'Stain')}{why} · {held} in all", tone="bad")
    if stains > room:
        harm(play, who, stains - room, AGGRAVATED, track="willpower", cause="Degeneration")
    moment_comes(play, who, "stained", amount=stains)


@command(
    "stain",
    "Mark Stains, one fewer for a Conviction; each one past the free boxes is Aggravated Willpower damage",
    example="stain NAME 2 for the guard",
    group=BLOOD,
    edits=True,
)
def stain(
    play: Play,
    targets: Sequence[Character] = arg.characters(default=(), own=True),
    stains: int = arg.number(default=1, low=1, high=HUMANITY_BOXES),
    reason: str = arg.name(default="", keyword="for", known=_tenets, whole=True),
    conviction: bool = arg.flag(),
    upholding: str = arg.choice(_convictions, default="", keyword="upholding"),
) -> None:
    why = f" for {reason}" if reason else ""
    for who in targets or [play.who]:
        held = [item["name"] for item in who.items("convictions") if upholding in ("", item["name"])]
        if not (conviction or upholding):
            _mark(play, who, stains, why)
            continue
        if not held:
            play.forbid(f"{who} has no {'such ' if upholding else ''}Conviction.")
        served = f"“{held[0]}”" if len(held) == 1 else "a Conviction"
        if stains > 1:
            _mark(play, who, stains - 1, f"{why}, one fewer for {served}")
        else:
            play.confide(who, f"{who} upholds {served}, and takes no Stain{why}")


@command(
    "remorse",
    "Roll to keep Humanity, and clear Stains",
    example="remorse",
    aliases=("degeneration",),
    group=BLOOD,
    actor=True,
    even_down=True,
)
def remorse(play: Play) -> None:
    who = play.who
    if is_dead(who):
        check_up(play, who)
    if not who.rating("stains"):
        play.forbid(f"{who} has no Stains to feel Remorse for.")
    filled = (term._replace(value=-term.value) for key in ("humanity", "stains") for term in who.terms(key))
    pool = Pool((Term("", HUMANITY_BOXES, trait=True), *filled), who_id=who.id, label="Remorse", kind=dice.REMORSE)
    if play.throw(pool, dice.throw_check).won:
        play.confide(who, f"{who} keeps Humanity {who.rating('humanity')}, and the Stains clear", tone="good")
    else:
        left = who.adjust("humanity", -1)
        play.confide(who, f"{who} falls to Humanity {left}" + ("" if left else ", lost to the Beast"), tone="dire")
    who.set("stains", 0)
