"""Who holds whom in a grapple, and ending the hold."""

from __future__ import annotations

from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.conditions import end_conditions, partner, relieve
from gloaming.engine.systems.framework.play import Play

_HOLDS = ("Grappled", "Grappling")
SEIZED_WHILE_DOWN = "seized_while_down"


def partner_of(play: Play, who: Character) -> Character | None:
    return partner(play, who, "Grappling", "Grappled") or partner(play, who, "Grappled", "Grappling")


def is_wrestling(play: Play, who: Character) -> bool:
    return partner_of(play, who) is not None


def is_held(play: Play, who: Character) -> bool:
    return any(map(who.has, _HOLDS))


def end_grapple(play: Play, who: Character) -> None:
    """End the grapple that this character is in, and all that depended on it."""
    for one in filter(None, (partner_of(play, who), who)):
        end_conditions(play, one, lambda held: held.name == "Immobilized" and bool(held.source))
        relieve(play, one, *_HOLDS, "Shielded")
        one.remember("turned_weapon", None)
        one.remember(SEIZED_WHILE_DOWN, None)


def let_go_when_down(play: Play, who: Character) -> None:
    """Going down ends a grapple, on either side of it. Someone who is down already can be picked up and held."""
    if not (who.has("Grappled") and who.recall(SEIZED_WHILE_DOWN, False)):
        end_grapple(play, who)
