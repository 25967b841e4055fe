"""Playing one parsed line for a seat."""

from __future__ import annotations

from gloaming.engine.model import limits
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.invocation import NO_DICE, ParsedLine
from gloaming.engine.model.text import clean
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.performing import play_typed
from gloaming.engine.systems.framework.play import Play


def checked_line(line: str) -> str:
    if len(line) > limits.LINE:
        raise Refusal(f"A line has at most {limits.LINE} characters.")
    return clean(line)


def default_actor(play: Play, selected: str) -> Character | None:
    """The selected character, else the current combatant, else a player's first: whichever the seat controls."""
    fight = play.fight
    for who in (play.find(selected), play.find(fight.current if fight else "")):
        if who and play.controls(who):
            return who
    return None if play.seat.is_storyteller else next(filter(play.controls, play.party()), None)


def play_line(play: Play, line: ParsedLine) -> None:
    play.authority = play.authority._replace(forced=line.forced)
    play.report.note = line.note
    if line.secret:
        play.keep_secret("" if play.seat.is_storyteller else play.seat.name)
    if line.entered != NO_DICE and not play.has_authority and not play.house_rule("entered_dice"):
        raise Refusal("At this table only the Storyteller enters real dice.")
    play.dice.enter(line.entered)
    if play.house_rule("approve_edits"):
        from gloaming.engine.table.approval import play_under_approval

        play_under_approval(play, line.invocations)
    else:
        for invocation in line.invocations:
            play_typed(play, invocation)
    play.dice.check_all_used()
    link = play.report.link
    amends = link.entry if link and link.kind == "amend" else 0
    play.system.line_played(play, [roll for roll in play.report.rolls if not roll.kept], amends)
