"""The fight as one seat sees it."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from gloaming.engine.fight.order import Fight
from gloaming.engine.model.command import REQUIRED, Command
from gloaming.engine.model.errors import Refusal
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.actions import budget_of, check_can_act, check_can_do, is_down
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.views.cast import CastRow


class Budget(NamedTuple):
    """How many of one kind of action a combatant has left this turn."""

    action: str
    left: int
    total: int


class CombatantRow(NamedTuple):
    """One line of the order of turns.

    `labels` are words such as a side, a position or a declared action.
    """

    cast_row: CastRow
    score: int
    current: bool
    done: bool
    holding: bool
    out: bool
    budget: tuple[Budget, ...]
    labels: tuple[str, ...]
    is_scored: bool = True


class FightView(NamedTuple):
    """The fight as one seat sees it.

    `current` is an id, and empty while it is the turn of someone whom the seat cannot see. `declaring` is the ids of
    those who have yet to declare their actions, next first.
    """

    round: int
    pass_number: int
    current: str
    rows: tuple[CombatantRow, ...]
    facts: dict[str, str]
    steps: tuple[str, ...]
    declaring: tuple[str, ...] = ()


class ActionView(NamedTuple):
    """A command for the Combat screen. `blocked` says why the actor cannot use it now.

    `line` is whole unless it `needs_more`. One that `targets` takes a character's handle next, as the argument that
    is called `target`. One with an `actor` is done by the character, and not just by the seat.
    """

    key: str
    name: str
    summary: str
    cost: str
    line: str
    needs_more: bool
    targets: bool
    blocked: str
    actor: bool = False
    target: str = ""
    group: str = ""


class TurnView(NamedTuple):
    """The names of a player's characters that the fight waits for: the one `acting`, and the one `declaring`.

    `mark` differs from one turn of theirs to the next.
    """

    acting: str = ""
    declaring: str = ""
    mark: str = ""


def turn_view(play: Play, row_of: Callable[[str], CastRow | None]) -> TurnView:
    if play.seat.is_storyteller or (fight := play.fight) is None:
        return TurnView()
    awaited = next(filter(None, (row_of(who.id) for who in play.system.fight.yet_to_declare(play))), None)
    turn, current = TurnView(declaring=awaited.name if awaited and awaited.mine else ""), row_of(fight.current)
    if current and current.mine:
        return turn._replace(acting=current.name, mark=f"{fight.round} {fight.pass_number} {current.name}")
    return turn


def fight_view(play: Play, fight: Fight, row_of: Callable[[str], CastRow | None]) -> FightView:
    rows, done, holding, current = [], fight.done, fight.holding, fight.current
    for who in play.combatants():
        if row := row_of(who.id):
            budget = budget_of(play, who) if row.open else {}
            left = {action: max(0, total - fight.spent(who.id, action)) for action, total in budget.items()}
            rows.append(
                CombatantRow(
                    row,
                    fight.score(who.id),
                    current=who.id == current,
                    done=who.id in done,
                    holding=who.id in holding,
                    out=is_down(play, who),
                    budget=tuple(Budget(action, left[action], total) for action, total in budget.items()),
                    labels=tuple(map(play.worded, fight.labels(who.id).values())),
                    is_scored=play.system.fight.is_scored(who),
                )
            )
    seen = current if row_of(current) else ""
    awaited = [row for who in play.system.fight.yet_to_declare(play) if (row := row_of(who.id))]
    facts = {"To declare": ", ".join(row.name for row in awaited)} if awaited else {}
    facts |= {play.worded(heading): play.worded(text) for heading, text in fight.facts.items()}
    declaring = tuple(row.id for row in awaited)
    return FightView(
        round=fight.round,
        pass_number=fight.pass_number,
        current=seen,
        rows=tuple(rows),
        facts=facts,
        steps=play.system.fight.steps,
        declaring=declaring,
    )


def _refusal(play: Play, check: Callable[[], object]) -> str:
    try:
        check()
    except Refusal as refusal:
        return play.worded(str(refusal))
    return ""


def _blocked(play: Play, who: Character | None, command: Command, by_cost: dict[str, str]) -> str:
    """`by_cost` gathers why each kind of action cannot be taken, which is the same for every command."""
    # The rules of turns are no part of the first screen.
    from gloaming.engine.systems.shared_commands.fights import hold, next_turn

    if command.run in (next_turn, hold) and (fight := play.fight):
        current = play.find(fight.current)
        if not (play.has_authority or (current and play.controls(current))):
            return play.worded(f"It is not {who}'s turn.") if who else "It is not your turn."
    if not command.actor:
        return ""
    if who is None:
        return "There is no character to do that."
    if command.cost and command.cost not in by_cost:
        by_cost[command.cost] = _refusal(play, partial(check_can_act, play, who, command.cost))
    return _refusal(play, partial(check_can_do, play, who, command)) or by_cost.get(command.cost, "")


def action_views(play: Play, commands: Iterable[Command], actor: CastRow | None, *, every: bool) -> list[ActionView]:
    who = play.character(actor.id) if actor else None
    views, by_cost = [], dict[str, str]()
    for command in commands:
        is_listed = command.key or command.cost or (every and (command.actor or command.kinds))
        if is_listed and (who is None or (who.has_part(command.kinds) and command.relevant(play, who))):
            first = next((param for param in command.arguments if param.is_typed and not param.floats), None)
            target = first.name if first and first.kind == "character" else ""
            speaker = f"{actor.handle}: " if actor and command.actor else ""
            views.append(
                ActionView(
                    key=command.key,
                    name=command.name,
                    summary=command.summary,
                    cost=command.cost or command.usual_cost,
                    line=speaker + command.name,
                    needs_more=any(param.kind == "mods" or param.default is REQUIRED for param in command.arguments),
                    targets=bool(target),
                    blocked=_blocked(play, who, command, by_cost),
                    actor=bool(speaker),
                    target=target,
                    group=command.group,
                )
            )
    return views
