"""A vampire and a werewolf fight for three rounds, by keys from their two seats."""

import pytest

from support import Game
from support.app import Sitting, last_entry
from support.v20 import marks

VIC = """
player = "sam"
generation = 10
attributes = { strength = 3, dexterity = 3, wits = 3 }
skills = { melee = 3 }
disciplines = { celerity = 2, potence = 2, fortitude = 4 }
weapons = [{ name = "Sword" }]
"""
WOLF = """
kind = "werewolf"
player = "jo"
rage = 4
willpower = 4
attributes = { strength = 2, dexterity = 3, stamina = 2, wits = 1 }
skills = { brawl = 2, athletics = 2 }
gifts = [{ name = "Razor Claws" }]
"""
DODGE, NO_DEFENCE = "f5", "f7"


class HalfHit:
    """Half of any dice show 8, rounding down, and the rest show 3."""

    def roll(self, number, sides):
        return [8] * (number // 2) + [3] * (number - number // 2)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_three_rounds_need_no_number_applied_by_hand(size, monkeypatch):
    monkeypatch.setattr("support.RandomDice", lambda seed: HalfHit())
    game = Game("v20", vic=VIC, wolf=WOLF)
    game.play("fight vic wolf")
    sam, jo = (Sitting(game, seat, size).press("f3", "escape") for seat in ("sam", "jo"))

    assert size == (80, 24) or "Celerity" in sam.row_with("Powers")

    # Round 1. Wolf takes Crinos for 1 Rage, and Vic puts a point of blood into each Discipline.
    jo.press("s").type("crinos rage").press("enter")
    sam.press("p").type("pot").press("tab", "enter").press("p").type("cel").press("tab", "enter")
    assert game.who("vic").rating("blood") == 11
    assert "Potence" in jo.text
    # 7 dice hit with 3. Damage is 3 of 7 dice and Potence's 2, of which 2 are soaked.
    sam.press("a", "enter")
    jo.press(NO_DEFENCE)
    assert marks(game, "wolf") == (0, 3, 0)
    sam.press("n")
    jo.press("x", "p").type("raz").press("tab", "enter", "n")
    assert game.who("wolf").rating("rage_points") == 1
    assert marks(game, "wolf") == (0, 2, 0)
    assert "Razor Claws" in sam.text

    # The extra actions. Wolf has 4 dice at 5, and then 10 of damage against Fortitude's 4.
    assert game.shown()["fight"]["round"] == 1
    assert game.view().fight.pass_number == 2
    sam.press("a", "enter")
    jo.press(NO_DEFENCE)
    assert marks(game, "wolf") == (0, 5, 0)
    sam.press("n")
    jo.press("a", "enter")
    assert [term.value for term in last_entry(game).rolls[0].pool.difficulty] == [6, -1]
    jo.press("n")
    assert marks(game, "vic") == (0, 0, 3)

    # Round 2. Potence is dice again. A dodge leaves 1 success of 3, and 1 level of 3 gets through.
    assert game.shown()["fight"]["round"] == 2
    assert game.conditions("vic") == []
    sam.press("a", "enter")
    jo.press(DODGE)
    assert marks(game, "wolf") == (0, 6, 0)
    sam.press("n")
    jo.press("n")
    assert marks(game, "wolf") == (0, 5, 0)

    # Round 3. Wolf ignores the pain for 6 dice, and Vic's dodge of 4 leaves 1 success: 4 levels, less 2.
    assert game.shown()["fight"]["round"] == 3
    sam.press("d", "n")
    jo.press("e", "a", "enter", "n")
    assert marks(game, "vic") == (0, 0, 5)
    assert marks(game, "wolf") == (0, 4, 0)
    assert game.who("wolf").rating("willpower_points") == 3
    assert game.shown()["fight"]["round"] == 4
    assert [entry.seat for entry in game.table.log.forwards()].count(game.seat("").name) == 1
