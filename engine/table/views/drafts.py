"""Writing the line for what someone has picked with buttons, so that a front end needs no syntax."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from gloaming.engine.dice.tokens import tokens_of
from gloaming.engine.model.command import Command, Param
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Offer
from gloaming.engine.model.text import clean, fold, words_of
from gloaming.engine.table.views.offers import taking, with_words
from gloaming.engine.table.views.seat import SeatView
from gloaming.engine.table.views.sheet import quoted

Value = str | int | Sequence[str | int]

_POOLS = ("pool", "pools")


class Draft(NamedTuple):
    """What someone has picked with buttons, before it is written as a line.

    It is either a `line`, or a `command` with `values` for its parameters. `character` is the id of who does it. The
    rest is added to either: roll `options` by their words, the `offers` that are taken, and real `dice`.
    """

    line: str = ""
    command: str = ""
    values: Mapping[str, Value] = MappingProxyType({})
    character: str = ""
    difficulty: int | None = None
    modifier: int = 0
    options: Mapping[str, int] = MappingProxyType({})
    offers: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()
    secret: bool = False
    note: str = ""


def command_of(view: SeatView, name: str) -> Command:
    command = next((command for command in view.commands if command.name == name), None)
    if command is None:
        raise Refusal(f"This seat has no command “{clean(name)[:40]}”.")
    return command


def _value_words(param: Param, value: Value) -> str:
    """Characters are given by their handles, and a pool by the words of its traits."""
    if param.kind == "flag":
        return ""
    items = [value] if isinstance(value, str | int) else list(value)
    if items[1:] and not (param.many or param.is_list or param.kind in _POOLS):
        raise Refusal(f"That takes one {param.name}, not {len(items)}.")
    if param.kind in _POOLS:
        return "+".join(map(str, items))
    if param.kind == "signed" and isinstance(items[0], int):
        return f"{items[0]:+}"
    if param.kind == "name" or (param.kind == "choice" and not param.whole):
        return quoted(str(items[0]))
    return ", ".join(map(str, items))


def _is_given(param: Param, value: Value | None) -> bool:
    """Zero is a number, though for a flag it is no."""
    return bool(value) or (value == 0 and param.kind != "flag")


def _command_line(view: SeatView, draft: Draft) -> tuple[str, bool]:
    """The line, and whether it ends in free text, after which nothing is read as an option."""
    command = command_of(view, draft.command)
    if unknown := draft.values.keys() - {param.name for param in command.params}:
        raise Refusal(f"“{command.name}” takes no {clean(min(unknown))[:40]}.")
    actor = view.row(draft.character)
    words = [f"{actor.handle}:" if actor else "", command.name]
    given = [param for param in command.params if _is_given(param, draft.values.get(param.name))]
    keywords = {fold(param.keyword) for param in command.params if param.keyword and param not in given}
    for param in sorted(given, key=lambda param: param.kind == "text"):
        text = _value_words(param, draft.values[param.name])
        first = next(iter(words_of(text)), "")
        if param.kind == "text" and not param.keyword and first in keywords:
            raise Refusal(f"Begin with another word than “{first}”, which “{command.name}” reads as an option.")
        words += [param.keyword, text]
    return " ".join(filter(None, words)), any(param.kind == "text" for param in given)


def _option_words(view: SeatView, draft: Draft) -> list[str]:
    known = {option.word: option for option in view.rules.options}
    words = [f"{draft.modifier:+}"] if draft.modifier else []
    if draft.difficulty is not None:
        words.append(f"diff {draft.difficulty}")
    for word, value in draft.options.items():
        if word not in known:
            raise Refusal(f"There is no roll option “{clean(word)[:40]}”.")
        if known[word].high:
            words.append(f"{word} {value}")
        elif value:
            words.append(word)
    return words


def line_of(view: SeatView, draft: Draft) -> str:
    """What a person would type for it."""
    if draft.command and draft.line:
        raise Refusal("Give a line or a command, and not both.")
    if draft.values and not draft.command:
        raise Refusal("Values go with a command.")
    line, ends_in_text = _command_line(view, draft) if draft.command else (draft.line, False)
    extras = ["secret"] if draft.secret else []
    if draft.dice:
        extras += ["dice", *map(str, draft.dice)]
    options = _option_words(view, draft)
    if not (options or draft.offers or extras or draft.note):
        return line
    if ends_in_text:
        raise Refusal(f"“{draft.command}” ends in free text, so it takes no roll options.")
    line = with_words(line, " ".join(options))
    for name in draft.offers:
        line = taking(view, line, Offer(name, ""), draft.character)[0]
    has_note = any((token.kind, token.text) == ("symbol", "#") for token in tokens_of(line))
    note = f"# {draft.note}" if draft.note and not has_note else draft.note
    return f"{with_words(line, ' '.join(extras)).rstrip()} {note.strip()}".rstrip()
