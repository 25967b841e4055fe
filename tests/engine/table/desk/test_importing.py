import json
import os

import pytest

from gloaming.engine.model import limits
from gloaming.engine.table import foreign_files
from gloaming.engine.table.importing import import_character
from gloaming.engine.table.shapes import SystemReader
from support import Game
from support.desk import desk_game

ZOE = {"toy": {"name": "Zoë Hart", "attributes": {"strength": 3}, "notes": "Owes a boon"}, "left": ["Haven: a barge"]}
TEXT = json.dumps(ZOE, ensure_ascii=False, indent=1)


@pytest.fixture
def game():
    return desk_game()


@pytest.fixture
def saved(tmp_path):
    def save(data, name="zoe.json"):
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
        return tmp_path / name

    return save


def test_what_has_no_place_is_said_and_kept_in_the_notes(game, saved):
    result = import_character(game.table, saved(ZOE))
    assert result.entry.text.startswith("Zoë Hart joins the cast from a toy save, hidden")
    assert result.replies == ("1 thing not mapped, and kept in the notes:\n- Haven: a barge",)
    assert game.sheet("zoe")["notes"] == "Owes a boon\n\nNot mapped from a toy save:\n- Haven: a barge"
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
        (b'{"toy": 3}', "is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_character_is_refused_with_the_cause(game, saved, data, cause):
    assert cause in game.refusal(f"import {saved(data)}")


def test_what_is_not_a_file_of_a_sane_size_is_refused_at_once(game, saved, tmp_path, monkeypatch):
    os.mkfifo(tmp_path / "pipe")
    monkeypatch.setattr(foreign_files, "MOST_BYTES", 10)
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


def test_a_character_is_never_overwritten(game, saved):
    file = saved(ZOE, "zoe as of may.json")
    game.play(f"import {file}", "set zoe strength 1")
    assert "named Zoë Hart already" in game.refusal(f"import {file}")
    import_character(game.table, file, "Twin")
    assert [game.sheet(name)["attributes"]["strength"] for name in ("zoe", "twin")] == [1, 3]


@pytest.mark.parametrize("typed", ["{}/my zoe.json", "'{}/my zoe.json'", '"{}/my zoe.json"', "{}/my\\ zoe.json"])
@pytest.mark.parametrize("name", ["", " as Ada", ' as "Ada"'])
def test_a_path_may_be_typed_or_dropped_on_the_terminal(game, saved, typed, name):
    game.play("import " + typed.format(saved(ZOE, "my zoe.json").parent) + name)
    assert game.sheet("ada" if name else "zoe")["attributes"]["strength"] == 3


def test_the_sheet_comes_in_clean_and_in_range(game, saved):
    sheet = {
        "name": "Zoe\x1b[31m\ud800",
        "kind": "unicorn",
        "attributes": {"Strength": "3", "stamina": 99, "dexterity": float("nan")},
        "weapons": [{"name": "Axe", "damage": "lots"}, {"name": "axe", "damage": 2}],
        "notes": "x" * 30_000,
    }
    import_character(game.table, saved({"toy": sheet}))
    held = game.who("zoe").sheet
    assert (held["name"], held["attributes"]) == ("Zoe[31m", {"strength": 3, "stamina": 10})
    assert len(held["notes"]) == limits.TEXT
    for remark in ("Stamina was 99, and is now 10", "“kind” is “unicorn”", "“damage” is “lots”", "Cut here"):
        assert remark in held["notes"]
    reading = SystemReader(game.table.system)("characters/zoe", held)
    assert (reading.doc, reading.findings) == (held, [])


def test_a_character_with_no_name_takes_the_files(game, saved):
    import_character(game.table, saved({"toy": {"name": " "}}, "Night Porter.json"))
    assert game.sheet("night")["name"] == "Night Porter"


def test_typing_an_import_reads_nothing(game):
    assert game.view().preview("import /no/such/file.json").error == ""


def test_a_whole_number_written_with_a_point_is_a_whole_number(saved):
    read = foreign_files.read_json_object(saved(b'{"range": 30.0, "weight": 1.5}'))
    assert repr(read) == "{'range': 30, 'weight': 1.5}"
