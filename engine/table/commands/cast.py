"""Making, renaming, retiring and deleting characters."""

from __future__ import annotations

from gloaming.engine.model import command as arg
from gloaming.engine.model import limits
from gloaming.engine.model.command import command
from gloaming.engine.model.documents import character_doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.seat import means_no_player
from gloaming.engine.model.text import listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.kit import prompts, turns
from gloaming.engine.systems.kit.cast import add_character, claim_name, numbered_name
from gloaming.engine.systems.kit.play import Play

CAST = "Characters"
_UNTIL_REVEALED = "hidden until revealed or in a fight"


def _capitalised(name: str) -> str:
    return " ".join(word[:1].upper() + word[1:] for word in name.split()) if name == name.lower() else name


@command(
    "create",
    "Make a character; one with no player is the Storyteller's",
    arg.name(),
    arg.choice("kind", lambda play: play.system.schema.kinds, default=None, whole=True),
    arg.name("seat", default="", keyword="player"),
    example="create Ada Quill player sam",
    group=CAST,
)
def create(play: Play, name: str, kind: str | None, seat: str) -> None:
    if not play.has_authority:
        if any(map(play.controls, play.party())) or seat.casefold() not in ("", play.seat.name.casefold()):
            play.require_authority("make another character")
        seat = play.seat.name
    seat = "" if means_no_player(seat) else seat
    sheet = {"name": _capitalised(name), "kind": kind or play.system.schema.kinds[0], "player": seat or None}
    who = add_character(play, sheet)
    play.tell(f"{who} joins the cast, " + (f"played by {seat}" if seat else _UNTIL_REVEALED))


@command(
    "npc",
    "Make an opponent who rolls one pool for everything",
    arg.name(),
    arg.number("pool", low=1, high=40),
    example="npc bouncer 5",
    group=CAST,
    access="storyteller",
)
def npc(play: Play, name: str, pool: int) -> None:
    who = add_character(play, {"name": _capitalised(name), **play.system.opponent(pool)})
    play.tell(f"{who} joins the cast with a pool of {pool}, {_UNTIL_REVEALED}")


def _templates(play: Play) -> list[str]:
    return [*(who.sheet["name"] for who in play.cast() if not who.player), *play.tables["templates"].names]


@command(
    "spawn",
    "Make numbered opponents from a template, or from another opponent",
    arg.number("number", default=1, low=1, high=limits.TARGETS),
    arg.choice("template", _templates),
    example="spawn 4 TEMPLATE",
    group=CAST,
    access="storyteller",
)
def spawn(play: Play, number: int, template: str) -> None:
    model = play.tables["templates"].find(template) or next(w.sheet for w in play.cast() if w.sheet["name"] == template)
    fresh = {key: value for key, value in model.items() if key not in ("about", "hidden", "conditions", "memory")}
    for key, spec in play.system.schema.tracks.items():
        fresh[key] = {part: value for part, value in model.get(key, {}).items() if part not in spec.types}
    stem = "".join(word[:1].upper() + word[1:] for word in template.split()).rstrip("0123456789")
    made = [add_character(play, {**fresh, "name": numbered_name(play, stem)}) for _ in range(number)]
    play.tell(f"New in the cast, {_UNTIL_REVEALED}: {listed(who.name for who in made)}")


@command(
    "rename",
    "Give a character another name",
    arg.character("who", own=True),
    arg.text("name"),
    example="rename NAME Ada Quill",
    group=CAST,
)
def rename(play: Play, who: Character, name: str) -> None:
    name = _capitalised(name.removeprefix("to ").strip('"“” '))
    claim_name(play, name, claimant=who)
    old = who.name
    who.put(("name",), name)
    play.tell(f"{old} is now {who}")


def _withdraw(play: Play, who: Character) -> None:
    turns.leave_fight(play, who)
    for prompt in prompts.open_prompts(play):
        if prompt.who == who.id or any(who.ref in line.replace(":", " ").split() for line in prompt.choices.values()):
            prompts.drop_prompt(play, prompt)


@command("retire", "Put characters away, keeping their sheets", arg.character("who", many=True, own=True), group=CAST)
def retire(play: Play, who: list[Character]) -> None:
    for one in who:
        play.tell(f"{one} is retired")
        _withdraw(play, one)
        one.put(("retired",), True)


@command("restore", "Bring back retired characters", arg.character("who", many=True), group=CAST, access="storyteller")
def restore(play: Play, who: list[Character]) -> None:
    for one in who:
        if not one.retired:
            raise Refusal(f"{one} is not retired.")
        one.put(("retired",), None)
        play.tell(f"{one} returns")


@command(
    "delete",
    "Delete characters and their files; undo brings them back",
    arg.character("who", many=True),
    group=CAST,
    access="storyteller",
)
def delete(play: Play, who: list[Character]) -> None:
    for one in who:
        play.tell(f"{one} is deleted")
        _withdraw(play, one)
    for one in who:
        play.put(character_doc(one.id), (), None)
