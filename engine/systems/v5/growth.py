"""The steps of making a character."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import counted, fold, key_of, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.growth import in_words, keys_in, left_of, naming_the_clans, sentences, total
from gloaming.engine.systems.framework.guidance import Ask, Facts, Option, Pick, facts_of, without_quotes
from gloaming.engine.systems.framework.ledger import earned, items_bought, purchases, unspent
from gloaming.engine.systems.framework.system import Spread, System
from gloaming.engine.systems.v5 import creating_options as options
from gloaming.engine.systems.v5.creating_choices import Beginning, specialty_in
from gloaming.engine.systems.v5.creating_origins import age_step, clan_step, pick, predator_step
from gloaming.engine.systems.v5.learning import POWERS, RITUALS, level_of

MOST_CONVICTIONS = 3
_GHOULS_DOTS = [1]


def pattern_of(spread: Doc) -> Counter[int]:
    """How many traits have each rating."""
    return +Counter(dict(enumerate(spread["counts"], 1)))


def _worded(counts: Mapping[int, int]) -> str:
    ratings = sorted(counts.items(), reverse=True)
    return ", ".join(f"{in_words(number)} {rating}{'s' * (number > 1)}" for rating, number in ratings)


def _counts(start: Beginning, section: str) -> Counter[int]:
    return Counter(filter(None, map(start.own_dots, keys_in(start.who, section))))


def _given_notes(start: Beginning) -> dict[str, str]:
    sources = ((start.granted, "from your predator type"), (start.bought, "bought with experience"))
    return {
        key: "⊕ is " + listed(f"{counted(dots[key], 'dot')} {source}" for dots, source in sources if dots[key] > 0)
        for key in start.given
    }


def _rated(start: Beginning, section: str, usual: Counter[int], about: str) -> Spread:
    counts = _counts(start, section)
    missing, surplus = usual - counts, counts - usual
    if missing and section == "attributes":
        # Those are only waiting for their dots.
        del surplus[1]
    todo = sentences([_worded(missing) and f"still to place: {_worded(missing)}"])
    todo = sentences([todo, _worded(surplus) and f"too many: {_worded(surplus)}"])
    step = Spread(section.title(), keys_in(start.who, section), _worded(counts) or "none", "", not todo, about, todo)
    return step._replace(usual=_worded(usual) or "none", given=start.given, notes=_given_notes(start))


def _attributes(start: Beginning) -> Spread:
    about = "What you are by nature: 1 is poor, 2 average and 4 exceptional. Most rolls add one to a Skill."
    return _rated(start, "attributes", pattern_of(start.who.tables["spreads"].row("Attributes")), about)


def _skills(start: Beginning) -> Spread:
    """With no spread chosen, the dots are held against the nearest."""
    table, names, counts = start.who.tables["spreads"], start.options("spread"), _counts(start, "skills")
    nearest = min(names, key=lambda name: (counts - pattern_of(table.row(name))).total())
    name = start.taken("spread", names) or (nearest if counts else "")

    def facts(one: str) -> Facts:
        return facts_of(("", table.row(one)["about"]), ("Skills", _worded(pattern_of(table.row(one)))))

    about = "What you have learnt: 1 is a hobby, and 3 a living."
    step = _rated(start, "skills", pattern_of(table.row(name or nearest)), about)
    return step._replace(picks=(pick(start, "Spread", "spread", name, facts),))


def _disciplines(start: Beginning) -> Spread:
    who, names = start.who, options.first_disciplines(start)
    about = "The powers of the Blood. Each dot brings one power, which you choose in a later step."
    if not start.clan["starting_dots"]:
        about = "Your clan starts with no dots. You can buy its own Discipline in the Experience step."
    step = _rated(start, "disciplines", Counter(start.clan["starting_dots"] if who.is_vampire else _GHOULS_DOTS), about)
    out_of_clan = listed(who.label(key) for key in step.keys if start.own_dots(key) and key not in map(key_of, names))
    todo = sentences([step.todo, out_of_clan and f"not of the clan: {out_of_clan}"])
    step = naming_the_clans(who, step._replace(keys=("disciplines",), todo=todo, fits=not todo))
    return step._replace(only={"disciplines": names})


def _specialties(start: Beginning) -> Spread:
    who = start.who
    skill, name = specialty_in(start.specialty)
    held = Counter(key for key, names in who.get("specialties", default={}).items() for _ in names)
    held -= Counter([skill] if name in who.specialties(skill) else [])
    held -= Counter(line["trait"] for line in purchases(who) if "item" in line and "trait" in line)
    due = Counter(filter(start.own_dots, options.SKILLS_WITH_A_SPECIALTY))
    missing, free = listed(map(who.label, due - held)), (held - due).total()
    todo = sentences([missing and f"name one in {missing}", left_of(free, 1, "free specialty", "free specialties")])
    examples = {
        key_of(row["name"]): f"Such as {listed(row['examples'], 'or')}" for row in who.tables["specialties"].rows
    }
    return Spread(
        "Specialties",
        ("specialties",),
        counted(held.total(), "specialty", "specialties"),
        "one of your choice" + (f", and one in {listed(map(who.label, due))}" if due else ""),
        not todo,
        "A specialty is a narrow field within a Skill. It gives one more die when it applies.",
        todo,
        only={"specialties": [key for key in keys_in(who, "skills") if who.base(key)]},
        notes=examples
        | {name: "From your predator type"}
        | dict.fromkeys(items_bought(who, "specialties"), "Bought with experience"),
    )


def _powers(start: Beginning) -> Spread:
    who = start.who
    is_early = start.clan["starting_dots"] and not who.get("disciplines")
    owed, amiss = options.powers_owed(who), options.powers_amiss(who)
    left = listed(f"{in_words(number)} of {name}" for name, number in owed.items())
    todo = sentences(
        ["take your Disciplines first" if is_early else left and f"still to take: {left}", *amiss.values()]
    )
    about = "Each dot of a Discipline brings one power, of that dot's level or lower."
    only = {POWERS: [row["name"] for row in options.powers_open(who)]}
    held = listed(item["name"] for item in who.items(POWERS)) or "none"
    return Spread("Powers", (POWERS,), held, "one for each dot", not todo, about, todo, only=only, notes=amiss)


def _rituals(who: Character) -> Iterator[Spread]:
    due, amiss = options.rituals_due(who), options.rituals_amiss(who)
    if not (due or amiss):
        return
    only = {RITUALS: [row["name"] for row in options.rituals_open(who)]}
    left = sum(due.values()) - len(options.free_rituals(who)) if only[RITUALS] else 0
    todo = sentences([f"{in_words(max(1, left))} still to take" if only[RITUALS] else "", *amiss.values()])
    usual = listed(f"{in_words(number)} of {name}" for name, number in due.items()) or "none"
    about = (
        "Rituals and formulae are slow magic. A sorcerer starts with one of level 1, and an alchemist with one a dot."
    )
    held = listed(item["name"] for item in who.items(RITUALS)) or "none"
    yield Spread("Rituals", (RITUALS,), held, usual, not todo, about, todo, only=only, notes=amiss)


def _merits(start: Beginning, section: str, about: str) -> Spread:
    spent = sum(map(start.own_dots, keys_in(start.who, section)))
    step, amiss = (
        total(section.title(), (section,), spent, start.age[section], about),
        options.merits_amiss(start, section),
    )
    todo = sentences([step.todo, *amiss.values()])
    only = {section: [row["name"] for row in options.merits_open(start, section)]}
    return step._replace(todo=todo, fits=not todo, only=only, given=start.given, notes=_given_notes(start) | amiss)


def _conviction_picks(who: Character) -> Iterator[Pick]:
    convictions, touchstones = [item["name"] for item in who.items("convictions")], who.items("touchstones")
    living = "A living mortal who stands for that Conviction in your eyes. Harm to them puts your Humanity at risk."

    def removing(what: str, name: str) -> str:
        return f'remove {who} {what} "{without_quotes(name)}"'

    for conviction in convictions:
        yield Pick(
            conviction, facts=facts_of(("", "Acting on it lessens a Stain.")), remove=removing("conviction", conviction)
        )
        own = [one["name"] for one in touchstones if fold(one["conviction"]) == fold(conviction)]
        for name in own:
            yield Pick("  Touchstone", name, facts=facts_of(("", living)), remove=removing("touchstone", name))
        if not own:
            after = f'" conviction "{without_quotes(conviction)}"'
            ask = Ask(f"Who stands for “{conviction}”? Name a living mortal.", f'add {who} touchstone "', after)
            yield Pick("  Touchstone", ask=ask, facts=facts_of(("", living)), is_due=True)
    for one in (one for one in touchstones if fold(one["conviction"]) not in map(fold, convictions)):
        lone = facts_of(("", "Give this name as the Touchstone of a Conviction, or remove it."))
        yield Pick(one["name"], "has no Conviction", facts=lone, remove=removing("touchstone", one["name"]))
    example = facts_of(("", "An example. You may as well type one of your own."))
    names = (name for name in who.tables["convictions"].names if name not in convictions)
    yield Pick(
        "+ Conviction",
        offers=tuple(Option(name, f'add {who} conviction "{without_quotes(name)}"', facts=example) for name in names),
        ask=Ask("A rule that you live by, in a few words.", f'add {who} conviction "', '"'),
        facts=facts_of(("", "Take an example, or type a rule of your own.")),
        adds=True,
    )


def _convictions(who: Character) -> Spread:
    picks, number = tuple(_conviction_picks(who)), len(who.items("convictions"))
    lacking = sum(one.is_due for one in picks)
    lone = len(who.items("touchstones")) > number - lacking
    todo = [
        "" if number else "take a Conviction",
        left_of(max(number, MOST_CONVICTIONS), MOST_CONVICTIONS, "Conviction"),
        left_of(0, lacking, "Touchstone"),
        "a Touchstone has no Conviction of its own" if lone else "",
    ]
    about = "Convictions are the rules that keep you human. Each is tied to a Touchstone: a mortal who embodies it."
    spent = f"{counted(number, 'Conviction')}, {counted(len(who.items('touchstones')), 'Touchstone')}"
    usual = f"1 to {MOST_CONVICTIONS}, each with a Touchstone"
    return Spread("Convictions", (), spent, usual, not any(todo), about, sentences(todo), picks)


def _purchase_offer(who: Character, one: options.Purchase) -> Option:
    field, note, cost = one.field, f"{one.cost} xp", ("Costs", f"{one.cost} of your {unspent(who)} experience")
    if field is None:
        name, row = (one.row or {})["name"], one.row or {}
        facts = facts_of(("", row["note"]), ("Level", str(level_of(row))), cost)
        return Option(name, f'learn {who} ritual "{without_quotes(name)}"', note, facts, row=(POWERS, name))
    if one.is_specialty:
        ask = Ask(f"Which part of {field.label}?", f'learn {who} specialty "{field.label}" ')
        return Option(f"Specialty in {field.label}", note=note, facts=(cost,), ask=ask)
    about = "The dot brings a power." if field.section == "disciplines" else ""
    line = f'raise {who} "{field.label}"'
    if field.section == "advantages":
        about = (who.tables["merits"].find_rated(field.key) or {}).get("about", "")
        line = f"learn {who} advantage {field.label} {one.rating}"
    facts = facts_of(("", about), ("Dots", f"{who.base(field.key)} → {one.rating}"), cost)
    return Option(f"{field.label} {one.rating}", line, note, facts, trait=field.key)


def _is_a_held_discipline(who: Character, one: options.Purchase) -> bool:
    return bool(one.field and one.field.section == "disciplines" and who.base(one.field.key))


def _experience(system: System, start: Beginning) -> Iterator[Spread]:
    who, undo = start.who, facts_of(("", "Removing it gives the experience back."))
    if not earned(who):
        return
    picks = [
        Pick(reason, f"{-line['amount']} xp", facts=undo, remove=f"refund {who} {reason}")
        for line in purchases(who)
        if (reason := line.get("reason", ""))
    ]
    open_to = sorted(options.purchases_open(system, start), key=lambda one: not _is_a_held_discipline(who, one))
    if offers := tuple(_purchase_offer(who, one) for one in open_to):
        listing = facts_of(("", "Only what you can pay for is listed."))
        picks.append(Pick("+ Spend", offers=offers, facts=listing, adds=True))
    left = unspent(who)
    todo = (
        f"{-left} too much is spent"
        if left < 0
        else f"{left} to spend, or to keep"
        if len(picks) == 1 and offers
        else ""
    )
    about = "What your years have taught you. Spend it now on dots, specialties or rituals, or keep it for later."
    spent = f"{earned(who) - left} spent, {left} left"
    yield Spread("Experience", (), spent, f"up to {earned(who)}", not todo, about, sentences([todo]), tuple(picks))


def spreads(system: System, who: Character) -> list[Spread]:
    """Experience comes before the powers, as a dot that it buys brings one."""
    start = Beginning(who)
    who, is_blooded = start.who, start.who.kind != "mortal"
    texts = ("concept", "sire", "domitor", "ambition", "desire")
    return [
        Spread("Concept", texts, "", "", True, "Say in a few words who this is. All of it can be changed later."),
        *([clan_step(start), age_step(start)] if who.is_vampire else []),
        _attributes(start),
        _skills(start),
        *([_disciplines(start)] if is_blooded else []),
        *([predator_step(start)] if who.is_vampire else []),
        _specialties(start),
        _merits(start, "advantages", "What you have on your side: people, money, a home or a gift."),
        _merits(start, "flaws", "What makes your nights harder, and gives the Storyteller something to work with."),
        *_experience(system, start),
        *([_powers(start), *_rituals(who)] if is_blooded else []),
        _convictions(who),
    ]
