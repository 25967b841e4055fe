import pytest

from support.v5 import choices, duel, hunger, planned, wounds

PACK = """
[[powers]]
name = "Wither"
level = 2
use = { cost = { rouse = 1, willpower = 1 }, pool = "resolve", against = ["stamina + occult", "stamina + fortitude"] }
on.success = [{ harm = "margin", to = "target" }]
on.critical = [{ give = "Stunned", to = "target" }]

[[powers]]
name = "Goad"
use = { action = "free" }
on.success = [{ test = "terror", to = "target", difficulty = 2 }]

[[powers]]
name = "Calm"
use = { action = "free" }
on.success = [{ regain = "willpower" }, { regain = "rouse" }]
"""
KNOWS = 'powers = [{ name = "Wither" }, { name = "Goad" }, { name = "Calm" }]'
OPPONENT = f"hidden = false\nhunger = 0\n{KNOWS}"
STRONG = 'disciplines = { potence = 3, fortitude = 2 }\npowers = [{ name = "Prowess" }, { name = "Resilience" }]'


@pytest.mark.parametrize(
    ("attack", "damage"),
    [("with unarmed got 2", 3), ("with unarmed got 3", 4), ("with knife got 2", 4), ("with pistol got 2", 2)],
)
def test_prowess_adds_to_blows(attack, damage):
    game = duel("mara: power prowess dice 6", f"mara: attack rook passive {attack}", mara=STRONG, fight=False)
    assert wounds(game, "rook") == (damage, 0)


def test_prowess_adds_to_feats_of_strength_for_the_scene():
    game = duel("mara: power prowess dice 6", mara=STRONG, fight=False)
    assert [planned(game, f"mara: {line}").total for line in ("strength + athletics", "attack rook")] == [5, 3]
    game.play("end scene")
    assert planned(game, "mara: strength + athletics").total == 2


def test_resilience_lengthens_health():
    assert duel(mara=STRONG).who("mara").track().boxes == 7


def test_a_contest_that_is_not_over_minds_leaves_no_influence():
    game = duel(mara=KNOWS, pack=PACK, joe='kind = "mortal"')
    game.play("power wither on joe dice 6 6 2 3")
    assert wounds(game, "joe") == (2, 0)
    assert game.conditions("joe") == []
    assert hunger(game) == 1
    assert wounds(game, "mara", "willpower") == (1, 0)


def test_a_messy_critical_is_a_critical():
    game = duel("set mara hunger 1", "power wither on rook passive dice 10 10 6", mara=KNOWS, pack=PACK)
    assert game.conditions("rook") == ["Stunned"]


def test_a_player_is_asked_and_the_rouse_check_waits_for_the_roll():
    game = duel("hag: power wither on mara", fight=False, hag=OPPONENT, pack=PACK)
    assert choices(game, "sam") == [["resist", "passive"]]
    assert wounds(game, "hag", "willpower") == (1, 0)
    game.play("answer resist dice 6 2 2 3")
    assert wounds(game, "mara") == (1, 0)
    assert hunger(game, "hag") == 1
    assert wounds(game, "hag", "willpower") == (1, 0)


@pytest.mark.parametrize("targets", ["mara, rook", "rook, mara"])
def test_several_targets_take_one_rouse_check(targets):
    game = duel(f"hag: power wither on {targets}", "answer resist", fight=False, hag=OPPONENT, pack=PACK)
    assert [roll.pool.kind for entry in game.table.log.forwards() for roll in entry.rolls].count("rouse") == 1


def test_a_standing_answer_is_played_at_once_and_paid_for_once():
    game = duel("mara: standing pressure passive", fight=False, hag=OPPONENT, pack=PACK)
    game.play("hag: power wither on mara dice 2 3")
    assert choices(game) == []
    assert hunger(game, "hag") == 1


def test_a_passive_answer_takes_no_dice():
    game = duel("hag: power wither on mara", fight=False, hag=OPPONENT, pack=PACK)
    assert "would do nothing" in game.refusal("answer passive +1")


def test_blood_potency_gives_a_second_try_by_the_powers_level():
    game = duel("set mara blood potency 3", "power prowess dice 2 6", mara=STRONG)
    assert hunger(game) == 0


def test_a_ghoul_makes_no_rouse_check():
    assert not duel("next", rook=STRONG).play("power prowess").rolls


def test_a_power_is_refused_without_its_willpower():
    game = duel("damage mara 4 aggravated willpower", mara=KNOWS, pack=PACK)
    assert "no Willpower left" in game.refusal("power wither on rook")


def test_steps_give_back_willpower_and_hunger():
    game = duel("damage mara 2 willpower", "set mara hunger 2", "power calm", mara=KNOWS, pack=PACK)
    assert wounds(game, "mara", "willpower") == (1, 0)
    assert hunger(game) == 1


def test_a_step_tests_frenzy_in_those_who_have_a_beast():
    game = duel(fight=False, hag=OPPONENT, pack=PACK)
    assert not game.play("hag: power goad on rook").rolls
    assert game.roll("hag: power goad on mara got 1").pool.target == 2
    assert game.conditions("mara") == ["Frenzied"]


def test_a_bare_discipline_costs_a_check_and_on_someone_is_an_influence():
    game = duel("mara: power presence dice 2 2", mara="disciplines = { presence = 1 }", fight=False)
    assert hunger(game) == 1
    game.play("mara: power presence on rook got 2 got 0")
    assert game.conditions("rook") == ["Influenced"]


def test_the_short_keys_of_a_sheet_change_a_stock_power():
    game = duel('add mara power Dread Gaze rouse 0 condition Prone resist "wits + resolve"')
    game.play("power dread gaze on rook dice 6 6 2 2")
    assert game.conditions("rook") == ["Influenced", "Prone"]
    game.play("rook: defy")
    assert game.conditions("rook") == []


def test_a_resisting_pool_from_the_tables_needs_no_leave():
    game = duel('add mara power Pry resist "resolve + wits" pool charisma')
    assert game.play("power pry on rook", seat="sam").rolls


def test_an_answer_to_a_power_with_no_roll_is_refused():
    assert "nobody answers" in duel(mara=STRONG).refusal("power prowess on rook passive")
