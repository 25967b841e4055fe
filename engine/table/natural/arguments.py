"""Rules for what follows a command's word. Each gives the lines that it could be."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.model.command import Param
from gloaming.engine.model.text import key_of, words_of
from gloaming.engine.sheet.schema import ListSpec
from gloaming.engine.systems.framework.weapons import carried, name_in_hand
from gloaming.engine.table.commands.items import holders
from gloaming.engine.table.names import known_names
from gloaming.engine.table.natural import phrases
from gloaming.engine.table.natural.stuck import SHORTEST, Stuck

_BEFORE_A_TARGET = ("to", "on", "at", "from", "for", "against", "onto")
_BETWEEN_SIDES = ("vs", "versus", "against", "with")
_ADDING = ("add", "learn")


def _params(stuck: Stuck) -> list[Param]:
    """Those without a keyword."""
    return [param for param in stuck.command.params if not param.keyword] if stuck.command else []


def other_word(stuck: Stuck) -> Iterator[str]:
    """`end combat` is `end fight`, and `2 thugs` is `2 thug`."""
    if stuck.command and (found := stuck.meaning(phrases.WORDS, stuck.stop)):
        yield from (stuck.replaced(stuck.stop, found[1], word) for word in found[0])
    word = stuck.word(stuck.stop)
    # `days` with no number is not one day.
    takes_no_time = stuck.command and all(param.kind != "duration" for param in stuck.command.params)
    if takes_no_time and word.endswith("s") and len(word) > SHORTEST and not stuck.is_roll:
        yield stuck.replaced(stuck.stop, stuck.stop + 1, word[:-1])


def name_moved_forward(stuck: Stuck) -> Iterator[str]:
    """`damage 2 to bob` is `damage bob 2`."""
    params, first = _params(stuck), stuck.after_verb
    names = list(stuck.names(first)) if params and params[0].kind == "character" else []
    if len(names) != 1 or (name := names[0]).start == first:
        return
    before = stuck.word(name.start - 1)
    # `damage 2 from bob` does not hurt Bob.
    is_taken_from = before == "from" and stuck.command is not None and stuck.command.name in ("remove", "clear")
    is_led = (before in _BEFORE_A_TARGET and before != "from") or is_taken_from
    if is_led or before not in phrases.PREPOSITIONS:
        yield stuck.replaced(first, name.end, stuck.text(*name), stuck.text(first, name.start - is_led))


def actor_left_out(stuck: Stuck) -> Iterator[str]:
    """`remove knife`, `learn prowess`, `give her a knife` and `ann: join` are the actor's own."""
    params, command, first = _params(stuck), stuck.command, stuck.after_verb
    if stuck.actor and params and params[0].kind in ("character", "scores"):
        is_pronoun = stuck.word(first) in ("me", "myself") or (params[0].own and stuck.word(first) in ("her", "him"))
        if is_pronoun and params[0].own:
            yield stuck.replaced(first, first + 1, stuck.actors_handle)
        elif command and command.name in ("join", "leave") and first == stuck.end and stuck.names_its_actor:
            yield stuck.replaced(first, first, stuck.actors_handle)
    if not (command and stuck.actor and params[1:] and params[0].own and stuck.after_verb < stuck.end):
        return
    if command.name in (*_ADDING, "remove") and not any(stuck.names(stuck.after_verb)):
        yield stuck.replaced(stuck.after_verb, stuck.after_verb, stuck.actors_handle)


def kind_left_out(stuck: Stuck) -> Iterator[str]:
    """`add ann knife` is a weapon, since the table of weapons has it."""
    name = stuck.name_at(stuck.after_verb) if stuck.command and stuck.command.name in _ADDING else None
    match = known_names(stuck.play).match(stuck.tokens, name.start) if name else None
    if not (name and match and len(match.keys) == 1):
        return
    who = stuck.play.character(known_names(stuck.play).values[match.keys[0]])
    if not stuck.play.controls(who):
        return
    end = next((place for place in range(name.end, stuck.end) if stuck.is_number(place)), stuck.end)
    thing = stuck.text(name.end, end)
    for word, part in holders(who).items():
        table = who.tables[part.stock] if part.stock and thing else None
        row = table and (table.find(thing) if isinstance(part, ListSpec) else table.find_rated(key_of(thing)))
        # Merits and flaws may share a table.
        if row and bool(row.get("flaw")) == (word == "flaw"):
            yield stuck.replaced(name.end, name.end, word)
    if stuck.is_trait(name.end) and stuck.is_number(end) and stuck.word(stuck.body) == "add":
        yield stuck.replaced(stuck.body, stuck.after_verb, "set")
    if thing and who.tables["conditions"].find(thing):
        yield stuck.replaced(stuck.body, stuck.after_verb, "condition")


def option_said(stuck: Stuck) -> Iterator[str]:
    """`with a blood surge`, and `spending a point of willpower`."""
    start = place = stuck.stop
    while place < stuck.end and stuck.tokens[place].text in phrases.BEFORE_AN_OPTION:
        place += 1
    options = {one.word for one in stuck.play.system.options}
    found = stuck.meaning(phrases.WORDS, place) or ([stuck.word(place)], place + 1)
    if stuck.command and place > start:
        yield from (stuck.replaced(start, found[1], word) for word in found[0] if word in options)


def joined_traits(stuck: Stuck) -> Iterator[str]:
    """`strength brawl` and `strength and brawl`."""
    stop = stuck.stop
    follows_a_trait = stuck.is_trait(stop - 1) or stuck.is_trait(stop - 2) or stuck.is_number(stop - 1)
    if not (stuck.command and follows_a_trait):
        return
    if stuck.is_trait(stop) and not stuck.is_number(stop - 1):
        yield stuck.replaced(stop, stop, "+")
    sign = {"and": "+", "plus": "+", "&": "+", "minus": "-"}.get(stuck.tokens[stop].text)
    if sign and (stuck.is_trait(stop + 1) or stuck.is_number(stop + 1)):
        yield stuck.replaced(stop, stop + 1, sign)


def opposition(stuck: Stuck) -> Iterator[str]:
    """`fight ann vs bob`, `wits vs 3` and `wits vs bob`."""
    stop, command = stuck.stop, stuck.command
    if not (command and stuck.word(stop) in _BETWEEN_SIDES):
        return
    if any(param.kind == "scores" for param in command.params):
        yield stuck.replaced(stop, stop + 1, "," * (stop > stuck.after_verb))
    elif stuck.is_roll and stuck.word(stop) != "with" and stuck.is_number(stop + 1):
        yield stuck.replaced(stop, stop + 1, "diff")
    elif stuck.is_roll and stuck.word(stop) != "with" and stuck.name_at(stop + 1):
        yield stuck.replaced(stuck.body, stop + 1, "contest", stuck.text(stuck.after_verb, stop), "vs")


def _can_go(stuck: Stuck, place: int) -> bool:
    word = stuck.word(place)
    if word not in phrases.PREPOSITIONS:
        return word in phrases.FILLERS
    following = place + 1
    while stuck.word(following) in phrases.FILLERS:
        following += 1
    if stuck.is_roll:
        # `strength to 3` is no roll against 3, and `brawl with willpower` no sum of the two.
        return bool(stuck.word(following)) and not (place > stuck.after_verb and stuck.is_trait(following))
    if not stuck.name_at(following):
        return True
    is_second_name = any(name.end <= place for name in stuck.names(stuck.after_verb))
    is_harm = stuck.command is not None and stuck.command.edits
    takes_a_with = stuck.command is not None and any(param.keyword == "with" for param in stuck.command.params)
    leads_a_target = word in _BEFORE_A_TARGET or (word == "with" and not (takes_a_with or is_harm))
    return leads_a_target and not is_second_name and not (word == "from" and is_harm)


def small_word(stuck: Stuck) -> Iterator[str]:
    """`attack the ghoul`. One before the stop may have been taken for the start of a name, or for a keyword."""
    for place in (stuck.stop, stuck.stop - 1, stuck.stop - 2) if stuck.command else ():
        if place >= max(stuck.after_verb, stuck.body + 1) and _can_go(stuck, place):
            yield stuck.replaced(place, place + 1)


def keyword_left_out(stuck: Stuck) -> Iterator[str]:
    """`power awe bob` is `on bob`, and `attack bob knife` is `with knife`."""
    stop, typed = stuck.stop, {token.text for token in stuck.tokens}
    for param in stuck.command.params if stuck.command and stuck.word(stop) else ():
        if param.keyword in phrases.PREPOSITIONS and param.keyword not in typed:
            is_pool = param.kind == "pool" and stuck.is_trait(stop) and bool({"+", "and"} & typed)
            is_choice = param.kind == "choice" and len(stuck.word(stop)) >= SHORTEST
            # Who does it, as in `capture ann by bob`, is never guessed.
            if is_pool or is_choice or (param.kind == "character" and param.keyword in _BEFORE_A_TARGET):
                yield stuck.replaced(stop, stop, param.keyword)


def purpose_as_note(stuck: Stuck) -> Iterator[str]:
    """`wits + awareness to spot him`, and `flee from bob` where the command takes no name.

    Words that might have been meant to count are not swept into a note.
    """
    stop, options = stuck.stop, {"diff", "difficulty", "secret", *(one.word for one in stuck.play.system.options)}
    rest = range(stop + 1, len(stuck.tokens) - 1)
    command = stuck.command
    has_no_target = command and command.actor and not any(param.kind == "character" for param in command.params)
    is_aimed = has_no_target and stuck.word(stop) in ("at", "from") and stuck.name_at(stop + 1)
    is_purpose = stuck.is_roll and stuck.word(stop) == "to" and rest and not stuck.is_trait(stop + 1)
    if (is_aimed or is_purpose) and all(stuck.word(place) not in ("", *options) for place in rest):
        yield stuck.replaced(stop, stop, "#")


def place_as_note(stuck: Stuck) -> Iterator[str]:
    """`take cover behind the bar`. It comes last, so a place that the rules know, such as the head, counts."""
    stop, command = stuck.stop, stuck.command
    rest = [stuck.word(place) for place in range(stop + 1, len(stuck.tokens) - 1)]
    is_a_place = stuck.word(stop) in phrases.PLACES and len(rest) in (2, 3) and all(rest) and rest[0] in phrases.FILLERS
    is_called = not phrases.AIMED_AT.isdisjoint(rest)
    if command and (command.actor or stuck.is_roll) and is_a_place and not (any(stuck.names(stop)) or is_called):
        yield stuck.replaced(stop, stop, "#")


def cause_as_note(stuck: Stuck) -> Iterator[str]:
    """`damage 1 aggravated from fire`, where the cause is nobody's name."""
    stop = stuck.stop
    is_harm = stuck.command and stuck.command.name in ("damage", "heal")
    rest = range(stop + 1, len(stuck.tokens) - 1)
    if is_harm and stuck.word(stop) == "from" and rest and all(map(stuck.word, rest)) and not any(stuck.names(stop)):
        yield stuck.replaced(stop, stop, "#")


def weapon_in_hand(stuck: Stuck) -> Iterator[str]:
    """`parry with my sword` is `parry`, if that is the weapon in hand."""
    who, stop = stuck.actor, stuck.stop
    if not (who and stuck.command and stuck.command.actor and stuck.word(stop) == "with"):
        return
    if any(param.keyword == "with" for param in stuck.command.params):
        return
    held = carried(who) if "weapons" in who.schema.lists and stuck.play.controls(who) else []
    said = set(words_of(stuck.text(stop + 1, stuck.end))) - phrases.FILLERS
    if held and said and said <= set(words_of(name_in_hand(who, held))):
        yield stuck.replaced(stop, stuck.end)


def asking_for_a_command(stuck: Stuck) -> Iterator[str]:
    """`ask mara to rouse` is `have mara rouse`."""
    if stuck.command and stuck.command.name == "ask" and stuck.after_verb < stuck.stop < stuck.end:
        yield stuck.replaced(stuck.body, stuck.after_verb, "have")
