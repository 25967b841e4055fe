"""A command's one declaration. Parsing, completion, help, the palette and the reference all come from it."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple

from gloaming.engine.model.entry import EntryKind

Access = Literal["anyone", "player", "storyteller"]
ParamKind = Literal["character", "number", "signed", "choice", "name", "text", "pool", "duration", "flag", "scores"]
Choices = Iterable[str] | Callable[[Any], Iterable[str]]
Handler = Callable[..., None]

REQUIRED: Any = object()


class Param(NamedTuple):
    """One argument, passed to the handler under `name`. Make one with the functions below.

    With a `keyword` it follows that word, anywhere in the line. Otherwise it comes in its declared place.
    """

    name: str
    kind: ParamKind
    default: Any = REQUIRED
    keyword: str = ""
    choices: Choices = ()
    many: bool = False
    own: bool = False
    whole: bool = False
    low: int = 0
    high: int = 1000
    of: str = ""

    @property
    def usage(self) -> str:
        few = isinstance(self.choices, tuple) and 0 < len("|".join(self.choices)) <= 48
        value = (
            "|".join(self.choices) if few and isinstance(self.choices, tuple) else self.name.upper().replace("_", " ")
        )
        value = "" if self.kind == "flag" else value + ("…" if self.many else "")
        words = f"{self.keyword} {value}".strip()
        return words if self.default is REQUIRED else f"[{words}]"


def character(name: str, *, default: Any = REQUIRED, keyword: str = "", many: bool = False, own: bool = False) -> Param:
    """A `Character`, or a list if `many`. With `own`, a player may name only a character of theirs."""
    return Param(name, "character", default, keyword, many=many, own=own)


def number(
    name: str, *, default: Any = REQUIRED, keyword: str = "", low: int = 0, high: int = 1000, many: bool = False
) -> Param:
    """An `int`, or a list if `many`. It takes a sign only if `low` is below zero."""
    return Param(name, "signed" if low < 0 else "number", default, keyword, many=many, low=low, high=high)


def choice(name: str, choices: Choices, *, default: Any = REQUIRED, keyword: str = "", whole: bool = False) -> Param:
    """One of the choices, as they spell it. A function gets the `Play`, whose `args` holds what is read so far.

    A `whole` choice is an option: it must be typed in full, and may stand anywhere in the line.
    """
    return Param(name, "choice", default, keyword, choices, whole=whole)


def flag(name: str, word: str = "") -> Param:
    """A `bool`: whether the word stands anywhere in the line."""
    return Param(name, "flag", False, word or name.replace("_", "-"))


def name(param: str = "name", *, default: Any = REQUIRED, keyword: str = "") -> Param:
    """A new name: a quoted phrase, or the words up to the next number, keyword or comma."""
    return Param(param, "name", default, keyword)


def text(name: str = "text", *, default: Any = REQUIRED, keyword: str = "", offers: Choices = ()) -> Param:
    """The rest of the line, exactly as typed. `offers` are only for completion."""
    return Param(name, "text", default, keyword, offers)


def pool(name: str = "pool", *, default: Any = REQUIRED, keyword: str = "", of: str = "") -> Param:
    """A `Request`: traits or a number of dice, with options. `of` names the argument whose traits they are."""
    return Param(name, "pool", default, keyword, of=of)


def duration(name: str, *, default: Any = REQUIRED, keyword: str = "") -> Param:
    """Game time such as `2 days` or `1 turn`, as an `int` of seconds."""
    return Param(name, "duration", default, keyword)


def scores(name: str, *, default: Any = REQUIRED) -> Param:
    """Characters, each with an optional `=N`, as a list of `(Character, int | None)`."""
    return Param(name, "scores", default, many=True)


class Command(NamedTuple):
    """`run` gets the `Play`, then each argument by name. Declare one with `@command`.

    `actor`: it is done by a character, `play.who`. `mods`: it takes the roll line's options (`+1`, `diff 3`)
    anywhere, as the argument `mods`. `cost`: the kind of action that it uses up in a fight, where it must then be
    the actor's turn. `tags`: what it counts as, beside its name, for conditions that prevent or end on something.
    `key`: its key on the Combat screen. `local`: it touches the host's files, so no remote seat may use it.
    `usual_cost`: what the Combat screen lists it under, if its handler charges for it instead.
    `kinds`: the only kinds of character that can do it. `relevant`: given the `Play` and the actor, whether the
    Combat screen should offer it now, as it offers `staunch` only to someone who bleeds.
    """

    name: str
    summary: str
    run: Handler
    params: tuple[Param, ...] = ()
    example: str = ""
    group: str = "Table"
    access: Access = "player"
    actor: bool = False
    mods: bool = False
    cost: str = ""
    tags: tuple[str, ...] = ()
    key: str = ""
    aliases: tuple[str, ...] = ()
    kind: EntryKind = "change"
    local: bool = False
    usual_cost: str = ""
    kinds: tuple[str, ...] = ()
    relevant: Callable[[Any, Any], bool] = lambda play, who: True

    @property
    def usage(self) -> str:
        return " ".join([self.name, *(param.usage for param in self.params), *(["[OPTIONS]"] if self.mods else [])])


def command(name: str, summary: str, *params: Param, **settings: Any) -> Callable[[Handler], Command]:
    """Declare the decorated function as a command. `settings` are the fields of `Command`."""
    return lambda run: Command(name, summary, run, params, **settings)


def declared_in(*modules: object) -> list[Command]:
    """Every command that these modules hold, in the order of declaration."""
    found = (value for module in modules for value in vars(module).values() if isinstance(value, Command))
    return list({declared.name: declared for declared in found}.values())
