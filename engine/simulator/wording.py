"""An estimate as a script's JSON object, and as plain text."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import counted
from gloaming.engine.simulator.estimate import VERDICTS, Estimate, Story, Tally, Verdict

_BAR = 30
_MOST_BARS = 15
_INDENTS = {"round": "", "turn": "  ", "roll": "    ", "note": "    "}


def share(part: float) -> str:
    """Never rounds what happened to nothing, or what failed to happen to a certainty."""
    if 0 < part < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= part < 1 else f"{part:.0%}"


def interval_text(tally: Tally) -> str:
    low, high = tally.interval
    return f"{100 * low:.0f}–{high:.0%}"


def rounds_chart(estimate: Estimate, most: int) -> list[tuple[str, dict[Verdict, int]]]:
    """At most so many bars, each with its label and its fights by verdict. A bar may stand for several rounds."""
    first, last = min(estimate.by_rounds), max(estimate.by_rounds)
    step, bars = ceil((last - first + 1) / most), []
    for start in range(first, last + 1, step):
        ends = [estimate.by_rounds.get(rounds, {}) for rounds in range(start, start + step)]
        fights = {verdict: sum(end.get(verdict, 0) for end in ends) for verdict in VERDICTS}
        bars.append((f"{start}–{start + step - 1}" if step > 1 else str(start), fights))
    return bars


def _tally_object(tally: Tally) -> Doc:
    shares = {"runs": tally.runs, "win": tally.win, "loss": tally.loss, "undecided": tally.undecided}
    return {**shares, "interval": list(tally.interval), "margin": tally.margin, "difficulty": tally.difficulty[0]}


def estimate_object(estimate: Estimate) -> Doc:
    so_far = {
        **_tally_object(estimate.tally),
        "rounds": estimate.rounds,
        "down": {one.name: one.down for one in (*estimate.ours, *estimate.theirs)},
        "unmodelled": list(estimate.unmodelled),
        "progress": estimate.progress,
        "done": estimate.is_done,
    }
    if not estimate.is_done:
        return so_far
    return so_far | {
        "seed": estimate.seed,
        "ours": [one.name for one in estimate.ours],
        "theirs": [one.name for one in estimate.theirs],
        "by_rounds": {str(rounds): dict(ends) for rounds, ends in estimate.by_rounds.items()},
        "wounds": {one.name: one.wounds for one in estimate.ours},
        "cost": {one.name: dict(one.spent) for one in estimate.ours},
        "what_if": {name: _tally_object(tally) for name, tally in estimate.what_ifs.items()},
        "tactics": list(estimate.tactics),
        **{
            name: {"summary": story.summary, "lines": [blow.text for blow in story.blows]}
            for name, story in estimate.stories.items()
        },
    }


def progress_line(estimate: Estimate) -> str:
    done, tally = round(_BAR * estimate.progress), estimate.tally
    bar = "█" * done + "░" * (_BAR - done)
    return f"{bar} {counted(tally.runs, 'fight')} · {share(tally.win)} won ({interval_text(tally)})"


def _figures(estimate: Estimate) -> Iterator[str]:
    tally = estimate.tally
    yield ": ".join(filter(None, [estimate.title, estimate.lineup]))
    yield f"{tally.difficulty[0].upper()} · {counted(tally.runs, 'fight')} · seed {estimate.seed}"
    others = f"loss {share(tally.loss)} · undecided {share(tally.undecided)}"
    yield f"Win {share(tally.win)} ({interval_text(tally)}) · {others}"
    yield f"\nRounds, {estimate.rounds:.1f} on average"
    bars = {label: sum(fights.values()) for label, fights in rounds_chart(estimate, _MOST_BARS)}
    for label, fights in bars.items():
        yield f"  {label:>5} {'█' * round(_BAR * fights / max(bars.values())):<{_BAR}} {share(fights / tally.runs):>4}"
    yield "\nGoes down"
    width = max(len(one.name) for one in (*estimate.ours, *estimate.theirs))
    for one in estimate.ours:
        costs = [f"{one.wounds:.1f} boxes marked", *(f"{spent:.1f} {label}" for label, spent in one.spent.items())]
        yield f"  {one.name:<{width}} {share(one.down):>4}   {' · '.join(costs)}"
    yield from (f"  {one.name:<{width}} {share(one.down):>4}" for one in estimate.theirs)
    yield "\nWhat if"
    for name, other in estimate.what_ifs.items():
        yield f"  {name}: {other.difficulty[0]}, win {share(other.win)} ({interval_text(other)})"


def _story(name: str, story: Story) -> Iterator[str]:
    yield f"\nThe {name} fight · {story.summary}"
    yield from (f"  {_INDENTS[blow.kind]}{blow.text}" for blow in story.blows)


def estimate_text(estimate: Estimate) -> str:
    """The figures come last, where a terminal leaves them in sight."""
    stories = (line for name, story in estimate.stories.items() for line in _story(name, story))
    lists = {"Tactics": estimate.tactics, "Not modelled": estimate.unmodelled}
    notes = (line for title, texts in lists.items() for line in (f"\n{title}", *(f"  {text}" for text in texts)))
    return "\n".join([*stories, *notes, "", *_figures(estimate)]).strip()
