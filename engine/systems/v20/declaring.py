"""The commands that say what a turn is for: one action, several, a move or another weapon."""

from __future__ import annotations

import re

from gloaming.engine.fight.order import Fight
from gloaming.engine.model import limits
from gloaming.engine.model.errors import Incomplete, Refusal
from gloaming.engine.model.invocation import NO_DICE
from gloaming.engine.model.text import fold, words_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import FIGHT, budget_of, check_up, use_action
from gloaming.engine.systems.framework.conditions import check_free_to, end_conditions, inflict
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.performing import play_typed
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.weapons import draw_command
from gloaming.engine.systems.v20 import split_pools
from gloaming.engine.systems.v20.declared_actions import ATTACKS, RELOAD, actions_in, attacks_in, parts_of
from gloaming.engine.systems.v20.defence import intent_of
from gloaming.engine.systems.v20.extra_actions import check_unsplit
from gloaming.engine.systems.v20.health import is_down
from gloaming.engine.systems.v20.sheet import DEFENCES
from gloaming.engine.systems.v20.split_turns import split_turn
from gloaming.engine.systems.v20.turn_state import DECLARED, DECLARED_WORDS, INTENT, has_declared
from gloaming.engine.systems.v20.weapons import (
    BARE_HANDS,
    DISARMED,
    at_hand,
    draw_weapon,
    other_weapon_names,
    weapon_names,
)

_SETTINGS = {"group": FIGHT, "kind": "fight"}
_MOST_ACTIONS = 10
_DICE = re.compile("[1-9][0-9]{0,2}")
# After a combatant's name, one of these shows that the declaration is theirs: `declare rook attacks ana`.
_SAID_OF_SOMEONE = re.compile(r"(?:will|is|attack|dodge|block|parry|\w+[^s\W]s)\b", re.IGNORECASE)


def _declarer(play: Play) -> Character:
    """The Storyteller's lines fall to whoever acts first, who is the last to declare. So these go to the next."""
    fight = play.fight
    if fight and play.seat.is_storyteller and not play.speaker and (not play.actor or play.actor.id == fight.current):
        return next(iter(play.system.fight.yet_to_declare(play)), None) or play.who
    return play.who


def _can_declare(play: Play, who: Character) -> bool:
    if (fight := play.fight_of(who)) is None:
        return False
    if play.seat.is_storyteller and who.id == fight.current and play.system.fight.yet_to_declare(play):
        return True
    return not (has_declared(fight, who) or fight.spent(who.id, "action") or who.id in fight.done or is_down(who))


def _fight_to_declare_in(play: Play, who: Character) -> Fight:
    if (fight := play.fight_of(who)) is None:
        raise Refusal(f"{who} is not in a fight. Outside one, several actions at once are: split POOL, POOL")
    check_up(play, who)
    check_unsplit(play, who)
    if fight.spent(who.id, "action"):
        play.forbid(f"{who} has acted this turn already.")
    elif DECLARED in fight.labels(who.id):
        play.forbid(f"{who} has declared already, and can now switch only to a defence.")
    return fight


def _named_declarer(play: Play, action: str) -> tuple[Character, str]:
    """Who declares, and what. The Storyteller may give the name after the word `declare`."""
    name, _, rest = action.partition(" ")
    if play.seat.is_storyteller and not play.speaker and _SAID_OF_SOMEONE.match(rest):
        named = [who for who in play.combatants() if fold(name) in (who.id, *words_of(who.name))]
        if len(named) == 1:
            return named[0], rest
    return _declarer(play), action


def _declare(play: Play, who: Character, action: str) -> None:
    """One that names more attacks and defences than the turn has actions splits the turn."""
    fight = _fight_to_declare_in(play, who)
    if len(action) > limits.NAME:
        raise Refusal(f"A declaration has at most {limits.NAME} characters.")
    split_pools.plan(play, who, [])
    fight.keep(who.id, (DECLARED_WORDS,), action)
    actions = actions_in(play, who, action, takes_pools=False) if parts_of(action)[1:] else []
    if len(actions) > max(1, budget_of(play, who)["action"]):
        split_turn(play, who, actions)
        return
    fight.set_label(who.id, DECLARED, action)
    fight.keep(who.id, (INTENT,), intent_of(action))
    play.tell(f"{who} declares: {action}")


@command(
    "declare",
    "Say what you will do this turn; the slowest declares first",
    example="declare run for the stairs",
    key="D",
    relevant=_can_declare,
    **_SETTINGS,
)
def declare(play: Play, action: str = arg.text(offers=("attack", *DEFENCES))) -> None:
    _declare(play, *_named_declarer(play, action))


@command(
    "intend",
    "Declare an action if its turn is still to come, and otherwise take it now",
    example="intend attack NAME",
    actor=True,
    **_SETTINGS,
)
def intend(play: Play, action: str = arg.text(), forced: bool = arg.forced()) -> None:
    who, fight = play.who, play.fight_of(play.who)
    is_waiting = fight and who.id != fight.current and who.id not in fight.done
    if is_waiting and not forced:
        _declare(play, who, action)
        return
    line = play.commands.parse(play, action)
    if line.forced or line.secret or line.entered != NO_DICE:
        raise Refusal("For force, secret or real dice, type the action as a line of its own.")
    for invocation in line.invocations:
        play_typed(play, invocation)
    if line.note:
        play.tell(f"{who}: {line.note}")


@command("resolve", "Roll the attacks that you declared this turn", example="resolve", actor=True, **_SETTINGS)
def resolve(play: Play) -> None:
    who = play.who
    fight = play.fight_of(who)
    is_declared = fight and DECLARED in fight.labels(who.id)
    words = fight.about(who.id, DECLARED_WORDS, default="") if fight and is_declared else ""
    attacks = attacks_in(play, who, words) if words else []
    if not attacks:
        raise Incomplete(f"{who} has declared no attack with a target. Name one: attack NAME")
    for attack in attacks:
        play_typed(play, attack)


def _plannable(play: Play) -> list[str]:
    weapons = weapon_names(play, _declarer(play)) if play.actor else ()
    return [*ATTACKS, *DEFENCES, RELOAD, *(f"attack with {weapon}" for weapon in weapons)]


@command(
    "multiple",
    "Declare several actions this turn, sharing out the smallest of their pools",
    example="multiple attack, dodge into 2 2",
    key="S",
    relevant=_can_declare,
    **_SETTINGS,
)
def multiple(
    play: Play,
    actions: str = arg.text(offers=_plannable, is_list=True),
    into: list[int] | None = arg.numbers(default=None, keyword="into", low=1, high=limits.POOL),
) -> None:
    who = _declarer(play)
    fight = _fight_to_declare_in(play, who)
    named, _, numbers = actions.lower().partition(" into ")
    asked = numbers.replace(",", " ").split() or [str(dice) for dice in into or ()]
    usage = f"Name 2 to {_MOST_ACTIONS} actions, each with at least 1 die: multiple attack, dodge into 3 2"
    if not 2 <= len(parts_of(named)) <= _MOST_ACTIONS or not all(map(_DICE.fullmatch, asked)):
        raise Refusal(usage)
    planned = actions_in(play, who, named, takes_pools=True)
    if len(planned) < 2:
        raise Refusal(usage)
    fight.keep(who.id, (DECLARED_WORDS,), named[: limits.TEXT])
    split_turn(play, who, planned, [int(word) for word in asked])


@command(
    "move",
    "Use the action to move, or for anything else that needs no roll",
    example="move behind the van",
    cost="action",
    key="m",
    actor=True,
    **_SETTINGS,
)
def move(play: Play, where: str = arg.text(default="")) -> None:
    play.tell(f"{play.who} moves {where}".strip())


@command(
    "cover",
    "Use the action to take cover; each level makes a ranged attack on you 1 harder",
    example="cover 2 behind the van",
    actor=True,
    **_SETTINGS,
)
def cover(play: Play, level: int = arg.number(default=1, low=1, high=3), where: str = arg.text(default="")) -> None:
    who = play.who
    # Not a tag of the command, which would end the cover of one who takes better cover.
    check_free_to(play, who, "move")
    use_action(play, who, "action")
    play.tell(f"{who} takes cover {where}".strip())
    end_conditions(play, who, lambda held: "move" in held.ended_by)
    inflict(play, who, "In Cover", level=level)


@draw_command(
    "Draw the weapon that your attacks use",
    example="draw kick",
    relevant=lambda play, who: len(at_hand(who)) > len(BARE_HANDS) and not is_down(who),
)
def draw(play: Play, weapon: str = arg.choice(weapon_names, aliases=other_weapon_names)) -> None:
    if play.who.has(DISARMED):
        use_action(play, play.who, "action")
    draw_weapon(play, play.who, weapon)
