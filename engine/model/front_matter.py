"""The YAML between two `---` lines at the head of a page. Plain values and lists are read; all else is only kept."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence

_FRONT = re.compile(r"(?:[ \t]*\n)*---[ \t]*\n(?:.*?\n)??(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
# A key, with the indented lines and the list items under it.
_KEY = re.compile(r"""^["']?([\w-]+)["']?[ \t]*:(.*\n(?:(?:[ \t].*|-(?:[ \t].*)?)\n)*)""", re.MULTILINE)
_ITEM = re.compile(r"""\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^']|'')*)'|(\[\[.*?\]\]|[^,]+))""")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_PLAIN = re.compile(r"[^\W\d][\w .'-]*\w")


def split(text: str) -> tuple[str, str]:
    """The front matter with its fences, or nothing, and the rest."""
    found = _FRONT.match(text)
    return (found[0], text[found.end() :]) if found else ("", text)


def _value(found: re.Match[str]) -> str:
    double_quoted, single_quoted, bare = found.groups()
    if bare is not None:
        return bare.strip()
    if single_quoted is not None:
        return single_quoted.replace("''", "'")
    try:
        return str(json.loads(f'"{double_quoted}"'))
    except ValueError:
        return double_quoted


def _items(text: str) -> list[str]:
    text = text.strip()
    if text[:1] in ('"', "'") and (found := _ITEM.match(text)):
        return [_value(found)]
    if text.startswith("[") and not text.startswith("[["):
        return [_value(found) for found in _ITEM.finditer(text[1:].rpartition("]")[0])]
    return [_COMMENT.sub("", text).strip()]


def values(front: str) -> dict[str, list[str]]:
    """By the key in lower case. A single value is a list of one."""
    found = {}
    for key, text in _KEY.findall(front):
        first, *below = text.split("\n")
        if _COMMENT.sub("", first).strip():
            items = _items(" ".join(line.strip() for line in (first.lstrip(" >|"), *below)))
        else:
            items = [item for line in below if line.lstrip().startswith("- ") for item in _items(line.lstrip()[2:])]
        found[key.lower()] = list(filter(None, items))
    return found


def _written(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else json.dumps(text, ensure_ascii=False)


def with_value(front: str, key: str, value: str | Sequence[str]) -> str:
    """Every other line stays as it is. An empty value takes the key away."""
    text = _written(value) if isinstance(value, str) else f"[{', '.join(map(_written, value))}]"
    line = f"{key}: {text}\n" if value else ""
    front = (front or "---\n---").removesuffix("\n") + "\n"
    front = _KEY.sub(lambda found: "" if found[1].lower() == key else found[0], front)
    fence = front.rindex("\n", 0, -1) + 1
    front = front[:fence] + line + front[fence:]
    return "" if front == "---\n---\n" else front
