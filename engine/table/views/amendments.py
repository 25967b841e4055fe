"""What can still be done to a character's last roll, such as a re-roll. It is found by rehearsing the commands."""

from __future__ import annotations

from typing import NamedTuple

from gloaming.engine.dice.reader import Reader
from gloaming.engine.model.command import REQUIRED, Command
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Die
from gloaming.engine.systems.framework.amend import last_roll
from gloaming.engine.systems.framework.command_dice import Rehearsed
from gloaming.engine.systems.shared_commands.roll import ROLLING
from gloaming.engine.table.interpreter import play_line
from gloaming.engine.table.views.drafts import Draft, line_of
from gloaming.engine.table.views.seat import SeatView


class Amendment(NamedTuple):
    """A command for the roll. With a `parameter`, that takes the faces of up to `most` of the `pickable` dice."""

    command: str
    summary: str
    parameter: str = ""
    pickable: tuple[bool, ...] = ()
    most: int = 0


class LastRoll(NamedTuple):
    """A character's last roll, with what can still be done to it."""

    entry: int
    dice: tuple[Die, ...]
    amendments: tuple[Amendment, ...]


def _amends(view: SeatView, draft: Draft) -> bool:
    """A new roll stops a rehearsal with its pool, and a change to an old one stops it with none."""
    play = view.rehearsal(draft.character)
    try:
        play_line(play, view.parser(play).parse(Reader(line_of(view, draft))))
    except Rehearsed as stop:
        return stop.pool is None
    except Refusal:
        pass
    return False


def _amendment(view: SeatView, command: Command, character_id: str, dice: tuple[Die, ...]) -> Amendment | None:
    draft, found = Draft(command=command.name, character=character_id), Amendment(command.name, command.summary)
    parameter = next((param.name for param in command.params if param.kind == "number" and param.many), "")
    if not parameter:
        return found if _amends(view, draft) else None

    def takes(faces: list[int]) -> bool:
        return _amends(view, draft._replace(values={parameter: faces}))

    allowed = {face for face in {die.face for die in dice} if takes([face])}
    # A face names an ordinary die before a special one.
    ordinary = {die.face for die in dice if not die.special}
    pickable = tuple(die.face in allowed and not (die.special and die.face in ordinary) for die in dice)
    faces, most = [die.face for die, is_free in zip(dice, pickable, strict=True) if is_free], 0
    while most < len(faces) and takes(faces[: most + 1]):
        most += 1
    return found._replace(parameter=parameter, pickable=pickable, most=most) if most else None


def last_roll_view(view: SeatView, character_id: str) -> LastRoll | None:
    """With no character, the seat's own last roll."""
    try:
        past = last_roll(view.rehearsal(character_id))
    except Refusal:
        return None
    # A hidden character's roll stays unseen even by a player who has taken that character over since.
    if past.roll.hidden and not view.seat.is_storyteller:
        return None
    commands = (one for one in view.commands if one.group == ROLLING and one.previewed)
    whole = (one for one in commands if all(param.default is not REQUIRED for param in one.params))
    found = (_amendment(view, command, character_id, past.roll.dice) for command in whole)
    return LastRoll(past.entry.id, past.roll.dice, tuple(filter(None, found)))
