from contextlib import closing

import pytest

from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.table.opening import check_chronicle, create_chronicle, open_table
from support import Game


@pytest.fixture
def game():
    return Game("v5", mara="player = 'sam'\nhunger = 0", wen="player = 'kit'\nadvantages = { haven = 3 }", rook="")


def shown(game, seat=""):
    return game.table.run(game.seat(seat), "coterie").replies[0]


def test_every_players_character_has_the_higher_of_their_own_and_the_shared_dots(game):
    game.play("coterie add haven 2", seat="sam")
    assert [game.who(name).rating("haven") for name in ("mara", "wen", "rook")] == [2, 3, 0]
    assert game.who("mara").base("haven") == 0
    game.play("set rook player kit", "set mara player none")
    assert [game.who(name).rating("haven") for name in ("mara", "rook")] == [0, 2]
    game.play("coterie remove haven")
    assert game.who("rook").rating("haven") == 0


@pytest.mark.parametrize(("merit", "pool"), [("lien", "charisma + etiquette"), ("portillon", "wits + awareness")])
def test_the_domain_offers_its_dots(game, merit, pool):
    game.play(f"coterie add {merit} 2")
    assert game.roll(f"mara: {pool} dice 6").successes == 1
    assert game.roll(f"mara: {pool} {merit} dice 6 6 6").successes == 3


def test_a_flaw_goes_among_the_flaws_and_a_merit_starts_at_its_least_dots(game):
    game.play("coterie add enemy (police) 2", "coterie add flaw Leaky Roof", "coterie add stunning")
    assert game.table.state["table"]["coterie"] == {
        "flaws": {"enemy_police": 2, "leaky_roof": 1},
        "advantages": {"stunning": 4},
    }


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("coterie add strength 3", "each character's own"),
        ("coterie add haven 9", "from 0 to 5 dots"),
        ("coterie add haven -1", "from 0 to 5 dots"),
        ("coterie add 3", "Name the merit"),
        ("coterie remove haven", "has no “haven”"),
        ("boon major to for nothing", "Say to whom"),
        ("settle 4", "no boon 4"),
    ],
)
def test_a_slip_is_refused_with_its_cause(game, line, cause):
    assert cause in game.refusal(line)


def test_a_misspelt_merit_is_pointed_out(game):
    assert "Did you mean Haven?" in game.table.run(STORYTELLER, "coterie add havn").replies[0]


def test_tenets_are_added_once_and_removed_by_number(game):
    game.play("tenet Never kill", "tenet Keep your word")
    assert "already" in game.refusal("tenet never kill")
    game.play("coterie remove tenet 1")
    assert game.table.state["table"]["coterie"]["tenets"] == ["Keep your word"]
    assert "Tenet 1: Keep your word" in shown(game)


def test_a_settled_boons_number_is_not_used_again(game):
    game.play("boon major to the Prince for a pardon", "boon minor from the Harpy", "settle 2", "boon life from Wen")
    assert shown(game).splitlines()[-2:] == [
        "  Boon 1: Major boon owed to the Prince for a pardon",
        "  Boon 3: Life boon held from Wen",
    ]


def test_a_boon_keeps_a_hidden_name_until_it_is_revealed(game):
    game.play("boon major to rook for a pardon")
    assert "owed to Rook" in shown(game)
    assert "owed to someone" in shown(game, "sam")
    game.play("settle 1", seat="sam")
    game.play("undo", seat="sam")
    assert "rook" not in game.log("sam").lower()
    game.play("reveal rook")
    assert "owed to Rook" in shown(game, "sam")


def test_a_player_learns_nothing_by_guessing_a_hidden_name(game):
    game.play("boon minor to rook", "boon minor to {@rook}", seat="sam")
    assert shown(game, "sam").splitlines()[-2:] == [
        "  Boon 1: Minor boon owed to rook",
        "  Boon 2: Minor boon owed to {@rook}",
    ]


def test_the_sheet_is_saved_and_read_back_with_no_problem(tmp_path):
    create_chronicle(tmp_path, "v5")
    lines = ["coterie name Night Shift", "coterie domain the docks", "coterie add chasse 2", "tenet Never kill"]
    with closing(open_table(tmp_path)) as table:
        for line in [*lines, "npc Prince 6", "boon major to prince for a pardon"]:
            table.run(STORYTELLER, line)
        before = table.view(STORYTELLER).group_sheet()
    assert check_chronicle(tmp_path) == []
    with closing(open_table(tmp_path)) as table:
        assert table.view(STORYTELLER).group_sheet() == before
    assert before.title == "Night Shift"
