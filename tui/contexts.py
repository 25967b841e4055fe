"""What each screen and panel may use of the seat's `Workspace`, which satisfies them all. They are only for typing."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from gloaming.engine.hosting.connection import Connection
from gloaming.engine.hosting.snapshot import Snapshot
from gloaming.engine.model.seat import Seat
from gloaming.engine.table.table import Result
from gloaming.tui.appearance_settings import AppearanceSettings
from gloaming.tui.keymap import Keymap
from gloaming.tui.news import News
from gloaming.tui.widgets.aim import Aim
from gloaming.tui.widgets.dialog import DialogContext
from gloaming.tui.widgets.roll_line import RollLine


class Viewing(Protocol):
    """The table as the seat sees it, and the id of the character that its lines act as."""

    seat: Seat

    @property
    def view(self) -> Snapshot: ...

    @property
    def selected(self) -> str: ...


class Playing(Protocol):
    def run(self, line: str, actor: str | None = None) -> Result | None: ...

    def run_or_refuse(self, line: str) -> None: ...


class Navigating(Protocol):
    def show(self, screen_key: str) -> None: ...

    def select(self, character_id: str) -> None: ...


class Copying(Protocol):
    def copy(self, text: str) -> None: ...


class Working(Protocol):
    def work(self, job: Iterator[object]) -> None: ...


class WithConnection(Protocol):
    connection: Connection


class WithKeymap(Protocol):
    keymap: Keymap


class WithNews(Protocol):
    news: News


class WithRollLine(Protocol):
    """While `typing`, characters go to the line."""

    line: RollLine
    typing: bool


class WithAppearance(Protocol):
    @property
    def appearance(self) -> AppearanceSettings: ...


class PanelContext(DialogContext, Viewing, Playing, Protocol):
    """For a dialog that shows something of the table and plays lines. Most need no more."""


class LookupContext(DialogContext, Viewing, WithKeymap, Protocol):
    """For Help, the palette and the odds, which play nothing."""


class ReplyContext(DialogContext, WithKeymap, Copying, Protocol): ...


class StatisticsContext(DialogContext, Viewing, Working, WithConnection, Protocol): ...


class StoryContext(DialogContext, Viewing, Working, Copying, Protocol): ...


class RuleFormContext(PanelContext, WithRollLine, Protocol): ...


class ReferenceContext(RuleFormContext, WithKeymap, Protocol): ...


class GuideContext(PanelContext, Navigating, Protocol): ...


class EncounterContext(PanelContext, Navigating, WithConnection, Protocol): ...


class HostingContext(PanelContext, WithConnection, WithAppearance, Copying, Protocol):
    def start_typing(self) -> None: ...


class ImportContext(DialogContext, Protocol):
    def submit(self) -> None: ...


class PageEditorContext(DialogContext, Viewing, WithConnection, WithKeymap, Copying, Protocol):
    def guarded(self, doing: str) -> AbstractContextManager[None]: ...


class NotebookContext(PanelContext, PageEditorContext, Navigating, Protocol):
    last_key: str


class TourContext(Viewing, Navigating, WithRollLine, Protocol):
    def offer(self, line: str, actor: str | None = None) -> None: ...

    def end_tour(self) -> None: ...


class ScreenContext(DialogContext, Viewing, WithConnection, WithKeymap, WithRollLine, Protocol):
    """What every screen needs, for its footer and for its advice under the roll line."""

    @property
    def shown_character(self) -> str: ...

    @property
    def is_touring(self) -> bool: ...


class SheetContext(ScreenContext, PanelContext, Navigating, WithNews, Protocol):
    last_key: str

    def open_notebook(self, what: str, name: str) -> None: ...


class CombatContext(ScreenContext, PanelContext, Protocol):
    aim: Aim | None
    refused_by_rule: tuple[str, str] | None


class LogContext(ScreenContext, Playing, Working, WithNews, Protocol): ...


class ChronicleOpener(Protocol):
    """Moves the app to another table."""

    def open_chronicle(self, path: Path | None) -> None: ...

    def open_tour(self, system: str) -> None: ...

    def roll_dice_of(self, system: str) -> None: ...


class StartContext(ScreenContext, WithAppearance, Protocol):
    @property
    def opener(self) -> ChronicleOpener: ...


class Terminal(ChronicleOpener, Protocol):
    """What a workspace needs of the app around it. Only one that `owns_room` may open other chronicles."""

    owns_room: bool
    appearance: AppearanceSettings

    def bell(self) -> None: ...

    def copy_to_clipboard(self, text: str) -> None: ...

    def exit(self) -> None: ...
