"""Changing only the lines of a TOML text that must change, so that its comments, order and spelling stay.

tomlkit edits values in place. Whole lines come and go by number, because tomlkit takes the comment above a header
for the end of the table before it, and would move it or drop it with that table.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import tomlkit

from gloaming.engine.chronicle.lines import Address, Lines
from gloaming.engine.chronicle.writing import document_text, has_header, inline, is_table_list, key_text, value_text
from gloaming.engine.model.documents import Doc, Path, item_step

_FULL_DOTS, _EMPTY_DOTS = "●•⬤", "○◦◯"


def patched(text: str, places: Mapping[Path, Address], old: Doc, new: Doc) -> str:
    """`old` is how the text reads, and `places` is where in the text each of its values stands."""
    patch = _Patch(text if text.endswith("\n") or not text else text + "\n", places)
    patch.table((), old, new)
    return patch.result()


def _in_style(held: Any, value: Any) -> Any:
    """A rating that was drawn in dots stays in dots."""
    if isinstance(held, str) and held and not held.strip(_FULL_DOTS + _EMPTY_DOTS) and type(value) is int:
        full = next((dot for dot in held if dot in _FULL_DOTS), _FULL_DOTS[0])
        empty = next((dot for dot in held if dot in _EMPTY_DOTS), "")
        if 0 <= value <= 10:
            return full * value + empty * (len(held) - value) or _EMPTY_DOTS[0]
    return value


def _kept(old: list[str], new: list[str]) -> set[str]:
    """The items that can stay where they are."""
    kept, rest = set(), old
    for step in new:
        if step in rest:
            kept.add(step)
            rest = rest[rest.index(step) + 1 :]
    return kept


class _Patch:
    """Gathers the edits that take one TOML text to a new document, and then gives the `result`."""

    def __init__(self, text: str, places: Mapping[Path, Address]) -> None:
        self._root = tomlkit.parse(text)
        self._lines = Lines(text)
        self._places: dict[Path, Address] = {(): (), **places}
        self._removed: list[Address] = []
        self._emptied: list[Address] = []
        self._pairs: dict[Address, Doc] = {}
        # Each with the address that it goes beside, and whether it goes above that.
        self._tables: list[tuple[Address, bool, str]] = []

    def _node(self, address: Address) -> Any:
        node: Any = self._root
        for step in address:
            node = node[step]
        return node

    def table(self, path: Path, old: Doc, new: Doc) -> None:
        for key in {**old, **new}:
            if old.get(key) == new.get(key):
                continue
            if (*path, key) in self._places:
                self._change((*path, key), old.get(key), new.get(key))
            else:
                self._add(self._places[path], key, new[key])

    def _add(self, owner: Address, key: str, value: Any) -> None:
        if self._lines.is_inline(owner):
            self._node(owner)[key] = tomlkit.value(inline(value))
        elif has_header(value):
            self._add_table(owner, key, value, beside=owner)
        else:
            self._pairs.setdefault(owner, {})[key] = value

    def _add_table(self, owner: Address, key: str, value: Any, beside: Address, above: bool = False) -> None:
        keys = [step for step in owner if isinstance(step, str)]
        self._tables.append((beside, above, document_text({key: value}, keys)))

    def _change(self, path: Path, old: Any, new: Any) -> None:
        address = self._places[path]
        node, is_inline = self._node(address), self._lines.is_inline(address)
        if isinstance(node, dict) and isinstance(new, dict | None):
            self.table(path, old or {}, new or {})
            if new is None:
                self._emptied.append(address)
        elif (
            isinstance(node, list) and (is_table_list(new) or (new is None and not is_inline)) and self._has(path, old)
        ):
            self._items(path, old or [], new or [])
        elif isinstance(node, list) and is_inline and isinstance(new, list) and node == old:
            self._values(node, old, new)
        elif new is None and self._lines.is_inline(address[:-1]):
            del self._node(address[:-1])[address[-1]]
        elif new is None:
            self._removed.append(address)
        elif is_inline:
            value = _in_style(node, new)
            text = inline(value) if self._lines.is_inline(address[:-1]) else value_text(value)
            self._node(address[:-1])[address[-1]] = tomlkit.value(text)
        else:
            self._removed.append(address)
            self._add(address[:-1], str(address[-1]), new)

    def _has(self, path: Path, items: Any) -> bool:
        """Whether each item of a list can be found again."""
        return all(isinstance(item, dict) and (*path, item_step(item)) in self._places for item in items or ())

    def _values(self, node: Any, old: list[Any], new: list[Any]) -> None:
        for position in reversed(range(len(old))):
            if old[position] not in new:
                del node[position]
        for position, value in enumerate(new):
            if position == len(node) or node[position] != value:
                node.insert(position, tomlkit.value(inline(value)))
        while len(node) > len(new):
            del node[len(node) - 1]

    def _items(self, path: Path, old: list[Doc], new: list[Doc]) -> None:
        address = self._places[path]
        before, after = ({item_step(item): item for item in items} for items in (old, new))
        kept = _kept(list(before), list(after))
        for step in kept:
            if before[step] != after[step]:
                self._change((*path, step), before[step], after[step])
        gone = [self._places[*path, step] for step in before if step not in kept]
        if self._lines.is_inline(address):
            node = self._node(address)
            are_names = all(isinstance(item, str) for item in node)
            for place in reversed(gone):
                del node[place[-1]]
            for position, (step, item) in enumerate(after.items()):
                if step not in kept:
                    short = item["name"] if are_names and list(item) == ["name"] else item
                    node.insert(position, tomlkit.value(inline(short)))
            return
        self._removed += gone
        staying = [step for step in after if step in kept]
        beside = self._places[*path, staying[0]] if staying else address
        above = bool(staying)
        for step, item in after.items():
            if step in kept:
                beside, above = self._places[*path, step], False
            else:
                self._add_table(address[:-1], str(address[-1]), [item], beside, above)

    def result(self) -> str:
        text = self._root.as_string()
        lines, rows = Lines(text), ["", *(row + "\n" for row in text.split("\n")[:-1])]
        added: dict[int, str] = {}
        pairs = (_pair_rows(lines, rows, owner, values) for owner, values in self._pairs.items())
        # Rows that bring a header go last, or it would claim the others.
        for line, block in sorted(pairs, key=lambda pair: pair[1].startswith("\n[")):
            added[line] = added.get(line, "") + block
        # An inner table goes in before the next item of the list that holds its owner.
        for beside, above, block in self._tables:
            spans = lines.under(beside)
            if above:
                line = _above(rows, spans[0].first)
            elif beside:
                line = spans[-1].last
            else:
                line = len(rows) - 1
            # A blank line parts it from what is above, or at the top of the file from what follows.
            spaced = f"\n{block}" if line else f"{block}\n"
            added[line] = added.get(line, "") + spaced
        spans = [span for address in self._removed for span in lines.under(address)]
        emptied = (span for span in lines.spans if span.address in self._emptied)
        for span in [*spans, *(span for span in emptied if "#" not in rows[span.first])]:
            rows[span.first : span.last + 1] = [""] * (span.last + 1 - span.first)
            if span.is_header and rows[span.first - 1].isspace():
                rows[span.first - 1] = ""
        result = "".join(row + added.get(line, "") for line, row in enumerate(rows))
        return result if text.startswith("\n") else result.lstrip("\n")


def _pair_rows(lines: Lines, rows: list[str], owner: Address, values: Doc) -> tuple[int, str]:
    """The rows for a table's new keys, and the line that they follow: that of its last key."""
    section: Address = ()
    found = None
    for span in lines.spans:
        section = span.address if span.is_header else section
        if span.address[: len(owner)] == owner and owner[: len(section)] == section:
            found = span, section
    pairs = [f"{key_text(key)} = {value_text(value)}\n" for key, value in values.items()]
    if not found:
        line = _above(rows, lines.under(owner)[0].first) if lines.spans else len(rows) - 1
        name = ".".join(key_text(step) for step in owner if isinstance(step, str))
        return line, (f"\n[{name}]\n" if owner else "") + "".join(pairs)
    span, section = found
    indent = rows[span.first][: -len(rows[span.first].lstrip())]
    dotted = "".join(f"{key_text(str(step))}." for step in owner[len(section) :])
    return span.last, "".join(indent + dotted + pair for pair in pairs)


def _above(rows: list[str], line: int) -> int:
    """The line after which something goes to stand above a header, and above the comment on that header."""
    line -= 1
    while rows[line].lstrip().startswith("#"):
        line -= 1
    return line - 1 if rows[line].isspace() else line
