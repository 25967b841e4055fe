"""One seat's app, apart from its terminal: keys go in, and rows of text come out."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from gloaming.tui.frame import Frame, is_too_small
from gloaming.tui.key_parser import NOT_ESCAPE
from gloaming.tui.keymap import works_while_typing
from gloaming.tui.widgets import editor, offers
from gloaming.tui.widgets.text import DRAG, Line

if TYPE_CHECKING:
    from gloaming.tui.actions import Action
    from gloaming.tui.widgets.dialog import Dialog
    from gloaming.tui.workspace import Workspace

_BESIDE_UNSAVED_WORK = ("help", "notices", "quit")
_SHARED_WITH_THE_LINE = {"ctrl+f": "force", "ctrl+y": "answer", "ctrl+z": "undo", "ctrl+d": "details"}
# Each of these says that the seat means to use a panel, and not to type a line past it.
_MOVING_IN = ("tab", "shift+tab", "enter", "up", "down", "left", "right")
_CLICKS_IN_A_PANEL = ("row:", "page:", "link:", "option:", "field:")


class _BeforeEscape(NamedTuple):
    """What an Esc changed, to be put back if it was only the start of a key that a slow link cut in two."""

    typing: bool
    is_line_offered: bool
    text: str
    dialogs: list[Dialog]


class Shell:
    """Routes each key to the dialog, action, screen or roll line of the `workspace` that it is meant for.

    While a line is being typed, a key that could mean two things takes the meaning that plays nothing.
    """

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._frame = Frame(workspace)
        self._before_escape: _BeforeEscape | None = None

    def rows(self, width: int, height: int) -> list[Line]:
        return self._frame.rows(width, height)

    def press(self, key: str) -> None:
        """Take a character, a key's name, a turn of the wheel or a span's `click`."""
        workspace = self.workspace
        if workspace.held_input is not None:
            workspace.held_input.append(partial(self.press, key))
            return
        if key.startswith("escape+"):
            self._press_after_escape(key.removeprefix("escape+"))
            return
        key = key if key.isascii() else self._in_latin(key)
        action = self._action_for(key)
        action_id = action.id if action else ""
        if is_too_small(*workspace.size) and action_id != "quit":
            # Nothing can be seen, so nothing is played.
            return
        suggestion = workspace.suggestion if workspace.message else ""
        workspace.suggestion = ""
        if action_id != "force":
            workspace.message = workspace.refused_by_rule = None
        only_typed = False
        with workspace.guarded(f"{key} on {workspace.screen.key}, with the line {workspace.line.text}"):
            if suggestion and key == "tab":
                self._take_suggestion(suggestion)
            else:
                only_typed = self._dispatch("escape" if key == "action:escape" else key, action)
        workspace.last_action, workspace.last_key = action_id, key
        if not only_typed:
            workspace.line.last_edit = ""
            workspace.refresh()

    def paste(self, text: str) -> None:
        """Pasted text is never played, and never taken for keys."""
        workspace = self.workspace
        if workspace.held_input is not None:
            workspace.held_input.append(partial(self.paste, text))
            return
        if is_too_small(*workspace.size):
            return
        workspace.message = workspace.refused_by_rule = workspace.aim = None
        is_taken = bool(workspace.dialogs) and not workspace.is_line_open and workspace.dialogs[-1].paste(text)
        if not is_taken and self._give_way("A paste"):
            workspace.hold_actor()
            workspace.line.insert(text.strip("\r\n"))
        workspace.refresh()

    def _give_way(self, typed: str) -> bool:
        """Close the dialogs so that a line can be typed, unless one holds work or hides the roll line."""
        workspace = self.workspace
        if not workspace.is_line_open and any(dialog.is_unsaved or dialog.fills_screen for dialog in workspace.dialogs):
            workspace.say(f"{typed} does nothing here. To type a line, press Esc first.", "dim")
            return False
        workspace.start_typing()
        return True

    def _take_suggestion(self, line: str) -> None:
        workspace = self.workspace
        if workspace.typing and workspace.line.text:
            workspace.line.rewrite(line)
        else:
            workspace.offer(line)

    def _in_latin(self, key: str) -> str:
        """Unless it is text, a click, or a key that the user gave to an action."""
        from gloaming.tui.keyboard_layouts import latin_key

        workspace = self.workspace
        is_key = not (workspace.typing or workspace.dialogs) if len(key) == 1 else works_while_typing(key)
        return latin_key(key) if is_key and not workspace.keymap.action_for(workspace.screen.key, key) else key

    def _action_for(self, key: str) -> Action | None:
        workspace = self.workspace
        if key.startswith("action:"):
            return workspace.keymap.actions.get(key.removeprefix("action:"))
        if (workspace.typing or workspace.dialogs) and not works_while_typing(key):
            return None
        action = workspace.keymap.action_for(workspace.screen.key, key)
        if action and action.id == _SHARED_WITH_THE_LINE.get(key) and workspace.typing and not workspace.dialogs:
            return None if self._edits_the_line(key) else action
        return action

    def _edits_the_line(self, key: str) -> bool:
        """Whether a ctrl key has the meaning that a command line gives it, in place of its action's."""
        workspace, line = self.workspace, self.workspace.line
        if key == "ctrl+f":
            # Held down, it must not run on from the end of the line into forcing it.
            is_held = line.last_edit == "move" and workspace.last_key == key
            return not workspace.refused_by_rule and (line.place < len(line.text) or is_held)
        if key == "ctrl+d":
            return bool(line.text)
        if key == "ctrl+y":
            return bool(line.cuts) and bool(line.text or line.last_edit == "cut" or not workspace.news.prompts)
        return key == "ctrl+z" and bool(line.text or line.last_edit in ("cut", "erase", "undo"))

    def _press_after_escape(self, key: str) -> None:
        """The key came with an Esc, as Alt sends it, and as a slow link may send the two."""
        workspace = self.workspace
        is_writing = workspace.is_line_open and bool(workspace.line.text)
        if is_writing and key != "enter" and not workspace.aim:
            self.press(f"alt+{key}")
            return
        is_cancelling = is_writing or bool(workspace.dialogs)
        self.press("escape")
        if not (is_cancelling and key == "enter"):
            self.press(key)
        elif is_writing:
            workspace.say("Esc came with the Enter, so nothing was played.", "dim")

    def _press_with_alt(self, key: str) -> bool:
        """True if it edited the line. It is never taken for Esc and its letter, which would play something."""
        workspace = self.workspace
        if workspace.typing and not (workspace.dialogs or workspace.aim) and workspace.line.press(key):
            return True
        name = key.removeprefix("alt+")
        workspace.say(f"Alt+{name} does nothing here. For Esc and then {name}, press them a little apart.", "dim")
        return False

    def _dispatch(self, key: str, action: Action | None) -> bool:
        """True if nothing but the roll line changed."""
        workspace = self.workspace
        if len(key) > 1 and self._take_aside(key):
            return False
        had_dialogs = bool(workspace.dialogs)
        if had_dialogs and self._press_in_dialog(key):
            return False
        if action:
            self._do_unless_unsaved(action)
        elif key.startswith(offers.CLICK):
            from gloaming.tui.shortcuts import take_offer

            take_offer(workspace, key.removeprefix(offers.CLICK))
        elif key in ("escape", "ctrl+c"):
            self._back_out(key)
        elif key.startswith("alt+"):
            return self._press_with_alt(key)
        elif workspace.dialogs or (workspace.aim and workspace.aim.press(key)):
            pass
        elif workspace.typing or key.startswith(editor.CLICK):
            was_typing, workspace.typing = workspace.typing, True
            return self._type(key) and was_typing and not had_dialogs
        elif not workspace.screen.press(key) and len(key) == 1:
            workspace.say(f"“{key}” does nothing here. To type a line, press {workspace.keymap.shown('line')}", "dim")
        return False

    def _do_unless_unsaved(self, action: Action) -> None:
        workspace = self.workspace
        if action.id not in _BESIDE_UNSAVED_WORK and any(dialog.is_unsaved for dialog in workspace.dialogs):
            workspace.say("The form is not saved. Save it or close it first.", "mixed")
        else:
            self._do(action.id)

    def _do(self, name: str) -> None:
        from gloaming.tui.shortcuts import do

        do(self.workspace, name)

    def _take_aside(self, key: str) -> bool:
        """Take what is for no dialog, screen or line."""
        workspace = self.workspace
        if key.removeprefix(DRAG).startswith("bar:"):
            from gloaming.tui.widgets.scrolling import pull_bar

            pull_bar(key)
            return True
        if key == NOT_ESCAPE:
            self._take_back_escape()
            return True
        if workspace.tour is None or workspace.dialogs:
            return False
        if key.startswith("tour:"):
            return workspace.tour.press(key)
        is_idle = not (workspace.line.text or workspace.aim)
        return is_idle and (workspace.typing or key == "ctrl+c") and workspace.tour.press(key)

    def _press_in_dialog(self, key: str) -> bool:
        """False passes the key on, and the dialogs may have made way for it."""
        workspace = self.workspace
        dialog, is_character = workspace.dialogs[-1], len(key) == 1
        if workspace.is_line_open and (is_character or (key == "space" and workspace.line.text)):
            workspace.start_typing()
            return False
        if key in _MOVING_IN or key.startswith(_CLICKS_IN_A_PANEL):
            only_moves_in = key == "tab" and dialog.awaits_moving_in
            for one in workspace.dialogs:
                one.is_moved_into = True
            if only_moves_in:
                return True
        if dialog.press(key):
            return True
        if is_character:
            from gloaming.tui.keyboard_layouts import latin_key

            if (latin := latin_key(key)) != key and dialog.press(latin):
                return True
            return not self._give_way(f"“{key}”") or key in workspace.keymap.keys("line")
        if key == "enter" and dialog.is_for_reading:
            dialog.close()
            return True
        return False

    def _type(self, key: str) -> bool:
        """True if nothing but the roll line changed."""
        workspace = self.workspace
        was_aiming, workspace.aim = workspace.aim, None
        if not workspace.line.text and workspace.screen.press_on_empty_line(key):
            return False
        workspace.hold_actor()
        if key == "enter":
            self._enter()
        elif key == "ctrl+z" and not workspace.line.can_undo:
            workspace.say("The line has no edit to take back. For the table's, type: undo", "dim")
            return not was_aiming
        elif workspace.line.press(key):
            return not was_aiming
        else:
            workspace.screen.press(key)
        return False

    def _enter(self) -> None:
        workspace = self.workspace
        if (word := workspace.app_word) is None:
            workspace.submit()
            return
        workspace.clear_line()
        if word.character_id:
            workspace.select(word.character_id)
        self._do(word.shortcut)

    def _back_out(self, key: str) -> None:
        workspace, line = self.workspace, self.workspace.line
        self._before_escape = _BeforeEscape(
            workspace.typing, workspace.is_line_offered, line.text, [*workspace.dialogs]
        )
        if workspace.dialogs:
            workspace.dialogs[-1].close()
        elif key == "ctrl+c" and line.selection:
            workspace.copy(line.selection)
        elif workspace.is_line_offered or (key == "ctrl+c" and line.text):
            workspace.clear_line()
        elif key == "ctrl+c":
            self._do("how_to_quit")
        elif workspace.typing:
            workspace.typing, workspace.aim = False, None
        elif not workspace.screen.back_out():
            workspace.news.dismiss()

    def _take_back_escape(self) -> None:
        workspace, before = self.workspace, self._before_escape
        if workspace.last_key != "escape" or before is None:
            return
        workspace.typing, workspace.is_line_offered = before.typing, before.is_line_offered
        workspace.dialogs = before.dialogs
        if before.text != workspace.line.text:
            workspace.line.set(before.text)
