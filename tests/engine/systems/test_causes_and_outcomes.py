"""A line does all that it says, and what is told of it is about the right thing."""

import pytest

from gloaming.engine.effects.wording import effects_text
from gloaming.engine.model.events import Harm
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.views.story import story_when_done
from support import Game

SAM = 'player = "sam"'


def test_one_with_a_knife_may_fight_back_unarmed():
    game = Game("v5", mara=f"{SAM}\nskills = {{ brawl = 3 }}", rook="")
    game.play("add mara weapon knife", "fight rook=5 mara=2", "rook: attack mara")
    entry = game.play("fight back with unarmed dice 8 8 8 8", seat="sam")
    assert {"brawl", "unarmed"} <= game.table.log.entries[-1].rolls[1].pool.tags
    assert entry.rolls[1].roll.won
    assert [harm.who_id for harm in game.events(Harm)] == ["rook"]


def test_fight_alone_still_means_with_the_weapon_in_hand():
    game = Game("v5", mara=SAM, rook="")
    game.play("add mara weapon knife", "fight rook=5 mara=2", "rook: attack mara")
    game.play("answer fight", seat="sam")
    assert "melee" in game.table.log.entries[-1].rolls[1].pool.tags


def test_bare_hands_are_offered_once():
    game = Game("v5", mara=SAM, rook="")
    game.play("fight rook=5 mara=2", "rook: attack mara")
    assert game.view("sam").prompts[0].choices == ("evade", "fight back", "soak", "passive")


def test_the_chance_of_a_power_that_only_rouses_is_that_of_its_check():
    game = Game("v5", mara=f"{SAM}\ndisciplines = {{ protean = 2 }}")
    game.play("add mara power feral weapons")
    assert game.view("sam").preview("power feral weapons").chances == "50% to pass the Rouse check"


def test_a_power_that_heals_says_when_there_is_no_wound():
    game = Game("sundown", mara=SAM)
    game.play("add mara power revive the flesh")
    assert "no wound" in game.refusal("revive the flesh", "sam")


@pytest.mark.parametrize(
    ("start", "dice", "end"), [("close", "6 5", "far"), ("close", "1 2", "close"), ("hand", "4 4", "close")]
)
def test_reposition_goes_as_far_as_its_roll_and_the_moves_left_allow(start, dice, end):
    game = Game("coterie", mara=SAM, rook="")
    game.play("fight mara rook")
    if start != "close":
        game.play(f"range {start}", seat="sam")
    game.play(f"reposition to far dice {dice}", seat="sam")
    assert game.view().play.fight.about("mara", "range", default="close") == end


def test_a_place_that_is_no_range_is_a_note():
    game = Game("coterie", mara=SAM, rook="")
    game.play("fight mara rook")
    assert "the window" in game.play("reposition to the window", seat="sam").note


def test_remorse_in_a_recap_leaves_out_the_rest_of_the_day():
    game = Game("coterie", mara=SAM, ines='player = "jo"')
    game.play("stain mara 1", "dawn")
    *_, story = story_when_done(game.view().play)
    (remorse,) = (one for scene in story.chapters for one in scene.moments if "Remorse" in one.label)
    assert "Humanity" in remorse.text
    assert "Hunger" not in remorse.text


@pytest.mark.parametrize("system", ["v5", "v20"])
def test_one_who_left_wounded_is_in_the_aftermath(system):
    game = Game(system, mara=SAM, thug="", rook="")
    game.play("fight mara=9 rook=5 thug=2", "damage thug 2", "leave thug, rook")
    text = game.play("end fight").text
    assert "Aftermath: Thug is" in text
    assert "Aftermath: Rook is" not in text


def test_an_effect_is_worded_in_its_systems_own_words():
    play = Game("sundown").view().play
    own, conditions = play.schema.effect_words, play.tables["conditions"]
    assert "threshold" in effects_text(conditions.row("Dodging"), own=own)
    assert "when attacked" in effects_text(conditions.row("Attracted"), own=own)


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_stock_effect_is_worded_as_code(system):
    play = Game(system).view().play
    for row in [*play.tables["conditions"].rows, *play.tables["powers"].rows]:
        text = effects_text(row, own=play.schema.effect_words)
        for code in ("min(", "max(", ">=", "<=", "not has", "not source", "_"):
            assert code not in text, row["name"]
