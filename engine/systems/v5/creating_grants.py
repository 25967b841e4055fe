"""Putting on a sheet what its choices bring, and taking back what they no longer do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from gloaming.engine.model import limits
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import fold, key_of, listed, signed, with_article, words_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import Field, open_field
from gloaming.engine.systems.framework.ledger import earned, enter, unspent
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v5.creating_choices import (
    CHOSEN,
    EXPERIENCE,
    GRANTED,
    GRANTED_TO,
    HUNTS_AS,
    CreationChoices,
    specialty_in,
)
from gloaming.engine.systems.v5.sheet import USUAL_POTENCY

# The choice that holds the specialty which is on the sheet for the predator type.
SPECIALTY_HELD = "specialty_held"
_OF_THE_PREDATOR = ("specialty", "discipline", "advantage", "flaw")
_TABLES = {"clan": "clans", "age": "ages", "predator": "predator_types"}
_NONE = "none"


def _own_specialty(options: list[str], typed: str) -> str:
    """`occult tarot` or `Occult (Tarot)`, for a Skill whose specialty the player names."""
    for skill in (one for one in options if not specialty_in(one)[1]):
        name = typed[len(skill) :].strip(' ()"“”')
        if typed.casefold().startswith((f"{skill.casefold()} ", f"{skill.casefold()}(")) and fold(name):
            if len(name) > limits.NAME:
                raise Refusal(f"A specialty's name has at most {limits.NAME} letters.")
            return f"{skill} ({name})"
    return ""


def option_meant(play: Play, who: Character, choice: str, typed: str) -> str:
    """By its whole name, its start or some of its words. Nothing for `none`, which takes the choice back."""
    if not who.is_vampire and choice != "spread":
        raise Refusal(f"Only a vampire has {with_article(choice)} to choose.")
    choices = CreationChoices(who)
    if choice in _OF_THE_PREDATOR and not choices.predator["name"]:
        raise Refusal(f"That {choice} comes with a predator type. Choose one first: build NAME predator TYPE")
    if fold(typed) == _NONE and choice in _TABLES:
        return ""
    if not (options := choices.options(choice)):
        raise Refusal(f"{who}'s predator type leaves no {choice} to choose. Take any other with: add NAME {choice}")
    if choice == "specialty" and (own := _own_specialty(options, typed)):
        return own
    row = play.tables[_TABLES[choice]].find(typed) if choice in _TABLES else None
    wanted = fold(row["name"] if row else typed).removesuffix("th" if choice == "generation" else "")
    found = (
        [one for one in options if fold(one) == wanted]
        or [one for one in options if wanted and fold(one).startswith(wanted)]
        or [one for one in options if wanted and set(words_of(typed)) <= set(words_of(one))]
    )
    if len(found) != 1:
        names = (f"“{one}”" if "," in one else one for one in found or options)
        raise Refusal(f"The {choice} is {listed(names, 'or', most=20)}, not “{typed[:40]}”.")
    if choice == "specialty" and not specialty_in(found[0])[1]:
        raise Refusal(f"That specialty is yours to name: build NAME specialty {found[0]} (its name)")
    if reason := choices.why_not(choice, found[0]):
        play.forbid(reason)
    return found[0]


def _wanted(choices: CreationChoices) -> Counter[str]:
    """By the key of each rating."""
    age, predator = choices.age, choices.predator
    potency = min(choices.clan["most_potency"], age["blood_potency"] + predator["blood_potency"])
    dots = Counter(blood_potency=potency - USUAL_POTENCY, humanity=age["humanity"] + predator["humanity"])
    if discipline := choices.taken("discipline", choices.options("discipline")):
        dots[key_of(discipline)] += 1
    for grant in choices.grants_from(predator):
        for name, taken in grant.ways.get(choices.taken(grant.key, list(grant.ways)), {}).items():
            dots[key_of(name)] += taken
    return dots


def _field(who: Character, key: str) -> Field:
    if key in who.schema.fields or any(who.get(section, key) for section in who.schema.sections):
        return who.field(key)
    return open_field("flaws" if (who.tables["merits"].find_rated(key) or {}).get("flaw") else "advantages", key)


def _settle_ratings(who: Character, choices: CreationChoices) -> Iterator[str]:
    wanted = _wanted(choices)
    for key in dict.fromkeys([*choices.granted, *wanted]):
        if key != EXPERIENCE and (change := wanted[key] - choices.granted[key]):
            field, before = _field(who, key), choices.who.base(key)
            after = max(field.low, min(choices.who.ceiling(key), before + change))
            who.put(field.path, None if field.sparse and not after else after)
            # What a limit kept from being given must not be taken back later.
            granted = choices.granted[key] + after - before if wanted[key] else 0
            who.put(("memory", GRANTED, GRANTED_TO + key), granted or None)
            yield f"{field.label} {before} → {after}"


def _settle_specialty(who: Character, choices: CreationChoices) -> Iterator[str]:
    held, wanted = choices.chosen.get(SPECIALTY_HELD, ""), choices.specialty
    if held == wanted:
        return
    who.put(("memory", CHOSEN, SPECIALTY_HELD), None)
    skill, name = specialty_in(held)
    if name in who.specialties(skill):
        who.put(("specialties", skill), [one for one in who.specialties(skill) if one != name] or None)
        yield f"loses {held}"
    skill, name = specialty_in(wanted)
    if wanted and fold(name) not in map(fold, who.specialties(skill)):
        who.put(("specialties", skill), [*who.specialties(skill), name])
        who.put(("memory", CHOSEN, SPECIALTY_HELD), wanted)
        yield f"gains {wanted}"


def _settle_experience(play: Play, who: Character, choices: CreationChoices) -> Iterator[str]:
    if not (change := choices.age[EXPERIENCE] - choices.granted[EXPERIENCE]):
        return
    if earned(who) > choices.granted[EXPERIENCE]:
        play.require_authority("change the age of someone who has earned experience")
    if unspent(who) + change < 0:
        play.forbid(f"{who} has spent more experience than that age brings. First take some back: refund NAME")
    enter(play, who, "earned", change, "Starting experience")
    who.put(("memory", GRANTED, GRANTED_TO + EXPERIENCE), choices.age[EXPERIENCE] or None)
    yield f"{signed(change)} experience"


def _record(who: Character, choice: str, option: str) -> None:
    choices, key = CreationChoices(who), HUNTS_AS if choice == "predator" else choice
    if choice in ("advantage", "flaw"):
        keys = [
            grant.key for grant in choices.grants_from(choices.predator) if option in grant.ways and len(grant.ways) > 1
        ]
        # Where two grants offer it, it goes to one that is still open.
        key = next((one for one in keys if one not in choices.chosen), keys[0])
    elif choice == "predator" and option != choices.predator["name"]:
        for old in (one for one in choices.chosen if one in _OF_THE_PREDATOR or one.startswith("grant_")):
            who.put(("memory", CHOSEN, old), None)
    if choice == "generation":
        who.put((choice,), int(option))
    elif choice in ("clan", "predator"):
        who.put((who.schema.key_for(choice),), option or None)
    if choice not in ("clan", "generation"):
        who.put(("memory", CHOSEN, key), option or None)


def _drop_what_is_closed(who: Character, choice: str) -> Iterator[str]:
    for other in ("age", "predator"):
        choices = CreationChoices(who)
        name = (choices.age if other == "age" else choices.predator)["name"]
        if choice in ("clan", "age") and other != choice and name and (reason := choices.why_not(other, name)):
            _record(who, other, "")
            yield f"{reason} {who} must choose again."


def choose(play: Play, who: Character, choice: str, option: str) -> list[str]:
    """Make a choice that `option_meant` has read, and return what there is to tell."""
    generations = CreationChoices(who).generations
    _record(who, choice, option)
    label = {"predator": "predator type", "spread": "spread of Skills"}.get(choice, choice)
    told = [f"{who}'s {label}: {option or _NONE}", *_drop_what_is_closed(who, choice)]
    if choice == "spread":
        return told
    choices = CreationChoices(who)
    changes = [
        *_settle_ratings(who, choices),
        *_settle_specialty(who, choices),
        *_settle_experience(play, who, choices),
    ]
    before = choices.who.base("generation")
    if (
        (choice == "age" or generations != choices.generations)
        and choices.generations
        and before not in choices.generations
    ):
        who.put(("generation",), choices.generations[0])
        changes.insert(0, f"Generation {before} → {choices.generations[0]}")
    return [" · ".join([told[0], *changes]), *told[1:]]
