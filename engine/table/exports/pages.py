"""A recap and a sheet as HTML pages."""

from __future__ import annotations

from collections.abc import Iterable

from gloaming.engine.model.rolls import Die
from gloaming.engine.model.text import listed, signed
from gloaming.engine.table.exports.recap import Recap, time_of_day
from gloaming.engine.table.exports.tags import Child, Html, page, table, tag
from gloaming.engine.table.views.cast import Gauge
from gloaming.engine.table.views.ledger import Ledger
from gloaming.engine.table.views.moments import Moment
from gloaming.engine.table.views.notes import TableNote
from gloaming.engine.table.views.pending import TaskView
from gloaming.engine.table.views.sheet import SheetBlock, SheetRow, SheetView
from gloaming.engine.table.views.statistics import Statistics
from gloaming.engine.table.views.statistics_words import luck_word, summary_lines, surplus_text
from gloaming.engine.table.views.story import NOTHING_YET, Scene

_TRACK_MARKS = ("", "light", "serious", "worst")
_LONGEST_VALUE_BESIDE_A_LABEL = 26


def _section(title: str, holder: str, items: Iterable[Child]) -> Html | None:
    held = list(items)
    return tag("section", tag("h2", title), tag(holder, held)) if held else None


def _die(die: Die) -> Html:
    special = ".special" if die.special else ""
    return tag(f"span.die.{die.mark}{special}", die.shown or die.face)


def _moment(moment: Moment) -> Html:
    dice = [(_die(die), " ") for die in moment.dice]
    badge = (" ", tag("span.badge.secret", "secret")) if moment.secret else None
    label = tag("span.speaker" if moment.is_talk else f"span.verdict.{moment.tone}", moment.label)
    body = tag("div", tag("p", moment.text, badge), tag("p.dice", dice) if dice else None)
    kind = ""
    if moment.is_talk:
        kind = ".talk"
    elif moment.is_turning:
        kind = f".turning.{moment.tone}"
    return tag(f"li{kind}", label, body, tag("time", time_of_day(moment)))


def _scene(scene: Scene) -> Html:
    cast = tag("p.remark", f"With {listed(scene.cast)}") if scene.cast else None
    return tag("section", tag("h2", scene.name), cast, tag("ol.story", map(_moment, scene.moments)))


def _note(note: TableNote) -> Html:
    badge = None if note.open else (" ", tag("span.badge.secret", note.standing))
    return tag(
        "li", tag("p.prose", note.text), tag("p.remark", " · ".join(filter(None, [note.subject, note.author])), badge)
    )


def _task(task: TaskView) -> Html:
    share = max(0, min(100, 100 * task.progress // max(1, task.goal)))
    name = tag("span.who", task.name, (" ", tag("span.badge.secret", "secret")) if task.hidden else None)
    meter = tag("span.meter", tag("span", style=f"width:{share}%")) if task.goal else tag("span")
    return tag("li", name, meter, tag("span.score", task.summary))


def _dice(stats: Statistics) -> list[Child]:
    if not stats.total.rolls:
        return []
    most = max(1, *stats.faces)
    bars = (
        tag("div", tag("span.score", times), tag("span.bar", style=f"height:{7 * times / most:.2f}rem"), tag("b", face))
        for face, times in enumerate(stats.faces, 1)
    )
    luck = ((one.name, one.rolls, one.wins, f"{surplus_text(one)} {luck_word(one)}") for one in stats.characters)
    outcomes = ((tag(f"span.{one.tone}", one.name), one.times, f"{one.expected:.1f}") for one in stats.outcomes)
    return [
        tag(
            "div", (tag("p", line) for line in summary_lines(stats)), table(("Character", "Rolls", "Won", "Luck"), luck)
        ),
        tag("div", tag("div.faces", bars), table(("Outcome", "Times", "Expected"), outcomes)),
    ]


def recap_page(recap: Recap) -> str:
    session = f"Session {recap.story.session}"
    return page(
        " · ".join(filter(None, [recap.title, session])),
        "recap",
        tag(
            "header",
            tag("p.over", recap.title),
            tag("h1", session),
            tag("p.byline.dire" if recap.for_storyteller else "p.byline", recap.byline),
            tag("ul.cast", (tag("li", name) for name in recap.story.cast)),
        ),
        list(map(_scene, recap.story.chapters)) or tag("p.remark", NOTHING_YET),
        _section("Notes", "ul.notes", map(_note, recap.notes)),
        _section("Tasks and clocks", "ul.tasks", map(_task, recap.tasks)),
        _section("The dice", "div.columns", _dice(recap.stats)),
    )


def _gauge(gauge: Gauge) -> Html:
    if gauge.style in ("number", "signed"):
        return tag("span.value", signed(gauge.value) if gauge.style == "signed" else gauge.value)
    if gauge.style == "track":
        pips = [tag(f"i.box.{_TRACK_MARKS[mark]}") for mark in gauge.marks]
    else:
        shape = "dot" if gauge.style == "dots" else "box"
        runs = zip((".worst", ".added", ".light", ""), gauge.runs, strict=True)
        pips = [tag(f"i.{shape}{fill}") for fill, count in runs for _ in range(count)]
    return tag("span.pips", pips, role="img", aria_label=f"{gauge.value} of {gauge.length}")


def _row(row: SheetRow) -> Html:
    if row.key == "notes":
        return tag("p.prose.blank", row.text)
    is_item = "." in row.key
    is_beside = not (row.gauge or is_item) and len(row.label + row.text) <= _LONGEST_VALUE_BESIDE_A_LABEL
    value = None
    if row.gauge:
        value = _gauge(row.gauge)
    elif is_beside:
        value = tag("span.value", row.text)
    below = " · ".join(filter(None, [row.gauge.note if row.gauge else "", "" if is_beside else row.text]))
    label = tag("span", row.label, (" ", tag("span.value", "(on)")) if row.is_on else None)
    leader = tag("span.leader") if row.gauge or is_beside else None
    return tag("div.row", label, leader, value, tag("span.below", below) if below else None)


def _block(block: SheetBlock) -> Html:
    """An empty block is printed with lines to write on."""
    return tag("section", tag("h2", block.title), map(_row, block.rows) if block.rows else tag("p.blank"))


def sheet_page(sheet: SheetView, ledger: Ledger | None, title: str) -> str:
    lines = ledger.lines if ledger else ()
    rows = [(line.reason, line.session or "", signed(line.amount), line.balance) for line in lines]
    return page(
        sheet.cast_row.name,
        "sheet",
        tag("header", tag("p.over", title), tag("h1", sheet.cast_row.name), tag("p.byline", sheet.headline)),
        (tag("div.band", map(_block, band)) for band in sheet.bands),
        _section("Experience", "div", [table(("For", "Session", "Amount", "Unspent"), rows)] if rows else []),
    )
