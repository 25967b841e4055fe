"""A sheet and the table as plain lines of text."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.model.text import signed
from gloaming.engine.table.views.cast import CastRow, Gauge
from gloaming.engine.table.views.seat import SeatView
from gloaming.engine.table.views.sheet import SheetView

_MARKS = "_/X*"


def gauge_text(gauge: Gauge) -> str:
    if gauge.style == "track":
        return f"[{''.join(_MARKS[mark] for mark in gauge.marks)}] {gauge.note}".rstrip()
    if gauge.style == "boxes":
        return f"{gauge.value}/{gauge.length}"
    return signed(gauge.value) if gauge.style == "signed" else str(gauge.value)


def sheet_lines(sheet: SheetView) -> Iterator[str]:
    yield f"{sheet.cast_row.name} · {sheet.headline}"
    for block in (block for band in sheet.bands for block in band):
        rows = [row for row in block.rows if row.gauge or row.text or row.remove]
        if rows:
            yield f"\n{block.title}"
        for row in rows:
            parts = [gauge_text(row.gauge) if row.gauge else "", row.text]
            yield f"  {row.label:<20} {'  '.join(filter(None, parts))}".rstrip()


def _glance(row: CastRow) -> str:
    parts = [f"{gauge.label} {gauge_text(gauge)}" for gauge in row.gauges] or [row.hurt]
    standing = [row.player, "hidden" if row.hidden else "", "retired" if row.retired else ""]
    return f"{row.name:<20} " + " · ".join(filter(None, [*parts, *(c.title for c in row.conditions), *standing]))


def table_lines(view: SeatView) -> Iterator[str]:
    yield " · ".join(filter(None, [view.title, f"Session {view.session}", view.scene, view.clock]))
    yield from (f"Everywhere: {held.title}" for held in view.scene_conditions)
    yield from (f"  {_glance(row)}" for row in filter(None, map(view.row, view.cast)))
    if fight := view.fight:
        yield f"\nRound {fight.round}"
        yield from (f"  {heading}: {text}" for heading, text in fight.facts.items())
        yield from (
            f"{'>' if row.current else ' '} {row.score if row.is_scored else '':>2} {row.cast_row.name}"
            for row in fight.rows
        )
    for task in view.tasks:
        yield f"\nTask {task.name}: {task.summary}"
    for prompt in view.prompts:
        yield f"\nPrompt {prompt.id}: {prompt.text} ({' / '.join(prompt.choices)})"
