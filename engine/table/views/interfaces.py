"""The parts of a `SeatView` that other views and the exports ask for, so that they need not know the whole of it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from gloaming.engine.model.seat import Seat
    from gloaming.engine.sheet.character import Character
    from gloaming.engine.systems.framework.play import Play
    from gloaming.engine.table.views.cast import CastRow
    from gloaming.engine.table.views.pending import TaskView
    from gloaming.engine.table.views.sheet import SheetView


class KnownCast(Protocol):
    """The characters whom one seat may know of, by id. Anyone else is None."""

    play: Play

    def character(self, character_id: str) -> Character | None: ...

    def row(self, character_id: str) -> CastRow | None: ...


class Exportable(KnownCast, Protocol):
    """What a recap or a printed sheet is made from."""

    seat: Seat

    @property
    def title(self) -> str: ...

    @property
    def tasks(self) -> list[TaskView]: ...

    def sheet(self, character_id: str) -> SheetView | None: ...


class ExportSource(Protocol):
    """A table, as far as an export needs one: it is written from some seat's view."""

    def view(self, seat: Seat) -> Exportable: ...
