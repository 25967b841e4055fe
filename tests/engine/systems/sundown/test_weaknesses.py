"""Silver, wood and iron, and what suppresses a monster's magic."""

import pytest

from support import Game

WEAKNESSES = {
    "vampire": "wooden",
    "animate": "wooden",
    "spirit": "wooden",
    "werewolf": "silver",
    "witch": "silver",
    "leviathan": "iron",
    "transhuman": "iron",
    "mortal": "",
}
SUPPRESSED_BY = {
    "vampire": "Sunlit",
    "spirit": "Sunlit",
    "leviathan": "Sunlit",
    "witch": "Drenched",
    "transhuman": "Drenched",
    "werewolf": "Liquored",
    "animate": "Liquored",
}


def against(kind, sheet="", powers=(), **settings):
    """Ann has 3 dice against a threshold of 1, and Bob soaks with 1."""
    ann = "player = 'sam'\nattributes = { strength = 3, agility = 3 }"
    listed = ", ".join(f"{{ name = '{name}' }}" for name in powers)
    return Game("sundown", ann=ann, bob=f"kind = '{kind}'\nhidden = false\npowers = [{listed}]\n{sheet}", **settings)


def marks(game):
    return game.who("bob").track().marks


@pytest.mark.parametrize("material", ["silver", "iron", "wooden"])
@pytest.mark.parametrize(("kind", "weakness"), WEAKNESSES.items())
def test_each_kind_takes_aggravated_damage_from_its_weakness_alone(kind, weakness, material):
    game = against(kind)
    game.play(f"ann: attack bob with {material} knife dice 5 1 1 1")
    assert marks(game) == ((0, 0, 3) if material == weakness else (0, 3, 0))


@pytest.mark.parametrize(
    ("weapon", "kind", "is_aggravated"),
    [
        ("'knife'", "leviathan", True),
        ("'silver knife'", "leviathan", False),
        ("'stake'", "vampire", True),
        ("'bat'", "vampire", False),
        ("'wooden bat'", "vampire", True),
        ("'pistol'", "transhuman", False),
        ("'silver revolver'", "werewolf", True),
        ("'steel pipe', damage = 2", "transhuman", True),
        ("'heirloom', damage = 2, made_of = 'silver'", "witch", True),
    ],
)
def test_a_weapon_is_of_what_its_row_its_name_or_its_sheet_says(weapon, kind, is_aggravated):
    game = Game(
        "sundown", ann=f"weapons = [{{ name = {weapon} }}]\nattributes = {{ strength = 3 }}", bob=f"kind = '{kind}'"
    )
    game.play("ann: attack bob got 1 got 0")
    assert game.who("bob").track().filled > 0
    assert (marks(game)[2] > 0) == is_aggravated


@pytest.mark.parametrize("line", ["wound bob 2 silver", "wound bob 2 normal silver", "bob: soak 2 silver melee dice 1"])
def test_damage_from_no_attack_can_be_of_a_material(line):
    game = against("werewolf")
    game.play(line)
    assert marks(game) == (0, 0, 3)


@pytest.mark.parametrize(
    ("power", "with_iron", "with_wood"),
    [("Flesh of Marble", 7, 3), ("Giant Size", 10, 9), ("Patience of the Mountains", 3, 1), ("Force Field", 8, 4)],
)
def test_a_weakness_gets_past_the_soak_of_magic_but_not_its_strength(power, with_iron, with_wood):
    game = against("vampire", powers=[power])
    game.play(f"bob: power {power}")
    assert game.roll("bob: soak 1 iron got 9").pool.total == with_iron
    assert game.roll("bob: soak 1 wood got 9").pool.total == with_wood


@pytest.mark.parametrize(("weapon", "after"), [("knife", (0, 0, 0)), ("stake", (0, 0, 3))])
def test_only_its_weakness_touches_a_ghost_whatever_the_attackers_is(weapon, after):
    game = against("spirit", powers=["Empty Body"])
    game.play(f"ann: attack bob with {weapon} dice 5 1 1 1")
    assert marks(game) == after


def test_a_packs_kind_has_the_weakness_of_the_one_that_it_is_like():
    game = against("fey", pack="kinds = [{ name = 'fey', like = 'transhuman' }]")
    game.play("wound bob 1 steel")
    assert marks(game) == (0, 0, 1)


def test_a_player_does_not_read_what_an_opponent_is_weak_to():
    game = against("werewolf", "disciplines = { fortitude = 1 }")
    game.play("add ann weapon silver knife")
    text = game.play("attack bob dice 5 1 1", seat="sam").text
    assert "Silver" not in text
    assert "Fortitude" not in text


@pytest.mark.parametrize("exposure", ["Sunlit", "Drenched", "Liquored"])
@pytest.mark.parametrize(("kind", "suppressor"), SUPPRESSED_BY.items())
def test_each_kind_is_suppressed_by_one_thing(kind, suppressor, exposure):
    game = against(kind, "potency = 2\nattributes = { logic = 8 }")
    game.play(f"condition bob {exposure}")
    potency, dice = (0, 6) if exposure == suppressor else (2, 8)
    assert game.who("bob").rating("potency") == potency
    assert game.roll("bob: logic dice" + " 5" * dice).successes == dice
    assert game.roll(f"clear bob {exposure}", "bob: logic dice" + " 5" * 8).successes == 8


@pytest.mark.parametrize("line", ["power vigor", "power command on ann", "celerity", "power celerity", "spend 1"])
def test_a_suppressed_monster_spends_no_power_points_and_no_action_on_a_power(line):
    game = against("vampire", powers=["Vigor", "Command", "Quickness"])
    game.play("everywhere sunlit")
    assert "Sunlit" in game.refusal(f"bob: {line}")


def test_what_was_paid_for_waits_while_a_monster_is_suppressed():
    game = against("vampire", "edge = 1", powers=["Vigor", "Quickness", "Supernatural Senses"])
    game.play("bob: power vigor 2", "bob: celerity", "condition bob sunlit")
    game.play("bob: power supernatural senses", "bob: spend edge")
    assert game.who("bob").rating("strength") == 2
    assert game.who("bob").value("passes") == 1
    assert game.roll("ann: attack bob got 0").pool.target == 1
    game.play("clear bob sunlit")
    assert game.who("bob").rating("strength") == 4
    assert game.who("bob").value("passes") == 2
    assert game.who("bob").rating("power") == 8


def test_a_suppressed_attacker_still_meets_the_targets_powers():
    game = against("witch", powers=["Quickness"])
    game.play("bob: celerity", "everywhere sunlit")
    assert game.roll("ann: attack bob got 0").pool.target == 2
