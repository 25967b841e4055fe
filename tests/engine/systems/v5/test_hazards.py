"""Sunlight, fire, stakes, torpor and the day."""

import pytest

from gloaming.engine.systems.v5.bonds import bonds_of
from support.v5 import choices, dice_for, night, planned, wounds


def test_the_sun_burns_for_bane_severity_and_brings_terror():
    game = night("sunlight ann bob")
    assert wounds(game, "ann") == (0, 2)
    assert wounds(game, "bob") == (0, 0)
    assert choices(game, "sam") == [["resist", "ride", "skip"]]
    assert game.roll("answer got 4").pool.target == 4


@pytest.mark.parametrize(("words", "burns"), [("", 3), ("stays", 9), ("obscured stays", 6)])
def test_the_sun_goes_on_each_turn_or_every_other(words, burns):
    assert wounds(night(f"sunlight vic {words}", "end turn", "end turn"), "vic") == (0, burns)


def test_fire_burns_anyone_until_it_is_put_out():
    game = night("burn bob 2 alight", "end turn", "clear bob in flames", "end turn")
    assert wounds(game, "bob") == (0, 4)
    assert choices(game) == []


def test_a_track_that_sun_or_fire_fills_is_final_death_and_a_torchs_is_torpor():
    assert night("burn vic 10").conditions("vic") == ["Dead"]
    assert night("bob: attack vic with torch passive got 12").conditions("vic") == []


def test_a_day_drinker_is_weak_in_the_sun_and_unburnt():
    game = night("add ann advantage Day Drinker 1", "sunlight ann stays", "end turn", clan="Thin-blood")
    assert game.who("ann").track().marks == (0, 0)
    assert game.who("ann").track().boxes == 3
    assert "Day Drinker" in game.refusal("ann: power potence")


def test_mortal_frailty_heals_by_the_day_and_never_mends():
    game = night("add ann flaw Mortal Frailty 1", "damage ann 4")
    assert "Mortal Frailty" in game.refusal("ann: mend")
    game.play("pass 1 day")
    assert wounds(game, "ann") == (1, 0)


@pytest.mark.parametrize("halved", [False, True])
@pytest.mark.parametrize(("successes", "conditions"), [(7, []), (8, ["Staked"])])
def test_five_damage_at_the_heart_stakes_whatever_is_halved(halved, successes, conditions):
    game = night("add ann weapon stake", rules={"halve_superficial": halved})
    assert game.roll(f"ann: stake vic passive got {successes}").pool.target == 4
    assert game.conditions("vic") == conditions


def test_staked_names_who_did_it_and_any_hit_does_for_someone_who_is_down():
    game = night("add ann weapon stake", "vic: torpor", "ann: stake vic got 4")
    assert game.who("vic").condition("Staked").source == "ann"


def test_staking_takes_wood_and_a_vampire():
    assert "wood" in night().refusal("ann: stake vic")
    assert night("vic: stake bob passive got 9").conditions("bob") == []


def test_stake_bait_is_destroyed():
    assert "Dead" in night("add vic flaw Stake Bait 2", "bob: stake vic passive got 8").conditions("vic")


def test_the_powers_for_and_against_stakes_leave_other_wood_alone():
    game = night("add ann power The Unfettered Heart", "add vic ritual Shaft of Belated Dissolution")
    game.play("vic: ritual shaft got 6 dice 6 6")
    shot = planned(game, "vic: attack ann with crossbow passive")
    assert shot.total == 1
    assert shot.target == 2


@pytest.mark.parametrize(("humanity", "days"), [(9, 3), (7, 14), (5, 365)])
def test_torpor_lasts_by_humanity(humanity, days):
    game = night(f"set ann humanity {humanity}", "damage ann 6 aggravated", f"pass {days - 1} days")
    assert "1 day to run" in game.refusal("ann: rise")
    assert "run its course" in game.play("pass 1 day").text
    game.play("ann: rise")
    assert wounds(game, "ann") == (0, 5)


def test_more_potent_blood_ends_torpor_and_begins_a_bond():
    game = night("ann: torpor")
    assert "higher Blood Potency" in game.refusal("ann: rise on bob")
    game.play("ann: rise on vic")
    assert bonds_of(game.who("ann"))["vic"].drinks == 1
    assert game.conditions("ann") == []


def test_a_second_torpor_is_counted_afresh():
    game = night("ann: torpor", "pass 14 days", "ann: rise", "ann: torpor")
    assert "to run" in game.refusal("ann: rise")


def test_by_day_no_pool_is_larger_than_humanity():
    game = night("set ann humanity 4", "ann: stir dice 6 6 2 2")
    assert game.conditions("ann") == []
    game.play("ann: stir dice 6 6 6 2")
    assert dice_for(game, "ann: wits + resolve") == 4
    game.play("condition ann wakeful")
    assert dice_for(game, "ann: wits + resolve") == 6
