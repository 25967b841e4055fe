"""The app writes no sheet that `check` then faults, and says what it makes of words that it does not know."""

from contextlib import closing

import pytest

from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.table.opening import check_chronicle, create_chronicle, open_table
from support import Game
from support.storage import edit


def played(folder, system, *lines):
    create_chronicle(folder, system)
    with closing(open_table(folder)) as table:
        return [table.run(STORYTELLER, line) for line in ("create Ann vampire", *lines)][-1]


@pytest.mark.parametrize(
    ("system", "lines"),
    [
        ("nwod", ["force set ann persuasion 100"]),
        ("v20", ["set ann generation 8", "set ann blood 15", "set ann generation 13"]),
        ("v5", ["set ann hunger 3", "set ann kind mortal"]),
        ("v5", ["set ann stamina 4", "damage ann 7", "set ann stamina 1"]),
    ],
)
def test_an_odd_value_that_came_about_in_play_is_not_faulted(system, lines, tmp_path):
    played(tmp_path / "game", system, *lines)
    assert check_chronicle(tmp_path / "game") == []


def test_another_odd_value_written_by_hand_still_is(tmp_path):
    played(tmp_path / "game", "nwod", "force set ann persuasion 100")
    edit(tmp_path / "game/characters/ann.toml", "[skills]\npersuasion = 100", "[skills]\npersuasion = 50")
    (problem,) = check_chronicle(tmp_path / "game")
    assert "above" in problem.message


def test_gear_in_no_table_is_pointed_out_with_the_nearest_row(tmp_path):
    (reply,) = played(tmp_path / "game", "v5", "add ann weapon old shotgun").replies
    assert "Strength + Melee" in reply
    assert "“shotgun”" in reply
    assert check_chronicle(tmp_path / "game") == []


def test_gear_with_numbers_of_its_own_is_not(tmp_path):
    assert played(tmp_path / "game", "v5", "add ann weapon zzyzx damage 2").replies == ()


def test_a_kind_that_the_system_lacks_is_not_taken_for_a_surname():
    game = Game("v5")
    assert "“mage” is no kind" in game.refusal("create Dante mage player a")
    assert "no kind" in game.table.run(STORYTELLER, "create Tom Hunter").replies[0]
    assert game.play('create "Wyn werewolf"').characters == ("wyn-werewolf",)
