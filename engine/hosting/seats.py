"""The seats in `seats.toml`: who may join, and with what proof."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gloaming.engine.model.documents import SEATS, Doc, State, named
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.seat import STORYTELLER, Role, Seat, means_no_player
from gloaming.engine.model.text import clean, fold, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play

_LONGEST_NAME = 32
_ONE_WORD = re.compile(r"[^\W\d_][\w.-]*")


class SeatRecord(NamedTuple):
    """One seat's record. `passphrase` and `links` are hashes."""

    name: str
    role: Role = "player"
    keys: tuple[str, ...] = ()
    passphrase: str = ""
    links: tuple[str, ...] = ()

    @property
    def seat(self) -> Seat:
        return Seat(self.name, self.role, remote=True)

    @property
    def login(self) -> str:
        """The name as it is given to `ssh`: safe to paste into a shell, however the file spells it."""
        return self.name if _ONE_WORD.fullmatch(self.name) else fold(self.name)

    @property
    def proofs(self) -> set[str]:
        """What a connection may have got in with. It stays only while its own is still among them."""
        return {self.passphrase, *self.links, *map(bare_key, self.keys)} - {""}


def bare_key(line: str) -> str:
    return " ".join(line.split()[:2])


def tickets(state: State) -> list[SeatRecord]:
    return [_ticket(seat) for seat in state.get(SEATS, {}).get("seats", ())]


def _ticket(seat: Doc) -> SeatRecord:
    links = seat.get("links")
    return SeatRecord(
        seat["name"],
        seat.get("role", "player"),
        tuple(seat.get("keys", ())),
        seat.get("passphrase", ""),
        tuple(map(str, links)) if isinstance(links, list | tuple) else (),
    )


def all_seats(play: Play) -> list[SeatRecord]:
    """The host's own, and the invited, and players who have only a sheet, as at a table in one room."""
    named_by_sheets = (SeatRecord(who.player) for who in play.party())
    found = (SeatRecord(STORYTELLER.name, STORYTELLER.role), *named_by_sheets, *tickets(play.state))
    return list({fold(ticket.name): ticket for ticket in found}.values())


def _takes_hosts_name(name: str, role: Role) -> bool:
    return fold(name) == STORYTELLER.name and role != STORYTELLER.role


def ticket_for(state: State, name: str) -> SeatRecord | None:
    """The seat of that name, unless the file leaves any doubt about what it may do."""
    found = [ticket for ticket in tickets(state) if fold(ticket.name) == fold(name)]
    return found[0] if len(found) == 1 and not _takes_hosts_name(name, found[0].role) else None


def save_ticket(play: Play, ticket: SeatRecord) -> None:
    if _takes_hosts_name(ticket.name, ticket.role):
        raise Refusal(f"“{STORYTELLER.name}” is the host's own seat, so it can only be a Storyteller's.")
    path = ("seats", named(ticket.name))
    fields = {key: value or None for key, value in ticket._asdict().items()}
    play.put(SEATS, path, play.get(SEATS, *path, default={}) | fields)


def characters_of(play: Play, seat: str) -> list[Character]:
    return [who for who in play.party() if who.player.casefold() == seat.casefold()]


def new_name(play: Play, name: str, role: Role | None) -> str:
    """A player whom a sheet already names keeps that spelling, and so keeps the character."""
    for known in (STORYTELLER.name, *(who.player for who in play.party())):
        if fold(known) == fold(name):
            return known
    if fold(name) and means_no_player(name) and role != "storyteller":
        raise Refusal(f"On a sheet, “{clean(name)[:40]}” means that there is no player. Choose another name.")
    if not (_ONE_WORD.fullmatch(name) and len(name) <= _LONGEST_NAME):
        raise Refusal(
            f"“{clean(name)[:40]}” cannot name a seat. Use one word of up to {_LONGEST_NAME} letters, digits, "
            "dots and hyphens that starts with a letter."
        )
    return name


def hand_out(play: Play, characters: Sequence[Character], seat: str) -> None:
    ticket = ticket_for(play.state, seat)
    if characters and ticket and ticket.role == "spectator":
        raise Refusal(f"{seat} is a spectator, who plays no character.")
    taken_back = means_no_player(seat)
    for who in characters:
        if who.player != ("" if taken_back else seat):
            who.put(("player",), None if taken_back else seat)
            # The players know this character already, so it does not vanish with its player.
            who.put(("hidden",), False if taken_back else None)
            play.tell(f"{who} is now played by {'the Storyteller' if taken_back else seat}")


def role_words(role: Role) -> str:
    return "a Storyteller" if role == "storyteller" else f"a {role}"


def part_words(characters: Iterable[Character], role: Role) -> str:
    """`playing Mara Voss`, or what else a seat is for."""
    names = listed(map(str, characters))
    if role != "player":
        return f"as {role_words(role)}"
    return f"playing {names}" if names else "with no character yet"
