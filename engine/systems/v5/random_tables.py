"""Rolling a d10 on a table, such as that of Resonances."""

from __future__ import annotations

from collections.abc import Iterable

from gloaming.engine.dice.plain import plain_pool, throw_plain
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import key_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play


def d10(play: Play, who: Character, label: str) -> int:
    """A real die is used if the line has one left, and none is asked for. The caller tells the face."""
    pool = plain_pool([1], [10], label)._replace(who_id=who.id, role=key_of(label))
    return (play.throw if play.dice.unused.faces else play.throw_unseen)(pool, throw_plain).successes


def row_at(rows: Iterable[Doc], face: int, column: str = "faces") -> Doc | None:
    """A chronicle's rows come last, and so win."""
    return next((row for row in reversed(list(rows)) if face in row[column]), None)
