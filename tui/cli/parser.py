"""The subcommands and their flags."""

from __future__ import annotations

import argparse
from pathlib import Path

from gloaming.engine import __version__
from gloaming.engine.systems import SYSTEMS


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


_FLAGS: dict[str, dict[str, object]] = {
    "--system": {"choices": list(SYSTEMS), "help": "the rule system (default: your config's, else v5)"},
    "--json": {"action": "store_true", "help": "print one JSON object a line"},
    "--as": {"dest": "seat", "metavar": "SEAT", "help": "act as this seat, not as the Storyteller"},
    "--seed": {"type": int, "metavar": "N", "help": "repeatable dice, for tests"},
    "--title": {"default": "", "help": "the chronicle's title (default: the folder's name)"},
    "--session": {"type": int, "metavar": "N", "help": "only this game session"},
    "--html": {"action": "store_true", "help": "a self-contained HTML page, not Markdown"},
    "--port": {"type": _port, "metavar": "N", "help": "the port that the table is hosted on"},
}


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gloaming",
        description="A table for live Vampire and World of Darkness games. With no command, opens the start screen.",
    )
    parser.add_argument("--version", action="version", version=f"gloaming {__version__}")
    parser.set_defaults(handler="screens.play", folder=None)
    commands = parser.add_subparsers(metavar="COMMAND")

    def add(name: str, handler: str, about: str, *flags: str, folder: bool = True) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=about, description=f"{about[0].upper()}{about[1:]}.")
        command.set_defaults(handler=handler)
        if folder:
            command.add_argument("folder", type=Path, metavar="DIR", help="the chronicle's folder")
        for flag in flags:
            command.add_argument(flag, **_FLAGS[flag])  # type: ignore[arg-type]
        return command

    add("play", "screens.play", "open the table")
    add("new", "chronicles.new", "make an empty chronicle", "--system", "--title")
    for command in (
        add("roll", "dice.roll", "roll with no chronicle", "--system", "--json", "--seed", folder=False),
        add("odds", "dice.odds", "print a roll's exact odds", "--system", "--json", folder=False),
    ):
        command.add_argument("words", nargs="*", metavar="LINE", help="a roll line (default: each line of input)")
    run = add("run", "chronicles.run", "play lines with no screen, up to the first refusal", "--as", "--json", "--seed")
    run.add_argument("words", nargs="*", metavar="LINE", help="the lines (default: standard input)")
    show = add("show", "reading.show", "print the table, or one sheet", "--as", "--json")
    show.add_argument("words", nargs="*", metavar="NAME", help="a character")
    add("log", "reading.log", "print the log, oldest first", "--as", "--json", "--session")
    add("check", "chronicles.check", "list every problem in the files")
    imports = add("import", "chronicles.import_file", "add a character from a Progeny or Foundry file")
    imports.add_argument("file", type=Path, metavar="FILE")
    recap = add("recap", "reading.recap", "print a game session's recap, for the players", "--session", "--html")
    recap.add_argument("--storyteller", action="store_true", help="the edition with the secrets")
    export = add("export", "reading.export", "print a sheet as Markdown or HTML", "--as", "--html")
    export.add_argument("words", nargs="+", metavar="NAME", help="a character")
    stats = add("stats", "reading.stats", "print statistics of the rolls", "--as", "--json", "--session")
    stats.add_argument("words", nargs="*", metavar="NAME", help="a character")
    _add_invite(add("invite", "screens.invite", "make a seat, and print the line that its player runs", "--port"))
    host = add("host", "screens.host", "open the table and serve it over SSH", "--port")
    host.add_argument("--listen", metavar="ADDRESS", help="the address to listen on (default: loopback only)")
    host.add_argument("--headless", action="store_true", help="no screen here; the Storyteller joins by SSH too")
    return parser


def _add_invite(invite: argparse.ArgumentParser) -> None:
    invite.add_argument("name", metavar="SEAT", help="the seat's name, which is the player's SSH user name")
    invite.add_argument("--character", action="append", default=[], metavar="NAME", help="a character for the seat")
    invite.add_argument("--key", type=Path, metavar="FILE", help="the player's public key (default: a passphrase)")
    invite.add_argument("--address", help="the host's address as the player reaches it")
    role = invite.add_mutually_exclusive_group()
    role.add_argument("--storyteller", action="store_true", help="a seat that sees and does everything")
    role.add_argument("--spectator", action="store_true", help="a seat that watches and talks")
