import stat
import subprocess
import sys
import tomllib

import pytest

from gloaming.engine.hosting import address_file, addresses, limits, passphrases
from gloaming.engine.hosting.addresses import HostAddress
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.table.opening import check_chronicle
from gloaming.tui.ssh.keys import host_key, host_key_file
from gloaming.tui.ssh.library import asyncssh
from support import ssh
from support.ssh import new_key, open_terminal, passphrase_in, public_line


def invite(chronicle, seat, *characters, key_file=None, role=None, address=None, port=None):
    flags = {"--key": key_file, "--address": address, "--port": port}
    words = [f"{flag}={value}" for flag, value in flags.items() if value is not None]
    words += [*(f"--character={name}" for name in characters), *([f"--{role}"] if role else [])]
    return ssh.invite(chronicle, *words, "--", seat)


def seats_in(chronicle):
    return {seat["name"]: seat for seat in tomllib.loads((chronicle / "seats.toml").read_text())["seats"]}


def everything_in(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_an_invitation_has_the_line_the_passphrase_and_the_fingerprint(chronicle):
    text = invite(chronicle, "sam")
    assert "\n  ssh -C -p 2222 sam@127.0.0.1\n" in text
    assert "playing Mara Voss" in text
    assert host_key().get_fingerprint() in text
    assert "only on this machine" in text
    assert passphrases.matches(passphrase_in(text), seats_in(chronicle)["sam"]["passphrase"])
    assert check_chronicle(chronicle) == []


def test_a_passphrase_is_written_nowhere(room, chronicle, own_home):
    inside = passphrase_in(room.table.run(STORYTELLER, "invite kit").replies[0])
    room.table.flush()
    outside = passphrase_in(invite(chronicle, "sam"))
    room.table.poll()
    stored = b"".join((everything_in(chronicle) | everything_in(own_home)).values()).decode(errors="replace")
    assert stored.count("scrypt$") >= 4
    for passphrase in (inside, outside):
        assert passphrase[:11] not in stored
        assert passphrase.replace("-", "") not in stored


def test_hashes_are_salted_and_forgive_only_case_and_spacing():
    first, second = (passphrases.hashed("lusab-babad") for _ in range(2))
    assert first != second
    assert passphrases.matches(" Lusab BABAD", first)
    assert not passphrases.matches("lusab-babaf", first)


@pytest.mark.parametrize("stored", ["", "hunter2", "scrypt$3$8$1$00$00", f"scrypt${2**40}$8$1$00$00", "scrypt$2$1$1$$"])
def test_a_damaged_hash_matches_nothing(stored):
    assert not passphrases.matches(stored, stored)


def test_a_key_takes_the_place_of_a_passphrase(chronicle, tmp_path):
    line = public_line(new_key()) + " sam@laptop"
    (tmp_path / "sam.pub").write_text(f"# mine\n{line}\r\n", encoding="utf-16")
    assert "Passphrase" not in invite(chronicle, "sam", key_file=tmp_path / "sam.pub")
    assert seats_in(chronicle)["sam"] == {"name": "sam", "role": "player", "keys": [line]}


def test_a_key_as_puttygen_saves_it_is_taken_from_a_file_or_pasted(room, chronicle, tmp_path):
    key = asyncssh.generate_private_key("ssh-rsa", "rsa-key-20260101")
    saved = key.export_public_key("rfc4716").replace(b"\n", b"\r\n")
    (tmp_path / "sam.pub").write_bytes(saved)
    invite(chronicle, "sam", key_file=tmp_path / "sam.pub")
    room.table.poll()
    room.table.run(STORYTELLER, f"invite kit key {saved.decode()}")
    room.table.flush()
    assert [seat["keys"] for seat in seats_in(chronicle).values()] == [[public_line(key)]] * 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda key: key.export_private_key(), "private key"),
        (lambda key: b'command="ls" ' + key.export_public_key(), "not an OpenSSH public key"),
        (lambda key: key.export_public_key()[:40], "not an OpenSSH public key"),
        (lambda key: b"\xff\x00\x80", "not an OpenSSH public key"),
        (lambda key: key.export_public_key("rfc4716").replace(b"AAAA", b"AAA", 1), "not an OpenSSH public key"),
        (lambda key: b"", "not an OpenSSH public key"),
    ],
)
def test_a_file_that_is_no_public_key_is_refused(chronicle, tmp_path, content, cause):
    (tmp_path / "key").write_bytes(content(new_key()))
    with pytest.raises(Refusal, match=cause):
        invite(chronicle, "sam", key_file=tmp_path / "key")


@pytest.mark.parametrize(
    ("seat", "characters", "options", "cause"),
    [
        ("storyteller", [], {}, "host's own seat"),
        ("Story-Teller", [], {"role": "spectator"}, "host's own seat"),
        ("../up", [], {}, "cannot name a seat"),
        ("-oProxy", [], {}, "cannot name a seat"),
        ("a\x1b[2Jb", [], {}, "“a\\[2Jb” cannot name a seat"),
        ("", [], {}, "cannot name a seat"),
        ("x" * 33, [], {}, "cannot name a seat"),
        ("kim", ["Marra"], {}, "no character “Marra”"),
        ("kim", ["mara, rook"], {}, "its own --character"),
        ("kim", ["rook"], {"role": "spectator"}, "plays no character"),
        ("kim", [], {"address": "a;b"}, "not a host name"),
        ("kim", [], {"address": "example.org:22"}, "after --port"),
        ("kim", [], {"port": 0}, "from 1 to 65535"),
    ],
)
def test_a_bad_invitation_is_refused_and_writes_nothing(chronicle, seat, characters, options, cause):
    before = everything_in(chronicle)
    with pytest.raises(Refusal, match=cause):
        invite(chronicle, seat, *characters, **options)
    assert everything_in(chronicle) == before


def test_characters_address_and_port_go_into_the_invitation(chronicle):
    text = invite(chronicle, "kim", "rook", "Mara Voss", address="table.example", port=2200)
    assert "playing Mara Voss and Rook" in text
    assert "ssh -C -p 2200 kim@table.example" in text
    assert "only on this machine" not in text
    assert tomllib.loads((chronicle / "characters/rook.toml").read_text())["player"] == "kim"


def test_inviting_again_replaces_the_passphrase_and_keeps_the_role(chronicle):
    old = passphrase_in(invite(chronicle, "Lee", role="spectator"))
    new = passphrase_in(invite(chronicle, "lee"))
    seat = seats_in(chronicle)["Lee"]
    assert seat["role"] == "spectator"
    assert passphrases.matches(new, seat["passphrase"])
    assert not passphrases.matches(old, seat["passphrase"])


async def test_a_running_host_takes_a_new_seat_at_once_on_its_real_port(host, chronicle):
    text = invite(chronicle, "kim", "rook")
    assert f"ssh -C -p {host.port} kim@127.0.0.1" in text
    assert "once the table is open" not in text
    kim = await open_terminal(await host.connect("kim", passphrase=passphrase_in(text)))
    await kim.sees("rook ❯")


async def test_a_player_whom_a_sheet_names_in_two_words_joins_by_one(host, chronicle):
    host.play("set rook player Ann Lee")
    text = host.play("invite ann lee")
    assert f"-p {host.port} annlee@" in text
    ann = await open_terminal(await host.connect("annlee", passphrase=passphrase_in(text)))
    await ann.sees("rook ❯")


def test_a_note_left_by_a_crashed_host_is_not_believed(chronicle):
    address = HostAddress(port=4321)
    with address_file.announced(chronicle, address):
        assert address_file.running_address(chronicle) == address
        left = (chronicle / address_file.NOTE).read_bytes()
    assert not (chronicle / address_file.NOTE).exists()
    (chronicle / address_file.NOTE).write_bytes(left)
    assert f"-p {limits.PORT} " in invite(chronicle, "sam")


def test_a_host_on_every_address_names_one_that_others_can_reach(monkeypatch):
    monkeypatch.setattr(addresses, "_interface_addresses", lambda: iter(["127.0.0.1", "192.0.2.7"]))
    assert addresses.address_for("0.0.0.0") == "192.0.2.7"
    assert addresses.address_for("192.0.2.9") == "192.0.2.9"
    assert "Anyone who can reach 192.0.2.7" in HostAddress("0.0.0.0", "192.0.2.7").meaning


def test_the_host_key_is_ed25519_private_made_once_and_outside_the_chronicle(chronicle, own_home):
    first = host_key()
    assert first.get_algorithm() == "ssh-ed25519"
    assert stat.S_IMODE(host_key_file().stat().st_mode) == 0o600
    assert host_key_file().is_relative_to(own_home)
    host_key_file().chmod(0o644)
    assert host_key() == first
    assert stat.S_IMODE(host_key_file().stat().st_mode) == 0o600


def test_a_damaged_host_key_is_reported_and_left_alone():
    host_key()
    host_key_file().write_text("half a key")
    with pytest.raises(Refusal, match="is damaged"):
        host_key()
    assert host_key_file().read_text() == "half a key"


def test_the_ssh_library_stays_off_the_start_up_path_and_loads_without_warnings():
    script = (
        "import sys, gloaming.tui.app; assert not {'asyncssh', 'websockets', 'segno'} & set(sys.modules)\n"
        "import gloaming.tui.ssh.library; assert 'asyncssh' in sys.modules"
    )
    done = subprocess.run([sys.executable, "-W", "always", "-c", script], capture_output=True, timeout=60)
    assert done.returncode == 0
    assert done.stderr == b""


def test_a_seat_cannot_have_a_name_that_sheets_read_as_no_player(chronicle):
    with pytest.raises(Refusal, match="there is no player"):
        invite(chronicle, "NPC")
