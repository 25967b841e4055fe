import pytest

from gloaming.engine.systems.v20.weapons import weapon_named
from support.v20 import marks, table

SHIFTING = ("strength", "dexterity", "stamina", "manipulation", "appearance")


@pytest.mark.parametrize(
    ("form", "ratings"),
    [("glabro", [4, 2, 4, 0, 2]), ("crinos", [6, 3, 5, 0, 0]), ("hispo", [5, 4, 5, 0, 3]), ("lupus", [3, 4, 4, 0, 3])],
)
def test_a_form_changes_the_attributes(form, ratings):
    game = table()
    game.play(f"storm: shift {form} rage", "set storm willpower 6")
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


def test_regenerating_in_a_fight_takes_stamina_at_8_and_never_heals_an_aggravated_level():
    game = table()
    game.play("set storm form crinos", "damage storm 3 lethal", "damage storm 1 aggravated", "fight storm=9 rook=1")
    assert game.roll("next dice 7 7 7 7 7").pool.target == 8
    assert marks(game, "storm") == (0, 3, 1)
    game.play("next dice 10 1", "next dice 8 2 2 2 2")
    assert marks(game, "storm") == (0, 2, 1)
    assert not game.play("end fight", "pass 1 minute").rolls
    assert marks(game, "storm") == (0, 0, 1)


@pytest.mark.parametrize(
    ("breed", "form", "left"),
    [("Homid", "Homid", 3), ("Lupus", "Lupus", 3), ("Metis", "Crinos", 2), ("Lupus", "Homid", 2)],
)
def test_only_a_metis_regenerates_by_the_turn_in_the_breed_form(breed, form, left):
    game = table()
    game.play(f"set storm breed {breed}", f"set storm form {form}", "damage storm 3 lethal", "end turn")
    assert marks(game, "storm") == (0, left, 0)


def test_in_the_breed_form_bruises_heal_by_the_hour_and_wounds_by_the_day():
    game = table()
    game.play("damage storm 2 lethal", "damage storm 1 bashing", "pass 1 hour")
    assert marks(game, "storm") == (0, 2, 0)
    game.play("pass 23 hours")
    assert marks(game, "storm") == (0, 1, 0)


@pytest.mark.parametrize(("form", "difficulty"), [("crinos", 6), ("hispo", 5), ("lupus", 4)])
def test_a_wolfs_senses_make_perception_easier(form, difficulty):
    game = table()
    assert game.roll(f"set storm form {form}", "storm: perception dice 5").pool.target == difficulty
    assert game.roll("storm: shift homid", "storm: perception dice 5").pool.target == 6


def test_rage_above_willpower_costs_social_dice():
    game = table()
    assert game.roll("set storm rage 4", "storm: appearance dice 6 6").successes == 2
    assert game.roll("storm: strength dice 6 6").successes == 2
    assert game.roll("set storm rage 2", "storm: appearance dice 6 6 6").successes == 3


@pytest.mark.parametrize(("dice", "left", "fate"), [("8 8 7 2 2 2", 5, []), ("7 7 7 2 2 2", 7, ["Dead"])])
def test_a_dying_werewolf_is_asked_to_roll_rage(dice, left, fate):
    game = table()
    game.play("set storm form crinos", "damage storm 8 lethal", "pass 2 days")
    assert marks(game, "storm") == (0, 7, 0)
    game.play(f"answer roll dice {dice}", seat="jo")
    assert marks(game, "storm") == (0, left, 0)
    assert game.conditions("storm") == fate


def test_healing_a_dying_werewolf_takes_back_the_question():
    game = table()
    game.play("damage storm 8 lethal", "heal storm 1")
    assert game.conditions("storm") == []
    assert game.shown()["prompts"] == []
    assert "not dying" in game.refusal("storm: remain")


def test_the_form_stands_beside_the_name_and_a_stranger_in_homid_is_not_given_away():
    game = table(wolf='kind = "werewolf"\nhidden = false')
    assert game.view().row("wolf").states == ("Homid",)
    assert game.view("sam").row("wolf").states == ()
    game.play("wolf: shift crinos rage")
    assert game.view("sam").row("wolf").states == ("Crinos",)


def test_homid_does_not_reach_for_claws_that_are_on_the_sheet():
    game = table()
    assert "melee" in game.roll("add storm weapon claw", "add storm weapon axe", "storm: attack rook").pool.tags
    assert weapon_named(game.who("storm"))["name"].lower() == "axe"
