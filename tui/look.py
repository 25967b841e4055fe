"""How spans reach one terminal: a theme, at a colour depth, in Unicode or ASCII.

Everything else draws with role names and Unicode glyphs, so what it draws can be shared between seats.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from rich.color import Color
from rich.segment import Segment
from rich.style import Style

from gloaming.engine.model.text import clean
from gloaming.themes import ANSI_NAMES, GROUNDS, INKS, TERMINAL_THEME, Theme, load_theme
from gloaming.tui.widgets.text import Span

# One cell for one cell, so that no layout depends on the mode.
_ASCII = str.maketrans(
    {
        glyph: plain
        for glyphs, plain in {
            "●★": "*",
            "◆": "^",
            "○□": "o",
            "·◇░": ".",
            "■█▉▊▋▇▆▓▀": "#",
            "▁▂": "_",
            "◩╱": "/",
            "⊠×": "x",
            "─━−–—╌✗⊖": "-",
            "│┃▌▍▎▏┊": "|",
            "╭╮╰╯┬┴├┤┼✓±•⊕": "+",
            "▶▸❯→›»≥": ">",
            "◀◂←‹«≤": "<",
            "↑▲": "^",
            "↓▼": "v",
            "…≈": "~",
            "“”": '"',
            "‘’": "'",
            "▃▄▅▒": "=",
            "†◎": "!",
            "◈✉": "@",
        }.items()
        for glyph in glyphs
    }
)
_ATTRIBUTES = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7", "strike": "9"}
_STRONG = ("accent", "heading", "key", "triumph", "dire")
_RUNS_KEPT = 1000
_CUBE = (0, 95, 135, 175, 215, 255)


class Pen(NamedTuple):
    """The colours and attributes that a role comes to."""

    ink: Color
    ground: Color
    attributes: frozenset[str]


def guess_colours(environment: Mapping[str, str]) -> str:
    """A terminal's colour depth, from its variables."""
    term = environment.get("TERM", "")
    if environment.get("NO_COLOR") or term in ("dumb", "vt100", "vt220"):
        return "none"
    if environment.get("COLORTERM") in ("truecolor", "24bit") or not term:
        return "truecolor"
    if any(name in term for name in ("direct", "kitty", "alacritty", "wezterm", "ghostty", "foot")):
        return "truecolor"
    return "256" if "256" in term else "16"


def _nearest_of_256(red: int, green: int, blue: int) -> int:
    """Rich's own choice turns every dark tint to black, which loses the panels."""
    steps = [min(range(6), key=lambda step: abs(_CUBE[step] - part)) for part in (red, green, blue)]
    grey = min(23, max(0, round(((red + green + blue) / 3 - 8) / 10)))
    off_cube = sum((_CUBE[step] - part) ** 2 for step, part in zip(steps, (red, green, blue), strict=True))
    off_grey = sum((8 + 10 * grey - part) ** 2 for part in (red, green, blue))
    return 232 + grey if off_grey < off_cube else 16 + 36 * steps[0] + 6 * steps[1] + steps[2]


@lru_cache(maxsize=4096)
def _printable(text: str, in_ascii: bool) -> str:
    """The last guard: nothing that a terminal would obey gets past here."""
    safe = text if text.isprintable() else clean(text)
    return safe.translate(_ASCII) if in_ascii else safe


class Look:
    """Turns spans into what one terminal takes, by their roles.

    A role is words: an ink (`dim`, `good`), a ground (`surface`, `selection`), and `bold`, `strike` and so on.
    """

    def __init__(self, colours: Mapping[str, str], depth: str, in_ascii: bool) -> None:
        self.depth = depth
        self.ascii = in_ascii
        has_own_colours = any(value.startswith("#") for value in colours.values())
        if depth in ("16", "none") and has_own_colours:
            colours = load_theme(TERMINAL_THEME).colours
        self._colours = dict(colours)
        if depth == "none":
            self._colours = {name: "default" if value in ANSI_NAMES else value for name, value in self._colours.items()}
        # A camera needs black on white, whatever the theme.
        black, white = map(
            self._colour, ("black", "bright_white") if depth in ("16", "none") else ("#000000", "#ffffff")
        )
        self._pens = {"print": Pen(black, white, frozenset()), "print solid": Pen(black, black, frozenset())}
        self._styles: dict[str, Style] = {}
        self._switches: dict[tuple[str | None, str], str] = {}
        self._sent: dict[tuple[Span, ...], str] = {}

    def segments(self, spans: Iterable[Span]) -> list[Segment]:
        return [Segment(_printable(span.text, self.ascii), self._style(span.role)) for span in spans]

    def ansi(self, spans: tuple[Span, ...]) -> str:
        """The spans as a terminal takes them. A line of the log is sent to many seats, and again as it scrolls."""
        codes = self._sent.get(spans)
        if codes is None:
            if len(self._sent) >= _RUNS_KEPT:
                self._sent.clear()
            codes = self._sent[spans] = self._codes_for(spans)
        return codes

    def _codes_for(self, spans: Iterable[Span]) -> str:
        """Only what changes from one span to the next is sent."""
        parts: list[str] = []
        last: str | None = None
        switches = self._switches
        for text, role, _ in spans:
            switch = switches.get((last, role))
            if switch is None:
                switch = switches[last, role] = self._switch(last, role)
            parts += switch, _printable(text, self.ascii)
            last = role
        return "".join(parts)

    def _switch(self, last: str | None, role: str) -> str:
        old, new = None if last is None else self._pen(last), self._pen(role)
        if old and old.attributes != new.attributes:
            old = None
        codes = [] if old else ["0", *sorted(_ATTRIBUTES[name] for name in new.attributes)]
        if not old or old.ink != new.ink:
            codes += new.ink.get_ansi_codes()
        if not old or old.ground != new.ground:
            codes += new.ground.get_ansi_codes(foreground=False)
        return f"\x1b[{';'.join(codes)}m" if codes else ""

    def _style(self, role: str) -> Style:
        if role not in self._styles:
            pen = self._pen(role)
            attributes = Style.parse(" ".join(sorted(pen.attributes)) or "none")
            self._styles[role] = Style(color=pen.ink, bgcolor=pen.ground) + attributes
        return self._styles[role]

    def _pen(self, role: str) -> Pen:
        if role not in self._pens:
            words = role.split()
            ink_name = next((word for word in reversed(words) if word in INKS), "text")
            ink = self._colours["dim" if ink_name == "faint" and "selection" in words else ink_name]
            ground = self._colours[next((name for name in reversed(GROUNDS) if name in words), "background")]
            attributes = {word for word in words if word in _ATTRIBUTES and word not in INKS}
            if ground == "reverse":
                ink = "default"
            if self.depth == "none" and ink_name in _STRONG:
                attributes.add("bold")
            attributes |= {ink, ground} & _ATTRIBUTES.keys()
            self._pens[role] = Pen(self._colour(ink), self._colour(ground), frozenset(attributes))
        return self._pens[role]

    def _colour(self, value: str) -> Color:
        colour = Color.parse("default" if value in _ATTRIBUTES else value)
        return Color.from_ansi(_nearest_of_256(*colour.triplet)) if colour.triplet and self.depth == "256" else colour


@lru_cache(maxsize=16)
def _look_of(colours: tuple[tuple[str, str], ...], depth: str, in_ascii: bool) -> Look:
    return Look(dict(colours), depth, in_ascii)


def shared_look(theme: Theme, depth: str, in_ascii: bool) -> Look:
    """Seats that look alike get the same one, so that each line is turned into escape codes once for them all."""
    return _look_of(tuple(theme.colours.items()), depth, in_ascii)
