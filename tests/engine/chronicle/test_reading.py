import codecs

import pytest

from gloaming.engine.chronicle.folder import Folder
from gloaming.engine.model import limits
from support.storage import MARA, Store, read

CLEAN = 'name = "Zoë"\n\n[attributes]\nstrength = 3\n\n[skills]\nanimal_ken = 2\n'
SHEET = {"name": "Zoë", "attributes": {"strength": 3}, "skills": {"animal_ken": 2}}
SAVED_AS = {
    "a byte-order mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16 and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-le"),
    "Windows-1252": lambda text: text.encode("cp1252"),
}


@pytest.fixture
def seen(folder):
    def scanned_from(content):
        (folder / "characters/mara.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
        files = Folder(folder, read)
        files.look_at(MARA)
        return files.seen[MARA]

    return scanned_from


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_a_file_is_read_and_written_in_its_own_encoding(folder, save):
    file = folder / "characters/mara.toml"
    file.write_bytes(save(CLEAN))
    store = Store(folder)
    assert store.state[MARA] == SHEET
    store.put((MARA, "attributes.strength", 4))
    store.close()
    assert file.read_bytes() == save(CLEAN.replace("3", "4"))


def test_text_that_windows_1252_lacks_turns_the_file_into_utf_8(folder):
    file = folder / "characters/mara.toml"
    file.write_bytes(CLEAN.encode("cp1252"))
    store = Store(folder)
    store.put((MARA, "clan", "夜"))
    store.close()
    assert file.read_bytes().startswith('name = "Zoë"\nclan = "夜"\n'.encode())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("strength", "Strength"),
        ("strength ", "\u3000strength\u00a0"),
        ("[skills]", "[ABILITIES]"),
        ("animal_ken", '"Animal Ken"'),
        ("animal_ken", "animal-ken"),
        ('"Zoë"', '" Zoë\\u001b\\n"'),
        ("[skills]", "[health]\n[skills]\nbrawl = ''"),
        *(("3", three) for three in ('"3"', "3.0", '"3.0"', '" 3 "', '"+3"', '"●●●"', '"• • • ○ ○"', '"３"')),
    ],
)
def test_other_spellings_read_as_the_clean_file_does(seen, old, new):
    scanned = seen(CLEAN.replace(old, new))
    assert scanned.doc == SHEET
    assert scanned.problems == ()


@pytest.mark.parametrize(
    ("text", "read_as"),
    [
        ('kind = "Mortal"\nhidden = "no"', {"kind": "mortal", "hidden": False}),
        ('conditions = "Stunned, Prone"', {"conditions": [{"name": "Stunned"}, {"name": "Prone"}]}),
        ('weapons = ["axe", { Name = "gun", id = 4 }]', {"weapons": [{"name": "axe"}, {"name": "gun"}]}),
        ('specialties.Brawl = "Kicks"', {"specialties": {"brawl": ["Kicks"]}}),
        ('merits."Iron Will" = "●●"', {"merits": {"iron_will": 2}}),
        ('notes = ["a", "b"]\nplayer = 7', {"notes": "a\nb", "player": "7"}),
        ("blood = 50", {"blood": 50}),
        ("My-Own = { a = [1.5, {}], b = nan }", {"My-Own": {"a": [1.5]}}),
    ],
)
def test_short_forms_are_filled_out_and_unknown_keys_kept(seen, text, read_as):
    scanned = seen(f'name = "夜"\n{text}')
    assert scanned.doc == {"name": "夜", **read_as}
    assert scanned.problems == ()


@pytest.mark.parametrize(
    ("text", "line", "remedy"),
    [
        ("[attributes]\nstrenght = 3", 3, "Did you mean strength?"),
        ("[atributes]\nstrength = 3", 2, "Did you mean attributes?"),
        ("strength = 3", 2, "Move it under [attributes]"),
        ("[skills]\nbrawl = 1\nhunger = 2", 4, "Move it to the top"),
        ("[[weapons]]\nname = 'a'\n[[weapons]]\nname = 'b'\ndamge = 1", 6, "Did you mean damage?"),
    ],
)
def test_a_likely_slip_is_a_warning_with_its_line_and_remedy(seen, text, line, remedy):
    scanned = seen(f'name = "Mara"\n{text}')
    (problem,) = scanned.problems
    assert problem.line == line
    assert problem.warning
    assert scanned.doc["name"] == "Mara"
    assert remedy in problem.message


@pytest.mark.parametrize(
    ("text", "line", "remedy"),
    [
        ("clan = “Brujah”", 2, "curly quotes"),
        ('clan = "Brujah”\n', 2, "curly quotes"),
        ("clan = Brujah", 2, "in quotes"),
        ("hidden = False", 2, "lower case"),
        ("hunger: 2", 2, "not a colon"),
        ("[skills]\nanimal ken = 2", 3, "several words"),
        ("```", 2, "Markdown fence"),
        ("<<<<<<< HEAD\nhunger = 1", 2, "merge conflict"),
        ("hunger = 1\nhunger = 2\n", 3, "given twice"),
        ("hunger = 1\nHunger = 2", 3, "Keep one"),
        ("[skills]\nbrawl = 1\n[abilities]\nbrawl = 2", 5, "Keep one"),
        ("hunger = 2.5", 2, "whole number"),
        ("hunger = true", 2, "whole number"),
        ('blood = "1,000"', 2, "whole number"),
        ("hunger = 6", 2, "from 0 to 5"),
        ('kind = "vampyre"', 2, "vampire or mortal"),
        ("health = 7", 2, "boxes = 7"),
        ("[weapons]\nname = 'axe'", 2, "[[weapons]]"),
        ("[[weapons]]\ndamage = 1", 2, "no name"),
        ("[[weapons]]\nname = 'axe'\n[[weapons]]\nname = 'Axe'", 5, "twice"),
        ("[[conditions]]\nname = 'x'\nuntil = 'dawn'", 4, "next turn"),
        ("[health]\nboxes = 101", 3, "to 100"),
        pytest.param(f'notes = "{"x" * (limits.TEXT + 1)}"', 2, "Shorten", id="long text"),
        pytest.param(f"weapons = {list(map(str, range(limits.LIST + 1)))}", 2, "Shorten", id="long list"),
        pytest.param("x = " + "[" * 20 + "]" * 20, 2, "nest at most", id="deep list"),
        pytest.param("x = " + "[" * 5000, 0, "nest at most", id="very deep list"),
        pytest.param("x." * 100_000 + "x = 1", 2, "nest at most", id="very deep key"),
        pytest.param("x = " + "9" * 5000, 0, "digits", id="long number"),
        pytest.param("#" * limits.FILE_BYTES, 0, "at most 1,000,000 bytes", id="large file"),
    ],
)
def test_a_mistake_is_an_error_with_its_line_and_remedy(seen, text, line, remedy):
    scanned = seen(f'name = "Mara"\n{text}')
    (problem,) = scanned.problems
    assert problem.line == line
    assert not problem.warning
    assert scanned.doc is None
    assert remedy in problem.message


def test_a_sheet_needs_a_name(seen):
    assert "no name" in seen("").problems[0].message


def test_one_stray_byte_in_utf_8_is_pointed_out(seen):
    assert seen(CLEAN.encode() + b"# \xe9\n").problems[0].line == 8


def test_a_cast_past_the_limit_is_refused(folder, monkeypatch):
    monkeypatch.setattr(limits, "CAST", 3)
    for number in range(4):
        (folder / f"characters/x{number}.toml").write_text(f'name = "X{number}"')
    store = Store(folder, read_only=True)
    assert (len(store.state), len(store.problems)) == (1 + 3, 3)
    assert "at most 3 characters" in store.problems[0].message
