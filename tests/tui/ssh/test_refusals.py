"""A seat gets the app and nothing else, a Storyteller's included."""

import asyncio
import io
import os
import webbrowser

import pytest

from gloaming.tui.ssh.library import asyncssh
from support.ssh import LOOPBACK, open_terminal


@pytest.fixture
async def connection(host):
    host.invite("gm", "storyteller")
    return await host.connect("gm")


@pytest.mark.parametrize("term_type", [None, "xterm"])
async def test_no_command_is_run(connection, tmp_path, term_type):
    terminal = await open_terminal(connection, command=f"touch {tmp_path / 'ran'}", term_type=term_type)
    assert await terminal.ended() == 1
    assert b"runs no commands" in terminal.received
    assert not (tmp_path / "ran").exists()


async def test_a_client_with_no_terminal_is_told_to_ask_for_one(connection):
    terminal = await open_terminal(connection, term_type=None)
    assert await terminal.ended() == 1
    assert terminal.received == b"The table needs a terminal. Join with: ssh -t\r\n"


async def test_there_is_no_sftp(connection):
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.start_sftp_client()


async def test_a_connection_has_one_terminal(connection):
    await open_terminal(connection)
    with pytest.raises(asyncssh.ChannelOpenError):
        await open_terminal(connection)


async def test_nothing_is_forwarded(connection, tmp_path_factory):
    callers, folder = [], tmp_path_factory.mktemp("s")
    by_port = await asyncio.start_server(lambda *streams: callers.append(streams), LOOPBACK, 0)
    by_path = await asyncio.start_unix_server(lambda *streams: callers.append(streams), folder / "in")
    async with by_port, by_path:
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_connection(LOOPBACK, by_port.sockets[0].getsockname()[1])
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_unix_connection(str(folder / "in"))
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.start_server(lambda *_: None, LOOPBACK, 0)
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.start_unix_server(lambda: None, str(folder / "out"))
    assert callers == []
    assert not (folder / "out").exists()


async def test_no_agent_or_display_is_forwarded(host):
    host.invite("sam")
    sam = await open_terminal(await host.connect("sam"))
    assert not await sam.channel._make_request(b"auth-agent-req@openssh.com")
    assert not await sam.channel._make_request(b"x11-req", b"\0", bytes(4), bytes(4), bytes(4))


async def test_a_clients_variables_stay_out_of_the_process(host):
    before = dict(os.environ)
    await host.join("sam", env={"EDITOR": "theirs", "NO_COLOR": "1", "TEXTUAL": "debug"})
    assert dict(os.environ) == before


async def test_no_command_that_uses_the_hosts_files_works_remotely(host):
    gm = await host.join("gm", "storyteller")
    local = [command.name for command in host.table.catalogue.by_name.values() if command.local]
    assert "import" in local
    for name in local:
        gm.type("\x15")
        gm.enter(f"{name} x")
        await gm.sees(f"“{name}” uses the host's files")


async def test_an_app_cannot_save_a_file_open_a_browser_or_suspend_the_host(host, tmp_path, monkeypatch):
    opened, folder = [], tmp_path / "downloads"
    folder.mkdir()
    monkeypatch.setattr(webbrowser, "open", opened.append)
    gm = await host.join("gm", "storyteller")
    app = host.app("gm")
    app.call_later(app.deliver_text, io.StringIO("x"), save_directory=folder, save_filename="shot.svg")
    await gm.sees("Files cannot be saved from a remote seat")
    app.call_later(app._driver.open_url, "https://example.org/rules")
    await gm.sees("Open this in your browser: https://example.org/rules")
    assert not app._driver.can_suspend
    assert opened == []
    assert list(folder.iterdir()) == []
