"""A command's one declaration. Parsing, completion, help, the palette and the reference all come from it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple

from gloaming.engine.model.entry import EntryKind
from gloaming.engine.model.seat import Seat

# A command for `rules` cannot be typed. A prompt or another rule plays it.
Access = Literal["anyone", "player", "storyteller", "rules"]
TypedKind = Literal["character", "number", "signed", "choice", "name", "text", "pool", "duration", "flag", "scores"]
ParamKind = Literal[TypedKind, "difficulty", "pools", "mods", "forced", "given"]
Choices = Iterable[str] | Callable[[Any], Iterable[str]]

REQUIRED: Any = object()
_NOT_NOUNS = ("what", "which", "who", "where", "when", "how", "to", "of", "on", "until", "toward", "lasting", "called")
_KIND_NOUNS = {"text": "words", "duration": "time", "signed": "number"}
_WIDEST_CHOICES = 48


class Param(NamedTuple):
    """One argument of a command, as `systems/framework/arguments.py` declares it.

    With a `keyword` it follows that word, anywhere in the line. Otherwise it comes in its declared place.
    `synonyms` are other words for the keyword. One of the `lead_ins` may come before an argument that has no keyword.
    """

    kind: ParamKind
    default: Any = REQUIRED
    keyword: str = ""
    choices: Choices = ()
    aliases: Callable[[Any], Mapping[str, Any]] | None = None
    check: Callable[[Any, str], None] | None = None
    many: bool = False
    own: bool = False
    whole: bool = False
    low: int = 0
    high: int = 1000
    of: str = ""
    name: str = ""
    synonyms: tuple[str, ...] = ()
    lead_ins: tuple[str, ...] = ()
    is_list: bool = False

    @property
    def is_typed(self) -> bool:
        """Whether it has a place of its own in the line."""
        return self.kind not in ("mods", "forced", "given")

    @property
    def floats(self) -> bool:
        """Whether it may stand anywhere in the line, and not only in its declared place."""
        return bool(self.keyword) or (self.whole and self.kind == "choice")

    @property
    def noun(self) -> str:
        """What a sentence calls it. A name such as `what` or `until` reads well only in a usage."""
        if self.name not in _NOT_NOUNS:
            return self.name.replace("_", " ")
        return _KIND_NOUNS.get(self.kind, self.kind)

    @property
    def _placeholder(self) -> str:
        """What stands for its value in a usage: its choices if they are few, or else its name."""
        if self.kind == "flag":
            return ""
        choices = "|".join(self.choices) if isinstance(self.choices, tuple) else ""
        value = choices if 0 < len(choices) <= _WIDEST_CHOICES else self.name.upper().replace("_", " ")
        return f"{value}…" if self.many else value

    @property
    def usage(self) -> str:
        lead_in = f"[{'|'.join(self.lead_ins)}]" if self.lead_ins else ""
        words = f"{self.keyword or lead_in} {self._placeholder}".strip()
        return words if self.default is REQUIRED else f"[{words}]"


class Command(NamedTuple):
    """What can be done at the table, and by whom. `run` gets the `Play`, then each of its `arguments` by name.

    `actor`: it is done by a character, `play.who`, who must be able to act unless it works `even_down`.
    `cost`: the kind of action that it uses up in a fight, where it must then be the actor's turn.
    `usual_cost`: what the Combat screen lists it under, if its handler charges for it instead.
    `tags`: what it counts as, beside its name, for conditions that prevent or end on something.
    `key`: its key on the Combat screen. `kinds`: the only kinds of character that can do it.
    `local`: it touches the host's files, so no remote seat may use it.
    `previewed`: false if it does something outside the `Play`, or takes long, so that typing must not rehearse it.
    `relevant`: given the `Play` and the actor, whether the Combat screen should offer it now, as it offers
    `staunch` only to someone who bleeds.
    `edits`: it changes a sheet at a person's word and by no rule, so a house rule can make a player's use wait.
    `anonymous`: its entry names no seat.
    `bracketed`: its name may be left out before three arguments in brackets, of which the last is a time.
    """

    name: str
    summary: str
    run: Callable[..., None]
    arguments: tuple[Param, ...] = ()
    example: str = ""
    group: str = "Table"
    access: Access = "player"
    actor: bool = False
    even_down: bool = False
    cost: str = ""
    tags: tuple[str, ...] = ()
    key: str = ""
    aliases: tuple[str, ...] = ()
    kind: EntryKind = "change"
    local: bool = False
    previewed: bool = True
    usual_cost: str = ""
    kinds: tuple[str, ...] = ()
    relevant: Callable[[Any, Any], bool] = lambda play, who: True
    bracketed: bool = False
    edits: bool = False
    anonymous: bool = False

    @property
    def params(self) -> tuple[Param, ...]:
        """The arguments that have a place in the line."""
        return tuple(param for param in self.arguments if param.is_typed)

    @property
    def mods(self) -> bool:
        """Whether it takes the roll line's options, such as `+1` and `diff 3`, anywhere."""
        return any(param.kind == "mods" for param in self.arguments)

    def is_open_to(self, seat: Seat) -> bool:
        if self.access == "rules" or (self.local and seat.remote):
            return False
        return seat.is_storyteller or self.access in ("anyone", seat.role)

    @property
    def usage(self) -> str:
        words = " ".join([self.name, *(param.usage for param in self.params)])
        return f"{words} [OPTIONS]" if self.mods else words
