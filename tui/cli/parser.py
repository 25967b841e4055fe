"""The subcommands and their flags."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import Any

from gloaming.engine import __version__
from gloaming.engine.systems import SYSTEMS


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _runs(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 100_000:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of fights from 1 to 100000")
    return int(text)


def _sought(text: str) -> str:
    if not text.strip():
        raise argparse.ArgumentTypeError("give a word to search for")
    return text


def _switch(about: str) -> dict[str, Any]:
    return {"action": "store_true", "help": about}


def _words(metavar: str, about: str, nargs: str = "*") -> dict[str, Any]:
    return {"dest": "words", "nargs": nargs, "metavar": metavar, "help": about}


_ARGUMENTS: dict[str, dict[str, Any]] = {
    "DIR": {
        "dest": "folder",
        "type": Path,
        "metavar": "DIR",
        "help": "the chronicle's folder, or the name of one that the app made",
    },
    "NEW": {"dest": "new_folder", "type": Path, "metavar": "DIR", "help": "the folder to make it in"},
    "FILE": {"dest": "file", "type": Path, "metavar": "FILE"},
    "ADD": {"dest": "action", "choices": ["add"], "help": "check a pack and copy it into the chronicle"},
    "PACK": {"dest": "file", "type": Path, "metavar": "FILE", "help": "a pack's file, or the name of a shipped one"},
    "SEAT": {"dest": "name", "metavar": "SEAT", "help": "the seat's name, which is the player's SSH user name"},
    "NAME": _words("NAME", "a character", "+"),
    "[NAME]": _words("NAME", "a character"),
    "[LINE]": _words("LINE", "a roll line (default: each line of standard input)"),
    "[LINES]": _words("LINE", "the lines (default: standard input)"),
    "FIGHT": _words("FIGHT", 'two sides, as in "mara, wen vs rook, 3 thug", or a prepared encounter', "+"),
    "--runs": {"type": _runs, "metavar": "N", "help": "so many fights (default: as many as give ±5 points)"},
    "--system": {"choices": list(SYSTEMS), "help": "the rule system (default: your config's, else v5)"},
    "--rules": {
        "choices": ["rulebook", "published"],
        "default": "rulebook",
        "help": "in V5, set the house rules to the published game (default: the detailed combat chapter)",
    },
    "--json": _switch("print one JSON object a line"),
    "--as": {"dest": "seat", "metavar": "SEAT", "help": "act as this seat, not as the Storyteller"},
    "--seed": {"type": int, "metavar": "N", "help": "repeatable dice, for tests"},
    "--title": {"default": "", "help": "the chronicle's title (default: the folder's name)"},
    "--session": {"type": int, "metavar": "N", "help": "only this game session"},
    "--search": {"type": _sought, "metavar": "WORDS", "help": "only the entries that hold all of these words"},
    "--html": _switch("a self-contained HTML page, not Markdown"),
    "--storyteller": _switch("for a Storyteller, who sees every secret"),
    "--spectator": _switch("a seat that watches and talks"),
    "--character": {"action": "append", "default": [], "metavar": "NAME", "help": "a character for the seat"},
    "--key": {"type": Path, "metavar": "FILE", "help": "the player's public key (default: a passphrase)"},
    "--address": {"help": "the host's address as the player reaches it"},
    "--port": {"type": _port, "metavar": "N", "help": "the port that the table is hosted on"},
    "--listen": {"metavar": "ADDRESS", "help": "the address to listen on (default: loopback only)"},
    "--web": _switch("a link to the page, for a phone or a browser, in place of a passphrase"),
    "--web=PORT": {
        "dest": "web_port",
        "type": _port,
        "nargs": "?",
        "const": True,
        "metavar": "PORT",
        "help": "also serve the page for phones and browsers (default port: 2280; 0 takes a free one)",
    },
    "--public-url": {"metavar": "URL", "help": "the page's address as players reach it, through a proxy or a tunnel"},
    "--replace": _switch("take the place of a different pack of the same name"),
    "--name": {"metavar": "NAME", "default": "", "help": "the character's name here, in place of the file's"},
    "--update": _switch("bring the character of that name up to date, and keep the state of play"),
    "--headless": _switch("no screen here; the Storyteller joins by SSH too"),
}

# Each one's handler, summary and arguments. Of those joined by a bar, only one may be given.
_SUBCOMMANDS = {
    "play": ("play.play", "open the table", "DIR"),
    "new": ("chronicles.new", "make an empty chronicle", "NEW --system --rules --title"),
    "roll": ("dice.roll", "roll with no chronicle", "[LINE] --system --json --seed"),
    "odds": ("dice.odds", "print a roll's exact odds", "[LINE] --system --json"),
    "run": ("chronicles.run", "play lines with no screen, up to the first refusal", "DIR [LINES] --as --json --seed"),
    "show": ("reading.show", "print the table, or one sheet", "DIR [NAME] --as --json"),
    "log": ("reading.log", "print the log, oldest first", "DIR --as --json --session --search"),
    "check": ("chronicles.check", "list every problem in the files", "DIR"),
    "import": ("chronicles.import_file", "add a character from a Progeny or Foundry file", "DIR FILE --update --name"),
    "pack": ("chronicles.add_pack", "add a pack of your own rules", "ADD DIR PACK --replace"),
    "recap": ("reading.recap", "print a game session's recap", "DIR --session --html --storyteller"),
    "export": ("reading.export", "print a sheet as Markdown or HTML", "DIR NAME --as --html"),
    "stats": ("reading.stats", "print statistics of the rolls", "DIR [NAME] --as --json --session"),
    "simulate": ("simulating.simulate", "estimate how a fight would go", "DIR FIGHT --runs --seed --json"),
    "invite": (
        "hosting.invite",
        "make a seat, and print what to send to its player",
        "DIR SEAT --character --key --storyteller|--spectator --web --address --port --public-url",
    ),
    "host": (
        "hosting.host",
        "open the table and serve it over SSH, and to browsers",
        "DIR --listen --port --web=PORT --public-url --headless",
    ),
}


def build_parser(first_word: str) -> argparse.ArgumentParser:
    """If the first word is a subcommand, only that one is built: all of them take a tenth of a quick roll's time."""
    parser = argparse.ArgumentParser(
        prog="gloaming",
        description="A table for live Vampire and World of Darkness games. With no command, opens the start screen.",
    )
    parser.add_argument("--version", action="version", version=f"gloaming {__version__}")
    parser.set_defaults(handler="play.play", folder=None)
    subcommands = parser.add_subparsers(metavar="COMMAND")
    for name in [first_word] if first_word in _SUBCOMMANDS else _SUBCOMMANDS:
        handler, about, arguments = _SUBCOMMANDS[name]
        subcommand = subcommands.add_parser(name, help=about, description=f"{about[0].upper()}{about[1:]}.")
        subcommand.set_defaults(handler=handler)
        for choice in arguments.split():
            holder = subcommand.add_mutually_exclusive_group() if "|" in choice else subcommand
            for argument in choice.split("|"):
                flags = [argument.partition("=")[0]] if argument.startswith("--") else []
                holder.add_argument(*flags, **_ARGUMENTS[argument])
    return parser
