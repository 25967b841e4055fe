"""A sheet laid out like the paper one, with the place of every row on it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from gloaming.engine.table.views.sheet import SWITCHED_ON as IN_FORCE
from gloaming.engine.table.views.sheet import SheetBlock
from gloaming.tui.widgets.cast_list import SWITCHED_ON
from gloaming.tui.widgets.gauges import gauge_line
from gloaming.tui.widgets.text import (
    NARROW,
    SPACE,
    Line,
    Span,
    at_most,
    cells,
    clip,
    columns,
    fit,
    gap,
    joined,
    rule,
    spread,
    styled,
    width_of,
    wrap,
)

if TYPE_CHECKING:
    from gloaming.engine.table.views.sheet import SheetRow, SheetView

_NARROWEST = 15
_MARGINS = 2
_THREE_OF_PROSE = 78
_LONGEST_ROW = 200
# Words of rules that are longer than this get a block as wide as the sheet.
_SHORT_RULE = 44
_SHORTEST_TEXT = 14
_LINES_OF_POWERS = 4
# A block of fewer ratings, such as the Virtues, is no list of skills.
_FEWEST_SKILLS = 5
_FEWEST_LISTED = 3
_POWERS, _POWERS_TITLE = "powers.", "Powers"
_UNTRAINED = "Untrained"


class Cell(NamedTuple):
    """A row's place. An empty block has one cell with no `row`, from which to add the first."""

    block: SheetBlock
    row: SheetRow | None
    x: int
    y: int
    width: int
    height: int

    @property
    def key(self) -> str:
        return _key(self.block, self.row)


class SheetLayout(NamedTuple):
    """A sheet as lines, and where each of its rows is among them, by key."""

    lines: list[Line]
    cells: dict[str, Cell]


def _key(block: SheetBlock, row: SheetRow | None) -> str:
    return f"cell:{block.title}:{row.key if row else ''}"


def _row_lines(row: SheetRow, width: int, key: str) -> list[Line]:
    name = [SWITCHED_ON, SPACE, Span(row.label, "special bold")] if row.is_on else [Span(row.label)]
    if row.gauge is None and row.is_on:
        return at_most(wrap([*name, Span(f"  {row.text}", "dim")], width, 2), _LONGEST_ROW, width)
    if row.gauge is None:
        line = [
            Span(row.label, "" if row.text or row.remove else "dim"),
            Span(f"  {row.text}" if row.text else "", "dim"),
        ]
        if (
            cells(row.label) <= width < width_of(line)
            and 0 < cells(row.text) < width
            and "\n" not in row.label + row.text
        ):
            return [line[:1], [Span(f" {row.text}", "dim")]]
        return at_most(wrap(line, width, 1), _LONGEST_ROW, width)
    gauge = gauge_line(row.gauge, width)
    if row.more and row.gauge.style in ("boxes", "track") and row.gauge.length <= width:
        gauge = styled(gauge, "", f"box:{key}@")
    is_unused = row.gauge.style == "dots" and not row.gauge.value
    label = [Span(row.label, "dim")] if is_unused else name
    aside = joined([Span(text, role)] for text, role in ((row.gauge.note, "bad"), (row.text, "dim italic")) if text)
    room = width - width_of(gauge)
    if aside and cells(row.label) + width_of(aside) + 2 <= room:
        label, aside = [*label, SPACE, *aside], []
    spare = room - width_of(label)
    if -2 < spare < 1 and room > 10 and row.gauge.length:
        lines = [[*fit(label, room - 1), SPACE, *gauge]]
    elif spare < 1:
        lines = [*wrap(label, width, 1), spread([], gauge, width) if room > 1 else gauge]
    else:
        lines = [[*label, Span(f" {'·' * (spare - 2)} ", "faint") if spare > 3 else gap(spare), *gauge]]
    return lines + (wrap([SPACE, *aside], width, 1) if aside else [])


@lru_cache(maxsize=256)
def _rows(block: SheetBlock, width: int) -> list[list[Line]]:
    """The lines of each row. A change to a sheet leaves most of its blocks as they were."""
    drawn = []
    for row in block.rows or (None,):
        own = _row_lines(row, width, _key(block, row)) if row else [[Span("none", "faint")]]
        if row and len(block.rows) == 1 and row.gauge is None and row.label == block.title:
            own = at_most(wrap([Span(row.text or "none", "" if row.text else "faint")], width), _LONGEST_ROW, width)
        drawn.append([styled(fit(line, width), "", _key(block, row)) for line in own])
    return drawn


def _block(block: SheetBlock, x: int, y: int, width: int, placed: dict[str, Cell]) -> list[Line]:
    lines = [rule(width, block.title)]
    for row, own in zip(block.rows or (None,), _rows(block, width), strict=True):
        placed[_key(block, row)] = Cell(block, row, x, y + len(lines), width, len(own))
        lines += own
    return lines


@lru_cache(maxsize=256)
def _needed(block: SheetBlock) -> int:
    rated = (cells(row.label) + 1 + width_of(gauge_line(row.gauge)) for row in block.rows if row.gauge)
    return max(rated, default=0)


def _widths(bands: list[tuple[SheetBlock, ...]], count: int, room: int) -> list[int]:
    """Equal, except that a column lends what it can spare to one whose dots would not fit beside their label."""
    each, left_over = divmod(room, count)
    widths = [each + 1 if column < left_over else each for column in range(count)]
    needs = [max((_needed(band[column]) for band in bands), default=0) for column in range(count)]
    for column in sorted(range(count), key=needs.__getitem__):
        for lender in range(count):
            loan = max(0, min(needs[column] - widths[column], widths[lender] - max(needs[lender], _NARROWEST)))
            widths[column], widths[lender] = widths[column] + loan, widths[lender] - loan
    return widths


def _column_count(band: tuple[SheetBlock, ...], width: int) -> int:
    """A band of long texts that would be squeezed thin is set in two columns."""
    if width + _MARGINS < NARROW:
        return 1
    has_prose = any(cells(row.label + row.text) > 24 for block in band for row in block.rows if row.gauge is None)
    return max(1, min(len(band), (width + 2) // 19, 2 if has_prose and width < _THREE_OF_PROSE else 3))


def _powers_of(block: SheetBlock) -> tuple[SheetRow, ...]:
    return tuple([row for row in block.rows if row.is_item and (row.use or row.key.startswith(_POWERS))])


def _untrained_of(block: SheetBlock) -> list[SheetRow]:
    rows = block.rows if len(block.rows) >= _FEWEST_SKILLS else ()
    rated = [row for row in rows if row.gauge and row.gauge.style == "dots" and not row.gauge.value]
    return [row for row in rated if not (row.text or row.remove)]


def _without(block: SheetBlock, rows: Sequence[SheetRow]) -> SheetBlock:
    keys = {row.key for row in rows}
    return block._replace(rows=tuple([row for row in block.rows if row.key not in keys]))


def _leading(sheet: SheetView) -> tuple[list[SheetBlock], list[tuple[SheetBlock, ...]]]:
    """The blocks of powers, and the bands without them. A rating that is used as a power is in both."""
    leading, bands = [], []
    loose: list[SheetRow] = []
    for band in sheet.bands:
        kept = []
        for block in band:
            powers = _powers_of(block)
            rated = [row for row in block.rows if row.use and row.gauge and row.gauge.value]
            loose += [row._replace(gauge=None, trait="") for row in rated]
            if powers and len(powers) == len(block.rows):
                leading.append(block)
            else:
                loose += powers
                kept.append(_without(block, powers) if powers else block)
        bands.append(tuple(kept))
    if loose:
        first = next((block for block in leading if block.title == _POWERS_TITLE), SheetBlock(_POWERS_TITLE, ()))
        leading = [first._replace(rows=(*first.rows, *loose)), *(block for block in leading if block is not first)]
    return leading, bands


def _bands(bands: list[tuple[SheetBlock, ...]]) -> Iterator[tuple[SheetBlock, ...]]:
    """A block that spells out long rules leaves its band, and stands alone below it."""
    for band in bands:
        wordy = [block for block in band if any(cells(row.does) > _SHORT_RULE for row in block.rows)]
        yield from filter(None, [tuple(block for block in band if block not in wordy), *((block,) for block in wordy)])


def _brief(row: SheetRow, name_width: int, width: int, most: int) -> list[Line]:
    name = [SWITCHED_ON, SPACE, Span(row.label, "special bold")] if row.is_on else [Span(row.label, "bold")]
    room = width - name_width - 2
    if not row.text or room < _SHORTEST_TEXT:
        return [fit(name, width)]
    text = [Span(row.text.replace("\n", " "), "dim")]
    return columns([[name], at_most(wrap(text, room), most, room) if most > 1 else [text]], [name_width, room], gap(2))


def _powers_in_brief(block: SheetBlock, y: int, width: int, room: int, placed: dict[str, Cell]) -> list[Line]:
    """With the start of what each does, or by name in columns if they would take more than `room` lines."""
    name_width = max(cells(row.label) + (2 if row.is_on else 0) for row in block.rows)
    count = max(1, min(-(-len(block.rows) // room), (width + 2) // (min(name_width, _NARROWEST + 2) + 2)))
    each, tall = (width + 2) // count - 2, -(-len(block.rows) // count)
    most = 1 if room <= _LINES_OF_POWERS else max(1, room // len(block.rows))
    stacks: list[list[Line]] = [[] for _ in range(count)]
    for place, row in enumerate(block.rows):
        stack, own = stacks[place // tall], _brief(row, min(name_width, each), each, most)
        placed[_key(block, row)] = Cell(block, row, place // tall * (each + 2), y + 1 + len(stack), each, len(own))
        stack += [styled(line, "", _key(block, row)) for line in own]
    return [rule(width, block.title), *columns(stacks, [each] * count, gap(2))]


def _untrained(rows: list[tuple[SheetBlock, SheetRow]], y: int, width: int, placed: dict[str, Cell]) -> list[Line]:
    """By name alone, and each still a cell to pick or to raise."""
    lines: list[Line] = [[Span(_UNTRAINED, "dim bold")]] if rows else []
    for block, row in rows:
        name = clip([Span(row.label, "dim", _key(block, row))], width)
        if width_of(lines[-1]) + 2 + width_of(name) <= width:
            lines[-1].append(gap(2))
        else:
            lines.append([])
        placed[_key(block, row)] = Cell(block, row, width_of(lines[-1]), y + len(lines) - 1, width_of(name), 1)
        lines[-1] += name
    return lines


def _band(
    band: tuple[SheetBlock, ...], y: int, widths: list[int], between: int, placed: dict[str, Cell], *, airy: bool
) -> list[Line]:
    stacks: list[list[Line]] = [[] for _ in widths]
    for block in band:
        column = stacks.index(min(stacks, key=len))
        if airy and stacks[column]:
            stacks[column].append([])
        x = sum(widths[:column]) + between * column
        stacks[column] += _block(block, x, y + len(stacks[column]), widths[column], placed)
    return columns(stacks, widths, gap(between))


def lay_out(sheet: SheetView, width: int, *, airy: bool, unfolded: bool = False) -> SheetLayout:
    """What is switched on and the powers lead. Unless it is `unfolded`, powers take a line or two each, and skills at
    no dots follow the others as a list."""
    lines: list[Line] = []
    placed: dict[str, Cell] = {}
    spacer: list[Line] = [[]] if airy else []
    between = 2 if width < 72 else 4
    leading, rest = _leading(sheet)
    bands = list(_bands(rest))
    counts = [_column_count(band, width) for band in bands]
    grids = {
        count: _widths(
            [band for band, own in zip(bands, counts, strict=True) if len(band) == own == count],
            count,
            width - between * (count - 1),
        )
        for count in set(counts)
    }
    for band, count in zip(bands, counts, strict=True):
        while leading and band[0].title != IN_FORCE:
            block, tall = leading.pop(0), _LINES_OF_POWERS * (2 if airy else 1)
            if not unfolded:
                lines += _powers_in_brief(block, len(lines), width, tall, placed) + spacer
            else:
                lines += _block(block, 0, len(lines), width, placed) + spacer
        idle = [] if unfolded else [(block, row) for block in band for row in _untrained_of(block)]
        idle = idle if len(idle) >= _FEWEST_LISTED else []
        trained = tuple(_without(block, [row for _, row in idle]) for block in band) if idle else band
        lines += _band(trained, len(lines), grids[count], between, placed, airy=airy)
        lines += _untrained(idle, len(lines), width, placed) + spacer
    return SheetLayout([fit(line, width) for line in lines], placed)


def neighbour(layout: SheetLayout, cell: Cell, across: int, down: int) -> Cell:
    """The nearest cell in that direction, or this one."""

    def distance(other: Cell) -> tuple[int, int]:
        if across:
            return abs(other.y - cell.y), abs(other.x - cell.x)
        return abs(other.y - cell.y - down), abs(other.x - cell.x)

    def is_ahead(other: Cell) -> bool:
        overlaps = other.x < cell.x + cell.width and cell.x < other.x + other.width
        return (
            not overlaps and (other.x - cell.x) * across > 0 if across else overlaps and (other.y - cell.y) * down > 0
        )

    return min(filter(is_ahead, layout.cells.values()), key=distance, default=cell)
