"""What the process shares among its apps, and must not: variables, standard streams and the place for errors."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from gloaming.tui.config import user_folder

journal = logging.getLogger("gloaming.host")

_LOG_BYTES = 1_000_000


def drop_textual_settings() -> None:
    """Textual reads them once, on import, for every app: one could press keys or save screenshots at each seat."""
    for name in [name for name in os.environ if name.startswith("TEXTUAL")]:
        del os.environ[name]


def log_file() -> Path:
    return user_folder("state") / "host.log"


@contextmanager
def logging_to_file() -> Iterator[None]:
    """Joins, failed logins and errors. With no place to write, the table is still served."""
    root = logging.getLogger()
    handler: logging.Handler = logging.NullHandler()
    with suppress(OSError):
        log_file().parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        log_file().touch(0o600)
        handler = RotatingFileHandler(log_file(), maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    journal.setLevel(logging.INFO)
    root.addHandler(handler)
    try:
        yield
    finally:
        root.removeHandler(handler)
        handler.close()


@contextmanager
def silenced_streams() -> Iterator[None]:
    """Keep stray output off the host's screen. It also undoes what overlapping apps leave in `sys.stdout`."""
    with ExitStack() as stack:
        nowhere = stack.enter_context(Path(os.devnull).open("w", encoding="utf-8"))
        stack.enter_context(redirect_stdout(nowhere))
        stack.enter_context(redirect_stderr(nowhere))
        yield
