import io
import json
import tomllib
from pathlib import Path

import platformdirs
import pytest

from gloaming.tui.cli import main
from gloaming.tui.config import user_folder


@pytest.fixture
def gloaming(capsys, monkeypatch):
    def call(*words, stdin=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(stdin))
        status = main(list(map(str, words)))
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()] if "--json" in words else out, err

    return call


@pytest.fixture
def folder(gloaming, tmp_path):
    folder = tmp_path / "night market"
    gloaming("new", folder, "--system", "v5")
    (folder / "characters/mara.toml").write_text('name = "Mara Voss"\nplayer = "sam"\n[attributes]\nstamina = 2\n')
    (folder / "characters/rook.toml").write_text('name = "Rook"\n')
    return folder


def test_roll_takes_its_line_as_words_around_the_flags(gloaming):
    status, [roll], _ = gloaming("roll", "3", "--json", "diff", "2", "dice", "6", "7", "1")
    assert status == 0
    assert roll["dice"] == [6, 7, 1]
    assert roll["successes"] == 2
    assert roll["outcome"] == "success"


@pytest.mark.parametrize("line", [["-1", "dice", "3", "4"], ["-1 dice 3 4"], ["-2+1", "dice", "3", "4"]])
def test_a_pool_may_start_with_a_minus(gloaming, line):
    assert gloaming("roll", "--system", "coterie", "--json", *line)[1][0]["total"] == 6


def test_roll_goes_on_past_a_refusal_and_then_exits_1(gloaming):
    status, results, _ = gloaming("roll", "--json", stdin="\ufeff1 dice 6\r\n\n# a comment\n201\n1 dice 2\n")
    assert status == 1
    assert len(results) == 3
    assert [place for place, result in enumerate(results) if "error" in result] == [1]


def test_a_seed_repeats_the_dice(gloaming):
    assert (
        gloaming("roll", "--seed", 4, "20")
        == gloaming("roll", "--seed", 4, "20")
        != gloaming("roll", "--seed", 5, "20")
    )


def test_odds_add_up_to_one(gloaming):
    _, [odds], _ = gloaming("odds", "--json", "2 diff 2")
    assert sum(odds["outcomes"].values()) == pytest.approx(1)
    assert odds["win"] == pytest.approx(0.25)
    assert "25% to win" in gloaming("odds", "2 diff 2")[1]


@pytest.mark.parametrize(
    "words", [["roll", "--system", "dnd"], ["fly"], ["log"], ["roll", "--loud"], ["check", "a", "b"]]
)
def test_a_wrong_call_exits_2(gloaming, words):
    with pytest.raises(SystemExit) as stopped:
        gloaming(*words)
    assert stopped.value.code == 2


def test_run_stops_at_the_first_refusal_and_keeps_what_came_before(gloaming, folder):
    status, results, _ = gloaming("run", folder, "--json", "damage mara 2", "damage nobody 1", "damage mara 1")
    assert status == 1
    assert len(results) == 2
    assert "error" in results[-1]
    health = gloaming("show", folder, "mara", "voss", "--json")[1][0]["health"]
    assert health == {"boxes": 5, "superficial": 2, "aggravated": 0, "penalty": 0}


def test_undo_works_across_runs(gloaming, folder):
    for line in ("damage mara 2", "undo", "redo", "undo"):
        assert gloaming("run", folder, line)[0] == 0
    assert gloaming("show", folder, "mara", "--json")[1][0]["health"]["superficial"] == 0


def test_a_players_seat_sees_and_does_only_its_own(gloaming, folder):
    gloaming("run", folder, "rook: wits", "say Good evening")
    assert [entry["text"] for entry in gloaming("log", folder, "--as", "sam", "--json")[1]] == [
        "storyteller: Good evening"
    ]
    assert "Rook" in gloaming("show", folder)[1]
    assert "Rook" not in gloaming("show", folder, "--as", "sam")[1]
    assert gloaming("run", folder, "--as", "sam", "npc thug 3")[0] == 1
    assert "no seat “eve”" in gloaming("show", folder, "--as", "eve")[2]


def test_a_sheet_and_the_log_print_as_text(gloaming, folder):
    gloaming("run", folder, "damage mara 1", "fight mara=2 rook=1")
    assert "[/____]" in gloaming("show", folder, "mara")[1]
    assert ">  2 Mara Voss" in gloaming("show", folder)[1]
    assert "Mara Voss takes 1 superficial" in gloaming("log", folder)[1]


def test_check_names_a_broken_file_and_its_line(gloaming, folder):
    assert gloaming("check", folder)[0] == 0
    (folder / "characters/rook.toml").write_text('name = "Rook"\nhunger = = 2\n')
    status, out, _ = gloaming("check", folder)
    assert status == 1
    assert "rook.toml:2" in out


def test_new_never_overwrites(gloaming, folder):
    before = (folder / "chronicle.toml").read_text()
    assert gloaming("new", folder, "--system", "v20")[0] == 1
    assert (folder / "chronicle.toml").read_text() == before


def test_check_says_what_gear_from_no_table_counts_as_and_does_not_fault_it(gloaming, folder):
    gloaming("run", folder, "add mara weapon blunderbuss")
    status, out, _ = gloaming("check", folder)
    assert status == 0
    assert "blunderbuss" in out
    assert "Strength + Melee" in out


def test_new_can_set_the_published_rules(gloaming, tmp_path):
    assert gloaming("new", tmp_path / "c", "--system", "v5", "--rules", "published")[0] == 0
    rules = tomllib.loads((tmp_path / "c/chronicle.toml").read_text())["house_rules"]
    assert rules == {"halve_superficial": True, "willpower_frenzy": True, "free_self_powers": True}
    status, _, err = gloaming("new", tmp_path / "d", "--system", "nwod", "--rules", "published")
    assert status == 1
    assert "only one way" in err
    assert ((tmp_path / "d").exists()) is False


def test_the_app_asks_for_a_terminal(gloaming, folder):
    status, _, err = gloaming("play", folder)
    assert status == 1
    assert "needs a terminal" in err


@pytest.mark.parametrize("chosen", ["", "/srv/config"])
def test_the_config_folder_is_the_platforms(monkeypatch, chosen):
    monkeypatch.setenv("XDG_CONFIG_HOME", chosen)
    assert user_folder("config") == platformdirs.user_config_path("gloaming", appauthor=False)


def test_roll_takes_its_system_from_the_config(gloaming):
    user_folder("config").mkdir(parents=True)
    (user_folder("config") / "config.toml").write_text('system = "v20"')
    assert gloaming("roll", "--json", "2 dice 1 3")[1][0]["outcome"] == "botch"


def test_a_file_is_imported_twice_under_another_name(gloaming, folder):
    save = Path(__file__).parents[2] / "fixtures/imports/progeny-8.json"
    gloaming("import", folder, save)
    assert gloaming("import", folder, save, "--name", "Second Self")[0] == 0
    assert gloaming("show", folder, "second", "--json")[1][0]["name"] == "Second Self"
