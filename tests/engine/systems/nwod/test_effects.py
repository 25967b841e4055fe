import subprocess
import sys

import pytest

from gloaming.engine.effects.lexicon import lexicon_of
from gloaming.engine.effects.words import source_tables
from gloaming.engine.model.text import key_of
from gloaming.engine.systems.framework.selectors import selectors
from gloaming.engine.systems.nwod import SYSTEM
from gloaming.engine.table.catalogue import Catalogue
from gloaming.engine.table.row_check import RowChecker
from support.nwod import SAM, SEEN, VAMPIRE, carrying, dice, game, health, person

SKILLS = {"brawl": 2, "weaponry": 2, "firearms": 2, "athletics": 2, "drive": 2, "persuasion": 3}


def charmed(effects, *weapons, top="", armour="", guard=None, on="mike", pack=""):
    """Mike, or whoever it is `on`, has a condition with these effects."""
    mike = person(f"{SAM}\n{top}", **SKILLS, more=carrying(*weapons, armour=armour))
    rows = f"[[conditions]]\nname = 'Charm'\neffects = [{effects}]\n{pack}"
    table = game(mike=mike, guard=guard or person(SEEN), pack=rows)
    table.play(f"condition {on} charm")
    return table


def armoured(armour):
    return person(SEEN, more=carrying(armour=armour))


@pytest.mark.parametrize(
    ("tag", "weapon", "line"),
    [
        ("unarmed", "Knife", "attack guard with unarmed"),
        ("melee", "Knife", "attack guard"),
        ("thrown", "Knife", "attack guard thrown"),
        ("silver", "Silver Knife", "attack guard"),
        ("wooden", "Stake", "attack guard"),
        ("bullet", "Rifle", "attack guard"),
        ("arrow", "Bow", "attack guard"),
        ("head", "Knife", "attack guard at head"),
        ("all_out", "Knife", "attack guard all-out"),
        ("long_range", "Rifle", "attack guard range long"),
        ("short_burst", "Small SMG", "burst guard"),
        ("touch", "Knife", "touch guard"),
        ("grapple", "Knife", "grapple guard"),
        ("explosive", "Knife", "bomb dynamite guard"),
        ("ram", "Knife", "ram guard 20 size 10"),
        ("fast_talk", "Knife", "fast-talk guard"),
        ("research", "Knife", "research"),
        ("opposed", "Knife", "seduce guard"),
        ("heroic", "Knife", "wits wp"),
        ("degeneration", "Knife", "sin 5"),
    ],
)
def test_an_effect_finds_a_roll_by_its_tag(tag, weapon, line):
    plain = dice(charmed("{ on = 'initiative', dice = 3 }", weapon), f"mike: {line}")
    table = charmed(f"{{ on = '{tag}', dice = 3 }}", weapon)
    pool = table.roll(f"mike: {line}").pool
    assert pool.total == plain + 3
    assert pool.tags <= set(selectors(table.view().play))


def test_the_lexicon_has_every_named_action_and_every_role():
    tables, lexicon = SYSTEM.tables(), lexicon_of(SYSTEM.package)
    assert set(map(key_of, tables["actions"].names)) <= lexicon.rolls.keys()
    assert {key_of(row["role"]) for row in tables["circumstances"].rows if row["role"]} <= lexicon.ignore.keys()


def test_the_stock_rows_have_no_slips():
    tables = SYSTEM.tables()
    checker = RowChecker(SYSTEM, tables, Catalogue(SYSTEM, tables, ()))
    rows = [(name, row) for name in (*source_tables(tables.schema), "prices") for row in tables[name].rows]
    assert [(row["name"], slip) for name, row in rows for slip in checker.of_row(name, row)] == []


def test_an_effect_on_all_rolls_leaves_the_checks_alone():
    table = charmed("{ on = 'all', dice = 3 }, { on = 'consciousness', dice = 1 }")
    assert dice(table, "mike: sin 7 got 1") == 4
    table.play("damage mike 7", "mike: brace stamina")
    assert dice(table, "mike: stay-conscious got 1") == 2 + 1 + 2
    assert table.conditions("mike") == ["Charm"]


def test_a_stat_effect_is_named_in_the_pool_and_moves_what_derives_from_it():
    table = charmed(", ".join(f"{{ stat = '{key}', add = 1 }}" for key in ("dexterity", "wits", "stamina", "resolve")))
    assert [term.label for term in table.roll("mike: dexterity").pool.terms] == ["Dexterity", "Charm"]
    mike = table.who("mike")
    assert [mike.rating(key) for key in ("defense", "initiative", "speed", "willpower")] == [3, 5, 10, 5]
    assert mike.track().boxes == 8


@pytest.mark.parametrize(("stat", "rating"), [("defense", 4), ("initiative", 6), ("speed", 11), ("willpower", 6)])
def test_a_derived_number_can_be_the_target(stat, rating):
    assert charmed(f"{{ stat = '{stat}', add = 2 }}").who("mike").rating(stat) == rating


@pytest.mark.parametrize(("points", "line", "most"), [("willpower", "wits wp", 6), ("vitae", "blush", 12)])
def test_points_from_an_effect_are_spent_like_any_other(points, line, most):
    table = charmed(f"{{ stat = '{points}', add = 2 }}", top=VAMPIRE)
    table.play(*[f"mike: {line}"] * most)
    assert "left" in table.refusal(f"mike: {line}")


def test_no_effect_is_written_to_the_sheet():
    table = charmed("{ stat = 'resolve', add = 2 }, { stat = 'resources', add = 5 }")
    table.play("set mike willpower dots 3")
    assert "Resources 4 or 5" in table.refusal("mike: influence finance 5 funded")
    table.play("clear mike charm")
    assert table.who("mike").rating("willpower_dots") == 3


def test_a_dodge_doubles_defense_with_its_effects_and_bracing_comes_on_top():
    table = charmed("{ stat = 'defense', add = 1 }", armour="Flak Jacket", guard=person(strength=5, brawl=5))
    table.play("mike: dodge", "mike: brace")
    terms = table.roll("guard: attack mike got 0").pool.terms
    assert [(term.label, term.value) for term in terms if term.role == "defense"] == [
        ("Defense", -2),
        ("Defense (Flak Jacket)", 1),
        ("Defense (Charm)", -1),
        ("Defense (Dodging)", -2),
        ("Defense (Braced Defense)", -2),
    ]


def test_armour_in_no_table_has_its_penalties_and_a_written_defense_allows_for_them():
    table = game(guard=person("defense = 3", more=carrying(armour="Plate")))
    table.play("add mike armour Barrel general 1 defense -1 speed -4")
    assert [table.who("mike").rating(key) for key in ("defense", "speed")] == [1, 5]
    assert table.who("guard").rating("defense") == 3


@pytest.mark.parametrize(
    ("ignored", "before", "line", "gain"),
    [
        ("wounds", "damage mike 6", "wits", 3),
        ("unskilled", "say go", "wits+occult", 3),
        ("load", "set mike carried 100", "wits", 2),
        ("defense", "say go", "attack guard with unarmed", 2),
        ("armour", "add guard armour plate", "attack guard", 2),
        ("range", "say go", "attack guard range long", 4),
        ("called shot", "say go", "attack guard at eye", 5),
        ("concealment", "guard: cover", "attack guard", 2),
        ("concealment", "say go", "attack guard concealed barely", 1),
        ("firing from cover", "mike: cover", "attack guard", 1),
        ("prone", "condition guard knocked down", "attack guard", 2),
        ("heavy armour", "add mike armour plate", "attack guard with unarmed", 1),
        ("bystanders", "say go", "attack guard avoiding 2", 4),
    ],
)
def test_a_penalty_can_be_ignored(ignored, before, line, gain):
    tables = [charmed(f"{{ ignore = '{word}' }}", "Rifle") for word in ("retry", ignored)]
    heeding, ignoring = (table.roll(before, f"mike: {line} got 0").pool.total for table in tables)
    assert ignoring - heeding == gain


def test_full_cover_blocks_a_shot_even_for_one_who_ignores_concealment():
    table = charmed("{ ignore = 'concealment' }", "Rifle")
    table.play("guard: cover fully")
    assert "Fully Concealed" in table.refusal("mike: attack guard")
    assert table.roll("mike: attack guard concealed none").pool.total == 9


def test_what_an_ignored_condition_grants_does_not_count():
    table = charmed("{ ignore = 'Surprised' }", on="guard")
    assert table.roll("condition guard surprised", "mike: attack guard").pool.total == 2


def test_added_successes_count_in_a_throw_an_amendment_and_the_odds_but_not_in_a_count():
    table = charmed("{ on = 'wits', successes = 2 }")
    assert table.roll("mike: wits dice 8 1").successes == 3
    assert table.roll("mike: extra 1 dice 9").successes == 4
    assert table.roll("mike: wits got 1").successes == 1
    assert table.roll("mike: wits -5 dice 1").outcome == "success"
    assert table.roll("mike: wits diceless").successes == 3
    odds = table.view().preview("mike: wits -5").odds
    assert odds.win == pytest.approx(1)
    assert odds.successes[2] == pytest.approx(0.9)


def test_successes_taken_away_stop_at_none():
    table = charmed("{ on = 'wits', successes = -2 }")
    assert table.roll("mike: wits dice 8 1").successes == 0
    assert table.roll("mike: wits -5 dice 1").outcome == "dramatic failure"


def test_an_effect_gives_an_option_and_adds_to_the_successes_needed():
    table = charmed("{ on = 'wits', option = '9again', difficulty = 1 }")
    assert table.roll("mike: wits dice 9 1 8").successes == 2
    assert not table.roll("mike: wits got 1").won
    assert table.roll("mike: wits diff 3").pool.target == 4


def test_a_retry_keeps_no_effect_that_has_ended():
    table = charmed("{ on = 'wits', option = 'rote', dice = 2 }")
    pool = table.roll("mike: wits got 0", "clear mike charm", "mike: retry").pool
    assert pool.total == 1
    assert not pool.option("rote")


def test_an_offer_is_taken_for_an_attack_and_for_each_roll_of_a_task():
    table = charmed("{ on = ['melee', 'research'], dice = 2, offered = true }", "Knife")
    assert [dice(table, f"mike: attack guard {word} got 0") for word in ("", "charm")] == [3, 5]
    assert [dice(table, "mike: research charm got 0") for _ in range(2)] == [1, 1]


@pytest.mark.parametrize(
    ("tag", "line", "filled"),
    [
        ("fire", "burn guard bonfire", 1),
        ("electricity", "shock guard minor", 3),
        ("poison", "poison guard 3 unresisted", 2),
        ("explosive", "blast dynamite guard", 3),
        ("ram", "mike: ram guard 20 size 10 got 1 got 3", 2),
        ("unarmed", "mike: attack guard got 3", 2),
        ("lethal", "damage guard 3 lethal", 3),
    ],
)
def test_every_hit_meets_the_effects_and_raw_damage_does_not(tag, line, filled):
    table = charmed(f"{{ on = 'harm', side = 'target', when = ['{tag}'], reduce = 1 }}", on="guard")
    table.play(line)
    assert table.who("guard").track().filled == filled


def test_a_fire_that_goes_on_meets_the_effects_each_turn():
    table = charmed("{ on = 'harm', side = 'target', when = ['fire'], reduce = 1 }")
    table.play("burn mike bonfire alight", "pass 2 turns")
    assert health(table, "mike") == (0, 3, 0)


def test_a_stake_needs_the_damage_that_gets_through():
    table = charmed("{ on = 'harm', side = 'target', reduce = 1 }", "Stake", guard=person(VAMPIRE), on="guard")
    table.play("mike: attack guard at heart got 3")
    assert table.conditions("guard") == ["Charm"]


def test_piercing_gives_back_the_dice_that_armour_takes():
    table = charmed("{ on = 'harm', pierce = 2, add = 1, once = 'scene' }", "Sword", guard=armoured("Plate"))
    assert [dice(table, "mike: attack guard got 1") for _ in range(2)] == [6, 4]
    assert health(table, "guard") == (0, 3, 0)
    table = charmed("{ on = 'harm', pierce = 2, once = 'scene' }", "Sword", guard=armoured("Plate"))
    assert [dice(table, "mike: attack guard got 1") for _ in range(2)] == [6, 4]


def test_ignoring_armour_gets_past_bulletproofing():
    table = charmed("{ ignore = 'armour' }", "Rifle", guard=armoured("Kevlar Vest"))
    table.play("mike: attack guard got 2")
    assert health(table, "guard") == (0, 2, 0)


def test_an_effect_adds_to_armour():
    assert dice(charmed("{ stat = 'ballistic_armour', add = 3 }", "Rifle", on="guard"), "mike: attack guard") == 6


def test_a_weapons_effects_count_only_with_it():
    table = charmed("", "Knife", "Sword", pack="[[weapons]]\nname = 'Knife'\neffects = [{ on = 'harm', add = 2 }]")
    table.play("mike: attack guard with sword got 1", "mike: attack guard with knife got 1")
    assert health(table, "guard") == (0, 4, 0)


def test_a_granted_weapon_needs_no_drawing_and_goes_with_its_effect():
    table = charmed("{ grants = 'Sword' }", "Knife")
    table.play("fight mike=5", "attack guard got 0", "next")
    assert dice(table, "attack guard with sword got 0") == 5
    table.play("next", "clear mike charm")
    assert "sword" in table.refusal("attack guard with sword")


def test_an_effect_gives_a_second_action():
    table = charmed("{ stat = 'actions.action', add = 1 }")
    table.play("fight mike=5", "aim", "aim")
    assert "no action left" in table.refusal("aim")


def test_the_order_follows_initiative_but_a_given_score_is_taken_as_it_is():
    table = charmed("{ stat = 'initiative', add = 3 }")
    table.play("fight mike=6 guard=5", "next", "next")
    assert table.view().play.fight.score("mike") == 6
    table.play("clear mike charm", "next", "next")
    assert table.shown()["fight"]["order"] == ["Guard", "Mike"]


@pytest.mark.parametrize(
    ("moment", "lines", "times"),
    [
        ("waking", ["mike: wake 2"], 2),
        ("feeding", ["mike: feed guard"], 1),
        ("defended", ["guard: attack mike got 0"], 1),
        ("degeneration", ["mike: sin 1 got 0 got 1"], 1),
        ("virtue", ["mike: wits wp", "mike: virtue"], 1),
        ("vice", ["mike: wits wp", "mike: vice"], 1),
        ("exposure", ["pass 3 turns"], 3),
    ],
)
def test_a_moment_sets_off_its_steps(moment, lines, times):
    table = charmed(f"{{ at = '{moment}', do = [{{ change = 'carried', by = 1 }}] }}", top=VAMPIRE)
    table.play(*lines)
    assert table.who("mike").rating("carried") == times


def hexer(use, steps="[]", guard=None, top=VAMPIRE):
    pack = f"[[powers]]\nname = 'Hex'\nuse = {{ {use} }}\non.success = {steps}"
    mike = person(f"{SAM}\n{top}\n[[powers]]\nname = 'Hex'", **SKILLS)
    return game(mike=mike, guard=guard or person(SEEN), pack=pack)


@pytest.mark.parametrize(("cost", "refusal"), [("vitae", "1 Vitae a turn"), ("willpower", "this turn already")])
def test_a_power_costs_vitae_or_willpower_within_the_turns_limit(cost, refusal):
    table = hexer(f"action = 'free', cost = {{ {cost} = 1 }}")
    table.play("fight mike=5", "power hex")
    assert table.who("mike").ceiling(cost) - table.who("mike").rating(cost) == 1
    assert refusal in table.refusal("power hex")


def test_a_mortal_has_no_vitae_for_a_power():
    assert "Vitae" in hexer("cost = { vitae = 1 }", top="").refusal("mike: power hex")


def test_a_power_takes_the_action_and_is_contested():
    table = hexer("pool = 'wits + persuasion', against = 'resolve'", "[{ give = 'Prone', to = 'target' }]")
    table.play("fight mike=5 guard=1", "power hex on guard got 2 got 1")
    assert table.conditions("guard") == ["Prone"]
    assert "no action left" in table.refusal("power hex on guard")


@pytest.mark.parametrize(
    ("step", "lethal"), [("soak = false", 4), ("soak = true", 1), ("soak = true, tags = 'bullet'", 2)]
)
def test_a_step_meets_armour_if_it_may_be_soaked(step, lethal):
    table = hexer("", f"[{{ harm = 4, type = 'lethal', to = 'target', {step} }}]", armoured("Plate"))
    table.play("mike: power hex on guard")
    assert health(table, "guard") == (0, lethal, 0)


def test_celerity_is_a_power_too():
    table = game(mike=person(VAMPIRE, disciplines={"celerity": 3}))
    table.play("fight guard=6 mike=5", "mike: power celerity")
    assert table.shown()["fight"]["order"] == ["Mike", "Guard"]
    assert "Quickened" in table.refusal("mike: quicken")


def test_a_chronicles_own_kind_follows_its_stock_kind_and_rolls_its_own_skill():
    kind = "[[kinds]]\nname = 'revenant'\nlike = 'vampire'\ntraits = [{ name = 'Lore', group = 'skills', default = 3 }]"
    table = game(mike=person("kind = 'revenant'"), pack=kind)
    assert dice(table, "mike: perception using lore") == 5
    table.play("burn mike torch")
    assert health(table, "mike") == (0, 0, 1)


def test_a_quick_roll_loads_no_effects_and_none_of_the_systems_commands():
    script = "import sys; from gloaming.engine.systems.nwod import SYSTEM; SYSTEM.tables(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert [name for name in loaded if ".effects" in name or name.endswith(".command_groups")] == []
