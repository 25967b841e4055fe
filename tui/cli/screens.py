"""The subcommands that open the app or the SSH host."""

from __future__ import annotations

import gc
import sys
from argparse import Namespace

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.seat import Role
from gloaming.tui.cli.output import print_text


def _require_terminal(instead: str) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal(f"The app needs a terminal. Without one, use {instead}.")


def play(args: Namespace) -> int:
    _require_terminal("gloaming run or gloaming roll")
    from gloaming.tui.app import run_app

    return run_app(args.folder)


def host(args: Namespace) -> int:
    if not args.headless:
        _require_terminal("--headless")
    from gloaming.tui.ssh import cli

    gc.enable()
    return cli.host(args.folder, listen=args.listen, port=args.port, headless=args.headless)


def invite(args: Namespace) -> int:
    from gloaming.tui.ssh import cli

    role: Role | None = "storyteller" if args.storyteller else "spectator" if args.spectator else None
    print_text(
        cli.invite(
            args.folder,
            args.name,
            characters=args.character,
            key_file=args.key,
            role=role,
            address=args.address,
            port=args.port,
        )
    )
    return 0
