import pytest

from gloaming.engine.hosting import passphrases
from gloaming.engine.hosting.seats import ticket_for
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.seat import STORYTELLER, Seat
from gloaming.tui.ssh.keys import host_key_file
from support.ssh import new_key, public_line


@pytest.fixture
def play(room):
    return lambda line, seat=STORYTELLER: "\n".join(room.table.run(seat, line).replies)


def player_of(room, character):
    return room.table.state[f"characters/{character}"].get("player")


def test_invite_takes_a_role_characters_and_a_key(room, play):
    line = public_line(new_key()) + " lee@desk"
    assert "playing Brick and Rook" in play("invite kim as rook, brick")
    assert "as a spectator" in play(f"invite lee spectator key {line}")
    assert "storyteller@127.0.0.1" in play("invite storyteller")
    assert ticket_for(room.table.state, "lee") == ("lee", "spectator", (line,), "", ())
    assert player_of(room, "rook") == "kim"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("invite", "Name the seat"),
        ("invite kim rook", "invite kim as rook"),
        ('invite "storyteller" player', "host's own seat"),
        ("invite kim key /etc/passwd", "not an OpenSSH public key"),
        ("assign rook to nobody", "no seat “nobody”"),
        ("revoke sam", "no seat “sam”"),
    ],
)
def test_a_wrong_line_says_why(play, line, cause):
    with pytest.raises(Refusal, match=cause):
        play(line)


def test_a_key_is_never_read_from_a_path(play, tmp_path):
    (tmp_path / "kim.pub").write_text(public_line(new_key()))
    with pytest.raises(Refusal, match="not an OpenSSH public key"):
        play(f"invite kim key {tmp_path / 'kim.pub'}", Seat("gm", "storyteller", remote=True))


@pytest.mark.parametrize("role", ["player", "spectator"])
@pytest.mark.parametrize(
    "line", ["invite kim", "assign rook to sam", "role sam storyteller", "disconnect sam", "revoke sam"]
)
def test_only_a_storyteller_manages_seats(play, role, line):
    play(f"invite sam key {public_line(new_key())}")
    with pytest.raises(Refusal, match="Only the Storyteller"):
        play(line, Seat("sam", role, remote=True))


def test_typing_an_invitation_hashes_nothing_and_makes_no_key(room, monkeypatch):
    monkeypatch.setattr(passphrases, "hashed", None)
    assert room.table.view(STORYTELLER).preview("invite kim").error == ""
    assert not host_key_file().exists()


async def test_typing_a_disconnection_disconnects_nobody(host):
    await host.join("sam")
    assert host.table.view(STORYTELLER).preview("disconnect sam").error == ""
    assert len(host.connected()) == 1


def test_characters_are_handed_out_and_taken_back_without_vanishing(room, play):
    play("assign rook mara to kit")
    assert player_of(room, "rook") == "kit"
    assert player_of(room, "mara-voss") == "kit"
    play("assign mara to storyteller")
    assert player_of(room, "mara-voss") is None
    assert room.table.view(Seat("sam", "player")).find("mara") == "mara-voss"


def test_a_remote_storyteller_cannot_lock_themselves_out(play):
    play(f"invite gm storyteller key {public_line(new_key())}")
    for line in ("revoke gm", "role gm player", "invite gm spectator"):
        with pytest.raises(Refusal, match="lock you out"):
            play(line, Seat("gm", "storyteller", remote=True))


def test_seats_tells_how_to_host_a_table_that_is_not(play):
    assert "sam, playing Mara Voss · not invited" in play("seats")
    assert "gloaming host" in play("seats")


async def test_seats_gives_addresses_to_the_storyteller_alone(host):
    await host.join("sam")
    host.play("invite kim")
    listed = host.play("seats")
    assert "sam, playing Mara Voss · key · connected from 127.0.0.1" in listed
    assert "kim, with no character yet · passphrase · away" in listed
    assert f"Listening on 127.0.0.1:{host.port}" in listed
    assert "Only this machine can connect" in listed
    [to_a_player] = host.table.run(Seat("kim", "player"), "seats").replies
    assert "sam, playing Mara Voss · connected" in to_a_player
    assert "127.0.0.1" not in to_a_player
    assert "passphrase" not in to_a_player
