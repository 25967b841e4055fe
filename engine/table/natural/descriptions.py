"""Reading a description, such as `a 10th generation Brujah with Brawl 3 and a knife`, as edits to a sheet."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.dice.reader import Reader
from gloaming.engine.dice.vocabulary import Vocabulary, vocabulary_of
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold, key_of, words_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import Field, ListSpec, Section
from gloaming.engine.table.commands.editing import choices_for, other_names
from gloaming.engine.table.commands.items import SPECIALTY, holders
from gloaming.engine.table.natural import phrases
from gloaming.engine.table.natural.spelling import is_slip_for
from gloaming.engine.table.natural.stuck import SHORTEST, Rewording, Stuck, singulars

_LONGEST_NAME = 5
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_BEFORE_A_VALUE = ("is", "to", "of", "at", "=", ":")
_AFTER_A_NUMBER = (*_ORDINAL_ENDINGS, "dot", "dots", "point", "points", "in", "of")
_PARTINGS = (",", ";", ":", "(", ")", ".", "/", "&", "=")


def _headings(who: Character) -> set[str]:
    return who.cached("headings", lambda: _gather_headings(who))


def _gather_headings(who: Character) -> set[str]:
    parts: list[ListSpec | Section] = [*who.schema.lists.values(), *who.schema.sections.values()]
    return {*phrases.HEADINGS, *(fold(word) for part in parts for word in (part.key, part.label, part.singular))}


def is_heading(who: Character, word: str) -> bool:
    return word in _headings(who) or any(word == fold(field.label) for field in who.fields)


class Description:
    """Turns words about one character into the exact lines that would put them on the sheet.

    Words that name nothing are `unplaced`. Whoever asked decides whether those spoil it.
    """

    def __init__(self, who: Character, handle: str, text: str) -> None:
        self.lines: list[str] = []
        self.unplaced: list[str] = []
        self.gear: list[str] = []
        self._who = who
        self._handle = handle
        self._reader = Reader(text)
        self._settings: list[str] = []
        self._last_trait = ""
        self._holders = holders(who)
        self._small_words = phrases.IN_A_DESCRIPTION | _headings(who)
        self._fields = {field.label: field for field in who.fields if field.key != "player"}
        numbers = {label: label for label, field in self._fields.items() if field.style != "text"}
        tracks = {spec.label: f"{spec.label} boxes" for spec in who.schema.tracks.values()}
        aliases = {alias: label for alias, label in other_names(who).items() if label in numbers}
        aliases |= {f"{label} pool": label for label in numbers}
        self._numbers = Vocabulary((tracks | numbers).items(), aliases)
        self._read()

    def _read(self) -> None:
        reader = self._reader
        parts = (self._specialty, self._rating, self._number_first, self._text, self._known_value, self._stock_thing)
        while not reader.at_end:
            start = reader.place
            for read_part in (*parts, self._own_thing, self._small_word):
                if read_part():
                    break
                reader.place = start
            else:
                reader.place += 1
                self.unplaced.append(reader.since(start))
        if self._settings:
            self.lines.insert(0, f"set {self._handle} {', '.join(self._settings)}")

    def _add(self, what: str, details: str) -> bool:
        self.lines.append(f"add {self._handle} {what} {details}")
        return True

    def _skip(self, words: tuple[str, ...]) -> None:
        while self._reader.token.kind != "quoted" and self._reader.token.text in words:
            self._reader.place += 1

    def _phrase(self) -> str:
        """Up to the next parting."""
        reader, start = self._reader, self._reader.place
        while not reader.at_end and reader.token.text not in (*_PARTINGS, "and", "with"):
            reader.place += 1
        return reader.since(start)

    def _number_field(self) -> str:
        reader = self._reader
        word = reader.token.text
        match = self._numbers.match(reader.tokens, reader.place) if reader.token.kind == "word" else None
        if not match or len(word) < SHORTEST or len(match.keys) > 1:
            return ""
        if word in phrases.IN_A_DESCRIPTION and word not in self._numbers.values:
            return ""
        reader.place = match.end
        return self._numbers.values[match.keys[0]]

    def _set_number(self, label: str, value: str) -> bool:
        self._settings.append(f"{label.lower()} {value}")
        self._last_trait = label if label in self._fields and self._fields[label].rolls else ""
        return True

    def _rating(self) -> bool:
        """`brawl 3`, `generation is 10th` and `hunger +1`."""
        reader, label = self._reader, self._number_field()
        self._skip(_BEFORE_A_VALUE)
        sign = reader.symbol("+-")
        number = reader.number() if label else None
        if number is None:
            return False
        self._skip((*_ORDINAL_ENDINGS, "dot", "dots"))
        return self._set_number(label, f"{sign}{number}")

    def _number_first(self) -> bool:
        """`3 dots in brawl`, and `10th generation`."""
        number = self._reader.number()
        self._skip(_AFTER_A_NUMBER)
        label = "" if number is None else self._number_field()
        return bool(label) and self._set_number(label, str(number))

    def _specialty(self) -> bool:
        """`specialty in brawl: grappling`, or `(grappling)` straight after a rating."""
        reader, trait = self._reader, self._last_trait
        if reader.word(SPECIALTY, "speciality", "specialties"):
            self._skip(("in", "of", ":"))
            trait = self._number_field()
            self._skip(("in", ":", "(", ",", "-"))
        elif not (reader.place and reader.peek(-1).kind == "number" and reader.symbol("(")):
            return False
        if self._stock_row():
            return False
        name = self._phrase()
        return bool(trait and name) and self._add(SPECIALTY, f"{trait.lower()} {name}")

    def _set_text(self, field: Field, value: str) -> bool:
        self.lines.append(f"set {self._handle} {field.label.lower()} {value}")
        return True

    def _text_fields(self) -> list[Field]:
        return [field for field in self._fields.values() if field.style == "text"]

    def _text(self) -> bool:
        """`clan Brujah`. Free text after `is` could be prose, and where there are choices it could be a slip."""
        reader = self._reader
        names = Vocabulary((name, field) for field in self._text_fields() for name in (field.label, *field.aliases))
        if (field := reader.pick(names, whole=True)) is None:
            return False
        is_marked = reader.token.text in ("=", ":")
        is_prose = reader.token.text in _BEFORE_A_VALUE
        self._skip(_BEFORE_A_VALUE)
        choices = choices_for(self._who, field)
        value = reader.pick(vocabulary_of(choices), whole=True)
        if value is None and (is_marked or not (choices or is_prose)):
            value = self._phrase()
        return bool(value) and self._set_text(field, value or "")

    def _known_value(self) -> bool:
        """`Brujah` is a clan, and `ghoul` a kind."""
        for field in self._text_fields():
            if value := self._reader.pick(vocabulary_of(choices_for(self._who, field)), whole=True):
                self._skip(tuple(words_of(field.label)))
                return value == self._who.text(field.key) or self._set_text(field, value)
        return False

    def _row_called(self, name: str) -> tuple[str, Doc] | None:
        for what, part in self._holders.items():
            row = self._who.tables[part.stock].find(name) if part.stock else None
            # Merits and flaws may share a table.
            if row and bool(row.get("flaw")) == (what == "flaw"):
                return what, row
        return None

    def _stock_row(self) -> tuple[str, str, int] | None:
        """The longest name of a table's row that comes next: the word for its list, the name, and where it ends."""
        tokens, start = self._reader.tokens, self._reader.place
        for end in range(min(start + _LONGEST_NAME, len(tokens) - 1), start, -1):
            if tokens[start].kind == "symbol" or tokens[end - 1].kind != "word":
                continue
            typed = self._reader.line[tokens[start].start : tokens[end - 1].end]
            for name in () if "," in typed else (typed, *singulars(typed)):
                if found := self._row_called(name):
                    return found[0], name, end
        return None

    def _stock_thing(self) -> bool:
        """`knife`, `lethal body` and `resources 2`."""
        if (found := self._stock_row()) is None:
            return False
        what, name, self._reader.place = found
        part = self._holders[what]
        if isinstance(part, Section):
            dots = self._reader.number()
            if dots is None and self._who.get(part.key, key_of(name)):
                return True
            return self._add(what, f"{name} {dots or 1}")
        # In `9mm pistol`, the second word says what the first is.
        if (same := self._stock_row()) and same[0] == what and part.numbers:
            self._reader.place = same[2]
        if part.wielded:
            self.gear.append(name)
        return self._add(what, name + self._own_damage(part))

    def _own_damage(self, spec: ListSpec) -> str:
        """The `+2` or `damage 2` after a weapon's name."""
        reader, start = self._reader, self._reader.place
        self._skip(("(",))
        damage = reader.number() if "damage" in spec.fields and (reader.symbol("+") or reader.word("damage")) else None
        if damage is None:
            reader.place = start
            return ""
        self._skip(("damage",))
        return f" damage {damage}"

    def _own_thing(self) -> bool:
        """`weapon: bone saw`, which no table has."""
        reader, what = self._reader, self._reader.token.text
        if what not in self._holders or reader.token.kind != "word":
            return False
        reader.place += 1
        if not (reader.symbol(":=") or reader.word("called")):
            return False
        if (
            reader.token.text in self._small_words
            or self._stock_row()
            or self._numbers.match(reader.tokens, reader.place)
        ):
            return False
        name = self._phrase()
        return bool(name) and self._add(what, name)

    def _small_word(self) -> bool:
        token = self._reader.token
        self._reader.place += 1
        return token.kind != "quoted" and (token.text in self._small_words or token.text in _PARTINGS)

    @property
    def concept(self) -> str:
        """The unplaced words, unless one of them is a number or looks like a slip for something on a sheet."""
        who = self._who
        stocked = (name for part in self._holders.values() if part.stock for name in who.tables[part.stock].names)
        chosen = (choice for field in self._text_fields() for choice in choices_for(who, field))
        known = {fold(name) for name in (*self._fields, *stocked, *chosen)} if self.unplaced else set()
        for word in map(fold, self.unplaced):
            if not word.isalpha() or word in known or any(is_slip_for(word, name) for name in known):
                return ""
        return " ".join(self.unplaced)


def _subject(stuck: Stuck) -> tuple[Character | None, int]:
    """Who is described, and where the description starts. With no verb to say so, it starts with the line."""
    start = stuck.body
    verb = stuck.meaning(phrases.HAVING, start) or stuck.meaning(phrases.GIVING, start)
    if verb is None:
        return stuck.actor, start
    name = stuck.name_at(verb[1]) if stuck.meaning(phrases.GIVING, start) else None
    if name is None:
        return stuck.actor, verb[1]
    return stuck.character_at(name.start), stuck.after_possessive(name)


def _opens_like_an_edit(stuck: Stuck, who: Character) -> bool:
    """With no verb, `knife` is an attack, `awe` a power, and `2 wits` or `wits + 2` a roll."""
    start, word = stuck.body, stuck.word(stuck.body)
    if word in _headings(who) or word == SPECIALTY:
        return True
    if stuck.is_number(start):
        return stuck.word(start + 1) in _ORDINAL_ENDINGS or "," in stuck.line
    if stuck.is_trait(start):
        return "+" not in stuck.line and any(map(stuck.is_number, range(start, stuck.end)))
    return word in who.cached("first words of fields", lambda: _first_words(who))


def _first_words(who: Character) -> set[str]:
    """Of each field's names, and of the values that a text field is known to take."""
    names = [name for field in who.fields for name in (field.label, *field.aliases, *choices_for(who, field))]
    names += [spec.label for spec in who.schema.tracks.values()]
    return {*(word for name in names for word in words_of(name)[:1]), "gen"}


def described(stuck: Stuck) -> Iterator[Rewording]:
    """`is a Brujah`, `has brawl 3 and a knife`, `give ann lethal body`, and `skills: brawl 3, melee 2`."""
    who, start = _subject(stuck)
    has_verb = start > stuck.body
    if not (who and stuck.play.controls(who)) or start >= stuck.end:
        return
    # `weapon` is also a word for drawing one. In a fight, a slip there must not add one to the sheet.
    opens_a_list = stuck.word(start) == "weapon" and not stuck.play.fight_of(who)
    if stuck.command and not (stuck.is_roll or has_verb or opens_a_list):
        return
    if not (has_verb or _opens_like_an_edit(stuck, who)) or any(stuck.names(start)):
        return
    description = Description(who, stuck.handle_of(who), stuck.text(start, stuck.end))
    if description.lines and not description.unplaced:
        yield stuck.with_note(description.lines)


def changed_by(stuck: Stuck) -> Iterator[Rewording]:
    """`gains 1 hunger`, `loses 2 health`, and `lower humanity by 1`."""
    who, verb = stuck.actor, stuck.meaning(phrases.CHANGING, stuck.body)
    if verb is None:
        return
    (sign,), start = verb
    if name := stuck.name_at(start):
        who, start = stuck.character_at(name.start), stuck.after_possessive(name)
    places = range(start, stuck.end)
    numbers = [stuck.tokens[place].text for place in places if stuck.is_number(place)]
    words = [stuck.word(place) for place in places if not stuck.is_number(place)]
    what = " ".join(word for word in words if word not in (*phrases.FILLERS, "by", "of"))
    if not (who and stuck.play.controls(who)) or numbers[1:] or not all(words):
        return
    amount, handle = numbers[0] if numbers else "1", stuck.handle_of(who)
    if what in ("hp", *(fold(spec.label) for spec in who.schema.tracks.values())):
        yield stuck.with_note([f"{'heal' if sign == '+' else 'damage'} {handle} {amount} {what}"])
    elif any(fold(what) == fold(field.label) and field.style != "text" for field in who.fields):
        yield stuck.with_note([f"set {handle} {what} {sign}{amount}"])
