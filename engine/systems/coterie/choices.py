"""The picks, boons, questions and complications that a roll leaves to be chosen, and the prompts that offer them.

A sheet's memory has its latest result under `choosing`, and what has been taken from it under `chosen`. Only the roll
writes the first, so that an amendment can change the tier and leave what was chosen as it is.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from gloaming.engine.model.documents import TABLE, Doc
from gloaming.engine.model.entry import Entry
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.prompt import Prompt, Question
from gloaming.engine.model.text import counted, fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.coterie import modifiers
from gloaming.engine.systems.coterie.move_results import MoveRoll, amount_in
from gloaming.engine.systems.framework import prompts
from gloaming.engine.systems.framework.once import forget
from gloaming.engine.systems.framework.play import Play

QUESTIONS, COMPLICATIONS = "questions", "complications"
# The keys of a row's lists, each with its word for one entry. Their prompts are shown last first.
LISTS = {QUESTIONS: "question", "boons": "boon", "picks": "pick", COMPLICATIONS: "complication"}

_CHOOSING, _CHOSEN = "choosing", "chosen"
_NONE = "none"


class RollWithChoices(NamedTuple):
    """Holds what is needed to choose from the lists of a character's latest roll. `tags` include its tier."""

    who: Character
    row: Doc
    tier: str
    tags: frozenset[str]
    target: Character | None
    is_secret: bool


def entries(play: Play, row: Doc, key: str) -> list[Doc]:
    """A list's entries, each as a table with a name. A Move's name stands for that Move's list of the same kind."""
    if not isinstance(row.get(key), list):
        return []
    found: list[Doc] = []
    for entry in row[key]:
        other_move = play.tables["moves"].by_name.get(fold(entry)) if isinstance(entry, str) else None
        stands_for = other_move[key] if other_move else [entry]
        found += [one if isinstance(one, dict) else {"name": one} for one in stands_for]
    return [entry for entry in found if isinstance(entry.get("name"), str) and fold(entry["name"])]


def latest_roll(play: Play, who: Character) -> RollWithChoices | None:
    kept: Doc = who.recall(_CHOOSING, {})
    power, move = str(kept.get("power", "")), str(kept.get("move", ""))
    row = who.item("powers", power) if power else play.tables["moves"].find(move)
    if row is None:
        return None
    tier, target = str(kept.get("tier", "")), play.find(str(kept.get("target", "")))
    tags = frozenset([tier, *str(kept.get("tags", "")).split()])
    return RollWithChoices(who, row, tier, tags, target=target, is_secret="secret" in kept)


def listed_for(play: Play, result: RollWithChoices, key: str) -> list[Doc]:
    """Those of a list that the result's tier draws on, chosen or not. One with `only` needs any of those tags."""
    amounts = result.row.get(f"on_{result.tier}")
    if amount_in(amounts, key) <= 0 and not (key == QUESTIONS and amount_in(amounts, "hold") > 0):
        return []
    fitting = []
    for entry in entries(play, result.row, key):
        only = entry.get("only", [])
        if not only or not result.tags.isdisjoint(map(str, only if isinstance(only, list) else [only])):
            fitting.append(entry)
    return fitting


def is_chosen(who: Character, key: str, entry: Doc) -> bool:
    return fold(f"{key} {entry['name']}") in who.recall(_CHOSEN, {})


def picks_needed_for(entry: Doc) -> int:
    return max(1, amount_in(entry, "takes"))


def choices_left(play: Play, result: RollWithChoices, key: str) -> int:
    """How many more may be chosen from a list. Questions are paid for in Hold, where the tier gives any."""
    who, amounts = result.who, result.row.get(f"on_{result.tier}")
    if key == QUESTIONS and amount_in(amounts, "hold") > 0:
        held = who.condition(modifiers.hold_name(result.row["name"]))
        return held.level if held else 0
    chosen = (entry for entry in entries(play, result.row, key) if is_chosen(who, key, entry))
    return amount_in(amounts, key) - sum(map(picks_needed_for, chosen))


def open_in(play: Play, result: RollWithChoices, key: str) -> list[Doc]:
    room = choices_left(play, result, key)
    unchosen = (entry for entry in listed_for(play, result, key) if not is_chosen(result.who, key, entry))
    return [entry for entry in unchosen if picks_needed_for(entry) <= room]


def _question(play: Play, result: RollWithChoices, key: str) -> Question | None:
    who, command = result.who, "complication" if key == COMPLICATIONS else "pick"
    names = [entry["name"] for entry in open_in(play, result, key)]
    if not names:
        return None
    count, word = choices_left(play, result, key), LISTS[key]
    if key == "picks":
        wanted = f"pick {count}"
    elif key == QUESTIONS:
        wanted = f"ask {counted(count, word)}"
    else:
        wanted = f"choose {counted(count, word)}"
    answers = {name: Invocation(command, who.id, {"option": name, "listed_in": key}) for name in names}
    return Question(prompts.MENU, f"{who}, {result.row['name']}: {wanted}", {**answers, _NONE: None})


def _menus_of(play: Play, who: Character) -> list[tuple[Prompt, str]]:
    """The open prompts about this character's roll, each with the key of its list."""
    found = []
    for prompt in prompts.waiting(play, prompts.MENU):
        first = next(iter(prompt.choices.values()), "")
        if isinstance(first, Invocation) and first.actor == who.id:
            found.append((prompt, str(first.args.get("listed_in"))))
    return found


def last_to_face(play: Play, key: str) -> Character | None:
    """Whose roll left the newest open prompt for a list."""
    for prompt in prompts.waiting(play, prompts.MENU):
        first = next(iter(prompt.choices.values()), "")
        if isinstance(first, Invocation) and first.args.get("listed_in") == key:
            return play.find(first.actor)
    return None


def _summary(play: Play, result: RollWithChoices, key: str) -> str:
    """How many there are to choose, with the list if there is one."""
    count = amount_in(result.row.get(f"on_{result.tier}"), key)
    names = "; ".join(entry["name"] for entry in listed_for(play, result, key)).replace("?; ", "? ")
    if key == "picks":
        heading = f"pick {count}"
    elif count > 0:
        heading = counted(count, LISTS[key])
    else:
        heading = key
    if names:
        return f"{heading}: {names}"
    return heading if count > 0 else ""


def _result_of(play: Play, who: Character, made: MoveRoll) -> RollWithChoices:
    pool = made.roll.pool
    return RollWithChoices(
        who, made.move, made.tier, pool.tags | {made.tier}, target=play.find(pool.at), is_secret=play.is_secret
    )


def in_words(play: Play, who: Character, made: MoveRoll) -> list[str]:
    result = _result_of(play, who, made)
    return [text for key in ("picks", "boons", COMPLICATIONS, QUESTIONS) if (text := _summary(play, result, key))]


def offer(play: Play, who: Character, made: MoveRoll, *, is_power: bool = False) -> None:
    """Put a roll's lists to those who choose from them, in place of any earlier roll's."""
    pool, row, result = made.roll.pool, made.move, _result_of(play, who, made)
    if not any(listed_for(play, result, key) for key in LISTS):
        return
    kept = {"tier": made.tier, "tags": " ".join(sorted(pool.tags)), "target": pool.at or None}
    who.remember(_CHOOSING, {"power" if is_power else "move": row["name"], **kept, "secret": play.is_secret or None})
    who.remember(_CHOSEN, None)
    # These go last, so that no new prompt takes the number of one.
    earlier = _menus_of(play, who)
    for key in LISTS:
        if question := _question(play, result, key):
            prompts.ask(play, None if key == COMPLICATIONS else who, *question)
    for prompt, _ in earlier:
        prompts.drop_prompt(play, prompt)


def refresh_prompts(play: Play, who: Character) -> None:
    """Bring the character's prompts up to date with what has been chosen and spent."""
    result = latest_roll(play, who)
    for prompt, key in _menus_of(play, who):
        if result and key in LISTS and (question := _question(play, result, key)):
            fresh = prompts.new_prompt(play, play.find(prompt.who_id), question)
            prompts.save_prompt(play, fresh._replace(id=prompt.id, secret=prompt.secret, forced=prompt.forced))
        else:
            prompts.drop_prompt(play, prompt)


def mark_chosen(play: Play, who: Character, key: str, entry: Doc, *, is_taken: bool = True) -> None:
    who.put(("memory", _CHOSEN, fold(f"{key} {entry['name']}")), is_taken or None)
    refresh_prompts(play, who)


@contextmanager
def reopened(play: Play, who: Character | None, entry: Entry) -> Iterator[None]:
    """Around an amendment, which can only take back prompts that are as its entry left them."""
    if who is None or latest_roll(play, who) is None:
        yield
        return
    own = {f"#{prompt.id}" for prompt, _ in _menus_of(play, who)}
    changes = entry.replay.changes if entry.replay else entry.changes
    for change in changes:
        is_prompt = change.doc == TABLE and change.path[:1] == ("prompts",) and len(change.path) == 2
        is_menu = is_prompt and isinstance(change.after, dict) and change.after.get("topic") == prompts.MENU
        if is_menu and (change.path[1] in own or not play.get(TABLE, *change.path)):
            play.put(TABLE, change.path, change.after)
    yield
    refresh_prompts(play, who)
    result = latest_roll(play, who)
    if result and any(choices_left(play, result, key) < 0 for key in LISTS):
        play.tell(f"More was chosen for {who} than the roll now gives. It stands until the Storyteller undoes it")


def scene_ends(play: Play) -> None:
    prompts.withdraw(play, prompts.MENU)
    forget(play, _CHOOSING, _CHOSEN)
