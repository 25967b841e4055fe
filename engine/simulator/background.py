"""A simulation that runs beside the table, for a screen to look at now and then."""

from __future__ import annotations

import threading

from gloaming.engine.model.errors import Refusal
from gloaming.engine.simulator.estimate import Estimate
from gloaming.engine.simulator.running import Simulation, new_seed
from gloaming.engine.simulator.setup import Setup
from gloaming.engine.simulator.worker_pool import WorkerPool


class Background:
    """Runs one simulation from a thread of its own.

    `estimate` is the latest. `error` is what ended the run early, unless that was `cancel`.
    """

    def __init__(self, setup: Setup, seed: int | None = None, runs: int | None = None) -> None:
        self.estimate = Estimate(setup.title, setup.lineup, new_seed() if seed is None else seed)
        self.error: Exception | None = None
        self.is_cancelled = False
        self._workers: WorkerPool | None = None
        self._thread = threading.Thread(target=self._run, args=(setup, runs), daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive() and not self.is_cancelled

    def cancel(self) -> None:
        if self.is_running and not self.estimate.is_done:
            self.is_cancelled = True
            if self._workers:
                self._workers.cancel()

    def wait(self, seconds: float) -> bool:
        """Whether it has ended by then, and its processes are gone."""
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def _run(self, setup: Setup, runs: int | None) -> None:
        try:
            self._workers = WorkerPool(polite=True)
            if self.is_cancelled:
                return
            for estimate in Simulation(setup, self._workers, self.estimate.seed, runs).estimates():
                if self.is_cancelled:
                    return
                self.estimate = estimate
        except Exception as error:
            self.error = None if self.is_cancelled and isinstance(error, Refusal) else error
        finally:
            if self._workers:
                self._workers.close()
