"""What a chronicle's own effects do to V20's rolls, hits and moments."""

import subprocess
import sys

import pytest

from gloaming.engine.dice.source import EnteredDice
from gloaming.engine.systems import load_system
from gloaming.engine.systems.framework.selectors import selectors
from gloaming.engine.systems.v20.weapons import weapon_named
from support.v20 import ANA, marks, rolls, table


def charmed(effects, who="ana", **sheets):
    game = table(chronicle=f'[[conditions]]\nname = "Charm"\neffects = [{effects}]', **sheets)
    game.play(f"condition {who} charm")
    return game


def sizes(entry):
    return [roll.pool.total for roll in rolls(entry)]


def named(pool):
    return {term.label: term.value for term in pool.terms}


def test_form_blood_disciplines_and_armour_are_each_named():
    game = table()
    game.play("set storm form crinos", "ana: boost dexterity 2", "set ana celerity 1", "add ana armour flak jacket")
    assert named(game.roll("storm: strength").pool) == {"Strength": 2, "Crinos": 4}
    assert named(game.roll("ana: dexterity").pool) == {"Dexterity": 3, "blood": 2, "Celerity": 1, "Flak jacket": -2}


def test_a_difficulty_from_a_trait_counts_form_and_blood_and_the_sheet_keeps_its_own():
    game = table()
    game.play("set storm form crinos", "ana: boost strength 2")
    assert game.roll("rook: wits diff storm strength").pool.target == 6
    assert game.roll("rook: wits diff ana strength").pool.target == 5
    assert game.sheet("storm")["attributes"]["strength"] == 2
    assert game.sheet("ana")["blood_strength"] == 2


def test_a_number_written_for_the_form_holds_until_the_next_shift():
    game = table()
    assert game.roll("set storm form crinos", "set storm form strength 9", "storm: strength").pool.total == 9
    assert game.roll("storm: shift glabro rage", "storm: strength").pool.total == 4


def test_what_helps_a_trait_does_not_help_a_pool_that_it_is_taken_from():
    assert table().roll("set ana potence 3", "ana: manipulation - strength").pool.total == 1


def test_an_opponents_form_and_armour_stay_secret_in_a_pool():
    game = table()
    game.play("add rook armour flak jacket", "set rook celerity 2", "rook: dexterity")
    assert "Flak" not in game.log("sam")
    assert "Celerity" not in game.log("sam")


@pytest.mark.parametrize(
    ("effect", "dice"),
    [
        ('{ on = "damage", dice = 2 }', [4, 6, 2]),
        ('{ on = "damage", when = ["melee", "lethal", "with knife"], dice = 2 }', [4, 6, 2]),
        ('{ on = "damage", when = "unarmed", dice = 2 }', [4, 4, 2]),
        ('{ on = ["melee", "close", "strength", "roll"], dice = 2 }', [6, 4, 2]),
        ('{ on = "soak", side = "target", dice = -1 }', [4, 4, 1]),
        ('{ stat = "strength", add = 1 }', [4, 5, 2]),
        ('{ side = "target", prevents = "soak" }', [4, 4]),
    ],
)
def test_an_attackers_effect_changes_only_the_roll_that_it_names(effect, dice):
    assert sizes(charmed(effect).play("ana: attack rook got 1 got 1")) == dice


def test_soak_takes_dice_a_difficulty_and_successes():
    game = charmed('{ on = "soak", when = "fire", dice = 2, difficulty = -2, successes = 1 }', "guard")
    game.play("guard: soak 4 fire dice 4 3", "guard: soak 1 lethal")
    assert marks(game, "guard") == (0, 1, 2)


def test_successes_soak_with_no_dice():
    game = charmed('{ on = "soak", successes = 2 }', "guard")
    game.play("guard: soak 3 lethal")
    assert marks(game, "guard") == (0, 1, 0)


def test_an_offered_effect_on_damage_or_soak_is_taken_by_its_name():
    game = charmed('{ on = ["damage", "soak"], dice = 2, offered = true }')
    assert sizes(game.play("ana: attack guard got 1 got 0")) == [4, 4]
    assert sizes(game.play("ana: attack guard charm got 1 got 0")) == [4, 6]
    assert sizes(game.play("ana: soak 1 charm +1")) == [5]
    assert "does nothing for that roll" in game.refusal("ana: wits charm")
    assert "only more or fewer dice" in game.refusal("ana: soak 1 wp")


@pytest.mark.parametrize("effect", ['{ on = "initiative", dice = 3 }', '{ on = "initiative", successes = 3 }'])
def test_initiative_takes_its_own_effects_and_not_those_on_dexterity(effect):
    game = charmed(effect + ', { on = "dexterity", dice = 9 }')
    assert game.roll("fight ana dice 4").successes == 12


@pytest.mark.parametrize(
    ("added", "faces", "successes", "outcome"),
    [(2, "1 1", 2, "moderate"), (1, "6 1", 1, "marginal"), (-1, "6 6", 1, "marginal"), (-1, "1 2", 0, "botch")],
)
def test_added_successes_are_not_cancelled(added, faces, successes, outcome):
    roll = charmed(f'{{ on = "wits", successes = {added} }}').roll(f"ana: wits dice {faces}")
    assert roll.successes == successes
    assert roll.outcome == outcome


@pytest.mark.parametrize("added", [-1, 2])
@pytest.mark.parametrize("options", ["", "wp", "auto diff 2"])
def test_the_odds_with_added_successes_match_every_throw(added, options):
    system = load_system("v20")
    pool = charmed(f'{{ on = "wits", successes = {added} }}').roll(f"ana: wits {options}").pool
    outcomes = [system.throw(pool, EnteredDice([a, b])).outcome for a in range(1, 11) for b in range(1, 11)]
    assert system.odds(pool).outcomes == pytest.approx({one: outcomes.count(one) / 100 for one in system.outcomes})


def test_a_count_is_final_and_a_late_difficulty_keeps_added_successes():
    game = charmed('{ on = "wits", successes = 2 }')
    assert game.roll("ana: wits got 1").successes == 1
    assert game.roll("ana: wits dice 6 8", "ana: diff 8").successes == 3


@pytest.mark.parametrize(
    ("option", "faces", "successes"), [("spec", "dice 10 2", 2), ("wp", "dice 1 2", 1), ("auto", "", 1)]
)
def test_an_option_from_an_effect_has_no_cost_and_no_limit(option, faces, successes):
    game = charmed(f'{{ on = "wits", option = "{option}" }}')
    assert game.roll("fight ana=9 rook=1", f"ana: wits {faces}").successes == successes
    assert game.who("ana").rating("willpower_points") == 5


def test_a_retry_keeps_an_offer_and_an_option_from_an_effect():
    game = charmed('{ on = "wits", option = "spec" }, { name = "Hunch", on = "wits", dice = 2, offered = true }')
    assert game.roll("ana: wits hunch got 0", "ana: retry").pool.total == 4


@pytest.mark.parametrize(
    ("word", "lines", "dice", "difficulty"),
    [
        ("wounds", ["damage ana 4", "ana: strength"], 3, 6),
        ("untrained", ["ana: wits + drive diff 10"], 2, 10),
        ("untrained", ["ana: wits + occult"], 2, 6),
        ("head", ["ana: attack guard head got 0"], 4, 6),
        ("retry", ["ana: wits failed 9"], 2, 6),
        ("haste", ["set ana celerity 2", "fight ana=9 rook=1", "ana: hasten", "ana: dexterity"], 5, 6),
    ],
)
def test_a_penalty_can_be_ignored(word, lines, dice, difficulty):
    pool = charmed(f'{{ ignore = "{word}" }}').roll(*lines).pool
    assert pool.total == dice
    assert pool.target == difficulty


def test_a_frenzy_keeps_wounds_off_initiative_and_off_a_share():
    game = table()
    assert game.roll("damage ana 4", "condition ana frenzy", "fight ana dice 1").successes == 6
    assert game.roll("ana: multiple attack, dodge into 3 1", "ana: attack guard got 0").pool.total == 3
    assert "no wound penalty" in game.refusal("ana: endure")


def test_a_share_of_a_capped_pool_is_only_the_share():
    game = charmed('{ on = "roll", cap = 4 }')
    assert sizes(game.play("ana: split manipulation + subterfuge, dexterity + brawl into 3 1")) == [3, 1]
    game.play("fight ana=9 rook=1", "ana: multiple manipulation + subterfuge, dodge into 3 1")
    assert game.roll("ana: manipulation + subterfuge").pool.total == 3


@pytest.mark.parametrize(("effect", "dice"), [('{ ignore = "armour" }', 2), ('{ on = "harm", pierce = 3 }', 3)])
def test_armour_dice_can_be_ignored_or_pierced(effect, dice):
    assert sizes(charmed(effect).play("add rook armour flak jacket", "ana: attack rook got 1 got 1"))[2] == dice


def test_harm_is_added_before_soak_and_halved_after():
    game = charmed('{ on = "harm", when = "unarmed", add = 3 }')
    game.play("ana: attack rook with punch got 1 got 3 got 1")
    assert marks(game, "rook") == (2, 0, 0)


def test_a_changed_type_is_soaked_as_what_it_has_become():
    game = charmed('{ on = "soak", when = "lethal", dice = 5 }', "rook")
    assert sizes(game.play("ana: attack rook with pistol got 1 got 1"))[2] == 2


def test_a_grant_lets_a_mortal_soak_lethal_damage():
    assert charmed('{ grants = "soak_lethal" }', "guard").roll("guard: soak 2 lethal").pool.total == 2


def test_a_granted_weapon_leaves_the_hand_with_its_grant():
    game = charmed('{ grants = "Axe" }')
    game.play("draw axe", seat="sam")
    assert weapon_named(game.who("ana"))["name"] == "Axe"
    assert game.roll("attack guard got 0", seat="sam").pool.label.endswith("axe")
    game.play("clear ana charm")
    assert weapon_named(game.who("ana"))["name"] == "Knife"


def test_a_vampire_has_fangs_and_protean_gives_claws():
    game = table()
    assert game.play("attack guard with bite got 0", seat="sam")
    assert "no weapon" in game.refusal("attack guard with claw", seat="sam")
    game.play("set ana protean 2")
    assert game.play("attack guard with claw got 0", seat="sam")


def test_a_weapons_effects_count_only_when_it_is_used():
    sheet = ANA.replace('"Knife"', '"Knife", effects = [{ on = ["attack", "damage", "parry"], dice = 1 }]')
    game = table(ana=sheet)
    assert sizes(game.play("ana: attack guard got 1 got 0")) == [5, 5]
    assert sizes(game.play("ana: attack guard with punch got 1 got 0")) == [5, 3]
    assert sizes(game.play("rook: attack ana parry got 0")) == [3, 5]


def test_an_effect_can_bar_one_kind_of_attack_or_of_defence():
    game = charmed('{ prevents = "attack", when = "ranged" }, { side = "target", prevents = "dodge" }')
    assert "Charm" in game.refusal("ana: attack guard with pistol")
    assert "No dodge stops that" in game.refusal("ana: attack guard dodge")


def test_one_kind_of_attack_can_end_a_condition():
    game = table(chronicle='[[conditions]]\nname = "Unheard"\nended_by = ["gun"]')
    game.play("condition ana unheard", "ana: attack guard got 0")
    assert game.conditions("ana") == ["Unheard"]
    game.play("ana: attack guard with pistol got 0")
    assert game.conditions("ana") == []


def test_a_shifted_werewolf_can_wield_silver():
    assert table().roll("set storm form crinos", "storm: attack guard with klaive got 0").pool.role == "attack"


def test_an_effect_gives_another_action():
    game = charmed('{ stat = "actions.action", add = 1 }')
    game.play("fight ana=9 rook=1", "ana: move", "ana: move")
    assert "no action left" in game.refusal("ana: move")


@pytest.mark.parametrize(
    ("moment", "who", "lines", "times"),
    [
        ("waking", "ana", ["ana: wake 2"], 2),
        ("waking", "ana", ["ana: standing waking pay", "pass 3 days"], 3),
        ("feeding", "ana", ["set ana blood 1", "ana: feed 2 from guard"], 1),
        ("giving_in", "ana", ["ana: fear got 0"], 1),
        ("giving_in", "storm", ["storm: rage got 4"], 1),
        ("humanity_loss", "ana", ["ana: remorse got 1", "ana: remorse got 0"], 1),
        ("shifting", "storm", ["storm: shift crinos rage"], 1),
        ("torpor", "ana", ["damage ana 7 lethal", "damage ana 1"], 1),
        ("death", "guard", ["damage guard 9 lethal"], 1),
        ("harmed", "guard", ["set ana blood 1", "ana: feed from guard"], 1),
    ],
)
def test_each_moment_comes(moment, who, lines, times):
    game = charmed(f'{{ at = "{moment}", do = [{{ change = "drive", by = 1 }}] }}', who)
    game.play(*lines)
    assert game.who(who).rating("drive") == times


def test_torpor_ends_a_frenzy_and_the_wyrm_takes_its_place():
    game = table()
    game.play("condition ana frenzy", "damage ana 7 lethal", "damage ana 1", "storm: rage got 4", "storm: rage got 6")
    assert game.conditions("ana") == ["Torpor"]
    assert game.conditions("storm") == ["Thrall of the Wyrm"]


def test_a_change_to_a_rating_is_not_written_into_the_sheet():
    game = charmed('{ stat = "humanity", add = 2 }, { stat = "willpower", add = 3 }')
    game.play("ana: remorse got 0", "ana: spend 1 willpower", "clear ana charm")
    assert game.who("ana").rating("humanity") == 6
    assert game.who("ana").rating("willpower_points") == 4


def test_the_lexicon_has_every_tag_that_a_roll_carries():
    game = table()
    lines = [
        *("ana: attack rook with pistol head dodge got 2 got 0 got 1", "ana: attack rook with torch parry got 0"),
        *("ana: frenzy", "ana: fear", "ana: remorse", "storm: shift lupus", "storm: rage", "ana: split wits, strength"),
        *("ana: teamwork wits with storm", "ana: contest wits vs rook", "storm: soak 1 silver", "fight ana rook"),
    ]
    game.play("add rook weapon club")
    tags = {tag for line in lines for roll in rolls(game.play(line)) for tag in roll.pool.tags}
    assert {tag.removeprefix("when ") for tag in tags} <= set(selectors(game.view().play))


def test_a_quick_roll_loads_no_effects_and_no_commands():
    script = (
        "import sys; from gloaming.tui.cli import main; main(['roll', '--system', 'v20', '7']); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    own = {name.rpartition(".")[2] for name in loaded if name.startswith("gloaming.engine.systems.v20.")}
    assert own == {"system", "sheet", "dice", "odds", "options", "health", "derived_traits", "gear"}
    assert [name for name in loaded if name.startswith("gloaming.engine.effects")] == []
