"""The kinds of argument that a command takes. Each is written as the default of a handler's parameter.

    def shove(play: Play, target: Character = arg.character(), yards: int = arg.number(default=1)) -> None:

As with a dataclass's `field`, each function is typed as the value that the handler gets, so that mypy checks the
declaration against the handler. An argument with no `default` is required.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from gloaming.engine.dice.request import Request
from gloaming.engine.model.command import REQUIRED, Choices, Param, ParamKind
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play

Default = TypeVar("Default")
Word = TypeVar("Word", bound=str)
Scores = list[tuple[Character, int | None]]
Pools = list[tuple[list[Character], Request]]


def _param(kind: ParamKind, default: object, keyword: str = "", **settings: Any) -> Any:
    return Param(kind, default, keyword, **settings)


def character(
    *, default: Default = REQUIRED, keyword: str = "", own: bool = False, after: tuple[str, ...] = ()
) -> Character | Default:
    """With `own`, a player may name only a character of theirs. It may come `after` a small word, such as `on`."""
    declared: Character = _param("character", default, keyword, own=own, lead_ins=after)
    return declared


def characters(*, default: Default = REQUIRED, keyword: str = "", own: bool = False) -> list[Character] | Default:
    """One name or several, or a group such as `party`."""
    declared: list[Character] = _param("character", default, keyword, many=True, own=own)
    return declared


def scores(*, default: Default = REQUIRED) -> Scores | Default:
    """Characters, each with an optional `=N`."""
    declared: Scores = _param("scores", default, many=True)
    return declared


def number(*, default: Default = REQUIRED, keyword: str = "", low: int = 0, high: int = 1000) -> int | Default:
    """It takes a sign only if `low` is below zero."""
    declared: int = _param("signed" if low < 0 else "number", default, keyword, low=low, high=high)
    return declared


def numbers(*, default: Default = REQUIRED, keyword: str = "", low: int = 0, high: int = 1000) -> list[int] | Default:
    declared: list[int] = _param("number", default, keyword, many=True, low=low, high=high)
    return declared


def difficulty(*, low: int = 0, high: int = 1000) -> int:
    """A number, one of the system's names for one, or someone's trait."""
    declared: int = _param("difficulty", REQUIRED, low=low, high=high)
    return declared


def choice(
    choices: Iterable[Word] | Callable[[Play], Iterable[Word]],
    *,
    default: Default = REQUIRED,
    keyword: str = "",
    whole: bool = False,
    aliases: Callable[[Play], Mapping[str, str]] | None = None,
    synonyms: tuple[str, ...] = (),
    after: tuple[str, ...] = (),
) -> Word | Default:
    """One of the choices, as they spell it. A function gets the `Play`, whose `args` holds what is read so far.

    A `whole` choice is an option: it must be typed in full, and may stand anywhere in the line. `aliases` gives
    other whole words, each with the value that it stands for. `synonyms` are other words for the keyword.
    """
    declared: Word = _param(
        "choice", default, keyword, choices=choices, whole=whole, aliases=aliases, synonyms=synonyms, lead_ins=after
    )
    return declared


def flag(word: str = "") -> bool:
    """Whether the word stands anywhere in the line. It is the parameter's own name unless another is given."""
    declared: bool = _param("flag", False, word)
    return declared


def name(
    *,
    default: Default = REQUIRED,
    keyword: str = "",
    known: Choices = (),
    whole: bool = False,
    check: Callable[[Play, str], None] | None = None,
) -> str | Default:
    """One of the `known` names, a quoted phrase, or the words up to the next number, keyword or comma.

    `check` may refuse a new name that is not in quotes. With `whole`, the known names are only offered, and any
    other words are taken as they are.
    """
    declared: str = _param("name", default, keyword, choices=known, whole=whole, check=check)
    return declared


def text(
    *, default: Default = REQUIRED, keyword: str = "", offers: Choices = (), is_list: bool = False
) -> str | Default:
    """The rest of the line, exactly as typed. `offers` are only for completion; one that `is_list` takes several."""
    declared: str = _param("text", default, keyword, choices=offers, is_list=is_list)
    return declared


def pool(*, default: Default = REQUIRED, keyword: str = "", of: str = "") -> Request | Default:
    """Traits or a number of dice, with options. `of` names the argument whose traits they are."""
    declared: Request = _param("pool", default, keyword, of=of)
    return declared


def pools(*, keyword: str, of: str) -> Pools | None:
    """Pools among the names of the argument `of`, as in `with al using logic, bea, cy using agility`.

    Each comes with those who were named since the pool before it. One that precedes every name comes with nobody.
    """
    declared: Pools | None = _param("pools", None, keyword, of=of)
    return declared


def duration(
    *, default: Default = REQUIRED, keyword: str = "", aliases: Callable[[Play], Mapping[str, int]] | None = None
) -> int | Default:
    """Game time such as `2 days` or `1 turn`, in seconds. `aliases` gives a system's own names for times."""
    declared: int = _param("duration", default, keyword, aliases=aliases)
    return declared


def mods() -> Request:
    """The roll line's options, such as `+1` and `diff 3`, from anywhere in the line."""
    declared: Request = _param("mods", Request())
    return declared


def forced() -> bool:
    """Whether the line starts with `force`, for a rule that then bends instead of refusing."""
    declared: bool = _param("forced", False)
    return declared


def given(default: Default) -> Default:
    """A number, a text or a flag that cannot be typed. Only a prompt or another rule gives it."""
    declared: Default = _param("given", default)
    return declared
