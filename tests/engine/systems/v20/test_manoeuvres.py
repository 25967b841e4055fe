"""Ana has Strength 3, Dexterity 3, Brawl 2, Melee 1 and Firearms 1. The others have 2s, Brawl 1 and Athletics 1."""

import pytest

from gloaming.engine.systems.v20 import SYSTEM
from support.v20 import ROOK, marks, rolls, table

# The row, the line, and the attack's dice, its difficulty and the dice of damage for one success.
NUMBERS = [
    ("Clinch", "clinch guard", 5, 6, 3),
    ("Hold", "grapple guard", 5, 6, None),
    ("Tackle", "tackle guard", 5, 7, 4),
    ("Sweep", "attack guard sweep", 4, 7, 4),
    ("Disarm", "disarm guard", 4, 7, 4),
    ("Bite", "bite prey", 6, 6, 4),
    ("Ambush", "attack guard ambush", 4, 6, 4),
    ("Burst", "burst guard", 6, 7, 4),
    ("Full auto", "attack guard full auto", 14, 8, 4),
    ("Limb", "attack guard limb", 4, 7, 4),
    ("Head", "attack guard head", 4, 8, 5),
    ("Heart", "attack guard heart", 4, 9, 6),
    ("Flank", "attack guard flank", 5, 6, 4),
    ("Behind", "attack guard from behind", 6, 6, 4),
    ("Point blank", "attack guard with pistol point blank", 4, 4, 4),
    ("Short range", "attack guard with pistol range 20", 4, 6, 4),
    ("Long range", "attack guard with pistol range 21", 4, 8, 4),
]


def armed():
    game = table(prey=ROOK + 'conditions = [{ name = "Prone" }]')
    game.play("add ana weapon smg")
    return game


@pytest.mark.parametrize(("row", "line", "dice", "difficulty", "damage"), NUMBERS)
def test_a_manoeuvre_changes_that_attack_and_not_the_next(row, line, dice, difficulty, damage):
    game = armed()
    attack, *rest = rolls(game.play(f"ana: {line} got 1 got 0" if damage else f"ana: {line} got 1"))
    assert attack.pool.total == dice
    assert attack.pool.target == difficulty
    assert (rest[0].pool.total if rest else None) == damage
    plain = game.roll("end scene", "ana: attack rook dice 2 2 2 2").pool
    assert plain.target == 6


def test_every_manoeuvre_has_its_numbers_tested():
    assert [row for row, *_ in NUMBERS] == SYSTEM.tables()["manoeuvres"].names


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("bite guard", "first clinch, hold or tackle"),
        ("burst guard with pistol", "automatic weapon"),
        ("attack guard with knife long range", "ranged weapon"),
        ("attack guard with pistol range 41", "no farther than 40 yards"),
        ("attack guard with pistol range 5 long range", "one range"),
        ("attack guard head heart", "one spot"),
        ("attack guard full auto head", "cannot be aimed"),
        ("tackle guard with knife", "Leave out: with"),
        ("stake guard with knife", "wooden weapon"),
        ("escape", "Nobody has hold"),
        ("release", "hold of nobody"),
        ("reload", "nothing to reload"),
    ],
)
def test_what_cannot_be_done_says_why(line, reason):
    assert reason in armed().refusal(f"ana: {line}")


def test_a_character_named_like_a_manoeuvre_can_be_attacked():
    assert table(heart=ROOK).roll("ana: attack heart got 0").pool.target == 6


def test_in_a_clinch_either_side_does_damage_unrolled_until_one_escapes():
    game = table()
    game.play("ana: clinch guard got 1 got 0")
    assert game.conditions("guard") == ["Clinched"]
    assert "Grappling" in game.refusal("ana: attack guard with knife")
    game.play("ana: clinch guard dice 6 6 2  2 2")
    assert marks(game, "guard") == (2, 0, 0)
    assert game.roll("guard: clinch ana dice 2 2").pool.kind == "damage"
    game.play("guard: escape got 2 got 2")
    assert game.conditions("guard") == ["Clinched"]
    game.play("guard: escape got 3 got 2")
    assert game.conditions("guard") == []
    assert game.conditions("ana") == []


def test_one_who_is_held_can_only_escape_and_is_easier_to_hit():
    game = table()
    game.play("ana: hold guard got 1")
    assert marks(game, "guard") == (0, 0, 0)
    assert "Held" in game.refusal("guard: attack ana")
    assert game.roll("rook: attack guard dice 2 2 2 2 2").pool.total == 5
    assert game.roll("ana: attack guard with bite got 0").pool.total == 8
    assert game.roll("ana: release", "rook: attack guard dice 2 2 2").pool.total == 3


@pytest.mark.parametrize("who", ["ana", "guard"])
def test_a_grip_ends_when_either_goes_down(who):
    game = table()
    game.play("ana: grapple guard got 1", f"damage {who} 7")
    assert game.conditions("ana") + game.conditions("guard") == []


def test_hold_takes_the_action_with_a_name_and_holds_the_turn_without():
    game = table()
    game.play("fight ana=9 rook=5 guard=1", "ana: hold")
    assert game.shown()["fight"]["current"] == "Rook"
    assert "“guard”" in game.refusal("rook: wait guard")
    game.play("rook: hold guard got 1")
    assert "no action left" in game.refusal("rook: clinch guard")


def test_a_manoeuvre_waits_for_a_players_defence():
    game = table()
    game.play("fight rook=9 ana=1", "rook: grapple ana behind dice 6 6 2 2 2")
    game.play("answer dodge dice 6 2 2 2 2", seat="sam")
    assert game.conditions("ana") == ["Held"]


def test_a_tackle_may_floor_both_and_unbalances_a_target_who_stays_up():
    game = table()
    game.play("ana: tackle guard got 1 got 0 got 0 got 1")
    assert game.conditions("ana") == ["Prone"]
    assert game.roll("guard: strength dice 6 6").pool.target == 7
    assert game.roll("end turn", "guard: strength dice 6 6").pool.target == 6
    entry = game.play("rook: tackle guard got 1 got 0 got 1 got 0")
    assert [roll.pool.target for roll in rolls(entry)[2:]] == [7, 7]
    assert game.conditions("guard") == ["Prone"]


def test_disarming_must_beat_strength_and_the_weapon_takes_an_action_to_pick_up():
    game = table()
    game.play("add guard weapon axe", "ana: disarm guard got 1 got 2")
    assert game.conditions("guard") == []
    game.play("ana: disarm guard got 1 got 3")
    assert marks(game, "guard") == (0, 0, 0)
    assert "Disarmed" in game.refusal("guard: attack rook with axe")
    assert "unarmed" in game.roll("guard: attack rook got 0").pool.tags
    game.play("fight guard=9 rook=1", "guard: draw axe")
    assert game.conditions("guard") == []
    assert "no action left" in game.refusal("guard: attack rook")


@pytest.mark.parametrize(
    ("line", "soaked", "left"), [("stake rook", 1, ["Staked"]), ("stake rook", 2, []), ("attack rook heart", 0, [])]
)
def test_three_levels_of_wood_in_the_heart_stake_a_vampire(line, soaked, left):
    game = table()
    game.play("add ana weapon stake", f"ana: {line} got 1 got 4 got {soaked}")
    assert game.conditions("rook") == left


def test_aiming_adds_a_die_a_turn_up_to_perception_for_one_shot():
    game = table()
    game.play("set ana perception 2", "ana: aim", "ana: aim at guard")
    assert "Perception" in game.refusal("ana: aim")
    assert game.roll("ana: attack guard with pistol dice 2 2 2 2 2 2").pool.total == 6
    assert game.roll("ana: attack guard with pistol dice 2 2 2 2").pool.total == 4
    assert game.roll("ana: aim guard", "ana: attack rook with pistol dice 2 2 2 2").pool.total == 4


def test_shots_are_counted_until_the_weapon_is_reloaded():
    game = armed()
    game.play("ana: burst guard got 0", "ana: attack guard with smg got 0")
    assert game.view("sam").row("ana").states == ("SMG 13/17",)
    game.play("ana: attack guard full auto got 0")
    assert "is empty" in game.refusal("ana: attack guard with smg")
    game.play("ana: reload", *["ana: burst guard got 0"] * 3)
    assert "has 8 shots left, and that takes 9" in game.refusal("ana: attack guard full auto")
    game.play("end scene")
    assert game.view().row("ana").states == ()


@pytest.mark.parametrize(
    "lines", [["rook: attack ana got 0", "answer dodge"], ["ana: standing defence dodge", "rook: attack ana got 0"]]
)
def test_a_shot_at_a_player_is_counted_once_and_in_secret(lines):
    game = table()
    game.play("add rook weapon revolver", *lines)
    assert game.view().row("rook").states == ("revolver 5/6",)
    assert game.view("sam").row("rook").states == ()
    game.play("rook: reload")
    assert "revolver" not in game.log("sam").lower()


def test_a_crossbow_takes_five_actions_to_reload():
    game = table()
    game.play("add ana weapon crossbow", "fight ana", "ana: attack guard with crossbow got 0")
    game.play(*["next", "ana: reload"] * 4)
    assert game.view().row("ana").states == ("Crossbow 0/1",)
    game.play("next", "ana: reload")
    assert game.view().row("ana").states == ()


def test_a_house_rule_stops_counting_shots():
    game = table(rules={"ammunition": False})
    game.play("add ana weapon crossbow", *["ana: attack guard with crossbow got 0"] * 2)
    assert game.view().row("ana").states == ()


def test_a_manoeuvre_can_be_one_of_several_actions():
    game = table()
    game.play("fight ana=9 guard=1", "ana: multiple dodge, tackle into 1 4")
    assert game.roll("ana: tackle guard got 0").pool.total == 4


def test_a_chronicle_adds_a_manoeuvre():
    game = table(chronicle='[[manoeuvres]]\nname = "Haymaker"\nweapon = "Punch"\ndifficulty = 2\ndamage = 3')
    attack, damage = rolls(game.play("ana: attack guard haymaker got 1 got 0"))
    assert attack.pool.target == 8
    assert damage.pool.total == 6
