"""Hunting, Resonance, the Blush of Life, Stains, and the merits that bear on feeding."""

import pytest

from gloaming.engine.systems.v5 import SYSTEM
from support.v5 import choices, dice_for, hunger, night, planned, wounds


def alleycat(*lines):
    return night(*lines, predator="Alleycat")


def test_a_hunt_rolls_the_better_pool_and_leads_to_a_drink():
    game = alleycat()
    roll = game.roll("ann: hunt slums dice 6 6 2 2 2 3", seat="sam")
    assert roll.pool.total == 5
    assert roll.pool.target == 2
    assert choices(game, "sam") == [["safe", "sip", "harmful", "drain", "none"]]
    game.play("answer", seat="sam")
    assert hunger(game, "ann") == 1


def test_a_failed_hunt_finds_nothing_and_a_reroll_can_mend_that():
    game = alleycat("ann: hunt slums dice 6 2 2 2 2")
    assert choices(game) == []
    game.play("ann: reroll 2 dice 8", "answer sip")
    assert hunger(game, "ann") == 2


@pytest.mark.parametrize(
    ("ground", "difficulty"),
    [("slums", 2), ("in nightlife", 3), ("downtown", 4), ("", 4), ("suburbs", 5), ("uptown", 6), ("diff 3", 3)],
)
def test_the_ground_sets_the_difficulty(ground, difficulty):
    assert planned(alleycat(), f"ann: hunt {ground}").target == difficulty


def test_the_domain_is_as_easy_as_its_chasse_and_is_then_the_usual_ground():
    game = alleycat()
    assert "no Chasse" in game.refusal("ann: hunt domain")
    game.play("coterie add chasse 2")
    assert planned(game, "ann: hunt domain").target == 5
    assert planned(game, "ann: hunt").target == 5


def test_a_player_cannot_make_a_hunt_easier_than_any_ground():
    assert "Storyteller" in alleycat().refusal("ann: hunt diff 1", seat="sam")


@pytest.mark.parametrize("row", SYSTEM.tables()["predator_types"].rows, ids=lambda row: row["name"])
def test_every_predator_type_can_hunt(row):
    game = night(predator=row["name"])
    assert game.roll(f"ann: hunt slums {'' if row['hunting'] else 'using wits'} got 2").won
    assert choices(game) or hunger(game, "ann") == 2


def test_with_no_usual_pool_the_hunter_names_one():
    assert "no predator type" in night().refusal("ann: hunt")
    assert dice_for(night(), "ann: hunt using wits + brawl") == 4


def test_nobody_hunts_in_a_fight():
    assert "feed NAME" in alleycat("fight ann bob").refusal("ann: hunt")


def test_a_named_drink_is_taken_at_once_and_prey_does_not_outlast_the_scene():
    assert hunger(alleycat("ann: hunt slums sip got 2"), "ann") == 2
    assert choices(alleycat("ann: hunt slums got 2", "end scene")) == []


def test_a_saved_roll_called_hunt_keeps_its_meaning_and_prowl_is_the_command():
    game = alleycat("ann: save hunt wits")
    assert dice_for(game, "ann: hunt") == 3
    assert "type: prowl" in game.refusal("ann: hunt slums dice 6")
    pool = planned(game, "ann: prowl slums")
    assert pool.role == "hunt"
    assert pool.target == 2


def test_a_farmer_finds_animals_whose_resonance_is_their_own():
    game = night("ann: hunt slums got 2 dice 9 1", predator="Farmer")
    assert choices(game) == [["animal", "large animal", "none"]]
    game.play("answer")
    assert game.who("ann").condition("Intense Resonance").way == "Animal"


@pytest.mark.parametrize(
    ("faces", "titles"),
    [
        ("5", []),
        ("6 3", ["Fleeting Resonance (Phlegmatic)"]),
        ("8 4", ["Fleeting Resonance (Melancholy)"]),
        ("9 8 7", ["Intense Resonance (Choleric)"]),
        ("10 9 9", ["Acute Resonance (Sanguine)"]),
    ],
)
def test_temperament_and_resonance_are_rolled(faces, titles):
    assert [held.title for held in night(f"ann: resonance dice {faces}").who("ann").conditions] == titles


@pytest.mark.parametrize(("temperament", "dice"), [("fleeting", 4), ("intense", 5), ("acute", 5)])
@pytest.mark.parametrize("ending", ["ann: slake sip", "set ann hunger 5"])
def test_a_strong_resonance_is_a_die_until_the_next_drink_or_hunger_5(temperament, dice, ending):
    game = night(f"ann: resonance choleric {temperament}")
    assert dice_for(game, "ann: wits + potence") == dice
    assert dice_for(game, "ann: wits + auspex") == 4
    game.play(ending)
    assert dice_for(game, "ann: wits + potence") == 4


def test_a_hunts_resonance_comes_with_the_drink_in_place_of_the_last():
    game = alleycat("ann: resonance choleric intense", "ann: hunt slums got 2 dice 9 1 2", "answer")
    assert dice_for(game, "ann: wits + auspex") == 5
    assert dice_for(game, "ann: wits + potence") == 4


@pytest.mark.parametrize(("humanity", "dice", "after"), [(7, "dice 2", 4), (8, "dice 2 6", 3), (9, "", 3)])
def test_the_blush_of_life_costs_less_with_humanity(humanity, dice, after):
    game = night(f"set ann humanity {humanity}", f"ann: blush {dice}")
    assert hunger(game, "ann") == after
    assert game.conditions("ann") == ["Blush of Life"]
    game.play("end scene")
    assert game.conditions("ann") == []


def test_a_conviction_takes_one_from_the_stains():
    game = night()
    game.play("stain 2 for the night guard", seat="sam")
    assert game.who("ann").rating("stains") == 2
    game.play("stain for a lie conviction", seat="sam")
    assert game.who("ann").rating("stains") == 2
    game.play("stain ann 2 upholding never")
    assert game.who("ann").rating("stains") == 3
    assert "no Conviction" in game.refusal("stain bob conviction")


def test_a_stain_offers_the_tenets_and_takes_any_other_reason_as_typed():
    game = night("tenet No killing")
    assert "no killing" in str(game.view().preview("stain ann for no k").completions)
    assert "for no kindness" in game.play("stain ann for no kindness").text


def test_spoiled_blood_takes_an_iron_gullet():
    assert hunger(night("ann: slake spoiled"), "ann") == 3
    assert hunger(night("add ann advantage Iron Gullet 3", "ann: slake spoiled"), "ann") == 2


def test_a_farmer_pays_for_human_blood_alone():
    game = night("add ann flaw Farmer 2", "ann: slake animal", "ann: slake sip")
    assert wounds(game, "ann", "willpower") == (2, 0)


def test_excluded_prey_is_a_stain_and_the_word_is_refused_where_it_would_do_nothing():
    game = night("add ann flaw Prey Exclusion 1", "ann: slake sip", "ann: slake sip excluded")
    assert game.who("ann").rating("stains") == 1
    assert "excluded" in night().refusal("ann: slake sip excluded")


def test_methuselahs_thirst_leaves_hunger_after_any_mortal():
    game = night("add ann flaw Methuselah's Thirst 1", "ann: slake drain")
    assert hunger(game, "ann") == 1
    game.play("ann: slake drain from vic")
    assert hunger(game, "ann") == 0


def test_an_obvious_predator_hunts_well_only_by_force():
    game = alleycat("add ann flaw Obvious Predator 2")
    assert dice_for(game, "ann: hunt using wits") == 1
    assert dice_for(game, "ann: hunt using strength") == 3
    assert dice_for(game, "ann: charisma calming") == 2


@pytest.mark.parametrize(("flaw", "dice"), [("Addiction 1", 2), ("Hopeless Addiction 2", 1)])
def test_an_addict_needs_the_drug_in_the_last_drink(flaw, dice):
    game = night(f"add ann flaw {flaw}")
    assert dice_for(game, "ann: wits") == dice
    assert dice_for(game, "ann: wits scoring") == 3
    game.play("ann: slake sip drugged")
    assert dice_for(game, "ann: wits") == 3
    game.play("ann: slake sip")
    assert dice_for(game, "ann: wits") == dice


def test_a_high_functioning_addict_gains_a_die():
    game = night("add ann advantage High-Functioning Addict 1", "ann: slake sip drugged", "answer mental")
    assert dice_for(game, "ann: wits") == 4
    game.play("ann: slake sip")
    assert dice_for(game, "ann: wits") == 3


def test_stigmata_open_at_hunger_4():
    assert "wounds open" in night("add ann flaw Stigmata 1").play("ann: rouse dice 2").text
