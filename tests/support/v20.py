"""Characters for V20 tests."""

from support import Game

ANA = """
player = "sam"
generation = 10
clan = "Ventrue"
willpower = 5
attributes = { strength = 3, dexterity = 3, stamina = 2, manipulation = 4, wits = 2, intelligence = 2 }
skills = { athletics = 2, brawl = 2, melee = 1, firearms = 1, subterfuge = 2, stealth = 1 }
virtues = { conscience = 3, self_control = 3, courage = 2 }
specialties = { manipulation = ["Bargains"], brawl = ["Kicks"] }
weapons = [{ name = "Knife" }, { name = "Light pistol" }]
"""
STORM = """
kind = "werewolf"
player = "jo"
breed = "Homid"
auspice = "Ahroun"
rage = 6
gnosis = 2
attributes = { strength = 2, dexterity = 2, stamina = 2, manipulation = 2, appearance = 3, wits = 1 }
skills = { brawl = 1, primal_urge = 1, athletics = 1 }
"""
ROOK = """
hidden = false
attributes = { strength = 2, dexterity = 2, stamina = 2, wits = 2 }
skills = { athletics = 1, brawl = 1 }
"""
GUARD = 'kind = "mortal"\n' + ROOK


def table(*, rules=None, chronicle="", **sheets):
    cast = {"ana": ANA, "storm": STORM, "rook": ROOK, "guard": GUARD, **sheets}
    return Game("v20", rules=rules, chronicle=chronicle, **cast)


def rolls(entry):
    return [view.roll for view in entry.rolls]


def marks(game, name):
    """Bashing, lethal and aggravated."""
    return game.who(name).track().marks
