"""A whole vampire made at random, by the same choices as a player's."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import key_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.cast import add_character, bearers_of, numbered_name
from gloaming.engine.systems.framework.growth import keys_in
from gloaming.engine.systems.framework.guidance import ratings_of
from gloaming.engine.systems.framework.ledger import enter
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v5 import creating_options as options
from gloaming.engine.systems.v5.creating_choices import CreationChoices, specialty_in
from gloaming.engine.systems.v5.creating_grants import choose
from gloaming.engine.systems.v5.growth import MOST_CONVICTIONS, pattern_of
from gloaming.engine.systems.v5.learning import POWERS, RITUALS, level_of

_SEEDS = 1_000_000
_TRIES_AT_A_NAME = 20
# A pack may price things at nothing.
_MOST_PURCHASES = 50


class _VampireMaker:
    """Adds a vampire to the cast, and takes each step of making one by chance."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self.chance = Random(play.dice.roll(1, _SEEDS)[0])
        names = (self.random_name() for _ in range(_TRIES_AT_A_NAME))
        name = next((one for one in names if not bearers_of(play, one)), "") or numbered_name(play, "Vampire")
        self.who = add_character(play, {"name": name, "kind": "vampire"}).unaffected()

    @property
    def choices(self) -> CreationChoices:
        return CreationChoices(self.who)

    def random_name(self) -> str:
        rows = [row for row in self.play.tables["names"].rows if row["given"] and row["family"]]
        row = self.chance.choice(rows or [{"given": ["Nameless"], "family": ["One"]}])
        return f"{self.chance.choice(row['given'])} {self.chance.choice(row['family'])}"

    def choose(self, choice: str, among: Sequence[str] | None = None) -> None:
        choices = self.choices
        if names := [one for one in among or choices.options(choice) if not choices.why_not(choice, one)]:
            choose(self.play, self.who, choice, self.chance.choice(names))

    def origins(self, clan: str, age: str) -> None:
        clans = self.play.tables["clans"].rows
        self.choose("clan", [clan] if clan else [row["name"] for row in clans if age not in row["barred"]])
        if age and (reason := self.choices.why_not("age", age)):
            raise Refusal(reason)
        self.choose("age", [age] if age else None)
        for choice in ("generation", "spread", "predator"):
            self.choose(choice)
        choices = self.choices
        self.choose("specialty", [self.named_specialty(one) for one in choices.options("specialty")])
        for grant in (one for one in choices.grants_from(choices.predator) if len(one.ways) > 1):
            self.choose(grant.choice, list(grant.ways))

    def example_specialty(self, skill: str) -> str:
        row = self.play.tables["specialties"].find(skill) or {}
        names = [name for name in row.get("examples", ()) if name not in self.who.specialties(skill)]
        return str(self.chance.choice(names or ["Basics"]))

    def named_specialty(self, specialty: str) -> str:
        skill, name = specialty_in(specialty)
        return specialty if name else f"{specialty} ({self.example_specialty(skill)})"

    def raise_by(self, key: str, dots: int) -> None:
        self.who.put(self.who.field(key).path, self.who.base(key) + dots)

    def spread(self, section: str, row: Doc) -> None:
        """What the predator type hunts with comes first, so that this vampire can feed."""
        pool = next(iter(self.choices.predator["hunting"]), "")
        favoured, keys = set(map(key_of, pool.split("+"))), list(keys_in(self.who, section))
        self.chance.shuffle(keys)
        keys.sort(key=lambda key: key not in favoured)
        for key, rating in zip(keys, sorted(pattern_of(row).elements(), reverse=True), strict=False):
            self.who.put((section, key), rating)

    def has_powers_for(self, discipline: str, dots: int) -> bool:
        rows = (row for row in self.play.tables[POWERS].rows if key_of(row["discipline"]) == key_of(discipline))
        return sum(level_of(row) <= dots for row in rows) >= dots

    def disciplines(self) -> None:
        names = options.first_disciplines(self.choices)
        self.chance.shuffle(names)
        for dots in self.choices.clan["starting_dots"][: len(names)]:
            names.sort(key=lambda name: not self.has_powers_for(name, dots))
            self.raise_by(key_of(names.pop(0)), dots)
        offered = self.choices.options("discipline")
        self.choose("discipline", [one for one in offered if self.has_powers_for(one, self.who.base(key_of(one)) + 1)])

    def specialties(self) -> None:
        skills = keys_in(self.who, "skills")
        due = [key for key in options.SKILLS_WITH_A_SPECIALTY if self.who.base(key)]
        for key in (*due, max((key for key in skills if key not in due), key=self.who.base)):
            self.who.put(("specialties", key), [*self.who.specialties(key), self.example_specialty(key)])

    def merits(self, section: str) -> None:
        left = self.choices.age[section]
        while left > 0:
            rows = (row for row in options.merits_open(self.choices, section) if not self.who.base(key_of(row["name"])))
            fitting = [(row, dots) for row in rows if (dots := [one for one in ratings_of(row) if one <= left])]
            if not fitting:
                return
            row, ratings = self.chance.choice(fitting)
            taken = self.chance.choice(ratings)
            self.who.put((section, key_of(row["name"])), taken)
            left -= taken

    def experience(self) -> None:
        """It goes to what the vampire has dots in, and most of it to Disciplines."""
        who, own = self.who, set(map(key_of, self.choices.clan["disciplines"]))
        for _ in range(_MOST_PURCHASES):
            dots = [
                (one.field, one.rating, one.cost)
                for one in options.purchases_open(self.play.system, self.choices)
                if one.field and one.rating and (who.base(one.field.key) or one.field.key in own)
                if one.field.section != "disciplines" or self.has_powers_for(one.field.label, one.rating)
            ]
            if not dots:
                return
            weights = [cost * (5 if field.section == "disciplines" else 1) + 1 for field, _, cost in dots]
            field, rating, cost = self.chance.choices(dots, weights)[0]
            before = who.base(field.key)
            enter(
                self.play,
                who,
                "spent",
                cost,
                f"{field.label} {before} → {rating}",
                trait=field.key,
                dots=rating - before,
            )
            who.put(field.path, rating)

    def powers(self) -> None:
        for key, open_to in ((POWERS, options.powers_open), (RITUALS, options.rituals_open)):
            while rows := open_to(self.who):
                highest = max(map(level_of, rows))
                self.who.set_item(key, self.chance.choice([row for row in rows if level_of(row) == highest])["name"])

    def convictions(self) -> None:
        names = self.play.tables["convictions"].names
        for conviction in self.chance.sample(names, min(len(names), self.chance.randint(1, MOST_CONVICTIONS))):
            mortals = (self.random_name() for _ in range(_TRIES_AT_A_NAME))
            if mortal := next((one for one in mortals if not self.who.holds(one) and one != self.who.name), ""):
                self.who.set_item("convictions", conviction)
                self.who.set_item("touchstones", mortal, conviction=conviction)


def random_vampire(play: Play, clan: str, age: str) -> Character:
    """Of any clan or age, if none is given."""
    maker = _VampireMaker(play)
    maker.origins(clan, age)
    maker.spread("attributes", play.tables["spreads"].row("Attributes"))
    maker.spread("skills", play.tables["spreads"].row(maker.choices.chosen["spread"]))
    maker.disciplines()
    maker.specialties()
    maker.merits("advantages")
    maker.merits("flaws")
    maker.experience()
    maker.powers()
    maker.convictions()
    who, choices = maker.who, maker.choices
    play.confide(who, f"{who}: {choices.clan['name']} {choices.age['name'].lower()}, {choices.predator['name']}")
    return play.character(who.id)
