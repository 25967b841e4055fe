"""A log entry as TOML text, and back. Whatever equals its default is left out."""

from __future__ import annotations

import json
import re
import time
import tomllib
from datetime import datetime
from typing import Any, TypeVar, get_args

from gloaming.engine.chronicle.format_1 import upgraded
from gloaming.engine.chronicle.writing import inline
from gloaming.engine.model.changes import Change
from gloaming.engine.model.documents import FORMAT, Doc
from gloaming.engine.model.entry import Entry, EntryKind, Link, LinkKind, Named, Replay
from gloaming.engine.model.events import FACT_NAMES, Event, Note, with_texts
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.mentions import restored, stored
from gloaming.engine.model.records import from_doc, to_doc, written_key
from gloaming.engine.model.rolls import TERM_LISTS, Die, Mark, Pool, Roll, Term, Tone
from gloaming.engine.model.text import clean

HEADER = "[[entry]]"
# A cut-off entry can still be valid TOML. Only one that has this last line has happened.
TERMINATOR = "end = true"

Value = TypeVar("Value")
Record = TypeVar("Record", bound=tuple[Any, ...])
_MARKS, _TONES, _KINDS, _LINKS = get_args(Mark), get_args(Tone), get_args(EntryKind), get_args(LinkKind)
_FACTS = {name: kind for kind, name in FACT_NAMES.items()}
_ROLE = "role "
_STRING = re.compile(r'("(?:[^"\\]++|\\.)*+")')
_TIME = re.compile(r"\ntime = ([0-9T:Z-]+)")
_BARE_KEY = re.compile(r"(?<= )([\w-]++)(?= = )")
_CONTROL_ESCAPE = re.compile(r"\\[ubfreUx]")


class Damaged(Exception):
    """The text is not an entry as Gloaming wrote it."""


def entry_text(entry: Entry) -> str:
    fields = to_doc(entry)
    fields.pop("events", None)
    fields.pop("changes", None)
    fields.pop("invocations", None)
    fields.pop("unseen", None)
    if fields.pop("cast", None):
        fields["names"] = {who_id: named.name for who_id, named in entry.cast.items()}
        for key, flag in ("opponents", "opponent"), ("hidden", "hidden"):
            if ids := [who_id for who_id, named in entry.cast.items() if getattr(named, flag)]:
                fields[key] = ids
    if entry.link:
        fields["link"] = f"{entry.link.kind} {entry.link.entry}"
    if entry.replay:
        fields["replay"] = {"format": FORMAT}
        if entry.replay.changes != entry.changes:
            fields["replay"]["changes"] = list(map(change_doc, entry.replay.changes))
    values = {key: inline(value) for key, value in fields.items()}
    values["time"] = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(entry.time))
    events = (with_texts(event, stored) for event in entry.events) if entry.cast else entry.events
    lists = {
        "invocations": map(to_doc, entry.invocations),
        "events": map(_event_doc, events),
        "unseen": map(_event_doc, entry.unseen),
        "changes": map(change_doc, entry.changes),
    }
    for key, rows in lists.items():
        if text := "".join(f"  {inline(row)},\n" for row in rows):
            values[key] = f"[\n{text}]"
    return "\n".join([HEADER, *(f"{key} = {value}" for key, value in values.items()), TERMINATOR, ""])


def change_doc(change: Change) -> Doc:
    return {key: value for key, value in change._asdict().items() if value is not None and value != ()}


def _event_doc(event: Event) -> Doc:
    fields = to_doc(event)
    if isinstance(event, Note):
        if event.public and event.public == event.text:
            fields["public"] = True
        return fields
    if not isinstance(event, Roll):
        return {"event": FACT_NAMES[type(event)], **fields}
    pool = to_doc(event.pool)
    for key in pool.keys() & set(TERM_LISTS):
        pool[key] = [_term_row(term) for term in pool[key]]
    if event.pool.tags:
        pool["tags"] = sorted(event.pool.tags)
    del fields["pool"]
    fields["dice"] = " ".join(map(_die_text, event.dice))
    if any(die.shown for die in event.dice):
        fields["shown"] = [die.shown for die in event.dice]
    return {**fields, "pool": pool}


def _term_row(term: Term) -> list[Any]:
    flags = [flag for flag in ("trait", "secret") if getattr(term, flag)]
    if term.role:
        flags.append(_ROLE + term.role)
    if term.owner or flags:
        return [term.label, term.value, term.owner, *flags]
    return [term.label, term.value]


def _die_text(die: Die) -> str:
    face = f"{die.face}*" if die.special else str(die.face)
    return face if die.mark == "plain" else f"{face}:{die.mark}"


def entry_from(data: bytes) -> Entry:
    try:
        # What follows the terminator may be the remains of another entry.
        body, terminator, _ = data.partition(b"\n" + TERMINATOR.encode())
        text = (body + terminator).decode("utf-8-sig")
        fields = _fields(text)
        if _CONTROL_ESCAPE.search(text) or clean(text, multiline=True) != text:
            fields = _harmless(fields)
        return _entry(fields)
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError) as error:
        raise Damaged from error


def _fields(text: str) -> Doc:
    try:
        return fields_by_json(text)
    except (ValueError, LookupError, TypeError):
        return dict(tomllib.loads(text)["entry"][0])


def fields_by_json(text: str) -> Doc:
    """As `entry_text` lays it out, an entry is JSON but for its punctuation, and that parser is far quicker.

    Raises `ValueError` for any other layout.
    """
    parts = _STRING.split(text.removeprefix(HEADER))
    between = _TIME.sub(r'\ntime = "\1"', "\0".join(parts[::2]), count=1)
    between = between.replace("[\n", "[").replace(",\n]", "]").replace(",\n", ",").replace("\n", ", ")
    parts[::2] = '"'.join(_BARE_KEY.split(between)).replace(" = ", ":").split("\0")
    fields: Doc = json.loads("{" + "".join(parts)[1:] + "}", parse_constant=int)
    fields["time"] = datetime.fromisoformat(fields["time"])
    return fields


def _harmless(value: Any) -> Any:
    if isinstance(value, dict):
        return {clean(key): _harmless(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_harmless(item) for item in value]
    return clean(value, multiline=True) if isinstance(value, str) else value


def _typed(value: Any, kind: type[Value]) -> Value:
    if not isinstance(value, kind):
        raise TypeError(value)
    return value


def _among(value: Any, allowed: tuple[str, ...]) -> Any:
    return allowed[allowed.index(value)]


def _texts(values: Any) -> tuple[str, ...]:
    return tuple(_typed(value, str) for value in _typed(values, list))


def _record(kind: type[Record], fields: Doc, /, **read: Any) -> Record:
    """`read` is what has been checked. Every other field must be of its default's type."""
    for field, default in kind._field_defaults.items():  # type: ignore[attr-defined]
        if (key := written_key(field)) in fields and key not in read:
            is_texts = default is None or isinstance(default, tuple)
            read[key] = _texts(fields[key]) if is_texts else _typed(fields[key], type(default))
    return from_doc(kind, read)


def _entry(fields: Doc) -> Entry:
    if fields["end"] is not True:
        raise ValueError(TERMINATOR)
    opponents, hidden = _texts(fields.get("opponents", [])), _texts(fields.get("hidden", []))
    names = fields.get("names", {})
    cast = {key: Named(_typed(name, str), key in opponents, key in hidden) for key, name in names.items()}
    entry = _record(
        Entry,
        fields,
        id=_typed(fields["id"], int),
        time=int(fields["time"].timestamp()),
        session=_typed(fields["session"], int),
        seat=_typed(fields["seat"], str),
        kind=_among(fields["kind"], _KINDS),
        events=tuple(with_texts(event, restored) if cast else event for event in map(_event, fields.get("events", ()))),
        cast=cast,
        invocations=tuple(map(_invocation, fields.get("invocations", ()))),
        changes=tuple(map(change_from, fields.get("changes", ()))),
        link=link_from(fields["link"]) if "link" in fields else None,
        replay=None,
        unseen=tuple(map(_roll, fields.get("unseen", ()))),
    )
    if (replay := fields.get("replay")) is not None:
        changes = tuple(map(change_from, replay["changes"])) if "changes" in replay else entry.changes
        entry = entry._replace(replay=Replay(changes))
    is_format_1 = entry.rolls and not entry.invocations and not (replay or {}).get("format")
    return upgraded(entry, (replay or {}).get("choices", {})) if is_format_1 else entry


def link_from(text: str) -> Link:
    kind, number = text.split()
    return Link(_among(kind, _LINKS), int(number))


def _invocation(fields: Doc) -> Invocation:
    return _record(
        Invocation, fields, command=_typed(fields["command"], str), args=_typed(fields.get("args", {}), dict)
    )


def _event(fields: Doc) -> Event:
    if "event" not in fields:
        return _roll(fields) if "dice" in fields else _note(fields)
    cleared = {kind: _typed(boxes, int) for kind, boxes in fields.get("cleared", {}).items()}
    return _record(_FACTS[fields["event"]], fields, cleared=cleared)


def change_from(fields: Doc) -> Change:
    path = _texts(fields.get("path", []))
    before, after = fields.get("before"), fields.get("after")
    if not path and not (isinstance(before, dict | None) and isinstance(after, dict | None)):
        raise TypeError(fields)
    position = _typed(fields["position"], int) if "position" in fields else None
    return Change(_typed(fields["doc"], str), path, before, after, position)


def _note(fields: Doc) -> Note:
    text, public = _typed(fields["text"], str), fields.get("public", "")
    tone = _among(fields.get("tone", "plain"), _TONES)
    return _record(Note, fields, text=text, public=text if public is True else _typed(public, str), tone=tone)


def _roll(fields: Doc) -> Roll:
    pool = _pool(fields["pool"])
    dice = fields["dice"].split()
    shown = _texts(fields["shown"]) if "shown" in fields else [""] * len(dice)
    label = fields.get("public_label", "")
    return _record(
        Roll,
        fields,
        pool=pool,
        dice=tuple(_die(text, face) for text, face in zip(dice, shown, strict=True)),
        successes=_typed(fields["successes"], int),
        outcome=_typed(fields["outcome"], str),
        won=bool(fields["won"]),
        choices={key: _typed(value, str) for key, value in fields.get("choices", {}).items()},
        public_label=pool.label if label is True else _typed(label, str),
    )


def _pool(fields: Doc) -> Pool:
    return _record(
        Pool,
        fields,
        **{part: tuple(_term(*row) for row in fields.get(part, ())) for part in TERM_LISTS},
        item=frozenset(),
        applied=None,
        offers=(),
        options={name: _typed(value, int) for name, value in fields.get("options", {}).items()},
        tags=frozenset(_texts(fields.get("tags", []))),
    )


def _term(label: str, value: int, owner: str = "", *flags: str) -> Term:
    role = next((flag.removeprefix(_ROLE) for flag in flags if flag.startswith(_ROLE)), "")
    return Term(_typed(label, str), _typed(value, int), _typed(owner, str), "trait" in flags, "secret" in flags, role)


def _die(text: str, shown: str) -> Die:
    face, _, mark = text.partition(":")
    return Die(int(face.removesuffix("*")), _among(mark or "plain", _MARKS), face.endswith("*"), shown)
