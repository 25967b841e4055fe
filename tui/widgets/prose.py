"""A page of the notebook, drawn."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from gloaming.engine.model.text import fold
from gloaming.engine.table.views.prose import GAP, Block, Run
from gloaming.tui.widgets.text import Line, Span, clip, fit, gap, joined, rule, styled, width_of, wrap

LINK = "link:"
_ROLES = {"code": "key", "url": "dim", "comment": "secret italic", "missing": "dim underline", "withheld": "faint"}
_BAR = Span(" │ ", "faint")


class DrawnPage(NamedTuple):
    """A page as lines.

    A click on one of the `links` is `LINK` and its place among them. `headings` gives lines by folded text.
    """

    lines: list[Line]
    links: list[Run]
    headings: dict[str, int]


def span_of(run: Run, links: list[Run]) -> Span:
    role = " ".join(_ROLES.get(word, word) for word in run.style.split())
    if not (run.page or run.character):
        return Span(run.text, role)
    links.append(run)
    ink = "" if "missing" in run.style else "special underline" if run.character else "accent underline"
    return Span(run.text, f"{role} {ink}", f"{LINK}{len(links) - 1}")


def _table(rows: Sequence[Block], spans: Callable[[Sequence[Run]], Line], width: int) -> list[Line]:
    grid: list[list[Line]] = []
    for row in rows:
        grid.append([[]])
        for run in row.runs:
            if run.style == GAP:
                grid[-1].append([])
            else:
                grid[-1][-1] += styled(spans([run]), "bold" if row.level else "")
    sizes = [max(map(width_of, column)) for column in zip_longest(*grid, fillvalue=[])]
    while sum(sizes) + 3 * (len(sizes) - 1) > width and max(sizes) > 4:
        sizes[sizes.index(max(sizes))] = min(width, max(sizes) - 1)
    lines = []
    for row, cells in zip(rows, grid, strict=True):
        for parts in zip_longest(*(wrap(cell, size) for cell, size in zip(cells, sizes, strict=False)), fillvalue=[]):
            padded = (fit(part, size) or [gap(0)] for part, size in zip(parts, sizes, strict=False))
            lines.append(clip(joined(padded, _BAR), width))
        if row.level:
            lines.append(clip([Span("─┼─".join("─" * size for size in sizes), "faint")], width))
    return lines


def _block(block: Block, line: Line, width: int) -> list[Line]:
    if block.kind == "rule":
        return [rule(width)]
    if block.kind == "heading":
        lines = wrap([span._replace(role=f"heading bold {span.role}") for span in line], width)
        rest = width - width_of(lines[-1]) - 1
        return [*lines[:-1], [*lines[-1], Span(" " + "─" * rest, "faint")]] if block.level < 3 and rest > 0 else lines
    depth = min(2 * max(0, block.level - 1), width // 3)
    lead = [gap(depth), Span(f"{block.marker or ' '} ", "accent")] if block.kind == "item" else []
    lead = [gap(depth + 2)] if block.kind == "code" else lead
    lines = wrap(line, width - width_of(lead))
    return [[*(lead if not place else [gap(width_of(lead))]), *one] for place, one in enumerate(lines)]


def drawn_blocks(blocks: Sequence[Block], width: int) -> DrawnPage:
    drawn = DrawnPage([], [], {})

    def spans(runs: Sequence[Run]) -> Line:
        return [span_of(run, drawn.links) for run in runs]

    before: Block | None = None
    for (kind, is_quoted), run in groupby(blocks, lambda block: (block.kind, block.quoted)):
        margin = [Span("▎ ", "accent")] if is_quoted else []
        group, inner = list(run), width - width_of(margin)
        for block in group[:1] if kind == "row" else group:
            is_tight = (
                before is None or (before.kind == "heading" and kind != "heading") or before.kind == kind == "item"
            )
            drawn.lines.extend([] if is_tight else [margin if before and before.quoted else []])
            if kind == "heading":
                drawn.headings.setdefault(fold(block.text), len(drawn.lines))
            lines = _table(group, spans, inner) if kind == "row" else _block(block, spans(block.runs), inner)
            drawn.lines.extend([*margin, *styled(line, "italic" if is_quoted else "")] for line in lines)
            before = block
    return drawn
