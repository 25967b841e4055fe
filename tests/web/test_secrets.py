"""Read from the socket's own bytes, with compression off."""

import pytest

from gloaming.engine.model.seat import STORYTELLER
from gloaming.web.objects import plain

# The last of each is an id, which may hold a name that the players never learned.
SECRETS = ["Zebulon", "Lacroix", "quokka", "narwhal", "pangolin", "axolotl", "Wombat", "Foreman", "gecko", "dracula"]
STORED = ["scrypt", "sha256$", "127.0.0.1", "idris-kale"]


def tapped(page):
    """Every byte from here on, as it comes off the wire."""
    wire, receive = bytearray(), page.socket.data_received

    def data_received(data):
        wire.extend(data)
        receive(data)

    page.socket.data_received = data_received
    return wire


async def pry(page):
    names = ["ze", "zebulo", "madame", "&dracu", "stranger", "rook"]
    lines = [f"{start}{name}" for name in names for start in ("", "attack ", "damage ", "note about ", "stats ")]
    for line in [*lines, "attack ", "whisper ", "work ", "seats", "notes", "help", "reveal", "undo 5", "host"]:
        await page.ask("preview", line=line)
        await page.attempt(line)
    for key in page.sections["cast"]:
        for request in ("sheet", "export", "experience", "amendments", "creation"):
            await page.ask(request, character=key)
    for command in page.sections["commands"]:
        values = dict.fromkeys(command["parameters"][:1], "stranger")
        await page.ask("controls", command=command["name"])
        await page.ask("controls", command=command["name"], values=values)
    await page.ask("chart", line="attack stranger")
    for request in ({"type": "log"}, {"type": "log", "kind": "talk"}, {"type": "recap"}):
        await page.ask(request.pop("type"), **request)


@pytest.mark.parametrize("role", ["player", "spectator"])
async def test_no_secret_is_among_the_bytes_that_a_page_is_sent(host, role):
    host.tokens["sam"] = host.play(f"invite sam {role} web").partition("/#")[2].split()[0]
    page = await host.open(compression=None)
    wire = tapped(page)
    await page.send(type="hello", token=host.tokens["sam"])
    await page.settled()
    for pace in (host.host.pace, host.web.shared.requests):
        pace.spend = lambda seat: None
    lines = [
        *(
            "invite kit",
            "npc Zebulon 7",
            "hide zebulon",
            "npc Dracula 6",
            "rename dracula Stranger",
            "set stranger concept gecko",
        ),
        *(
            "add stranger weapon gecko damage 1",
            "fight mara=9 rook=5 stranger=4 zebulon=3 secret",
        ),
        *("whisper kit quokka", "juniper: wits+awareness secret # narwhal", "note axolotl", "zebulon: 7 # pangolin"),
        *("clock Wombat 4 secret", "stranger: 4", "note about stranger shared He limps", "force zebulon: attack mara"),
        *("write Axolotl: quokka", "write Flyer: Ask [[Axolotl]] or [[Zebulon]] about the opera", "show Flyer"),
        "say curtain",
    ]
    for line in lines:
        host.play(line)
        await page.settled()
    await pry(page)
    late = await host.page("sam")
    sent = (wire.decode(errors="replace") + late.received).lower()
    assert "curtain" in sent
    assert "he limps" in sent
    assert "the opera" in sent
    assert [secret for secret in SECRETS + STORED if secret.lower() in sent] == []
    held = str(host.table.state).lower() + str(list(host.table.log.forwards())).lower()
    assert [secret for secret in SECRETS if secret.lower() not in held] == []


async def test_a_secret_deed_sends_a_page_nothing_at_all(host):
    sam = await host.page("sam")
    wire = tapped(sam)
    host.play("whisper kit hush", "rook: 5 secret", "undo", "npc Zebulon 7", "damage zebulon 1", "note hush")
    await sam.settled()
    assert [message["type"] for message in sam.messages] == ["welcome", "answer"]
    assert len(wire) < 60


async def test_what_is_hidden_again_is_taken_back_from_a_page(host):
    sam = await host.page("sam")
    host.play("reveal rook", "rook: 5", "juniper: 5 secret # narwhal", "reveal")
    assert "narwhal" in str((await sam.settled()).entries)
    host.play("undo")
    assert "narwhal" not in str((await sam.settled()).entries)
    host.play("hide rook")
    await sam.settled()
    assert "Rook" not in str((sam.entries, sam.sections))


def test_a_view_that_holds_ids_is_never_written_as_it_is(room):
    with pytest.raises(TypeError, match="holds ids"):
        plain([room.connect(STORYTELLER).view.row("rook")])
