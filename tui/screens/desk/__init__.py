"""The Storyteller's desk: odds, reference, house rules, clocks and notes, statistics, experience and creation."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from gloaming.tui.action import EVERYWHERE, Action, local, playing, storyteller

if TYPE_CHECKING:
    from gloaming.tui.shell import Shell


def _later(module: str, function: str) -> Callable[[Shell], object]:
    """None of the desk is imported until it is asked for."""
    return lambda shell: getattr(import_module(f"{__name__}.{module}"), function)(shell)


def show_instead(shell: Shell, what: str, name: str) -> None:
    """Open the screen that a command's result stands for."""
    if what == "story":
        import_module(f"{__name__}.story").open_story(shell, int(name))
    else:
        import_module(f"{__name__}.notebook").open_notebook(shell, what, name)


def _at_the_files(shell: Shell) -> bool:
    return local(shell) and playing(shell)


DESK_ACTIONS: tuple[Action, ...] = (
    Action("odds", "o f10 ctrl+o", "Odds", "Chart the exact odds of the line", _later("odds", "open_odds"), EVERYWHERE),
    Action(
        "reference",
        "ctrl+r",
        "Reference",
        "Search the system's tables",
        _later("reference", "open_reference"),
        EVERYWHERE,
    ),
    Action(
        "define",
        "&",
        "Make or change a rule",
        "A power, a condition, a merit or a piece of gear, in a form",
        _later("defining", "choose_rule"),
        when=storyteller,
    ),
    Action(
        "tasks",
        "ctrl+t",
        "Clocks and notes",
        "Clocks, running tasks and notes",
        _later("clocks_and_notes", "open_clocks_and_notes"),
    ),
    Action("notebook", "; f11", "Notebook", "Places, people, scenes and handouts", _later("notebook", "open_latest")),
    Action("previously", "<", "Previously", "Read the story of the last game session", _later("story", "open_story")),
    Action(
        "group_sheet",
        "@",
        "The coterie's sheet",
        "Its domain, shared merits, Tenets and boons",
        _later("group_sheet", "open_group_sheet"),
        when=lambda shell: shell.view.group_sheet() is not None,
    ),
    Action(
        "encounters",
        "^",
        "Encounters",
        "Prepare fights, simulate them and begin them",
        _later("encounters", "open_encounters"),
        when=storyteller,
    ),
    Action(
        "simulator",
        "",
        "Simulate a fight",
        "See how any two sides would fare",
        _later("simulator", "ask_for_a_fight"),
        when=storyteller,
    ),
    Action("statistics", "f12 %", "Statistics", "Rolls, outcomes and luck", _later("statistics", "open_statistics")),
    Action("house_rules", "!", "House rules", "This chronicle's options", _later("house_rules", "open_house_rules")),
    Action(
        "experience",
        "$",
        "Experience",
        "The ledger: award and spend experience",
        _later("ledger", "open_ledger"),
        when=playing,
    ),
    Action(
        "guide",
        "ctrl+n",
        "New character",
        "Create a character with a step-by-step guide",
        _later("guide", "begin_character"),
        when=playing,
    ),
    Action(
        "spreads",
        "",
        "Go on making a character",
        "Compare this character with the usual spread",
        _later("guide", "resume_character"),
        when=playing,
    ),
    Action(
        "import",
        "",
        "Import a character",
        "Read a Progeny save or a Foundry actor",
        _later("files", "ask_for_import"),
        when=lambda shell: local(shell) and storyteller(shell),
    ),
    Action(
        "export",
        "",
        "Export a recap or a sheet",
        "Write HTML and Markdown into the chronicle's exports folder",
        _later("files", "choose_export"),
        when=_at_the_files,
    ),
)
