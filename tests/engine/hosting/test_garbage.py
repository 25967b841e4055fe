import gc

import pytest

from gloaming.engine.hosting.garbage import GarbageWatch


@pytest.fixture
def watch(monkeypatch):
    """With a full collection overdue. `done` counts those that it asks for."""
    started = GarbageWatch()
    started.done = []
    monkeypatch.setattr(gc, "get_count", lambda: (0, 0, 1000))
    monkeypatch.setattr(gc, "collect", lambda: started.done.append(1))
    usual = gc.get_threshold()
    started.start()
    yield started
    started.stop()
    assert gc.get_threshold() == usual


def polls(watch, times, *, in_use):
    for _ in range(times):
        watch.is_in_use = in_use
        watch.poll()


def test_a_full_collection_waits_for_a_quiet_moment(watch):
    polls(watch, 20, in_use=True)
    assert not watch.done
    polls(watch, 4, in_use=False)
    assert watch.done


def test_a_table_that_is_never_quiet_is_collected_in_the_end(watch):
    polls(watch, 600, in_use=True)
    assert watch.done


def test_seats_that_come_and_go_are_collected_with_no_quiet_moment(watch):
    watch.seat_left()
    assert not watch.done
    watch.seat_left()
    watch.seat_left()
    assert watch.done
