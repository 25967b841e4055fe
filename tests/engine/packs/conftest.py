from contextlib import ExitStack, closing

import pytest

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.table.opening import check_chronicle, create_chronicle, open_table


class Chronicle:
    """A folder to write files in, and the table that is open on it."""

    def __init__(self, path, system, stack):
        create_chronicle(path, system)
        self.path, self.system, self.table, self._stack = path, system, None, stack

    def write(self, file, text):
        (self.path / file).parent.mkdir(exist_ok=True)
        heading = f'system = "{self.system}"\n' if file == "chronicle.toml" else ""
        (self.path / file).write_text(heading + text, encoding="utf-8")
        return self

    def read(self, file):
        return (self.path / file).read_text(encoding="utf-8")

    def open(self):
        if self.table:
            self.table.close()
        self.table = self._stack.enter_context(closing(open_table(self.path, dice=RandomDice(1))))
        return self

    def play(self, *lines):
        for line in lines:
            result = self.table.run(STORYTELLER, line)
        self.table.flush()
        return result.entry

    def who(self, name):
        return self.table.view(STORYTELLER).character(name)

    def last_edits(self):
        """The changes of the last entry, which must be an edit by hand."""
        entry = self.table.log.get(self.table.log.last_id)
        assert entry.kind == "edit"
        return entry.changes

    def last_words(self, seat=STORYTELLER):
        view = self.table.entry_view(seat, self.table.log.get(self.table.log.last_id))
        return view and view.text

    def check(self):
        return check_chronicle(self.path)


@pytest.fixture
def chronicle(tmp_path):
    with ExitStack() as stack:
        yield lambda system="v5": Chronicle(tmp_path / "night", system, stack)
