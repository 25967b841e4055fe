"""Log entries as lines: the drama first, and the arithmetic only once it is unfolded."""

from __future__ import annotations

import time

from gloaming.engine.table.views.log import EntryView, NoteView, RollView
from gloaming.tui.widgets.gauges import die_span
from gloaming.tui.widgets.text import (
    DOT,
    NARROW,
    SPACE,
    Line,
    Span,
    at_most,
    clip,
    fit,
    flow,
    gap,
    joined,
    spread,
    width_of,
    wrap,
)

_BOOKKEEPING_LINES = 3
_WIDE = 73
_CACHED = 1500
_LOUD = ("triumph", "dire")
# The types of event whose first clause is the news, and whose others are the numbers that come of it.
_LED_BY_NEWS = ("harm", "condition gained")
APART = Span("  ")
FOLD = "▸"

Part = RollView | NoteView


def _title(entry: EntryView, roll: RollView) -> Line:
    name, label = roll.roll.name, roll.roll.pool.label
    title = joined([[Span(name, "bold")] if name else [], [Span(label)] if label else []])
    is_only_secret = roll.secret and not entry.secret
    title = title or [Span(entry.seat.capitalize(), "bold")]
    return [*title, Span(" [secret]", "secret")] if is_only_secret else title


def _dice(roll: RollView, width: int) -> list[Line]:
    return flow(([die_span(die)] for die in roll.roll.dice), width)


def _result(roll: RollView) -> tuple[Line, Line]:
    """The word for what came of it, and the count with all else that there is to say."""
    outcome = roll.roll.outcome
    is_led = roll.verdict.startswith(outcome + DOT.text)
    word, rest = (outcome, roll.verdict.removeprefix(outcome + DOT.text)) if is_led else (roll.verdict, "")
    word, count = (word, roll.score) if word else (roll.score, "")
    is_loud = roll.verdict and roll.tone in _LOUD
    others = [count, rest, *roll.roll.remarks, "entered" if roll.roll.entered else ""]
    verdict = [Span(word.upper() if is_loud else word, f"{roll.tone} bold")] if word else []
    return verdict, joined([Span(text, "dim")] for text in others if text)


def is_aside(entry: EntryView, roll: RollView) -> bool:
    """Whether it is a special roll that only comes with the main one, as a Rouse check or a soak does."""
    return bool(roll.roll.pool.kind) and any(not other.roll.pool.kind for other in entry.rolls)


def _aside_lines(entry: EntryView, roll: RollView, width: int) -> list[Line]:
    name = "" if roll.roll.name == entry.rolls[0].roll.name else roll.roll.name
    title = [Span(DOT.text.join(filter(None, [name, roll.roll.pool.label])), "dim")]
    role = roll.tone if roll.tone in ("bad", "dire") else "dim"
    return flow([title, *_dice(roll, width), [Span(roll.verdict or roll.score, role)]], width, APART)


def roll_lines(entry: EntryView, roll: RollView, width: int, *, unfolded: bool) -> list[Line]:
    """A headline of who, why and what came of it, and then the dice: on the same line, if they fit there."""
    if not unfolded and is_aside(entry, roll):
        return _aside_lines(entry, roll, width)
    title, (verdict, count), dice = _title(entry, roll), _result(roll), _dice(roll, width)
    lines = flow([title, verdict, *dice, count], width, APART)
    if lines[1:]:
        lines = min(flow([title, verdict], width, APART) + flow([*dice, count], width, APART), lines, key=len)
    return lines + (_wrapped([Span(roll.explanation, "dim")], width) if unfolded and roll.explanation else [])


def roll_line(entry: EntryView, roll: RollView, width: int) -> Line:
    """All on one line. The count gives way first, then the end of the title, and then the dice."""
    title, (verdict, count) = _title(entry, roll), _result(roll)
    dice = joined(([die_span(die)] for die in roll.roll.dice), SPACE)
    for rest in ([verdict, dice, count], [verdict, dice], [verdict]):
        room = width - width_of(joined(rest, APART)) - 2
        if room >= (width_of(title) if len(rest) == 3 else min(width_of(title), width // 3)):
            return joined([clip(title, room), *rest], APART)
    return clip(joined([clip(title, width // 3), verdict], APART), width)


def sentence(note: NoteView) -> Line:
    if note.speaker:
        role, to = "secret" if note.secret else "", note.facts["to"]
        whisper = [Span(f" whispers to {to}", role)] if to else []
        return [Span(note.speaker, f"{role} bold"), *whisper, Span(f": {note.facts['text']}", f"{role} italic")]
    if note.weight != "drama":
        return [Span(note.text, "dim")]
    role = "secret" if note.secret and note.tone == "plain" else note.tone
    if note.facts["type"] not in _LED_BY_NEWS:
        return [Span(note.text, f"{role} bold" if note.tone in _LOUD else role)]
    news, dot, numbers = note.text.partition(DOT.text)
    return [Span(news, f"{role} bold"), Span(dot + numbers, "dim")]


def _wrapped(line: Line, width: int) -> list[Line]:
    """Broken between its clauses, where that takes no more lines."""
    lines = wrap(line, width)
    if len(lines) == 1:
        return lines
    clauses: list[Line] = [[]]
    for span in line:
        first, *rest = span.text.split(DOT.text)
        clauses[-1].append(Span(first, span.role))
        clauses += [[Span(clause, span.role)] for clause in rest]
    return min(flow(clauses, width, Span(DOT.text, line[-1].role)), lines, key=len)


def _marks(entry: EntryView) -> Line:
    return joined(([Span(f"[{mark}]", "secret" if mark == "secret" else "mixed")] for mark in entry.marks), SPACE)


def finished(entry: EntryView, lines: list[Line], width: int) -> list[Line]:
    """Faded if the entry no longer stands, and with its note and its marks."""
    if entry.struck or entry.amended:
        role = "dim strike" if entry.struck else "dim"
        lines = [[Span(span.text, role if span.text.strip() else "") for span in line] for line in lines]
    postscript = joined([[Span(f"# {entry.note}", "heading italic")] if entry.note else [], _marks(entry)], SPACE)
    return [*lines[:-1], *flow([lines[-1], postscript], width)] if postscript else lines


def parts_of(entry: EntryView, *, unfolded: bool) -> list[Part]:
    """FoldedFeed, it leaves out sums, and the rolls of a whole fight's initiative, whose order is told anyway."""
    if unfolded:
        return list(entry.lines)
    rolls = entry.rolls
    is_told = entry.kind == "fight" and isinstance(entry.lines[-1], NoteView)
    kinds = {"" if roll.verdict else roll.roll.pool.kind for roll in rolls}
    sets_the_order = is_told and len(rolls) > 2 and len(kinds) == 1 and "" not in kinds
    kept = [
        part for part in entry.lines if (part.weight != "detail" if isinstance(part, NoteView) else not sets_the_order)
    ]
    return kept or list(entry.lines)


def _bookkeeping_text(entry: EntryView) -> Line:
    text = DOT.text.join([*(part.text for part in entry.lines), *([f"# {entry.note}"] if entry.note else [])])
    return [Span(text.replace("\n", " "), "dim strike" if entry.struck else "dim")]


def _bookkeeping_marks(entry: EntryView, earlier: int) -> Line:
    more = [Span(f"{FOLD} {earlier} more", "dim italic", "action:details")] if earlier else []
    return joined([_marks(entry), more], SPACE)


def bookkeeping_line(entry: EntryView, width: int, earlier: int = 0) -> Line:
    """One dim line, which stands for some `earlier` entries too."""
    marks = _bookkeeping_marks(entry, earlier)
    room = width - width_of(marks) - 1 if marks else width
    return clip(joined([clip(_bookkeeping_text(entry), max(8, room)), marks], SPACE), width)


def _narrow_bookkeeping(entry: EntryView, width: int, earlier: int) -> list[Line]:
    """In a narrow column, one line is too short to show what was changed."""
    *first, last = at_most(wrap(_bookkeeping_text(entry), width), _BOOKKEEPING_LINES, width)
    return [*first, *flow([last, _bookkeeping_marks(entry, earlier)], width, SPACE)]


def _body(entry: EntryView, width: int, earlier: int, *, unfolded: bool) -> list[Line]:
    if entry.is_bookkeeping and not unfolded:
        if width < NARROW:
            return _narrow_bookkeeping(entry, width, earlier)
        return [bookkeeping_line(entry, width, earlier)]
    lines: list[Line] = []
    for part in parts_of(entry, unfolded=unfolded):
        if isinstance(part, NoteView):
            lines += _wrapped(sentence(part), width)
        else:
            lines += roll_lines(entry, part, width, unfolded=unfolded)
    return finished(entry, lines, width)


def clock_of(entry: EntryView, pattern: str = "%H:%M") -> str:
    return time.strftime(pattern, time.localtime(max(0, min(entry.time, 2**33))))


def edge_of(entry: EntryView, roll: RollView) -> Span:
    return Span("▎", "faint" if entry.struck or entry.amended else roll.tone)


def entry_lines(entry: EntryView, width: int, earlier: int = 0, *, unfolded: bool = False) -> list[Line]:
    """Exactly `width` wide. Where there is room, the entry's number is shown too, for `undo` and `reveal`."""
    rolls = [part for part in parts_of(entry, unfolded=unfolded) if isinstance(part, RollView)]
    edge = edge_of(entry, rolls[0]) if rolls else SPACE
    clock = Span(clock_of(entry), "dim")
    if width < _WIDE:
        first, *rest = _body(entry, width - 1, earlier, unfolded=unfolded)
        stamp = [clock] if rolls and width_of(first) + 7 <= width else []
        return [[gap(width)], spread([edge, *first], stamp, width), *(fit([edge, *line], width) for line in rest)]
    number = Span(f"{entry.id:>6}", "dim")
    first, *rest = _body(entry, width - 8 - len(number.text), earlier, unfolded=unfolded)
    return [
        spread([clock, SPACE, edge, *first], [number], width),
        *(fit([gap(6), edge, *line], width) for line in rest),
    ]


# By an entry's identity, which its being held here keeps unique. Lines hold no colours, so themes share them.
_drawn: dict[tuple[int, int, int, bool], tuple[EntryView, list[Line]]] = {}


def drawn_entry(entry: EntryView | None, width: int, earlier: int = 0, *, unfolded: bool = False) -> list[Line]:
    """`entry_lines`, kept for as long as the log gives the same view of the entry."""
    if entry is None:
        return []
    key = id(entry), width, earlier, unfolded
    if key not in _drawn:
        if len(_drawn) >= _CACHED:
            _drawn.clear()
        _drawn[key] = entry, entry_lines(entry, width, earlier, unfolded=unfolded)
    return _drawn[key][1]
