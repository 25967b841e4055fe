import pytest

from gloaming.engine.model.rolls import Roll
from gloaming.engine.systems.v5.gear import in_hand
from gloaming.engine.systems.v5.health import is_torpid
from support.v5 import choices, duel, hunger, planned, wounds

HIT_BY_ONE = "passive dice 6 6 6"
VEST = 'armour = [{ name = "kevlar vest" }, { name = "leather jacket" }]'


@pytest.mark.parametrize(
    ("words", "rook", "mara"),
    [
        ("diff 2 passive dice 6 7 8", 3, 0),
        ("diff 3 dice 6 7 2", 0, 0),
        ("dice 6 6 2 6 2", 3, 0),
        ("evade dice 6 6 2 6 6", 2, 0),
        ("evade dice 6 2 2 6 6", 0, 0),
        ("evade dice 2 2 2 2 2", 0, 0),
        ("fight back dice 6 6 2 6 2", 3, 0),
        ("fight back dice 6 2 2 6 6", 0, 3),
        ("fight back dice 6 2 2 6 2", 2, 2),
        ("soak dice 6 6 6 6 6 2 2 2 2 2", 1, 0),
        ("with unarmed passive dice 6 6 2", 1, 0),
        ("ambush dice 6 6", 3, 0),
        ("using charisma+2 passive dice 6 6 6 6", 4, 0),
        ("hammerblow passive dice 6 6 6", 3, 0),
        ("reckless passive dice 6 6 6", 4, 0),
        ("precise with unarmed passive dice 6 6 2", 0, 0),
        ("limb passive dice 6 6 2", 3, 0),
        ("limb diff 1 passive dice 6 6 2", 3, 0),
    ],
)
def test_an_attack_deals_its_weapon_plus_its_margin(words, rook, mara):
    game = duel(f"attack rook {words}")
    assert wounds(game, "rook") == (rook, 0)
    assert wounds(game, "mara") == (mara, 0)


def test_a_one_pool_opponent_attacks_outside_a_fight():
    game = duel("npc bouncer 4", "bouncer: attack mara with club passive dice 6 6 6 2", fight=False)
    assert wounds(game, "mara") == (3, 0)


def test_a_players_character_is_asked_for_a_defence():
    game = duel("next", "attack mara dice 6 6")
    assert choices(game, "sam") == [["evade", "fight back", "soak", "passive", "fight back unarmed"]]
    assert wounds(game, "mara") == (0, 0)
    game.play("next")
    game.play("answer evade dice 6 2", seat="sam")
    assert wounds(game, "mara") == (3, 0)
    assert choices(game) == []
    game.play("reroll dice 6", seat="sam")
    assert wounds(game, "mara") == (2, 0)


def test_the_storyteller_can_answer_for_anyone_and_nobody_fights_back_at_a_bullet():
    game = duel("next", "attack mara with rifle")
    assert choices(game) == [["evade", "soak", "passive"]]
    game.play("answer passive dice 6 6")
    assert wounds(game, "mara") == (3, 0)


def test_a_waiting_attack_keeps_all_that_was_declared():
    game = duel("next", "aim", "next", "next", "attack mara precise inflict bleeding +1", "next", "next", "next")
    game.play("answer passive dice 6 6 6 2")
    assert wounds(game, "mara") == (2, 0)
    assert game.conditions("mara") == ["Bleeding"]
    assert game.conditions("rook") == []


@pytest.mark.parametrize(
    "meanwhile", ["position mara heavy cover", "condition rook disarmed", "damage rook 10 aggravated"]
)
def test_a_waiting_attack_is_not_escaped_by_answering_late(meanwhile):
    game = duel("next", "attack mara got 2", meanwhile)
    game.play("answer passive", seat="sam")
    assert wounds(game, "mara") == (2, 0)


def test_an_amendment_leaves_a_dodge_that_was_taken_since():
    game = duel("attack rook passive dice 6 2 2", "next", "dodge", "mara: reroll dice 6 6")
    assert wounds(game, "rook") == (3, 0)
    assert game.conditions("rook") == ["Dodging"]


def test_a_standing_answer_resolves_at_once():
    game = duel("standing defence soak", "next", "attack mara dice 6 6 6 2")
    assert wounds(game, "mara") == (1, 0)
    assert choices(game) == []


def test_an_unanswered_attack_ends_with_the_scene():
    assert choices(duel("next", "attack mara", "end scene")) == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("attack rook passive", "chooses the defence"),
        ("attack rook armour none", "Storyteller"),
        ("attack rook ambush", "Concealed"),
        ("attack rook with shotgun", "no weapon"),
        ("attack mara", "other than"),
        ("attack ada dice 6 6 6 1 1", "only the acting roll"),
        ("attack ada +9 diff 2 auto", "fixed difficulty"),
        ("attack ada +500", "at most 200"),
    ],
)
def test_a_player_cannot_choose_for_the_other_side(line, cause):
    assert cause in duel(ada='player = "kit"').refusal(line, "sam")


def test_a_players_difficulty_does_not_take_away_a_defence_even_when_amended():
    game = duel()
    assert len(game.play("attack rook diff 2", seat="sam").rolls) == 2
    assert len(game.events(Roll, "extra", seat="sam")) == 2


def test_a_player_learns_nothing_of_an_opponents_gear():
    game = duel(f"attack rook {HIT_BY_ONE}", "next", "attack mara passive dice 6 6", rook=VEST)
    assert "kevlar" in game.log()
    assert not [word for word in ("kevlar", "crowbar", "/10") if word in game.log("sam")]


def test_a_reroll_amends_the_damage():
    game = duel("attack rook passive dice 6 2 2", "reroll dice 6 6")
    assert wounds(game, "rook") == (3, 0)
    assert wounds(game, "mara", "willpower") == (1, 0)
    game.play("diff 3")
    assert wounds(game, "rook") == (2, 0)
    assert wounds(game, "mara", "willpower") == (1, 0)


def test_a_surge_in_an_attack_is_paid_once():
    game = duel("attack rook surge passive dice 6 6 2 2 2 1", "reroll dice 6 2 2")
    assert wounds(game, "rook") == (3, 0)
    assert hunger(game) == 1


def test_the_margin_can_be_spent_another_way():
    game = duel("attack rook diff 1 passive dice 6 6 6", "margin bleeding", "margin advantage")
    assert wounds(game, "rook") == (2, 0)
    assert game.conditions("rook") == ["Bleeding"]
    assert planned(game, "force attack rook").total == 4
    assert "margin of 3" in game.refusal("margin advantage 2")
    game.play("margin damage")
    assert wounds(game, "rook") == (4, 0)
    assert game.conditions("rook") == []
    assert game.conditions("mara") == []


def test_a_stun_that_is_amended_in_late_costs_one_turn():
    game = duel(f"attack rook {HIT_BY_ONE}", "next", "mara: margin stunned")
    assert "Stunned" in game.refusal("dodge")
    game.play("next")
    assert game.conditions("rook") == []


def test_dodging_gives_two_dice_against_one_attack():
    game = duel("next", "dodge", "next", "attack rook with pistol dice 6 6 2 6 6 6 2")
    assert wounds(game, "rook") == (0, 0)
    assert game.conditions("rook") == []
    assert duel("dodge", "next", "next").conditions("mara") == []


@pytest.mark.parametrize(
    ("words", "rules", "damage"),
    [
        ("", {}, 3),
        ("armour none", {}, 5),
        ("armour difficulty", {}, 3),
        ("diff 4 armour difficulty", {}, 0),
        ("diff 4", {"armour_mode": "difficulty"}, 0),
        ("diff 4", {}, 1),
        ("armour none", {"halve_superficial": True}, 3),
        ("", {"halve_superficial": True}, 2),
        ("armour soak", {"halve_superficial": True}, 1),
    ],
)
def test_armour_counts_once_in_one_of_three_ways(words, rules, damage):
    game = duel(f"attack rook +2 {words} passive dice 6 6 6 6 6", rook=VEST, rules=rules)
    assert wounds(game, "rook") == (damage, 0)


def test_the_incapacitated_neither_act_nor_defend():
    game = duel("damage mara 5", "damage mara 5")
    assert is_torpid(game.who("mara"))
    assert "down" in game.refusal("dodge")
    assert len(game.play("next", "attack mara").rolls) == 1


def test_a_limb_shot_is_only_superficial():
    game = duel(f"attack rook with fangs limb {HIT_BY_ONE}")
    assert wounds(game, "rook") == (3, 0)
    assert game.conditions("rook") == ["Limb Hurt"]
    assert planned(duel(rules={"limb_shots_harder": True}), "attack rook limb passive").target == 3


def test_a_reckless_blow_gives_up_the_defence():
    game = duel(f"attack rook reckless {HIT_BY_ONE}", "next", "attack mara dice 6 6")
    assert wounds(game, "mara") == (2, 0)


def test_a_weapons_special_effect_follows_a_wound():
    assert duel("next", "attack mara with razor passive dice 6 6").conditions("mara") == ["Bleeding"]


def test_the_disarmed_fight_unarmed_until_they_draw():
    game = duel("disarm rook dice 6 2 2 6 2", "next")
    assert "Disarmed" in game.refusal("attack mara with crowbar")
    assert planned(game, "attack mara").terms[1].role == "brawl"
    game.play("draw")
    assert planned(game, "attack mara").terms[1].role == "melee"


def test_switching_weapons_takes_the_quick_action():
    assert "no quick action" in duel("shout Now!").refusal("attack rook with pistol")
    assert in_hand(duel("draw").who("mara")).name == "pistol"
    assert "bullet" in planned(duel("draw"), "attack rook").tags
    assert in_hand(duel("grab axe").who("mara")).name == "axe"


@pytest.mark.parametrize(
    ("setting", "rules", "dice", "difficulty"),
    [
        ("position rook concealed 2", {}, 3, 4),
        ("position rook partial cover", {}, 3, 3),
        ("position rook partial cover", {"cover_costs_a_die": True}, 2, 2),
        ("light low", {}, 3, 3),
        ("light dark", {}, 3, 4),
        ("condition mara blinded", {}, 3, 4),
    ],
)
def test_the_scene_changes_a_shot(setting, rules, dice, difficulty):
    pool = planned(duel(setting, rules=rules), "attack rook with pistol passive")
    assert pool.total == dice
    assert pool.target == difficulty


def test_additions_still_apply_against_an_active_defence():
    assert duel("light dark").roll("attack rook dice 6 6 6 6 2").pool.target == 3


def test_the_dark_may_stop_shots_by_those_who_cannot_see_in_it():
    game = duel("light dark", rules={"dark_stops_shots": True})
    assert "too dark" in game.refusal("attack rook with pistol")
    game.play("condition mara night sight")
    assert planned(game, "attack rook with pistol passive").target == 2


def test_heavy_cover_holds_until_the_attacker_repositions():
    game = duel("next", "cover heavy", "next")
    assert "heavy cover" in game.refusal("attack rook")
    game.play("move toward rook", f"attack rook {HIT_BY_ONE}", "next", "cover heavy", "next")
    assert wounds(game, "rook") == (3, 0)
    assert "heavy cover" in game.refusal("attack rook")


def test_aim_builds_to_two_dice_and_lasts_through_the_next_turn():
    game, sizes = duel(), []
    for line in ("aim", "aim", "aim", "dodge"):
        game.play(line, "next", "next")
        sizes.append(planned(game, "attack rook").total)
    assert sizes == [4, 5, 5, 3]


def test_each_further_shot_is_harder():
    game = duel()
    assert "follows a ranged attack" in game.refusal("rapid rook")
    lines = ("attack rook with pistol", "rapid rook", "rapid rook")
    assert [game.roll(f"{line} {HIT_BY_ONE}").pool.target for line in lines] == [2, 3, 4]
    assert wounds(game, "rook") == (5, 0)
    game.play("next", "next")
    assert "follows a ranged attack" in game.refusal("rapid rook")


def test_further_attackers_may_cost_the_defender_dice():
    game = duel("join ada=4", "attack rook", "next", ada="", rules={"outnumbered": True})
    assert game.play("attack rook").rolls[1].roll.pool.total == 1


def test_opponents_may_take_half():
    game = duel("attack rook dice 6 6 2", rules={"opponents_take_half": True})
    assert wounds(game, "rook") == (3, 0)


@pytest.mark.parametrize(
    "line", ["attack rook diff 1", "attack rook ambush diff 0", "feed rook @0", "sway rook diff 1"]
)
def test_only_the_storyteller_lowers_the_difficulty_against_someone(line):
    game = duel(fight=False)
    assert "Only the Storyteller" in game.refusal(line, "sam")
    assert game.roll(f"mara: {line}").pool.target <= 1


@pytest.mark.parametrize("line", ["attack rook", "sway rook", "influence rook", "power presence"])
def test_a_vampire_in_torpor_does_nothing_even_outside_a_fight(line):
    game = duel("set mara presence 1", "damage mara 5 aggravated", fight=False)
    assert "is down" in game.refusal(line, "sam")
