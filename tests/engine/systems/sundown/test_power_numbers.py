"""Each number that a stock power, Discipline or condition changes: before, while it works, and after it ends.

The expected values are worked out from these sheets. A pool is measured by entering just so many dice.
"""

from typing import NamedTuple

import pytest

from gloaming.engine.effects.words import Rules
from gloaming.engine.systems.sundown import SYSTEM
from support import Game

ANN = """
player = "sam"
edge = 1
attributes = { strength = 2, agility = 3, intuition = 2, logic = 4, willpower = 3, charisma = 2 }
"""
BOB = """
player = "kit"
kind = "witch"
attributes = { strength = 3, agility = 2, intuition = 1, logic = 2, willpower = 2, charisma = 2 }
"""
CY = "player = 'al'\nkind = 'mortal'\nattributes = { strength = 4 }"


UNHURT = (0, 0, 0)


def table(*scripts):
    game = Game("sundown", ann=ANN, bob=BOB, cy=CY)
    for line in (line for script in scripts for line in script.split("; ") if line):
        game.play(line)
    return game


def dice(line):
    def check(game, expected):
        assert game.roll(f"{line} dice" + " 5" * expected).pool.total == expected

    return check


def threshold(line):
    def check(game, expected):
        assert game.roll(line).pool.target == expected

    return check


def hits(line):
    def check(game, expected):
        assert game.roll(line).successes == expected

    return check


def marks(line, who="ann"):
    def check(game, expected):
        game.play(line)
        assert game.who(who).track().marks == expected

    return check


def allowed(line):
    def check(game, expected):
        if expected:
            assert game.play(line)
        else:
            assert game.refusal(line)

    return check


def passes(game, expected):
    game.play("fight ann=2 bob=1")
    turns = []
    while game.shown()["fight"]["round"] == 1:
        turns.append(game.shown()["fight"]["current"])
        game.play("next")
    assert turns.count("Ann") == expected


def first_to_act(game, expected):
    game.play("fight bob=9 ann=1")
    assert game.shown()["fight"]["current"] == expected


def spray(game, expected):
    """Bob's fist deals 1, and he soaks one point of any acid."""
    soak = "" if expected == UNHURT else "5 1 1"
    game.play(f"bob: attack ann dice 5 5 5 1 1 1 {soak}")
    assert game.who("bob").track().marks == expected


class Case(NamedTuple):
    """Describes one number to check before, during and after a change.

    `rows` are those that it covers. `given` holds throughout, `start` changes the number, and `end` undoes that.
    """

    rows: str
    given: str
    start: str
    check: object
    before: object
    during: object
    end: str


def held(power, check, before, during, given=""):
    return Case(power, given, f"add ann power {power}", check, before, during, f"remove ann power {power}")


def tiers(discipline, line, before, *during, given=""):
    add, remove = f"add ann discipline {discipline}", f"remove ann discipline {discipline}"
    steps = enumerate(during, 1)
    return [Case(discipline, given, f"{add} {tier}", dice(line), before, now, remove) for tier, now in steps]


def used(rows, words, check, before, during, end="end scene", given=""):
    """Ann has the first of the rows all along, and with it the dice of its Discipline."""
    power = rows.split(", ")[0]
    return Case(rows, f"add ann power {power}; {given}", f"ann: power {power} {words}", check, before, during, end)


def source(name, power):
    """Bob resists with 1 or 2 dice, after Ann's own."""

    def check(game, expected):
        assert game.play(f"ann: power {power} on bob got 0 dice" + " 1" * expected).rolls[1].roll.pool.total == expected

    other = "astral" if name == "Orphic" else "orphic"
    return Case(
        name, f"add ann power {power}", f"set bob power source {name}", check, 2, 5, f"set bob power source {other}"
    )


QUICK, QUICKER = "add ann power Quickness", "add ann power Quickness; add ann power Alacrity"
SERPENT, BITER = "Tongue of the Serpent", "add bob power Tongue of the Serpent"
INITIATIVE = dice("fight ann bob=1")

CASES = [
    *tiers("Clout", "ann: strength", 2, 3, 4, 5),
    *tiers("Discernment", "ann: intuition+perception", 2, 4, 6, 8),
    *tiers("Fortitude", "ann: soak 1", 3, 5, 7, 9),
    *tiers("Fortitude", "ann: resist physical", 3, 5),
    *tiers("Fortitude", "ann: resist social", 4, 4),
    *tiers("Magnetism", "ann: willpower+intimidation", 2, 3, 4, 5),
    *tiers("Magnetism", "ann: willpower+survival", 3, 3),
    *tiers("Call of the Wild", "ann: charisma+animal ken", 1, 3, 5, 7),
    *tiers("Chasing the Storm", "ann: logic+survival", 4, 5, 6, 7),
    *tiers("Progress of Glass", "ann: agility+drive", 3, 5, 7, 9),
    *tiers("Walk of Flame", "ann: logic+sabotage", 3, 5, 7, 9),
    *tiers("Path of Blood", "ann: logic+medicine", 3, 4, 5, 6),
    *tiers("Play of Shadows", "ann: agility+stealth", 3, 4, 5, 6),
    *tiers("Lure of Destruction", "ann: rest", 1, 3, 5, 7, given="damage ann 1"),
    source("Astral", "Curse of Failure"),
    source("Infernal", "Contradiction"),
    source("Orphic", "Compel Spirits"),
    used("Quickness, Celerity, Quickened", "", passes, 1, 2),
    used("Alacrity", "", passes, 1, 3, given=QUICK),
    used("Blur", "", passes, 1, 4, given=QUICKER),
    used("Blur, Holding Back", "1", passes, 1, 2, given=QUICKER),
    used("Blur", "", INITIATIVE, 5, 13),
    used("Blur", "2", INITIATIVE, 5, 9, "ann: power celerity off"),
    used("Quicken Sight", "", dice("ann: dodge"), 3, 7),
    used("Quicken Sight", "", dice("ann: dodge"), 3, 9, given="add ann power Blur"),
    used("Rapid Thought", "", first_to_act, "Bob", "Ann"),
    used("Vigor", "2; ann: power vigor", dice("ann: strength"), 3, 6),
    used("Giant Size", "", dice("ann: strength"), 4, 10, "ann: power giant size off"),
    used("Giant Size", "", dice("ann: soak 1"), 5, 12),
    used("Giant Size", "", marks("ann: attack bob got 2 dice 5 1 1", "bob"), UNHURT, (3, 0, 0)),
    held("Force Field", dice("ann: soak 1"), 3, 11),
    used("Force Field, Shielded", "on bob, cy", dice("bob: soak 1"), 3, 8),
    held("Indomitability", dice("ann: logic"), 2, 4, given="damage ann 3"),
    held("Indomitability", allowed("ann: logic"), False, True, given="damage ann 10"),
    held("Skin of Night", marks("wound ann 1 lethal"), (0, 1, 0), (1, 0, 0)),
    held("Skin of Night", marks("wound ann 1 aggravated"), (0, 0, 1), (0, 1, 0)),
    held("Skin of Night", marks("wound ann 1 wooden"), (0, 0, 1), (0, 1, 0)),
    used("Endless Persistence", "", marks("wound ann 2 wooden"), (0, 0, 3), UNHURT, "pass 12 seconds"),
    held("Patience of the Mountains", allowed("bob: power tongue paralytic on ann"), True, False, BITER),
    held(SERPENT, allowed("bob: power tongue paralytic on ann"), True, False, BITER),
    held("Mob Mind", allowed("ann: power command on bob, cy"), False, True, "add ann power Command"),
    used("Attract, Attracted", "on bob got 1", threshold("cy: attack bob"), 1, 0),
    used("Attract", "on bob got 1", threshold("cy: attack bob"), 1, 0, "cy: attack bob got 0"),
    used("Attract", "on cy, bob got 1", threshold("cy: attack bob"), 1, 1),
    used("Attract", "on bob got 1", threshold("ann: attack bob"), 1, 1),
    used("Repel, Shaken", "on bob got 2 got 0; pass 24 seconds", dice("bob: strength"), 3, 1),
    used("Repel, Terrified", "on bob got 3 got 1; pass 1 round", allowed("bob: aim"), True, False, "pass 1 round"),
    used("Flames of Panic", "on bob got 1 got 0", allowed("bob: attack cy"), True, False, "pass 1 round"),
    used("Dismissal", "got 3", dice("ann: logic+tactics"), 3, 6),
    used("Depolarize, Fanatic", "on bob got 2", dice("bob: willpower+strength"), 5, 3, "pass 1 day"),
    used("Beast Form", "rat", dice("ann: strength"), 2, 1, "ann: power beast form off"),
    used("Beast Form", "as rat", dice("ann: agility"), 3, 5, "ann: power beast form off"),
    used("Form of Mist", "", marks("wound ann 2"), (0, 3, 0), UNHURT, "ann: power form of mist off"),
    used("Shadow Body", "", marks("wound ann 2"), (0, 3, 0), UNHURT, "ann: power shadow body off"),
    used("Shadow Body", "", marks("wound ann 2 wood"), (0, 0, 3), (0, 0, 3)),
    held("Empty Body", marks("wound ann 2"), (0, 3, 0), UNHURT),
    held("Empty Body", marks("ann: attack bob dice 5 5 1 1 1", "bob"), (1, 0, 0), UNHURT),
    held("Fire Walking", marks("ann: soak 2 heat dice 1 1 1"), (0, 3, 0), UNHURT),
    held("Touch of Darkness", marks("ann: attack bob dice 5 5 1 1 1", "bob"), (1, 0, 0), (0, 0, 1)),
    held("Blood of Acid", spray, UNHURT, (0, 3, 0)),
    used("Water Prison, Held Fast", "on bob got 1", allowed("bob: dodge"), True, False, "clear bob held fast"),
    used("Prison of Ice", "on bob got 1", allowed("bob: move jog"), True, False, "clear bob held fast"),
    used("Light of Ennui, Apathetic", "on bob got 1 got 0", allowed("bob: frenzy"), True, False),
    used("Poison Heart, Embittered", "on bob got 3 got 1", dice("bob: strength+athletics"), 3, 1),
    used(f"{SERPENT}, Amnesia, Overstimulated", "euphoric on cy", dice("cy: strength+2"), 6, 2, "pass 1 hour"),
    used(SERPENT, "euphoric on bob", hits("fight bob cy=1 dice 5 5 5"), 3, 1, "pass 1 hour"),
    used(SERPENT, "hallucinogenic on bob", threshold("bob: frenzy"), 1, 2, "pass 6 hours"),
    used(f"{SERPENT}, Paralysed", "paralytic on bob", allowed("bob: logic"), True, False, "pass 10 minutes"),
    used(f"{SERPENT}, Agony", "toxic on bob got 5", dice("bob: strength"), 3, 1, "pass 2 minutes"),
    held("Sensory Damper", dice("ann: agility"), 1, 3, "condition ann overstimulated"),
    used("Glimpse of the Abyss, Stunned", "on bob got 1 got 0", allowed("bob: aim"), True, False, "pass 1 round"),
    used(
        "Glimpse of the Abyss, Inured",
        "on bob got 0 got 0; ann: power glimpse on bob got 0 got 0",
        hits("ann: power glimpse on bob +1 dice 5 5 5 1 1"),
        3,
        1,
        "pass 1 day",
    ),
    used("Withering, Withered", "on bob dice 5 5 1", dice("bob: strength"), 3, 1),
    used("Withering, Collapsed", "on bob dice 5 5 5", allowed("bob: logic"), True, False),
    used("Gift of Health, Blood-Strong", "strengthen 2 on cy", dice("cy: strength"), 4, 6, given="add ann power Vigor"),
    used("Adaptive Resilience", "fire", hits("ann: soak 1 heat dice 5 1 1"), 1, 4, "ann: power adaptive blows"),
    used("Adaptive Resilience", "blows", hits("ann: soak 1 melee dice 5 1 1"), 1, 4, "ann: power adaptive off"),
    used("Flesh of Marble", "", dice("ann: strength"), 2, 4),
    used("Flesh of Marble", "", dice("ann: soak 1"), 3, 9),
    used("Flesh of Marble", "", marks("wound ann 1 electricity"), (0, 1, 0), UNHURT),
    used("War Form", "", dice("ann: strength+agility"), 5, 10),
    used("War Form", "", marks("ann: attack bob got 2 dice 5 5 5", "bob"), UNHURT, (0, 3, 0)),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.start)
def test_a_number_changes_and_changes_back(case):
    case.check(table(case.given), case.before)
    case.check(table(case.given, case.start), case.during)
    case.check(table(case.given, case.start, case.end), case.before)


# What is named in a roll: its row, what Ann has, the roll, its dice, the name, and the dice with that.
OFFERS = [
    ("Coil of Thorns", "discipline Coil of Thorns 2", "logic+artisan", 3, "plant craft", 7),
    ("Trail of Tears", "discipline Trail of Tears 3", "logic", 4, "naysaying", 10),
    ("Descent of Entropy", "discipline Descent of Entropy 1", "logic", 4, "eye for decay", 6),
    ("Call of the Wild", "power Beast Form", "charisma+animal ken", 3, "own beast", 4),
    ("Shadow Casting", "power Shadow Casting", "charisma", 2, "shadow casting", 4),
]


@pytest.mark.parametrize(("row", "has", "roll", "plain", "name", "named"), OFFERS)
def test_dice_that_hang_on_a_judgement_count_when_they_are_named(row, has, roll, plain, name, named):
    game = table(f"add ann {has}")
    dice(f"ann: {roll} {name}")(game, named)
    dice(f"ann: {roll}")(game, plain)


def test_clinging_lowers_the_threshold_of_a_stunt():
    game = table("add ann power Clinging")
    assert game.roll("ann: agility+athletics 4 clinging dice 5 5 1").won
    assert not game.roll("ann: agility+athletics 4 dice 5 5 1").won


# What harms Bob, who wears a vest of 4/3/1: the line, Ann's dice, the threshold, his dice of soak, and his marks.
HARMS = [
    ("Earth Quake", "got 2 got 10", 5, 1, 6, (0, 6, 0)),
    ("Lightning Strike", "got 4 got 3", 3, 2, 3, (0, 3, 0)),
    ("Seeds of Destruction", "got 2 got 2", 3, 1, 6, (0, 3, 0)),
    ("Pain Drops", "at short got 3 got 1", 3, 2, 6, (6, 0, 0)),
    ("Rain of Glass", "got 2 got 2", 3, 0, 7, (0, 6, 0)),
    ("Magnify the Swarm", "got 1 got 0", 3, None, 6, (1, 0, 0)),
    ("Hand of Flame", "got 4 got 2", 2, 1, 4, (0, 3, 0)),
    ("Fire Starter", "at way out cover 1 got 6 got 3", 3, 5, 4, (0, 3, 0)),
    ("Hell Storm", "got 0 got 1", 3, 1, 4, (0, 6, 0)),
    ("Frozen Note", "got 3 got 1", 3, None, 3, (3, 0, 0)),
    ("Death Note", "got 2 got 1", 3, 1, 1, (0, 3, 0)),
    ("Theft of Vitae", "got 3 got 1", 5, None, 3, (0, 3, 0)),
    ("Crimson Death", "got 1 got 0", 7, None, 3, (0, 10, 0)),
]


@pytest.mark.parametrize(("power", "words", "pool", "needed", "soak", "after"), HARMS)
def test_a_power_harms_its_target(power, words, pool, needed, soak, after):
    game = table(f"add ann power {power}; add bob armour vest")
    mine, theirs = (view.roll.pool for view in game.play(f"ann: power {power} on bob {words}").rolls)
    assert (mine.total, mine.target) == (pool, needed)
    assert theirs.total == soak
    assert game.who("bob").track().marks == after


# What changes marks or points for good: the lines, whose they are, their marks, and then Ann's and Bob's Power.
REVIVE, HURT = "add ann power Revive the Flesh", "damage {0} 1 aggravated; damage {0} 2 lethal; damage {0} 3 normal"
CHANGES = [
    ("Revive the Flesh", f"{HURT.format('ann')}; ann: power revive", "ann", (3, 1, 1), (12, 13)),
    ("Revive the Flesh", f"{HURT.format('ann')}; ann: power revive 3", "ann", (1, 0, 1), (10, 13)),
    ("Revive the Flesh", f"{HURT.format('ann')}; ann: power revive aggravated", "ann", (3, 2, 0), (11, 13)),
    ("Restoration", "wound ann 8; ann: power restoration", "ann", (0, 9, 0), (10, 13)),
    ("Resurrection", "wound bob 8; ann: power resurrection on bob dice 5 5 5", "bob", (0, 9, 0), (6, 13)),
    ("Cleanse the Body", f"{HURT.format('bob')}; ann: power cleanse on bob", "bob", (3, 1, 1), (12, 13)),
    ("Cleanse the Body", "damage bob 3; ann: power cleanse again on bob", "bob", (1, 0, 0), (12, 13)),
    ("Cleanse the Body", f"{HURT.format('bob')}; ann: power cleanse aggravated on bob", "bob", (3, 2, 0), (11, 13)),
    ("Gift of Health", "bob: spend 5; ann: power gift 3 on bob", "bob", UNHURT, (10, 11)),
    ("Gift of Health", f"{REVIVE}; damage bob 5; ann: power gift heal 2 on bob", "bob", (1, 0, 0), (11, 13)),
    ("Body Colony", "ann: power body colony on bob dice 1 1 1", "bob", (1, 0, 0), (13, 13)),
    ("Theft of Vitae", "ann: spend 5; ann: power theft on bob got 2 got 0", "bob", (0, 3, 0), (10, 11)),
    ("Theft of Vitae", "ann: spend 5; ann: power theft on cy got 2 got 0", "cy", (0, 3, 0), (10, 13)),
    (
        "Theft of Vitae",
        "set ann schedule lunar; ann: spend 5; bob: spend 12; ann: power theft on bob got 2 got 0",
        "bob",
        (0, 3, 0),
        (9, 0),
    ),
    ("Death Knell", "ann: power death knell on bob dice 5 5 5", "bob", UNHURT, (12, 13)),
    (
        "Death Knell",
        "set bob power source orphic; bob: spend 12; ann: power death knell on bob dice 5 5 5",
        "bob",
        (0, 0, 3),
        (12, 0),
    ),
    ("Frozen Note", "set bob kind vampire; ann: power frozen note on bob dice 5 5 5", "bob", UNHURT, (13, 13)),
    ("Pain Drops, Phantom Pain", "ann: power pain on bob got 9 got 0", "bob", (10, 0, 0), (13, 13)),
    ("Pain Drops", "damage bob 7; ann: power pain on bob got 9 got 0; pass 1 hour", "bob", (7, 0, 0), (13, 13)),
    (f"{SERPENT}, Envenomed", "ann: power tongue toxic on bob dice 1 1 1; pass 1 round", "bob", (0, 4, 0), (13, 13)),
    (SERPENT, "ann: power tongue toxic on bob dice 5 1 1; pass 1 minute", "bob", (0, 5, 0), (13, 13)),
    (SERPENT, "ann: power tongue toxic on bob dice 5 5 1; pass 1 minute", "bob", (0, 2, 0), (13, 13)),
    (SERPENT, "ann: power tongue toxic on bob dice 5 5 5; pass 1 hour", "bob", (0, 2, 0), (13, 13)),
    (SERPENT, "ann: power tongue toxic on bob got 4; pass 1 hour", "bob", (0, 1, 0), (13, 13)),
]


@pytest.mark.parametrize(("rows", "script", "who", "after", "points"), CHANGES)
def test_a_power_changes_marks_and_points(rows, script, who, after, points):
    game = table(f"add ann power {rows.split(', ')[0]}", script)
    assert game.who(who).track().marks == after
    assert (game.who("ann").rating("power"), game.who("bob").rating("power")) == points
    assert "Dead" not in game.conditions(who)
    assert "Dying" not in game.conditions(who)


def has_a_number(tables, row):
    """Its own effects or steps, a way's, or those of a condition that it gives."""
    ways = [way for way in row.get("use", {}).get("ways", ()) if isinstance(way, dict)]
    rules = [Rules(part) for part in (row, *ways)]
    steps = [step for one in rules for step in one.steps]
    given = [tables["conditions"].row(step.word) for step in steps if step.verb == "give" and step.word != "Frenzy"]
    changes = any(step.verb in ("harm", "heal", "spend", "regain", "test") for step in steps)
    return changes or row.get("passes") or any(one.effects for one in (*rules, *map(Rules, given)))


def test_no_row_with_a_number_lacks_a_case():
    tables = SYSTEM.tables()
    covered = {name for case in (*CASES, *OFFERS, *HARMS, *CHANGES) for name in case[0].split(", ")} | {"Clinging"}
    # The tests of fights and of weaknesses have these.
    covered |= {"Walking", "Jogging", "Running", "Sprinting", "Dodging", "Threatened", "Frenzy"}
    covered |= {"Sunlit", "Drenched", "Liquored"}
    rows = [row for name in ("powers", "disciplines", "power_sources", "conditions") for row in tables[name].rows]
    assert [row["name"] for row in rows if has_a_number(tables, row) and row["name"] not in covered] == []
