import pytest

from gloaming.engine.sheet.gear import unknown_gear
from gloaming.engine.systems.nwod import SYSTEM, gear
from support.nwod import SAM, SEEN, carrying, dice, game, health, person


@pytest.mark.parametrize(
    ("name", "ratings"),
    [
        ("Reinforced/thick clothing", (1, 0)),
        ("Kevlar vest (thin)", (1, 2)),
        ("Full riot gear", (3, 4)),
        ("Leather (hard)", (1, 0)),
        ("chain mail", (2, 1)),
        ("plate armor", (3, 2)),
    ],
)
def test_armour_is_known_by_the_rulebooks_name(name, ratings):
    table = game()
    table.play(f"add guard armour {name}")
    worn = gear.worn_armour(table.who("guard"))
    assert (worn["general"], worn["ballistic"]) == ratings


@pytest.mark.parametrize(
    ("carried", "typed", "total"),
    [
        ("Club (wood)", "club", 4),
        ("revolver", "light revolver", 6),
        ("Light Revolver", "revolver", 6),
        ("Light Pistol", "handgun", 6),
        ("Heavy Pistol", "pistol", 6),
        ("Great Ax", "axe", 6),
        ("silver knife", "silver dagger", 3),
        ("wooden stake", "stake", 3),
        ("improvised club", "club", 3),
        ("Bow", "longbow", 6),
        ("Sword", "fists", 2),
    ],
)
def test_a_weapon_is_known_by_its_usual_names(carried, typed, total):
    table = game(mike=person(SAM, brawl=2, weaponry=2, firearms=2, more=carrying("Sap", carried)))
    assert dice(table, f"mike: attack guard with {typed} got 0") == total
    table.play(f"mike: draw {typed}")
    assert dice(table, "mike: attack guard got 0") == total
    assert not list(unknown_gear(table.who("mike")))


def test_a_name_that_fits_two_weapons_or_none_is_refused():
    table = game(mike=person(SAM, more=carrying("Light Pistol", "Heavy Pistol")))
    assert "pistol" in table.refusal("mike: attack guard with pistol")
    assert "dagger" in table.refusal("mike: attack guard with dagger")


def test_gear_in_no_table_is_pointed_out_unless_it_has_numbers():
    table = game(mike=person(more=carrying("Zzyzx", armour="Barrel") + "[[weapons]]\nname = 'Chair'\ndamage = 2"))
    assert [path[0] for path, _ in unknown_gear(table.who("mike"))] == ["weapons", "armour"]


@pytest.mark.parametrize("name", ["weapons", "armour", "sins", "explosives", "poisons", "electricity"])
def test_each_alias_finds_its_own_row(name):
    table = SYSTEM.tables({})[name]
    for row in table.rows:
        for alias in row.get("aliases", ()):
            assert table.find(alias) is row


@pytest.mark.parametrize(
    ("deed", "total"), [("shoplifting", 4), ("arson", 3), ("murder", 2), ("serial murder", 2), ("mass murder", 2)]
)
def test_a_sin_is_known_by_the_rulebooks_example(deed, total):
    assert dice(game(), f"mike: sin {deed} got 1") == total


@pytest.mark.parametrize(
    ("line", "marks"),
    [
        ("shock guard wall socket", (4, 0, 0)),
        ("burn guard torch heat bunsen burner", (0, 3, 0)),
        ("burn guard torch heat molten metal", (0, 4, 0)),
        ("poison guard drug/alcohol abuse 5 unresisted", (0, 5, 0)),
        ("blast molotov cocktail guard", (2, 0, 0)),
        ("blast single destructive guard", (0, 4, 0)),
    ],
)
def test_a_hazard_is_known_by_the_rulebooks_name(line, marks):
    table = game()
    table.play(line)
    assert health(table, "guard") == marks


def test_a_player_carries_an_explosive_under_any_of_its_names():
    items = "[[equipment]]\nname = 'Molotov cocktails'\n[[equipment]]\nname = 'Stun grenades'"
    table = game(mike=person(SAM, more=items), guard=person(SEEN))
    assert table.play("bomb incendiary guard", seat="sam").rolls
    assert "has no Shredding" in table.refusal("bomb shrapnel grenade guard", seat="sam")
