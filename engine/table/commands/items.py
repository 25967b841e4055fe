"""Adding to and removing from a sheet's lists, open sections and specialties."""

from __future__ import annotations

import re
from typing import Any

from gloaming.engine.dice.reader import Reader
from gloaming.engine.dice.vocabulary import Vocabulary, vocabulary_of
from gloaming.engine.model import limits
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import fold, key_of, label_of, listed, sentence_case, with_article, words_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.gear import doubt_about
from gloaming.engine.sheet.items import filled_in
from gloaming.engine.sheet.reading import nearest
from gloaming.engine.sheet.schema import SAVED_ROLLS, Field, ListSpec, Section, open_field
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.commands.editing import SHEET, YES_OR_NO, set_rating

SPECIALTY = "specialty"
# As the books write a weapon: bat +2.
_DAMAGE_BONUS = re.compile(r"(?P<name>.*\w) \(?\+(?P<damage>\d{1,2})\)?")


def holders(who: Character) -> dict[str, ListSpec | Section]:
    """The lists and open sections of this sheet, by the word for one of their items."""
    parts: list[ListSpec | Section] = [*who.schema.lists.values(), *who.schema.sections.values()]
    return {part.singular: part for part in parts if part is not SAVED_ROLLS and who.has_part(part.kinds)}


def other_spellings(play: Play) -> dict[str, str]:
    held = holders(play.args["who"])
    return {word: meant for word, meant in (("armor", "armour"), ("formula", "ritual")) if meant in held}


def home_for(play: Play, who: Character, spec: ListSpec, name: str) -> ListSpec:
    """Where lists share a table, a row goes to its own, whichever the line named."""
    rules = play.system.power_rules()
    row = play.tables[spec.stock].find(name) if spec.key in rules.lists and spec.stock else None
    home = who.schema.lists.get(rules.home_of(row), spec) if row else spec
    return home if who.has_part(home.kinds) and not who.item(spec.key, name) else spec


def why_not_learn(play: Play, who: Character, part: ListSpec | Section, item: Doc) -> str:
    """Of an item as a line gives it, or the name of a rating."""
    table = play.tables[part.stock] if part.stock else None
    if isinstance(part, ListSpec):
        whole = filled_in(part.fields, table.find(item["name"]) if table else None, item)
    else:
        whole = (table.find_rated(key_of(item["name"])) if table else None) or item
    return play.system.power_rules().why_not_learn(who, part.key, whole)


def offered_names(play: Play, who: Character, what: str) -> list[str]:
    part = holders(who).get(what)
    if isinstance(part, ListSpec):
        rows = play.tables[part.stock].rows if part.stock else []
        return [row["name"] for row in rows if home_for(play, who, part, row["name"]) is part]
    labels = [field.label for field in who.fields if (field.section == part.key if part else field.rolls)]
    return list(dict.fromkeys([*labels, *(play.tables[part.stock].names if part and part.stock else ())]))


def near_miss(play: Play, part: ListSpec | Section, name: str) -> str:
    """A sheet may hold what no table has, but a misspelt name would lose its row's effects without a word."""
    if not part.stock or (table := play.tables[part.stock]).find(name) or table.find_rated(key_of(name)):
        return ""
    close = nearest(name, table.names)
    return f"“{name}” is not in the {part.stock} table, so it has no effects. Did you mean {close}?" if close else ""


def _is_unknown_power(play: Play, spec: ListSpec, name: str) -> bool:
    is_a_power = spec.key in play.system.power_rules().lists
    return is_a_power and bool(spec.stock) and not play.tables[spec.stock].find(name)


def _phrase(reader: Reader, keys: Vocabulary[str]) -> str:
    """A quoted phrase, or the words up to the next of the item's keys."""
    if (phrase := reader.quoted()) is not None:
        return phrase
    start = reader.place
    while not reader.at_end and not (reader.place > start and reader.token.spaced and _at_key(reader, keys)):
        reader.place += 1
    return reader.since(start)


def _at_key(reader: Reader, keys: Vocabulary[str]) -> bool:
    return keys.match(reader.tokens, reader.place, whole=True) is not None


def _checked_name(name: str) -> str:
    if not fold(name) or len(name) > limits.NAME:
        raise Refusal(f"That needs a name of 1 to {limits.NAME} letters.")
    return name


def _value(reader: Reader, spec: ListSpec, key: str, keys: Vocabulary[str]) -> Any:
    default = spec.fields[key]
    if isinstance(default, bool):
        word = reader.token.text
        return YES_OR_NO[word] if reader.word(*YES_OR_NO) else True
    if isinstance(default, int):
        number = reader.number(signed=True)
        if number is None or abs(number) > 1000:
            raise Refusal(f"A number up to 1000 must follow {key}.")
        return number
    text = _phrase(reader, keys)
    if key not in spec.choices:
        return text
    if (chosen := Reader(text).pick(vocabulary_of(spec.choices[key]))) is None:
        raise Refusal(f"The {key} is {listed(spec.choices[key], 'or')}, not “{text[:40]}”.")
    return chosen


def _is_short_for(name: str, whole: str) -> bool:
    """`kevlar` is the Kevlar vest. Any other name for a row, such as `Colt`, is kept as the item's own."""
    return fold(name) == fold(whole) or words_of(name) == words_of(whole)[: len(words_of(name))]


def read_item(play: Play, spec: ListSpec, details: str) -> Doc:
    """`knife damage 2 type superficial` as an item."""
    reader, keys = Reader(details), vocabulary_of(spec.fields)
    name = _checked_name(_phrase(reader, keys))
    bonus = _DAMAGE_BONUS.fullmatch(name) if type(spec.fields.get("damage")) is int and details[0] not in '"“' else None
    name = bonus["name"] if bonus else name
    stocked = play.tables[spec.stock].find(name) if spec.stock else None
    item: Doc = {"name": stocked["name"] if stocked and _is_short_for(name, stocked["name"]) else name}
    if stocked and stocked.get("rated_by") and "is" in stocked:
        qualities = (word.title() for word in words_of(name) if word in play.tables[spec.stock].qualifiers)
        item["name"] = " ".join([*qualities, stocked["is"]])
    if bonus:
        item["damage"] = int(bonus["damage"])
    while not reader.at_end:
        if (key := reader.pick(keys, whole=True)) is None:
            such = sentence_case(with_article(spec.singular))
            raise Refusal(f"{such} has {listed(spec.fields) or 'only a name'}, not “{reader.next_word}”.")
        item[key] = _value(reader, spec, key, keys)
    return item


def _spelt(name: str) -> str:
    """With a capital on each word, and whatever signs and other capitals were typed."""
    return re.sub(r"(?:^|(?<=[ (]))\w", lambda letter: letter[0].upper(), " ".join(name.replace("_", " ").split()))


def keep_spelling(who: Character, field: Field) -> None:
    """For a rating whose key cannot hold its name, such as `Loresheet (Bahari)`."""
    if who.get(*field.path) and field.label not in (label_of(field.key), who.field(field.key).label):
        who.put(("memory", "spellings", field.key), field.label)


def read_rating(who: Character, section: Section, details: str) -> tuple[Field, int | None]:
    """`status (police) 2` as a field of an open section, and its dots if given."""
    name, _, last = details.rpartition(" ")
    rating = int(last) if name and last.isdecimal() and len(last) < 7 else None
    name = _checked_name((details if rating is None else name).strip('"“” '))
    known = next((field for field in who.fields if fold(field.label) == fold(name)), None)
    if known is None and key_of(name) not in who.schema.fields and not fold(name)[0].isdecimal():
        return open_field(section.key, key_of(name))._replace(label=_spelt(name)), rating
    if known is None or known.section != section.key:
        raise Refusal(f"“{name}” cannot be the name of {with_article(section.singular)}.")
    return known, rating


def read_specialty(who: Character, details: str) -> tuple[str, str]:
    """`brawl grappling` or `brawl.grappling` as a trait's key and a name."""
    reader = Reader(details)
    trait = reader.pick(Vocabulary((field.label, field.key) for field in who.fields if field.rolls))
    if trait is None:
        raise Refusal("Name the trait and then the specialty, as in: specialty brawl grappling")
    reader.symbol(".:")
    return trait, _checked_name(reader.rest().strip('"“” '))


def add_specialty(who: Character, trait: str, name: str) -> None:
    if fold(name) in map(fold, who.specialties(trait)):
        raise Refusal(f"{who} has that specialty already.")
    who.put(("specialties", trait), [*who.specialties(trait), name])


@command(
    "add",
    "Add a weapon, a rating, a specialty or another item to a sheet, or change one",
    example="add NAME specialty TRAIT Night work",
    group=SHEET,
    edits=True,
)
def add(
    play: Play,
    who: Character = arg.character(own=True),
    what: str = arg.choice(lambda play: [*holders(play.args["who"]), SPECIALTY], aliases=other_spellings),
    details: str = arg.text(offers=lambda play: offered_names(play, play.args["who"], play.args["what"])),
) -> None:
    part = holders(who).get(what)
    if isinstance(part, ListSpec):
        item = read_item(play, part, details)
        part = home_for(play, who, part, item["name"])
        verb = "changes" if who.item(part.key, item["name"]) else "gains"
        reason = why_not_learn(play, who, part, item) if verb == "gains" else ""
        name = item.pop("name")
        who.set_item(part.key, name, **item)
        play.confide(who, f"{who} {verb} the {part.singular} {name}")
        if reason:
            play.confide(who, f"By the rules, not yet: {reason}", tone="mixed")
        if doubt := doubt_about(who, part, name) or near_miss(play, part, name):
            play.reply(doubt)
        elif _is_unknown_power(play, part, name) and verb == "gains" and not item:
            play.reply(
                f"“{name}” is in no table, so its effects are yours to narrate. To give it some, see: help define"
            )
    elif part:
        field, rating = read_rating(who, part, details)
        was_held = field.key not in who.schema.fields and who.get(*field.path) is not None
        set_rating(play, who, field, 1 if rating is None else rating)
        keep_spelling(who, field)
        if was_held and "(" not in field.label:
            another = f"add NAME {what} {field.label} (which one)"
            play.reply(f"{who} had {field.label} already, and that is now set. For a second one: {another}")
        if field.key not in who.schema.fields and (doubt := near_miss(play, part, field.label)):
            play.reply(doubt)
    else:
        trait, name = read_specialty(who, details)
        add_specialty(who, trait, name)
        play.confide(who, f"{who} gains the specialty {name} in {who.label(trait)}")


def _removable(who: Character) -> dict[str, tuple[str, str, str]]:
    """What kind of part each is, its key and its name, by each way to say it."""
    found: dict[str, tuple[str, str, str]] = {}
    for what, part in holders(who).items():
        if isinstance(part, ListSpec):
            held = [(item["name"], ("item", part.key, item["name"])) for item in who.items(part.key)]
        else:
            held = [(who.label(key), ("rating", part.key, key)) for key in who.get(part.key, default=())]
        found |= {spelling: where for name, where in held for spelling in (name, f"{what} {name}")}
    for trait, names in who.get("specialties", default={}).items():
        for name in names:
            found |= dict.fromkeys([name, f"{SPECIALTY} {name}"], (SPECIALTY, trait, name))
    return found


@command(
    "remove", "Take an item, a rating or a specialty off a sheet", example="remove NAME knife", group=SHEET, edits=True
)
def remove(
    play: Play,
    who: Character = arg.character(own=True),
    item: str = arg.text(offers=lambda play: _removable(play.args["who"])),
) -> None:
    removable = _removable(who)
    names, bare = Vocabulary(removable.items()), re.sub("^(my|the|his|her|their) ", "", item)
    found = Reader(f'"{fold(item)}"').pick(names) or Reader(f'"{fold(bare)}"').pick(names)
    if found is None:
        raise Refusal(f"{who} has no “{item[:40]}” to remove.")
    kind, key, name = found
    label = who.label(name) if kind == "rating" else name
    if kind == "item":
        who.remove_item(key, name)
    elif kind == "rating":
        who.put((key, name), None)
        if who.get("memory", "spellings", name):
            who.put(("memory", "spellings", name), None)
    else:
        who.put(("specialties", key), [held for held in who.specialties(key) if held != name])
    play.confide(who, f"{who} loses {label}")
