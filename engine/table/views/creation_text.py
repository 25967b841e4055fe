"""The steps of making a character as text, for a seat that types its lines."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import fold, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.guidance import Ask
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.names import roster
from gloaming.engine.table.views.creation import Step, steps_of
from gloaming.engine.table.views.creation_rows import StepRow


def _headline(step: Step) -> str:
    mark = "·"
    if step.usual:
        mark = "✓" if step.fits else "◇"
    return f"{mark} {step.title}" + (f": {step.standing}" if step.standing else "")


def _unfinished(ask: Ask) -> str:
    return f"{ask.before}…{ask.after}"


def _lines_of(row: StepRow) -> Iterator[str]:
    if row.gauge:
        yield f"{row.label} {row.gauge.value}: {row.line}N"
        return
    yield f"{row.label}: {row.text}" if row.text else row.label
    for offer in row.offers:
        about = next((text for heading, text in offer.facts if not heading), "")
        line = offer.line or (_unfinished(offer.ask) if offer.ask else "")
        yield "  " + " · ".join(filter(None, [line, offer.note, about]))
    if row.ask:
        yield f"  {_unfinished(row.ask)}"
    if row.remove:
        yield f"  {row.remove}"


def guide_text(play: Play, who: Character, title: str) -> str:
    steps = steps_of(play, who)
    if not title:
        more = f"For a step's choices and their lines: guide {roster(play).handle(who.id)} STEP"
        return "\n".join([*map(_headline, steps), more])
    step = next((one for one in steps if fold(title) and fold(one.title).startswith(fold(title))), None)
    if step is None:
        raise Refusal(f"There is no step “{title[:40]}”. Choose {listed((one.title for one in steps), 'or', most=20)}.")
    head = [_headline(step), step.about, f"The rule: {step.usual}" if step.usual else ""]
    return "\n".join([*filter(None, head), *(line for row in step.rows for line in _lines_of(row))])
