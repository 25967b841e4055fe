"""Rules for the start of a line: who acts, and which command is meant. Each gives the lines that it could be."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from gloaming.engine.dice.vocabulary import Vocabulary, vocabulary_of
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import fold, words_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.weapons import carried, granted_weapons, name_in_hand, row_name
from gloaming.engine.table.commands.asking import answerable_prompts
from gloaming.engine.table.commands.editing import choices_for
from gloaming.engine.table.natural import phrases
from gloaming.engine.table.natural.stuck import SHORTEST, Stuck
from gloaming.engine.table.views.sheet import quoted

_NEW_OPPONENT = re.compile(
    r"(?:add|create|make|new|bring in|spawn|npc) (?:an? )?(?:(?P<kind>\w+) )?(?:called|named) (?P<name>.+?),? "
    r"(?:with )?(?:a )?(?:dice )?(?:pool (?:of )?)?(?P<pool>\d+)(?: dice)?(?:,? (?:and|with) (?:an? )?(?P<weapon>.+))?",
    re.IGNORECASE,
)


class Unarmed(Refusal):
    """The verb is understood, and the actor has nothing to do it with."""


def notation(stuck: Stuck) -> Iterator[str]:
    """A chat bot's slash, a closing full stop, `7 dice`, and the rulebook's own way to write a roll."""
    body = stuck.text(stuck.body)
    plain = body if "#" in body else body.rstrip(".!")
    for pattern, replacement in (*stuck.play.system.notations.items(), *phrases.NOTATIONS.items()):
        plain = re.sub(pattern, replacement, plain, count=1, flags=re.IGNORECASE)
    if plain and plain != body:
        yield stuck.line[: stuck.tokens[stuck.body].start] + plain


def number_words(stuck: Stuck) -> Iterator[str]:
    """`two` is 2."""
    for place in range(stuck.body, stuck.end):
        if stuck.word(place) in phrases.NUMBERS and not stuck.name_at(place):
            yield stuck.replaced(place, place + 1, str(phrases.NUMBERS.index(stuck.word(place))))
            return


def bare_answer(stuck: Stuck) -> Iterator[str]:
    """`evade` is `answer evade` while a prompt has that choice."""
    choices = [choice for prompt in answerable_prompts(stuck.play) for choice in prompt.choices]
    if not choices or (stuck.command and stuck.command.name == "answer"):
        return
    if stuck.meaning(vocabulary_of(choices), stuck.body):
        yield stuck.replaced(stuck.body, stuck.body, "answer")
    if found := stuck.meaning(phrases.ANSWERS, stuck.body):
        yield from (stuck.replaced(stuck.body, found[1], "answer", word) for word in found[0] if word in choices)


def name_first(stuck: Stuck) -> Iterator[str]:
    """`mara attacks rook` needs no colon."""
    name = None if stuck.names_its_actor else stuck.name_at(stuck.body)
    if name and name.end < stuck.end:
        comma = stuck.tokens[name.end].text == ","
        if stuck.word(name.end) in ("fight", "fights") and stuck.word(name.end + 1) != "back":
            yield stuck.replaced(name.start, name.end + 1, "fight", stuck.text(*name))
        elif not (comma and stuck.name_at(name.end + 1)):
            yield stuck.replaced(name.start, name.end + comma, f"{stuck.text(*name)}:")


def name_after_verb(stuck: Stuck) -> Iterator[str]:
    """`wake ann` and `roll wits for ann`, where the command names nobody else."""
    command = stuck.command
    if not command or stuck.names_its_actor or not (command.actor or command.name in phrases.ACTED):
        return
    takes_a_name = any(param.kind == "character" and not param.keyword for param in command.params)
    for name in stuck.names(stuck.after_verb):
        is_for = stuck.word(name.start - 1) == "for"
        if is_for or (name.start == stuck.after_verb and not takes_a_name and name.start > stuck.body):
            rest = [stuck.text(stuck.body, name.start - is_for), stuck.text(name.end)]
            yield stuck.replaced(stuck.body, len(stuck.tokens) - 1, f"{stuck.text(*name)}:", *rest)


def other_verb(stuck: Stuck) -> Iterator[str]:
    """`hit` is `attack`."""
    found = stuck.meaning(phrases.VERBS, stuck.body)
    # The Storyteller's own `pass` needs a time, so alone in a fight it can only pass the turn.
    is_cut_short = stuck.after_verb == stuck.end and stuck.play.fight is not None
    has_its_command = stuck.command is not None and stuck.command.is_open_to(stuck.play.seat) and not is_cut_short
    if found and not (has_its_command and found[1] == stuck.after_verb):
        known = (verb for verb in found[0] if verb.split()[0] in stuck.catalogue.by_name)
        yield from (stuck.replaced(stuck.body, found[1], verb) for verb in known)


def _stems(word: str) -> list[str]:
    endings = [("s", ""), ("es", ""), ("ies", "y"), ("ing", ""), ("ing", "e")]
    return [word.removesuffix(ending) + added for ending, added in endings if word.endswith(ending)]


def is_verb(stuck: Stuck, word: str) -> bool:
    known: tuple[Vocabulary[Any], ...] = (stuck.catalogue.words, phrases.VERBS, phrases.BLOWS, phrases.ANSWERS)
    choices = (stuck.choices_of(name) for name in phrases.NAMED_BY_CHOICE)
    answers = (fold(choice) for prompt in answerable_prompts(stuck.play) for choice in prompt.choices)
    openers = (words_of(label)[0] for one in known for label in one.labels.values())
    return word in (*phrases.LIGHT_VERBS, *answers, *openers) or any(word in one.values for one in (*known, *choices))


def inflected_verb(stuck: Stuck) -> Iterator[str]:
    """`attacks` and `attacking` are `attack`."""
    for stem in _stems(stuck.word(stuck.body)) if stuck.command is None else ():
        if is_verb(stuck, stem):
            yield stuck.replaced(stuck.body, stuck.body + 1, stem)


def _weapon_for(who: Character, words: list[str], keys: list[str]) -> str:
    held = [*carried(who), *granted_weapons(who)] if "weapons" in who.schema.lists else []
    for name in [name_in_hand(who, held), *held] if held else ():
        weapon = who.item("weapons", name) or {}
        if set(words) & {*words_of(name), *words_of(row_name(who, name))} or any(map(weapon.get, keys)):
            return name
    return ""


def _as_one(name: str) -> str:
    return name if name.isalpha() else quoted(name)


def weapons_verb(stuck: Stuck) -> Iterator[str]:
    """`shoot bob` is an attack with a gun that is at hand, and `knife bob` one with the knife."""
    who, start = stuck.actor, stuck.body
    if not (who and stuck.play.controls(who)) or (stuck.command and not stuck.is_roll):
        return
    if found := stuck.meaning(phrases.BLOWS, start):
        blow, end = found
        held = _weapon_for(who, blow.get("words", []), blow.get("keys", []))
        if any(stuck.word(place) in ("with", "using") for place in range(end, stuck.end)):
            yield stuck.replaced(start, end, "attack")
            return
        weapons = [held] if held else blow.get("bare", [])
        if not weapons:
            raise Unarmed(f"{who} has nothing to {stuck.text(start, end).lower()} with.")
    elif "weapons" in who.schema.lists and (named := stuck.meaning(vocabulary_of(carried(who)), start)):
        weapons, end = [named[0]], named[1]
    else:
        return
    yield from (stuck.replaced(start, end, f"attack with {_as_one(weapon)}") for weapon in weapons)


def choice_as_verb(stuck: Stuck) -> Iterator[str]:
    """`awe` is `power awe`, and `persuade bob` is `sway bob persuade`."""
    for name in phrases.NAMED_BY_CHOICE if stuck.command is None or stuck.is_roll else ():
        if stuck.meaning(stuck.choices_of(name), stuck.body):
            yield stuck.replaced(stuck.body, stuck.body, name)
        elif found := stuck.meaning(phrases.WORDS, stuck.body):
            known = (word for word in found[0] if word in stuck.choices_of(name).values)
            yield from (stuck.replaced(stuck.body, found[1], name, word) for word in known)


def condition_said(stuck: Stuck) -> Iterator[str]:
    """`bob is prone`, for a condition that the tables have."""
    is_said = stuck.actor and stuck.word(stuck.body) in phrases.BEING
    if is_said and stuck.play.tables["conditions"].find(stuck.text(stuck.body + 1, stuck.end)):
        yield stuck.replaced(stuck.body, stuck.body + 1, "condition", stuck.actors_handle)


def field_as_verb(stuck: Stuck) -> Iterator[str]:
    """`clan Tremere` and `strength = 3` set the field. Free text needs the word `set`, since it could be prose."""
    who = stuck.actor
    fields = {field.label: field for field in who.fields} if who else {}
    aliases = {alias: label for label, field in fields.items() for alias in field.aliases}
    found = stuck.meaning(vocabulary_of([*fields, *aliases]), stuck.body)
    if not (who and found) or (stuck.command and not stuck.is_roll):
        return
    field, place = fields[aliases.get(found[0], found[0])], found[1]
    is_said = place < stuck.end and stuck.tokens[place].text in ("=", "is", "to")
    value = stuck.text(place + is_said, stuck.end)
    if field.style == "text":
        fits = fold(value) in map(fold, choices_for(who, field)) or (is_said and stuck.tokens[place].text == "=")
    else:
        fits = stuck.is_number(place + is_said) and (is_said or not (field.rolls or stuck.command))
    if fits and value:
        yield stuck.replaced(stuck.body, place + is_said, "set", stuck.actors_handle, field.label.lower())


def _field_with(who: Character, value: str) -> str:
    """The text field that takes this value, as Clan does Brujah."""
    texts = (field for field in who.fields if field.style == "text" and who.has_part(field.kinds))
    return next((field.label.lower() for field in texts if fold(value) in map(fold, choices_for(who, field))), "")


def _settings_in(who: Character, description: str) -> str:
    """`10th generation Toreador` as fields and values. Nothing, unless every word has its place."""
    if field := _field_with(who, description):
        return f"{field} {description}"
    if ordinal := re.fullmatch(r"(\d+)(?:st|nd|rd|th)[ -](\w+)(?: (.+))?", description):
        rest = _settings_in(who, ordinal[3]) if ordinal[3] else ""
        return f"{ordinal[2]} {ordinal[1]} {rest}" if rest or not ordinal[3] else ""
    first, _, others = description.partition(" ")
    field = _field_with(who, first) if others else ""
    return f"{field} {first} {rest}" if field and (rest := _settings_in(who, others)) else ""


def making(stuck: Stuck) -> Iterator[str]:
    """`make bob a vampire` and `make bob prone` say what Bob is."""
    name = stuck.name_at(stuck.body + 1) if stuck.word(stuck.body) == "make" and not stuck.names_its_actor else None
    if name and name.end < stuck.end:
        yield stuck.replaced(stuck.body, name.end, f"{stuck.text(*name)}: is")


def new_opponent(stuck: Stuck) -> Iterator[str]:
    """`add a ghoul called Rex with 6 dice and a pistol`. What he is called before his name may be no kind."""
    if found := _NEW_OPPONENT.fullmatch(stuck.text(stuck.body, stuck.end)):
        kind = found["kind"] if (found["kind"] or "").lower() in stuck.play.schema.kinds else ""
        yield stuck.replaced(stuck.body, stuck.end, "npc", found["name"], found["pool"], kind, found["weapon"] or "")


def having(stuck: Stuck) -> Iterator[str]:
    """`has brawl 3 and melee 2`, `is a Brujah`, `picks up a knife`, and `strength 3, dexterity 2`."""
    who, handle, start = stuck.actor, stuck.actors_handle, stuck.body
    said = stuck.meaning(phrases.HAVING, start)
    rated = [place for place in range(start, stuck.end) if stuck.is_trait(place) and stuck.is_number(place + 1)]
    if who and stuck.is_roll and rated[1:] and "+" not in stuck.line:
        yield stuck.replaced(start, start, "set", handle)
    if not (who and said) or (stuck.command and stuck.command.name not in ("roll", "have")):
        return
    first = said[1] + (stuck.word(said[1]) in ("a", "an", "the"))
    if settings := _settings_in(who, stuck.text(first, stuck.end)):
        yield stuck.replaced(start, stuck.end, "set", handle, settings)
    elif said[0] not in phrases.BEING or said[0] == "gets":
        is_rating = stuck.is_number(stuck.end - 1) and stuck.is_trait(first)
        yield stuck.replaced(start, first, "set" if is_rating else "add", handle)


def amount_first(stuck: Stuck) -> Iterator[str]:
    """`2 damage to bob`, and `2 lethal`."""
    start = stuck.body
    if not stuck.is_number(start):
        return
    for place in (start + 1, start + 2):
        verb = stuck.meaning(stuck.catalogue.words, place)
        if verb and (verb[0].edits or verb[0].name == "award"):
            yield stuck.replaced(start, verb[1], stuck.text(place, verb[1]), stuck.text(start, place))
    word = stuck.word(start + 1)
    if len(word) >= SHORTEST and any(kind.startswith(word) for kind in stuck.play.schema.health.types):
        yield stuck.replaced(start, start, "damage")


def _can_open(stuck: Stuck, place: int) -> bool:
    word = stuck.word(place)
    return (
        stuck.is_number(place) or len(word) >= SHORTEST or word in (*phrases.FILLERS, *phrases.LIGHT_VERBS, "to", "am")
    )


def empty_opening(stuck: Stuck) -> Iterator[str]:
    """`I`, `take` and `the` before the word that matters."""
    start, word = stuck.body, stuck.word(stuck.body)
    opener = stuck.meaning(phrases.OPENERS, start)
    end = opener[1] if opener else start + 1
    if not _can_open(stuck, end):
        return
    who, next_word = stuck.actor, stuck.word(end)
    # `use willpower` and `take blood` do not ask for a roll of that.
    is_own_number = who is not None and (next_word in who.schema.tracks or stuck.is_trait(end))
    # Nor does `take 3` ask for three dice.
    is_lone_number = stuck.is_number(end) and not stuck.word(end + 1)
    if word in phrases.LIGHT_VERBS and not opener:
        if word in ("roll", "try", "do") or not (is_own_number or is_lone_number):
            yield stuck.replaced(start, end)
    elif (opener or word in ("a", "an", "the", "my")) and not is_lone_number:
        yield stuck.replaced(start, end)
