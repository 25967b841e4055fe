"""The commands of a grapple: getting a grip, overpowering, and breaking free."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Pool
from gloaming.engine.model.text import key_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_other
from gloaming.engine.systems.framework.conditions import bind, inflict, use_up
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.weapons import DRAWN, take_in_hand
from gloaming.engine.systems.nwod import attack_pools, defence, gear, hits, pools, weapons
from gloaming.engine.systems.nwod.attack_pools import blow_at
from gloaming.engine.systems.nwod.attacks import AT_SPOT
from gloaming.engine.systems.nwod.command_groups import fight_action, fight_command
from gloaming.engine.systems.nwod.grips import SEIZED_WHILE_DOWN, end_grapple, is_held, is_wrestling, partner_of
from gloaming.engine.systems.nwod.health import is_down

_MANOEUVRES = ("damage", "prone", "immobilize", "draw", "attack", "turn", "disarm", "shield")
_OTHER_WORDS = {"immobilise": "immobilize", "pin": "immobilize", "render prone": "prone", "protection": "shield"}


def _foe(play: Play) -> Character:
    if (foe := partner_of(play, play.who)) is None:
        raise Refusal(f"{play.who} is not in a grapple.")
    return foe


def _traits(who: Character) -> str:
    return "strength + " + pools.with_specialty(who, "brawl", "Grappling")


def _against_strength(play: Play, foe: Character, mods: Request, label: str, *, spot: str = "", item: str = "") -> Pool:
    tags = ["grapple", key_of(spot)] if spot else ["grapple"]
    pool = play.pool(play.who, _traits(play.who), mods, label=label, tags=tags, at=foe, item=item)
    pool = weapons.in_circumstances(play, pool, tags)
    return pools.used_on(play, defence.less_targets_rating(pool, foe, "", foe.terms("strength")), foe)


@fight_action(
    "grapple",
    "Get a grip on someone",
    example="grapple NAME",
    key="g",
    relevant=lambda play, who: not is_wrestling(play, who),
)
def grapple(play: Play, target: Character = arg.character(), mods: Request = arg.mods()) -> None:
    check_other(play.who, target)
    if partner_of(play, target):
        play.forbid(f"{target} is in a grapple already.")
    blow = blow_at(target, gear.UNARMED, "grapple")
    pool = attack_pools.attack_pool(play, blow, _traits(play.who), mods, label=f"Grappling {target}", role="grapple")
    defence.leave_cover(play, play.who)
    if play.roll(pool).won:
        end_grapple(play, target)
        end_grapple(play, play.who)
        bind(play, play.who, "Grappling", target, "Grappled")
        defence.leave_cover(play, target)
        use_up(play, target, "Aiming")
        target.remember(SEIZED_WHILE_DOWN, is_down(target) or None)
        play.tell(f"{play.who} has a grip on {target}. Each may overpower, or break-free", "good")


def _weapon_at_close_quarters(play: Play, foe: Character) -> tuple[Doc, Character]:
    """A weapon that has been turned on its owner, or else one's own, and whose it is."""
    owner = foe if play.who.recall("turned_weapon", False) else play.who
    weapon = weapons.in_hand(owner)
    if weapon is gear.UNARMED:
        raise Refusal(f"{play.who} has no weapon in hand. Use: overpower draw")
    if foe.recall("turned_weapon", False) and owner != foe:
        play.forbid(f"{foe} has control of that weapon. Win it back with: overpower turn")
    return weapon, owner


def _hurt(play: Play, foe: Character, mods: Request, spot: str, *, armed: bool) -> None:
    weapon, owner = _weapon_at_close_quarters(play, foe) if armed else (gear.UNARMED, play.who)
    if owner == play.who:
        weapons.use_rounds(play, weapon, 1)
    elif gear.capacity(weapon):
        # How much is loaded is the owner's secret, so an empty gun is found out by trying it.
        owner.set_item("weapons", weapon["name"], fired=min(gear.capacity(weapon), weapon["fired"] + 1))
        weapon = weapon if gear.rounds_left(weapon) else gear.UNARMED
    blow = blow_at(foe, weapon, spot)
    pool = _against_strength(play, foe, mods, f"Overpowering {foe}", spot=spot, item=weapon["name"])
    hits.strike(
        play, blow, attack_pools.less_armour(play, weapons.with_weapon(play, pool, weapon, owner=owner.id), blow)
    )


def _gain_the_upper_hand(play: Play, foe: Character, manoeuvre: str, weapon: str) -> None:
    who = play.who
    if manoeuvre == "prone":
        inflict(play, foe, "Prone")
    elif manoeuvre == "immobilize":
        inflict(play, foe, "Immobilized", source=who.id, until="fight")
    elif manoeuvre == "shield":
        inflict(play, who, "Shielded", source=foe.id)
    elif manoeuvre == "draw":
        take_in_hand(play, who, weapon or weapons.weapon_names(play)[0])
    elif manoeuvre == "turn" and foe.recall("turned_weapon", False):
        foe.remember("turned_weapon", None)
        play.tell(f"{who} wins back the weapon from {foe}", "good")
    elif weapons.in_hand(foe) is gear.UNARMED:
        play.tell(f"{foe} holds no weapon")
    elif manoeuvre == "turn":
        who.remember("turned_weapon", True)
        play.tell(f"{who} turns the weapon on {foe}, and can use it with: overpower attack", "good")
    else:
        who.remember("turned_weapon", None)
        foe.remember(DRAWN, gear.UNARMED["name"])
        play.tell(f"{who} disarms {foe}", "good")


@fight_action(
    "overpower",
    "In a grapple: damage, prone, immobilize, draw, attack, turn, disarm or shield",
    example="overpower disarm",
    key="G",
    relevant=is_wrestling,
)
def overpower(
    play: Play,
    manoeuvre: str = arg.choice(_MANOEUVRES, default="damage", aliases=lambda play: _OTHER_WORDS),
    weapon: str = weapons.ANY_CARRIED,
    spot: str = AT_SPOT,
    target: Character | None = arg.character(default=None, keyword="on"),
    mods: Request = arg.mods(),
) -> None:
    foe = _foe(play)
    if target and target != foe:
        raise Refusal(f"{play.who} is not in a grapple with {target}.")
    if weapon and manoeuvre != "draw":
        raise Refusal("Name a weapon only to draw it: overpower draw WEAPON")
    if spot and manoeuvre not in ("damage", "attack"):
        raise Refusal("Only a manoeuvre that hurts is aimed: overpower attack at head")
    play.who.remember(SEIZED_WHILE_DOWN, None)
    if manoeuvre in ("damage", "attack"):
        _hurt(play, foe, mods, spot, armed=manoeuvre == "attack")
    elif play.roll(_against_strength(play, foe, mods, f"Overpowering {foe}")).won:
        _gain_the_upper_hand(play, foe, manoeuvre, weapon)


@fight_action("break-free", "Wrench yourself out of a grapple", aliases=("escape",), key="b", relevant=is_held)
def break_free(play: Play, mods: Request = arg.mods()) -> None:
    if is_held(play, play.who) and not is_wrestling(play, play.who):
        # The other half was cleared by hand, so nobody is holding on.
        end_grapple(play, play.who)
        return
    foe = _foe(play)
    if play.roll(_against_strength(play, foe, mods, "Breaking free")).won:
        play.tell(f"{play.who} breaks free of {foe}", "good")
        end_grapple(play, play.who)


@fight_command(
    "release", "Let go of someone you are grappling", key="L", relevant=lambda play, who: who.has("Grappling")
)
def release(play: Play) -> None:
    if not play.who.has("Grappling"):
        raise Refusal(f"{play.who} has a grip on nobody.")
    if play.who.has("Immobilized"):
        play.forbid(f"{play.who} is Immobilized. Use: break-free")
    end_grapple(play, play.who)
