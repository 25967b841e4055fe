"""Start-up, typing, rolling and changing screen, on a sample and on a chronicle of many years."""

import atexit
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from contextlib import closing
from functools import cache
from importlib.resources import files
from pathlib import Path

import pyte
from terminal import Figure, Terminal, between_echoes, empty_start, gloaming

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.table.opening import open_table

ENTRIES = 100_000
CHARACTERS = 500
ENTRIES_A_SESSION = 400
FIRST_WORDS = "The lantern is under the drawbridge"
STARTS = 21
READY = " LINE "
SCREENS = (("\x1bOS", "A fight begins"), ("\x1bOQ", "Strength"), ("\x1bOR", "Round 1"))
# Keyboard-protocol and mode queries, which the emulator would print.
_NOT_FOR_PYTE = re.compile(rb"\x1b\[(?:[<>=]\d*u|\?\d+\$p)")


def milliseconds(*times):
    return " against ".join(f"{seconds * 1000:.1f} ms" for seconds in times)


def sample(folder):
    return shutil.copytree(files("gloaming.sample_chronicles") / "v5", folder)


def long_chronicle(folder):
    return shutil.copytree(_years_of_play().name, folder)


@cache
def _years_of_play():
    """Played in through the table, so that its files are what years of play would leave. It is done once a run."""
    kept = tempfile.TemporaryDirectory()
    atexit.register(kept.cleanup)
    Path(kept.name).rmdir()
    with closing(open_table(sample(kept.name), dice=RandomDice(1))) as table:
        table.run(STORYTELLER, f"say {FIRST_WORDS}")
        while table.log.last_id < ENTRIES - CHARACTERS:
            number = table.log.last_id + 1
            usual = ("mara: dex+firearms diff 3", "say Did anyone follow us?", "mara: wits+awareness # the alley")
            table.run(STORYTELLER, "end session" if number % ENTRIES_A_SESSION == 0 else usual[number % 3])
            if number % ENTRIES_A_SESSION == 0 and table.view(STORYTELLER).prompts:
                table.run(STORYTELLER, "cancel")
        while table.log.last_id < ENTRIES:
            is_short = len(table.view(STORYTELLER).cast) < CHARACTERS
            table.run(STORYTELLER, "spawn rook" if is_short else "mara: wits+awareness")
    return kept


def start(folder):
    with Terminal(gloaming("play", folder)) as terminal:
        return terminal.wait_for(READY)


def whole_process(command):
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began


def in_turns(*measures):
    """The median of each, taken alternately so that a busy moment falls on all alike. The first round warms up."""
    rounds = [[measure() for measure in measures] for _ in range(STARTS + 1)][1:]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


class Watched:
    """Times a key to the last byte drawn for it, and then checks on an emulated screen that it did its work."""

    def __init__(self, terminal):
        self.terminal = terminal
        self.screen = pyte.Screen(120, 40)
        self.stream = pyte.ByteStream(self.screen)
        self.stream.feed(_NOT_FOR_PYTE.sub(b"", terminal.output))

    def timed(self, keys, shown, quiet=0.04):
        terminal = self.terminal
        terminal.send(keys)
        wait, drawn = 5, None
        while terminal.read(wait):
            wait, drawn = quiet, time.perf_counter() - terminal.since
        self.stream.feed(terminal.output)
        if drawn is None or not any(shown in line for line in self.screen.display):
            raise RuntimeError(f"{keys!r} did not show {shown!r}:\n" + "\n".join(self.screen.display))
        return drawn


def play(folder):
    """The medians of a key, of Enter and of a change of screen, and the memory after them."""
    with Terminal(gloaming("play", folder)) as terminal:
        terminal.wait_for(READY)
        terminal.settle(0.5)
        watched, keys, enters, screens = Watched(terminal), [], [], []
        for number in range(30):
            line = f"mara: dex+firearms+{number % 5} diff 3"
            if number % 5:
                watched.timed(line, line, quiet=0.15)
            else:
                keys += [watched.timed(key, line[: place + 1]) for place, key in enumerate(line)]
            watched.timed(f" # n{number}x", f"# n{number}x", quiet=0.1)
            enters.append(watched.timed("\r", f"n{number}x"))
        watched.timed("fight party=2 rook=3 brick=1\r", "turn", quiet=0.5)
        for _ in range(8):
            screens += [watched.timed(key, shown) for key, shown in SCREENS]
        return *map(statistics.median, (keys, enters, screens)), terminal.megabytes()


def measure(_):
    with tempfile.TemporaryDirectory() as scratch:
        small, large = sample(Path(scratch, "sample")), long_chronicle(Path(scratch, "long"))
        empty, small_start, large_start, roll = in_turns(
            empty_start,
            lambda: start(small),
            lambda: start(large),
            lambda: whole_process(gloaming("roll", "7", "2", "3")),
        )
        (key, enter, screen, small_memory), key_echo = between_echoes(lambda: play(small))
        _, large_enter, _, large_memory = play(large)

    def ratio(what, value, base, limit):
        return Figure(what, value / base, limit, detail=milliseconds(value, base))

    return [
        ratio("Start to a usable table, to the empty app's start", small_start, empty, 1.15),
        ratio("Enter to the result on screen, saved, to its key echo", enter, key_echo, 1.5),
        ratio("A key in the roll line, to its key echo", key, key_echo, 1),
        ratio("Changing screen, to its key echo", screen, key_echo, 10),
        ratio("`gloaming roll`, the whole process, to its start", roll, empty, 0.3),
        ratio("Start with 100,000 entries and 500 characters, to a sample's", large_start, small_start, 1.25),
        ratio("Enter with the same, to a sample's", large_enter, enter, 1.25),
        Figure("More memory with the same", large_memory - small_memory, 30, " MB", f"{large_memory:.0f} MB in all"),
    ]
