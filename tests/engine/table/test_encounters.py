import shutil
from contextlib import closing
from importlib.resources import files

import pytest

from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.lineup import read_lineup
from gloaming.engine.table.opening import check_chronicle, open_table
from support import Game


def cast(system="v5"):
    return Game(system, mara='player = "sam"', wen='player = "kim"', rook='kind = "mortal"', roxy="")


def prepared(game):
    return game.table.state.get("table", {}).get("encounters", [])


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("mara, wen vs rook, 3 thug", "Mara, Wen vs Rook, 3 thug"),
        ("party versus 2 Thugs and rook", "Mara, Wen vs 2 thug, Rook"),
        ("mara wen vs. 1 rook 2 rook", "Mara, Wen vs Rook, 2 Rook"),
        ("2 cop against mar", "2 cop vs Mara"),
    ],
)
def test_two_sides_are_read_as_people_write_them(typed, read):
    assert read_lineup(cast().table.draft(STORYTELLER), typed).text == read


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("mara vs rok", "no character or template “rok”. Did you mean Rook"),
        ("mara vs ro", "could be Rook or Roxy"),
        ("mara vs thug x3", "“x3”"),
        ("mara vs thug 3", "A name must follow “3”"),
        ("mara vs 0 thug", "1 to 30"),
        ("mara vs 20 thug, 20 cop", "at most 30"),
        ("2 mara vs rook", "only one Mara"),
        ("party vs mara", "Mara is named twice"),
        ("mara, rook", "two sides"),
        ("vs rook", "two sides"),
        ("mara vs rook vs wen", "comes only once"),
    ],
)
def test_no_word_of_a_lineup_is_passed_over(typed, reason):
    assert reason in cast().refusal(f"encounter Ambush with {typed}")
    assert reason in cast().refusal(f"simulate {typed}")


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_encounter_begins_with_all_that_was_prepared_and_one_undo_takes_it_back(system):
    game = cast(system)
    game.play(
        "encounter The van with party vs rook, 2 thug",
        "encounter the van sides Us lot vs The crew",
        "encounter van terrain Wooden stakes, and crates",
        "encounter van stakes Getting away with the van",
    )
    before = game.table.state
    told = game.play("begin van").text
    assert told.index("At stake") < told.index("Order")
    fight = game.table.draft(STORYTELLER).fight
    assert {who_id: fight.labels(who_id)["side"] for who_id in fight.order} == {
        **dict.fromkeys(("mara", "wen"), "Us lot"),
        **dict.fromkeys(("rook", "thug1", "thug2"), "The crew"),
    }
    assert fight.facts == {"Terrain": "Wooden stakes, and crates", "Stakes": "Getting away with the van"}
    assert "A fight is on" in game.refusal("begin van")
    game.play("undo")
    assert game.table.state == before


def test_players_learn_nothing_of_an_encounter():
    game = cast()
    game.play("encounter Betrayal with party vs roxy", "encounter Betrayal stakes Her sire", "undo", "redo")
    game.play("scrap Betrayal", "undo")
    assert game.log("sam") == ""
    assert "Betrayal" not in str(game.shown("sam"))
    for line in ("encounters", "encounter Betrayal", "begin Betrayal", "scrap Betrayal", "simulate Betrayal"):
        assert "Storyteller" in game.refusal(line, seat="sam")
        assert game.view("sam").preview(line[:-3]).completions == ()
    game.play("begin Betrayal")
    assert "Betrayal" not in game.log("sam")


def test_changing_who_fights_keeps_the_rest_and_none_takes_a_thing_away():
    game = cast()
    game.play("encounter Van with mara vs rook", "encounter Van terrain Crates", "encounter Van stakes Blood")
    game.play("encounter van with party, cop vs 2 thugs", "encounter van stakes none")
    assert prepared(game) == [{"name": "Van", "ours": "party, cop", "theirs": "2 thug", "terrain": "Crates"}]
    assert "no encounter “Lorry”" in game.refusal("encounter Lorry terrain Mud")
    game.play("scrap van")
    assert prepared(game) == []


def test_a_renamed_character_is_still_found_and_a_deleted_one_is_named():
    game = cast()
    game.play("encounter Van with mara vs rook, roxy", "rename rook Crow", "delete roxy")
    assert "“Roxy”" in game.refusal("begin van")
    game.play("undo", "begin van")
    assert "Crow" in game.shown()["fight"]["order"]


def test_an_encounter_can_be_written_by_hand_and_check_finds_its_faults(tmp_path):
    folder = shutil.copytree(files("gloaming.sample_chronicles") / "v5", tmp_path / "c")
    assert check_chronicle(folder) == []
    with (folder / "table.toml").open("a") as file:
        file.write('\n[[encounters]]\nname = "Raid"\nours = ["mara", "wen"]\ntheirs = "2 hunter"\n')
        file.write('\n[[encounters]]\nname = "Typo"\nours = "party"\ntheirs = "3 thgu"\n')
    (problem,) = check_chronicle(folder)
    assert "“thgu”" in problem.message
    assert (folder / problem.file).read_text().splitlines()[problem.line - 1 : problem.line + 1].count('name = "Typo"')
    with closing(open_table(folder)) as table:
        table.run(STORYTELLER, "begin raid")
        assert sorted(table.draft(STORYTELLER).fight.order) == ["hunter1", "hunter2", "mara-voss", "wen-sorrel"]
