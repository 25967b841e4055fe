"""The steps of making a character, and the cost of each dot after that."""

from __future__ import annotations

import re
from collections.abc import Iterator

from gloaming.engine.effects.prices import IN_CLAN, price_of
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import counted, key_of, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.tables import DataTable
from gloaming.engine.systems.framework.growth import chosen, left_of, naming_the_clans, sentences, total
from gloaming.engine.systems.framework.guidance import Pick, facts_of
from gloaming.engine.systems.framework.system import CreationStep
from gloaming.engine.systems.v20.freebies import Allotment, Freebies
from gloaming.engine.systems.v20.learning import GIFTS, is_own_gift, level_of, teaches
from gloaming.engine.systems.v20.sheet import ABILITIES, ATTRIBUTES, PRICES, VIRTUES

_LEAST_FOR_A_SPECIALTY = 4
_ORIGINS = {
    "vampire": (("clan",), "Your clan is the line of your sire. It gives you three Disciplines and a weakness."),
    "werewolf": (("breed", "auspice", "tribe"), "Your birth, your moon and your people. Each teaches you a Gift."),
}


def priced(stock: DataTable, rows: list[Doc]) -> Iterator[Doc]:
    """A chronicle's rows of prices, with what `further_dot = "× 4"` and `new = "3"` stand for."""
    for row in rows:
        usual, further, new = stock.find(row["name"]) or row, row.get("further_dot", ""), row.get("new", "")
        formula = re.sub(r"^\s*[×x*]", "max(1, current) ×", further)
        if "gifts" in usual.get("buys", ()):
            formula, new = new, ""
        yield {"price": formula, **row} if formula else row
        if new:
            when = [*usual.get("when", ()), "current = 0"]
            yield {"name": f"New {row['name']}", "buys": usual.get("buys", []), "when": when, "price": new}


def gift_cost(who: Character, gift: Doc) -> int | None:
    tags = frozenset([IN_CLAN] if is_own_gift(who, gift) else [])
    return price_of(who, PRICES, ("gifts", key_of(gift["name"])), max(1, gift["level"]), tags)


def _step(
    count: Freebies, title: str, keys: tuple[str, ...], usual: str, about: str, *parts: Allotment
) -> CreationStep:
    """It fits once its own dots are placed. Whatever is beyond them is paid for with freebie points."""
    todo = sentences(part.todo for part in parts)
    paid = sum(part.cost for part in parts)
    spent = ", ".join(part.text for part in parts) + (f"; {counted(paid, 'freebie point')}" if paid else "")
    price = f"An extra one costs {counted(parts[0].price, 'freebie point')}." if len(parts) == 1 else ""
    return CreationStep(title, keys, spent, usual, not todo, f"{about} {price}".strip(), todo, given=count.bought)


def _traits(count: Freebies) -> Iterator[CreationStep]:
    start = count.start
    limit = f", none above {start['highest_ability']}"
    for title, groups, part, more, about in (
        ("Attributes", ATTRIBUTES, count.attributes, "", "What you are by nature. Each has its first dot free."),
        ("Abilities", ABILITIES, count.abilities, limit, "What you have learnt."),
    ):
        keys = tuple(field.key for fields in groups.values() for field in fields)
        usual = "/".join(map(str, start[title.lower()])) + f" among the groups, in any order{more}"
        yield _step(count, title, keys, usual, about, part)


def _specialties(who: Character) -> CreationStep:
    fields = (field for field in who.fields if field.section in ("attributes", "skills"))
    only = {"specialties": [field.key for field in fields if who.rating(field.key) >= _LEAST_FOR_A_SPECIALTY]}
    about = f"A trait at {_LEAST_FOR_A_SPECIALTY} or more may have a specialty, in which each 10 counts twice."
    return CreationStep("Specialties", ("specialties",), "", "", True, about, only=only)


def _disciplines(count: Freebies) -> CreationStep:
    about = "The powers of the Blood. Each dot brings the power of that level."
    usual = counted(count.start["disciplines"], "dot")
    return naming_the_clans(count.who, _step(count, "Disciplines", ("disciplines",), usual, about, count.disciplines))


def _gifts(count: Freebies) -> CreationStep:
    who, usual = count.who, f"{count.start['gifts']} of level 1: one each of breed, auspice and tribe"
    step = _step(count, "Gifts", (GIFTS,), usual, "Powers that spirits have taught you.", count.gifts)
    rows = [row for row in who.tables["powers"].rows if row.get("taught_to") and level_of(row) == 1]
    names = [row["name"] for row in rows if is_own_gift(who, {**row, "source": ""})]
    lacking = (
        key for key in _ORIGINS["werewolf"][0] if who.text(key) and not any(teaches(who, key, row) for row in rows)
    )
    unstocked = listed(map(who.text, lacking))
    notes = {GIFTS: f"The table has none for {unstocked}, so type the name of one."} if unstocked else {}
    return step._replace(only={GIFTS: names}, notes=notes)


def _backgrounds(count: Freebies) -> CreationStep:
    who = count.who
    keys = ("backgrounds", "generation") if who.is_vampire else ("backgrounds",)
    usual, about = counted(count.start["backgrounds"], "dot"), "What you have on your side."
    names = [row["name"] for row in who.tables["backgrounds"].rows if row["for"] in ("anyone", *who.kinds)]
    notes = {"generation": "Each step below 13 counts as one dot."}
    step = _step(count, "Backgrounds", keys, usual, about, count.backgrounds)
    return step._replace(only={"backgrounds": names}, notes=notes)


def _ten_dot_ratings(count: Freebies) -> CreationStep:
    who, firsts, parts = count.who, count.first_ratings, count.ten_dot_ratings
    usual = listed(f"{who.label(key)} {rating}" for key, (rating, _) in firsts.items())
    title = "Rage and will" if "rage" in firsts else "Humanity and will"
    step = _step(count, title, tuple(firsts), usual, "These start where your other choices put them.", *parts)
    notes = {
        key: f"It starts at {rating}, by your {why}. One more costs {counted(part.price, 'freebie point')}."
        for (key, (rating, why)), part in zip(firsts.items(), parts, strict=True)
    }
    return step._replace(notes=notes)


def _freebies(count: Freebies) -> CreationStep:
    allowed, spent, flaws = count.start["freebies"] + count.from_flaws, count.spent, count.flaws_row
    picks = (
        Pick(
            part.name, f"{part.extra} × {part.price} = {part.cost}", facts=facts_of(("", "Change it in its own step."))
        )
        for part in count.parts
        if part.cost
    )
    most = f", up to {flaws['most']}" if "most" in flaws else ""
    about = f"Spend these on more dots in any earlier step, or on merits. Flaws give more of them{most}."
    prices = ", ".join(f"{part.name} {part.price}" for part in count.parts)
    todo = sentences([left_of(spent, allowed, "point").replace("take", "spend")])
    usual = counted(count.start["freebies"], "point")
    if count.from_flaws:
        usual += f", and {count.from_flaws} for flaws"
    notes = dict.fromkeys(("merits", "flaws"), f"A dot costs: {prices}")
    step = CreationStep(
        "Freebies", ("merits", "flaws"), f"{spent} of {allowed}", usual, not todo, about, todo, tuple(picks)
    )
    return step._replace(notes=notes)


def spreads(who: Character) -> list[CreationStep]:
    count, texts = Freebies(who), ("concept", "nature", "demeanor", "sire", "path", "pack")
    start, renown = count.start, ("glory", "honor", "wisdom")
    steps = [
        CreationStep("Concept", texts, "", "", True, "Say in a few words who this is. All of it can be changed later.")
    ]
    if who.kind in _ORIGINS:
        steps.append(chosen(who, "Origin", *_ORIGINS[who.kind]))
    steps += _traits(count)
    steps.append(_specialties(who))
    if start["disciplines"]:
        steps.append(_disciplines(count))
    if start["gifts"]:
        steps.append(_gifts(count))
    steps.append(_backgrounds(count))
    if start["virtues"]:
        keys, about = tuple(field.key for field in VIRTUES), "What holds the Beast back. Each has its first dot free."
        steps.append(_step(count, "Virtues", keys, counted(start["virtues"], "dot"), about, count.virtues))
    if start["renown"]:
        about = "What other werewolves say of you."
        steps.append(total("Renown", renown, sum(map(who.rating, renown)), start["renown"], about))
    return [*steps, _ten_dot_ratings(count), _freebies(count)]
