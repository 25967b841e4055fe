"""Words that only add colour, as in `take cover behind the bar`, become the line's note."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from gloaming.engine.model.command import Command
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import words_of
from gloaming.engine.systems.framework.weapons import carried
from gloaming.engine.table.arguments import choices_of
from gloaming.engine.table.natural import phrases
from gloaming.engine.table.natural.spelling import is_slip_for
from gloaming.engine.table.natural.stuck import Rewording, Stuck

_OF_ANY_ROLL = ("diff", "difficulty", "dif", "dc", "secret", "secretly", "dice", "got", "vs", "versus", "specialty")
# A word this short is one edit from too many others.
_SHORTEST_SLIP = 4


def _words_that_count(stuck: Stuck, command: Command) -> set[str]:
    """Each word that could change what the command does, or the first word of such a phrase."""
    play, who = stuck.play, stuck.actor
    names = [*_OF_ANY_ROLL, *(option.word for option in play.system.options)]
    for param in command.params:
        names.append("" if param.keyword in phrases.PREPOSITIONS else param.keyword)
        with play.acting(who), suppress(Refusal, KeyError):
            names += choices_of(play, param) if param.kind == "choice" else []
    names += [one.name for one in play.combatants() if play.can_see(one)]
    names += stuck.choices_of("power").labels.values()
    if who and "weapons" in who.schema.lists and any(param.keyword == "with" for param in command.params):
        names += [word for name in carried(who) for word in words_of(name)]
    if who and play.controls(who):
        names += [name for held in who.get("specialties", default={}).values() for name in held]
    words = {words_of(name)[0] for name in names if words_of(name)}
    others = {key for key, meant in phrases.WORDS.values.items() if words.intersection(meant)}
    return (words | others | phrases.NEVER_COLOUR) - phrases.FILLERS


def _counts(stuck: Stuck, command: Command, place: int, words: set[str]) -> bool:
    token = stuck.tokens[place]
    if token.kind == "symbol":
        return token.text not in ",'!." and (token.spaced or token.text != "-")
    if name := stuck.name_at(place):
        # A second name may be a second target.
        earlier = [stuck.character_at(one.start) for one in stuck.names(0) if one.start < stuck.stop]
        takes_names = any(param.kind in ("character", "scores") for param in command.params) or command.name == "answer"
        is_possessive = stuck.after_possessive(name) > name.end
        return takes_names and not is_possessive and stuck.character_at(place) not in earlier
    if token.kind != "word" or token.text in words:
        return True
    if stuck.is_trait(place) and stuck.tokens[place + 1].text in ("+", "-"):
        return True
    return len(token.text) >= _SHORTEST_SLIP and any(
        is_slip_for(token.text, word) for word in words - phrases.NEVER_COLOUR
    )


def _opens_colour(stuck: Stuck, place: int) -> bool:
    word, name = stuck.word(place), stuck.name_at(place)
    is_possessive = name is not None and stuck.after_possessive(name) > name.end
    # Alone, a word such as `climbing` may name a specialty or an effect that does not apply.
    opens_a_clause = word.endswith("ing") and bool(stuck.word(place + 1))
    return word in phrases.BEFORE_COLOUR or word.endswith("ly") or opens_a_clause or is_possessive


def _was_typed_as_colour(stuck: Stuck, phrase: str) -> bool:
    """Not if another rule put a word in, or took away the `with` of `with the dagger`."""
    before, found, _ = stuck.typed.rpartition(phrase)
    last_words = [word for word in words_of(before) if word not in phrases.FILLERS][-1:]
    return bool(found) and last_words not in (["with"], ["using"])


def colour_as_note(stuck: Stuck) -> Iterator[Rewording]:
    """The phrase must open as colour does, with a small word or a word of manner. It ends where a word counts."""
    command, start = stuck.command, stuck.stop
    takes_colour = command is not None and (command.actor or command.name in phrases.COLOURFUL)
    if not (command and takes_colour and start > stuck.body and _opens_colour(stuck, start)):
        return
    # What points are spent for is seldom mere colour.
    if command.name == "spend":
        return
    words = _words_that_count(stuck, command)
    end = next((place for place in range(start, stuck.end) if _counts(stuck, command, place, words)), stuck.end)
    small = phrases.FILLERS | phrases.PREPOSITIONS | phrases.BEFORE_COLOUR
    while end < stuck.end and end > start and (stuck.word(end - 1) in small or stuck.tokens[end - 1].text == ","):
        end -= 1
    # `to willpower` and `to strength` could be read as meant to count.
    is_one_trait = end - start == 2 and stuck.is_trait(start + 1, whole=True)
    if is_one_trait or all(stuck.word(place) in small for place in range(start, end)):
        return
    # In `feed on bbo`, a name has gone wrong.
    takes_a_target = any(param.kind == "character" and not param.own for param in command.params)
    lacks_a_name = takes_a_target and not command.edits and not any(stuck.names(stuck.body))
    if lacks_a_name and end - start == 2 and stuck.word(start) in phrases.PREPOSITIONS:
        return
    # In `cuts a deal with bob`, the deal is what is cut.
    if takes_a_target and stuck.word(start) in ("a", "an") and any(stuck.names(end)):
        return
    if not _was_typed_as_colour(stuck, stuck.text(start, end)):
        return
    note = f"{stuck.text(start, end)} {stuck.text(stuck.end + 1) if stuck.has_note else ''}".strip()
    yield " ".join(filter(None, [stuck.text(0, start), stuck.text(end, stuck.end), "#", note]))
