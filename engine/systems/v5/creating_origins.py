"""The steps in which a new vampire chooses a clan, an age and a predator type."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import key_of, listed, signed
from gloaming.engine.systems.framework.growth import chosen, sentences
from gloaming.engine.systems.framework.guidance import Ask, Facts, Option, Pick, facts_of
from gloaming.engine.systems.framework.system import CreationStep
from gloaming.engine.systems.v5.creating_choices import CreationChoices, Grant, specialty_in


def pick(choices: CreationChoices, label: str, choice: str, text: str, facts: Callable[[str], Facts]) -> Pick:
    names = [name for name in choices.options(choice) if not choices.why_not(choice, name)]
    return _pick_among(choices, label, choice, text, names, facts)


def _pick_among(
    choices: CreationChoices, label: str, choice: str, text: str, names: Sequence[str], facts: Callable[[str], Facts]
) -> Pick:
    line, is_trait = f"build {choices.who} {choice} ", choice == "discipline"
    offers = (Option(name, line + name, facts=facts(name), trait=key_of(name) if is_trait else "") for name in names)
    return Pick(label, text, tuple(offers), is_due=not text)


def clan_step(choices: CreationChoices) -> CreationStep:
    who = choices.who

    def facts(name: str) -> Facts:
        row = who.tables["clans"].row(name)
        own = listed(row["disciplines"]) or "Any"
        return facts_of(
            ("", row["about"]), ("Disciplines", own), ("Bane", row["bane"]), ("Compulsion", row["compulsion"])
        )

    about = "Your clan is the line of your sire. It gives you three Disciplines, a curse and an urge."
    own_clan = Ask("The name of a clan that the table lacks. It brings no rules.", f"set {who} clan ")
    row = pick(choices, "Clan", "clan", who.text("clan"), facts)._replace(ask=own_clan)
    return chosen(who, "Clan", ("clan",), about)._replace(keys=(), picks=(row,))


def age_step(choices: CreationChoices) -> CreationStep:
    who, age, generation = choices.who, choices.age["name"], choices.who.base("generation")

    def facts(name: str) -> Facts:
        row = who.tables["ages"].row(name)
        return facts_of(
            ("", row["about"]),
            ("Generation", listed(map(str, sorted(choices.clan["generations"] or row["generations"])), "or")),
            ("Blood Potency", str(min(row["blood_potency"], choices.clan["most_potency"]))),
            ("Experience", str(row["experience"])),
            ("Dots", f"{row['advantages']} of advantages, {row['flaws']} of flaws"),
            ("Humanity", signed(row["humanity"]) if row["humanity"] else ""),
        )

    distance = facts_of(("", "How many sires stand between you and the first vampire. A lower one commands respect."))
    usual = listed(map(str, sorted(choices.generations)), "or")
    todo = ""
    if not age:
        todo = "choose an age"
    elif generation not in choices.generations:
        todo = f"the generation should be {usual}"
    return CreationStep(
        "Age",
        keys=(),
        spent=f"{age or 'No age'}, generation {generation}, Blood Potency {who.base('blood_potency')}",
        usual=f"an age, and generation {usual}",
        fits=not todo,
        about="How long you have been a vampire. A group usually shares one age, so ask your Storyteller.",
        todo=sentences([todo]),
        picks=(
            pick(choices, "Age", "age", age, facts),
            pick(choices, "Generation", "generation", str(generation), lambda _: distance),
        ),
    )


def _predator_facts(choices: CreationChoices, row: Doc) -> Facts:
    grants = choices.grants_from(row)
    ratings = (
        ("Humanity", row["humanity"]),
        ("Blood Potency", row["blood_potency"] if choices.clan["most_potency"] else 0),
    )
    return facts_of(
        ("", row["about"]),
        ("Hunts with", listed((pool.title() for pool in row["hunting"]), "or")),
        ("Specialty", listed(row["specialties"], "or")),
        ("A dot in", listed(choices.disciplines_from(row), "or")),
        ("Advantages", "; ".join(grant.text for grant in grants if grant.choice == "advantage")),
        ("Flaws", "; ".join(grant.text for grant in grants if grant.choice == "flaw")),
        *((label, signed(change)) for label, change in ratings if change),
    )


def _specialty_pick(choices: CreationChoices) -> Pick:
    who = choices.who

    def option(text: str) -> Option:
        skill, name = specialty_in(text)
        line, label = f"build {who} specialty {text}", who.label(skill)
        about = f"One more die on {label} rolls that concern: {name or 'a field that you name'}."
        facts = facts_of(("", about), ("", f"You have {label} {who.base(skill)}."))
        ask = Ask(f"Which part of {label}?", f"{line} (", ")")
        return Option(text, line, facts=facts) if name else Option(text, facts=facts, ask=ask)

    return Pick(
        "Specialty", choices.specialty, tuple(map(option, choices.options("specialty"))), is_due=not choices.specialty
    )


def _discipline_pick(choices: CreationChoices) -> Pick:
    def facts(name: str) -> Facts:
        dots, is_own = choices.own_dots(key_of(name)), name in choices.clan["disciplines"]
        return facts_of(
            ("", f"It takes your {name} from {dots} to {dots + 1}, and the dot brings a power."),
            ("", "It is one of your clan's own." if is_own else "It is not your clan's, so more dots will cost more."),
        )

    return pick(choices, "Discipline", "discipline", choices.taken("discipline", choices.options("discipline")), facts)


def _grant_pick(choices: CreationChoices, grant: Grant) -> Pick:
    merits, ways = choices.who.tables["merits"], list(grant.ways)

    def facts(way: str) -> Facts:
        return facts_of(*((name, (merits.find(name) or {}).get("about", "")) for name in grant.ways[way]))

    row = _pick_among(choices, grant.choice.title(), grant.choice, choices.taken(grant.key, ways), ways, facts)
    return row if len(ways) > 1 else row._replace(offers=(), facts=facts(ways[0]))


def _predator_picks(choices: CreationChoices) -> list[Pick]:
    picks = [one for one in (_specialty_pick(choices), _discipline_pick(choices)) if one.offers]
    return picks + [_grant_pick(choices, grant) for grant in choices.grants_from(choices.predator)]


def predator_step(choices: CreationChoices) -> CreationStep:
    who, name, table = choices.who, choices.predator["name"], choices.who.tables["predator_types"]
    first = pick(choices, "Predator type", "predator", name, lambda one: _predator_facts(choices, table.row(one)))
    picks = [first._replace(remove=f"build {who} predator none" if name else ""), *_predator_picks(choices)]
    due = listed(f"the {one.label.lower()}" for one in picks if one.is_due)
    todo = choices.why_not("predator", name) if name else ""
    if not name and (written := who.text("predator_type")):
        todo = f"{written} is on the sheet, and choosing it here adds what it brings"
    if due and not todo:
        todo = f"choose {due}"
    todo = sentences([todo])
    about = "How you usually feed. It brings a specialty, a Discipline dot, advantages and flaws, on top of the rest."
    spent = ", ".join(filter(None, (one.text for one in picks))) or "nothing yet"
    return CreationStep(
        "Predator",
        keys=(),
        spent=spent,
        usual="a predator type, and its choices",
        fits=not todo,
        about=about,
        todo=todo,
        picks=tuple(picks),
    )
