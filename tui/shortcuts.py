"""What the keys that work on every screen do. Each plays a line that a person could type, or opens a dialog."""

from __future__ import annotations

import re
from functools import partial
from typing import TYPE_CHECKING

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import listed

if TYPE_CHECKING:
    from gloaming.tui.shell import Shell

_ENTERED = re.compile(r"[^#]*?\b(dice|got) *(?=[-+0-9])", re.IGNORECASE)


def repeat(shell: Shell) -> None:
    if shell.last_roll is None:
        raise Refusal("You have made no roll to repeat.")
    line, actor = shell.last_roll
    if entered := _ENTERED.match(line):
        # Real dice must be thrown again.
        shell.offer(entered[0].rstrip() + " ", actor)
    else:
        shell.run(line, actor)


def can_reroll(shell: Shell) -> bool:
    return shell.view.has_command("reroll")


def reroll(shell: Shell) -> None:
    """For whoever of the seat's made the roll on screen, who need not be the selected character."""
    latest = shell.feed.latest()
    rollers = (shell.view.row(roll.roll.pool.who_id) for roll in (latest.rolls if latest else ()))
    mine = [row.id for row in rollers if row and row.mine]
    shell.run("reroll", mine[0] if mine and shell.selected not in mine else None)


def force(shell: Shell) -> None:
    """Never a line that Enter would have played, since ctrl+f also moves the cursor in a shell."""
    is_refused = not shell.forceable and shell.line.text.strip() and shell.preview.error == "rule"
    if is_refused or shell.forceable == (shell.line.text, shell.selected):
        shell.submit("force ")
    elif shell.forceable:
        shell.run(f"force {shell.forceable[0]}", shell.forceable[1])
    else:
        raise Refusal("No rule has refused anything.")


def copy(shell: Shell) -> None:
    entry = shell.screen.picked_entry() or shell.feed.latest()
    if entry is None:
        raise Refusal("There is no result to copy yet.")
    shell.copy(entry.text)


def answer(shell: Shell, number: int = 0) -> None:
    if not shell.news.prompts:
        raise Refusal("Nothing is waiting for your answer.")
    prompt = shell.news.prompts[0]
    if number > len(prompt.choices):
        raise Refusal(f"That prompt has no answer {number}.")
    shell.run(prompt.line_for(prompt.choices[number - 1] if number else prompt.default))


def take_offer(shell: Shell, name: str = "") -> None:
    """For the line being typed, or else for the roll that the first prompt calls for."""
    from gloaming.engine.table.views.offers import Offered

    if not shell.line.text.strip() and shell.news.prompts:
        answer = shell.view.offered_with(shell.news.prompts[0])
        if not answer.offers:
            raise Refusal("No effect is offered for that answer.")
        shell.offer(answer.line)
    shell.aim = None
    shell.taking.take(Offered(shell.line.text, shell.preview.offers), name)
    shell.start_typing()


def fold_or_unfold(shell: Shell) -> None:
    shell.news.is_unfolded = not shell.news.is_unfolded


def show_endings(shell: Shell) -> None:
    from gloaming.tui.screens.endings import choose_ending

    choose_ending(shell)


def saved_roll(shell: Shell, number: int) -> None:
    line = shell.view.pinned(shell.selected).get(number)
    if line is None:
        raise Refusal(f"No roll is on key {number}. Keep one with: save hunt {shell.view.rules.example_rolls[1]}")
    shell.run(line)


def can_leave(shell: Shell) -> bool:
    return shell.terminal.owns_room


def _guests(shell: Shell) -> list[str]:
    """Those who play in this seat's process."""
    is_host = shell.connection.hosting and not shell.seat.remote
    return [row.name for row in shell.connection.seats() if row.connected] if is_host else []


def close_chronicle(shell: Shell) -> None:
    from gloaming.tui.widgets.dialog import Choice, Picker

    close = partial(shell.terminal.open_chronicle, None)
    if guests := _guests(shell):
        choices = [Choice("Stay", lambda: None), Choice("Close it", close, f"and disconnect {listed(guests)}")]
        shell.open(Picker(shell, "Players are at the table", choices))
    else:
        close()


def leave(shell: Shell, *, asking: bool = False) -> None:
    """The host's leaving ends the game for everyone, so it is always asked about."""
    guests = _guests(shell)
    if shell.last_action in ("quit", "quit_twice") or not (asking or guests):
        shell.terminal.exit()
    else:
        cost = f"That disconnects {listed(guests)}." if guests else "Everything is saved."
        shell.say(f"Press it again to quit. {cost}", "mixed")


def say_how_to_quit(shell: Shell) -> None:
    ways = [shell.keymap.shown("quit"), *(f"Esc and then {key} twice" for key in shell.keymap.keys("quit_twice")[:1])]
    shell.say(f"To quit, press {', or '.join(filter(None, ways))}.")


def show_reply(shell: Shell) -> None:
    from gloaming.tui.screens.messages import Replies

    if not shell.last_reply:
        raise Refusal("There has been no long reply yet.")
    shell.open(Replies(shell, shell.last_reply))


def toggle_tour(shell: Shell) -> None:
    from gloaming.tui.tour import begin

    if shell.tour:
        shell.tour = None
    else:
        begin(shell)


def show_prompts(shell: Shell) -> None:
    from gloaming.tui.widgets.dialog import Choice, Picker

    if not shell.news.prompts:
        raise Refusal("Nothing is waiting for your answer.")
    choices = [
        Choice(
            choice,
            partial(shell.run, one.line_for(choice)),
            f"{one.character_name} · {one.text}".strip(" ·"),
            about=one.text,
        )
        for one in shell.news.prompts
        for choice in one.choices
    ]
    shell.open(Picker(shell, "Prompts", choices))


def show_help(shell: Shell) -> None:
    from gloaming.tui.screens.help import Help

    shell.open(Help(shell))


def show_palette(shell: Shell) -> None:
    from gloaming.tui.screens.palette import Palette

    shell.open(Palette(shell))


def show_appearance(shell: Shell) -> None:
    from gloaming.tui.screens.appearance import AppearanceDialog

    shell.open(AppearanceDialog(shell))


def show_hosting(shell: Shell) -> None:
    from gloaming.tui.screens.hosting import open_hosting

    open_hosting(shell)


def show_notices(shell: Shell) -> None:
    from gloaming.tui.screens.messages import Notices
    from gloaming.tui.screens.whispers import Whispers

    if shell.news.whispers:
        shell.open(Whispers(shell))
    else:
        shell.news.dismiss()
        shell.open(Notices(shell))


def pause_or_resume(shell: Shell) -> None:
    shell.run("resume" if shell.view.is_paused and shell.seat.is_storyteller else "pause")
