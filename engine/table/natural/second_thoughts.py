"""Lines that can be read exactly, but whose exact reading is plainly not what was meant."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from gloaming.engine.dice.reader import Reader
from gloaming.engine.model.errors import RuleRefusal
from gloaming.engine.model.invocation import ParsedLine
from gloaming.engine.model.rolls import Pool
from gloaming.engine.model.text import fold, words_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.attempts import Attempt, attempt
from gloaming.engine.table.commands.asking import answerable_prompts
from gloaming.engine.table.natural import descriptions, openings, phrases
from gloaming.engine.table.natural.introductions import introduced
from gloaming.engine.table.natural.stuck import Rewording, Stuck
from gloaming.engine.table.natural.trials import Trial, try_out

# In small letters, none of these is part of a name.
_NO_PART_OF_A_NAME = ("named", "called", "with", "played", "for", "character", "pc", "npc")


def _award(stuck: Stuck) -> Iterator[Rewording]:
    """`award 3 xp to ann` is Ann's alone, and `xp` is no reason."""
    amount = next(place for place in range(stuck.after_verb, stuck.end) if stuck.is_number(place))
    reason = amount + 2 if stuck.word(amount + 1) in ("xp", "experience") else amount + 1
    is_unnamed = not any(map(stuck.word, range(stuck.after_verb, amount)))
    if is_unnamed and stuck.word(reason) == "to" and (name := stuck.name_at(reason + 1)):
        while stuck.tokens[name.end].text in (",", "and") and (more := stuck.name_at(name.end + 1)):
            name = name._replace(end=more.end)
        yield stuck.replaced(stuck.after_verb, name.end, stuck.text(*name), stuck.text(stuck.after_verb, amount + 1))
    elif reason > amount + 1:
        yield stuck.replaced(amount + 1, reason)


def _describes(play: Play, name: str) -> bool:
    """Whether what was read as a name plainly says more, as `Mara clan Brujah`, `npc Rook` and `Sabbat vampire` do."""
    words = name.split()
    tables = [play.tables[field.stock] for field in play.schema.stocked_fields]

    def is_lineage(word: str) -> bool:
        return any(table.find(word) for table in tables)

    for word, following in zip(words, [*words[1:], ""], strict=True):
        is_a_role = word in phrases.ROLES.values and following[:1].isupper()
        is_a_kind = word.islower() and not name.islower() and (word in play.schema.kinds or is_lineage(word))
        is_a_lineage = (word == "clan" and is_lineage(following)) or (word[0] == "(" and is_lineage(word.strip("()")))
        if (following and word in _NO_PART_OF_A_NAME) or is_a_role or is_a_kind or is_a_lineage:
            return True
    return len(words) > 1 and words[-1] == "pool"


def _newcomer(stuck: Stuck) -> Iterator[Rewording]:
    """A name in quotes is always whole."""
    parsed = attempt(stuck.catalogue, stuck.play, Reader(stuck.line)).parsed
    is_quoted = any(token.kind == "quoted" for token in stuck.tokens)
    if parsed and not is_quoted and _describes(stuck.play, parsed.invocations[0].args["name"]):
        yield from introduced(stuck, with_concept=False)


def _addition(stuck: Stuck) -> Iterator[Rewording]:
    """In `add ann a sword` and `add ann to the fight`, the small word is not short for armour or a Touchstone."""
    name = stuck.name_at(stuck.after_verb)
    place = name.end if name else stuck.after_verb
    last_name = next((one for one in stuck.names(place) if one.end == stuck.end), None)
    if stuck.word(place) in ("a", "an"):
        yield from descriptions.described(stuck)
        noun = [stuck.text(place + 1, place + 2)] if stuck.word(place + 2) in ("called", "named") else []
        yield stuck.replaced(place, place + 3 if noun else place + 1, *noun)
    elif stuck.word(place + 1) in ("called", "named"):
        yield stuck.replaced(place + 1, place + 2)
    elif stuck.word(place) == "to":
        yield from openings.notation(stuck)
    elif last_name and not name and _is_stock_for(stuck, place, last_name.start):
        yield stuck.replaced(place, stuck.end, stuck.text(*last_name), stuck.text(place, last_name.start - 1))
    elif any(stuck.tokens[later].text in (",", "and", "with") for later in range(place, stuck.end)):
        yield from descriptions.described(stuck)


def _is_stock_for(stuck: Stuck, start: int, name: int) -> bool:
    """`weapon sword to bob` is a row of a table for Bob, and `gear letter to bob` is a letter."""
    lists = [spec for spec in stuck.play.schema.lists.values() if spec.singular == stuck.word(start) and spec.stock]
    thing = stuck.text(start + 1, name - 1)
    return stuck.word(name - 1) in ("to", "for") and any(stuck.play.tables[spec.stock].find(thing) for spec in lists)


def _grab(stuck: Stuck) -> Iterator[Rewording]:
    """To grab a person is to grapple."""
    name = stuck.name_at(stuck.after_fillers(stuck.after_verb))
    if name and stuck.after_possessive(name) == name.end:
        yield stuck.replaced(stuck.body, stuck.after_verb, "grapple")


def _stakes(stuck: Stuck) -> Iterator[Rewording]:
    """`ann stakes bob` is what Ann does."""
    if stuck.names_its_actor and stuck.name_at(stuck.after_fillers(stuck.after_verb)):
        yield stuck.replaced(stuck.body, stuck.after_verb, "stake")


def _if_refused(stuck: Stuck) -> Iterator[Rewording]:
    """`set generation 10th`, `hunger 2` and `begin combat` parse, and would then be refused."""
    if (trial := _trial_of(stuck, stuck.line)) and trial.refusal:
        yield from openings.notation(stuck)
        yield from descriptions.described(stuck)


Rule = Callable[[Stuck], Iterator[Rewording]]

# By the command whose free text has swallowed the words.
_OF_ANY_LINE: dict[str, Rule] = {
    "add": _addition,
    "award": _award,
    "create": _newcomer,
    "npc": _newcomer,
    "set": _if_refused,
    "begin": _if_refused,
}
_OF_A_REWORDED_LINE: dict[str, Rule] = {"grab": _grab, "stakes": _stakes, "gain": descriptions.changed_by}


def _trial_of(stuck: Stuck, line: str) -> Trial | None:
    read = attempt(stuck.catalogue, stuck.play, Reader(line))
    return try_out(stuck.play, read.parsed) if read.parsed and read.command and read.command.previewed else None


def _traits_in(pool: Pool) -> tuple[str, set[str]]:
    return pool.who_id, {term.label for term in pool.terms if term.trait}


def _purpose_as_the_deed(stuck: Stuck) -> Iterator[Rewording]:
    """`dex + athletics to dodge` and `self-control to resist frenzy` do just that, if it rolls those very traits."""
    purpose = words_of(stuck.text(stuck.end))
    rolled = _trial_of(stuck, stuck.line)
    traits = [place for place in range(stuck.after_verb, stuck.end) if stuck.is_trait(place)]
    if purpose[:1] != ("to",) or not (rolled and rolled.pools and traits):
        return
    words = " ".join(purpose[1:])
    deeds = [f"answer {answer}" for answer in openings.answers_for(stuck.play, words)]
    deeds += [verb for verb in (words, *phrases.VERBS.values.get(fold(words), ())) if verb in stuck.catalogue.by_name]
    options = stuck.text(stuck.after_trait(traits[-1]), stuck.end)
    for deed in deeds:
        line = f"{stuck.text(0, stuck.body)} {deed} {options}".strip()
        answered = _trial_of(stuck, line)
        if answered and _traits_in(rolled.pools[0]) in map(_traits_in, answered.pools):
            yield line


def is_declared(play: Play, who: Character | None, line: ParsedLine) -> bool:
    """Whether the line, which cannot be played before its doer's turn, comes while they have yet to declare."""
    is_awaited = who and play.fight and who.id != play.fight.current and who in play.system.fight.yet_to_declare(play)
    return bool(is_awaited) and isinstance(try_out(play, line).refusal, RuleRefusal)


def _is_anothers_choice(stuck: Stuck) -> bool:
    """A lone `stain` is for whoever is being asked about one, and not for whoever has the turn."""
    asked = [prompt.who_id for prompt in answerable_prompts(stuck.play) if stuck.line.strip().lower() in prompt.choices]
    return bool(asked) and not (stuck.actor and stuck.actor.id in asked and stuck.command and stuck.command.actor)


def meant_instead(stuck: Stuck, read: Attempt, *, is_exact: bool) -> Iterator[Rewording]:
    assert stuck.command is not None and read.parsed is not None
    rules = _OF_ANY_LINE if is_exact else _OF_ANY_LINE | _OF_A_REWORDED_LINE
    if _is_anothers_choice(stuck):
        yield f"answer {stuck.line.strip()}"
    elif rule := rules.get(stuck.command.name):
        yield from rule(stuck)
    elif stuck.is_roll and stuck.is_option(stuck.body):
        yield from _if_refused(stuck)
    elif stuck.is_roll and not is_exact:
        yield from _purpose_as_the_deed(stuck)
    elif stuck.command.actor:
        answers = list(openings.bare_answer(stuck))
        # `dodge` answers an attack that waits, unless it works as the command that it has always been.
        if answers and (not is_exact or try_out(stuck.play, read.parsed).refusal):
            yield from answers
        elif not is_exact and stuck.command.previewed and is_declared(stuck.play, stuck.actor, read.parsed):
            yield stuck.replaced(stuck.body, stuck.body, stuck.play.system.fight.declared_with)
