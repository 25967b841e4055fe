"""`define` and `undefine`."""

from contextlib import closing

import pytest

from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.opening import open_table
from support import Game
from support.lines import sample_copy
from support.toy import toy_game

PACK = """
[[powers]]
name = "Might"
about = "Strong."
use = { cost = { blood = 1 }, pool = "strength", lasts = "scene" }
effects = [{ on = "strength", dice = 2 }]
"""
WET = 'define condition Wet { effects = [{ on = "strength", dice = -1 }], until = "scene" }'


@pytest.fixture
def game():
    return toy_game(PACK)


def rows(game, table="powers"):
    return game.table.state["chronicle"].get(table)


def test_a_new_row_works_at_once_and_is_undone(game):
    before = game.table.state
    game.play(WET, "condition mara wet")
    assert game.view().preview("mara: strength").pool.total == 1
    game.play("undo", "undo")
    assert game.table.state == before


def test_its_preview_is_the_effect_in_words(game):
    assert game.view().preview(WET).text == "Condition Wet: −1 on strength rolls; ends: the end of the scene"


def test_it_is_the_storytellers_alone(game):
    assert "Only the Storyteller" in game.refusal(WET, "sam")
    game.play(WET)
    assert "Only the Storyteller" in game.refusal("undefine condition wet", "sam")
    assert game.log("sam") == ""


def test_a_change_to_an_earlier_row_writes_only_what_differs(game):
    game.play('define power might { about = "Strong.", use = { pool = "strength", lasts = "turn" } }')
    assert rows(game) == [{"name": "Might", "use": {"lasts": "turn"}}]
    game.play('define power might { about = "Very." }')
    assert rows(game) == [{"name": "Might", "about": "Very.", "use": {"lasts": "turn"}}]
    game.play('define power might { about = "Strong.", use.lasts = "scene" }')
    assert rows(game) is None


def test_an_empty_value_takes_a_key_away(game):
    game.play(WET, 'define condition Wet { until = "" }', "define power Might { effects = [], use = { cost = {} } }")
    assert "until" not in rows(game, "conditions")[-1]
    assert rows(game) == [{"name": "Might", "effects": False, "use": {"cost": {"blood": 0}}}]


def test_what_cannot_be_taken_from_an_earlier_row_is_refused(game):
    assert "“pool”" in game.refusal('define power Might { use.pool = "" }')


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ('Wet { effects = [{ on = "phisical", dice = -1 }] }', "Did you mean physical?"),
        ('Wet { effects = [{ dice = "strenght" }] }', "Did you mean strength?"),
        ("Wet { dice = 1 }", "Put it in: effects"),
        ('Wet { until = "never" }', "never"),
        ("Wet { until = scene }", "no TOML from “scene }”"),
        ("Wet { level = 1.5 }", "whole numbers"),
        ("Wet { about = 2020-01-01 }", "whole numbers"),
        ('Wet { about = "x"', "stops short"),
        ("Wet", "must follow in braces"),
        ("{}", "needs a name"),
        ('Wet { name = "Dry" }', "name once"),
        ("Wet { effects = " + "[" * 900 + "]" * 900 + " }", "too deep"),
        ("Pinned {}", "like that already"),
    ],
    ids=lambda text: text[:30],
)
def test_a_slip_is_refused_with_its_cause(game, row, words):
    assert words in game.refusal(f"define condition {row}")


def test_a_rating_that_only_a_sheet_has_is_no_slip(game):
    line = 'define gear Pin { effects = [{ dice = "old_friends" }] }'
    assert "old_friends" in game.refusal(line)
    game.play("add mara merit old friends 2", line, "add mara gear pin")
    assert game.roll("mara: strength").pool.total == 4


def test_an_escape_code_cannot_be_spelt_into_a_row(game):
    game.play(r'define power Hum { about = "a\u001b[2Jb\u0002rook\u0003" }')
    assert rows(game) == [{"name": "Hum", "about": "a[2Jbrook"}]


def test_undefine_takes_out_only_the_chronicles_own(game):
    assert "cannot be taken out" in game.refusal("undefine power might")
    game.play('define power Might { about = "Very." }', "undefine power might", WET, "condition mara wet")
    assert rows(game) is None
    assert "left on Mara" in game.play("undefine condition wet").text
    assert game.table.tables["conditions"].find("Wet") is None
    assert game.conditions("mara") == ["Wet"]


def test_an_old_saved_roll_keeps_the_word():
    game = Game("v5", ada='rolls = [{ name = "define", line = "wits" }]')
    assert [term.label for term in game.roll("ada: define").pool.terms] == ["Wits"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_reaches_the_file_and_reads_back_the_same(system, tmp_path):
    folder = sample_copy(system, tmp_path)
    file = folder / "chronicle.toml"
    file.write_text("# Ours.\n" + file.read_text())
    with closing(open_table(folder)) as table:
        for line in (
            'define power "Slow Burn" { use = { lasts = "scene" }, effects = [{ dice = 1, name = "Glow" }] }',
            'define power slow burn { effects = [{ at = "turn_end", do = [{ heal = 1 }] }, { dice = 2 }] }',
            'define power slow burn { on.success = [{ say = "It # burns: {@x}" }], use.once = "scene" }',
            'define condition Odd { prevents = "power", about = "Strange." }',
            'define merit Keen { effects = { on = "roll", dice = "dots" } }',
            "undo",
        ):
            table.run(STORYTELLER, line)
            table.flush()
        state, entries = table.state["chronicle"], table.log.last_id
    with closing(open_table(folder)) as table:
        assert table.state["chronicle"] == state
        assert table.log.last_id == entries
        assert table.problems == []
    assert file.read_text().startswith("# Ours.\n")
    assert "Slow Burn" in file.read_text()


def test_a_condition_that_a_power_gives_cannot_be_taken_out_from_under_it():
    game = Game("nwod")
    game.play('define condition Dread { until = "scene" }', 'define power Glare { on.success = [{ give = "Dread" }] }')
    assert "used by Glare" in game.refusal("undefine condition Dread")
    game.play("undefine power Glare", "undefine condition Dread")
    assert "conditions" not in game.table.state["chronicle"]
