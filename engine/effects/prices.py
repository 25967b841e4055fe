"""What experience buys, from the system's table of prices.

A row `buys` traits, sections or lists by their keys, or `specialties`, at a `price` that may read `level`, the rating
bought, and `current`, the one held. Of the rows whose `when` holds, the most exact is taken, and of those the last.
"""

from __future__ import annotations

from contextlib import suppress

from gloaming.engine.effects.predicates import predicate_from
from gloaming.engine.effects.situation import Situation
from gloaming.engine.effects.slips import Unreadable
from gloaming.engine.effects.values import value_from
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import key_of
from gloaming.engine.sheet.character import Character

# The tag of a Discipline that the character's clan has.
IN_CLAN = "in_clan"


def price_of(who: Character, table: str, what: tuple[str, ...], level: int, tags: frozenset[str]) -> int | None:
    """`what` runs from the least exact word for the thing to the most. A row may `refuse` it, with that reason."""
    situation = Situation(who.unaffected(), tags=tags, numbers={"current": level - 1}, level=level)
    found = []
    for place, row in enumerate(who.tables[table].rows):
        exactness = [what.index(key_of(bought)) for bought in row.get("buys", ()) if key_of(bought) in what]
        with suppress(Unreadable):
            tests = [predicate_from(test) for test in row.get("when", ())]
            if exactness and all(test.holds(situation) for test in tests):
                price = None if row.get("refuse") else max(0, value_from(row.get("price")).of(situation.read))
                found.append((max(exactness), len(tests), place, price, row.get("refuse")))
    if not found:
        return None
    *_, price, refusal = max(found)
    if refusal:
        raise Refusal(refusal)
    return price
