"""The table's commands for seats and hosting. This is on the start-up path, so the handlers import what they need."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Protocol

from gloaming.engine.hosting.seats import (
    SeatRecord,
    all_seats,
    characters_of,
    hand_out,
    role_words,
    save_ticket,
    tickets,
)
from gloaming.engine.model.command import Command
from gloaming.engine.model.documents import SEATS, named
from gloaming.engine.model.errors import Incomplete, Refusal
from gloaming.engine.model.seat import ROLES, STORYTELLER, Role
from gloaming.engine.model.text import fold, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import Declared, command
from gloaming.engine.systems.framework.play import Play

if TYPE_CHECKING:
    from gloaming.engine.hosting.addresses import ListenPlan
    from gloaming.engine.hosting.host import Host

GROUP = "Seats"
_ROLE = arg.choice(ROLES, default=None, whole=True)
_NOT_HOSTED = "This table is not hosted. To let players join, use host in the app, or: gloaming host DIR"


class HostingRoom(Protocol):
    """What these commands need of the room: to start and stop its host, and to deal in SSH keys."""

    host: Host | None

    def start_hosting(self, plan: ListenPlan) -> Host: ...

    def stop_hosting(self) -> None: ...

    def fingerprint(self) -> str: ...

    def key_lines(self, text: str) -> list[str]: ...


def _invited(play: Play) -> dict[str, SeatRecord]:
    return {ticket.name: ticket for ticket in tickets(play.state)}


def _seat_names(play: Play) -> list[str]:
    return [ticket.name for ticket in all_seats(play)]


def _host_lines(room: HostingRoom) -> list[str]:
    if room.host is None:
        return [_NOT_HOSTED]
    address = room.host.address
    page = [f"The page is at {address.page}", address.warning] if address.web_port else []
    lines = [f"Listening on {address.place}.", address.meaning, *page, f"Host key: {room.fingerprint()}"]
    return list(filter(None, lines))


@command(
    "host",
    "Let players join by phone or SSH, from this network or only from here; alone, show each seat's way in",
    example="host network",
    previewed=False,
    group=GROUP,
    access="storyteller",
)
def host(
    play: Play,
    reach: str = arg.choice(("network", "here", "off"), default=""),
    port: int | None = arg.number(default=None, keyword="port", high=65535),
    web_port: int | None = arg.number(default=None, keyword="web", high=65535),
    address: str = arg.text(default="", keyword="at"),
    *,
    room: HostingRoom,
) -> None:
    from gloaming.engine.hosting.addresses import plan_for

    has_settings = port is not None or web_port is not None or bool(address)
    if not (reach or has_settings):
        play.reply("\n".join(_host_lines(room)))
    elif play.seat.remote:
        raise Refusal("Hosting is started and stopped only at the host's own terminal.")
    elif reach != "off":
        room.start_hosting(plan_for(reach, port, web_port, address))
        play.reply("\n".join(_host_lines(room)))
    elif has_settings:
        raise Refusal("Nothing follows: host off")
    elif room.host is None:
        raise Refusal("This table is not hosted.")
    else:
        room.stop_hosting()
        play.reply("Hosting has stopped. Every seat keeps its way in.")


@command(
    "invite",
    "Make a seat, or give one a new passphrase, another key, or with web a new link to the page",
    example="invite kim",
    previewed=False,
    group=GROUP,
    access="storyteller",
)
def invite(
    play: Play,
    seat: str = arg.name(default=""),
    role: Role | None = _ROLE,
    characters: Sequence[Character] = arg.characters(default=(), keyword="as"),
    web: bool = arg.flag(),
    public_key: str = arg.text(default="", keyword="key"),
    *,
    room: HostingRoom,
) -> None:
    from gloaming.engine.hosting.addresses import HostAddress
    from gloaming.engine.hosting.invitations import invitation_text, make_seat

    known = set(map(fold, _seat_names(play)))
    if web and (not seat or (fold(f"{seat} web") in known and fold(seat) not in known)):
        # The word is the seat's name, or the end of it.
        seat, web = f"{seat} web".strip(), False
    if not seat and role != STORYTELLER.role:
        raise Incomplete("Name the seat: invite sam, or with a character: invite sam as mara")
    seat = seat or STORYTELLER.name
    if " " in seat and fold(seat) not in known:
        first, rest = seat.split(maxsplit=1)
        raise Refusal(f"A seat's name is one word. To give it a character: invite {first} as {rest}")
    if role not in (None, STORYTELLER.role):
        _keep_own_seat(play, seat)
    address = room.host.address if room.host else HostAddress()
    keys = room.key_lines(public_key) if public_key else []
    made = make_seat(play, seat, role=role, characters=characters, keys=keys, web=web, has_page=bool(address.web_port))
    play.reply(invitation_text(play, made, address, room.fingerprint, hosted=room.host is not None))


@command("seats", "List the seats, their characters and who is connected", group=GROUP, access="anyone")
def seats(play: Play, *, room: HostingRoom) -> None:
    from gloaming.engine.hosting.presence import seat_rows

    lines = []
    for row in seat_rows(play, room.host.guests if room.host else ()):
        presence = "connected" if row.connected else ""
        standing = row.standing if play.seat.is_storyteller else presence
        lines.append(" · ".join(filter(None, [f"{row.name}, {row.part}", standing])))
    play.reply("\n".join([*lines, *(_host_lines(room) if play.seat.is_storyteller else ())]))


@command(
    "assign",
    "Hand characters to a seat, or back to the storyteller",
    example="assign NAME to storyteller",
    group=GROUP,
    access="storyteller",
)
def assign(
    play: Play, characters: list[Character] = arg.characters(), seat: str = arg.choice(_seat_names, keyword="to")
) -> None:
    hand_out(play, characters, seat)


def _keep_own_seat(play: Play, seat: str) -> None:
    if play.seat.remote and fold(play.seat.name) == fold(seat):
        raise Refusal("That would lock you out. Another Storyteller can do it, or edit seats.toml.")


@command("role", "Make a seat a player, a spectator or a Storyteller", group=GROUP, access="storyteller")
def role(play: Play, seat: str = arg.choice(_invited), role: Role = arg.choice(ROLES)) -> None:
    ticket = _invited(play)[seat]
    if ticket.role != role:
        _keep_own_seat(play, seat)
        save_ticket(play, ticket._replace(role=role))
        play.tell(f"{seat} is now {role_words(role)}")


@command(
    "disconnect",
    "Kick a seat off the table; it may join again",
    group=GROUP,
    access="storyteller",
    kind="talk",
    previewed=False,
)
def disconnect(play: Play, seat: str = arg.choice(_invited), *, room: HostingRoom) -> None:
    if not (room.host and any(guest.seat.name == seat for guest in room.host.guests)):
        raise Refusal(f"{seat} is not connected. To keep them out: revoke {seat}")
    play.aside(f"{seat} is disconnected, and may join again")
    room.host.disconnect(seat)


@command("revoke", "Take a seat away with every way in, and disconnect it", group=GROUP, access="storyteller")
def revoke(play: Play, seat: str = arg.choice(_invited)) -> None:
    _keep_own_seat(play, seat)
    play.put(SEATS, ("seats", named(seat)), None)
    names = listed(map(str, characters_of(play, seat)))
    play.aside(f"{seat} can no longer join" + (f". To hand on {names}, use assign" if names else ""))


def seat_commands(room: HostingRoom) -> list[Command]:
    def in_room(declared: Declared[...]) -> Command:
        return declared.command._replace(run=partial(declared, room=room))

    about_seats = [in_room(invite), in_room(seats), assign.command, role.command, in_room(disconnect), revoke.command]
    return [in_room(host), *about_seats]
