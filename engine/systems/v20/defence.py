"""Dodging, blocking and parrying. A defence is an action, and switching to one takes Willpower."""

from __future__ import annotations

from itertools import dropwhile

from gloaming.engine.effects.flags import grants, preventing
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.prompt import Prompt
from gloaming.engine.model.rolls import Pool, Roll
from gloaming.engine.model.text import words_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import IN_A_FIGHT, actions_left, use_action
from gloaming.engine.systems.framework.amend import PastRoll
from gloaming.engine.systems.framework.declaration import Declared, command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import play_answer, save_prompt, waiting
from gloaming.engine.systems.v20 import spending, split_pools, turn_state
from gloaming.engine.systems.v20.gear import style_of
from gloaming.engine.systems.v20.health import is_down
from gloaming.engine.systems.v20.manoeuvres import SURPRISE
from gloaming.engine.systems.v20.sheet import DEFENCES
from gloaming.engine.systems.v20.turn_state import DECLARED, DEFENCE, GUARD, INTENT, NONE
from gloaming.engine.systems.v20.weapons import weapon_named

_DEFENDED, _FAILED_TO_SWITCH = "defences", "failed switch"
_EARLIER_ATTACKS = "earlier_attacks"
_SWITCH = "switch"
_NO_ATTACK = Pool()
_ENTRIES_TO_SEARCH = 20
# Words that may come before the verb of a declaration, as in "I'll try to dodge" and "a full dodge".
_LEAD_IN = frozenset(words_of("i ll ill m im am will try to a he she they that is going tries full"))
_VERBS = {
    "dodge": ("dodges", "dodging"),
    "block": ("blocks", "blocking"),
    "parry": ("parries", "parrying"),
}
# A declaration of just this is a dodge, which helps against any attack.
_ANY_DEFENCE = (["defence"], ["defense"], ["defend"], ["defends"])


def _guarding_with(play: Play, who: Character) -> str:
    """The defence to which the character has given a whole action this turn."""
    fight = play.fight_of(who)
    guard = fight.labels(who.id).get(GUARD, "") if fight else ""
    return guard if guard in DEFENCES else ""


def intent_of(declaration: str) -> str:
    """The defence that a declaration starts with, or `NONE`."""
    words = list(dropwhile(lambda word: word in _LEAD_IN, words_of(declaration)))
    if words in _ANY_DEFENCE:
        return "dodge"
    verb = words[0] if words else ""
    return next((defence for defence, forms in _VERBS.items() if verb in (defence, *forms)), NONE)


def _declared_defence(play: Play, who: Character) -> str:
    fight = play.fight_of(who)
    if fight and split_pools.planned(play, who):
        return next((share.tags for share in split_pools.unused(play, who).values() if share.tags in DEFENCES), "")
    if not fight or DECLARED not in fight.labels(who.id):
        return ""
    # Format 1 kept only the words.
    intent = fight.about(who.id, INTENT, default="") or intent_of(fight.labels(who.id)[DECLARED])
    return intent if intent in DEFENCES else ""


def must_switch(play: Play, who: Character) -> bool:
    """Whether the character has declared something else, and has no extra action to defend with instead."""
    fight = play.fight_of(who)
    if not fight or DECLARED not in fight.labels(who.id) or _guarding_with(play, who) or _declared_defence(play, who):
        return False
    declared_left = max(1, len(split_pools.planned(play, who))) - fight.spent(who.id, "action")
    return actions_left(play, who)["action"] <= declared_left


def obstacle(play: Play, who: Character, defence: str, attack: Pool = _NO_ATTACK) -> str:
    """Why the character cannot defend so, or nothing."""
    if is_down(who):
        return f"{who} is down, and cannot defend."
    if held := preventing(who, (defence, "defence", "action"), play.find(attack.who_id)):
        return f"{who} is {held.label}, and cannot {defence}." if held.bearer == who.id else f"No {defence} stops that."
    if SURPRISE in attack.tags:
        return f"{who} is taken by surprise, and cannot defend."
    if "ranged" in attack.tags and defence != "dodge":
        return "Only a dodge helps against a ranged attack."
    if defence == "parry" and not who.flat_pool and not _parrying_weapon(who):
        return f"{who} has no melee weapon to parry with."
    return _lack_of_action(play, who)


def _lack_of_action(play: Play, who: Character) -> str:
    if play.fight_of(who) and not _guarding_with(play, who) and not actions_left(play, who)["action"]:
        return f"{who} has no action left to defend with."
    return ""


def note_asked(play: Play, who: Character) -> None:
    """The newest question of a defence belongs to this round, and is to be paid for with this round's action."""
    for prompt in waiting(play, DEFENCE, who)[-1:]:
        turn_state.count_this_turn(play, who, f"prompt {prompt.id}")


def lapse_unaffordable(play: Play, who: Character) -> None:
    """One who has used the turn for something else can answer this round's attacks only by taking them."""
    if not _lack_of_action(play, who):
        return
    for prompt in _asked_this_round(play, who):
        if NONE in prompt.choices:
            save_prompt(play, prompt._replace(choices={NONE: prompt.choices[NONE]}, default=NONE))


def _parrying_weapon(who: Character) -> str:
    weapons = (weapon_named(who), *who.items("weapons"))
    return next((weapon["name"] for weapon in weapons if style_of(weapon) == "melee"), "")


def possible(play: Play, who: Character, attack: Pool) -> list[str]:
    return [defence for defence in DEFENCES if not obstacle(play, who, defence, attack)]


def say_why_undefended(play: Play, who: Character, attack: Pool) -> None:
    """For one who is up, and has no way to meet the attack. It names no condition, since that may be a secret."""
    if is_down(who) or possible(play, who, attack):
        return
    if SURPRISE in attack.tags:
        play.tell(f"{who} is taken by surprise, and cannot defend")
    elif _lack_of_action(play, who):
        play.confide(who, f"{who} has no action left to defend with")
    else:
        play.confide(who, f"{who} is not free to defend")


def settled_defence(play: Play, who: Character, attack: Pool) -> str:
    """The defence that needs no asking, as it was taken or declared earlier this turn. It may be nothing."""
    defence = _guarding_with(play, who) or _declared_defence(play, who)
    return defence if defence in possible(play, who, attack) else ""


def defence_pool(play: Play, who: Character, defence: str) -> Pool:
    is_guarding = bool(_guarding_with(play, who))
    tags = ["defence", defence, split_pools.ACTION]
    if is_guarding:
        tags.append(split_pools.WHOLE)
    item = _parrying_weapon(who) if defence == "parry" else ""
    pool = play.pool(who, DEFENCES[defence], label=defence, tags=tags, at=play.who, item=item)
    earlier = turn_state.spent_this_turn(play, who, _DEFENDED) if is_guarding else 0
    return pool.plus("earlier attacks", -earlier, role=_EARLIER_ATTACKS)


def switches_freely(who: Character) -> bool:
    return grants(who, "free_switch")


def _switches(play: Play, who: Character, point: bool) -> bool:
    if switches_freely(who):
        return True
    if point:
        spending.pay(play, who, "willpower", 1, "to switch to a defence")
        return True
    if not turn_state.spent_this_turn(play, who, _FAILED_TO_SWITCH):
        if play.roll(play.pool(who, "willpower", label="switches to a defence", tags=[_SWITCH, "check"])).won:
            return True
        turn_state.count_this_turn(play, who, _FAILED_TO_SWITCH)
    play.tell(f"{who} cannot break off in time", "bad")
    return False


def take_up(play: Play, who: Character, defence: str, *, point: bool, whole: bool = True) -> bool:
    """Give an action to the defence, and say whether that worked. A `whole` action guards for the rest of the turn."""
    fight = play.fight_of(who)
    if not fight or _guarding_with(play, who):
        return True
    if reason := _lack_of_action(play, who):
        # The action is a cost, which a late answer must still be able to pay.
        play.forbid(reason, payer=who)
    is_switch = must_switch(play, who)
    if is_switch and not _switches(play, who, point):
        return False
    if (is_switch or _declared_defence(play, who)) and not split_pools.planned(play, who):
        fight.set_label(who.id, DECLARED, "")
    use_action(play, who, "action", any_turn=True)
    if whole:
        fight.set_label(who.id, GUARD, defence)
    return True


def defend(play: Play, who: Character, defence: str, pool: Pool, *, point: bool) -> int:
    """The successes that the defence takes off an attack."""
    if not take_up(play, who, defence, point=point, whole=not pool.option("share")):
        return 0
    if _guarding_with(play, who):
        turn_state.count_this_turn(play, who, _DEFENDED)
    return _less_later_answers(play, play.roll(pool), pool).successes


def _less_later_answers(play: Play, roll: Roll, pool: Pool) -> Roll:
    """An answer is rolled as the table stood. It loses a die for each attack that has been answered since."""
    since = pool.dice_from(_EARLIER_ATTACKS) - roll.pool.dice_from(_EARLIER_ATTACKS)
    if since >= 0:
        return roll
    return play.rejudge(roll, roll.pool.plus("earlier attacks", since, role=_EARLIER_ATTACKS))


def _is_all_shared_out(play: Play, who: Character) -> bool:
    return bool(split_pools.unused(play, who)) and split_pools.spare_actions(play, who) <= 0


def _is_attack_on(who: Character, pool: Pool) -> bool:
    """Format 1 kept the target among the tags."""
    return "attack" in pool.tags and (pool.at == who.id or f"at {who.id}" in pool.tags)


def last_attack_on(play: Play, who: Character) -> PastRoll | None:
    history = play.history
    for entry in history.recent(_ENTRIES_TO_SEARCH):
        aimed = [roll for roll in entry.rolls if _is_attack_on(who, roll.pool)]
        if aimed and history.stands(entry.id):
            return PastRoll(entry, aimed[-1])
    return None


def was_defended(who: Character, attack: PastRoll) -> bool:
    return any(roll.pool.who_id == who.id and roll.pool.tags & {"defence", "check"} for roll in attack.entry.rolls)


def guard_with(play: Play, who: Character, defence: str, *, point: bool) -> None:
    """Give a whole action to the defence, which then meets every attack of the turn."""
    if (fight := play.fight_of(who)) is None:
        raise Refusal(f"{who} is not in a fight. Name the defence with the attack, or roll: {DEFENCES[defence]}")
    if _guarding_with(play, who) == defence:
        raise Refusal(f"{who} is set to {defence} already.")
    if _is_all_shared_out(play, who):
        raise Refusal(f"{who} has split this turn, and chooses a defence as each attack comes.")
    if reason := obstacle(play, who, defence):
        play.forbid(reason)
    if point and not must_switch(play, who):
        play.reply(play.worded(f"{who} has declared nothing else to switch from, so no Willpower is spent."))
    if take_up(play, who, defence, point=point):
        fight.set_label(who.id, GUARD, defence)
        play.tell(f"{who} will {defence} this turn")


def _offer_late_defence(play: Play, who: Character, defence: str) -> None:
    """A defence that is taken up just after an attack was probably meant for it."""
    past = last_attack_on(play, who) if play.seat.is_storyteller else None
    if past and past.entry.id == play.entry_id - 1 and not was_defended(who, past):
        advice = f"The last attack was rolled before this. To meet it too, type: {who.id}: defend {defence}"
        play.reply(advice)


def _asked_this_round(play: Play, who: Character) -> list[Prompt]:
    asked = waiting(play, DEFENCE, who)
    return [prompt for prompt in asked if turn_state.spent_this_turn(play, who, f"prompt {prompt.id}")]


def _answer_waiting_attack(play: Play, who: Character, defence: str, *, point: bool) -> bool:
    """Whether an attack of this round was waiting for that defence, which has now met it."""
    prompt = next((one for one in _asked_this_round(play, who) if defence in one.choices), None)
    if prompt is None:
        return False
    answer = f"{defence} point" if point else defence
    if answer not in prompt.choices:
        raise Refusal(f"{who} cannot spend a point on that answer. Type: {defence}")
    if prompt.secret and not play.is_secret:
        play.keep_secret(who.player)
    play_answer(play, prompt, answer)
    return True


def _guard_command(defence: str, key: str) -> Declared[[bool]]:
    def run(play: Play, point: bool = arg.flag()) -> None:
        if _answer_waiting_attack(play, play.who, defence, point=point):
            return
        guard_with(play, play.who, defence, point=point)
        _offer_late_defence(play, play.who, defence)

    def is_open(play: Play, who: Character) -> bool:
        return not (_guarding_with(play, who) or _is_all_shared_out(play, who) or obstacle(play, who, defence))

    summary = f"Give this turn's action to a {defence} ({DEFENCES[defence].title()}); point spends Willpower to switch"
    settings = {"key": key, "tags": ("defence",), "usual_cost": "action", "relevant": is_open, **IN_A_FIGHT}
    return command(defence, summary, example=defence, **settings)(run)


dodge, block, parry = _guard_command("dodge", "d"), _guard_command("block", "b"), _guard_command("parry", "P")
