"""A pool before it is rolled, the roll that came of it, and its odds."""

from collections.abc import Callable, Mapping
from operator import attrgetter
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, Self

from gloaming.engine.model.text import fold

Tone = Literal["plain", "triumph", "good", "mixed", "bad", "dire"]
Mark = Literal["plain", "hit", "critical", "miss", "bane", "dropped"]


# The roles of what a line itself gives: a number of dice, a signed amount, a specialty and a difficulty.
DICE, MODIFIER, SPECIALTY, STATED = "dice", "modifier", "specialty", "stated"
# The role of the one pool of an opponent who has no full sheet.
FLAT_POOL = "pool"
# The option of a pool whose difficulty is one secret number, so that players read none of it.
VEILED = "veiled"


class Term(NamedTuple):
    """One reason for part of a number.

    `owner` is the character whose sheet it came from. The table marks it `secret` if that is an opponent.
    A `trait` reads "Brawl 2", any other term "− 2 Pinned". A rule that must find a term again gives it a `role`,
    since the label is only for people. A trait's role is its key.
    """

    label: str
    value: int
    owner: str = ""
    trait: bool = False
    secret: bool = False
    role: str = ""


def taken_tag(name: str) -> str:
    """The tag of a roll for which that offer was taken."""
    return f"took {fold(name)}"


_VALUE = attrgetter("value")
TERM_LISTS = ("terms", "difficulty", "successes", "reasons")


class Offer(NamedTuple):
    """An effect that a roll could have, if its `name` were added to the line."""

    name: str
    gives: str


class Pool(NamedTuple):
    """All that decides a roll, house rules included, so that its result and odds are functions of it alone.

    `kind` is empty for a system's basic roll, and otherwise names a special one, such as `rouse`.
    An empty `difficulty` means that none was given. `role` is what the roll is for, and `at` the id of whom it is
    aimed at or answers: an amendment knows a roll again by these. `successes` are added to what the dice give,
    and `reasons` name what gave it an option, which is their role.

    The last three are for effects, and are not kept with the roll: the folded names of the `item` in use, the effects
    `applied`, which is None until they have been asked, and the `offers`.
    """

    terms: tuple[Term, ...] = ()
    difficulty: tuple[Term, ...] = ()
    options: Mapping[str, int] = MappingProxyType({})
    tags: frozenset[str] = frozenset()
    who_id: str = ""
    label: str = ""
    kind: str = ""
    role: str = ""
    at: str = ""
    successes: tuple[Term, ...] = ()
    reasons: tuple[Term, ...] = ()
    item: frozenset[str] = frozenset()
    applied: tuple[Any, ...] | None = None
    offers: tuple[Offer, ...] = ()

    @property
    def total(self) -> int:
        return sum(map(_VALUE, self.terms))

    @property
    def target(self) -> int | None:
        return sum(map(_VALUE, self.difficulty)) if self.difficulty else None

    @property
    def added_successes(self) -> int:
        return sum(map(_VALUE, self.successes))

    @property
    def as_rolled(self) -> Self:
        return self._replace(item=frozenset(), applied=None, offers=())

    def with_terms(self, change: Callable[[Term], Term]) -> Self:
        return self._replace(
            terms=tuple(map(change, self.terms)),
            difficulty=tuple(map(change, self.difficulty)),
            successes=tuple(map(change, self.successes)),
            reasons=tuple(map(change, self.reasons)),
        )

    def option(self, name: str, default: int = 0) -> int:
        return self.options.get(name, default)

    def plus(self, label: str, dice: int, owner: str = "", *, role: str = "") -> Self:
        """With one more term. A term of nothing is left out."""
        return self._replace(terms=(*self.terms, Term(label, dice, owner, role=role))) if dice else self

    def harder(self, label: str, amount: int, owner: str = "", *, role: str = "") -> Self:
        """With an addition to the difficulty. An addition of nothing is left out."""
        addition = Term(label, amount, owner, role=role)
        return self._replace(difficulty=(*self.difficulty, addition)) if amount else self

    def against(self, difficulty: int, label: str = "", owner: str = "", *, role: str = "") -> Self:
        """With this base difficulty. The base is always the first term, and additions to it stay."""
        return self._replace(difficulty=(Term(label, difficulty, owner, trait=True, role=role), *self.additions))

    @property
    def additions(self) -> tuple[Term, ...]:
        return tuple(term for term in self.difficulty if not term.trait)

    @property
    def has_base_difficulty(self) -> bool:
        return any(term.trait for term in self.difficulty)

    def dice_from(self, role: str) -> int:
        return sum(term.value for term in self.terms if term.role == role)

    def is_like(self, other: "Pool") -> bool:
        """Whether it has the same numbers and options, however its terms are marked."""
        return (self.total, self.target, self.options) == (other.total, other.target, other.options)

    def with_texts(self, change: Callable[[str], str]) -> Self:
        def changed(term: Term) -> Term:
            label = change(term.label)
            return term if label == term.label else term._replace(label=label)

        return self.with_terms(changed)._replace(label=change(self.label))

    def having(self, **options: int) -> Self:
        if not options:
            return self
        return self._replace(options={**self.options, **{name: int(value) for name, value in options.items()}})


class Die(NamedTuple):
    """One die as it fell.

    `special` dice, such as Hunger dice, get their own glyph. `shown` stands in for the face, as on a card.
    """

    face: int
    mark: Mark = "plain"
    special: bool = False
    shown: str = ""


class Roll(NamedTuple):
    """A result. `successes` is the total in a system that adds its dice.

    A rule system fills in the fields down to `remarks`, and the table the rest. `kept` marks a roll that an
    amendment carries over untouched, and `hidden` one by a character whom players cannot see. `choices` is what an
    amendment has chosen to do with the result, such as another use of its margin. Only format 1 has `public_label`.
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
    choices: Mapping[str, str] = MappingProxyType({})

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.dice]

    @property
    def texts(self) -> list[str]:
        """Those that may mention characters."""
        return [
            self.pool.label,
            *(term.label for part in TERM_LISTS for term in getattr(self.pool, part)),
            *self.remarks,
        ]

    def with_texts(self, change: Callable[[str], str]) -> Self:
        return self._replace(pool=self.pool.with_texts(change), remarks=tuple(map(change, self.remarks)))


class Odds(NamedTuple):
    """Exact chances: of winning, of each named outcome, and of each number of successes."""

    win: float
    outcomes: Mapping[str, float]
    successes: Mapping[int, float]
