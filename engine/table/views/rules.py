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
        system=system.key,
        rolls_only=rolls_only,
        example_rolls=system.example_rolls,
        options=system.options,
        count_word=system.count_word,
        difficulty_word=system.difficulty_word,
        kinds=tuple(play.schema.kinds),
        damage_types=tuple(play.schema.health.types),
        may_enter_dice=play.has_authority or bool(play.house_rule("entered_dice")),
    )


def command_view(command: Command) -> CommandView:
    return CommandView(
        name=command.name,
        summary=command.summary,
        usage=command.usage,
        example=command.example,
        group=command.group,
        key=command.key,
        actor=command.actor,
        needs_more=any(param.default is REQUIRED for param in command.params),
        parameters=tuple(param.name for param in command.params),
    )
