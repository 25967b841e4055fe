"""Hosting from inside the app."""

import re
import signal
import socket
import sys
from contextlib import closing

import pytest
import segno
from websockets.asyncio.client import connect as open_socket

from gloaming.engine.hosting import addresses, limits
from gloaming.engine.table.opening import open_table
from gloaming.tui.room import Room
from support.app import Sitting
from support.ssh import (
    LOOPBACK,
    Program,
    connect,
    gloaming_command,
    invite,
    new_key,
    open_terminal,
    public_line,
    sample_copy,
    until,
)
from support.web import Page, token_in

# What Windows lacks. The two libraries choose their own code by platform, so they are loaded before it goes.
WITHOUT_UNIX = """
import asyncio, os, signal, socket, sys
import textual.drivers.linux_driver, gloaming.tui.ssh.library
for name in ("fcntl", "termios", "tty", "pty", "pwd", "grp", "resource"):
    sys.modules[name] = None
for name in ("SIGHUP", "SIGTSTP", "SIGCONT", "SIGWINCH", "SIGPIPE"):
    delattr(signal, name)
for name in ("uname", "fork", "getuid", "fchmod", "link", "setsid", "killpg"):
    delattr(os, name)
del asyncio.SelectorEventLoop.add_signal_handler
socket.gethostbyname_ex = lambda name: (name, [], ["127.0.1.1"])
from gloaming.tui.cli import main
"""


@pytest.fixture
def chronicle(tmp_path):
    return sample_copy(tmp_path)


@pytest.fixture
async def room(chronicle, monkeypatch):
    """The usual ports are any free ones, and the network is this machine."""
    for name, value in {"PORT": 0, "WEB_PORT": 0, "EVERY_ADDRESS": "127.0.0.2"}.items():
        monkeypatch.setattr(limits, name, value)
    with closing(Room(open_table(chronicle))) as room:
        room.start()
        yield room
        await room.finish_hosting()


@pytest.fixture
async def start():
    programs = []

    def start(command, **options):
        programs.append(Program(command, **options))
        return programs[-1]

    yield start
    for program in programs:
        program.close()


async def page_at(link):
    page = Page(await open_socket(link.replace("http", "ws").partition("#")[0] + "socket", proxy=None))
    await page.send(type="hello", token=token_in(link))
    await until(lambda: page.messages)
    return page


def link_in(text):
    return re.search(r"http://\S+#\S+", text)[0]


def code_on(sitting):
    """The modules of the QR code on screen, with its margin."""
    halves = {" ": (0, 0), "▀": (1, 0), "▄": (0, 1), "█": (1, 1)}
    lines = filter(None, ("".join(span.text for span in row if "print" in span.role) for row in sitting.rows()))
    return [[halves[glyph][half] for glyph in line] for line in lines for half in (0, 1)][:-1]


def code_of(link, size):
    code = segno.make_qr(link, error="L")
    return [list(row) for row in code.matrix_iter(border=(size - len(code.matrix)) // 2)]


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_host_asks_who_can_reach_it_and_shows_each_seats_ways_in(room, size):
    sitting = Sitting(room, size=size).enter("host")
    assert "Who can reach the table?" in sitting.text
    sitting.type("this net").press("enter", "down", "down")
    address, link = room.host.address, link_in(sitting.text)
    assert link.startswith(f"http://127.0.0.2:{address.web_port}/#")
    assert f"ssh -C -p {address.port} sam@127.0.0.2" in sitting.text
    assert code_on(sitting) == code_of(link, len(code_on(sitting)))
    assert sitting.press("y").clipboard == link

    page = await page_at(link)
    assert page.sections["seat"]["name"] == "sam"
    assert "connected" in sitting.row_with(" sam ")
    assert link_in(sitting.text) != link
    assert "Hosting on 127.0.0.2" in sitting.press("escape").text
    assert "Hosting on" not in Sitting(room, "kit").text


async def test_hosting_stops_without_leaving_and_starts_again(room):
    sitting = Sitting(room).press("ctrl+p").type("host").press("enter").type("machine").press("enter")
    page, port = await page_at(link_in(sitting.text)), room.host.address.web_port
    assert "and disconnect alex" in sitting.press("tab", "x").text
    sitting.press("down", "enter")
    assert await page.ended() == "closed"
    assert room.host is None
    assert not sitting.workspace.dialogs
    await room.finish_hosting()
    sitting.enter("say alone again", f"host here web {port}")
    assert (await page_at(room.host.address.link(page.welcome["token"]))).welcome


async def test_the_panel_makes_seats_lasting_links_and_passphrases(room):
    sitting = Sitting(room).enter("host here").press("tab", "n", "down", "enter").type("tv").press("enter")
    link = link_in(sitting.text)
    for _ in range(2):
        assert (await page_at(link)).sections["seat"]["role"] == "spectator"
    assert "tv has a link already" in sitting.press("escape", "l").text
    assert "Passphrase: " in sitting.press("enter", "p").text
    assert (await page_at(link)).welcome


async def test_a_narrow_terminal_shows_the_code_alone_or_says_why_not(room):
    sitting = Sitting(room, size=(40, 24)).enter("host here")
    assert code_on(sitting) == []
    link = sitting.press("tab", "y").clipboard
    assert code_on(sitting.press("enter")) == code_of(link, len(code_on(sitting)))
    sitting.size = 40, 14
    assert "The QR code needs a window of" in sitting.text


async def test_a_usual_port_that_is_taken_gives_way_but_a_named_one_is_refused(room, monkeypatch):
    with socket.create_server((LOOPBACK, 0)) as other:
        taken = other.getsockname()[1]
        sitting = Sitting(room).enter(f"host here web {taken}")
        assert "another program has that port" in sitting.text
        assert room.host is None
        monkeypatch.setattr(limits, "WEB_PORT", taken)
        sitting.press("ctrl+c").enter("host here")
        assert room.host.address.web_port not in (0, taken)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("host off", "not hosted"),
        ("host port 2200", "Say who can reach it"),
        ("host at ftp://example.org", "not a public URL"),
        ("host at https://example.org/?a", "not a public URL"),
        ("host here at 127.0.0.1", "Give either"),
        ("host at a;b", "not a host name"),
    ],
)
async def test_a_wrong_host_line_says_why(room, line, cause):
    assert cause in Sitting(room).enter(line).text
    assert room.host is None


async def test_a_remote_storyteller_sees_the_seats_and_cannot_stop_the_host(room):
    Sitting(room).enter("host here at https://table.example.org")
    remote = Sitting(room, remote=True).enter("host")
    assert "https://table.example.org/#" in remote.text
    assert "only at the host's own terminal" in remote.press("tab", "x").text
    assert "Only the Storyteller" in Sitting(room, "sam").enter("host").text


async def test_closing_a_hosted_chronicle_asks_first(room, monkeypatch):
    monkeypatch.setattr(Sitting, "owns_room", True)
    monkeypatch.setattr(Sitting, "open_chronicle", lambda sitting, path: sitting.exit(), raising=False)
    sitting = Sitting(room).enter("host here")
    page = await page_at(link_in(sitting.text))
    sitting.press("escape", "ctrl+p").type("close chron").press("enter")
    assert "and disconnect alex" in sitting.text
    assert not sitting.has_left
    assert "That disconnects alex" in sitting.press("escape", "ctrl+q").text
    await page.socket.close()


async def join_by_ssh(chronicle, tmp_path, host):
    """At the port that the host's own screen gives."""
    (tmp_path / "key.pub").write_text(public_line(key := new_key()))
    invite(chronicle, "kit", "--key", tmp_path / "key.pub")
    port = int(re.search(r"(?:ssh -C -p |Listening on 127.0.0.1:)(\d+)", host.text)[1])
    return await (await open_terminal(await connect(port, "kit", key=key))).ready()


@pytest.mark.parametrize("escape_label", ["quit", "signal"])
async def test_an_app_that_was_opened_to_play_hosts_both_servers_and_closes_them(
    chronicle, start, tmp_path, escape_label
):
    host = await start(gloaming_command("play", chronicle), size=(200, 100)).ready()
    host.enter("host here port 0 web 0")
    await host.sees("ssh -C -p")
    page, kit = await page_at(link_in(host.text)), await join_by_ssh(chronicle, tmp_path, host)
    host.type("\x1bOS")
    await host.sees("F4 Log")
    host.pause_reading()
    for number in range(38):
        await page.play(f"say {f'w{number}. ' * 300}")
    await page.play("say the last word")
    await kit.sees("the last word")
    host.resume_reading()
    await host.sees(": the last word")
    if escape_label == "quit":
        host.type("\x11\x11")
    else:
        host.process.send_signal(signal.SIGTERM)
    assert [await kit.ended(), await page.ended(), await host.ended()] == [0, "closed", 0]
    await until(lambda: host.is_restored)
    assert kit.is_restored
    assert host.echoes
    assert not (chronicle / ".host").exists()


async def test_hosting_needs_nothing_that_only_unix_has(chronicle, start, tmp_path):
    def without_unix(*words):
        return start([sys.executable, "-c", f"{WITHOUT_UNIX}sys.exit(main({list(map(str, words))}))"])

    before = without_unix("run", chronicle, "invite robin", "seats")
    await before.is_told("robin, playing Wen Sorrel · passphrase · away")
    assert await before.ended() == 0
    host = without_unix("host", chronicle, "--headless", "--port", 0, "--web", 0)
    await host.is_told("Host key")
    inviting = without_unix("invite", chronicle, "sam", "--web")
    await inviting.is_told("only on this machine")
    assert b"once the page is served" not in inviting.received
    page, kit = await page_at(link_in(inviting.received.decode())), await join_by_ssh(chronicle, tmp_path, host)
    await page.play("say from a phone")
    await kit.sees("from a phone")
    host.process.send_signal(signal.SIGINT)
    assert [await kit.ended(), await page.ended(), await host.ended()] == [0, "closed", 0]


async def test_nor_does_hosting_from_the_app(chronicle, start):
    script = f"""{WITHOUT_UNIX}
from gloaming.engine.table.opening import open_table
from gloaming.tui.app import GloamingApp, Room

async def play():
    async with GloamingApp(Room(open_table({str(chronicle)!r})), owns_room=True).run_test() as pilot:
        pilot.app.workspace.run("host here port 0 web 0")
        print(pilot.app.workspace.connection.one_time_link("sam"), "is the link", file=sys.__stdout__, flush=True)
        await asyncio.Event().wait()

asyncio.run(play())
"""
    app = start([sys.executable, "-c", script])
    await app.is_told("is the link")
    assert (await page_at(link_in(app.received.decode()))).welcome


def test_with_no_fcntl_the_network_address_is_found_by_the_machines_name(monkeypatch):
    monkeypatch.setitem(sys.modules, "fcntl", None)
    monkeypatch.setattr(socket, "gethostbyname_ex", lambda name: (name, [], ["169.254.1.1", "192.0.2.7"]))
    assert addresses.address_for("0.0.0.0") == "192.0.2.7"
