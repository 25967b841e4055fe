import asyncio

import pytest

from gloaming.engine.simulator.estimate import Tally
from gloaming.tui.widgets.big_letters import big_letters
from gloaming.tui.widgets.estimate import result_lines
from gloaming.tui.widgets.text import plain, width_of
from support import Game
from support.app import Sitting
from support.simulator import simulate

FRAIL = 'kind = "mortal"\nhealth = { boxes = 1 }\npool = 8\n'


def duel():
    return Game("nwod", ann=FRAIL + 'player = "sam"', bob=FRAIL)


async def ended(run):
    assert await asyncio.to_thread(run.wait, 120)
    await asyncio.sleep(0.2)


async def test_an_encounter_is_prepared_simulated_and_begun_by_keys():
    game = duel()
    sitting = Sitting(game, size=(80, 24)).press("escape", "^")
    assert "No encounter is prepared" in sitting.text
    sitting.press("n").type("Pier 9").press("enter").type("bobby").press("enter")
    assert "no character or template “bobby”" in sitting.text
    sitting.press("backspace", "backspace", "enter", "a").type("The ledger").press("enter", "s")
    await ended(sitting.workspace.dialogs[-1].run)
    for part in ("Pier 9 · Ann vs Bob", "% win", "Rounds", "Goes down", "One more Bob", "known to ±5 points"):
        assert part in sitting.text
    assert "Order: " in sitting.press("tab").text
    assert "Lost in" in sitting.press("tab").text
    assert "picks a foe at random" in sitting.press("tab").text
    assert "Grapples" in sitting.press("tab").text
    assert "% win" in sitting.press("escape").row_with("party vs Bob")
    sitting.press("b")
    assert sitting.workspace.screen.key == "combat"
    assert game.shown()["fight"]["facts"] == {"Stakes": "The ledger"}


@pytest.mark.parametrize("key", ["escape", "x", "f4"])
async def test_a_typed_simulation_ends_with_its_screen(key):
    sitting = Sitting(duel()).enter("simulate ann vs 9 elder")
    run = sitting.workspace.dialogs[-1].run
    sitting.press(key)
    await ended(run)
    assert run.is_cancelled
    assert run.error is None


def test_a_player_has_neither_screen():
    sitting = Sitting(duel(), "sam").press("escape", "^")
    assert sitting.workspace.dialogs == []
    assert {"encounters", "simulator"}.isdisjoint(sitting.workspace.keymap.actions)


def test_a_result_fits_any_width():
    estimate = simulate(Game("v20", ann='player = "sam"').table, "ann, garou vs 3 thug", runs=4)
    for width in range(36, 120):
        assert max(map(width_of, result_lines(estimate, width, width // 4))) <= width


def test_every_difficulty_has_its_large_letters():
    tallies = [Tally(100, win / 100, 1 - win / 100) for win in range(101)] + [Tally(100, undecided=1)]
    words = {tally.difficulty[0] for tally in tallies}
    assert len({plain(big_letters(word, "")[0]) for word in words}) == len(words) == 7
