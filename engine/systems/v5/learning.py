"""Which powers, rituals and formulae a character may learn."""

from __future__ import annotations

from gloaming.engine.effects.needs import unmet_needs
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import counted, fold, key_of, listed, with_article
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.items import filled_in

POWERS, RITUALS = "powers", "rituals"
_MOST_DOTS = 5


def level_of(item: Doc) -> int:
    return max(1, item["level"]) if type(item.get("level")) is int else 1


def _discipline_of(who: Character, item: Doc) -> str:
    return who.schema.key_for(key_of(str(item.get("discipline", ""))))


def _dots(who: Character, discipline: str) -> int:
    """Those on the sheet: what a draught lends teaches nothing."""
    return who.unaffected().base(who.schema.key_for(key_of(discipline)))


def rated_disciplines(who: Character) -> list[str]:
    return [field.label for field in who.fields if field.section == "disciplines" and who.rating(field.key)]


def home_of(row: Doc) -> str:
    """A counterfeit is a formula."""
    return RITUALS if row.get("ritual") or row.get("rated_by") else POWERS


def ritual_discipline(who: Character, item: Doc) -> str:
    """Its own, if that has rituals; or else the character's best of those that do."""
    names = [row["name"] for row in who.tables["disciplines"].rows if row["ritual_pool"]]
    own = [name for name in names if key_of(name) == _discipline_of(who, item)]
    return str(max(own or names or ["Blood Sorcery"], key=lambda name: _dots(who, name)))


def _why_no_counterfeit(who: Character, item: Doc) -> str:
    original = who.tables[POWERS].find(item["name"]) or {}
    if item.get("rated_by") and (original.get("ritual") or level_of(item) > _MOST_DOTS):
        return "Only a Discipline's power of level 1 to 4 can be counterfeited."
    return ""


def why_not_take(who: Character, held_in: str, item: Doc) -> str:
    """As `why_not_learn`, for an item that has its keys filled in."""
    name, level = item["name"], level_of(item)
    discipline = key_of(ritual_discipline(who, item)) if held_in == RITUALS else _discipline_of(who, item)
    if reason := _why_no_counterfeit(who, item):
        return reason
    dots, label = _dots(who, discipline), who.label(discipline)
    if discipline and level > dots:
        return f"{name} needs {label} {level}, and {who} has {dots}."
    # A counterfeit needs nothing but its Alchemy.
    if not item.get("rated_by") and (unmet := unmet_needs(who, item)):
        return f"{name} needs {listed(unmet)}."
    known = [one for one in who.items(POWERS) if _discipline_of(who, one) == discipline and not one.get("ritual")]
    if held_in == POWERS and discipline and len(known) >= dots:
        return f"Each dot of {label} gives one power, and {who} has {counted(len(known), 'power')} already."
    return ""


def why_not_learn(who: Character, name: str) -> str:
    """Why the character may not learn that power, ritual or formula of the table, as a sentence. Nothing if they may.

    It mentions the character, so word it with `play.worded` before it is shown.
    """
    if (row := who.tables[POWERS].find(name)) is None:
        return f"There is no power “{name}”."
    spec = who.schema.lists[home_of(row)]
    if not who.has_part(spec.kinds):
        return f"Only {with_article(listed(spec.kinds, 'or'))} can learn {row['name']}."
    if any(fold(item["name"]) == fold(row["name"]) for key in (POWERS, RITUALS) for item in who.items(key)):
        return f"{who} has {row['name']} already."
    return why_not_take(who, spec.key, filled_in(spec.fields, row, {"name": row["name"]}))
