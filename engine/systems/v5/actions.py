"""The actions of a turn that roll against nobody."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.flags import preventing
from gloaming.engine.model.errors import Refusal
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_other
from gloaming.engine.systems.framework.conditions import check_free_to, ends_something, inflict
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.v5 import opposed, positioning
from gloaming.engine.systems.v5.command_groups import FREE, MAJOR, QUICK, USING

_LONGEST_AIM = 2
_TOWARD = arg.character(default=None, keyword="toward")
_WHERE = arg.name(default="")


@command("aim", "+1 die on an attack by the end of your next turn; +2 after two turns of aiming", key="i", **MAJOR)
def aim(play: Play) -> None:
    held = play.who.condition("Aiming")
    level = min(_LONGEST_AIM, held.level + 1) if held else None
    # It lasts through this turn and the next. In a fight, `inflict` allows for this one.
    inflict(play, play.who, "Aiming", level=level, times=1 if play.fight_of(play.who) else 2)


@command("dodge", "+2 dice against the next attack before your next turn", key="d", **MAJOR)
def dodge(play: Play) -> None:
    inflict(play, play.who, "Dodging")


def _check_approach(play: Play, toward: Character | None) -> None:
    if toward is None:
        return
    check_other(play.who, toward)
    bar = preventing(play.who, ["approach"])
    if bar and (not bar.source.condition or bar.source.condition.source in ("", toward.id)):
        check_free_to(play, play.who, "approach")


def _tell_movement(play: Play, verb: str, toward: Character | None, where: str) -> None:
    text = f"{play.who} {verb}"
    if where:
        text += f" {where}"
    if toward:
        text += f" toward {toward}"
    play.tell(text)


@command("step", "Take a step, for free", example="step aside", tags=("move",), **FREE)
def step(play: Play, toward: Character | None = _TOWARD, where: str = _WHERE) -> None:
    _check_approach(play, toward)
    _tell_movement(play, "steps", toward, where)


@command(
    "move",
    "Go somewhere nearby; toward someone gets round their heavy cover",
    example="move toward NAME",
    tags=("reposition",),
    key="m",
    **QUICK,
)
def move(play: Play, toward: Character | None = _TOWARD, where: str = _WHERE) -> None:
    _check_approach(play, toward)
    _tell_movement(play, "moves", toward, where)
    if toward:
        positioning.flank(play, play.who, toward)


@command(
    "sprint",
    "Run, climb or leap: Dexterity + Athletics, at difficulty 2 unless given",
    example="sprint up the gantry diff 2",
    tags=("move", "reposition"),
    key="M",
    **MAJOR,
)
def sprint(
    play: Play,
    toward: Character | None = _TOWARD,
    where: str = _WHERE,
    pool: Request | None = USING,
    mods: Request = arg.mods(),
) -> None:
    _check_approach(play, toward)
    mine = play.pool(play.who, pool or "dexterity + athletics", mods, label="Sprint", tags=["move", "sprint"])
    if not opposed.roll_unopposed(play, mine).won:
        play.tell(f"{play.who} falls short")
        return
    _tell_movement(play, "sprints", toward, where)
    moment_comes(play, play.who, "sprinted", toward)
    if toward:
        positioning.flank(play, play.who, toward)


@command("cover", "Get behind partial or heavy cover", example="cover heavy", tags=("move",), key="C", **MAJOR)
def cover(play: Play, kind: str = arg.choice(("partial", "heavy"), default="partial")) -> None:
    positioning.take_cover(play, play.who, positioning.HEAVY_COVER if kind == "heavy" else positioning.PARTIAL_COVER)


@command(
    "interact",
    "Do something that matters with an object or the surroundings, with a roll if you name a pool",
    example="interact Topple the shelves using POOL diff 2",
    key="e",
    **MAJOR,
)
def interact(play: Play, deed: str = arg.name(), pool: Request | None = USING) -> None:
    if pool:
        play.roll(play.pool(play.who, pool, label=deed))
    else:
        play.tell(f"{play.who}: {deed}")


@command("shout", "Shout a command of one sentence", example="shout Get down!", **QUICK)
def shout(play: Play, text: str = arg.text()) -> None:
    play.tell(f"{play.who} shouts: {text}")


@command("door", "Open or close a door", example="door open", **QUICK)
def door(play: Play, how: str = arg.choice(("open", "close"))) -> None:
    play.tell(f"{play.who} {how}s a door")


def _end_conditions_by(play: Play, action: str, told: str) -> None:
    """The table ends each condition that names the action in `ended_by`."""
    if not ends_something(action)(play, play.who):
        raise Refusal(f"{play.who} has no condition that “{action}” ends.")
    play.tell(f"{play.who} {told}")


@command("staunch", "Stop Bleeding", key="s", relevant=ends_something("staunch"), **QUICK)
def staunch(play: Play) -> None:
    _end_conditions_by(play, "staunch", "staunches the wound")


@command("stand", "Get up from Prone", key="S", relevant=ends_something("stand"), **QUICK)
def stand(play: Play) -> None:
    _end_conditions_by(play, "stand", "gets up")


@command(
    "compose",
    "Regain composure, which ends Panicked, Shaken and Withdrawn",
    key="O",
    relevant=ends_something("compose"),
    **MAJOR,
)
def compose(play: Play) -> None:
    _end_conditions_by(play, "compose", "regains composure")


@command("redeem", "Restore face, which ends Humbled", relevant=ends_something("redeem"), **MAJOR)
def redeem(play: Play, deed: str = arg.text(default="")) -> None:
    _end_conditions_by(play, "redeem", f"restores face: {deed}" if deed else "restores face")
