"""How V5 words a result. Here the words are the subject; every other file tests what happens."""

import pytest

from support.v5 import duel, night


@pytest.mark.parametrize(
    ("setting", "line", "reads"),
    [
        ("light normal", "dice 6 6 2 6 6", "2 against 2 · failure · loses the tie"),
        ("light normal", "dice 6 6 6 6 2", "1 against 3 · failure · entered"),
        ("light normal", "dice 6 2 2 6 6", "2 against 1 · success · margin 1"),
        ("light normal", "fight back dice 6 6 2 6 6", "2 against 2 · success"),
        ("light low", "dice 6 6 2 6 6", "2 against 1 · success"),
        ("light dark", "dice 6 2 2 6 2", "1 against 0 · success"),
        ("light normal", "limb fight back dice 6 2 2 6 2", "1 against 1 · success"),
    ],
)
def test_a_defence_is_told_against_the_attacks_own_successes(setting, line, reads):
    assert reads in duel(setting).play(f"attack rook {line}").rolls[1].text


@pytest.mark.parametrize(
    ("line", "reads"),
    [
        ("dice 6 6 2", "knife 2"),
        ("dice 6 6 6", "knife 2 + 1 margin = 3"),
        ("with unarmed dice 6 6 2", "unarmed 0 + 1 (the minimum) = 1"),
        ("with unarmed dice 6 6 6", "unarmed 0 + 1 margin = 1"),
    ],
)
def test_a_hit_shows_a_sum_only_where_there_is_one(line, reads):
    assert f"Mara hits Rook: {reads}" in duel().play(f"attack rook passive {line}").text.splitlines()


@pytest.mark.parametrize(("name", "fate"), [("mara", "torpor"), ("rook", "coma")])
def test_a_track_that_is_all_aggravated_is_told_by_what_it_means(name, fate):
    assert fate in duel().play(f"damage {name} 10 aggravated").text


@pytest.mark.parametrize(
    ("line", "reads"),
    [
        ("stain 2 for the night guard", "2 Stains for the night guard"),
        ("stain for a lie conviction", "no Stain"),
        ("stain 2 upholding never", "one fewer for “Never leave a friend”"),
    ],
)
def test_a_stain_is_told_with_its_reason(line, reads):
    assert reads in night().play(line, seat="sam").text


@pytest.mark.parametrize(("faces", "reads"), [("6 6 2", "can act against"), ("6 6 6", "cannot go against")])
def test_defying_a_regnant_is_told_by_what_it_allows(faces, reads):
    assert reads in night("ann: bond vic 3").play(f"ann: defy vic dice 6 6 2 2 2 2 {faces}").text
