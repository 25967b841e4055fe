"""A fight in the words that a V20 table uses."""

import pytest

from gloaming.engine.model.events import Note
from support.v20 import ROOK, marks, rolls, table

VEX = """
player = "kit"
generation = 9
willpower = 6
attributes = { strength = 3, dexterity = 4, stamina = 3, wits = 3 }
skills = { athletics = 2, brawl = 3, melee = 3, firearms = 2 }
disciplines = { celerity = 2, potence = 1, protean = 2 }
weapons = [{ name = "Sword" }, { name = "Light pistol" }]
health = { lethal = 2 }
"""


def fighting():
    game = table(vex=VEX, dregs=ROOK)
    game.play("fight vex=20 rook=10 dregs=8 ana=5 storm=3")
    return game


def attacks(entry):
    """The target and the dice of each attack roll."""
    return [(roll.pool.at, roll.pool.total) for roll in rolls(entry) if roll.pool.role == "attack"]


def replies(game, line, seat=""):
    return "\n".join(game.table.run(game.seat(seat), line).replies)


@pytest.mark.parametrize(
    ("spoken", "exact"),
    [
        ("rook will attack vex", "rook: declare attack vex"),
        ("rook is going to punch vex", "rook: declare punch vex"),
        ("declare rook attacks vex", "rook: declare attacks vex"),
        ("vex will attack rook", "vex: attack rook"),
        ("rook will run for the door", "rook: declare run for the door"),
        ("vex will run to the door", "vex: move to the door"),
        ("force rook will attack dregs", "force rook: attack dregs"),
        ("vex spends a blood to grow claws", "vex: power feral claws"),
        ("vex spends 2 blood to raise her strength", "vex: boost strength 2"),
        ("vex spends 2 blood to increase dexterity by 2", "vex: boost dexterity 2"),
        ("vex pumps 2 blood into stamina", "vex: boost stamina 2"),
        ("vex spends blood to heal", "vex: mend 1"),
        ("vex heals", "vex: mend 1"),
        ("vex spends a blood for celerity", "vex: power celerity"),
        ("vex spends 1 blood to activate potence", "vex: power potence"),
        ("vex spends 2 blood for 2 extra actions", "vex: hasten 2"),
        ("storm spends a rage for an extra action", "storm: hasten 1"),
        ("storm spends a rage to shift to crinos", "storm: shift crinos rage"),
        ("vex spends a willpower", "vex: spend 1 willpower"),
        ("vex spends willpower and attacks rook", "vex: attack rook wp"),
        ("vex spends a point of willpower to shoot rook", "vex: attack rook with light pistol wp"),
        ("vex spends willpower to ignore her wounds", "vex: endure"),
        ("vex hacks at rook's arm", "vex: attack rook with sword limb"),
        ("vex shoots at rook's head", "vex: attack rook with light pistol head"),
        ("vex throws a punch at rook", "vex: attack rook with punch"),
        ("vex attacks rook and dodges", "vex: attack rook keeping dodge"),
        ("rook aborts to a dodge", "rook: dodge"),
        ("vex attacks rook with dex + melee", "vex: attack rook with sword"),
        ("vex attacks rook with dexterity+firearms diff 7", "vex: attack rook with light pistol diff 7"),
        ("vex attacks rook with dex + brawl", "vex: attack rook with punch"),
        ("vex shoots rook with dex + firearms", "vex: attack rook with light pistol"),
        ("vex kicks rook with dex + brawl", "vex: attack rook with kick"),
        ("vex grabs rook with str + brawl", "vex: grapple rook"),
        ("vex ambushes rook from behind", "vex: attack rook ambush behind"),
        ("vex takes cover", "vex: cover 1"),
        ("vex ducks into heavy cover", "vex: cover 2"),
        ("vex uses protean 2", "vex: power feral claws"),
        ("vex uses celerity 2", "vex: power celerity 2"),
        ("vex spends 1 blood to heal 1 lethal", "vex: mend 1 lethal"),
        ("vex spends a blood to heal a lethal wound", "vex: mend 1 lethal"),
        ("vex spends 2 blood to heal 2 levels of lethal damage", "vex: mend 2 lethal"),
        ("I heal 1 lethal", "vex: mend 1 lethal"),
        ("storm spends a rage to go crinos", "storm: shift crinos rage"),
        ("storm will shift to crinos", "storm: declare shift to crinos"),
        ("storm gains 1 rage", "storm: regain 1 rage"),
        ("storm loses a point of gnosis", "storm: spend 1 gnosis"),
        ("vex loses 2 willpower", "vex: spend 2 willpower"),
    ],
)
def test_a_spoken_line_does_what_the_exact_one_does(spoken, exact):
    said, typed = fighting(), fighting()
    assert rolls(said.play(spoken)) == rolls(typed.play(exact))
    assert said.table.state == typed.table.state


@pytest.mark.parametrize(
    "line",
    [
        "vex: split my pool: attack and dodge",
        "vex splits her pool between attack and dodge",
        "vex splits her pool between attacking and dodging",
        "vex: split attack, dodge",
        "vex: multiple attack rook with sword, dodge",
        "vex: multiple slash rook and dodge",
        "vex: declare attack rook and dodge",
        "vex: declare attack rook, dodge",
        "vex: multiple sword, dodge",
    ],
)
def test_a_split_turn_shares_the_smallest_pool_of_the_actions_named(line):
    game = fighting()
    game.play(line)
    assert attacks(game.play("attack rook")) == [("rook", 4)]
    game.play("next")
    assert rolls(game.play("attack vex"))[1].pool.total == 3


@pytest.mark.parametrize(
    ("line", "made"),
    [
        ("attack rook twice", [("rook", 4), ("rook", 4)]),
        ("claw rook and dregs", [("rook", 4), ("dregs", 4)]),
        ("attack rook and dregs with light pistol", [("rook", 4), ("dregs", 3)]),
        ("attack rook twice +1", [("rook", 5), ("rook", 5)]),
        ("attack rook twice and dodge", [("rook", 3), ("rook", 2)]),
    ],
)
def test_several_attacks_in_one_line_split_the_pool(line, made):
    game = fighting()
    assert attacks(game.play(line)) == made
    assert "action" in game.refusal("attack rook keeping block twice")


def test_an_extra_action_serves_for_a_second_attack_with_no_split():
    assert attacks(fighting().play("hasten", "attack rook twice")) == [("rook", 7), ("rook", 7)]


def test_willpower_is_spent_once_on_two_attacks():
    game = fighting()
    game.play("attack rook twice wp")
    assert game.who("vex").rating("willpower_points") == 5


def test_a_player_who_declared_one_action_cannot_split_it_later():
    game = fighting()
    game.play("declare attack rook", seat="kit")
    assert "too late" in game.refusal("attack rook twice", seat="kit")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("attack rook and dregs twice", "twice"),
        ("attack rook and rook", "twice"),
        ("vex: multiple attack rook +2, dodge", "+2"),
        ("vex: multiple attack nobody, dodge", "nobody"),
        ("resolve", "declared"),
        ("vex spends 2 blood to heal 1 lethal", "mend"),
        ("force rook attacks vex with dex + melee", "melee"),
        ("guard: attack rook twice", "not in a fight"),
    ],
)
def test_what_cannot_count_is_refused(line, cause):
    assert cause in fighting().refusal(line)


@pytest.mark.parametrize(
    ("declaration", "made"),
    [
        ("rook will attack dregs", [("dregs", 3)]),
        ("rook declares an attack on dregs", [("dregs", 3)]),
        ("rook declares he will kick dregs", [("dregs", 3)]),
        ("rook will attack dregs twice", [("dregs", 2), ("dregs", 1)]),
        ("rook: multiple attack dregs, dodge", [("dregs", 2)]),
    ],
)
def test_a_declared_attack_is_rolled_when_its_turn_comes(declaration, made):
    game = fighting()
    assert rolls(game.play(declaration)) == []
    assert "turn" in game.refusal("rook attacks")
    assert attacks(game.play("next", "rook attacks")) == made


def test_a_declared_attack_is_still_rolled_once_the_dodge_beside_it_is_used():
    game = fighting()
    game.play("rook will punch dregs and dodge", "attack rook got 0", "next")
    assert attacks(game.play("resolve")) == [("dregs", 2)]


def test_a_declaration_does_not_outlast_its_round():
    game = fighting()
    game.play("rook will attack dregs", "end round")
    assert "declared" in game.refusal("rook: resolve")


def test_a_name_that_is_a_verb_declares_for_nobody_else():
    game = fighting()
    game.play("leave storm", "join storm=15", "declare storm the gate")
    assert list(game.view().fight.declaring) == ["dregs", "rook", "storm", "vex"]


@pytest.mark.parametrize("words", ["a dodge", "full defense", "that he will dodge"])
def test_a_declared_defence_meets_the_attack(words):
    entry = fighting().play(f"rook declares {words}", "attack rook")
    assert "dodge" in rolls(entry)[1].pool.tags


@pytest.mark.parametrize(
    ("line", "subject"),
    [
        ("soak", "Soak"),
        ("rook rolls soak", "Soak"),
        ("roll damage", "Damage"),
        ("roll initiative", "Vex 20"),
        ("use willpower", "wp"),
    ],
)
def test_asking_for_what_needs_no_line_is_answered_and_changes_nothing(line, subject):
    game = fighting()
    state = game.table.state
    assert subject in replies(game, line)
    assert game.table.state == state


def test_the_order_of_turns_keeps_a_hidden_combatant_from_players():
    game = fighting()
    game.play("hide dregs")
    assert "Dregs" not in replies(game, "how initiative", "sam")


def test_a_defence_just_after_an_attack_offers_to_meet_it():
    game = fighting()
    game.play("attack rook")
    assert "rook: defend dodge" in replies(game, "rook dodges")
    assert any("dodge" in roll.pool.tags for roll in rolls(game.play("rook: defend dodge")))


@pytest.mark.parametrize(
    ("lines", "length"),
    [
        ([], "1 round"),
        (["end round", "end round"], "2 rounds"),
        (["end round", "move"], "2 rounds"),
        (["end round", "next"], "2 rounds"),
    ],
)
def test_a_round_in_which_nobody_acted_is_not_counted(lines, length):
    notes = fighting().events(Note, *lines, "end fight")
    assert [note.text for note in notes if "fight ends" in note.text] == [f"The fight ends after {length}"]


def test_the_end_of_a_fight_says_who_is_hurt_and_keeps_an_opponents_numbers():
    game = fighting()
    game.play("damage rook 4 lethal", "hide dregs", "end fight")
    assert marks(game, "rook") == (0, 4, 0)
    assert "Rook is hurt · Health 3/7, 4 lethal" in game.log()
    seen = game.log("sam").partition("The fight ends")[2]
    assert "Vex is scratched · Health 5/7" in seen
    assert "Rook is hurt" in seen
    assert "3/7" not in seen
    assert seen.count("Aftermath") == 4


def test_dots_are_the_permanent_rating():
    game = fighting()
    game.play("storm gains a dot of rage")
    assert game.who("storm").rating("rage") == 7


def test_blood_is_spoken_of_in_feeding_and_in_healing_an_aggravated_level():
    game = table(vex=VEX)
    game.play("damage vex 1 aggravated", "vex spends 5 blood to heal 1 aggravated")
    assert game.who("vex").rating("blood") == 9
    game.play("vex feeds on guard for 2 blood")
    assert game.who("vex").rating("blood") == 11


def test_a_defence_typed_by_its_name_answers_the_attack_that_waits():
    said, typed = fighting(), fighting()
    said.play("attack ana")
    typed.play("attack ana")
    assert rolls(said.play("dodge", seat="sam")) == rolls(typed.play("answer dodge", seat="sam"))
    assert said.table.state == typed.table.state


def test_a_defence_for_the_new_round_leaves_last_rounds_attack_waiting():
    game = fighting()
    game.play("attack storm", "end round")
    assert rolls(game.play("dodge", seat="jo")) == []


def test_a_target_with_no_action_left_is_told_why_there_is_no_defence():
    game = fighting()
    game.play("move", "next", "attack vex")
    assert "no action left" in game.log("kit")


def test_the_log_says_why_celerity_lowers_initiative():
    game = table(vex=VEX)
    game.play("fight vex rook")
    (note,) = (note for note in game.events(Note, "vex: hasten") if "initiative" in note.text)
    assert "Celerity" in note.text


def test_an_ambush_meets_no_defence():
    entry = fighting().play("ana dodges", "vex ambushes ana")
    assert attacks(entry) == [("ana", 8)]
    assert not any("defence" in roll.pool.tags for roll in rolls(entry))


def test_only_the_storyteller_rules_on_surprise():
    assert "Storyteller" in fighting().refusal("ambush rook", seat="kit")


@pytest.mark.parametrize(("weapon", "difficulty"), [("light pistol", 8), ("knife", 6)])
def test_cover_hinders_only_ranged_attacks(weapon, difficulty):
    entry = fighting().play("cover 2", "next", "next", "next", f"ana: attack vex with {weapon}")
    assert rolls(entry)[0].pool.target == difficulty


def test_cover_takes_the_action_and_lasts_until_a_move():
    game = fighting()
    game.play("cover")
    assert "action" in game.refusal("cover 2")
    game.play("force cover 2")
    assert game.who("vex").has("In Cover")
    game.play("force move")
    assert not game.who("vex").has("In Cover")


def test_a_werewolf_has_claws_only_in_a_form_that_brings_them():
    game = table()
    assert "form" in game.refusal("storm claws rook")
    assert attacks(game.play("storm: shift crinos rage", "storm claws rook")) == [("rook", 4)]
