"""Hosting from inside the app: who can reach the table, and then each seat with its ways in."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from gloaming.engine.hosting.addresses import HostAddress, checked_url, network_addresses
from gloaming.engine.hosting.presence import SeatRow
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import listed
from gloaming.engine.table.views.sheet import quoted
from gloaming.tui.widgets.dialog import Choice, Dialog, Picker, Question
from gloaming.tui.widgets.qr import qr_lines
from gloaming.tui.widgets.scrolling import Cursor
from gloaming.tui.widgets.text import (
    Line,
    Span,
    cells,
    centred,
    columns,
    filled,
    fit,
    gap,
    indented,
    paragraph,
    rule,
    spread,
    width_of,
    wrap,
)

if TYPE_CHECKING:
    from gloaming.tui.contexts import HostingContext

_NARROWEST_LIST = 34
_WIDEST = 110
_LABEL = 6


def open_hosting(context: HostingContext) -> None:
    if context.connection.hosting:
        context.open(HostingPanel(context))
    else:
        context.open(Picker(context, "Who can reach the table?", _reaches(context)))


def _reaches(context: HostingContext) -> list[Choice]:
    def by_proxy(url: str) -> None:
        context.run_or_refuse(f"host at {checked_url(url)}")

    addresses = network_addresses()
    at_home = "Phones and computers on this network. The page is not encrypted, so use a network that you trust."
    proxy = "The address that players open, such as https://table.example.org"
    choices = [Choice("This network", partial(context.run, "host network"), "".join(addresses[:1]), about=at_home)]
    for address in addresses if addresses[1:] else ():
        choices.append(Choice(f"Only {address}", partial(context.run, f"host at {address}"), about=at_home))
    return [
        *choices,
        Choice("This machine only", partial(context.run, "host here"), about="To try it out, or for an SSH tunnel."),
        Choice(
            "A proxy or a tunnel…",
            partial(context.open, Question(context, "The public address", proxy, by_proxy)),
            about="For players elsewhere. A program on this machine passes them on, and can add HTTPS.",
        ),
    ]


def _seat_line(row: SeatRow, name_width: int, width: int) -> Line:
    mark = Span(" ● ", "good") if row.connected else Span(" ○ ", "faint")
    line = [mark, *fit([Span(row.name, "bold")], name_width + 1), Span(row.part, "dim")]
    return spread(line, [Span("connected ", "good")] if row.connected else [], width)


def _labelled(label: str, text: str, width: int) -> list[Line]:
    """What is too long for one line gets the whole width, so that it breaks as seldom as can be."""
    if cells(text) + _LABEL <= width:
        return [[*fit([Span(label, "heading")], _LABEL), Span(text, "key")]]
    return paragraph(text, width, "key")


class HostingPanel(Dialog):
    """Lists the seats of a hosted table, each with its ways in.

    The QR code is beside the seats. Where it has no room there, Enter shows it alone.
    """

    context: HostingContext
    fills_screen = True
    has_letter_keys = True

    def __init__(self, context: HostingContext) -> None:
        super().__init__(context)
        self._cursor = Cursor()
        self._shows_code = False
        self._is_code_beside = True

    def _seats(self) -> list[SeatRow]:
        """Storytellers come last."""
        return sorted(self.context.connection.seats(), key=lambda row: row.role == "storyteller")

    def _chosen(self) -> SeatRow:
        seats = self._seats()
        return seats[min(self._cursor.index, len(seats) - 1)]

    @property
    def _link(self) -> str:
        return self.context.connection.one_time_link(self._chosen().name)

    @property
    def hints(self) -> Sequence[tuple[str, str]]:  # type: ignore[override]
        if self._shows_code and not self._is_code_beside:
            return [("Enter", "Seats"), ("↑↓", "Seat")]
        code = [] if self._is_code_beside else [("Enter", "QR code")]
        link = [("y", "Copy"), ("l", "Lasting link")] if self._link else []
        stop = [] if self.context.seat.remote else [("x", "Stop")]
        return [*code, *link, ("p", "Passphrase"), ("n", "New"), *stop, ("↑↓", "Seat")]

    def framed(self, width: int, height: int) -> list[Line]:
        inner = min(_WIDEST, width - 2)
        return filled(indented(self.draw(inner, height), (width - inner) // 2), width, height)

    def draw(self, width: int, height: int) -> list[Line]:
        address = self.context.connection.hosting
        if address is None:
            return [rule(width, "Hosting"), [Span("This table is no longer hosted.", "dim")]]
        seat, link = self._chosen(), self._link
        ways = _labelled("Link", link, width) if link else []
        ways += _labelled("SSH", address.ssh_line(seat.login), width)
        tall = max(1, height - 1 - len(ways))
        code = self._code(link, width - _NARROWEST_LIST, tall)
        self._is_code_beside = bool(code) or not link
        if self._shows_code and not self._is_code_beside:
            return self._code_alone(seat, link, width, height)
        left = width - width_of(code[0]) - 2 if code else width
        body = self._list_and_advice(address, seat, left, tall)
        if code:
            body = columns([body, code], [left, width_of(code[0])], gap(2))
        heading = rule(width, "Hosting", [Span(address.status.partition(" · ")[2], "dim")], "accent")
        return [heading, *filled(body, width, min(tall, len(body) + 1)), *ways]

    def _code(self, link: str, width: int, height: int) -> list[Line]:
        """Empty if it does not fit."""
        lines = qr_lines(link, width, height) if link and not self.context.appearance.look.ascii else []
        return lines if lines and width_of(lines[0]) <= width and len(lines) <= height else []

    def _code_alone(self, seat: SeatRow, link: str, width: int, height: int) -> list[Line]:
        heading = rule(width, f"For {seat.name}", [Span("works once", "dim")], "accent")
        if code := self._code(link, width, height - 1):
            return [heading, *(centred(line, width) for line in code)]
        least = qr_lines(link, 0, 0)
        why = f"The QR code needs a window of {width_of(least[0]) + 2}×{len(least) + 2}."
        if self.context.appearance.look.ascii:
            why = "A QR code needs block glyphs, which ASCII mode leaves out."
        return [heading, *paragraph(f"{why} This link does the same:", width), *paragraph(link, width, "key")]

    def _list_and_advice(self, address: HostAddress, seat: SeatRow, width: int, height: int) -> list[Line]:
        seats = self._seats()
        name_width = min(width // 3, max(cells(row.name) for row in seats))
        rows = [_seat_line(row, name_width, width - 1) for row in seats]
        advice = [[], rule(width, seat.name), *self._advice(address, seat, width)]
        tall = min(len(rows), max(height // 2, height - len(advice)))
        return [*self._cursor.window(rows, width, tall), *advice][:height]

    def _advice(self, address: HostAddress, seat: SeatRow, width: int) -> list[Line]:
        lines = paragraph(seat.standing, width, "good" if seat.connected else "dim") if seat.invited else []
        if self._link:
            lines += paragraph("The QR code and the link work once, and that browser then keeps the seat.", width)
        elif seat.role != "storyteller":
            lines += paragraph("The page is not served. For phones, stop and host again from here.", width)
        if not {"passphrase", "key"} & set(seat.ways):
            lines += wrap(
                [Span("For SSH, "), Span(self.keys_for("p"), "key bold"), Span(" makes a passphrase.")], width
            )
        return lines + (paragraph(f"{address.warning}.", width, "mixed") if address.warning else [])

    def press(self, key: str) -> bool:
        seat, address = self._chosen(), self.context.connection.hosting
        if address is None:
            return False
        if key == "enter":
            self._shows_code = not (self._shows_code or self._is_code_beside)
        elif key == "y":
            self.context.copy(self._link or address.ssh_line(seat.login))
        elif key == "l":
            self._renew(seat, "link", f"invite {quoted(seat.name)} web")
        elif key == "p":
            self._renew(seat, "passphrase", f"invite {quoted(seat.name)} {seat.role}")
        elif key == "n":
            self._ask_for_seat(has_page=bool(address.web_port))
        elif key == "x":
            self._stop()
        elif len(key) == 1 and key.isascii() and key not in "jk":
            # It begins a line, such as an invitation.
            self.context.start_typing()
            return False
        else:
            return self._cursor.press({"tab": "down", "shift+tab": "up"}.get(key, key), len(self._seats()))
        return True

    def _confirm(self, title: str, label: str, note: str, then: Callable[[], object]) -> None:
        self.context.open(
            Picker(self.context, title, [Choice("Leave it as it is", lambda: None), Choice(label, then, note)])
        )

    def _renew(self, seat: SeatRow, way: str, line: str) -> None:
        renew = partial(self.context.run, line)
        if way in seat.ways:
            self._confirm(f"{seat.name} has a {way} already", "Replace it", "which ends what came in by it", renew)
        else:
            renew()

    def _ask_for_seat(self, *, has_page: bool) -> None:
        def invite(role: str, name: str) -> None:
            if not name:
                raise Refusal("A seat needs a name.")
            if any(row.invited and row.name.casefold() == name.casefold() for row in self._seats()):
                raise Refusal(f"{name} has a seat already.")
            self.context.run_or_refuse(f"invite {quoted(name)} {role} {'web' if has_page else ''}")
            names = [row.name.casefold() for row in self._seats()]
            self._cursor.index = names.index(name.casefold()) if name.casefold() in names else 0

        def ask(role: str) -> None:
            self.context.open(
                Question(self.context, f"A new {role}", "One word, such as kim or tv.", partial(invite, role))
            )

        choices = [
            Choice("A player", partial(ask, "player")),
            Choice("A spectator", partial(ask, "spectator"), "or a television that everyone watches"),
        ]
        self.context.open(Picker(self.context, "A seat for whom?", choices))

    def _stop(self) -> None:
        def stop() -> None:
            if self.context.run("host off"):
                self.close()

        guests = [row.name for row in self._seats() if row.connected]
        if guests and not self.context.seat.remote:
            self._confirm("Players are at the table", "Stop hosting", f"and disconnect {listed(guests)}", stop)
        else:
            stop()
