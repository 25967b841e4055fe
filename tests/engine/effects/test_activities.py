"""Using a power, on the smallest rule system."""

import pytest

from support.toy import MARA, toy_game

PACK = """
[[powers]]
name = "Might"
use = { cost = { blood = 1 }, lasts = "scene" }
effects = [{ on = "strength", dice = "edge" }, { stat = "health.boxes", add = 1, always = true }]

[[powers]]
name = "Glare"
use = { cost = { blood = 1 }, pool = ["strength", "edge"], against = "stamina" }
on.success = [{ give = "Pinned", to = "target", lasts = "hour", times = "margin" }]
on.failure = [{ harm = 1 }]

[[powers]]
name = "Probe"
use = { action = "free", pool = "edge", difficulty = "target.dexterity", once = "scene" }

[[powers]]
name = "Tough"
effects = [{ stat = "stamina", add = 1 }]

[[gear]]
name = "Salve"
use = { action = "free" }
on.success = [{ heal = 2 }]
"""
ADEPT = '\nkind = "vampire"\nblood = 2\npowers = [{ name = "Might" }, { name = "Glare" }, { name = "Probe" }]'


@pytest.fixture
def game():
    return toy_game(PACK, mara=MARA + ADEPT, ines="hidden = false" + ADEPT)


def test_a_power_is_paid_for_and_stays_on_until_it_ends(game):
    assert (game.roll("mara: strength").pool.total, game.who("mara").track().boxes) == (2, 6)
    game.play("mara: power might")
    assert (game.roll("mara: strength").pool.total, game.who("mara").track().boxes) == (6, 6)
    assert game.who("mara").rating("blood") == 1
    (shown,) = game.view("sam").row("mara").conditions
    assert (shown.name, shown.modifies, shown.ends) == ("Might", "+4 on strength rolls", "the end of the scene")
    game.play("end scene")
    assert game.roll("mara: strength").pool.total == 2


@pytest.mark.parametrize("line", ["power might off", "clear mara might"])
def test_it_can_be_ended_by_hand(game, line):
    game.play("power might", line, seat="sam")
    assert game.conditions("mara") == []


def test_what_an_opponent_has_switched_on_is_secret(game):
    game.play("ines: power might", "end scene", "ines: power might")
    assert game.view("sam").row("ines").conditions == ()
    assert "Might" not in game.log("sam")


def test_it_is_refused_without_its_cost(game):
    game.play("set mara blood 0")
    assert "no blood left" in game.refusal("mara: power might")


def test_it_takes_an_action_unless_it_is_free(game):
    game.play("fight mara=2 rook=1", "power might", "power probe on rook")
    assert "no action left" in game.refusal("power might")


def test_a_contest_rolls_the_largest_pool_and_its_margin_sets_the_time(game):
    assert game.roll("mara: power glare on rook got 3 got 1").pool.total == 4
    game.play("pass 119 minutes")
    assert game.conditions("rook") == ["Pinned"]
    game.play("pass 1 minute")
    assert game.conditions("rook") == []


def test_a_lost_contest_takes_the_steps_of_failure_until_it_is_amended(game):
    game.play("mara: power glare on rook dice 1 1 1 4 4")
    assert game.who("mara").track().filled == 1
    assert game.conditions("rook") == []
    game.play("mara: extra dice 6")
    assert (game.who("mara").track().filled, game.conditions("rook")) == (0, ["Pinned"])
    assert game.who("mara").rating("blood") == 1


def test_several_targets_cost_once(game):
    game.play("mara: power glare on rook, victor got 2 got 0 got 2 got 0")
    assert (game.conditions("rook"), game.conditions("victor")) == (["Pinned"], ["Pinned"])
    assert game.who("mara").rating("blood") == 1


def test_a_difficulty_can_come_from_the_target(game):
    assert "on NAME" in game.refusal("mara: power probe")
    assert "Only the Storyteller" in game.refusal("power probe on rook diff 1", "sam")
    assert game.roll("mara: power probe on rook").pool.target == 3
    assert "only once a scene" in game.refusal("mara: power probe on rook")


def test_a_sheet_overrides_only_what_differs(game):
    game.play('add mara power Glare cost "2 blood"', "mara: power glare on rook got 1 got 0")
    assert (game.who("mara").rating("blood"), game.conditions("rook")) == (0, ["Pinned"])


def test_a_power_that_is_always_on_says_so(game):
    entry = game.play("add mara power Tough", "mara: power tough")
    assert "always at work" in entry.text
    assert game.table.log.get(entry.id).changes == ()


def test_gear_can_be_used_like_a_power(game):
    game.play("add mara gear Salve", "damage mara 3", "mara: power salve")
    assert game.who("mara").track().filled == 1


@pytest.mark.parametrize(("written", "given"), [('"Stunned"', ["Stunned"]), ('""', [])])
def test_a_sheets_condition_takes_the_place_of_the_rows(written, given):
    sheet = f'\nkind = "vampire"\nblood = 2\npowers = [{{ name = "Glare", condition = {written} }}]'
    game = toy_game(PACK, mara=MARA + sheet)
    game.play("mara: power glare on rook got 3 got 1")
    assert game.conditions("rook") == given
