"""Leaving a fight, what it costs, and its summary."""

from __future__ import annotations

from gloaming.engine.model import limits
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.events import Note
from gloaming.engine.model.mentions import mentioned, restored, stored
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.conditions import Condition
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_other
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.harm import looks_of
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.turns import fight_with, leave_fight, left_wounded
from gloaming.engine.systems.framework.weapons import DRAWN
from gloaming.engine.systems.v5.command_groups import FREE, MAJOR, STORYTELLER

_AFTERMATH = {**STORYTELLER, "group": "Aftermath"}


def _recorded(play: Play) -> list[dict[str, str]]:
    held = play.fight.get("aftermath") if play.fight else None
    return [line for line in held if isinstance(line, dict) and "text" in line] if isinstance(held, list) else []


def record_aftermath(play: Play, text: str, *, private_to: Character | None = None) -> None:
    """Tell a gain or a loss, and keep it for the summary if a fight is on."""
    play.confide(private_to or [], text, tone="mixed")
    if fight := play.fight:
        is_secret = play.is_secret or bool(private_to and not private_to.player)
        line = {"text": stored(text), "open": not is_secret and all(map(play.public_name_of, mentioned(text)))}
        fight.put(("aftermath",), [*_recorded(play), line][-limits.LIST :])


def _outlasts_the_fight(held: Condition) -> bool:
    """Of what ends with the scene, a frenzy or an influence still matters, and cover does not."""
    if held.until == "scene":
        return bool(held.row.get("reminds"))
    return held.until in ("", "session", "story")


def summarise(play: Play) -> None:
    for line in _recorded(play):
        text = f"Aftermath: {restored(line['text'])}"
        play.record(Note(text, text if line.get("open") else ""))
    for who in [*play.combatants(), *left_wounded(play)]:
        track, word = who.track(), play.system.hurt_word(who)
        lasting = list(filter(_outlasts_the_fight, who.conditions))
        whole = ", ".join([word, *(held.name for held in lasting)])
        seen = ", ".join([looks_of(play, who), *(held.name for held in lasting if not held.secret)])
        numbers = f"Health {track.empty}/{track.boxes}" + (f", Hunger {who.rating('hunger')}" if who.is_vampire else "")
        text = f"Aftermath: {who} is {whole} · {numbers}"
        if who.hidden:
            play.aside(text)
        else:
            play.confide(who, text, f"Aftermath: {who} is {seen}")


def owe(who: Character, creditor: Character, what: str) -> None:
    # A player reads their own sheet.
    name = f"To {'someone' if creditor.hidden and who.player else creditor.name}"
    earlier = (who.item("debts", name) or {}).get("note", "")
    who.set_item("debts", name, note="; ".join(filter(None, [earlier, what]))[: limits.TEXT])


@command(
    "flee",
    "Get out of the fight, perhaps with something that matters",
    example="flee with the ledger",
    tags=("move",),
    **{**MAJOR, "group": "Aftermath"},
)
def flee(play: Play, prize: str = arg.text(default="", keyword="with")) -> None:
    fight_with(play, play.who)
    record_aftermath(play, f"{play.who} flees" + (f" with {prize}" if prize else ""))
    leave_fight(play, play.who)


@command(
    "surrender",
    "Give up the fight, and owe the victor a debt",
    example="surrender to NAME",
    **{**FREE, "group": "Aftermath"},
)
def surrender(play: Play, victor: Character | None = arg.character(default=None, keyword="to")) -> None:
    who = play.who
    fight_with(play, who)
    if victor:
        check_other(who, victor)
        owe(who, victor, "a surrender accepted")
    record_aftermath(play, f"{who} surrenders" + (f" to {victor}, and owes a debt" if victor else ""))
    leave_fight(play, who)


@command("capture", "Take someone prisoner, and out of the fight", example="capture NAME", **_AFTERMATH)
def capture(
    play: Play,
    who: list[Character] = arg.characters(),
    captor: Character | None = arg.character(default=None, keyword="by"),
) -> None:
    for one in who:
        record_aftermath(play, f"{one} is captured" + (f" by {captor}" if captor else ""))
        inflict(play, one, "Captured", quiet=True)
        leave_fight(play, one)


@command("debt", "Write a debt on a sheet", example="debt NAME NAME A night's work", group="Aftermath")
def debt(
    play: Play,
    who: Character = arg.character(own=True),
    creditor: Character = arg.character(),
    what: str = arg.text(default="a favour"),
) -> None:
    check_other(who, creditor)
    owe(who, creditor, what)
    record_aftermath(play, f"{who} owes {creditor}: {what}")


def _belongings(who: Character) -> dict[str, tuple[str, str]]:
    """Where each is kept, and its key or name there."""
    held = {item["name"]: (key, item["name"]) for key in ("weapons", "armour", "gear") for item in who.items(key)}
    return held | {
        who.label(key): ("advantages", key) for key, dots in who.get("advantages", default={}).items() if dots
    }


@command(
    "lose", "Take away a piece of equipment, or dots of a Background or Status", example="lose NAME knife", **_AFTERMATH
)
def lose(
    play: Play,
    who: Character = arg.character(),
    belonging: str = arg.choice(lambda play: _belongings(play.args["who"])),
    dots: int = arg.number(default=1, low=1, high=10),
) -> None:
    where, key = _belongings(who)[belonging]
    if where == "advantages":
        left = max(0, who.get(where, key) - dots)
        who.put((where, key), left or None)
        belonging += f", down to {left}" if left else ""
    else:
        who.remove_item(where, key)
        if fold(who.recall(DRAWN, "")) == fold(key):
            who.remember(DRAWN, None)
    record_aftermath(play, f"{who} loses {belonging}", private_to=who)


@command(
    "lasting",
    "Leave a lasting injury or a long-term condition",
    example="lasting NAME haunted The boy on the stairs",
    **_AFTERMATH,
)
def lasting(
    play: Play,
    who: Character = arg.character(),
    condition: str = arg.choice(lambda play: [row["name"] for row in play.tables["conditions"].rows if row["lasting"]]),
    note: str = arg.text(default=""),
) -> None:
    inflict(play, who, condition, quiet=True, note=note or None)
    record_aftermath(play, f"{who} is left {condition}" + (f": {note}" if note else ""))


@command("gain", "Note something won, for the fight's summary", example="gain The van", **_AFTERMATH)
def gain(play: Play, text: str = arg.text()) -> None:
    record_aftermath(play, f"Gained: {text}")


@command("indulge", "Feed an addiction, which lifts its penalty", group="Aftermath", actor=True)
def indulge(play: Play) -> None:
    if not play.who.has("Addicted"):
        raise Refusal(f"{play.who} is not Addicted.")
    play.who.remember("indulged_in", play.session)
    play.tell(f"{play.who} feeds the craving")
