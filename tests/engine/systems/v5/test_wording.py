"""How V5 words a result. Here the words are the subject; every other file tests what happens."""

import pytest

from support.v5 import duel, night, planned


@pytest.mark.parametrize(
    ("setting", "line", "reads"),
    [
        ("light normal", "dice 6 6 2 6 6", "2 against 2 · failure · ties go to the attacker"),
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


def test_a_tie_outside_an_attack_is_told_as_the_acting_sides():
    resisted = duel().play("sway rook persuade dice 6 2 6 2").rolls[1]
    assert "ties go to the acting side" in resisted.text


@pytest.mark.parametrize(("held", "used"), [("knife", "knife"), ("pistol", "unarmed"), ("unarmed", "unarmed")])
def test_fighting_back_names_its_weapon_in_the_question_and_in_the_roll(held, used):
    game = duel(f"draw {held}", "next", "attack mara")
    [prompt] = game.view("sam").prompts
    assert f"fight back: {used}" in prompt.text
    assert f"Fight back · {used}" in game.play("answer fight back", seat="sam").rolls[1].text


def test_a_question_with_no_fighting_back_names_no_weapon():
    [prompt] = duel("next", "attack mara with pistol").view("sam").prompts
    assert "knife" not in prompt.text


def test_an_opponents_weapon_is_not_named_when_it_fights_back():
    assert "crowbar" not in duel().play("attack rook fight back dice 6 6 6 2 2").rolls[1].text


@pytest.mark.parametrize(("faces", "reads"), [("6 2", "Humanity holds"), ("2 2", "Humanity slips")])
def test_remorse_is_told_by_what_becomes_of_humanity(faces, reads):
    assert reads in night("stain ann 1").play(f"ann: remorse dice {faces}").rolls[0].text


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("I go hunting in the slums", "prowl slums"),
        ("hunt in the suburbs", "prowl suburbs"),
        ("wits + streetwise with my docks specialty diff 3", "wits + streetwise.docks diff 3"),
        ("wits + streetwise, using the docks speciality", "wits + streetwise.docks"),
    ],
)
def test_everyday_words_are_read_as_the_exact_line(said, meant):
    game = night("add ann specialty streetwise docks", "ann: save hunt strength + brawl", predator="Alleycat")
    assert planned(game, said, "sam") == planned(game, meant, "sam")
