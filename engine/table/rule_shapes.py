"""How the files that hold a chronicle's own rules are read: `chronicle.toml`, and each pack."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from typing import Any

from gloaming.engine.model.documents import FORMAT
from gloaming.engine.model.text import fold, listed
from gloaming.engine.sheet import reading as shapes
from gloaming.engine.sheet.reading import Keys, Place, Reading, Shape, shown
from gloaming.engine.sheet.reading_leniently import forgiving, kept_if_wrong, with_unread
from gloaming.engine.sheet.reading_lists import condition_shapes, folded_homes, items, lazy, named_items, shapes_like
from gloaming.engine.sheet.reading_sheets import ON_EVERY_SHEET, item_shapes, open_key, sheet_shape
from gloaming.engine.sheet.schema import UNREAD, Schema
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.systems.framework.system import HouseRule, System

_OF_A_PRICE: dict[str, Shape] = {
    "buys": shapes.several(shapes.line, split=True),
    "when": shapes.several(shapes.line),
    "price": shapes.anything,
    "refuse": shapes.line,
}


def format_shape(reading: Reading, value: Any, place: Place) -> Any:
    number = shapes.number(1)(reading, value, place)
    if number and number > FORMAT:
        reading.error(place, f"This chronicle is in format {number}, and this Gloaming reads {FORMAT}. Upgrade it.")
    return number


def _house_rule_shape(rule: HouseRule) -> Shape:
    if isinstance(rule.default, bool):
        return shapes.flag
    if isinstance(rule.default, int):
        return shapes.number(rule.low, rule.high)
    return shapes.one_of(rule.choices) if rule.choices else shapes.line


def _of_a_power(system: System) -> dict[str, Shape]:
    """The short keys, which a system's own rows may not show."""
    return {
        **dict.fromkeys(("level", "difficulty", *system.power_rules().currencies), shapes.number(0)),
        **dict.fromkeys(("pool", "resist", "condition"), shapes.line),
        **dict.fromkeys(("obvious", "helpless", "stowed"), shapes.flag),
        "needs": shapes.several(shapes.line),
    }


def _rows_shape(system: System, schema: Schema, name: str) -> Shape:
    """A key that a row may not have is left to `row_check.py`, which knows more."""
    tables = system.tables()
    if name == "templates":
        return items(sheet_shape(schema, tables, is_template=True, costs=lambda: system.power_rules().currencies))
    known = shapes_like([{"aliases": [""]}, tables[name].defaults, *tables[name].rows])
    for spec in schema.lists.values():
        if spec.stock == name:
            known |= item_shapes(spec, tables)
    own: dict[str, dict[str, Shape]] = {
        **dict.fromkeys(("conditions", *schema.way_tables), condition_shapes(schema.health.types)),
        "kinds": {"replace": shapes.flag},
        "weapons": {"tags": shapes.several(shapes.line, split=True)},
        system.price_table: _OF_A_PRICE,
    }
    if name in ON_EVERY_SHEET:
        known = _of_a_power(system) | known
    return named_items(known | own.get(name, {}), doubting=False, spelling=open_key)


def list_names(system: System) -> list[str]:
    """Of the lists that a pack or `chronicle.toml` may hold."""
    schema = system.schema
    parts = (*schema.lists.values(), *schema.sections.values(), *schema.stocked_fields)
    stocks = (getattr(part, "stock", "") for part in parts)
    return list(dict.fromkeys(filter(None, [*system.tables().names, *stocks, system.price_table])))


def _lists(system: System, schema: Schema) -> dict[str, Shape]:
    return {name: lazy(partial(_rows_shape, system, schema, name)) for name in list_names(system)}


def _warn_once(reading: Reading, place: Place, message: str) -> None:
    """Unless a likely misspelling has been pointed out there already."""
    if not (reading.findings and reading.findings[-1].address == place.address):
        reading.warn(place, message)


def _no_such_list(system: System, names: Collection[str], place: Place) -> str:
    from gloaming.engine.effects.word_check import hint

    schema, word = system.schema, str(place.address[-1])
    key = schema.aliases.get(fold(word), fold(word))
    part = schema.lists.get(key) or schema.sections.get(key)
    advice = f" Did you mean {part.stock}?" if part and part.stock else hint(word, names)
    return f"{place.key} is no list of {system.key}, and has no effect.{advice}"


def chronicle_shape(system: System, schema: Schema) -> Shape:
    def same_system(reading: Reading, value: Any, place: Place) -> Any:
        key = shapes.one_of(SYSTEMS)(reading, value, place)
        if key and key != system.key:
            reading.error(
                place, f"The table is playing {system.key}. To change the system, close it and open it again."
            )
        return key

    def unknown_rule(reading: Reading, value: Any, place: Place) -> Any:
        _warn_once(reading, place, f"{place.key} is not a house rule of {system.key}, and has no effect.")
        return shapes.anything(reading, value, place)

    def unknown_key(reading: Reading, value: Any, place: Place) -> Any:
        """A text or a number of the Storyteller's own does not look like a rule."""
        if isinstance(value, dict) or (isinstance(value, list) and any(isinstance(item, dict) for item in value)):
            _warn_once(reading, place, _no_such_list(system, lists, place))
        return shapes.anything(reading, value, place)

    rules = {rule.key: _house_rule_shape(rule) for rule in system.house_rules}
    lists = _lists(system, schema)
    lists |= {name: kept_if_wrong(lists[name]) for name in (*ON_EVERY_SHEET, "kinds", system.price_table)}
    heading = {"format": format_shape, "title": shapes.line, "system": same_system}
    heading |= {"about": shapes.prose, "hints": shapes.several(shapes.line)}
    homes = folded_homes([*((key, "house_rules") for key in rules), *((key, "") for key in heading)])
    known: dict[str, Shape] = {
        **lists,
        **heading,
        UNREAD: shapes.anything,
        "house_rules": Keys(rules, other=unknown_rule, elsewhere=homes),
    }
    return with_unread(Keys(known, other=unknown_key, elsewhere=homes, required={"system": f'system = "{system.key}"'}))


def other_system(system: System, data: dict[str, Any]) -> tuple[str, str]:
    """If a pack is not for this system: its key `system` as it is written, and what that says."""
    for key, value in data.items():
        if fold(key) == "system":
            written = value if isinstance(value, list) else str(value).split(",")
            named = [str(one).strip() for one in written if str(one).strip()]
            if named and {system.key, fold(SYSTEMS[system.key]), "any", "all"}.isdisjoint(map(fold, named)):
                return key, listed(map(shown, named), "or")
    return "", ""


def pack_shape(system: System, schema: Schema) -> Shape:
    def unknown_key(reading: Reading, value: Any, place: Place) -> Any:
        _warn_once(reading, place, _no_such_list(system, known, place))

    def read(reading: Reading, value: Any, place: Place) -> Any:
        key, others = other_system(system, value)
        if others:
            message = f"This pack is for {others}, and the chronicle plays {system.key}, so it is not applied."
            return reading.warn(Place((), (key,)), message)
        return keys(reading, value, place)

    heading = {**dict.fromkeys(("title", "author", "version"), shapes.line), "about": shapes.prose}
    known = {key: forgiving(shape) for key, shape in (_lists(system, schema) | heading).items()}
    known["system"] = shapes.anything
    of_a_chronicle = ("house_rules", "hints", *(rule.key for rule in system.house_rules))
    homes = dict.fromkeys(map(fold, of_a_chronicle), "to chronicle.toml")
    spellings = {"armor": "armour"} if "armour" in known else {}
    keys = forgiving(Keys(known, aliases={"name": "title", **spellings}, other=unknown_key, elsewhere=homes))
    return read
