"""What a simulation leaves out, in sentences."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.effects.sources import effects_borne_by
from gloaming.engine.model.text import fold, label_of, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.gear import unknown_gear
from gloaming.engine.sheet.items import has_rules
from gloaming.engine.simulator.planning import Plan
from gloaming.engine.systems.framework.actions import is_down
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.powers import power_names, power_row

EVERYWHERE = "Distance, surprise, flight and surrender: everyone is in reach, and fights until down"
_ALL = 1000
# The tables whose rows might matter in a fight, though they may have no rules to say how.
_MIGHT_MATTER = ("disciplines", "merits", "gear")


def _disciplines_with_powers(play: Play, who: Character) -> set[str]:
    """Folded. The rating of such a Discipline does its work through those."""
    rows = (power_row(play, who, name) for name in power_names(play, who))
    sources = ((fold(str(row.get("discipline") or row.get("source"))), fold(row["name"])) for row in rows)
    return {source for source, name in sources if source != name}


def _without_rules(play: Play, who: Character) -> Iterator[str]:
    for spec in who.schema.lists.values():
        if spec.stock in _MIGHT_MATTER and who.has_part(spec.kinds):
            yield from (item["name"] for item in who.items(spec.key) if not has_rules(item))
    for section in who.schema.sections.values():
        for key, dots in who.ratings_in(section).items() if section.stock in _MIGHT_MATTER else ():
            if dots and not has_rules(who.tables[section.stock].find_rated(key) or {}):
                yield label_of(key)


def omissions_for(play: Play, who: Character, plan: Plan) -> Iterator[str]:
    if is_down(play, who):
        yield f"{who.name} is down before the fight begins"
        return
    if plan.unable:
        yield f"{who.name} cannot attack: {plan.unable.rstrip('.')}"
    covered, reasons = _disciplines_with_powers(play, who), dict[str, list[str]]()
    in_use = {fold(use.name) for use in plan.boosts}
    for name, why in plan.unused:
        comes_with_its_discipline = fold(str(power_row(play, who, name).get("discipline"))) in in_use
        if fold(name) not in covered and not comes_with_its_discipline:
            reasons.setdefault(why.rstrip("."), []).append(name)
    for why, names in reasons.items():
        yield f"{who.name} does not use {listed(names, 'or', _ALL)}: {why}"
    bearing = effects_borne_by(who)
    borne = (*bearing.rolls, *bearing.harms, *bearing.flags)
    if plan.offers:
        yield f"{who.name} never takes what is offered by {listed(plan.offers, 'or', _ALL)}"
    covered |= {fold(name) for name in (*power_names(play, who), *(one.source.name for one in borne))}
    if bare := [name for name in _without_rules(play, who) if fold(name) not in covered]:
        yield f"{who.name} has {listed(bare, 'and', _ALL)}, for which there are no rules to play"
    yield from (f"{who.name}: {doubt.rstrip('.')}" for _, doubt in unknown_gear(who))
