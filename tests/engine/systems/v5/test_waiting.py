"""An action that waits for its target's answer, while the table changes around it."""

import pytest

from support.v5 import duel, hunger, wounds

VAMPIRE = """
hidden = false
hunger = 1
attributes = { strength = 3, charisma = 2 }
disciplines = { presence = 1 }
"""


def waiting(line, *meanwhile):
    return duel(f"vex: {line}", *meanwhile, vex=VAMPIRE, fight=False)


@pytest.mark.parametrize("change", ["condition vex pinned", "set vex strength 5", "set vex hunger 3"])
@pytest.mark.parametrize(("answer", "entered"), [("passive", []), ("evade", [False]), ("evade dice 2 2", [True])])
def test_entered_faces_stay_the_attack_whatever_happens_to_the_pool(change, answer, entered):
    game = waiting("attack mara dice 7 8 1", change)
    attack, *defence = (view.roll for view in game.play(f"answer {answer}", seat="sam").rolls)
    assert [(die.face, die.special) for die in attack.dice] == [(7, False), (8, False), (1, True)]
    assert [roll.entered for roll in defence] == entered


def test_an_attack_rolled_as_declared_can_be_amended():
    game = waiting("attack mara dice 7 2 8", "condition vex pinned")
    game.play("answer passive", seat="sam")
    game.play("vex: extra 2 dice 9 9")
    assert wounds(game, "mara") == (2, 0)


def test_entered_faces_stay_a_social_pool():
    game = waiting("sway mara hunger 0 dice 7 8", "condition vex humbled")
    assert game.roll("answer passive", seat="sam").faces == [7, 8]


@pytest.mark.parametrize(
    ("line", "change"),
    [
        ("attack mara surge", "set vex hunger 5"),
        ("influence mara", "set vex hunger 5"),
        ("sway mara", "lasting vex broken"),
    ],
)
def test_what_was_allowed_when_declared_can_still_be_answered(line, change):
    assert waiting(line, change).roll("answer passive", seat="sam").name == "Vex"


def test_the_answer_itself_obeys_the_rules():
    game = waiting("attack mara", "set mara hunger 5")
    assert "Hunger 5" in game.refusal("answer evade surge", "sam")


def test_a_surge_die_waits_with_the_faces():
    game = waiting("attack mara surge dice 7 7 7 7 7 2", "condition vex pinned")
    game.play("answer passive", seat="sam")
    assert wounds(game, "mara") == (3, 0)
    assert hunger(game, "vex") == 2


@pytest.mark.parametrize(
    ("faces", "reason"), [("7 8", "1 more face"), ("7 8 9 2 2", "only the acting roll"), ("7 8 11", "cannot show 11")]
)
def test_faces_that_could_not_be_used_are_refused_at_once(faces, reason):
    assert reason in duel(vex=VAMPIRE, fight=False).refusal(f"vex: attack mara dice {faces}")
