"""What the keys that work on every screen do. Each plays a line that a person could type, or opens a dialog.

A dialog's module is imported when it is first opened.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import listed
from gloaming.tui.actions import ANSWER_KEYS, SAVED_ROLL_KEYS, Action
from gloaming.tui.workspace import Workspace

_ENTERED = re.compile(r"[^#]*?\b(dice|got) *(?=[-+0-9])", re.IGNORECASE)


def repeat(workspace: Workspace) -> None:
    if workspace.last_roll is None:
        raise Refusal("You have made no roll to repeat.")
    line, actor = workspace.last_roll
    if entered := _ENTERED.match(line):
        # Real dice must be thrown again.
        workspace.offer(entered[0].rstrip() + " ", actor)
    else:
        workspace.run(line, actor)


def reroll(workspace: Workspace) -> None:
    """For whoever of the seat's made the roll on screen, who need not be the selected character."""
    latest = workspace.news.whole_feed.latest()
    rollers = (workspace.view.row(roll.roll.pool.who_id) for roll in (latest.rolls if latest else ()))
    mine = [row.id for row in rollers if row and row.mine]
    workspace.run("reroll", mine[0] if mine and workspace.selected not in mine else None)


def force(workspace: Workspace) -> None:
    """Never a line that Enter would have played, since ctrl+f also moves the cursor in a shell."""
    is_refused = not workspace.refused_by_rule and workspace.line.text.strip() and workspace.preview.error == "rule"
    if is_refused or workspace.refused_by_rule == (workspace.line.text, workspace.selected):
        workspace.submit("force ")
    elif workspace.refused_by_rule:
        workspace.run(f"force {workspace.refused_by_rule[0]}", workspace.refused_by_rule[1])
    else:
        raise Refusal("No rule has refused anything.")


def copy(workspace: Workspace) -> None:
    entry = workspace.screen.picked_entry() or workspace.news.whole_feed.latest()
    if entry is None:
        raise Refusal("There is no result to copy yet.")
    workspace.copy(entry.text)


def answer(workspace: Workspace, number: int = 0) -> None:
    if not workspace.news.prompts:
        raise Refusal("Nothing is waiting for your answer.")
    prompt = workspace.news.prompts[0]
    choice = workspace.news.answer_keys.of(prompt).get(number) if number else prompt.default
    if choice is None:
        raise Refusal(f"That prompt has no answer on {workspace.keymap.shown(f'answer_{number}') or 'that key'}.")
    workspace.run(prompt.line_for(choice))


def take_offer(workspace: Workspace, name: str = "") -> None:
    """For the line being typed, or else for the roll that the first prompt calls for."""
    from gloaming.engine.table.views.offers import Offered

    if not workspace.line.text.strip() and workspace.news.prompts:
        answer = workspace.view.offered_with(workspace.news.prompts[0])
        if not answer.offers:
            raise Refusal("No effect is offered for that answer.")
        workspace.offer(answer.line)
    workspace.aim = None
    workspace.offer_taker.take(Offered(workspace.line.text, workspace.preview.offers), name)
    workspace.start_typing()


def fold_or_unfold(workspace: Workspace) -> None:
    workspace.news.is_unfolded = not workspace.news.is_unfolded


def show_endings(workspace: Workspace) -> None:
    from gloaming.tui.screens.endings import choose_ending

    choose_ending(workspace)


def saved_roll(workspace: Workspace, number: int) -> None:
    line = workspace.view.pinned(workspace.selected).get(number)
    if line is None:
        raise Refusal(f"No roll is on key {number}. Keep one with: save hunt {workspace.view.rules.example_rolls[1]}")
    workspace.run(line)


def _guests(workspace: Workspace) -> list[str]:
    """Those who play in this seat's process."""
    is_host = workspace.connection.hosting and not workspace.seat.remote
    return [row.name for row in workspace.connection.seats() if row.connected] if is_host else []


def close_chronicle(workspace: Workspace) -> None:
    from gloaming.tui.widgets.dialog import Choice, Picker

    close = partial(workspace.opener.open_chronicle, None)
    if guests := _guests(workspace):
        choices = [Choice("Stay", lambda: None), Choice("Close it", close, f"and disconnect {listed(guests)}")]
        workspace.open(Picker(workspace, "Players are at the table", choices))
    else:
        close()


def leave(workspace: Workspace, *, asking: bool = False) -> None:
    """The host's leaving ends the game for everyone, so it is always asked about."""
    guests = _guests(workspace)
    if workspace.last_action in ("quit", "quit_twice") or not (asking or guests):
        workspace.terminal.exit()
    else:
        cost = f"That disconnects {listed(guests)}." if guests else "Everything is saved."
        workspace.say(f"Press it again to quit. {cost}", "mixed")


def say_how_to_quit(workspace: Workspace) -> None:
    ways = [
        workspace.keymap.shown("quit"),
        *(f"Esc and then {key} twice" for key in workspace.keymap.keys("quit_twice")[:1]),
    ]
    workspace.say(f"To quit, press {', or '.join(filter(None, ways))}.")


def show_prompts(workspace: Workspace) -> None:
    from gloaming.tui.widgets.dialog import Choice, Picker

    if not workspace.news.prompts:
        raise Refusal("Nothing is waiting for your answer.")
    choices = [
        Choice(
            choice,
            partial(workspace.run, one.line_for(choice)),
            f"{one.character_name} · {one.text}".strip(" ·"),
            about=one.text,
        )
        for one in workspace.news.prompts
        for choice in one.choices
    ]
    workspace.open(Picker(workspace, "Prompts", choices))


def begin_tour(workspace: Workspace) -> None:
    from gloaming.tui.tour import Tour, steps_here

    if workspace.screen.key == "start":
        workspace.opener.open_tour(workspace.view.rules.system)
    elif steps := steps_here(workspace.view, workspace.seat):
        workspace.tour = Tour(workspace, steps)
        workspace.start_typing()
    else:
        raise Refusal("The tour is for the Storyteller of a sample. Start gloaming with no folder, and type: tour")


def toggle_tour(workspace: Workspace) -> None:
    if workspace.tour:
        workspace.end_tour()
    else:
        begin_tour(workspace)


def show_help(workspace: Workspace) -> None:
    from gloaming.tui.screens.help import Help
    from gloaming.tui.tour import steps_here

    has_tour = workspace.screen.key == "start" or steps_here(workspace.view, workspace.seat)
    workspace.open(Help(workspace, partial(begin_tour, workspace) if has_tour and not workspace.tour else None))


def show_palette(workspace: Workspace) -> None:
    from gloaming.tui.screens.palette import Palette

    def do_on_its_screen(action: Action) -> None:
        if workspace.screen.key not in action.screens:
            workspace.show(action.screens[0])
        do(workspace, action.id)

    workspace.open(Palette(workspace, do_on_its_screen))


def show_notebook(workspace: Workspace) -> None:
    """At the page that has just been shown, if there is one."""
    if page := workspace.news.shown_page:
        workspace.open_notebook("page", page.name)
    else:
        workspace.open_notebook("pages", "")


def show_appearance(workspace: Workspace) -> None:
    from gloaming.tui.screens.appearance import AppearanceDialog

    workspace.open(AppearanceDialog(workspace, workspace.appearance))


def show_odds(workspace: Workspace) -> None:
    from gloaming.tui.screens.desk.odds import Odds

    workspace.open(Odds(workspace, workspace.line.text))


def show_reference(workspace: Workspace) -> None:
    from gloaming.tui.screens.desk.reference import Reference

    workspace.open(Reference(workspace))


def show_clocks_and_notes(workspace: Workspace) -> None:
    from gloaming.tui.screens.desk.clocks_and_notes import ClocksAndNotes

    workspace.open(ClocksAndNotes(workspace))


def show_encounters(workspace: Workspace) -> None:
    from gloaming.tui.screens.desk.encounters import Encounters

    workspace.open(Encounters(workspace))


def show_statistics(workspace: Workspace) -> None:
    from gloaming.tui.screens.desk.statistics import StatisticsPage

    workspace.open(StatisticsPage(workspace))


def show_house_rules(workspace: Workspace) -> None:
    from gloaming.tui.screens.desk.house_rules import HouseRules

    workspace.open(HouseRules(workspace))


def show_ledger(workspace: Workspace) -> None:
    from gloaming.tui.screens.desk.ledger import LedgerPage

    workspace.open(LedgerPage(workspace))


def show_group_sheet(workspace: Workspace) -> None:
    from gloaming.tui.screens.desk.group_sheet import open_group_sheet

    open_group_sheet(workspace)


def define_rule(workspace: Workspace) -> None:
    from gloaming.tui.screens.desk.rule_form import choose_rule

    choose_rule(workspace)


def simulate(workspace: Workspace) -> None:
    from gloaming.tui.screens.desk.simulator import ask_for_a_fight

    ask_for_a_fight(workspace)


def make_character(workspace: Workspace) -> None:
    from gloaming.tui.screens.desk.guide import begin_character

    begin_character(workspace)


def go_on_making_character(workspace: Workspace) -> None:
    from gloaming.tui.screens.desk.guide import resume_character

    resume_character(workspace)


def import_character(workspace: Workspace) -> None:
    from gloaming.tui.screens.desk.import_export import ask_for_import

    ask_for_import(workspace)


def export(workspace: Workspace) -> None:
    from gloaming.tui.screens.desk.import_export import choose_export

    choose_export(workspace)


def show_notices(workspace: Workspace) -> None:
    from gloaming.tui.screens.messages import Notices
    from gloaming.tui.screens.whispers import Whispers

    if workspace.news.whispers:
        workspace.open(Whispers(workspace, workspace.news.whispers))
        workspace.news.whispers = []
    else:
        workspace.news.dismiss()
        workspace.open(Notices(workspace, workspace.news))


def pause_or_resume(workspace: Workspace) -> None:
    workspace.run("resume" if workspace.view.is_paused and workspace.seat.is_storyteller else "pause")


# By the id of an action, or the name that an `AppWord` gives.
SHORTCUTS: dict[str, Callable[[Workspace], object]] = {
    **{key: partial(Workspace.show, screen_key=key) for key in ("sheet", "combat", "log")},
    **{f"answer_{number}": partial(answer, number=number) for number in range(1, ANSWER_KEYS + 1)},
    **{f"saved_{number}": partial(saved_roll, number=number) for number in range(1, SAVED_ROLL_KEYS + 1)},
    "line": Workspace.start_typing,
    "help": show_help,
    "palette": show_palette,
    "repeat": repeat,
    "reroll": reroll,
    "undo": partial(Workspace.run, line="undo"),
    "redo": partial(Workspace.run, line="redo"),
    "force": force,
    "take": take_offer,
    "details": fold_or_unfold,
    "end": show_endings,
    "copy": copy,
    "answer": answer,
    "prompts": show_prompts,
    "pause": pause_or_resume,
    "odds": show_odds,
    "reference": show_reference,
    "define": define_rule,
    "tasks": show_clocks_and_notes,
    "notebook": show_notebook,
    "previously": Workspace.open_story,
    "group_sheet": show_group_sheet,
    "encounters": show_encounters,
    "simulator": simulate,
    "statistics": show_statistics,
    "house_rules": show_house_rules,
    "experience": show_ledger,
    "guide": make_character,
    "spreads": go_on_making_character,
    "import": import_character,
    "export": export,
    "hosting": Workspace.open_hosting,
    "appearance": show_appearance,
    "notices": show_notices,
    "reply": Workspace.open_last_reply,
    "tour": toggle_tour,
    "leave": close_chronicle,
    "quit": leave,
    "quit_twice": partial(leave, asking=True),
    "how_to_quit": say_how_to_quit,
}


def do(workspace: Workspace, name: str) -> None:
    """An action that is no shortcut belongs to the screen."""
    if name in SHORTCUTS:
        SHORTCUTS[name](workspace)
    else:
        getattr(workspace.screen, f"do_{name}")()
