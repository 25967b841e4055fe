"""A remote terminal's bytes as Textual's events: bounded, and paced so that one seat cannot hold up the rest."""

from __future__ import annotations

import asyncio
import time
from codecs import getincrementaldecoder
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import suppress

from textual import events
from textual.geometry import Size
from textual.message import Message

from gloaming.engine.hosting import limits
from gloaming.tui.key_parser import ESC, PASTE_END, PASTE_START, KeyParser

_MARK = len(PASTE_START)
_BATCH = 8
_PIECE = 64
_SETTLE_SECONDS = 0.001
_LONGEST_PAUSE_SECONDS = 0.2
_FLOOD_ENDS_SECONDS = 0.5
_PASTE_ENDS_SECONDS = 5.0


def clamped_size(columns: int, rows: int) -> Size:
    """Zero means that the client does not know."""
    widest, tallest = limits.LARGEST_WINDOW
    return Size(min(columns or 80, widest), min(rows or 24, tallest))


def _weight(item: str | events.Paste) -> int:
    return len(item) if isinstance(item, str) else 1 + len(item.text) // _BATCH


class Keyboard:
    """Takes a remote terminal's bytes, and gives them to its app as paced events.

    It keeps what arrives before the app is ready. `warn` tells the seat of anything that was dropped.
    """

    def __init__(self, warn: Callable[[str], None]) -> None:
        self.size = clamped_size(0, 0)
        self._warn = warn
        self._decode = getincrementaldecoder("utf-8")("ignore").decode
        self._parser = KeyParser()
        self._waiting: deque[str | events.Paste] = deque()
        self._weight = 0
        self._arrived = asyncio.Event()
        self._last_arrival = 0.0
        self._tail = ""
        self._paste: str | None = None
        self._flooded = False
        self._resized = False
        self._sent = 0

    def resize(self, columns: int, rows: int) -> None:
        self.size, self._resized = clamped_size(columns, rows), True
        self._arrived.set()

    def receive(self, data: bytes) -> None:
        now = time.monotonic()
        quiet, self._last_arrival = now - self._last_arrival, now
        self._flooded = self._flooded and quiet < _FLOOD_ENDS_SECONDS
        if self._paste is not None and quiet > _PASTE_ENDS_SECONDS:
            self._start_afresh()
        text = self._decode(data)
        while text and not self._flooded:
            text = self._take(text)
        self._arrived.set()

    def _take(self, text: str) -> str:
        """Take the text up to the next start or end of a paste, and return the rest.

        Pastes are gathered here because the parser would gather one without end.
        """
        found = (self._tail + text).find(PASTE_START if self._paste is None else PASTE_END)
        cut = len(text) if found < 0 else found + _MARK - len(self._tail)
        self._tail = (self._tail + text)[1 - _MARK :] if found < 0 else ""
        if self._paste is None:
            self._paste = None if found < 0 else ""
            start = 0
            while start < cut:
                end = min(cut, start + _PIECE)
                # An Esc at the end of a piece would be taken for a key of its own.
                if end < cut and text[end - 1] == ESC:
                    end += 1
                self._keep(text[start:end])
                start = end
        else:
            self._paste = (self._paste + text[:cut])[: limits.PASTE + _MARK + 1]
            if found >= 0:
                self._end_paste(self._paste[:-_MARK])
        return text[cut:]

    def _end_paste(self, text: str) -> None:
        self._paste = None
        if len(text) > limits.PASTE:
            self._warn(f"A paste has at most {limits.PASTE:,} characters, so that one was dropped.")
            text = ""
        self._keep(events.Paste(text.replace("\0", "")))

    def _keep(self, item: str | events.Paste) -> None:
        if self._flooded:
            return
        self._waiting.append(item)
        self._weight += _weight(item)
        if self._weight > limits.KEYS_WAITING:
            # All of it goes, up to the next pause: keeping parts could splice two lines into one that nobody typed.
            self._flooded = True
            self._start_afresh()
            self._warn(f"More than {limits.KEYS_WAITING:,} keys came at once, so they were dropped.")

    def _start_afresh(self) -> None:
        self._waiting.clear()
        self._weight, self._paste, self._tail, self._parser = 0, None, "", KeyParser()

    def _parsed(self, messages: Iterable[Message]) -> list[Message]:
        """Keys and clicks only: a size that is reported among the keys would escape its clamp."""
        return [message for message in messages if isinstance(message, events.Key | events.MouseEvent)]

    def _next_events(self) -> list[Message]:
        item = self._waiting.popleft()
        self._weight -= _weight(item)
        if isinstance(item, str):
            return self._parsed(self._parser.feed(item))
        self._parser = KeyParser()
        return [item] if item.text else []

    async def _pace(self, cost: int = 1) -> None:
        """After each batch, leave the loop to the other seats for at least as long as the batch took."""
        period = _BATCH / limits.KEYS_PER_SECOND
        if self._sent >= _BATCH:
            began = time.monotonic()
            await asyncio.sleep(_SETTLE_SECONDS)
            took = time.monotonic() - began
            await asyncio.sleep(max(period - took, min(took, _LONGEST_PAUSE_SECONDS)))
            self._sent = 0
        self._sent += cost

    async def events(self) -> AsyncIterator[Message]:
        rested = 0.0
        while True:
            await self._arrived.wait()
            self._arrived.clear()
            if time.monotonic() - rested > _BATCH / limits.KEYS_PER_SECOND:
                self._sent = 0
            while self._waiting or self._resized:
                if self._resized:
                    await self._pace(_BATCH)
                    self._resized = False
                    yield events.Resize(self.size, self.size)
                    continue
                found = self._next_events()
                for event in found:
                    await self._pace()
                    yield event
                if not found:
                    await self._pace()
            rested = time.monotonic()
            # A lone Escape is known for one only when nothing follows it.
            if (patience := self._parser.patience) is None:
                continue
            with suppress(TimeoutError):
                async with asyncio.timeout(patience * 1.05):
                    await self._arrived.wait()
                continue
            for event in self._parsed(self._parser.tick()):
                yield event
