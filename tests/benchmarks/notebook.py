"""A notebook of thousands of pages, and the recap of a very long session."""

import random
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from local_play import READY, Watched, in_turns, milliseconds, sample, start
from terminal import Figure, Terminal, gloaming

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.table.exports import recap_text
from gloaming.engine.table.opening import open_table

PAGES = 5000
SESSIONS = (2000, 16_000)
WORDS = ("ash", "bell", "cellar", "debt", "ferry", "grave", "harbour", "ink", "ledger", "moth", "prince", "salt")


def with_pages(folder):
    chance = random.Random(1)
    for number in range(PAGES):
        lines = (" ".join(chance.choices(WORDS, k=40)) + f" [[Page {chance.randrange(PAGES)}]]." for _ in range(8))
        file = folder / f"notebook/Places/{number % 50}/Page {number}.md"
        file.parent.mkdir(exist_ok=True)
        file.write_text("---\ntags: [city]\n---\n[[Idris Kale]] knows it.\n\n" + "\n\n".join(lines))
    return folder


def keys(folder):
    """The medians of a key in the roll line, in the notebook's search and in its editor."""
    with Terminal(gloaming("play", folder)) as terminal:
        terminal.wait_for(READY)
        terminal.settle(0.5)
        watched = Watched(terminal)

        def typed(text):
            return statistics.median(watched.timed(key, text[: place + 1]) for place, key in enumerate(text))

        # The notebook is still being read while this is typed.
        in_line = typed("mara: dex+firearms+2 diff 3 # down the alley")
        watched.timed("\x15pages\r", "NOTEBOOK", quiet=1)
        watched.timed("\t/", "Move", quiet=0.2)
        in_search = typed("the market")
        watched.timed("\re", "EDIT", quiet=0.5)
        return in_line, in_search, typed("Nobody has seen the ferryman since.")


def recap_seconds_an_entry(folder, entries):
    lines = ("mara: dex+firearms diff 3", "say Did anyone follow us?", "damage rook 1 superficial", "undo")
    with closing(open_table(folder, dice=RandomDice(1))) as table:
        for number in range(entries):
            table.run(STORYTELLER, lines[number % len(lines)])
            if table.view(STORYTELLER).prompts:
                table.run(STORYTELLER, "cancel")
    return statistics.median(one_recap(folder) for _ in range(3))


def one_recap(folder):
    with closing(open_table(folder, read_only=True)) as table:
        began = time.process_time()
        recap_text(table, None, storyteller=False, html=True)
        return (time.process_time() - began) / table.log.last_id


def measure(key_echo):
    with tempfile.TemporaryDirectory() as scratch:
        small, large = sample(Path(scratch, "sample")), with_pages(sample(Path(scratch, "large")))
        small_start, large_start = in_turns(lambda: start(small), lambda: start(large))
        usual, (in_line, in_search, in_editor) = keys(small)[0], keys(large)
        short, long = (recap_seconds_an_entry(sample(Path(scratch, str(size))), size) for size in SESSIONS)

    def ratio(what, value, base, limit):
        return Figure(what, value / base, limit, detail=milliseconds(value, base))

    return [
        ratio("Start with 5,000 pages, to a sample's", large_start, small_start, 1.1),
        ratio("A key in the roll line with the same, to a sample's", in_line, usual, 1.25),
        ratio("A key in a search of them, to the key echo", in_search, key_echo, 5),
        ratio("A key in the page editor, to the key echo", in_editor, key_echo, 2),
        ratio("A recap's time for each 1,000 of 16,000 entries, to that of 2,000", long * 1000, short * 1000, 1.5),
    ]
