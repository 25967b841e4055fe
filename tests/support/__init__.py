"""A table to play at in tests."""

import tomllib

import pytest

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.model.documents import character_doc, pruned
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.model.store import MemoryStore
from gloaming.engine.systems import load_system
from gloaming.engine.table.table import Table
from gloaming.engine.table.views.state_objects import sheet_object, table_object

# 21:14 UTC
EVENING = 1_700_000_000 - 3560


class Game:
    """`Game("v5", mara="hunger = 2\\nplayer = 'sam'", rook="")`: each sheet is TOML text, named after its keyword."""

    def __init__(self, system, *, rules=None, chronicle="", pack="", seed=1, **sheets):
        state = {
            character_doc(key): pruned({"name": key.title(), **tomllib.loads(text)}) for key, text in sheets.items()
        }
        state["chronicle"] = pruned({"title": "Test", "house_rules": rules, **tomllib.loads(chronicle)})
        if pack:
            state["packs/test"] = pruned(tomllib.loads(pack))
        system = load_system(system) if isinstance(system, str) else system
        self.table = Table(MemoryStore(state), system, RandomDice(seed))
        self.table.now = lambda: EVENING

    def seat(self, name):
        return self.table.seat(name) if name else STORYTELLER

    def play(self, *lines, seat=""):
        """Play lines, and return the last one's entry as that seat sees it."""
        for line in lines:
            result = self.table.run(self.seat(seat), line)
        return result.entry

    def roll(self, *lines, seat=""):
        """Play lines, and return the last one's first roll."""
        return self.play(*lines, seat=seat).rolls[0].roll

    def events(self, kind, *lines, seat=""):
        """Play lines, if any, and return the events of that type in the log's last entry."""
        if lines:
            self.play(*lines, seat=seat)
        last = self.table.log.entries[-1]
        return [event for event in last.events if isinstance(event, kind)]

    def refusal(self, line, seat=""):
        """The message with which a line is refused, having changed nothing."""
        state, entries = self.table.state, self.table.log.last_id
        with pytest.raises(Refusal) as refused:
            self.table.run(self.seat(seat), line)
        assert (self.table.state, self.table.log.last_id) == (state, entries)
        return str(refused.value)

    def view(self, seat=""):
        return self.table.view(self.seat(seat))

    def who(self, name):
        """A `Character` as it stands now; ask again after playing."""
        return self.view().character(self.view().find(name))

    def sheet(self, name, seat=""):
        return sheet_object(self.view(seat), self.view(seat).find(name))

    def conditions(self, name):
        return [held.name for held in self.who(name).conditions]

    def shown(self, seat=""):
        """The table as `gloaming show --json` gives it."""
        return table_object(self.view(seat))

    def log(self, seat=""):
        """All of the log that a seat can read, as text."""
        views = (self.table.entry_view(self.seat(seat), entry) for entry in self.table.log.forwards())
        return "\n".join(view.text for view in views if view)
