"""What each night costs a vampire: a point of blood to wake."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.model.gametime import DAY
from gloaming.engine.model.prompt import Question
from gloaming.engine.model.text import counted
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.nights import pay_nights
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import standing_answer
from gloaming.engine.systems.framework.timers import Timer, repeating
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.v20 import spending
from gloaming.engine.systems.v20.command_groups import OF_THE_BLOOD
from gloaming.engine.systems.v20.sheet import VAMPIRE

_WAKING, _PAY, _SKIP = "waking", "pay", "skip"


@command(
    "wake", "Rise for the night, at 1 blood a night", example="wake", kinds=VAMPIRE, even_down=True, **OF_THE_BLOOD
)
def wake(play: Play, nights: int = arg.number(default=1, low=1, high=1000), asked: bool = arg.given(False)) -> None:
    who = play.who
    spending.check_not_helpless(play, who)
    if not asked:
        pay_nights(play, who, nights)
    _pay_to_wake(play, who, nights)


def _pay_to_wake(play: Play, who: Character, nights: int) -> None:
    if paid := min(nights, who.rating("blood")):
        spending.pay(play, who, "blood", paid, "to wake", any_rate=True, to_wake=True)
    if paid < nights:
        play.confide(who, f"{who} is {nights - paid} blood short of waking, and starves", tone="dire")
    for _ in range(nights):
        moment_comes(play, who, "waking")


def _wakes_at_dusk(who: Character) -> bool:
    return who.is_vampire and not who.is_helpless


def _pays_unasked(who: Character) -> bool:
    """A standing answer holds while there is blood. After that the question is put, so that nobody starves unseen."""
    return bool(who.player and standing_answer(who, _WAKING, [_PAY]) and who.rating("blood"))


def timers(play: Play, who: Character) -> Iterator[Timer]:
    if _wakes_at_dusk(who) and _pays_unasked(who):
        until_dusk = DAY - (play.clock - play.system.dusk) % DAY
        yield repeating(_WAKING, DAY, lambda: _pay_to_wake(play, who, 1), first=until_dusk)


def waking(who: Character, nights: int) -> Question | None:
    if not _wakes_at_dusk(who) or _pays_unasked(who) or standing_answer(who, _WAKING, [_SKIP]):
        return None
    text = f"Spend {nights} blood for {counted(nights, 'night')} of waking"
    if nights == 1:
        return Question(_WAKING, f"{text}?", {_PAY: wake.by(who, asked=True), _SKIP: None})
    answers = {_PAY: wake.by(who, nights, asked=True), _SKIP: None, "fed": wake.by(who, asked=True)}
    return Question(_WAKING, f"{text}, or only tonight's if {who} fed in between?", answers)
