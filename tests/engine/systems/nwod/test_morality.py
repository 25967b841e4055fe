import pytest

from support import Game
from support.nwod import SAM, VAMPIRE, dice, game, person


def derangements(table):
    return [item["name"] for item in table.who("mike").items("derangements")]


@pytest.mark.parametrize(("level", "number"), list(enumerate([2, 2, 2, 3, 3, 3, 4, 4, 5, 5], 1)))
def test_a_sin_rolls_its_own_dice_whatever_the_wounds(level, number):
    table = game(mike=person("morality = 10", more="[health]\nbashing = 6"))
    assert dice(table, f"mike: sin {level} got 1") == number
    assert table.who("mike").rating("morality") == 10


def test_a_sin_above_morality_needs_no_roll():
    assert not game().play("mike: sin injury").rolls


def test_a_virtue_adds_dice_and_willpower_does_not():
    table = game()
    assert dice(table, "mike: sin planned crime virtue 3 got 1") == 5
    assert "Willpower cannot" in table.refusal("mike: sin 3 wp")


def test_failing_twice_costs_a_dot_and_a_derangement_that_can_turn_severe():
    table = game()
    table.play("sin 3 dice 1 1 1 1 1 1 1 1", "answer suspicion", seat="sam")
    assert table.who("mike").rating("morality") == 6
    assert derangements(table) == ["Suspicion"]
    table.play("sin 3 dice 1 1 1 1 1 1 1", "answer paranoia", seat="sam")
    assert derangements(table) == ["Paranoia"]


def test_a_vampire_who_passes_the_second_roll_loses_only_humanity():
    table = game(mike=person(VAMPIRE))
    table.play("mike: sin 3 dice 1 1 8 1 1 1 1 1")
    assert table.who("mike").rating("humanity") == 6
    assert table.shown()["prompts"] == []


def test_an_extreme_derangement_is_the_storytellers_to_force():
    table = game()
    table.play("derange mike avoidance")
    assert "life-altering" in table.refusal("derange mike avoidance")
    table.play("force derange mike avoidance")
    assert derangements(table) == ["Fugue"]


def test_at_morality_zero_the_character_passes_to_the_storyteller():
    table = game(mike=person(f"{SAM}\nmorality = 1"))
    table.play("sin atrocity dice 1 1", seat="sam")
    assert (table.who("mike").player, table.who("mike").hidden) == ("", False)
    table.play("redeem mike")
    assert table.who("mike").rating("morality") == 1


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("mike: virtue", 4),
        ("mike: vice", 1),
        ("mike: rest", 1),
        ("mike: triumph", 1),
        ("downtime 2 hours", 0),
        ("downtime 8 hours", 1),
        ("downtime 3 days", 3),
        ("end session", 0),
        ("end story", 4),
    ],
)
def test_willpower_is_regained(line, points):
    table = game(mike=person(f"{SAM}\nwillpower = 0"))
    assert "no Willpower" in table.refusal("mike: wits wp")
    table.play(line)
    assert table.who("mike").rating("willpower") == points


def test_a_vice_pays_once_a_scene():
    table = game(mike=person(f"{SAM}\nwillpower = 0"))
    table.play("mike: vice")
    assert "already" in table.refusal("mike: vice")
    table.play("end scene", "mike: vice")
    assert table.who("mike").rating("willpower") == 2


def test_bracing_adds_two_to_one_roll_of_a_resistance_trait():
    table = game()
    table.play("mike: brace resolve")
    assert [dice(table, f"mike: {line}") for line in ("wits", "resist-coercion", "resist-coercion")] == [2, 6, 4]


@pytest.mark.parametrize(("deed", "total"), [("Oathbreaking", 1), ("Fraud", 3)])
def test_a_chronicles_own_sin_rolls_its_dice_or_those_of_its_level(deed, total):
    sins = "[[sins]]\nname = 'Oathbreaking'\nlevel = 6\ndice = 1\n[[sins]]\nname = 'Fraud'\nlevel = 6"
    assert Game("nwod", chronicle=sins, mike="").roll(f"mike: sin {deed}").pool.total == total


@pytest.mark.parametrize(
    "line",
    [
        "mike: resolve+composure",
        "mike: wits+composure resisting",
        "guard: contest wits vs mike wits+composure",
        "guard: work talk",
    ],
)
def test_a_braced_trait_waits_for_a_roll_that_resists(line):
    table = game()
    table.play("guard: task Talk 9 wits vs mike wits+composure", "mike: brace composure")
    assert dice(table, "mike: wits+composure") == 4
    assert table.play(line).rolls[-1].roll.pool.total == 6
    assert table.conditions("mike") == []


def test_wrath_gives_nothing_in_a_fight():
    table = game(mike=person("vice = 'Wrath'\nwillpower = 1"))
    table.play("fight mike=5")
    assert "Wrath" in table.refusal("mike: vice")
