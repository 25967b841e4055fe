"""V5's rolls, numbers and hits under effects."""

import pytest

from support.v5 import duel, hunger, planned, wounds


def charmed(effects, *lines, on="mara", **settings):
    """One of the two has the condition Charm."""
    pack = f'[[conditions]]\nname = "Charm"\neffects = [{effects}]'
    return duel(f"condition {on} charm", *lines, pack=pack, **settings)


@pytest.mark.parametrize(
    ("tag", "line"),
    [
        ("blade", "attack rook"),
        ("bullet", "attack rook with pistol"),
        ("unarmed", "attack rook with unarmed"),
        ("limb", "attack rook limb"),
        ("ambush", "attack rook ambush"),
        ("disarm", "disarm rook"),
        ("grapple", "grapple rook"),
        ("feed", "feed rook"),
        ("sprint", "sprint"),
        ("intimidate", "sway rook intimidate"),
        ("despair", "withstand despair"),
        ("terror", "frenzy terror"),
        ("willpower", "willpower"),
        ("rouse", "rouse"),
    ],
)
def test_a_roll_is_named_by_its_tag(tag, line):
    game = charmed(f'{{ on = "{tag}", dice = 2 }}')
    assert planned(game, line).total == planned(duel(), line).total + 2
    assert planned(game, "strength").total == 2


def test_initiative_is_changed_whether_rolled_or_fixed():
    rolled = charmed('{ on = "initiative", dice = 2 }', fight=False)
    assert rolled.roll("fight mara rook=0").pool.total == 5
    fixed = charmed('{ on = "initiative", dice = 2 }', "fight mara rook", fight=False, rules={"initiative": "fixed"})
    assert fixed.view().play.fight.score("mara") == 4


@pytest.mark.parametrize(
    ("effect", "faces", "after"),
    [
        ('{ on = "roll", dice = 1 }', "2", 1),
        ('{ on = "rouse", dice = 1 }', "2 6", 0),
        ('{ on = "rouse", successes = 1 }', "2", 0),
        ('{ on = "rouse", difficulty = 1 }', "6", 1),
        ('{ grants = "second_try" }', "2 6", 0),
    ],
)
def test_a_rouse_check_takes_only_the_effects_that_name_it(effect, faces, after):
    assert hunger(charmed(effect, f"rouse dice {faces}")) == after


def test_remorse_names_a_change_to_humanity():
    game = charmed('{ stat = "humanity", add = -2 }, { on = "remorse", dice = 1 }', "stain mara")
    assert game.roll("remorse dice 2 2 2 2 2").pool.total == 5
    assert game.who("mara").base("humanity") == 6


def test_added_successes_count_in_a_throw_and_a_revision_but_not_in_a_count():
    game = charmed('{ on = "strength", successes = 2 }')
    assert game.roll("strength dice 6 2").successes == 3
    assert game.roll("extra 1 dice 6").successes == 4
    assert game.roll("strength got 1").successes == 1


def test_a_harder_defence_is_an_easier_hit():
    game = charmed('{ on = "evade", difficulty = 1 }', "attack rook dice 6 2 2 6 6", on="rook")
    assert wounds(game, "rook") == (2, 0)


def test_nothing_eases_an_attack_below_one():
    game = charmed('{ on = "attack", difficulty = -3 }')
    assert game.roll("attack rook passive got 2").margin == 1


def test_a_contest_is_decided_with_its_added_difficulty():
    game = charmed('{ on = "strength", difficulty = 2 }')
    assert "Rook beats Mara by 1" in game.play("contest strength vs rook dice 6 6 6 2").text


@pytest.mark.parametrize(
    ("word", "setting", "line"),
    [
        ("darkness", "light dark", "attack rook passive"),
        ("footing", "footing treacherous", "sprint"),
        ("wounds", "damage mara 5", "strength"),
        ("strain", "damage mara 4 willpower", "wits"),
        ("degeneration", "set mara stains 4", "strength"),
        ("Heavy Cover", "position rook heavy cover", "attack rook passive"),
    ],
)
def test_a_penalty_can_be_ignored(word, setting, line):
    usual, pool = planned(duel(), line), planned(charmed(f'{{ ignore = "{word}" }}', setting), line)
    assert pool.total == usual.total
    assert pool.target == usual.target


def test_a_granted_weapon_is_in_hand():
    assert wounds(charmed('{ grants = "sword" }', "attack rook passive got 2"), "rook") == (3, 0)


def test_a_hit_has_its_weapons_tags():
    effect = '{ on = "harm", side = "target", when = ["silver"], becomes = "aggravated" }'
    game = charmed(effect, "add mara weapon silver sword", "attack rook with silver sword passive got 2", on="rook")
    assert wounds(game, "rook") == (0, 3)


def test_one_who_fights_back_has_the_effects_of_their_weapon():
    game = charmed('{ on = "harm", when = ["with crowbar"], add = 1 }', on="rook")
    game.play("attack rook fight back dice 2 2 2 6 2")
    assert wounds(game, "mara") == (4, 0)


def test_halving_comes_after_a_reduction():
    effect, rules = '{ on = "harm", side = "target", reduce = 2 }', {"halve_superficial": True}
    assert wounds(charmed(effect, "attack rook passive got 7", on="rook", rules=rules), "rook") == (3, 0)


@pytest.mark.parametrize("mode", ["reduce", "soak"])
def test_a_hit_that_ignores_halving_meets_its_armour_once(mode):
    game = charmed('{ ignore = "halving" }', "add rook armour kevlar vest", rules={"halve_superficial": True})
    game.play(f"attack rook passive armour {mode} got 7")
    assert wounds(game, "rook") == (5, 0)


@pytest.mark.parametrize(("soak", "damage"), [("true", 1), ("false", 3)])
def test_a_step_meets_armour_if_it_says_so(soak, damage):
    trigger = f'{{ at = "turn_end", do = [{{ harm = 3, soak = {soak} }}] }}'
    assert wounds(charmed(trigger, "add mara armour kevlar vest", "next"), "mara") == (damage, 0)


def test_blood_loss_is_a_hit_that_is_never_halved():
    effect = '{ on = "harm", side = "target", when = ["blood_loss"], add = 2 }'
    game = charmed(effect, "slake safe from rook", on="rook", rules={"halve_superficial": True})
    assert wounds(game, "rook") == (4, 0)


@pytest.mark.parametrize(
    ("moment", "line"),
    [
        ("waking", "wake dice 6"),
        ("feeding", "slake sip"),
        ("hunger_rises", "rouse dice 2"),
        ("frenzied", "frenzy got 0"),
        ("stained", "stain mara"),
        ("attacking", "attack rook passive got 0"),
        ("attacked", "force rook: attack mara passive got 0"),
        ("sprinted", "sprint got 2"),
    ],
)
def test_a_moment_sets_off_its_steps(moment, line):
    assert "Haunted" in charmed(f'{{ at = "{moment}", do = [{{ give = "Haunted" }}] }}', line).conditions("mara")


def test_feeding_writes_back_the_sheets_own_hunger():
    game = charmed('{ stat = "hunger", add = 1 }', "set mara hunger 3", "slake sip")
    assert game.who("mara").base("hunger") == 2


def test_blood_potency_gives_values_to_read_and_to_change():
    game = charmed('{ on = "rage", dice = "-bane_severity" }, { stat = "mend", add = 2 }', "damage mara 4")
    assert planned(game, "frenzy rage").total == 2
    game.play("mend dice 6")
    assert wounds(game, "mara") == (1, 0)


def test_an_opponents_secret_condition_stays_out_of_reminders_and_the_summary():
    pack = """
    conditions = [{ name = "Possessed", secret = true, reminds = true }]
    powers = [{ name = "Iron Skin", use = { lasts = "ended" }, effects = [{ stat = "stamina", add = 1 }] }]
    """
    game = duel("condition rook possessed", "add rook power iron skin", "next", "power iron skin", pack=pack)
    assert "Possessed, Iron Skin" in game.play("end fight").text
    assert "Possessed" not in game.log("sam")
    assert "Iron Skin" not in game.log("sam")


def test_a_kind_of_the_chronicles_own_heals_and_halves_like_the_one_it_follows():
    game = duel(fight=False, pack='kinds = [{ name = "witch", like = "mortal" }]', ines='kind = "witch"')
    game.play("rule halve_superficial on", "mara: attack ines passive got 4")
    assert wounds(game, "ines") == (2, 0)
    game.play("pass 1 day")
    assert wounds(game, "ines") == (1, 0)
