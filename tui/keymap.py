"""Which key does which action for one seat, after the user's remapping."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

from gloaming.tui.actions import Action
from gloaming.tui.widgets.text import Line, key_hint

COMMAND_PREFIX = "command_"
_NAMES = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "delete": "Del", "shift+tab": "Shift+Tab"}
_IN_BOTH_MODES = re.compile(r"(shift\+)?f[0-9]{1,2}|(ctrl|alt)\+(shift\+)?(.|[a-z0-9_]+)")
_KEPT_BY_VS_CODE = ("f1", "f5", "ctrl+p", "ctrl+f", "ctrl+q")
_PLAIN_KEYS = ("space", "enter", "tab", "backspace", "insert", "home", "end", "up", "down", "left", "right", *_NAMES)


def kept_keys(environment: Mapping[str, str]) -> tuple[str, ...]:
    return _KEPT_BY_VS_CODE if environment.get("TERM_PROGRAM") == "vscode" else ()


def works_while_typing(key: str) -> bool:
    return len(key) > 1 and _IN_BOTH_MODES.fullmatch(key) is not None


def key_name(key: str) -> str:
    """As the screen shows it: `^p`, `F2`, `Esc`."""
    return key if len(key) == 1 else _NAMES.get(key) or key.capitalize().replace("Ctrl+", "^")


def key_problems(actions: Iterable[Action], remapped: Mapping[str, tuple[str, ...]]) -> list[str]:
    ids = {action.id for action in actions}
    problems = [
        f"There is no action “{name}”." for name in remapped if name not in ids and not name.startswith(COMMAND_PREFIX)
    ]
    wrong = (key for keys in remapped.values() for key in keys if len(key) > 1 and key not in _PLAIN_KEYS)
    problems += [f"There is no key “{key}”." for key in wrong if not works_while_typing(key)]
    return [f"config.toml, [keys]: {problem}" for problem in problems]


class Keymap:
    """Finds the action for a key, and the keys to show for an action.

    A key that the user gave to one action is taken from any other that shares a screen with it.
    In place of a key that is `kept_by_terminal`, another is shown. Whether the seat has an action is asked
    only when that matters, since some answers load every command.
    """

    def __init__(
        self, actions: Iterable[Action], remapped: Mapping[str, tuple[str, ...]], is_offered: Callable[[Action], bool]
    ) -> None:
        self.kept_by_terminal: tuple[str, ...] = ()
        self._shown: dict[tuple[str, bool, tuple[str, ...]], str] = {}
        self._all = {action.id: action for action in actions}
        self._remapped = remapped
        self._is_offered = is_offered
        self._claims: dict[str, list[Action]] = {}
        self._holders: dict[str, dict[str, Action]] = {}
        for action in sorted(self._all.values(), key=lambda action: action.id not in remapped):
            for key in self._wanted_by(action):
                self._claims.setdefault(key, []).append(action)

    @cached_property
    def actions(self) -> dict[str, Action]:
        return {name: action for name, action in self._all.items() if self._is_offered(action)}

    def _wanted_by(self, action: Action) -> Sequence[str]:
        return self._remapped.get(action.id, action.keys.split())

    def _holders_of(self, key: str) -> dict[str, Action]:
        """By screen."""
        if key in self._claims and key not in self._holders:
            holders = self._holders[key] = dict[str, Action]()
            for action in filter(self._is_offered, self._claims[key]):
                if holders.keys().isdisjoint(action.screens):
                    holders |= dict.fromkeys(action.screens, action)
        return self._holders.get(key, {})

    def action_for(self, screen: str, key: str) -> Action | None:
        return self._holders_of(key).get(screen)

    def keys(self, action_id: str, *, typing: bool = False) -> list[str]:
        action = self._all.get(action_id)
        wanted = (key for key in (self._wanted_by(action) if action else ()) if not typing or works_while_typing(key))
        return [key for key in dict.fromkeys(wanted) if action in self._holders_of(key).values()]

    def shown(self, action_id: str, *, typing: bool = False) -> str:
        """The name of its first key, or of the first that works while typing."""
        # The footer asks after every key.
        asked = action_id, typing, self.kept_by_terminal
        if asked not in self._shown:
            self._shown[asked] = self._name_to_show(action_id, typing=typing)
        return self._shown[asked]

    def _name_to_show(self, action_id: str, *, typing: bool) -> str:
        keys = self.keys(action_id, typing=typing)
        if keys and keys[0] in self.kept_by_terminal:
            others = [key for key in (*keys, *self.keys(action_id)) if key not in self.kept_by_terminal]
            if others:
                return key_name(others[0]) if works_while_typing(others[0]) else f"Esc {others[0]}"
        return next(map(key_name, keys), "")

    def hints(self, *action_ids: str, typing: bool = False) -> list[Line]:
        shown = ((name, self.shown(name, typing=typing)) for name in action_ids)
        return [key_hint(key, self._all[name].label, f"action:{name}") for name, key in shown if key]

    def command_key(self, name: str, declared: str) -> str:
        """The key of a rule system's command on the Combat screen."""
        own = self._remapped.get(COMMAND_PREFIX + name)
        if own is not None:
            return own[0] if own else ""
        given_away = any(declared in keys for one, keys in self._remapped.items() if one.startswith(COMMAND_PREFIX))
        return "" if given_away or self.action_for("combat", declared) else declared
