"""The subcommand that opens the app."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from gloaming.engine.model.errors import Refusal

if TYPE_CHECKING:
    from argparse import Namespace


def require_terminal(instead: str) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal(f"The app needs a terminal. Without one, use {instead}.")


def play(args: Namespace) -> int:
    require_terminal("gloaming run or gloaming roll")
    from gloaming.tui.textual_internals import import_app_without_palette

    import_app_without_palette()
    from gloaming.tui.app import run_app

    return run_app(args.folder)
