"""Lines in, and text or JSON out."""

from __future__ import annotations

import gc
import io
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import clean

if TYPE_CHECKING:
    from gloaming.engine.systems.framework.system import System
    from gloaming.engine.table.table import Result

REFUSED = 1


def _standard_input() -> Iterator[str]:
    """A pipe most likely carries UTF-8, whatever the system takes it for. PowerShell's files are in UTF-16."""
    stream = sys.stdin
    if not isinstance(stream, io.TextIOWrapper):
        yield from stream
    elif stream.isatty():
        stream.reconfigure(errors="replace")
        yield from stream
    elif isinstance(stream.buffer, io.BufferedReader) and stream.buffer.peek(2)[:2] in (b"\xff\xfe", b"\xfe\xff"):
        stream.reconfigure(encoding="utf-16", errors="replace")
        yield from stream
    else:
        for line in (line for chunk in stream.buffer for line in chunk.splitlines()):
            try:
                yield line.decode()
            except UnicodeDecodeError:
                yield line.decode(stream.encoding, errors="replace")


def input_lines() -> Iterator[str]:
    """Standard input, without blank lines and comments."""
    # There may be no end to it, so garbage is collected from here on.
    gc.enable()
    lines = (line.lstrip("\ufeff").strip() for line in _standard_input())
    return (line for line in lines if line and not line.startswith("#"))


def print_text(text: str) -> None:
    print(clean(text, multiline=True), flush=True)


def print_json(value: object) -> None:
    import json

    print(json.dumps(value, default=str), flush=True)


def warn(message: object) -> None:
    print(f"gloaming: {clean(str(message), multiline=True)}", file=sys.stderr, flush=True)


def refuse(refusal: Refusal, *, as_json: bool) -> int:
    if as_json:
        print_json({"error": str(refusal), **({"suggestion": refusal.suggestion} if refusal.suggestion else {})})
    else:
        warn(f"{refusal} Try: {refusal.suggestion}" if refusal.suggestion else refusal)
    return REFUSED


def print_result(system: System, result: Result, *, as_json: bool) -> None:
    if as_json:
        from gloaming.engine.table.views.objects import entry_object

        entry = entry_object(system, result.entry) if result.entry else {}
        print_json({**entry, "replies": list(result.replies)})
    else:
        print_text("\n".join([*([result.entry.text] if result.entry else []), *result.replies]))
