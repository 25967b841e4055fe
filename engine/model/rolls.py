"""A pool before it is rolled, the roll that came of it, and its odds."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple, Self

Tone = Literal["plain", "triumph", "good", "mixed", "bad", "dire"]
Mark = Literal["plain", "hit", "critical", "miss", "bane", "dropped"]


class Term(NamedTuple):
    """One reason for part of a number.

    `owner` is the character whose sheet it came from. The table marks it `secret` if that is an opponent.
    A `trait` reads "Brawl 2", any other term "− 2 Pinned".
    """

    label: str
    value: int
    owner: str = ""
    trait: bool = False
    secret: bool = False


class Pool(NamedTuple):
    """All that decides a roll, house rules included, so that its result and odds are functions of it alone.

    `kind` is empty for a system's basic roll, and otherwise names a special one, such as `rouse`.
    An empty `difficulty` means that none was given.
    """

    terms: tuple[Term, ...] = ()
    difficulty: tuple[Term, ...] = ()
    options: Mapping[str, int] = MappingProxyType({})
    tags: frozenset[str] = frozenset()
    who: str = ""
    label: str = ""
    kind: str = ""

    @property
    def total(self) -> int:
        return sum(term.value for term in self.terms)

    @property
    def target(self) -> int | None:
        return sum(term.value for term in self.difficulty) if self.difficulty else None

    def option(self, name: str, default: int = 0) -> int:
        return self.options.get(name, default)

    def plus(self, label: str, dice: int, owner: str = "") -> Self:
        """With one more term. A term of nothing is left out."""
        return self._replace(terms=(*self.terms, Term(label, dice, owner))) if dice else self

    def harder(self, label: str, amount: int, owner: str = "") -> Self:
        """With an addition to the difficulty. An addition of nothing is left out."""
        return self._replace(difficulty=(*self.difficulty, Term(label, amount, owner))) if amount else self

    def against(self, difficulty: int, label: str = "", owner: str = "") -> Self:
        """With this base difficulty. The base is always the first term, and additions to it stay."""
        return self._replace(difficulty=(Term(label, difficulty, owner, trait=True), *self.additions))

    @property
    def additions(self) -> tuple[Term, ...]:
        return tuple(term for term in self.difficulty if not term.trait)

    @property
    def has_base_difficulty(self) -> bool:
        return any(term.trait for term in self.difficulty)

    def having(self, **options: int) -> Self:
        return self._replace(options={**self.options, **{name: int(value) for name, value in options.items()}})


class Die(NamedTuple):
    """`special` dice, such as Hunger dice, get their own glyph. `shown` stands in for the face, as on a card."""

    face: int
    mark: Mark = "plain"
    special: bool = False
    shown: str = ""


class Roll(NamedTuple):
    """A result. `successes` is the total in a system that adds its dice.

    A rule system fills in the fields down to `remarks`, and the table the rest. `kept` marks a roll that an
    amendment carries over untouched, and `hidden` one by a character whom players cannot see.
    """

    pool: Pool
    dice: tuple[Die, ...]
    successes: int
    outcome: str
    won: bool
    margin: int = 0
    remarks: tuple[str, ...] = ()
    name: str = ""
    public_label: str = ""
    entered: bool = False
    kept: bool = False
    hidden: bool = False

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.dice]


class Odds(NamedTuple):
    """Exact chances: of winning, of each named outcome, and of each number of successes."""

    win: float
    outcomes: Mapping[str, float]
    successes: Mapping[int, float]
