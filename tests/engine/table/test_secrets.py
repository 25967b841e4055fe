import pytest

from gloaming.engine.model.events import Speech
from gloaming.engine.table.views.log import NoteView
from support.toy import toy_game


def last_entry(game, seat):
    return game.table.entry_view(game.seat(seat), game.table.log.get(game.table.log.last_id))


def harm_in(entry):
    """As far as the entry's reader may know it."""
    return [line.facts for line in entry.lines if isinstance(line, NoteView) and line.facts["type"] == "harm"]


@pytest.mark.parametrize(
    "line",
    [
        "damage ines 1",
        "ines: str",
        "set ines strength 5",
        "rook: str",
        "fight mara rook",
        "set mara player kit",
        "hide rook",
    ],
)
def test_a_player_changes_only_their_own_character(line):
    assert any(words in toy_game().refusal(line, "sam") for words in ("not your character", "Only the Storyteller"))


def test_a_hidden_name_is_refused_just_as_an_unknown_one_is():
    game, without = toy_game(), toy_game(victor='name = "Zed"')
    for line in ("attack victor", "attack victo", "attack vict*", "attack &victor", "victor: str", "victor str"):
        assert game.refusal(line, "sam") == without.refusal(line, "sam")
    assert game.view("sam").preview("attack v").completions == ()


def test_a_secret_roll_reaches_its_roller_and_the_storyteller_until_revealed():
    game = toy_game()
    game.play("str secret # picking a pocket", seat="sam")
    assert "pocket" in game.log()
    assert "pocket" in game.log("sam")
    assert game.log("kit") == ""
    assert "no secret roll" in game.refusal("reveal", "kit")
    game.play("reveal", seat="sam")
    assert "pocket" in game.log("kit")


def test_a_whisper_reaches_one_seat():
    game = toy_game()
    game.play("whisper ines the butler did it")
    assert [speech.to for speech in game.events(Speech)] == ["kit"]
    assert "butler" in game.log("kit")
    assert game.log("sam") == ""


def test_an_opponents_terms_read_as_opposition():
    game = toy_game()
    game.play("mara: attack rook duck +3 dice 4 4 4")
    entry = last_entry(game, "sam")
    terms = [(term.label, term.value) for term in entry.rolls[0].roll.pool.terms]
    assert terms == [("Strength", 2), ("Brawl", 1), ("", 3), ("opposition", -3)]
    assert harm_in(entry) == [{"type": "harm", "who": "Rook", "looks": "badly hurt"}]
    assert "Rook is barely" not in game.log("sam")
    assert "takes" not in game.log("sam")


def test_an_opponents_roll_shows_its_dice_and_not_their_sources():
    game = toy_game()
    game.play("rook: str+dex")
    (roll,) = last_entry(game, "sam").rolls
    assert [(term.label, term.value) for term in roll.roll.pool.terms] == [("", 5)]
    assert roll.explanation == "5 dice"


def test_a_player_sees_only_a_name_conditions_and_a_word_of_an_opponent():
    game = toy_game()
    game.play("damage rook 1", "condition rook pinned")
    sheet = game.sheet("rook", "sam")
    assert sorted(sheet) == ["conditions", "hurt", "name"]
    assert sheet["hurt"] == "scratched"


def test_a_hidden_combatant_acts_as_someone():
    game = toy_game()
    game.play("hide victor", "fight victor=9 mara=1", "condition victor bleeding", "attack mara dice 6")
    assert game.shown("sam")["fight"] | {"combatants": 0} == {
        "round": 1,
        "pass": 1,
        "order": ["Mara"],
        "current": None,
        "facts": {},
        "combatants": 0,
    }
    assert game.view("sam").prompts[0].text == "Someone attacks Mara"
    (harm,) = harm_in(game.play("answer stand", seat="sam"))
    assert (harm["who"], harm["amount"]) == ("Mara", 1)
    game.play("next", "undo")
    assert "Victor" not in game.log("sam")
    assert "Bleeding" not in game.log("sam")


def test_joining_a_fight_reveals_a_prepared_opponent():
    game = toy_game()
    game.play("fight victor=9 mara=1")
    assert game.shown("sam")["fight"]["order"] == ["Victor", "Mara"]


def test_taking_a_hidden_characters_name_gives_nothing_away_and_changes_nothing_of_theirs():
    game = toy_game()
    before = game.who("victor").sheet
    assert game.play("rename mara Victor", seat="sam").text == "Mara is now Victor"
    assert game.who("victor").sheet == before
    assert game.who("victor sam").id == "mara"
    assert game.view("sam").find("victor") == "mara"
    assert "two characters named" in game.refusal("set victor player kit")


def test_a_players_notes_are_closed_to_other_players():
    game = toy_game()
    game.play("set mara notes I owe the Prince", seat="sam")
    assert "Prince" not in f"{game.sheet('mara', 'kit')}{game.view('kit').sheet('mara')}{game.log('kit')}"
    assert game.sheet("mara", "sam")["notes"] == "I owe the Prince"


def test_ending_or_holding_the_turn_is_shown_as_blocked_on_anothers_turn():
    game = toy_game()
    game.play("fight mara=2 ines=1")
    blocked = {seat: {action.name for action in game.view(seat).actions() if action.blocked} for seat in ("sam", "kit")}
    assert blocked == {"sam": set(), "kit": {"next", "hold", "attack"}}


@pytest.mark.parametrize("line", ["create Ada player gm", "set victor player NPC"])
def test_a_word_for_nobody_does_not_make_a_players_character(line):
    game = toy_game()
    game.play(line)
    assert game.view("sam").cast == ["mara", "ines", "rook"]
