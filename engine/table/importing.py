"""Bringing a character from another tool's file to the table, or bringing one who is there up to date."""

from __future__ import annotations

from pathlib import Path
from typing import Protocol, TypeVar

from gloaming.engine.importers import Imported, read_character
from gloaming.engine.importers.files import read_json_object
from gloaming.engine.importers.updating import MEMORY, changes_in_words, remembering, updated
from gloaming.engine.model import limits
from gloaming.engine.model.documents import character_doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.seat import STORYTELLER, Seat
from gloaming.engine.model.text import clean, counted, fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.cast import add_character, bearers_of
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import ask, drop_prompt, waiting

Played_co = TypeVar("Played_co", covariant=True)

_TOPIC = "import"
_LINES_TO_SAY = 12
_CHANGES_TO_SAY = 60


def _name_for(imported: Imported, path: Path, chosen: str) -> str:
    names = (" ".join(clean(name).split())[: limits.NAME] for name in (imported.sheet["name"], path.stem))
    return chosen or next((name.strip() for name in names if fold(name) and not fold(name).isdecimal()), "Imported")


def _read(play: Play, path: Path, chosen: str) -> tuple[Imported, str]:
    imported = read_character(read_json_object(path), clean(path.name), play.system.key, play.tables)
    return imported, _name_for(imported, path, chosen)


def _bulleted(heading: str, lines: list[str], most: int) -> str:
    rest = [f"and {len(lines) - most} more"] if len(lines) > most else []
    return "\n".join([heading, *(f"- {line[:200]}" for line in (*lines[:most], *rest))])


def _report(play: Play, imported: Imported) -> None:
    if imported.remarks:
        play.reply(_bulleted("Worth a look:", imported.remarks, _CHANGES_TO_SAY))
    if imported.unmapped:
        heading = f"{counted(len(imported.unmapped), 'thing')} not mapped, and kept in the notes:"
        play.reply(_bulleted(heading, imported.unmapped, _LINES_TO_SAY))


def _character_named(play: Play, name: str) -> Character | None:
    """A player's character may share a name with a hidden opponent. The one that was imported is meant."""
    return max(
        bearers_of(play, name), key=lambda who: (bool(who.get("memory", MEMORY)), bool(who.player)), default=None
    )


def _question(who: Character) -> str:
    return f"Bring {who} up to date from the file?"


def _withdraw_question(play: Play, who: Character) -> None:
    for prompt in waiting(play, _TOPIC):
        if prompt.text == _question(who):
            drop_prompt(play, prompt)


def _offer_update(play: Play, who: Character, imported: Imported, update: Invocation) -> None:
    changes = changes_in_words(who, updated(who, imported.sheet))
    another = "For a second character, write: import FILE as NAME (in a shell, add --name NAME)"
    if not changes:
        raise Refusal(f"There is a character named {who} already, and this file has nothing new. {another}")
    play.aside(f"{who} is here already, and the file has {counted(len(changes), 'change')}")
    play.reply(_bulleted("An update keeps the state of play, and would change:", changes, _CHANGES_TO_SAY))
    play.reply(f"To make it, answer update, or write: reimport FILE. {another}")
    _withdraw_question(play, who)
    ask(play, None, _TOPIC, _question(who), {"update": update, "keep": None})


def import_file(play: Play, path: Path, name: str, update: Invocation) -> None:
    """Add the file's character, under `name` if one is given. For one who is there, offer to play `update`."""
    imported, name = _read(play, path, name)
    if namesake := _character_named(play, name):
        _offer_update(play, namesake, imported, update)
        return
    earlier = [who for who in play.cast() if imported.identity and who.get("memory", MEMORY, "id") == imported.identity]
    who = add_character(
        play, remembering({**imported.sheet, "name": name}, imported.sheet, imported.identity, play.schema)
    )
    play.tell(f"{who} joins the cast from {imported.source}, hidden until revealed or given a player")
    _report(play, imported)
    if earlier:
        play.reply(f"{earlier[0]} came from the same save. To update that sheet, undo this and add: as {earlier[0]}")


def update_from_file(play: Play, path: Path, name: str) -> None:
    imported, name = _read(play, path, name)
    if (who := _character_named(play, name)) is None:
        raise Refusal(f"There is no character named {name}. Add one with import, or write: reimport FILE as NAME")
    sheet = updated(who, imported.sheet)
    _withdraw_question(play, who)
    if not (changes := changes_in_words(who, sheet)):
        play.reply(f"The file has nothing new for {who}.")
        return
    play.put(character_doc(who.id), (), remembering(sheet, imported.sheet, imported.identity, play.schema))
    play.aside(f"{who} is brought up to date from {imported.source}")
    play.reply(_bulleted("The state of play is kept, and these have changed:", changes, _CHANGES_TO_SAY))
    _report(play, imported)


class LinePlayer(Protocol[Played_co]):
    """A table, as far as it plays a seat's line and says what came of it."""

    def run(self, seat: Seat, line: str) -> Played_co: ...


def import_character(table: LinePlayer[Played_co], path: Path, name: str = "", *, update: bool = False) -> Played_co:
    """As the Storyteller's `import` or `reimport` line."""
    verb = "reimport" if update else "import"
    return table.run(STORYTELLER, f'{verb} "{path.absolute()}"' + (f" as {name}" if name else ""))
