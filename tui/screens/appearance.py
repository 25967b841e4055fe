"""Choosing how the app looks on this seat's terminal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gloaming.engine.model.rolls import Die
from gloaming.tui.config import COLOUR_DEPTHS
from gloaming.tui.widgets.dialog import Dialog
from gloaming.tui.widgets.gauges import MARKS, die_span
from gloaming.tui.widgets.scrolling import step_of
from gloaming.tui.widgets.text import SPACE, Line, Span, fit, flow, gap, joined, paragraph, rule

if TYPE_CHECKING:
    from gloaming.tui.appearance_settings import AppearanceSettings
    from gloaming.tui.widgets.dialog import DialogContext

_SIDEWAYS = {"left": -1, "h": -1, "right": 1, "l": 1, "space": 1}
_LABELS = ("Theme", "Colours", "Glyphs")
_GLYPHS = ["unicode", "ascii"]
_DICE = (Die(10, "critical"), Die(7, "hit"), Die(3, "miss"), Die(8, "hit", True), Die(1, "bane", True))


class AppearanceDialog(Dialog):
    """Sets the theme, the colour depth and the glyphs. Each choice shows at once, and is remembered."""

    title = "Appearance"
    size = (68, 16)
    hints = (("↑↓", "Setting"), ("←→", "Change"))
    has_letter_keys = True

    def __init__(self, context: DialogContext, settings: AppearanceSettings) -> None:
        super().__init__(context)
        self._settings = settings
        self._options = [self._settings.themes, list(COLOUR_DEPTHS), _GLYPHS]
        self._row = 0

    def _values(self) -> list[str]:
        theme, colours, in_ascii = self._settings.appearance
        return [theme, colours, "ascii" if in_ascii else "unicode"]

    def draw(self, width: int, height: int) -> list[Line]:
        lines: list[Line] = []
        for row, (label, options, value) in enumerate(zip(_LABELS, self._options, self._values(), strict=True)):
            chips = (
                [Span(f" {option} ", "accent bold reverse" if option == value else "dim", f"option:{row}:{place}")]
                for place, option in enumerate(options)
            )
            first, *rest = flow(chips, width - 11)
            lead = [Span("▸ " if row == self._row else "  ", "accent"), Span(label, "bold")]
            lines += [[*fit(lead, 11), *first], *([gap(11), *line] for line in rest)]
        dice = joined(([die_span(die)] for die in _DICE), SPACE)
        tones = [[Span(tone, f"{tone} bold")] for tone in ("triumph", "good", "mixed", "bad", "dire")]
        sample = flow(
            [[Span("●●●", "accent"), Span("○○", "faint")], [Span(*mark) for mark in reversed(MARKS)], dice, *tones],
            width,
            Span("  "),
        )
        return [
            *lines,
            rule(width),
            *sample,
            *paragraph(self._about(), width, "bad" if self._settings.problem else "dim"),
        ]

    def _about(self) -> str:
        settings = self._settings
        if self._row == 1:
            return f"“auto” is {settings.detected} here. With 16 or none, the terminal's own colours are used."
        return (
            "ASCII is for a font that lacks dots and boxes." if self._row else settings.problem or settings.theme.about
        )

    def press(self, key: str) -> bool:
        if key.startswith("option:"):
            self._row, place = map(int, key.split(":")[1:])
            self._choose(place)
        elif key in _SIDEWAYS:
            options, value = self._options[self._row], self._values()[self._row]
            self._choose((options.index(value) + _SIDEWAYS[key]) % len(options) if value in options else 0)
        elif step := step_of("down" if key == "tab" else key, 1):
            self._row = (self._row + (1 if step > 0 else -1)) % len(_LABELS)
        elif key == "enter":
            self.close()
        else:
            return False
        return True

    def _choose(self, place: int) -> None:
        values = self._values()
        values[self._row] = self._options[self._row][place]
        self._settings.apply(
            self._settings.appearance._replace(theme=values[0], colours=values[1], ascii=values[2] == "ascii")
        )
        self._settings.remember()
