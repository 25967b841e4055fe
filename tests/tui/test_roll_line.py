import pytest

from gloaming.engine.systems.framework.declaration import command
from gloaming.tui.config import user_folder
from support import Game
from support.app import Sitting, talk
from support.toy import toy_game


@pytest.fixture
def game():
    return toy_game()


@pytest.fixture
def sam(game):
    return Sitting(game, "sam")


def test_the_pool_and_its_odds_are_spelled_out_while_typing(game, sam):
    sam.type("str+brawl")
    assert "Strength 2 + Brawl 1 = 3 dice" in sam.text
    assert "88% to win" in sam.text
    assert game.table.log.last_id == 0


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@pytest.mark.parametrize("screen", ["f2", "f3", "f4"])
def test_a_result_is_in_sight_on_every_screen(game, size, screen):
    sam = Sitting(game, "sam", size).press(screen).type("str+brawl dice 6 5 1").press("enter")
    assert "6• 5• 1  2 successes" in sam.text
    assert sam.line == ""


def test_a_mistake_is_explained_and_the_text_is_kept(sam):
    sam.enter("str+brawk")
    assert "Did you mean Brawl?" in sam.text
    assert sam.line == "str+brawk"


def test_when_the_faces_run_out_the_rest_can_be_typed_on(game, sam):
    sam.enter("str+brawl dice 6 5")
    assert sam.line == "str+brawl dice 6 5 "
    assert game.table.log.last_id == 0
    sam.type("4").press("enter")
    assert game.table.log.get(1).rolls[0].faces == [6, 5, 4]


def test_tab_completes_and_then_cycles(sam):
    assert sam.type("dex+br").press("tab").line == "dex+brawl"
    sam.press("ctrl+u").type("dex+stre")
    assert [sam.press("tab").line for _ in range(3)] == ["dex+strength", "dex+streetwise", "dex+strength"]


def test_completion_never_offers_a_player_a_hidden_name(game, sam):
    assert Sitting(game).type("attack vi").press("tab").line == "attack victor"
    assert sam.type("attack vi").press("tab").line == "attack vi"


def test_history_walks_the_lines_that_begin_with_what_is_typed(sam):
    sam.enter("say one", "str", "say two")
    assert [sam.press(key).line for key in ("up", "up", "down", "down")] == ["say two", "str", "say two", ""]
    assert sam.type("say").press("up", "up").line == "say one"


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        (["ctrl+w"], "say 夜 "),
        (["home", "delete"], "ay 夜 falls"),
        (["ctrl+left", "backspace", "x"], "say 夜xfalls"),
        (["ctrl+a", "ctrl+right", "ctrl+k"], "say"),
        (["ctrl+c"], ""),
    ],
)
def test_the_line_is_edited_as_in_a_shell(sam, keys, line):
    assert sam.type("say 夜 falls").press(*keys).line == line


def test_letters_are_text_in_the_line_and_actions_after_escape(game, sam):
    sam.enter("damage mara 1").type("u")
    assert sam.line == "u"
    assert game.sheet("mara")["health"]["light"] == 1
    assert " LINE " in sam.text
    sam.press("escape", "u")
    assert sam.line == "u"
    assert game.sheet("mara")["health"]["light"] == 0
    assert " KEYS " in sam.text
    assert sam.press(":", "p").line == "up"


def test_a_paste_is_neither_played_nor_taken_for_keys(game, sam):
    sam.press("escape").shell.paste("say a\x1b[2J\r\nundo\n")
    assert sam.line == "say a[2J undo"
    assert game.table.log.last_id == 0


def test_a_paste_that_is_too_long_is_refused_and_not_cut(game, sam):
    sam.enter("say " + "x" * 5000)
    assert "A line has at most 2000 characters." in sam.text
    assert game.table.log.last_id == 0


def test_a_full_stop_repeats_the_last_roll_as_the_same_character(game):
    storyteller = Sitting(game).enter("str+dex", "say hello").press("tab", "escape", ".")
    assert [roll.name for entry in game.table.log.forwards() for roll in entry.rolls] == ["Ines", "Ines"]
    assert storyteller.workspace.selected == "mara"


def test_repeating_real_dice_asks_for_new_faces(game, sam):
    sam.enter("str dice 6 6").press("escape", ".")
    assert sam.line == "str dice "
    assert game.table.log.last_id == 1


def test_a_number_key_makes_its_saved_roll(game, sam):
    sam.enter("save punch str+brawl").press("escape")
    assert "1 punch" in sam.text
    sam.press("1")
    assert game.table.log.get(2).rolls[0].pool.total == 3
    assert "No roll is on key 2" in sam.press("2").text


def test_r_rerolls_for_whoever_rolled():
    game = Game("v5", ada="", mara="attributes.strength = 3")
    Sitting(game).enter("mara: strength dice 2 3 4").press("escape", "r")
    assert game.table.log.get(2).link == ("amend", 1)
    assert game.sheet("mara")["willpower"]["superficial"] == 1


def test_r_is_no_key_where_the_rules_have_no_reroll(sam):
    assert "Re-roll" not in sam.press("escape", "?").text


def test_one_key_lets_the_storyteller_force_what_a_rule_refused(game, sam):
    game.play("fight rook=5 mara=1")
    assert "overrules" not in sam.enter("attack rook").press("ctrl+f").text
    storyteller = Sitting(game).enter("mara: attack rook")
    assert "^f overrules it" in storyteller.text
    assert game.table.log.last_id == 1
    storyteller.press("ctrl+f")
    assert game.table.log.get(2).forced
    assert storyteller.line == ""


def test_y_copies_the_latest_result(sam):
    sam.enter("str dice 6 1").press("escape", "y")
    assert sam.clipboard.startswith("Mara · Strength · 6 1 · 1 success")


def test_a_long_reply_stays_through_news_and_can_be_copied_and_read_again(game):
    lines = ["Send this:", "  ssh -C -p 2222 sam@example.org", "  Passphrase: owl-moth-ash"]
    game.table.add_commands([command("ticket", "Reply at length")(lambda play: play.reply("\n".join(lines))).command])
    storyteller = Sitting(game, size=(80, 24)).enter("ticket").press("down", "ctrl+k")
    game.play("say meanwhile")
    assert "\n".join(lines) in storyteller.text
    assert storyteller.clipboard == "\n".join(lines)
    assert "owl-moth-ash" not in storyteller.press("escape").text
    assert "owl-moth-ash" in storyteller.press("ctrl+p").type("last reply").press("enter").text


@pytest.mark.parametrize("remote", [False, True])
def test_a_fault_in_a_command_is_logged_and_play_goes_on(game, remote):
    def boom(play):
        raise KeyError("the prince's haven")

    game.table.add_commands([command("boom", "Fail")(boom).command])
    sam = Sitting(game, "sam", (200, 40), remote=remote, faults=True).enter("boom")
    assert "Something went wrong" in sam.text
    assert "haven" not in sam.text
    assert ("errors.log" in sam.text) != remote
    assert "the prince's haven" in (user_folder("state") / "errors.log").read_text()
    sam.press("ctrl+u").enter("say still here")
    assert talk(game) == ["still here"]


def test_q_asks_before_it_quits(sam):
    assert not sam.press("escape", "q", "j", "q").has_left
    assert sam.press("q").has_left


def test_a_letter_with_no_action_says_how_to_get_back_to_the_line(sam):
    assert "To type a line, press :" in sam.press("escape", "z").text


@pytest.mark.parametrize("word", ["quit", "Exit", "q"])
def test_a_typed_quit_is_told_the_key(sam, word):
    assert "To quit, press ^q, or Esc and then q twice." in sam.enter(word).text
    assert sam.line == ""
    assert not sam.has_left
