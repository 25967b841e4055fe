"""Rules for what follows a command's word. Each gives the lines that it could be."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.model.command import Param
from gloaming.engine.model.text import key_of, words_of
from gloaming.engine.sheet.schema import ListSpec
from gloaming.engine.systems.framework.weapons import carried, name_in_hand
from gloaming.engine.table.commands.items import holders
from gloaming.engine.table.natural import phrases
from gloaming.engine.table.natural.stuck import SHORTEST, Stuck

_BEFORE_A_TARGET = ("to", "on", "at", "from", "for", "against", "onto")
_BETWEEN_SIDES = ("vs", "versus", "against", "with")
_ONESELF = ("me", "myself", "her", "herself", "him", "himself", "themselves")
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
    is_plural = word.endswith("s") and len(word) > SHORTEST and not stuck.is_trait(stuck.stop, whole=True)
    if takes_no_time and is_plural and not stuck.is_roll:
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
        passed = stuck.text(first, name.start - 1 if is_led else name.start)
        yield stuck.replaced(first, name.end, stuck.text(*name), passed)


def possessive(stuck: Stuck) -> Iterator[str]:
    """`set ann's strength 3`, and `wits vs bob's stealth`."""
    for name in stuck.names(stuck.after_verb) if stuck.command else ():
        if (end := stuck.after_possessive(name)) > name.end:
            yield stuck.replaced(name.end, end)
            return


def actor_left_out(stuck: Stuck) -> Iterator[str]:
    """`remove knife`, `learn prowess`, `give her a knife` and `ann: join` are the actor's own."""
    params, command, first = _params(stuck), stuck.command, stuck.after_verb
    if stuck.actor and params and params[0].kind in ("character", "scores"):
        if stuck.word(first) in _ONESELF and params[0].own:
            yield stuck.replaced(first, first + 1, stuck.actors_handle)
        elif command and command.name in ("join", "leave", "heal") and first == stuck.end and stuck.names_its_actor:
            yield stuck.replaced(first, first, stuck.actors_handle)
    if not (command and stuck.actor and params[1:] and stuck.after_verb < stuck.end):
        return
    # In `rename inse Ada`, the first word may be a name gone wrong.
    is_a_new_name = command.name == "rename" and (stuck.word(first) == "to" or first + 1 == stuck.end)
    if (is_a_new_name or command.name in (*_ADDING, "remove", "clear")) and not any(stuck.names(first)):
        yield stuck.replaced(stuck.after_verb, stuck.after_verb, stuck.actors_handle)


def kind_left_out(stuck: Stuck) -> Iterator[str]:
    """`add ann knife` is a weapon, since the table of weapons has it."""
    name = stuck.name_at(stuck.after_verb) if stuck.command and stuck.command.name in _ADDING else None
    who = stuck.character_at(name.start) if name else None
    if not (name and who and stuck.play.controls(who)):
        return
    end = next((place for place in range(name.end, stuck.end) if stuck.is_number(place)), stuck.end)
    end = end - 1 if stuck.word(end - 1) == "cost" else end
    # Ratings and their dots end the line. Anything after them would be taken into the name.
    if stuck.is_number(end) and stuck.word(end + 1):
        return
    thing = stuck.text(name.end, end)
    for word, part in holders(who).items():
        table = who.tables[part.stock] if part.stock and thing else None
        row = table and (table.find(thing) if isinstance(part, ListSpec) else table.find_rated(key_of(thing)))
        # Merits and flaws may share a table.
        if row and bool(row.get("flaw")) == (word == "flaw"):
            yield stuck.replaced(name.end, name.end, word)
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
        yield stuck.replaced(stop, stop + 1, "," if stop > stuck.after_verb else "")
    elif stuck.is_roll and stuck.word(stop) != "with" and stuck.is_number(stop + 1):
        yield stuck.replaced(stop, stop + 1, "diff")
    elif stuck.is_roll and stuck.word(stop) != "with" and stuck.name_at(stop + 1):
        yield stuck.replaced(stuck.body, stop + 1, "contest", stuck.text(stuck.after_verb, stop), "vs")


def _can_go(stuck: Stuck, place: int) -> bool:
    word = stuck.word(place)
    following = stuck.after_fillers(place + 1)
    # Where a lone number is a difficulty, `for 3 damage` must not become one.
    takes_a_difficulty = stuck.command is not None and bool(stuck.command.mods) and not stuck.is_roll
    if word not in phrases.PREPOSITIONS:
        return word in phrases.FILLERS and not (takes_a_difficulty and word == "damage" and stuck.is_number(place - 1))
    if takes_a_difficulty and stuck.is_number(following) and word not in ("at", "against", "vs", "versus"):
        return False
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


def weapon_in_hand(stuck: Stuck) -> Iterator[str]:
    """`parry with my sword` is `parry`, if that is the weapon in hand."""
    who, stop = stuck.actor, stuck.stop
    is_a_deed = stuck.command is not None and (stuck.command.actor or stuck.command.name == "answer")
    if not (who and stuck.command and is_a_deed and stuck.word(stop) == "with"):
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
