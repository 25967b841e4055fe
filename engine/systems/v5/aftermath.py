"""Leaving a fight, what it costs, and its summary."""

from __future__ import annotations

from gloaming.engine.model import command as arg
from gloaming.engine.model import limits
from gloaming.engine.model.command import command
from gloaming.engine.model.entry import Note
from gloaming.engine.model.errors import Refusal
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.conditions import Condition
from gloaming.engine.systems.kit.actions import check_other
from gloaming.engine.systems.kit.conditions import inflict
from gloaming.engine.systems.kit.masking import masked
from gloaming.engine.systems.kit.play import Play
from gloaming.engine.systems.kit.turns import fight_with, leave_fight
from gloaming.engine.systems.v5.declaring import FREE, MAJOR, STORYTELLER

_AFTERMATH = {**STORYTELLER, "group": "Aftermath"}


def _recorded(play: Play) -> list[dict[str, str]]:
    held = play.fight.get("aftermath") if play.fight else None
    return [line for line in held if isinstance(line, dict) and "text" in line] if isinstance(held, list) else []


def record(play: Play, text: str, *, private_to: Character | None = None) -> None:
    """Tell a gain or a loss, and keep it for the summary if a fight is on."""
    play.confide(private_to or [], text, tone="mixed")
    if fight := play.fight:
        is_secret = play.audience is not None or bool(private_to and not private_to.player)
        line = {"text": text, "open": not (is_secret or masked(play, text).names_hidden)}
        fight.put(("aftermath",), [*_recorded(play), line][-limits.LIST :])


def _outlasts_the_fight(play: Play, held: Condition) -> bool:
    """Of what ends with the scene, a frenzy or an influence still matters, and cover does not."""
    if held.until == "scene":
        return bool((play.tables["conditions"].find(held.name) or {}).get("reminds"))
    return held.until in ("", "session", "story")


def summarise(play: Play) -> None:
    for line in _recorded(play):
        text = f"Aftermath: {line['text']}"
        play.events.append(Note(text, text if line.get("open") else ""))
    for who in play.combatants():
        track, word = who.track(), play.system.hurt_word(who)
        lasting = [held.name for held in who.conditions if _outlasts_the_fight(play, held)]
        numbers = [f"Health {track.empty}/{track.boxes}", *[f"Hunger {who.rating('hunger')}"] * who.is_vampire]
        seen = f"Aftermath: {who} is {', '.join([word, *lasting])}"
        play.confide(who, f"{seen} · {', '.join(numbers)}", seen)


def owe(who: Character, creditor: Character, what: str) -> None:
    # A player reads their own sheet.
    name = f"To {'someone' if creditor.hidden and who.player else creditor}"
    earlier = (who.item("debts", name) or {}).get("note", "")
    who.set_item("debts", name, note="; ".join(filter(None, [earlier, what]))[: limits.TEXT])


@command(
    "flee",
    "Get out of the fight, perhaps with something that matters",
    arg.text("prize", default="", keyword="with"),
    example="flee with the ledger",
    tags=("move",),
    **{**MAJOR, "group": "Aftermath"},
)
def flee(play: Play, prize: str) -> None:
    fight_with(play, play.who)
    record(play, f"{play.who} flees" + (f" with {prize}" if prize else ""))
    leave_fight(play, play.who)


@command(
    "surrender",
    "Give up the fight, and owe the victor a debt",
    arg.character("victor", default=None, keyword="to"),
    example="surrender to NAME",
    **{**FREE, "group": "Aftermath"},
)
def surrender(play: Play, victor: Character | None) -> None:
    who = play.who
    fight_with(play, who)
    if victor:
        check_other(who, victor)
        owe(who, victor, "a surrender accepted")
    record(play, f"{who} surrenders" + (f" to {victor}, and owes a debt" if victor else ""))
    leave_fight(play, who)


@command(
    "capture",
    "Take someone prisoner, and out of the fight",
    arg.character("who", many=True),
    arg.character("captor", default=None, keyword="by"),
    example="capture NAME",
    **_AFTERMATH,
)
def capture(play: Play, who: list[Character], captor: Character | None) -> None:
    for one in who:
        record(play, f"{one} is captured" + (f" by {captor}" if captor else ""))
        inflict(play, one, "Captured", quiet=True)
        leave_fight(play, one)


@command(
    "debt",
    "Write a debt on a sheet",
    arg.character("who", own=True),
    arg.character("creditor"),
    arg.text("what", default="a favour"),
    example="debt NAME NAME A night's work",
    group="Aftermath",
)
def debt(play: Play, who: Character, creditor: Character, what: str) -> None:
    check_other(who, creditor)
    owe(who, creditor, what)
    record(play, f"{who} owes {creditor}: {what}")


def _belongings(who: Character) -> dict[str, tuple[str, str]]:
    """Where each is kept, and its key or name there."""
    held = {item["name"]: (key, item["name"]) for key in ("weapons", "armour", "gear") for item in who.items(key)}
    return held | {
        who.label(key): ("advantages", key) for key, dots in who.get("advantages", default={}).items() if dots
    }


@command(
    "lose",
    "Take away a piece of equipment, or dots of a Background or Status",
    arg.character("who"),
    arg.choice("belonging", lambda play: _belongings(play.args["who"])),
    arg.number("dots", default=1, low=1, high=10),
    example="lose NAME knife",
    **_AFTERMATH,
)
def lose(play: Play, who: Character, belonging: str, dots: int) -> None:
    where, key = _belongings(who)[belonging]
    if where == "advantages":
        left = max(0, who.get(where, key) - dots)
        who.put((where, key), left or None)
        belonging += f", down to {left}" if left else ""
    else:
        who.remove_item(where, key)
    record(play, f"{who} loses {belonging}", private_to=who)


@command(
    "lasting",
    "Leave a lasting injury or a long-term condition",
    arg.character("who"),
    arg.choice("condition", lambda play: [row["name"] for row in play.tables["conditions"].rows if row["lasting"]]),
    arg.text("note", default=""),
    example="lasting NAME haunted The boy on the stairs",
    **_AFTERMATH,
)
def lasting(play: Play, who: Character, condition: str, note: str) -> None:
    inflict(play, who, condition, quiet=True, note=note or None)
    record(play, f"{who} is left {condition}" + (f": {note}" if note else ""))


@command("gain", "Note something won, for the fight's summary", arg.text(), example="gain The van", **_AFTERMATH)
def gain(play: Play, text: str) -> None:
    record(play, f"Gained: {text}")


@command("indulge", "Feed an addiction, which lifts its penalty", group="Aftermath", actor=True)
def indulge(play: Play) -> None:
    if not play.who.has("Addicted"):
        raise Refusal(f"{play.who} is not Addicted.")
    play.who.remember("indulged_in", play.session)
    play.tell(f"{play.who} feeds the craving")
