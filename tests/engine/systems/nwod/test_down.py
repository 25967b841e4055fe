import pytest

from gloaming.engine.systems.framework.tasks import all_tasks
from support.nwod import SAM, SEEN, VAMPIRE, game, health, person


@pytest.mark.parametrize("way", ["damage mike 7 lethal", "damage mike 7 aggravated", "condition mike staked"])
@pytest.mark.parametrize("line", ["wake", "mend", "rest", "resist-poison", "defense", "perception", "brace", "feed"])
def test_the_torpid_the_destroyed_and_the_staked_do_nothing(way, line):
    table = game(mike=person(f"{SAM}\n{VAMPIRE}\nwillpower = 1"))
    table.play(way)
    assert "is down" in table.refusal(line, seat="sam")


def test_a_sleeper_rests_and_the_unconscious_resist_poison():
    table = game(mike=person(f"{SAM}\nwillpower = 1"))
    table.play("condition mike asleep", "mike: rest", "condition guard unconscious")
    assert table.who("mike").rating("willpower") == 2
    assert table.roll("guard: resist-poison").pool.total == 4


@pytest.mark.parametrize("name", ["mike", "guard"])
@pytest.mark.parametrize("condition", ["Torpor", "Knocked Out", "Asleep"])
def test_a_grapple_ends_when_a_condition_puts_either_down(name, condition):
    table = game()
    table.play("mike: grapple guard got 1", "mike: overpower immobilize got 1", f"condition {name} {condition}")
    assert table.conditions("mike") + table.conditions("guard") == [condition]


def test_someone_who_is_down_already_can_be_held():
    table = game()
    table.play("condition guard unconscious", "mike: grapple guard got 1", "mike: overpower shield got 1")
    assert table.conditions("mike") == ["Grappling", "Shielded"]


def test_going_down_spoils_an_aim():
    table = game()
    table.play("mike: aim", "condition mike unconscious")
    assert table.conditions("mike") == ["Unconscious"]


@pytest.mark.parametrize("line", ["sleight-of-hand guard", "contest strength vs guard", "foot-chase guard"])
def test_someone_who_is_down_does_not_resist(line):
    table = game()
    answer = table.play("condition guard dead", f"mike: {line}").rolls[1].roll
    assert (answer.dice, answer.successes) == ((), 0)


def test_the_dead_are_not_interrogated_or_treated():
    table = game()
    table.play("damage guard 7 aggravated")
    assert "down" in table.refusal("mike: interrogate guard")
    assert "past all help" in table.refusal("mike: treat guard")


def test_a_drained_body_has_no_more_blood():
    table = game(mike=person(f"{VAMPIRE}\nvitae = 0"), guard=person(SEEN))
    table.play("mike: feed guard 9")
    assert table.who("mike").rating("vitae") == 7
    assert health(table, "guard") == (0, 7, 0)
    assert "no blood" in table.refusal("mike: feed guard")


def test_a_project_ends_with_its_owner():
    table = game(mike=person(SAM, streetwise=2))
    table.play("mike: influence underworld 25", "condition mike dead", "pass 1 day")
    assert [(task.result, task.rolls) for task in all_tasks(table.view().play)] == [("abandoned", 0)]
