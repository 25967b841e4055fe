"""Links, one-time codes, and the end of a page's stay."""

import base64

import pytest

from gloaming.engine.hosting import limits
from gloaming.engine.hosting.journal import log_file
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.table.opening import check_chronicle
from support.ssh import Hosted, invite, until
from support.web import WebHosted, token_in


def code_for(host, seat):
    return token_in(host.room.connect(STORYTELLER).one_time_link(seat))


async def test_a_link_from_the_command_line_opens_its_seat_at_once(host, chronicle):
    text = invite(chronicle, "kim", "--web", "--character", "rook")
    assert f"\n  http://127.0.0.1:{host.web_port}/#" in text
    assert "Passphrase" not in text
    assert len(base64.urlsafe_b64decode(token_in(text) + "==")) == 16
    kim = await host.knock(token_in(text))
    assert kim.sections["seat"] == {"name": "kim", "role": "player", "characters": [kim.character("Rook")["id"]]}
    assert "kim, playing Rook · link · connected from a browser at 127.0.0.1" in host.play("seats")


async def test_no_token_is_written_anywhere(host, chronicle, own_home):
    sam, code = await host.page("sam"), code_for(host, "kit")
    kit = await host.knock(code)
    await host.knock("a-wrong-token")
    host.table.flush()
    files = [file for folder in (chronicle, own_home) for file in folder.rglob("*") if file.is_file()]
    stored = b"".join(file.read_bytes() for file in files).decode(errors="replace")
    assert [one for one in (sam.welcome["token"], code, kit.welcome["token"], "a-wrong-token") if one in stored] == []
    assert (chronicle / "seats.toml").read_text().count("sha256$") == 2
    assert "A wrong token from 127.0.0.1" in log_file().read_text()
    assert check_chronicle(chronicle) == []


async def test_a_code_works_once_and_leaves_its_phone_a_token_that_lasts(room):
    async with WebHosted(room) as host:
        code = code_for(host, "sam")
        assert code_for(host, "sam") == code
        phone = await host.knock(code)
        assert phone.character("Mara")["mine"]
        assert await (await host.knock(code)).ended() == "token"
        laptop = await host.knock(code_for(host, "sam"))
        assert laptop.welcome["token"] != phone.welcome["token"]
        assert (await phone.settled()).bye is None
        unused = code_for(host, "sam")
    async with WebHosted(room) as host:
        assert (await host.knock(phone.welcome["token"])).welcome
        assert await (await host.knock(unused)).ended() == "token"


@pytest.mark.parametrize(
    "lines", [["revoke sam"], ["role sam storyteller"], ["invite sam web"], ["revoke sam", "undo"]]
)
async def test_a_code_dies_with_any_change_to_its_seat(host, lines):
    host.play("invite sam web")
    code = code_for(host, "sam")
    host.play(*lines)
    assert await (await host.knock(code)).ended() == "token"


async def test_a_code_for_a_player_whom_no_sheet_names_any_more_is_dead(host):
    code = code_for(host, "sam")
    host.play("assign mara to kit")
    assert await (await host.knock(code)).ended() == "token"


async def test_only_a_storyteller_is_given_a_code_and_only_for_others(host):
    assert host.room.connect(host.table.seat("sam")).one_time_link("kit") == ""
    assert host.room.connect(STORYTELLER).one_time_link("storyteller") == ""
    with pytest.raises(Refusal, match="for players and spectators"):
        host.play("invite gm storyteller web")


@pytest.mark.parametrize("line", ["revoke sam", "undo", "invite sam web", "role sam storyteller"])
async def test_a_page_that_loses_its_seat_is_out_at_once_and_stays_out(host, line):
    sam = await host.page("sam")
    host.play(line, "say after the seat went")
    assert await sam.ended() == "revoked"
    assert not sam.bye["retry"]
    assert "seat went" not in sam.received
    assert "Lacroix" not in sam.received
    assert (await host.knock(host.tokens["sam"])).welcome is None
    assert host.room.seats == []


async def test_a_new_passphrase_leaves_a_page_alone(host):
    sam = await host.page("sam")
    assert "/#" not in host.play("invite sam")
    assert (await sam.settled()).bye is None


async def test_an_invitation_has_both_ways_in_while_the_page_is_served(host):
    text = host.play("invite kim")
    assert "Passphrase: " in text
    assert (await host.knock(token_in(text))).welcome


async def test_a_disconnected_page_is_told_not_to_come_back_by_itself_but_may(host):
    sam = await host.page("sam")
    host.play("disconnect sam")
    assert await sam.ended() == "disconnected"
    assert (sam.socket.close_code, sam.socket.close_reason) == (1008, "disconnected")
    assert not sam.bye["retry"]
    await host.page("sam")


async def test_a_page_whose_role_changes_is_welcomed_again(host):
    sam = await host.page("sam")
    host.play("role sam spectator")
    await sam.settled()
    assert sam.sections["seat"] == {"name": "sam", "role": "spectator", "characters": []}
    assert not any(name.startswith("sheet/") for name in sam.sections)
    assert "Only players and the Storyteller" in (await sam.attempt("5"))["text"]


async def test_a_seats_oldest_connection_gives_way_whichever_server_it_came_by(host, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_PER_SEAT", 2)
    oldest, terminal = await host.page("sam"), await host.join("sam")
    await host.page("sam")
    assert await oldest.ended() == "replaced"
    await host.page("sam")
    await terminal.is_told("This seat has joined elsewhere")


async def test_a_full_table_says_so_and_uses_up_no_code(host, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 1)
    await host.join("sam")
    code = code_for(host, "kit")
    assert await (await host.knock(code)).ended() == "full"
    host.play("disconnect sam")
    assert (await host.knock(code)).welcome


async def test_when_hosting_stops_a_page_is_told_that_it_may_try_again(host):
    sam, stranger = await host.page("sam"), await host.open()
    host.play("host off")
    assert await sam.ended() == "closed"
    assert sam.bye["retry"]
    await stranger.ended()
    await until(lambda: not host.host._tasks)


async def test_the_storyteller_hears_of_a_phone_once_however_often_it_wakes(host):
    storyteller = host.room.connect(STORYTELLER)
    storyteller.listen(lambda: None)
    for _ in range(3):
        (await host.page("sam")).socket.transport.abort()
    await until(lambda: not host.connected())
    assert storyteller.take_notices() == ["sam joined from a browser at 127.0.0.1"]


async def test_without_the_page_no_second_port_opens(room):
    async with Hosted(room) as host:
        assert (len(host.host.servers), host.host.address.web_port) == (1, 0)
        assert "once the page is served" in host.play("invite sam web")


async def test_links_carry_the_public_url(room, chronicle):
    async with WebHosted(room, public_url="https://table.example.org/night"):
        text = invite(chronicle, "sam", "--web")
        assert "\n  https://table.example.org/night/#" in text
        assert "not encrypted" not in text
        assert "only on this machine" not in text
    assert "\n  http://192.0.2.7:8000/#" in invite(chronicle, "sam", "--web", "--address=192.0.2.7", "--port=8000")
    assert "not encrypted" in invite(chronicle, "sam", "--web", "--public-url=HTTP://Table.example.org:80/")
