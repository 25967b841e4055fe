import pytest

from support.v20 import marks, table

SHIFTING = ("strength", "dexterity", "stamina", "manipulation", "appearance")


@pytest.mark.parametrize(
    ("form", "ratings"),
    [("glabro", [4, 2, 4, 2, 3]), ("crinos", [6, 3, 5, 0, 0]), ("hispo", [5, 4, 5, 0, 3]), ("lupus", [3, 4, 4, 0, 3])],
)
def test_a_form_changes_the_attributes(form, ratings):
    game = table()
    game.play(f"storm: shift {form} rage")
    assert [game.roll(f"storm: {trait}").pool.total for trait in SHIFTING] == ratings
    assert [game.sheet("storm")[f"form_{trait}"] for trait in SHIFTING] == ratings
    assert game.who("storm").rating("rage_points") == 5


def test_without_rage_each_success_crosses_one_form_and_the_breed_form_is_free():
    game = table()
    game.play("storm: shift lupus dice 6 6 2")
    assert game.who("storm").text("form") == "Crinos"
    assert not game.play("storm: shift homid").rolls


def test_crinos_attacks_with_claws():
    game = table()
    game.play("storm: shift crinos rage", "storm: attack rook got 1 dice 6 6 2 2 2 2 2")
    assert marks(game, "rook") == (0, 0, 2)


def test_silver_is_aggravated_and_unsoaked_outside_the_breed_form():
    game = table()
    game.play("storm: shift glabro rage", "add ana weapon knife silver", "ana: attack storm none got 1 got 3")
    assert marks(game, "storm") == (0, 0, 3)


@pytest.mark.parametrize(("successes", "state"), [(3, []), (4, ["Frenzy"]), (6, ["Thrall of the Wyrm"])])
def test_a_rage_roll_can_bring_frenzy(successes, state):
    game = table()
    game.play(f"storm: rage got {successes}")
    assert game.conditions("storm") == state


def test_the_moon_sets_the_difficulty_of_rage():
    game = table()
    assert [game.roll(f"moon {phase}", "storm: frenzy").pool.target for phase in ("new", "full")] == [8, 4]


def test_rage_buys_actions_up_to_half_the_rating():
    game = table()
    game.play("fight storm=9 rook=1", "storm: hasten 3")
    assert game.shown()["fight"]["combatants"][0]["actions"] == {"action": 4}
    assert "3 extra actions" in game.refusal("storm: hasten")


def test_a_level_regenerates_each_turn_but_never_an_aggravated_one():
    game = table()
    game.play("damage storm 3 lethal", "damage storm 1 aggravated", "fight storm=9 rook=1", "next", "next")
    assert marks(game, "storm") == (0, 2, 1)
    game.play("end fight", "pass 1 minute")
    assert marks(game, "storm") == (0, 0, 1)


def test_homid_does_not_reach_for_claws_that_are_on_the_sheet():
    game = table()
    assert game.roll("add storm weapon claw", "add storm weapon axe", "storm: attack rook").pool.label.endswith("axe")
