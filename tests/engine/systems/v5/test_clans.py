"""Each clan's bane, each Compulsion, and what a messy critical or a bestial failure offers."""

import pytest

from gloaming.engine.model.rolls import Roll
from gloaming.engine.systems.v5 import SYSTEM
from support.v5 import choices, dice_for, hunger, night, planned, wounds

MESSY = "ann: wits dice 10 10 2"
BESTIAL = "ann: wits diff 2 dice 1 2 2"


def test_every_clan_is_explained_and_has_a_bane_at_work():
    rows = SYSTEM.tables()["clans"].rows
    assert len(rows) == 16
    assert [row["name"] for row in rows if not all(map(row.get, ("about", "bane", "compulsion", "effects")))] == []


@pytest.mark.parametrize(
    ("clan", "given", "line", "usual"),
    [
        ("Brujah", [], "frenzy rage", 6),
        ("Lasombra", [], "dexterity + stealth detectors", 3),
        ("Ministry", ["everywhere harsh light"], "wits + resolve", 6),
        ("Nosferatu", [], "manipulation + subterfuge disguised", 3),
        ("Nosferatu", ["add ann power Impostor's Guise"], "power impostor's guise", 3),
        ("Toreador", [], "wits + auspex unlovely", 4),
        ("Toreador", ["everywhere unlovely place"], "wits + auspex", 4),
    ],
)
def test_a_bane_costs_its_severity_in_dice(clan, given, line, usual):
    game = night(*given, clan=clan)
    assert dice_for(game, f"ann: {line}") == usual - 2
    game.play("set ann blood_potency 0")
    assert dice_for(game, f"ann: {line}") == usual


@pytest.mark.parametrize(("clan", "flaw"), [("Nosferatu", "Repulsive"), ("Caitiff", "Suspect")])
def test_a_clans_flaw_counts_once(clan, flaw):
    game = night(clan=clan)
    assert dice_for(game, f"ann: charisma {flaw}") == 1
    game.play(f"add ann flaw {flaw} 2")
    assert dice_for(game, f"ann: charisma {flaw}") == 1


def test_a_gangrel_chooses_a_feature_for_each_point_and_keeps_them_through_the_next_night():
    game = night("ann: frenzy got 0", clan="Gangrel")
    game.play("answer wits", "answer charisma", seat="sam")
    assert [game.who("ann").rating(key) for key in ("wits", "charisma", "strength")] == [2, 2, 3]
    assert choices(game) == []
    game.play("pass 1 day")
    assert game.who("ann").rating("wits") == 2
    game.play("pass 12 hours")
    assert game.who("ann").rating("wits") == 3


def test_riding_the_wave_takes_no_roll_and_leaves_a_gangrel_one_feature():
    game = night(clan="Gangrel")
    assert game.play("ann: ride the wave terror", seat="sam").rolls == []
    game.play("answer wits")
    assert choices(game) == []
    assert "Frenzied" in game.refusal("ann: attack bob")


def test_a_question_goes_with_its_condition():
    assert choices(night("ann: ride", "clear ann all", clan="Gangrel")) == []


def test_a_malkavians_affliction_follows_a_bestial_failure_for_the_scene():
    game = night(BESTIAL, "answer social", clan="Malkavian")
    assert dice_for(game, "ann: charisma") == 1
    assert dice_for(game, "ann: strength") == 3
    game.play("end scene")
    assert dice_for(game, "ann: charisma") == 3


def test_a_malkavians_affliction_stacks_with_a_compulsion_and_can_be_fixed_in_advance():
    game = night("ann: standing affliction mental", "compulsion ann clan", clan="Malkavian")
    assert choices(game) == []
    assert dice_for(game, "ann: wits + resolve") == 2


@pytest.mark.parametrize(
    ("clan", "prey", "difficulty"),
    [("Banu Haqim", "Brujah", 4), ("Brujah", "Salubri", 5), ("Banu Haqim", "Salubri", 6)],
)
def test_a_vampires_blood_can_bring_one_hunger_frenzy_test(clan, prey, difficulty):
    (roll,) = night(f"set vic clan {prey}", clan=clan).events(Roll, "ann: slake sip from vic got 0")
    assert {"frenzy", "hunger"} <= roll.pool.tags
    assert roll.pool.target == difficulty


def test_a_salubris_blood_tempts_only_the_hungry():
    game = night(clan="Salubri")
    assert "bane on NAME" in game.refusal("ann: bane")
    assert game.play("ann: bane on vic").rolls == []
    game.play("set vic hunger 4", "ann: bane on vic got 0")
    assert game.conditions("vic") == ["Frenzied"]


def test_a_hecatas_bite_is_aggravated_and_hard_to_bear():
    game = night(clan="Hecata")
    entry = game.play("ann: slake safe from bob got 3")
    assert entry.rolls[0].roll.pool.target == 4
    assert "recoils" in entry.text
    assert wounds(game, "bob") == (0, 2)


def test_a_lasombra_must_roll_to_work_a_device():
    assert night(clan="Lasombra").roll("ann: bane got 3").pool.target == 4


def test_the_sun_burns_the_ministry_twice_over():
    assert wounds(night("sunlight ann", clan="Ministry"), "ann") == (0, 4)


def test_a_ravnos_burns_for_each_ten():
    game = night(clan="Ravnos")
    assert "type: bane" in game.play("ann: wake dice 6").text
    game.play("ann: bane dice 10 9")
    assert wounds(game, "ann") == (0, 1)


def test_a_tzimisce_suffers_for_a_day_away():
    assert wounds(night("ann: bane", clan="Tzimisce"), "ann", "willpower") == (0, 2)


@pytest.mark.parametrize(("drink", "spent"), [("sip", 0), ("sip unsuited", 2), ("animal", 2)])
def test_a_ventrue_pays_for_the_wrong_blood(drink, spent):
    assert wounds(night(f"ann: slake {drink}", clan="Ventrue"), "ann", "willpower") == (spent, 0)


def test_a_thin_blood_is_scorched_by_the_sun_cut_deep_by_a_blade_and_does_not_frenzy():
    game = night("sunlight ann", "bob: attack ann with knife passive got 2", "ann: blush", clan="Thin-blood")
    assert wounds(game, "ann") == (1, 1)
    assert game.who("ann").rating("blood_potency") == 0
    assert "thin blood" in game.refusal("ann: frenzy")
    assert choices(game) == []


def test_a_clan_curse_is_a_bane_at_severity_1():
    game = night("add ann flaw Clan Curse 1", "set ann curse Toreador", clan="Thin-blood")
    assert dice_for(game, "ann: wits + auspex unlovely") == 3


@pytest.mark.parametrize(
    ("clan", "name", "dice", "can_be_served", "outlasts_the_scene"),
    [
        ("Banu Haqim", "Judgement", 3, False, False),
        ("Brujah", "Rebellion", 4, False, True),
        ("Gangrel", "Feral Impulses", 3, False, False),
        ("Hecata", "Morbidity", 4, True, True),
        ("Lasombra", "Ruthlessness", 6, False, True),
        ("Malkavian", "Delusion", 4, False, False),
        ("Ministry", "Transgression", 4, True, True),
        ("Nosferatu", "Cryptophilia", 4, True, True),
        ("Ravnos", "Tempting Fate", 4, True, True),
        ("Salubri", "Affective Empathy", 4, True, False),
        ("Toreador", "Obsession", 4, True, False),
        ("Tremere", "Perfectionism", 4, False, False),
        ("Tzimisce", "Covetousness", 4, True, True),
        ("Ventrue", "Arrogance", 4, True, True),
    ],
)
def test_each_clan_has_its_compulsion(clan, name, dice, can_be_served, outlasts_the_scene):
    game, line = night("complication ann compulsion", clan=clan), "ann: manipulation + resolve"
    assert game.who("ann").condition("Compelled").way == name
    assert dice_for(game, line) == dice
    if can_be_served:
        assert dice_for(game, f"{line} serving") == 6
    else:
        assert "serving" in game.refusal(f"{line} serving")
    game.play("end scene")
    assert game.who("ann").has("Compelled") == outlasts_the_scene


@pytest.mark.parametrize(
    ("clan", "face", "name"),
    [
        ("Brujah", 3, "Hunger"),
        ("Brujah", 4, "Dominance"),
        ("Brujah", 7, "Harm"),
        ("Brujah", 8, "Paranoia"),
        ("Brujah", 10, "Rebellion"),
        ("Caitiff", 10, "Paranoia"),
    ],
)
def test_a_compulsion_is_rolled_on_a_d10(clan, face, name):
    game = night(f"compulsion ann dice {face}", clan=clan)
    assert game.who("ann").condition("Compelled").way == name
    assert dice_for(game, "ann: wits") == 1


@pytest.mark.parametrize(
    ("name", "idle", "ending"),
    [
        ("hunger", "ann: slake spoiled", "ann: slake sip"),
        ("dominance", "ann: wits got 2", "ann: sway bob intimidate passive got 2"),
        ("harm", "ann: attack bob passive got 2", "ann: attack bob passive got 22"),
        ("perfectionism", "ann: wits got 4 critical", "ann: wits + brawl got 4 critical"),
        ("transgression", "ann: wits got 2", "stain ann"),
    ],
)
def test_a_compulsion_ends_by_itself_where_the_rules_can_tell(name, idle, ending):
    game = night(f"compulsion ann {name}", idle)
    assert game.conditions("ann") == ["Compelled"]
    game.play(ending)
    assert game.conditions("ann") == []


def test_serving_is_offered_on_the_roll_line():
    offers = night("compulsion ann paranoia").view().preview("ann: wits").offers
    assert [tuple(offer) for offer in offers] == [("serving", "ignores Paranoia on all rolls")]


def test_perfectionism_eases_with_each_try_and_ruthlessness_waits_for_a_failure():
    game = night("compulsion ann perfectionism")
    assert [dice_for(game, f"ann: wits {word}") for word in ("", "repeat", "practised")] == [1, 2, 3]
    game.play("compulsion ann ruthlessness", "ann: wits got 0")
    assert dice_for(game, "ann: wits") == 1


def test_an_opponents_compulsion_does_not_give_the_clan_away():
    game = night("set vic clan Brujah", "compulsion vic clan", "fight vic=2 ann=1", "vic: wits got 1", "end fight")
    assert "Rebellion" not in game.log("sam") + str(game.shown("sam"))


@pytest.mark.parametrize(
    ("line", "answers"),
    [
        (MESSY, ["stain", "witnesses", "masquerade", "none", "compulsion", "rebellion"]),
        (BESTIAL, ["compulsion", "thirst", "injury", "none", "rebellion"]),
    ],
)
@pytest.mark.parametrize("opening", ["say hello", "fight ann=2 bob=1"])
def test_only_the_storyteller_is_offered_the_consequences(opening, line, answers):
    game = night(opening, clan="Brujah")
    game.play(line, seat="sam")
    assert choices(game) == [answers]
    assert choices(game, "sam") == []


def test_each_consequence_does_what_it_says():
    game = night(BESTIAL, "answer thirst", BESTIAL, "answer injury", MESSY, "answer stain", MESSY, "answer compulsion")
    assert hunger(game, "ann") == 4
    assert wounds(game, "ann") == (0, 1)
    assert game.who("ann").rating("stains") == 1
    assert game.conditions("ann") == ["Compelled"]


def test_the_offer_waits_behind_other_questions_is_kept_once_and_goes_with_the_scene():
    game = night(MESSY, BESTIAL, "ask ann wits")
    assert [answers[0] for answers in choices(game)] == ["roll", "compulsion"]
    game.play("answer got 1", "end scene")
    assert choices(game) == []


@pytest.mark.parametrize("since", ["say hello", "answer none"])
def test_a_reroll_takes_the_offer_back_and_is_never_stopped_by_it(since):
    game = night("ann: wits + resolve diff 2 dice 2 2 2 1 2 2", since)
    assert game.roll("ann: reroll dice 6 6 6").won
    assert choices(game) == []


def test_a_reroll_that_turns_messy_is_offered():
    assert choices(night("ann: wits + resolve dice 2 2 2 10 2 2", "ann: reroll dice 10 2 2"))[0][0] == "stain"


@pytest.mark.parametrize("line", ["3 hunger 3 dice 10 10 2", "ann: 3 dice 10 10 2", "bob: wits got 4 messy"])
def test_bare_dice_and_the_living_are_offered_nothing(line):
    assert choices(night(line)) == []


def test_a_house_rule_turns_the_offers_off():
    assert choices(night(MESSY, rules={"offer_consequences": False})) == []


def test_a_pack_adds_a_compulsion_for_a_clan_of_its_own():
    pack = '[[compulsions]]\nname = "Dirge"\nclan = "Sirens"\neffects = [{ on = "mental", difficulty = 1 }]'
    game = night("compulsion ann clan", clan="Sirens", pack=pack)
    assert planned(game, "ann: wits diff 2").target == 3
