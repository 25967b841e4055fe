"""Making a character, and what experience buys."""

from __future__ import annotations

from collections import Counter

from gloaming.engine.effects.prices import IN_CLAN, price_of
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import counted, fold, key_of, signed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.coterie.sheet import BLOODED, STATS, potency, potency_row
from gloaming.engine.systems.framework.growth import clan_disciplines
from gloaming.engine.systems.framework.system import CreationStep

_STARTING_STATS = [2, 1, 1, 0, -1]


def item_cost(who: Character, table: str, kind: str, item: Doc) -> int | None:
    """A Discipline is the clan's if the item says so, or the clan's row does."""
    is_in_clan = item.get("clan") or fold(item["name"]) in map(fold, clan_disciplines(who))
    level = item["level"] if type(item.get("level")) is int else 1
    return price_of(who, table, (kind, key_of(item["name"])), level, frozenset([IN_CLAN] if is_in_clan else []))


def _can_use(who: Character, power: Doc, disciplines: set[str]) -> bool:
    return bool(power.get("level", 1) <= potency(who) and fold(power.get("discipline", "")) in disciplines)


def _open_to(who: Character, known: set[str]) -> dict[str, list[str]]:
    """The clan's Disciplines come first."""
    rows = who.tables["powers"].rows
    named = (*clan_disciplines(who), *who.tables["disciplines"].names, *(row.get("discipline", "") for row in rows))
    return {
        "disciplines": list({fold(name): name for name in named if name}.values()),
        "powers": [row["name"] for row in rows if _can_use(who, row, known)],
    }


def _stats(who: Character) -> CreationStep:
    stats = sorted(map(who.rating, STATS), reverse=True)
    left = " ".join(map(signed, (Counter(_STARTING_STATS) - Counter(stats)).elements()))
    return CreationStep(
        "Stats",
        keys=(*STATS, "hunts_with") if who.kind in BLOODED else STATS,
        spent=" ".join(map(signed, stats)),
        usual=" ".join(map(signed, _STARTING_STATS)),
        fits=not left,
        about="Each Move adds one of these to its roll.",
        todo=f"Still to place: {left}." if left else "",
    )


def _age_and_humanity(who: Character) -> CreationStep:
    humanity, row = who.rating("humanity"), potency_row(who)
    start = row["humanity"] or [humanity]
    return CreationStep(
        "Age and Humanity",
        keys=("blood_potency", "humanity"),
        spent=f"{row['age']}, Humanity {humanity}" if row["age"] else f"Humanity {humanity}",
        usual=f"Humanity {' or '.join(map(str, start))} at Blood Potency {potency(who)}",
        fits=humanity in start,
        about="An older vampire has stronger Blood, and less Humanity left.",
    )


def _disciplines_and_powers(who: Character) -> CreationStep:
    powers, known = who.items("powers"), {fold(held["name"]) for held in who.items("disciplines")}
    return CreationStep(
        "Disciplines and Powers",
        keys=("disciplines", "powers"),
        spent=f"{counted(len(known), 'Discipline')}, {counted(len(powers), 'Power')}",
        usual=f"Powers of your own Disciplines, up to level {potency(who)}",
        fits=bool(known) and all(_can_use(who, held, known) for held in powers),
        about="Take your Disciplines first, and then Powers that belong to them.",
        only=_open_to(who, known),
    )


def spreads(who: Character) -> list[CreationStep]:
    if who.kind not in BLOODED:
        return [_stats(who)]
    return [_stats(who), _age_and_humanity(who), _disciplines_and_powers(who)]
