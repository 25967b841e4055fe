"""Counting a new character's freebie points from the sheet, in the way that costs the fewest."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import counted, key_of, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import Field
from gloaming.engine.systems.framework.growth import above_the_first, clan_disciplines, keys_in, left_of
from gloaming.engine.systems.framework.ledger import dots_bought, items_bought
from gloaming.engine.systems.v20.derived_traits import row_of
from gloaming.engine.systems.v20.learning import GIFTS, level_of, teaches
from gloaming.engine.systems.v20.sheet import ABILITIES, ATTRIBUTES, VIRTUES

_FREE_GENERATION = 13


class Allotment(NamedTuple):
    """One kind of trait: what the sheet has in words, the `extra` dots beyond its own, and what is left `todo`."""

    name: str
    text: str
    extra: int
    price: int
    todo: str = ""

    @property
    def cost(self) -> int:
        return self.extra * self.price


class Freebies:
    """Counts what a new character's sheet has cost in freebie points. What experience has bought is left out."""

    def __init__(self, who: Character) -> None:
        self.who = who
        self.bought = dots_bought(who)
        self.start = who.tables["starts"].row(who.kind)
        self.flaws_row = who.tables["freebies"].row("Flaws")

    def _dots(self, key: str) -> int:
        return max(0, self.who.rating(key) - self.bought[key])

    def _dots_in(self, section: str) -> int:
        return sum(map(self._dots, keys_in(self.who, section)))

    def _price(self, name: str) -> int:
        return int(self.who.tables["freebies"].row(name)["cost"])

    def _plain(self, name: str, held: int, counting: int | None = None, what: str = "") -> Allotment:
        """Only those that are `counting` can be the step's own."""
        own = min(self.start.get(name.lower(), 0), held if counting is None else counting)
        todo = left_of(own, self.start.get(name.lower(), 0))
        return Allotment(name, counted(held, "dot"), held - own, self._price(name), todo + what if todo else "")

    def _grouped(self, name: str, groups: Mapping[str, Iterable[Field]], free: int, highest: int) -> Allotment:
        dots = {title: [max(0, self._dots(one.key) - free) for one in fields] for title, fields in groups.items()}
        counting = {title: sum(min(highest, one) for one in held) for title, held in dots.items()}
        ranked = list(zip(sorted(counting, key=lambda title: -counting[title]), self.start[name.lower()], strict=False))
        extra = sum(map(sum, dots.values())) - sum(min(counting[title], due) for title, due in ranked)
        is_short = any(counting[title] < due for title, due in ranked)
        todo = ", ".join(f"{title} {min(counting[title], due)} of {due}" for title, due in ranked) if is_short else ""
        return Allotment(name, "/".join(str(sum(dots[title])) for title, _ in ranked), extra, self._price(name), todo)

    @property
    def attributes(self) -> Allotment:
        return self._grouped("Attributes", ATTRIBUTES, free=1, highest=self.who.ceiling("strength"))

    @property
    def abilities(self) -> Allotment:
        part = self._grouped("Abilities", ABILITIES, free=0, highest=self.start["highest_ability"])
        return part._replace(extra=part.extra + self._dots_in("other_abilities"))

    @property
    def disciplines(self) -> Allotment:
        own = clan_disciplines(self.who)
        counting = sum(self._dots(key_of(name)) for name in own) if own else None
        which = " in the clan's own" if own else ""
        return self._plain("Disciplines", self._dots_in("disciplines"), counting, which)

    def _origins_without_a_gift(self, origins: list[str], gifts: list[Doc]) -> list[str]:
        """The fewest, as a Gift may be taught by two of them. One that the table lacks counts for any."""
        if not origins:
            return []
        first, *rest = origins
        fitting = (one for one in gifts if not (one["source"] or one.get("taught_to")) or teaches(self.who, first, one))
        ways = [self._origins_without_a_gift(rest, [other for other in gifts if other is not one]) for one in fitting]
        return min([*ways, [first, *self._origins_without_a_gift(rest, gifts)]], key=len)

    @property
    def gifts(self) -> Allotment:
        bought = items_bought(self.who, GIFTS)
        held = [gift for gift in self.who.items(GIFTS) if gift["name"] not in bought]
        origins = ["breed", "auspice", "tribe"][: self.start["gifts"]]
        lacking = self._origins_without_a_gift(origins, [gift for gift in held if level_of(gift) == 1][:12])
        too_high = listed(gift["name"] for gift in held if level_of(gift) > 1)
        todo = ""
        if lacking:
            todo = f"still to take: a Gift of your {listed(lacking)}"
        elif too_high:
            todo = f"above level 1: {too_high}"
        extra = max(0, len(held) - self.start["gifts"] + len(lacking))
        return Allotment("Gifts", counted(len(held), "Gift"), extra, self._price("Gifts"), todo)

    @property
    def backgrounds(self) -> Allotment:
        lineage = max(0, _FREE_GENERATION - self.who.rating("generation")) if self.who.is_vampire else 0
        return self._plain("Backgrounds", self._dots_in("backgrounds") + lineage)

    @property
    def virtues(self) -> Allotment:
        return self._plain("Virtues", sum(above_the_first(self._dots(field.key)) for field in VIRTUES))

    @property
    def first_ratings(self) -> dict[str, tuple[int, str]]:
        """Where each rating of ten dots starts, and by what."""
        who = self.who
        if who.kind != "werewolf":
            virtues = ("conscience", "self_control")
            return {
                "humanity": (sum(map(self._dots, virtues)), " + ".join(map(who.label, virtues))),
                "willpower": (self._dots("courage"), "Courage"),
            }
        tribe = who.tables["tribes"].find(who.text("tribe")) or who.tables["tribes"].defaults
        return {
            "rage": (row_of(who, "auspice")["rage"], "auspice"),
            "gnosis": (row_of(who, "breed")["gnosis"], "breed"),
            "willpower": (tribe["willpower"], "tribe"),
        }

    @property
    def ten_dot_ratings(self) -> list[Allotment]:
        parts = []
        for key, (first, _) in self.first_ratings.items():
            label, held = self.who.label(key), self._dots(key)
            # The sheet's default is nobody's choice, so it costs nothing.
            is_set = self.who.get(key) is not None or held == first
            todo = "" if is_set and held >= first else f"set {label} to {first}"
            extra = max(0, held - first) if is_set else 0
            parts.append(Allotment(label, f"{label} {held}", extra, self._price(key), todo))
        return parts

    @property
    def parts(self) -> list[Allotment]:
        of_the_kind = ("disciplines", "gifts", "backgrounds", "virtues")
        own = (getattr(self, key) for key in of_the_kind if self.start[key])
        return [
            self.attributes,
            self.abilities,
            *own,
            *self.ten_dot_ratings,
            self._plain("Merits", self._dots_in("merits")),
        ]

    @property
    def spent(self) -> int:
        return sum(part.cost for part in self.parts)

    @property
    def from_flaws(self) -> int:
        points = -self._price("Flaws") * self._dots_in("flaws")
        return int(min(points, self.flaws_row.get("most", points)))
