"""Items on a sheet in words, and gear that the tables do not know."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.model.documents import Doc, Path, named
from gloaming.engine.model.text import label_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.items import has_rules
from gloaming.engine.sheet.reading import nearest
from gloaming.engine.sheet.schema import ListSpec
from gloaming.engine.sheet.tables import DataTable


def describe_item(spec: ListSpec, item: Doc) -> str:
    if spec.describe:
        return spec.describe(item)
    details = []
    for key in spec.fields:
        label, value = key.replace("_", " "), item[key]
        if value is True:
            details.append(label)
        elif value:
            details.append(value if isinstance(value, str) else f"{label} {value}")
    return ", ".join(details)


def misspelling(table: DataTable, name: str) -> str:
    """If the name is nearly that of a row which does something."""
    if table.find(name):
        return ""
    meant = nearest(name, (row["name"] for row in table.rows if has_rules(row)))
    return f"“{name}” is in no table, so it does nothing. Did you mean {meant}?" if meant else ""


def doubt_about(who: Character, spec: ListSpec, name: str) -> str:
    """What a piece of gear counts as, if it is in no table and has no numbers of its own. Otherwise nothing.

    A power or other item that needs no numbers is doubted only if its name looks misspelt.
    """
    if not spec.stock:
        return ""
    table, own = who.tables[spec.stock], who.get(spec.key, named(name), default={})
    if not spec.numbers:
        return misspelling(table, name) if own.keys() <= {"name", "note"} else ""
    if table.find(name) or not own.keys().isdisjoint(spec.numbers):
        return ""
    item = {**spec.fields, **own}
    counts_as = spec.counts_as(item) if spec.counts_as else describe_item(spec, item)
    return (
        f"“{name}” is not in the {spec.stock} table and has no numbers, so it counts as: {counts_as or 'nothing'}. "
        f"The nearest in the table is “{table.nearest(name)}”. Use that name, or give this one its {spec.numbers[0]}."
    )


def unknown_gear(who: Character) -> Iterator[tuple[Path, str]]:
    for spec in who.schema.lists.values():
        for item in who.sheet.get(spec.key, ()):
            if doubt := doubt_about(who, spec, item["name"]):
                yield (spec.key, named(item["name"])), doubt


def misspelt_ratings(who: Character) -> Iterator[tuple[Path, str]]:
    for field in who.schema.stocked_fields:
        if (name := who.get(*field.path)) and (doubt := misspelling(who.tables[field.stock], str(name))):
            yield field.path, doubt
    for section in who.schema.sections.values():
        if not section.stock:
            continue
        for key in who.sheet.get(section.key, ()):
            table = who.tables[section.stock]
            if not table.find_rated(key) and (doubt := misspelling(table, label_of(key))):
                yield (section.key, key), doubt
