"""Building HTML in which every string is text unless it was built here."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import TypeAlias

_BLOCKS = {"header", "footer", "main", "section", "div", "h1", "h2", "p", "ul", "ol", "li", "table", "tr"}
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


class Html(str):
    """Finished markup. Any other string is escaped where it enters a tag."""


Child: TypeAlias = "str | int | Iterable[Child] | None"


def _joined(child: Child) -> str:
    if isinstance(child, Html):
        return child
    if isinstance(child, str | int):
        return escape(str(child))
    return "".join(map(_joined, child or ()))


def tag(selector: str, *children: Child, **attributes: str) -> Html:
    """`tag("p.note.secret", text)`. The selector is ours, never a user's."""
    name, *classes = selector.split(".")
    attributes = {"class": " ".join(filter(None, classes)), **attributes}
    written = "".join(f' {key.replace("_", "-")}="{escape(value)}"' for key, value in attributes.items() if value)
    ending = "\n" if name in _BLOCKS else ""
    return Html(f"<{name}{written}>{_joined(children)}</{name}>{ending}")


def table(heads: Iterable[str], rows: Iterable[Iterable[Child]]) -> Html:
    body = (tag("tr", (tag("td", cell) for cell in row)) for row in rows)
    return tag("table", tag("tr", (tag("th", head) for head in heads)), body)


def page(title: str, kind: str, *body: Child) -> str:
    """A whole page that loads nothing. `kind` names its style sheet."""
    style = "".join((Path(__file__).parent / f"{name}.css").read_text(encoding="utf-8") for name in ("page", kind))
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f"{tag('title', title)}\n<style>\n{style}</style>\n</head>\n{tag('body', tag('main', body))}\n</html>\n"
    )
