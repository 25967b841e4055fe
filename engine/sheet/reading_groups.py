"""Traits that a sheet has under the printed sheet's headings, or by the short names that the roll line takes.

Such keys were once the owner's own. So one that repeats another or has a wrong value stays where it is, with a warning.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Mapping
from typing import Any

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold, key_of, listed, words_of
from gloaming.engine.sheet.reading import Address, Finding, Keys, Place, Reading, Shape, nearest, shown
from gloaming.engine.sheet.schema import Field, Schema

SPECIALTIES = "specialties"
_SHORT = 3
# In any other open section, the start of a known name may well be a name of its own.
_OPEN_WITH_SHORT_NAMES = "disciplines"
_GROUPS = ("physical", "social", "mental", "supernatural")


def _by_name(fields: Iterable[Field]) -> dict[str, Field]:
    return {fold(name): field for field in fields for name in (*field.aliases, field.label, field.key)}


def _by_short_name(word: str, fields: list[Field], schema: Schema) -> list[Field]:
    """Those that it starts, or is a later word of. An Attribute's first three letters always mean that Attribute."""
    for field in schema.fields.values():
        if field.section == "attributes" and fold(field.label[:_SHORT]) == word:
            return [field] if field in fields else []
    starts = [field for field in fields if len(word) > 1 and fold(field.label).startswith(word)]
    return starts or [field for field in fields if word in words_of(field.label)[1:]]


def _is_like_a_rating(value: Any) -> bool:
    return type(value) is int or (isinstance(value, str) and not any(map(str.isalpha, value)))


class _Regrouping:
    """One sheet's keys, moved from under headings and short names to their usual places.

    `data` has each trait where the sheet's shape looks for it, and `origins` says where in the file it stands.
    """

    def __init__(self, layout: GroupedSheetReader, written: Doc, meant: Container[str]) -> None:
        self.data: Doc = {}
        self.origins: dict[Address, Address] = {}
        self.warnings: dict[Address, str] = {}
        self._layout = layout
        self._schema = layout.schema
        self._meant = meant
        self._held: set[tuple[str, str]] = set()
        self._moved: list[tuple[Address, Any]] = []
        parts = {key: layout.part(key) for key in written}
        for key, value in written.items():
            self._held.add(("", parts[key]))
            for name in value if isinstance(value, dict) and parts[key] else ():
                field = layout.names.get(fold(name))
                self._held.add((parts[key], field.key if field else key_of(name)))
        for key, value in written.items():
            if isinstance(value, dict) and parts[key] in (*self._schema.tables, SPECIALTIES):
                value = self._section(parts[key], value, (key,), is_home=True)
            elif isinstance(value, dict) and not parts[key] and fold(key) in layout.headings:
                value = self._heading(layout.headings[fold(key)], value, (key,))
                if not value:
                    continue
            elif not parts[key] and _is_like_a_rating(value) and self._is_moved_from_top(key, value):
                continue
            self.data[key] = value
        for home, value in self._moved:
            self._put(home, value)

    def _is_moved_from_top(self, name: str, value: Any) -> bool:
        """A short name there is read if its trait belongs there, and else pointed out."""
        field = self._trait(list(self._schema.fields.values()), name, (name,), is_open=True)
        if field and field.section:
            self.warnings[name,] = f"{shown(name)} has no effect here. Move it under [{field.section}]."
        return field is not None and not field.section and self._move("", field.key, value, (name,))

    def _put(self, home: Address, value: Any) -> None:
        if len(home) == 1:
            self.data[str(home[0])] = value
        elif isinstance(table := self.data.get(str(home[0]), {}), dict):
            if home[0] not in self.data:
                self.origins[home[:1]] = self.origins[home][:-1]
            self.data[str(home[0])] = {**table, home[1]: value}
        else:
            self.warnings[self.origins.pop(home)] = f"{shown(home[1])} has no effect here. Add it to {home[0]}."

    def _move(self, section: str, key: str, value: Any, address: Address) -> bool:
        home = (section, key) if section else (key,)
        name = shown(address[-1])
        if (section, key) in self._held:
            self.warnings[address] = f"{name} has no effect, since the sheet has {key} already. Keep one of them."
            return False
        shape = self._layout.shapes[str(home[0])]
        trial = Reading(Keys({home[0]: shape}), {home[0]: {key: value} if section else value})
        if wrong := next((found for found in trial.findings if not found.warning), None):
            self.warnings[address] = f"{wrong.message} For now it has no effect."
            return False
        self._held.add((section, key))
        self.origins[home] = address
        self._moved.append((home, value))
        return True

    def _trait(self, fields: list[Field], name: str, address: Address, *, is_open: bool = False) -> Field | None:
        field = self._layout.names.get(fold(name))
        if field and (field in fields or not any(fold(one.label)[:_SHORT] == fold(name) for one in fields)):
            return field if field in fields else None
        found = _by_short_name(fold(name), [field for field in fields if field.rolls], self._schema)
        if len(found) > 1 and not is_open:
            choice = listed((field.label for field in found), "or")
            self.warnings[address] = f"{shown(name)} could be {choice}, so it has no effect. Write it in full."
        return found[0] if len(found) == 1 and (len(name) >= _SHORT or not is_open) else None

    def _doubt(self, fields: list[Field], name: str, address: Address) -> None:
        if fold(name) not in self._layout.names and (close := nearest(name, (field.key for field in fields))):
            self.warnings.setdefault(address, f"{shown(name)} may be a misspelling. Did you mean {close}?")

    def _section(self, section: str, table: Doc, address: Address, *, is_home: bool) -> Doc:
        """What is left of a section's table, or of a group in it. `is_home` if the sheet's shape reads this one."""
        every = self._schema.fields.values()
        fields = [one for one in every if (one.rolls if section == SPECIALTIES else one.section == section)]
        is_open, left = section in self._schema.sections, {}
        for name, value in table.items():
            inner, own = (*address, name), self._layout.names.get(fold(name))
            if isinstance(value, dict) and own not in fields and (held := self._group_of(section, name, inner)):
                if rest := self._section(held, value, inner, is_home=False):
                    left[name] = rest
                continue
            is_short = not is_open or (section == _OPEN_WITH_SHORT_NAMES and f"{section}_{name}" not in self._meant)
            field = own if own in fields else None
            if field is None and is_short:
                field = self._trait(fields, name, inner, is_open=is_open)
            own_key = key_of(name) if is_open and not own else ""
            key = field.key if field else own_key
            is_read_here = is_home and field in (own, None)
            if is_read_here or not key or not self._move(section, key, value, inner):
                left[name] = value
                if not is_home and not key:
                    self._doubt(fields, name, inner)
        return left

    def _group_of(self, section: str, name: str, address: Address) -> str:
        """The section whose ratings a table inside this one holds."""
        part = self._layout.part(name)
        if len(address) > 3:
            return ""
        if section in self._schema.sections:
            if part in self._schema.sections:
                return part
            return section if fold(name) in _GROUPS else ""
        return section if part in ("", section) else ""

    def _heading(self, keys: Container[str], table: Doc, address: Address) -> Doc:
        """What is left of a table such as `[physical]`, which may hold those `keys`."""
        fields, left = [field for field in self._schema.fields.values() if field.key in keys], {}
        for name, value in table.items():
            inner, part = (*address, name), self._layout.part(name)
            if isinstance(value, dict) and part in self._schema.tables and (part in keys or fields):
                if rest := self._section(part, value, inner, is_home=False):
                    left[name] = rest
            elif field := self._trait(fields, name, inner):
                if not self._move(field.section, field.key, value, inner):
                    left[name] = value
            elif part not in keys or not self._move("", part, value, inner):
                left[name] = value
                self._doubt(fields, name, inner)
        return left


class GroupedSheetReader:
    """Reads a sheet that is laid out as the printed one is, by knowing which headings may hold which keys.

    `shapes` are those of a sheet's own keys, and `part` gives the one of them that a word at its top means.
    """

    def __init__(self, schema: Schema, shapes: Mapping[str, Shape], part: Callable[[str], str]) -> None:
        self.schema = schema
        self.shapes = shapes
        self.part = part
        self.names = _by_name(schema.fields.values())
        numbers = (key for key, field in schema.fields.items() if not field.section and field.style != "text")
        self.headings = {"advantages": {*schema.tables, *schema.tracks, *numbers} - {"attributes", "skills"}}
        for block in (block for band in schema.layout for block in band):
            self.headings.setdefault(fold(block.title), set()).update(block.keys)
        for field in (field for field in schema.fields.values() if field.group and field.section):
            group, section = field.group, field.section
            same = [one.key for one in schema.fields.values() if one.section == section]
            spellings = [group, f"{group}s", group + section, section + group]
            if section == "skills":
                spellings.append(f"{group}abilities")
            for heading in spellings:
                self.headings.setdefault(fold(heading), set()).update(same)
        self.headings.pop("", None)

    def read(self, shape: Shape, meant: Container[str], reading: Reading, value: Doc, place: Place) -> Any:
        """`meant` has the names in open sections that were given in play, each after its section's."""
        sheet, first, depth = _Regrouping(self, value, meant), len(reading.findings), len(place.address)
        doc = shape(reading, sheet.data, place)

        def in_file(address: Address) -> Address:
            if address[:depth] != place.address:
                return address
            for end in (depth + 2, depth + 1):
                if origin := sheet.origins.get(address[depth:end]):
                    return (*place.address, *origin, *address[end:])
            return address

        if sheet.origins:
            reading.places.update({path: in_file(address) for path, address in reading.places.items()})
        found = [finding._replace(address=in_file(finding.address)) for finding in reading.findings[first:]]
        reading.findings[first:] = [one for one in found if not (one.warning and one.address[depth:] in sheet.warnings)]
        reading.findings += [Finding((*place.address, *at), text, warning=True) for at, text in sheet.warnings.items()]
        return doc
