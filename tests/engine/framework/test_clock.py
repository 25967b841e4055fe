"""What the clock does in every system."""

import pytest

from gloaming.engine.model.events import Harm
from gloaming.engine.systems import SYSTEMS
from support import Game
from support.toy import toy_game

every_system = pytest.mark.parametrize("system", SYSTEMS)
SEEPING = '[[conditions]]\nname = "Seeping"\ndamage = 1'


@every_system
def test_a_condition_counted_in_turns_runs_out_with_no_fight(system):
    game = Game(system, ann="")
    turn = game.table.system.fight.round_seconds
    game.play('condition ann "Dizzy" rounds 3', f"pass {3 * turn - 1} seconds")
    assert game.conditions("ann") == ["Dizzy"]
    game.play(f"pass {turn} seconds")
    assert game.conditions("ann") == []


@every_system
def test_damage_each_round_goes_on_with_no_fight_and_then_stops(system):
    game = Game(system, chronicle=SEEPING, ann="")
    game.play("condition ann seeping", "end turn")
    assert game.who("ann").track().filled == 1
    assert len(game.play("downtime 1 year").lines) < 30
    assert game.who("ann").track().filled or not game.who("ann").has("Seeping")


def test_a_run_of_like_wounds_is_one_event():
    game = toy_game()
    (wound,) = game.events(Harm, "condition rook bleeding", "pass 9 seconds")
    assert wound.amount == 3


def test_a_round_counts_once_for_a_combatant_and_once_for_a_bystander():
    game = toy_game()
    game.play("fight mara=2 rook=1", "condition rook, ines bleeding", "next", "next")
    assert game.who("rook").track().filled == 1
    assert game.who("ines").track().filled == 1


def test_time_that_passes_in_a_fight_counts_as_turns():
    game = toy_game()
    game.play("fight mara=2 rook=1", "condition rook bleeding", "pass 2 turns")
    assert game.who("rook").track().filled == 2


def test_a_year_asks_once_about_its_nights():
    game = Game("v20", ann="player = 'sam'\nblood = 10")
    game.play("downtime 1 year", "pass 2 days", "ann: wake")
    (prompt,) = game.table.state["table"]["prompts"]
    assert prompt["nights"] == 366


def test_leaving_and_joining_gives_no_second_turn():
    game = toy_game()
    game.play("fight mara=3 rook=2 ines=1", "next", "leave mara", "join mara=3", "next")
    assert game.shown()["fight"]["current"] == "Ines"
