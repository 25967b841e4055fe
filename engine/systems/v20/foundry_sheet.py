"""The sheet that a Foundry WoD20 actor is being read into."""

from __future__ import annotations

from typing import Any

from gloaming.engine.model import limits
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold, key_of, label_of
from gloaming.engine.sheet.schema import Field
from gloaming.engine.systems.kit.foreign import ForeignSheet, table_at, text_at
from gloaming.engine.systems.v20.schema import SCHEMA

_FIELDS = {fold(key): field for key, field in SCHEMA.fields.items()} | {"craft": SCHEMA.fields["crafts"]}
_RUN_TOGETHER = {"followersofset": "Followers of Set", "selfcontrol": "Self-Control"}


def body_of(document: Doc) -> Doc:
    """An actor's or an item's own values, which Foundry once kept under `data`."""
    return table_at(document, "system") or table_at(document, "data")


def plain_label(text: str) -> str:
    """`wod.bio.vampire.brujah` as `Brujah`. Other text stays as it is."""
    if not text.startswith("wod."):
        return text
    word = text.rpartition(".")[2]
    return _RUN_TOGETHER.get(word, label_of(word))


class V20Sheet(ForeignSheet):
    def field(self, name: str, section: str | None = None) -> Field | None:
        """The field of that name, if this kind of character has it."""
        field = _FIELDS.get(fold(name))
        return field if field and self.has_part(field.kinds) and section in (None, field.section) else None

    def put(self, field: Field, value: int) -> None:
        (self.doc.setdefault(field.section, {}) if field.section else self.doc)[field.key] = value

    def rate(self, section: str, name: str, trait: Any, default: int = 0) -> None:
        """A trait of the sheet, or a new one in an open section, with its specialties."""
        dots, field = self.number(label_of(name), trait, "value", default=default), self.field(name, section)
        key = field.key if field else key_of(name)[: limits.NAME]
        if not (dots or default):
            return
        is_open = section in SCHEMA.sections and self.has_part(SCHEMA.sections[section].kinds)
        if not field and (not is_open or not key[:1].isalpha() or fold(key) in _FIELDS or self._holds(key)):
            self.leave(f"{label_of(name)} {dots}")
            return
        self.doc.setdefault(section, {})[key] = dots
        if specialties := [part.strip() for part in text_at(trait, "speciality").split(",") if fold(part)]:
            self.doc.setdefault("specialties", {})[key] = specialties

    def _holds(self, key: str) -> bool:
        return any(key in self.doc.get(section, ()) for section in SCHEMA.sections)

    def rate_ability(self, name: str, trait: Any) -> None:
        self.rate("skills" if self.field(name, "skills") else "other_abilities", name, trait)

    def trait_key(self, name: str) -> str:
        """The word for a trait in a pool, or nothing if the sheet cannot roll it."""
        field = self.field(name)
        return field.key if field and field.rolls else key_of(name) if self._holds(key_of(name)) else ""

    def add(self, key: str, /, name: str, **details: Any) -> None:
        if self.has_item(key, name):
            self.leave(f"A second {name}")
        elif not self.has_part(SCHEMA.lists[key].kinds):
            self.leave(f"The {SCHEMA.lists[key].singular} {name}")
        else:
            super().add(key, name, **details)

    def take_form(self, name: str) -> None:
        field = self.field("form")
        if field and label_of(fold(name)) in field.choices:
            self.doc["form"] = label_of(fold(name))
        elif fold(name) != "homid":
            self.leave(f"In the form {label_of(name)}")
