"""Making a seat with its ways in, and the words to send to its player."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gloaming.engine.hosting import limits, passphrases
from gloaming.engine.hosting.addresses import FOR_OTHERS, HostAddress, is_loopback
from gloaming.engine.hosting.seats import (
    SeatRecord,
    bare_key,
    characters_of,
    hand_out,
    new_name,
    part_words,
    role_words,
    save_ticket,
    tickets,
)
from gloaming.engine.hosting.tokens import new_token, token_hash
from gloaming.engine.model.documents import CHRONICLE
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.seat import Role
from gloaming.engine.model.text import fold, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play

NOT_FOR_STORYTELLERS = "The page is for players and spectators. A Storyteller joins over SSH."


class Invitation(NamedTuple):
    """A seat that has just been made or renewed, with its new ways in.

    The `passphrase` and the `token` are new, and in the clear.
    """

    ticket: SeatRecord
    passphrase: str = ""
    token: str = ""
    has_new_key: bool = False


def _new_passphrase() -> tuple[str, str]:
    """With its hash, which is slow on purpose."""
    passphrase = passphrases.new_passphrase()
    return passphrase, passphrases.hashed(passphrase)


def make_seat(
    play: Play,
    name: str,
    *,
    role: Role | None,
    characters: Sequence[Character],
    keys: Sequence[str],
    web: bool,
    has_page: bool,
) -> Invitation:
    """Make a seat, or renew one. With neither `keys` nor `web`, it gets a new passphrase.

    While the table `has_page`, a player or a spectator with no link gets one as well.
    """
    old = next((ticket for ticket in tickets(play.state) if fold(ticket.name) == fold(name)), None)
    ticket = old or SeatRecord(new_name(play, name, role))
    all_keys = tuple({bare_key(line): line for line in (*ticket.keys, *keys)}.values())
    if len(all_keys) > limits.KEYS_PER_SEAT:
        raise Refusal(f"A seat has at most {limits.KEYS_PER_SEAT} keys.")
    ticket = ticket._replace(role=role or ticket.role, keys=all_keys)
    if web and ticket.seat.is_storyteller:
        raise Refusal(NOT_FOR_STORYTELLERS)
    passphrase, digest = ("", "") if keys or web else play.report.prepared(_new_passphrase, "Making a passphrase")
    token = new_token() if web or (has_page and not ticket.links and not ticket.seat.is_storyteller) else ""
    if passphrase:
        ticket = ticket._replace(passphrase=digest)
    if token:
        ticket = ticket._replace(links=(token_hash(token),))
    save_ticket(play, ticket)
    made = Invitation(ticket, passphrase, token, bool(keys))
    play.aside(_renewal(old, made) if old else f"{ticket.name} has a seat as {role_words(ticket.role)}")
    hand_out(play, characters, ticket.name)
    return made


def _renewal(old: SeatRecord, made: Invitation) -> str:
    news = ["this key"] if made.has_new_key else []
    for what, is_new, was_there in (("passphrase", made.passphrase, old.passphrase), ("link", made.token, old.links)):
        if is_new:
            news.append(f"a new {what} in place of the old" if was_there else f"a new {what}")
    return f"{old.name} joins as {role_words(made.ticket.role)}, with {listed(news)}"


def invitation_text(
    play: Play, made: Invitation, address: HostAddress, fingerprint: Callable[[], str], *, hosted: bool
) -> str:
    """What to send to the player, and then what the Storyteller should know."""
    ticket, title = made.ticket, play.get(CHRONICLE, "title", default="the table")
    part = part_words(characters_of(play, ticket.name), ticket.role)
    sent = [f"Send this to {ticket.name}, who joins {title} {part}:"]
    advice: list[str] = []
    uses_ssh = bool(made.passphrase or made.has_new_key)
    if made.token:
        page = address._replace(web_port=address.web_port or limits.WEB_PORT)
        sent.append(f"  {page.link(made.token)}")
        advice.append("The link is shown only now, and whoever has it has the seat. A new link replaces it.")
        if not (hosted and address.web_port):
            advice.append("The link works once the page is served: host in the app, or gloaming host DIR --web")
        if page.warning:
            advice.append(f"{page.warning}.")
    if uses_ssh:
        sent.append(f"  {address.ssh_line(ticket.login)}")
        if made.passphrase:
            sent.append(f"  Passphrase: {made.passphrase}  (type it when ssh asks for a password)")
            advice.append("The passphrase is shown only now. Inviting the seat again replaces it.")
        sent.append(f"  Host key: {fingerprint()}")
        if not hosted:
            advice.append("The line works once the table is open with host in the app, or: gloaming host DIR")
    if is_loopback(address.address) and (uses_ssh or not address.public_url):
        advice.append(f"{address.address} works only on this machine. {FOR_OTHERS}")
    return "\n".join([*sent, *advice])
