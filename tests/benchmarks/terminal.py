"""A program on a real pseudo-terminal, and the empty Textual app that every figure is a ratio to."""

import fcntl
import os
import pty
import re
import select
import statistics
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path
from typing import NamedTuple

_ESCAPES = re.compile(rb"\x1b\[[0-9;?<>=$]*[A-Za-z~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")

EMPTY_APP = """
from textual.app import App
from textual.widgets import Input

class Empty(App):
    def compose(self):
        yield Input(placeholder="READY")

Empty().run()
"""


class Figure(NamedTuple):
    """`value` must be at most `limit`, or at least `limit` if `at_least`. `detail` has the raw numbers."""

    what: str
    value: float
    limit: float
    unit: str = "×"
    detail: str = ""
    at_least: bool = False

    @property
    def holds(self):
        return self.value >= self.limit if self.at_least else self.value <= self.limit


class Terminal:
    """Use as a context manager. Times are in seconds, from the last `send`, or from the start."""

    def __init__(self, command, *, columns=120, rows=40, env=None):
        self.fd, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        environment = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", **(env or {})}
        self.output = b""
        self.since = time.perf_counter()
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=child,
            stdout=child,
            stderr=child,
            env=environment,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(child)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        os.close(self.fd)

    def send(self, keys):
        self.output = b""
        self.since = time.perf_counter()
        os.write(self.fd, keys.encode())

    def read(self, timeout):
        """Take what arrives within the timeout, and say whether anything did."""
        if not select.select([self.fd], [], [], timeout)[0]:
            return False
        try:
            self.output += os.read(self.fd, 1 << 16)
        except OSError:
            raise RuntimeError(f"the program ended: {self.text[-2000:]}") from None
        return True

    @property
    def text(self):
        """What has been drawn since the last `send`, without escape codes."""
        return _ESCAPES.sub(b"", self.output).decode(errors="replace")

    def wait_for(self, text, timeout=30):
        deadline = time.perf_counter() + timeout
        arrived = time.perf_counter()
        while text not in self.text:
            if not self.read(max(0, deadline - time.perf_counter())):
                raise TimeoutError(f"{text!r} did not appear in: {self.text[-2000:]}")
            arrived = time.perf_counter()
        return arrived - self.since

    def settle(self, quiet=0.08, timeout=5):
        deadline = time.perf_counter() + timeout
        while self.read(quiet) and time.perf_counter() < deadline:
            pass

    def megabytes(self):
        """Resident memory."""
        listed = subprocess.run(["ps", "-o", "rss=", "-p", str(self.process.pid)], capture_output=True, check=True)
        return int(listed.stdout) / 1024


def gloaming(*words):
    return [Path(sys.executable).with_name("gloaming"), *words]


def empty_app():
    return Terminal([sys.executable, "-c", EMPTY_APP])


def empty_start():
    with empty_app() as terminal:
        return terminal.wait_for("READY")


def empty_key_echo(keys=40):
    with empty_app() as terminal:
        terminal.wait_for("READY")
        terminal.settle(0.3, timeout=1)
        typed, times = "", []
        for number in range(keys):
            typed += "abcdefghij"[number % 10]
            terminal.send(typed[-1])
            times.append(terminal.wait_for(typed))
            terminal.settle(0.04)
        return statistics.median(times)


def between_echoes(measure):
    """What `measure` gives, and the mean key echo just before and after it, since a machine's pace drifts."""
    before, result, after = empty_key_echo(), measure(), empty_key_echo()
    return result, (before + after) / 2
