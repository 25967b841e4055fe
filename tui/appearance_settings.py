"""One seat's choice of theme, colour depth and glyphs."""

from __future__ import annotations

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.seat import Seat
from gloaming.themes import DEFAULT_THEME, load_theme, theme_files
from gloaming.tui.config import Config, user_folder
from gloaming.tui.look import shared_look
from gloaming.tui.remembered import Appearance, appearance_of, remember_appearance


class AppearanceSettings:
    """Holds a seat's chosen appearance, and the `look` that comes of it.

    `detected` is the colour depth that `auto` stands for. `problem` says why the chosen theme is not in use.
    """

    def __init__(self, seat: Seat, config: Config, detected: str) -> None:
        self.detected = detected
        self._seat = seat
        self._config = config
        self._folder = user_folder("config") / "themes"
        self.apply(appearance_of(seat, config))

    @property
    def themes(self) -> list[str]:
        return list(theme_files(self._folder))

    def apply(self, appearance: Appearance) -> None:
        self.appearance, self.problem = appearance, ""
        try:
            self.theme = load_theme(appearance.theme, self._folder)
        except Refusal as refusal:
            self.theme = load_theme(DEFAULT_THEME)
            self.problem = "That theme cannot be used." if self._seat.remote else str(refusal)
        depth = self.detected if appearance.colours == "auto" else appearance.colours
        self.look = shared_look(self.theme, depth, appearance.ascii)

    def remember(self) -> None:
        remember_appearance(self._seat, self._config, self.appearance)
