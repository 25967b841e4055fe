"""The numbers that a sheet works out from its Generation, form and armour. The kinds' effects put them to use."""

from __future__ import annotations

from gloaming.engine.model.documents import Doc
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.v20.health import AGGRAVATED, DYING, LETHAL, is_dead, light_wounds

PHYSICAL = ("strength", "dexterity", "stamina")
SHIFTING = (*PHYSICAL, "manipulation", "appearance")
_MORTAL_LIMITS = {"pool": 2, "per_turn": 1, "trait_maximum": 5}


def generation_limit(who: Character, key: str = "trait_maximum") -> int:
    """A column of the Generations table. A ghoul has the limits of a mortal who holds a little blood."""
    row = who.tables["generations"].find(f"{who.rating('generation')}th") if who.is_vampire else None
    return max(1, int((row or _MORTAL_LIMITS)[key]))


def row_of(who: Character, key: str) -> Doc:
    """The row that a text such as the breed names, or else the first of its table."""
    table = who.tables[who.field(key).stock]
    return table.find(who.text(key)) or table.rows[0]


def is_breed_form(who: Character, form: str) -> bool:
    return form.casefold() == str(row_of(who, "breed")["form"]).casefold()


def is_shifted(who: Character) -> int:
    """1 if a werewolf has the toughness, and the weakness to silver, of a form that it was not born to."""
    form = row_of(who, "form")["name"]
    return int(who.kind == "werewolf" and (form.casefold() == "crinos" or not is_breed_form(who, form)))


def regenerates(who: Character) -> int:
    """1 if a werewolf has a wound that is closing by the turn."""
    return int(bool(is_shifted(who) and light_wounds(who)) and not is_dead(who) and not who.has(DYING))


def blood_only_to_wake(who: Character) -> int:
    row = who.tables["generations"].find(f"{who.rating('generation')}th") if who.is_vampire else None
    return int(row["only_to_wake"]) if row else 0


def blood_to_take(victim: Character) -> int:
    """The living have a point for each level not yet wounded. A mortal has one more, which kills."""
    if is_dead(victim):
        return 0
    if victim.is_vampire:
        return victim.rating("blood")
    track = victim.track()
    unwounded = track.boxes - track.of(LETHAL) - track.of(AGGRAVATED)
    return unwounded if victim.kind == "werewolf" else unwounded + 1


def labels_of(who: Character) -> dict[str, str]:
    """The names that the character's Path has for its rating and its Virtues, where they are not the usual ones."""
    name = who.sheet.get("path")
    path = who.tables["moralities"].find(str(name)) if name else None
    if path is None or not who.has_part(who.schema.fields["path"].kinds):
        return {}
    names = {"humanity": path["rating"], "conscience": path["conscience"], "self_control": path["self_control"]}
    return {key: name for key, name in names.items() if name != who.schema.fields[key].label}


def in_form(who: Character, attribute: str) -> int:
    return max(0, who.base(attribute) + int(row_of(who, "form")[attribute]))


def worn_armour(who: Character) -> Doc:
    """Armour does not stack: the best that is not stowed counts."""
    worn = (item for item in who.items("armour") if not item["stowed"])
    return max(worn, key=lambda item: item["rating"], default={"name": "", "rating": 0, "penalty": 0})
