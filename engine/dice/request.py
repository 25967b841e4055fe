"""The pool part of a roll line: `dex+fire.pistols +1 diff 3 surge`."""

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from gloaming.engine.dice.reader import Reader, nearest
from gloaming.engine.dice.vocabulary import Vocabulary, vocabulary_of
from gloaming.engine.model.errors import Refusal


class RollOption(NamedTuple):
    """A word that a system adds to the roll line. With a `high` it takes a number; otherwise it is 1 when given."""

    word: str
    about: str
    aliases: tuple[str, ...] = ()
    high: int = 0
    low: int = 0


DIFFICULTY = RollOption("diff", "The difficulty", ("difficulty",), high=1000)


class Pick(NamedTuple):
    """A trait that a line adds to a pool, or with a `sign` of −1 takes from it."""

    trait: str
    specialty: str = ""
    sign: int = 1


class Request(NamedTuple):
    """What was asked for. `dice` is a leading number, `modifiers` are the signed ones, and `numbers` the lone ones.

    `text` is the request as typed, for keeping in a task. `difficulty_from` is the label and the owner's id of a
    difficulty that was given by a name or as someone's trait. `offers` are the offered effects that it takes.
    `harder` moves the difficulty from what it would be.
    """

    picks: tuple[Pick, ...] = ()
    dice: int | None = None
    modifiers: tuple[int, ...] = ()
    numbers: tuple[int, ...] = ()
    difficulty: int | None = None
    options: Mapping[str, int] = MappingProxyType({})
    text: str = ""
    difficulty_from: tuple[str, ...] = ()
    offers: tuple[str, ...] = ()
    harder: int = 0

    @property
    def traits(self) -> list[str]:
        return [pick.trait for pick in self.picks]

    @property
    def names_a_pool(self) -> bool:
        return bool(self.picks) or self.dice is not None

    def merged(self, mods: "Request") -> "Request":
        """With another request's traits, modifiers and options added."""
        return Request(
            picks=self.picks + mods.picks,
            dice=self.dice,
            modifiers=self.modifiers + mods.modifiers,
            numbers=self.numbers + mods.numbers,
            difficulty=self.difficulty if mods.difficulty is None else mods.difficulty,
            options={**self.options, **mods.options},
            text=f"{self.text} {mods.text}".strip(),
            difficulty_from=self.difficulty_from if mods.difficulty is None else mods.difficulty_from,
            offers=self.offers + mods.offers,
            harder=self.harder + mods.harder,
        )


def option_vocabulary(options: Iterable[RollOption], difficulty_word: str) -> Vocabulary[RollOption]:
    known = [DIFFICULTY, *options]
    aliases = {difficulty_word: DIFFICULTY} | {alias: option for option in known for alias in option.aliases}
    return Vocabulary(((option.word, option) for option in known), aliases)


class RequestReader:
    """Builds a request a piece at a time, since other arguments may come between its pieces."""

    def __init__(
        self,
        reader: Reader,
        traits: Vocabulary[str],
        options: Vocabulary[RollOption],
        specialties: Callable[[str], Vocabulary[str] | None],
        offers: Callable[[], Vocabulary[str]],
    ) -> None:
        self.request = Request()
        self._reader = reader
        self._traits = traits
        self._options = options
        self._specialties = specialties
        self._offers = offers
        # Reads a difficulty that is no number. Only a typed line has the table at hand for that.
        self.read_difficulty: Callable[[], Request | None] = lambda: None

    def also_knows(self, other: "RequestReader") -> None:
        """Take the other's traits and specialties too, for a pool that either character may roll."""
        mine, theirs = self._specialties, other._specialties

        def specialties(trait: str) -> Vocabulary[str] | None:
            own, more = mine(trait), theirs(trait)
            return own.joined(more) if own and more else None

        self._traits, self._specialties = self._traits.joined(other._traits), specialties

    def read_start(self) -> bool:
        """The first trait or number. In this place an option's word is a trait, if there is such a trait."""
        return self._keep(self._first_term) or self.read_term() or self.read_option()

    def read_option(self) -> bool:
        return self._keep(self._option)

    def skip_difficulty_word(self) -> bool:
        """Take `diff` or another word for it, and leave the value to whoever asked."""
        reader = self._reader
        match = self._options.match(reader.tokens, reader.place, whole=True)
        if match and self._options.values[match.keys[0]] is DIFFICULTY:
            reader.place = match.end
            return True
        return bool(reader.symbol("@"))

    def option_ends(self) -> int:
        """The place after the option that is next, or 0. Nothing is taken."""
        match = self._options.match(self._reader.tokens, self._reader.place, whole=True)
        return match.end if match else 0

    def read_term(self) -> bool:
        return self._keep(self._signed_term)

    def read_offer(self) -> bool:
        """An offered effect, by its name."""
        return self._keep(self._offer)

    def _offer(self) -> Request | None:
        if self._reader.token.kind not in ("word", "quoted"):
            return None
        name = self._reader.pick(self._offers())
        return None if name is None else Request(offers=(name,))

    def read_number(self) -> bool:
        return self._keep(self._lone_number)

    def _keep(self, read: Callable[[], Request | None]) -> bool:
        start = self._reader.place
        piece = read()
        if piece is not None:
            text = piece.text or self._reader.since(start)
            dice = self.request.dice if piece.dice is None else piece.dice
            glue = " " if self._reader.tokens[start].spaced else ""
            whole_text = f"{self.request.text}{glue}{text}".strip()
            self.request = self.request.merged(piece)._replace(dice=dice, text=whole_text)
        return piece is not None

    def _first_term(self) -> Request | None:
        if self._reader.token.kind == "number":
            return Request(dice=self._reader.number())
        return self._trait(1)

    def _signed_term(self) -> Request | None:
        reader = self._reader
        sign = {"+": 1, "-": -1}.get(reader.symbol("+-"))
        if sign is None:
            return None
        if (amount := reader.number()) is not None:
            return Request(modifiers=(sign * amount,))
        piece = self._trait(sign) or (self._option() if sign > 0 else None)
        if piece is None:
            raise self.unknown_trait()
        return piece

    def unknown_trait(self) -> Refusal:
        reader = self._reader
        if reader.at_end:
            return reader.unfinished("A trait or a number must come next.")
        word = reader.line[reader.token.start : reader.token.end][:40]
        if not self._traits.labels:
            return Refusal(f"“{word}” needs a character with that trait. Give a number of dice, or start with NAME:")
        return reader.unfinished(f"There is no trait “{word}”.{nearest(word, self._traits.labels.values())}")

    def _trait(self, sign: int) -> Request | None:
        reader = self._reader
        trait = reader.pick(self._traits)
        if trait is None:
            return None
        if reader.token.spaced or not reader.symbol("."):
            return Request((Pick(trait, sign=sign),))
        held = self._specialties(trait)
        if held is None:
            held = vocabulary_of([reader.token.text] if reader.token.kind == "word" else [])
        specialty = reader.pick(held)
        if specialty is None:
            known = ", ".join(held.labels.values()) or "none"
            raise reader.unfinished(f"There is no such specialty. That trait has: {known}.")
        return Request((Pick(trait, specialty, sign),))

    def _option(self) -> Request | None:
        reader = self._reader
        option = DIFFICULTY if reader.symbol("@") else reader.pick(self._options, whole=True)
        if option is None:
            return None
        if option is DIFFICULTY and reader.token.kind == "symbol" and (shift := reader.number(signed=True)):
            return Request(harder=shift)
        value = reader.number() if option.high else 1
        if value is None and option is DIFFICULTY and (named := self.read_difficulty()):
            return named._replace(text=f"diff {named.difficulty}")
        if value is None:
            raise reader.unfinished(f"A number must follow {option.word}.")
        if option.high and not option.low <= value <= option.high:
            raise Refusal(f"{option.word.capitalize()} runs from {option.low} to {option.high}, not {value}.")
        return Request(difficulty=value) if option is DIFFICULTY else Request(options={option.word: value})

    def _lone_number(self) -> Request | None:
        value = self._reader.number()
        return None if value is None else Request(numbers=(value,))
