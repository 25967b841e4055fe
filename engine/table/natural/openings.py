"""Rules for the start of a line: who acts, and which command is meant. Each gives the lines that it could be."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from gloaming.engine.dice.vocabulary import Vocabulary, vocabulary_of
from gloaming.engine.model.text import fold, words_of
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.commands.asking import answerable_prompts
from gloaming.engine.table.natural import phrases
from gloaming.engine.table.natural.descriptions import is_heading
from gloaming.engine.table.natural.stuck import SHORTEST, Stuck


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


def answers_for(play: Play, words: str) -> list[str]:
    """The choices of the open prompts that these words could mean."""
    choices = [choice for prompt in answerable_prompts(play) for choice in prompt.choices]
    return [one for one in (words, *phrases.ANSWERS.values.get(fold(words), ())) if one in choices]


def bare_answer(stuck: Stuck) -> Iterator[str]:
    """`evade` is `answer evade` while a prompt has that choice."""
    choices = [choice for prompt in answerable_prompts(stuck.play) for choice in prompt.choices]
    if not choices or (stuck.command and stuck.command.name == "answer"):
        return
    if stuck.meaning(vocabulary_of(choices), stuck.body):
        yield stuck.replaced(stuck.body, stuck.body, "answer")
    if found := stuck.meaning(phrases.ANSWERS, stuck.body):
        # The `with` of `defend with` belongs to what follows.
        end = found[1] - 1 if stuck.word(found[1] - 1) == "with" else found[1]
        yield from (stuck.replaced(stuck.body, end, "answer", word) for word in found[0] if word in choices)


def name_first(stuck: Stuck) -> Iterator[str]:
    """`mara attacks rook` needs no colon."""
    name = None if stuck.names_its_actor else stuck.name_at(stuck.body)
    if name and name.end < stuck.end:
        has_comma = stuck.tokens[name.end].text == ","
        if stuck.word(name.end) in ("fight", "fights") and stuck.word(name.end + 1) != "back":
            yield stuck.replaced(name.start, name.end + 1, "fight", stuck.text(*name))
        elif not (has_comma and stuck.name_at(name.end + 1)):
            end = name.end + 1 if has_comma else stuck.after_possessive(name)
            yield stuck.replaced(name.start, end, f"{stuck.text(*name)}:")


def name_after_verb(stuck: Stuck) -> Iterator[str]:
    """`wake ann` and `roll wits for ann`, where the command names nobody else."""
    command = stuck.command
    if not command or stuck.names_its_actor or not (command.actor or command.name in phrases.ACTED):
        return
    takes_a_name = any(param.kind == "character" and not param.keyword for param in command.params)
    for name in stuck.names(stuck.after_verb):
        is_for = stuck.word(name.start - 1) == "for"
        if is_for or (name.start == stuck.after_verb and not takes_a_name and name.start > stuck.body):
            before = stuck.text(stuck.body, name.start - 1 if is_for else name.start)
            rest = [before, stuck.text(stuck.after_possessive(name))]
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
    options = (option.word for option in stuck.play.system.options)
    return word in (*phrases.LIGHT_VERBS, *answers, *openers, *options) or any(
        word in one.values for one in (*known, *choices)
    )


def _would_be_a_trait(stuck: Stuck, stem: str) -> bool:
    """As `fire` would be taken for the start of Firearms, where it is no command."""
    labels = [fold(field.label) for field in stuck.actor.fields if field.rolls] if stuck.actor else []
    return stem in phrases.BLOWS.values and any(label.startswith(stem) for label in labels)


def inflected_verb(stuck: Stuck) -> Iterator[str]:
    """`attacks` and `attacking` are `attack`."""
    for stem in _stems(stuck.word(stuck.body)) if stuck.command is None else ():
        if is_verb(stuck, stem) and not _would_be_a_trait(stuck, stem):
            yield stuck.replaced(stuck.body, stuck.body + 1, stem)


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
    if stuck.actor is None:
        return
    start = stuck.after_fillers(stuck.body + 1) if stuck.word(stuck.body) in phrases.BEING else stuck.body
    other = stuck.meaning(phrases.STATES, start) if stuck.names_its_actor else None
    names = other[0] if other and other[1] == stuck.end else []
    if start > stuck.body:
        names = [stuck.text(start, stuck.end), *names]
    for name in filter(stuck.play.tables["conditions"].find, names):
        yield stuck.replaced(stuck.body, stuck.end, "condition", stuck.actors_handle, name)


def making(stuck: Stuck) -> Iterator[str]:
    """`make bob a vampire` and `make bob prone` say what Bob is."""
    name = stuck.name_at(stuck.body + 1) if stuck.word(stuck.body) == "make" and not stuck.names_its_actor else None
    if name and name.end < stuck.end:
        yield stuck.replaced(stuck.body, name.end, f"{stuck.text(*name)}: is")


def colon_misused(stuck: Stuck) -> Iterator[str]:
    """`skills: brawl 3` has a heading before its colon, and `ann sneaks in: dex + stealth` has a note."""
    colon = next((place for place, token in enumerate(stuck.tokens) if token.text == ":"), 0)
    if stuck.names_its_actor:
        return
    name = stuck.name_at(0)
    more_names = list(stuck.names(name.end)) if name else []
    if name and more_names and more_names[0].start < colon:
        if stuck.word(more_names[0].start - 1) == "and":
            yield stuck.replaced(more_names[0].start - 1, more_names[0].start, ",")
        if stuck.word(name.end) == "and" or stuck.tokens[name.end].text == ",":
            return
    if colon > 1 or (colon and stuck.actor and is_heading(stuck.actor, stuck.word(0))):
        yield stuck.replaced(colon, colon + 1, "=" if colon == 1 else "")
    if name and colon > name.end and not stuck.has_note:
        yield f"{stuck.text(*name)}: {stuck.text(colon + 1)} # {stuck.text(name.end, colon)}"


def secret_first(stuck: Stuck) -> Iterator[str]:
    """`secret bob: wits` and `secretly roll wits` have that word where a line ends."""
    if stuck.word(0) in ("secret", "secretly") and stuck.end > 1:
        yield f"{stuck.text(1, stuck.end)} secret {stuck.text(stuck.end)}".strip()


def pool_after_a_story(stuck: Stuck) -> Iterator[str]:
    """`I charm the clerk with charisma + persuasion` is that roll, with the story as its note."""
    start, first = stuck.body, stuck.word(stuck.body)
    # In a line that is as it was typed, the first word could be a name gone wrong.
    is_someones = stuck.names_its_actor or stuck.line != stuck.typed
    if stuck.command or stuck.has_note or not is_someones or first in phrases.OPENERS.values:
        return
    place = start
    while stuck.word(place) not in ("", "with", "using", "rolling"):
        place += 1
    is_a_sum = stuck.is_trait(place + 1) and stuck.tokens[stuck.after_trait(place + 1)].text == "+"
    if is_a_sum and stuck.word(place) and not any(is_verb(stuck, word) for word in (first, *_stems(first))):
        yield stuck.replaced(start, stuck.end, stuck.text(place + 1, stuck.end), "#", stuck.text(start, place))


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
    who, noun = stuck.actor, stuck.after_fillers(end + 1 if stuck.is_number(end) else end)
    # `use willpower` and `take blood` do not ask for a roll of that.
    is_own_number = who is not None and (stuck.word(noun) in who.schema.tracks or stuck.is_trait(noun))
    # Nor does `take 3` ask for three dice.
    is_lone_number = stuck.is_number(end) and not stuck.word(end + 1)
    if word in phrases.LIGHT_VERBS and not opener:
        if word in ("roll", "try", "do", "make", "attempt") or not (is_own_number or is_lone_number):
            yield stuck.replaced(start, end)
    elif (opener or word in ("a", "an", "the", "my")) and not is_lone_number:
        yield stuck.replaced(start, end)
