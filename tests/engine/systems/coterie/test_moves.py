import pytest


def hold(game, name="johnny"):
    return {held.name: held.level for held in game.who(name).conditions if held.name.endswith("Hold")}


def test_johnny_fails_his_hunger_check_and_then_holds_three(game):
    game.play("johnny: blush dice 2")
    assert game.sheet("johnny")["hunger"] == 3
    assert game.roll("johnny: discern vibes dice 4 5").successes == 11
    assert hold(game) == {"Discern Vibes Hold": 3}
    game.play("johnny: burn # How does Katie feel?")
    assert hold(game) == {"Discern Vibes Hold": 2}


def test_with_hunger_penalties_johnnys_eleven_is_a_ten(make):
    game = make(rules={"hunger_penalties": True})
    assert game.roll("johnny: blush dice 2", "johnny: discern dice 4 5").successes == 10


@pytest.mark.parametrize(("hunger", "penalty"), [(2, 0), (3, -1), (4, -2), (5, -2)])
def test_hunger_penalties_spare_hunting_feeding_and_fighting(make, hunger, penalty):
    game = make(rules={"hunger_penalties": True})
    game.play(f"set johnny hunger {hunger}")
    lines = ("+blood", "hunt", "attack thug", "feed")
    assert [game.roll(f"johnny: {line} dice 3 3").successes for line in lines] == [7 + penalty, 7, 7, 7]


@pytest.mark.parametrize(
    ("line", "stat"),
    [
        ("influence", "Demeanor"),
        ("influence command", "Demeanor"),
        ("influence command resolve", "Resolve"),
        ("influence unsettle", "Shadow"),
        ("influence lie", "Wits"),
        ("discern", "Wits"),
        ("discern +demeanor", "Demeanor"),
        ("catch the scent", "Wits"),
        ("scent blood", "Blood"),
        ("stay chill", "Resolve"),
        ("slip away", "Shadow"),
        ("reposition", "Blood"),
        ("dirty your claws thug", "Blood"),
        ("hunt", "Blood"),
        ("move feed", "Blood"),
        ("protect the coterie", "Resolve"),
    ],
)
def test_each_move_goes_by_its_name_and_rolls_its_stat(game, line, stat):
    assert [term.role for term in game.roll(f"johnny: {line}").pool.terms] == [stat.lower()]


def test_a_move_refuses_another_stat_unless_forced(game):
    assert "rolls Shadow" in game.refusal("johnny: slip wits")
    assert game.roll("force johnny: slip wits dice 3 3").successes == 8


def test_a_house_rule_takes_the_higher_stat(make):
    assert make(rules={"higher_stat": True}).roll("ruby: discern dice 3 3").successes == 8


def test_hunting_uses_the_stat_on_the_sheet(game):
    assert game.roll("set johnny hunts with wits", "johnny: hunt dice 3 3").successes == 8


def test_a_twelve_gives_more_only_once_the_move_is_advanced(game):
    assert game.roll("johnny: discern dice 5 5").outcome == "critical success"
    assert hold(game) == {"Discern Vibes Hold": 3}
    game.play("end scene", "add johnny advanced discern vibes", "johnny: discern dice 5 5")
    assert hold(game) == {"Discern Vibes Hold": 4}
    assert game.roll("johnny: influence dice 3 3").successes == 8


def test_a_result_says_how_many_picks_and_complications(game):
    told = game.play("johnny: slip dice 4 4").text
    assert "pick 1: Pocket something; No traces" in told
    assert "1 complication: Evidence left" in told
    assert "2 complications" in game.play("johnny: slip dice 1 4").text


def test_influence_helps_the_follow_up_of_self_and_an_ally(game):
    game.play("johnny: influence charm with ruby dice 5 5")
    assert [game.roll(f"ruby: +0 {word} dice 3 3").successes for word in ("", "followup", "followup")] == [6, 7, 6]
    assert game.conditions("johnny") == ["Forward (Followup)"]


def test_the_scent_helps_acting_on_its_answers_and_does_not_pile_up(game):
    game.play("johnny: scent dice 3 3", "johnny: scent dice 3 3")
    assert [game.roll(f"johnny: +0 {word} dice 3 3").successes for word in ("answers", "answers", "")] == [7, 7, 6]


def test_protecting_the_coterie_is_once_a_scene(game):
    game.play("johnny: protect")
    assert "already" in game.refusal("johnny: protect")
    assert "protect_the_coterie" in game.roll("end scene", "johnny: protect").pool.tags


@pytest.mark.parametrize(
    ("verb", "faces", "total"),
    [
        ("assist", "5 5", 10),
        ("assist", "3 3", 10),
        ("assist", "1 2", 8),
        ("hinder", "5 5", 7),
        ("hinder", "3 3", 8),
        ("hinder", "1 2", 10),
    ],
)
def test_help_or_hinder_changes_the_roll_just_made(game, verb, faces, total):
    game.play("johnny: +wits dice 3 4", seat="sam")
    own, changed = (view.roll for view in game.play(f"{verb} johnny dice {faces}", seat="kit").rolls)
    assert own.pool.terms[0].role == "wits"
    assert changed.successes == total


def test_help_corrects_what_the_move_gave_and_comes_once(game):
    game.play("johnny: discern dice 3 4", "ruby: assist johnny dice 4 4")
    assert hold(game) == {"Discern Vibes Hold": 3}
    assert "already" in game.refusal("ruby: assist johnny")


def test_advanced_help_gives_two_and_earns_experience(game):
    entry = game.play("add ruby advanced assist", "johnny: +0 dice 3 3", "ruby: assist johnny dice 6 6")
    assert entry.rolls[1].roll.successes == 8
    assert game.who("ruby").get("experience", "earned") == 1


def test_a_secret_roll_cannot_be_helped_by_another_player(game):
    game.play("+wits secret", seat="sam")
    assert "no recent roll" in game.refusal("assist johnny", seat="kit")


@pytest.mark.parametrize(
    ("potency", "line", "hunger"),
    [
        (1, "dice 5 5", 2),
        (1, "dice 3 3", 3),
        (1, "dice 1 2", 2),
        (1, "from bag dice 5 5", 3),
        (2, "from bag dice 5 5", 4),
        (3, "from animal dice 5 5", 4),
    ],
)
def test_feeding_slakes_by_tier_source_and_potency(game, potency, line, hunger):
    game.play("set johnny hunger 4", f"set johnny blood potency {potency}", f"johnny: feed {line}")
    assert game.sheet("johnny")["hunger"] == hunger


@pytest.mark.parametrize(("potency", "word", "hunger"), [(4, "", 2), (4, "drain", 1), (5, "drain", 3), (5, "kill", 1)])
def test_elders_must_drain_or_kill(game, potency, word, hunger):
    game.play("set johnny hunger 3", f"set johnny blood potency {potency}", f"johnny: feed {word} dice 5 5")
    assert game.sheet("johnny")["hunger"] == hunger


def test_a_failed_feed_stains(game):
    game.play("johnny: feed dice 1 2")
    assert game.sheet("johnny")["stains"] == 1


def test_blush_has_advantage_at_high_humanity_and_no_check_when_advanced(game):
    assert game.roll("set johnny humanity 8", "johnny: blush dice 1 6").won
    assert not game.play("add ruby advanced blush of life", "ruby: blush").rolls
    assert game.conditions("ruby") == ["Blush of Life"]


def test_a_chronicle_adds_moves_and_lists(make):
    game = make(
        chronicle="""
        [[moves]]
        name = "Call In a Favor"
        command = "favor"
        stats = ["clout"]
        mixed = "They grumble"
        on_mixed = { hold = 2, picks = 1 }
        picks = ["It is slow", "It is loud"]
        [[moves]]
        name = "Slip Away"
        complications = ["You drop something"]
        [[moves]]
        name = "Undo"
        """
    )
    assert "They grumble · pick 1: It is slow; It is loud" in game.play("group clout 1", "johnny: favor dice 3 3").text
    assert hold(game) == {"Call In a Favor Hold": 2}
    game.play("johnny: slip dice 4 4")
    assert any("You drop something" in prompt["choices"] for prompt in game.shown()["prompts"])
    assert {"move", "undo"} <= game.roll("johnny: move undo").pool.tags
    assert not game.play("undo").rolls
