import pytest

from gloaming.engine.systems.framework.tasks import all_tasks
from gloaming.engine.systems.nwod import SYSTEM, gear
from support.nwod import SAM, SEEN, dice, game, health, person

CAR = "[[vehicles]]\nname = 'Van'\nhandling = 2\nsize = 4\ndurability = 1\n"


def tasks(table):
    return all_tasks(table.view().play)


@pytest.mark.parametrize("row", SYSTEM.tables({})["actions"].rows, ids=lambda row: row["name"])
def test_every_named_action_runs_in_its_manner(row):
    table = game()
    entry = table.play(f"{row['name']} {'guard' if row['against'] else ''}", seat="sam")
    assert len(entry.rolls) == (2 if row["against"] else 1)
    assert len(tasks(table)) == (1 if row.get("goal") or row["goal_from"] else 0)


def test_the_best_alternative_is_rolled_unless_another_is_named():
    table = game(mike=person(SAM, manipulation=4, persuasion=1, occult=3), guard=person(SEEN, subterfuge=3))
    assert table.play("mike: fast-talk guard").rolls[1].roll.pool.total == 5
    assert [dice(table, f"mike: seduction guard instant {words}") for words in ("", "using presence")] == [5, 3]
    assert dice(table, "mike: perception using occult") == 5


def test_a_specialty_equipment_and_handling_come_from_the_sheet():
    more = (
        f"[specialties]\nlarceny = ['Lockpicking']\n[[equipment]]\nname = 'Picks'\nbonus = 2\naids = 'lockpick'\n{CAR}"
    )
    table = game(mike=person(SAM, larceny=1, drive=1, more=more))
    assert [dice(table, f"mike: {line}") for line in ("lockpick", "sleight-of-hand", "control-vehicle")] == [6, 3, 5]


def test_an_audience_resists_with_its_best():
    table = game(judge=person(resolve=4))
    assert table.play("mike: oratory guard judge").rolls[1].roll.pool.total == 6


def test_repeating_an_extended_action_goes_on_with_it_and_warns_at_the_limit():
    table = game(mike=person(SAM, academics=1))
    assert dice(table, "mike: research involved -1 wp got 2") == 5
    assert dice(table, "mike: research got 2") == 2
    assert "has had its rolls" in table.play("work research got 2").text
    (task,) = tasks(table)
    assert (task.progress, task.goal, task.limit, task.seconds) == (6, 10, 3, 90 * 60)


@pytest.mark.parametrize(
    ("action", "goals"), [("interrogate", (5, 5)), ("carouse", (8, 8)), ("seduce", (6, 4)), ("train-animal", (5, 5))]
)
def test_a_goal_from_an_opponents_sheet_is_kept_from_players(action, goals):
    table = game(guard=person(SEEN, resolve=3, stamina=4))
    table.play(f"{action} guard", seat="sam")
    assert (tasks(table)[0].goal, tasks(table)[0].rival_goal) == goals
    assert f"/{goals[0]}" not in table.log("sam")


def test_any_task_can_be_given_by_its_challenge_and_pace():
    table = game()
    table.play("mike: undertake Cipher daunting consuming with strength+brawl")
    assert [(task.goal, task.interval, task.limit) for task in tasks(table)] == [(20, 86400, 4)]


def test_in_a_fight_only_a_reflexive_action_is_free():
    table = game()
    table.play("fight mike=5 guard=3", "jump", "perception", "guard: perception")
    assert "no action left" in table.refusal("jump")


def test_a_chronicle_adds_an_action_and_a_bad_row_is_refused_with_its_cause():
    rows = "[[actions]]\nname = 'haggle'\npool = 'Wits + Brawl'\ngoal = 3\nevery = '2 days'\n"
    table = game(chronicle=rows + "[[actions]]\nname = 'dawdle'\npool = 'Wits'\ngoal = 3\nevery = 'a bit'")
    assert dice(table, "mike: haggle") == 4
    assert tasks(table)[0].interval == 2 * 86400
    assert "a bit" in table.refusal("mike: dawdle")


def test_ramming_rolls_size_and_speed_for_damage():
    table = game(mike=person(SAM, drive=1, more=CAR), guard=person(SEEN, more=CAR))
    entry = table.play("mike: ram guard 29 dice 8 1 1 8 8 1 1 1 1")
    assert [view.roll.pool.total for view in entry.rolls] == [3, 6]
    assert health(table, "guard") == (2, 0, 0)
    assert table.conditions("guard") == ["Knocked Down"]
    table.play("mike: ram guard 5 vehicle dice 8 1 1 1 1 8 8 8 1")
    assert gear.structure_left(table.who("guard").item("vehicles", "Van")) == 3


def test_structure_and_throwing_range_are_worked_out():
    table = game()
    assert "Structure 15" in table.play("structure 3 12").text
    assert "6/12/24 yards" in table.play("mike: throw-range 1 aerodynamic").text


def test_an_average_human_has_the_printed_numbers():
    table = game()
    table.play("average Clerk primary computer, animal ken")
    sheet = table.sheet("clerk")
    assert [sheet[key] for key in ("size", "defense", "initiative", "speed", "willpower")] == [5, 2, 4, 9, 4]
    assert sheet["health"]["boxes"] == 7
    assert sheet["skills"]["animal_ken"] == 3
    assert sheet["skills"]["brawl"] == 1


@pytest.mark.parametrize(("level", "total"), [("eternal", 21), ("above average", 3), ("average", 1), ("poor", -3)])
def test_an_opponent_of_a_power_level_rolls_that_pool(level, total):
    table = game()
    assert table.roll(f"opponent {level} Zed", "zed: intelligence+occult").pool.total == total


@pytest.mark.parametrize("template", SYSTEM.tables({})["templates"].names)
def test_every_template_can_fight(template):
    table = game()
    table.play(f"spawn {template}", f"{template}1: attack mike got 1")
    assert sum(health(table, "mike")) == 1


def test_a_climb_needs_a_success_for_each_ten_feet():
    table = game()
    table.play("mike: climb feet 35")
    assert [(task.goal, task.interval) for task in tasks(table)] == [(4, 60)]


@pytest.mark.parametrize(("words", "impact"), [("60", 10), ("20 size 12", 14)])
def test_a_players_high_speed_or_own_size_waits_for_the_storyteller(words, impact):
    table = game(mike=person(SAM, drive=1, more=CAR))
    assert table.play("ram guard 30 got 0", seat="sam").rolls
    assert not table.play(f"ram guard {words} got 1", seat="sam").rolls
    assert table.play("answer allow").rolls[1].roll.pool.total == impact


@pytest.mark.parametrize(("words", "total"), [("+2", 5), ("+wits", 5), ("using occult -1", 4)])
def test_repeating_the_line_of_an_extended_action_rolls_the_same_pool(words, total):
    table = game(mike=person(SAM, academics=1, occult=3))
    assert [dice(table, f"mike: research {words} got 0") for _ in range(2)] == [total, total]


def test_a_running_action_takes_a_new_goal_and_a_new_trait():
    table = game(mike=person(SAM, academics=1, occult=3))
    table.play("mike: research got 1")
    assert dice(table, "mike: research goal 9 using occult got 1") == 5
    assert [(task.progress, task.goal) for task in tasks(table)] == [(2, 9)]


@pytest.mark.parametrize("line", ["research diff 3", "research 8", "jump every 2 hours"])
def test_what_an_action_cannot_use_is_refused(line):
    assert "goal" in game().refusal(f"mike: {line}")


def test_an_instant_climb_needs_a_success_for_each_ten_feet():
    assert game().roll("mike: climb feet 35 instant").pool.target == 4


def test_the_immobilized_do_not_climb():
    table = game()
    table.play("condition mike immobilized")
    assert "Immobilized" in table.refusal("mike: climb")


def test_a_wrecked_vehicle_rams_nobody():
    assert "wrecked" in game(mike=person(SAM, more=CAR + "damage = 5")).refusal("mike: ram guard 20")
