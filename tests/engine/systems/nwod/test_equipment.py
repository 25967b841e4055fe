"""Blast areas, silver, bows and buying."""

import pytest

from support.nwod import SAM, SEEN, carrying, dice, game, health, person


@pytest.mark.parametrize(("words", "lethal"), [("", 4), ("distance 2", 4), ("distance 3", 0), ("distance 3 area 6", 4)])
def test_a_blast_reaches_half_its_area(words, lethal):
    table = game()
    table.play(f"blast dynamite guard {words}")
    assert health(table, "guard") == (0, lethal, 0)


def test_each_target_can_have_a_distance():
    table = game(dog=person(SEEN))
    table.play("blast dynamite guard, dog distance 9 1")
    assert health(table, "guard") == (0, 0, 0)
    assert health(table, "dog") == (0, 4, 0)
    assert "one for each" in table.refusal("blast dynamite guard, dog distance 1 2 3")


@pytest.mark.parametrize(("cover", "lethal"), [("barely", 3), ("partially", 2), ("substantially", 1), ("fully", 0)])
def test_cover_lessens_a_blast(cover, lethal):
    table = game()
    table.play(f"guard: cover {cover}", "blast dynamite guard")
    assert health(table, "guard") == (0, lethal, 0)


@pytest.mark.parametrize(("yards", "lethal"), [(2, 4), (3, 0)])
def test_a_thrower_who_stands_too_near_is_caught(yards, lethal):
    table = game()
    table.play(f"mike: bomb dynamite guard yards {yards} got 1")
    assert health(table, "guard") == (0, 4, 0)
    assert health(table, "mike") == (0, lethal, 0)


@pytest.mark.parametrize(
    ("kind", "weapon", "marks"),
    [("werewolf", "Silver Knife", (0, 0, 2)), ("werewolf", "Knife", (0, 2, 0)), ("vampire", "Silver Knife", (0, 2, 0))],
)
def test_silver_is_aggravated_to_a_werewolf_alone(kind, weapon, marks):
    table = game(mike=person(SAM, weaponry=2, more=carrying(weapon)), guard=person(f"{SEEN}\nkind = '{kind}'"))
    table.play("mike: attack guard dice 8 8 2")
    assert health(table, "guard") == marks


@pytest.mark.parametrize(("bow", "short", "size"), [("Bow", 27, 6), ("Compound Bow", 36, 7)])
def test_a_bows_range_comes_from_the_archer(bow, short, size):
    table = game(mike=person(SAM, firearms=2, athletics=2, more=carrying(bow)))
    assert [dice(table, f"mike: attack guard yards {yards} got 0") for yards in (short, short + 1)] == [size, size - 2]


def test_buying_takes_resources_of_the_cost():
    table = game(mike=person(SAM, merits={"resources": 2}))
    table.play("buy shotgun", seat="sam")
    assert table.who("mike").item("weapons", "Shotgun")["damage"] == 4
    assert "already" in table.refusal("buy shotgun", seat="sam")
    assert "takes Resources 3" in table.refusal("buy assault rifle", seat="sam")
    table.play("force mike: buy assault rifle", "fight mike guard")
    assert table.who("mike").item("weapons", "Assault Rifle")
    assert "in a fight" in table.refusal("buy knife", seat="sam")
