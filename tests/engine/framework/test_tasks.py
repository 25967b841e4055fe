import pytest

from gloaming.engine.systems.framework.tasks import visible_tasks
from support.toy import toy_game


def the_task(game, seat=""):
    (task,) = visible_tasks(game.view(seat).play)
    return task


def test_a_task_gathers_successes_and_time_until_it_is_done():
    game = toy_game()
    game.play("mara: task Cellar door 4 str+brawl every 10 minutes limit 2", "work cellar dice 4 4 1")
    task = the_task(game)
    assert task.progress == 2
    assert task.goal == 4
    assert task.rolls == 1
    assert task.limit == 2
    assert task.seconds == 600
    game.play("work cellar +1 dice 4 4 1 1", seat="sam")
    assert the_task(game).result == "done"
    assert "is over" in game.refusal("work cellar")


def test_a_contested_task_can_be_lost():
    game = toy_game()
    game.play("mara: task Chase 3 dex vs rook", "work chase dice 4 1 4 4 4")
    assert the_task(game).result == "lost"


def test_a_player_cannot_work_on_anothers_task():
    game = toy_game()
    game.play("mara: task Door 4 str")
    assert "not your character" in game.refusal("work door", "kit")


def test_a_secret_clock_is_unknown_to_players_until_it_is_revealed():
    game = toy_game()
    game.play("clock Betrayal 4 secret", "tick betrayal 3")
    assert game.view("sam").tasks == []
    assert game.log("sam") == ""
    game.play("reveal task betrayal", "tick betrayal 5")
    task = the_task(game, "sam")
    assert task.progress == 4
    assert task.result == "done"


@pytest.mark.parametrize(
    ("lines", "summary"),
    [
        (["mara: task Door 4 str every 10 minutes limit 2", "work door dice 4 4"], "2/4 · roll 1 of 2 · 10 minutes"),
        (["clock Alarm 4", "tick alarm 5"], "4/4 · done"),
        (["mara: task Chase 3 dex vs rook"], "0/3 · against 0/3"),
    ],
)
def test_a_task_is_summed_up_in_one_line(lines, summary):
    game = toy_game()
    game.play(*lines)
    assert game.view("sam").tasks[0].summary == summary


def test_a_contest_names_its_winner():
    entry = toy_game().play("mara: contest str+brawl vs rook dex dice 4 4 4 1 1 4")
    assert entry.lines[-1].text == "Mara beats Rook by 2"


def test_a_player_cannot_choose_an_opponents_dice():
    assert "only the traits" in toy_game().refusal("contest str vs rook 1", "sam")


def test_helpers_successes_become_the_leaders_dice():
    entry = toy_game().play("ines: teamwork str+brawl with mara dice 6 1 1 1 1")
    assert [(view.roll.name, view.roll.pool.total) for view in entry.rolls] == [("Ines", 1), ("Mara", 4)]


def test_what_a_player_enters_is_never_used_for_a_rivals_roll():
    game = toy_game()
    mine, theirs = game.play("contest str vs ines dice 6 6", seat="sam").rolls
    assert mine.roll.entered
    assert not theirs.roll.entered
    assert "4 were entered" in game.refusal("contest str vs ines dice 6 6 1 1", "sam")
    assert "no roll" in game.refusal("contest str vs ines got 2 got 0", "sam")


def test_a_player_cannot_read_an_opponents_ratings_by_calling_for_contests():
    game = toy_game()
    assert game.play("contest str vs rook dex dice 4 4", seat="sam").rolls == []
    assert game.play("task Chase 3 dex vs rook every 1 turn", seat="sam").rolls == []
    assert game.view("sam").prompts == []
    assert game.view("sam").tasks == []
    mine, theirs = game.play("answer allow").rolls
    assert mine.roll.faces == [4, 4]
    assert len(theirs.roll.faces) == 3
    game.play("answer allow")
    task = the_task(game, "sam")
    assert task.rival == "rook"
    assert task.goal == 3
    assert task.rival_goal == 3
    assert task.rolls == 0
