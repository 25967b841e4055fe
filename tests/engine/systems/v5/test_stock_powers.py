"""The stock powers as a whole: using, casting and learning them, and the rules that they lean on."""

import re
from collections import Counter

import pytest

from gloaming.engine.effects.ways import must_choose, typed_ways
from gloaming.engine.systems.v5 import SYSTEM
from gloaming.engine.systems.v5.learning import why_not_learn
from gloaming.engine.table.views.reference import PLAYED
from support import Game
from support.v5 import SORCERER, choices, hunger, planned, wounds

ROWS = SYSTEM.tables()["powers"].rows
VIC = 'kind = "vampire"\nhidden = false\nhealth = { boxes = 10 }'
FIGHT = "fight ann=5 vic=3"


def table(*lines, powers="", ann=SORCERER, **settings):
    game = Game("v5", ann=ann, **{"vic": VIC, "bea": 'player = "kit"', **settings})
    for line in (*(f"add ann power {name}" for name in filter(None, powers.split(", "))), *lines):
        game.play(line)
    return game


def pupil(sheet):
    return table("award ann 30", ann=f'player = "sam"\n{sheet}')


def known(game):
    """The names of Ann's powers and rituals."""
    return [item["name"] for key in ("powers", "rituals") for item in game.who("ann").items(key)]


def test_the_core_book_is_stocked():
    sorts = Counter((row["ritual"], row["discipline"] == "Thin-Blood Alchemy") for row in ROWS)
    assert sorts == {(False, False): 88 + 1, (True, False): 26, (True, True): 7}


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["name"])
def test_every_row_says_what_it_does_and_can_be_used_in_each_way(row):
    assert row["note"]
    assert bool(row["duration"]) != ("lasts" in row.get("use", {}))
    for way in ["", *typed_ways(row)] if not must_choose(row) else typed_ways(row):
        game = table(powers=row["name"])
        assert row["name"] in game.play(f"force ann: power {row['name']} {way} on vic").text


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["name"])
def test_an_opponents_power_is_not_named_unless_it_is_obvious(row):
    game = table(f"add vic power {row['name']}")
    way = "wits" if must_choose(row) else ""
    game.play("ann: standing pressure passive", f"force vic: power {row['name']} {way} on ann")
    seen = game.log("sam") + repr(game.sheet("vic", "sam"))
    assert row.get("obvious") or not re.search(rf"{row['name']}\b", seen)


def test_a_narrated_power_leaves_a_reminder():
    game = table(powers="Scry the Soul, Share the Senses")
    assert "one question about its owner" in game.play("ann: power scry the soul on vic got 2 got 0 dice 6").text
    game.play("ann: power share the senses got 3 dice 6")
    assert game.conditions("ann") == ["Share the Senses"]


def test_sense_the_beast_is_resisted_and_leaves_no_influence():
    game = table(powers="Sense the Beast")
    assert [one.roll.pool.total for one in game.play("ann: power sense the beast on vic got 2 got 0").rolls] == [5, 1]
    assert game.conditions("vic") == []


@pytest.mark.parametrize("word", ["ritual", "power"])
def test_a_ritual_is_cast_at_its_level_plus_one(word):
    game = table("add ann ritual Truth of Blood")
    roll = game.roll(f"ann: {word} truth of blood dice 6 6 6 1 1 2")
    assert roll.pool.total == 5
    assert roll.pool.target == 3
    assert hunger(game, "ann") == 1


def test_a_homemade_ritual_has_the_default():
    game = table("set ann blood potency 2", "add ann ritual Salt Circle level 3")
    entry = game.play("ann: ritual salt circle got 4 dice 2")
    assert entry.rolls[0].roll.pool.total == 6
    assert entry.rolls[0].roll.pool.target == 4
    assert hunger(game, "ann") == 1
    assert "15 minutes" in entry.text
    game.play(FIGHT)
    assert "too long for a fight" in game.refusal("ann: ritual salt circle")


def test_a_homemade_ritual_keeps_its_own_short_keys():
    game = table(ann='rituals = [{ name = "Knot", rouse = 0, pool = "wits", difficulty = 4 }]')
    assert [(one.roll.pool.total, one.roll.pool.target) for one in game.play("ann: ritual knot").rolls] == [(1, 4)]


def test_a_homemade_ceremony_rolls_oblivion():
    game = table(ann='disciplines = { oblivion = 2 }\nrituals = [{ name = "Knock" }]')
    assert [term.role for term in planned(game, "ann: ritual knock").terms] == ["resolve", "oblivion"]


def test_ritual_takes_only_rituals_and_gives_way_to_a_saved_roll():
    game = table(powers="Prowess")
    assert "knows no ritual" in game.refusal("ann: ritual prowess")
    game = table(ann='rolls = [{ name = "ritual", line = "7" }]')
    assert game.roll("ann: ritual").pool.total == 7


def test_blood_potency_gives_a_ritual_its_second_try():
    game = table("add ann ritual Blood Walk", "ann: ritual blood walk got 2 dice 2 6")
    assert hunger(game, "ann") == 0


def test_the_trail_is_easier_by_the_margin():
    game = table("ann: ritual illuminate got 5 dice 6", powers="Illuminate the Trail of Prey")
    assert planned(game, "ann: ritual illuminate follow").target == 4


def test_a_sanctuary_takes_twelve_checks():
    game = table("ann: ritual escape 6 dice 6 6 6 6 6 6", powers="Escape to True Sanctuary")
    assert "only if" in game.refusal("ann: ritual escape to true sanctuary escape")
    game.play("ann: ritual escape 6 dice 6 6 6 6 6 6")
    assert planned(game, "ann: ritual escape to true sanctuary escape").target == 6


def test_a_deflected_stake_is_gone():
    game = table("ann: ritual deflection dice 6", "condition ann staked got 4", powers="Deflection of Wooden Doom")
    assert game.conditions("ann") == []


def test_an_unfettered_heart_tries_each_hour():
    game = table("condition ann staked", "set ann strength 5", powers="The Unfettered Heart")
    game.play("pass 1 hour got 5 dice 6")
    assert game.conditions("ann") == []


def test_daunt_costs_a_failed_attacker_the_action():
    game = table("ann: power daunt", "fight vic=5 ann=1", "vic: attack ann got 1", powers="Daunt")
    assert choices(game) == []
    assert "no major action" in game.refusal("vic: aim")


def test_daunt_is_passed_once_even_if_the_attack_waits():
    game = table("ann: power daunt", "vic: attack ann got 2", "ann: answer passive got 3", powers="Daunt")
    assert wounds(game, "ann") == (1, 0)
    assert len(game.play("vic: attack ann passive got 0").rolls) == 1


def test_beating_majesty_lasts_by_the_margin():
    game = table("ann: power majesty dice 6 6", "vic: attack ann passive got 2 got 1 got 3", powers="Majesty")
    assert wounds(game, "ann") == (1, 0)
    assert game.who("vic").condition("Unbowed").times == 2
    game.play("pass 2 turns", "vic: attack ann passive got 1 got 2")
    assert wounds(game, "ann") == (1, 0)


def test_venom_asks_a_player_and_spends_a_dose():
    game = table("ann: power scorpion 2 dice 6 6", "ann: attack bea passive got 3", powers="Scorpion's Touch")
    assert choices(game, "kit") == [["resist", "passive"]]
    game.play("answer resist got 2 got 1")
    assert wounds(game, "bea") == (2, 0)
    assert game.conditions("bea") == []
    assert game.who("ann").condition("Scorpion's Touch").level == 1


def test_what_defy_bane_turned_does_not_mend_in_that_scene():
    game = table("ann: power defy bane dice 6", "vic: attack ann with torch passive got 3", powers="Defy Bane")
    assert "do not mend" in game.refusal("ann: mend")
    game.play("end scene", "ann: mend dice 6")
    assert wounds(game, "ann") == (1, 0)


def test_marble_and_fleetness_work_once_a_round():
    game = table("ann: power flesh dice 6 6", "ann: power fleetness dice 6", FIGHT, powers="Flesh of Marble, Fleetness")
    blows = [game.play("force vic: attack ann evade got 2 got 0") for _ in range(2)]
    assert [entry.rolls[1].roll.pool.total for entry in blows] == [5, 2]
    assert wounds(game, "ann") == (2, 0)


def test_celerity_five_answers_a_sure_hit_for_a_rouse_check():
    game = table("set vic celerity 5", "ann: power lightning strike dice 6", powers="Lightning Strike")
    game.play("ann: attack vic got 1 got 2 dice 2")
    assert wounds(game, "vic") == (0, 0)
    assert hunger(game, "vic") == 2


def test_mist_takes_its_turns_in_a_fight():
    game = table(FIGHT, "ann: power mist form 2 dice 6 6", "next", "vic: attack ann passive got 3", powers="Mist Form")
    game.play("next", "next", "vic: attack ann passive got 3")
    assert wounds(game, "ann") == (1, 0)


def test_a_pulled_blow_spares_a_mortal():
    game = table("npc thug 2", "ann: attack thug passive pulled got 3", powers="Lethal Body")
    assert wounds(game, "thug") == (1, 0)


def test_a_draught_lends_no_amalgam_and_nothing_above_its_level():
    game = table("set ann fortitude 5", powers="Toughness, Enduring Beasts, Defy Bane, Draught of Endurance")
    game.play("ann: power draught on bea dice 6", "bea: power toughness dice 6")
    assert list(game.who("bea").condition("Borrowed Endurance").lends) == ["Toughness"]


def test_an_unready_mortal_waits_for_the_storyteller():
    game = table("npc clerk 2", "reveal clerk", powers="Compel")
    game.play("power compel unready on clerk", seat="sam")
    assert not game.play("answer allow").rolls
    assert game.conditions("clerk") == ["Influenced"]


def test_a_sure_win_is_for_no_contest():
    assert "fixed difficulty" in table(powers="Cat's Grace").refusal("ann: contest athletics balance vs vic")


def test_a_quelled_beast_has_no_messy_odds():
    assert table("condition vic quelled").view().preview("vic: 8 diff 2").odds.outcomes["messy critical"] == 0


@pytest.mark.parametrize(
    ("line", "is_free"),
    [("prowess", True), ("awe", True), ("awe on vic", False), ("compel on vic", False), ("shapechange", False)],
)
def test_the_house_rule_frees_a_power_on_oneself(line, is_free):
    for rule in (False, True):
        game = table(
            FIGHT, f"ann: power {line}", powers="Prowess, Awe, Compel, Shapechange", rules={"free_self_powers": rule}
        )
        assert (game.view().preview("ann: attack vic").pool is not None) == (rule and is_free)


def test_power_celerity_takes_the_one_that_can_be_used():
    game = table("ann: power celerity dice 6", powers="Rapid Reflexes, Fleetness")
    assert game.conditions("ann") == ["Fleetness"]
    game.play("ann: power celerity off", "add ann power Blink")
    assert "Fleetness (2) or Blink (3)" in game.refusal("ann: power celerity")
    assert "no Celerity power of level 4" in game.refusal("ann: power celerity 4")
    game.play("ann: power celerity 3 dice 6")
    assert game.conditions("ann") == ["Blink"]
    assert game.roll("ann: celerity").pool.total == 3


@pytest.mark.parametrize(
    ("sheet", "what", "reason"),
    [
        ("disciplines = { celerity = 2 }", "power blink", "needs Celerity 3, and Ann has 2"),
        ("disciplines = { dominate = 2, obfuscate = 1 }", "power dementation", "needs Obfuscate 2"),
        ("disciplines = { protean = 4 }", "power metamorphosis", "needs Shapechange"),
        ('disciplines = { presence = 1 }\npowers = [{ name = "Awe" }]', "power daunt", "gives one power"),
        ("disciplines = { blood_sorcery = 1 }", "ritual truth of blood", "needs Blood Sorcery 2"),
        ("disciplines = { blood_sorcery = 1 }", "ritual Salt Circle level 2", "needs Blood Sorcery 2"),
        ("disciplines = { thin_blood_alchemy = 2 }", "formula counterfeit prowess", "Alchemy 3"),
        ("disciplines = { thin_blood_alchemy = 5 }", "formula counterfeit majesty", "level 1 to 4"),
    ],
)
def test_learning_is_checked_and_can_be_forced(sheet, what, reason):
    game = pupil(sheet)
    assert reason in game.refusal(f"learn ann {what}")
    before = len(known(game))
    game.play(f"force learn ann {what}")
    assert len(known(game)) == before + 1


def test_a_formula_is_bought_as_one_whatever_the_line_calls_it():
    game = pupil("disciplines = { thin_blood_alchemy = 2 }")
    game.play("learn ann power envelop")
    assert game.who("ann").get("experience", "spent") == 6
    assert [item["name"] for item in game.who("ann").items("rituals")] == ["Envelop"]


def test_a_counterfeit_runs_on_alchemy():
    game = pupil("disciplines = { thin_blood_alchemy = 3 }")
    game.play("learn ann formula counterfeit prowess")
    assert known(game) == ["Counterfeit Prowess"]
    assert game.who("ann").get("experience", "spent") == 9
    game.play("ann: power counterfeit prowess dice 6", "ann: attack vic passive got 3")
    assert wounds(game, "vic") == (4, 0)


def test_why_a_power_may_not_be_learnt():
    who = pupil('disciplines = { potence = 2 }\npowers = [{ name = "Prowess" }]').who("ann")
    assert [row["name"] for row in ROWS if not why_not_learn(who, row["name"])] == ["Lethal Body", "Soaring Leap"]


def test_adding_what_could_not_be_learnt_is_pointed_out():
    game = pupil("")
    assert "needs Celerity 3" in game.play("add ann power blink").text


def test_the_reference_tells_automatic_from_narrated():
    pages = {page.title: page for page in table().view().reference_tables()}
    page = pages["Discipline powers"]
    played = {row[0]: row[page.columns.index(PLAYED)] for row in page.rows}
    assert [played[name] for name in ("Toughness", "Compel", "Clairvoyance")] == ["automatic", "narrated", "narrated"]
    assert len(pages["Rituals and formulae"].rows) == 33
