"""A seat's app with no terminal: keys go in at once, and the screen comes out as text."""

from gloaming.engine.model.events import Speech
from gloaming.engine.model.seat import STORYTELLER
from gloaming.tui.app import GloamingApp
from gloaming.tui.appearance_settings import AppearanceSettings
from gloaming.tui.config import load_config
from gloaming.tui.room import Room
from gloaming.tui.shell import Shell
from gloaming.tui.widgets.text import plain, width_of
from gloaming.tui.workspace import Workspace


def room_of(game):
    """The one room of a `Game`."""
    if not hasattr(game, "room"):
        game.room = Room(game.table)
    return game.room


def last_entry(game):
    return game.table.log.get(game.table.log.last_id)


def talk(game):
    """All that has been said, oldest first."""
    return [event.text for entry in game.table.log.forwards() for event in entry.events if isinstance(event, Speech)]


class Sitting:
    """`Sitting(game_or_room, "sam")`. Each key is followed by a whole frame, which must be of the right size.

    A fault fails the test, unless `faults` are expected.
    """

    owns_room = False

    def __init__(self, game, seat="", size=(120, 40), *, remote=False, faults=False):
        self.room = game if isinstance(game, Room) else room_of(game)
        self.seat = (self.room.table.seat(seat) if seat else STORYTELLER)._replace(remote=remote)
        self.size = size
        self.bells = 0
        self.clipboard = ""
        self.has_left = False
        self._faults = faults
        config = load_config()
        self.appearance = AppearanceSettings(self.seat, config, "truecolor")
        self.workspace = Workspace(self.room.connect(self.seat), self, config)
        self.shell = Shell(self.workspace)
        self.workspace.connection.listen(self.workspace.refresh)

    def bell(self):
        self.bells += 1

    def copy_to_clipboard(self, text):
        self.clipboard = text

    def exit(self):
        self.has_left = True

    def press(self, *keys, finish_jobs=True):
        for key in keys:
            self.shell.press(key)
            self.rows()
            while finish_jobs and self.workspace.jobs:
                self.workspace.advance()
        return self

    def type(self, text):
        return self.press(*("space" if character == " " else character for character in text))

    def enter(self, *lines):
        """Put each line in the roll line, from either mode, and press Enter."""
        for line in lines:
            self.shell.paste(line)
            self.press("enter")
        return self

    def click(self, text):
        """Click the last span on screen that holds this text."""
        return self.press([span.click for row in self.rows() for span in row if text in span.text and span.click][-1])

    def rows(self):
        rows = self.shell.rows(*self.size)
        if not self._faults and self.workspace.message and self.workspace.message.role == "dire":
            from gloaming.tui.config import user_folder

            raise AssertionError((user_folder("state") / "errors.log").read_text())
        assert [width_of(row) for row in rows] == [self.size[0]] * self.size[1]
        return rows

    @property
    def text(self):
        return "\n".join(plain(row).rstrip() for row in self.rows())

    @property
    def line(self):
        return self.workspace.line.text

    def row_with(self, text):
        """The first row of the screen that holds this text."""
        return next(row for row in self.text.splitlines() if text in row)

    def app(self):
        """A real app that shows this sitting as it stands, for a snapshot."""
        app = GloamingApp(self.room, self.seat, colours="truecolor")
        app.shell, app.appearance = self.shell, self.appearance
        return app
