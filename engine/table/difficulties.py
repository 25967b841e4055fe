"""A difficulty given by its name, `diff challenging`, or as someone's trait, `diff rook willpower`."""

from __future__ import annotations

from gloaming.engine.dice.reader import Reader
from gloaming.engine.dice.request import Request
from gloaming.engine.dice.vocabulary import Vocabulary
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.names import read_character


def read_difficulty(play: Play, reader: Reader) -> Request | None:
    names = play.system.named_difficulties(play.tables)
    known = Vocabulary((name, name) for name in names)
    reader.offer(names)
    if name := reader.pick(known, whole=True):
        return Request(difficulty=names[name], difficulty_from=(name.lower(), ""))
    if (who := read_character(play, reader)) is None:
        return None
    if not who.player:
        # The difficulty is shown with the roll, and its preview would read out the whole sheet.
        play.require_authority("take a difficulty from an opponent's sheet")
    if reader.symbol("'"):
        reader.word("s")
    fields = [field for field in who.fields if field.style != "text"]
    aliases = {alias: field for field in fields for alias in field.aliases}
    if (field := reader.pick(Vocabulary(((field.label, field) for field in fields), aliases))) is None:
        raise reader.unfinished(f"One of {who}'s traits must follow the name.")
    return Request(difficulty=who.rating(field.key), difficulty_from=(field.label, who.id))
