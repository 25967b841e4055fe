"""A newer save of a character who is in play."""

import pytest

from support import Game
from support.desk import replies
from support.saves import FOLDER, SAVES, changed, save, system_of, written

OLDER = FOLDER / "progeny-8.json"


@pytest.fixture
def game():
    game = Game("v5", rook='player = "kit"')
    game.play(f"import {OLDER}", "set odile player sam", "set odile hunger 5", "damage odile 2 aggravated")
    game.play("condition odile prone", "set odile athletics 3", "add odile weapon knife", "xp odile 9")
    return game


@pytest.fixture
def newer(tmp_path):
    data = changed(changed(save("progeny-8"), ("attributes", "wits"), 3), ("ephemeral", "hunger"), 0)
    data["disciplines"][2] = {"name": "Heightened Senses", "discipline": "auspex", "level": 1}
    data["skillSpecialties"] = [{"skill": "craft", "name": "Lead"}]
    return written(tmp_path, {**data, "experience": 20, "notes": "Owes two boons"})


def test_importing_it_shows_what_would_change_and_changes_nothing(game, newer):
    before = game.who("odile").sheet
    said = replies(game, f"import {newer}").split("\n")
    assert game.who("odile").sheet == before
    assert [line for line in said if line.startswith("- ")] == [
        "- Wits: 2 → 3",
        "- Gains the specialty Craft (Lead)",
        "- Blood Sorcery: 2 → 1",
        "- Auspex: 0 → 1",
        "- Gains the power Heightened Senses",
        "- Notes: the file's are new, and the table's own lines stay",
        "- Loses the specialty Craft (Glass)",
        "- Loses the power Ember Tongue",
    ]


@pytest.mark.parametrize("lines", [["import {}", "answer update"], ["reimport {}"], ["import {}", "reimport {}"]])
def test_an_update_keeps_the_state_of_play_and_what_play_added(game, newer, lines):
    before = game.who("odile").sheet
    game.play(*(line.format(newer) for line in lines))
    after = game.who("odile").sheet
    for key in ("player", "hunger", "health", "conditions", "skills", "weapons", "experience", "ledger"):
        assert after[key] == before[key]
    assert after["attributes"]["wits"] == 3
    assert after["specialties"]["craft"] == ["Lead"]
    assert "Ember Tongue" not in str(after)
    assert not game.view().prompts


def test_an_update_can_be_declined_or_undone(game, newer):
    before = game.who("odile").sheet
    game.play(f"import {newer}", "answer keep")
    assert game.who("odile").sheet == before
    game.play(f"reimport {newer}", "undo")
    assert game.who("odile").sheet == before


def test_what_play_took_away_does_not_come_back_and_the_tables_notes_stay(game, newer):
    game.play("remove odile power cloud memory", "set odile notes Seen at the docks", f"reimport {newer}")
    assert game.who("odile").item("powers", "Cloud Memory") is None
    assert "Owes two boons" in game.who("odile").sheet["notes"]
    assert game.who("odile").sheet["notes"].endswith("Seen at the docks")


def test_no_player_learns_of_the_hosts_files(game, newer):
    game.play(f"import {newer}", "answer update")
    for seat in ("sam", "kit"):
        assert newer.name not in game.log(seat) + str(game.shown(seat))


def test_a_sheet_that_was_not_imported_loses_nothing(newer):
    game = Game("v5", odile='name = "Odile Ferrant"\nnotes = "Mine"\nskills.melee = 4\nweapons = [{ name = "axe" }]')
    game.play(f"reimport {newer}")
    who = game.who("odile")
    assert who.rating("melee") == 4
    assert who.rating("wits") == 3
    assert who.holds("axe")
    assert who.sheet["notes"].endswith("Mine")


def test_a_renamed_character_is_named_in_the_line(game, newer):
    game.play("rename odile Glazier")
    assert "no character named Odile Ferrant" in game.refusal(f"reimport {newer}")
    assert "Glazier came from the same save" in replies(game, f"import {newer}")
    game.play("undo", f"import {newer} as Glazier", "answer update")
    assert game.who("glazier").rating("wits") == 3


@pytest.mark.parametrize("name", SAVES)
def test_the_same_file_again_has_nothing_new_and_may_make_a_twin(name):
    game, line = Game(system_of(name)), f"import {FOLDER / name}.json"
    game.play(line)
    assert "already, and this file has nothing new" in game.refusal(line)
    game.play(f"{line} as Twin")
    assert len(game.view().cast) == 2
