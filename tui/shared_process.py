"""What the host's own app must do differently once others play in its process."""

from __future__ import annotations

import asyncio
import gc
import os
import signal
import threading
from collections.abc import Callable

from gloaming.engine.hosting import limits
from gloaming.tui.seat_app import SeatApp
from gloaming.tui.ssh.frame_writer import FrameWriter
from gloaming.tui.textual_internals import divert_output, forget_textual_settings

_STOP_SIGNALS = ("SIGTERM", "SIGHUP", "SIGINT", "SIGBREAK")


def on_stop_signal(stop: Callable[[], object]) -> None:
    """Of those that this platform has. Windows has no `add_signal_handler`."""
    loop = asyncio.get_running_loop()

    def handle(number: int, frame: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop)

    numbers = (getattr(signal, name) for name in _STOP_SIGNALS if hasattr(signal, name))
    for number in numbers if threading.current_thread() is threading.main_thread() else ():
        # `nohup` asks for a hang-up to be ignored.
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, handle)


def drop_textual_settings() -> None:
    """Textual reads its variables for every app, so one could press keys or save screenshots at each seat."""
    for name in [name for name in os.environ if name.startswith("TEXTUAL")]:
        del os.environ[name]
    forget_textual_settings()


def share_process(app: SeatApp) -> None:
    drop_textual_settings()
    # From Python 3.12 an app makes the loop's tasks eager, and then asyncssh finishes no login.
    asyncio.get_running_loop().set_task_factory(None)
    # From now on a terminal that stops reading loses frames, and holds up no other seat.
    divert_output(app, lambda queue: FrameWriter(queue, app.repaint).write, limits.GOODBYE_SECONDS)
    if app.owns_room and not app.is_headless:
        on_stop_signal(app.exit)
        # What hosting has loaded stays for good, and looking through it again would pause the table.
        gc.freeze()
