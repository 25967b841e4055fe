"""The system's tables and conditions, to browse and to search."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gloaming.engine.model.text import fold, words_of
from gloaming.engine.table.views.reference import FROM, PLAYED, WAY_BREAK, WAYS, ReferenceTable, searched_text
from gloaming.tui.widgets.dialog import Dialog
from gloaming.tui.widgets.editor import Editor
from gloaming.tui.widgets.scrolling import Cursor, Scroll
from gloaming.tui.widgets.text import (
    Line,
    Span,
    cells,
    columns,
    gap,
    indented,
    joined,
    paragraph,
    rule,
    spread,
    wrap,
)

if TYPE_CHECKING:
    from gloaming.tui.contexts import ReferenceContext

_GUTTER = 2
_SIDE_BY_SIDE = 56
_NARROWEST_PROSE = 28
_FEWEST_TO_COMPARE = 3
# On a card, each of these has a line of its own.
_PROSE = ("About", "Note")
_RULES = ("Use", "Effects")
_TURNS = {"tab": 1, "right": 1, "shift+tab": -1, "left": -1}


def _grid(heads: list[str], rows: list[list[str]], widths: list[int], under: list[list[Line]]) -> list[Line]:
    titles = [paragraph(head, width, "dim") for head, width in zip(heads, widths, strict=True)]
    lines = [*columns(titles, widths, gap(_GUTTER)), joined(map(rule, widths), gap(_GUTTER))]
    for row, own in zip(rows, under, strict=True):
        blocks = [paragraph(cell, widths[place], "" if place else "accent bold") for place, cell in enumerate(row)]
        lines += columns(blocks, widths, gap(_GUTTER)) + own
    return lines


def _card(name: str, texts: dict[str, str], width: int) -> list[Line]:
    """A power has its rank beside its name, and any other row what it is about."""
    played = [Span(texts.pop(PLAYED), "mixed italic")] if PLAYED in texts else []
    prose = [[Span(texts.pop(head))] for head in _PROSE if head in texts]
    rules = [[Span(f"{head} ", "dim"), Span(texts.pop(head))] for head in _RULES if head in texts]
    rules += [[Span("As ", "dim"), Span(way)] for way in texts.pop(WAYS, "").split(WAY_BREAK) if way]
    facts = [*([Span(f"{head} ", "dim"), Span(text)] for head, text in texts.items()), played]
    parts = [part for part in ([joined(facts), *prose] if played else [*prose, joined(facts)]) + rules if part]
    lines = wrap([Span(name, "accent bold"), gap(2), *next(iter(parts), ())], width, 4)
    return lines + [line for part in parts[1:] for line in wrap([gap(4), *part], width, 6)]


def _cards(heads: list[str], rows: list[list[str]], width: int) -> list[Line]:
    lines = []
    for name, *rest in rows:
        lines += _card(name, {head: cell for head, cell in zip(heads[1:], rest, strict=True) if cell}, width)
    return lines


def _widths(heads: list[str], rows: list[list[str]], width: int) -> list[int]:
    """Empty unless the columns fit with only the headings and the widest wrapped."""
    widths = [max(map(cells, column)) for column in zip(heads, *rows, strict=True)]
    if sum(widths) + _GUTTER * (len(widths) - 1) > width:
        widths = [max(map(cells, [*head.split(), *column])) for head, *column in zip(heads, *rows, strict=True)]
    widest, spare = widths.index(max(widths)), width - sum(widths) - _GUTTER * (len(widths) - 1)
    widths[widest] += min(0, spare)
    return widths if spare >= 0 or widths[widest] >= _NARROWEST_PROSE else []


def _body(heads: list[str], rows: list[list[str]], width: int) -> list[Line]:
    """In columns; else with the widest column under each row, so that figures can be compared; else as cards."""
    if WAYS in heads:
        return _cards(heads, rows, width)
    if widths := _widths(heads, rows, width):
        return _grid(heads, rows, widths, [[] for _ in rows])
    if len(heads) > _FEWEST_TO_COMPARE:
        prose = max(range(1, len(heads)), key=lambda place: max((cells(row[place]) for row in rows), default=0))
        kept_heads, *kept = ([*row[:prose], *row[prose + 1 :]] for row in (heads, *rows))
        if widths := _widths(kept_heads, kept, width):
            label = "" if heads[prose] == "About" else f"{heads[prose]}: "
            under = [indented(paragraph(label + row[prose], width - 2, "dim"), 2) if row[prose] else [] for row in rows]
            return _grid(kept_heads, kept, widths, under)
    return _cards(heads, rows, width)


def table_lines(table: ReferenceTable, width: int) -> list[Line]:
    used = [place for place in range(len(table.columns)) if not place or any(row[place] for row in table.rows)]
    heads, rows = [table.columns[place] for place in used], [[row[place] for place in used] for row in table.rows]
    if heads[-1] == FROM:
        rows = [[f"◆ {name}" if rest[-1] else name, *rest] for name, *rest in rows]
    about = paragraph(table.about, width, "dim italic") if table.about else []
    if table.is_reference:
        about += paragraph("Only for reference: no rule reads this table.", width, "mixed")
    return [rule(width, table.title), *about, *_body(heads, rows, width)]


def found_in(tables: list[ReferenceTable], query: str) -> list[ReferenceTable]:
    """The rows that have every word, in their cells or their table's title. A row or table of that name comes first."""
    words, found = words_of(query), []

    def remoteness(row: tuple[str, ...]) -> tuple[bool, bool]:
        return fold(row[0]) != fold(query), fold(query) not in fold(row[0])

    for table in tables:
        texts = ((row, searched_text(table.title, row)) for row in table.rows)
        rows = sorted((row for row, text in texts if all(word in text for word in words)), key=remoteness)
        found += [table._replace(rows=tuple(rows))] if rows else []
    return sorted(found, key=lambda table: min((*remoteness((table.title,)), 0), (*remoteness(table.rows[0]), 1)))


class Reference(Dialog):
    """Shows the rule system's tables, and searches them as one types."""

    context: ReferenceContext
    title = "Reference"
    size = (132, 60)

    def __init__(self, context: ReferenceContext) -> None:
        super().__init__(context)
        self._can_define = "define" in context.keymap.actions and not context.view.rules.rolls_only
        defining = (("Enter", "Make or change a rule"),) if self._can_define else ()
        self.hints = (("Type", "Search"), ("Tab", "Next table"), *defining, ("↑↓", "Scroll"))
        self._rules = context.view.rules
        self._tables = self._found = context.view.reference_tables()
        self._editor = Editor()
        self._cursor = Cursor()
        self._scroll = Scroll()
        self._drawn: dict[tuple[int, int], list[Line]] = {}

    def _page(self, width: int, height: int) -> list[Line]:
        """The chosen table; in a search, those after it as well, as far as anyone has scrolled."""
        first, lines = self._cursor.index, list[Line]()
        for place in range(first, len(self._found) if self._editor.text else min(first + 1, len(self._found))):
            if len(lines) > self._scroll.top + 2 * height:
                break
            if (place, width) not in self._drawn:
                self._drawn[place, width] = table_lines(self._found[place], width)
            lines += [*self._drawn[place, width], []]
        return lines[:-1] or [[Span("Nothing fits." if self._tables else "This system has no tables.", "dim")]]

    def _follow_rules(self) -> None:
        """A pack or the chronicle may change while it is open. The same table stays in sight."""
        view = self.context.view
        if view.rules is self._rules:
            return
        shown, top = self._shown(), self._scroll.top
        self._rules, self._tables = view.rules, view.reference_tables()
        self._search()
        for place, table in enumerate(self._found):
            if shown and (table.key, table.title) == (shown.key, shown.title):
                self._cursor.index, self._scroll.top = place, top

    def _shown(self) -> ReferenceTable | None:
        return self._found[self._cursor.index] if self._found else None

    def draw(self, width: int, height: int) -> list[Line]:
        self._follow_rules()
        search = self._editor.draw(width - 2, ghost="" if self._editor.text else " Type to search every table")
        if width < _SIDE_BY_SIDE:
            place = [Span(f"{self._cursor.index + 1} of {len(self._found)}", "dim")] if self._found else []
            page = self._scroll.window(self._page(width - 1, height), width, max(1, height - 2))
            return [[Span("❯ ", "accent"), *search], rule(width, note=place), *page]
        side = min(width // 4 + 2, max((cells(table.title) for table in self._tables), default=0) + 6)
        rest, tall = width - side - 2, max(1, height - 2)
        titles = [
            spread([Span(table.title)], [Span(str(len(table.rows)), "dim")] if self._editor.text else [], side - 1)
            for table in self._found
        ]
        blocks = [self._cursor.window(titles, side, tall), self._scroll.window(self._page(rest - 1, tall), rest, tall)]
        return [[Span("❯ ", "accent"), *search], rule(width), *columns(blocks, [side, rest], Span("│ ", "faint"))]

    def press(self, key: str) -> bool:
        before = self._editor.text
        if key.startswith("row:") or (key in _TURNS and (key.endswith("tab") or not before)):
            self._turn(key)
        elif key == "enter" and self._can_define:
            from gloaming.tui.screens.desk.rule_form import choose_row

            in_sight = self._found[self._cursor.index :]
            choose_row(self.context, in_sight if before else in_sight[:1], is_search=bool(before))
        elif not self._editor.press(key):
            return self._scroll.press(key)
        if self._editor.text != before:
            self._search()
        return True

    def _turn(self, key: str) -> None:
        if key in _TURNS:
            self._cursor.index = (self._cursor.index + _TURNS[key]) % max(1, len(self._found))
        else:
            self._cursor.press(key, len(self._found))
        self._scroll.top = 0

    def paste(self, text: str) -> bool:
        self._editor.insert(text)
        self._search()
        return True

    def _search(self) -> None:
        query = self._editor.text
        self._found = found_in(self._tables, query) if fold(query) else self._tables
        self._cursor.index = self._scroll.top = 0
        self._drawn.clear()
