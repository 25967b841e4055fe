"""What effects make of a rating or a derived number. The sheet's own value is never rewritten."""

from __future__ import annotations

from gloaming.engine.effects.flags import ignored_in
from gloaming.engine.effects.matching import Match, strongest
from gloaming.engine.effects.situation import Situation
from gloaming.engine.effects.sources import effects_borne_by
from gloaming.engine.model.rolls import Term
from gloaming.engine.sheet.character import Character

# The role of a term that changes a trait, as against one that changes a roll.
CHANGE = "change"


def changes_to(who: Character, stat: str, base: int) -> list[Term] | None:
    """In order: what sets it, what adds to it, and then floors and caps.

    These effects read the sheet as it is written, so none can depend on itself.
    """
    if not (borne := effects_borne_by(who).stats.get(stat)):
        return None
    situation = Situation(who.unaffected())
    ignored = ignored_in(situation)
    holding = (one for one in borne if one.holds(situation) and not one.is_among(ignored))
    matches = strongest(Match(one, one.within(situation)) for one in holding)
    terms, total = [], base
    for key in ("set", "add", "floor", "cap"):
        for match in matches:
            if (value := getattr(match.borne.effect, key)) is not None:
                amount = match.amount(value)
                moved = {"set": amount, "add": total + amount, "floor": max(total, amount), "cap": min(total, amount)}
                terms.append(match.term(value, moved[key] - total)._replace(role=CHANGE))
                total = moved[key]
    return [term for term in terms if term.value]
