import pytest

from gloaming.engine.model.errors import Refusal
from gloaming.engine.systems.nwod import SYSTEM
from support.nwod import VAMPIRE, game, person


@pytest.mark.parametrize(
    ("key", "rating", "cost"),
    [
        ("strength", 3, 15),
        ("brawl", 2, 6),
        ("resources", 3, 6),
        ("humanity", 8, 24),
        ("auspex", 2, 10),
        ("dominate", 2, 14),
        ("blood_potency", 2, 16),
        ("willpower_dots", 4, 8),
    ],
)
def test_a_dot_costs_its_new_rating_times_its_rate(key, rating, cost):
    who = game(mike=person(f"{VAMPIRE}\nclan = 'Mekhet'")).who("mike")
    assert SYSTEM.xp_cost(who, who.field(key), rating) == cost


def test_items_have_costs_and_willpower_cannot_pass_its_attributes():
    who = game().who("mike")
    assert [SYSTEM.xp_item_cost(who, kind, {"name": "Any", "level": 3}) for kind in ("specialties", "rituals")] == [
        3,
        6,
    ]
    with pytest.raises(Refusal, match="lost Willpower dot"):
        SYSTEM.xp_cost(who, who.field("willpower_dots"), 5)


@pytest.mark.parametrize(
    ("sheet", "spent", "fits"),
    [
        (person(wits=4, strength=3), "5/4/3", True),
        (person(wits=5, resolve=1, intelligence=1, strength=3), "5/4/3", True),
        (person(wits=4, strength=4), "5/5/3", False),
        (person(VAMPIRE, wits=4, strength=4), "5/5/3", True),
    ],
)
def test_the_attribute_spread_counts_a_fifth_dot_twice_and_a_clans_dot(sheet, spent, fits):
    spread = SYSTEM.spreads(game(mike=sheet).who("mike"))[1]
    assert (spread.spent, spread.fits) == (spent, fits)


def test_willpower_follows_its_attributes_while_a_dot_is_lost_and_once_it_is_bought_back():
    table = game()
    for line, dots in [
        ("set mike willpower dots 3", 3),
        ("set mike resolve 3", 4),
        ("award mike 8", 4),
        ("raise mike willpower dots", 5),
        ("set mike composure 4", 7),
        ("set mike willpower dots 9", 9),
    ]:
        table.play(line)
        assert table.who("mike").rating("willpower") == dots
        assert table.who("mike").ceiling("willpower") == dots


def test_a_lost_dot_takes_its_point_with_it():
    table = game()
    table.play("set mike willpower 3", "set mike lost willpower 2")
    assert table.who("mike").rating("willpower") == 2


def test_the_identity_step_names_what_is_chosen_and_what_is_usual():
    step = SYSTEM.spreads(game(mike=person(f"{VAMPIRE}\nvice = 'Envy'")).who("mike"))[0]
    assert (step.spent, step.usual, step.fits) == ("Envy", "a Virtue, a Vice and a Clan", False)


def test_the_attribute_step_counts_the_clans_dot_as_a_number():
    step = SYSTEM.spreads(game(mike=person(VAMPIRE, wits=4, strength=3)).who("mike"))[1]
    assert "0 of 1 more" in step.todo
