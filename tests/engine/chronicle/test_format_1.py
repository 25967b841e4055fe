"""Chronicles as the first release wrote them. Every later release must open them whole: never regenerate them.

Each was killed in mid-fight, with its last entry in the log alone. The JSON beside it is its state at that moment.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.table.opening import check_chronicle, open_table

FIXTURES = Path(__file__).parents[2] / "fixtures/format-1"
pytestmark = pytest.mark.parametrize("system", ["v5", "v20", "nwod", "coterie", "sundown"])


@pytest.fixture
def table(system, tmp_path):
    with closing(open_table(shutil.copytree(FIXTURES / system, tmp_path / system), dice=RandomDice(1))) as opened:
        yield opened


def test_it_opens_whole(system, table):
    assert table.state == json.loads((FIXTURES / f"{system}.json").read_text(encoding="utf-8"))
    assert table.notices == []
    assert check_chronicle(table.path) == []
    view = table.view(STORYTELLER)
    assert all([view.fight, view.prompts, view.tasks, *map(view.sheet, view.cast)])


def test_its_whole_log_can_be_read(table):
    entries = list(table.log.forwards())
    assert [entry.id for entry in entries] == list(range(1, table.log.last_id + 1))
    assert {"undo", "redo", "amend"} <= {link.kind for _, link in table.log.links(1, table.log.last_id)}
    assert "Zoë said “wait here”." in "".join(table.entry_view(STORYTELLER, entry).text for entry in entries)


def test_play_goes_on(table):
    waiting = len(table.state["table"]["prompts"])
    for line in ("undo", "answer", "work door", "next"):
        table.run(STORYTELLER, line)
    assert table.view(STORYTELLER).character("lookout").track().filled == 0
    assert len(table.state["table"].get("prompts", ())) == waiting - 1
