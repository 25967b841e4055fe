"""A whole sheet, laid out as its system describes it, with the lines that edit each part."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from gloaming.engine.effects.situation import Situation
from gloaming.engine.effects.wording import effects_text
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold, label_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.gear import describe_item
from gloaming.engine.sheet.items import filled_in
from gloaming.engine.sheet.schema import CONDITIONS, Block, Field, ListSpec, Section, TrackSpec
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.views.cast import CastRow, Gauge, field_gauge, track_gauge
from gloaming.engine.table.views.changes import changed_numbers, own_rating
from gloaming.engine.table.views.conditions import ConditionView
from gloaming.engine.table.views.powers import Workings, workings_of

SWITCHED_ON = "Switched on"


class Marking(NamedTuple):
    """The lines that mark and heal one box of a track with one type of damage."""

    type: str
    more: str
    less: str


class SheetRow(NamedTuple):
    """One line of a sheet, with the typed lines that roll, use and edit it.

    A label with a `gauge`, a `text`, or both: a trait's text is how effects change it, and its specialties.

    What a power, a merit or a piece of gear `does` is also at the end of its text, after its own `details`.

    `trait` is its word in a pool, and `roll` a whole line that rolls it. `edit` is a line for a person to finish.
    `more`, `less` and `remove` are whole lines. Each is empty where it does not apply or the seat may not use it.
    `use` is a line that uses a power, to which one that `needs_target` adds `on NAME`. It ends a row that `is_on`.
    `name` is that of the power or the saved roll, and `specialties` are each one's name and its word in a pool.
    `page` is the name of a page of the notebook.
    """

    key: str
    label: str
    gauge: Gauge | None = None
    text: str = ""
    trait: str = ""
    roll: str = ""
    edit: str = ""
    more: str = ""
    less: str = ""
    remove: str = ""
    details: str = ""
    does: str = ""
    use: str = ""
    needs_target: bool = False
    is_on: bool = False
    is_item: bool = False
    name: str = ""
    specialties: tuple[tuple[str, str], ...] = ()
    markings: tuple[Marking, ...] = ()
    page: str = ""


class SheetBlock(NamedTuple):
    """A titled group of a sheet's rows.

    `add` is a line for a person to finish that adds a row.
    """

    title: str
    rows: tuple[SheetRow, ...]
    add: str = ""


class SheetView(NamedTuple):
    """A whole sheet as one seat may see it.

    `bands` run from top to bottom, each with up to three blocks side by side.
    """

    cast_row: CastRow
    headline: str
    bands: tuple[tuple[SheetBlock, ...], ...]


def quoted(text: str) -> str:
    return '"' + text.translate({ord(mark): "'" for mark in '"“”'}) + '"'


def _given(who: Character, field: Field) -> Any:
    """What the sheet has written there, or implies, or has from the group."""
    section = who.schema.sections.get(field.section)
    if section and section.shared:
        return who.ratings_enjoyed(section).get(field.key)
    return who.base(field.key) if section and section.implied else who.get(*field.path)


def _details(spec: ListSpec, item: Doc) -> str:
    """Less a rank that only says the name again, as “Potence 1” would for the power Potence."""
    details, rank = describe_item(spec, item), f"{item['name']} {item.get('level')}"
    for separator in (" · ", ", "):
        if details == rank or details.startswith(rank + separator):
            return details.removeprefix(rank).removeprefix(separator)
    return details


class _SheetBuilder:
    """Lays out one character's sheet, and keeps track of which parts have their place."""

    def __init__(self, play: Play, who: Character, row: CastRow) -> None:
        self.play = play
        self.who = who
        self.row = row
        self.placed: set[str] = set()
        self.changed = changed_numbers(play, who) if row.open else {}
        self.switched_on = {fold(held.name): held for held in row.conditions if held.is_power}

    def line(self, verb: str, rest: str) -> str:
        return f"{verb} {self.row.handle} {rest}" if self.row.mine else ""

    def spoken_line(self, rest: str) -> str:
        """One that the character does, and not one that is done to the sheet."""
        return f"{self.row.handle}: {rest}" if self.row.mine else ""

    def change(self, stat: str, word: str = "") -> str:
        return f"{word} {self.changed[stat].text}".strip() if stat in self.changed else ""

    def workings(self, part: ListSpec | Section, item: Doc, level: int) -> Workings:
        play, who = self.play, self.who
        name = f"workings of {part.key} {item['name']} {level}"
        return who.cached(name, lambda: workings_of(play, who, part, item, Situation(who, level=level)))

    def with_workings(self, row: SheetRow, name: str, workings: Workings) -> SheetRow:
        does, is_on = workings.beside(row.text), fold(name) in self.switched_on
        use = self.spoken_line(f"power {quoted(name)}") if workings.is_usable else ""
        return row._replace(
            text=" · ".join(filter(None, [row.text, does])),
            details=row.text,
            does=does,
            use=self.line("clear", quoted(name)) if is_on else use,
            needs_target=workings.needs_target and not is_on,
            is_on=is_on,
            name=name,
        )

    def with_stock(self, row: SheetRow, field: Field) -> SheetRow:
        """With what its row in a table does, as for a merit or a clan."""
        who, tables, section = self.who, self.play.tables, self.who.schema.sections.get(field.section)
        if field.stock and (stock := tables[field.stock].find(who.text(field.key))):
            return self.with_workings(
                row, "", Workings(does=effects_text(stock, Situation(who), own=who.schema.effect_words))
            )
        dots = _given(who, field)
        if section and section.stock and dots and (stock := tables[section.stock].find_rated(field.key)):
            return self.with_workings(row, stock["name"], self.workings(section, stock, dots))
        return row

    def field(self, field: Field) -> Iterator[SheetRow]:
        who, word = self.who, field.label.lower()
        if not who.has_part(field.kinds) or (field.sparse and not (_given(who, field) or field.key in self.changed)):
            return
        if field.style == "text":
            text = who.text(field.key)
            edit = self.line("set", f"{word} {text}".replace("\n", "\\n"))
            yield self.with_stock(SheetRow(field.key, field.label, text=text, edit=edit), field)
            return
        value = own_rating(who, field)
        changes = filter(None, [self.change(field.key), self.change(f"{field.key}.max", "at most")])
        is_removable = field.sparse and field.section in who.schema.sections and who.get(*field.path) is not None
        row = SheetRow(
            field.key,
            field.label,
            field_gauge(who, field),
            ", ".join([*changes, *who.specialties(field.key)]),
            trait=fold(field.label) if field.rolls and self.row.mine else "",
            edit=self.line("set", f"{word} "),
            more=self.line("set", f"{word} {value + 1}"),
            less=self.line("set", f"{word} {value - 1}") if value > field.low else "",
            remove=self.line("remove", word) if is_removable else "",
        )
        if row.trait:
            row = row._replace(
                specialties=tuple((one, f"{row.trait}.{fold(one)}") for one in who.specialties(field.key))
            )
        yield self.with_stock(row, field)

    def track(self, spec: TrackSpec) -> SheetRow:
        named = "" if spec is self.who.schema.health else f" {spec.key}"
        changes = [self.change(f"{spec.key}.boxes"), self.change(f"{spec.key}.penalty", "penalty")]
        return SheetRow(
            spec.key,
            spec.label,
            track_gauge(self.who, spec),
            ", ".join(filter(None, changes)),
            edit=self.line("damage", f"1 {spec.types[0]}{named}"),
            more=self.line("damage", f"1 {spec.types[0]}{named}"),
            less=self.line("heal", f"1{named}"),
            markings=tuple(
                Marking(kind, self.line("damage", f"1 {kind}{named}"), self.line("heal", f"1 {kind}{named}"))
                for kind in (spec.types if self.row.mine else ())
            ),
        )

    def items(self, spec: ListSpec) -> Iterator[SheetRow]:
        for item in self.who.items(spec.key) if self.who.has_part(spec.kinds) else ():
            values = (f"{key} {_typed(item[key])}" for key in spec.fields if item[key])
            row = SheetRow(
                f"{spec.key}.{fold(item['name'])}",
                item["name"],
                text=_details(spec, item),
                edit=self.line("add", " ".join([spec.singular, quoted(item["name"]), *values])),
                remove=self.line("remove", f"{spec.singular} {quoted(item['name'])}"),
                is_item=True,
            )
            yield self.with_item_workings(row, spec, item)
        if spec.key == "powers":
            yield from self.unlisted_powers(spec)

    def with_item_workings(self, row: SheetRow, spec: ListSpec, item: Doc) -> SheetRow:
        level = item["level"] if type(item.get("level")) is int else 1
        return self.with_workings(row, item["name"], self.workings(spec, item, level))

    def unlisted_powers(self, spec: ListSpec) -> Iterator[SheetRow]:
        """Those of the table that come with a rating. A bare Discipline has a row among the ratings already."""
        table = self.play.tables[spec.stock]
        for stock in self.play.system.power_rules().unlisted(self.who):
            if table.find(stock["name"]) is stock and not self.who.item(spec.key, stock["name"]):
                item = filled_in(spec.fields, stock, {"name": stock["name"]})
                row = SheetRow(f"{spec.key}.{fold(item['name'])}", item["name"], text=_details(spec, item))
                yield self.with_item_workings(row._replace(is_item=True), spec, item)

    def block(self, block: Block) -> SheetBlock | None:
        if block.keys == (CONDITIONS,):
            self.placed.add(CONDITIONS)
            return self.conditions()._replace(title=block.title)
        schema, who = self.who.schema, self.who
        rows, adds = list[SheetRow](), list[str]()
        for key in block.keys:
            self.placed.add(key)
            if key in schema.tracks:
                rows.append(self.track(schema.tracks[key]))
            elif key in schema.lists:
                rows += self.items(schema.lists[key])
                if who.has_part(schema.lists[key].kinds):
                    adds.append(schema.lists[key].singular)
            elif key in schema.sections:
                rows += [row for field in who.fields if field.section == key for row in self.field(field)]
                if who.has_part(schema.sections[key].kinds):
                    adds.append(schema.sections[key].singular)
            else:
                rows += self.field(who.field(key))
        add = ""
        if adds:
            add = self.line("add", f"{adds[0]} " if len(adds) == 1 else "")
        return SheetBlock(block.title, tuple(rows), add) if rows or add else None

    def condition(self, held: ConditionView) -> SheetRow:
        end = self.line("clear", quoted(held.name))
        text = "; ".join(filter(None, [held.text, "secret" if held.secret else ""]))
        row = SheetRow(f"conditions.{fold(held.name)}", held.title, text=text, remove=end)
        return row._replace(use=end, is_on=True) if held.is_power else row

    def conditions(self) -> SheetBlock:
        rows = (self.condition(held) for held in self.row.conditions if not held.is_power)
        return SheetBlock("Conditions", tuple(rows), self.line("condition", ""))

    def powers_in_force(self) -> tuple[SheetBlock, ...]:
        rows = tuple(map(self.condition, self.switched_on.values()))
        return (SheetBlock(SWITCHED_ON, rows),) if rows else ()

    def saved_rolls(self) -> SheetBlock:
        rows = [
            SheetRow(
                f"rolls.{fold(item['name'])}",
                f"{item['key']} {item['name']}" if item["key"] else item["name"],
                text=item["line"],
                roll=self.spoken_line(item["name"]),
                edit=self.spoken_line(f"save {item['name']} {item['line']}"),
                remove=self.spoken_line(f"forget {item['name']}"),
                name=item["name"],
            )
            for item in self.who.items("rolls")
        ]
        return SheetBlock("Saved rolls", tuple(rows), self.spoken_line("save "))

    def particulars(self) -> SheetBlock:
        who, fields = self.who, self.who.schema.fields
        keys = [key for key in ("kind", "concept", "player", "pool") if key not in self.placed]
        rows = [row for key in keys for row in self.field(fields[key])]
        rows += [
            SheetRow(label, label, text=text) for label, text in self.play.system.sheet_extras(self.play, who).items()
        ]
        for key in who.schema.values:
            if changed := self.changed.get(key):
                rows = [row for row in rows if fold(row.label) != fold(key)]
                rows.append(SheetRow(key, label_of(key), Gauge(key, "", "number", changed.value, 0), changed.text))
        if self.row.mine:
            rows += [
                SheetRow(f"standing.{topic}", f"Standing {topic}", text=answer)
                for topic, answer in who.get("standing", default={}).items()
            ]
        earned, spent = (who.get("experience", key, default=0) for key in ("earned", "spent"))
        rows.append(SheetRow("experience", "Experience", text=f"{earned - spent} unspent of {earned}"))
        return SheetBlock("Particulars", tuple(rows))


def _typed(value: object) -> str:
    if value is True:
        return "yes"
    return quoted(value) if isinstance(value, str) else str(value)


def sheet_view(play: Play, who: Character, row: CastRow) -> SheetView:
    """An opponent's sheet, to a player, holds the conditions and nothing else."""
    builder = _SheetBuilder(play, who, row)
    if not row.open:
        return SheetView(row, row.hurt, tuple(filter(None, [builder.powers_in_force(), (builder.conditions(),)])))
    bands = [builder.powers_in_force(), *(tuple(filter(None, map(builder.block, band))) for band in who.schema.layout)]
    conditions = () if CONDITIONS in builder.placed else (builder.conditions(),)
    bands.append((*conditions, builder.saved_rolls(), builder.particulars()))
    if row.mine:
        bands.append((SheetBlock("Notes", tuple(builder.field(who.schema.fields["notes"]))),))
    texts = [who.text(key) for key in (*who.schema.headline, "concept") if who.has_part(who.schema.fields[key].kinds)]
    return SheetView(row, " · ".join(filter(None, [who.own_kind.capitalize(), *texts])), tuple(filter(None, bands)))
