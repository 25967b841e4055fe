import pytest

from support.v5 import choices, duel, hunger, planned, wounds

POWERS = """
disciplines = { presence = 1, dominate = 1, protean = 2 }
powers = [{ name = "Dread Gaze" }, { name = "Feral Weapons" }, { name = "Compel" }]
"""
SIREN = f"hidden = false\nhunger = 0\n{POWERS}"


@pytest.mark.parametrize(
    ("approach", "traits"),
    [
        ("", ["charisma", "persuasion"]),
        ("deceive", ["manipulation", "subterfuge"]),
        ("intimidate", ["manipulation", "intimidation"]),
        ("command", ["charisma", "leadership"]),
        ("read", ["wits", "insight"]),
        ("probe", ["intelligence", "investigation"]),
    ],
)
def test_each_approach_has_its_pool(approach, traits):
    assert [term.role for term in planned(duel(), f"sway rook {approach}").terms] == traits


@pytest.mark.parametrize(
    ("faces", "told", "prompts"),
    [
        ("6 2 6 6", "gives Mara nothing", []),
        ("6 2 6 2", "no concession", []),
        ("6 6 6 2", "small concession", [4]),
        ("6 6 2 2", "meaningful concession", [6]),
        ("10 10 2 2", "decisive concession", [6, 6]),
    ],
)
def test_the_margin_sets_the_concession(faces, told, prompts):
    game = duel()
    assert told in game.play(f"sway rook dice {faces}").text
    assert list(map(len, choices(game))) == prompts


def test_a_player_chooses_how_to_resist_and_what_to_concede():
    game = duel("next", "sway mara intimidate +1 dice 6 6")
    game.play("answer resist dice 2 2 2 2", "answer lose face", seat="sam")
    assert game.conditions("mara") == ["Humbled"]


def test_a_concession_may_be_a_debt():
    assert duel("concede debt to rook").who("mara").item("debts", "To Rook")["note"] == "a concession"


@pytest.mark.parametrize(
    ("pressure", "dice", "left"),
    [("fear", 4, "Panicked"), ("compulsion", 2, "Influenced"), ("despair", 4, "Withdrawn")],
)
def test_failing_to_withstand_leaves_a_condition(pressure, dice, left):
    assert duel(f"withstand {pressure} dice {'2 ' * dice}").conditions("mara") == [left]


def test_a_power_takes_the_major_action_and_its_rouse_check():
    game = duel("power feral weapons dice 3", mara=POWERS)
    assert hunger(game) == 1
    assert game.conditions("mara") == ["Feral Weapons", "Clawed"]
    assert "no major action" in game.refusal("aim")
    game.play("next", "next", "attack rook with claws passive dice 6 6 2")
    assert wounds(game, "rook") == (0, 2)


def test_blood_potency_adds_to_discipline_pools():
    game = duel("set mara blood potency 4", mara=POWERS)
    assert [planned(game, line).total for line in ("charisma+presence", "influence rook with presence")] == [5, 5]


def test_only_a_free_power_works_at_hunger_five():
    game = duel("set mara hunger 5", mara=POWERS)
    assert "Hunger 5" in game.refusal("power dread gaze on rook")
    game.play("power compel on rook dice 6 6 2 2 2")
    assert game.conditions("rook") == ["Influenced"]


def test_an_influence_is_recorded_with_its_way_out_and_willpower_ends_it():
    game = duel(fight=False, siren=SIREN)
    game.play('siren: influence mara with dread gaze by "a stare" effect "Runs for the door" escape "Daylight"')
    assert "by a stare" in game.view("sam").prompts[0].text
    game.play("answer resist dice 6 6 6 2 2 2 7")
    held = game.who("mara").condition("Influenced")
    assert held.note == "Runs for the door"
    assert held.ends.split(",")[0] == "Daylight"
    assert game.conditions("mara") == ["Influenced", "Panicked", "Cowed"]
    assert "Dread" not in game.log("sam")
    game.play("answer defy", seat="sam")
    assert game.conditions("mara") == []
    assert wounds(game, "mara", "willpower") == (1, 0)


def test_willpower_only_weakens_a_critical_influence():
    game = duel("siren: influence mara with compel passive dice 10 10", "mara: defy", fight=False, siren=SIREN)
    assert game.conditions("mara") == ["Influenced"]
    game.play("mara: defy")
    assert game.conditions("mara") == []
    assert wounds(game, "mara", "willpower") == (2, 0)


def test_a_command_is_resisted_with_the_better_pool():
    game = duel("set rook investigation 3", mara=POWERS)
    assert game.play("influence rook with dominate").rolls[1].roll.pool.total == 4


@pytest.mark.parametrize(("line", "dice"), [("frenzy", 4), ("withstand fear", 4), ("composure + resolve", 2)])
def test_being_humbled_hinders_only_social_rolls(line, dice):
    assert duel("condition mara humbled").roll(f"mara: {line}").pool.total == dice


def test_a_player_cannot_count_an_opponents_dots_with_a_power_of_their_own_making():
    game = duel("add mara power Pry resist stamina pool charisma", "add mara power compel", fight=False)
    assert game.play("influence rook with compel", seat="sam").rolls
    assert not game.play("influence rook with pry", seat="sam").rolls
    assert game.play("answer allow").rolls[1].roll.pool.total == 7
