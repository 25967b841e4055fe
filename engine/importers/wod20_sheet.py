"""The sheet that a Foundry WoD20 actor is being read into."""

from __future__ import annotations

from gloaming.engine.importers.sheet import NewSheet
from gloaming.engine.importers.values import Node
from gloaming.engine.model.text import fold, label_of

USUAL_GENERATION = 13


def plain_label(text: str) -> str:
    """`wod.bio.vampire.brujah` as `Brujah`. Other text stays as it is."""
    return label_of(text.rpartition(".")[2]) if text.startswith("wod.") else text


class Wod20Sheet(NewSheet):
    """A new sheet, with the ways to read a WoD20 actor's Abilities, specialties and form."""

    def specialties(self, key: str, trait: Node) -> None:
        for name in trait["speciality"].text().split(","):
            self.specialty(key, name.strip())

    def ability(self, name: str, trait: Node) -> bool:
        """Whether it has a place, as one with no dots always does."""
        dots = trait.inner("value")
        if self.field(name, "skills"):
            key = self.trait("skills", name, dots)
        elif dots and (key := self.open_key("other_abilities", name)) and not self.rating("other_abilities", key):
            if rating := dots.number(high=10):
                self.rate("other_abilities", name, rating)
        else:
            key = ""
        if key:
            self.specialties(key, trait)
        return bool(key) or not dots

    def take_form(self, name: str) -> bool:
        """Whether the character is now in that form. Whoever has no others is in the first."""
        forms = {fold(form): form for form in self.schema.fields["form"].choices}
        if fold(name) in forms and self.field("form"):
            return bool(self.doc.setdefault("form", forms[fold(name)]) == forms[fold(name)])
        return fold(name) == next(iter(forms))
