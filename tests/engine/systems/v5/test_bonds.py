"""The Blood Bond."""

import pytest

from gloaming.engine.systems.v5.bonds import bonds_of
from support.v5 import choices, dice_for, night


def strength(game, thrall="ann", regnant="vic"):
    bond = bonds_of(game.who(thrall)).get(regnant)
    return bond.strength if bond else None


def drinks(game, nights, line="ann: bond vic"):
    for _ in range(nights):
        game.play(line, "pass 1 day")
    return game


@pytest.mark.parametrize(("nights", "expected"), [(2, 0), (3, 3), (4, 4), (8, 6)])
def test_three_nights_bind_and_each_further_one_strengthens(nights, expected):
    assert strength(drinks(night(), nights)) == expected


def test_feeding_on_a_vampire_counts_once_a_night():
    game = night("ann: slake sip from vic", "ann: slake sip from vic", "ann: bond vic")
    assert bonds_of(game.who("ann"))["vic"].drinks == 1


@pytest.mark.parametrize(
    ("merit", "left"), [("advantage Haven 1", 3), ("advantage Short Bond 2", None), ("flaw Long Bond 1", 5)]
)
def test_a_bond_fades_by_the_month(merit, left):
    assert strength(night(f"add ann {merit}", "ann: bond vic 6", "pass 3 months")) == left


def test_drinks_that_never_bound_are_forgotten_in_a_year():
    game = night("ann: bond vic", "pass 11 months")
    assert strength(game) == 0
    game.play("pass 2 months")
    assert strength(game) is None


def test_a_bondslave_is_bound_at_once_and_the_unbondable_never():
    assert strength(night("add ann flaw Bondslave 2", "ann: bond vic")) == 1
    assert strength(night("add ann advantage Unbondable 5", "ann: bond vic")) is None


def test_a_thrall_has_one_regnant():
    assert strength(night("bob: bond vic 3", "bob: bond ann"), "bob", "ann") is None


def test_a_tremere_binds_no_vampire_and_a_mortal_slowly():
    game = drinks(night("vic: bond ann", clan="Tremere"), 4, "bob: bond ann")
    assert strength(game, "vic", "ann") is None
    assert strength(game, "bob", "ann") == 0
    assert strength(drinks(game, 1, "bob: bond ann"), "bob", "ann") == 3


def test_defying_a_regnant_is_a_contest_with_the_bond():
    game = night("ann: bond vic 3")
    assert game.roll("ann: defy vic dice 6 6 2 2 2 2 6 6 2").won
    assert not game.roll("ann: defy vic dice 6 6 2 2 2 2 6 6 6").won
    assert "not bound" in game.refusal("ann: defy bob")


def test_a_player_enters_only_their_own_dice_against_a_bond():
    assert "9 were entered" in night("ann: bond vic 3").refusal("ann: defy vic dice 6 6 2 2 2 2 1 1 1", seat="sam")


@pytest.mark.parametrize(("merit", "dice"), [("advantage Bond Resistance 2", 8), ("flaw Bond Junkie 1", 5)])
def test_merits_change_the_dice_against_a_bond(merit, dice):
    assert dice_for(night("ann: bond vic 3", f"add ann {merit}"), "ann: defy vic") == dice


def test_a_player_needs_leave_to_drink_and_cannot_set_the_strength():
    game = night()
    assert "Storyteller" in game.refusal("ann: bond vic 0", seat="sam")
    game.play("ann: bond vic", seat="sam")
    assert choices(game) == [["allow", "decline"]]
    game.play("answer allow")
    assert strength(game) == 0


def test_a_hidden_regnant_is_not_named_to_the_thrall():
    game = night("hide vic", "ann: bond vic 3")
    assert "vic" not in (str(game.sheet("ann", "sam")) + game.log("sam")).lower().replace("convic", "")
