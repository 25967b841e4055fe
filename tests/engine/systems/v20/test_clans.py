"""Each clan's weakness, and Paths."""

import pytest

from gloaming.engine.systems.v20 import SYSTEM
from support.v20 import marks, rolls, table


def of_clan(clan, *lines):
    game = table()
    game.play("set ana blood 5", f"set ana clan {clan}", *lines)
    return game


def rows_of(game, name, seat=""):
    return {row.label: row for band in game.view(seat).sheet(name).bands for block in band for row in block.rows}


def lethal(name):
    return lambda game, entry: marks(game, name)[1]


def dice(game, entry):
    return rolls(entry)[0].pool.total


def conditions(game, entry):
    return [held.title for held in game.who("ana").conditions]


def bond_steps(game):
    return game.who("ana").get("memory", "bonds")


def is_told(words):
    return lambda game, entry: words in entry.text


# The lines, what to look at, and what that is with the weakness and without it.
WEAKNESSES = {
    "Assamite": (["ana: feed rook 2"], lethal("ana"), 2, 0),
    "Brujah": (["ana: frenzy dice 7 7 7"], lambda game, entry: rolls(entry)[0].successes, 0, 3),
    "Followers of Set": (["ana: soak 1 sunlight"], lambda game, entry: marks(game, "ana")[2], 3, 1),
    "Gangrel": (
        ["ana: frenzy got 0", "end scene", "ana: fear got 0", "ana: frenzy got 0", "end scene"],
        conditions,
        ["Animal Features 2"],
        [],
    ),
    "Giovanni": (["ana: feed on guard 2"], lethal("guard"), 4, 2),
    "Lasombra": (["ana: wake"], is_told("reflection"), True, False),
    "Malkavian": (["ana: wake"], is_told("derangement"), True, False),
    "Nosferatu": (["ana: appearance + subterfuge"], dice, 2, 3),
    "Ravnos": (["ana: weakness got 0"], conditions, ["Indulging a Vice"], None),
    "Toreador": (["ana: weakness dice 5 5 5"], conditions, ["Enraptured"], None),
    "Tremere": (["ana: feed from rook"], lambda game, entry: bond_steps(game), {"rook": 2}, {"rook": 1}),
    "Tzimisce": (["ana: weakness", "ana: manipulation + subterfuge dice 6 6 6"], dice, 3, None),
    "Ventrue": (
        ["condition guard wrong blood", "ana: feed guard 2"],
        lambda game, entry: game.who("ana").rating("blood"),
        5,
        7,
    ),
    "Caitiff": (
        ["set ana auspex 1", "award ana 20", "raise ana auspex"],
        lambda game, entry: game.who("ana").get("experience", "spent"),
        6,
        7,
    ),
}


@pytest.mark.parametrize("clan", WEAKNESSES)
def test_a_clan_has_its_weakness(clan):
    lines, seen, weak, sound = WEAKNESSES[clan]
    game = of_clan(clan)
    assert seen(game, game.play(*lines)) == weak
    assert rows_of(game, "ana")["Weakness"].text
    if sound is not None:
        game = of_clan("Salubri")
        assert seen(game, game.play(*lines)) == sound


def test_every_clan_has_its_weakness_tested():
    assert list(WEAKNESSES) == SYSTEM.tables()["clans"].names


@pytest.mark.parametrize("name", ["clans", "tribes", "backgrounds", "moralities", "manoeuvres", "powers"])
def test_every_row_says_what_it_is(name):
    assert all(row["about"] for row in SYSTEM.tables()[name].rows)


def test_a_brujah_can_spend_willpower_against_fear_but_not_frenzy():
    game = of_clan("Brujah")
    assert "cannot help" in game.refusal("ana: frenzy wp")
    assert game.roll("ana: fear wp dice 6 2").successes == 2


def test_bright_light_costs_only_a_setite_a_die():
    game = of_clan("Setite", "everywhere bright light")
    assert game.roll("ana: strength").pool.total == 2
    assert game.roll("rook: strength").pool.total == 2
    assert game.roll("end scene", "ana: strength").pool.total == 3


def test_each_day_away_from_the_soil_halves_again_down_to_one_die():
    game = of_clan("Tzimisce", "ana: weakness", "ana: wake")
    assert game.roll("ana: manipulation + subterfuge +2").pool.total == 2
    assert game.roll("ana: wake 2", "ana: strength").pool.total == 1
    assert game.roll("clear ana away from soil", "ana: strength").pool.total == 3


def test_the_enraptured_do_nothing_until_they_are_hurt():
    game = of_clan("Toreador", "ana: weakness got 1")
    assert game.conditions("ana") == []
    game.play("ana: weakness got 0")
    assert "Enraptured" in game.refusal("ana: attack rook")
    game.play("rook: attack ana got 1 got 2 got 0")
    assert game.conditions("ana") == []


def test_a_nosferatu_cannot_buy_appearance():
    assert "stays at 0" in of_clan("Nosferatu", "award ana 20").refusal("raise ana appearance")


def test_a_bond_grows_a_step_a_night_and_names_no_hidden_vampire():
    game = of_clan("Ventrue", "ana: feed rook", "ana: feed rook")
    assert bond_steps(game) == {"rook": 1}
    game.play("pass 1 day", "ana: feed rook", "hide rook")
    assert bond_steps(game) == {"rook": 2}
    assert rows_of(game, "ana")["Blood bonds"].text == "Rook 2 of 3"
    assert "Rook" not in rows_of(game, "ana", "sam")["Blood bonds"].text
    game.play("ana: bond rook 0")
    assert "Blood bonds" not in rows_of(game, "ana")


def test_a_path_renames_the_virtues_and_its_rating():
    game = table()
    game.play("set ana path night", "set ana conviction 4", "set ana path rating 5")
    assert {"Conviction", "Instinct", "Path rating"} <= rows_of(game, "ana").keys()
    assert "Instinct 3" in game.play("ana: frenzy dice 6 6 6").text
    text = game.play("ana: degeneration dice 7 7 7 7").text
    assert "Conviction 4" in text
    assert "Path rating 5 → 4" in text
    assert game.roll("ana: path").pool.total == 4
    assert game.roll("ana: humanity").pool.total == 4
    game.play("set ana path typhon")
    assert {"Conviction", "Self-Control"} <= rows_of(game, "ana").keys()


def test_either_name_of_a_virtue_can_be_raised():
    game = table()
    game.play("award ana 20", "raise ana instinct", "set ana path night", "raise ana conscience")
    assert game.who("ana").rating("self_control") == 4
    assert game.who("ana").rating("conscience") == 4
