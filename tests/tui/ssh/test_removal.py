"""What the Storyteller takes away is gone at once, however it was done."""

import pytest

from gloaming.engine.model.errors import Refusal
from gloaming.tui.ssh.library import asyncssh
from support.ssh import open_terminal, passphrase_in, until


def edit_seats(host, change):
    host.table.flush()
    file = host.table.path / "seats.toml"
    file.write_text(change(file.read_text()))
    host.table.poll()


@pytest.mark.parametrize(
    "take_away",
    [
        lambda host: host.play("revoke sam"),
        lambda host: host.play("undo"),
        lambda host: edit_seats(host, lambda text: "# Nobody.\n"),
        lambda host: edit_seats(host, lambda text: text.partition("keys")[0]),
    ],
    ids=["revoke", "undo", "seat removed by hand", "key removed by hand"],
)
async def test_a_revoked_seat_is_out_at_once_and_stays_out(host, take_away):
    sam = await host.join("sam")
    connection = host.host.guests[0].connection
    take_away(host)
    with pytest.raises(Refusal, match="no longer at the table"):
        connection.run("say one more thing")
    host.play("say after the door shut")
    assert await sam.ended() == 1
    assert sam.is_restored
    assert b"has taken this seat away" in sam.received
    assert b"door shut" not in sam.received
    with pytest.raises(asyncssh.PermissionDenied):
        await host.connect("sam")
    await until(lambda: not host.room.seats)


async def test_a_revoked_connection_cannot_open_its_terminal_late(host):
    host.invite("sam")
    connection = await host.connect("sam")
    host.play("revoke sam")
    with pytest.raises(asyncssh.Error):
        await open_terminal(connection)


async def test_a_new_passphrase_ends_only_what_came_in_by_the_old(host):
    old = passphrase_in(host.play("invite sam"))
    by_passphrase = await (await open_terminal(await host.connect("sam", passphrase=old))).ready()
    by_key = await host.join("sam")
    host.play("invite sam", "say carry on")
    assert await by_passphrase.ended() == 1
    await by_key.sees("carry on")


async def test_a_disconnected_seat_may_come_back(host):
    sam = await host.join("sam")
    host.play("disconnect sam")
    assert await sam.ended() == 1
    assert sam.is_restored
    assert b"has disconnected you" in sam.received
    with pytest.raises(Refusal, match="sam is not connected"):
        host.play("disconnect sam")
    await host.join("sam")


@pytest.mark.parametrize(
    "demote",
    [
        lambda host: host.play("role gm spectator"),
        lambda host: edit_seats(host, lambda text: text.replace('"storyteller"', '"spectator"')),
    ],
    ids=["by command", "by hand"],
)
async def test_a_storyteller_who_is_demoted_sees_and_does_no_more(host, demote):
    gm = await host.join("gm", "storyteller")
    connection = host.host.guests[0].connection
    demote(host)
    with pytest.raises(Refusal, match="no longer at the table"):
        connection.run("role gm storyteller")
    host.play("whisper sam the key is under the mat", "say all can hear this")
    await gm.sees("all can hear this")
    gm.enter("spawn 2 rook")
    await gm.sees("Only the Storyteller")
    assert b"under the mat" not in gm.received
    await until(lambda: host.room.seats == [("gm", "spectator", True)])


async def test_a_promoted_seat_has_its_powers_without_joining_again(host):
    sam = await host.join("sam")
    host.play("role sam storyteller")
    await until(lambda: host.room.seats == [("sam", "storyteller", True)])
    sam.enter("invite kim")
    await sam.sees(f"ssh -C -p {host.port} kim@127.0.0.1")
