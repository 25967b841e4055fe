"""`gloaming host` as a person runs it."""

import re
import signal
import sys

import pytest

from gloaming.engine.hosting.journal import log_file
from gloaming.engine.table.opening import open_table
from gloaming.tui.ssh.keys import host_key
from support.ssh import connect, gloaming_command, invite, new_key, open_terminal, public_line, until


@pytest.fixture
async def join(chronicle, tmp_path):
    connections = []

    async def join(name, role=None):
        key = new_key()
        (tmp_path / "key.pub").write_text(public_line(key))
        text = invite(chronicle, name, "--key", tmp_path / "key.pub", *([f"--{role}"] if role else []))
        assert "once the table is open" not in text
        connections.append(await connect(int(re.search(r"-p (\d+)", text)[1]), name, key=key))
        return await (await open_terminal(connections[-1])).ready()

    yield join
    for connection in connections:
        connection.abort()


@pytest.mark.parametrize("stop", [signal.SIGHUP, signal.SIGINT])
async def test_a_headless_host_serves_until_a_signal_and_restores_every_terminal(chronicle, start, join, stop):
    host = start(gloaming_command("host", chronicle, "--headless", "--port", 0))
    await host.is_told("No Storyteller has a seat yet")
    assert re.match(rb"Listening on 127\.0\.0\.1:\d+", host.received)
    assert host_key().get_fingerprint().encode() in host.received
    gm, sam = await join("storyteller", "storyteller"), await join("sam")
    gm.enter("set mara hunger 4")
    await sam.sees("→ 4")
    await host.is_told("sam joined from 127.0.0.1")
    host.process.send_signal(stop)
    assert [await one.ended() for one in (gm, sam, host)] == [0, 0, 0]
    assert gm.is_restored
    assert sam.is_restored
    assert "hunger = 4" in (chronicle / "characters/mara-voss.toml").read_text()
    assert "sam joined" in log_file().read_text()
    open_table(chronicle).close()


async def test_the_host_plays_beside_the_seats_and_its_settings_stay_its_own(chronicle, start, join, tmp_path):
    settings = {"NO_COLOR": "1", "TEXTUAL_SCREENSHOT": "0", "TEXTUAL_SCREENSHOT_LOCATION": str(tmp_path)}
    host = start(gloaming_command("host", chronicle, "--port", 0), **settings, TEXTUAL_PRESS="q,q,q")
    await host.sees("Give a player a seat")
    sam = await join("sam")
    await host.sees("sam joined")
    sam.enter("say good evening")
    await host.sees("good evening")
    assert b"38;5;" in sam.received
    assert b"38;5;" not in host.received
    assert not list(tmp_path.glob("*.svg"))
    assert "qqq" not in sam.text
    host.process.terminate()
    assert [await sam.ended(), await host.ended()] == [0, 0]
    await until(lambda: host.is_restored)
    assert sam.is_restored
    assert host.echoes


async def test_a_stalled_host_terminal_holds_nobody_up_and_is_redrawn(chronicle, start, join):
    host = start(gloaming_command("host", chronicle, "--port", 0), size=(200, 100))
    await host.ready()
    sam = await join("sam")
    host.pause_reading()
    for number in range(38):
        sam.enter(f"\x1b[200~say {f'w{number}. ' * 300}\x1b[201~")
        host.type("\x1bOR" if number % 2 else "\x1bOS")
        await sam.sees(f"w{number}. w{number}.")
    sam.enter("say the last word")
    await sam.sees(": the last word")
    host.resume_reading()
    await host.sees(": the last word")


async def test_the_players_play_on_when_the_hosts_own_app_crashes(chronicle, start, join):
    script = f"""
from gloaming.tui.app import GloamingApp
from gloaming.tui.cli import main
GloamingApp.on_ready = lambda app: not app.seat.remote and 1 / 0
main(["host", {str(chronicle)!r}, "--port", "0"])
"""
    host = start([sys.executable, "-c", script])
    await host.is_told("The table is still served")
    assert host.is_restored
    assert b"Traceback" not in host.received
    sam = await join("sam")
    sam.enter("say still here")
    await sam.sees(": still here")


async def test_a_chronicle_that_is_open_is_not_hosted_twice(chronicle, room, start):
    second = start(gloaming_command("host", chronicle, "--headless", "--port", 0))
    assert await second.ended() == 1
    await second.is_told("This chronicle is open")


async def test_a_host_who_has_seats_is_not_told_how_to_make_one(chronicle, start):
    invite(chronicle, "sam")
    host = start(gloaming_command("host", chronicle, "--port", 0))
    await host.sees("Only this machine can connect")
    assert "Give a player a seat" not in host.text
