"""Tolerant readers for other tools' JSON, and the sheet that they fill.

A missing or wrongly typed value reads as the default, never as an error. Each reader takes the data and then a path
of keys: `number_at(actor, "system", "hunger", "value")`.
"""

from __future__ import annotations

import html
import json
import math
import re
from typing import Any

from gloaming.engine.model import limits
from gloaming.engine.model.documents import Doc, pruned
from gloaming.engine.model.text import clean, fold
from gloaming.engine.systems.kit.system import Imported

_QUOTED = 40
_WHOLE_NUMBER = re.compile(r"\s*([+-]?[0-9]{1,9})(?![0-9])")
_TAG = re.compile(r"<(/?)([a-z][a-z0-9]*)(?:[\s/][^<>]*)?>|<!--[^<>]*-->", re.IGNORECASE)
_LINE_TAGS = {"p", "br", "div", "li", "ul", "ol", "tr", "hr", "blockquote", "section", *(f"h{n}" for n in range(1, 7))}
_UNSEEN_TAGS = ("script", "style")
# Foundry's link to another document: @UUID[Item.abc]{Its label}
_LINK = re.compile(r"@\w{1,20}\[[^\[\]]*\]\{([^{}]*)\}")


def value_at(data: Any, *path: str) -> Any:
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _number(value: Any) -> int | None:
    if isinstance(value, str) and (found := _WHOLE_NUMBER.match(value)):
        return int(found[1])
    return int(value) if type(value) is int or (type(value) is float and math.isfinite(value)) else None


def number_at(data: Any, *path: str, default: int = 0, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> int:
    """`3`, `3.0`, `"3"` or `"3rd"`, held within the range. The default is returned as it is."""
    number = _number(value_at(data, *path))
    return default if number is None else max(low, min(high, number))


def _unreadable(data: Any, path: tuple[str, ...]) -> str:
    """What stands where the number should, or in the way of it. Nothing for one that is read, left out or blank."""
    while path and isinstance(data, dict):
        if path[0] not in data:
            return ""
        data, path = data[path[0]], path[1:]
    if (isinstance(data, str) and not data.strip()) or (not path and _number(data) is not None):
        return ""
    if isinstance(data, (dict, list)):
        return "a table" if isinstance(data, dict) else "a list"
    return f"“{clean(data)[:_QUOTED]}”" if isinstance(data, str) else json.dumps(data)[:_QUOTED]


def rating_at(unmapped: list[str], label: str, data: Any, *path: str, **bounds: int) -> int:
    """As `number_at`, with its `default`, `low` and `high`. One that is there but unreadable is added to `unmapped`."""
    if (found := _unreadable(data, path)) and (line := f"{label}: could not read {found}") not in unmapped:
        unmapped.append(line)
    return number_at(data, *path, **bounds)


def text_at(data: Any, *path: str) -> str:
    """One harmless line, from a text or a whole number."""
    value = value_at(data, *path)
    return clean(str(value)).strip()[: limits.TEXT] if type(value) in (str, int) else ""


def prose_at(data: Any, *path: str) -> str:
    """Text of several lines, which may be written in HTML."""
    value = value_at(data, *path)
    return plain_text(value) if isinstance(value, str) else ""


def flag_at(data: Any, *path: str) -> bool:
    return value_at(data, *path) in (True, "true")


def table_at(data: Any, *path: str) -> Doc:
    value = value_at(data, *path)
    return value if isinstance(value, dict) else {}


def list_at(data: Any, *path: str) -> list[Any]:
    value = value_at(data, *path)
    return value[: limits.LIST] if isinstance(value, list) else []


def tables_at(data: Any, *path: str) -> list[Doc]:
    """The tables in a list; its other items are passed over."""
    return [item for item in list_at(data, *path) if isinstance(item, dict)]


def plain_text(markup: str) -> str:
    """HTML as harmless lines of text. A `<` that starts no tag stays."""
    parts, position, unseen = [], 0, ""
    for tag in _TAG.finditer(markup):
        parts.append("" if unseen else markup[position : tag.start()])
        position, closes, name = tag.end(), bool(tag[1]), (tag[2] or "").lower()
        if unseen:
            unseen = "" if closes and name == unseen else unseen
        elif name in _UNSEEN_TAGS and not closes:
            unseen = name
        elif name in _LINE_TAGS:
            parts.append("\n- " if name == "li" and not closes else "\n")
        elif name in ("td", "th"):
            parts.append(" ")
    parts.append("" if unseen else markup[position:])
    # `html.unescape` raises on a character number of thousands of digits.
    text = html.unescape(re.sub(r"&#[0-9]{9,};?", "", _LINK.sub(r"\1", "".join(parts))))
    lines = (" ".join(line.split()) for line in clean(text, multiline=True).split("\n"))
    return re.sub(r"(?m)^-\n", "- ", "\n".join(filter(None, lines)))[: limits.TEXT]


def foundry_system(data: Any) -> str:
    """The id of the game system that a Foundry export says it is from, or nothing."""
    return text_at(data, "_stats", "systemId") or text_at(data, "flags", "exportSource", "system")


class ForeignSheet:
    """A sheet being filled in, with a line for each thing that has no place on it. The table clamps and cleans it."""

    def __init__(self, name: str, kind: str) -> None:
        self.doc: Doc = {"name": name, "kind": kind}
        self.unmapped: list[str] = []

    def leave(self, what: str) -> None:
        self.unmapped.append(what)

    def number(self, label: str, data: Any, *path: str, **bounds: int) -> int:
        return rating_at(self.unmapped, label, data, *path, **bounds)

    def has_part(self, kinds: tuple[str, ...]) -> bool:
        return not kinds or self.doc["kind"] in kinds

    def has_item(self, key: str, name: str) -> bool:
        return any(fold(item["name"]) == fold(name) for item in self.doc.get(key, ()))

    def add(self, key: str, /, name: str, **details: Any) -> None:
        """Add an item to a list, less its blank details, unless it has no name or is there already."""
        if fold(name) and not self.has_item(key, name):
            given = {part: value for part, value in details.items() if value != ""}
            self.doc.setdefault(key, []).append({"name": name, **given})

    def finished(self, source: str) -> Imported:
        return Imported(source, pruned(self.doc), tuple(self.unmapped))
