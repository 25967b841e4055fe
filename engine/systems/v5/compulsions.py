"""Compulsions: those of any vampire, and each clan's own."""

from __future__ import annotations

from gloaming.engine.effects.cause import Cause
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.v5.command_groups import BLOOD
from gloaming.engine.systems.v5.frenzy import check_has_beast
from gloaming.engine.systems.v5.random_tables import d10, row_at

CLAN = "clan"
_COMPELLED = "Compelled"


def clans_own(who: Character) -> Doc | None:
    clan = who.tables["clans"].find(who.text("clan")) or {"name": who.text("clan")}
    rows = reversed(who.tables["compulsions"].rows)
    return next((row for row in rows if row["clan"] and fold(row["clan"]) == fold(clan["name"])), None)


def _rolled(play: Play, who: Character) -> Doc | None:
    """A face that no row has is the clan's. For the clanless it counts as the highest that a row does have."""
    rows, face = play.tables["compulsions"].rows, d10(play, who, "Compulsion")
    lower = (row_at(rows, less) for less in range(face, 0, -1))
    row = row_at(rows, face) or clans_own(who) or next(filter(None, lower), None)
    play.confide(who, f"{who}'s Compulsion: {row['name'] if row else 'their own'} · d10 {face}")
    return row


def _compel(play: Play, who: Character, row: Doc | None) -> None:
    """With no row, it is whatever the sheet says, and has no numbers."""
    is_own = row is None or row == clans_own(who)
    note = who.text("compulsion") if is_own and who.player else ""
    # On an opponent, a clan's Compulsion would name the clan.
    is_secret = bool(row and row["clan"] and not who.player)
    inflict(play, who, _COMPELLED, way=row["name"] if row else None, note=note or None, secret=is_secret or None)
    if row and (held := who.condition(_COMPELLED)):
        play.confide(who, f"{row['name']}: {held.about} It ends with {held.what_ends_it}.")
    moment_comes(play, who, "compelled")


def compulsion_test(play: Play, who: Character, difficulty: int | None, cause: Cause) -> None:
    if who.is_vampire:
        _compel(play, who, _rolled(play, who))


@command(
    "compulsion",
    "Put a vampire under a Compulsion: the one named, the clan's, or else one rolled on a d10",
    example="compulsion NAME paranoia",
    group=BLOOD,
    access="storyteller",
)
def compulsion(
    play: Play,
    who: Character = arg.character(),
    which: str = arg.choice(lambda play: [CLAN, *play.tables["compulsions"].names], default=""),
) -> None:
    check_has_beast(play, who)
    if which:
        _compel(play, who, clans_own(who) if which == CLAN else play.tables["compulsions"].row(which))
    else:
        _compel(play, who, _rolled(play, who))
