"""The Sheet screen: the cast, and one character's sheet to roll from and to edit."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from gloaming.engine.model.errors import Refusal
from gloaming.tui.screens.base import Screen
from gloaming.tui.widgets.cast_list import CastList
from gloaming.tui.widgets.last_drawn import LastDrawn
from gloaming.tui.widgets.scrolling import Scroll, step_of
from gloaming.tui.widgets.sheet_layout import Cell, SheetLayout, lay_out, neighbour
from gloaming.tui.widgets.text import (
    SPACE,
    Line,
    Span,
    at_most,
    clip,
    crop,
    filled,
    fit,
    indented,
    joined,
    key_hint,
    paragraph,
    place_of,
    spread,
    styled,
)

if TYPE_CHECKING:
    from gloaming.engine.table.views.cast import CastRow
    from gloaming.engine.table.views.sheet import SheetView
    from gloaming.tui.contexts import SheetContext

_ACROSS = {"left": -1, "h": -1, "right": 1, "l": 1}
_DIVIDER = Span("│", "faint")
_WIDEST_SHEET = 120


class _Shape(NamedTuple):
    """What a sheet's layout depends on, apart from the sheet."""

    width: int
    is_airy: bool
    is_unfolded: bool


class SheetScreen(Screen):
    """Shows the cast and one character's sheet, with a cursor to roll and edit by."""

    context: SheetContext
    key = "sheet"
    footer = ("next_character", "find", "repeat", "reroll", "undo", "create", "line")

    def __init__(self, context: SheetContext) -> None:
        super().__init__(context)
        self._cast = CastList()
        self._scroll = Scroll()
        self._cursor = ""
        self._follows_cursor = False
        self._picks: list[str] = []
        self._is_clicked = False
        self._shape = _Shape(58, is_airy=False, is_unfolded=False)
        self._source: object = None
        self._sheet: SheetView | None = None
        self._layout = SheetLayout([], {})
        self._drawn = LastDrawn()

    def _current(self) -> SheetLayout:
        """Laid out again only when the sheet or the room for it has changed."""
        source = self.context.view, self.selected, self._shape
        if source != self._source:
            sheet = self.context.view.sheet(self.selected)
            if sheet != self._sheet or not isinstance(self._source, tuple) or self._source[2] != self._shape:
                old = self._layout.cells.get(self._cursor)
                width, is_airy, is_unfolded = self._shape
                self._layout = (
                    lay_out(sheet, width, airy=is_airy, unfolded=is_unfolded) if sheet else SheetLayout([], {})
                )
                if old and self._cursor not in self._layout.cells and self._layout.cells:
                    nearest = min(
                        self._layout.cells.values(), key=lambda cell: abs(cell.y - old.y) + abs(cell.x - old.x)
                    )
                    self._cursor = nearest.key
            self._source, self._sheet = source, sheet
        return self._layout

    @property
    def _cell(self) -> Cell | None:
        cells = self._current().cells
        if self._cursor in cells:
            return cells[self._cursor]
        in_traits = (
            cell for cell in cells.values() if cell.block.rows[2:] and all(row.trait for row in cell.block.rows)
        )
        return next(in_traits, next(iter(cells.values()), None))

    def draw(self, width: int, height: int) -> list[Line]:
        if not self.selected:
            return filled(indented(self._nobody(width - 6), 3), width, height)
        context = self.context
        cursor = self._cursor, self._follows_cursor, self._is_clicked, tuple(self._picks), self._scroll.top
        shows = context.view, self.selected, width, height, context.typing, context.news.is_unfolded, cursor
        return self._drawn.lines(shows, lambda: self._draw_cast_and_sheet(width, height))

    def _draw_cast_and_sheet(self, width: int, height: int) -> list[Line]:
        side = 0 if width < 70 else min(30, max(19, 19 + (width - 80) // 3))
        inner = width - side - 1 if side else width
        self._shape = _Shape(
            min(_WIDEST_SHEET, inner - 2), is_airy=height >= 28, is_unfolded=self.context.news.is_unfolded
        )
        layout = self._current()
        head = self._heading(inner - 2)
        body = self._scroll.window(self._marked(layout, height - len(head)), inner - 1, height - len(head))
        rows = [[SPACE, *line] for line in (*filled(head, inner - 1, len(head)), *body)]
        if not side:
            return rows
        cast = self._cast.draw(self.context.view, self.selected, side, height)
        return [[*left, _DIVIDER, *right] for left, right in zip(cast, rows, strict=True)]

    def _nobody(self, width: int) -> list[Line]:
        context = self.context
        lines = [[], [Span("Nobody is in the cast yet.", "heading bold")], []]
        ways = []
        if context.seat.role == "player":
            ways = [("create Ada Quill", "makes a character, whose sheet appears here")]
        if context.seat.is_storyteller:
            ways = [
                ("create Ada Quill player sam", "makes a player's character"),
                ("npc bouncer 5", "makes an opponent with one pool"),
            ]
            if not context.seat.remote:
                ways.append(("import FILE", "brings one in from another tool"))
        for line, what in ways:
            lines += [[Span(line, "key bold")], *indented(paragraph(what, width - 2, "dim"), 2)]
        if "guide" in context.keymap.actions and ways:
            lines += [
                [],
                key_hint(
                    context.keymap.shown("guide") or context.keymap.shown("palette"),
                    "makes one step by step",
                    "action:guide",
                ),
            ]
        return lines

    def _heading(self, width: int) -> list[Line]:
        assert self._sheet is not None
        cast_row = self._sheet.cast_row
        standing = [Span("◎ hidden from players", "secret")] if cast_row.hidden else [Span(cast_row.player, "dim")]
        name = [Span(cast_row.name.upper() if cast_row.name.isascii() else cast_row.name, "accent bold")]
        first = spread(name, [Span("retired", "mixed")] if cast_row.retired else standing, min(width, _WIDEST_SHEET))
        lines = [first, clip([Span(self._sheet.headline, "dim italic")], width)]
        return [*lines, []] if self._shape.is_airy else lines

    def _marked(self, layout: SheetLayout, height: int) -> list[Line]:
        lines, cursor = list(layout.lines), self._cell
        marks = {key: "key bold underline" for key in self._picks if key in layout.cells}
        if cursor and (self._is_clicked or not self.context.typing):
            marks[cursor.key] = f"{marks.get(cursor.key, '')} selection"
            if self._follows_cursor:
                self._scroll.reveal(cursor.y - 1, cursor.y + cursor.height - 1, height)
                self._follows_cursor = False
        for key, role in marks.items():
            _, _, x, top, width, tall = layout.cells[key]
            for y in range(top, top + tall):
                line = lines[y]
                lines[y] = [
                    *crop(line, 0, x),
                    *styled(crop(line, x, x + width), role),
                    *crop(line, x + width, self._shape.width),
                ]
        return lines

    def press(self, key: str) -> bool:
        cell = self._cell
        if key.startswith("who:"):
            self._select(key.removeprefix("who:"))
        elif key.startswith("cell:") and key in self._current().cells:
            self._click_row(key)
        elif key.startswith("box:"):
            self._click_box(*place_of(key.removeprefix("box:"))[:2])
        elif self.context.typing or key.startswith("wheel"):
            return self._scroll.press(key)
        elif cell and (key in _ACROSS or step_of(key, 2)):
            self._cursor = neighbour(self._current(), cell, _ACROSS.get(key, 0), step_of(key, self._scroll.height)).key
            self._follows_cursor = True
        else:
            return False
        return True

    def _click_row(self, key: str) -> None:
        """The mode stays as it is. A second click does what Enter does in keys mode."""
        is_second = self.context.last_key == key
        self._cursor, self._is_clicked = key, True
        if is_second:
            self._is_clicked = False
            self.do_use()
        elif (cell := self._cell) and cell.row and cell.row.trait:
            self.do_pick()
        elif self.context.typing and cell and cell.row and (cell.row.use or cell.row.roll or cell.row.edit):
            self.context.say(
                f"Click again, or press Enter, to {'use' if cell.row.use or cell.row.roll else 'edit'} it.", "dim"
            )

    def _click_box(self, key: str, place: int) -> None:
        """A pool fills up to the box, or loses it if it was the last. A track is marked or healed by one."""
        row = cell.row if (cell := self._current().cells.get(key)) else None
        if row is None or row.gauge is None or place >= row.gauge.length:
            return
        self._cursor, gauge = key, row.gauge
        if gauge.style == "track":
            self.context.run(row.less if gauge.marks[place] else row.more)
        else:
            value = place if gauge.value == place + 1 else place + 1
            self.context.run(f"{row.edit}{value - gauge.change}")

    def press_on_empty_line(self, key: str) -> bool:
        if key in ("tab", "shift+tab"):
            self._step(1 if key == "tab" else -1)
        elif key == "enter" and self._picks:
            self._offer_picks()
        elif key == "enter" and self._is_clicked:
            self._is_clicked = False
            self.do_use()
        else:
            self._is_clicked = self._is_clicked and len(key) > 1
            return False
        return True

    def empty_line_hints(self) -> list[Line]:
        return [key_hint("Tab", "Next character", "action:next_character")] if len(self.context.view.cast) > 1 else []

    def back_out(self) -> bool:
        had_picks, self._picks = bool(self._picks), []
        return had_picks

    def hints(self) -> list[Line]:
        cell = None if self.context.typing else self._cell
        if cell is None:
            return super().hints()
        row, keymap = cell.row, self.context.keymap
        usable = (
            {"pick": row.trait, "use": row.trait or row.roll, "edit": row.edit, "remove": row.remove} if row else {}
        )
        own = keymap.hints(*(name for name, line in usable.items() if line))
        if cell.block.add:
            own += keymap.hints("add")
        if row and row.use and (key := keymap.shown("use")):
            own = [hint for hint in own if hint[0].click != "action:use"]
            own.insert(0, key_hint(key, "Switch off" if row.is_on else "Use", "action:use"))
        if row and row.page and (key := keymap.shown("use")):
            own.insert(0, key_hint(key, "Read", "action:use"))
        if row and row.more:
            own.insert(2, key_hint(keymap.shown("more") + keymap.shown("less"), "Change", "action:more"))
        return own + self.ending_hints() + super().hints()

    def advice(self, width: int) -> list[Line]:
        cell = self._cell if self._is_clicked or not self.context.typing else None
        if not self._picks and cell and cell.row and cell.row.does and not self.context.news.is_unfolded:
            # Its row may have only the start of what it does.
            return at_most(paragraph(cell.row.text, width, "dim"), 2, width)
        if not self._picks:
            return super().advice(width)
        labels = (
            [Span(cell.row.label, "bold")]
            for key in self._picks
            if (cell := self._current().cells.get(key)) and cell.row
        )
        return [fit([*joined(labels, Span(" + ")), Span(" + …  pick another trait", "dim")], width)]

    def _select(self, character_id: str) -> None:
        self.context.select(character_id)
        self._picks, self._is_clicked = [], False

    def _step(self, by: int) -> None:
        if cast := self.context.view.cast:
            self._select(cast[(cast.index(self.selected) + by) % len(cast)])

    def _cast_row(self) -> CastRow:
        row = self.context.view.row(self.selected)
        if row is None or not row.mine:
            raise Refusal(f"{row.name} is not your character." if row else "Nobody is in the cast yet.")
        return row

    def _line(self, part: str, otherwise: str) -> str:
        """One of the lines that the row under the cursor comes with."""
        cell = self._cell
        line: str = getattr(cell.row, part) if cell and cell.row else ""
        # A note on someone else's sheet is still its author's.
        if not line:
            self._cast_row()
        self._cursor, self._follows_cursor = cell.key if cell else "", True
        if not line:
            raise Refusal(otherwise)
        return line

    def _offer_picks(self) -> None:
        cells = self._current().cells
        traits = [row.trait for key in self._picks if key in cells and (row := cells[key].row)]
        self._picks, self._is_clicked = [], False
        self.context.offer("+".join(traits) + " ")

    def do_pick(self) -> None:
        self._line("trait", "That is no trait to roll.")
        if self._cursor in self._picks:
            self._picks.remove(self._cursor)
        else:
            self._picks.append(self._cursor)
        if len(self._picks) == 2:
            self._offer_picks()

    def do_use(self) -> None:
        from gloaming.tui.screens.power_use import use_power

        row = cell.row if (cell := self._cell) else None
        if row and row.page:
            self.context.open_notebook("page", row.page)
            return
        self._cast_row()
        if row and row.use and not (row.trait and self._picks):
            use_power(self.context, row)
        elif cell and row and row.trait:
            self._picks = list(dict.fromkeys([*self._picks, cell.key]))
            self._offer_picks()
        elif row and row.roll:
            self.context.run(row.roll)
        elif row:
            self.do_edit()
        else:
            self.do_add()

    def do_more(self) -> None:
        self.context.run(self._line("more", "That has no number to raise."))

    def do_less(self) -> None:
        self.context.run(self._line("less", "That can go no lower."))

    def do_edit(self) -> None:
        self.context.offer(self._line("edit", "That is worked out, and cannot be edited here."))

    def do_remove(self) -> None:
        self.context.run(self._line("remove", "That cannot be removed."))

    def do_add(self) -> None:
        cast_row, cell = self._cast_row(), self._cell
        self.context.offer(cell.block.add if cell and cell.block.add else f"add {cast_row.handle} ")

    def do_next_character(self) -> None:
        self._step(1)

    def do_previous_character(self) -> None:
        self._step(-1)

    def do_find(self) -> None:
        from gloaming.tui.widgets.dialog import Choice, Picker

        known = self.context.view.members()
        self.context.open(
            Picker(
                self.context,
                "Cast",
                [Choice(member.name, partial(self._select, member.id), member.player) for member in known],
            )
        )

    def do_create(self) -> None:
        self.context.offer("create ")

    def do_rename(self) -> None:
        self.context.offer(f"rename {self._cast_row().handle} ")

    def do_retire(self) -> None:
        cast_row = self._cast_row()
        self.context.offer(f"{'restore' if cast_row.retired else 'retire'} {cast_row.handle}")

    def do_delete(self) -> None:
        self.context.offer(f"delete {self._cast_row().handle}")
