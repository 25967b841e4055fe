import pytest

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.table.opening import open_table
from gloaming.sample_chronicles import copy_sample
from gloaming.tui.room import Room
from support import Game
from support.app import Sitting
from support.toy import toy_game


@pytest.fixture
def game():
    game = toy_game()
    game.play("fight mara=5 ines=4 rook=3 victor=2")
    return game


def last_line(game):
    return game.table.log.get(game.table.log.last_id).line


def test_a_fight_is_started_by_ticking_its_combatants():
    game = toy_game()
    storyteller = Sitting(game).press("f3", "escape", "space", "j", "j", "space", "enter")
    assert sorted(game.shown()["fight"]["order"]) == ["Mara", "Rook"]
    assert "Round 1" in storyteller.text


def test_the_table_opens_on_a_fight_that_is_on(game):
    game.play("stakes The van", "side rook Dockers", "next")
    storyteller = Sitting(game, size=(80, 24))
    assert storyteller.row_with(" ▶ ").split()[:3] == ["▶", "4", "Ines"]
    assert "Stakes The van" in storyteller.text
    assert "Dockers" in storyteller.row_with("3 Rook")


def test_an_attack_on_the_first_foe_takes_two_keys_and_shows_its_pool_first(game):
    sam = Sitting(game, "sam").press("escape", "a")
    assert "Strength 2 + Brawl 1 = 3 dice" in sam.text
    assert game.table.log.last_id == 1
    sam.press("enter")
    assert last_line(game) == "mara: attack rook"


def test_a_number_picks_another_target_which_is_remembered(game):
    storyteller = Sitting(game).press("escape", "a", "3", "enter", "n", "n", "n", "n", "a")
    assert game.table.log.get(2).line == "mara: attack victor"
    assert storyteller.line == "mara: attack victor"


@pytest.mark.parametrize(
    ("keys", "line"),
    [(["space", "+", "1"], "mara: attack rook +1"), (["v", "i"], "mara: attack vi"), (["up"], "mara: attack ines")],
)
def test_typing_goes_on_from_the_target_or_replaces_it(game, keys, line):
    assert Sitting(game).press("escape", "a", *keys).line == line


def test_a_blocked_action_stays_in_sight_and_says_why(game):
    kit = Sitting(game, "kit", (80, 24)).press("escape")
    assert "✗ Attack" in kit.text
    assert "✗ It is not Ines's turn." in kit.text
    assert kit.press("a").line == ""


def test_the_storyteller_acts_as_whoever_is_under_the_cursor_and_may_force_it(game):
    storyteller = Sitting(game).press("escape", "j", "j", "a")
    assert "It is not Rook's turn." in storyteller.text
    storyteller.press("ctrl+f")
    assert last_line(game) == "force rook: attack mara"


@pytest.mark.parametrize("size", [(80, 20), (120, 40)])
def test_a_condition_shows_what_it_prevents_modifies_and_what_ends_it(game, size):
    game.play("condition mara stunned", "condition mara pinned", "say now")
    text = Sitting(game, "sam", size).press("escape").text
    assert "Stunned  prevents: action · ends: " in text
    assert "Pinned  modifies: −2" in text


def test_c_gives_a_condition_to_the_combatant_under_the_cursor(game):
    Sitting(game).press("escape", "j", "c").type(" pinned").press("enter")
    assert game.conditions("ines") == ["Pinned"]


def test_a_player_sees_a_word_for_an_opponents_health_and_no_hidden_combatant(game):
    game.play("hide victor", "damage rook 1")
    sam = Sitting(game, "sam")
    assert sam.row_with("3 Rook").split()[:3] == ["3", "Rook", "scratched"]
    assert "2 Victor" not in sam.text


def test_enter_lists_every_action(game):
    Sitting(game, "sam").press("escape", "enter").type("hold").press("enter", "enter")
    assert last_line(game) == "mara: hold"


def test_a_long_order_scrolls_to_the_turn(game):
    game.play("spawn 30 thug", "join thug*=1", *["next"] * 30)
    assert f"1 {game.shown()['fight']['current']}" in Sitting(game, size=(80, 24)).row_with(" ▶ ")


def test_a_long_order_counts_those_out_of_sight_and_shows_who_is_next(game):
    game.play("spawn 20 thug", "join thug*=1", *["next"] * 12)
    rows = Sitting(game, size=(80, 24)).text.splitlines()
    above, below = (word.lstrip("↑↓") for word in rows[2].split()[:2])
    shown = [row for row in rows if "□" in row]
    assert int(above) + len(shown) + int(below) == 24
    assert "▶" in shown[-2]


def test_starting_a_fight_from_the_sheet_shows_it_and_acts_as_its_first():
    storyteller = Sitting(toy_game()).enter("fight rook=5 mara=3")
    assert "Round 1" in storyteller.text
    assert "rook ❯" in storyteller.text


def test_a_small_screen_spells_out_the_conditions_of_whoever_the_cursor_reaches(game):
    game.play("spawn 6 thug", "join thug*=1", "condition ines pinned")
    storyteller = Sitting(game, size=(80, 24)).press("escape")
    storyteller.shell.press("j")
    assert "Pinned  modifies: −2" in storyteller.text


def test_blocked_actions_give_their_lines_to_a_long_order(game):
    game.play("spawn 10 thug", "join thug*=1")
    kit = Sitting(game, "kit", (80, 24))
    assert "✗ It is not Ines's turn." in kit.text
    assert "Attack" not in kit.text
    assert "It is not Ines's turn." in kit.press("escape", "enter").type("attack").text


def test_whoever_is_to_declare_is_named_marked_and_called(game, monkeypatch):
    sam, kit = Sitting(game, "sam"), Sitting(game, "kit")
    monkeypatch.setattr(game.table.system.fight, "yet_to_declare", lambda play: [play.character("ines")])
    game.play("stakes The van")
    assert "Ines declares" in sam.text
    assert sam.row_with("4 Ines").split()[0] == "▶"
    assert "YOU DECLARE" not in sam.text
    assert "YOU DECLARE  Ines" in kit.text
    game.play("stakes The keys")
    assert kit.bells == 1


def test_a_combatant_who_rolls_no_initiative_shows_no_score(game, monkeypatch):
    monkeypatch.setattr(game.table.system.fight, "is_scored", lambda who: bool(who.player))
    game.play("stakes The van")
    rows = [row.split()[:2] for row in Sitting(game, size=(80, 24)).text.splitlines()]
    assert ["4", "Ines"] in rows
    assert ["3", "Rook"] not in rows
    assert any(row[:1] == ["Rook"] for row in rows)


def test_a_small_screen_keeps_headings_whole_and_tells_only_the_result_of_initiative(tmp_path):
    room = Room(open_table(copy_sample("v20", tmp_path / "copy"), dice=RandomDice(1)))
    storyteller = Sitting(room, size=(80, 24)).enter("fight party brack")
    assert "Order: " in storyteller.text
    assert "· initiative" not in storyteller.text
    storyteller.enter("force teo: multiple attack, dodge")
    assert {"Gnosis", "Blood", "Action"} <= set(storyteller.row_with("Health").split())
    room.close()


def test_n_ends_a_round_at_once_though_initiative_is_rolled_again(tmp_path):
    room = Room(open_table(copy_sample("v20", tmp_path / "copy"), dice=RandomDice(1)))
    storyteller = Sitting(room).enter("fight teo=9 brack=12").press("escape", "n", "n")
    assert storyteller.line == ""
    assert storyteller.workspace.view.fight.round == 2
    room.close()


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_only_whoever_declares_is_marked_until_all_have(size):
    game = Game("v20", ann='player = "sam"', bob="hidden = false")
    game.play("fight ann=9 bob=1")
    storyteller, sam = Sitting(game, size=size), Sitting(game, "sam", size)

    def marked(sitting):
        rows = (row for row in sitting.rows() if any("▶" in span.text or "selection" in span.role for span in row))
        return [name for row in rows for name in ("Ann", "Bob") if name in "".join(span.text for span in row[:8])]

    assert marked(storyteller) == ["Bob"]
    assert marked(sam) == ["Bob"]
    assert "ann ❯" not in storyteller.text
    assert "YOUR TURN" not in sam.text
    game.play("bob: declare hide", "ann: declare run")
    assert marked(storyteller) == ["Ann"]
    assert "YOUR TURN" in sam.text
