"""How the target of an attack answers it."""

from __future__ import annotations

from typing import NamedTuple

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.flags import grants, preventing
from gloaming.engine.model.rolls import Pool, Roll
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import is_down
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.powers import largest_pool
from gloaming.engine.systems.v5 import opposed
from gloaming.engine.systems.v5.blood import rouse_blood
from gloaming.engine.systems.v5.gear import UNARMED, Weapon, in_hand, weapon_named
from gloaming.engine.systems.v5.opposed import Challenge
from gloaming.engine.systems.v5.positioning import attack_made
from gloaming.engine.systems.v5.sheet import MOST_HUNGER, STANDING_ANSWERS

TOPIC = "defence"
EVADE, FIGHT_BACK, SOAK, PASSIVE = DEFENCES = STANDING_ANSWERS[TOPIC]
FIGHT_BACK_UNARMED = "fight back unarmed"
COUNTERS = (FIGHT_BACK, FIGHT_BACK_UNARMED)
DEFENCE = arg.choice((*DEFENCES, FIGHT_BACK_UNARMED), default="", whole=True)
_EVADING = "dexterity + athletics"
# An attack that has waited for its answer used up its aim and the target's dodge when it was made.
# A number, since a prompt of format 1 sets every given flag, and its attack has used up nothing yet.
WAITED = arg.given(0)


class Exchange(NamedTuple):
    """The attacker's roll, and what the target did about it."""

    roll: Roll
    defence: str
    answer: Roll | None = None

    @property
    def soaked(self) -> int:
        return self.answer.successes if self.answer and self.defence == SOAK else 0


def can_defend(play: Play, who: Character) -> bool:
    return not (is_down(play, who) or preventing(who, ["defence"]))


def is_sure_hit(play: Play, target: Character, attack: Pool) -> bool:
    return grants(play.who, "sure_hit", target, attack.tags)


def can_answer(play: Play, target: Character, attack: Pool) -> bool:
    """A sure hit is met only by someone who is quick enough, and can still rouse the Blood for it."""
    if not can_defend(play, target):
        return False
    return not is_sure_hit(play, target, attack) or (
        grants(target, "quick_enough") and target.rating("hunger") < MOST_HUNGER
    )


def pay_for_answer(play: Play, target: Character, attack: Pool) -> None:
    if target.is_vampire and is_sure_hit(play, target, attack):
        rouse_blood(play, target)


def counter_weapon(who: Character, defence: str = FIGHT_BACK) -> Weapon:
    weapon = in_hand(who)
    return weapon_named(who, UNARMED) if weapon.ranged or defence == FIGHT_BACK_UNARMED else weapon


def defending_pool(play: Play, who: Character, traits: Request | str, label: str, *tags: str, item: str = "") -> Pool:
    pool = play.pool(who, traits, label=label, tags=["defence", *tags], at=play.who, item=item)
    fight = play.fight_of(who)
    if not (fight and play.house_rule("outnumbered")):
        return pool
    # What is spent is cleared each round, and so is this.
    fight.keep(who.id, ("spent", f"facing {play.who.id}"), 1)
    attackers = sum(key.startswith("facing ") for key in fight.about(who.id, "spent"))
    return pool.plus("outnumbered", 1 - attackers, role="outnumbered")


def _pool_for(play: Play, who: Character, defence: str) -> Pool:
    if defence in COUNTERS:
        weapon = counter_weapon(who, defence)
        # The name of an opponent's weapon is not for the players to read.
        label = f"Fight back · {weapon.name}" if who.player else "Fight back"
        return defending_pool(play, who, weapon.pool, label, "fight_back", *weapon.tags, item=weapon.name)
    pools = ("stamina + athletics", "stamina + fortitude") if defence == SOAK else (_EVADING,)
    return defending_pool(play, who, largest_pool(play, who, *pools), defence.capitalize(), defence)


def exchange(play: Play, attack: Challenge, named: str, *, waited: int) -> Exchange | None:
    """Roll the attack and its defence. None if it now waits for the target's player."""
    mine, target, is_ambush = attack.pool, attack.target, "ambush" in attack.pool.tags
    is_barred = "ranged" in mine.tags or preventing(target, ["attack"])
    defences = [defence for defence in (*DEFENCES, FIGHT_BACK_UNARMED) if not (defence in COUNTERS and is_barred)]
    is_helpless = not can_answer(play, target, mine) or (is_ambush and (play.controls(target) or not target.player))
    defence = opposed.answer_to(play, attack, TOPIC, named, is_helpless=is_helpless)
    if named not in ("", PASSIVE) and not (named in defences and can_answer(play, target, mine)):
        play.forbid(f"{target} cannot {named} against that.")
    elif defence in COUNTERS and is_barred:
        defence = EVADE
    is_unanswered = is_sure_hit(play, target, mine) and defence in (PASSIVE, "")
    difficulty = 1 if is_ambush or is_unanswered else opposed.STANDARD_DIFFICULTY
    opposed.check_not_eased(play, mine, difficulty)
    if not defence:
        likely = play.pool(target, _EVADING, tags=["defence", EVADE], at=play.who)
        remark = f"{FIGHT_BACK}: {counter_weapon(target).name}" if FIGHT_BACK in defences else ""
        if counter_weapon(target) == counter_weapon(target, FIGHT_BACK_UNARMED):
            defences = [one for one in defences if one != FIGHT_BACK_UNARMED]
        opposed.ask_target(play, attack, TOPIC, defences, likely, remark=remark)
        attack_made(play, target, mine)
        return None
    if defence in (PASSIVE, SOAK):
        roll = opposed.roll_unopposed(play, mine, difficulty)
        # A soak is rolled even against a miss, which an amendment may yet turn into a hit.
        answer = play.roll(_pool_for(play, target, SOAK)) if defence == SOAK else None
    else:
        theirs = _pool_for(play, target, defence)
        roll, answer = opposed.roll_opposed(play, mine, theirs, both_win_ties=defence in COUNTERS)
    if defence != PASSIVE:
        pay_for_answer(play, target, mine)
    if not waited:
        attack_made(play, target, mine)
    return Exchange(roll, defence, answer)
