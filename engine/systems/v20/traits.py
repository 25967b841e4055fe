"""What Generation, form, blood, Disciplines and armour make of a character's ratings."""

from __future__ import annotations

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.rolls import Term
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.character import Character

PHYSICAL = ("strength", "dexterity", "stamina")
SHIFTING = (*PHYSICAL, "manipulation", "appearance")
_MORTAL_LIMITS = {"pool": 2, "per_turn": 1, "trait_maximum": 5}
_BREED_FORMS = {"metis": "crinos", "lupus": "lupus"}


def generation_limit(who: Character, key: str) -> int:
    """A column of the Generations table. A ghoul has the limits of a mortal who holds a little blood."""
    row = who.tables["generations"].find(f"{who.rating('generation')}th") if who.is_vampire else None
    return max(1, int((row or _MORTAL_LIMITS)[key]))


def trait_maximum(who: Character) -> int:
    return generation_limit(who, "trait_maximum")


def form_of(who: Character) -> Doc:
    forms = who.tables["forms"]
    return (forms.find(who.text("form")) if who.kind == "werewolf" else None) or forms.row("homid")


def breed_form(who: Character) -> str:
    return _BREED_FORMS.get(fold(who.text("breed")), "homid")


def in_form(who: Character, attribute: str) -> int:
    """An Attribute as the werewolf's present form makes it."""
    return max(0, who.rating(attribute) + int(form_of(who)[attribute]))


def changes_to(who: Character, trait: str) -> list[Term]:
    """What form and spent blood add to a trait."""
    terms = []
    if who.kind == "werewolf" and trait in SHIFTING:
        terms.append(Term(form_of(who)["name"], who.rating(f"form_{trait}") - who.rating(trait), who.id))
    if trait in PHYSICAL:
        terms.append(Term("blood", who.rating(f"blood_{trait}"), who.id))
    return [term for term in terms if term.value]


def present_rating(who: Character, trait: str) -> int:
    return who.rating(trait) + sum(term.value for term in changes_to(who, trait))


def worn_armour(who: Character) -> Doc | None:
    """Armour does not stack: the best that is not stowed counts."""
    worn = (item for item in who.items("armour") if not item["stowed"])
    return max(worn, key=lambda item: item["rating"], default=None)
