"""Help, the palette, appearance and remapped keys."""

from pathlib import Path

import pytest

from gloaming.tui.actions import ACTIONS
from gloaming.tui.config import load_config, user_folder
from gloaming.tui.keymap import key_problems
from gloaming.tui.shortcuts import SHORTCUTS
from support.app import Sitting
from support.toy import toy_game


@pytest.fixture
def game():
    return toy_game()


def configure(text):
    user_folder("config").mkdir(parents=True, exist_ok=True)
    (user_folder("config") / "config.toml").write_text(text)


def test_no_two_actions_share_an_id_or_a_key_on_one_screen():
    assert len({action.id for action in ACTIONS}) == len(ACTIONS)
    keys = [(screen, key) for action in ACTIONS for screen in action.screens for key in action.keys.split()]
    assert len(set(keys)) == len(keys)


def test_every_action_has_something_to_run(game):
    sitting = Sitting(game)
    sitting.open_chronicle = None
    for action in ACTIONS:
        if action.id not in SHORTCUTS:
            [screen_key] = action.screens
            sitting.workspace.show(screen_key)
            assert hasattr(sitting.workspace.screen, f"do_{action.id}")


def test_help_has_this_screens_keys_the_roll_line_and_the_seats_commands(game):
    sam = Sitting(game, "sam", (120, 60)).press("f3", "f1", "tab")
    assert "attack: Hit someone" in sam.text
    assert "Nothing at all" in sam.press("tab").row_with("edge")
    assert "roll [POOL]" in sam.press("tab").text
    assert "Help ─" not in sam.press("escape").text


def test_the_palette_puts_a_command_in_the_line(game):
    assert Sitting(game).press("ctrl+p").type("heal").press("enter").line == "heal "


def test_the_palette_runs_another_screens_action_there(game):
    storyteller = Sitting(game).press("ctrl+p").type("search").press("enter")
    assert storyteller.workspace.screen.key == "log"
    assert "in the whole log" in storyteller.text


@pytest.mark.parametrize("word", ["spawn", "import", "close chronicle", "screenshot"])
def test_the_palette_offers_a_remote_player_nothing_of_the_hosts(game, word):
    assert "Nothing fits." in Sitting(game, "sam", remote=True).press("ctrl+p").type(word).text


def test_appearance_is_chosen_for_each_seat_and_remembered(game):
    sam = Sitting(game, "sam", remote=True).press("ctrl+p").type("appearance").press("enter")
    sam.press("right", "down", "left", "down", "right", "enter")
    assert Sitting(game, "sam", remote=True).appearance.appearance == ("contrast", "none", True)
    assert Sitting(game, "kit", remote=True).appearance.appearance == ("gloaming", "auto", False)
    assert Sitting(game).appearance.appearance == ("gloaming", "auto", False)


def test_a_remapped_key_works_and_is_shown_and_the_old_one_is_free(game):
    configure('[keys]\nundo = "z"\nlog = ["F3", "L"]\ncommand_attack = "n"')
    game.play("fight mara=5 rook=3", "damage mara 1")
    storyteller = Sitting(game).press("escape", "u")
    assert "z Undo" in storyteller.text
    assert game.table.log.last_id == 2
    assert storyteller.press("z", "n").line == "mara: attack rook"
    assert game.sheet("mara")["health"]["light"] == 0
    assert storyteller.press("f3").workspace.screen.key == "log"


def test_the_hosts_keys_and_glyphs_do_not_reach_a_remote_seat(game):
    configure('ascii = true\n[keys]\nlog = "f12"')
    sam = Sitting(game, "sam", remote=True)
    assert "F4 Log" in sam.text
    assert not sam.appearance.look.ascii


def test_a_wrong_setting_is_named_and_the_rest_still_count():
    configure('system = "V20"\ncolors = 256\nbell = "no"\nthem = "x"\n[keys]\nundoo = "z"\nundo = "f oo"\nredo = 3')
    config = load_config()
    assert config.system == "v20"
    assert config.colours == "256"
    assert config.bell
    problems = " ".join([*config.problems, *key_problems(ACTIONS, config.keys)])
    for words in ("bell must be true or false", "no setting “them”", "key for redo", "action “undoo”", "key “f oo”"):
        assert words in problems


def test_a_broken_config_is_named_with_its_line():
    configure("\ntheme = ")
    assert "config.toml: Invalid value" in load_config().problems[0]


def test_the_manual_names_every_action_and_its_config_is_right():
    manual = (Path(__file__).parents[3] / "docs" / "customising.md").read_text()
    assert [one.id for one in ACTIONS if f"`{one.id}`" not in manual and not one.id[-1].isdigit()] == []
    configure(manual.split("```toml")[1].partition("```")[0])
    assert [*load_config().problems, *key_problems(ACTIONS, load_config().keys)] == []
