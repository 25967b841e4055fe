"""Attacks, called effects, staking, rapid fire and disarming."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.flags import grants
from gloaming.engine.effects.harm import ARMOUR
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.rolls import Pool, Roll, Term
from gloaming.engine.model.text import key_of, label_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.powers import largest_pool
from gloaming.engine.systems.framework.weapons import carried
from gloaming.engine.systems.v5 import gear, opposed, positioning
from gloaming.engine.systems.v5.command_groups import FREE, MAJOR, TARGET, USING, row_of
from gloaming.engine.systems.v5.defence import DEFENCE, WAITED, can_answer, defending_pool, exchange, pay_for_answer
from gloaming.engine.systems.v5.health import DAMAGE
from gloaming.engine.systems.v5.hits import afflict, inflictable, land_hit, strike_back
from gloaming.engine.systems.v5.sheet import ARMOUR_MODES
from gloaming.engine.systems.v5.weapons import WITH_WEAPON, ready_weapon

_SHOTS = "shots"
_CALLED = row_of("called_effects", default="", whole=True)
_CONDITION = arg.choice(inflictable, default="", keyword="inflict")
_ARMOUR = arg.choice((*ARMOUR_MODES, "none"), default="", keyword="armour")


def _check_choices(play: Play, effect: Doc, condition: str, armour: str, ambush: bool) -> None:
    if condition and not effect["open"]:
        raise Refusal("Only a precise strike inflicts a condition outright. Add: precise")
    if armour:
        play.require_authority("say how armour counts")
    if ambush and play.fight_of(play.who) and not (play.has_authority or grants(play.who, "ambush")):
        play.forbid(f"{play.who} must be Concealed to ambush in a fight.")


@command(
    "attack",
    "Attack with the weapon in hand; a player's character is asked for a defence, and an opponent evades",
    example="attack NAME with unarmed diff 2 passive",
    key="a",
    **MAJOR,
)
def attack(
    play: Play,
    target: Character = TARGET,
    weapon: str = WITH_WEAPON,
    defence: str = DEFENCE,
    called: str = _CALLED,
    condition: str = _CONDITION,
    armour: str = _ARMOUR,
    pool: Request | None = USING,
    ambush: bool = arg.flag(),
    shot: int = arg.number(default=1, keyword="shot", low=1, high=20),
    mods: Request = arg.mods(),
    waited: int = WAITED,
) -> None:
    who, effects = play.who, play.tables["called_effects"]
    effect = effects.row(called) if called else effects.defaults
    _check_choices(play, effect, condition, armour, ambush)
    held = ready_weapon(play, who, weapon)
    if effect["needs"] and effect["needs"] not in held.tags:
        play.forbid(f"That takes a weapon of {effect['needs']}, such as a stake.")
    if held.ranged and (fight := play.fight_of(who)):
        fight.keep(who.id, ("spent", _SHOTS), max(shot, fight.spent(who.id, _SHOTS)))
    worn = gear.armour_of(play, target, armour)
    label = f"{'Ambush' if ambush else 'Attack'} on {target}" + (f" · {held.name}" if who.player else "")
    tags = list(held.tags)
    if called:
        tags.append(key_of(called))
    if ambush:
        tags.append("ambush")
    traits = pool or ("dexterity + stealth" if ambush else held.pool)
    mine = positioning.attack_pool(play, target, traits, mods, label=label, tags=tags, item=held.name)
    harder = 1 if called == "limb" and play.house_rule("limb_shots_harder") else effect["difficulty"]
    mine = mine.harder(called, harder, role="called_effect")
    mine = mine.harder("rapid fire", shot - 1, role="rapid_fire")
    if worn.mode == "difficulty":
        mine = mine.harder(worn.name, worn.rating, target.id, role=ARMOUR)

    def against(answer: str) -> Invocation:
        return attack.by(
            who,
            target,
            weapon=held.name,
            defence=answer,
            called=called,
            condition=condition,
            armour=armour,
            pool=pool,
            ambush=ambush,
            shot=shot,
            mods=mods,
            waited=1,
        )

    # The guard drops with the blow, however long its answer takes.
    if effect["leaves"] and not who.has(effect["leaves"]):
        inflict(play, who, label_of(effect["leaves"]))
    announcement = f"{who} {'shoots at' if held.ranged else 'attacks'} {target}"
    result = exchange(play, opposed.Challenge(target, mine, against, announcement), defence, waited=waited)
    if result is None:
        return
    if result.roll.won:
        if effect["type"] in DAMAGE:
            held = held._replace(kind=effect["type"])
        bonus = Term(called, effect["damage"])
        was_down = play.system.fight.is_out(target)
        dealt = land_hit(play, who, target, held, result.roll, called=bonus, soaked=result.soaked, armour=worn)
        if (dealt < effect["at_least"] and not was_down) or not target.has_part(tuple(effect["kinds"])):
            play.tell(f"{target} is not {effect['condition']}")
        elif inflicted := condition or effect["condition"]:
            afflict(play, target, inflicted, who)
    else:
        play.tell(f"{who} misses {target}")
    strike_back(play, target, result)


@command(
    "stake",
    "Drive wood at the heart, at +2 difficulty; 5 damage leaves a vampire Staked",
    example="stake NAME with stake",
    tags=("attack",),
    relevant=lambda play, who: bool(_wooden(who)),
    **MAJOR,
)
def stake(
    play: Play,
    target: Character = TARGET,
    weapon: str = WITH_WEAPON,
    defence: str = DEFENCE,
    pool: Request | None = USING,
    ambush: bool = arg.flag(),
    mods: Request = arg.mods(),
) -> None:
    weapon = weapon or _wooden(play.who)
    if not (weapon or play.who.player):
        weapon = "stake"
    attack(play, target, weapon=weapon, defence=defence, called="heart", pool=pool, ambush=ambush, mods=mods)


def _wooden(who: Character) -> str:
    """The weapon in hand if it will do, or else the first such that is carried."""
    at_hand = (gear.in_hand(who), *(gear.weapon_named(who, name) for name in carried(who)))
    return next((weapon.name for weapon in at_hand if "wood" in weapon.tags), "")


def _has_fired(play: Play, who: Character) -> bool:
    fight = play.fight_of(who)
    if fight is None or fight.current != who.id:
        return False
    return bool(fight.spent(who.id, "major") and fight.spent(who.id, _SHOTS) and gear.in_hand(who).ranged)


@command(
    "rapid",
    "Fire again this turn, each shot at +1 difficulty on the one before",
    example="rapid NAME",
    aliases=("rapid fire",),
    tags=("attack",),
    key="A",
    relevant=_has_fired,
    **FREE,
)
def rapid(
    play: Play,
    target: Character = TARGET,
    defence: str = DEFENCE,
    called: str = _CALLED,
    condition: str = _CONDITION,
    armour: str = _ARMOUR,
    pool: Request | None = USING,
    mods: Request = arg.mods(),
) -> None:
    who, fight = play.who, play.fight_of(play.who)
    if fight is None:
        raise Refusal("Outside a fight, number the shot: attack NAME shot 2")
    if not _has_fired(play, who):
        play.forbid("Rapid fire follows a ranged attack in the same turn.")
    shot = min(20, max(1, fight.spent(who.id, _SHOTS)) + 1)
    attack(
        play,
        target,
        weapon=gear.in_hand(who).name,
        defence=defence,
        called=called,
        condition=condition,
        armour=armour,
        pool=pool,
        shot=shot,
        mods=mods,
    )


def overpower(play: Play, target: Character, mine: Pool, resisted_by: str) -> tuple[Roll, Roll | None]:
    """A close attack with only one answer, so nobody is asked. A helpless target makes it difficulty 1."""
    opposed.check_not_eased(play, mine, 1)
    rolls: tuple[Roll, Roll | None]
    if can_answer(play, target, mine):
        rolls = opposed.roll_opposed(play, mine, defending_pool(play, target, resisted_by, "Resist"))
        pay_for_answer(play, target, mine)
    else:
        rolls = opposed.roll_unopposed(play, mine, 1), None
    positioning.attack_made(play, target, mine)
    return rolls


@command(
    "disarm",
    "Knock a weapon away: Dexterity + Melee or Strength + Brawl, against Strength + Melee",
    example="disarm NAME",
    tags=("attack",),
    key="D",
    **MAJOR,
)
def disarm(play: Play, target: Character = TARGET, pool: Request | None = USING, mods: Request = arg.mods()) -> None:
    who = play.who
    if target.has("Disarmed"):
        play.forbid(f"{target} is Disarmed already.")
    traits = pool or largest_pool(play, who, "dexterity + melee", "strength + brawl")
    mine = positioning.attack_pool(play, target, traits, mods, label=f"Disarm {target}", tags=["close", "disarm"])
    roll, _ = overpower(play, target, mine, "strength + melee")
    if roll.won:
        inflict(play, target, "Disarmed")
    else:
        play.tell(f"{who} fails to disarm {target}")
