"""The commands that choose from a roll's lists, and do what the choice says."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from gloaming.engine.effects.cause import Cause
from gloaming.engine.effects.reading import RowReader
from gloaming.engine.effects.situation import Situation
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.coterie import attacks, choices, modifiers, move_results
from gloaming.engine.systems.coterie.choices import COMPLICATIONS, QUESTIONS, RollWithChoices
from gloaming.engine.systems.coterie.moves import MOVES
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.amend import last_roll, roll_in
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.steps import take_steps
from gloaming.engine.systems.shared_commands import rolling

_PLAYERS_LISTS = ("picks", "boons", QUESTIONS)
_KEYS = ("name", "only", "takes", "to", "do", "amends", "loses_hold", "counterattack", *move_results.AMOUNTS)


def _open_names(play: Play, who: Character, keys: Iterable[str]) -> list[str]:
    result = choices.latest_roll(play, who)
    return [entry["name"] for key in keys for entry in choices.open_in(play, result, key)] if result else []


def _roller(play: Play, keys: tuple[str, ...]) -> Character:
    """The Storyteller need not say whose complication it is."""
    if play.actor is None and COMPLICATIONS in keys:
        return choices.last_to_face(play, COMPLICATIONS) or play.who
    return play.who


def _option(keys: tuple[str, ...], more: Iterable[str] = ()) -> str:
    """Only what is open is offered. The rest is still understood, so that its refusal can say why."""

    def understood(play: Play) -> dict[str, str]:
        result = choices.latest_roll(play, _roller(play, keys))
        listed = (entry["name"] for key in keys for entry in choices.entries(play, result.row, key)) if result else ()
        return {word: word for word in (*listed, *more)}

    return arg.choice(lambda play: _open_names(play, _roller(play, keys), keys), aliases=understood)


def _find(
    play: Play, result: RollWithChoices | None, keys: Iterable[str], fits: Callable[[Doc], bool]
) -> tuple[str, Doc]:
    """The first entry on offer that fits, with the key of its list. With none, both are empty."""
    if result is None:
        return "", {}
    for key in keys:
        for entry in choices.listed_for(play, result, key):
            if fits(entry):
                return key, entry
    return "", {}


def _check_open(play: Play, result: RollWithChoices, key: str, entry: Doc) -> None:
    if choices.is_chosen(result.who, key, entry):
        raise Refusal("That is picked already.")
    if (left := choices.choices_left(play, result, key)) < choices.picks_needed_for(entry):
        word = choices.LISTS[key]
        play.forbid(
            f"That takes {choices.picks_needed_for(entry)} {key}." if left > 0 else f"That roll has no {word} left."
        )


def _opponents(play: Play, who: Character) -> list[Character]:
    present = play.combatants() if play.fight_of(who) else play.cast()
    return [one for one in present if not (one.player or one.hidden)]


def _carry_out(play: Play, result: RollWithChoices, entry: Doc) -> None:
    who, name, target = result.who, result.row["name"], result.target
    reader = RowReader({"on": {"always": entry.get("do", [])}})
    activity = reader.activity()
    slips = [f"It has no key “{key}”." for key in entry if key not in _KEYS] + [slip.message for slip in reader.slips]
    if slips or activity is None:
        raise Refusal(f"“{entry['name']}” cannot be played as it is written. {' '.join(slips[:1])}")
    receivers = _opponents(play, who) if entry.get("to") == "opponents" else [who]
    for one in receivers:
        move_results.give(play, one, entry, name)
    if entry.get("loses_hold"):
        for held in modifiers.holds(who):
            modifiers.spend_hold(play, who, held.name, held.level)
    if entry.get("counterattack"):
        if target is None:
            raise Refusal("That roll had no target to strike back.")
        attacks.strike_back(play, target, who)
    take_steps(play, Cause(name, Situation(who, target, result.tags), is_seen=True), activity.on["always"])


def _take(play: Play, option: str, keys: Iterable[str]) -> None:
    who, result = play.who, choices.latest_roll(play, play.who)
    key, entry = _find(play, result, keys, lambda entry: entry["name"] == option)
    if not (result and key):
        raise Refusal(f"“{option}” is not on offer for {who}'s last roll.")
    _check_open(play, result, key, entry)
    if result.is_secret:
        play.keep_secret(who.player)
    said = {QUESTIONS: f"{who} asks", COMPLICATIONS: f"A complication for {who}"}.get(key, f"{who} picks")
    # What an opponent's Power offers is as secret as the Power.
    play.confide(who, f"{said}: {option}", tone="bad" if key == COMPLICATIONS else "plain")
    if key == QUESTIONS and who.has(hold := modifiers.hold_name(result.row["name"])):
        modifiers.spend_hold(play, who, hold)
    _carry_out(play, result, entry)
    choices.mark_chosen(play, who, key, entry)


def _change_the_attack(play: Play, change: str) -> None:
    """It works on the last attack even when a later roll's lists have taken the place of its own."""
    who, result = play.who, choices.latest_roll(play, play.who)
    key, entry = _find(play, result, _PLAYERS_LISTS, lambda entry: entry.get("amends") == change)
    if result and key:
        # Of `aggravated` and `feed`, a later one takes the place of the earlier.
        for other in choices.listed_for(play, result, key):
            if change != "harm" and other.get("amends") not in (None, "harm", change):
                choices.mark_chosen(play, who, key, other, is_taken=False)
        _check_open(play, result, key, entry)
    attacks.change_attack(play, change)
    if key:
        choices.mark_chosen(play, who, key, entry)


@command(
    "pick",
    "Take a pick, a boon or a question that your last Move or Power offers",
    example="pick harm",
    key="x",
    relevant=lambda play, who: play.controls(who) and bool(_open_names(play, who, _PLAYERS_LISTS)),
    group=MOVES,
    actor=True,
    # A choice belongs to a roll that was made while up, and another of its choices may have felled the roller.
    even_down=True,
)
def pick(
    play: Play, option: str = _option(_PLAYERS_LISTS, attacks.ATTACK_CHANGES), listed_in: str = arg.given("")
) -> None:
    keys = [key for key in _PLAYERS_LISTS if listed_in in ("", key)]
    _, entry = _find(play, choices.latest_roll(play, play.who), keys, lambda entry: entry["name"] == option)
    change = entry.get("amends") if entry else option.lower()
    if change in attacks.ATTACK_CHANGES:
        _change_the_attack(play, str(change))
    else:
        _take(play, option, keys)


@command(
    "complication",
    "Choose a complication from the list of a character's last Move or Power",
    example="complication noise",
    access="storyteller",
    relevant=lambda play, who: bool(_open_names(play, who, [COMPLICATIONS])),
    group=MOVES,
)
def complication(play: Play, option: str = _option((COMPLICATIONS,)), listed_in: str = arg.given("")) -> None:
    with play.acting(_roller(play, (COMPLICATIONS,))):
        _take(play, option, [COMPLICATIONS])


def _extra(play: Play, dice: int, entry: int) -> None:
    past = roll_in(play, entry) if entry else last_roll(play)
    with choices.reopened(play, play.find(past.roll.pool.who_id), past.entry):
        rolling.extra(play, dice, entry)


EXTRA = rolling.extra.command._replace(summary="Add a forgotten bonus to the last roll", run=_extra)
