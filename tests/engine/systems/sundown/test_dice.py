from collections import Counter
from itertools import product

import icepool
import pytest

from gloaming.engine.dice.source import EnteredDice
from gloaming.engine.model.rolls import Pool, Term
from gloaming.engine.systems.sundown import SYSTEM
from gloaming.engine.systems.sundown.dice import LADDER


@pytest.mark.parametrize(
    ("line", "hits", "outcome"),
    [
        ("4 dice 5 6 4 1", 2, "success"),
        ("4 3 dice 5 6 4 1", 2, "failure"),
        ("2 dice 4 4", 0, "failure"),
        ("12 3 buy", 3, "success"),
        ("11 3 buy", 2, "failure"),
        ("3 buy", 0, "failure"),
        ("2-4", 0, "failure"),
        ("2-4 diff 0", 0, "success"),
        ("2-4 edge dice 5 1 1", 1, "success"),
        ("6 4 got 4", 4, "success"),
    ],
)
def test_fives_and_sixes_are_hits_against_a_threshold(game, line, hits, outcome):
    roll = game.roll(line)
    assert (roll.successes, roll.outcome) == (hits, outcome)


def test_hits_are_named_on_the_ladder_that_the_reference_shows(game):
    assert [game.roll(f"9 got {hits}").remarks[0] for hits in (0, 2, 9)] == [
        "Not Awesome",
        "Professional",
        "Super Human",
    ]
    assert game.who("mina").tables["ladder"].names == list(LADDER)


@pytest.mark.parametrize(
    ("pool", "dice"),
    [
        ("strength+drive", 4),
        ("strength+empathy", 3),
        ("strength+operations", 3),
        ("strength+artisan", 5),
        ("strength+artisan.painting", 8),
        ("logic+tactics", 3),
        ("strength+agility", 7),
        ("edge+survival", 3),
    ],
)
def test_any_attribute_goes_with_any_skill_and_training_counts(game, pool, dice):
    assert len(game.roll(f"mina: {pool}").dice) == dice


def test_hits_cannot_be_bought_under_threat(game):
    assert "threat" in game.refusal("mina: attack thug buy")
    game.play("condition mina threatened")
    assert "Threatened" in game.refusal("mina: strength buy")
    game.play("end scene", "fight mina=1 thug=0")
    assert "threat" in game.refusal("mina: strength buy")
    assert game.roll("force mina: strength buy").successes == 1


def test_edge_adds_its_rating_in_dice_for_a_charge(game):
    assert len(game.roll("mina: strength edge").dice) == 7
    assert len(game.roll("mina: strength -9 edge").dice) == 3
    assert game.sheet("mina")["edge"] == 3
    assert game.sheet("mina")["charges"] == 1


def test_edge_needs_a_luminary_with_a_charge(game):
    assert "Extra" in game.refusal("thug: strength edge")
    game.play("set mina charges 0", "mina: strength dice 1 1 1 1")
    assert "no Edge left" in game.refusal("mina: reroll")


def test_each_use_of_edge_comes_once_a_test(game):
    assert game.roll("mina: strength 3 dice 5 1 2 3", "mina: reroll dice 6 1 1").successes == 2
    assert "already" in game.refusal("mina: reroll")
    roll = game.roll("mina: boost dice 5 6 1 5")
    assert roll.successes == 5
    assert roll.outcome == "success"
    assert game.sheet("mina")["charges"] == 1
    assert "already" in game.refusal("mina: boost")


def test_bought_hits_cannot_be_rerolled(game):
    game.play("mina: strength buy")
    assert "not rolled" in game.refusal("mina: reroll")


def test_charges_return_between_chronicles_and_not_sessions(game):
    game.play("mina: strength edge", "end session")
    assert game.sheet("mina")["charges"] == 2
    assert game.shown()["prompts"] == []
    game.play("end story", "answer yes")
    assert game.sheet("mina")["charges"] == 3


def test_resistance_adds_edge_for_free_and_its_hits_subtract(game):
    assert "1 hit left" in game.play("damage mina 4", "mina: resist mental 3 dice 5 5 1 1 1").text
    assert "attempt fails" in game.play("joe: overcome willpower vs thug physical dice 5 1 1 1 6 1").text
    assert game.sheet("mina")["charges"] == 3


@pytest.mark.parametrize("dice", [0, 1, 4])
@pytest.mark.parametrize("options", [{}, {"reroll": 1}, {"buy": 1}, {"sure": 1}])
def test_odds_agree_with_throwing_every_set_of_faces(dice, options):
    pool = Pool((Term("", dice),), options=options).against(2)
    # One face in three hits.
    throws = list(product((1, 3, 5), repeat=2 * dice))
    counts = Counter(SYSTEM.throw(pool, EnteredDice(faces)).successes for faces in throws)
    odds = SYSTEM.odds(pool)
    assert odds.successes == pytest.approx({hits: count / len(throws) for hits, count in counts.items()})
    assert odds.win == pytest.approx(sum(count for hits, count in counts.items() if hits >= 2) / len(throws))


@pytest.mark.parametrize(("dice", "threshold"), [(6, 3), (20, 6), (60, 25)])
def test_odds_agree_with_icepool(dice, threshold):
    pool = Pool((Term("", dice),)).against(threshold)
    for odds, die in [
        (SYSTEM.odds(pool), icepool.d6),
        (SYSTEM.what_ifs(pool, None)["Edge re-roll"], icepool.d6.reroll([1, 2, 3, 4], depth=1)),
    ]:
        hits = dice @ die.map(lambda face: int(face >= 5))
        assert odds.win == pytest.approx(float(hits.probability(">=", threshold)))


def test_an_extra_is_offered_no_edge(game):
    assert list(SYSTEM.what_ifs(Pool((Term("", 4),)), game.who("thug"))) == ["One more die", "Buying hits"]


def test_creation_counts_points_by_priority(game):
    def attributes():
        return SYSTEM.spreads(game.who("mina"))[1]

    assert (attributes().spent, attributes().fits) == ("5/2/1", False)
    game.play("set mina logic 6", "set mina charisma 3")
    assert (attributes().spent, attributes().fits) == ("6/5/3", True)
