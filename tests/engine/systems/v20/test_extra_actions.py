"""The physical Disciplines, and extra actions."""

import pytest

from gloaming.engine.model.store import MemoryStore
from gloaming.engine.table.table import Table
from support.v20 import marks, rolls, table


def quick(**settings):
    game = table(**settings)
    game.play("set ana celerity 2", "set ana potence 2")
    return game


def turn(game):
    fight = game.shown()["fight"]
    return fight["round"], fight["pass"], fight["current"]


def turns(game, number):
    seen = []
    for _ in range(number):
        game.play("next")
        seen.append(turn(game))
    return seen


def test_blood_makes_successes_of_potence_until_the_round_ends():
    game = quick()
    game.play("fight ana=9 guard=1", "ana: power potence")
    assert game.who("ana").rating("blood") == 12
    assert game.roll("ana: strength dice 1 2 2").successes == 2
    game.play("ana: attack guard got 1 dice 6 2 2 2")
    assert marks(game, "guard") == (0, 3, 0)
    assert game.roll("next", "next", "ana: strength dice 2 2 2 2 2").successes == 0


def test_outside_a_fight_the_blood_lasts_for_one_feat():
    game = quick()
    assert game.roll("ana: power potence", "ana: wits", "ana: strength dice 2 2 2").successes == 2
    assert game.roll("ana: strength dice 2 2 2 2 2").successes == 0


def test_a_power_needs_the_dots_of_its_discipline():
    assert "no power" in table().refusal("ana: power potence")


@pytest.mark.parametrize("line", ["hasten 2", "power celerity 2"])
def test_extra_actions_come_one_a_pass_after_everyone(line):
    game = quick()
    game.play("fight ana=9 storm=5 rook=1", f"ana: {line}", "storm: hasten")
    assert game.who("ana").rating("blood") == 11
    game.play("attack rook got 0", seat="sam")
    assert "round's end" in game.refusal("attack rook", seat="sam")
    assert turns(game, 3) == [(1, 1, "Storm"), (1, 1, "Rook"), (1, 2, "Ana")]
    assert "split" in game.refusal("multiple attack, dodge", seat="sam")
    assert game.play("attack rook dice 2 2 2 2", seat="sam").rolls
    assert "round's end" in game.refusal("attack rook", seat="sam")
    assert turns(game, 2) == [(1, 2, "Storm"), (1, 3, "Ana")]
    assert turns(game, 1)[0][:2] == (2, 1)


@pytest.mark.parametrize("line", ["hasten 3", "power celerity 3"])
def test_celerity_buys_no_more_actions_than_its_dots(line):
    game = quick()
    game.play("fight ana=9 rook=1")
    assert "2 extra actions" in game.refusal(f"ana: {line}")


def test_the_house_rule_keeps_extra_actions_in_the_turn():
    game = quick(rules={"extra_actions_last": False})
    game.play("fight ana=9 rook=1")
    game.play("hasten", "attack rook got 0", "attack rook got 0", seat="sam")
    assert turns(game, 2)[1][:2] == (2, 1)


def test_the_storyteller_can_take_one_early_and_the_log_says_so():
    game = quick()
    game.play("fight ana=9 rook=1", "ana: hasten", "ana: attack rook got 0")
    assert "early" in game.play("ana: attack rook got 0").text
    assert turns(game, 2)[1][:2] == (2, 1)


def test_an_extra_action_can_defend_at_any_time():
    game = quick()
    game.play("fight rook=9 ana=1", "ana: hasten", "ana: dodge", "next")
    game.play("attack rook got 0", seat="sam")
    assert turns(game, 1)[0][:2] == (2, 1)


def test_a_split_turn_keeps_its_extra_action_whole_and_last():
    game = quick()
    game.play("fight ana=9 rook=1", "ana: multiple attack, dodge into 2 2", "ana: hasten", "ana: attack rook got 0")
    assert "round's end" in game.refusal("attack rook", seat="sam")
    assert game.roll("next", "next", "ana: attack rook got 0").pool.total == 5


def test_a_pass_is_no_new_turn_for_conditions_or_for_blood():
    game = quick()
    game.play("fight rook=9 ana=1", 'condition ana "Dizzy" rounds 2', "ana: boost stamina", "ana: hasten")
    game.play("next", "next")
    assert "only 1 blood" in game.refusal("ana: boost stamina")
    game.play("next dice 10 1")
    assert game.conditions("ana") == ["Dizzy"]


def test_stepping_back_loses_no_pass():
    game = quick()
    game.play("fight ana=9 rook=1", "ana: hasten", "next", "next", "back")
    assert turns(game, 1) == [(1, 2, "Ana")]


def test_a_dot_that_buys_an_action_leaves_the_initiative():
    game = quick()
    assert [roll.successes for roll in rolls(game.play("fight ana rook dice 3 5"))] == [10, 9]
    game.play("ana: hasten 2")
    assert game.shown()["fight"]["order"] == ["Rook", "Ana"]
    assert turn(game) == (1, 1, "Rook")
    assert turns(game, 1) == [(1, 1, "Ana")]


@pytest.mark.parametrize(("spent", "after"), [(1, (1, 2)), (2, (2, 1))])
def test_a_round_that_the_first_release_stored_goes_on(spent, after):
    game = quick()
    fight = {
        "id": 1,
        "round": 1,
        "order": ["ana", "rook"],
        "current": "ana",
        "combatants": {"ana": {"score": 9, "spent": {"haste": 1, "action": spent}}, "rook": {"score": 3}},
        "ticked": {"1-1": ["round", "start ana"]},
    }
    game.table = Table(MemoryStore({**game.table.state, "table": {"fight": fight}}), game.table.system)
    assert turns(game, 2)[1][:2] == after
