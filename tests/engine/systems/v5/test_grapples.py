import pytest

from support.v5 import choices, duel, planned, wounds

SEIZE = "grapple rook dice 6 2 2 6 2"


def holding(*lines):
    """It is Mara's turn in the round after she took hold."""
    return duel(SEIZE, "next", "next", *lines)


@pytest.mark.parametrize(
    ("faces", "mara", "rook"),
    [("6 2 2 6 2", ["Grappling"], ["Held"]), ("6 2 2 6 6", ["Held"], ["Grappling"]), ("2 2 2 2 2", [], [])],
)
def test_the_winner_controls(faces, mara, rook):
    game = duel(f"grapple rook dice {faces}")
    assert game.conditions("mara") == mara
    assert game.conditions("rook") == rook


def test_the_held_move_only_with_leave():
    game = duel(SEIZE, "next")
    assert "Held" in game.refusal("move away")
    game.play("mara: permit", "move away")
    assert game.view().play.fight.spent("rook", "quick") == 1
    game.play("next", "maintain", "next")
    assert "Held" in game.refusal("step")


def test_a_hold_must_be_maintained_and_that_leaves_the_major_action():
    assert holding("next").conditions("rook") == []
    assert holding("maintain", "dodge", "next").conditions("rook") == ["Held"]


@pytest.mark.parametrize(
    ("move", "damage", "left"),
    [
        ("throw", (2, 0), ["Prone"]),
        ("slam", (3, 0), ["Held"]),
        ("bite", (0, 3), ["Held"]),
        ("restrain", (0, 0), ["Held", "Restrained"]),
        ("pin", (0, 0), ["Held", "Pinned"]),
    ],
)
def test_the_controller_has_five_moves(move, damage, left):
    game = holding(f"wrestle {move} dice 6 6 2 2 2", "next")
    assert wounds(game, "rook") == damage
    assert game.conditions("rook") == left


def test_the_pinned_lose_two_dice_once_and_can_break_free():
    game = holding("wrestle pin dice 6 2 2 2 2", "next")
    assert planned(game, "stamina").total == 5
    game.play("break-free dice 6 6 2 2")
    assert game.conditions("rook") == game.conditions("mara") == []


def test_a_pin_with_no_controller_is_broken_at_difficulty_two():
    assert duel("condition mara pinned", "break-free +1 dice 6 6").conditions("mara") == []


@pytest.mark.parametrize("line", ["release", "damage mara 5 aggravated", "leave mara", "leave rook"])
def test_a_hold_ends_with_its_controller(line):
    assert duel(SEIZE, line).conditions("rook") == []


def test_a_hold_by_someone_deleted_can_still_be_broken():
    game = duel(f"mara: {SEIZE}", "delete mara", "rook: break-free dice 6 6", fight=False)
    assert game.conditions("rook") == []


def test_the_held_reach_only_their_controller():
    game = duel("join ada=1", SEIZE, "next", ada="hidden = false")
    for line in ("attack ada", "disarm ada", "grapple ada"):
        assert "can reach nobody else" in game.refusal(line)
    game.play("attack mara")
    assert choices(game, "sam") == [["evade", "fight back", "soak", "passive", "fight back unarmed"]]


def test_feeding_on_the_held_keeps_the_hold():
    assert "Held" in holding("feed rook sip passive", "next").conditions("rook")
