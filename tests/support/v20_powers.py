"""A table for V20's powers, at which every Attribute + Ability is 3 dice."""

from gloaming.engine.systems.v20 import SYSTEM
from gloaming.engine.systems.v20.sheet import ABILITIES, ATTRIBUTES
from support import Game

POWERS = SYSTEM.tables()["powers"]


def _ratings(groups, dots, kind):
    fields = (field for group in groups.values() for field in group if not field.kinds or kind in field.kinds)
    return "{ " + ", ".join(f"{field.key} = {dots}" for field in fields) + " }"


def _sheet(kind, more):
    virtues = "" if kind == "werewolf" else "virtues = { conscience = 2, self_control = 2, courage = 3 }\n"
    traits = f"attributes = {_ratings(ATTRIBUTES, 2, kind)}\nskills = {_ratings(ABILITIES, 1, kind)}\n"
    return f'kind = "{kind}"\nhidden = false\n{traits}{virtues}{more}\n'


# Vic has 12 of 15 blood, and can spend 3 a turn.
VIC = _sheet("vampire", 'player = "sam"\ngeneration = 8\nblood = 12\nwillpower = 4\nweapons = [{ name = "Knife" }]')
WOLF = _sheet("werewolf", 'player = "jo"\nform = "Crinos"\nwillpower = 4\nrage = 4\ngnosis = 3\nrenown = { rank = 2 }')
BOB = _sheet("vampire", "generation = 12\nblood = 8\nwillpower = 7\nwillpower_points = 5\nhumanity = 6")
JOE = _sheet("mortal", "willpower = 3")


def knowing(*names, **sheets):
    """Vic has 5 dots in the Discipline of each, and Wolf has each Gift."""
    rows = [POWERS.row(name) for name in names]
    dots = ", ".join(dict.fromkeys(f"{row['source'].lower()} = 5" for row in rows if row.get("source")))
    gifts = ", ".join(f'{{ name = "{row["name"]}" }}' for row in rows if row.get("taught_to"))
    cast = {"vic": VIC + f"disciplines = {{ {dots} }}", "wolf": WOLF + f"gifts = [{gifts}]", "bob": BOB, "joe": JOE}
    return Game("v20", **{**cast, **sheets})
