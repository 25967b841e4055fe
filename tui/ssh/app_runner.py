"""Running many apps in one process, so that each starts, fails and ends without touching the others."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Callable
from typing import Any

from textual.app import App

from gloaming.engine.hosting import limits
from gloaming.engine.hosting.faults import log_fault
from gloaming.tui.textual_internals import divert_crashes, forget_closed_apps


class AppRunner:
    """Runs each seat's app so that its crash or its end touches no other. `tell` gives the Storyteller a sentence."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._streams = sys.stdout, sys.stderr

    async def run(self, make_app: Callable[[], App[Any]], *, until: asyncio.Event) -> bool:
        """Run an app until it ends or the event is set. False if it crashed."""
        faults: list[BaseException] = []
        try:
            app = make_app()
            divert_crashes(app, faults.append)
            await self._run(app, until)
        except Exception as error:
            faults.append(error)
        finally:
            # Each app puts back the streams that it found, and those may be another's that has ended since.
            sys.stdout, sys.stderr = self._streams
            forget_closed_apps()
        if faults:
            self._tell(log_fault(faults[0], "a seat's app"))
        return not faults

    async def _run(self, app: App[Any], until: asyncio.Event) -> None:
        loop = asyncio.get_running_loop()
        running = loop.create_task(app.run_async())
        # From Python 3.12 an app's first step makes the loop's tasks eager, and then asyncssh finishes no login.
        # This is queued straight after that step, so nothing runs in between.
        loop.call_soon(loop.set_task_factory, None)
        interrupted = asyncio.create_task(until.wait())
        try:
            await asyncio.wait([running, interrupted], return_when=asyncio.FIRST_COMPLETED)
            if not running.done():
                app.exit()
                await asyncio.wait([running], timeout=limits.GOODBYE_SECONDS)
            if running.done():
                running.result()
        finally:
            running.cancel()
            interrupted.cancel()
