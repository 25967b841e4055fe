"""The options that a chronicle may set."""

from gloaming.engine.systems.framework.system import HouseRule
from gloaming.engine.systems.v5.schema import ARMOUR_MODES

HOUSE_RULES = (
    HouseRule(
        "initiative",
        "rolled",
        "Roll Dexterity + Wits, use a fixed Composure + Awareness, or keep the order as named",
        ("rolled", "fixed", "manual"),
    ),
    HouseRule("halve_superficial", False, "Halve a hit's Superficial damage, rounding up", published=True),
    HouseRule("armour_mode", "reduce", "What armour does unless the piece or the attack says otherwise", ARMOUR_MODES),
    HouseRule("outnumbered", False, "Each further attacker in a round costs the defender a die"),
    HouseRule("opponents_take_half", False, "Opponents defend and resist with half their pool, unrolled"),
    HouseRule("limb_shots_harder", False, "A shot at a limb is at +1 difficulty, not −1"),
    HouseRule("cover_costs_a_die", False, "Partial cover costs the attacker a die, not +1 difficulty"),
    HouseRule("dark_stops_shots", False, "Pitch dark stops ranged attacks by anyone without Night Sight"),
    HouseRule("willpower_frenzy", False, "Resist frenzy with Willpower + Humanity / 3", published=True),
    HouseRule("free_self_powers", False, "A power used on oneself takes no action", published=True),
    HouseRule("first_printing_surge", False, "A Blood Surge adds one die fewer, as in first printings"),
    HouseRule("offer_consequences", True, "Ask the Storyteller what any messy critical or bestial failure costs"),
)
