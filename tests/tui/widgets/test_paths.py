import pytest

from gloaming.tui.widgets.path_question import PathQuestion
from support import Game
from support.app import Sitting
from support.desk import desk_game


@pytest.fixture
def asking(tmp_path, monkeypatch):
    (tmp_path / "My Saves").mkdir()
    for name in ("My Saves/ada.json", "My Saves/Abel.JSON", "My Saves/about.txt", ".hidden.json"):
        (tmp_path / name).write_text("{}")
    monkeypatch.chdir(tmp_path)
    sitting = Sitting(Game("v5"), size=(80, 24))
    sitting.answers = []
    sitting.workspace.open(PathQuestion(sitting.workspace, "Which", "Where?", sitting.answers.append, ".json"))
    sitting.workspace.refresh()
    return sitting


def test_only_folders_and_files_of_the_kind_are_listed(asking):
    assert "My Saves/" in asking.text
    assert ".hidden" not in asking.text
    assert asking.type("my").press("tab").row_with("ada.json").strip("│ ") == "Abel.JSON  ada.json"


@pytest.mark.parametrize(
    ("keys", "name"),
    [(["tab"], "Abel.JSON"), (["tab", "tab"], "ada.json"), (["shift+tab"], "ada.json"), ([*"ad", "tab"], "ada.json")],
)
def test_tab_takes_each_name_that_fits_in_turn(asking, keys, name):
    asking.type("my").press("tab", *keys, "enter")
    assert asking.answers == [f"My Saves/{name}"]


@pytest.mark.parametrize("path", ["nowhere/", "~nobody-at-all/", "x" * 300 + "/"])
def test_a_folder_that_cannot_be_read_lists_nothing(asking, path):
    asking.shell.paste(path)
    assert "Nothing here fits." in asking.press("tab").text


def test_an_import_that_is_refused_waits_in_the_roll_line(tmp_path):
    sitting = Sitting(desk_game(tmp_path)).press("ctrl+p").type("import a char").press("enter")
    sitting.type("gone.json").press("enter")
    assert sitting.line == "import gone.json"
    assert "gone.json" in sitting.workspace.message.text
