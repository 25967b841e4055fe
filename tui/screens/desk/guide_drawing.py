"""The guide's tabs, a step's heading, an explanation and the review."""

from __future__ import annotations

from gloaming.engine.systems.framework.guidance import Facts
from gloaming.engine.table.views.creation import Step
from gloaming.tui.widgets.text import SPACE, Line, Span, at_most, clip, flow, gap, joined, paragraph, rule, styled, wrap

_WIDEST_FOR_ONE_LINE = 90


def _mark(step: Step) -> Span:
    return Span("·", "dim") if not step.usual else Span("✓", "good") if step.fits else Span("◇", "mixed")


def tabs(steps: list[Step], current: int, width: int) -> list[Line]:
    """Where room is short, only this step and the next have their titles."""
    titles, marks = [*(step.title for step in steps), "Review"], [*map(_mark, steps), Span("·", "dim")]

    def tab(place: int, *, is_titled: bool) -> Line:
        title = Span(titles[place], "heading bold underline" if place == current else "dim")
        return styled([marks[place], *([SPACE, title] if is_titled else [])], click=f"step:{place}")

    whole = flow((tab(place, is_titled=True) for place in range(len(titles))), width, gap(2))
    if len(whole) == 1 or width > _WIDEST_FOR_ONE_LINE:
        return [*whole, []]
    near = range(current, current + (2 if width > 60 else 1))
    return at_most([joined((tab(place, is_titled=place in near) for place in range(len(titles))), SPACE)], 1, width)


def _labelled(label: str, text: str, role: str, width: int) -> list[Line]:
    return wrap([Span(label.ljust(5), "dim"), Span(text[:1].upper() + text[1:], role)], width, 5)


def heading(step: Step, width: int, *, is_brief: bool, is_choosing: bool = False) -> list[Line]:
    verdict = Span("done", "good") if step.fits else Span("to do", "mixed")
    lines = [rule(width, step.title, [verdict] if step.usual else [])]
    lines += paragraph(step.about, width) if step.about and not is_brief else []
    # Where there is nothing to count, the rows say it all.
    is_counted = any(row.gauge or row.adds for row in step.rows)
    if step.usual and is_counted and not is_brief:
        lines += _labelled("Rule", step.usual, "", width)
    if step.usual and (step.todo or not is_brief) and (is_counted or (step.todo and not is_choosing)):
        lines += at_most(_labelled("Now", step.standing, f"{verdict.role} bold", width), 2 if is_brief else 3, width)
    return lines if is_brief else [*lines, rule(width)]


def explanation(facts: Facts, width: int, *, is_spaced: bool = False) -> list[Line]:
    lines: list[Line] = []
    for label, text in facts:
        lines += [[]] if is_spaced and lines else []
        lines += wrap([*([Span(f"{label}: ", "accent")] if label else []), Span(text)], width)
    return lines


def left_to_do(steps: list[Step], current: Step, width: int) -> list[Line]:
    lines = [
        styled(clip([Span(f"{step.title}  "), Span(step.todo or step.usual, "dim")], width), click=f"step:{place}")
        for place, step in enumerate(steps)
        if not step.fits and step is not current
    ]
    return [rule(width, "Also to do"), *lines] if lines else []


def review(steps: list[Step], width: int) -> list[Line]:
    is_usual = all(step.fits for step in steps)
    verdict = "All is by the rules." if is_usual else "◇ is unfinished or unusual, which is the Storyteller's to allow."
    lines = paragraph(f"{verdict} Enter opens the sheet.", width, "good" if is_usual else "")
    for place, step in enumerate(steps):
        if step.usual:
            rule_too = f" · the rule: {step.usual}" if not (step.fits or step.todo) else ""
            standing = Span(step.standing + rule_too, "dim" if step.fits else "mixed")
            line = styled([_mark(step), Span(f" {step.title}  ", "bold"), standing], click=f"step:{place}")
            lines += at_most(wrap(line, width, 2), 1 if step.fits else 4, width)
    return lines
