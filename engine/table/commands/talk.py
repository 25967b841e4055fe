"""Table talk and secrets."""

from __future__ import annotations

from gloaming.engine.model import limits
from gloaming.engine.model.documents import SEATS, TABLE
from gloaming.engine.model.entry import Entry, Link
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.events import Speech
from gloaming.engine.model.mentions import mention, worded
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.model.text import listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import tasks
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play

TALK = "Talk and secrets"
_ENTRIES_TO_SEARCH = 200


@command("say", "Say something to the table", example="say Who goes there?", group=TALK, kind="talk", access="anyone")
def say(play: Play, text: str = arg.text()) -> None:
    play.record(Speech(play.seat.name, text, play.speaker.id if play.speaker else ""))


def listeners(play: Play) -> dict[str, str]:
    """Seats, by their own names and their characters'."""
    seats = [STORYTELLER.name, *(seat["name"] for seat in play.get(SEATS, "seats", default=()))]
    spelling = {seat.casefold(): seat for seat in (*(who.player for who in play.party()), *seats)}
    by_character = {who.sheet["name"]: spelling[who.player.casefold()] for who in play.party()}
    return by_character | {seat: seat for seat in spelling.values()} | {"st": STORYTELLER.name, "gm": STORYTELLER.name}


@command(
    "whisper",
    "Say something to one seat; Storytellers read every whisper",
    example="whisper storyteller I palm the key",
    group=TALK,
    kind="talk",
    access="anyone",
)
def whisper(play: Play, seat: str = arg.choice(listeners), text: str = arg.text()) -> None:
    listener = listeners(play)[seat]
    play.keep_secret(play.seat.name, listener)
    play.record(Speech(play.seat.name, text, to=listener))


@command(
    "pause",
    "Ask the table to stop for a moment; nobody learns who asked",
    group=TALK,
    kind="talk",
    access="anyone",
    anonymous=True,
)
def pause(play: Play) -> None:
    if play.get(TABLE, "paused"):
        play.reply("A pause has been called already.")
        return
    play.put(TABLE, ("paused",), True)
    play.tell("Someone has called a pause", "mixed")


@command("resume", "End a pause", group=TALK, kind="talk", access="storyteller")
def resume(play: Play) -> None:
    if not play.get(TABLE, "paused"):
        raise Refusal("Nobody has called a pause.")
    play.put(TABLE, ("paused",), None)
    play.tell("Play goes on")


def _warn_of_shown_pages(play: Play, who: Character) -> None:
    """A link to the character closes by itself, but a name in plain words stays on the page."""
    from gloaming.engine.table.views.pages import shown_pages_naming

    if titles := [f"“{page.title}”" for page in shown_pages_naming(play, who.name)]:
        play.reply(f"{who} is still named in {listed(titles)}, which players can read. Make the name a [[link]].")


@command("hide", "Hide opponents from the players, even in a fight, or hide a task", group=TALK, access="storyteller")
def hide(
    play: Play,
    opponents: list[Character] | None = arg.characters(default=None),
    task: str | None = arg.choice(tasks.task_names, default=None, keyword="task"),
) -> None:
    if not (opponents or task):
        raise Refusal("Name an opponent to hide, or write: hide task NAME")
    for who in opponents or ():
        if who.player:
            raise Refusal(f"{who} belongs to {who.player}. Only opponents can be hidden.")
        who.put(("hidden",), True)
        play.aside(f"{who} is hidden")
        _warn_of_shown_pages(play, who)
    if task:
        tasks.save_task(play, tasks.task_named(play, task)._replace(hidden=True))
        play.aside(f"{task} is hidden")


def _is_secret_roll(play: Play, entry: Entry) -> bool:
    is_closed = entry.audience is not None or any(roll.hidden for roll in entry.rolls)
    may_reveal = play.seat.is_storyteller or entry.seat == play.seat.name
    return bool(entry.rolls) and is_closed and may_reveal and not play.history.is_revealed(entry.id)


def _reveal_roll(play: Play, entry_id: int | None) -> None:
    history = play.history
    entries = history.recent(_ENTRIES_TO_SEARCH) if entry_id is None else filter(None, [history.log.get(entry_id)])
    entry = next((past for past in entries if _is_secret_roll(play, past)), None)
    if entry is None:
        raise Refusal("There is no secret roll to reveal" + (f" in entry {entry_id}." if entry_id else "."))
    roll = next((roll for roll in entry.rolls if not roll.kept), entry.rolls[0])
    who = play.find(roll.pool.who_id)
    name = ""
    if who:
        name = "Someone" if who.hidden else str(who)
    label = worded(
        roll.public_label or roll.pool.label, lambda who_id: mention(who_id) if play.public_name_of(who_id) else ""
    )
    result = [name, label, *play.system.describe_roll(roll)]
    play.report.link = Link("reveal", entry.id)
    play.tell(f"Entry {entry.id} is revealed: " + " · ".join(filter(None, result)))


@command(
    "reveal",
    "Show the players an opponent, a task, or a secret roll: your last, or the entry of this number",
    example="reveal NAME",
    group=TALK,
)
def reveal(
    play: Play,
    entry: int | None = arg.number(default=None, low=1, high=limits.NUMBER),
    opponents: list[Character] | None = arg.characters(default=None),
    task: str | None = arg.choice(tasks.task_names, default=None, keyword="task"),
) -> None:
    if opponents or task:
        play.require_authority("reveal that")
    for who in opponents or ():
        if who.hidden:
            who.put(("hidden",), False)
            play.tell(f"{who} appears", "mixed")
    if task:
        revealed = tasks.task_named(play, task)._replace(hidden=False)
        tasks.save_task(play, revealed)
        tasks.tell_progress(play, revealed)
    if entry or not (opponents or task):
        _reveal_roll(play, entry)
