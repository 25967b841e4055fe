"""Every use of Textual's private parts. `tests/tui/test_textual_internals.py` tells which an upgrade has changed."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from rich.console import Console
from rich.text import Text
from textual import constants
from textual._compositor import CompositorUpdate
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

if TYPE_CHECKING:
    from textual.app import App

_PARSER_STATE = ("mouse_pixels", "terminal_size", "terminal_pixel_size")
_PALETTE = "textual.command"
_PALETTE_NAMES = ("CommandListItem", "CommandPalette", "DiscoveryHit", "Hit", "Hits", "Provider", "SimpleProvider")


def import_app_without_palette() -> None:
    """Textual's own palette, which is switched off, brings in widgets that take a tenth of the start to import.

    `textual.app` gets placeholders for the names that only its palette uses. Any later import gets the real module.
    """
    if _PALETTE in sys.modules:
        return
    placeholder = sys.modules[_PALETTE] = ModuleType(_PALETTE)
    vars(placeholder).update(dict.fromkeys(_PALETTE_NAMES, object))
    try:
        import_module("textual.app")
    finally:
        del sys.modules[_PALETTE]


class _Patch(CompositorUpdate):
    """Escape codes, in the form in which an app sends a frame."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __rich__(self) -> Text:
        return Text.from_ansi(self._text)

    def render_segments(self, console: Console) -> str:
        return self._text


class BareScreen(Screen[None], inherit_bindings=False):
    """An app's default screen with no widgets, which can write to the terminal itself."""

    def __init__(self) -> None:
        super().__init__(id="_default")

    def _extend_compose(self, widgets: list[Widget]) -> None:
        """There are no tooltips and no toasts."""

    def send_to_terminal(self, escape_codes: str) -> None:
        """At once, and as a frame."""
        self.app._display(self, _Patch(escape_codes))


class KeyDecoder:
    """Says which events a terminal's text stands for, by Textual's own parser."""

    def __init__(self) -> None:
        self._parser = XTermParser()

    def decode(self, text: str) -> list[Message]:
        try:
            return list(self._parser.feed(text))
        except Exception:
            # A malformed sequence ends the parser, with whatever error it happens to meet.
            self._start_afresh()
            return []

    def decode_sequence(self, sequence: str) -> list[Message]:
        """Of one whole escape sequence. If the parser would wait for more, it is dropped."""
        found = self.decode(sequence)
        if self._parser._timeout_time is not None:
            self._start_afresh()
        return found

    def _start_afresh(self) -> None:
        old, self._parser = self._parser, XTermParser()
        for name in _PARSER_STATE:
            setattr(self._parser, name, getattr(old, name))


def replace_local_parser(parser_class: type) -> None:
    """Have the driver of this process's own terminal read its keys with this. Textual has no setting for that."""
    for name in ("linux_driver", "win32"):
        if driver := sys.modules.get(f"textual.drivers.{name}"):
            vars(driver)["XTermParser"] = parser_class


def divert_crashes(app: App[Any], report: Callable[[BaseException], None]) -> None:
    """Textual would hold up the loop to draw a traceback with its locals, then print it over the host's screen."""
    handle = app._handle_exception

    def handle_exception(error: Exception) -> None:
        report(error)
        handle(error)

    app._handle_exception = handle_exception  # type: ignore[method-assign]
    app._fatal_error = app.panic  # type: ignore[method-assign]
    app._print_error_renderables = lambda: None  # type: ignore[method-assign]


def forget_closed_apps() -> None:
    """These caches are keyed by instance, so they keep whole apps alive."""
    StylesCache.get_inner_outer.cache_clear()
    XTermParser._parse_extended_key.cache_clear()


def forget_textual_settings() -> None:
    """Those that were read from the environment on import, and that would act on every later app."""
    vars(constants).update(PRESS="", SCREENSHOT_DELAY=-1, FILTERS="", LOG_FILE=None, DEBUG=False, SHOW_RETURN=False)


class WriterQueue:
    """The queue of Textual's writer thread, made so that it never blocks, as it would once 30 writes are waiting.

    The app's end waits at most `patience` seconds for it.
    """

    def __init__(self, driver: Any, patience: float) -> None:
        self._driver = driver
        self._patience = patience

    @property
    def _writer(self) -> Any:
        """There is a new one after each suspension."""
        writer = self._driver._writer_thread
        if writer._queue.maxsize:
            writer._queue.maxsize = 0
            writer.join = partial(writer.join, self._patience)
        return writer

    @property
    def unsent(self) -> int:
        waiting = self._writer._queue
        with waiting.mutex:
            return sum(map(len, filter(None, waiting.queue)))

    def send(self, data: bytes) -> None:
        self._writer.write(data.decode())


def divert_output(app: App[Any], through: Callable[[WriterQueue], Callable[[str], None]], patience: float) -> None:
    """Have the driver write with the function that `through` makes of its queue, if it has a writer thread."""
    if getattr(app._driver, "_writer_thread", None):
        vars(app._driver)["write"] = through(WriterQueue(app._driver, patience))
