"""What the sheet, the group and the house rules bring to a 2d6 roll."""

from __future__ import annotations

from gloaming.engine.dice.request import RollOption
from gloaming.engine.model.documents import TABLE
from gloaming.engine.model.rolls import FLAT_POOL, Pool, Term, taken_tag
from gloaming.engine.model.text import label_of, signed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.coterie.sheet import BLOODED, GROUP_STATS, flat_stat
from gloaming.engine.systems.framework.play import Play

OPTIONS = (
    RollOption(
        "adv", "Advantage: one more die, and the lowest is dropped", ("advantage", "with advantage", "with adv")
    ),
    RollOption(
        "dis",
        "Disadvantage: one more die, and the highest is dropped",
        ("disadvantage", "with disadvantage", "with dis"),
    ),
    RollOption("surge", "Spend an Advantage banked by a Blood Surge"),
    RollOption("resonance", "Spend an Advantage banked by Resonance"),
    RollOption("mortal", "A social roll with mortals, which low Humanity hinders", ("mortals",)),
    RollOption("serving", "The roll serves your Compulsion"),
    RollOption("followup", "The roll follows up on a successful Influence"),
    RollOption("answers", "The roll acts on what Catch the Scent told you"),
    *(RollOption(stat, f"Add the Coterie's {label_of(stat)}") for stat in GROUP_STATS),
)
SURGE, RESONANCE = "Blood Surge", "Resonance"

# The options that say what a roll is for, or take what a condition offers, and the tag that each gives.
_TAGS = {
    **{word: word for word in ("serving", "followup", "answers", *GROUP_STATS)},
    "mortal": "among_mortals",
    "surge": taken_tag("Surge"),
    "resonance": taken_tag(RESONANCE),
}


def tags_of(pool: Pool) -> list[str]:
    return [tag for option, tag in _TAGS.items() if pool.option(option)]


def _group_stat(play: Play, stat: str) -> int:
    value = play.get(TABLE, "coterie", stat)
    return max(-3, min(3, value)) if type(value) is int else 0


def group_stats(play: Play) -> dict[str, str]:
    return {label_of(stat): signed(_group_stat(play, stat)) for stat in GROUP_STATS}


def _with_hunger_and_humanity(play: Play, who: Character, pool: Pool) -> Pool:
    if play.house_rule("hunger_penalties") and pool.tags.isdisjoint({"ignores_hunger", "sate_your_hunger"}):
        pool = pool.plus("Hunger", -max(0, min(2, who.rating("hunger") - 2)), who.id, role="hunger")
    if pool.option("mortal") or "stay_chill" in pool.tags:
        pool = pool.plus("Humanity", -max(0, min(3, 4 - who.rating("humanity"))), who.id, role="humanity")
    return pool


def finish(play: Play, who: Character | None, pool: Pool) -> Pool:
    group = [stat for stat in GROUP_STATS if pool.option(stat)]
    terms = [Term(label_of(stat), _group_stat(play, stat), trait=True) for stat in group]
    own = [term._replace(value=flat_stat(term.value)) if term.role == FLAT_POOL else term for term in pool.terms]
    terms += [term for term in own if term.label or term.value]
    pool = pool._replace(terms=tuple(terms), label=pool.label or " + ".join(map(label_of, group)))
    if play.house_rule("double_ones"):
        pool = pool.having(double_ones=1)
    if pool.option("surge") or pool.option("resonance"):
        pool = pool.having(adv=1)
    if who and who.kind in BLOODED:
        pool = _with_hunger_and_humanity(play, who, pool)
    return pool if pool.terms else pool._replace(terms=(Term("", 0),))
