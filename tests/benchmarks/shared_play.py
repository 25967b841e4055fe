"""Shared play's figures, from a headless host on loopback and real `ssh` clients at 120×40."""

import os
import re
import select
import shutil
import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from terminal import Figure, Terminal, between_echoes, gloaming

from gloaming import sample_chronicles as samples

SEATS = 20
ROLLS = 30
RECONNECTS = 200
WARM_UP = 40
IDLE_SECONDS = 5
PROMPT = "❯"
# The allocator's own drift. One leaked app for each reconnection would be hundreds of megabytes.
GROWTH_MEGABYTES = 2


class Bench:
    """A copy of the V5 sample, with a character and a seat for each client."""

    def __init__(self, folder, stack):
        self.folder = folder
        self.env = {f"XDG_{kind}_HOME": str(folder / kind) for kind in ("CONFIG", "DATA", "CACHE", "STATE")}
        chronicle = shutil.copytree(Path(samples.__file__).with_name("v5"), folder / "chronicle")
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / "key"], check=True)
        key = (folder / "key.pub").read_text().strip()
        sheet = (chronicle / "characters/mara-voss.toml").read_text()
        seats = ""
        for number in range(SEATS + 1):
            own = sheet.replace('"Mara Voss"', f'"Guest{number}"').replace('"sam"', f'"seat{number}"')
            (chronicle / f"characters/guest{number}.toml").write_text(own)
            seats += f'[[seats]]\nname = "seat{number}"\nkeys = ["{key}"]\n'
        (chronicle / "seats.toml").write_text(seats)
        self.host = stack.enter_context(Terminal(gloaming("host", chronicle, "--headless", "--port", 0), env=self.env))
        self.host.wait_for("Host key")
        self.port = re.search(r"127\.0\.0\.1:(\d+)", self.host.text)[1]

    def client(self, number):
        settings = [f"UserKnownHostsFile={self.folder / 'known'}", "StrictHostKeyChecking=accept-new"]
        settings += ["IdentityAgent=none", "IdentitiesOnly=yes", "BatchMode=yes"]
        options = [word for setting in settings for word in ("-o", setting)]
        options += ["-F", os.devnull, "-i", self.folder / "key"]
        return Terminal(["ssh", *options, "-C", "-p", self.port, f"seat{number}@127.0.0.1"])

    def megabytes(self):
        self.host.settle(0.5)
        return self.host.megabytes()


def settle(clients, quiet=0.05):
    by_descriptor, deadline = {client.fd: client for client in clients}, time.perf_counter() + 5
    while (ready := select.select(list(by_descriptor), [], [], quiet)[0]) and time.perf_counter() < deadline:
        for descriptor in ready:
            by_descriptor[descriptor].read(0)
    for client in clients:
        client.output = b""


def roll_to_all(clients, number):
    """Seconds from Enter until the roll's note has been drawn at every seat."""
    roller, note = clients[number % len(clients)], "QZJXKV"[number % 6] * 8
    roller.send(f"dex+stealth 3 # {note}")
    settle(clients, 0.15)
    waiting = {client.fd: client for client in clients}
    roller.send("\r")
    while waiting:
        ready = select.select(list(waiting), [], [], max(0, roller.since + 30 - time.perf_counter()))[0]
        if not ready:
            raise TimeoutError(f"a roll did not reach {len(waiting)} seats")
        for descriptor in ready:
            waiting[descriptor].read(0)
            if note[:4].encode() in waiting[descriptor].output:
                del waiting[descriptor]
    return time.perf_counter() - roller.since


def reach(clients, limit):
    times, key_echo = between_echoes(lambda: [roll_to_all(clients, number) for number in range(ROLLS)])
    median = statistics.median(times)
    detail = f"median {median * 1000:.1f} ms, worst {max(times) * 1000:.1f} ms, echo {key_echo * 1000:.1f} ms"
    return Figure(f"A roll reaches all of {len(clients)} seats", median / key_echo, limit, detail=detail)


def reconnect(bench, times):
    for _ in range(times):
        with bench.client(SEATS) as client:
            client.wait_for(PROMPT)
        bench.host.read(0)


def measure(_):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        bench, clients = Bench(Path(folder), stack), []

        def seat(count):
            while len(clients) < count:
                clients.append(stack.enter_context(bench.client(len(clients))))
                clients[-1].wait_for(PROMPT)

        seat(1)
        roll_to_all(clients, 5)
        with_one = bench.megabytes()
        seat(6)
        figures = [reach(clients, 4.5)]
        seat(SEATS)
        figures.append(reach(clients, 12))
        with_all = bench.megabytes()
        detail = f"{with_one:.1f} MB with 1, {with_all:.1f} MB with {SEATS}"
        figures.append(Figure("Memory for each seat", (with_all - with_one) / (SEATS - 1), 4, " MB", detail))

        settle(clients, 1)
        time.sleep(IDLE_SECONDS)
        for client in clients:
            client.read(0)
        sent = sum(len(client.output) for client in clients)
        figures.append(Figure(f"Sent to {SEATS} idle seats in {IDLE_SECONDS} s", sent, 0, " bytes"))

    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        bench = Bench(Path(folder), stack)
        reconnect(bench, WARM_UP)
        before = bench.megabytes()
        reconnect(bench, RECONNECTS)
        after = bench.megabytes()
        what, detail = f"Growth over {RECONNECTS} reconnections", f"{before:.1f} MB, then {after:.1f} MB"
        return [*figures, Figure(what, after - before, GROWTH_MEGABYTES, " MB", detail)]
