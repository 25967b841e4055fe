"""Values as TOML text, laid out as the chronicle's files have them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from gloaming.engine.model.documents import Doc

_BARE_KEY = re.compile("[A-Za-z0-9_-]+")
_NEEDS_ESCAPE = '["\\\\\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]'
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}


def _escape(found: re.Match[str]) -> str:
    character = found[0]
    return _ESCAPES.get(character) or ("\ufffd" if character >= "\ud800" else f"\\u{ord(character):04x}")


@lru_cache(maxsize=1024)
def key_text(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else inline(key)


def inline(value: Any) -> str:
    """Always one line, so that nobody's text can pass for a table's header."""
    if isinstance(value, str):
        if not value.isprintable() or '"' in value or "\\" in value:
            value = re.sub(_NEEDS_ESCAPE, _escape, value)
        return f'"{value}"'
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, (int, float)):
        return repr(value)
    if isinstance(value, (list, tuple)):
        return "[" + ", ".join(map(inline, value)) + "]"
    if isinstance(value, Mapping):
        return "{ " + ", ".join([f"{key_text(key)} = {inline(item)}" for key, item in value.items()]) + " }"
    return str(value.isoformat())


def value_text(value: Any) -> str:
    """Text of several lines is written as several lines."""
    if isinstance(value, str) and "\n" in value:
        return '"""\n' + "\n".join(inline(line)[1:-1] for line in value.split("\n")) + '"""'
    return inline(value)


def is_table_list(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)


def has_header(value: Any) -> bool:
    return isinstance(value, dict) or is_table_list(value)


def _blocks(table: Doc, name: str, header: str) -> Iterator[str]:
    lines = [f"{key_text(key)} = {value_text(value)}\n" for key, value in table.items() if not has_header(value)]
    if lines or header.startswith("[["):
        yield header + "".join(lines)
    for key, value in table.items():
        inner = f"{name}.{key_text(key)}" if name else key_text(key)
        if isinstance(value, dict):
            yield from _blocks(value, inner, f"[{inner}]\n")
        elif is_table_list(value):
            for item in value:
                yield from _blocks(item, inner, f"[[{inner}]]\n")


def document_text(doc: Doc, inside: Iterable[str] = ()) -> str:
    """`inside` are the keys of the table that holds `doc`, if that is not the file itself."""
    return "\n".join(_blocks(doc, ".".join(map(key_text, inside)), ""))
