import pytest

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.opening import open_table
from gloaming.sample_chronicles import copy_sample
from gloaming.sample_chronicles.tours import tour_of
from gloaming.tui.frame import SMALLEST
from gloaming.tui.room import Room
from support.app import Sitting
from support.toy import toy_game


@pytest.fixture
def sample(tmp_path):
    rooms = []

    def sit(system="v5", seed=1, seat="", size=(80, 24)):
        rooms.append(Room(open_table(copy_sample(system, tmp_path / str(len(rooms))), dice=RandomDice(seed))))
        return Sitting(rooms[-1], seat, size)

    yield sit
    for room in rooms:
        room.close()


@pytest.mark.parametrize(("seed", "size"), [(1, SMALLEST), (2, (120, 40)), *((seed, (80, 24)) for seed in range(3, 7))])
@pytest.mark.parametrize("system", SYSTEMS)
def test_enter_alone_walks_each_tour_to_its_end_whatever_the_dice(sample, system, seed, size):
    seat = sample(system, seed, size=size).press("f1", "enter")
    *steps, last = tour_of(system)
    assert {"roll", "power", "attack", "undo"} <= {name for step in steps for name in step.done_by}
    for step in steps:
        assert step.title in seat.text
        assert step.line[:20] in seat.text
        assert size == SMALLEST or " ".join(step.text.split()[-2:]) in " ".join(seat.text.replace("▌", "").split())
        seat.press("enter", "enter")
    assert last.title in seat.text
    assert "Tour" not in seat.press("enter").text


def test_a_step_counts_however_it_is_done_and_only_when_it_is(sample):
    seat = sample().enter("tour", "say hello", "mara: wits+nonsense").press("ctrl+c")
    assert "Tour 1/7" in seat.text
    assert "✓ Tour 2/7" in seat.enter("idris: str+brawl").text


def test_steps_can_be_skipped_and_the_tour_left_and_nothing_is_played(sample):
    seat = sample().enter("tour")
    assert "Tour 2/7" in seat.press("right", "right", "left").text
    assert "Tour" not in seat.press("ctrl+c").text
    assert "Tour" not in seat.enter("tour", "tour").text
    assert seat.workspace.connection.log.last_id == 0


def test_only_a_samples_storyteller_is_offered_the_tour(sample):
    for seat in (sample(seat="sam"), Sitting(toy_game())):
        assert "Type a line and press Enter" in seat.press("f1").text
        assert "five-minute" not in seat.text
        assert "for the Storyteller of a sample" in seat.enter("tour").text


def test_the_tour_stays_out_of_the_copy(tmp_path):
    assert not (copy_sample("v5", tmp_path / "copy") / "tour.toml").exists()
