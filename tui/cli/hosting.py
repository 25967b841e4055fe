"""`gloaming host` and `gloaming invite`."""

from __future__ import annotations

import gc
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from gloaming.engine.hosting import limits
from gloaming.engine.hosting.address_file import running_address
from gloaming.engine.hosting.addresses import HostAddress, ListenPlan, checked_address, checked_port, checked_url
from gloaming.engine.hosting.invitations import invitation_text, make_seat
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.seat import STORYTELLER, Role
from gloaming.engine.model.text import clean
from gloaming.engine.table.opening import edit_files, open_table
from gloaming.engine.table.views.seat import SeatView
from gloaming.tui.cli.output import print_text
from gloaming.tui.cli.play import require_terminal
from gloaming.tui.room import Room


def host(args: Namespace) -> int:
    if not args.headless:
        require_terminal("--headless")
    plan = ListenPlan(
        limits.LOOPBACK if args.listen is None else checked_address(args.listen),
        limits.PORT if args.port is None else args.port,
        limits.WEB_PORT if args.web_port is True else args.web_port,
        "" if args.public_url is None else checked_url(args.public_url),
    )
    if plan.public_url and plan.web_port is None:
        raise Refusal("--public-url is the address of the page, so it needs --web.")
    from gloaming.tui.serving import serve

    gc.enable()
    with closing(Room(open_table(args.folder))) as room:
        serve(room, plan, headless=args.headless)
    return 0


def _character_id(view: SeatView, name: str) -> str:
    try:
        return view.find(name)
    except Refusal:
        if "," not in name:
            raise
        raise Refusal(f"There is no character “{clean(name)}”. Give each its own --character.") from None


def _key_lines(file: Path | None) -> list[str]:
    if file is None:
        return []
    from gloaming.tui.ssh.keys import read_key_file

    return read_key_file(file)


def _as_told(address: HostAddress, args: Namespace) -> HostAddress:
    """With `--web`, `--port` is the page's."""
    if args.address is not None:
        address = address._replace(address=checked_address(args.address), public_url="")
    if args.port is not None and args.web:
        address = address._replace(web_port=checked_port(args.port), public_url="")
    elif args.port is not None:
        address = address._replace(port=checked_port(args.port))
    if args.public_url is not None and not args.web:
        raise Refusal("--public-url is the address of the page, so it needs --web.")
    return address if args.public_url is None else address._replace(public_url=checked_url(args.public_url))


def invite(args: Namespace) -> int:
    """Edits the files as a person would, so it works while the table is open."""
    role: Role | None = "storyteller" if args.storyteller else "spectator" if args.spectator else None
    with closing(Room(open_table(args.folder, read_only=True))) as room:
        play, running = room.table.draft(STORYTELLER), running_address(args.folder)
        address = _as_told(running or HostAddress(), args)
        if running and not args.web:
            # A link that comes unasked for is the running host's.
            address = address._replace(public_url=running.public_url)
        characters = [play.character(_character_id(room.table.view(STORYTELLER), name)) for name in args.character]
        keys, has_page = _key_lines(args.key), bool(running and running.web_port)
        made = make_seat(play, args.name, role=role, characters=characters, keys=keys, web=args.web, has_page=has_page)
        text = play.worded(invitation_text(play, made, address, room.fingerprint, hosted=running is not None))
        edit_files(args.folder, play.changes)
    print_text(text)
    return 0
