"""Rolling a one-die check, for Hunger or for Remorse."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.rolls import unfitting_offer
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Pool, Term, taken_tag
from gloaming.engine.model.text import with_article
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.coterie import dice
from gloaming.engine.systems.framework.play import Play

NO_MODS = Request()
MOST_CHECKS = 5


def make_check(play: Play, who: Character, kind: str, *, needed: Term, mods: Request, item: str = "") -> bool:
    """Whether one die reaches the face that is `needed`."""
    if mods._replace(options={}, text="", offers=()) != NO_MODS or not {"adv", "dis"}.issuperset(mods.options):
        raise Refusal("A one-die check takes only adv or dis.")
    label, one_die = f"{kind.capitalize()} Check", Term("", 1, trait=True)
    pool = Pool(
        (one_die,), difficulty=(needed,), options=dict(mods.options), who_id=who.id, label=label, kind=kind, role=kind
    )
    pool = pool._replace(tags=frozenset({kind, *map(taken_tag, mods.offers)}), item=who.names_of(item))
    if offer := unfitting_offer(who, pool):
        raise Refusal(f"{offer.label} does nothing for {with_article(label)}.")
    roll = play.throw(pool, dice.throw)
    if not who.player:
        # The face to reach would tell players an opponent's Hunger or Stains.
        play.restate(roll, roll._replace(pool=roll.pool._replace(difficulty=()), margin=0))
    return roll.won
