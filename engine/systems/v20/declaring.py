"""Saying what a turn is for: one action, several, a move or another weapon."""

from __future__ import annotations

import re

from gloaming.engine.dice.reader import Reader
from gloaming.engine.dice.vocabulary import Vocabulary
from gloaming.engine.fight.order import Fight
from gloaming.engine.model import limits
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import STATED, Pool
from gloaming.engine.model.text import listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import FIGHT, check_up, use_action
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.weapons import draw_command
from gloaming.engine.systems.v20 import shares
from gloaming.engine.systems.v20.defence import intent_of
from gloaming.engine.systems.v20.fight import DECLARED, INTENT, has_declared
from gloaming.engine.systems.v20.hands import (
    BARE_HANDS,
    DISARMED,
    at_hand,
    draw_weapon,
    other_weapon_names,
    weapon_names,
)
from gloaming.engine.systems.v20.haste import check_unsplit
from gloaming.engine.systems.v20.health import is_down
from gloaming.engine.systems.v20.manoeuvres import blow_of
from gloaming.engine.systems.v20.weapons import DEFENCES

_SETTINGS = {"group": FIGHT, "kind": "fight"}
_MOST_ACTIONS = 10
# The words for an attack in a split turn, each with its manoeuvre.
_ATTACKS = {
    "attack": "",
    "grapple": "hold",
    **{word: word for word in ("hold", "clinch", "tackle", "sweep", "disarm", "bite", "burst")},
}
_RELOAD = "reload"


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


@command(
    "declare",
    "Say what you will do this turn; the slowest declares first",
    example="declare run for the stairs",
    key="D",
    relevant=_can_declare,
    **_SETTINGS,
)
def declare(play: Play, action: str = arg.text(offers=("attack", *DEFENCES))) -> None:
    who = _declarer(play)
    fight = _fight_to_declare_in(play, who)
    if len(action) > limits.NAME:
        raise Refusal(f"A declaration has at most {limits.NAME} characters.")
    shares.plan(play, who, [])
    fight.set_label(who.id, DECLARED, action)
    fight.keep(who.id, (INTENT,), intent_of(action))
    play.tell(f"{who} declares: {action}")


def _planned_action(play: Play, who: Character, words: str) -> tuple[str, Pool]:
    """The tags by which the action's roll will be known, and its whole pool."""
    reader = Reader(words)
    verb = reader.token.text
    if not reader.word(*_ATTACKS, *DEFENCES, _RELOAD):
        request = play.request(who, words)
        if not request.picks:
            raise Refusal(
                f"An action is attack, a manoeuvre, a defence, reload or a pool of traits, not “{words[:40]}”."
            )
        if later := [*request.options, *request.offers]:
            raise Refusal(f"Give {listed(later)} with the roll itself, when its turn comes.")
        return " ".join(request.traits), play.pool(who, request, tags=[shares.WHOLE])
    weapons = Vocabulary(((name, name) for name in weapon_names(play, who)), other_weapon_names(play, who))
    weapon = reader.pick(weapons) if verb in _ATTACKS and reader.word("with") else ""
    if weapon is None or not reader.at_end:
        raise Refusal(f"“{words[:40]}” is not an action. Write it as: attack, attack with WEAPON, or {verb}")
    if verb in DEFENCES:
        return verb, play.pool(who, DEFENCES[verb], tags=[verb, "defence", shares.WHOLE])
    if verb == _RELOAD:
        return verb, play.pool(who, "dexterity + firearms", tags=[shares.WHOLE])
    blow = blow_of(play, who, None, weapon, [_ATTACKS[verb]])
    pool = play.pool(who, blow.traits, tags=["attack", *blow.tags, shares.WHOLE], item=blow.weapon["name"])
    return _ATTACKS[verb] or verb, pool


def _plannable(play: Play) -> list[str]:
    weapons = weapon_names(play, _declarer(play)) if play.actor else ()
    return [*_ATTACKS, *DEFENCES, _RELOAD, *(f"attack with {weapon}" for weapon in weapons)]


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
    parts = [part.strip() for part in re.split(r",| and ", named) if part.strip()]
    asked = numbers.replace(",", " ").split() or [str(dice) for dice in into or ()]
    if not 2 <= len(parts) <= _MOST_ACTIONS or not all(re.fullmatch("[1-9][0-9]{0,2}", word) for word in asked):
        raise Refusal(f"Name 2 to {_MOST_ACTIONS} actions, each with at least 1 die: multiple attack, dodge into 3 2")
    tags, pools = zip(*(_planned_action(play, who, part) for part in parts), strict=True)
    dice = shares.share_out(play, list(pools), [int(word) for word in asked])
    stated = [pool.difficulty[0].value if pool.difficulty[0].role == STATED else 0 for pool in pools]
    shares.plan(play, who, [shares.Share(*share) for share in zip(tags, dice, stated, strict=True)])
    names = [
        tag if tag in (*_ATTACKS, *DEFENCES, _RELOAD) else pool.label for tag, pool in zip(tags, pools, strict=True)
    ]
    detailed = ", ".join(f"{name} {share}" for name, share in zip(names, dice, strict=True))
    public = f"{len(names)} actions"
    fight.set_label(who.id, DECLARED, detailed if who.player else public)
    play.confide(who, f"{who} declares: {detailed}", f"{who} declares: {public}")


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


@draw_command(
    "Draw the weapon that your attacks use",
    example="draw kick",
    relevant=lambda play, who: len(at_hand(who)) > len(BARE_HANDS) and not is_down(who),
)
def draw(play: Play, weapon: str = arg.choice(weapon_names, aliases=other_weapon_names)) -> None:
    if play.who.has(DISARMED):
        use_action(play, play.who, "action")
    draw_weapon(play, play.who, weapon)
