"""Packs as files of a chronicle."""

import pytest

from gloaming.engine.model import limits
from gloaming.engine.model.seat import STORYTELLER

RING = "[[gear]]\nname = 'Ring'\neffects = [{{ on = 'strength', dice = {} }}]\n"
ANN = "name = 'Ann'\nplayer = 'sam'\ngear = ['Ring']\n"


@pytest.fixture
def night(chronicle):
    return chronicle().write("characters/ann.toml", ANN).write("packs/relics.toml", RING.format(2))


def bonus(night):
    return night.play("ann: strength").rolls[0].roll.pool.total - 1


def test_a_later_pack_wins_by_name_and_the_chronicle_over_all(night):
    assert bonus(night.open()) == 2
    assert bonus(night.write("packs/awe.toml", RING.format(1)).open()) == 2
    assert bonus(night.write("packs/zeal.toml", RING.format(3)).open()) == 3
    assert bonus(night.write("chronicle.toml", RING.format(4)).open()) == 4
    assert night.check() == []


def test_a_rows_keys_and_numbers_are_read_as_people_write_them(chronicle):
    row = "[[Powers]]\nName = 'Hush'\nLevel = '2'\nObvious = 'yes'\nEnded-By = 'attack'\nuse.lasts = 'scene'"
    night = chronicle("nwod").write("packs/quiet.toml", row).open()
    hush = night.table.tables["powers"].row("hush")
    assert hush["level"] == 2
    assert hush["obvious"] is True
    assert hush["ended_by"] == "attack"
    assert night.check() == []


def test_an_empty_list_of_effects_takes_them_away(night):
    assert bonus(night.write("chronicle.toml", "[[gear]]\nname = 'Ring'\neffects = []").open()) == 0
    assert night.check() == []


def test_an_edit_during_play_is_taken_in_and_only_the_storyteller_reads_of_it(night):
    night.open().write("packs/relics.toml", RING.format(5) + "[[gear]]\nname = 'Cup'").table.poll()
    assert [(change.doc, change.path[:2]) for change in night.last_edits()] == [
        ("packs/relics", ("gear", "#ring")),
        ("packs/relics", ("gear", "#cup")),
    ]
    assert "gear Ring changed and gear Cup added" in night.last_words()
    assert night.last_words(night.table.seat("sam")) is None
    assert bonus(night) == 5


def test_a_pack_comes_and_goes_during_play(night):
    night.open().write("packs/zeal.toml", RING.format(3)).table.poll()
    assert {(change.doc, change.before) for change in night.last_edits()} == {("packs/zeal", None)}
    assert "added" in night.last_words()
    assert bonus(night) == 3
    (night.path / "packs/zeal.toml").unlink()
    night.table.poll()
    assert {(change.doc, change.after) for change in night.last_edits()} == {("packs/zeal", None)}
    assert "removed" in night.last_words()
    assert bonus(night) == 2


def test_undo_takes_back_an_edit_and_keeps_the_comments(night):
    night.open().write("packs/relics.toml", "# Found in the crypt\n" + RING.format(5)).table.poll()
    night.play("undo 1")
    assert bonus(night.open()) == 2
    assert "# Found in the crypt" in night.read("packs/relics.toml")


def test_undoing_a_new_pack_puts_its_file_by_and_redo_brings_it_back(night):
    text = "# Mine\n" + RING.format(3)
    night.open().write("packs/zeal.toml", text).table.poll()
    night.play("undo 1")
    assert not (night.path / "packs/zeal.toml").exists()
    night.play("redo")
    assert night.read("packs/zeal.toml") == text


def test_a_broken_pack_keeps_its_last_good_version_even_after_a_restart(night):
    night.open().write("packs/relics.toml", "[[gear]]\nname = Ring").table.poll()
    assert [(one.file, one.line, one.warning) for one in night.table.problems] == [("packs/relics.toml", 2, False)]
    assert bonus(night) == 2
    assert bonus(night.open()) == 2
    night.write("packs/relics.toml", RING.format(4)).table.poll()
    assert night.table.problems == []
    assert bonus(night) == 4


def test_a_pack_that_was_broken_while_the_table_was_closed_is_left_out(night):
    assert bonus(night.write("packs/relics.toml", "[[gear").open()) == 0
    assert [problem.file for problem in night.table.problems] == ["packs/relics.toml"]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("[[weapons]]\nname = 'Axe'\ndamage = 'much'", 3, "weapons “Axe”: “damage” is “much”"),
        ("[[conditions]]\nuntil = 'scene'", 1, "no name"),
        ("[[conditions]]\nname = 'Wet'\n[[conditions]]\nname = 'wet'", 4, "twice"),
        ("[[templates]]\nname = 'Rat'\nhunger = 9", 3, "from 0 to 5"),
        ("[powers]\nname = 'Glare'", 1, "double brackets"),
        ("[[power]]\nname = 'Glare'", 1, "Did you mean powers"),
        ("[[advantages]]\nname = 'Herd'", 1, "Did you mean merits"),
        ("[[spells]]\nname = 'Glare'", 1, "no list of v5"),
        ("[house_rules]\nentered_dice = false", 1, "Move it to chronicle.toml"),
        ("title = { a = 1 }", 1, "text in quotes"),
    ],
)
def test_a_wrong_value_is_a_warning_and_the_rest_loads(night, text, line, words):
    (problem,) = night.write("packs/relics.toml", f"{text}\n{RING.format(2)}").check()
    assert problem.line == line
    assert problem.warning
    assert words in problem.message
    assert bonus(night.open()) == 2


@pytest.mark.parametrize(("system", "dice"), [("'v20'", 0), ("'V5'", 2), ("['nwod', 'v5']", 2), ("'d20'", 0)])
def test_a_pack_for_another_system_is_pointed_out_and_not_applied(night, system, dice):
    night.write("packs/relics.toml", f"system = {system}\n{RING.format(2)}").open()
    assert bonus(night) == dice
    assert ["not applied" in problem.message for problem in night.table.problems] == ([] if dice else [True])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        pytest.param("#" * limits.PACK_BYTES, "at most 500,000 bytes", id="large"),
        pytest.param("[[powers]]\nname = 'a'\neffects = " + "[" * 20 + "1" + "]" * 20, "nest at most", id="deep"),
        pytest.param(f"merits = {[f'm{n}' for n in range(limits.LIST + 1)]}", "Shorten it to 1,000", id="long"),
    ],
)
def test_a_pack_past_a_limit_is_refused(night, text, words):
    (problem,) = night.write("packs/relics.toml", f"{text}\n{RING.format(2)}").check()
    assert not problem.warning
    assert words in problem.message
    assert bonus(night.open()) == 0


def test_packs_past_the_most_are_not_read(night):
    for number in range(limits.PACKS):
        night.write(f"packs/z{number:02}.toml", RING.format(number))
    (problem,) = night.check()
    assert problem.file == "packs/z49.toml"
    assert "at most 50 packs" in problem.message
    assert bonus(night.open()) == 48


@pytest.mark.parametrize("file", ["zeal.toml.txt", "zeal.TOML", "zeal (Sam's conflicted copy).toml"])
def test_a_file_that_is_not_read_is_pointed_out(night, file):
    assert [problem.file for problem in night.write(f"packs/{file}", RING.format(3)).check()] == [f"packs/{file}"]
    assert bonus(night.open()) == 2


def test_a_file_that_is_called_packs_does_no_harm(chronicle):
    night = chronicle().write("packs", "The werewolf packs of the north").open()
    assert night.table.run(STORYTELLER, "say hello").entry
    assert night.check() == []
