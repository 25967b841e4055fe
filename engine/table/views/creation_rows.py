"""The rows of one step of making a character: its ratings, texts and items, and what may be added."""

from __future__ import annotations

import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.mentions import worded
from gloaming.engine.model.text import fold, key_of, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.gear import describe_item
from gloaming.engine.sheet.items import filled_in
from gloaming.engine.sheet.schema import Field, ListSpec, Section
from gloaming.engine.systems.framework.guidance import Ask, Facts, Option, Pick, facts_of, ratings_of, row_facts
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.system import CreationStep
from gloaming.engine.table.commands.editing import choices_for
from gloaming.engine.table.commands.items import SPECIALTY, offered_names, why_not_learn
from gloaming.engine.table.names import roster
from gloaming.engine.table.views.cast import Gauge, field_gauge
from gloaming.engine.table.views.sheet import quoted

# What an item's own details say already, or what only the rules read.
_NOT_TOLD = ("level", "discipline", "source", "flaw", "dots", "for")


class StepRow(NamedTuple):
    """One thing to fill in or choose in a step of making a character.

    A rating has a `gauge`, and its `line` is finished with a number. Any other row has `offers`, an `ask` or both. A
    gauge's `change` is the dots that came from another step. `ratings` are the only usual ones, if there are such. A
    row that `adds` stands for something new, and one that `is_due` must still be answered.
    """

    label: str
    line: str = ""
    gauge: Gauge | None = None
    low: int = 0
    ratings: tuple[int, ...] = ()
    text: str = ""
    group: str = ""
    offers: tuple[Option, ...] = ()
    ask: Ask | None = None
    adds: bool = False
    is_due: bool = False
    remove: str = ""
    facts: Facts = ()


@cache
def _meanings() -> Doc:
    return tomllib.loads(Path(__file__).with_name("creation_words.toml").read_text(encoding="utf-8"))


def _meaning(key: str, section: str = "") -> str:
    words = _meanings()
    return str(words.get(section, {}).get(key) or words["any"].get(key, ""))


class StepRows:
    """Builds the rows of one step for one character."""

    def __init__(self, play: Play, who: Character, spread: CreationStep) -> None:
        self._handle = roster(play).handle(who.id)
        self._play = play
        self._spread = spread
        self._who = who

    def all(self) -> list[StepRow]:
        of_keys = (row for key in self._spread.keys for row in self._of_key(key))
        return [*map(self._of_pick, self._spread.picks), *of_keys]

    def _typed(self, line: str) -> str:
        return worded(line, lambda _: self._handle)

    def _typed_ask(self, ask: Ask | None) -> Ask | None:
        if ask is None:
            return None
        return ask._replace(before=self._typed(ask.before), if_empty=self._typed(ask.if_empty))

    def _typed_option(self, one: Option) -> Option:
        meaning = _meaning(one.trait, self._who.field(one.trait).section) if one.trait else ""
        facts = (*facts_of(("", meaning)), *one.facts)
        return one._replace(line=self._typed(one.line), ask=self._typed_ask(one.ask), facts=facts)

    def _of_pick(self, pick: Pick) -> StepRow:
        offers = tuple(map(self._typed_option, pick.offers))
        return StepRow(
            pick.label,
            text=pick.text,
            offers=offers,
            ask=self._typed_ask(pick.ask),
            adds=pick.adds,
            is_due=pick.is_due,
            remove=self._typed(pick.remove),
            facts=pick.facts or next((one.facts for one in offers if one.name == pick.text), ()),
        )

    def _of_key(self, key: str) -> Iterator[StepRow]:
        who, schema = self._who, self._who.schema
        if key in schema.sections:
            if who.has_part(schema.sections[key].kinds):
                yield from self._section(schema.sections[key])
        elif key in schema.lists:
            if who.has_part(schema.lists[key].kinds):
                yield from self._list(schema.lists[key])
        elif key == "specialties":
            yield from self._specialties()
        else:
            fields = (field for field in who.fields if key in (field.key, field.section))
            yield from (self._text(field) if field.style == "text" else self._rating(field) for field in fields)

    def _note(self, key: str) -> Facts:
        return facts_of(("", self._play.worded(self._spread.notes.get(key, ""))))

    def _stock_row(self, field: Field) -> Doc:
        section = self._who.schema.sections.get(field.section)
        return (self._play.tables[section.stock].find_rated(field.key) if section and section.stock else None) or {}

    def _about(self, field: Field) -> Facts:
        meaning, about = _meaning(field.key, field.section), str(self._stock_row(field).get("about", ""))
        return facts_of(("", meaning), ("", "" if about == meaning else about))

    def _rating(self, field: Field) -> StepRow:
        given = self._spread.given.get(field.key, 0)
        is_open = field.key not in self._who.schema.fields
        return StepRow(
            field.label,
            line=f"set {self._handle} {quoted(field.label)} ",
            gauge=field_gauge(self._who, field)._replace(change=given),
            low=field.low + given,
            ratings=ratings_of(self._stock_row(field)),
            group=field.group,
            remove=f"remove {self._handle} {quoted(field.label)}" if is_open and not given else "",
            facts=(*self._about(field), *self._note(field.key)),
        )

    def _text(self, field: Field) -> StepRow:
        line, text = f"set {self._handle} {quoted(field.label)} ", self._who.text(field.key)
        table = self._play.tables[field.stock] if field.stock else None

        def facts(name: str) -> Facts:
            return row_facts(table, row) if table and (row := table.find(name)) else ()

        offers = tuple(Option(name, line + name, facts=facts(name)) for name in choices_for(self._who, field))
        meaning = _meaning(field.key)
        return StepRow(
            field.label,
            text=text,
            offers=offers,
            ask=None if field.strict else Ask(f"{meaning} Leave it empty to clear it.".strip(), line),
            is_due=bool(offers and self._spread.usual and not text),
            facts=facts(text) or facts_of(("", meaning)),
        )

    def _adder(self, what: str, key: str, offers: Iterable[Option], prompt: str) -> StepRow:
        ask = Ask(prompt, f"add {self._handle} {what} ")
        facts = (*facts_of(("", _meaning(key, "parts"))), *self._note(key))
        return StepRow(f"+ {what.capitalize()}", offers=tuple(offers), ask=ask, adds=True, facts=facts)

    def _section(self, section: Section) -> Iterator[StepRow]:
        who, only = self._who, self._spread.only.get(section.key)
        fields = [field for field in who.fields if field.section == section.key]
        named = set(map(fold, only or ()))
        shown = [one for one in fields if only is None or who.rating(one.key) or fold(one.label) in named]
        yield from map(self._rating, shown)
        line = f"add {self._handle} {section.singular} "
        offers = [Option(one.label, line + one.label, facts=self._about(one)) for one in fields if one not in shown]
        for row in self._play.tables[section.stock].rows if section.stock else ():
            is_offered = key_of(row["name"]) not in who.schema.fields and (only is None or fold(row["name"]) in named)
            if is_offered and self._may_take(section, row):
                offers.append(self._rating_offer(section, row))
        prompt = f"The name of the {section.singular}, and then its dots."
        yield self._adder(section.singular, section.key, offers, prompt)

    def _may_take(self, part: ListSpec | Section, row: Doc) -> bool:
        if isinstance(part, ListSpec) and self._who.item(part.key, row["name"]):
            return False
        is_held = isinstance(part, Section) and self._who.get(part.key, key_of(row["name"]))
        if is_held and not row.get("several"):
            return False
        return part.key in self._spread.only or not why_not_learn(self._play, self._who, part, {"name": row["name"]})

    def _rating_offer(self, section: Section, row: Doc) -> Option:
        """Of what one can have several, each is told from the others by words in brackets."""
        name, ratings, start = row["name"], ratings_of(row), f"add {self._handle} {section.singular} "
        lowest, table = min(ratings, default=1), self._play.tables[section.stock]
        facts = (*row_facts(table, row, _NOT_TOLD), *facts_of(("Dots", listed(map(str, ratings), "or"))))
        note = f"{lowest}-{max(ratings)}" if ratings[1:] else "●" * sum(ratings)
        offer = Option(name, f"{start}{name} {lowest}", note, facts, row=(section.stock, name))
        if not row.get("several"):
            return offer
        is_held = self._who.get(section.key, key_of(name))
        prompt = "Which, or where? A word or two" + (" to tell it from the first." if is_held else ", or nothing.")
        return offer._replace(ask=Ask(prompt, f"{start}{name} (", f") {lowest}", "" if is_held else offer.line))

    def _list(self, spec: ListSpec) -> Iterator[StepRow]:
        who, table = self._who, self._play.tables[spec.stock] if spec.stock else None
        for item in who.items(spec.key):
            row = table.find(item["name"]) if table else None
            yield StepRow(
                item["name"],
                text=describe_item(spec, item),
                remove=f"remove {self._handle} {spec.singular} {quoted(item['name'])}",
                facts=(*(row_facts(table, row, _NOT_TOLD) if table and row else ()), *self._note(item["name"])),
            )
        offers, only = [], self._spread.only.get(spec.key)
        for name in offered_names(self._play, who, spec.singular) if only is None else only:
            row = (table.find(name) if table else None) or {"name": name}
            if table and self._may_take(spec, row):
                line = f"add {self._handle} {spec.singular} {quoted(name)}"
                note = describe_item(spec, filled_in(spec.fields, row, {"name": name})).partition(" · ")[0]
                offers.append(Option(name, line, note, row_facts(table, row, _NOT_TOLD), row=(spec.stock, name)))
        yield self._adder(spec.singular, spec.key, offers, f"The name of the {spec.singular}.")

    def _specialties(self) -> Iterator[StepRow]:
        who, only = self._who, self._spread.only.get("specialties")
        for trait, names in who.get("specialties", default={}).items():
            for name in names:
                remove = f"remove {self._handle} {SPECIALTY} {quoted(name)}"
                yield StepRow(name, text=who.label(trait), remove=remove, facts=self._note(name))
        traits = [field for field in who.fields if field.rolls and (field.group or who.rating(field.key))]
        offers = (
            Option(
                field.label,
                note="●" * who.rating(field.key),
                facts=(*self._about(field), *self._note(field.key)),
                ask=Ask(
                    f"Which part of {field.label}? {self._spread.notes.get(field.key, '')}".strip(),
                    f"add {self._handle} {SPECIALTY} {quoted(field.label)} ",
                ),
            )
            for field in traits
            if only is None or field.key in only
        )
        yield self._adder(SPECIALTY, "specialties", offers, "The trait, and then the specialty's name.")
