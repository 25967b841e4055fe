"""Help at the roll line, for a script or for someone who types the word."""

from __future__ import annotations

from collections.abc import Callable

from gloaming.engine.model.command import Command
from gloaming.engine.model.seat import Seat
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play


def _topics(play: Play, commands: list[Command]) -> list[str]:
    return [*(known.name for known in commands), *play.tables["powers"].names, *play.tables["conditions"].names]


def help_command(usable_by: Callable[[Seat], list[Command]]) -> Command:
    @command(
        "help",
        "List the commands, or explain a command, a power, a condition or an item",
        example="help damage",
        access="anyone",
        previewed=False,
    )
    def explain(
        play: Play, command: str = arg.text(default="", offers=lambda play: _topics(play, usable_by(play.seat)))
    ) -> None:
        commands = usable_by(play.seat)
        if command:
            from gloaming.engine.table.views.explaining import explanation_of

            play.reply(explanation_of(play, command, commands))
            return
        play.reply(f"To roll, type a pool such as {' or '.join(play.system.example_rolls)}. For more: help NAME")
        for group in dict.fromkeys(known.group for known in commands):
            play.reply(f"\n{group}: {', '.join(known.name for known in commands if known.group == group)}")

    return explain.command
