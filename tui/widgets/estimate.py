"""How a simulated fight goes: the verdict, the rounds, who falls, what it costs, and a fight's log."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from gloaming.engine.model.text import counted
from gloaming.engine.simulator.estimate import VERDICTS, Estimate, Member, Story, Tally
from gloaming.engine.simulator.wording import interval_text, rounds_chart, share
from gloaming.tui.widgets.big_letters import big_letters
from gloaming.tui.widgets.gauges import bar
from gloaming.tui.widgets.text import (
    Line,
    Span,
    cells,
    columns,
    fit,
    flow,
    gap,
    indented,
    paragraph,
    rule,
    spread,
    width_of,
    wrap,
)

_GUTTER = 3
_SIDE_BY_SIDE = 68
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_INKS = {"win": "good", "loss": "bad", "undecided": "dim"}
_FILLS = {"win": "█", "loss": "▒", "undecided": "░"}
_WIDEST_NAME = 18
_AS_IT_STANDS = "As it stands"


def _shares(tally: Tally) -> dict[str, float]:
    return {"win": tally.win, "loss": tally.loss, "undecided": tally.undecided}


def _split_bar(tally: Tally, width: int) -> Line:
    line, total = Line(), 0.0
    for verdict, part in _shares(tally).items():
        total += part
        line.append(Span(_FILLS[verdict] * (round(total * width) - width_of(line)), _INKS[verdict]))
    return line


def _interval_mark(tally: Tally, width: int) -> Line:
    """Under the split bar, the stretch in which its edge truly lies."""
    low, high = (min(width - 1, round(end * width)) for end in tally.interval)
    mark = "├" + "─" * (high - low - 1) + "┤" if high > low else "│"
    label = f"{interval_text(tally)} to win"
    if high + 2 + len(label) <= width:
        return [gap(low), Span(f"{mark} {label}", "dim")]
    return [Span(f"{label} {mark}".rjust(high + 1), "dim")]


def _verdict(tally: Tally, width: int, *, is_roomy: bool) -> list[Line]:
    word, tone = tally.difficulty
    figures = [
        [Span(f"{_FILLS[verdict]} ", _INKS[verdict]), Span(share(part), "bold"), Span(f" {verdict}")]
        for verdict, part in _shares(tally).items()
    ]
    label = [Span(f" {word.upper()} ", f"{tone} bold reverse")]
    if not is_roomy:
        return [*flow([label, *figures], width, gap(3)), _split_bar(tally, width), _interval_mark(tally, width)]
    letters = big_letters(word, tone)
    left = width_of(letters[0])
    falls = [Span(f"Someone of ours goes down in {share(tally.falls)} of fights.", "dim")]
    beside = [*flow(figures, width - left - 5, gap(3)), [], falls]
    top = columns([letters, beside], [left, width - left - 5], gap(5))
    return [*top, [], _split_bar(tally, width), _interval_mark(tally, width)]


def _rounds(estimate: Estimate, width: int, height: int) -> list[Line]:
    bars = rounds_chart(estimate, max(1, width // 3))
    if any(len(label) > 2 for label, _ in bars):
        bars = rounds_chart(estimate, max(1, width // 6))
    step, most = min(6, width // len(bars)), max(sum(fights.values()) for _, fights in bars)
    lines = [rule(width, "Rounds", [Span(f"{estimate.rounds:.1f} on average", "dim")])]
    for level in reversed(range(height)):
        line = []
        for _, fights in bars:
            total = sum(fights.values())
            part = max(0, min(8, max(min(1, total), round(8 * height * total / most)) - 8 * level))
            # A cell takes the colour of the verdict at its middle, with the wins at the foot.
            depth, ink = min(total, (level + part / 16) * most / height), ""
            for verdict in VERDICTS:
                depth -= fights[verdict]
                ink = ink or (_INKS[verdict] if fights[verdict] and depth <= 0 else "")
            line.append(Span(_EIGHTHS[part] * (step - 1) + " ", ink))
        lines.append(line)
    return [*lines, [Span(label.center(step - 1).ljust(step), "dim") for label, _ in bars]]


def _falls(estimate: Estimate, width: int) -> list[Line]:
    everyone = (*estimate.ours, *estimate.theirs)
    names = min(_WIDEST_NAME, width // 3, max(cells(one.name) for one in everyone)) + 1
    costs = {label: max(4, len(label)) + 1 for label in estimate.cost}
    if width - names - sum(costs.values()) < 12:
        costs = dict.fromkeys(costs, 5)
    room = max(1, width - names - 5 - sum(costs.values()))

    def row(one: Member, role: str) -> Line:
        spent = (f"{one.spent[label]:.1f}" if one.spent.get(label) else "" for label in costs)
        figures = (Span(text.rjust(size), "special") for text, size in zip(spent, costs.values(), strict=True))
        name = fit([Span(one.name, "bold" if role == "bad" else "")], names - 1)
        return [*name, gap(1), *bar(one.down, room, role), Span(f"{share(one.down):>5}", "bold"), *figures]

    heads = "".join(label[: size - 1].rjust(size) for label, size in costs.items())
    return [
        [*rule(width - len(heads), "Goes down"), Span(heads, "dim")],
        *(row(one, "bad") for one in estimate.ours),
        *(row(one, "dim") for one in estimate.theirs),
    ]


def _what_if_row(name: str, tally: Tally, names: int, width: int) -> Line:
    label = fit([Span(name, "dim" if name == _AS_IT_STANDS else "")], names)
    if not tally.runs:
        return [*label, Span(" …", "faint")]
    word, tone = tally.difficulty
    win, verdict = Span(f"{share(tally.win):>5}", "bold"), Span(f" {word:<9}", f"{tone} bold")
    if (room := width - names - 25) < 10:
        return [*label, verdict, win]
    return [*label, verdict, gap(1), *_split_bar(tally, room), win, Span(f" {interval_text(tally):>8}", "dim")]


def _what_ifs(estimate: Estimate, width: int) -> list[Line]:
    """The fight as it stands goes between one foe fewer and one more."""
    rows = list(estimate.what_ifs.items())
    rows.insert(-1, (_AS_IT_STANDS, estimate.tally))
    names = max(1, min(width - 15, 2 * _WIDEST_NAME, max(cells(name) for name, _ in rows)))
    heading = rule(width, "What if", [Span("to win", "dim")])
    return [heading, *(_what_if_row(name, tally, names, width) for name, tally in rows)]


def result_lines(estimate: Estimate, width: int, height: int) -> list[Line]:
    """`height` is what is in sight at once. A taller screen gets large letters and a taller chart."""
    is_roomy = width >= 96 and height >= 26
    top = _verdict(estimate.tally, width, is_roomy=is_roomy)
    if width < _SIDE_BY_SIDE:
        return [*top, *_rounds(estimate, width, 4), [], *_falls(estimate, width), [], *_what_ifs(estimate, width)]
    left = (width - _GUTTER) * 4 // 9
    right = width - _GUTTER - left
    rounds = _rounds(estimate, left, max(3, min(10, height - len(top) - (8 if is_roomy else 6))))
    if not is_roomy:
        return top + columns([rounds + _what_ifs(estimate, left), _falls(estimate, right)], [left, right], gap(_GUTTER))
    middle = columns([rounds, _falls(estimate, right)], [left, right], gap(_GUTTER))
    return [*top, [], *middle, [], *_what_ifs(estimate, width)]


def progress_line(estimate: Estimate, width: int, state: str) -> Line:
    """`state` is what has become of a run that is not going on."""
    note = Span(f"{counted(estimate.tally.runs, 'fight')} · seed {estimate.seed}", "dim")
    if state:
        return spread([Span(state, "dim" if estimate.is_done else "mixed")], [note], width)
    room = max(1, width - cells(note.text) - 7)
    done = round(estimate.progress * room)
    gauge = [Span("━" * done, "accent"), Span("─" * (room - done), "faint"), Span(f"{estimate.progress:>5.0%}")]
    return spread(gauge, [note], width)


def story_lines(story: Story, width: int) -> list[Line]:
    lines = paragraph(story.summary, width, "bold")
    for blow in story.blows:
        if blow.kind == "round":
            lines += [[], rule(width, blow.text)]
        elif blow.kind == "turn":
            lines += wrap([Span("▶ ", "accent"), Span(blow.text, "bold")], width, 2)
        else:
            role = "dim" if blow.kind == "roll" else "" if blow.tone == "plain" else blow.tone
            lines += indented(paragraph(blow.text, width - 2, role, 2), 2)
    return lines


def bullet_lines(texts: Iterable[str], width: int) -> Sequence[Line]:
    return [line for text in texts for line in wrap([Span("• ", "accent"), Span(text)], width, 2)]
