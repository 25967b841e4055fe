"""A terminal's text as key events. It finds where each escape sequence ends, and Textual says what it means.

Textual's own search loses an Esc that another key follows closely, and types out a sequence that it does not know.
Here, Esc and a character in one read are an Alt key, and in two reads they are two keys.
"""

from __future__ import annotations

import re
import time
from collections.abc import Iterator

from textual import constants, events
from textual.message import Message

from gloaming.tui.textual_internals import KeyDecoder

ESC = "\x1b"
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
# The Esc just reported was only the start of a sequence, which a slow link cut in two.
NOT_ESCAPE = "not_escape"
_WHOLE = r"\x1b(?:\[(?:M...|\[[A-E]|\d+\$|(?!M|\[)[0-?]*[ -/]*[@-~])|O\d*[A-DFHMP-Sa-dj-y])"
_BEGUN = r"\x1b(?:\[(?:M.{0,2}|\[|[0-?]{0,60}[ -/]?)|O)?"
_LATE_END = r"\[(?:[A-DFHZ]|[<\d][\d;:]*[A-DFHMP-Smu~])|O[A-DFHP-S]"
_BARE_START_SECONDS = 0.5
_SLOWEST_LINK_SECONDS = 3.0
# After Esc these play nothing, so it does no harm if they were meant with Alt.
_HARMLESS = "?:>"
_EITHER = ("enter", "left", "right", "up", "down", "delete")
_KEYPAD = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/", "decimal": ".", "equal": "=", "separator": ","}
_MODIFIERS = ("left_", "right_", "iso_level")


def key_of(event: events.Key) -> str:
    """A character or a key's name, the same from any terminal.

    Empty for a modifier alone, which the kitty protocol reports as a key.
    """
    name = event.key
    if event.is_printable and event.character and not name.startswith("alt+"):
        return "space" if event.character == " " else event.character
    held, _, key = name.rpartition("+")
    if (name.startswith(_MODIFIERS) and not held) or name.endswith("_lock"):
        return ""
    if (held in ("shift", "ctrl") and key in ("enter", "space", "escape")) or name == "shift+backspace":
        return key
    return _KEYPAD.get(name, name)


def _key(name: str) -> events.Key:
    return events.Key(name, None)


class KeyParser:
    """Turns each read from a terminal into key, paste and mouse events.

    `escape+enter` and the like may be Esc and that key, or Alt and that key: the bytes are the same.
    """

    def __init__(self, debug: bool = False) -> None:
        self._decoder = KeyDecoder()
        self._held = ""
        self._since = 0.0
        self._escaped_at: float | None = None

    @property
    def patience(self) -> float | None:
        """How long after the last text a `tick` is due, if one is."""
        if not self._held:
            return None
        if self._held == ESC:
            return constants.ESCAPE_DELAY
        return _BARE_START_SECONDS if len(self._held) == 2 else _SLOWEST_LINK_SECONDS

    def tick(self) -> Iterator[Message]:
        if (patience := self.patience) is None or time.monotonic() < self._since + patience:
            return
        held, self._held = self._held, ""
        if held == ESC:
            self._escaped_at = self._since
            yield _key("escape")
        elif held.startswith(PASTE_START):
            yield events.Paste(held.removeprefix(PASTE_START))
        elif len(held) == 2:
            yield _key(f"alt+{held[1]}")

    def feed(self, text: str) -> Iterator[Message]:
        """One read's worth."""
        self._since = time.monotonic()
        escaped_at, self._escaped_at = self._escaped_at, None
        if escaped_at is not None and self._since - escaped_at < _SLOWEST_LINK_SECONDS and re.match(_LATE_END, text):
            yield _key(NOT_ESCAPE)
            self._held = ESC
        elif self._held == ESC and not text.startswith(("[", "O")):
            self._held = ""
            yield _key("escape")
        text, self._held = self._held + text, ""
        while text:
            plain, escape, rest = text.partition(ESC)
            if plain:
                yield from self._decoder.decode(plain)
            found, text = self._from_escape(escape + rest) if escape else ([], "")
            yield from found

    def _from_escape(self, text: str) -> tuple[list[Message], str]:
        """The events of the sequence that begins the text, and the rest of the text."""
        if text.startswith(PASTE_START):
            pasted, end, rest = text.removeprefix(PASTE_START).partition(PASTE_END)
            self._held = "" if end else text
            return [events.Paste(pasted.replace("\0", ""))] if end else [], rest
        if whole := re.match(_WHOLE, text):
            return self._sequence(whole[0]), text[whole.end() :]
        if re.fullmatch(_BEGUN, text):
            self._held = text
            return [], ""
        if text[1] == ESC:
            after, rest = self._from_escape(text[1:]) if re.match(_WHOLE, text[1:50]) else ([], text[1:])
            return self._after_escape(after), rest
        if text[1] == "[":
            broken = re.match(r"\x1b\[[ -?]*", text)
            return [], text[broken.end() if broken else 2 :]
        return self._with_alt(text[1]), text[2:]

    def _with_alt(self, character: str) -> list[Message]:
        if character in "\x7f\b":
            return [_key("alt+backspace")]
        if character == "\t":
            return [_key("shift+tab")]
        if character.isprintable() and character not in _HARMLESS:
            name = "space" if character == " " else character
            if character.isupper():
                name = f"shift+{character.lower()}"
            return [_key(f"alt+{name}")]
        return self._after_escape(self._decoder.decode(character))

    def _after_escape(self, found: list[Message]) -> list[Message]:
        if found and isinstance(key := found[0], events.Key) and key.key in _EITHER:
            return [_key(f"escape+{key.key}")]
        return [_key("escape"), *found]

    def _sequence(self, sequence: str) -> list[Message]:
        """A whole one that means nothing to Textual is dropped."""
        if len(sequence) > 32 or sequence == PASTE_END:
            return []
        return self._decoder.decode_sequence(sequence)
