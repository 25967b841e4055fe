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
from gloaming.engine.systems.framework.system import CreationStep, System
from gloaming.engine.systems.v5 import creating_options as options
from gloaming.engine.systems.v5.creating_choices import CreationChoices, specialty_in
from gloaming.engine.systems.v5.creating_origins import age_step, clan_step, pick, predator_step
from gloaming.engine.systems.v5.learning import POWERS, RITUALS, level_of

MOST_CONVICTIONS = 3
_GHOULS_DOTS = [1]


def pattern_of(spread: Doc) -> Counter[int]:
    """How many traits have each rating."""
    return +Counter(dict(enumerate(spread["counts"], 1)))


def _worded(counts: Mapping[int, int]) -> str:
    """Such as `one 4, three 3s`."""
    parts = []
    for rating, number in sorted(counts.items(), reverse=True):
        parts.append(f"{in_words(number)} {rating}s" if number > 1 else f"{in_words(number)} {rating}")
    return ", ".join(parts)


def _counts(choices: CreationChoices, section: str) -> Counter[int]:
    return Counter(filter(None, map(choices.own_dots, keys_in(choices.who, section))))


def _given_notes(choices: CreationChoices) -> dict[str, str]:
    sources = ((choices.granted, "from your predator type"), (choices.bought, "bought with experience"))
    return {
        key: "⊕ is " + listed(f"{counted(dots[key], 'dot')} {source}" for dots, source in sources if dots[key] > 0)
        for key in choices.given
    }


def _rated(choices: CreationChoices, section: str, usual: Counter[int], about: str) -> CreationStep:
    counts = _counts(choices, section)
    missing, surplus = usual - counts, counts - usual
    if missing and section == "attributes":
        # Those are only waiting for their dots.
        del surplus[1]
    to_place = f"still to place: {_worded(missing)}" if missing else ""
    too_many = f"too many: {_worded(surplus)}" if surplus else ""
    todo = sentences([to_place, too_many])
    return CreationStep(
        section.title(),
        keys=keys_in(choices.who, section),
        spent=_worded(counts) or "none",
        usual=_worded(usual) or "none",
        fits=not todo,
        about=about,
        todo=todo,
        given=choices.given,
        notes=_given_notes(choices),
    )


def _attributes(choices: CreationChoices) -> CreationStep:
    about = "What you are by nature: 1 is poor, 2 average and 4 exceptional. Most rolls add one to a Skill."
    return _rated(choices, "attributes", pattern_of(choices.who.tables["spreads"].row("Attributes")), about)


def _skills(choices: CreationChoices) -> CreationStep:
    """With no spread chosen, the dots are held against the nearest."""
    table, names, counts = choices.who.tables["spreads"], choices.options("spread"), _counts(choices, "skills")
    nearest = min(names, key=lambda name: (counts - pattern_of(table.row(name))).total())
    name = choices.taken("spread", names) or (nearest if counts else "")

    def facts(one: str) -> Facts:
        return facts_of(("", table.row(one)["about"]), ("Skills", _worded(pattern_of(table.row(one)))))

    about = "What you have learnt: 1 is a hobby, and 3 a living."
    step = _rated(choices, "skills", pattern_of(table.row(name or nearest)), about)
    return step._replace(picks=(pick(choices, "Spread", "spread", name, facts),))


def _disciplines(choices: CreationChoices) -> CreationStep:
    who, names = choices.who, options.first_disciplines(choices)
    about = "The powers of the Blood. Each dot brings one power, which you choose in a later step."
    if not choices.clan["starting_dots"]:
        about = "Your clan starts with no dots. You can buy its own Discipline in the Experience step."
    step = _rated(
        choices, "disciplines", Counter(choices.clan["starting_dots"] if who.is_vampire else _GHOULS_DOTS), about
    )
    out_of_clan = listed(who.label(key) for key in step.keys if choices.own_dots(key) and key not in map(key_of, names))
    todo = sentences([step.todo, f"not of the clan: {out_of_clan}" if out_of_clan else ""])
    step = naming_the_clans(who, step._replace(keys=("disciplines",), todo=todo, fits=not todo))
    return step._replace(only={"disciplines": names})


def _specialties(choices: CreationChoices) -> CreationStep:
    who = choices.who
    skill, name = specialty_in(choices.specialty)
    held = Counter(key for key, names in who.get("specialties", default={}).items() for _ in names)
    held -= Counter([skill] if name in who.specialties(skill) else [])
    held -= Counter(line["trait"] for line in purchases(who) if "item" in line and "trait" in line)
    due = Counter(filter(choices.own_dots, options.SKILLS_WITH_A_SPECIALTY))
    missing, free = listed(map(who.label, due - held)), (held - due).total()
    to_name = f"name one in {missing}" if missing else ""
    todo = sentences([to_name, left_of(free, 1, "free specialty", "free specialties")])
    examples = {
        key_of(row["name"]): f"Such as {listed(row['examples'], 'or')}" for row in who.tables["specialties"].rows
    }
    return CreationStep(
        "Specialties",
        keys=("specialties",),
        spent=counted(held.total(), "specialty", "specialties"),
        usual="one of your choice" + (f", and one in {listed(map(who.label, due))}" if due else ""),
        fits=not todo,
        about="A specialty is a narrow field within a Skill. It gives one more die when it applies.",
        todo=todo,
        only={"specialties": [key for key in keys_in(who, "skills") if who.base(key)]},
        notes=examples
        | {name: "From your predator type"}
        | dict.fromkeys(items_bought(who, "specialties"), "Bought with experience"),
    )


def _powers(choices: CreationChoices) -> CreationStep:
    who = choices.who
    is_early = choices.clan["starting_dots"] and not who.get("disciplines")
    owed, amiss = options.powers_owed(who), options.powers_amiss(who)
    left = listed(f"{in_words(number)} of {name}" for name, number in owed.items())
    first = ""
    if is_early:
        first = "take your Disciplines first"
    elif left:
        first = f"still to take: {left}"
    todo = sentences([first, *amiss.values()])
    about = "Each dot of a Discipline brings one power, of that dot's level or lower."
    only = {POWERS: [row["name"] for row in options.powers_open(who)]}
    held = listed(item["name"] for item in who.items(POWERS)) or "none"
    return CreationStep(
        "Powers",
        keys=(POWERS,),
        spent=held,
        usual="one for each dot",
        fits=not todo,
        about=about,
        todo=todo,
        only=only,
        notes=amiss,
    )


def _rituals(who: Character) -> Iterator[CreationStep]:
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
    yield CreationStep(
        "Rituals",
        keys=(RITUALS,),
        spent=held,
        usual=usual,
        fits=not todo,
        about=about,
        todo=todo,
        only=only,
        notes=amiss,
    )


def _merits(choices: CreationChoices, section: str, about: str) -> CreationStep:
    spent = sum(map(choices.own_dots, keys_in(choices.who, section)))
    step = total(section.title(), (section,), spent, choices.age[section], about)
    amiss = options.merits_amiss(choices, section)
    todo = sentences([step.todo, *amiss.values()])
    only = {section: [row["name"] for row in options.merits_open(choices, section)]}
    return step._replace(todo=todo, fits=not todo, only=only, given=choices.given, notes=_given_notes(choices) | amiss)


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


def _convictions(who: Character) -> CreationStep:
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
    return CreationStep(
        "Convictions",
        keys=(),
        spent=spent,
        usual=usual,
        fits=not any(todo),
        about=about,
        todo=sentences(todo),
        picks=picks,
    )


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


def _experience(system: System, choices: CreationChoices) -> Iterator[CreationStep]:
    who, undo = choices.who, facts_of(("", "Removing it gives the experience back."))
    if not earned(who):
        return
    picks = [
        Pick(reason, f"{-line['amount']} xp", facts=undo, remove=f"refund {who} {reason}")
        for line in purchases(who)
        if (reason := line.get("reason", ""))
    ]
    open_to = sorted(options.purchases_open(system, choices), key=lambda one: not _is_a_held_discipline(who, one))
    if offers := tuple(_purchase_offer(who, one) for one in open_to):
        listing = facts_of(("", "Only what you can pay for is listed."))
        picks.append(Pick("+ Spend", offers=offers, facts=listing, adds=True))
    left = unspent(who)
    todo = ""
    if left < 0:
        todo = f"{-left} too much is spent"
    elif len(picks) == 1 and offers:
        todo = f"{left} to spend, or to keep"
    about = "What your years have taught you. Spend it now on dots, specialties or rituals, or keep it for later."
    spent = f"{earned(who) - left} spent, {left} left"
    yield CreationStep(
        "Experience",
        keys=(),
        spent=spent,
        usual=f"up to {earned(who)}",
        fits=not todo,
        about=about,
        todo=sentences([todo]),
        picks=tuple(picks),
    )


def spreads(system: System, who: Character) -> list[CreationStep]:
    """Experience comes before the powers, as a dot that it buys brings one."""
    choices = CreationChoices(who)
    who, is_blooded = choices.who, choices.who.kind != "mortal"
    texts = ("concept", "sire", "domitor", "ambition", "desire")
    steps = [
        CreationStep(
            "Concept",
            keys=texts,
            spent="",
            usual="",
            fits=True,
            about="Say in a few words who this is. All of it can be changed later.",
        )
    ]
    if who.is_vampire:
        steps += [clan_step(choices), age_step(choices)]
    steps += [_attributes(choices), _skills(choices)]
    if is_blooded:
        steps.append(_disciplines(choices))
    if who.is_vampire:
        steps.append(predator_step(choices))
    steps += [
        _specialties(choices),
        _merits(choices, "advantages", "What you have on your side: people, money, a home or a gift."),
        _merits(choices, "flaws", "What makes your nights harder, and gives the Storyteller something to work with."),
        *_experience(system, choices),
    ]
    if is_blooded:
        steps += [_powers(choices), *_rituals(who)]
    return [*steps, _convictions(who)]
