"""The stock powers and Gifts: who has them, what they roll and cost, and what stays secret."""

import pytest

from gloaming.engine.systems.framework.powers import power_names
from gloaming.engine.table.views.objects import entry_object
from support.v20 import marks, rolls
from support.v20_powers import POWERS, VIC, WOLF, knowing

RESERVES = ("blood", "willpower_points", "rage_points", "gnosis_points")
# Each with the rest of its line, its pool, its difficulty against Bob, and what it costs of each reserve.
ROLLS = """
Feral Whispers | | manipulation animal_ken | 6 |
Beckoning | | charisma survival | 6 |
Quell the Beast | on bob | manipulation intimidation | 7 |
Subsume the Spirit | | manipulation animal_ken | 8 |
Drawing Out the Beast | on bob | manipulation self_control | 8 |
Aura Perception | on bob | perception empathy | 8 |
The Spirit's Touch | diff 4 | perception empathy | 4 |
Telepathy | on bob | intelligence subterfuge | 5 | 0 1
Psychic Projection | sight | perception awareness | 5 | 0 1
Psychic Projection | | perception awareness | 7 | 0 1
Psychic Projection | far | perception awareness | 9 | 0 1
Ignis Fatuus | | | | 0 1
Fata Morgana | | | | 1 1
Apparition | | | | 1
Permanency | | | | 1
Horrid Reality | on bob | manipulation subterfuge | 4 | 0 2
Passion | on bob | charisma empathy | 6 |
The Haunting | on bob | manipulation subterfuge | 4 | 1
Eyes of Chaos | 9 | perception occult | 9 |
Voice of Madness | on bob | manipulation empathy | 7 | 1
Total Insanity | on bob | manipulation intimidation | 5 | 1
Command | on bob | manipulation intimidation | 5 |
Mesmerize | on bob | manipulation leadership | 5 |
The Forgetful Mind | on bob | wits subterfuge | 5 |
Conditioning | on bob | charisma leadership | 5 |
Possession | on bob | charisma intimidation | 7 | 0 1
Cloak of Shadows | | | |
Unseen Presence | | | |
Mask of a Thousand Faces | | manipulation performance | 7 |
Mask of a Thousand Faces | fairer 2 | manipulation performance | 7 | 2
Vanish from the Mind's Eye | on bob | charisma stealth | 3 |
Cloak the Gathering | vanish on bob 8 | charisma stealth | 8 |
Shadow Play | | | | 1
Shroud of Night | | manipulation occult | 7 |
Shroud of Night | unseen | manipulation occult | 9 | 1
Arms of the Abyss | | manipulation occult | 7 | 1
Black Metamorphosis | | manipulation courage | 7 | 2
Tenebrous Form | | | | 3
Celerity | 2 | | | 2
Potence | | | | 1
Awe | | charisma performance | 7 | 1
Dread Gaze | on bob | charisma intimidation | 5 |
Entrancement | on bob | appearance empathy | 5 | 1
Summon | on bob | charisma subterfuge | 5 | 1
Summon | stranger | charisma subterfuge | 7 | 1
Summon | swayed | charisma subterfuge | 4 | 1
Summon | defiant | charisma subterfuge | 8 | 1
Majesty | | | | 0 1
Eyes of the Beast | | | |
Feral Claws | | | | 1
Earth Meld | | | | 1
Shape of the Beast | | | | 1
Mist Form | 2 | | | 2
Silence of Death | | | | 1
Scorpion's Touch | 2 | willpower | 6 | 2
Dagon's Call | on bob | stamina | 7 | 0 1
Baal's Caress | 3 | | | 3
Taste of Death | 2 on bob | stamina athletics | 6 | 2
The Eyes of the Serpent | on bob | willpower | 9 |
The Tongue of the Asp | on bob | dexterity brawl | 6 |
The Skin of the Adder | | | | 1 1
The Form of the Cobra | | | | 1
The Heart of Darkness | | | |
A Taste for Blood | | willpower | 4 | 1
Blood Rage | on bob | willpower | 5 | 1
Blood of Potency | | willpower | 6 | 1
Theft of Vitae | on bob | willpower | 7 | 1
Cauldron of Blood | on bob | willpower | 8 | 1
Malleable Visage | 2 | intelligence medicine | 6 | 2
Malleable Visage | copy | perception medicine | 8 | 1
Fleshcraft | diff 5 | dexterity medicine | 5 | 1
Bonecraft | on bob | strength medicine | 7 | 1
Horrid Form | | | | 2
Bloodform | | | |
Heightened Senses | | | | 0 0 0 1
Blur of the Milky Eye | | manipulation stealth | 8 |
Call of the Wyld | | stamina empathy | 6 |
Falling Touch | on bob | dexterity medicine | 3 |
Inspiration | on vic | | | 0 0 0 1
Lightning Reflexes | | | | 0 1
Master of Fire | | | | 0 0 0 1
Mindspeak | on vic joe | | | 0 2
Mindspeak | unwilling on bob | manipulation expression | 7 | 0 1
Mother's Touch | on wolf | intelligence empathy | 4 | 0 0 0 1
Mother's Touch | on bob | intelligence empathy | 6 | 0 0 0 1
Open Seal | diff 8 | gnosis | 8 |
Persuasion | | charisma subterfuge | 6 |
Primal Anger | | | | 0 0 -2
Razor Claws | | | | 0 0 1
Resist Pain | | | | 0 1
Resist Toxin | | stamina survival | 6 |
Sense Wyrm | | perception occult | 6 |
Truth of Gaia | on bob | intelligence empathy | 3 |
Luna's Armor | | stamina survival | 7 | 0 0 0 1
Shield of Rage | | | | 0 1
Spirit of the Fray | | | | 0 0 0 1
Staredown | on bob | charisma intimidation | 5 |
Troll Skin | | stamina primal_urge | 7 | 0 0 0 1
True Fear | on bob | strength intimidation | 7 |
Combat Healing | | | | 0 0 2
Heart of Fury | | willpower | 4 |
Might of Thor | | willpower | 8 | 0 0 1 1
Silver Claws | | gnosis | 7 |
"""
USES = [[cell.strip() for cell in line.split("|")] for line in ROLLS.strip().splitlines()]


def reserves(game, name):
    return [game.who(name).rating(key) for key in RESERVES]


@pytest.mark.parametrize(("name", "rest", "pool", "difficulty", "cost"), USES)
def test_a_player_pays_for_a_power_and_rolls_its_pool(name, rest, pool, difficulty, cost):
    game = knowing(name)
    who, seat, word = ("wolf", "jo", "gift") if POWERS.row(name).get("taught_to") else ("vic", "sam", "power")
    before = reserves(game, who)
    game.play(f"{word} {name} {rest}" + (" got 0" if pool else ""), seat=seat)
    made = list(game.table.log.forwards())[-1].rolls
    assert [term.role for roll in made[:1] for term in roll.pool.terms if term.trait] == pool.split()
    assert [str(roll.pool.target) for roll in made[:1]] == difficulty.split()
    paid = [had - has for had, has in zip(before, reserves(game, who), strict=True)]
    assert paid == [*map(int, cost.split()), 0, 0, 0, 0][:4]


def test_every_row_is_used_above():
    assert {row["name"] for row in POWERS.rows if not row.get("resists")} == {use[0] for use in USES}


def test_a_discipline_brings_its_powers_up_to_its_dots_and_the_sheet_shows_them():
    game = knowing(vic=VIC + 'disciplines = { dominate = 3 }\npowers = [{ name = "forgetful mind" }]')
    assert power_names(game.view().play, game.who("vic")) == ["forgetful mind", "Command", "Mesmerize"]
    blocks = {block.title: block for band in game.view("sam").sheet("vic").bands for block in band}
    command = blocks["Powers"].rows[1]
    assert command.use == 'vic: power "Command"'
    assert command.needs_target
    assert not command.remove


def test_a_rated_path_stands_in_for_thaumaturgy():
    game = knowing(vic=VIC + "disciplines = { thaumaturgy = 4 }\npaths = { path_of_blood = 2 }")
    assert power_names(game.view().play, game.who("vic")) == ["A Taste for Blood", "Blood Rage"]


@pytest.mark.parametrize(
    ("names", "setup", "line", "secret"),
    [
        (["Command"], "say hello", "power command on bob", "willpower points"),
        (["Dread Gaze"], "say hello", "power dread gaze on bob", "courage"),
        (["Dagon's Call"], "say hello", "power dagon's call on bob", "willpower"),
        ([], "bob: power majesty", "attack bob", "charisma"),
    ],
)
def test_a_player_cannot_read_an_opponents_number_from_a_difficulty(names, setup, line, secret):
    seen = []
    for dots in (4, 5):
        game = knowing(*names)
        game.play("set bob presence 5", "set bob willpower 5", "set bob stamina 0", setup, f"set bob {secret} {dots}")
        preview = game.view("sam").preview(line, "")
        entry = entry_object(game.table.system, game.play(f"{line} got 0", seat="sam"))
        assert preview.odds is None
        assert entry["difficulty"] is None
        seen.append((preview.text, entry["explanation"], entry["rolls"][0]))
    assert seen[0] == seen[1]
    assert "secret difficulty" in seen[0][0]


def test_an_opponents_own_trait_is_no_open_difficulty():
    bob = WOLF.replace('player = "jo"', "") + 'gifts = [{ name = "Heart of Fury" }]'
    game = knowing("Dagon's Call", bob=bob + '\npowers = [{ name = "Dagon\'s Call" }]')
    game.play("bob: gift heart of fury got 0", "bob: power dagon's call on vic got 0 got 0")
    assert game.log("sam").count("secret difficulty") == 2
    assert "secret difficulty" not in game.log()


@pytest.mark.parametrize("option", ["auto", "failed 3", "diff 3"])
def test_no_option_of_a_players_probes_a_secret_difficulty(option):
    assert "Only the Storyteller" in knowing("Command").refusal(f"power command on bob {option}", seat="sam")


def test_a_werewolf_meets_a_power_with_willpower_for_its_virtues():
    game = knowing("Dread Gaze", "Passion")
    assert game.roll("vic: power dread gaze on wolf got 0").pool.target == 4
    assert game.roll("vic: power passion on wolf got 0").pool.target == 4
    assert game.roll("vic: power majesty", "wolf: attack vic got 0").pool.total == 4


def test_a_power_that_the_sheet_lists_keeps_its_own_pool_and_needs_no_target():
    own = '{ name = "Command", pool = "wits", difficulty = 9 }, { name = "Passion", pool = "wits" }'
    game = knowing(vic=VIC + f"powers = [{own}]")
    assert game.roll("vic: power command").pool.target == 9
    assert game.roll("vic: power command on bob").pool.target == 5
    assert game.roll("vic: power passion").pool.target == 6
    assert game.roll("vic: power passion 8").pool.target == 8
    assert "Add: on NAME" in knowing("Command").refusal("vic: power command")


@pytest.mark.parametrize(("generation", "conditions", "is_unmoved"), [(7, [], True), (8, ["Commanded"], False)])
def test_dominate_fails_on_a_lower_generation_only_once_it_is_rolled(generation, conditions, is_unmoved):
    game = knowing("Command")
    game.play(f"set bob generation {generation}")
    assert not game.view("sam").preview("power command on bob", "").error
    game.play("power command on bob got 3", seat="sam")
    assert game.conditions("bob") == conditions
    assert ("unmoved" in game.log("sam")) is is_unmoved


@pytest.mark.parametrize("power", ["command", "dread gaze"])
def test_a_botch_proofs_the_target_against_that_vampire_for_the_story(power):
    game = knowing("Command", "Dread Gaze")
    game.play(f"vic: power {power} on joe got 0 botch", f"vic: power {power} on joe got 3")
    assert len(game.conditions("joe")) == 1
    game.play("set bob dominate 1", "set bob presence 2", f"bob: power {power} on joe got 3")
    assert len(game.conditions("joe")) == 2
    game.play("end story")
    assert game.conditions("joe") == []


def test_possession_takes_no_vampire_and_ends_for_both():
    game = knowing("Possession")
    entry = game.play("vic: power possession on bob got 5 got 0")
    assert rolls(entry)[1].pool.target == 7
    assert game.who("bob").rating("willpower_points") == 5
    game.play("vic: power possession on joe got 3 got 0 got 1")
    assert game.conditions("joe") == ["Possessed"]
    game.play("power possession off", seat="sam")
    assert game.conditions("joe") == []


def test_a_failure_starts_quell_the_beast_over():
    game = knowing("Quell the Beast")
    game.play(*(f"vic: power quell on joe got {successes}" for successes in (2, 0, 2)))
    assert game.conditions("joe") == ["Being Quelled"]
    assert "Quelled" not in game.log("sam")


@pytest.mark.parametrize(("successes", "awed"), [(0, 0), (1, 1), (2, 2), (3, 3), (5, 3)])
def test_awe_reaches_so_many_with_one_roll(successes, awed):
    game = knowing("Awe")
    assert len(game.play(f"vic: power awe on bob joe wolf got {successes}").rolls) == 1
    assert sum(game.who(name).has("Awed") for name in ("bob", "joe", "wolf")) == awed


def test_voice_of_madness_tests_each_hearer_and_its_user():
    game = knowing("Voice of Madness")
    entry = game.play("vic: power voice on bob wolf joe got 2 got 0 got 5 got 4")
    assert [(roll.pool.who_id, roll.pool.target) for roll in rolls(entry)[1:]] == [("bob", 8), ("vic", 5), ("wolf", 4)]
    assert [game.conditions(name) for name in ("bob", "vic", "wolf", "joe")] == [["Frenzy"], [], ["Frenzy"], []]


@pytest.mark.parametrize(
    ("power", "condition", "successes", "time"),
    [
        ("Entrancement", "Entranced", 1, "1 hour"),
        ("Entrancement", "Entranced", 3, "1 week"),
        ("Entrancement", "Entranced", 5, "1 year"),
        ("The Haunting", "Haunted", 2, "34 hours"),
        ("The Haunting", "Haunted", 5, "3 months"),
        ("The Haunting", "Haunted", 6, "1 year"),
        ("Total Insanity", "Deranged", 4, "1 month"),
        ("Summon", "Summoned", 1, "10 hours"),
    ],
)
def test_successes_set_how_long_a_state_lasts(power, condition, successes, time):
    game = knowing(power)
    game.play(f"vic: power {power} on bob got {successes}")
    ends_at = game.who("bob").condition(condition).ends_at
    game.play(f"pass {time}")
    assert game.view().play.clock == ends_at
    assert game.conditions("bob") == []


def test_majesty_stops_an_attack_or_a_hostile_power_and_its_action_is_spent():
    game = knowing("Majesty")
    game.play("set bob dominate 1", "set bob generation 8", "vic: power majesty", "fight bob=9 joe=5 vic=1")
    assert len(game.play("bob: power command on vic got 0").rolls) == 1
    assert game.conditions("vic") == ["Majesty"]
    assert "no action left" in game.refusal("bob: attack vic")
    game.play("next", "joe: attack vic got 1")
    assert all("courage" not in roll.pool.tags for roll in rolls(game.play("answer none", seat="sam")))


def test_one_who_resists_presence_can_defy_majesty_and_an_entrancement():
    game = knowing("Majesty")
    game.play("vic: power majesty", "vic: power entrancement on bob got 1", "bob: resist presence got 0")
    assert "Entranced" in game.refusal("bob: attack vic")
    assert "attack" in game.roll("bob: resist presence got 1", "bob: attack vic none got 0").pool.tags
    assert game.who("bob").rating("willpower_points") == 3


def test_auspex_above_the_obfuscate_finds_the_unseen_and_a_fight_gives_no_cover():
    game = knowing(vic=VIC + "disciplines = { obfuscate = 2 }")
    game.play("vic: power unseen presence", "set bob auspex 2")
    assert game.refusal("bob: attack vic")
    assert game.play("set bob auspex 3", "bob: attack vic none got 0")
    game.play("vic: power unseen presence off", "fight bob=9 vic=1", "vic: power unseen presence")
    assert not game.who("vic").has("Unseen")


@pytest.mark.parametrize(
    ("generation", "line", "rounds"),
    [(8, "shape bat", 3), (8, "shape bat 3", 1), (13, "horrid form", 2), (8, "horrid form", 0)],
)
def test_a_shape_takes_its_turns_in_a_fight(generation, line, rounds):
    game = knowing("Shape of the Beast", "Horrid Form")
    game.play(f"set vic generation {generation}", "fight vic=9", f"vic: power {line}")
    for _ in range(rounds):
        assert game.who("vic").rating("strength") == 2
        assert game.refusal("vic: move")
        game.play("next")
    assert game.conditions("vic") in (["Shape of the Beast"], ["Horrid Form"])
    assert game.who("vic").rating("strength") != 2


def test_one_shape_ends_another_and_a_beast_works_no_thaumaturgy():
    game = knowing("Horrid Form", "Shape of the Beast", "Blood Rage")
    game.play("vic: power horrid form", "vic: power shape wolf")
    assert game.conditions("vic") == ["Shape of the Beast"]
    assert "thaumaturgy" in game.refusal("vic: power blood rage on bob")


def test_fire_still_burns_mist():
    game = knowing("Mist Form")
    game.play("vic: power mist form", "vic: soak 2 fire")
    assert marks(game, "vic") == (0, 0, 2)


def test_an_attack_with_claws_grows_them_once():
    game = knowing("Feral Claws")
    game.play("attack bob with claws got 0", "attack bob got 0", "power feral claws on bob got 0", seat="sam")
    assert game.who("vic").rating("blood") == 11


def test_a_power_that_attacks_can_be_dodged():
    game = knowing("Taste of Death")
    game.play("fight vic=9 wolf=1")
    game.play("power taste of death 2 on wolf got 2", seat="sam")
    assert game.roll("answer dodge got 2", seat="jo").margin == 0
    assert game.conditions("vic") == []
    assert game.who("vic").rating("blood") == 10


def test_blood_past_the_pool_is_lost_with_blood_of_potency():
    game = knowing("Blood of Potency")
    game.play("vic: power blood of potency got 1", "vic: regain 9 blood")
    assert game.who("vic").rating("blood") == 20
    game.play("pass 1 hour")
    assert game.who("vic").rating("blood") == 15


@pytest.mark.parametrize(
    ("name", "line", "reason"),
    [
        ("Command", "vic: power command on bob joe", "one target"),
        ("Mist Form", "vic: power mist form on bob", "no target"),
        ("Fleshcraft", "vic: power fleshcraft on bob", "Held"),
        ("Cloak the Gathering", "vic: power cloak the gathering on bob joe", "at most 1 target"),
        ("Scorpion's Touch", "vic: power scorpion's touch 3", "at most 2"),
        ("Taste of Death", "vic: power taste of death on bob joe", "one attack"),
        ("Taste of Death", "vic: power taste of death 0 on bob", "at least 1"),
        ("Awe", "joe: resist serpentis", "only if"),
    ],
)
def test_a_use_that_the_power_does_not_allow_is_refused(name, line, reason):
    assert reason in knowing(name).refusal(line)


def test_a_narrated_power_says_what_its_successes_come_to():
    game = knowing("Beckoning", "Apparition")
    assert "half of them come" in game.play("vic: power beckoning got 3").text
    assert "illusions moves" in game.play("vic: power apparition").text


def test_a_power_is_its_own_training_in_a_knowledge():
    assert knowing("Bonecraft").roll("set vic medicine 0", "vic: power bonecraft on bob").pool.total == 2


@pytest.mark.parametrize(
    ("origin", "gift", "cost"),
    [
        ("auspice Ahroun", "Razor Claws", 3),
        ("auspice Theurge", "Razor Claws", 5),
        ("tribe Child of Gaia", "Luna's Armor", 6),
        ("auspice Ahroun", "Luna's Armor", 10),
        ("breed Lupus", "Heightened Senses", 3),
    ],
)
def test_a_gift_is_cheaper_for_those_who_are_taught_it(origin, gift, cost):
    game = knowing()
    game.play("award 20", f"set wolf {origin}", f"learn wolf gift {gift}")
    assert game.who("wolf").get("experience", "spent") == cost


def test_learning_a_gift_checks_rank():
    game = knowing()
    game.play("award 50")
    assert "needs Rank 3, and Wolf has 2" in game.refusal("learn wolf gift silver claws", seat="jo")
    assert "needs Rank 4" in game.refusal("learn wolf gift Howl level 4", seat="jo")
    game.play("set wolf rank 3")
    game.play("learn wolf gift silver claws", seat="jo")
    assert game.who("wolf").item("gifts", "Silver Claws")
    assert "only a werewolf" in game.refusal("learn vic power razor claws cost 1")
    assert "needs Presence 5" in game.refusal("learn vic power majesty cost 1")


def test_a_sheet_with_no_rank_learns_the_first_rank():
    game = knowing(wolf='kind = "werewolf"\nplayer = "jo"')
    game.play("award 50", "learn wolf gift razor claws")
    assert "needs Rank 2" in game.refusal("learn wolf gift true fear")
