"""Two players make their vampires by keys and play a night. Dice are entered, and no number is applied by hand."""

from support import Game
from support.app import Sitting, last_entry
from support.creation import make_brujah, make_tremere, newcomer
from support.v5 import hunger, wounds


def play(sitting, *lines):
    for line in lines:
        assert not sitting.type(line).press("enter").line, sitting.text


def last_pool(game):
    """The terms of the latest ordinary roll, by label."""
    pools = [roll.pool for entry in game.table.log.forwards() for roll in entry.rolls if not roll.pool.kind]
    return {term.label: term.value for term in pools[-1].terms}


def topics(game, seat):
    return [prompt.topic for prompt in game.view(seat).prompts]


def test_a_new_brujah_and_a_new_tremere_live_through_a_night():
    game = Game("v5")
    sam, kit = make_brujah(newcomer(game, "sam", (80, 24))), make_tremere(newcomer(game, "kit"))
    storyteller = Sitting(game)

    play(storyteller, "downtime 1 day")
    assert topics(game, "sam") == ["wake"]
    play(sam, "answer roll dice 3")
    play(kit, "answer roll dice 4")
    assert hunger(game, "rosa") == 2
    assert hunger(game, "edmund") == 2

    play(sam, "hunt nightlife got 4", "answer sip")
    assert last_pool(game) == {"Charisma": 3, "Subterfuge": 3}
    play(kit, "hunt slums sip got 3")
    assert last_pool(game) == {"Dexterity": 3, "Stealth": 3}
    assert hunger(game, "rosa") == 1
    assert hunger(game, "edmund") == 1

    play(kit, "ritual clinging of the insect got 3 dice 2 4")
    assert last_pool(game) == {"Intelligence": 4, "Blood Sorcery": 2}
    assert "Clinging" in game.conditions("edmund")
    assert hunger(game, "edmund") == 2

    play(sam, "power toughness dice 7")
    play(storyteller, "spawn thug", "fight rosa=5 thug1=4 edmund=3")
    play(sam, "power prowess dice 8")
    play(storyteller, "next", "thug1: attack rosa got 5")
    play(sam, "answer passive")
    # The club's 2 and a margin of 3, less Fortitude 2.
    assert wounds(game, "rosa") == (3, 0)
    play(storyteller, "next", "next")
    play(sam, "attack thug1 got 7")
    assert "+ 2 Prowess" in game.log("sam")
    assert wounds(game, "thug1")[0] >= 2

    play(sam, "frenzy fury got 0")
    assert {term.label: term.value for term in last_entry(game).rolls[0].pool.terms}["Brujah bane"] == -2
    assert "Frenzied" in game.conditions("rosa")

    play(storyteller, "stain rosa 2 for a beating", "end scene")
    assert {"Prowess", "Toughness", "Frenzied"}.isdisjoint(game.conditions("rosa"))
    play(storyteller, "end session")
    assert "remorse" in topics(game, "sam")
    play(sam, "answer roll dice 2")
    assert game.who("rosa").rating("humanity") == 6
    assert game.who("rosa").rating("stains") == 0
