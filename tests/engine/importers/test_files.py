"""Reading a file however it was saved, and refusing one that gives no character."""

import json
import os
from functools import partial

import pytest

from gloaming.engine.importers import files
from gloaming.engine.importers.markup import plain_text
from gloaming.engine.model import limits
from gloaming.engine.table.importing import import_character
from support import Game
from support.saves import changed, save, written

ZOE = {
    "name": "Zoë Hart",
    "predatorType": {"name": "Alleycat"},
    "attributes": {**save("progeny-8")["attributes"], "strength": 3},
    "notes": "Owes a boon",
    "haven": "a barge",
}
TEXT = json.dumps(ZOE, ensure_ascii=False, indent=1)


@pytest.fixture
def game():
    return Game("v5", mara='player = "sam"')


@pytest.fixture
def saved(tmp_path):
    return partial(written, tmp_path)


def test_what_has_no_place_is_said_and_kept_in_the_notes(game, saved):
    result = import_character(game.table, saved(ZOE))
    assert game.who("zoe").name == "Zoë Hart"
    assert game.who("zoe").hidden
    assert "Progeny" in result.entry.text
    assert result.replies == ("1 thing not mapped, and kept in the notes:\n- Haven: a barge",)
    assert game.sheet("zoe")["notes"] == "Owes a boon\n\nNot mapped from Progeny:\n- Haven: a barge"
    assert "Zoë" not in game.log("sam")


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(code) for code in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")),
        TEXT.replace("\n", "\r\n").encode() + b"\r\n\0\0",
        f"[{TEXT}]".encode(),
        json.dumps(TEXT).encode(),
    ],
    ids=lambda data: data[:4].hex(),
)
def test_a_file_is_read_however_it_was_saved(game, saved, data):
    import_character(game.table, saved(data))
    assert (game.sheet("zoe")["name"], game.sheet("zoe")["attributes"]["strength"]) == ("Zoë Hart", 3)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "is empty"),
        (b"%PDF-1.7", "is a PDF"),
        (b'{"a": 1,\n oops}', "“oops}” does not belong at line 2, column 2"),
        (b"// mine\n{}", "there is a comment at line 1"),
        (b'{"a": 1,}', "a comma too many"),
        (b'{"a": [1, 2', "stops short"),
        (b"\xff\xfe{\0x", "not valid UTF-16"),
        (b"[" * 100_000, "nests more than"),
        (b'{"a":' * 50 + b"1" + b"}" * 50, "nests more than"),
        (b'{"a": ' + b"9" * 5000 + b"}", "thousands of digits"),
        (b"[{}, {}]", "a list of 2"),
        (b"12", "holds no character"),
        (b'{"dependencies": {}}', "its keys are “dependencies”"),
        (b'{"_stats": {"systemId": "dnd5e"}}', "from Foundry's dnd5e system"),
        (TEXT.replace("Zoë", "Зоя").encode("cp1251"), "Windows-1251 or Mac Roman"),
        (TEXT.encode("mac-roman"), "Windows-1251 or Mac Roman"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_character_is_refused_with_the_cause(game, saved, data, cause):
    assert cause in game.refusal(f"import {saved(data)}")


def test_what_is_not_a_file_of_a_sane_size_is_refused_at_once(game, saved, tmp_path, monkeypatch):
    os.mkfifo(tmp_path / "pipe")
    monkeypatch.setattr(files, "MOST_BYTES", 10)
    assert "a device or a pipe" in game.refusal(f"import {tmp_path}/pipe")
    assert "a folder" in game.refusal(f"import {tmp_path}")
    assert "There is no file" in game.refusal(f"import {tmp_path}/none.json")
    assert "too large" in game.refusal(f"import {saved(ZOE)}")


def test_a_file_for_another_system_is_refused_with_the_right_one(saved):
    file = saved({"name": "Zoe", "predatorType": {"name": "Alleycat"}, "attributes": {"strength": 3}})
    assert "is for v5, and this chronicle plays nwod" in Game("nwod").refusal(f"import {file}")
    game = Game("v5")
    game.play(f"import {file}")
    assert game.sheet("zoe")["attributes"]["strength"] == 3


@pytest.mark.parametrize("typed", ["{}/my zoe.json", "'{}/my zoe.json'", '"{}/my zoe.json"', "{}/my\\ zoe.json"])
@pytest.mark.parametrize("name", ["", " as Ada", ' as "Ada"'])
def test_a_path_may_be_typed_or_dropped_on_the_terminal(game, saved, typed, name):
    game.play("import " + typed.format(saved(ZOE, "my zoe.json").parent) + name)
    assert game.sheet("ada" if name else "zoe")["attributes"]["strength"] == 3


def test_a_character_with_no_name_takes_the_files(game, saved):
    import_character(game.table, saved({**ZOE, "name": " "}, "Night Porter.json"))
    assert game.sheet("night")["name"] == "Night Porter"


def test_typing_an_import_reads_nothing(game):
    assert game.view().preview("import /no/such/file.json").error == ""


def test_a_whole_number_written_with_a_point_is_a_whole_number(saved):
    read = files.read_json_object(saved(b'{"range": 30.0, "weight": 1.5}'))
    assert repr(read) == "{'range': 30, 'weight': 1.5}"


def test_the_sheet_comes_in_clean_and_within_the_limits(game, saved):
    result = import_character(game.table, saved({**ZOE, "name": "Zoe\x1b[31m\ud800", "notes": "x" * 30_000}))
    held = game.who("zoe").sheet
    assert held["name"] == "Zoe[31m"
    assert len(held["notes"]) == limits.TEXT
    assert "more text than a sheet's notes can hold" in result.replies[0]
    assert "Cut here" in held["notes"]
    assert "Haven: a barge" in held["notes"]


@pytest.mark.parametrize(
    ("name", "path", "value", "reason"),
    [
        ("wod5e-4", ("system", "abilities"), {}, "no Attributes were found"),
        ("wod5e-opponent", ("system",), {"health": {}, "standarddicepools": {"physical": {"value": 1}}}, "1 die"),
        ("wod20-oldest", ("data",), {"attributes": {"wits": {"value": 1}}, "health": {"bruised": {}}}, "above 1"),
        ("wod20-oldest", ("data",), {"attributes": {"wits": {"value": 3}}, "health": {"bruised": {}}}, "only 1 of"),
    ],
)
def test_a_nearly_empty_sheet_is_refused_with_the_reason(saved, name, path, value, reason):
    refusal = Game("v20" if "20" in name else "v5").refusal(f"import {saved(changed(save(name), path, value))}")
    assert "nearly empty" in refusal
    assert reason in refusal


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>One &amp; two</p><ul><li>a</li><li>b</li></ul>", "One & two\n- a\n- b"),
        ("1 < 2<script>x()</script>", "1 < 2"),
        ("See @UUID[Item.abc]{the barge}&#27;", "See the barge"),
    ],
)
def test_html_becomes_plain_lines(markup, text):
    assert plain_text(markup) == text
