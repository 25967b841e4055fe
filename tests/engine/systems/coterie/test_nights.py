"""What the clock does, and what is left to someone who is down."""

import pytest

from gloaming.engine.model.events import ConditionLost
from gloaming.engine.systems.framework.prompts import open_prompts


def asked(game, topic):
    return [(prompt.who_id, prompt.nights) for prompt in open_prompts(game.view().play) if prompt.topic == topic]


def standing(game, name="johnny"):
    return game.who(name).rating("hunger"), game.who(name).track().marks


@pytest.mark.parametrize("lines", [["downtime 1 year"], ["pass 300 days", "downtime 65 days"]])
def test_each_vampire_is_asked_once_about_the_nights(game, lines):
    game.play(*lines)
    assert asked(game, "wake") == [("johnny", 365), ("ruby", 365)]


@pytest.mark.parametrize(
    ("time", "answer", "after"),
    [
        ("1 day", "wake", (3, (1, 2))),
        ("2 days", "wake", (4, (1, 2))),
        ("1 year", "wake", (5, (1, 2))),
        ("1 year", "fed", (3, (0, 0))),
        ("1 year", "skip", (2, (1, 4))),
    ],
)
def test_the_answer_brings_the_days_healing_and_the_nights_hunger(game, time, answer, after):
    game.play("damage johnny 4 aggravated", "damage johnny 1", f"pass {time}")
    game.play(f"answer {answer}", seat="sam")
    assert standing(game) == after
    assert asked(game, "wake") == [("ruby", {"1 day": 1, "2 days": 2, "1 year": 365}[time])]


def test_a_night_that_is_skipped_over_still_ends_in_remorse(game):
    game.play("johnny: stain 2", "downtime 3 days", "johnny: answer fed dice 1")
    assert game.who("johnny").rating("humanity") == 6
    assert game.who("johnny").rating("stains") == 0


@pytest.mark.parametrize(
    "lines",
    [
        ["dawn"],
        ["johnny: sleep", "dawn"],
        ["johnny: sleep", "pass 1 day", "johnny: answer"],
        ["johnny: sleep", "pass 1 day", "johnny: wake"],
        ["pass 1 day", "johnny: wake"],
    ],
)
def test_one_day_heals_once_and_costs_once_however_it_is_played(game, lines):
    game.play("damage johnny 5 aggravated", *lines)
    assert standing(game) == (3, (0, 3))
    assert "johnny" not in dict(asked(game, "wake"))


def test_nobody_sleeps_twice_without_waking(game):
    game.play("johnny: sleep")
    assert "already" in game.refusal("johnny: sleep")
    game.play("johnny: wake", "johnny: sleep")
    assert "already" in game.refusal("johnny: sleep")


def test_what_lasts_a_night_ends_by_dusk_for_opponents_too(make):
    game = make(elder="")
    game.play("elder: surge dice 6", "elder: resonance sanguine", "elder: +1 ongoing until dawn", "end scene")
    game.play("pass 23 hours")
    assert "no Blood Surge left" in game.refusal("elder: surge")
    game.play("pass 1 hour")
    assert game.conditions("elder") == []
    game.play("elder: surge dice 6")
    assert game.conditions("elder") == ["Blood Surge"]


def test_a_late_answer_leaves_tonights_resonance(game):
    game.play("pass 1 day", "johnny: resonance sanguine", "johnny: answer")
    assert game.conditions("johnny") == ["Sanguine Resonance"]


def test_mortals_and_opponents_heal_in_downtime_and_the_dead_do_not(make):
    game = make(elder="")
    game.play("damage cop, elder 2 aggravated", "damage cop, elder 3", "damage thug 6 aggravated", "downtime 1 week")
    marks = {name: game.who(name).track().marks for name in ("cop", "elder", "thug")}
    assert marks == {"cop": (0, 1), "elder": (0, 0), "thug": (0, 6)}


def test_fire_and_sun_burn_side_by_side_outside_a_fight(game):
    game.play("condition ruby burning", "condition ruby weak sun", "pass 2 rounds")
    assert game.who("ruby").track().marks == (0, 8)


def test_frenzy_must_be_held_off_again_when_the_clock_moves(make):
    game = make(rules={"frenzy_roll": True})
    game.play("set johnny hunger 5", "johnny: chill frenzy dice 6 6")
    assert asked(game, "frenzy") == []
    game.play("pass 1 hour")
    assert asked(game, "frenzy") == [("johnny", 0)]
    game.play("condition johnny staked", "pass 1 hour")
    assert asked(game, "frenzy") == []


def test_hunger_that_is_set_by_hand_begins_and_ends_a_frenzy(game):
    game.play("set johnny hunger 5")
    assert game.conditions("johnny") == ["Frenzy"]
    game.play("set johnny hunger 0")
    assert game.conditions("johnny") == []


@pytest.mark.parametrize(
    "fall", ["condition johnny staked", "condition johnny dead", "johnny: torpor", "harm johnny 6"]
)
def test_those_who_are_down_neither_hold_up_dawn_nor_pay_for_nights(game, fall):
    game.play(fall, "dawn", "downtime 1 week")
    assert game.who("johnny").rating("hunger") == 2
    assert asked(game, "wake") == [("ruby", 7)]


def test_one_who_burns_in_the_day_does_not_hold_up_dusk(game):
    game.play("condition johnny sunlight", "dawn")
    assert standing(game) == (2, (0, 6))


@pytest.mark.parametrize("fall", ["condition johnny staked", "condition johnny dead", "damage johnny 6 aggravated"])
def test_the_staked_and_the_dead_do_not_wake(game, fall):
    game.play("johnny: torpor", fall)
    assert "Johnny is down" in game.refusal("johnny: wake")


def test_blood_does_not_revive_the_dead(game):
    game.play("damage johnny 6", "condition johnny dead")
    assert "Final Death" in game.refusal("revive johnny 2")


def test_stains_and_remorse_reach_the_torpid_and_not_the_dead(game):
    game.play("johnny: torpor", "johnny: stain 2", "johnny: remorse dice 1", "condition johnny dead")
    assert game.who("johnny").rating("humanity") == 6
    assert "Johnny is down" in game.refusal("johnny: stain")


def test_the_offer_to_mend_is_withdrawn_from_one_who_falls(game):
    game.play("damage johnny 2", "end scene", "damage johnny 4")
    assert asked(game, "mend") == []


def test_a_pick_is_still_made_by_one_whom_the_complication_felled(game):
    game.play("johnny: attack thug dice 3 3", "harm johnny 6", "johnny: pick harm")
    assert game.who("thug").track().filled == 3


def test_someone_who_is_down_is_no_rival(game):
    game.play("harm ruby 9")
    assert "Ruby is down" in game.refusal("contest +wits vs ruby", "sam")


@pytest.mark.parametrize("line", ["hunt", "chill frenzy", "wake"])
def test_a_mortal_has_no_beast(game, line):
    assert game.refusal(f"cop: {line}").startswith("Cop is")


def test_draining_a_bag_is_not_draining_a_victim(game):
    game.play("set johnny blood potency 4", "add johnny advanced feed", "johnny: feed from bag drain dice 6 6")
    assert game.who("johnny").rating("hunger") == 2


def test_a_helpers_roll_is_not_taken_for_their_own_move_in_the_same_line(game):
    game.play("johnny, ruby: discern dice 3 4 1 2", "ruby: assist johnny dice 5 5", "johnny: extra 1")
    assert game.conditions("ruby") == []


def test_the_last_hold_is_lost_as_a_condition(game):
    game.play("johnny: hold 1", "johnny: burn")
    assert ConditionLost("johnny", "Hold", quiet=True) in game.events(ConditionLost)


def test_someone_who_rejoins_a_fight_starts_at_close_range(game):
    game.play("fight johnny=9 cop", "range hand", "leave johnny", "join johnny=9", "next", "next")
    game.play("johnny: range far")
    assert game.view().play.fight.about("johnny", "range") == "far"


def test_one_who_gets_up_in_downtime_is_offered_the_mending_that_they_missed(game):
    game.play("damage johnny 2", "condition johnny torpor for 1 hour", "downtime 2 hours")
    assert asked(game, "mend") == [("johnny", 0)]
