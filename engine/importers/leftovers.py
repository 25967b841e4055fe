"""The fate of every value in a file, and the lines that list those which nothing has mapped."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from gloaming.engine.importers.markup import plain_text
from gloaming.engine.importers.values import Address, Fate, Node, is_blank, parts_of
from gloaming.engine.model.text import clean

# Steps of an address that only hold things, and tell a reader nothing.
_WRAPPERS = frozenset({"system", "data", "headers", "value", "items", "bio", "splatfields", "advantages"})
_LONGEST_VALUE = 2000


class Leaf(NamedTuple):
    """One value of a file, and what became of it."""

    address: Address
    value: Any
    fate: Fate
    # Whether a line says so already.
    is_worded: bool = False


def _step_pattern(step: str) -> str:
    """A Foundry document's own values are under `system`, under `data`, or at the top of a bare block."""
    if step == "system":
        return r"(?:system\.|data\.|^)"
    return "(?:" + "|".join(re.escape(word).replace(r"\*", "[^.]*") for word in step.split("|")) + r")\."


class IrrelevantPaths:
    """The places in a format whose values are known not to matter.

    Paths such as `items.*.img|sort`, each with all under it. `rage.value=1` is only for that value.
    """

    def __init__(self, paths: Iterable[str]) -> None:
        parts = (path.partition("=") for path in paths)
        patterns = (
            "".join(map(_step_pattern, steps.split("."))) + re.escape(equals + value) for steps, equals, value in parts
        )
        self._pattern = re.compile("|".join(patterns))

    def covers(self, address: Address, value: Any) -> bool:
        path = "".join(f"{str(step).replace('.', ' ')}." for step in address)
        if self._pattern.fullmatch(path):
            return True
        return type(value) in (str, int, bool) and bool(self._pattern.fullmatch(f"{path}={str(value).lower()}"))


def leaves(file: Node, irrelevant: IrrelevantPaths) -> Iterator[Leaf]:
    fates, comments = file.account.fates, file.account.comments

    def walk(address: Address, value: Any, fate: Fate | None) -> Iterator[Leaf]:
        fate = fates.get(address) or fate or ("irrelevant" if irrelevant.covers(address, value) else None)
        if isinstance(value, dict | list):
            for key, inner in parts_of(value):
                yield from walk((*address, key), inner, fate)
        elif address in comments:
            yield Leaf(address, value, "listed")
        else:
            yield Leaf(address, value, fate or ("irrelevant" if is_blank(value) else "listed"), fate == "listed")

    return walk((), file.value, None)


def _owner(data: Any, address: Address) -> tuple[int, str]:
    """The outermost item with a name that the value is in: its depth, and that name."""
    for depth, step in enumerate(address[:-1], 1):
        data = data[step]
        if isinstance(step, int) and isinstance(data, dict) and (name := Node(data)["name"].word):
            return depth, name[:80]
    return 0, ""


def _label(address: Address) -> str:
    steps = [step for step in address if isinstance(step, str)]
    words = " ".join([step for step in steps if step not in _WRAPPERS] or steps[-1:])
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", clean(words)[:120]).lower()


def _shown(value: Any) -> str:
    text = json.dumps(value)
    if isinstance(value, str):
        text = " ".join(plain_text(value).split()) or clean(value)
    text = text.removeprefix("wod.types.")
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"


def leftover_lines(file: Node, found: Iterable[Leaf]) -> list[str]:
    """A line for each item that has values left over, and one for each other value."""
    groups: dict[tuple[Address, str], list[str]] = {}
    for address, value, fate, is_worded in found:
        if fate != "listed" or is_worded:
            continue
        depth, name = _owner(file.value, address)
        comment = file.account.comments.get(address)
        shown = _shown(value) + (f" ({comment})" if comment else "")
        if not name:
            groups.setdefault(((), _label(address).capitalize()), []).append(shown)
        elif address[depth:] == ("name",) and not comment:
            groups.setdefault((address[:depth], name), [])
        else:
            groups.setdefault((address[:depth], name), []).append(f"{_label(address[depth:])} {shown}")
    lines = (": ".join(filter(None, [heading, ", ".join(values)])) for (_, heading), values in groups.items())
    return [*map(clean, file.account.lines), *lines]
