"""What an export needs of a seat's view, and of the table."""

from typing import Protocol

from gloaming.engine.model.seat import Seat
from gloaming.engine.table.views.cast import KnownCast
from gloaming.engine.table.views.pending import TaskView
from gloaming.engine.table.views.sheet import SheetView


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
