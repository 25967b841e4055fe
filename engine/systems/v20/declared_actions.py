"""Reading the actions that a declaration names, as `attack rook with sword and dodge` names two."""

from __future__ import annotations

import re
from typing import Any

from gloaming.engine.dice.reader import Reader
from gloaming.engine.dice.vocabulary import Vocabulary
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.invocation import NO_DICE, Invocation
from gloaming.engine.model.text import listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.invocations import arguments_of
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v20 import split_pools
from gloaming.engine.systems.v20.attacks import targets_of
from gloaming.engine.systems.v20.sheet import DEFENCES
from gloaming.engine.systems.v20.split_turns import PlannedAction, planned_attack, planned_defence
from gloaming.engine.systems.v20.weapons import other_weapon_names, weapon_names

# The words for an attack in a split turn, each with its manoeuvre.
ATTACKS = {
    "attack": "",
    "grapple": "hold",
    **{word: word for word in ("hold", "clinch", "tackle", "sweep", "disarm", "bite", "burst")},
}
RELOAD = "reload"
_JOINER = re.compile(r"(?:,| and | then )(?: ?(?:and|then) )?", re.IGNORECASE)
_TWICE = re.compile(r"\btwice\b|^(?:2|two) (?=attacks)", re.IGNORECASE)
_OTHER_FORMS = {
    **dict.fromkeys(("attacks", "attacking"), "attack"),
    **dict.fromkeys(("dodges", "dodging", "defend"), "dodge"),
    **dict.fromkeys(("blocks", "blocking"), "block"),
    **dict.fromkeys(("parries", "parrying"), "parry"),
}


def parts_of(words: str) -> list[str]:
    """The words of each action. One that is done twice is there twice."""
    parts = []
    for part in _JOINER.split(words):
        once = " ".join(_TWICE.sub("", part.strip()).split())
        if once:
            parts += [once, once] if _TWICE.search(part.strip()) else [once]
    return parts


def attack_in(play: Play, who: Character, words: str) -> Invocation | None:
    """The attack that the words would be as a line of this character's, if they are just that."""
    try:
        with play.acting(who):
            line = play.commands.parse(play, words)
    except Refusal:
        return None
    first, *more = line.invocations
    if first.command == "intend" and not more:
        return attack_in(play, who, first.args["action"])
    has_extras = line.forced or line.secret or line.entered != NO_DICE
    if more or has_extras or first.actor != who.id or first.command not in (*ATTACKS, "stake"):
        return None
    return first if first.args.get("target") else None


def _actions_of(play: Play, who: Character, attack: Invocation) -> list[PlannedAction]:
    args: dict[str, Any] = arguments_of(play, play.commands.named(attack.command), attack)
    if (mods := args.get("mods")) and mods.text:
        raise Refusal(f"Give {mods.text} with the roll itself, when its turn comes.")
    manoeuvre = args.get("manoeuvre") or ATTACKS.get(attack.command, "")
    planned = planned_attack(play, who, args.get("weapon", ""), manoeuvre)
    actions = [planned for _ in targets_of(args["target"], args.get("others"), twice=args.get("twice", False))]
    if own_defence := args.get("own_defence"):
        actions.append(planned_defence(play, who, own_defence))
    return actions


def _bare_action(play: Play, who: Character, words: str) -> PlannedAction | None:
    """One that names no target: `dodge`, `reload`, `tackle`, `attack with knife` or just the weapon, `claw`."""
    first, _, rest = words.lower().removeprefix("an ").removeprefix("a ").partition(" ")
    reader = Reader(f"{_OTHER_FORMS.get(first, first)} {rest}")
    verb = reader.token.text
    weapons = Vocabulary(((name, name) for name in weapon_names(play, who)), other_weapon_names(play, who))
    weapon: str | None = ""
    if not reader.word(*ATTACKS, *DEFENCES, RELOAD):
        verb, weapon = "attack", reader.pick(weapons, whole=True)
    elif verb in ATTACKS and reader.word("with"):
        weapon = reader.pick(weapons)
    if weapon is None or not reader.at_end:
        return None
    if verb in DEFENCES:
        return planned_defence(play, who, verb)
    if verb == RELOAD:
        return PlannedAction(verb, verb, play.pool(who, "dexterity + firearms", tags=[split_pools.WHOLE]))
    return planned_attack(play, who, weapon, ATTACKS[verb])


def _rolled_action(play: Play, who: Character, words: str) -> PlannedAction:
    if Reader(words).word(*ATTACKS, *DEFENCES, RELOAD):
        raise Refusal(f"“{words[:40]}” is not an action. Write it as: attack, attack NAME with WEAPON, or dodge")
    request = play.request(who, words)
    if not request.picks:
        raise Refusal(f"An action is attack, a manoeuvre, a defence, reload or a pool of traits, not “{words[:40]}”.")
    if later := [*request.options, *request.offers]:
        raise Refusal(f"Give {listed(later)} with the roll itself, when its turn comes.")
    pool = play.pool(who, request, tags=[split_pools.WHOLE])
    return PlannedAction(pool.label, " ".join(request.traits), pool)


def actions_in(play: Play, who: Character, words: str, *, takes_pools: bool) -> list[PlannedAction]:
    """With `takes_pools` an action may be a pool of traits. Without, words that name no action give none at all."""
    whole = attack_in(play, who, words)
    # In `attack rook, dodge` the dodge is the attacker's own, though as a line it would be Rook's.
    if whole and not whole.args.get("defence"):
        return _actions_of(play, who, whole)
    actions = []
    for part in parts_of(words):
        if bare := _bare_action(play, who, part):
            actions.append(bare)
        elif attack := attack_in(play, who, part):
            actions += _actions_of(play, who, attack)
        elif takes_pools:
            actions.append(_rolled_action(play, who, part))
        else:
            return []
    return actions


def attacks_in(play: Play, who: Character, words: str) -> list[Invocation]:
    """Those of the declared attacks that name a target, and so can be played as they stand."""
    whole = attack_in(play, who, words)
    if whole and not (whole.args.get("defence") and parts_of(words)[1:]):
        return [whole]
    return [attack for part in parts_of(words) if (attack := attack_in(play, who, part))]
