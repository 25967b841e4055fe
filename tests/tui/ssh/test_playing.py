"""A game over loopback, as the players see it."""

import re

import pytest

from support.ssh import LOOPBACK, needs_openssh, openssh_options, passphrase_in, until

F2, F3, F4, F5 = "\x1bOQ", "\x1bOR", "\x1bOS", "\x1b[15~"
CLEAR, QUIT, PALETTE, CLOCKS_AND_NOTES = "\x03", "\x11", "\x10", "\x14"


@pytest.fixture
def join_by_openssh(host, start, tmp_path):
    async def join(name):
        """By the very line of the invitation, with the passphrase typed at the prompt."""
        invitation = host.play(f"invite {name}")
        ssh, *words = re.search(r"ssh -C .*", invitation)[0].split()
        assert words[-1].endswith(f"@{LOOPBACK}")
        terminal = start([ssh, *openssh_options(tmp_path, host.port), *words])
        await terminal.is_told("password:")
        terminal.enter(passphrase_in(invitation))
        return await terminal.ready()

    return join


def fight(host):
    return host.table.state["table"].get("fight", {})


def prompts(host):
    return host.table.state["table"].get("prompts", [])


async def drawn(app, terminal):
    """Wait until the keys so far are on the screen. A key that nothing uses marks the place."""
    pressed, press = [], app.shell.press
    app.shell.press = lambda key: pressed.append(key) if key == "ctrl+f12" else press(key)
    terminal.type("\x1b[24;5~")
    await until(lambda: pressed)
    del app.shell.press
    app.stage.paint()


async def play_a_round(host, gm, sam, alex):
    gm.enter("fight mara=9 idris=7 rook=5")
    await until(lambda: sam.has_rung)
    assert not alex.has_rung

    sam.enter("attack rook # for the docks")
    for seat in (gm, sam, alex):
        await seat.sees("for the docks")

    alex.enter("damage mara 1")
    await alex.sees("Mara Voss is not your character")
    sam.enter("next")
    await until(lambda: alex.has_rung)
    alex.type(CLEAR)
    alex.enter("next")
    await until(lambda: fight(host)["current"] == "rook")

    gm.enter("rook: attack mara")
    await sam.sees("F5 evade")
    sam.type(F5)
    await until(lambda: not prompts(host))
    gm.enter("next")
    for seat in (gm, sam, alex):
        await seat.sees("Round 2")
    rolled = [(entry.seat, entry.rolls[0].pool.who_id) for entry in host.table.log.forwards() if entry.rolls]
    assert rolled == [("sam", "mara-voss"), ("sam", "rook")]


async def test_three_seats_play_a_round(host):
    await play_a_round(host, await host.join("gm", "storyteller"), await host.join("sam"), await host.join("alex"))


@needs_openssh
async def test_the_stock_client_plays_a_round_with_two_others_and_leaves_cleanly(host, join_by_openssh):
    sam = await join_by_openssh("sam")
    await play_a_round(host, await host.join("gm", "storyteller"), sam, await host.join("alex"))
    sam.type(QUIT)
    assert await sam.ended() == 0
    await sam.is_told("You have left the table.")
    assert sam.is_restored
    assert sam.echoes


@needs_openssh
async def test_the_stock_client_joins_by_key_and_is_told_why_it_must_go(host, start, tmp_path):
    host.invite("kit")
    ssh = ["ssh", *openssh_options(tmp_path, host.port, host.keys["kit"]), "-p", host.port, f"kit@{LOOPBACK}"]
    with_a_command = start([*ssh, "true"])
    assert await with_a_command.ended() == 1
    await with_a_command.is_told("runs no commands")
    kit = await start(ssh).ready()
    host.play("revoke kit")
    assert await kit.ended() == 1
    await kit.is_told("has taken this seat away")
    assert kit.is_restored


@pytest.mark.parametrize("role", ["player", "spectator"])
async def test_no_secret_is_among_the_bytes_that_a_seat_is_sent(host, role):
    gm = await host.join("gm", "storyteller", size=(200, 50))
    sam = await host.join("sam", role, size=(200, 50))
    passphrase = passphrase_in(host.play("invite kit"))
    host.play(
        "npc Zebulon 7",
        "fight mara=9 rook=5 zebulon=3 secret",
        "hide zebulon",
        "whisper kit quokka",
        "juniper: wits+awareness secret # narwhal",
        "note axolotl",
        "zebulon: 7 # pangolin",
        "say curtain",
    )
    secrets = ["Zebulon", "Lacroix", "quokka", "narwhal", "pangolin", "axolotl", "Foreman", "next drink", "scrypt"]
    lines = ["seats\r", "notes\r", "attack ze\t\r", "zebulo: 3\r", "whisper \t"]
    workspace = host.app("sam").workspace
    for keys in [F4, *lines, F3 + "\t" * 8, F2 + "\t" * 8, PALETTE + "ze", CLOCKS_AND_NOTES]:
        sam.type(keys)
        await drawn(host.app("sam"), sam)
        workspace.start_typing()
        workspace.line.set("")
    sam.type(F4)
    sam.enter("say done prying")
    gm.type(F4)
    for seat in (sam, gm):
        await seat.sees(": done prying")
    assert [secret for secret in secrets[:6] if secret.encode() not in gm.received] == []
    assert [secret for secret in [*secrets, passphrase] if secret.encode() in sam.received] == []


async def test_one_seats_text_is_only_text_at_another(host):
    sam, kit = await host.join("sam"), await host.join("kit")
    sam.enter("\x1b[200~say [/x][@click=quit]hi\x1b]52;c;QQ==\x07\x1b[2J\x9b1m\x1b[201~")
    await kit.sees("[/x][@click=quit]hi")
    assert not kit.has_rung
    assert not any(code in kit.received for code in (b"\x1b]52", b"\x1b[2J", "\x9b".encode()))


async def test_news_does_not_disturb_a_half_typed_line(host):
    sam = await host.join("sam")
    sam.type("dex+ste")
    await sam.sees("❯ dex+ste")
    host.play("everyone: wits+awareness diff 3")
    await sam.sees("F5 roll")
    sam.enter("alth")
    await host.played("dex+stealth")


async def test_a_player_who_drops_comes_back_to_their_screen_and_their_prompt(host):
    sam = await host.join("sam")
    sam.type(F4)
    host.play("everyone: wits+awareness diff 3")
    await sam.sees("F5 roll")
    await until(lambda: host.app("sam").workspace.screen.key == "log")
    sam.connection.abort()
    await until(lambda: not host.room.seats)
    sam = await host.join("sam")
    await sam.sees("F5 roll")
    assert host.app("sam").workspace.screen.key == "log"
    sam.type(F5)
    await until(lambda: [prompt["who"] for prompt in prompts(host)] == ["idris-kale", "juniper", "wen-sorrel"])


async def test_a_player_with_no_character_makes_one(host):
    kim = await host.join("kim")
    await kim.sees("type: create NAME")
    kim.enter("create Ada Quill")
    await kim.sees("ada ❯")
    assert host.table.state["characters/ada-quill"]["player"] == "kim"


async def test_the_storyteller_is_told_who_comes_and_goes(host):
    gm, sam = await host.join("gm", "storyteller"), await host.join("sam")
    await gm.sees("sam joined from 127.0.0.1")
    sam.type(QUIT)
    await gm.sees("sam left")
    assert b"127.0.0.1" not in sam.received
