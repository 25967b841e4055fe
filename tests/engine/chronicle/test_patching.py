import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gloaming.engine.chronicle.lines import Lines
from gloaming.engine.chronicle.patching import patched
from gloaming.engine.chronicle.writing import document_text
from gloaming.engine.model.documents import pruned, with_value
from support.storage import MARA, read

SHEET = """\
# Sam's character
Name = 'Mara'   # not her real one
hunger = "2"
favourite = { colour = "red" }
conditions = ["Stunned", "Prone"]

# Raised in session 3
[Attributes]
  Strength = "●●●○○"  # gym
  dexterity = 2

[abilities]
"Animal Ken" = 1

[talents]
brawl = 2

[specialties]
brawl = [
  "Kicks",  # since school
  "Bites",
]

# Her knife
[[weapons]]
name = "knife"
damage = 2

# Her axe
[[weapons]]
name = "axe"

# The end
"""
DOTTED = """\
name = "Mara"
attributes.strength = 2 # gym
skills = { brawl = 1, melee = 2 }
weapons = [
  { name = "knife", damage = 2 },
  { name = "axe" },
]
conditions = "stunned"

[memory.deep]
a = 1

[health]

[memory.other]
b = 1"""
KNIFE, AXE = {"name": "knife", "damage": 2}, {"name": "axe"}


def after(text, *edits):
    reading = read(MARA, tomllib.loads(text))
    doc = reading.doc
    for path, value in edits:
        doc = with_value(doc, tuple(path.split(".")), value)
    result = patched(text, reading.places, reading.doc, doc)
    assert read(MARA, tomllib.loads(result)).doc == doc
    return result


@pytest.mark.parametrize(
    ("path", "value", "old", "new"),
    [
        ("name", "Vera", "'Mara'", '"Vera"'),
        ("hunger", 3, '"2"', "3"),
        ("hunger", None, 'hunger = "2"\n', ""),
        ("clan", "Brujah", '"Prone"]\n', '"Prone"]\nclan = "Brujah"\n'),
        ("notes", "a\nb", '"Prone"]\n', '"Prone"]\nnotes = """\na\nb"""\n'),
        ("attributes.strength", 4, "●●●○○", "●●●●○"),
        ("attributes.stamina", 2, "  dexterity = 2\n", "  dexterity = 2\n  stamina = 2\n"),
        ("skills.animal_ken", 2, 'Ken" = 1', 'Ken" = 2'),
        ("skills.brawl", 3, "brawl = 2", "brawl = 3"),
        ("skills.melee", 3, 'Ken" = 1\n', 'Ken" = 1\nmelee = 3\n'),
        ("health.superficial", 1, "# The end\n", "# The end\n\n[health]\nsuperficial = 1\n"),
        ("conditions.#stunned", None, '"Stunned", ', ""),
        ("conditions.#blind", {"name": "Blind"}, '"Prone"', '"Prone", "Blind"'),
        ("conditions.#prone.times", 2, '"Prone"', '{ name = "Prone", times = 2 }'),
        ("specialties.brawl", ["Kicks", "Bites", "Holds"], '"Bites",\n', '"Bites",\n  "Holds",\n'),
        ("weapons.#axe.damage", 3, '"axe"\n', '"axe"\ndamage = 3\n'),
        ("weapons.#knife", None, '[[weapons]]\nname = "knife"\ndamage = 2\n', ""),
        ("weapons.#gun", {"name": "gun"}, '"axe"\n', '"axe"\n\n[[weapons]]\nname = "gun"\n'),
        ("weapons", [{"name": "gun"}, KNIFE, AXE], "# Her knife", '[[weapons]]\nname = "gun"\n\n# Her knife'),
    ],
)
def test_only_the_lines_that_changed_change(path, value, old, new):
    assert SHEET.count(old) == 1
    assert after(SHEET, (path, value)) == SHEET.replace(old, new)


@pytest.mark.parametrize(
    ("path", "value"), [("health.superficial", 1), ("weapons.#gun", {"name": "gun"}), ("skills.melee", 1)]
)
def test_adding_and_removing_leaves_the_file_as_it_was(path, value):
    assert after(after(SHEET, (path, value)), (path, None)) == SHEET


def test_a_new_header_does_not_claim_a_key_added_above_it():
    assert 'notes = "x"\n\n[memory]\ndeep = 0\n' in after(DOTTED, ("memory.deep", 0), ("notes", "x"))


NAMES = st.sampled_from(["knife", "axe", "Stunned", "Prone", "夜"])
ODD_TEXT = st.text('a. #"\\\n\r\t\x00\x7f\x85é😀', max_size=5)
NUMBERS = st.none() | st.integers(0, 5)
MODIFIERS = st.lists(st.fixed_dictionaries({"dice": st.integers(0, 1)}), max_size=2)
ITEM = st.fixed_dictionaries({"name": NAMES}, optional={"damage": st.integers(0, 2), "modifiers": MODIFIERS})
TREE = st.recursive(NUMBERS | NAMES, lambda inner: st.dictionaries(NAMES, inner) | st.lists(inner), max_leaves=4)
EDITS = st.one_of(
    st.tuples(st.sampled_from(["hunger", "attributes.strength", "attributes.stamina", "skills.brawl"]), NUMBERS),
    st.tuples(st.sampled_from(["skills.melee", "health.aggravated", "memory.deep.a", "memory.b", "memory.c"]), NUMBERS),
    st.tuples(st.sampled_from(["attributes", "skills", "memory", "specialties"]), st.none()),
    st.tuples(st.sampled_from(["weapons", "conditions"]), st.lists(ITEM, unique_by=lambda item: item["name"])),
    st.tuples(st.sampled_from(["memory.deep", "memory.new", "favourite", "favourite.colour"]), TREE),
    st.tuples(st.just("specialties.brawl"), st.lists(st.sampled_from(["Kicks", "Bites", "Holds"]))),
    st.tuples(st.just("notes"), st.text('a"\\\n #', max_size=6)),
).map(lambda edit: (edit[0], pruned(edit[1])))


@settings(max_examples=30)
@given(st.sampled_from([SHEET, DOTTED]), st.lists(st.lists(EDITS, min_size=1, max_size=4), min_size=1, max_size=3))
def test_any_edits_read_back_and_keep_the_comment_lines(text, rounds):
    comments = [line for line in text.split("\n") if line.startswith("# ")]
    for edits in rounds:
        text = after(text, *edits)
    assert [line for line in text.split("\n") if line in comments] == comments


@settings(max_examples=60)
@given(st.dictionaries(ODD_TEXT, TREE | ODD_TEXT, max_size=4).map(lambda doc: pruned(doc) or {}))
def test_a_new_file_reads_back(doc):
    assert tomllib.loads(document_text(doc)) == doc


def test_each_key_is_found_on_its_line():
    lines = Lines(
        'a = """\n[b]\nx = 1"""\n[[b]]\n[[b]] # [c]\n"x y".z = [\n 1.5,\n { q = \'#\' },\n]\n[b.c]\nd = 07:32:00'
    )
    addresses = [("a",), ("b", 0), ("b", 1, "x y", "z", 1, "q"), ("b", 1, "c", "d"), ("b", 1, "absent")]
    assert [lines.of(address) for address in addresses] == [1, 4, 8, 11, 5]
