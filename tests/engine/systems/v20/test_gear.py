import pytest

from gloaming.engine.sheet.gear import unknown_gear
from gloaming.engine.systems.v20.weapons import weapon_named
from support.v20 import ANA, ROOK, marks, rolls, table


def damage_dice(game, line, seat=""):
    return rolls(game.play(f"{line} got 1", seat=seat))[1].pool.total


@pytest.mark.parametrize(
    "lines",
    [
        ["add ana weapon silver knife", "ana: attack storm with silver knife"],
        ["ana: attack storm with silver dagger"],
        ["ana: draw silver sword", "ana: attack storm"],
        ["add rook weapon silver knife", "rook: attack storm with dagger"],
        ["ana: attack storm with klaive"],
    ],
)
def test_silver_is_known_by_its_name(lines):
    game = table()
    game.play("set storm form crinos", *lines[:-1], f"{lines[-1]} none got 1 got 1")
    assert marks(game, "storm") == (0, 0, 1)


@pytest.mark.parametrize(
    ("name", "ability"),
    [("revolver", "firearms"), ("hunting rifle", "firearms"), ("throwing axe", "athletics"), ("claws", "brawl")],
)
def test_a_weapon_is_rolled_by_its_usual_name(name, ability):
    game = table()
    assert ability in game.roll(f"rook: attack guard with {name} got 0").pool.tags
    assert ability in game.roll(f"add rook weapon {name}", "rook: attack guard got 0").pool.tags


@pytest.mark.parametrize("word", ["pistol", "gun", "heavy"])
@pytest.mark.parametrize("seat", ["", "sam"])
def test_a_loose_word_means_the_weapon_that_is_carried(word, seat):
    game = table(ana=ANA.replace("Light pistol", "Heavy pistol"))
    assert damage_dice(game, f"ana: attack guard with {word}", seat) == 5


def test_a_player_gets_no_weapon_by_another_name():
    game = table()
    assert damage_dice(game, "attack guard with dagger", "sam") == 4
    assert "no weapon" in game.refusal("attack guard with katana", seat="sam")
    assert "no weapon" in game.refusal("draw silver knife", seat="sam")


def test_a_split_turn_takes_the_usual_names():
    assert table().play("fight ana=9 rook=1", "ana: multiple attack with handgun, dodge")


def test_a_weapon_taken_off_the_sheet_leaves_the_hand():
    game = table()
    game.play("ana: draw light pistol", "remove ana weapon light pistol")
    assert weapon_named(game.who("ana"))["name"] == "Knife"


@pytest.mark.parametrize(
    ("name", "rating"), [("heavy armor", 5), ("Full riot gear", 5), ("Class 3", 3), ("Armored T-shirt", 2)]
)
def test_armour_is_found_by_its_usual_names(name, rating):
    game = table(cop=f'kind = "mortal"\narmour = [{{ name = "{name}" }}]')
    assert game.roll("cop: soak 9 lethal").pool.total == rating


def test_gear_in_no_table_and_with_no_numbers_is_pointed_out():
    gear = 'weapons = [{ name = "Zzyzx" }, { name = "Cane", damage = 1 }]\narmour = [{ name = "Barrel" }]'
    weapon, armour = (doubt for _, doubt in unknown_gear(table(cop=ROOK + gear).who("cop")))
    assert "Dexterity + Melee" in weapon
    assert "Barrel" in armour
