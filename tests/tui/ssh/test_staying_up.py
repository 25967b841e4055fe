"""Whatever one seat does or suffers, the others play on."""

import ast
import asyncio
import gc
import os
import re
import sys
import weakref
from pathlib import Path

import pytest
from textual.app import active_app

import gloaming.tui
from gloaming.engine.hosting import limits
from gloaming.engine.hosting.pace import Pace
from gloaming.engine.model.errors import Refusal
from gloaming.tui.config import user_folder
from gloaming.tui.ssh import session
from gloaming.tui.ssh.frame_writer import FrameWriter
from gloaming.tui.ssh.library import unsent_bytes
from support.ssh import open_terminal, until


def crash():
    kept_in_a_local = "ZZ" + "TOP"
    raise RuntimeError(f"planned failure {len(kept_in_a_local)}")


async def test_a_crash_ends_one_seat_and_is_logged_not_shown(host, capfd):
    sam, kit = await host.join("sam"), await host.join("kit")
    host.app("sam").call_later(crash)
    assert await sam.ended() == 1
    assert sam.is_restored
    assert b"join again" in sam.received
    assert b"planned" not in sam.received
    kit.enter("say still here")
    await kit.sees("still here")
    logged = (user_folder("state") / "errors.log").read_text()
    assert "planned failure" in logged
    assert "ZZTOP" not in logged
    assert capfd.readouterr() == ("", "")
    await host.join("sam")


async def test_an_app_that_cannot_start_ends_only_its_connection(host, monkeypatch):
    kit = await host.join("kit")
    host.invite("sam")
    monkeypatch.setattr(session, "SeatApp", lambda *_, **__: crash())
    sam = await open_terminal(await host.connect("sam"))
    assert await sam.ended() == 1
    assert sam.is_restored
    host.play("say still here")
    await kit.sees("still here")


def test_nothing_that_runs_on_the_loop_exits_or_sleeps():
    root, found = Path(gloaming.tui.__file__).parent, set()
    for file in root.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Attribute | ast.Name) and ast.unparse(node) in (
                "sys.exit",
                "SystemExit",
                "time.sleep",
            ):
                found.add(file.relative_to(root).as_posix())
    # Those sleeps are in the output thread, and after the loop has ended.
    assert {file for file in found if not file.startswith("cli/")} == {"serving.py"}


async def test_a_stalled_client_costs_little_and_is_redrawn_when_it_returns(host, monkeypatch):
    monkeypatch.setattr(limits, "UNSENT_BYTES", 2000)
    sam, kit = await host.join("sam", window=2048), await host.join("kit")
    stalled = host.server.logins[0].session
    sam.channel.pause_reading()
    for number in range(40):
        host.play(f"say {number} " + f"word{number} " * 20)
        await kit.is_told(f"word{number}")
    assert 2000 < stalled.unsent < 10_000
    sam.channel.resume_reading()
    await sam.sees("word39")
    fresh = await host.join("sam")
    await until(lambda: sam.text == fresh.text, lambda: sam.text + fresh.text)


async def test_a_socket_that_is_not_read_counts_as_a_stall(host):
    sam = await host.join("sam", window=2**31)
    login = host.server.logins[0]
    sam.connection._transport.pause_reading()
    for _ in range(1500):
        if unsent_bytes(login.connection) <= limits.UNSENT_BYTES:
            login.connection.send_debug(os.urandom(15_000).hex())
    assert login.session.unsent > limits.UNSENT_BYTES


async def test_only_frames_are_dropped_in_a_stall():
    class Wire(list):
        unsent = limits.UNSENT_BYTES + 1
        send = list.append

    wire, repaints = Wire(), []
    outlet = FrameWriter(wire, lambda: repaints.append(1))
    for data in ("one\x1b[1;1H", "\a", "two\x1b[1;1H", "\x1b[?1049l"):
        outlet.write(data)
    wire.unsent = 0
    await until(lambda: repaints)
    outlet.write("three\x1b[1;1H")
    assert wire == [b"\a", b"\x1b[?1049l", b"three\x1b[1;1H"]
    assert repaints == [1]


async def test_a_flood_of_keys_is_refused_while_others_play(host):
    sam, kit = await host.join("sam"), await host.join("kit")
    sam.type(b"say flood\r" * 100_000)
    kit.enter("say still here")
    await kit.sees("still here")
    await sam.sees("keys came at once")
    assert "say flood" not in host.said()


async def test_another_seat_plays_in_the_middle_of_a_long_run_of_keys(host):
    sam, kit = await host.join("sam"), await host.join("kit")
    sam.enter(long := "say " + "x" * 400)
    await sam.sees("say xx")
    kit.enter("say me")
    await host.played(long)
    assert host.said()[-2:] == ["say me", long]


async def test_too_long_a_paste_or_line_is_refused_in_words(host):
    sam = await host.join("sam")
    sam.type(f"\x1b[200~{'x' * (limits.PASTE + 1)}\x1b[201~")
    await sam.sees("A paste has at most 20,000 characters")
    sam.enter(f"\x1b[200~say {'x' * 2500}\x1b[201~")
    await sam.sees("at most 2000 characters")
    assert not any(line.startswith("say") for line in host.said())


async def test_lines_that_come_too_fast_are_refused_in_words(host, monkeypatch):
    host.host.pace = Pace("lines", limits.COMMANDS_PER_SECOND, 3)
    host.host.pace.now = lambda: 0
    sam, kit = await host.join("sam"), await host.join("kit")
    sam.type("say 1\rsay 2\rsay 3\rsay 4\r")
    await sam.sees("at most 10 lines a second")
    kit.enter("say 5")
    await host.played("say 5")
    assert host.said()[-4:] == ["say 1", "say 2", "say 3", "say 5"]


def test_a_seat_earns_ten_lines_a_second_after_its_burst():
    pace = Pace("lines", limits.COMMANDS_PER_SECOND, limits.COMMAND_BURST)
    for now, allowed in ((0, 40), (1, 10), (1000, 40)):
        pace.now = lambda now=now: now
        for _ in range(allowed):
            pace.spend("sam")
        with pytest.raises(Refusal, match="Too fast"):
            pace.spend("sam")


async def test_keys_sent_before_the_app_is_ready_arrive_in_order(host):
    host.invite("sam")
    sam = await open_terminal(await host.connect("sam"))
    sam.type("say one\rsay two\r")
    await host.played("say two")
    assert host.said()[-2:] == ["say one", "say two"]


async def test_a_window_of_any_claimed_size_is_drawn_within_the_clamp(host):
    sam = await host.join("sam", size=(400, 150), claimed_size=(2**31, 2**31))
    assert host.app("sam").size == (400, 150)
    for claimed, drawn in (((1, 1), (1, 1)), ((90, 28), (90, 28))):
        sam.channel.change_terminal_size(*claimed)
        await until(lambda drawn=drawn: host.app("sam").size == drawn)
    sam.enter("say still here")
    await host.played("say still here")


async def test_each_terminal_has_its_own_colours_whatever_the_hosts(host, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("TERM", "linux")
    plain = await host.join("sam", term_type="xterm")
    rich = await host.join("kit", env={"COLORTERM": "truecolor"})
    usual = await host.join("alex")
    bare = await host.join("robin", env={"NO_COLOR": "1"})
    host.play("mara: dex+stealth", "say done")

    async def depths(terminal):
        await terminal.sees("done")
        kinds = {
            "truecolor": rb"[34]8;2;",
            "256": rb"[\[;][34]8;5;\d+(?:m|;[34]8;5)",
            "16": rb"\[(?:\d;)*3[1-6](?:;49)?m",
        }
        return {kind for kind, pattern in kinds.items() if re.search(pattern, terminal.received)}

    assert [await depths(one) for one in (plain, rich, usual, bare)] == [{"16"}, {"truecolor"}, {"256"}, set()]


async def test_seats_that_have_left_are_forgotten_and_the_streams_are_the_hosts_again(host):
    streams, apps, terminals = host.server.app_runner._streams, [], []
    for name in ("sam", "kit", "alex"):
        terminals.append(await host.join(name))
        apps.append(weakref.ref(host.app(name)))
        terminals[-1].enter(f"say I am {name}\x1b[D")
        await host.played(f"say I am {name}")
    for leave in (lambda: terminals[0].type("\x11"), terminals[1].connection.abort, lambda: host.play("revoke alex")):
        present = len(host.room.seats)
        leave()
        await until(lambda present=present: len(host.room.seats) < present)
    await until(lambda: len(host.host._tasks) == 1 and not host.server.logins)
    assert (sys.stdout, sys.stderr) == streams

    def are_gone():
        gc.collect()
        return not any(app() for app in apps)

    # A cancelled timer holds its app until the loop gets round to dropping it.
    await until(are_gone)


async def test_an_app_does_not_leave_the_loop_making_eager_tasks(host, monkeypatch):
    if not hasattr(asyncio, "eager_task_factory"):
        stand_in = lambda loop, work, **options: asyncio.Task(work, loop=loop, **options)  # noqa: E731
        monkeypatch.setattr(asyncio, "eager_task_factory", stand_in, raising=False)
    await host.join("sam")
    assert asyncio.get_running_loop().get_task_factory() is None
    await host.join("kit")


async def test_what_one_seat_sets_off_does_not_run_as_its_app(host):
    await host.join("sam")
    seen = []

    async def look():
        seen.append(active_app.get(None))

    host.app("sam").call_later(lambda: host.host.spawn(look()))
    assert await until(lambda: seen) == [None]


async def test_nothing_is_sent_to_an_idle_seat(host):
    sam = await host.join("sam")
    host.play("say quiet now")
    await sam.sees("quiet now")
    await asyncio.sleep(0.3)
    before = len(sam.received)
    # Longer than a cursor's blink and the room's look at the files.
    await asyncio.sleep(1.2)
    assert len(sam.received) == before


async def test_closing_the_table_puts_back_every_terminal_even_past_a_stalled_one(host, monkeypatch):
    monkeypatch.setattr(limits, "GOODBYE_SECONDS", 0.5)
    stalled, kit = await host.join("sam"), await host.join("kit")
    stalled.connection._transport.pause_reading()
    await host.room.finish_hosting()
    assert await kit.ended() == 0
    assert kit.is_restored
    assert kit.received.endswith(b"The Storyteller has closed the table.\r\n")
    assert host.room.seats == []
