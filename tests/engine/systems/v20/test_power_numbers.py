"""Each number that a power or a Gift changes: before it, while it lasts, and once it has ended."""

from typing import Any, NamedTuple

import pytest

from gloaming.engine.effects.sources import effects_of
from gloaming.engine.effects.ways import ways_of
from gloaming.engine.effects.words import Rules, way_as_row
from gloaming.engine.model.errors import Refusal
from gloaming.engine.systems.v20 import SYSTEM
from support.v20 import marks, rolls
from support.v20_powers import POWERS, knowing

# For 3 dice, and for 4: that many successes at any difficulty.
ONE, TWO, THREE = "dice 10 2 2", "dice 10 10 2", "dice 10 10 10"
FOUR_DICE = {1: "dice 10 2 2 2", 2: "dice 10 10 2 2", 3: "dice 10 10 10 2", 4: "dice 10 10 10 10"}


def _pool(game, lines, place):
    return rolls(game.play(*lines))[place].pool


def dice(*lines, place=0):
    return lambda game: _pool(game, lines, place).total


def difficulty(*lines, place=0):
    return lambda game: _pool(game, lines, place).target


def successes(*lines):
    return lambda game: game.roll(*lines).successes


def rating(name, *keys, after=()):
    def probe(game):
        for line in after:
            game.play(line)
        return tuple(game.who(name).rating(key) for key in keys) if len(keys) > 1 else game.who(name).rating(keys[0])

    return probe


def wounds(name, *lines):
    def probe(game):
        for line in lines:
            game.play(line)
        return marks(game, name)

    return probe


def allowed(*lines, seat=""):
    def probe(game):
        if lines[:-1]:
            game.play(*lines[:-1])
        try:
            game.play(lines[-1], seat=seat)
        except Refusal:
            return False
        return True

    return probe


def has(name, condition, *lines):
    def probe(game):
        for line in lines:
            game.play(line)
        return game.who(name).has(condition)

    return probe


class Case(NamedTuple):
    """With no `ending`, the change is for good."""

    name: str
    use: str
    probe: Any
    before: Any
    during: Any
    ending: str = "end scene"
    setup: str = ""


def punch(attacker, target, damage=0):
    soak = " got 0" if damage else ""
    return f"{attacker}: attack {target} with punch none got 1 got {damage}{soak}"


CLAW = "wolf: attack joe with claw got 1 got 0"
MIST = wounds("vic", "vic: soak 2 lethal got 0")
STILL = allowed("vic: attack bob with knife got 0")
BOB_ATTACKS = allowed("bob: attack vic none got 0")
UNHURT = (0, 0, 0)

CASES = [
    Case(
        "Quell the Beast",
        f"vic: power quell on joe {TWO}; vic: power quell on joe {ONE}",
        allowed("joe: attack vic none got 0"),
        True,
        False,
        "clear joe quelled",
    ),
    Case(
        "Quell the Beast", f"vic: power quell on joe {THREE}", allowed("joe: wits wp"), True, False, "clear joe quelled"
    ),
    Case("Subsume the Spirit", f"vic: power subsume {ONE}", STILL, True, False, "vic: power subsume off"),
    Case(
        "Drawing Out the Beast",
        "vic: power drawing on bob " + FOUR_DICE[3],
        dice("bob: wits"),
        1,
        2,
        setup="damage bob 2",
    ),
    Case("Heightened Senses", "vic: power heightened senses", difficulty("vic: perception diff 9"), 9, 4),
    Case("Heightened Senses", "wolf: gift heightened senses", difficulty("wolf: perception"), 6, 3),
    Case("Heightened Senses", "wolf: gift heightened senses", dice("wolf: wits + primal-urge"), 3, 4),
    Case(
        "Heightened Senses",
        "wolf: gift heightened senses",
        difficulty("wolf: perception"),
        6,
        4,
        setup="wolf: shift homid",
    ),
    Case("Telepathy", f"vic: power telepathy on bob {ONE}", rating("vic", "willpower_points"), 4, 3, ""),
    Case("Psychic Projection", f"vic: power psychic {ONE}", STILL, True, False, "vic: power psychic off"),
    Case("Horrid Reality", f"vic: power horrid reality on bob {TWO}", wounds("bob"), UNHURT, (0, 2, 0), ""),
    Case("Passion", f"vic: power passion 2 on bob {TWO}", difficulty("bob: frenzy got 1"), 6, 8, "pass 1 hour"),
    Case("Passion", f"vic: power passion dull on bob {ONE}", difficulty("bob: courage"), 6, 5, "end turn"),
    Case("Passion", f"vic: power passion on wolf {TWO}", difficulty("wolf: rage got 0"), 6, 5, "pass 1 hour"),
    Case("Passion", f"vic: power passion dull on wolf {TWO}", difficulty("wolf: rage got 0"), 6, 7, "pass 1 hour"),
    Case("Voice of Madness", f"vic: power voice on joe {ONE} 6 6", dice("joe: wits"), 1, 2, setup="damage joe 2"),
    Case(
        "Conditioning",
        "; ".join([f"vic: power conditioning on joe {THREE}"] * 3 + [f"vic: power conditioning on joe {ONE}"]),
        difficulty("bob: power command on joe got 0"),
        3,
        5,
        "clear joe conditioned",
        "set bob dominate 1",
    ),
    Case("Possession", f"vic: power possession on joe {TWO} dice 2 2 2", rating("joe", "willpower_points"), 3, 1, ""),
    Case(
        "Possession",
        f"vic: power possession on joe {THREE} 2 2 2 10 2 2",
        STILL,
        True,
        False,
        "vic: power possession off",
    ),
    Case("Cloak of Shadows", "vic: power cloak of shadows", BOB_ATTACKS, True, False, "vic: move"),
    Case(
        "Unseen Presence",
        "vic: power unseen presence",
        BOB_ATTACKS,
        True,
        False,
        "vic: power unseen presence risk dice 2 2 2",
    ),
    Case("Mask of a Thousand Faces", f"vic: power mask fairer 2 {ONE}", rating("vic", "appearance"), 2, 4),
    Case(
        "Mask of a Thousand Faces",
        f"vic: power mask fairer {ONE}",
        rating("vic", "appearance"),
        0,
        1,
        setup="set vic appearance 0; set vic clan nosferatu",
    ),
    Case(
        "Vanish from the Mind's Eye",
        f"vic: power vanish on bob {THREE}",
        BOB_ATTACKS,
        True,
        False,
        "vic: attack joe got 0",
    ),
    Case(
        "Cloak the Gathering",
        "vic: power cloak the gathering on wolf",
        allowed("bob: attack wolf none got 0"),
        True,
        False,
        "vic: power cloak the gathering off",
    ),
    Case("Shadow Play", "vic: power shadow play", dice("vic: dexterity + stealth"), 3, 4),
    Case("Shadow Play", "vic: power shadow play conceal", difficulty("bob: attack vic with rifle none got 0"), 6, 7),
    Case("Shadow Play", "vic: power shadow play menace", dice("vic: charisma + intimidation"), 3, 4),
    Case(
        "Shadow Play", "vic: power shadow play smother on bob", dice("bob: soak 1"), 2, 1, "vic: power shadow play off"
    ),
    Case(
        "Shroud of Night", f"vic: power shroud on bob joe {ONE}", difficulty("joe: wits"), 6, 8, "vic: power shroud off"
    ),
    Case(
        "Shroud of Night",
        f"vic: power shroud on bob {ONE}; vic: power shadow play smother on bob",
        dice("bob: stamina + athletics"),
        3,
        1,
    ),
    Case("Arms of the Abyss", f"vic: power arms {TWO}", dice("vic: attack joe got 0"), 3, 6),
    Case("Arms of the Abyss", f"vic: power arms {TWO}", dice("vic: attack joe got 1 got 0", place=1), 3, 6),
    Case("Black Metamorphosis", "vic: power black dice 10 2 2 2 2", dice("vic: charisma + intimidation"), 3, 6),
    Case(
        "Black Metamorphosis",
        "vic: power black dice 10 2 2 2 2",
        allowed("fight vic=9 joe=1", "vic: move", "vic: attack joe got 0"),
        False,
        True,
    ),
    Case("Black Metamorphosis", "vic: power black dice 1 2 2 2 2", wounds("vic"), UNHURT, (0, 2, 0), ""),
    Case("Tenebrous Form", "vic: power tenebrous", MIST, (0, 2, 0), UNHURT),
    Case("Tenebrous Form", "vic: power tenebrous", difficulty("vic: fear got 1"), 6, 7),
    Case(
        "Potence",
        "vic: power potence",
        lambda game: game.roll("vic: strength").pool.added_successes,
        0,
        5,
        "vic: strength",
    ),
    Case("Awe", f"vic: power awe on bob joe {ONE}", has("bob", "Awed"), False, True, "vic: power awe off"),
    Case("Dread Gaze", f"vic: power dread gaze on bob {TWO}", dice("bob: dexterity + brawl"), 3, 1, "end turn"),
    Case(
        "Entrancement", f"vic: power entrancement on bob {TWO}; pass 23 hours", BOB_ATTACKS, True, False, "pass 1 hour"
    ),
    Case("Majesty", "vic: power majesty", difficulty("bob: attack vic none got 0"), 6, 3),
    Case(
        "Resist Presence",
        "bob: resist presence dice 8 2 2 2 2 2 2",
        has("bob", "Cowed", "vic: power dread gaze on bob got 1"),
        True,
        False,
    ),
    Case("Eyes of the Beast", "vic: power eyes", difficulty("everywhere darkness", "vic: perception"), 8, 6),
    Case("Eyes of the Beast", "vic: power eyes", difficulty("vic: contest charisma vs joe"), 6, 7),
    Case("Feral Claws", "vic: power feral claws", wounds("joe", "vic: attack joe got 1 got 2"), (0, 2, 0), (0, 0, 2)),
    Case(
        "Earth Meld",
        "vic: power earth meld",
        difficulty("bob: contest perception vs vic stealth"),
        6,
        8,
        "vic: power earth meld off",
    ),
    Case(
        "Earth Meld",
        "vic: power earth meld",
        wounds("vic", "vic: soak 2 sunlight"),
        (0, 0, 2),
        UNHURT,
        "vic: power earth meld off",
    ),
    Case("Shape of the Beast", "vic: power shape wolf", difficulty("vic: perception"), 6, 4, "pass 10 hours"),
    Case(
        "Shape of the Beast",
        "vic: power shape wolf",
        wounds("joe", "vic: attack joe got 1 got 2"),
        (0, 2, 0),
        (0, 0, 2),
        "vic: power shape off",
    ),
    Case("Shape of the Beast", "vic: power shape bat", rating("vic", "strength"), 2, 1, "vic: power shape off"),
    Case(
        "Shape of the Beast",
        "vic: power shape bat",
        difficulty("bob: attack vic none got 0"),
        6,
        8,
        "vic: power shape off",
    ),
    Case("Mist Form", "vic: power mist", MIST, (0, 2, 0), UNHURT),
    Case("Mist Form", "vic: power mist", allowed("bob: attack vic hold none got 0"), True, False),
    Case(
        "Scorpion's Touch",
        f"vic: power scorpion's touch 2 {FOUR_DICE[3]}; vic: attack joe got 1 got 0 got 1",
        rating("joe", "stamina"),
        2,
        0,
        "pass 1 hour",
    ),
    Case(
        "Scorpion's Touch",
        f"vic: power scorpion's touch 2 {FOUR_DICE[1]}; vic: attack bob got 1 got 0 got 0",
        BOB_ATTACKS,
        True,
        False,
        "end turn",
    ),
    Case("Dagon's Call", "vic: power dagon's call on bob dice 7 7 4 3", wounds("bob"), UNHURT, (0, 1, 0), ""),
    Case(
        "Baal's Caress",
        "vic: power baal's caress 2; vic: attack bob got 1 got 0",
        wounds("joe", "vic: attack joe got 1 got 1"),
        (0, 1, 0),
        (0, 0, 1),
        "vic: attack bob got 1 got 0",
    ),
    Case(
        "Taste of Death",
        "vic: power taste 3",
        dice("vic: attack joe got 1 got 0", place=1),
        3,
        6,
        "vic: attack joe got 0",
    ),
    Case("The Eyes of the Serpent", "vic: power eyes of the serpent on bob " + FOUR_DICE[1], BOB_ATTACKS, True, False),
    Case("Resist Serpentis", "bob: resist serpentis", BOB_ATTACKS, False, True, "", "condition bob transfixed"),
    Case("The Tongue of the Asp", "vic: power tongue of the asp", dice("vic: attack joe got 1 got 0", place=1), 3, 2),
    Case("The Skin of the Adder", "vic: power skin of the adder", difficulty("vic: soak 1"), 6, 5),
    Case(
        "The Skin of the Adder",
        "vic: power skin of the adder",
        lambda game: len(game.play("wolf: attack vic none got 1 got 1").rolls),
        2,
        3,
    ),
    Case(
        "The Skin of the Adder",
        "vic: power skin of the adder",
        dice("vic: attack joe with bite got 1 got 0", place=1),
        3,
        4,
    ),
    Case("The Skin of the Adder", "vic: power skin of the adder", rating("vic", "appearance"), 2, 1),
    Case(
        "The Form of the Cobra",
        "vic: power form of the cobra",
        allowed("vic: bite joe got 0"),
        False,
        True,
        "pass 10 hours",
    ),
    Case(
        "The Heart of Darkness",
        "vic: power heart of darkness",
        difficulty("vic: frenzy got 1"),
        6,
        4,
        "vic: power heart of darkness off",
    ),
    Case(
        "The Heart of Darkness",
        "vic: power heart of darkness",
        has("vic", "Staked", "bob: stake vic none got 1 got 3 got 0"),
        True,
        False,
        "vic: power heart of darkness off",
    ),
    Case("Blood Rage", "vic: power blood rage on bob " + FOUR_DICE[3], rating("bob", "blood"), 8, 5, ""),
    Case(
        "Blood of Potency",
        f"vic: power blood of potency {FOUR_DICE[2]}",
        rating("vic", "generation", "blood_maximum", "blood_per_turn"),
        (8, 15, 3),
        (6, 30, 6),
        "pass 1 hour",
    ),
    Case(
        "Blood of Potency",
        f"vic: power blood of potency 3 {FOUR_DICE[3]}; pass 2 hours",
        rating("vic", "generation"),
        8,
        7,
        "pass 1 hour",
    ),
    Case(
        "Theft of Vitae",
        "vic: power theft on bob " + FOUR_DICE[3],
        lambda game: [game.who(one).rating("blood") for one in ("vic", "bob")],
        [12, 2],
        [13, 0],
        "",
        "set bob blood 2",
    ),
    Case(
        "Theft of Vitae",
        "vic: power theft on joe " + FOUR_DICE[3],
        lambda game: (game.who("vic").rating("blood"), marks(game, "joe")),
        (12, UNHURT),
        (14, (0, 3, 0)),
        "",
    ),
    Case(
        "Cauldron of Blood",
        "vic: power cauldron on bob " + FOUR_DICE[2],
        lambda game: (game.who("bob").rating("blood"), marks(game, "bob")),
        (8, UNHURT),
        (6, (0, 0, 2)),
        "",
    ),
    Case(
        "Fleshcraft",
        f"vic: power fleshcraft mar on bob {ONE}",
        rating("bob", "appearance"),
        2,
        1,
        "",
        "vic: grapple bob got 1",
    ),
    Case("Bonecraft", f"vic: power bonecraft on bob {TWO}", wounds("bob"), UNHURT, (0, 2, 0), ""),
    Case(
        "Horrid Form",
        "vic: power horrid form",
        rating("vic", "strength", "dexterity", "stamina", "charisma", "manipulation", "appearance"),
        (2,) * 6,
        (5, 5, 5, 0, 0, 0),
    ),
    Case("Horrid Form", "vic: power horrid form", dice(punch("vic", "joe"), place=1), 2, 6),
    Case("Bloodform", "vic: power bloodform", MIST, (0, 2, 0), UNHURT),
    # In Crinos, Wolf has Strength 6, Dexterity 3, Stamina 5 and Manipulation 0.
    Case(
        "Blur of the Milky Eye",
        f"wolf: gift blur {TWO}",
        difficulty("bob: contest perception vs wolf stealth"),
        6,
        8,
        setup="wolf: shift homid",
    ),
    Case(
        "Falling Touch",
        "wolf: gift falling touch on bob " + FOUR_DICE[1],
        difficulty("bob: attack joe got 0"),
        6,
        7,
        "bob: move",
    ),
    Case("Inspiration", "wolf: gift inspiration on vic joe", successes("joe: willpower dice 6 2 2"), 1, 2),
    Case(
        "Lightning Reflexes",
        "wolf: gift lightning",
        lambda game: len(game.play("fight wolf=9 bob=1", "wolf: declare run", "wolf: dodge").rolls),
        1,
        0,
        "pass 1 day",
    ),
    Case(
        "Master of Fire", "wolf: gift master of fire", wounds("wolf", "wolf: soak 2 fire got 0"), (0, 0, 2), (2, 0, 0)
    ),
    Case(
        "Mindspeak", "wolf: gift mindspeak on vic joe", dice("joe: wits + alertness"), 3, 1, "wolf: gift mindspeak off"
    ),
    Case("Mindspeak", "wolf: gift mindspeak on vic", dice("wolf: wits + alertness"), 3, 1),
    Case(
        "Mother's Touch",
        f"wolf: gift mother's touch on joe {TWO}",
        wounds("joe"),
        (0, 1, 2),
        (0, 0, 1),
        "",
        "damage joe 2 aggravated; damage joe 1 lethal",
    ),
    Case("Persuasion", f"wolf: gift persuasion {ONE}", difficulty("wolf: charisma"), 6, 5),
    Case(
        "Primal Anger",
        "wolf: gift primal anger",
        lambda game: (game.who("wolf").rating("rage_points"), marks(game, "wolf")),
        (4, UNHURT),
        (6, (0, 0, 1)),
        "",
    ),
    Case("Razor Claws", "wolf: gift razor claws", difficulty(CLAW), 6, 5),
    Case("Razor Claws", "wolf: gift razor claws", dice(CLAW, place=1), 7, 9),
    Case("Resist Pain", "wolf: gift resist pain", dice("damage wolf 4 aggravated", "wolf: strength"), 4, 6),
    Case(
        "Resist Toxin",
        "wolf: gift resist toxin dice 6 2 2 2 2 2",
        wounds("wolf", "wolf: soak 2 poison got 0"),
        (0, 2, 0),
        UNHURT,
    ),
    Case(
        "Resist Toxin",
        "wolf: gift resist toxin dice 6 2 2 2 2 2",
        dice("vic: power scorpion's touch got 1", "vic: attack wolf none got 1 got 0 got 1", place=2),
        5,
        8,
        setup="set vic quietus 2",
    ),
    Case("Luna's Armor", "wolf: gift luna's armor dice 7 7 2 2 2 2", dice("wolf: soak 1 lethal"), 5, 7),
    Case(
        "Luna's Armor",
        "wolf: gift luna's armor dice 7 7 2 2 2 2",
        lambda game: [roll.pool.total for roll in rolls(game.play("wolf: soak 1 silver"))],
        [],
        [2],
    ),
    Case(
        "Shield of Rage",
        "wolf: gift shield of rage",
        dice("bob: attack wolf with axe none got 1 got 0", place=1),
        5,
        3,
        setup="condition bob spirit",
    ),
    Case(
        "Spirit of the Fray",
        "wolf: gift spirit of the fray",
        successes("fight wolf dice 1"),
        16,
        26,
        "fight wolf; end fight",
    ),
    Case("Staredown", f"wolf: gift staredown on bob {TWO}; end turn", BOB_ATTACKS, True, False, "end turn"),
    Case("Troll Skin", "wolf: gift troll skin dice 7 7 7 2 2 2", dice("wolf: soak 1 lethal"), 5, 8),
    Case("Troll Skin", "wolf: gift troll skin dice 7 2 2 2 2 2", difficulty("wolf: charisma"), 6, 7),
    Case("True Fear", "wolf: gift true fear on bob dice 7 7 2 2 2 2 2; end turn", BOB_ATTACKS, True, False, "end turn"),
    Case(
        "Combat Healing",
        "wolf: gift combat healing",
        wounds("wolf", "fight wolf=9 bob=1", "damage wolf 2 lethal", "next"),
        (0, 2, 0),
        (0, 1, 0),
        setup="wolf: shift homid",
    ),
    Case("Heart of Fury", "wolf: gift heart of fury " + FOUR_DICE[4], difficulty("wolf: rage got 0"), 6, 8),
    Case(
        "Might of Thor",
        f"wolf: gift might of thor {FOUR_DICE[2]}; end turn",
        rating("wolf", "strength"),
        6,
        12,
        "end turn",
    ),
    Case(
        "Silver Claws",
        f"wolf: gift silver claws {ONE}",
        lambda game: len(game.play("spawn garou", "wolf: attack garou1 got 1 got 1").rolls),
        3,
        2,
    ),
    Case("Silver Claws", f"wolf: gift silver claws {ONE}", rating("wolf", "rage_points", after=["end turn"]), 4, 5),
    Case("Silver Claws", f"wolf: gift silver claws {ONE}", difficulty("wolf: wits"), 6, 7),
]


@pytest.mark.parametrize("case", CASES, ids=[case.name for case in CASES])
def test_a_number_changes_and_changes_back(case):
    def after(*scripts):
        game = knowing(case.name, *(["Dread Gaze"] if case.name == "Resist Presence" else []))
        for line in filter(None, "; ".join(scripts).split("; ")):
            game.play(line)
        return case.probe(game)

    assert after(case.setup) == case.before
    assert after(case.setup, case.use) == case.during
    if case.ending:
        assert after(case.setup, case.use, case.ending) == case.before


@pytest.mark.parametrize(
    ("name", "use", "roll", "pool", "target"),
    [
        ("Feral Claws", "vic: power feral claws", "vic: dexterity + athletics climbing", 3, 4),
        ("Eyes of the Beast", "vic: power eyes", 'vic: charisma "with mortals"', 2, 7),
        ("Shape of the Beast", "vic: power shape bat", "vic: perception hearing", 2, 3),
        ("The Form of the Cobra", "vic: power form of the cobra", "vic: perception hearing", 2, 8),
        ("Resist Toxin", "wolf: gift resist toxin got 1", "wolf: stamina wyrm poison", 8, 6),
    ],
)
def test_an_offered_effect_counts_while_its_power_is_on(name, use, roll, pool, target):
    game = knowing(name)
    taken = game.roll(use, roll).pool
    assert taken.total == pool
    assert taken.target == target
    game.play("downtime 1 day", "end scene")
    assert game.refusal(roll)


def _changes_a_number(row):
    everything = [Rules(row), *(Rules(way_as_row(row, way)) for way in ways_of(row))]
    steps = [step for rules in everything for step in rules.steps]
    given = (SYSTEM.tables()["conditions"].row(step.word) for step in steps if step.verb == "give")
    is_applied = any(step.verb in ("harm", "heal", "change", "spend", "regain") for step in steps)
    return is_applied or any(rules.effects for rules in everything) or any(map(effects_of, given))


def test_every_row_that_changes_a_number_has_a_case():
    assert {row["name"] for row in POWERS.rows if _changes_a_number(row)} <= {case.name for case in CASES}
