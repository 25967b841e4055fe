"""Lines as they are said at the table do what their exact forms do."""

import pytest

from gloaming.engine.model.rolls import Roll


def outcome(game, line):
    rolls = [(roll.pool.label, roll.pool.tags, roll.successes) for roll in game.events(Roll, line)]
    return rolls, [game.sheet(name) for name in ("johnny", "ruby", "cop", "thug")]


@pytest.mark.parametrize(
    ("said", "exact"),
    [
        ("johnny: roll +Wits to Discern Vibes", "johnny: discern"),
        ("johnny rolls 2d6+demeanor to discern vibes", "johnny: discern demeanor"),
        ("johnny: +shadow -1 with advantage to slip away from thug dice 1 2 3", "johnny: slip -1 adv dice 1 2 3"),
        ("johnny: +blood to attack thug with bat dice 4 4", "johnny: attack thug with bat dice 4 4"),
        ("johnny: +blood to feed", "johnny: feed"),
        ("johnny: +wits to hunt for clues", "johnny: +wits"),
        ("johnny: +wits to protect my eyes", "johnny: +wits"),
        ("johnny: 2d6 + 1 + wits", "johnny: +wits +1"),
        ("johnny: 2d6+1 with advantage", "johnny: +1 adv"),
        ("johnny: roll 1d6 for a Hunger Check dice 1", "johnny: hunger dice 1"),
        ("johnny: hunger check for blush of life", "johnny: blush"),
        ("johnny: +1 hunger", "set johnny hunger 3"),
        ("give johnny 2 hunger", "set johnny hunger 4"),
        ("give johnny 1 stain", "stain johnny 1"),
        ("johnny: take +1 forward", "johnny: forward +1"),
        ("johnny gets -1 ongoing until harm", "johnny: ongoing -1 until harm"),
        ("give johnny +1 forward", "johnny: forward +1"),
        ("give johnny 1 forward on wits", "johnny: forward +1 on wits"),
        ("give +1 forward to johnny and ruby", "johnny, ruby: forward +1"),
        ("give johnny and ruby +1 forward", "johnny, ruby: forward +1"),
        ("give everyone -1 ongoing", "johnny, ruby: ongoing -1"),
        ("give ruby 2 hold", "ruby: hold 2"),
        ("ruby gains 2 hold", "ruby: hold 2"),
        ("give cop 2 harm", "harm cop 2"),
        ("give cop 2 aggravated harm", "harm cop 2 aggravated"),
        ("johnny: burn one", "johnny: burn"),
        ("johnny: burn 2", "johnny: spend 2 hold"),
        ("johnny: burn a hold to ask how does she feel?", "johnny: burn"),
        ("johnny: influence thug", "johnny: influence on thug"),
        ("johnny charms thug", "johnny: influence charm on thug"),
        ("johnny lies to thug", "johnny: influence lie on thug"),
        ("johnny: intimidate thug", "johnny: influence unsettle on thug"),
        ("johnny: influence the crowd", "johnny: influence"),
        ("johnny: protect ruby", "johnny: protect covering ruby"),
        ("johnny: protect everyone", "johnny: protect"),
        ("ruby helps johnny", "ruby: assist johnny"),
        ("johnny: sneak past thug", "johnny: slip"),
        ("johnny: dirty my claws on thug", "johnny: attack thug"),
        ("johnny: pick +1 harm", "johnny: pick harm"),
        ("johnny: feed on a rat", "johnny: feed on animal"),
        ("johnny: intense sanguine resonance", "johnny: resonance sanguine intense"),
        ("johnny is on fire", "condition johnny burning"),
        ("johnny has a compulsion", "condition johnny compulsion"),
    ],
)
def test_a_line_as_it_is_said_does_what_the_exact_one_does(make, said, exact):
    games = make(), make()
    for game in games:
        game.play("johnny: hold 3", "stain johnny 1", "johnny: attack thug dice 5 5")
    assert outcome(games[0], said) == outcome(games[1], exact)


def test_a_stat_called_for_a_move_makes_the_move(game):
    game.play("ask johnny +wits to discern vibes")
    game.play("answer dice 5 4", seat="sam")
    assert game.who("johnny").condition("Discern Vibes Hold").level == 3


def test_a_move_is_not_made_with_a_stat_that_it_does_not_take(game):
    assert "Shadow" in game.refusal("johnny: +blood to slip away")


def test_a_slip_in_a_stat_is_not_taken_for_whom_to_influence(game):
    assert "Demeanor" in game.refusal("johnny: influence demenor")


def test_a_player_cannot_influence_someone_hidden(game):
    game.play("hide thug")
    assert game.refusal("influence thug", seat="sam") == game.refusal("influence zorg", seat="sam").replace(
        "zorg", "thug"
    )


@pytest.mark.parametrize(("line", "deed"), [("influence ruby", "influence Ruby"), ("protect ruby", "protect Ruby")])
def test_the_log_says_whom_a_move_is_for(game, line, deed):
    assert deed in game.play(line, seat="sam").text


def test_a_turn_is_held_and_a_range_taken_in_plain_words(game):
    game.play("fight johnny=9 thug")
    game.play("move to far range", "I hold my turn", seat="sam")
    assert game.shown()["fight"]["current"] == "Thug"
    assert "Far" in game.refusal("thug: attack johnny")


@pytest.mark.parametrize("line", ["johnny gains 4 stains", "set johnny stains 4"])
def test_stains_put_on_the_sheet_cost_humanity_at_the_limit(game, line):
    game.play(line)
    assert game.who("johnny").rating("humanity") == 6
    assert game.who("johnny").rating("stains") == 1


def test_a_newcomers_clan_is_no_concept(game):
    game.play("create Mae Quill, a Brujah Consensualist")
    assert game.who("mae").text("clan") == "Brujah"
