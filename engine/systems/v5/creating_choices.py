"""What a new character has chosen, and what is open to them next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold, key_of, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.guidance import ratings_of
from gloaming.engine.systems.framework.ledger import dots_bought

# Keys of the sheet's memory: each choice's option, and the dots and experience that they have put on the sheet.
CHOSEN, GRANTED = "chosen", "granted"
EXPERIENCE = "experience"
# Under a field's own name, a key of the memory would be reported as a line that has strayed from its place.
GRANTED_TO, HUNTS_AS = "to_", "hunts_as"
_MOST_SHARED = 5


class Grant(NamedTuple):
    """Dots from the predator type. Each of the `ways` to take them has a name, such as `Fame 2, Herd 1`."""

    key: str
    choice: str
    ways: dict[str, dict[str, int]]
    text: str


def specialty_in(text: str) -> tuple[str, str]:
    """`Brawl (Grappling)` as the Skill's key and the specialty's name, which is empty for a Skill alone."""
    skill, _, name = text.partition("(")
    return key_of(skill), name.strip(" )")


def _shares(dots: int, ratings: Sequence[tuple[str, Sequence[int]]]) -> Iterator[dict[str, int]]:
    if not dots:
        yield {}
    elif ratings:
        (name, allowed), *rest = ratings
        for taken in sorted((one for one in allowed if one <= dots), reverse=True):
            yield from ({name: taken, **share} for share in _shares(dots - taken, rest))
        yield from _shares(dots, rest)


class CreationChoices:
    """What a new character has chosen so far, read from their sheet, and what those choices leave open.

    A row that is not chosen yet reads as its table's defaults.
    """

    def __init__(self, who: Character) -> None:
        self.who = who = who.unaffected()
        nothing: Doc = {}
        self.chosen = {key: one for key, one in who.recall(CHOSEN, nothing).items() if isinstance(one, str)}
        texts = {field.key for field in who.schema.fields.values() if field.style == "text"}
        granted = ((key.removeprefix(GRANTED_TO), dots) for key, dots in who.recall_counts(GRANTED).items())
        self.granted = Counter({key: dots for key, dots in granted if key not in texts})
        self.bought = dots_bought(who)
        self.clan = self._row("clans", who.text("clan"))
        self.age = self._row("ages", self.chosen.get("age", ""))
        # One that was only written on the sheet brings nothing.
        is_built = fold(who.text("predator_type")) == fold(self.chosen.get(HUNTS_AS, ""))
        self.predator = self._row("predator_types", who.text("predator_type") if is_built else "")

    def _row(self, table: str, name: str) -> Doc:
        row = self.who.tables[table].find(name) if name and self.who.is_vampire else None
        return row or {**self.who.tables[table].defaults, "name": ""}

    @property
    def given(self) -> Counter[str]:
        """The dots that are no part of any spread."""
        return Counter({key: min(dots, self.who.base(key)) for key, dots in (+self.granted + self.bought).items()})

    def own_dots(self, key: str) -> int:
        return max(0, self.who.base(key) - self.granted[key] - self.bought[key])

    @property
    def generations(self) -> list[int]:
        return list(self.clan["generations"] or self.age["generations"])

    @property
    def specialty(self) -> str:
        """The predator type's, such as `Occult (Tarot)`, once it is chosen and has a name."""
        options, chosen = self.options("specialty"), self.chosen.get("specialty", "")
        taken = self.taken("specialty", options) or chosen
        skill, name = specialty_in(taken)
        return taken if name and (taken in options or skill in map(key_of, options)) else ""

    def is_closed(self, name: str) -> bool:
        """Whether the clan bars an age, a Discipline, an advantage or a flaw, or another clan keeps it to itself."""
        kept = (one for clan in self.who.tables["clans"].rows for one in clan["exclusive"])
        is_anothers = fold(name) in map(fold, kept) and fold(name) not in map(fold, self.clan["exclusive"])
        return is_anothers or fold(name) in map(fold, self.clan["barred"])

    def why_not(self, choice: str, name: str) -> str:
        clan = self.clan["name"] or "vampire of no clan"
        if choice == "age" and self.is_closed(name):
            return f"A {clan} cannot start as {name}."
        if choice == "predator":
            row = self.who.tables["predator_types"].row(name)
            if fold(clan) in map(fold, row["not_for"]):
                return f"A {clan} cannot feed as a {name} does."
            if self.age["blood_potency"] > row["most_potency"]:
                return f"A {name} has Blood Potency {row['most_potency']} at most."
        return ""

    def disciplines_from(self, predator: Doc) -> list[str]:
        """A clan that starts with no Disciplines gets none by hunting."""
        only = {fold(name): clans for name, clans in predator["only"].items()}
        clan = self.clan["name"]
        names = predator["disciplines"] if self.clan["starting_dots"] else ()
        return [name for name in names if fold(clan) in map(fold, only.get(fold(name), [clan]))]

    def grants_from(self, predator: Doc) -> list[Grant]:
        merits, grants = self.who.tables["merits"], []
        for place, grant in enumerate(predator["grants"], 1):
            names = [name for name in grant.get("among", ()) if not self.is_closed(name)]
            dots = min(grant.get("dots", 1), _MOST_SHARED)
            ratings = [(name, ratings_of(merits.find(name) or {}) or range(1, dots + 1)) for name in names]
            shares = list(_shares(dots, ratings)) or [{name: dots} for name in names]
            ways = {", ".join(f"{name} {taken}" for name, taken in share.items()): share for share in shares}
            if names:
                is_split = any(len(share) > 1 for share in shares)
                text = f"{dots} dots among {listed(names)}" if is_split else listed(ways, "or")
                choice = "flaw" if (merits.find(names[0]) or {}).get("flaw") else "advantage"
                grants.append(Grant(f"grant_{place}", choice, ways, text))
        return grants

    def options(self, choice: str) -> list[str]:
        """Whether or not `why_not` allows them."""
        tables, predator = self.who.tables, self.predator
        match choice:
            case "clan" | "age":
                return tables[f"{choice}s"].names
            case "predator":
                return tables["predator_types"].names
            case "generation":
                return list(map(str, self.generations))
            case "spread":
                return [row["name"] for row in tables["spreads"].rows if row["of"] == "skills"]
            case "specialty":
                return list(predator["specialties"])
            case "discipline":
                return self.disciplines_from(predator)
        grants = (one for one in self.grants_from(predator) if one.choice == choice and len(one.ways) > 1)
        return [way for grant in grants for way in grant.ways]

    def taken(self, key: str, options: Sequence[str]) -> str:
        """What is chosen, if it is still open. A single option needs no choosing."""
        if len(options) == 1:
            return options[0]
        return self.chosen[key] if self.chosen.get(key) in options else ""
