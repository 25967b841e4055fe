import asyncio
import threading
from contextlib import closing

import pytest

from gloaming.engine.hosting import limits
from gloaming.engine.hosting.pace import FailedLogins
from gloaming.engine.model.errors import Refusal
from gloaming.engine.table.opening import open_table
from gloaming.tui.room import Room
from gloaming.tui.ssh import login
from gloaming.tui.ssh.library import asyncssh
from support.ssh import (
    LOOPBACK,
    PATIENCE,
    Hosted,
    new_key,
    open_terminal,
    passphrase_in,
    public_line,
    sample_copy,
    until,
)


class Guesser(asyncssh.SSHClient):
    def __init__(self, guesses):
        self.guesses = iter(guesses)

    def password_auth_requested(self):
        return next(self.guesses, None)


async def stranger(port):
    """A connection that never logs in."""
    reader, writer = await asyncio.open_connection(LOOPBACK, port)
    assert (await reader.readline()).startswith(b"SSH-2.0-")
    return reader, writer


async def test_a_seat_gets_in_with_its_own_passphrase_or_key(host):
    passphrase = passphrase_in(host.play("invite sam"))
    host.invite("sam")
    await host.connect("SAM", passphrase=passphrase)
    await host.connect("sam", key=[new_key(), host.keys["sam"]])
    assert host.connected() == [("sam", "player", True)] * 2


async def test_nobody_else_gets_in(host):
    kits = passphrase_in(host.play("invite kit"))
    host.play("invite sam")
    host.invite("sam")
    host.invite("alex")
    attempts = [
        ("sam", {"key": None}),
        ("sam", {"passphrase": kits}),
        ("sam", {"key": host.keys["alex"]}),
        ("alex", {"passphrase": ""}),
        ("robin", {"passphrase": kits}),
        ("storyteller", {"passphrase": kits}),
        ("root", {"key": host.keys["sam"]}),
    ]
    for name, proof in attempts:
        with pytest.raises(asyncssh.PermissionDenied):
            await host.connect(name, **proof)
    assert host.connected() == []


async def test_a_key_that_is_offered_but_not_proved_counts_for_nothing(host):
    host.invite("gm", "storyteller")
    [offered], [held] = asyncssh.load_keypairs([host.keys["gm"]]), asyncssh.load_keypairs([new_key()])
    offered.sign = held.sign
    with pytest.raises(asyncssh.PermissionDenied):
        await host.connect("gm", key=offered)
    assert host.connected() == []


@pytest.mark.parametrize("names", [["storyteller"], ["kim", "K-im"]])
async def test_a_seat_that_the_file_leaves_in_doubt_cannot_join(host, chronicle, names):
    key = new_key()
    seats = (f'[[seats]]\nname = "{name}"\nrole = "player"\nkeys = ["{public_line(key)}"]\n' for name in names)
    (chronicle / "seats.toml").write_text("".join(seats))
    with pytest.raises(asyncssh.PermissionDenied):
        await host.connect(names[0], key=key)


async def test_passphrases_are_checked_off_the_loop_even_for_no_seat(host, monkeypatch):
    threads = []
    monkeypatch.setattr(login, "matches", lambda *_: threads.append(threading.current_thread()))
    with pytest.raises(asyncssh.PermissionDenied):
        await host.connect("nobody", passphrase="guess")
    assert len(threads) == 1
    assert threads != [threading.current_thread()]


async def test_one_connection_tries_three_passphrases(host):
    right = passphrase_in(host.play("invite sam"))
    await host.connect("sam", key=None, client_factory=lambda: Guesser(["a", "b", right]))
    with pytest.raises(asyncssh.PermissionDenied, match="may try 3 passphrases"):
        await host.connect("sam", key=None, client_factory=lambda: Guesser(["a", "b", "c", right]))


async def test_one_connection_tries_only_so_many_keys(host):
    host.invite("sam")
    with pytest.raises(asyncssh.PermissionDenied, match="Too many keys"):
        await host.connect("sam", key=[*(new_key() for _ in range(limits.KEY_TRIES)), host.keys["sam"]])


async def test_many_failures_lock_one_seat_out_for_a_while(host):
    sams, kits = passphrase_in(host.play("invite sam")), passphrase_in(host.play("invite kit"))
    failures = host.server.failures
    failures.now = lambda: 0
    for _ in range(limits.FAILURES - 1):
        failures.add(LOOPBACK, "sam")
    with pytest.raises(asyncssh.PermissionDenied):
        await host.connect("Sam", passphrase="guess")
    with pytest.raises(asyncssh.PermissionDenied, match="Try again in 5 minutes"):
        await host.connect("sam", passphrase=sams)
    await host.connect("kit", passphrase=kits)
    failures.now = lambda: limits.FAILURE_MEMORY_SECONDS + 1
    await host.connect("sam", passphrase=sams)


def test_each_failure_from_an_address_doubles_its_wait():
    failures, delays = FailedLogins(), []
    for number in range(6):
        failures.add("192.0.2.1", f"seat{number}")
        delays.append(failures.delay("192.0.2.1"))
    assert delays == [0.5, 1, 2, 4, 8, 8]
    assert failures.delay("192.0.2.2") == 0.5


async def test_a_slow_login_is_cut_off_and_an_idle_seat_is_not(host, monkeypatch):
    sam = await host.join("sam")
    assert host.server.logins[0]._deadline.cancelled()
    monkeypatch.setattr(limits, "LOGIN_SECONDS", 0.05)
    reader, writer = await stranger(host.port)
    assert b"Joining may take at most 0.05 seconds" in await asyncio.wait_for(reader.read(), PATIENCE)
    writer.close()
    sam.enter("say still here")
    await host.played("say still here")


@pytest.mark.parametrize("limit", ["LOGINS_AT_ONCE", "LOGINS_AT_ONCE_PER_ADDRESS"])
async def test_only_so_many_log_in_at_once_and_the_seated_do_not_count(host, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    host.invite("sam")
    await host.connect("sam")
    strangers = [await stranger(host.port) for _ in range(3)]
    assert b"Too many people are logging in" in await asyncio.wait_for(strangers[2][0].read(), PATIENCE)
    assert len(host.server.logins) == 3
    for _, writer in strangers:
        writer.close()
    await until(lambda: len(host.server.logins) == 1)
    await host.connect("sam")


async def test_a_full_table_says_so(host, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 1)
    await host.join("sam")
    host.invite("kit")
    reasons = []

    class Listener(asyncssh.SSHClient):
        def connection_lost(self, error):
            reasons.append(str(error))

    with pytest.raises(asyncssh.Error):
        await open_terminal(await host.connect("kit", client_factory=Listener))
    await until(lambda: reasons)
    assert "The table is full" in reasons[0]


async def test_a_seats_oldest_terminal_gives_way_to_its_newest(host, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_PER_SEAT", 2)
    oldest, older, newest = [await host.join("sam") for _ in range(3)]
    await oldest.is_told("This seat has joined elsewhere")
    assert oldest.is_restored
    assert not older.is_closed
    assert not newest.is_closed


async def test_a_client_that_stops_answering_keepalives_is_dropped(room, monkeypatch):
    monkeypatch.setattr(limits, "KEEPALIVE_SECONDS", 0.2)
    async with Hosted(room) as host:
        kit, sam = await host.join("kit"), await host.join("sam")
        sam.connection._transport.pause_reading()
        await until(lambda: [seat.name for seat in room.seats] == ["kit"])
        assert not kit.is_closed


async def test_a_port_in_use_is_refused_in_words(host, tmp_path):
    other = Room(open_table(sample_copy(tmp_path / "other")))
    with closing(other), pytest.raises(Refusal, match=f"port {host.port}: another program has that port"):
        Hosted(other, port=host.port)
