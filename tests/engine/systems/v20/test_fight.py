from support.v20 import ROOK, marks, rolls, table


def sizes(entry):
    return [roll.pool.total for roll in rolls(entry)]


def test_initiative_is_rolled_each_turn_and_declared_slowest_first():
    game = table()
    game.play("damage ana 2", "fight ana rook dice 5 4")
    assert [(row["name"], row["score"]) for row in game.shown()["fight"]["combatants"]] == [("Ana", 9), ("Rook", 8)]
    assert game.shown()["fight"]["facts"] == {"To declare": "Rook, Ana"}
    game.play("rook: declare run")
    assert game.shown()["fight"]["facts"] == {"To declare": "Ana"}
    game.play("next", "next dice 1 10")
    assert game.shown()["fight"]["order"] == ["Rook", "Ana"]
    assert game.shown()["fight"]["facts"] == {"To declare": "Ana, Rook"}


def test_a_tie_goes_to_the_higher_rating():
    game = table()
    game.play("fight rook=8 ana=8")
    assert game.shown()["fight"]["order"] == ["Ana", "Rook"]


def test_one_struck_down_by_a_simultaneous_blow_still_acts():
    game = table()
    game.play("fight rook=8 guard=8", "rook: attack guard with axe got 3 got 7", "next")
    assert game.roll("guard: attack rook got 0").pool.total == 3
    game.play("next dice 1 9")
    assert game.shown()["fight"]["current"] == "Rook"


def test_one_line_rolls_attack_defence_damage_and_soak():
    game = table()
    entry = game.play("ana: attack rook dodge dice 6 7 8 9  6 2 2  6 6 6 6 1 2  6 2")
    assert sizes(entry) == [4, 3, 6, 2]
    assert marks(game, "rook") == (0, 3, 0)


def test_a_defence_that_matches_the_attack_stops_it():
    game = table()
    attack, block = rolls(game.play("ana: attack rook block got 2 got 2"))
    assert block.successes == 2
    assert not attack.won
    assert marks(game, "rook") == (0, 0, 0)


def test_bullets_are_bashing_to_a_vampire_except_to_the_head():
    game = table()
    assert sizes(game.play("ana: attack rook with pistol got 2 got 5 got 0")) == [4, 5, 2]
    assert game.roll("ana: attack rook with pistol head got 1 got 3 got 0").pool.target == 8
    assert marks(game, "rook") == (2, 3, 0)
    assert "Only a dodge" in game.refusal("ana: attack rook with pistol block")


def test_house_rules_put_ones_and_wounds_on_damage():
    game = table(rules={"ones_on_damage": True, "wounds_on_damage": True})
    game.play("damage ana 2", "ana: attack guard got 1 dice 6 6 1")
    assert marks(game, "guard") == (0, 1, 0)


def test_potence_celerity_and_armour_change_the_pools():
    lines = ("set ana potence 2", "set ana celerity 3", "add ana armour flak jacket", "ana: attack guard got 1")
    assert sizes(table().play(*lines)) == [5, 6]
    assert sizes(table(rules={"physical_disciplines": False}).play(*lines)) == [2, 4]


def test_a_hand_written_gun_adds_no_strength():
    game = table(cop=ROOK + 'weapons = [{ name = "Old iron", damage = 5, pool = "dex + firearms" }]')
    assert sizes(game.play("cop: attack guard got 1")) == [2, 5]


def test_an_opponent_with_one_pool_can_attack_and_be_attacked():
    game = table()
    assert sizes(game.play("npc bouncer 5", "bouncer: attack guard got 2 got 1")) == [5, 4, 2]
    assert sizes(game.play("guard: attack bouncer dodge got 2 got 0 got 1")) == [3, 5, 3, 3]


def test_an_amended_attack_rolls_the_damage_dice_that_it_now_earns():
    game = table()
    game.play("ana: attack guard dice 6 6 8 8  6 6 6 6 6 6 6")
    game.play("ana: diff 8")
    assert marks(game, "guard") == (0, 5, 0)


def test_the_storyteller_can_add_a_defence_afterwards():
    game = table()
    game.play("fight ana=9 guard=1", "ana: attack guard got 2 dice 6 6 6 6 6", "guard: defend got 2")
    assert marks(game, "guard") == (0, 0, 0)
    assert "already" in game.refusal("guard: defend")


def test_a_player_is_asked_for_a_defence_which_takes_their_action():
    game = table()
    game.play("fight rook=9 ana=1", "rook: attack ana dice 6 2 2")
    assert list(game.shown("sam")["prompts"][0]["choices"]) == ["dodge", "block", "parry", "none"]
    assert sizes(game.play("answer dodge dice 6 2 2 2 2", seat="sam")) == [3, 5]
    game.play("next")
    assert "no action left" in game.refusal("attack rook", seat="sam")


def test_a_standing_answer_resolves_the_attack_at_once():
    game = table()
    assert sizes(game.play("ana: standing defence block", "rook: attack ana got 1 got 1")) == [3, 5]


def test_a_whole_action_defends_against_every_attack_with_one_die_fewer_each_time():
    game = table()
    game.play("fight rook=9 guard=8 ana=1", "ana: dodge")
    assert sizes(game.play("rook: attack ana got 0")) == [3, 5]
    assert sizes(game.play("next", "guard: attack ana got 0")) == [3, 4]


def test_switching_to_a_defence_takes_a_willpower_roll_or_a_point():
    game = table()
    game.play("fight rook=9 ana=1", "ana: declare attack", "ana: dodge dice 2 2 2 2 2")
    assert not game.play("ana: dodge").rolls
    game.play("rook: attack ana got 0")
    assert sizes(game.play("answer dodge point", seat="sam")) == [3, 5]
    assert game.who("ana").rating("willpower_points") == 4


def test_a_declared_defence_needs_no_switch_and_no_question():
    game = table()
    assert sizes(game.play("fight rook=9 ana=1", "ana: declare dodge left", "rook: attack ana got 0")) == [3, 5]


def test_multiple_actions_each_take_their_share_for_one_turn():
    game = table()
    game.play("fight rook=9 ana=1")
    assert "not 5" in game.refusal("ana: multiple attack, dodge into 3 2")
    game.play("ana: multiple attack, dodge into 3 1")
    assert sizes(game.play("rook: attack ana got 0")) == [3, 1]
    assert sizes(game.play("next", "ana: attack rook +1 got 0")) == [4]
    assert "no action left" in game.refusal("ana: attack rook")
    assert sizes(game.play("next dice 1 10", "ana: attack rook got 0")) == [4]


def test_a_plain_roll_can_be_one_of_several_actions():
    game = table()
    game.play("fight ana=9 rook=1", "ana: multiple dex+stealth and attack with punch")
    assert [game.roll(line).pool.total for line in ("ana: wits", "ana: dex+stealth", "ana: attack rook")] == [2, 2, 2]
    assert "no action left" in game.refusal("ana: move")


def test_a_player_chooses_nothing_for_an_opponent_and_reads_nothing_of_their_sheet():
    game = table()
    game.play("set rook fortitude 2", "add rook weapon sword", "add rook armour flak jacket")
    assert "Storyteller" in game.refusal("attack rook none", seat="sam")
    assert "no weapon" in game.refusal("attack rook with axe", seat="sam")
    game.play("attack rook with punch got 1 got 20", seat="sam")
    game.play("heal rook 7", "rook: boost strength", "rook: attack ana +2 none got 2 got 3 got 0")
    seen = (game.log("sam") + str(game.shown("sam"))).lower()
    assert not [word for word in ("sword", "flak", "fortitude", "halves", "blood") if word in seen]
