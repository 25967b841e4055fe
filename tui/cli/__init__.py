"""The command line. Each subcommand imports what it needs, so that `roll` and `--help` answer at once."""

from __future__ import annotations

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from gloaming.engine.model.errors import Refusal
from gloaming.tui.cli.output import refuse

_INTERRUPTED = 130


def launch() -> int:
    """`main` as a whole process. Looking for garbage while modules load, and again at exit, is a fifth of a roll."""
    gc.disable()
    status = main()
    gc.freeze()
    return status


def _arguments(words: Sequence[str]) -> Any:
    # Loading argparse is a tenth of a quick roll, and the two most usual calls have no need of it.
    if words and not any(word.startswith("-") for word in words):
        if words[0] == "roll":
            return SimpleNamespace(handler="dice.roll", words=words[1:], folder=None, system="", json=False, seed=None)
        if words[0] == "play" and len(words) == 2:
            return SimpleNamespace(handler="play.play", folder=Path(words[1]))
    from gloaming.tui.cli.parser import build_parser

    parser = build_parser(words[0] if words else "")
    args, left_over = parser.parse_known_args(words)
    if left_over:
        # argparse stops gathering words at a flag, and takes a pool such as `-1+wits` for one.
        if "words" not in args or any(word.startswith("--") for word in left_over):
            parser.error(f"unrecognized arguments: {' '.join(left_over)}")
        args.words += left_over
    return args


def main(argv: Sequence[str] | None = None) -> int:
    """Exits 0, 1 for a refusal, or 2 for a wrong call."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe the old code page, which has no dice, and which no export says that it is in.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    args = _arguments(sys.argv[1:] if argv is None else argv)
    module, function = args.handler.split(".")
    try:
        if args.folder:
            from gloaming.tui.cli.finding import find_chronicle

            args.folder = find_chronicle(args.folder)
        status: int = getattr(import_module(f"{__name__}.{module}"), function)(args)
    except Refusal as refusal:
        return refuse(refusal, as_json=getattr(args, "json", False))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Without this, Python complains while closing the stream.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
