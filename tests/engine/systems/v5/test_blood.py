import pytest

from support import Game
from support.v5 import choices, duel, hunger, planned, wounds


def test_a_failed_rouse_check_adds_hunger():
    assert hunger(duel("rouse 3 dice 5 6 1")) == 2


def test_blood_potency_gives_low_powers_a_second_try():
    assert hunger(duel("rouse level 1 dice 2 7")) == 0


def test_at_hunger_five_a_rouse_check_must_be_forced_and_risks_frenzy():
    game = duel("set mara hunger 5")
    assert "Hunger 5" in game.refusal("rouse")
    assert "Hunger 5" in game.refusal("strength surge")
    assert game.roll("force mara: rouse dice 6 6 6 2").pool.target == 4
    assert game.conditions("mara") == ["Frenzied"]


def test_mending_heals_by_blood_potency_once_a_turn():
    game = duel("set mara blood potency 2", "damage mara 5", "mend dice 1")
    assert wounds(game, "mara") == (3, 0)
    assert hunger(game) == 1
    assert "already" in game.refusal("mend")
    game.play("next", "next", "mend dice 6")
    assert wounds(game, "mara") == (1, 0)


def test_aggravated_damage_mends_once_a_night_for_three_checks():
    game = duel("damage mara 3 aggravated", "mara: mend aggravated dice 1 6 1", fight=False)
    assert wounds(game, "mara") == (0, 2)
    assert hunger(game) == 2
    game.play("pass 6 hours")
    assert "already" in game.refusal("mara: mend aggravated")
    game.play("pass 18 hours", "mara: mend aggravated dice 6 6 6")
    assert wounds(game, "mara") == (0, 1)


def test_the_living_heal_their_stamina():
    game = duel("damage rook 9", "rook: mend", fight=False)
    assert wounds(game, "rook") == (2, 0)
    game.play("downtime 1 day")
    assert wounds(game, "rook") == (0, 0)


def test_dusk_offers_waking_once():
    game = duel("downtime 1 day", "downtime 1 day", fight=False)
    assert choices(game, "sam") == [["roll", "fed", "skip"]]
    game.play("answer fed dice 2", seat="sam")
    assert hunger(game) == 1


def test_failing_to_wake_at_hunger_five_is_torpor():
    game = duel("set mara hunger 5", "mara: wake dice 2", fight=False)
    assert game.conditions("mara") == ["Torpor"]


@pytest.mark.parametrize(
    ("potency", "before", "line", "after"),
    [
        (1, 4, "slake", 2),
        (1, 2, "slake harmful", 1),
        (1, 0, "slake sip", 0),
        (1, 5, "slake drain", 0),
        (1, 3, "slake bag", 2),
        (2, 3, "slake large animal", 2),
        (3, 3, "slake large animal", 3),
        (4, 4, "slake safe", 3),
        (5, 4, "slake harmful", 2),
        (5, 4, "slake 4", 0),
    ],
)
def test_slaking_follows_blood_potency(potency, before, line, after):
    game = Game("v5", mara=f"blood_potency = {potency}\nhunger = {before}")
    game.play(f"mara: {line}")
    assert hunger(game) == after


def test_feeding_is_harder_and_nets_its_rouse_check_against_the_drink():
    game = duel("set mara hunger 5")
    roll = game.roll("feed rook passive dice 6 6 6 2")
    assert roll.pool.target == 3
    assert hunger(game) == 4
    assert wounds(game, "rook") == (2, 0)


def test_the_storyteller_says_how_much_is_slaked():
    game = duel("set mara hunger 4")
    assert "Storyteller" in game.refusal("feed rook slake 3", "sam")
    assert "feed" in game.refusal("slake", "sam")
    game.play("feed rook slake 3 passive dice 6 6 6 6")
    assert hunger(game) == 1


def test_draining_needs_a_helpless_victim_and_raises_the_matter_of_stains():
    game = duel("set mara hunger 3", "damage rook 2")
    assert "Pinned or down" in game.refusal("feed rook drain")
    game.play("condition rook pinned", "feed rook drain passive dice 6 6 6 6", "answer two")
    assert hunger(game) == 0
    assert wounds(game, "rook") == (0, 10)
    assert game.who("mara").rating("stains") == 2


@pytest.mark.parametrize("faces", ["10 6 10 6", "2 2 1"])
def test_a_messy_or_bestial_feeding_asks_the_storyteller_for_a_complication(faces):
    game = duel("set mara hunger 1", f"feed rook passive dice {faces}")
    assert choices(game, "sam") == []
    game.play("answer witnesses")
    assert game.conditions("mara") == ["Exposed"]


def test_a_second_slip_while_exposed_lasts():
    game = duel("complication mara witnesses", "complication mara witnesses", "end scene")
    assert game.conditions("mara") == ["Exposed Long-Term"]


@pytest.mark.parametrize(("words", "left"), [("rage", "Withdrawn"), ("hunger", "Fixated"), ("rage shaken", "Shaken")])
def test_holding_off_frenzy_leaves_a_mark(words, left):
    assert duel(f"frenzy {words} 2 dice 6 6 2 2").conditions("mara") == [left]


def test_in_frenzy_the_beast_chooses():
    game = duel("frenzy terror dice 6 6 2 2")
    assert "Frenzied" in game.refusal("attack rook")
    game.play("beast mara fight")
    assert "Frenzied" in game.refusal("flee")
    assert "It wants to fight" in game.play("next", "next").text


def test_a_bestial_frenzy_has_a_lasting_consequence():
    game = duel("set mara hunger 1", "frenzy dice 2 2 2 1", "answer haunted", "end scene")
    assert game.conditions("mara") == ["Haunted"]


@pytest.mark.parametrize(("faces", "left"), [("6 6 6 1 1 1", ["Stunned"]), ("10 10 1 1 1 1", [])])
def test_published_frenzy_rolls_willpower_and_humanity(faces, left):
    game = duel("set mara hunger 4", f"frenzy dice {faces}", rules={"willpower_frenzy": True})
    assert game.conditions("mara") == left


def test_stains_past_the_free_boxes_bring_degeneration():
    game = duel("stain mara 3")
    assert wounds(game, "mara", "willpower") == (0, 0)
    assert planned(game, "strength").total == 2
    game.play("stain mara 2")
    assert wounds(game, "mara", "willpower") == (0, 2)
    assert planned(game, "strength").total == 0


@pytest.mark.parametrize(("faces", "humanity"), [("2 6", 7), ("2 5", 6)])
def test_a_session_ends_with_willpower_back_and_remorse_offered(faces, humanity):
    game = duel("stain mara", "damage mara 3 superficial willpower", "end session")
    assert wounds(game, "mara", "willpower") == (1, 0)
    game.play(f"answer dice {faces}", seat="sam")
    assert game.who("mara").rating("humanity") == humanity
    assert game.who("mara").rating("stains") == 0


def test_mending_takes_a_number_up_to_what_the_blood_allows():
    game = Game("v5", ann="blood_potency = 2\nhealth = { superficial = 3 }")
    assert "only 2" in game.refusal("ann: mend 3")
    game.play("ann: mend 1 superficial")
    assert game.who("ann").track().filled == 2
