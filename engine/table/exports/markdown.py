"""A recap and a sheet as Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from gloaming.engine.model.text import listed, signed
from gloaming.engine.table.exports.recap import Recap
from gloaming.engine.table.views.cast import Gauge
from gloaming.engine.table.views.ledger import Ledger
from gloaming.engine.table.views.log import faces_text
from gloaming.engine.table.views.moments import Moment
from gloaming.engine.table.views.pending import TaskView
from gloaming.engine.table.views.sheet import SheetRow, SheetView
from gloaming.engine.table.views.statistics import Statistics
from gloaming.engine.table.views.statistics_words import luck_word, summary_lines, surplus_text
from gloaming.engine.table.views.story import NOTHING_YET

_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"} | {mark: "\\" + mark for mark in "\\`*_[]{}|~#$"})
_OPENS_A_BLOCK = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+=:])")
_TRACK_MARKS = "☐◪⊠■"
_BAR = 20
_SECRET = " *(secret)*"


def escaped(text: str) -> str:
    """Text that reads as itself anywhere in a line. Its own line breaks are kept."""
    lines = (_OPENS_A_BLOCK.sub(r"\1\\\2", line.strip().translate(_ESCAPES)) for line in text.split("\n"))
    return "  \n  ".join(filter(None, lines))


def _table(heads: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    heads = list(heads)
    cells = [[escaped(str(cell).replace("\n", " ")) for cell in row] for row in (heads, *rows)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (cells[0], ["---"] * len(heads), *cells[1:]))


def _section(title: str, lines: Iterable[str]) -> list[str]:
    body = "\n".join(lines)
    return [f"## {escaped(title)}", body] if body else []


def _moment(moment: Moment) -> str:
    label, text = escaped(moment.label), escaped(moment.text)
    line = f"{label}: “{text}”" if moment.is_talk else f"**{label}:** {text}"
    if moment.dice:
        line += f" `{faces_text(moment.dice)}`"
    return f"- {line}{_SECRET if moment.secret else ''}"


def _task(task: TaskView) -> str:
    return f"- **{escaped(task.name)}:** {escaped(task.summary)}{_SECRET if task.hidden else ''}"


def _dice(stats: Statistics) -> Iterator[str]:
    if stats.total.rolls:
        yield from _section("The dice", (f"- {escaped(line)}" for line in summary_lines(stats)))
        rows = ((one.name, one.rolls, one.wins, f"{surplus_text(one)}, {luck_word(one)}") for one in stats.characters)
        yield _table(("Character", "Rolls", "Won", "Luck"), rows)
        outcomes = ((one.name, one.times, f"{one.expected:.1f}") for one in stats.outcomes)
        yield _table(("Outcome", "Times", "Expected"), outcomes)
    if stats.total.rolls and (most := max(stats.faces, default=0)):
        bars = ((face, times, "█" * round(_BAR * times / most)) for face, times in enumerate(stats.faces, 1))
        yield _table(("Face", "Times", ""), bars)


def recap_markdown(recap: Recap) -> str:
    story = recap.story
    parts = ["# " + escaped(" · ".join(filter(None, [recap.title, f"Session {story.session}"]))), f"*{recap.byline}*"]
    if story.cast:
        parts.append(f"**Cast:** {escaped(', '.join(story.cast))}")
    for scene in story.chapters:
        parts.append(f"## {escaped(scene.name)}")
        if scene.cast:
            parts.append(f"With {escaped(listed(scene.cast))}.")
        if scene.moments:
            parts.append("\n".join(map(_moment, scene.moments)))
    if not story.chapters:
        parts.append(NOTHING_YET)
    parts += _section("Notes", (f"- **{escaped(note.heading)}:** {escaped(note.text)}" for note in recap.notes))
    parts += _section("Tasks and clocks", map(_task, recap.tasks))
    return "\n\n".join([*parts, *_dice(recap.stats)]) + "\n"


def _gauge(gauge: Gauge) -> str:
    if gauge.style == "track":
        return f"{''.join(_TRACK_MARKS[mark] for mark in gauge.marks)} {gauge.note}".strip()
    if gauge.style in ("number", "signed"):
        return signed(gauge.value) if gauge.style == "signed" else str(gauge.value)
    full, empty = "●○" if gauge.style == "dots" else "■☐"
    own, added, taken, rest = gauge.runs
    return f"{full * own}{'⊕' * added}{'⊖' * taken}{empty * rest} {gauge.value}"


def _row(row: SheetRow) -> str:
    value = " · ".join(filter(None, [_gauge(row.gauge) if row.gauge else "", row.text]))
    parts = [f"- **{escaped(row.label)}**", "*(on)*" if row.is_on else "", escaped(value)]
    return " ".join(filter(None, parts))


def sheet_markdown(sheet: SheetView, ledger: Ledger | None, title: str) -> str:
    parts = [f"# {escaped(sheet.cast_row.name)}", escaped(" · ".join(filter(None, [sheet.headline, title])))]
    for block in (block for band in sheet.bands for block in band):
        if [row.key for row in block.rows] == ["notes"]:
            parts += _section(block.title, [escaped(block.rows[0].text)])
        else:
            parts += _section(block.title, (_row(row) for row in block.rows if row.gauge or row.text or "." in row.key))
    if ledger and ledger.lines:
        rows = ((line.session or "", signed(line.amount), line.reason, line.balance) for line in ledger.lines)
        parts += _section("Experience", [_table(("Session", "Amount", "For", "Unspent"), rows)])
    return "\n\n".join(parts) + "\n"
