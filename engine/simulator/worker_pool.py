"""The other processes. Each is a fresh interpreter, so none inherits a terminal, a lock or a seat's connection."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any

from gloaming.engine.model.errors import Refusal

if TYPE_CHECKING:
    from gloaming.engine.simulator.setup import Setup

_MOST_WORKERS = 8


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Worker:
    """One process, which does one job at a time."""

    def __init__(self, *, polite: bool) -> None:
        # With -P the working folder, which may be a chronicle that someone else sent, is not searched for modules.
        command = [sys.executable, "-P", "-m", f"{__package__}.worker"]
        if polite:
            command.append("--polite")
        try:
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
        except OSError as error:
            raise Refusal(f"The simulator cannot start a process: {error.strerror or error}.") from None
        self._is_briefed = False

    def call(self, setup: Setup, job: str, args: tuple[object, ...]) -> Any:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests is not None and replies is not None
        try:
            requests.write((b"" if self._is_briefed else pickle.dumps(setup)) + pickle.dumps((job, args)))
            requests.flush()
            self._is_briefed = True
            how, result = pickle.load(replies)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise Refusal("A process of the simulator ended before its work was done.") from None
        if how != "done":
            raise Refusal(result) if how == "refused" else RuntimeError(result)
        return result

    def kill(self) -> None:
        self._process.kill()

    def clear_away(self) -> None:
        self._process.wait()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()


class WorkerPool:
    """A pool of worker processes for the jobs of one simulation.

    Its processes start at once, and serve one setup. `polite` ones give way to the table on a busy machine.
    """

    def __init__(self, size: int = 0, *, polite: bool = False) -> None:
        self.size = size or min(_MOST_WORKERS, usable_cores())
        self._workers = [_Worker(polite=polite) for _ in range(self.size)]
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(self.size)

    def submit(self, setup: Setup, job: str, *args: object) -> Future[Any]:
        """`job` is a method of `Jobs`."""
        return self._threads.submit(self._call, setup, job, args)

    def _call(self, setup: Setup, job: str, args: tuple[object, ...]) -> Any:
        worker = self._idle.get()
        try:
            return worker.call(setup, job, args)
        finally:
            self._idle.put(worker)

    def cancel(self) -> None:
        """From any thread, and without waiting. Every job that is not done is refused."""
        for worker in self._workers:
            worker.kill()

    def close(self) -> None:
        self.cancel()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.clear_away()
