"""What the clock does, and what is left to someone who is down."""

import pytest

from gloaming.engine.model.events import Harm, Healing, Regaining
from gloaming.engine.systems.sundown.health import layers_of
from support import Game


def layers(game, name="mina"):
    return tuple(layers_of(game.who(name), game.who(name).track()))


def test_downtime_heals_each_layer_at_its_own_pace(game):
    game.play("set mina survival 1", "damage mina 4 aggravated", "downtime 20 minutes")
    assert layers(game) == (2, 4, 4)
    game.play("downtime 23 hours 40 minutes")
    assert layers(game) == (0, 2, 4)
    game.play("downtime 2 days")
    assert layers(game) == (0, 0, 2)


def test_failed_tests_worsen_a_wound_and_a_year_heals_it_all_the_same(game):
    game.play("damage thug 8 lethal", "downtime 2 hours")
    assert layers(game, "thug") == (0, 10, 0)
    assert game.conditions("thug") == []
    game.play("downtime 1 year")
    assert layers(game, "thug") == (0, 0, 0)
    assert game.who("thug").get("memory") is None


def test_time_within_a_scene_is_no_rest(game):
    game.play("damage mina 3 lethal", "pass 2 days")
    assert layers(game) == (3, 3, 0)


def test_the_dying_do_not_heal_in_downtime(game):
    game.play("wound mina 4 lethal", "downtime 1 week")
    assert layers(game) == (10, 10, 0)
    assert game.conditions("mina") == ["Dead"]


def test_rest_tells_its_healing_and_its_harm(game):
    game.play("damage mina 8 normal", "mina: rest got 0")
    assert [event.cleared for event in game.events(Healing)] == [{"normal": 2}]
    assert [(event.amount, event.kind) for event in game.events(Harm)] == [(1, "lethal")]


def test_only_the_mc_changes_a_healing_tests_threshold(game):
    game.play("damage mina 2")
    assert "Storyteller" in game.refusal("rest threshold 0", "sam")
    assert game.roll("mina: rest threshold 2").pool.target == 2


def test_a_condition_that_wounds_each_round_leaves_healed_layers_alone_and_stops_at_death():
    bleeding = "conditions = [{ name = 'Bleeding', damage = 1, damage_type = 'lethal' }]"
    game = Game("sundown", chronicle=bleeding, mina="")
    game.play("damage mina 4 lethal", "mina: rest got 1", "condition mina bleeding", "pass 1 round")
    assert layers(game) == (3, 5, 0)
    game.play("pass 1 year")
    assert "Dead" in game.conditions("mina")


def test_dying_that_is_given_by_hand_runs_out_too(game):
    game.play("condition mina dying", "pass 59 minutes")
    assert game.conditions("mina") == ["Dying"]
    game.play("pass 1 minute")
    assert game.conditions("mina") == ["Dead"]


@pytest.mark.parametrize(
    ("schedule", "line", "power"),
    [
        ("lunar", "pass 23 hours", 1),
        ("lunar", "pass 1 day", 13),
        ("ritual", "pass 1 day", 1),
        ("ritual", "downtime 2 hours", 13),
        ("feeding", "downtime 1 year", 1),
    ],
)
def test_time_refills_power_by_the_schedule(game, schedule, line, power):
    game.play(f"set mina schedule {schedule}", "mina: spend 12", line)
    assert game.who("mina").rating("power") == power


@pytest.mark.parametrize("stance", ["aim", "dodge got 3", "move run"])
@pytest.mark.parametrize("then", ["end fight", "leave mina", "pass 6 hours", "wound mina 4 normal"])
def test_a_stance_ends_with_the_fight_with_time_and_with_a_fall(game, stance, then):
    game.play("fight mina=2 thug=1", stance, then)
    assert game.conditions("mina") == []


@pytest.mark.parametrize("stance", ["aim", "dodge got 3", "move run"])
def test_a_stance_does_not_last_outside_a_fight_either(game, stance):
    game.play(f"mina: {stance}", "pass 1 minute")
    assert game.conditions("mina") == []


def test_an_aim_lasts_into_the_next_round(game):
    game.play("fight mina=2 thug=1", "aim", "next", "next got 2 got 1")
    assert game.roll("attack thug with light pistol").pool.target == 0


def test_someone_who_is_down_is_no_fast_target(game):
    game.play("condition thug quickened", "wound thug 4 normal")
    assert game.roll("mina: attack thug").pool.target == 0


@pytest.mark.parametrize("line", ["soak 1", "resist mental", "rest", "burn escape"])
def test_the_incapacitated_still_soak_resist_and_rest(game, line):
    game.play("wound mina 4 normal")
    assert game.play(line, seat="sam")


@pytest.mark.parametrize("fall", ["wound mina 4 normal", "condition mina staked", "wound mina 8"])
@pytest.mark.parametrize("line", ["burn pass", "burn calm", "stabilize joe", "(strength, 1, 1 day)"])
def test_nobody_who_is_down_acts(game, fall, line):
    game.play("condition mina frenzy", "wound joe 5", "fight mina=2 thug=1", fall)
    assert "Mina is down" in game.refusal(f"mina: {line}")


@pytest.mark.parametrize(
    ("condition", "line"),
    [
        ("staked", "rest"),
        ("torpor", "burn escape"),
        ("dead", "rest"),
        ("dead", "soak 1"),
        ("dead", "resist mental"),
        ("dead", "stabilize"),
        ("dead", "burn stabilize"),
    ],
)
def test_the_helpless_do_less_still(game, condition, line):
    game.play("damage mina 2", f"condition mina {condition}")
    assert "Mina is down" in game.refusal(line, "sam")


def test_someone_who_is_down_is_no_rival(game):
    game.play("wound joe 4 normal")
    assert "Joe is down" in game.refusal("contest strength vs joe", "sam")


def test_edge_escapes_a_death_only_within_the_hour(game):
    game.play("wound mina, joe 8", "pass 1 hour", "mina: burn escape", "pass 1 minute")
    assert game.conditions("mina") == []
    assert "too long" in game.refusal("joe: burn escape")


def test_the_soak_that_killed_can_be_rerolled(game):
    game.play("mina: soak 8 dice 1 1 1 1 1 1 1", "mina: reroll dice 6 6 6 6 6 6 6")
    assert layers(game) == (1, 1, 0)
    assert game.conditions("mina") == []


def test_a_corpse_gives_no_power(game):
    game.play("mina: spend 5", "wound thug 8 normal")
    assert "dead" in game.refusal("mina: feed thug")


def test_leave_to_feed_that_comes_late_does_not_use_up_the_new_round(game):
    game.play("mina: spend 5", "fight mina=2 thug=1")
    game.play("feed thug", seat="sam")
    game.play("next", "next got 2 got 1", "answer allow", "mina: feed thug")
    assert game.who("mina").rating("power") == 10


def test_a_mortal_has_no_frenzy(game):
    assert "Joe is no" in game.refusal("joe: frenzy")


def test_a_recharge_tells_what_was_regained(game):
    game.play("mina: strength edge", "recharge")
    assert [(event.who_id, event.amount) for event in game.events(Regaining)] == [("mina", 1)]


def test_a_miss_that_becomes_a_hit_does_not_take_the_soak_against_another_attacker(game):
    game.play("mina, joe: attack thug diff 1 dice 1 1 1 1 1 1 5 5 6 6")
    game.play("mina: extra 1 dice 5 1 1")
    soaks = {roll.pool.at: roll.faces for roll in game.table.log.entries[-1].rolls if roll.pool.who_id == "thug"}
    assert soaks == {"mina": [1, 1], "joe": [6, 6]}
