"""Four against four for five rounds, by keys, from the Storyteller's seat and a player's."""

from support import Game
from support.app import Sitting
from support.v5 import hunger, wounds

CAST = {
    "mara": """player = "sam"
        hunger = 3
        attributes = { strength = 4, dexterity = 4, stamina = 3, wits = 4, resolve = 3 }
        skills = { melee = 3, brawl = 3, athletics = 1 }
        weapons = [{ name = "knife", damage = 2 }]""",
    "ada": """player = "kit"
        attributes = { dexterity = 3, wits = 4 }
        skills = { firearms = 3 }
        weapons = [{ name = "pistol" }]""",
    "bo": """player = "alex"
        attributes = { strength = 4, dexterity = 3, wits = 3 }
        skills = { brawl = 3 }""",
    "cy": """player = "robin"
        attributes = { dexterity = 2, wits = 3, charisma = 3 }
        skills = { persuasion = 3, athletics = 2 }""",
}
GHOULS = ["Ghoul1", "Ghoul2", "Ghoul3", "Ghoul4"]


class Sixes:
    """Every die succeeds, so a roll is the size of its pool, but for the faces put in `first`."""

    def __init__(self):
        self.first = []

    def roll(self, number, sides):
        return [self.first.pop(0) if self.first else 6 for _ in range(number)]


def test_a_five_round_fight_is_played_by_keys_from_two_seats():
    game = Game("v5", **CAST)
    dice = game.table.dice = Sixes()
    teller, sam = Sitting(game), Sitting(game, "sam", size=(80, 24))

    def turn_is(round_number, name):
        fight = game.shown("sam")["fight"]
        assert fight["round"] == round_number
        assert fight["current"] == name
        assert f"{name}'s turn" in sam.row_with(f"Round {round_number}")

    # A ghoul has 6 Health and armour 1; it evades and resists with 4 dice, stabs with 5 and wrestles with 6.
    teller.enter("spawn 4 ghoul").press("f3", "escape", *["down"] * 3, *["down", "space"] * 4, "enter")
    sam.press("f3", "escape")
    assert game.shown()["fight"]["order"] == ["Mara", "Ada", "Bo", "Cy", *GHOULS]

    turn_is(1, "Mara")
    sam.press("a")
    assert "Strength 4 + Melee 3 = 7 dice, 3 Hunger" in sam.text
    sam.press("enter", "n")
    assert wounds(game, "ghoul1") == (4, 0)
    teller.press("i", "n", "g", "5", "enter", "n", "d", "n", "a", "1", "enter")
    assert [prompt.character_name for prompt in game.view("sam").prompts] == ["Mara"]
    sam.press("f5")
    assert wounds(game, "mara") == (1, 0)
    teller.press("n", "b", "enter", "n", "a", "4", "enter", "f5", "n", "C", "n")
    assert game.conditions("ghoul2") == ["Held"]
    assert wounds(game, "cy") == (0, 0)

    turn_is(2, "Mara")
    dice.first = [2, 2, 2]
    sam.press("a", "enter")
    assert wounds(game, "ghoul1") == (5, 0)
    sam.press("r", "n")
    assert wounds(game, "ghoul1") == (4, 2)
    assert wounds(game, "mara", "willpower") == (1, 0)
    teller.press("a", "7", "enter", "A", "enter", "n")
    assert wounds(game, "ghoul4") == (4, 0)
    teller.press("G").type("pin").press("enter", "n", "t", "6", "enter")
    assert "meaningful concession" in teller.text
    teller.press("f6", "n", "n", "n", "a", "1", "enter")
    sam.press("f6")
    assert wounds(game, "ghoul3") == (3, 0)
    teller.press("n", "n")

    turn_is(3, "Mara")
    sam.press("h")
    turn_is(3, "Ada")
    sam.press("a")
    assert "not Mara's turn" in sam.text
    teller.press("a", "4", "enter", "n", "K", "d", "n")
    assert wounds(game, "ghoul1") == (0, 6)
    assert game.conditions("ghoul2") == ["Held", "Pinned"]
    sam.press(":").type("act").press("enter", "escape", "f", "5", "enter", "n")
    assert hunger(game) == 1
    assert wounds(game, "ghoul2") == (2, 0)
    teller.press("n", "n", "n", "n")

    turn_is(4, "Mara")
    sam.press("a", "6", "enter", "x").type("stunned").press("enter", "n")
    assert wounds(game, "ghoul3") == (6, 0)
    assert game.conditions("ghoul3") == ["Stunned"]
    teller.press("n", "n", "n", "n", "n", "n")
    assert game.conditions("ghoul2") == game.conditions("ghoul3") == []

    turn_is(5, "Mara")
    sam.press("H", "enter", "n")
    assert wounds(game, "mara") == (0, 0)
    teller.press("n", "n", "n").enter("surrender to bo", "flee with the keys", "end fight")
    assert game.shown()["fight"] is None
    seen = game.log("sam")
    assert "The fight ends after 5 rounds" in seen
    assert "Aftermath: Ghoul3 flees with the keys" in seen
    assert "leather jacket" in game.log()
    assert "leather jacket" not in seen
