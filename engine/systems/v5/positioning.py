"""What cover, reach and light do to an attack, and what attacking does to cover."""

from __future__ import annotations

from collections.abc import Sequence

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.flags import ignores
from gloaming.engine.model.rolls import Pool
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.actions import check_other
from gloaming.engine.systems.framework.conditions import inflict, relieve
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.v5.grips import are_locked, controller_of
from gloaming.engine.systems.v5.pools import surroundings

LIGHT = {"normal": 0, "low": 1, "dark": 2}
PARTIAL_COVER, HEAVY_COVER = "Partial Cover", "Heavy Cover"
_FLANKERS = "flanked_by"
_DARKNESS = "darkness"


def take_cover(play: Play, who: Character, cover: str) -> None:
    who.remember(_FLANKERS, None)
    inflict(play, who, cover)


def _flankers(target: Character) -> list[str]:
    return target.recall(_FLANKERS, [])


def flank(play: Play, who: Character, target: Character) -> None:
    if target.has(HEAVY_COVER) and who.id not in _flankers(target):
        target.remember(_FLANKERS, [*_flankers(target), who.id])
        play.tell(f"{who} gets round {target}'s cover")


def _check_can_reach(play: Play, who: Character, target: Character, *, ranged: bool) -> None:
    check_other(who, target)
    is_past_cover = (
        who.id in _flankers(target)
        or are_locked(play, who, target)
        or ignores(who, HEAVY_COVER, ["ranged" if ranged else "close"])
    )
    if target.has(HEAVY_COVER) and not is_past_cover:
        play.forbid(f"{target} is behind heavy cover. Get round it first with: move toward NAME")
    if not ranged and (controller := controller_of(play, who)) not in (None, target):
        play.forbid(f"{who} is held by {controller}, and can reach nobody else.")
    is_dark = surroundings(play, "light") == "dark" and not ignores(who, _DARKNESS, ["roll", "attack", "ranged"])
    if ranged and is_dark and play.house_rule("dark_stops_shots"):
        play.forbid("It is too dark to attack beyond close range.")


def attack_pool(
    play: Play,
    target: Character,
    traits: Request | str,
    mods: Request,
    *,
    label: str,
    tags: Sequence[str],
    item: str = "",
) -> Pool:
    """The actor's, in the scene's light, if the target is within reach."""
    _check_can_reach(play, play.who, target, ranged="ranged" in tags)
    pool = play.pool(play.who, traits, mods, label=label, tags=["attack", *tags], at=target, item=item)
    light = surroundings(play, "light")
    return pool.harder("pitch dark" if light == "dark" else "low light", LIGHT.get(light, 0), role=_DARKNESS)


def attack_made(play: Play, target: Character, pool: Pool) -> None:
    """A close attack leaves cover, unless the target has come round it or is in the attacker's grip."""
    who = play.who
    if pool.tags.isdisjoint(("ranged", "grappled")) and target.id not in _flankers(who):
        relieve(play, who, PARTIAL_COVER, HEAVY_COVER)
    moment_comes(play, who, "attacking", target, tags=pool.tags)
    moment_comes(play, target, "attacked", who, tags=pool.tags)
