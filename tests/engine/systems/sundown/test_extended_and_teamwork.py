import pytest

from gloaming.engine.model.gametime import DAY, HOUR
from gloaming.engine.systems.framework.tasks import all_tasks


def task_after(game, *lines):
    game.play(*lines)
    (only,) = all_tasks(game.view().play)
    return only


def test_minas_two_days_become_five_hours(game):
    assert "5 hours instead of 2 days" in game.play("mina: extended strength+artisan, 1, 2 days dice 5 5 6 1 2").text


@pytest.mark.parametrize(
    ("time", "hits", "taken"),
    [
        ("2 days", 1, "2 days"),
        ("2 days", 2, "1 day"),
        ("3 days", 3, "5 hours"),
        ("1 century", 2, "a decade"),
        ("1 month", 2, "a week"),
        ("1 minute", 3, "a simple action"),
        ("1 round", 9, "a free action"),
    ],
)
def test_each_net_hit_moves_to_the_next_shorter_time(game, time, hits, taken):
    assert f"Time taken: {taken}" in game.play(f"extended 9, 1, {time} got {hits}").text


@pytest.mark.parametrize(
    "first_try",
    [
        ["mina: extended strength, 3, 2 days for House got 2"],
        ["mina: task House 3 strength every 2 days", "work house got 2"],
    ],
)
def test_a_retry_costs_the_full_time_and_carries_no_hits(game, first_try):
    game.play(*first_try)
    failed = task_after(game, "work house got 2")
    assert (failed.progress, failed.goal, failed.rolls, failed.seconds) == (0, 3, 2, 4 * DAY)
    done = task_after(game, "work house got 4")
    assert (done.rolls, done.seconds, done.result) == (3, 5 * DAY, "done")


def test_the_best_pool_leads_and_helpers_hits_are_its_dice(game):
    helper, lead = (
        view.roll for view in game.play("joe: teamwork strength+athletics 3 with mina dice 5 6 1 5 5 5 1 1 1 1").rolls
    )
    assert helper.name == "Joe"
    assert lead.name == "Mina"
    assert len(lead.dice) == 7
    assert lead.outcome == "success"


def test_a_helper_may_use_another_skill_and_roll_more(game):
    entry = game.play("joe: teamwork willpower with mina using strength+combat got 3 got 1")
    assert [(view.roll.name, view.roll.pool.total) for view in entry.rolls] == [("Mina", 6), ("Joe", 7)]


def test_only_the_storyteller_chooses_who_leads(game):
    assert game.play("mina: teamwork strength with joe lead joe").rolls[-1].roll.name == "Joe"
    assert "Storyteller" in game.refusal("teamwork strength with joe lead joe", seat="sam")


def test_a_specialisation_and_edge_help_only_their_owner(game):
    entry = game.play("mina: teamwork strength+artisan.painting edge with joe got 0 got 0")
    assert [view.roll.pool.total for view in entry.rolls] == [1, 11]
    assert game.sheet("mina")["charges"] == 2
    assert game.sheet("joe")["charges"] == 2


def test_tactics_limits_the_helpers_unless_the_storyteller_allows_more(game):
    assert "allows 1 helper, not 2" in game.play("mina: teamwork strength with joe, thug").text
    game.play("set mina tactics 0")
    assert "allows 0 helpers" in game.refusal("teamwork strength with joe", seat="sam")


def test_a_team_of_more_than_five_draws_a_warning(game):
    game.play("spawn 3 bystander", "set mina tactics 6")
    assert "More than 5" in game.play("mina: teamwork strength with joe, thug, bystander1, bystander2, bystander3").text


def test_a_team_shortens_an_extended_test(game):
    entry = game.play("joe: extended strength+athletics, 1, 2 days with mina got 2 got 3")
    assert [(roll.roll.pool.who_id, roll.roll.pool.total) for roll in entry.rolls] == [("joe", 3), ("mina", 7)]
    assert "5 hours instead of 2 days" in entry.text


def test_a_team_retries_its_own_task(game):
    line = "joe: extended strength+athletics, 4, 1 hour for Winch with mina got 0 got "
    task = task_after(game, line + "3", line + "4")
    assert (task.rolls, task.seconds, task.result) == (2, 2 * HOUR, "done")


def test_a_helpers_reroll_gives_the_leader_more_dice(game):
    game.play("mina: teamwork strength+athletics 2 with joe dice 5 1 1 5 1 1 1 1 1")
    lead = game.play("joe: reroll dice 6 6 5 5").rolls[-1].roll
    assert lead.pool.who_id == "mina"
    assert lead.pool.total == 8
    assert lead.successes == 3
    assert lead.won is True


def test_a_player_who_leads_may_spend_their_own_edge(game):
    game.play("teamwork strength+athletics edge with joe", seat="sam")
    assert game.who("mina").rating("charges") == 2
    assert game.who("joe").rating("charges") == 2
    assert "only their seat" in game.refusal("teamwork strength+athletics edge with mina", "kit")


@pytest.mark.parametrize("side_pool", ["50", "logic +9", "logic buy"])
def test_a_player_does_not_count_a_helpers_dice(game, side_pool):
    assert "only the traits" in game.refusal(f"teamwork strength+athletics with joe using {side_pool}", "sam")


def test_one_who_is_down_cannot_help(game):
    game.play("wound joe 4 normal")
    assert "Joe is down" in game.refusal("teamwork strength+athletics with joe", "sam")
