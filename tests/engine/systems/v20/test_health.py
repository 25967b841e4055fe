import pytest

from support.v20 import marks, table


def test_only_the_worst_level_counts():
    game, penalties = table(), []
    for _ in range(7):
        game.play("damage ana 1 lethal")
        penalties.append(game.who("ana").penalty())
    assert penalties == [0, -1, -1, -2, -2, -5, -5]


def test_a_longer_track_has_more_bruised_levels():
    game = table(ogre="health = { boxes = 10, lethal = 4 }")
    assert game.who("ogre").penalty() == 0
    game.play("damage ogre 5 lethal")
    assert game.who("ogre").penalty() == -5


@pytest.mark.parametrize(
    ("who", "blows", "left", "fate"),
    [
        ("guard", ["6 bashing", "3 lethal"], (4, 3, 0), []),
        ("guard", ["9 bashing"], (5, 2, 0), []),
        ("guard", ["14 bashing"], (0, 7, 0), []),
        ("guard", ["15 bashing"], (0, 7, 0), ["Dead"]),
        ("guard", ["7 lethal", "1 lethal"], (0, 7, 0), ["Dead"]),
        ("rook", ["7 lethal"], (0, 7, 0), []),
        ("rook", ["8 lethal"], (0, 7, 0), ["Torpor"]),
        ("rook", ["9 bashing"], (5, 2, 0), []),
        ("rook", ["7 lethal", "1 lethal"], (0, 7, 0), ["Torpor"]),
        ("rook", ["7 lethal", "1 lethal", "1 aggravated"], (0, 6, 1), ["Final Death"]),
        ("rook", ["8 aggravated"], (0, 0, 7), ["Final Death"]),
        ("storm", ["9 lethal"], (0, 7, 0), ["Dying"]),
        ("storm", ["9 lethal", "1 lethal"], (0, 7, 0), ["Dead"]),
        ("storm", ["20 bashing"], (0, 7, 0), []),
        ("storm", ["7 lethal", "1 aggravated"], (0, 6, 1), ["Dead"]),
    ],
)
def test_what_lies_past_the_last_box_depends_on_the_kind(who, blows, left, fate):
    game = table()
    game.play(*(f"damage {who} {blow}" for blow in blows))
    assert marks(game, who) == left
    assert game.conditions(who) == fate


@pytest.mark.parametrize(
    ("lines", "dice", "left"),
    [
        (["guard: soak 3 bashing"], 2, (1, 0, 0)),
        (["guard: soak 3 lethal"], 0, (0, 3, 0)),
        (["add guard armour armoured shirt", "guard: soak 3 lethal"], 2, (0, 1, 0)),
        (["rook: soak 5 bashing"], 2, (1, 0, 0)),
        (["rook: soak 6 bullet"], 2, (2, 0, 0)),
        (["set rook fortitude 1", "rook: soak 5 lethal"], 3, (0, 2, 0)),
        (["set rook fortitude 1", "add rook armour armoured shirt", "rook: soak 4 aggravated"], 3, (0, 0, 1)),
        (["set rook fortitude 1", "add rook armour armoured shirt", "rook: soak 4 fire"], 1, (0, 0, 3)),
        (["storm: soak 3 silver"], 2, (0, 1, 0)),
        (["storm: soak 3 aggravated"], 0, (0, 0, 3)),
        (["set storm form crinos", "storm: soak 6 aggravated"], 5, (0, 0, 1)),
        (["set storm form crinos", "storm: soak 3 silver"], 0, (0, 0, 3)),
    ],
)
def test_each_kind_soaks_with_its_own_dice(lines, dice, left):
    game = table()
    game.play(*lines[:-1], lines[-1] + (" dice" + " 6" * dice if dice else ""))
    assert marks(game, lines[-1].partition(":")[0]) == left


def test_soak_ignores_wounds_ones_and_modifiers_on_all_rolls():
    game = table()
    game.play("damage guard 4", 'condition guard "Drenched" mod -1', "guard: soak 2 dice 6 1")
    assert marks(game, "guard") == (5, 0, 0)
