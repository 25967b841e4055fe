"""The rows of an action's form. Each is a list to choose from, and each choice gives a changed draft."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import signed
from gloaming.engine.table.views.controls import Controls, Option, Toggle
from gloaming.engine.table.views.drafts import Draft
from gloaming.engine.table.views.fight_menu import MenuArgument
from gloaming.engine.table.views.wording import percent

if TYPE_CHECKING:
    from gloaming.engine.hosting.snapshot import Snapshot

YES = "yes"
_SWITCH = (Option(YES, YES),)
_MODIFIERS = (*range(1, 11), *range(-1, -11, -1))
_DIFFICULTIES = range(1, 11)
_SCORES = range(31)


class Field(NamedTuple):
    """One row of an action's form.

    `held` are the values that it has, and `changed` gives the draft with others in their place.
    One that takes `many` is chosen from until that is done, and one that `is_open` takes typed words or numbers too.
    """

    key: str
    label: str
    choices: tuple[Option, ...]
    held: tuple[str, ...]
    changed: Callable[[tuple[str, ...]], Draft]
    about: str = ""
    blocked: str = ""
    required: bool = False
    many: bool = False
    repeats: bool = False
    is_open: bool = False

    @property
    def is_switch(self) -> bool:
        return self.choices == _SWITCH

    @property
    def shown(self) -> str:
        labels = dict(self.choices)
        return ", ".join(labels.get(value, value) for value in self.held)


def _numbers(numbers: Iterable[int], label: Callable[[int], str] = str) -> tuple[Option, ...]:
    return tuple(Option(str(number), label(number)) for number in numbers)


def _number(text: str) -> int:
    if not re.fullmatch("[-+]?[0-9]{1,9}", text):
        raise Refusal(f"That needs a number, not “{text[:40]}”.")
    return int(text)


def _switched(is_on: bool) -> tuple[str, ...]:
    return (YES,) if is_on else ()


def _held(value: object) -> tuple[str, ...]:
    if value is None or value == "":
        return ()
    return tuple(map(str, value)) if isinstance(value, list | tuple) else (str(value),)


def who_field(view: Snapshot, draft: Draft) -> Field:
    """The combatants come first."""
    fighting = [row.cast_row.id for row in view.fight.rows] if view.fight else []
    own = [member for member in view.members() if member.mine and not member.retired]
    choices = tuple(
        Option(member.id, member.name) for member in sorted(own, key=lambda member: member.id not in fighting)
    )
    return Field("who", "Who", choices, _held(draft.character), lambda held: draft._replace(character="".join(held)))


def _with_value(draft: Draft, blank: MenuArgument, held: tuple[str, ...]) -> Draft:
    parameter = blank.parameter
    values = {name: value for name, value in draft.values.items() if name != parameter.name}
    if parameter.kind == "flag":
        values[parameter.name] = int(bool(held))
    elif held:
        items = [_number(value) if parameter.kind == "number" else value for value in held]
        values[parameter.name] = items if blank.many else items[0]
    return draft._replace(values=values)


def _scored_fields(draft: Draft, blank: MenuArgument, field: Field) -> Iterator[Field]:
    """The characters, and then a row for each one's score."""
    scores = {handle: score for handle, _, score in (value.partition("=") for value in field.held)}

    def having(new: dict[str, str]) -> Draft:
        return _with_value(draft, blank, tuple(f"{who_id}={score}".rstrip("=") for who_id, score in new.items()))

    def scoring(handle: str, held: tuple[str, ...]) -> Draft:
        return having(scores | {handle: str(_number(held[0])) if held else ""})

    yield field._replace(
        held=tuple(scores), changed=lambda held: having({who_id: scores.get(who_id, "") for who_id in held})
    )
    for handle, score in scores.items():
        label, about = f"{dict(blank.choices).get(handle, handle)}'s score", "With none, it is rolled"
        yield Field(
            f"score {handle}", label, _numbers(_SCORES), _held(score), partial(scoring, handle), about, is_open=True
        )


def argument_fields(draft: Draft, blanks: list[MenuArgument]) -> Iterator[Field]:
    for blank in blanks:
        parameter = blank.parameter
        value, is_flag = draft.values.get(parameter.name), parameter.kind == "flag"
        field = Field(
            f"argument {parameter.name}",
            parameter.label,
            _SWITCH if is_flag else blank.choices,
            _switched(bool(value)) if is_flag else _held(value),
            partial(_with_value, draft, blank),
            required=parameter.required,
            many=blank.many,
            repeats=blank.repeats,
            is_open=blank.is_open,
        )
        if blank.is_scored:
            yield from _scored_fields(draft, blank, field)
        elif field.choices or field.is_open or field.held or field.required:
            yield field


def _toggle_field(
    toggle: Toggle, key: str, held: tuple[str, ...], changed: Callable[[tuple[str, ...]], Draft]
) -> Field:
    choices = _numbers(range(toggle.low, toggle.high + 1)) if toggle.high else _SWITCH
    about = toggle.about if toggle.win is None else f"{percent(toggle.win)} with it · {toggle.about}"
    return Field(key, toggle.label[:1].upper() + toggle.label[1:], choices, held, changed, about, toggle.blocked)


def _with_option(draft: Draft, word: str, held: tuple[str, ...]) -> Draft:
    others = {name: value for name, value in draft.options.items() if name != word}
    chosen = {word: 1 if held[0] == YES else _number(held[0])} if held else {}
    return draft._replace(options=others | chosen)


def _with_offer(draft: Draft, name: str, held: tuple[str, ...]) -> Draft:
    others = tuple(one for one in draft.offers if one != name)
    return draft._replace(offers=(*others, name) if held else others)


def roll_fields(view: Snapshot, draft: Draft, controls: Controls) -> Iterator[Field]:
    """What can be set on its roll, if it makes one. What is set stays in sight, to be taken off again."""
    if controls.options or draft.modifier:
        yield Field(
            "modifier",
            "Modifier",
            _numbers(_MODIFIERS, signed),
            _held(draft.modifier or None),
            lambda held: draft._replace(modifier=sum(map(_number, held))),
            is_open=True,
        )
    if controls.has_difficulty or draft.difficulty is not None:
        names = {number: name for name, number in controls.difficulties}
        yield Field(
            "difficulty",
            view.rules.difficulty_word.capitalize(),
            _numbers(sorted({*_DIFFICULTIES, *names}), lambda number: f"{number} {names.get(number, '')}".strip()),
            _held(draft.difficulty),
            lambda held: draft._replace(difficulty=_number(held[0]) if held else None),
            is_open=True,
        )
    for offer in controls.offers:
        yield _toggle_field(offer, f"offer {offer.name}", _switched(offer.on), partial(_with_offer, draft, offer.name))
    for option in sorted(controls.options, key=lambda option: bool(option.blocked)):
        held = _held(draft.options.get(option.name)) if option.high else _switched(option.on)
        yield _toggle_field(option, f"option {option.name}", held, partial(_with_option, draft, option.name))
    if (controls.preview.pool and view.rules.may_enter_dice) or draft.dice:
        yield Field(
            "dice",
            "Real dice",
            _numbers(range(1, controls.sides + 1)),
            _held(draft.dice),
            lambda held: draft._replace(dice=tuple(map(_number, held))),
            "The faces that you rolled yourself",
            many=True,
            repeats=True,
        )
    if controls.preview.pool or draft.secret:
        about = "Only you and the Storyteller see it"
        yield Field(
            "secret", "Secret", _SWITCH, _switched(draft.secret), lambda on: draft._replace(secret=bool(on)), about
        )
