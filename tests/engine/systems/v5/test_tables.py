"""Each table is read by the rules: a chronicle's row changes what happens."""

import pytest

from gloaming.engine.model.gametime import DAY
from gloaming.engine.systems.framework.ledger import earned
from gloaming.engine.systems.v5 import SYSTEM
from gloaming.engine.systems.v5.torpor import time_left
from gloaming.engine.table.views.creation import creation_steps
from support.v5 import choices, duel, hunger, planned, wounds

ADEPT = """
clan = "Brujah"
predator_type = "Siren"
disciplines = { potence = 2, presence = 1 }
advantages = { haven = 1 }
flaws = { enemy = 1 }
gear = [{ name = "Charm" }]
powers = [{ name = "Dread Gaze" }]
"""
HIT = "attack rook got 3 passive"


def dice(line):
    return lambda game: planned(game, line).total


def difficulty(line):
    return lambda game: game.roll(line).pool.target


def after(*lines, read):
    def play(game):
        for line in lines:
            game.play(line)
        return read(game)

    return play


def rooks_wounds(game):
    return wounds(game, "rook")


def on(name):
    return lambda game: game.conditions(name)


def resisted(line):
    return lambda game: game.play(line).rolls[1].roll.pool.total


def price(game):
    who = game.who("mara")
    return SYSTEM.xp_cost(who, who.field("potence"), 3)


def thirsty(line):
    return after("set mara hunger 5", line, read=hunger)


def is_refused(*lines):
    return after(*lines[:-1], read=lambda game: game.view().preview(lines[-1]).pool is None)


BONUS = 'effects = [{ on = "wits", dice = "level" }]'


def guided(step, text):
    return lambda game: text in repr([one for one in creation_steps(game.view(), "mara") if one.title.lower() == step])


CHANGES = [
    ("approaches", "persuade", 'pool = "wits"', dice("sway rook"), 1),
    ("approaches", "persuade", 'resist = "stamina"', resisted("sway rook"), 7),
    ("armour", "riot gear", "rating = 1", after("add rook armour riot gear", HIT, read=rooks_wounds), (2, 0)),
    ("armour", "riot gear", 'mode = "difficulty"', after("add rook armour riot gear", read=difficulty(HIT)), 5),
    ("blood_potency", "1", "surge = 4", dice("strength surge"), 6),
    ("blood_potency", "1", "mend = 3", after("damage mara 3", "mend", read=lambda game: wounds(game, "mara")), (0, 0)),
    ("blood_potency", "1", "discipline_bonus = 3", dice("potence"), 5),
    ("blood_potency", "1", "rouse_reroll = 2", lambda game: planned(game, "rouse level 2").option("second_try"), 1),
    ("blood_potency", "1", "bane = 5", lambda game: game.who("mara").value("bane_severity"), 5),
    ("blood_potency", "1", "less_slaked = 1", thirsty("slake safe"), 4),
    ("blood_potency", "1", "kill_below = 4", thirsty("slake safe"), 4),
    ("blood_potency", "1", "animal_percent = 200", thirsty("slake bag"), 3),
    ("called_effects", "hammerblow", "damage = 3", after(f"{HIT} hammerblow", read=rooks_wounds), (5, 0)),
    ("called_effects", "hammerblow", "difficulty = 2", difficulty(f"{HIT} hammerblow"), 4),
    ("called_effects", "limb", 'type = "aggravated"', after(f"{HIT} limb", read=rooks_wounds), (0, 4)),
    ("called_effects", "limb", 'condition = "Prone"', after(f"{HIT} limb", read=on("rook")), ["Prone"]),
    ("called_effects", "limb", "open = true", is_refused("attack rook limb inflict prone"), False),
    ("called_effects", "limb", 'leaves = "Prone"', after(f"{HIT} limb", read=on("mara")), ["Prone"]),
    ("clans", "Brujah", 'disciplines = ["Auspex"]', price, 21),
    ("clans", "Brujah", BONUS, dice("wits"), 2),
    ("concessions", "debt", "small = true", after("sway rook passive got 3", read=lambda g: len(choices(g)[0])), 5),
    ("concessions", "agree", 'condition = "Shaken"', after("concede agree to rook", read=on("mara")), ["Shaken"]),
    ("concessions", "agree", 'says = "bows to"', lambda game: "bows" in game.play("concede agree to rook").text, True),
    (
        "concessions",
        "agree",
        "debt = true",
        after("concede agree to rook", read=lambda g: g.who("mara").holds("To Rook")),
        True,
    ),
    ("conditions", "Pinned", "modifiers = [{ dice = -1 }]", after("condition mara pinned", read=dice("strength")), 1),
    ("conditions", "Prone", 'prevents = ["attack"]', is_refused("condition mara prone", "sprint"), False),
    (
        "conditions",
        "Bleeding",
        "damage = 2",
        after("condition rook bleeding", "next", "next", read=rooks_wounds),
        (2, 0),
    ),
    ("difficulties", "7", 'task = "absurd"', is_refused("wits diff absurd"), False),
    ("difficulties", "7", 'attack = "absurd"', is_refused("wits diff absurd"), False),
    ("disciplines", "Potence", BONUS, dice("wits"), 3),
    ("disciplines", "Potence", "minds = true", after("remove mara dread gaze", read=dice("influence rook")), 4),
    (
        "disciplines",
        "Presence",
        'pressure = "compulsion"',
        after("set rook occult 4", read=resisted("power presence on rook")),
        5,
    ),
    ("feeding", "sip", "slakes = 3", thirsty("slake sip"), 2),
    ("feeding", "sip", "superficial = 3\naggravated = 1", after("slake sip from rook", read=rooks_wounds), (3, 1)),
    ("feeding", "sip", "kills = true", after("slake sip from rook", read=on("rook")), ["Drained"]),
    ("feeding", "bag", "human = true", is_refused("feed rook bag"), False),
    ("compulsions", "Paranoia", BONUS, after("compulsion mara paranoia", read=dice("wits")), 2),
    (
        "hunting_grounds",
        "slums",
        "difficulty = 5",
        after("end fight", read=lambda game: planned(game, "mara: hunt slums using wits").target),
        5,
    ),
    ("resonances", "Empty", BONUS, after("resonance empty intense", read=dice("wits")), 2),
    (
        "temperaments",
        "fleeting",
        "faces = [1]",
        after("resonance empty dice 1", read=on("mara")),
        ["Fleeting Resonance"],
    ),
    ("torpor", "7", "days = 1", after("torpor", read=lambda game: time_left(game.view().play, game.who("mara"))), DAY),
    (
        "ages",
        "Neonate",
        "experience = 9",
        after("build mara age neonate", read=lambda game: earned(game.who("mara"))),
        9,
    ),
    ("spreads", "Attributes", "counts = [0, 9]", guided("attributes", "nine 2s"), True),
    ("convictions", "Never run", "", guided("convictions", "Never run"), True),
    ("specialties", "Brawl", 'examples = ["Judo"]', guided("specialties", "Judo"), True),
    (
        "names",
        "Own",
        'given = ["Zed"]\nfamily = ["Zane"]',
        after("spawn 40 childe", read=lambda game: "Zed Zane" in [who.name for who in game.view().play.cast()]),
        True,
    ),
    ("gear", "Charm", BONUS, dice("wits"), 2),
    ("kinds", "vampire", BONUS, dice("wits"), 2),
    ("merits", "Haven", BONUS, dice("wits"), 2),
    ("merits", "Enemy", BONUS, dice("wits"), 2),
    ("powers", "Dread Gaze", 'pool = "wits"', dice("power dread gaze on rook"), 1),
    ("powers", "Dread Gaze", 'resist = "stamina"', resisted("power dread gaze on rook"), 7),
    ("powers", "Dread Gaze", "rouse = 2", lambda game: len(game.play("power dread gaze").rolls), 3),
    (
        "powers",
        "Dread Gaze",
        'condition = ""',
        after("power dread gaze on rook passive got 2 dice 6", read=on("rook")),
        ["Influenced"],
    ),
    ("predator_types", "Siren", BONUS, dice("wits"), 2),
    ("pressures", "fear", 'pools = ["wits"]', dice("withstand fear"), 1),
    ("pressures", "fear", 'condition = "Prone"', after("withstand fear got 0", read=on("mara")), ["Prone"]),
    ("prices", "Clan Discipline", 'price = "level"', price, 3),
    ("templates", "thug", "stains = 2", after("spawn thug", read=lambda game: game.who("thug").rating("stains")), 2),
    ("urges", "fight", 'rules_out = ["sprint"]', is_refused("beast mara fight", "sprint"), True),
    ("weapons", "unarmed", 'damage = 2\ntype = "aggravated"', after(f"{HIT} with fist", read=rooks_wounds), (0, 3)),
    ("weapons", "unarmed", 'effect = "Prone"', after(f"{HIT} with fist", read=on("rook")), ["Prone"]),
    ("weapons", "pistol", 'pool = "wits"', dice("attack rook with pistol"), 1),
    ("weapons", "knife", "ranged = true", is_refused("attack rook fight back"), True),
    ("weapons", "knife", "natural = true", after("condition mara disarmed", HIT, read=rooks_wounds), (3, 0)),
    ("weapons", "knife", 'tags = ["fire"]', lambda game: "fire" in planned(game, "attack rook").tags, True),
]


@pytest.mark.parametrize(("table", "name", "change", "read", "changed"), CHANGES)
def test_a_chronicles_row_changes_the_game(table, name, change, read, changed):
    assert read(duel(mara=ADEPT)) != changed
    assert read(duel(mara=ADEPT, chronicle=f'[[{table}]]\nname = "{name}"\n{change}')) == changed


def test_no_table_is_left_untried():
    assert {table for table, *_ in CHANGES} == set(SYSTEM.tables().names)
