"""Statistics as text, and as the JSON object that scripts read. Its keys are a promise."""

from __future__ import annotations

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import counted
from gloaming.engine.table.views.statistics import Luck, Statistics

_BAR = 30


def scope_text(stats: Statistics) -> str:
    period = "the whole chronicle" if stats.session is None else f"session {stats.session}"
    return f"{stats.name or 'The table'} · {period}"


def surplus_text(luck: Luck) -> str:
    return f"{luck.surplus:+z.1f}".replace("-", "−")


def luck_word(luck: Luck) -> str:
    """About one tally in three strays by a standard deviation, and one in twenty by two."""
    size = abs(luck.deviations)
    if size < 1:
        return "as expected"
    word = "lucky" if luck.surplus > 0 else "unlucky"
    return f"very {word}" if size >= 2 else word


def summary_lines(stats: Statistics) -> list[str]:
    total = stats.total
    counts = [counted(total.rolls, "roll")]
    if stats.checks:
        counts.append(counted(stats.checks, "other roll"))
    if stats.amended:
        counts.append(f"{stats.amended} amended")
    if stats.undone:
        counts.append(f"{stats.undone} undone and left out")
    if not total.rolls:
        return [" · ".join(counts)]
    return [
        " · ".join(counts),
        f"Won {total.wins}, where the odds expected {total.expected_wins:.1f}",
        f"{stats.count_word.capitalize()} {total.successes}, where the odds expected {total.expected:.1f}: "
        f"{surplus_text(total)}, {luck_word(total)}",
    ]


def statistics_text(stats: Statistics) -> str:
    lines = [scope_text(stats), *summary_lines(stats)]
    if stats.total.rolls:
        width = max(len(outcome.name) for outcome in stats.outcomes)
        lines += ["", f"{'Outcome':<{width}}  Times  Expected"]
        lines += [f"{one.name:<{width}}  {one.times:>5}  {one.expected:>8.1f}" for one in stats.outcomes]
    if len(stats.characters) > 1:
        width = max(len("Character"), *(len(luck.name) for luck in stats.characters))
        lines += ["", f"{'Character':<{width}}  Rolls  Won    Luck"]
        lines += [
            f"{luck.name:<{width}}  {luck.rolls:>5}  {luck.wins:>3}  {surplus_text(luck):>6}  {luck_word(luck)}"
            for luck in stats.characters
        ]
    if any(stats.faces):
        lines += ["", "Face  Times"]
        lines += [
            f"{face:>4}  {times:>5}  {'█' * round(_BAR * times / max(stats.faces))}".rstrip()
            for face, times in enumerate(stats.faces, 1)
        ]
    return "\n".join(lines)


def _luck_object(luck: Luck, count_word: str) -> Doc:
    return {
        "rolls": luck.rolls,
        "wins": luck.wins,
        "expected_wins": luck.expected_wins,
        count_word: luck.successes,
        f"expected_{count_word}": luck.expected,
        "luck": luck.surplus,
        "deviations": luck.deviations,
    }


def statistics_object(stats: Statistics) -> Doc:
    return {
        "name": stats.name or None,
        "session": stats.session,
        **_luck_object(stats.total, stats.count_word),
        "other_rolls": stats.checks,
        "amended": stats.amended,
        "undone": stats.undone,
        "outcomes": {outcome.name: outcome.times for outcome in stats.outcomes},
        "expected_outcomes": {outcome.name: outcome.expected for outcome in stats.outcomes},
        "faces": {str(face): times for face, times in enumerate(stats.faces, 1)},
        "characters": [{"name": luck.name, **_luck_object(luck, stats.count_word)} for luck in stats.characters],
    }
