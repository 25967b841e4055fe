"""Torpor, and the limits of thin or spent blood."""

import pytest

from support.v20 import marks, table


@pytest.mark.parametrize(("humanity", "days"), [(10, 1), (7, 14), (4, 3650)])
def test_torpor_lasts_by_humanity_and_rising_costs_a_point(humanity, days):
    game = table()
    game.play(f"set ana humanity {humanity}", "damage ana 8 lethal", f"downtime {days * 24 - 1} hours")
    assert "lies in Torpor" in game.refusal("rise", seat="sam")
    assert "rise" in game.play("pass 1 hour").text
    assert game.who("ana").recall("can_rise", False)
    game.play("rise", seat="sam")
    assert game.conditions("ana") == []
    assert marks(game, "ana") == (0, 6, 0)
    assert game.who("ana").rating("blood") == 12


def test_torpor_by_choice_takes_half_the_time():
    game = table()
    game.play("ana: torpor", "pass 6 days")
    assert "lies in Torpor" in game.refusal("ana: rise")
    game.play("pass 1 day", "ana: rise")
    assert game.conditions("ana") == []


@pytest.mark.parametrize(("line", "reason"), [("set ana blood 0", "no blood"), ("condition ana staked", "Staked")])
def test_the_dry_and_the_staked_do_not_rise(line, reason):
    game = table()
    game.play("ana: torpor", "pass 7 days", line)
    assert reason in game.refusal("ana: rise")


def test_only_the_storyteller_ends_a_torpor_that_was_given_by_hand():
    game = table()
    game.play("condition ana torpor")
    assert "Storyteller" in game.refusal("rise", seat="sam")


def test_self_control_has_no_more_dice_than_there_is_blood():
    game = table()
    assert game.roll("set ana blood 1", "ana: frenzy dice 6").pool.total == 1
    assert game.roll("ana: fear dice 6 6").pool.total == 2
    assert game.roll("set ana blood 3", "ana: frenzy dice 6 6 6").pool.total == 3


def test_the_14th_generation_holds_10_and_can_use_8():
    game = table()
    game.play("set rook generation 14", "rook: spend 8 blood")
    assert "too thin" in game.refusal("rook: boost strength")
    game.play("rook: wake 2")
    assert game.who("rook").rating("blood") == 0
