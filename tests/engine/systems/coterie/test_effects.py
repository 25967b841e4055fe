"""Coterie's rolls, numbers and hits under a pack's effects, and its tables under a chronicle's rows."""

import pytest

from gloaming.engine.model.rolls import Pool, Term
from gloaming.engine.systems.coterie import SYSTEM


@pytest.fixture
def given(make):
    """A game in which someone has a condition with these effects."""

    def made(effects, who="johnny", **settings):
        game = make(pack=f"[[conditions]]\nname = 'Odd'\neffects = [{effects}]", **settings)
        game.play(f"condition {who} odd")
        return game

    return made


def marks(game, name):
    return game.who(name).track().marks


def hunger(game, name="johnny"):
    return game.who(name).base("hunger")


@pytest.mark.parametrize(
    ("effect", "line", "total"),
    [
        ("on = 'wits', dice = 2", "johnny: +wits dice 3 3", 10),
        ("on = 'wits', successes = 1", "johnny: +wits dice 3 3", 9),
        ("on = 'wits', successes = 1", "johnny: +wits got 7", 7),
        ("on = 'move', option = 'adv'", "johnny: chill dice 1 4 5", 9),
        ("on = 'stay chill', option = 'disadvantage'", "johnny: chill dice 1 4 5", 5),
        ("on = 'attack', when = ['melee', 'with bat'], dice = 1", "johnny: attack thug dice 3 3", 8),
        ("on = 'bag', dice = 1", "johnny: feed from bag dice 3 3", 8),
        ("on = 'among mortals', dice = 1", "johnny: +0 mortal dice 3 3", 7),
        ("on = 'initiative', dice = 3", "fight johnny thug dice 3 3", 11),
        ("stat = 'wits', add = 1", "fight johnny thug dice 3 3", 9),
        ("on = 'hunger', dice = 1", "johnny: hunger dice 2", 3),
        ("on = 'hunger', option = 'adv'", "johnny: hunger dice 2 5", 5),
        ("on = 'roll', dice = 1", "johnny: hunger dice 2", 2),
        ("on = 'hunger', dice = 2, offered = true", "johnny: hunger odd dice 2", 4),
    ],
)
def test_an_effect_changes_the_rolls_that_it_names(given, effect, line, total):
    assert given(f"{{ {effect} }}").roll(line).successes == total


def test_added_successes_are_in_the_odds_and_survive_an_amendment(given):
    assert SYSTEM.odds(Pool(successes=(Term("", 2),))) == SYSTEM.odds(Pool((Term("", 2),)))
    assert given("{ successes = 1 }").roll("johnny: +0 dice 3 3", "johnny: extra 1").successes == 8


def test_an_offer_that_is_not_for_a_check_is_refused(given):
    assert "nothing for a Hunger Check" in given("{ dice = 2, offered = true }").refusal("johnny: hunger odd")


@pytest.mark.parametrize(("word", "total"), [("hunger", 4), ("humanity", 5)])
def test_the_beasts_penalties_can_be_ignored(given, word, total):
    game = given(f"{{ ignore = '{word}' }}", rules={"hunger_penalties": True})
    assert game.roll("set johnny hunger 3", "set johnny humanity 2", "johnny: chill dice 3 3").successes == total


def test_a_number_is_written_back_without_its_effects(given):
    game = given("{ stat = 'hunger', add = 1 }, { stat = 'stains', add = 1 }")
    game.play("johnny: hunger dice 3", "johnny: stain 1")
    assert hunger(game) == 3
    assert game.who("johnny").base("stains") == 1


@pytest.mark.parametrize(
    ("effect", "who", "line", "target", "after"),
    [
        ("on = 'harm', when = ['melee'], add = 1", "johnny", "johnny: attack thug dice 4 4", "thug", (3, 0)),
        ("on = 'harm', pierce = 1", "johnny", "johnny: attack cop dice 4 4", "cop", (2, 0)),
        ("ignore = 'armour'", "johnny", "johnny: attack cop dice 4 4", "cop", (2, 0)),
        ("on = 'harm', becomes = 'aggravated'", "johnny", "johnny: attack cop dice 4 4", "cop", (0, 2)),
        ("on = 'harm', side = 'target', when = ['bullet'], reduce = 1", "ruby", "cop: attack ruby", "ruby", (1, 0)),
        ("on = 'harm', when = ['silver'], add = 2", "thug", "thug: attack ruby with silver knife", "ruby", (3, 0)),
        ("on = 'harm', side = 'target', reduce = 1", "ruby", "harm ruby 2", "ruby", (1, 0)),
        ("on = 'harm', side = 'target', reduce = 1", "ruby", "damage ruby 2", "ruby", (2, 0)),
        ("stat = 'armor', add = 1", "cop", "harm cop 3", "cop", (1, 0)),
        ("stat = 'armor', add = -1", "cop", "harm cop 1", "cop", (1, 0)),
    ],
)
def test_an_effect_changes_the_hits_that_it_names(given, effect, who, line, target, after):
    game = given(f"{{ {effect} }}", who)
    game.play(line)
    assert marks(game, target) == after


def test_a_player_reads_what_their_own_armor_stopped_and_not_the_weapon(game):
    game.play("set johnny armor 1", "reveal cop", "cop: attack johnny")
    assert "1 Armor" in game.log("sam")
    assert "pistol" not in game.log("sam")


@pytest.mark.parametrize(("hazard", "after"), [("burning 2", 0), ("weak sun", 3)])
def test_fire_and_sun_are_hits_with_their_tags(given, hazard, after):
    game = given("{ on = 'harm', side = 'target', when = ['fire'], reduce = 2 }")
    game.play(f"condition johnny {hazard}", "pass 1 round")
    assert marks(game, "johnny") == (0, after)


def test_a_granted_weapon_is_at_hand(given):
    game = given("{ grants = 'axe' }")
    game.play("draw sledgehammer", "attack ruby dice 4 4", seat="sam")
    assert marks(game, "ruby") == (3, 0)


def test_a_weapons_effects_count_only_with_it(make):
    game = make(pack="[[weapons]]\nname = 'bat'\neffects = [{ on = 'attack', dice = 1 }]")
    assert [game.roll(f"johnny: attack cop with {arm} dice 1 1").successes for arm in ("bat", "fists")] == [4, 3]


@pytest.mark.parametrize(
    ("moment", "line", "times"),
    [
        ("waking", "johnny: wake", 1),
        ("waking", "johnny: wake 3 fed", 3),
        ("sleeping", "dawn", 1),
        ("feeding", "johnny: feed dice 3 3", 1),
        ("sated", "johnny: feed dice 5 5", 1),
        ("taking harm", "damage johnny 1", 1),
    ],
)
def test_a_moment_sets_off_its_triggers(given, moment, line, times):
    game = given(f"{{ at = '{moment}', do = [{{ change = 'armor', by = 1 }}] }}")
    game.play(line)
    assert game.who("johnny").base("armor") == times


@pytest.mark.parametrize(
    ("table", "line"),
    [
        ("clans", "set johnny clan Odd"),
        ("predators", "set johnny predator type Odd"),
        ("disciplines", "add johnny discipline Odd"),
        ("powers", "add johnny power Odd"),
        ("merits", "add johnny merit Odd"),
        ("gear", "add johnny gear Odd"),
    ],
)
def test_a_row_gives_its_effects_to_the_sheet_that_names_it(make, table, line):
    game = make(pack=f"[[{table}]]\nname = 'Odd'\neffects = [{{ dice = 2 }}]")
    assert game.roll(line, "johnny: +0 dice 3 3").successes == 8


def test_a_kind_gives_its_effects(make):
    game = make(pack="[[kinds]]\nname = 'mortal'\neffects = [{ on = 'harm', side = 'target', add = 1 }]")
    game.play("harm thug, ruby 1")
    assert marks(game, "thug") == (2, 0)
    assert marks(game, "ruby") == (1, 0)


REND = """
[[powers]]
name = "Rend"
use = { cost = { checks = 2 }, pool = "blood" }
on.success = [{ harm = 3, to = "target", soak = true }]
on.mixed_success = [{ regain = "checks" }]
"""


@pytest.mark.parametrize(("faces", "harm", "after"), [("5 5", 2, 3), ("3 3", 0, 2), ("1 1", 0, 3)])
def test_a_power_pays_its_checks_rolls_and_takes_the_steps_of_its_tier(make, faces, harm, after):
    game = make(pack=REND)
    game.play("add johnny power rend", f"johnny: power rend on cop dice 6 1 {faces}")
    assert marks(game, "cop") == (harm, 0)
    assert hunger(game) == after


def test_advantage_is_for_the_checks_of_a_power_with_no_roll(game):
    entry = game.play("add johnny power Dread checks 2", "johnny: power dread adv dice 1 6 1 6")
    assert [view.roll.successes for view in entry.rolls] == [6, 6]


def test_a_mortal_cannot_pay_a_check(make):
    game = make(pack="[[gear]]\nname = 'Idol'\nuse = { cost = { checks = 1 } }")
    game.play("add cop gear idol")
    assert "no Hunger" in game.refusal("cop: power idol")


@pytest.mark.parametrize(("row", "after"), [("damage = 2", 2), ("effects = [{ dice = -1 }]", 0)])
def test_a_chronicle_changes_a_hazard(make, row, after):
    game = make(chronicle=f"[[conditions]]\nname = 'Sunlight'\n{row}")
    game.play("condition johnny sunlight", "pass 1 round")
    assert marks(game, "johnny") == (0, after)


def test_a_chronicle_changes_forward_and_adds_a_resonance(make):
    game = make(
        chronicle="""
        [[conditions]]
        name = "Forward"
        effects = [{ dice = "2 * level" }]
        [[conditions]]
        name = "Bitter Resonance"
        group = "resonance"
        effects = [{ name = "Resonance", on = "shadow", option = "adv", offered = true, uses = true }]
        """
    )
    game.play("johnny: forward +1", "johnny: resonance sanguine", "johnny: resonance bitter")
    assert game.roll("johnny: +shadow resonance dice 1 3 3").successes == 7
    assert game.conditions("johnny") == []


def test_a_forward_that_was_stored_with_modifiers_still_sums(make):
    held = "{ name = 'Forward (Wits)', level = 1, until = 'roll', modifiers = [{ on = 'wits', dice = 1 }] }"
    game = make(ada=f"conditions = [{held}]")
    assert game.roll("ada: forward +2 on wits", "ada: +wits dice 3 3").successes == 9


def test_a_chronicle_changes_what_blood_potency_gives(make):
    game = make(chronicle="[[potency]]\nname = '1'\nage = 'Whelp'\nhp = 8\nstat_ceiling = 4\nhumanity = [5]")
    who = game.who("johnny")
    assert who.track().boxes == 8
    assert who.ceiling("wits") == 4
    step = SYSTEM.spreads(who)[1]
    assert (step.spent, step.fits) == ("Whelp, Humanity 7", False)


@pytest.mark.parametrize(
    ("row", "words", "after"),
    [
        ("animals = false", "from animal", 4),
        ("thin_blood = 1", "from bag", 4),
        ("drain_below = 3", "", 3),
        ("drain_below = 3", "drain", 2),
        ("kill_below = 3", "drain", 3),
    ],
)
def test_a_chronicle_changes_the_limits_on_feeding(make, row, words, after):
    game = make(chronicle=f"[[potency]]\nname = '1'\n{row}")
    game.play("set johnny hunger 4", f"johnny: feed {words} dice 5 5")
    assert hunger(game) == after


@pytest.mark.parametrize(
    ("rows", "line", "cost"),
    [
        ("[[experience]]\nname = 'Stat +1'\nprice = '2 * level'", "raise johnny blood", 4),
        ("[[experience]]\nname = 'Stat +1'\ncost = '6'", "raise johnny blood", 6),
        ("[[experience]]\nname = 'Power'\ncost = '2 + its level'", "learn johnny power Dread level 2", 4),
        ("[[clans]]\nname = 'Seer'\ndisciplines = ['Auspex']", "learn johnny discipline Auspex", 3),
        ("[[powers]]\nname = 'Dread'\nlevel = 3", "learn johnny power Dread", 4),
    ],
)
def test_a_chronicle_changes_a_price(make, rows, line, cost):
    game = make(chronicle=rows)
    game.play("set johnny clan Seer", "award johnny 10", line)
    assert game.who("johnny").get("experience", "spent") == cost


def test_a_chronicle_changes_a_weapon_and_a_template(make):
    game = make(
        chronicle="""
        weapons = [{ name = "bat", damage = 1, type = "aggravated" }]
        templates = [{ name = "Thug", health = { boxes = 9 } }]
        """
    )
    game.play("spawn thug", "thug1: attack ruby")
    assert marks(game, "ruby") == (0, 1)
    assert game.who("thug1").track().boxes == 9


def test_a_chronicle_changes_how_a_move_is_typed_and_who_makes_it(make):
    game = make(
        chronicle="""
        [[moves]]
        name = "Influence"
        aliases = ["sway"]
        key = "Y"
        kinds = ["vampire"]
        approaches = { bully = ["blood"] }
        """
    )
    assert game.roll("johnny: sway bully").pool.terms[0].role == "blood"
    assert "no vampire" in game.refusal("cop: sway")
    assert {action.name: action.key for action in game.view().actions("johnny")}["influence"] == "Y"
