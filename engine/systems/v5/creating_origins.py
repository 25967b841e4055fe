"""The steps in which a new vampire chooses a clan, an age and a predator type."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import key_of, listed, signed
from gloaming.engine.systems.framework.growth import chosen, sentences
from gloaming.engine.systems.framework.guidance import Ask, Facts, Option, Pick, facts_of
from gloaming.engine.systems.framework.system import Spread
from gloaming.engine.systems.v5.creating_choices import Beginning, Grant, specialty_in


def pick(start: Beginning, label: str, choice: str, text: str, facts: Callable[[str], Facts]) -> Pick:
    names = [name for name in start.options(choice) if not start.why_not(choice, name)]
    return _pick_among(start, label, choice, text, names, facts)


def _pick_among(
    start: Beginning, label: str, choice: str, text: str, names: Sequence[str], facts: Callable[[str], Facts]
) -> Pick:
    line, is_trait = f"build {start.who} {choice} ", choice == "discipline"
    offers = (Option(name, line + name, facts=facts(name), trait=key_of(name) * is_trait) for name in names)
    return Pick(label, text, tuple(offers), is_due=not text)


def clan_step(start: Beginning) -> Spread:
    who = start.who

    def facts(name: str) -> Facts:
        row = who.tables["clans"].row(name)
        own = listed(row["disciplines"]) or "Any"
        return facts_of(
            ("", row["about"]), ("Disciplines", own), ("Bane", row["bane"]), ("Compulsion", row["compulsion"])
        )

    about = "Your clan is the line of your sire. It gives you three Disciplines, a curse and an urge."
    own_clan = Ask("The name of a clan that the table lacks. It brings no rules.", f"set {who} clan ")
    row = pick(start, "Clan", "clan", who.text("clan"), facts)._replace(ask=own_clan)
    return chosen(who, "Clan", ("clan",), about)._replace(keys=(), picks=(row,))


def age_step(start: Beginning) -> Spread:
    who, age, generation = start.who, start.age["name"], start.who.base("generation")

    def facts(name: str) -> Facts:
        row = who.tables["ages"].row(name)
        return facts_of(
            ("", row["about"]),
            ("Generation", listed(map(str, sorted(start.clan["generations"] or row["generations"])), "or")),
            ("Blood Potency", str(min(row["blood_potency"], start.clan["most_potency"]))),
            ("Experience", str(row["experience"])),
            ("Dots", f"{row['advantages']} of advantages, {row['flaws']} of flaws"),
            ("Humanity", signed(row["humanity"]) if row["humanity"] else ""),
        )

    distance = facts_of(("", "How many sires stand between you and the first vampire. A lower one commands respect."))
    usual = listed(map(str, sorted(start.generations)), "or")
    todo = (
        "choose an age" if not age else "" if generation in start.generations else f"the generation should be {usual}"
    )
    return Spread(
        "Age",
        (),
        f"{age or 'No age'}, generation {generation}, Blood Potency {who.base('blood_potency')}",
        f"an age, and generation {usual}",
        not todo,
        "How long you have been a vampire. A group usually shares one age, so ask your Storyteller.",
        sentences([todo]),
        (
            pick(start, "Age", "age", age, facts),
            pick(start, "Generation", "generation", str(generation), lambda _: distance),
        ),
    )


def _predator_facts(start: Beginning, row: Doc) -> Facts:
    grants = start.grants_from(row)
    ratings = (
        ("Humanity", row["humanity"]),
        ("Blood Potency", row["blood_potency"] * bool(start.clan["most_potency"])),
    )
    return facts_of(
        ("", row["about"]),
        ("Hunts with", listed((pool.title() for pool in row["hunting"]), "or")),
        ("Specialty", listed(row["specialties"], "or")),
        ("A dot in", listed(start.disciplines_from(row), "or")),
        ("Advantages", "; ".join(grant.text for grant in grants if grant.choice == "advantage")),
        ("Flaws", "; ".join(grant.text for grant in grants if grant.choice == "flaw")),
        *((label, signed(change)) for label, change in ratings if change),
    )


def _specialty_pick(start: Beginning) -> Pick:
    who = start.who

    def option(text: str) -> Option:
        skill, name = specialty_in(text)
        line, label = f"build {who} specialty {text}", who.label(skill)
        about = f"One more die on {label} rolls that concern: {name or 'a field that you name'}."
        facts = facts_of(("", about), ("", f"You have {label} {who.base(skill)}."))
        ask = Ask(f"Which part of {label}?", f"{line} (", ")")
        return Option(text, line, facts=facts) if name else Option(text, facts=facts, ask=ask)

    return Pick(
        "Specialty", start.specialty, tuple(map(option, start.options("specialty"))), is_due=not start.specialty
    )


def _discipline_pick(start: Beginning) -> Pick:
    def facts(name: str) -> Facts:
        dots, is_own = start.own_dots(key_of(name)), name in start.clan["disciplines"]
        return facts_of(
            ("", f"It takes your {name} from {dots} to {dots + 1}, and the dot brings a power."),
            ("", "It is one of your clan's own." if is_own else "It is not your clan's, so more dots will cost more."),
        )

    return pick(start, "Discipline", "discipline", start.taken("discipline", start.options("discipline")), facts)


def _grant_pick(start: Beginning, grant: Grant) -> Pick:
    merits, ways = start.who.tables["merits"], list(grant.ways)

    def facts(way: str) -> Facts:
        return facts_of(*((name, (merits.find(name) or {}).get("about", "")) for name in grant.ways[way]))

    row = _pick_among(start, grant.choice.title(), grant.choice, start.taken(grant.key, ways), ways, facts)
    return row if len(ways) > 1 else row._replace(offers=(), facts=facts(ways[0]))


def _predator_picks(start: Beginning) -> list[Pick]:
    picks = [one for one in (_specialty_pick(start), _discipline_pick(start)) if one.offers]
    return picks + [_grant_pick(start, grant) for grant in start.grants_from(start.predator)]


def predator_step(start: Beginning) -> Spread:
    who, name, table = start.who, start.predator["name"], start.who.tables["predator_types"]
    first = pick(start, "Predator type", "predator", name, lambda one: _predator_facts(start, table.row(one)))
    picks = [first._replace(remove=f"build {who} predator none" if name else ""), *_predator_picks(start)]
    due = listed(f"the {one.label.lower()}" for one in picks if one.is_due)
    todo = start.why_not("predator", name) if name else ""
    if not name and (written := who.text("predator_type")):
        todo = f"{written} is on the sheet, and choosing it here adds what it brings"
    todo = sentences([todo or (due and f"choose {due}")])
    about = "How you usually feed. It brings a specialty, a Discipline dot, advantages and flaws, on top of the rest."
    spent = ", ".join(filter(None, (one.text for one in picks))) or "nothing yet"
    return Spread("Predator", (), spent, "a predator type, and its choices", not todo, about, todo, tuple(picks))
