"""Every action of the app, declared once: the footer, help, the palette, remapping and the key reference all read it.

What each does is in `shortcuts.py`, or is its screen's method `do_<id>`. On the Combat screen, the rule system's
commands add their own keys.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from gloaming.engine.hosting.snapshot import Snapshot
    from gloaming.engine.model.seat import Seat

AT_TABLE = ("sheet", "combat", "log")
EVERYWHERE = (*AT_TABLE, "start")
ANSWER_KEYS = 5
SAVED_ROLL_KEYS = 9
_SHEET, _COMBAT, _LOG = ("sheet",), ("combat",), ("log",)


class ActionContext(Protocol):
    """What decides whether a seat has an action."""

    seat: Seat

    @property
    def view(self) -> Snapshot: ...

    @property
    def can_close_chronicle(self) -> bool: ...


class Action(NamedTuple):
    """Something that a key, a click or the palette does.

    `keys` are separated by spaces; with none it is only in the palette. A character works only in keys mode.
    `screens` are where it works, and `when` tells whether this seat has it at all.
    """

    id: str
    keys: str
    label: str
    help: str
    screens: tuple[str, ...] = AT_TABLE
    when: Callable[[ActionContext], bool] = lambda context: True


def _is_storyteller(context: ActionContext) -> bool:
    return context.seat.is_storyteller


def _plays(context: ActionContext) -> bool:
    return context.seat.role != "spectator"


def _is_local(context: ActionContext) -> bool:
    return not context.seat.remote


def _is_local_storyteller(context: ActionContext) -> bool:
    return _is_local(context) and _is_storyteller(context)


def _is_local_and_plays(context: ActionContext) -> bool:
    return _is_local(context) and _plays(context)


def _can_reroll(context: ActionContext) -> bool:
    return context.view.has_command("reroll")


def _can_leave(context: ActionContext) -> bool:
    return context.can_close_chronicle


def _has_group_sheet(context: ActionContext) -> bool:
    return context.view.group_sheet() is not None


DESK_ACTIONS: tuple[Action, ...] = (
    Action("odds", "o f10 ctrl+o", "Odds", "Chart the exact odds of the line", EVERYWHERE),
    Action("reference", "ctrl+r", "Reference", "Search the system's tables", EVERYWHERE),
    Action(
        "define",
        "&",
        "Make or change a rule",
        "A power, a condition, a merit or a piece of gear, in a form",
        when=_is_storyteller,
    ),
    Action("tasks", "ctrl+t", "Clocks and notes", "Clocks, running tasks and notes"),
    Action(
        "notebook",
        "; f11",
        "Notebook",
        "Places, people, scenes and handouts",
    ),
    Action(
        "previously",
        "<",
        "Previously",
        "Read the story of the last game session",
    ),
    Action(
        "group_sheet", "@", "The coterie's sheet", "Its domain, shared merits, Tenets and boons", when=_has_group_sheet
    ),
    Action("encounters", "^", "Encounters", "Prepare fights, simulate them and begin them", when=_is_storyteller),
    Action("simulator", "", "Simulate a fight", "See how any two sides would fare", when=_is_storyteller),
    Action(
        "statistics",
        "f12 %",
        "Statistics",
        "Rolls, outcomes and luck",
    ),
    Action(
        "house_rules",
        "!",
        "House rules",
        "This chronicle's options",
    ),
    Action("experience", "$", "Experience", "The ledger: award and spend experience", when=_plays),
    Action("guide", "ctrl+n", "New character", "Create a character with a step-by-step guide", when=_plays),
    Action("spreads", "", "Go on making a character", "Compare this character with the usual spread", when=_plays),
    Action("import", "", "Import a character", "Read a Progeny save or a Foundry actor", when=_is_local_storyteller),
    Action(
        "export",
        "",
        "Export a recap or a sheet",
        "Write HTML and Markdown into the chronicle's exports folder",
        when=_is_local_and_plays,
    ),
)

ACTIONS = (
    Action(
        "sheet",
        "f2",
        "Sheet",
        "Show the cast and a character's sheet",
    ),
    Action(
        "combat",
        "f3",
        "Combat",
        "Show the fight",
    ),
    Action(
        "log",
        "f4",
        "Log",
        "Show the whole log",
    ),
    Action("line", ":", "Type", "Go back to the roll line", EVERYWHERE),
    Action("help", "? f1 alt+h", "Help", "Show the first steps, the keys and the commands", EVERYWHERE),
    Action("palette", "ctrl+p alt+p >", "Commands", "Find any action or command", EVERYWHERE),
    Action("repeat", ".", "Again", "Repeat your last roll", EVERYWHERE, _plays),
    Action("reroll", "r", "Re-roll", "Re-roll your last roll, as the rules allow", when=_can_reroll),
    Action("undo", "u ctrl+z", "Undo", "Take back your last change", when=_plays),
    Action("redo", "U", "Redo", "Bring back what you undid", when=_plays),
    Action("force", "ctrl+f *", "Force", "Overrule the game rule that refused a line", when=_is_storyteller),
    Action("take", "ctrl+x", "Take offer", "Take an offered effect; again, the next", when=_plays),
    Action(
        "details",
        "ctrl+d #",
        "Details",
        "Unfold or fold the arithmetic of rolls, the bookkeeping and the whole sheet",
        EVERYWHERE,
    ),
    Action("end", "0", "End", "Switch off a power, or end a condition", when=_plays),
    Action("copy", "y", "Copy", "Copy the latest result, or the entry picked in the log", EVERYWHERE),
    Action("answer", "ctrl+y", "Answer", "Give the prompt its underlined answer", when=_plays),
    *(
        Action(
            f"answer_{n}",
            f"f{n + 4}",
            f"Answer {n}",
            "Give the prompt that answer",
            when=_plays,
        )
        for n in range(1, ANSWER_KEYS + 1)
    ),
    Action("prompts", "ctrl+g", "Prompts", "Answer any of the waiting prompts", when=_plays),
    *(
        Action(
            f"saved_{n}",
            str(n),
            f"Saved roll {n}",
            "Make the saved roll on that number",
            when=_plays,
        )
        for n in range(1, SAVED_ROLL_KEYS + 1)
    ),
    Action("pause", "|", "Pause", "Call a pause without being named; a Storyteller ends one"),
    *DESK_ACTIONS,
    Action(
        "hosting",
        "",
        "Host",
        "Let players join by phone or SSH: each seat's link, QR code and ssh line",
        when=_is_storyteller,
    ),
    Action("appearance", "", "Appearance", "Choose a theme, the colour depth or ASCII mode", EVERYWHERE),
    Action(
        "notices",
        "ctrl+l",
        "Notices",
        "Read your unread whispers, or else the notices and the problems in the files",
        EVERYWHERE,
    ),
    Action("reply", "", "Last reply", "Read the last long reply again", EVERYWHERE),
    Action("tour", "", "Tour", "Start a sample's tour, or leave it", EVERYWHERE, _is_storyteller),
    Action("leave", "", "Close chronicle", "Go back to the Start screen", when=_can_leave),
    Action("quit", "ctrl+q", "Quit", "Leave; everything is saved already", EVERYWHERE),
    Action("quit_twice", "q", "Quit, asking first", "Leave, if pressed twice", EVERYWHERE),
    Action("use", "enter", "Roll", "Roll this trait, use this power, or edit this row", _SHEET, _plays),
    Action("pick", "space", "Pick", "Pick a trait; the second brings up the pool", _SHEET, _plays),
    Action("more", "+ =", "More", "Add a dot, or mark a box", _SHEET, _plays),
    Action("less", "-", "Less", "Take a dot away, or heal a box", _SHEET, _plays),
    Action("edit", "e", "Edit", "Edit the value or the text", _SHEET, _plays),
    Action("add", "a", "Add", "Add to this block", _SHEET, _plays),
    Action("remove", "x delete", "Remove", "Remove the item or condition", _SHEET, _plays),
    Action("next_character", "tab ]", "Next", "Show the next character", _SHEET),
    Action("previous_character", "shift+tab [", "Previous", "Show the character before", _SHEET),
    Action("find", "/", "Find", "Find a character by name", _SHEET),
    Action("create", "N", "New character", "Make a character", _SHEET, _plays),
    Action("rename", "R", "Rename", "Rename this character", _SHEET, _plays),
    Action("retire", "T", "Retire", "Retire this character, or bring them back", _SHEET, _plays),
    Action("delete", "X", "Delete", "Delete this character", _SHEET, _is_storyteller),
    Action("choose", "enter", "Actions", "List every action; with no fight on, start one", _COMBAT, _plays),
    Action("enlist", "space", "Tick", "Tick who will be in the fight", _COMBAT, _is_storyteller),
    Action("search", "/", "Search", "Search the whole log", _LOG),
    Action("filter_character", "c", "Character", "Show one character's entries", _LOG),
    Action("filter_kind", "f", "Kind", "Show one kind of entry", _LOG),
    Action("undo_entry", "x", "Undo this", "Take back the picked entry", _LOG, _plays),
    Action("next_system", "tab", "Dice", "Roll the next rule system's dice", ("start",), _is_local),
)
