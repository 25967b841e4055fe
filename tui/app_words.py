"""Words for the app and not the table, for a terminal that keeps their keys. Any meaning at the table comes first."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from gloaming.engine.model.text import words_of
from gloaming.tui import shortcuts

if TYPE_CHECKING:
    from gloaming.tui.shell import Shell


class AppWord(NamedTuple):
    about: str
    run: Callable[[Shell], object]


def _screen(key: str, about: str) -> AppWord:
    return AppWord(f"Enter {about}", lambda shell: shell.show(key))


def _show_sheet(character_id: str, shell: Shell) -> None:
    shell.select(character_id)
    shell.show("sheet")


_A_SHEET = re.compile(r"(?:show |view |open |look at )?(?:(?:the )?sheet (?:of |for )?(.+)|(.+?)(?:['’]s)? sheet)")
_AT_A_TABLE = {
    ("sheet", "my sheet", "show sheet", "show my sheet", "cast"): _screen("sheet", "shows the sheet"),
    ("log", "show log", "show the log"): _screen("log", "shows the log"),
}
_STARTING = ("", "start ", "start a ", "start the ", "begin ")
_A_FIGHT = ("roll initiative", *(f"{verb}{noun}" for verb in _STARTING for noun in ("fight", "combat")))
_FOR_A_STORYTELLER = {_A_FIGHT: _screen("combat", "shows the Combat screen, where you tick who fights")}
_WORDS = {
    ("?", "keys", "first steps"): AppWord("Enter shows the first steps and the keys", shortcuts.show_help),
    (">", "menu", "palette"): AppWord("Enter lists every action and command", shortcuts.show_palette),
    ("tour", "tutorial"): AppWord("Enter starts the tour, or leaves it", shortcuts.toggle_tour),
    ("quit", "exit", "q", ":q"): AppWord("Enter says how to quit", shortcuts.say_how_to_quit),
}


def _sheet_named(shell: Shell, typed: str) -> AppWord | None:
    found = _A_SHEET.fullmatch(typed)
    wanted = set(words_of(found[1] or found[2])) if found else set()
    rows = (shell.view.row(who_id) for who_id in (shell.view.cast if wanted else ()))
    meant = [row for row in rows if row and wanted <= set(words_of(row.name))]
    return (
        AppWord(f"Enter shows {meant[0].name}'s sheet", partial(_show_sheet, meant[0].id)) if len(meant) == 1 else None
    )


def app_word(shell: Shell) -> AppWord | None:
    typed, is_at_a_table = shell.line.text.strip().lower(), not shell.view.rules.rolls_only
    words = _WORDS | (_AT_A_TABLE if is_at_a_table else {})
    words |= _FOR_A_STORYTELLER if is_at_a_table and shell.seat.is_storyteller else {}
    if is_at_a_table and typed in ("new chronicle", "close chronicle") and shortcuts.can_leave(shell):
        return AppWord("Enter goes to the Start screen", shortcuts.close_chronicle)
    return next((word for spellings, word in words.items() if typed in spellings), None) or _sheet_named(shell, typed)
