"""Everything that a fight uses, as lists to choose from: the commands, and what their arguments may be."""

from __future__ import annotations

from typing import NamedTuple

from gloaming.engine.model.command import Command, Param
from gloaming.engine.model.text import counted, fold
from gloaming.engine.systems.framework.actions import FIGHT
from gloaming.engine.table.views.controls import Option, Parameter, parameters_of
from gloaming.engine.table.views.drafts import Draft, command_of
from gloaming.engine.table.views.fight import ActionView
from gloaming.engine.table.views.seat import SeatView

# A fight uses the whole group of each of these commands, and each of the others alone.
_WITH_THEIR_GROUPS = ("roll", "damage", "answer")
_ALONE = ("end", "undo", "redo", "npc", "spawn", "hide", "reveal")
_TIMES = ("1 turn", "2 turns", "3 turns", "5 turns", "1 minute", "10 minutes", "1 hour", "8 hours", "1 day", "7 days")
_MOST_DICE = 20
_MOST_NUMBERS = 40
_AIMED_MOVE, _OTHER_MOVE, _HAS_KEY, _RUNS_THE_FIGHT, _THE_REST = range(5)


class MenuItem(NamedTuple):
    """One command in the menu of all that a fight uses.

    `action` is how the actor stands toward it, if it is theirs to do. Otherwise it may not be `apt` just now. One that
    `has_actor` hangs on who does it, and one that `is_whole` has nothing to choose.
    """

    name: str
    summary: str
    group: str
    action: ActionView | None
    apt: bool
    has_actor: bool
    is_whole: bool


class MenuArgument(NamedTuple):
    """A parameter, with `choices` of whatever kind it is. One that `is_open` takes other words or numbers too.

    One that `repeats` may hold a choice twice, and each character of one that `is_scored` may be given a score.
    """

    parameter: Parameter
    choices: tuple[Option, ...]
    many: bool
    is_open: bool
    repeats: bool
    is_scored: bool


def _is_a_move(command: Command) -> bool:
    return bool(command.key or command.cost or command.usual_cost) or command.kind == "fight" or command.group == FIGHT


def _has_actor(command: Command) -> bool:
    kinds = {param.kind for param in command.arguments}
    is_about_nobody = "character" not in kinds and "scores" not in kinds
    return command.actor or bool(kinds & {"mods", "pool"}) or bool(command.key and kinds and is_about_nobody)


def _rank(command: Command, action: ActionView | None) -> int:
    if action and action.cost:
        return _AIMED_MOVE if action.targets else _OTHER_MOVE
    if command.key:
        return _HAS_KEY
    return _RUNS_THE_FIGHT if command.group == FIGHT or command.name == "end" else _THE_REST


def _place_in_menu(command: Command, item: MenuItem) -> tuple[bool, bool, int, bool, str]:
    """A key to sort by. Of what cannot be done now, what is not the actor's to do at all comes last."""
    rank, is_out_of_reach = _rank(command, item.action), not (item.apt or item.action)
    return not item.apt, is_out_of_reach, rank, not command.key, command.group if rank == _THE_REST else ""


def fight_menu(view: SeatView, selected: str) -> list[MenuItem]:
    """The actor's moves, then what runs the fight, then the rest by group. What cannot be done now comes last."""
    commands = view.commands
    groups = {one.group for one in commands if _is_a_move(one) or one.name in _WITH_THEIR_GROUPS}
    actions = {action.name: action for action in view.actions(selected, every=True)}
    ranked = []
    for command in commands:
        if command.group in groups or command.name in _ALONE:
            action = actions.get(command.name)
            is_apt = not action.blocked if action else not (command.actor or command.kinds or command.key)
            item = MenuItem(
                name=command.name,
                summary=command.summary,
                group=command.group,
                action=action,
                apt=is_apt,
                has_actor=_has_actor(command),
                is_whole=not (command.params or command.mods),
            )
            ranked.append((_place_in_menu(command, item), item))
    return [item for _, item in sorted(ranked, key=lambda pair: pair[0])]


def _traits(view: SeatView, draft: Draft, param: Param) -> tuple[Option, ...]:
    """Those of the actor, or of whoever the pool is `of`; and then plain numbers of dice."""
    named = draft.values.get(param.of, ())
    handles = [named] if isinstance(named, str | int) else named
    row = view.row(view.find(str(handles[0]))) if handles else view.actor(draft.character)
    sheet = view.sheet(row.id) if row else None
    traits = []
    for one in (row for band in (sheet.bands if sheet else ()) for block in band for row in block.rows):
        if one.trait and one.gauge:
            traits.append(Option(one.trait, f"{one.label} {one.gauge.value}"))
            traits += [Option(word, f"{one.label} ({name})") for name, word in one.specialties]
    if not traits:
        fields = view.play.schema.fields.values()
        traits = [Option(fold(field.label), field.label) for field in fields if field.rolls and not field.kinds]
    return (*traits, *(Option(str(dice), counted(dice, "die", "dice")) for dice in range(1, _MOST_DICE + 1)))


def _blank(view: SeatView, draft: Draft, param: Param, parameter: Parameter) -> MenuArgument:
    choices = parameter.choices
    if parameter.kind == "pool":
        choices = _traits(view, draft, param)
    elif parameter.kind == "duration":
        choices = tuple(Option(time, time) for time in _TIMES)
    elif parameter.kind == "number":
        numbers = range(max(param.low, -_MOST_NUMBERS // 4), min(param.high, max(param.low, 0) + _MOST_NUMBERS) + 1)
        choices = tuple(Option(str(number), str(number)) for number in numbers)
    elif parameter.kind == "character" and not choices:
        choices = tuple(Option(row.handle, row.name) for row in map(view.row, view.cast) if row)
    return MenuArgument(
        parameter,
        choices,
        many=param.many or param.is_list or parameter.kind == "pool",
        is_open=parameter.kind in ("name", "text", "number", "duration"),
        repeats=param.is_list or (param.many and parameter.kind != "character"),
        is_scored=param.kind == "scores",
    )


def blanks_of(view: SeatView, draft: Draft) -> list[MenuArgument]:
    params = command_of(view, draft.command).params
    return [_blank(view, draft, *pair) for pair in zip(params, parameters_of(view, draft), strict=True)]
