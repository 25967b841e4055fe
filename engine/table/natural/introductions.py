"""Lines that bring in someone new: `make a Brujah called Mara`, `add two thugs`, `npc Rook, a ghoul with 6 dice`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from gloaming.engine.dice.reader import Reader
from gloaming.engine.dice.vocabulary import Vocabulary, vocabulary_of
from gloaming.engine.model import limits
from gloaming.engine.sheet.character import Character
from gloaming.engine.table.attempts import attempt
from gloaming.engine.table.natural import phrases
from gloaming.engine.table.natural.descriptions import Description
from gloaming.engine.table.natural.stuck import Rewording, Stuck, singulars
from gloaming.engine.table.natural.trials import try_out

# For an opponent of whom nothing is said but a name. The result gives it, and `set pool` changes it.
_USUAL_POOL = 4
_NAMING = ("named", "called")
_WITHIN_A_NAME = ("de", "del", "di", "du", "la", "le", "van", "von", "der", "al", "bin", "of", "the")
_BEFORE_THE_NOUN = ("a", "an", "the", "new", "another", "me", "my", "up", "in", "some")
_AFTER_A_NAME = ("with", "and", "who", "as", "is", "for", "pool", "player", "played", "armed", "clan", "of", "a", "an")


class _Introduction:
    """Takes the parts of an introduction out of a line, one kind at a time. What is left describes the newcomer."""

    def __init__(self, stuck: Stuck, start: int, *, is_opponent: bool) -> None:
        self._stuck = stuck
        self._left = list(range(start, stuck.end))
        self.is_opponent = is_opponent
        self.is_spawned = False
        # As in `Dante mage`, where the last word is no surname and no description either.
        self.name_runs_on = False
        play = stuck.play
        fields = reversed(play.schema.stocked_fields)
        self._lineages = {name: field for field in fields for name in play.tables[field.stock].names}
        self._take_any(_BEFORE_THE_NOUN)
        self.count = self._take_count()
        self.has_role = self._take_role()
        self.pool = self._take_pool()
        self.player = self._take_player()
        self.name = self._take_called()
        self.is_called = bool(self.name)
        self.name = self.name or self._take_proper_name()
        self.template = self._find(play.tables["templates"].names)
        self.kind = self._take(play.schema.kinds)
        self.lineage = self._take(self._lineages)
        self.has_proper_name = bool(self.name)
        if self.lineage and not self.kind:
            self.kind = next(iter(self._lineages[self.lineage].kinds), "")

    def _remove(self, start: int, end: int) -> str:
        self._left = [place for place in self._left if not start <= place < end]
        return self._stuck.text(start, end)

    def _take_any(self, words: tuple[str, ...]) -> None:
        while self._left and self._stuck.word(self._left[0]) in words:
            del self._left[0]

    def _take_count(self) -> int:
        stuck, first = self._stuck, self._left[0] if self._left else self._stuck.end
        following = stuck.tokens[min(first + 1, stuck.end)]
        if not (stuck.is_number(first) and following.spaced) or following.text in ("dice", "die"):
            return 1
        return int(self._remove(first, first + 1))

    def _take_role(self) -> bool:
        for place in self._left[:3]:
            if role := self._stuck.meaning(phrases.ROLES, place):
                self._remove(place, role[1])
                self.is_opponent = self.is_opponent or role[0] == ["opponent"]
                return True
        return False

    def _take_pool(self) -> int:
        """`pool 5`, `a dice pool of 5` or `5 dice`."""
        stuck = self._stuck
        for place in filter(stuck.is_number, self._left):
            start = place - 1 if stuck.tokens[place - 1].text in ("of", "=", ":") else place
            if stuck.word(place + 1) in ("dice", "die"):
                self._remove(place, place + 3 if stuck.word(place + 2) == "pool" else place + 2)
            elif stuck.word(start - 1) == "pool" and stuck.word(start - 2) != "blood":
                self._remove(start - 2 if stuck.word(start - 2) in ("dice", "combat") else start - 1, place + 1)
            else:
                continue
            return int(stuck.tokens[place].text)
        return 0

    def take_lone_number(self) -> int:
        """One that is no rating and no ordinal, as in `npc Vex 7 vampire`."""
        stuck = self._stuck
        for place in filter(stuck.is_number, self._left):
            follows_a_word = place - 1 in self._left and bool(stuck.word(place - 1))
            is_ordinal = bool(stuck.word(place + 1)) and not stuck.tokens[place + 1].spaced
            if not (follows_a_word or is_ordinal):
                return int(self._remove(place, place + 1))
        return 0

    def _take_player(self) -> str:
        """`player sam`, `played by Sam`, or a closing `for Sam`."""
        stuck = self._stuck
        for place in self._left:
            word, seat = stuck.word(place), place + 1
            if word == "played" and stuck.word(seat) == "by":
                seat += 1
            elif word != "player" and not (word == "for" and seat + 1 == stuck.end):
                continue
            if stuck.word(seat):
                self._remove(place, seat + 1)
                return stuck.text(seat, seat + 1)
        return ""

    def _is_capitalised(self, place: int) -> bool:
        return place in self._left and bool(self._stuck.word(place)) and self._stuck.text(place, place + 1)[0].isupper()

    def _goes_on(self, place: int, *, by_capitals: bool) -> bool:
        """Whether the name that has come this far takes in this token too."""
        stuck = self._stuck
        if place not in self._left:
            return False
        token = stuck.tokens[place]
        if not token.spaced:
            return token.kind != "symbol" or token.text in "'-."
        if self._known_at(place):
            return False
        if by_capitals:
            is_particle = token.text in _WITHIN_A_NAME and not self._known_at(place + 1)
            if self._is_capitalised(place) or (is_particle and self._is_capitalised(place + 1)):
                return True
            # As `npc Sabbat thug 6` reads by itself, an opponent's name runs up to the pool.
            has_a_pool = self.pool or any(map(stuck.is_number, self._left))
            is_small = token.kind != "word" or token.text in _AFTER_A_NAME or stuck.is_trait(place, whole=True)
            return bool(self.is_opponent and has_a_pool) and not is_small
        return token.kind == "word" and token.text not in _AFTER_A_NAME and not stuck.is_number(place + 1)

    def _known_at(self, place: int) -> bool:
        """Whether a kind, a clan or the like begins here, or a rating."""
        stuck = self._stuck
        is_rating = stuck.is_trait(place) and stuck.is_number(place + 1)
        return is_rating or bool(stuck.meaning(vocabulary_of([*self._lineages, *stuck.play.schema.kinds]), place))

    def _take_name_at(self, start: int) -> str:
        if self._stuck.tokens[start].kind == "quoted":
            self._remove(start, start + 1)
            return self._stuck.tokens[start].text
        end, by_capitals = start + 1, self._is_capitalised(start)
        while self._goes_on(end, by_capitals=by_capitals):
            end += 1
        following = self._stuck.word(end) if end in self._left else ""
        self.name_runs_on = bool(following) and following not in _AFTER_A_NAME and not self._known_at(end)
        return self._remove(start, end)

    def _take_called(self) -> str:
        for place in self._left:
            if self._stuck.word(place) in _NAMING and place + 1 in self._left:
                self._remove(place, place + 1)
                return self._take_name_at(place + 1)
        return ""

    def _take_proper_name(self) -> str:
        for place in self._left:
            if self._stuck.word(place) in ("with", "armed", "clan"):
                break
            # In `Ghoul Thug`, the capitals show that the kind is part of the name.
            goes_on = self._is_capitalised(place + 1) and not self._known_at(place + 1)
            is_kind = self._stuck.word(place) in self._stuck.play.schema.kinds
            is_proper = self._is_capitalised(place) and ((is_kind and goes_on) or not self._known_at(place))
            if is_proper or self._stuck.tokens[place].kind == "quoted":
                return self._take_name_at(place)
        return ""

    def take_plain_name(self) -> str:
        """In small letters, it is whatever comes first."""
        first = self._left[0] if self._left else self._stuck.end
        is_a_name = bool(self._stuck.word(first)) and self._stuck.word(first) not in _AFTER_A_NAME
        return self._take_name_at(first) if is_a_name else ""

    def _match(self, names: Iterable[str]) -> tuple[str, int, int] | None:
        """A name or its plural, before any `with`."""
        known = Vocabulary((name, name) for name in names)
        for place in self._left:
            if self._stuck.word(place) == "with":
                break
            if found := self._stuck.meaning(known, place):
                return found[0], place, found[1]
            for word in singulars(self._stuck.word(place)):
                if word in known.values:
                    return known.values[word], place, place + 1
        return None

    def _find(self, names: Iterable[str]) -> str:
        found = self._match(names)
        return found[0] if found else ""

    def _take(self, names: Iterable[str]) -> str:
        if (found := self._match(names)) is None:
            return ""
        self._remove(*found[1:])
        return found[0]

    def take_template(self) -> None:
        self._take([self.template])
        self.is_spawned = True

    @property
    def rates_traits(self) -> bool:
        """Whether it gives attributes, which an opponent with one pool would never roll."""
        attributes = [field.label for field in self._stuck.play.schema.fields.values() if field.section == "attributes"]
        known = Vocabulary(((label, label) for label in attributes), {label[:3]: label for label in attributes})
        stuck = self._stuck
        rated = [place for place in self._left if stuck.is_number(place + 1) or stuck.is_number(place - 1)]
        return any(stuck.meaning(known, place) for place in rated)

    @property
    def rest(self) -> str:
        tokens, line = self._stuck.tokens, self._stuck.line
        words = []
        for place in self._left:
            is_parted = tokens[place].spaced or place - 1 not in self._left
            words.append((" " if is_parted else "") + line[tokens[place].start : tokens[place].end])
        return "".join(words)


def _from_a_template(said: _Introduction) -> list[str]:
    said.take_template()
    return [f'spawn {said.count} "{said.template}"']


def _opponents(said: _Introduction) -> list[str]:
    name = said.name or said.take_plain_name() or said.kind
    pool = said.pool or said.take_lone_number() or _USUAL_POOL
    names = [name]
    if said.count > 1:
        stem = "".join(word[:1].upper() + word[1:] for word in [*singulars(name), name][0].split())
        names = [f"{stem}{number}" for number in range(1, said.count + 1)]
    return [f'npc "{one}" {pool} {said.kind}'.strip() for one in names if name]


def _character(said: _Introduction) -> list[str]:
    name = said.name or said.take_plain_name()
    player = f'player "{said.player}"' if said.player else ""
    made = " ".join(filter(None, [f'create "{name}"', said.kind, player]))
    pool = [f'set "{name}" pool {said.pool}'] if said.pool else []
    return [made, *pool] if name and said.count == 1 else []


def _making(said: _Introduction) -> list[str]:
    """The lines that make the newcomers, with nothing yet on their sheets that the description adds."""
    if said.player or said.rates_traits:
        return _character(said)
    if said.is_opponent and not said.pool:
        said.pool = said.take_lone_number()
    if said.template and not said.pool and (said.is_opponent or not said.has_proper_name):
        return _from_a_template(said)
    if said.pool or said.count > 1 or (said.is_opponent and not said.lineage):
        return _opponents(said)
    return _character(said)


def _fitting_out(stuck: Stuck, said: _Introduction, who: Character, *, with_concept: bool) -> list[str] | None:
    handle = f'"{who.name}"'
    description = Description(who, handle, f"{said.kind} {said.lineage} {said.rest}")
    lines = description.lines
    if description.unplaced:
        if said.name_runs_on or not (with_concept and description.concept):
            return None
        lines.append(f"set {handle} concept {description.concept}")
    # A template comes with a weapon in hand already.
    if said.is_spawned and description.gear and "draw" in stuck.catalogue.by_name:
        lines.append(f"{handle}: draw {description.gear[0]}")
    if said.is_spawned and said.name and said.count == 1:
        lines.append(f"rename {handle} {said.name}")
    return lines


def _is_about_a_newcomer(stuck: Stuck, said: _Introduction, start: int, verb: str) -> bool:
    """`add`, `make` and `new` have other uses, so they need a word that only a character could fit."""
    if said.count > limits.TARGETS or not said.count:
        return False
    if verb != "anything":
        return True
    if stuck.name_at(start) or stuck.tokens[min(start + 1, stuck.end)].text == "(":
        return False
    is_bare_name = said.has_proper_name and not said.rest and stuck.word(stuck.body) == "new"
    has_noun = bool(said.kind or said.lineage or said.template)
    is_a_person = said.is_called and stuck.word(stuck.after_fillers(start)) in phrases.PEOPLE
    return has_noun or is_bare_name or is_a_person or (said.has_proper_name and (said.has_role or bool(said.pool)))


def introduced(stuck: Stuck, *, with_concept: bool = True) -> Iterator[Rewording]:
    """Words that name nothing on a sheet are its concept, unless the line has a meaning without this rule."""
    found = stuck.meaning(phrases.INTRODUCING, stuck.body)
    if found is None or stuck.names_its_actor or found[1] >= stuck.end:
        return
    (verb,), start = found
    said = _Introduction(stuck, start, is_opponent=verb == "opponent")
    # Whoever is added, rather than created, is most often someone to fight.
    if stuck.word(stuck.body) == "add" and said.template and not said.has_role:
        said.is_opponent = True
    if not _is_about_a_newcomer(stuck, said, start, verb):
        return
    # A template that is misspelt must not become an opponent of that name.
    if stuck.word(stuck.body) == "spawn" and not (said.template or said.pool):
        return
    making = _making(said)
    play = stuck.play
    for line in making:
        parsed = attempt(stuck.catalogue, play, Reader(line)).parsed
        trial = try_out(play, parsed) if parsed else None
        if trial is None or trial.refusal:
            # Its refusal says what is wrong.
            yield making
            return
        play = trial.play
    lines = list(making)
    for who in play.changed_since(stuck.play.state):
        if (more := _fitting_out(stuck, said, who, with_concept=with_concept or said.is_called)) is None:
            return
        lines += more
    if lines:
        yield stuck.with_note(lines)
