"""Tests, thresholds, teams and gear, written as the rulebook writes them."""

import pytest

from gloaming.engine.systems.framework.tasks import all_tasks
from support import Game

AL = """
player = "al"
edge = 2
attributes = { logic = 3, agility = 2 }
skills = { research = 1 }
specialties = { research = ["Archives"] }
backgrounds = { smuggling = 4 }
"""
BEA = "player = 'bea'\nattributes = { logic = 2, agility = 4 }"
MINA = "player = 'sam'\nedge = 3\nattributes = { strength = 5 }\nskills = { tactics = 3 }"


@pytest.fixture
def team():
    return Game("sundown", mina=MINA, al=AL, bea=BEA, cy="player = 'cy'")


def pools(entry):
    return {view.roll.pool.who_id: view.roll.pool for view in entry.rolls}


def task(game):
    (only,) = all_tasks(game.view().play)
    return only


@pytest.mark.parametrize(
    ("words", "threshold"),
    [
        ("threshold 3", 3),
        ("(threshold 3)", 3),
        ("threshold hard", 3),
        ("diff pedestrian", 1),
        ("threshold Not Awesome", 0),
        ("threshold crazy extreme", 5),
        ("threshold superhuman", 6),
    ],
)
def test_a_threshold_is_a_number_or_a_rung_of_the_ladder(game, words, threshold):
    assert game.roll(f"mina: strength {words}").pool.target == threshold


@pytest.mark.parametrize("line", ["threshold 3", "threshold hard", "diff 3", "difficulty 3"])
def test_a_threshold_may_come_after_the_roll(game, line):
    roll = game.roll("mina: strength dice 5 5 1 1", f"mina: {line}")
    assert roll.faces == [5, 5, 1, 1]
    assert roll.pool.target == 3
    assert roll.won is False


@pytest.mark.parametrize("lines", [["mina: dodge diff 3 got 2"], ["mina: dodge got 2", "mina: threshold 3"]])
def test_a_roll_that_only_counts_hits_says_that_a_threshold_does_nothing(game, lines):
    roll = game.roll(*lines)
    assert roll.pool.target is None
    assert "changes nothing" in roll.remarks[0]


def test_hits_are_bought_in_the_books_words(game):
    assert game.roll("mina: strength buy hits").pool.option("buy")


@pytest.mark.parametrize(
    ("line", "threshold", "seconds"),
    [
        ("extended (Strength + Artisan, 1, 2 days)", 1, 172800),
        ("(Strength + Artisan, 1, 2 days)", 1, 172800),
        ("(Strength + Artisan, hard, Week) for House", 3, 604800),
        ("extended strength+artisan, threshold 3, 2 days", 3, 172800),
        ("extended strength+artisan threshold 3 2 days", 3, 172800),
        ("extended strength+artisan, 2, a month", 2, 2592000),
        ("(strength+artisan, 2, Simple Action)", 2, 6),
    ],
)
def test_an_extended_test_is_pool_threshold_and_time(game, line, threshold, seconds):
    assert game.roll(f"mina: {line} got 0").pool.total == 5
    assert (task(game).goal, task(game).interval) == (threshold, seconds)


def test_a_roll_in_brackets_is_no_extended_test(game):
    assert game.roll("mina: (strength + artisan, 3)").pool.target == 3
    assert game.view().tasks == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("extended strength, 2 days", "How many days"),
        ("extended strength, 1, 2 days diff 3", "two thresholds"),
        ("task House 3 strength diff 2", "two thresholds"),
        ("extended strength, not awesome, 1 day", "from 1 to 100"),
    ],
)
def test_a_test_that_could_be_misread_is_refused(game, line, cause):
    assert cause in game.refusal(f"mina: {line}")


def test_a_late_threshold_decides_an_extended_test_and_its_retries(game):
    game.play("mina: extended strength, 1, 2 days for House got 2", "mina: threshold 3")
    assert (task(game).goal, task(game).result) == (3, "")
    assert not game.roll("work house got 2").won
    assert game.roll("work house threshold 2 got 2").won


def test_a_retry_rolls_the_latest_pool_with_the_wounds_of_now_and_spends_no_edge(game):
    game.play("mina: extended logic, 3, 1 hour for House got 0")
    game.play("mina: extended strength+artisan.painting-1 edge, 4, 1 hour for House got 0", "damage mina 2")
    pool = game.roll("work house got 0").pool
    assert (pool.total, pool.target) == (5, 4)
    assert game.who("mina").rating("charges") == 2


def test_the_leader_retries_without_the_askers_specialisation(game):
    game.play("mina: extended logic+artisan.painting, 4, 1 hour for Mural with joe lead joe got 0 got 0")
    assert game.roll("work mural").pool.who_id == "joe"


def test_a_test_is_never_named_after_an_opponent(game):
    game.play("create Zzyzx", "zzyzx: extended strength, 9, 1 day with mina got 0 got 0")
    assert "zzyzx" not in (game.log("sam") + repr(game.shown("sam"))).lower()


def test_an_opponents_test_that_has_their_name_already_goes_on(game):
    game.play("thug: extended strength, 9, 1 day for Thug's Strength", "thug: extended strength, 9, 1 day")
    assert task(game).rolls == 2


def test_two_opponents_keep_their_own_tests_apart(game):
    game.play("npc bouncer 4", *(f"{who}: extended strength, 9, 1 day" for who in ("thug", "bouncer", "bouncer")))
    assert [(one.who_id, one.rolls) for one in all_tasks(game.view().play)] == [("thug", 1), ("bouncer", 2)]


@pytest.mark.parametrize(
    ("words", "dice"),
    [
        ("with al using logic, bea using agility", {"al": 3, "bea": 4}),
        ("with al using logic and bea using agility", {"al": 3, "bea": 4}),
        ("with al, bea using logic", {"al": 3, "bea": 2}),
        ("using logic with al, bea", {"al": 3, "bea": 2}),
        ("with al using logic, bea", {"al": 3, "bea": 1}),
        ("with cy using logic, al, bea using agility+1", {"cy": 1, "al": 3, "bea": 5}),
        ("with al using logic+research.archives, bea using logic", {"al": 6, "bea": 2}),
        ("with bea using agility, al using logic+smuggling", {"bea": 4, "al": 7}),
    ],
)
@pytest.mark.parametrize("test", ["teamwork strength", "(strength, 2, 1 day)"])
def test_each_helper_rolls_the_pool_that_follows_their_name(team, test, words, dice):
    rolled = pools(team.play(f"mina: {test} {words}"))
    assert {who: pool.total for who, pool in rolled.items() if who != "mina"} == dice


def test_a_helper_is_named_once(team):
    assert "twice" in team.refusal("mina: teamwork strength with al using logic, al using agility")


@pytest.mark.parametrize(
    "words", ["logic threshold 3", "logic 3", "logic, bea threshold 3", "logic 3, bea using logic"]
)
def test_a_threshold_after_a_helpers_pool_is_the_leaders(team, words):
    rolled = pools(team.play(f"mina: teamwork strength with al using {words}"))
    assert rolled["mina"].target == 3
    assert rolled["al"].target is None


def test_edge_in_a_helpers_pool_is_that_helpers(team):
    rolled = pools(team.play("mina: teamwork strength with al using logic edge, bea"))
    assert rolled["al"].total == 5
    assert [team.who(name).rating("charges") for name in ("mina", "al")] == [3, 1]


def test_one_pool_for_all_is_the_askers_too_when_another_leads(team):
    rolled = pools(team.play("bea: teamwork strength with mina, al using agility got 0 got 0 got 0"))
    assert {who: pool.total for who, pool in rolled.items()} == {"bea": 4, "al": 2, "mina": 5}


def test_a_late_die_of_one_helper_reaches_the_leader(team):
    team.play("mina: teamwork strength with al using logic, bea using agility dice 1 1 1 5 1 1 1 1 1 1 1 1 1")
    rolled = pools(team.play("set al logic 6", "al: extra 1 dice 6 6"))
    assert {who: pool.total for who, pool in rolled.items()} == {"al": 4, "mina": 7}


@pytest.mark.parametrize(
    ("carried", "typed", "dice", "damage"),
    [
        ("revolver", "revolver", 5, 4),
        ("revolver", "heavy pistol", 5, 4),
        ("heavy pistol", "revolver", 5, 4),
        ("heavy pistol", "pistol", 5, 4),
        ("pistol", "handgun", 5, 3),
        ("Baseball Bat", "bat", 3, 2),
        ("silver knife", "knife", 3, 2),
        ("knife", "unarmed", 3, 0),
    ],
)
@pytest.mark.parametrize("lines", [["attack bob with {} unaware"], ["draw {}", "attack bob unaware"]])
def test_a_weapon_is_found_by_its_usual_names(carried, typed, dice, damage, lines):
    ann = f"player = 'sam'\nweapons = [{{ name = 'axe' }}, {{ name = '{carried}' }}]"
    game = Game("sundown", ann=f"{ann}\nattributes = {{ strength = 3, agility = 5 }}", bob="player = 'sam'")
    *before, attack = (f"ann: {line.format(typed)}" for line in lines)
    # One hit is a net hit only in melee, where the threshold is 0. Bob soaks all of the damage but one point.
    net_hits = 1 if dice == 3 else 0
    roll = game.roll(*before, f"{attack} got 1 got {damage + net_hits - 1}", seat="sam")
    assert roll.pool.total == dice
    assert game.who("bob").track().filled == 1


def test_only_a_weapon_at_hand_is_drawn(game):
    assert "no weapon" in game.refusal("mina: draw revolver")


@pytest.mark.parametrize(("name", "ballistic"), [("Kevlar vest", 4), ("chainmail", 2), ("plate armor", 4)])
def test_armour_is_found_by_its_usual_names(game, name, ballistic):
    assert game.roll(f"add thug armour {name}", "thug: soak 1 ballistic").pool.total == 2 + ballistic


@pytest.mark.parametrize(
    ("item", "is_doubted"),
    [
        ("weapon zip gun", True),
        ("weapon zip gun damage 2", False),
        ("armour tweed", True),
        ("armour tweed heat 1", False),
    ],
)
def test_gear_with_no_row_and_no_numbers_draws_a_warning(game, item, is_doubted):
    assert bool(game.table.run(game.seat(""), f"add mina {item}").replies) == is_doubted
