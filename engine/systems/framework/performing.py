"""Playing one invocation: the checks that come before every handler, and what follows every one."""

from __future__ import annotations

from collections.abc import Mapping

from gloaming.engine.model.invocation import Invocation
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.invocations import arguments_of, character_at_table
from gloaming.engine.systems.framework.play import Play


def _play(play: Play, invocation: Invocation, *, checked: bool, charged: bool) -> None:
    command, before = play.commands.named(invocation.command), play.state
    args = arguments_of(play, command, invocation)
    play.actor = character_at_table(play, invocation.actor) if invocation.actor else None
    play.speaker = play.actor if invocation.named else None
    if command.actor:
        # Imported here and below, since a quick roll has no character and changes nothing.
        from gloaming.engine.systems.framework.actions import acting_under_the_rules

        with acting_under_the_rules(play, command, _characters_among(args), checked=checked, charged=charged):
            command.run(play, **args)
    else:
        command.run(play, **args)
    _react_to_rolls(play)
    # An undo puts back exactly what was there.
    if play.state is not before and command.kind != "undo":
        from gloaming.engine.systems.framework.settling import settle

        settle(play, before)


def _react_to_rolls(play: Play) -> None:
    """Only now is each roll judged for good. A roll that a trigger makes sets off no more."""
    if rolls := [roll for roll in play.report.fresh_rolls if roll.pool.who_id]:
        from gloaming.engine.systems.framework.triggers import react_to_roll

        for roll in rolls:
            react_to_roll(play, roll)
    play.report.fresh_rolls = []


def _characters_among(args: Mapping[str, object]) -> list[Character]:
    values = (one for value in args.values() for one in (value if isinstance(value, list) else [value]))
    return [one for one in values if isinstance(one, Character)]


def play_typed(play: Play, invocation: Invocation) -> None:
    """As a seat's own line: on that seat's authority, and at its cost in actions."""
    _play(play, invocation, checked=True, charged=True)


def perform(play: Play, invocation: Invocation) -> None:
    """For a rule or a prompt: with the Storyteller's authority, and using up no action."""
    with play.acting(play.actor, for_the_rules=True):
        _play(play, invocation, checked=True, charged=False)


def resume(play: Play, invocation: Invocation) -> None:
    """Go on with an action that was allowed and paid for when it was declared."""
    with play.acting(play.actor, for_the_rules=True):
        _play(play, invocation, checked=False, charged=False)
