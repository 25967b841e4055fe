"""Who may act, and a turn's budget of actions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from gloaming.engine.model.command import Command
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import key_of, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.conditions import check_free_to, end_conditions
from gloaming.engine.systems.framework.play import Play

FREE = "free"
FIGHT = "Fight"
# The settings of a command that a character uses in a fight.
IN_A_FIGHT: Mapping[str, Any] = {"group": FIGHT, "kind": "fight", "actor": True}


def _price(play: Play, cost: str) -> Mapping[str, int]:
    return play.system.fight.prices.get(cost, {cost: 1})


def budget_of(play: Play, who: Character) -> dict[str, int]:
    """How many actions of each kind the character's turn holds, with any effects on that."""
    budget = play.system.fight.budget(play, who)
    return {action: max(0, who.changed(f"actions.{key_of(action)}", held)) for action, held in budget.items()}


def actions_left(play: Play, who: Character) -> dict[str, int]:
    budget = budget_of(play, who)
    if (fight := play.fight_of(who)) is None or not fight.about(who.id, "spent"):
        return budget
    return {action: max(0, held - fight.spent(who.id, action)) for action, held in budget.items()}


def is_down(play: Play, who: Character) -> bool:
    return who.cached("is down", lambda: play.system.fight.is_out(who))


def check_up(play: Play, who: Character) -> None:
    """The one answer to whether a character can act at all, in a fight or out of one.

    The table asks it for the actor of every command. A handler asks it for anyone else who must do something.
    """
    if is_down(play, who):
        helpless = next((held.name for held in who.conditions if held.helpless), "")
        because = f" ({helpless})" if helpless else ""
        play.forbid(f"{who} is down{because}, and cannot act.")


def check_can_do(play: Play, who: Character, command: Command, targets: Iterable[Character] = ()) -> None:
    if not command.even_down:
        check_up(play, who)
    for target in (None, *targets):
        check_free_to(play, who, command.name, *command.tags, target=target)


def check_other(who: Character, target: Character | None) -> None:
    if who == target:
        raise Refusal(f"Name someone other than {who}.")


def check_can_act(play: Play, who: Character, cost: str, *, any_turn: bool = False) -> None:
    """Whether the character may take that kind of action now."""
    check_up(play, who)
    if cost == FREE:
        return
    fight = play.fight_of(who)
    if fight and fight.current != who.id and not any_turn:
        holding = " Step in with: act" if who.id in fight.holding else ""
        play.forbid(f"It is not {who}'s turn.{holding}")
    check_free_to(play, who, cost)
    left = actions_left(play, who)
    if fight and any(left.get(action, 0) < number for action, number in _price(play, cost).items()):
        lacking = cost if cost.endswith("action") else f"{cost} action"
        play.forbid(f"{who} has no {lacking} left this turn.")
    if fight and not any_turn:
        play.system.fight.check_action(play, who)


def check_within_reach(play: Play, who: Character, targets: list[Character]) -> None:
    """From outside a fight a player would have no turn to wait for, and no limit on actions."""
    if not play.has_authority and not play.fight_of(who) and any(map(play.fight_of, targets)):
        play.forbid(f"{who} is not in the fight. Ask the Storyteller to bring them in.")


def use_action(play: Play, who: Character, cost: str, *, any_turn: bool = False) -> None:
    """Spend an action if the character is in a fight. The table does this for a command that declares a `cost`."""
    check_can_act(play, who, cost, any_turn=any_turn)
    if (fight := play.fight_of(who)) and cost != FREE:
        if not any_turn:
            play.system.fight.acts(play, who)
        for action, number in _price(play, cost).items():
            fight.spend(who.id, action, number)


@contextmanager
def acting_under_the_rules(
    play: Play, command: Command, targets: list[Character], *, checked: bool, charged: bool
) -> Iterator[None]:
    """Around a character's command: whether they can, what it uses up, and the conditions that it ends."""
    who, doing = play.who, {command.name, *command.tags}
    if not who.has_part(command.kinds):
        raise Refusal(f"{who} is no {listed(command.kinds, 'or')}.")
    if checked:
        check_can_do(play, who, command, targets)
    if charged and command.cost:
        check_within_reach(play, who, targets)
        use_action(play, who, command.cost)
    ending = {held.name for held in who.conditions if not doing.isdisjoint(held.ended_by)}
    yield
    if ending and play.find(who.id):
        end_conditions(play, who, lambda held: held.name in ending)
