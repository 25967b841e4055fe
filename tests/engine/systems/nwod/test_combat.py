import pytest

from support.nwod import SAM, SEEN, VAMPIRE, carrying, dice, game, health, person


def armed(*weapons, guard=None, rules=None, **traits):
    skills = {"brawl": 2, "weaponry": 2, "firearms": 2, "athletics": 2, "strength": 3, **traits}
    return game(mike=person(SAM, **skills, more=carrying(*weapons)), guard=guard or person(SEEN), rules=rules)


@pytest.mark.parametrize(
    ("weapon", "words", "total"),
    [
        ("Knife", "with unarmed", 3),
        ("Knife", "", 4),
        ("Knife", "thrown", 3),
        ("Knife", "thrown yards 12", 1),
        ("Knife", "all-out", 6),
        ("Knife", "offhand", 2),
        ("Knife", "at head", 1),
        ("Knife", "at eye wp +1", 3),
        ("Brass Knuckles", "", 4),
        ("Greatsword", "", 7),
        ("Greatsword", "one-handed", 6),
        ("Great Ax", "", 7),
        ("Light Pistol", "", 6),
        ("Light Pistol", "range point-blank", 4),
        ("Light Pistol", "yards 2", 4),
        ("Light Pistol", "yards 21", 4),
        ("Light Pistol", "range long", 2),
        ("Light Pistol", "concealed substantially", 3),
        ("Light Pistol", "avoiding 2", 2),
        ("Rifle", "one-handed", 9),
        ("Shotgun", "one-handed", 7),
    ],
)
def test_an_attacks_pool(weapon, words, total):
    assert dice(armed(weapon), f"mike: attack guard {words}") == total


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("attack guard yards 81", "beyond long range"),
        ("attack guard concealed fully", "behind cover"),
        ("attack guard all-out", "Brawl or Weaponry"),
        ("attack guard with unarmed range long", "need a gun"),
        ("burst guard", "no autofire"),
        ("attack mike", "someone other"),
        ("reload", "needs no reloading"),
    ],
)
def test_an_attack_that_cannot_be_made_says_why(line, reason):
    assert reason in armed("Light Pistol").refusal(f"mike: {line}")


def test_a_one_pool_opponent_attacks_and_is_attacked():
    table = game()
    table.play("npc bouncer 5")
    assert [dice(table, "bouncer: attack mike got 0"), dice(table, "mike: attack bouncer got 2")] == [3, 1]
    assert health(table, "bouncer") == (2, 0, 0)


def test_improvised_weapons_and_heavy_armour_cost_a_die_and_a_specialty_adds_one():
    table = armed()
    table.play("add mike weapon Chair damage 2 improvised")
    assert dice(table, "mike: attack guard got 0") == 4
    table.play("add mike specialty weaponry Improvised Weapons")
    assert dice(table, "mike: attack guard got 0") == 5
    table.play("add mike armour plate")
    assert dice(table, "mike: attack guard got 0") == 4
    assert [table.who("mike").rating(key) for key in ("defense", "speed")] == [0, 7]


@pytest.mark.parametrize(
    ("weapon", "armour", "total", "marks"),
    [
        ("Rapier", "Flak Jacket", 5, (0, 2, 0)),
        ("Light Pistol", "Flak Jacket", 3, (2, 0, 0)),
        ("Crossbow", "Flak Jacket", 4, (2, 0, 0)),
        ("Light Pistol", "Chainmail", 5, (0, 2, 0)),
    ],
)
def test_armour_is_pierced_or_stops_bullets(weapon, armour, total, marks):
    table = armed(weapon, guard=person(SEEN, more=carrying(armour=armour)))
    assert dice(table, "mike: attack guard got 2") == total
    assert health(table, "guard") == marks


@pytest.mark.parametrize(
    ("weapon", "words", "rules", "marks"),
    [
        ("Rifle", "", None, (2, 0, 0)),
        ("Rifle", "at head", None, (0, 2, 0)),
        ("Rifle", "at head", {"lethal_head_shots": False}, (2, 0, 0)),
        ("Crossbow", "", None, (0, 2, 0)),
    ],
)
def test_bullets_only_bruise_a_vampire(weapon, words, rules, marks):
    table = armed(weapon, guard=person(VAMPIRE), rules=rules)
    table.play(f"mike: attack guard {words} got 2")
    assert health(table, "guard") == marks


def test_three_damage_to_the_heart_stakes_a_vampire():
    table = armed("Stake", guard=person(VAMPIRE))
    table.play("mike: attack guard at heart got 2")
    assert table.conditions("guard") == []
    table.play("mike: attack guard at heart got 3")
    assert table.conditions("guard") == ["Staked"]


def test_a_sap_to_the_head_knocks_out_and_a_heavy_weapon_knocks_down():
    table = armed("Sap")
    table.play("mike: attack guard at head dice 8 1 1")
    assert table.conditions("guard") == ["Knocked Out"]
    table.play("clear guard all", "add mike weapon Maul knockdown", "mike: attack guard with maul dice 8 1 1 1")
    assert table.conditions("guard") == ["Knocked Down"]
    table.play("guard: stand")
    assert table.conditions("guard") == []


def test_house_rules_let_defense_stop_bullets_and_opponents_fight_without_dice():
    assert dice(armed("Light Pistol", rules={"defense_against_guns": True}), "mike: attack guard") == 4
    table = game(thug=person(strength=4, brawl=3), rules={"diceless_opponents": True})
    assert table.roll("thug: attack guard").dice == ()
    assert table.roll("thug: attack mike").dice


def test_posture_and_cover_change_the_pool():
    table = armed("Light Pistol")
    table.play("guard: prone")
    assert [dice(table, f"mike: attack guard {words} got 0") for words in ("", "with unarmed")] == [4, 5]
    table.play("guard: stand", "guard: cover barely", "mike: cover substantially")
    assert dice(table, "mike: attack guard got 0") == 3


def test_a_spear_keeps_the_unarmed_at_bay():
    table = armed("Knife", guard=person(SEEN, more=carrying("Spear")))
    assert [dice(table, f"mike: attack guard {words} got 0") for words in ("", "with unarmed")] == [4, 2]


def test_a_touch_ignores_armour_unless_it_must_reach_skin():
    table = armed(guard=person(SEEN, more=carrying(armour="Kevlar Vest")))
    assert [dice(table, f"mike: touch guard {words} got 3") for words in ("", "bare-skin")] == [2, 1]
    assert health(table, "guard") == (0, 0, 0)


def brawl():
    table = game(ada=person(brawl=3), bo=person(brawl=3), cy=person(brawl=3))
    table.play("fight ada=9 bo=8 cy=7 mike=6")
    return table


def three_attacks(table):
    pools = []
    for _ in range(3):
        pools.append(dice(table, "attack mike got 0"))
        table.play("next")
    return pools


@pytest.mark.parametrize(
    ("line", "pools"),
    [
        ("defense", [3, 4, 5]),
        ("dodge", [1, 2, 3]),
        ("brace", [1, 4, 5]),
        ("reserve bo", [5, 3, 4]),
        ("surprise got 0", [5, 5, 5]),
    ],
)
def test_defense_wears_down_through_a_round_and_returns_in_the_next(line, pools):
    table = brawl()
    table.play(f"mike: {line}")
    assert three_attacks(table) == pools
    table.play("next")
    assert three_attacks(table) == [3, 4, 5]


def test_a_dodge_costs_the_rounds_action():
    table = brawl()
    table.play("mike: dodge", "next", "next", "next")
    assert "no action left" in table.refusal("attack ada")


def test_an_all_out_attack_leaves_no_defense():
    table = brawl()
    assert table.roll("attack bo all-out got 0", "next", "attack ada got 0").pool.total == 5


def test_willpower_is_spent_once_a_turn():
    table = brawl()
    table.play("mike: brace")
    assert "this turn already" in table.refusal("mike: wits wp")
    table.play(*["next"] * 4, "mike: wits wp")
    assert table.who("mike").rating("willpower") == 2


def test_initiative_is_one_die_and_ties_go_to_the_quicker_then_to_a_roll_off():
    table = game(ada=person(dexterity=3))
    table.play("fight mike guard ada dice 10 10 9 2 7")
    assert table.shown()["fight"]["order"] == ["Ada", "Guard", "Mike"]


def test_celerity_hinders_every_attack_and_raises_initiative_for_a_round():
    table = armed("Light Pistol", guard=person(VAMPIRE, disciplines={"celerity": 3}))
    table.play("npc thug 3", "fight mike=9 thug=6 guard=5", "guard: quicken")
    assert table.shown()["fight"]["order"] == ["Mike", "Guard", "Thug"]
    assert dice(table, "attack guard got 0") == 3
    assert "Celerity" not in table.log("sam")
    table.play("next", "next", "next")
    assert table.shown()["fight"]["order"] == ["Mike", "Thug", "Guard"]
    assert dice(table, "attack guard got 0") == 6


def test_aiming_builds_to_three_dice_for_one_attack():
    table = armed("Light Pistol")
    table.play(*["mike: aim"] * 3)
    assert "no better" in table.refusal("mike: aim")
    assert [dice(table, "mike: attack guard got 0") for _ in range(2)] == [9, 6]


def test_bursts_add_dice_split_over_targets_and_empty_the_clip():
    table = armed("Small SMG")
    table.play("npc thug 3", "mike: aim")
    entry = table.play("mike: burst long guard thug wp")
    assert [view.roll.pool.total for view in entry.rolls] == [11, 8]
    assert "at most 1 target" in table.refusal("mike: burst short guard thug")
    assert dice(table, "mike: burst medium guard got 0") == 8
    assert "Small SMG has 1" in table.refusal("mike: burst guard")
    table.play("mike: reload")
    assert table.who("mike").item("weapons", "Small SMG")["fired"] == 0


def test_a_crossbow_takes_three_turns_to_reload():
    table = armed("Crossbow")
    table.play("fight mike=5", "attack guard got 0", "next", "reload", "next", "reload", "next")
    assert "reload" in table.refusal("attack guard")
    assert table.roll("reload", "next", "attack guard got 1").won


def test_changing_weapons_takes_an_action_without_quick_draw():
    table = armed("Knife", "Sword")
    table.play("fight mike=5", "attack guard with sword got 0", "next")
    assert "draw knife" in table.refusal("attack guard with knife")
    table.play("draw knife")
    assert "no action left" in table.refusal("attack guard")
    assert table.roll("add mike merit quick draw", "next", "draw sword", "attack guard").pool.total == 6


def test_a_player_reads_an_opponents_numbers_only_as_opposition():
    table = armed("Knife", guard=person(SEEN, more=carrying("Rapier", armour="Kevlar Vest")))
    table.play("attack guard got 1", seat="sam")
    table.play("guard: draw rapier", "guard: attack mike", "guard: defense", "guard: speed", "guard: move")
    log = table.log("sam")
    assert "− 3 opposition" in log
    assert not [word for word in ("Rapier", "Kevlar", "Defense", "Speed", "yards") if word in log]


@pytest.fixture
def clinch():
    table = armed("Knife", guard=person(SEEN, brawl=3, more=carrying("Light Revolver")))
    assert dice(table, "mike: grapple guard got 1") == 3
    return table


def test_a_grapple_holds_both_until_one_breaks_free(clinch):
    assert "Grappled" in clinch.refusal("guard: attack mike")
    assert dice(clinch, "guard: break-free got 0") == 2
    assert clinch.conditions("mike") == ["Grappling"]
    clinch.play("guard: break-free got 1")
    assert clinch.conditions("mike") == clinch.conditions("guard") == []


@pytest.mark.parametrize(
    ("manoeuvre", "name", "condition"),
    [("prone", "guard", "Prone"), ("immobilize", "guard", "Immobilized"), ("shield", "mike", "Shielded")],
)
def test_a_manoeuvre_gives_its_condition(clinch, manoeuvre, name, condition):
    assert dice(clinch, f"mike: overpower {manoeuvre} got 1") == 3
    assert condition in clinch.conditions(name)


def test_an_immobilized_foe_can_only_break_free_and_is_freed_on_release(clinch):
    clinch.play("mike: overpower immobilize got 1")
    assert "Immobilized" in clinch.refusal("guard: overpower")
    clinch.play("mike: release")
    assert clinch.conditions("guard") == []


def test_a_grappler_hurts_bare_handed_or_with_a_drawn_weapon(clinch):
    clinch.play("mike: overpower damage got 1")
    assert dice(clinch, "mike: overpower attack got 2") == 4
    assert health(clinch, "guard") == (1, 2, 0)


def test_a_turned_weapon_is_used_on_its_owner(clinch):
    clinch.play("mike: overpower turn got 1")
    assert "control of that weapon" in clinch.refusal("guard: overpower attack")
    assert dice(clinch, "mike: overpower attack got 1") == 5
    assert clinch.who("guard").item("weapons", "Light Revolver")["fired"] == 1


def test_a_disarmed_foe_must_draw_again(clinch):
    clinch.play("mike: overpower disarm got 1")
    assert "no weapon in hand" in clinch.refusal("guard: overpower attack")
    assert clinch.roll("guard: overpower draw got 1", "guard: overpower attack").pool.total == 4


def test_a_grapple_ends_when_either_goes_down(clinch):
    clinch.play("damage mike 7 lethal")
    assert clinch.conditions("guard") == []


def test_each_target_of_a_burst_has_its_own_range():
    table = armed("Small SMG")
    entry = table.play("npc thug 3", "mike: burst guard thug yards 10 60")
    assert [view.roll.pool.total for view in entry.rolls] == [6, 2]
    assert "one for each" in table.refusal("mike: burst guard thug yards 1 2 3")


def test_a_gun_keeps_its_nine_again_in_a_grapple():
    table = armed("Shotgun")
    table.play("mike: grapple guard got 1")
    assert table.roll("mike: overpower attack").pool.option("9-again")


def test_celerity_counts_against_a_vehicle():
    table = armed(drive=4, guard=person(f"{SEEN}\n{VAMPIRE}", disciplines={"celerity": 3}))
    table.play("guard: quicken")
    assert dice(table, "mike: ram guard 30 size 10") == 2 + 4 - 2 - 3


@pytest.mark.parametrize(("words", "total"), [("shredding", 6), ("shredding yards 12", 6), ("dynamite yards 12", 3)])
def test_a_thrown_explosive_has_a_range_that_doubles_if_it_is_aerodynamic(words, total):
    kind, _, distance = words.partition(" ")
    assert dice(armed(), f"mike: bomb {kind} guard {distance}") == total


def test_a_grapple_cleared_on_one_side_has_no_hold_on_a_later_one():
    table = armed()
    table.play("npc thug 3", "mike: grapple guard got 1", "clear guard grappled", "thug: grapple guard got 1")
    assert not table.play("mike: break-free").rolls
    assert [table.conditions(name) for name in ("mike", "guard", "thug")] == [[], ["Grappled"], ["Grappling"]]


def test_a_weapon_that_is_too_heavy_costs_a_die_in_a_grapple():
    table = armed("Greatsword", strength=2)
    assert table.roll("mike: grapple guard got 1", "mike: overpower attack").pool.total == 2 + 2 - 2 + 4 - 1


def test_a_burst_and_a_grappler_can_aim_at_a_spot():
    table = armed("Small SMG", "Stake", guard=person(VAMPIRE))
    assert dice(table, "mike: burst short guard at head got 1") == 4
    assert health(table, "guard") == (0, 1, 0)
    table.play("mike: draw stake", "mike: grapple guard got 1", "mike: overpower attack at heart got 3")
    assert table.conditions("guard") == ["Staked"]


def test_a_grapple_takes_both_out_of_cover():
    table = armed()
    table.play("mike: cover", "guard: cover fully", "guard: aim", "mike: grapple guard got 1")
    assert [table.conditions(name) for name in ("mike", "guard")] == [["Grappling"], ["Grappled"]]


def test_leaving_and_joining_gives_no_second_point_of_willpower():
    table = brawl()
    table.play("mike: brace", "leave mike", "join mike=6")
    assert "this turn already" in table.refusal("mike: wits wp")


def test_a_player_outside_the_fight_cannot_fire_a_burst_into_it():
    table = armed("Small SMG")
    table.play("fight guard=5")
    assert "not in the fight" in table.refusal("burst guard", seat="sam")


def test_a_late_die_goes_to_the_weapon_that_struck_and_to_the_same_target():
    table = armed("Small SMG", "Knife")
    table.play("npc thug 3", "mike: burst guard thug dice 1 1 1 1 1 1 8 1 1 1 1 1", "mike: draw knife")
    table.play("mike: extra 1 dice 8")
    assert [health(table, name) for name in ("guard", "thug")] == [(0, 1, 0), (0, 1, 0)]


def test_a_ram_that_waits_for_leave_shows_its_odds_and_wears_defense_down_once():
    table = armed(drive=4)
    table.play("fight mike=5 guard=1")
    assert table.view("sam").preview("ram guard 60 size 10").pool.total == 4
    table.play("ram guard 60 size 10", seat="sam")
    assert dice(table, "answer allow got 0") == 4
