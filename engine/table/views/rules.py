"""What a front end needs to know of the rule system and its commands."""

from __future__ import annotations

from typing import NamedTuple

from gloaming.engine.dice.request import RollOption
from gloaming.engine.model.command import REQUIRED, Command
from gloaming.engine.systems.framework.play import Play


class RulesView(NamedTuple):
    """What a front end needs to know of the rule system.

    `example_rolls` are one with no sheet and one with traits. A table that is `rolls_only` has no chronicle.
    """

    system: str
    rolls_only: bool
    example_rolls: tuple[str, str]
    options: tuple[RollOption, ...]
    count_word: str
    difficulty_word: str
    kinds: tuple[str, ...]
    damage_types: tuple[str, ...]
    may_enter_dice: bool


class CommandView(NamedTuple):
    """A command as help and the palette show it.

    One that has an `actor` is done by a character. One that `needs_more` is not whole without an argument.
    """

    name: str
    summary: str
    usage: str
    example: str
    group: str
    key: str
    actor: bool
    needs_more: bool
    parameters: tuple[str, ...]


def rules_view(play: Play, *, rolls_only: bool) -> RulesView:
    system = play.system
    return RulesView(
        system.key,
        rolls_only,
        system.example_rolls,
        system.options,
        system.count_word,
        system.difficulty_word,
        tuple(play.schema.kinds),
        tuple(play.schema.health.types),
        play.has_authority or bool(play.house_rule("entered_dice")),
    )


def command_view(command: Command) -> CommandView:
    return CommandView(
        command.name,
        command.summary,
        command.usage,
        command.example,
        command.group,
        command.key,
        command.actor,
        any(param.default is REQUIRED for param in command.params),
        tuple(param.name for param in command.params),
    )
