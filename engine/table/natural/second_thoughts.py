"""Lines that can be read exactly, but whose exact reading is plainly not what was meant."""

from __future__ import annotations

import re
from collections.abc import Iterator

from gloaming.engine.model.errors import Refusal
from gloaming.engine.systems.framework.command_dice import RehearsalDice, Rehearsed
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.interpreter import play_line
from gloaming.engine.table.natural import openings
from gloaming.engine.table.natural.stuck import Stuck
from gloaming.engine.table.understanding import Attempt

_BEFORE_A_NEW_NAME = re.compile(r"(?:an? )?(?:new )?(?:character (?:called |named )?|(\w+ )?(?:called|named) )(?=\S)")


def _award(stuck: Stuck) -> Iterator[str]:
    """`award 3 xp to ann` is Ann's alone, and `xp` is no reason."""
    amount = next(place for place in range(stuck.after_verb, stuck.end) if stuck.is_number(place))
    reason = amount + 1 + (stuck.word(amount + 1) in ("xp", "experience"))
    is_unnamed = not any(map(stuck.word, range(stuck.after_verb, amount)))
    if is_unnamed and stuck.word(reason) == "to" and (name := stuck.name_at(reason + 1)):
        while stuck.tokens[name.end].text in (",", "and") and (more := stuck.name_at(name.end + 1)):
            name = name._replace(end=more.end)
        yield stuck.replaced(stuck.after_verb, name.end, stuck.text(*name), stuck.text(stuck.after_verb, amount + 1))
    elif reason > amount + 1:
        yield stuck.replaced(amount + 1, reason)


def _creation(stuck: Stuck) -> Iterator[str]:
    """`create a vampire called Nell`, and a clan that follows the name."""
    rest = stuck.text(stuck.after_verb)
    found = _BEFORE_A_NEW_NAME.match(rest)
    if found and (kind := (found[1] or "").strip()) in ("", *stuck.play.schema.kinds):
        yield stuck.replaced(stuck.after_verb, len(stuck.tokens) - 1, rest[found.end() :], kind)
    # In `create Mara Voss brujah`, the small letter shows that the last word is no surname.
    stocks = [stuck.play.tables[field.stock] for field in stuck.play.schema.stocked_fields]
    for place in range(stuck.after_verb + 1, stuck.end) if rest[:1].isupper() else ():
        word = stuck.text(place, place + 1)
        if word.islower() and stuck.word(place - 1) not in ("", "player") and any(table.find(word) for table in stocks):
            yield stuck.replaced(place, place, ",")


def _opponent(stuck: Stuck) -> Iterator[str]:
    """In `npc Sabbat vampire 6`, the small letter shows that the last word is no surname."""
    pool = next(place for place in range(stuck.after_verb + 1, stuck.end) if stuck.is_number(place))
    name, kind = stuck.text(stuck.after_verb, pool - 1), stuck.text(pool - 1, pool)
    if name[:1].isupper() and kind in stuck.play.schema.kinds:
        yield stuck.replaced(pool - 1, pool + 1, stuck.text(pool, pool + 1), kind)


def _addition(stuck: Stuck) -> Iterator[str]:
    """In `add ann a sword` and `add ann to the fight`, the small word is not short for armour or a Touchstone."""
    name = stuck.name_at(stuck.after_verb)
    if stuck.word(place := name.end if name else stuck.after_verb) in ("a", "an"):
        yield stuck.replaced(place, place + 1)
    elif stuck.word(place) == "to":
        yield from openings.notation(stuck)


def _is_refused(stuck: Stuck, read: Attempt) -> bool:
    play = stuck.play
    trial = Play(play.state, play.system, play.tables, play.commands, play.history, play.seat, RehearsalDice(play.seat))
    trial.actor = play.actor
    try:
        assert read.parsed is not None
        play_line(trial, read.parsed)
    except Rehearsed:
        return False
    except Refusal:
        return True
    return False


def meant_instead(stuck: Stuck, read: Attempt, *, is_exact: bool) -> Iterator[str]:
    assert stuck.command is not None
    if rule := {"add": _addition, "award": _award, "create": _creation, "npc": _opponent}.get(stuck.command.name):
        yield from rule(stuck)
    elif stuck.command.name == "grab":
        # To grab a person is to grapple.
        name = stuck.name_at(stuck.after_verb + (stuck.word(stuck.after_verb) == "the"))
        if name and name.end == stuck.end and not is_exact:
            yield stuck.replaced(stuck.body, stuck.after_verb, "grapple")
    # `dodge` answers an attack that waits, unless it works as the command that it has always been.
    elif (answers := list(openings.bare_answer(stuck))) and (not is_exact or _is_refused(stuck, read)):
        yield from answers
