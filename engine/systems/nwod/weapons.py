"""Handling a weapon: drawing, aiming, ammunition, and what the weapon itself does to a pool."""

from __future__ import annotations

from collections.abc import Iterable

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.flags import grants
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import MINUTE
from gloaming.engine.model.rolls import Pool
from gloaming.engine.model.text import counted, fold, words_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import use_action
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.weapons import DRAWN, draw_command, granted_weapons, take_in_hand
from gloaming.engine.systems.nwod import gear
from gloaming.engine.systems.nwod.command_groups import fight_action

_MOST_AIM = 3
_AIM_LASTS = MINUTE
_BARE_HANDS = ("fist", "fists", "punch", "kick", "bare hands")
_FREE_DRAW = "free draw"


def at_hand(who: Character) -> list[Doc]:
    """Those that are carried, then any that an effect grants, which need no ammunition, and last the bare hands."""
    rows = map(who.tables["weapons"].row, granted_weapons(who))
    return [*who.items("weapons"), *({**gear.WEAPONS.fields, **row, "clip": 0} for row in rows), gear.UNARMED]


def in_hand(who: Character, name: str = "") -> Doc:
    """The weapon in hand, or the one of that name.

    Drawing takes an action, so a weapon that has left the sheet leaves the hand empty.
    """
    wanted = fold(name or who.recall(DRAWN, ""))
    return next((weapon for weapon in at_hand(who) if wanted in ("", fold(weapon["name"]))), gear.UNARMED)


def weapon_names(play: Play) -> list[str]:
    return list(dict.fromkeys(weapon["name"] for weapon in (at_hand(play.actor) if play.actor else [gear.UNARMED])))


def _names_for(play: Play, name: str) -> set[str]:
    """What a carried weapon can be called: a `Silver Knife` is also a dagger, or a silver dagger."""
    table = play.tables["weapons"]
    qualities = [word for word in words_of(name) if word in table.qualifiers]
    row = table.find(" ".join(word for word in words_of(name) if word not in qualities)) or {"name": name}
    names = {" ".join(words_of(one)) for one in (row["name"], *row.get("aliases", ()))}
    names |= {one.rpartition(" ")[2] for one in names}
    return names | {" ".join([*qualities, one]) for one in names} | set(words_of(name))


def _other_names(play: Play) -> dict[str, str]:
    """The other names that fit only one of the actor's weapons, each with that weapon's own."""
    fitting = {word: [gear.UNARMED["name"]] for word in _BARE_HANDS}
    for name in weapon_names(play)[:-1]:
        for other in sorted(_names_for(play, name)):
            fitting.setdefault(other, []).append(name)
    return {other: names[0] for other, names in fitting.items() if other and len(names) == 1}


WITH_WEAPON = arg.choice(weapon_names, default="", keyword="with", aliases=_other_names)
ANY_CARRIED = arg.choice(weapon_names, default="", aliases=_other_names)


def wielded(play: Play, name: str) -> Doc:
    """The weapon to attack with. A fight's first is taken as drawn already; changing it costs an action."""
    who, weapon = play.who, in_hand(play.who, name)
    if who.item("weapons", weapon["name"]) and play.fight_of(who):
        if who.recall(DRAWN, "") not in ("", weapon["name"]) and not grants(who, _FREE_DRAW):
            play.forbid(f"{who} must draw that first: draw {weapon['name'].lower()}")
        who.remember(DRAWN, weapon["name"])
    return weapon


def use_rounds(play: Play, weapon: Doc, rounds: int) -> None:
    who, left = play.who, gear.rounds_left(weapon)
    if not gear.capacity(weapon):
        return
    if left < rounds:
        play.forbid(f"That takes {counted(rounds, 'round')}, and the {weapon['name']} has {left}. Use: reload")
    who.set_item("weapons", weapon["name"], fired=gear.capacity(weapon) - max(0, left - rounds))


def weapon_request(play: Play, weapon: Doc) -> Request:
    """The weapon's traits, with the specialty that suits it if the wielder has that."""
    request = play.request(play.who, weapon["pool"])
    wanted = fold(weapon["specialty"] or ("Improvised Weapons" if weapon["improvised"] else weapon["name"]))

    def suited(trait: str) -> str:
        return next((held for held in play.who.specialties(trait) if fold(held) == wanted), "")

    return request._replace(picks=tuple(p._replace(specialty=p.specialty or suited(p.trait)) for p in request.picks))


def in_circumstances(play: Play, pool: Pool, names: Iterable[str], owner: str = "", *, times: int = 1) -> Pool:
    """The pool with the dice of each named circumstance. A name that is not in the table adds nothing."""
    for row in filter(None, map(play.tables["circumstances"].find, dict.fromkeys(names))):
        pool = pool.plus(row["name"].lower(), row["dice"] * times, owner, role=row["role"])
    return pool


def with_weapon(play: Play, pool: Pool, weapon: Doc, *, one_handed: bool = False, owner: str = "") -> Pool:
    """`owner` is the id of whose sheet the weapon is on, if not the wielder's."""
    owner = owner or play.who.id
    needs = weapon["min_strength"] or (0 if gear.skill_of(weapon) == "firearms" else weapon["size"])
    pool = pool.plus(weapon["name"], weapon["damage"], owner)
    if weapon["improvised"]:
        pool = in_circumstances(play, pool, ["improvised weapon"], owner)
    if one_handed and weapon["two_hands"]:
        needs += 1
    if play.who.rating("strength") < needs:
        pool = in_circumstances(play, pool, ["too heavy"], owner)
    return pool.having(**{f"{weapon['again']}-again": 1}) if weapon["again"] in (8, 9) else pool


def throwing_range(who: Character, size: int, *, aerodynamic: bool) -> int:
    """Short range, in yards."""
    arm = who.rating("strength") + who.rating("dexterity") + who.rating("athletics")
    return max(0, arm - size) * (2 if aerodynamic else 1)


def short_range(who: Character, weapon: Doc) -> int:
    """A bow's comes from the archer, and a thrown weapon's from the arm."""
    if weapon["range"]:
        return int(weapon["range"])
    if type(draw := weapon.get("range_times")) is int and draw > 0:
        return draw * (who.rating("strength") + who.rating("size") + who.rating("athletics"))
    return throwing_range(who, weapon["size"], aerodynamic=weapon["aerodynamic"])


@draw_command(
    "Take a weapon in hand, which costs the action without Quick Draw", example="draw unarmed", usual_cost="action"
)
def draw(play: Play, weapon: str = arg.choice(weapon_names, aliases=_other_names)) -> None:
    if play.who.item("weapons", weapon) and not grants(play.who, _FREE_DRAW):
        use_action(play, play.who, "action")
    take_in_hand(play, play.who, weapon)


@fight_action("aim", "Aim for a die more on the next attack, up to three", key="i")
def aim(play: Play) -> None:
    held = play.who.condition("Aiming")
    if held and held.level >= _MOST_AIM:
        raise Refusal(f"{play.who} can aim no better.")
    inflict(play, play.who, "Aiming", level=held.level + 1 if held else 1, ends_at=play.clock + _AIM_LASTS)


@fight_action(
    "reload",
    "Reload a weapon; in a fight a crossbow takes three turns",
    key="R",
    relevant=lambda play, who: gear.needs_reloading(in_hand(who)),
)
def reload(play: Play, weapon: str = ANY_CARRIED) -> None:
    who, fight, gun = play.who, play.fight_of(play.who), in_hand(play.who, weapon)
    if not gear.needs_reloading(gun):
        raise Refusal(f"The {gun['name']} needs no reloading." if gear.capacity(gun) else "That takes no ammunition.")
    if fight:
        where = ("reloading", fold(gun["name"]))
        turns = fight.about(who.id, *where, default=0) + 1
        fight.keep(who.id, where, turns if turns < gun["reload"] else None)
        if turns < gun["reload"]:
            play.confide(who, f"{who} is reloading, turn {turns} of {gun['reload']}", f"{who} is reloading")
            return
    who.set_item("weapons", gun["name"], fired=None)
    play.confide(who, f"{who} reloads the {gun['name']} · {counted(gear.capacity(gun), 'round')}", f"{who} reloads")
