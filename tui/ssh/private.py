"""Every use of Textual's and asyncssh's private parts. Each has a test, to run before either is upgraded."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App

from gloaming.tui.ssh.library import asyncssh

KeyParser = XTermParser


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


def unsent_bytes(connection: asyncssh.SSHServerConnection) -> int:
    """asyncssh heeds only the window that a client claims, and not whether its socket is being read."""
    transport = connection._transport
    return transport.get_write_buffer_size() if transport else 0
