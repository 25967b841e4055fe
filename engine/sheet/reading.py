"""Reading a parsed file as people write it. A shape turns one value into the form that the rules rely on."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from gloaming.engine.model import limits
from gloaming.engine.model.documents import Doc, Path
from gloaming.engine.model.text import clean, fold, listed

# Keys as the file spells them, and positions in lists.
Address = tuple[str | int, ...]

_FULL_DOTS, _EMPTY_DOTS = "●•⬤◉■", "○◦◯□"
_NUMBER = r"([+-]?\d{1,18})(?:[.,]0{1,2}|st|nd|rd|th)?"
_FLAGS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
_LARGEST = 2**63 - 1


class Finding(NamedTuple):
    """An error or a warning about one value in a file."""

    address: Address
    message: str
    warning: bool


class Place(NamedTuple):
    """Where a value is: its path in the document, and its address in the file."""

    path: Path = ()
    address: Address = ()

    @property
    def key(self) -> str:
        """What a message calls the value."""
        return shown(next((step for step in reversed(self.address) if isinstance(step, str)), ""))


class Reading:
    """A file's document, what is wrong in it, and where each value came from. Any error makes `doc` unfit for use."""

    def __init__(self, shape: Shape, data: Doc) -> None:
        self.findings: list[Finding] = []
        self.places: dict[Path, Address] = {}
        # The errors that keep even a pack from loading, and what `kept_if_wrong` has put by.
        self.past_limits: set[Finding] = set()
        self.unread: Doc = {}
        self.doc: Doc | None = shape(self, data, Place())

    def error(self, place: Place, message: str) -> Any:
        """Returns nothing, as a shape does for a value that cannot be read."""
        self.findings.append(Finding(place.address, message, warning=False))

    def past_limit(self, place: Place, message: str) -> Any:
        self.error(place, message)
        self.past_limits.add(self.findings[-1])

    def warn(self, place: Place, message: str) -> None:
        self.findings.append(Finding(place.address, message, warning=True))


# It returns None for a value that is empty or wrong.
Shape = Callable[[Reading, Any, Place], Any]


def shown(value: Any) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    words = clean(str(value).lower() if isinstance(value, bool) else str(value))
    return f"“{words[:40]}…”" if len(words) > 40 else f"“{words}”"


def nearest(word: str, known: Iterable[str]) -> str:
    """The known word of which this is a likely misspelling, if any."""
    from difflib import get_close_matches

    folded = {fold(key): key for key in known}
    close = get_close_matches(fold(word)[:40], folded, n=1, cutoff=0.8 if len(word) > 4 else 0.85)
    if close:
        return folded[close[0]]
    typed = fold(word)
    # Letters in the wrong order are too unlike for that measure.
    swapped = (key for key in folded if sorted(key) == sorted(typed) and key[:1] == typed[:1])
    return folded.get(next(swapped, ""), "")


def _whole_number(value: Any) -> int | None:
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    if not isinstance(value, str):
        return None
    bare = "".join(unicodedata.normalize("NFKC", value).replace("\ufe0f", "").replace("\ufe0e", "").split(" "))
    if bare and not bare.strip(_FULL_DOTS + _EMPTY_DOTS):
        return sum(dot in _FULL_DOTS for dot in bare)
    found = re.fullmatch(_NUMBER, unicodedata.normalize("NFKC", value).strip().replace("−", "-").replace("–", "-"))
    return int(found[1]) if found else None


def number(low: int = -limits.NUMBER, high: int = limits.NUMBER) -> Shape:
    """`3`, `3.0`, `"3"` or `"●●●○○"`. A blank is the same as leaving it out."""

    def read(reading: Reading, value: Any, place: Place) -> Any:
        whole = value if type(value) is int else _whole_number(value)
        if whole is None:
            if isinstance(value, str) and not value.strip():
                return None
            return reading.error(place, f"{place.key} is {shown(value)}. Write a whole number, such as {max(low, 1)}.")
        if not low <= whole <= high:
            return reading.error(place, f"{place.key} is {shown(whole)}. Write a number from {low:,} to {high:,}.")
        return whole

    return read


any_number = number(-_LARGEST, _LARGEST)
count = number(0, _LARGEST)


def flag(reading: Reading, value: Any, place: Place) -> Any:
    answer = _FLAGS.get(str(value).strip().lower())
    if answer is None:
        return reading.error(place, f"{place.key} is {shown(value)}. Write true or false.")
    return answer


def text(*, multiline: bool = False, longest: int = limits.TEXT) -> Shape:
    """A number or a date will do, and so will a list of texts, which are joined."""

    def read(reading: Reading, value: Any, place: Place) -> Any:
        if isinstance(value, list) and all(isinstance(part, str) for part in value):
            value = ("\n" if multiline else ", ").join(value)
        if isinstance(value, dict | list | bool):
            return reading.error(place, f"{place.key} is {shown(value)}. Write text in quotes.")
        words = str(value)
        if len(words) > longest:
            return reading.error(place, f"{place.key} has {len(words):,} characters. Shorten it to {longest:,}.")
        return clean(words if multiline else words.strip("\n"), multiline=multiline)

    return read


line = text()
prose = text(multiline=True)


def name(longest: int = limits.TEXT) -> Shape:
    read_text = text(longest=longest)

    def read(reading: Reading, value: Any, place: Place) -> Any:
        words = read_text(reading, value, place)
        if words is not None and not fold(words):
            return reading.error(place, f"{place.key} is {shown(value)}. Write a name with a letter in it.")
        return None if words is None else words.strip()

    return read


def one_of(choices: Iterable[str]) -> Shape:
    folded = {fold(choice): choice for choice in choices}

    def read(reading: Reading, value: Any, place: Place) -> Any:
        if isinstance(value, str | int) and fold(str(value)) in folded:
            return folded[fold(str(value))]
        if value == "":
            return None
        allowed = listed(filter(None, folded.values()), "or", most=16)
        return reading.error(place, f"{place.key} is {shown(value)}. Write {allowed}.")

    return read


def fits_list(reading: Reading, values: list[Any], place: Place) -> bool:
    if len(values) > limits.LIST:
        reading.past_limit(place, f"{place.key} has {len(values):,} items. Shorten it to {limits.LIST:,}.")
    return len(values) <= limits.LIST


def several(shape: Shape, *, split: bool = False) -> Shape:
    """A list. A lone value is a list of one, or with `split` of the parts between its commas."""

    def read(reading: Reading, value: Any, place: Place) -> Any:
        if split and isinstance(value, str):
            value = [part.strip() for part in value.split(",") if part.strip()]
        values = value if isinstance(value, list) else [value]
        places = (Place((*place.path, f"#{n}"), (*place.address, n)) for n in range(len(values)))
        read_values = [shape(reading, *pair) for pair in zip(values, places, strict=True)]
        return [item for item in read_values if item is not None] or None

    return read


def anything(reading: Reading, value: Any, place: Place) -> Any:
    """What Gloaming does not know is kept as it is, but harmless."""
    if isinstance(value, str):
        return prose(reading, value, place)
    if not isinstance(value, dict | list):
        # Nothing equals a NaN, so it would seem edited at every look.
        return None if isinstance(value, float) and math.isnan(value) else value
    if len(place.address) > limits.NESTING:
        return reading.past_limit(place, f"Tables and lists nest at most {limits.NESTING} deep. Flatten {place.key}.")
    shape = _ANY_LIST if isinstance(value, list) else _ANY_TABLE
    return shape(reading, value, place)


class Keys:
    """The shape of a table, which reads each key's value by that key's own shape.

    Its `known` keys may be spelt in any case, with spaces or hyphens, or as one of their `aliases`.
    Any other key is made over by `spelling`, and its value read by `other`. While `doubting`, it draws a warning if
    it is nearly a known key, or belongs `elsewhere`. `required` gives the remedy for each key that must be there.
    A table, or one of the `joined` keys, may be given under several of its names. `late_aliases` were once unknown
    keys, so a file may have one beside its key.
    """

    def __init__(
        self,
        known: Mapping[str, Shape],
        *,
        aliases: Mapping[str, str] | None = None,
        other: Shape = anything,
        spelling: Callable[[str], str] = clean,
        elsewhere: Mapping[str, str] | None = None,
        required: Mapping[str, str] | None = None,
        joined: Iterable[str] = (),
        late_aliases: Iterable[str] = (),
        example: str = "",
        doubting: bool = True,
    ) -> None:
        self._known = known
        self._keys = {fold(alias): key for alias, key in (aliases or {}).items()} | {fold(key): key for key in known}
        self._other = other
        self._spelling = spelling
        self._elsewhere = elsewhere or {}
        self._required = required or {}
        self._joined = frozenset(joined)
        self._late_aliases = frozenset(late_aliases)
        self._example = example
        self._doubting = doubting and bool(known)
        self._doubts: dict[str, str] = {}

    def __call__(self, reading: Reading, value: Any, place: Place) -> Any:
        if not isinstance(value, dict):
            if value == []:
                return None
            remedy = f"Write it as a table: [{place.path[-1]}]" if len(place.path) == 1 else "Write it as a table"
            return reading.error(place, f"{place.key} is {shown(value)}. {remedy}{self._example}.")
        doc: Doc = {}
        errors = len(reading.findings)
        for written, item in value.items():
            key = written if written in self._known else self._keys.get(fold(written)) or self._spelling(written)
            if key in value and written in self._late_aliases:
                reading.warn(Place((), (*place.address, written)), f"{shown(written)} has no effect beside {key}.")
                doc[written] = self._other(reading, item, Place((*place.path, written), (*place.address, written)))
                continue
            inner = Place((*place.path, key), (*place.address, written))
            first = reading.places.setdefault(inner.path, inner.address)
            if first != inner.address and not isinstance(item, dict) and key not in self._joined:
                reading.error(inner, f"{inner.key} is the same as {Place((), first).key} above. Keep one of them.")
                continue
            if key not in self._known and self._doubting and (doubt := self._doubt(written)):
                reading.warn(inner, f"{inner.key} {doubt}")
            if (read := self._known.get(key, self._other)(reading, item, inner)) is not None:
                doc[key] = {**doc[key], **read} if isinstance(doc.get(key), dict) and isinstance(read, dict) else read
        for key, remedy in self._required.items():
            if key not in doc and all(finding.warning for finding in reading.findings[errors:]):
                reading.error(place, f"There is no {key} here. Add a line such as: {remedy}")
        return doc or None

    def key_for(self, written: str) -> str:
        """The known key that this is a way to write, if any."""
        return self._keys.get(fold(written), "")

    def _doubt(self, key: str) -> str:
        if key not in self._doubts:
            # A file of nothing but unknown keys must not take seconds to read.
            if len(self._doubts) >= 500:
                return ""
            if home := self._elsewhere.get(fold(key)):
                self._doubts[key] = f"has no effect here. Move it {home}."
            elif close := self._keys.get(nearest(key, self._keys)):
                self._doubts[key] = f"may be a misspelling. Did you mean {close}?"
            elif (stray := nearest(key, self._elsewhere)) and stray[:1] == fold(key)[:1]:
                self._doubts[key] = f"may be a misspelling of {stray}. If so, move it {self._elsewhere[stray]}."
            else:
                self._doubts[key] = ""
        return self._doubts[key]


def each(shape: Shape, spelling: Callable[[str], str] = clean) -> Shape:
    """A table of any keys, whose values all have this shape."""
    return Keys({}, other=shape, spelling=spelling)


_ANY_TABLE = each(anything)
_ANY_LIST = several(anything)
