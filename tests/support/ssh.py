"""A hosted table on a free loopback port, and terminals to join it with."""

import asyncio
import fcntl
import io
import os
import pty
import re
import shutil
import signal
import struct
import subprocess
import sys
import termios
import time
from contextlib import redirect_stdout, suppress
from pathlib import Path

import pyte
import pytest

import gloaming.sample_chronicles
from gloaming.engine.hosting.addresses import ListenPlan
from gloaming.engine.model.seat import STORYTELLER
from gloaming.tui.cli import hosting
from gloaming.tui.cli.parser import build_parser
from gloaming.tui.ssh.keys import host_key
from gloaming.tui.ssh.library import asyncssh

LOOPBACK = "127.0.0.1"
PATIENCE = 30
needs_openssh = pytest.mark.skipif(not shutil.which("ssh"), reason="there is no ssh client")


def sample_copy(folder):
    """Night Market: sam plays Mara Voss, alex Idris Kale, kit Juniper and robin Wen Sorrel."""
    return Path(shutil.copytree(Path(gloaming.sample_chronicles.__file__).with_name("v5"), folder / "chronicle"))


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


def public_line(key):
    return key.export_public_key().decode().strip()


def passphrase_in(invitation):
    return invitation.partition("Passphrase: ")[2].split()[0]


async def until(condition, explain=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"It never happened.\n{explain()}"
        await asyncio.sleep(0.01)
    return result


async def connect(port, name, *, key=None, passphrase=None, **options):
    """With none of the user's own SSH settings, and trusting only the test's host key."""
    settings = {
        "username": name,
        "client_keys": key and (key if isinstance(key, list) else [key]),
        "password": passphrase,
        "known_hosts": ([host_key().convert_to_public()], [], []),
        "config": None,
        "agent_path": None,
        "gss_host": None,
        "connect_timeout": PATIENCE,
    }
    return await asyncssh.connect(LOOPBACK, port, **settings | options)


class Terminal:
    """`received` is every byte so far, and `text` is the screen that they come to."""

    def __init__(self, size):
        self.received = b""
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self._drawn = 0
        self._text = ""

    @property
    def text(self):
        if self._drawn < len(self.received):
            # pyte takes the kitty keyboard's switches for text.
            self._stream.feed(self.received[self._drawn :].replace(b"\x1b[>25u", b"").replace(b"\x1b[<u", b""))
            self._drawn, self._text = len(self.received), self._display()
        return self._text

    def _display(self):
        """pyte's own measures every cell, and takes most of a test's time."""
        rows, columns = (self.screen.buffer[y] for y in range(self.screen.lines)), range(self.screen.columns)
        return "\n".join("".join(row[x].data for x in columns) for row in rows)

    @property
    def has_rung(self):
        """The bell's byte also ends some escape codes."""
        return b"\a" in re.sub(rb"\x1b\][^\a]*\a", b"", self.received)

    @property
    def is_restored(self):
        """Whether each mode that was switched on has been switched back."""
        last = self.received.rfind
        modes = (b"1049", b"2004", b"1000", b"1002", b"1003", b"1006")
        are_off = all(last(b"\x1b[?%bh" % mode) <= last(b"\x1b[?%bl" % mode) for mode in modes)
        return are_off and last(b"\x1b[?25l") < last(b"\x1b[?25h") and last(b"\x1b[?7l") < last(b"\x1b[?7h")

    async def sees(self, words):
        await until(lambda: words in self.text, lambda: f"{words!r} is not in:\n{self.text}")

    async def is_told(self, words):
        """For what is printed outside the app's screen."""
        await until(lambda: words.encode() in self.received, lambda: f"{words!r} is not in {self.received[-600:]!r}")

    async def ready(self):
        await self.is_told("❯")
        return self

    def enter(self, line):
        self.type(line + "\r")


class Client(Terminal, asyncssh.SSHClientSession):
    """A terminal in the test's own process."""

    def __init__(self, connection, size):
        super().__init__(size)
        self.connection = connection
        self.is_closed = False

    def connection_made(self, channel):
        self.channel = channel

    def data_received(self, data, datatype):
        self.received += data

    def connection_lost(self, error):
        self.is_closed = True
        self.connection.close()

    def type(self, keys):
        self.channel.write(keys if isinstance(keys, bytes) else keys.encode())

    async def ended(self):
        """The exit status."""
        await until(lambda: self.is_closed, lambda: self.text)
        return self.channel.get_exit_status()


async def open_terminal(connection, *, size=(120, 30), claimed_size=None, **options):
    client = Client(connection, size)
    settings = {"term_type": "xterm-256color", "term_size": claimed_size or size, "encoding": None}
    await connection.create_session(lambda: client, **settings | options)
    return client


def _take_terminal():
    """Tests that run in the background or under `nohup` have signals ignored, and a host would go on ignoring them."""
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


class Program(Terminal):
    """A real program on a pseudo-terminal."""

    def __init__(self, command, *, size=(120, 30), **variables):
        super().__init__(size)
        self._descriptor, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=child,
            stdout=child,
            stderr=child,
            env=os.environ | {"TERM": "xterm-256color"} | variables,
            start_new_session=True,
            preexec_fn=_take_terminal,
        )
        self._child = child
        self._loop = asyncio.get_running_loop()
        self.resume_reading()

    def _read(self):
        self.received += os.read(self._descriptor, 1 << 16)

    def resume_reading(self):
        self._loop.add_reader(self._descriptor, self._read)

    def pause_reading(self):
        self._loop.remove_reader(self._descriptor)

    def type(self, keys):
        os.write(self._descriptor, keys.encode())

    @property
    def echoes(self):
        return bool(termios.tcgetattr(self._child)[3] & termios.ECHO)

    async def ended(self):
        await until(lambda: self.process.poll() is not None, lambda: self.text)
        return self.process.returncode

    def close(self):
        self.pause_reading()
        self.process.kill()
        os.close(self._descriptor)
        os.close(self._child)
        self.process.wait(PATIENCE)


def invite(chronicle, *words):
    """What `gloaming invite` prints. Its refusal is raised."""
    args = build_parser("invite").parse_args(["invite", str(chronicle), *map(str, words)])
    with redirect_stdout(io.StringIO()) as printed:
        hosting.invite(args)
    return printed.getvalue()


def gloaming_command(*words):
    return [sys.executable, "-m", "gloaming.tui.cli", *words]


def openssh_options(folder, port, key=None):
    """Options that shut out the user's own settings, agent and keys, and trust only the test's host key."""
    known = folder / "known_hosts"
    known.write_text(f"[{LOOPBACK}]:{port} {public_line(host_key())}\n")
    settings = [f"UserKnownHostsFile={known}", "GlobalKnownHostsFile=/dev/null", "StrictHostKeyChecking=yes"]
    settings += ["IdentityAgent=none", "IdentitiesOnly=yes"]
    if key:
        file = folder / f"key-{key.public_data[-6:].hex()}"
        file.touch(0o600)
        file.write_bytes(key.export_private_key())
    settings.append(f"IdentityFile={file}" if key else "PubkeyAuthentication=no")
    return ["-F", "/dev/null", *(word for setting in settings for word in ("-o", setting))]


class Hosted:
    """A room that is hosted in the test's own loop, seen from the host's chair. Use it in `async with`."""

    def __init__(self, room, **plan):
        room.start()
        self.room = room
        self.host = room.start_hosting(ListenPlan(LOOPBACK, 0)._replace(**plan))
        self.server = self.host.servers[0]
        self.table = room.table
        self.port = self.host.address.port
        self.keys = {}
        self._connections = []

    async def __aenter__(self):
        return self

    async def __aexit__(self, *error):
        self.hang_up()
        await self.room.finish_hosting()

    def connected(self):
        return [guest.seat for guest in self.host.guests]

    def play(self, *lines):
        """Play lines as the host, and return the last one's replies."""
        for line in lines:
            result = self.table.run(STORYTELLER, line)
        return "\n".join(result.replies)

    def invite(self, name, options=""):
        """With a key, which is quicker to check than a passphrase."""
        self.keys[name] = new_key()
        return self.play(f"invite {name} {options} key {public_line(self.keys[name])}")

    async def connect(self, name, **options):
        proof = {} if options.keys() & {"key", "passphrase"} else {"key": self.keys.get(name)}
        self._connections.append(connection := await connect(self.port, name, **proof | options))
        return connection

    async def join(self, name, options="", **terminal):
        """A terminal with the app on it. The seat is invited first if need be."""
        if name not in self.keys:
            self.invite(name, options)
        return await (await open_terminal(await self.connect(name), **terminal)).ready()

    def app(self, name):
        return next(login.session.app for login in self.server.logins if login.guest and login.guest.seat.name == name)

    def said(self):
        """The lines that have been played, oldest first."""
        return [entry.line for entry in self.table.log.forwards()]

    async def played(self, line):
        await until(lambda: line in self.said(), lambda: str(self.said()[-5:]))

    def hang_up(self):
        for connection in self._connections:
            with suppress(OSError):
                connection.abort()
