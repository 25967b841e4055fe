"""Simulations in the test's own process."""

from concurrent.futures import Future
from importlib.resources import files

from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.simulator.jobs import Jobs
from gloaming.engine.simulator.running import Simulation
from gloaming.engine.simulator.setup import set_up
from gloaming.engine.table.opening import open_table


class OwnProcess:
    """A pool of workers that does each job at once."""

    size = 1
    jobs = None

    def submit(self, setup, job, *args):
        self.jobs = self.jobs or Jobs(setup)
        done = Future()
        done.set_result(getattr(self.jobs, job)(*args))
        return done


def sample_table(system):
    return open_table(files("gloaming.sample_chronicles") / system, read_only=True)


def estimates(table, fight, runs=10, seed=1, workers=None):
    return list(Simulation(set_up(table.draft(STORYTELLER), fight), workers or OwnProcess(), seed, runs).estimates())


def simulate(table, fight, runs=10, seed=1, workers=None):
    return estimates(table, fight, runs, seed, workers)[-1]


def logged(table, fight, runs=10, seed=1):
    """The log entries of all the fights that `simulate` counts."""
    setup = set_up(table.draft(STORYTELLER), fight)
    jobs, entries = Jobs(setup), []
    plans = {one.id: jobs.plan("", one.id) for one in setup.sides.everyone if one.id == one.model}
    for number in range(runs):
        played = jobs._fight("", plans, seed, number)
        played.fight(setup.terrain)
        entries += played.arena.log.forwards()
    return entries


def events_in(entries, kind):
    return [event for entry in entries for event in entry.events if isinstance(event, kind)]


def told(estimate):
    """Both fights that it tells, as one text."""
    return "\n".join(blow.text for story in estimate.stories.values() for blow in story.blows)
