from support.v20 import rolls, table


def progress(game):
    task = game.shown()["tasks"][0]
    return task["progress"], task["rival_progress"], task["result"]


def test_four_successes_against_three_are_one_marginal_success():
    entry = table().play("ana: contest 4 vs rook 3 dice 6 7 8 9 6 7 8")
    assert [(roll.margin, roll.outcome) for roll in rolls(entry)] == [(1, "marginal"), (0, "failure")]
    assert "Ana beats Rook by 1" in entry.text


def test_five_against_three_leave_two_and_an_amendment_subtracts_only_once():
    game = table()
    assert game.roll("ana: contest 5 vs rook 3 dice 6 7 8 9 9 6 7 8").margin == 2
    amended = game.roll("ana: extra 1 dice 10")
    assert amended.successes == 6
    assert amended.margin == 3
    assert len(amended.remarks) == 1


def test_a_resisted_botch_counts_nothing_and_is_reported():
    entry = table().play("ana: contest 1 vs rook 1 dice 1 2")
    assert rolls(entry)[0].outcome == "botch"
    assert [roll.won for roll in rolls(entry)] == [False, False]
    assert "tie" in entry.text


def test_a_rival_rolls_an_untrained_knowledge_without_betraying_it():
    game = table()
    game.play("contest wits vs rook int+occult", seat="sam")
    assert len(game.play("answer allow").rolls) == 2


def test_a_players_race_with_an_opponent_waits_for_the_storyteller_and_stays_a_race():
    game = table()
    game.play("ana: task Door 15 strength")
    game.play("race Getaway 10 dexterity vs rook", seat="sam")
    game.play("answer allow", "ana: work getaway dice 6 6 6 6 6")
    door, getaway = game.table.state["table"]["tasks"]
    assert door.get("kind") is None
    assert getaway["progress"] == 3
    assert getaway["rival_progress"] == 2


def test_the_door_takes_fifteen_successes_and_a_botch_starts_it_again():
    game = table()
    game.play("storm: task Door 15 5 every 1 turn", "work door got 5", "work door got 4")
    assert progress(game) == (9, 0, "")
    game.play("work door dice 1 2 3 4 5")
    assert progress(game) == (0, 0, "")
    game.play("work door got 5", "work door got 5", "work door got 5")
    assert progress(game) == (15, 0, "done")


def test_a_house_rule_keeps_progress_through_a_botch():
    game = table(rules={"botch_resets_tasks": False})
    game.play("storm: task Door 15 5", "work door got 5", "work door got 0 botch")
    assert progress(game) == (5, 0, "")


def test_an_extended_resisted_action_adds_the_lead_and_never_goes_back():
    game = table()
    game.play("ana: task Shove 5 str vs rook str", "work shove got 3 got 1", "work shove got 0 botch got 2")
    assert progress(game) == (2, 2, "")


def test_in_a_race_each_side_keeps_all_its_successes():
    game = table()
    game.play("ana: race Getaway 5 dex vs rook", "work getaway got 3 got 2", "work getaway got 1 got 3")
    assert progress(game) == (4, 5, "lost")


def test_a_team_adds_separate_rolls_and_a_botch_is_flagged():
    entry = table().play("ana: teamwork strength with storm, rook dice 6 7 8 1 2 9 3")
    assert [roll.outcome for roll in rolls(entry)] == ["complete", "botch", "marginal"]
    text = entry.text
    assert "Together: 4 successes · exceptional" in text
    assert "Storm botched" in text


def test_a_helper_adds_successes_to_a_task_at_its_difficulty():
    game = table()
    game.play("ana: task Door 15 strength 8")
    game.play("assist door dice 7 8", seat="jo")
    assert progress(game) == (1, 0, "")
