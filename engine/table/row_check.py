"""All that is wrong in one row of rules, or would be passed over in it, under one system and chronicle."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Protocol, runtime_checkable

from gloaming.engine.effects.checking import WHILE_IT_LASTS, RuleCheck
from gloaming.engine.effects.kind_check import OF_A_PRICE, check_kind
from gloaming.engine.effects.kind_reading import KIND_KEYS
from gloaming.engine.effects.lexicon import lexicon_of
from gloaming.engine.effects.prices import IN_CLAN
from gloaming.engine.effects.reading import EFFECT_KEYS, Where, spelt
from gloaming.engine.effects.slips import Slip, Unreadable
from gloaming.engine.effects.values import value_from
from gloaming.engine.effects.words import Rules, Words, source_tables, usable_tables
from gloaming.engine.model.command import Command
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import key_of
from gloaming.engine.sheet.conditions import Condition, texts_in
from gloaming.engine.sheet.items import has_rules
from gloaming.engine.sheet.reading import shown
from gloaming.engine.sheet.schema import CONDITIONS
from gloaming.engine.sheet.tables import Tables
from gloaming.engine.systems.framework.actions import FREE
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.pools import read_request
from gloaming.engine.systems.framework.system import System

_FOR_PEOPLE = ("name", "aliases", "about", "note", "notes", "description", "source", "page")
_OF_EFFECTS = ("effects", "modifiers", "prevents")
_OF_A_USE = ("use", "on", "level", "group", "cost", "pool", "resist", "difficulty", "condition", *WHILE_IT_LASTS)
_OF_A_CONDITION = tuple(key for key in Condition._fields if key != "row")
_OF_LEARNING = ("needs", "discipline", "rated_by", "levels_up")
_OF_A_PRICE = ("buys", "price", "when", "refuse")


@runtime_checkable
class CommandList(Protocol):
    """All of a chronicle's commands, which a rule may name."""

    @property
    def by_name(self) -> Mapping[str, Command]: ...


def commands_of(play: Play) -> CommandList:
    """A rule sees only one command at a time, but the table's play has them all."""
    assert isinstance(play.commands, CommandList)
    return play.commands


def words_of_rules(system: System, tables: Tables, commands: CommandList) -> Words:
    powers, prices = system.power_rules(), system.fight.prices
    deeds = [command for command in commands.by_name.values() if command.actor]
    costs = (cost for command in deeds for cost in (command.cost, command.usual_cost))
    spent = (action for price in prices.values() for action in price)
    actions = [action for action in dict.fromkeys([powers.action, *costs, *prices, *spent]) if action not in ("", FREE)]
    return Words(
        system=system.key,
        tables=tables,
        lexicon=lexicon_of(system.package),
        outcomes=[key_of(outcome) for outcome in system.outcomes],
        commands=list(dict.fromkeys(word for command in deeds for word in (command.name, *command.tags))),
        actions=actions,
        turn=[action for action in actions if action in prices.get(action, (action,))],
        currencies=[*powers.currencies, *tables.schema.pools],
        tests=list(powers.tests),
    )


class RowChecker:
    """Finds the slips in rows of rules. One serves for many rows under the same rules."""

    def __init__(self, system: System, tables: Tables, commands: CommandList) -> None:
        self._system = system
        self._tables = tables
        self._stock = system.tables()
        self._words = words_of_rules(system, tables, commands)
        self._usable = usable_tables(tables.schema)
        self._sources = source_tables(tables.schema)
        self._keys: dict[str, Collection[str]] = {}

    def of_row(self, table: str, row: Doc) -> list[Slip]:
        """A row of a pack or of `chronicle.toml`."""
        if self._tables[table].is_reference:
            return [Slip(("name",), f"The table {table} is only for looking up, so this row changes no rule.")]
        if table == "templates":
            return [
                slip._replace(path=(*where, *slip.path)) for where, _, slips in self.of_sheet(row) for slip in slips
            ]
        whole = self._tables[table].find(str(row.get("name", ""))) or {}
        is_condition = table in (CONDITIONS, *self._tables.schema.way_tables)
        check = self._rule_check(row, whole, is_condition=is_condition)
        self._check_keys(check, table, row)
        if table == "weapons":
            check.given_tags(("tags",), map(key_of, texts_in(row.get("tags", ()))))
        if table in self._sources:
            self._check_rules(check, is_usable=table in self._usable, is_condition=is_condition)
        if table == "kinds":
            check_kind(check, self._system.schema)
        if table == self._system.price_table:
            self._check_price(check)
        return _in_what_is_written(row, check.slips)

    def of_sheet(self, sheet: Doc) -> Iterator[tuple[Where, str, list[Slip]]]:
        """The place, the name and the slips of each item that has rules of its own. Its other keys are its owner's."""
        lists = self._tables.schema.lists
        for key in (key for key in (CONDITIONS, *lists) if isinstance(sheet.get(key), list)):
            stock = CONDITIONS if key == CONDITIONS else lists[key].stock
            for place, item in enumerate(sheet[key]):
                if isinstance(item, dict) and "name" in item and has_rules(item):
                    whole = self._tables[stock].find(item["name"]) if stock else None
                    check = self._rule_check(item, whole or {}, is_condition=key == CONDITIONS)
                    self._check_rules(check, is_usable=key != CONDITIONS, is_condition=key == CONDITIONS)
                    yield (key, place), item["name"], _in_what_is_written(item, check.slips)

    def _rule_check(self, row: Doc, whole: Doc, *, is_condition: bool) -> RuleCheck:
        """A row that changes another is judged with the `use` that they come to together."""
        uses = [one["use"] for one in (whole, row) if isinstance(one.get("use"), dict)]
        is_sound = isinstance(row.get("use", {}), dict)
        use = {"use": {key: value for one in uses for key, value in one.items()}} if uses and is_sound else {}
        return RuleCheck(self._words, Rules({**row, **use}), is_condition=is_condition)

    def _known_keys(self, table: str) -> Collection[str]:
        stock, specs = self._stock[table], self._tables.schema.lists.values()
        keys = [*stock.defaults, *stock.columns, *(key for row in stock.rows for key in row)]
        keys += [key for spec in specs if spec.stock == table for key in (*spec.fields, *spec.choices, "stowed")]
        if table in self._sources:
            keys += _OF_EFFECTS
        if table in self._usable:
            keys += (*_OF_A_USE, *_OF_LEARNING, *self._words.currencies)
        own = {
            **dict.fromkeys((CONDITIONS, *self._tables.schema.way_tables), _OF_A_CONDITION),
            "kinds": KIND_KEYS,
            "merits": ("dots",),
            "weapons": ("tags",),
            self._system.price_table: _OF_A_PRICE,
        }
        return dict.fromkeys([*_FOR_PEOPLE, *keys, *own.get(table, ())])

    def _check_keys(self, check: RuleCheck, table: str, row: Doc) -> None:
        if table not in self._keys:
            self._keys[table] = self._known_keys(table)
        for key in (key for key in row if key_of(key) not in self._keys[table]):
            if key in (*_OF_EFFECTS, "use"):
                check.slip((key,), f"No sheet takes its “{key}” from a row of {table}, so that has no effect here.")
            elif table in self._sources and any(key in keys for keys in EFFECT_KEYS.values()):
                check.slip((key,), f"“{key}” has no effect on the row itself. Put it in: effects = [{{ {key} = … }}]")
            else:
                check.unknown((key,), key, f"key of a row of {table}, and has no effect", self._keys[table])

    def _check_rules(self, check: RuleCheck, *, is_usable: bool, is_condition: bool) -> None:
        row = check.rules.row
        check.effects()
        if is_usable or is_condition:
            check.endings()
        if not is_usable:
            return
        check.needs()
        self._check_use(check)
        for where, way, of_way in check.of_ways():
            of_way.effects()
            self._check_use(of_way)
            written = (slip for slip in _in_what_is_written(way, of_way.slips) if slip.path[0] in way)
            check.slips += [slip._replace(path=(*where, *slip.path)) for slip in written]
        for key in ("pool", "resist"):
            if row.get(key) and isinstance(row[key], str):
                self._check_pool(check, (key,), row[key])
        if row.get("condition"):
            check.condition(("condition",), str(row["condition"]))
        if isinstance(row.get("cost"), str) and ("use" in row or "on" in row or "pool" in row):
            self._check_cost(check, row["cost"])

    def _check_use(self, check: RuleCheck) -> None:
        check.activity()
        activity = check.rules.activity
        for key, pools in (("pool", activity.pool), ("against", activity.against)):
            for pool in pools:
                self._check_pool(check, ("use", key), pool)

    def _refusal_of(self, pool: str) -> str:
        try:
            read_request(self._system, None, pool, self._tables.schema)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def _check_pool(self, check: RuleCheck, where: Where, pool: str) -> None:
        """A rating that some sheet has added may be in it."""
        if not (refusal := self._refusal_of(pool)):
            return
        doubtful = [term.strip() for term in pool.split("+") if self._refusal_of(term)]
        if not doubtful:
            check.slip(where, f"{shown(pool)}: {refusal}")
        traits = [field.key for field in self._tables.schema.fields.values() if field.rolls]
        for term in doubtful:
            if not self._words.is_merit(key_of(term)):
                check.unknown(where, term, "trait that can be rolled", traits, unless_held=True)

    def _check_cost(self, check: RuleCheck, cost: str) -> None:
        """In words, as in `1 blood, 2 willpower`."""
        for phrase in re.split(r",|\band\b|\+", cost):
            words = key_of(phrase).lstrip("0123456789_")
            if words and not any(f"_{currency}_" in f"_{words}_" for currency in self._words.currencies):
                check.unknown(("cost",), words, "currency", self._words.currencies)

    def _check_price(self, check: RuleCheck) -> None:
        row, schema = check.rules.row, self._tables.schema
        groups = (field.group for field in schema.fields.values() if field.group)
        known = [*self._words.ratings, *schema.tables, *groups, *schema.lists, "specialties"]
        for bought in texts_in(row.get("buys", ())):
            if key_of(bought) not in known and not self._words.is_row(bought):
                check.unknown(("buys",), bought, "trait, group, section or list", known, unless_held=True)
        whole = {**(self._tables[self._system.price_table].find(str(row.get("name", ""))) or {}), **row}
        if not (whole.get("buys") and ("price" in whole or whole.get("refuse"))):
            check.slip(("name",), "A price needs “buys”, and “price” or “refuse”.")
        check.written_tests("when", OF_A_PRICE._replace(more=(IN_CLAN,)))
        try:
            check.value(("price",), value_from(row.get("price") or 0), OF_A_PRICE)
        except Unreadable as reason:
            check.slip(("price",), f"price = {shown(row['price'])} {reason}.")


def _in_what_is_written(row: Doc, slips: list[Slip]) -> list[Slip]:
    """Once each, and less those in the part of a `use` that the row only takes over."""
    use = row.get("use")
    written = spelt(use) if isinstance(use, dict) else {}
    return [slip for slip in dict.fromkeys(slips) if slip.path[0] != "use" or {*slip.path[1:2]} <= written.keys()]


def row_slips(system: System, tables: Tables, commands: CommandList, table_name: str, row: Doc) -> list[Slip]:
    """The row need not be in the tables yet."""
    return RowChecker(system, tables, commands).of_row(table_name, row)
