"""Setting a sheet's values, and the chronicle's house rules."""

from __future__ import annotations

import re
from functools import partial

from gloaming.engine.dice.reader import Reader
from gloaming.engine.dice.vocabulary import Vocabulary, vocabulary_of
from gloaming.engine.model import limits
from gloaming.engine.model.documents import CHRONICLE
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.seat import means_no_player
from gloaming.engine.model.text import fold, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.gear import misspelling
from gloaming.engine.sheet.schema import Field
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.commands.assignments import assignments

SHEET = "Sheets"
_BOXES = "boxes"
_AUTOMATIC = "auto"
_SHORTEST = 3
_WHOLE_NUMBER = re.compile(r"\s*([+-]?)\s*([0-9]{1,7})\s*(?:#(.*))?")
YES_OR_NO = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


def _parts(who: Character) -> dict[str, Field | tuple[str, str]]:
    """What can be set, by label: a field, or a track's length or count of one type."""
    parts: dict[str, Field | tuple[str, str]] = {field.label: field for field in who.fields}
    for spec in who.schema.tracks.values():
        parts |= {f"{spec.label} {part}": (spec.key, part) for part in (_BOXES, *spec.types)}
    return parts


def other_names(who: Character) -> dict[str, str]:
    """Each field's label, by its aliases and by the short names that a pool takes."""
    short = {field.label[:3].lower(): field.label for field in who.fields if field.section == "attributes"}
    return short | {alias: field.label for field in who.fields for alias in field.aliases}


def choices_for(who: Character, field: Field) -> tuple[str, ...]:
    stocked = who.tables[field.stock].names if field.stock and not field.strict else ()
    return tuple(dict.fromkeys((*field.choices, *stocked)))


def _meant(who: Character, field: Field, value: str) -> str:
    """The choice that the value is, or that it is the start of if no other fits. Any other text stays as typed."""
    choices = choices_for(who, field)
    if same := [choice for choice in choices if choice.casefold() == value.casefold()]:
        return same[0]
    begun = [choice for choice in choices if len(fold(value)) >= _SHORTEST and fold(choice).startswith(fold(value))]
    return begun[0] if len(begun) == 1 and not (field.stock and who.tables[field.stock].find(value)) else value


def _number(play: Play, label: str, value: str, now: int, *, relative: bool = True) -> int:
    found = _WHOLE_NUMBER.fullmatch(value.replace("−", "-"))
    if found is None:
        raise Refusal(f"{label} takes a whole number" + (f", not “{value[:40]}”." if value else "."))
    sign, digits, note = found.groups()
    play.report.note = play.report.note or (note or "").strip()
    return int(sign + digits) + (now if sign and relative else 0)


def _one_of(label: str, value: str, choices: tuple[str, ...]) -> str:
    reader = Reader(value)
    chosen = reader.pick(vocabulary_of(choices))
    if chosen is None or not reader.at_end:
        raise Refusal(f"{label} is {listed(choices, 'or')}, not “{value[:40]}”.")
    return chosen


def check_rating(play: Play, who: Character, field: Field, rating: int) -> None:
    high = field.high if isinstance(field.high, int) else limits.TRACK
    if not field.low <= rating <= high:
        raise Refusal(f"{field.label} runs from {field.low} to {high}, not {rating}.")
    if callable(field.high) and rating > who.ceiling(field.key):
        play.forbid(f"{who}'s {field.label} goes no higher than {who.ceiling(field.key)}.")


def set_rating(play: Play, who: Character, field: Field, rating: int) -> None:
    check_rating(play, who, field, rating)
    before = who.base(field.key)
    if rating != before or (rating and who.get(*field.path) is None and field.derived):
        who.put(field.path, None if field.sparse and not rating else rating)
        play.confide(who, f"{who}: {field.label} {before} → {rating}")
        play.system.rating_set(play, who, field)


def _set_text(play: Play, who: Character, field: Field, value: str) -> None:
    if field.key == "player":
        play.require_authority("hand out characters")
        if means_no_player(value):
            value = ""
        if len(value) > limits.NAME:
            raise Refusal(f"A seat's name has at most {limits.NAME} characters.")
        if who.player and not value:
            who.put(("hidden",), False)
    if field.strict:
        value = _one_of(field.label, value, field.choices)
    value = _meant(who, field, value)
    if field.key == "notes":
        who.put(field.path, value.replace("\\n", "\n") or None)
        play.aside(f"{who}'s notes are changed", who.player)
    else:
        who.put(field.path, value or None)
        play.confide(who, f"{who}: {field.label} is {value or 'cleared'}")
    if field.stock and value and (table := who.tables[field.stock]).rows and not table.find(value):
        unknown = f"“{value[:40]}” is not in the table of {table.title.lower()}, so it is only a label."
        play.reply(misspelling(table, value) or unknown)


def _set_track(play: Play, who: Character, key: str, part: str, value: str) -> None:
    track, label = who.track(key), f"{who.label(key)} {part}"
    if part == _BOXES:
        boxes = None if value.lower() == _AUTOMATIC else _number(play, label, value, who.unaffected().track(key).boxes)
        if boxes is not None and not 1 <= boxes <= limits.TRACK:
            raise Refusal(f"A track has from 1 to {limits.TRACK} boxes.")
        who.put((key, _BOXES), boxes)
        play.confide(who, f"{who}: {label} {track.boxes} → {who.track(key).boxes}")
        return
    marks = _number(play, label, value, track.of(part))
    if not 0 <= marks <= track.of(part) + track.empty:
        raise Refusal(f"There is room for 0 to {track.of(part) + track.empty} {part} on that track.")
    who.set_track(track.plus(part, marks - track.of(part)), key)
    play.confide(who, f"{who}: {label} {track.of(part)} → {marks}")


def _offered_values(play: Play) -> tuple[str, ...]:
    who = play.args["who"][0]
    part = _parts(who)[play.args["field"]]
    return choices_for(who, part) if isinstance(part, Field) else ()


@command(
    "set",
    "Set ratings, tracks or a text; +1 or -1 moves a number, and auto frees a derived one",
    example="set NAME concept Night porter",
    group=SHEET,
    edits=True,
)
def set_field(
    play: Play,
    who: list[Character] = arg.characters(own=True),
    field: str = arg.choice(
        lambda play: _parts(play.args["who"][0]), aliases=lambda play: other_names(play.args["who"][0])
    ),
    value: str = arg.text(default="", offers=_offered_values),
) -> None:
    fields = Vocabulary(((label, label) for label in _parts(who[0])), other_names(who[0]))
    for label, text in assignments(field, value, fields, partial(_known_values, who[0])):
        for one in who:
            _set_part(play, one, label, text)


def _known_values(who: Character, label: str) -> tuple[str, ...] | None:
    part = _parts(who).get(label)
    return choices_for(who, part) if isinstance(part, Field) and part.style == "text" else None


def _set_part(play: Play, who: Character, label: str, value: str) -> None:
    part = _parts(who).get(label)
    if part is None:
        raise Refusal(f"{who} has no {label}.")
    if not isinstance(part, Field):
        _set_track(play, who, *part, value)
    elif part.style == "text":
        _set_text(play, who, part, value)
    elif part.derived and value.lower() == _AUTOMATIC:
        who.put(part.path, None)
        play.confide(who, f"{who}: {label} is worked out again, as {who.rating(part.key)}")
    else:
        # What effects add to a derived number is never written to the sheet.
        now = (who.unaffected() if part.derived else who).base(part.key)
        set_rating(play, who, part, _number(play, label, value, now, relative=part.low >= 0))


def _rule_choices(play: Play) -> tuple[str, ...]:
    rule = next(rule for rule in play.system.house_rules if rule.key == play.args["rule"])
    return ("on", "off") if isinstance(rule.default, bool) else rule.choices


@command("rule", "Set a house rule", example="rule entered_dice off", access="storyteller")
def set_rule(
    play: Play,
    rule: str = arg.choice(lambda play: [rule.key for rule in play.system.house_rules]),
    value: str = arg.text(offers=_rule_choices),
) -> None:
    declared = next(known for known in play.system.house_rules if known.key == rule)
    setting: bool | int | str
    if isinstance(declared.default, bool):
        setting = YES_OR_NO[value.lower() if value.lower() in YES_OR_NO else _one_of(rule, value, ("on", "off"))]
    elif isinstance(declared.default, int):
        setting = _number(play, rule, value, 0)
        if not declared.low <= setting <= declared.high:
            raise Refusal(f"{rule} runs from {declared.low} to {declared.high}.")
    else:
        setting = _one_of(rule, value, declared.choices)
    play.put(CHRONICLE, ("house_rules", rule), setting)
    play.tell(f"House rule {rule}: {value.lower() if isinstance(setting, bool) else setting}")


@command("title", "Give the chronicle its title", access="storyteller")
def set_title(play: Play, text: str = arg.text()) -> None:
    play.put(CHRONICLE, ("title",), text)
    play.tell(f"The chronicle is now called {text}")
