from support.toy import toy_game


def test_the_storyteller_asks_everyone_and_the_results_gather():
    game = toy_game()
    game.play("everyone: Strength + Brawl, difficulty 2")
    assert [prompt.text for prompt in game.view("sam").prompts] == ["Roll Strength + Brawl, difficulty 2"]
    roll = game.roll("answer dice 4 4 1", seat="sam")
    assert (roll.pool.who_id, roll.pool.total, roll.pool.target, roll.successes) == ("mara", 3, 2, 2)
    assert game.view("kit").requests[0].results == {"Ines": "", "Mara": "2 against 2, success"}
    entry = game.play("answer roll +1 dice 1 1", seat="kit")
    assert [(view.roll.pool.who_id, view.roll.won) for view in entry.rolls] == [("ines", False)]
    assert entry.lines[-1].text.endswith("Ines 0 against 2, failure; Mara 2 against 2, success")


def test_an_answer_given_in_secret_is_not_gathered_for_other_players():
    game = toy_game()
    game.play("ask everyone str")
    game.play("answer secret", seat="sam")
    game.play("answer", seat="kit")
    assert list(game.view("kit").requests[0].results) == ["Ines"]
    assert "Mara" not in game.log("kit").split("\n", 1)[1]


def test_a_secret_request_is_seen_only_by_the_one_asked():
    game = toy_game()
    game.play("ask mara str secret")
    assert [term.label for term in game.roll("answer", seat="sam").pool.terms] == ["Strength"]
    assert game.log("kit") == ""
    assert game.view("kit").requests == []


def test_only_the_asked_player_or_the_storyteller_answers():
    game = toy_game()
    game.play("rook: attack mara")
    assert "Nothing is waiting" in game.refusal("answer", "kit")
    game.play(game.view().prompts[0].line_for("stand") + " dice 4 4")
    assert game.who("mara").track().filled == 2


def test_a_standing_answer_resolves_at_once():
    game = toy_game()
    game.play("standing defence stand", seat="sam")
    game.play("rook: attack mara dice 4 1")
    assert game.who("mara").track().filled == 1
    assert game.shown()["prompts"] == []


def test_a_prompt_outlives_a_rename_but_not_a_deletion():
    game = toy_game()
    game.play("rook: attack mara dice 4 1", "rename rook Crow", "answer stand")
    assert game.who("mara").track().filled == 1
    game.play("undo")
    assert len(game.view().prompts) == 1
    game.play("delete crow")
    assert game.shown()["prompts"] == []


def test_the_storyteller_can_cancel():
    game = toy_game()
    game.play("ask everyone str", "cancel")
    assert game.shown()["prompts"] == []
    assert game.shown()["requests"] == []
