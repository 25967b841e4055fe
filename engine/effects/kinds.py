"""A system's sheet with a chronicle's own kinds of character, and their traits, point pools and tracks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from gloaming.engine.effects.kind_reading import Kind, Part, kind_from
from gloaming.engine.effects.situation import NUMBERS, OTHER, SOURCE, Situation
from gloaming.engine.effects.values import Value
from gloaming.engine.model import limits
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold, key_of, label_of, with_article
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import SHEET_KEYS, Block, Field, Schema, TrackSpec

USUAL_MOST = {"trait": 5, "pool": 10, "track": 5}
_MOST_DOTS_DRAWN = 10
_BLOCKS_IN_A_BAND = 3


def _merged(earlier: Kind, later: Kind) -> Kind:
    """A later row changes only what it gives of a part."""
    parts = {fold(part.name): part for part in earlier.parts}
    for part in later.parts:
        held = parts.get(fold(part.name))
        given = {key: value for key, value in part._asdict().items() if value}
        parts[fold(part.name)] = held._replace(**given) if held and held.sort == part.sort else part
    return earlier._replace(like=later.like or earlier.like, parts=tuple(parts.values()))


def kinds_in(stock: Schema, layers: Iterable[Doc]) -> list[Kind]:
    """One for each name, with the stock kinds first."""
    kinds = {fold(name): Kind(name, "", (), ()) for name in stock.kinds}
    named = set()
    for kind in (kind_from(row) for layer in layers for row in layer.get("kinds", ())):
        if (key := fold(kind.name)) in kinds or len(kinds) < len(stock.kinds) + limits.KINDS:
            kinds[key] = _merged(kinds[key], kind) if key in kinds else kind
            named.add(key)
    return [kind for key, kind in kinds.items() if key in named]


def obstacle(stock: Schema, own: Mapping[str, str], part: Part) -> str:
    """Why a part cannot go on the sheet, if so. `own` is the sort of each part that other kinds have."""
    key = part.key
    if field := stock.fields.get(stock.key_for(key)):
        is_shared = part.sort == "trait" and field.style != "text"
        return "" if is_shared else f"the system's sheet has {field.label} already"
    taken = (*SHEET_KEYS, *stock.tables, *stock.tracks, *stock.lists, *stock.aliases, *stock.values)
    if fold(key) in map(fold, (*taken, *NUMBERS, *OTHER, SOURCE)):
        return "that word already means something on a sheet or in a formula"
    return f"another kind has it as {with_article(own[key])}" if own.get(key, part.sort) != part.sort else ""


def _worked_out(part: Part) -> Iterator[str]:
    """The names of the part that a formula gives their numbers."""
    most_reads, start_reads = bool(part.most and part.most.names), bool(part.start and part.start.names)
    if part.sort == "track":
        if most_reads:
            yield part.key
        return
    starts_empty = part.start is not None and part.start.text == "0"
    if start_reads or (part.sort == "pool" and most_reads and not starts_empty):
        yield part.key
    if most_reads:
        yield f"{part.key}.max"


def circular_name(value: Value | None, schema: Schema) -> str:
    """A part's formula may not read what another works out, so none can depend on itself."""
    for name in sorted(value.names if value else ()):
        key, _, rest = name.partition(".")
        is_most = rest == "max" and schema.own.get(key) != "track"
        if (name if is_most else key) in schema.by_formula:
            return name
    return ""


def _number(value: Value | None, otherwise: int, schema: Schema) -> Callable[[Character], int]:
    if value is None or circular_name(value, schema):
        return lambda who: otherwise
    return lambda who: max(0, min(limits.TRACK, value.of(Situation(who).read)))


def _trait(part: Part, schema: Schema) -> Field:
    usual = USUAL_MOST["trait"]
    scale = part.most.of(lambda name: 0) if part.most and not part.most.names else usual
    group = schema.aliases.get(part.group, part.group)
    return Field(
        part.key,
        part.label,
        section=group if group in schema.tables else "",
        group=group,
        default=_number(part.start, 0, schema),
        high=_number(part.most, usual, schema),
        scale=max(1, min(_MOST_DOTS_DRAWN, scale)),
        rolls=True,
    )


def _pool(part: Part, schema: Schema) -> Field:
    wanted = _number(part.start, limits.TRACK, schema)

    def start(who: Character) -> int:
        points = wanted(who)
        return min(points, who.ceiling(part.key)) if points else 0

    most = _number(part.most, USUAL_MOST["pool"], schema)
    return Field(part.key, part.label, "boxes", default=start, high=most, in_cast=True, short=part.label)


def _bands(kind: str, parts: Sequence[Part], schema: Schema) -> list[tuple[Block, ...]]:
    """A trait of an open section, such as a new Discipline, is shown with that section."""
    titled: dict[str, list[str]] = {label_of(key_of(kind)): [part.key for part in parts if part.sort != "trait"]}
    for part in parts:
        if part.sort == "trait" and schema.fields[part.key].section not in schema.sections:
            titled.setdefault(label_of(part.group or "traits"), []).append(part.key)
    blocks = [Block(title, tuple(keys)) for title, keys in titled.items() if keys]
    return [tuple(blocks[n : n + _BLOCKS_IN_A_BAND]) for n in range(0, len(blocks), _BLOCKS_IN_A_BAND)]


def _of_one_kind(stock: Schema, whole: Schema, kind: str, parts: Sequence[Part]) -> Schema:
    """Only this kind's tracks and blocks, and its own formulas for what it shares with another."""
    fields, tracks = dict(whole.fields), dict(stock.tracks)
    for part in parts:
        if part.sort == "track":
            boxes = _number(part.most, USUAL_MOST["track"], whole)
            tracks[part.key] = whole.tracks[part.key]._replace(boxes=boxes)
        else:
            field = _trait(part, whole) if part.sort == "trait" else _pool(part, whole)
            fields[part.key] = field._replace(kinds=fields[part.key].kinds, section=fields[part.key].section)
    layout = (*stock.layout[:1], *_bands(kind, parts, whole), *stock.layout[1:])
    return whole.with_changes(fields=fields, tracks=tracks, layout=layout, by_kind={})


def _whole(stock: Schema, kinds: Sequence[Kind], own: Mapping[str, str]) -> Schema:
    """With the parts of every kind, for reading files and lines."""
    added = [kind for kind in kinds if kind.name not in stock.kinds]
    names = (*stock.kinds, *(kind.name for kind in added))
    schema = stock.with_changes(
        kinds=names,
        likes={kind.name: kind.like if kind.like in stock.kinds else stock.plain_kind for kind in added},
        own=own,
        pools=tuple(key for key, sort in own.items() if sort == "pool"),
        by_formula={name for kind in kinds for part in kind.parts if part.key in own for name in _worked_out(part)},
    )
    fields, tracks, lists = dict(stock.fields), dict(stock.tracks), dict(stock.lists)
    fields["kind"] = fields["kind"]._replace(choices=names)
    for kind in kinds:
        for part in kind.parts:
            key = stock.key_for(part.key)
            if part.sort == "track":
                spec = TrackSpec(key, part.label, part.types or stock.health.types, _number(None, 1, schema))
                tracks.setdefault(key, spec)
            elif key not in fields:
                field = _trait(part, schema) if part.sort == "trait" else _pool(part, schema)
                fields[key] = field._replace(kinds=(kind.name,))
            elif fields[key].kinds:
                fields[key] = fields[key]._replace(kinds=(*fields[key].kinds, kind.name))
    if "powers" in lists and lists["powers"].kinds:
        holders = (kind.name for kind in kinds if kind in added or kind.parts)
        lists["powers"] = lists["powers"]._replace(kinds=(*lists["powers"].kinds, *holders))
    return schema.with_changes(fields=fields, tracks=tracks, lists=lists)


def with_kinds(stock: Schema, kinds: Iterable[Kind]) -> Schema:
    own: dict[str, str] = {}
    fitted = []
    for kind in kinds:
        parts = tuple(part for part in kind.parts if not obstacle(stock, own, part))
        own |= {part.key: part.sort for part in parts if stock.key_for(part.key) not in stock.fields}
        fitted.append(kind._replace(parts=parts))
    whole = _whole(stock, fitted, own)
    parts_of = {kind.name: {part.key: part for part in kind.parts if part.key in own} for kind in fitted}
    by_kind = {}
    for name in whole.kinds:
        held = parts_of.get(whole.stock_kind(name), {}) | parts_of.get(name, {})
        by_kind[name] = _of_one_kind(stock, whole, name, list(held.values()))
    return whole.with_changes(by_kind=by_kind)


def price_rows(stock: Schema, kinds: Iterable[Kind]) -> list[Doc]:
    """What each trait's `price` comes to in the system's table of prices."""
    return [
        {
            "name": f"{part.label} ({kind.name})",
            "buys": [stock.key_for(part.key)],
            "price": part.price.text,
            "when": [key_of(kind.name)],
        }
        for kind in kinds
        for part in kind.parts
        if part.price
    ]
