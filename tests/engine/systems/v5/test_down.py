"""Those who are down, dead or drained."""

import pytest

from support import Game
from support.v5 import choices, duel, hunger

DEEDS = ["sprint got 2", "slake drain from rook", "rouse", "wake", "mend", "aim", "frenzy", "willpower", "wits"]


@pytest.mark.parametrize("deed", DEEDS)
@pytest.mark.parametrize("way", ["damage mara 5 aggravated", "condition mara torpor", "condition mara staked"])
@pytest.mark.parametrize("fight", [False, True])
def test_one_who_is_down_does_nothing(fight, way, deed):
    assert "is down" in duel(way, fight=fight).refusal(f"mara: {deed}")


@pytest.mark.parametrize("way", ["condition mara torpor", "damage mara 5 aggravated"])
def test_a_controller_who_goes_down_lets_go(way):
    game = duel("mara: grapple rook got 1 got 0", "mara: wrestle pin got 1 got 0", way, fight=False)
    assert game.conditions("rook") == []


@pytest.mark.parametrize("drinks", [["drain"], ["harmful"] * 4])
def test_a_drained_victim_has_no_more_blood(drinks):
    game = duel(*(f"mara: slake {drink} from rook" for drink in drinks), "set mara hunger 5", fight=False)
    assert "Drained" in game.refusal("mara: feed rook drain got 3 dice 6")
    assert "Drained" in game.refusal("mara: slake sip from rook")
    assert hunger(game) == 5


def test_the_dead_feel_no_remorse_and_concede_nothing():
    game = duel("stain rook", "condition rook dead", "end session", fight=False)
    assert choices(game) == []
    assert "is down" in game.refusal("rook: remorse")
    assert "is down" in game.refusal("rook: concede agree to mara")
    assert "is dead" in game.refusal("mara: sway rook")


@pytest.mark.parametrize(
    ("line", "cause"),
    [("frenzy", "no Beast"), ("power feral weapons", "no power"), ("rouse", "vampire"), ("wake", "no vampire")],
)
def test_a_mortal_has_no_beast_and_no_powers(line, cause):
    assert cause in Game("v5", cy="kind = 'mortal'").refusal(f"cy: {line}")
