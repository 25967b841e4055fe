"""Sheets as people type them: in the printed sheet's groups, by short names, and with keys astray."""

import tomllib
from contextlib import closing

import pytest

from gloaming.engine.chronicle.source import decoded
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems import SYSTEMS, load_system
from gloaming.engine.table.opening import check_chronicle, create_chronicle, open_table
from gloaming.engine.table.shapes import SystemReader

every_system = pytest.mark.parametrize("system", SYSTEMS)


def read(system, text):
    return SystemReader(load_system(system))("characters/ann", tomllib.loads(f'name = "Ann"\n{text}'))


def messages(reading):
    return [found.message for found in reading.findings]


@pytest.fixture
def ann(tmp_path):
    create_chronicle(tmp_path / "game", "v5", "Test")
    return tmp_path / "game/characters/ann.toml"


def play(file, *lines):
    with closing(open_table(file.parents[1])) as table:
        for line in lines:
            table.run(STORYTELLER, line)


@every_system
def test_every_trait_is_read_under_its_group_and_under_its_heading_on_screen(system):
    schema = load_system(system).schema
    titles = {key: block.title for band in schema.layout for block in band for key in block.keys}
    for field in (field for field in schema.fields.values() if field.section in ("attributes", "skills")):
        groups = (
            [f"{field.section}.{field.group}", field.group, f"{field.group}.{field.section}"] if field.group else []
        )
        for header in (*groups, f'"{titles[field.key]}"'):
            reading = read(system, f"[{header}]\n{field.key} = 2")
            assert reading.doc == {"name": "Ann", field.section: {field.key: 2}}, header
            assert messages(reading) == [], header


@every_system
def test_an_attribute_is_read_by_its_first_three_letters(system):
    fields = [field for field in load_system(system).schema.fields.values() if field.section == "attributes"]
    reading = read(system, "[attributes]\n" + "".join(f"{field.label[:3].upper()} = 2\n" for field in fields))
    assert reading.doc["attributes"] == {field.key: 2 for field in fields}
    assert messages(reading) == []


@pytest.mark.parametrize(
    ("system", "text", "read_as"),
    [
        ("v5", "[skills.social]\nken = 1\nintim = 2", {"skills": {"animal_ken": 1, "intimidation": 2}}),
        ("v5", "[disciplines]\ndom = 1\nsorcery = 2", {"disciplines": {"dominate": 1, "blood_sorcery": 2}}),
        ("v5", "[specialties]\nacad = 'Law'", {"specialties": {"academics": ["Law"]}}),
        (
            "v5",
            "[advantages.backgrounds]\nherd = 2\n[advantages.flaws]\nugly = 1",
            {"advantages": {"herd": 2}, "flaws": {"ugly": 1}},
        ),
        ("v20", "will = 5\nhum = 6", {"willpower": 5, "humanity": 6}),
        ("v5", "[blood]\nhunger = 2\nbp = 3", {"hunger": 2, "blood_potency": 3}),
        ("v5", "[physical]\nstr = 3\nbrawl = 1", {"attributes": {"strength": 3}, "skills": {"brawl": 1}}),
        ("v20", "[abilities.talents]\nbrawl = 1\n[abilities.skills]\nmelee = 2", {"skills": {"brawl": 1, "melee": 2}}),
        (
            "v20",
            "[advantages.virtues]\ncourage = 3\n[advantages.backgrounds]\nherd = 1",
            {"virtues": {"courage": 3}, "backgrounds": {"herd": 1}},
        ),
        (
            "nwod",
            "[attributes.finesse]\nwits = 3\n[merits.physical]\ngiant = 4",
            {"attributes": {"wits": 3}, "merits": {"giant": 4}},
        ),
        ("nwod", "[advantages]\nsize = 6\n[merits]\nquick = 1", {"size": 6, "merits": {"quick": 1}}),
        ("coterie", "[stats]\nsha = -1", {"attributes": {"shadow": -1}}),
    ],
)
def test_other_layouts_read_as_the_plain_sheet_does(system, text, read_as):
    reading = read(system, text)
    assert reading.doc == {"name": "Ann", **read_as}
    assert messages(reading) == []


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[attributes]\nstrength = 2\n[attributes.physical]\nstrength = 4", "the sheet has strength already"),
        ("[attributes]\nstr = 4\nstrength = 2", "the sheet has strength already"),
        ("[attributes]\nstr = 'high'", "Write a whole number"),
        ("[attributes.physical]\nstrenght = 4", "Did you mean strength?"),
        ("[attributes.physical]\nbrawl = 4", "Move it under [skills]"),
        ("[skills]\nper = 1", "could be Performance or Persuasion"),
        ("[skills]\nstr = 4", "Move it under [attributes]"),
        ("ath = 4", "Move it under [skills]"),
        ("strenght = 4", "misspelling of strength"),
        ("str = 4", "Move it under [attributes]"),
    ],
)
def test_what_cannot_be_read_so_is_one_warning_and_the_sheet_loads(text, said):
    reading = read("v5", text)
    (finding,) = reading.findings
    assert finding.warning
    assert said in finding.message
    assert reading.doc.get("attributes", {}).get("strength") != 4


@every_system
def test_a_key_added_at_the_end_is_pointed_out_whatever_table_comes_last(system):
    schema = load_system(system).schema
    tables = (*schema.tables, *schema.tracks, "specialties", "experience", "standing", "memory", "memory.imported")
    ends = [
        *(f"[{table}]" for table in (*tables, "attributes.physical", "mine", "mine.own", "[mine]")),
        *(f"[[{key}]]\nname = 'Thing'" for key in (*schema.lists, "conditions")),
        "[[ledger]]\nid = 1\namount = 1",
    ]
    number = next(key for key in ("humanity", "potency") if key in schema.fields)
    for end in ends:
        for key, value in ((number, 4), ("player", "'sam'"), ("hidden", "false"), ("conditions", "['Prone']")):
            said = messages(read(system, f"{end}\n{key} = {value}"))
            assert any(f"“{key}” has no effect here. Move it to the top" in one for one in said), (end, key)


def test_a_powers_cost_is_no_stray():
    assert messages(read("v20", "[[powers]]\nname = 'Own'\nblood = 2\nwillpower = 1")) == []


@pytest.mark.parametrize("header", ["[attributes.physical]", "[Physical]"])
def test_play_changes_a_grouped_trait_where_it_stands(ann, header):
    ann.write_text(f'name = "Ann"\n\n# As printed\n{header}\nSTR = "●●○○○"\n')
    play(ann, "set ann strength 3", "set ann wits 4", "set ann brawl 1")
    assert f'{header}\nSTR = "●●●○○"\n' in ann.read_text()
    assert check_chronicle(ann.parents[1]) == []
    assert not (ann.parents[1] / "deleted").exists()


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Мара Восс", "cp1251"),
        ("Мара", "koi8-r"),
        ("Ελένη", "cp1253"),
        ("Wałęsa", "cp1250"),
        ("Dvořák", "cp1250"),
        ("Ayşe", "cp1254"),
        ("真夜中", "euc-jp"),
        *((name, "mac-roman") for name in ("Zoë", "José", "Müller", "María", "Peña", "Ramón", "Björn", "Inès", "•••")),
    ],
)
def test_text_in_another_encoding_gets_a_message_that_names_the_cause(ann, text, encoding):
    ann.write_bytes(f'name = "Ann"\nconcept = "{text}"\n'.encode(encoding))
    (problem,) = check_chronicle(ann.parents[1])
    assert problem.line == 2
    assert "encoding" in problem.message
    assert "UTF-8" in problem.message


@pytest.mark.parametrize(
    "text",
    [
        "Zoë Müller, José Peña",
        "À côté d’Émile, qu’il aimait",
        "Conceição",
        "It’s “odd” — or so—to me… £5, 3×, 1º",
        "•••",
    ],
)
def test_western_text_in_windows_1252_draws_none(text):
    source = decoded(f'concept = "{text}"'.encode("cp1252"))
    assert source.text == f'concept = "{text}"'
    assert source.doubt is None


def test_play_leaves_misread_text_as_it_was_saved(ann):
    ann.write_bytes('name = "Ann"\nclan = "Бруха"\n'.encode("cp1251"))
    play(ann, "set ann concept Вор")
    assert tomllib.loads(ann.read_text("cp1251")) == {"name": "Ann", "clan": "Бруха", "concept": "Вор"}
