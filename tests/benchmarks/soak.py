"""`make soak`: kill a host in mid-play, again and again, and check that nothing a seat was shown is lost.

Each round hosts the chronicle as the last kill left it, on loopback, with two seats over SSH and two on the page.
"""

import argparse
import asyncio
import json
import multiprocessing
import os
import random
import re
import shutil
import string
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from soak_host import host, sample
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from gloaming.engine.hosting.address_file import running_address
from gloaming.engine.hosting.room import FLUSH_SECONDS
from gloaming.engine.hosting.tokens import new_token, token_hash
from gloaming.engine.model.changes import applied
from gloaming.engine.table.opening import check_chronicle, open_table
from gloaming.tui.ssh.keys import host_key
from gloaming.tui.ssh.library import asyncssh

LOOPBACK = "127.0.0.1"
PATIENCE = 120
PLAYERS_LINES = ("dex+stealth 3", "damage 1 superficial", "heal 1 superficial", "rouse", "set hunger 1", "note seen")
STORYTELLERS_LINES = ("mara: wits+awareness", "damage mara 1 superficial", "heal mara 2 superficial", "xp mara 1")
# Every line ends in a note that no other has.
MARK = re.compile(r"zq[a-z]{10}")


def new_mark():
    return "zq" + "".join(random.choices(string.ascii_lowercase, k=10))


async def until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(what)
        await asyncio.sleep(0.01)
    return found


class Terminal(asyncssh.SSHClientSession):
    """A seat over SSH. Its own marks are on its screen as soon as they are typed, so only the others' count."""

    def __init__(self, lines):
        self.lines = lines
        self.received = b""
        self.typed = set()
        self.ended = asyncio.Event()

    async def join(self, port, name, key):
        trusted = [host_key().convert_to_public()], [], []
        settings = {"config": None, "agent_path": None, "gss_host": None, "known_hosts": trusted}
        self.connection = await asyncssh.connect(LOOPBACK, port, username=name, client_keys=[key], **settings)
        self.channel, _ = await self.connection.create_session(
            lambda: self, term_type="xterm-256color", term_size=(100, 24), encoding=None
        )
        await until(lambda: "❯".encode() in self.received, f"{name} got no screen")
        return self

    def data_received(self, data, datatype):
        self.received += data

    def connection_lost(self, error):
        self.connection.abort()
        self.ended.set()

    async def play(self, line, mark):
        self.typed.add(mark)
        # A refused line stays in the roll line, so that is cleared first. A paste is quicker than its keys.
        self.channel.write(f"\x15\x1b[200~{line} # {mark}\x1b[201~\r".encode())

    def has_seen(self, mark):
        return mark.encode() in self.received

    async def shown(self):
        await self.ended.wait()
        return dict.fromkeys(set(MARK.findall(self.received.decode(errors="replace"))) - self.typed)


class Page:
    """A seat on the web server, which also knows the id of each entry."""

    lines = PLAYERS_LINES

    async def join(self, port, token):
        self.socket = await connect(f"ws://{LOOPBACK}:{port}/socket", proxy=None, open_timeout=PATIENCE)
        await self.socket.send(json.dumps({"type": "hello", "token": token}))
        self.series, self.ids = json.loads(await self.socket.recv())["series"], count(1)
        self.reading = asyncio.create_task(self._read())
        return self

    async def _read(self):
        entries = []
        with suppress(ConnectionClosed):
            async for message in self.socket:
                entries += json.loads(message).get("entries", ())
        return {mark: entry["id"] for entry in entries for mark in MARK.findall(entry.get("note", ""))}

    async def play(self, line, mark):
        tap = {"type": "play", "series": self.series, "id": next(self.ids), "line": f"{line} # {mark}"}
        await self.socket.send(json.dumps(tap))

    async def shown(self):
        return await self.reading


async def keep_playing(seat):
    while True:
        await seat.play(random.choice(seat.lines), new_mark())
        await asyncio.sleep(random.uniform(0.05, 0.3))


class Chronicle:
    """`state` is what the log's entries add up to, reckoned here and not by the recovery that is on trial."""

    def __init__(self, folder, processes, tally):
        self.folder = sample(folder)
        self.processes, self.tally = processes, tally
        self.key = asyncssh.generate_private_key("ssh-ed25519")
        self.tokens = {name: new_token() for name in ("kit", "robin")}
        keys = f'keys = ["{self.key.export_public_key().decode().strip()}"]'
        seats = [f'name = "sam"\n{keys}', f'name = "storyteller"\nrole = "storyteller"\n{keys}']
        seats += [f'name = "{name}"\nlinks = ["{token_hash(token)}"]' for name, token in self.tokens.items()]
        (folder / "seats.toml").write_text("".join(f"[[seats]]\n{seat}\n" for seat in seats))
        with closing(open_table(folder, read_only=True)) as table:
            self.state, self.last_id = table.state, table.log.last_id
        self.shown, self.logged = {}, {}

    async def round(self):
        process = self.processes.Process(target=host, args=[self.folder])
        process.start()
        players = []
        try:
            address = await until(lambda: running_address(self.folder), "the host did not start")
            seats = await asyncio.gather(
                Terminal(PLAYERS_LINES).join(address.port, "sam", self.key),
                Terminal(STORYTELLERS_LINES).join(address.port, "storyteller", self.key),
                *(Page().join(address.web_port, token) for token in self.tokens.values()),
            )
            players = [asyncio.create_task(keep_playing(seat)) for seat in seats]
            await until(lambda: any(seats[0].has_seen(mark) for mark in seats[1].typed), "nothing was played over SSH")
            await self._moment_to_kill()
            assert process.is_alive(), "the host ended by itself"
        finally:
            process.kill()
            for player in players:
                player.cancel()
        await asyncio.gather(*players, return_exceptions=True)
        await until(lambda: not process.is_alive(), "the host did not end")
        process.close()
        shown = {}
        for seat in seats:
            seen = await asyncio.wait_for(seat.shown(), PATIENCE)
            self.tally["shown on the page" if isinstance(seat, Page) else "shown over SSH"] += len(
                seen.keys() - self.logged
            )
            shown |= seen
        self._check_round(shown)

    async def _moment_to_kill(self):
        """Half are at any time. The rest wait for the files to start catching up, which is the most delicate moment."""
        deadline = time.monotonic() + random.uniform(0, 2 * FLUSH_SECONDS)
        if random.random() < 0.5:
            await asyncio.sleep(deadline - time.monotonic())
            return
        sheets = self.folder / "characters"
        before = sheets.stat().st_mtime_ns
        while sheets.stat().st_mtime_ns == before and time.monotonic() < deadline + 2 * FLUSH_SECONDS:
            await asyncio.sleep(0.001)
        self.tally["kills while saving"] += sheets.stat().st_mtime_ns != before

    def _check_round(self, shown):
        with closing(open_table(self.folder, read_only=True)) as table:
            entries = list(table.log.forwards(self.last_id))
            assert [entry.id for entry in entries] == list(range(self.last_id + 1, table.log.last_id + 1)), "a gap"
            assert not [entry for entry in entries if entry.kind == "edit"], "play was taken for a hand edit"
            self.logged |= marks_of(entries)
            require_logged(shown, self.logged)
            for entry in entries:
                self.state, self.last_id = applied(self.state, entry.changes), entry.id
            assert table.state == self.state, "the sheets are not what the log adds up to"
            assert not (table.notices or table.problems), (table.notices, table.problems)
        self.shown |= shown
        self.tally.update({"kills": 1, "entries": len(entries), "changes": sum(bool(one.changes) for one in entries)})

    def check_whole(self):
        """After a clean close, the files alone hold everything, and no later round has lost an earlier one's entry."""
        open_table(self.folder).close()
        assert not check_chronicle(self.folder), check_chronicle(self.folder)
        (self.folder / "checkpoint.toml").unlink()
        with closing(open_table(self.folder, read_only=True)) as table:
            assert table.state == self.state, "the files are behind the log"
            require_logged(self.shown, marks_of(table.log.forwards()))


def marks_of(entries):
    return {mark: entry.id for entry in entries for mark in MARK.findall(entry.line)}


def require_logged(shown, logged):
    lost = [mark for mark, entry_id in shown.items() if mark not in logged or entry_id not in (None, logged[mark])]
    assert not lost, f"shown and then lost: {lost}"


async def soak(scratch, kills, tables):
    processes = multiprocessing.get_context("forkserver")
    # The server that forks is not told where this script is.
    os.environ["PYTHONPATH"] = str(Path(__file__).resolve().parent)
    processes.set_forkserver_preload(["soak"])
    tally, rounds = Counter(), iter(range(kills))

    async def take_rounds(chronicle):
        for _ in rounds:
            await chronicle.round()
            if tally["kills"] % 50 == 0:
                print(time.strftime("%H:%M:%S"), summary(tally), flush=True)
        chronicle.check_whole()

    host_key()
    await asyncio.gather(*(take_rounds(Chronicle(scratch / f"table{n}", processes, tally)) for n in range(tables)))
    assert tally["shown over SSH"], "no seat over SSH was shown anything"
    assert tally["shown on the page"], "no page was shown anything"
    return tally


def summary(tally):
    return ", ".join(f"{what}: {number:,}" for what, number in sorted(tally.items()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int, nargs="?", default=1000)
    parser.add_argument("--tables", type=int, default=3, help="chronicles that are played side by side")
    args = parser.parse_args()
    scratch = Path(tempfile.mkdtemp(prefix="gloaming-soak-"))
    os.environ.update({f"XDG_{kind}_HOME": str(scratch / kind) for kind in ("CONFIG", "DATA", "CACHE", "STATE")})
    print(f"Playing in {scratch}, which is kept if anything goes wrong.", flush=True)
    tally = asyncio.run(soak(scratch, args.kills, args.tables))
    faults = [file.read_text() for file in scratch.rglob("errors.log")]
    assert not faults, faults[0]
    shutil.rmtree(scratch)
    print(f"Nothing that was shown was lost. {summary(tally)}")


if __name__ == "__main__":
    main()
