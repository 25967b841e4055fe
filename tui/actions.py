"""Every action of the app. On the Combat screen, the rule system's commands add their own keys."""

from __future__ import annotations

from functools import partial

from gloaming.tui import shortcuts
from gloaming.tui.action import EVERYWHERE, Action, local, playing, storyteller
from gloaming.tui.screens.desk import DESK_ACTIONS
from gloaming.tui.widgets.pending import ANSWER_KEYS

_SHEET, _COMBAT, _LOG = ("sheet",), ("combat",), ("log",)

ACTIONS = (
    Action("sheet", "f2", "Sheet", "Show the cast and a character's sheet", lambda shell: shell.show("sheet")),
    Action("combat", "f3", "Combat", "Show the fight", lambda shell: shell.show("combat")),
    Action("log", "f4", "Log", "Show the whole log", lambda shell: shell.show("log")),
    Action("line", ":", "Type", "Go back to the roll line", lambda shell: shell.start_typing(), EVERYWHERE),
    Action(
        "help", "? f1 alt+h", "Help", "Show the first steps, the keys and the commands", shortcuts.show_help, EVERYWHERE
    ),
    Action("palette", "ctrl+p alt+p >", "Commands", "Find any action or command", shortcuts.show_palette, EVERYWHERE),
    Action("repeat", ".", "Again", "Repeat your last roll", shortcuts.repeat, EVERYWHERE, playing),
    Action(
        "reroll",
        "r",
        "Re-roll",
        "Re-roll your last roll, as the rules allow",
        shortcuts.reroll,
        when=shortcuts.can_reroll,
    ),
    Action("undo", "u ctrl+z", "Undo", "Take back your last change", lambda shell: shell.run("undo"), when=playing),
    Action("redo", "U", "Redo", "Bring back what you undid", lambda shell: shell.run("redo"), when=playing),
    Action(
        "force", "ctrl+f *", "Force", "Overrule the game rule that refused a line", shortcuts.force, when=storyteller
    ),
    Action(
        "take", "ctrl+x", "Take offer", "Take an offered effect; again, the next", shortcuts.take_offer, when=playing
    ),
    Action(
        "details",
        "ctrl+d #",
        "Details",
        "Unfold or fold the arithmetic of rolls, the bookkeeping and the whole sheet",
        shortcuts.fold_or_unfold,
        EVERYWHERE,
    ),
    Action("end", "0", "End", "Switch off a power, or end a condition", shortcuts.show_endings, when=playing),
    Action("copy", "y", "Copy", "Copy the latest result, or the entry picked in the log", shortcuts.copy, EVERYWHERE),
    Action("answer", "ctrl+y", "Answer", "Give the prompt its underlined answer", shortcuts.answer, when=playing),
    *(
        Action(
            f"answer_{n}",
            f"f{n + 4}",
            f"Answer {n}",
            "Give the prompt that answer",
            partial(shortcuts.answer, number=n),
            when=playing,
        )
        for n in range(1, ANSWER_KEYS + 1)
    ),
    Action("prompts", "ctrl+g", "Prompts", "Answer any of the waiting prompts", shortcuts.show_prompts, when=playing),
    *(
        Action(
            f"saved_{n}",
            str(n),
            f"Saved roll {n}",
            "Make the saved roll on that number",
            partial(shortcuts.saved_roll, number=n),
            when=playing,
        )
        for n in range(1, 10)
    ),
    Action(
        "pause",
        "|",
        "Pause",
        "Call a pause without being named; a Storyteller ends one",
        shortcuts.pause_or_resume,
    ),
    *DESK_ACTIONS,
    Action(
        "hosting",
        "",
        "Host",
        "Let players join by phone or SSH: each seat's link, QR code and ssh line",
        shortcuts.show_hosting,
        when=storyteller,
    ),
    Action(
        "appearance",
        "",
        "Appearance",
        "Choose a theme, the colour depth or ASCII mode",
        shortcuts.show_appearance,
        EVERYWHERE,
    ),
    Action(
        "notices",
        "ctrl+l",
        "Notices",
        "Read your unread whispers, or else the notices and the problems in the files",
        shortcuts.show_notices,
        EVERYWHERE,
    ),
    Action("reply", "", "Last reply", "Read the last long reply again", shortcuts.show_reply, EVERYWHERE),
    Action("tour", "", "Tour", "Start a sample's tour, or leave it", shortcuts.toggle_tour, EVERYWHERE, storyteller),
    Action(
        "leave",
        "",
        "Close chronicle",
        "Go back to the Start screen",
        shortcuts.close_chronicle,
        when=shortcuts.can_leave,
    ),
    Action("quit", "ctrl+q", "Quit", "Leave; everything is saved already", shortcuts.leave, EVERYWHERE),
    Action(
        "quit_twice",
        "q",
        "Quit, asking first",
        "Leave, if pressed twice",
        partial(shortcuts.leave, asking=True),
        EVERYWHERE,
    ),
    Action("use", "enter", "Roll", "Roll this trait, use this power, or edit this row", None, _SHEET, playing),
    Action("pick", "space", "Pick", "Pick a trait; the second brings up the pool", None, _SHEET, playing),
    Action("more", "+ =", "More", "Add a dot, or mark a box", None, _SHEET, playing),
    Action("less", "-", "Less", "Take a dot away, or heal a box", None, _SHEET, playing),
    Action("edit", "e", "Edit", "Edit the value or the text", None, _SHEET, playing),
    Action("add", "a", "Add", "Add to this block", None, _SHEET, playing),
    Action("remove", "x delete", "Remove", "Remove the item or condition", None, _SHEET, playing),
    Action("next_character", "tab ]", "Next", "Show the next character", None, _SHEET),
    Action("previous_character", "shift+tab [", "Previous", "Show the character before", None, _SHEET),
    Action("find", "/", "Find", "Find a character by name", None, _SHEET),
    Action("create", "N", "New character", "Make a character", None, _SHEET, playing),
    Action("rename", "R", "Rename", "Rename this character", None, _SHEET, playing),
    Action("retire", "T", "Retire", "Retire this character, or bring them back", None, _SHEET, playing),
    Action("delete", "X", "Delete", "Delete this character", None, _SHEET, storyteller),
    Action("choose", "enter", "Actions", "List every action; with no fight on, start one", None, _COMBAT, playing),
    Action("enlist", "space", "Tick", "Tick who will be in the fight", None, _COMBAT, storyteller),
    Action("search", "/", "Search", "Search the whole log", None, _LOG),
    Action("filter_character", "c", "Character", "Show one character's entries", None, _LOG),
    Action("filter_kind", "f", "Kind", "Show one kind of entry", None, _LOG),
    Action("undo_entry", "x", "Undo this", "Take back the picked entry", None, _LOG, playing),
    Action("next_system", "tab", "Dice", "Roll the next rule system's dice", None, ("start",), local),
)
