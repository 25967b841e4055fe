"""A vampire's clan, by the table `clans`, whose rows list their `disciplines`."""

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import Field


def clan_row(who: Character) -> Doc:
    """Empty for anyone who has no clan that the table knows."""
    if not (who.is_vampire and "clan" in who.schema.fields):
        return {}
    return who.tables["clans"].find(who.text("clan")) or {}


def is_in_clan(who: Character, discipline: Field) -> bool:
    return fold(discipline.label) in map(fold, clan_row(who).get("disciplines", ()))
