"""What each stock Merit and Discipline does to the numbers, and that they go back when it ends."""

import pytest

from gloaming.engine.effects.words import source_tables
from gloaming.engine.systems.nwod import SYSTEM
from support.nwod import SAM, SEEN, VAMPIRE, carrying, game, health, person

SKILLS = {"brawl": 4, "weaponry": 3, "athletics": 1, "survival": 1, "persuasion": 1, "dexterity": 3}


def rolls(line, *first):
    """The pool is entered as eights, so the successes are its size. One more face than it has would be refused."""

    def measure(table, size):
        roll = table.roll(*first, f"{line} dice {'8 ' * size}")
        table.play(*["undo"] * (len(first) + 1))
        assert roll.pool.total == roll.successes
        return roll.successes

    return measure


def rating(key):
    return lambda table, expected: table.who("mike").rating(key)


def boxes(table, expected):
    return table.who("mike").track().boxes


def heals_in(minutes, kind):
    """The wounds that are left of one, after that long."""

    def measure(table, expected):
        table.play(f"damage mike 1 {kind}", f"pass {minutes} minutes")
        left = table.who("mike").track().filled
        table.play("undo", "undo")
        return left

    return measure


def dodging(table, expected):
    table.play("condition mike dodging")
    pool = table.roll("guard: attack mike got 0").pool
    table.play("undo", "undo")
    return -pool.dice_from("defense")


def table_of(top="", **traits):
    mike = person(f"{SAM}\n{top}", **SKILLS, **traits, more=carrying("Knife"))
    return game(mike=mike, guard=person(SEEN, brawl=5, strength=5))


# The Merit, its dots, what is measured, and that without it and with it.
MERITS = [
    ("Ambidextrous", 3, rolls("mike: attack guard offhand"), 2, 4),
    ("Brawling Dodge", 1, dodging, 4, 6),
    ("Danger Sense", 2, rolls("mike: surprise"), 4, 6),
    ("Eidetic Memory", 2, rolls("mike: remember"), 4, 6),
    ("Fast Reflexes", 2, rating("initiative"), 5, 7),
    ("Fleet of Foot", 3, rating("speed"), 10, 13),
    ("Giant", 4, boxes, 7, 8),
    ("Iron Stamina", 2, rolls("mike: wits+resolve", "damage mike 6"), 1, 3),
    ("Iron Stomach", 2, rolls("mike: forage"), 3, 5),
    ("Natural Immunity", 1, rolls("mike: resist-disease"), 4, 6),
    ("Quick Healer", 4, heals_in(8, "bashing"), 1, 0),
    ("Quick Healer", 4, heals_in(24 * 60, "lethal"), 1, 0),
    ("Quick Healer", 4, heals_in(4 * 24 * 60, "aggravated"), 1, 0),
    ("Strong Back", 1, rolls("mike: lift"), 4, 5),
    ("Strong Lungs", 3, rolls("mike: hold-breath"), 2, 4),
    ("Toxin Resistance", 2, rolls("mike: resist-poison"), 4, 6),
    ("Toxin Resistance", 2, rolls("poison mike bleach"), 4, 6),
    ("Weaponry Dodge", 1, dodging, 4, 5),
]
# These count only when the line names them.
OFFERED = [
    ("Fame", 2, "mike: manipulation+persuasion", 3, 5),
    ("Fighting Finesse", 2, "mike: attack guard", 4, 5),
    ("Striking Looks", 2, "mike: presence+persuasion", 3, 4),
    ("Striking Looks", 4, "mike: presence+persuasion", 3, 5),
]
# Each at 2 dots.
DISCIPLINES = [
    ("Celerity", rolls("guard: attack mike"), 8, 6),
    ("Celerity", rating("initiative"), 5, 7),
    ("Resilience", rolls("mike: stamina"), 2, 4),
    ("Resilience", boxes, 7, 9),
    ("Vigor", rolls("mike: attack guard"), 4, 6),
    ("Vigor", rating("speed"), 10, 12),
]
WITHOUT_A_NUMBER = {"Quick Draw"}


@pytest.mark.parametrize(("name", "dots", "measure", "without", "held"), MERITS)
def test_a_merit_changes_its_number_while_it_is_held(name, dots, measure, without, held):
    table = table_of()
    assert measure(table, without) == without
    table.play(f"add mike merit {name} {dots}")
    assert measure(table, held) == held
    table.play(f"remove mike merit {name}")
    assert measure(table, without) == without


@pytest.mark.parametrize(("name", "dots", "line", "plain", "taken"), OFFERED)
def test_an_offered_merit_counts_when_it_is_named(name, dots, line, plain, taken):
    table = table_of()
    table.play(f"add mike merit {name} {dots}")
    assert rolls(f"{line} {name}")(table, taken) == taken
    assert rolls(line)(table, plain) == plain


@pytest.mark.parametrize("ending", ["end scene", "mike: power {} off"])
@pytest.mark.parametrize(("name", "measure", "off", "on"), DISCIPLINES)
def test_a_discipline_changes_its_number_for_a_vitae(name, measure, off, on, ending):
    table = table_of(VAMPIRE, disciplines={name.lower(): 2})
    assert measure(table, off) == off
    table.play(f"mike: power {name}")
    assert measure(table, on) == on
    assert table.who("mike").rating("vitae") == 9
    table.play(ending.format(name))
    assert measure(table, off) == off
    assert table.conditions("mike") == []


def test_no_merit_or_power_lacks_a_case_or_a_description():
    tables = SYSTEM.tables()
    held = (name for name in source_tables(tables.schema) if name not in ("conditions", "kinds"))
    rows = [row for name in held for row in tables[name].rows if "effects" in row or "use" in row]
    assert {row["name"] for row in rows} == {case[0] for case in (*MERITS, *OFFERED, *DISCIPLINES)} | WITHOUT_A_NUMBER
    assert all(row["about"] for row in rows)


def test_a_value_that_the_sheet_writes_out_has_allowed_for_its_merit():
    merits = {"fast_reflexes": 2, "fleet_of_foot": 1, "giant": 4}
    mike = table_of("initiative = 7\nspeed = 11\nsize = 6", merits=merits).who("mike")
    assert [mike.rating(key) for key in ("initiative", "speed", "size")] == [7, 11, 6]


def test_resilience_turns_its_dots_of_aggravated_damage_to_lethal():
    table = table_of(VAMPIRE, disciplines={"resilience": 2})
    table.play("mike: power resilience", "burn mike bonfire heat torch")
    assert health(table, "mike") == (0, 2, 1)
    table.play("burn mike torch")
    assert health(table, "mike") == (0, 2, 2)
    assert "once a scene" in table.refusal("mike: power resilience")


def test_wounds_in_the_boxes_of_resilience_worsen_the_rest_when_it_ends():
    table = table_of(VAMPIRE, disciplines={"resilience": 2})
    table.play("mike: power resilience", "damage mike 9 bashing", "end scene")
    assert health(table, "mike") == (5, 2, 0)


@pytest.mark.parametrize("line", ["power celerity 3", "quicken 3"])
def test_celerity_can_be_paid_for_several_turns(line):
    table = table_of(VAMPIRE, disciplines={"celerity": 1})
    table.play("fight mike=9 guard=1", f"mike: {line}", "next", "next")
    assert table.who("mike").rating("vitae") == 7
    assert table.conditions("mike") == ["Quickened"]
    assert "a turn" in table.refusal("mike: boost")
    table.play("next", "next")
    assert table.conditions("mike") == ["Quickened"]
    table.play("next", "next", "mike: boost")
    assert table.conditions("mike") == ["Surging Strength"]


def test_the_bare_name_of_a_discipline_rolls_it():
    assert table_of(VAMPIRE, disciplines={"celerity": 2}).roll("mike: celerity dice 8 2").successes == 1


def test_ritual_uses_one_of_the_sheets_rituals():
    mike = person(f"{SAM}\n{VAMPIRE}\nrituals = [{{ name = 'Ward' }}]")
    table = game(mike=mike, pack="[[powers]]\nname = 'Ward'\nuse = { cost = { vitae = 1 }, pool = 'wits' }")
    assert table.roll("mike: ritual ward dice 8 8").successes == 2
    assert table.who("mike").rating("vitae") == 9


def test_the_players_do_not_learn_an_opponents_discipline():
    table = game(guard=person(f"{SEEN}\n{VAMPIRE}", disciplines={"resilience": 2, "vigor": 3}))
    table.play("guard: power resilience", "guard: power vigor", "burn guard torch", "guard: attack mike", "end scene")
    assert not [word for word in ("Resilience", "Hardened", "Vigor") if word in table.log("sam")]
