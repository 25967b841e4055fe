"""Words for the app and not the table, for a terminal that keeps their keys. Any meaning at the table comes first."""

from __future__ import annotations

import re
from typing import NamedTuple

from gloaming.engine.hosting.snapshot import Snapshot
from gloaming.engine.model.text import words_of
from gloaming.tui.actions import ActionContext


class AppWord(NamedTuple):
    """What Enter does with such a line: the `shortcut` of that name, with the character selected first, if any."""

    about: str
    shortcut: str
    character_id: str = ""


_LOOKING = "(?:show|view|open|look at|select|switch to|check|status(?: of)?|how (?:hurt )?is) "
# Each has the character's name as its group.
_A_SHEET = (
    re.compile(rf"(?:{_LOOKING})?(?:the )?sheet (?:of |for )?(.+)"),
    re.compile(rf"(?:{_LOOKING})?(.+?)(?:['’]s)? (?:sheet|health|status|stats)"),
    re.compile(rf"{_LOOKING}(.+)"),
)
_STARTING = ("", "start ", "start a ", "start the ", "begin ")
_A_FIGHT = (
    "initiative",
    "roll initiative",
    "roll for initiative",
    *(f"{verb}{noun}" for verb in _STARTING for noun in ("fight", "combat")),
)
_THE_FIGHT = ("status", "show status", "show health", "who's next", "who is next", "whose turn", "whose turn is it")

_Words = dict[tuple[str, ...], AppWord]
_ANYWHERE: _Words = {
    ("?", "keys", "first steps"): AppWord("Enter shows the first steps and the keys", "help"),
    (">", "menu", "palette"): AppWord("Enter lists every action and command", "palette"),
    ("tour", "tutorial"): AppWord("Enter starts the tour, or leaves it", "tour"),
    ("quit", "exit", "q", ":q"): AppWord("Enter says how to quit", "how_to_quit"),
}
_AT_A_TABLE: _Words = {
    ("sheet", "my sheet", "show sheet", "show my sheet", "cast"): AppWord("Enter shows the sheet", "sheet"),
    _THE_FIGHT: AppWord("Enter shows the Combat screen", "combat"),
    ("log", "show log", "show the log"): AppWord("Enter shows the log", "log"),
}
_FOR_A_STORYTELLER: _Words = {_A_FIGHT: AppWord("Enter shows the Combat screen, where you tick who fights", "combat")}
_FOR_WHO_OPENED_IT: _Words = {("new chronicle", "close chronicle"): AppWord("Enter goes to the Start screen", "leave")}


def _sheet_named(view: Snapshot, typed: str) -> AppWord | None:
    found = next(filter(None, (pattern.fullmatch(typed) for pattern in _A_SHEET)), None)
    wanted = set(words_of(found[1])) if found else set()
    if not wanted:
        return None
    meant = [row for row in map(view.row, view.cast) if row and wanted <= set(words_of(row.name))]
    return AppWord(f"Enter shows {meant[0].name}'s sheet", "sheet", meant[0].id) if len(meant) == 1 else None


def app_word(context: ActionContext, line: str) -> AppWord | None:
    typed, words = line.strip().lower(), dict(_ANYWHERE)
    if not context.view.rules.rolls_only:
        words |= _AT_A_TABLE
        if context.seat.is_storyteller:
            words |= _FOR_A_STORYTELLER
        if context.can_close_chronicle:
            words |= _FOR_WHO_OPENED_IT
    for spellings, word in words.items():
        if typed in spellings or typed.removesuffix("?") in spellings:
            return word
    return _sheet_named(context.view, typed.removesuffix("?"))
