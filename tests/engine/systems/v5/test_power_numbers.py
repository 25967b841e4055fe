"""Each stock power that the rules apply changes its number or its state, and changes it back when it ends."""

from typing import NamedTuple

import pytest

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Roll
from gloaming.engine.table.views.reference import PLAYED
from support import Game
from support.v5 import SORCERER

# Ann has 2 in each Attribute, no Skills and 3 in each Discipline. Bob and Vic have 1 in each Attribute.
OTHERS = {
    "bob": 'kind = "mortal"\nhidden = false\nhealth = { boxes = 10 }',
    "vic": 'kind = "vampire"\nhidden = false\nhunger = 1\nhealth = { boxes = 10 }',
}
PACK = """
[[conditions]]
name = "Sunlit"
effects = [{ at = "turn end", do = [{ harm = 2, type = "aggravated", tags = ["sunlight"] }] }]

[[conditions]]
name = "Staked"
inflictable = true
"""


def pool(line):
    return lambda game: game.roll(f"{line} got 1").pool.total


def difficulty(line):
    return lambda game: game.roll(line).pool.target


def answer(line):
    """The pool of whoever resists."""
    return lambda game: game.play(line).rolls[1].roll.pool.total


def harm(name, *lines, track="health"):
    """The Superficial and Aggravated boxes that the lines mark."""

    def read(game):
        before = game.who(name).track(track).marks
        game.play(*lines)
        return tuple(now - then for now, then in zip(game.who(name).track(track).marks, before, strict=True))

    return read


def marks(name, track="health"):
    return lambda game: game.who(name).track(track).marks


def rating(name, key):
    return lambda game: game.who(name).rating(key)


def boxes(name):
    return lambda game: game.who(name).track().boxes


def has(name, condition):
    return lambda game: game.who(name).has(condition)


def after(*lines, read):
    def play(game):
        game.play(*lines)
        return read(game)

    return play


def allowed(*lines):
    def play(game):
        try:
            game.play(*lines)
        except Refusal:
            return False
        return True

    return play


def wins_unrolled(line):
    def read(game):
        if not allowed(line)(game):
            return False
        (roll,) = game.events(Roll)
        return roll.won and not roll.dice

    return read


def slaked(drink):
    return after("set ann hunger 5", f"ann: slake {drink}", read=lambda game: 5 - game.who("ann").rating("hunger"))


class Case(NamedTuple):
    """With no `use`, the power is always on. `ends` is None for a change that lasts."""

    power: str
    use: str
    read: object
    before: object
    during: object
    ends: str | None = "end scene"
    given: tuple[str, ...] = ()


def always(power, read, before, during, *given):
    return Case(power, "", read, before, during, f"remove ann {power}", given)


def once(power, use, read, before, during, *given):
    return Case(power, use, read, before, during, None, given)


FIGHT = "fight ann=5 vic=3 bob=1"
PUNCH = "ann: attack vic with unarmed passive got 4"
PUNCHED = "vic: attack ann passive got 7"
BURNT = "vic: attack ann with torch passive got 5"
BITE = "ann: feed bob passive got 3 dice 6"
SUN = ("condition ann sunlit", "pass 1 turn", "clear ann sunlit")
STAKING = "vic: attack ann with stake precise inflict staked passive got 6"
IS_HIDDEN = difficulty("vic: attack ann passive got 0")
CAST = "got 6 dice 6"

CASES = [
    # Animalism.
    always("Animal Succulence", slaked("animal"), 1, 2),
    always("Animal Succulence", slaked("large animal"), 0, 3, "set ann blood potency 3"),
    always("Animal Succulence", slaked("bag"), 1, 1),
    Case("Animal Succulence", "wits", pool("ann: wits"), 2, 4, "ann: slake sip"),
    once("Animal Succulence", "wits", rating("ann", "hunger"), 4, 1, "set ann hunger 4"),
    Case("Quell the Beast", "on bob got 3 got 0 dice 6", allowed("bob: attack vic passive"), True, False),
    Case("Quell the Beast", "on vic got 2 got 0 dice 6", allowed("vic: wits surge"), True, False, "pass 3 turns"),
    Case(
        "Quell the Beast",
        "on vic got 2 got 0 dice 6",
        lambda game: game.roll("vic: 2 dice 10 10").outcome,
        "messy critical",
        "critical",
    ),
    once(
        "Quell the Beast", "on vic got 4 critical got 0 dice 6", has("vic", "Frenzied"), True, False, "beast vic fight"
    ),
    Case("Unliving Hive", "on vic", pool("vic: 5"), 5, 3),
    Case("Unliving Hive", "menace 3", pool("ann: sway bob intimidate passive"), 2, 5),
    once("Subsume the Spirit", "got 4 dice 6; killed", marks("ann", "willpower"), (0, 0), (0, 1)),
    Case("Drawing Out the Beast", "on bob got 2 got 0 dice 6", has("bob", "Frenzied"), False, True),
    Case("Drawing Out the Beast", "terror on bob got 0 got 1 dice 6", allowed(PUNCH), True, False),
    # Auspex.
    Case("Heightened Senses", "", pool("ann: wits + awareness"), 2, 5, "ann: power heightened senses off"),
    Case(
        "Heightened Senses", "", after("light dark", read=difficulty(PUNCH)), 4, 2, "ann: power heightened senses off"
    ),
    Case("Heightened Senses", "overload got 1", pool("ann: 6 + awareness"), 6, 3),
    once("Possession", "killed", marks("ann", "willpower"), (0, 0), (0, 3)),
    # Blood Sorcery.
    once("Extinguish Vitae", "on vic got 2 got 0 dice 6", rating("vic", "hunger"), 1, 2),
    once("Extinguish Vitae", "on vic got 4 critical got 0 dice 6", rating("vic", "hunger"), 1, 3),
    Case("Blood of Potency", "got 3 dice 6", pool("ann: wits + auspex"), 5, 6),
    Case("Blood of Potency", "got 4 critical dice 6", rating("ann", "blood_potency"), 1, 3),
    Case("Scorpion's Touch", "dice 6", lambda game: len(game.play(PUNCH.removesuffix(" got 4") + " +30").rolls), 1, 3),
    once("Scorpion's Touch", "on vic got 4 got 1 dice 6", marks("vic"), (0, 0), (3, 0), "rule halve_superficial on"),
    once("Scorpion's Touch", "dice 6; spit on bob got 1 got 0 got 2 got 0", marks("bob"), (0, 0), (0, 2)),
    once("Scorpion's Touch", "on bob got 2 got 0 dice 6", has("bob", "Unconscious"), False, True),
    Case(
        "Theft of Vitae",
        "on bob got 2 got 0 dice 6",
        lambda game: bool(game.play("ann: feed bob sip").rolls),
        True,
        False,
    ),
    once("Baal's Caress", "on vic got 4 got 1 dice 6", marks("vic"), (0, 0), (0, 3)),
    once("Baal's Caress", "on bob got 1 got 0 dice 6", has("bob", "Dead"), False, True),
    once(
        "Baal's Caress",
        "on vic got 1 got 0 dice 6; on vic got 1 got 0 dice 6",
        after("vic: wake", read=has("vic", "Torpor")),
        False,
        True,
    ),
    once("Cauldron of Blood", "on vic got 3 got 1 dice 6", marks("vic"), (0, 0), (0, 2)),
    once("Cauldron of Blood", "on vic got 3 got 1 dice 6", rating("vic", "hunger"), 1, 3),
    once("Cauldron of Blood", "on vic got 0 got 1 dice 6", rating("ann", "stains"), 0, 1),
    # Celerity.
    always("Cat's Grace", wins_unrolled("ann: dexterity + athletics diff 6 balance"), False, True),
    always("Cat's Grace", pool("ann: dexterity + athletics"), 1, 2, "footing difficult"),
    always("Rapid Reflexes", allowed("ann: door open", "ann: door close"), False, True, FIGHT),
    Case("Fleetness", "dice 6", pool("ann: dexterity + larceny"), 2, 5),
    Case("Fleetness", "dice 6", answer("vic: attack ann evade got 0 got 1"), 2, 5),
    Case("Blink", "dice 6", allowed(PUNCH), False, True, "pass 1 turn", ("position vic heavy cover",)),
    Case("Draught of Elegance", "on bob dice 6", rating("bob", "celerity"), 0, 1, "pass 1 day"),
    Case(
        "Unerring Aim",
        "dice 6",
        lambda game: len(game.play("ann: attack vic with pistol").rolls),
        2,
        1,
        "ann: attack bob with pistol",
        ("add ann weapon pistol",),
    ),
    Case("Lightning Strike", "dice 6", harm("vic", PUNCH), (2, 0), (3, 0), "ann: attack bob"),
    # Dominate.
    once("Dementation", "on vic got 2 got 1 dice 6", marks("vic", "willpower"), (0, 0), (1, 0)),
    Case(
        "Dementation",
        "on vic got 2 got 1 dice 6; again on vic got 1 got 0",
        has("vic", "Compelled"),
        False,
        True,
        "clear vic compelled",
    ),
    Case(
        "Dementation",
        "on vic got 2 got 1 dice 6; again on vic got 1 got 0 dice 8",
        pool("vic: strength"),
        1,
        -1,
        "clear vic compelled",
    ),
    Case(
        "Wake with Evening's Freshness",
        "dice 6; threatened got 2",
        after("set ann humanity 3", "condition ann up by day", read=pool("ann: strength + potence")),
        3,
        5,
    ),
    Case(
        "Mass Manipulation",
        "dice 6",
        allowed("ann: power compel on bob, vic"),
        False,
        True,
        "ann: power compel on bob",
        ("add ann power Compel",),
    ),
    # Fortitude.
    always("Resilience", boxes("ann"), 5, 8),
    always("Unswayable Mind", answer("vic: sway ann resist got 0 got 1"), 4, 7),
    Case("Toughness", "dice 6", harm("ann", PUNCHED), (5, 0), (2, 0)),
    Case("Toughness", "dice 6", harm("ann", "vic: attack ann passive got 4"), (2, 0), (1, 0)),
    Case("Toughness", "dice 6", harm("ann", PUNCHED), (3, 0), (1, 0), given=("rule halve_superficial on",)),
    Case(
        "Enduring Beasts",
        "on bob, vic got 4 dice 6",
        lambda game: (boxes("bob")(game), boxes("vic")(game)),
        (10, 10),
        (13, 10),
    ),
    Case("Defy Bane", "dice 6", harm("ann", BURNT), (0, 4), (3, 1)),
    Case(
        "Fortify the Inner Facade",
        "",
        answer("vic: power telepathy on ann resist got 0 got 1 dice 6"),
        2,
        5,
        given=("add vic power Telepathy",),
    ),
    Case(
        "Fortify the Inner Facade",
        "",
        difficulty("vic: power telepathy on ann passive got 0 dice 6"),
        2,
        4,
        given=("add vic power Telepathy",),
    ),
    Case(
        "Draught of Endurance", "on vic dice 6", boxes("vic"), 10, 11, "vic: slake sip", ("add ann power Resilience",)
    ),
    Case("Flesh of Marble", "dice 6 6", harm("ann", PUNCHED), (5, 0), (0, 0)),
    Case("Flesh of Marble", "dice 6 6", harm("ann", "vic: attack ann passive got 4 critical"), (2, 0), (2, 0)),
    Case(
        "Prowess from Pain", "dexterity dice 6", pool("ann: 2 + dexterity"), 2, 9, given=("damage ann 5 superficial",)
    ),
    # Obfuscate.
    Case("Cloak of Shadows", "", IS_HIDDEN, 2, 3, "ann: step"),
    Case("Silence of Death", "", wins_unrolled("ann: dexterity + stealth diff 4 unheard"), False, True),
    Case("Unseen Passage", "dice 6", after("ann: step", read=IS_HIDDEN), 2, 3, "position ann exposed"),
    always("Ghost in the Machine", allowed("ann: dexterity + stealth cameras dice 6 6 6 6 6"), False, True),
    always("Ghost in the Machine", difficulty("vic: contest technology vs ann got 0 got 1"), 1, 4),
    Case("Mask of a Thousand Faces", "dice 6", wins_unrolled("ann: subterfuge diff 4 unrecognised"), False, True),
    Case("Vanish", "on vic got 2 got 0", IS_HIDDEN, 2, 3, "ann: step", ("add ann power Cloak of Shadows",)),
    Case(
        "Cloak the Gathering",
        "on bob, vic dice 6",
        has("vic", "Concealed"),
        False,
        True,
        "position ann exposed",
        ("position ann concealed",),
    ),
    Case("Impostor's Guise", "got 4 got 2 dice 6", wins_unrolled("ann: performance diff 4 impostor"), False, True),
    Case("Impostor's Guise", "got 4 got 0 dice 6", has("ann", "Impostor's Guise"), False, False),
    Case("Oblivion's Sight", "", after("light low", read=difficulty(PUNCH)), 3, 2),
    # Potence.
    always("Lethal Body", harm("bob", "ann: attack bob passive got 4"), (2, 0), (0, 2)),
    always("Lethal Body", harm("vic", PUNCH), (0, 0), (2, 0), "add vic armour plate rating 3"),
    Case("Prowess", "dice 6", harm("vic", PUNCH), (2, 0), (5, 0)),
    Case(
        "Brutal Feed",
        "",
        harm("bob", BITE),
        (2, 0),
        (0, 3),
        "ann: feed vic passive got 3 dice 6; set ann hunger 5",
        ("set ann hunger 5",),
    ),
    Case(
        "Brutal Feed",
        "",
        harm("vic", "ann: feed vic passive got 3 dice 6"),
        (2, 0),
        (1, 0),
        given=("set ann hunger 5",),
    ),
    Case("Spark of Rage", "dice 6", allowed("ann: charisma incite dice 6 6 6 6 6"), False, True),
    Case("Spark of Rage", "on vic got 2 got 0 got 2 dice 6", has("vic", "Frenzied"), False, True),
    Case("Uncanny Grip", "dice 6", wins_unrolled("ann: strength + athletics diff 6 grip"), False, True),
    Case(
        "Draught of Might",
        "on bob dice 6",
        harm("vic", "bob: attack vic passive got 4"),
        (1, 0),
        (2, 0),
        "pass 1 day",
        ("add ann power Lethal Body", "add vic armour plate rating 1"),
    ),
    Case(
        "Earthshock",
        "on bob, vic got 2 got 3 dice 6 6",
        lambda game: (game.conditions("bob"), game.conditions("vic")),
        ([], []),
        (["Prone", "Stunned"], ["Stunned"]),
    ),
    Case(
        "Earthshock",
        "warned on bob, vic got 2 got 3 dice 6 6",
        lambda game: (game.conditions("bob"), game.conditions("vic")),
        ([], []),
        (["Stunned"], []),
    ),
    Case("Fist of Caine", "dice 6", harm("vic", PUNCH), (2, 0), (0, 2)),
    # Presence.
    Case("Awe", "", pool("ann: charisma + persuasion"), 2, 5, "ann: power daunt", ("add ann power Daunt",)),
    Case("Awe", "; on vic got 0 got 1", pool("ann: sway vic persuade passive"), 2, 2),
    Case("Daunt", "", pool("ann: manipulation + intimidation"), 2, 5),
    Case("Daunt", "", harm("ann", "vic: attack ann passive diff 1 got 1"), (1, 0), (0, 0)),
    Case("Lingering Kiss", "manipulation on bob", pool("bob: 4 + manipulation"), 5, 7, "pass 4 days"),
    Case("Lingering Kiss", "on bob", after("pass 1 day", read=pool("bob: 5")), 5, 3, "pass 3 days"),
    Case("Dread Gaze", "on vic got 2 got 0 dice 6", allowed("vic: attack bob"), True, False, "vic: defy"),
    Case("Dread Gaze", "on bob got 0 got 1 dice 6", allowed("bob: attack vic"), True, False, "pass 1 turn"),
    Case("Entrancement", "on bob got 2 got 0 dice 6", pool("ann: sway bob passive"), 2, 5, "pass 3 hours"),
    Case(
        "Majesty",
        "dice 6 6",
        lambda game: game.roll("vic: sway ann passive").pool.role == "resist",
        False,
        True,
    ),
    # Protean.
    Case("Eyes of the Beast", "", pool("ann: sway bob intimidate passive"), 2, 4, "ann: power eyes of the beast off"),
    Case(
        "Weight of the Feather",
        "",
        harm("ann", "vic: power far reach throw on ann passive got 4 dice 6"),
        (2, 0),
        (0, 0),
        "ann: power weight of the feather off",
        ("add vic ritual Far Reach",),
    ),
    Case("Feral Weapons", "dice 6", harm("vic", "ann: attack vic passive got 3"), (1, 0), (0, 3)),
    Case("Feral Weapons", "dice 6", harm("vic", PUNCH), (1, 0), (4, 0), given=("rule halve_superficial on",)),
    Case("Feral Weapons", "dice 6", harm("vic", "ann: attack vic with fangs passive got 2"), (0, 1), (0, 2)),
    Case("Feral Weapons", "dice 6", difficulty(BITE), 3, 2),
    Case("Earth Meld", "dice 6", allowed(PUNCHED), True, False, "ann: power earth meld off"),
    Case("Shapechange", "dice 6", pool("ann: strength + brawl"), 2, 6),
    Case("Metamorphosis", "bear dice 6", boxes("ann"), 5, 7),
    Case("Mist Form", "dice 6", harm("ann", PUNCHED), (5, 0), (0, 0)),
    Case("Mist Form", "dice 6", harm("ann", BURNT), (0, 4), (0, 4)),
    always("The Unfettered Heart", difficulty("vic: stake ann passive got 0"), 4, 7),
    always(
        "The Unfettered Heart",
        after(STAKING, read=has("ann", "Staked")),
        True,
        False,
        "fight vic=5 ann=1",
        "vic: draw stake",
    ),
    # Alchemy.
    once("Far Reach", "throw on bob got 3 got 1 dice 6", marks("bob"), (0, 0), (2, 0)),
    Case("Haze", "dice 6", pool("vic: attack ann with pistol passive +5"), 6, 4, "ann: power haze off"),
    Case("Haze", "group on bob dice 6 6", pool("vic: attack bob with pistol passive +5"), 6, 4),
    Case("Envelop", "on vic got 2 got 0 dice 6", pool("vic: 6 + awareness"), 6, 3),
    Case("Envelop", "on bob got 2 got 0 dice 6", allowed("bob: aim"), True, False),
    Case("Airborne Momentum", "dice 6", after("footing treacherous", read=pool("ann: 3 + athletics")), 1, 3),
    once("Awaken the Sleeper", "on vic got 3 dice 6", has("vic", "Torpor"), True, False, "condition vic torpor"),
    once("Awaken the Sleeper", "on vic got 2 dice 6", has("vic", "Torpor"), True, True, "condition vic torpor"),
    # Rituals.
    Case("Clinging of the Insect", CAST, wins_unrolled("ann: athletics diff 5 clinging"), False, True),
    once(
        "Dagon's Call", "on bob got 4 got 3 got 1 dice 6; again on bob got 1 got 0 dice 6", marks("bob"), (0, 0), (0, 3)
    ),
    Case(
        "Deflection of Wooden Doom",
        "dice 6",
        lambda game: bool(game.play("condition ann staked").rolls),
        False,
        True,
        "pass 1 day",
    ),
    Case("Essence of Air", CAST, after("footing difficult", read=pool("ann: 3 + athletics")), 2, 3),
    Case("Firewalker", "got 3 got 4 dice 6", harm("ann", BURNT), (0, 4), (0, 2), "pass 1 day"),
    Case("Defense of the Sacred Haven", CAST, harm("ann", *SUN), (0, 2), (0, 0), "pass 1 day"),
    Case("Incorporeal Passage", CAST, harm("ann", PUNCHED), (5, 0), (0, 0)),
    Case("Incorporeal Passage", CAST, allowed("ann: rouse"), True, False),
    Case("Heart of Stone", "got 6 got 3 dice 6", pool("ann: 4 + charisma"), 6, 3, "ann: ritual heart of stone off"),
    Case(
        "Heart of Stone",
        "got 6 got 3 dice 6",
        after("condition ann staked", read=has("ann", "Staked")),
        True,
        False,
        "ann: ritual heart of stone off",
    ),
    Case(
        "Heart of Stone",
        "got 6 got 3 dice 6",
        allowed("ann: power presence"),
        True,
        False,
        "ann: ritual heart of stone off",
    ),
    Case(
        "Shaft of Belated Dissolution",
        "got 6 dice 6 6",
        pool("ann: stake vic passive"),
        2,
        5,
        "ann: stake bob passive got 4",
        ("add ann weapon stake",),
    ),
    once(
        "Shaft of Belated Dissolution",
        "got 6 dice 6 6",
        after("ann: stake vic passive got 9", read=has("vic", "Dead")),
        False,
        True,
        "add ann weapon stake",
    ),
    *(
        once(f"Ward against {foes}", "dice 6; touched on vic got 5", marks("vic"), (0, 0), (0, 1))
        for foes in ("Ghouls", "Spirits", "Lupines", "Cainites")
    ),
    once("Ward against Ghouls", "dice 6; touched on vic got 4 critical", marks("vic"), (0, 0), (0, 3)),
    *(
        once(f"Warding Circle against {foes}", "dice 6 6 6; crossed on vic got 2 got 1", marks("vic"), (0, 0), (0, 1))
        for foes in ("Ghouls", "Spirits", "Lupines", "Cainites")
    ),
]


def table(case):
    game = Game("v5", pack=PACK, ann=SORCERER, **OTHERS)
    for line in case.given:
        game.play(line)
    return game


def used(case):
    game = table(case)
    game.play(f"add ann power {case.power}")
    if not (case.ends or "").startswith("remove"):
        game.play(*(f"ann: power {case.power} {words}" for words in case.use.split(";")))
    return game


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.power)
def test_a_power_changes_its_number_and_changes_it_back(case):
    assert case.read(table(case)) == case.before
    assert case.read(used(case)) == case.during
    if case.ends:
        game = used(case)
        game.play(*case.ends.split("; "))
        assert case.read(game) == case.before


def test_every_automatic_power_has_a_case():
    pages = [page for page in Game("v5").view().reference_tables() if page.key == "powers"]
    automatic = {row[0] for page in pages for row in page.rows if row[page.columns.index(PLAYED)] == "automatic"}
    assert automatic == {case.power for case in CASES}
