"""How long another seat waits during each long command, how recaps and statistics grow, and a search of many years."""

import json
import os
import select
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import count, cycle
from pathlib import Path
from statistics import median_high

from local_play import READY, in_turns, long_chronicle, milliseconds, sample, whole_process
from notebook import with_pages
from terminal import Figure, Terminal, gloaming
from websockets.sync.client import connect

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.hosting.address_file import running_address
from gloaming.engine.hosting.tokens import new_token, token_hash
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.table.exports import recap_text
from gloaming.engine.table.opening import open_table
from gloaming.engine.table.views.statistics import statistics

SESSIONS = (400, 4000)
LONGEST_WAIT_MS = 50
# The files catch up a moment after a command, and that counts too.
AFTERWARDS_SECONDS = 0.6
SAVE = Path(__file__).resolve().parents[1] / "fixtures/imports/progeny-9.json"
ESCAPE, F4, F10, F12, CTRL_R = "\x1b[27u", "\x1bOS", "\x1b[21~", "\x1b[24~", "\x12"


def line(text):
    return f"\x1b[200~{text}\x1b[201~", "\r"


def long_commands():
    """What the Storyteller does, the keys for it, and words that show that it is done, unless the log does."""
    return [
        ("`recap` of 4,000 entries", line("recap"), "Wrote"),
        ("`previously`, of the same", line("previously"), "happened"),
        ("`stats` of the same", line("stats"), "Outcome"),
        ("`recap 1`, 100,000 entries back", line("recap 1"), "Wrote"),
        ("the Statistics screen", (F12,), "Outcomes"),
        ("a search of 100,000 entries", (F4, ESCAPE, "/", "lantern", "\r"), "drawbridge"),
        ("the odds chart of 195 dice", (line("roll 195 diff 60")[0], F10), "Outcomes"),
        ("`invite` with a passphrase", line("invite zed"), "Passphrase"),
        ("`host`, with a QR code", line("host"), "▀"),
        ("`help NAME`", line("help celerity"), "Celerity"),
        ("the Reference", (CTRL_R, "blood"), "Blood"),
        ("a search of 5,000 pages", line("pages ferry"), "NOTEBOOK"),
        ("`export` of a sheet", line("export mara"), "Wrote"),
        ("`import`", line(f'import "{SAVE}" as Newcomer'), ""),
        ("`spawn 50`, beside 500 characters", line("spawn 50 rook"), ""),
        ("a year of `downtime` for them", line("downtime 365 days"), ""),
        ("the start of `stats` of 100,000 entries", line("stats chronicle"), "%"),
    ]


def play_session(folder, entries):
    lines = cycle(("mara: dex+firearms diff 3", "say Did anyone follow us?", "mara: wits+awareness # the alley"))
    with closing(open_table(folder, dice=RandomDice(1))) as table:
        for _ in range(entries):
            table.run(STORYTELLER, next(lines))
    return folder


def growth(scratch):
    """The processor's time for each entry, read afresh from the files, at the best of three."""
    folders = [play_session(sample(scratch / str(entries)), entries) for entries in SESSIONS]

    def seconds_an_entry(folder, work):
        with closing(open_table(folder, read_only=True)) as table:
            began = time.process_time()
            work(table)
            return (time.process_time() - began) / table.log.last_id

    for what, work in [
        ("A recap's", lambda table: recap_text(table, None, storyteller=False, html=True)),
        ("The statistics'", lambda table: statistics(table.view(STORYTELLER).play)),
    ]:
        short, long = (min(seconds_an_entry(folder, work) for _ in range(3)) for folder in folders)
        detail = milliseconds(long * SESSIONS[1], short * SESSIONS[0])
        yield Figure(f"{what} time for each of 4,000 entries, to that of 400", long / short, 1.5, detail=detail)


def searches(folder):
    def on_screen():
        terminal.send("/\x15lantern\r")
        took = terminal.wait_for("drawbridge")
        terminal.send(ESCAPE)
        terminal.settle()
        return took

    command = gloaming("log", folder, "--search", "lantern")
    assert b"drawbridge" in subprocess.run(command, check=True, capture_output=True).stdout
    with Terminal(gloaming("play", folder)) as terminal:
        terminal.wait_for(READY)
        terminal.send(F4 + ESCAPE)
        terminal.settle(0.5)
        show, log, screen = in_turns(
            lambda: whole_process(gloaming("show", folder)), lambda: whole_process(command), on_screen
        )
    for what, took in ("`gloaming log --search`", log), ("The Log screen's search", screen):
        what += " to the start of 100,000 entries, to `gloaming show`"
        yield Figure(what, took / show, 6, detail=milliseconds(took, show))


class Hosted:
    """The host's own app, a player over SSH who never stops typing, and a page."""

    def __init__(self, folder, scratch, stack):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", scratch / "key"], check=True)
        key, token = (scratch / "key.pub").read_text().strip(), new_token()
        seats = f'name = "kit"\nkeys = ["{key}"]', f'name = "sam"\nlinks = ["{token_hash(token)}"]'
        (folder / "seats.toml").write_text("".join(f"[[seats]]\n{seat}\n" for seat in seats))
        self.host = stack.enter_context(Terminal(gloaming("host", folder, "--port", 0, "--web", 0)))
        self.host.wait_for(READY)
        self.log = max(folder.glob("log/*.toml"))
        address = running_address(folder)
        settings = [f"UserKnownHostsFile={scratch / 'known'}", "StrictHostKeyChecking=accept-new"]
        settings += ["IdentityAgent=none", "IdentitiesOnly=yes", "BatchMode=yes"]
        options = [*(word for setting in settings for word in ("-o", setting)), "-F", os.devnull, "-i", scratch / "key"]
        self.player = stack.enter_context(Terminal(["ssh", *options, "-p", address.port, "kit@127.0.0.1"]))
        self.player.wait_for("❯")
        self.player.send("say x")
        self.letters, self.ids = cycle("ЖЩ"), count(1)
        socket = connect(f"ws://127.0.0.1:{address.web_port}/socket", proxy=None, max_size=None, max_queue=None)
        self.page = stack.enter_context(socket)
        self.page.send(json.dumps({"type": "hello", "token": token}))
        self.series = json.loads(self.page.recv())["series"]
        # The notebook is read in the first seconds.
        self.longest_wait(lambda: True, afterwards=8)

    def _echo(self):
        letter, ends = next(self.letters), {end.fd: end for end in (self.host, self.player)}
        self.player.send("\x7f" + letter)
        while letter.encode() not in self.player.output:
            if not (ready := select.select(list(ends), [], [], 60)[0]):
                raise TimeoutError("a key was never echoed")
            for descriptor in ready:
                ends[descriptor].read(0)
        return time.perf_counter() - self.player.since

    def longest_wait(self, is_done, afterwards=AFTERWARDS_SECONDS):
        """From a key to its echo. The next key follows at once, so that no pause of the table is missed."""
        waits, deadline = [], time.perf_counter() + 30
        while not is_done():
            if time.perf_counter() > deadline:
                raise TimeoutError(f"it never ended: {self.host.text[-2000:]}")
            waits.append(self._echo())
        end = time.perf_counter() + afterwards
        while time.perf_counter() < end:
            waits.append(self._echo())
        return max(waits)

    def _log_size(self):
        return self.log.stat().st_size

    def during_keys(self, keys, shown):
        waits, before = [], self._log_size()

        def is_done():
            return shown.encode() in self.host.output if shown else self._log_size() > before

        for key in keys[:-1]:
            self.host.send(key)
            waits.append(self.longest_wait(lambda: True, afterwards=0.2))
        self.host.send(keys[-1])
        waits.append(self.longest_wait(is_done))
        self.host.send(ESCAPE * 3 + "\x1bOQ:\x15")
        self.longest_wait(lambda: True, afterwards=0.2)
        return max(waits)

    def during_request(self, request):
        def is_answered():
            with suppress(TimeoutError):
                message = json.loads(self.page.recv(0))
                assert message.get("ok", True), message
                return message["type"] == "answer"
            return False

        self.page.send(json.dumps(request | {"id": next(self.ids)}))
        return self.longest_wait(is_answered)

    def one_round(self, is_wanted=lambda what: True):
        """What it logs is undone at the end, so that the next round meets the same cast."""
        stats = {"type": "play", "series": self.series, "line": "stats"}
        rows = {
            "nothing else": partial(self.longest_wait, lambda: True, afterwards=3),
            "a page's recap of 4,000 entries": partial(self.during_request, {"type": "recap"}),
            "a page's `stats`": partial(self.during_request, stats),
        }
        rows |= {what: partial(self.during_keys, keys, shown) for what, keys, shown in long_commands()}
        # Each of these sets the table for the next, so none is left out.
        logged = [what for what, _, shown in long_commands() if not shown]
        found = {what: wait() * 1000 for what, wait in rows.items() if is_wanted(what) or what in logged}
        if list(rows)[-1] in found:
            # Only its start was measured, and its reply must not arrive in the middle of the next round.
            self.host.wait_for("Outcome", timeout=120)
            self.host.send(ESCAPE * 3 + "\x1bOQ:\x15")
            self.host.settle()
        for _ in logged:
            self.during_keys(line("undo"), "")
        return found


def waits(folder, scratch):
    """The median of three, or where two agree about the limit the longer of them, which that median cannot pass."""
    with ExitStack() as stack:
        table = Hosted(play_session(with_pages(folder), SESSIONS[1]), scratch, stack)
        first, second = table.one_round(), table.one_round()
        third = table.one_round(lambda what: (first[what] > LONGEST_WAIT_MS) != (second[what] > LONGEST_WAIT_MS))
    for what in first:
        each = [found[what] for found in (first, second, third) if what in found]
        detail = ", ".join(f"{wait:.0f}" for wait in each) + " ms"
        yield Figure(f"Another seat's longest wait during {what}", median_high(each), LONGEST_WAIT_MS, " ms", detail)


def measure(key_echo):
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        folder = long_chronicle(scratch / "long")
        return [*growth(scratch), *searches(folder), *waits(folder, scratch)]
