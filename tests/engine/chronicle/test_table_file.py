"""Wrong hand edits in `table.toml`."""

from contextlib import suppress

import pytest

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.prompt import Prompt
from gloaming.engine.model.records import written_key
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.model.store import MemoryStore
from gloaming.engine.model.task import Task
from gloaming.engine.systems import load_system
from gloaming.engine.table.opening import check_chronicle, open_table
from gloaming.engine.table.shapes import SystemReader
from gloaming.engine.table.table import Table
from gloaming.engine.table.views.state_objects import table_object
from support.lines import sample_copy

WRONG = ["x", -1, 10**17, 1.5, True, [1], {"a": 1}]


@pytest.mark.parametrize(("key", "record"), [("tasks", Task), ("prompts", Prompt)])
def test_every_field_of_a_task_or_a_prompt_is_checked(key, record):
    fields = set(map(written_key, record._fields))
    reading = SystemReader(load_system("v5"))("table", {key: [{field: [{"a": 1}] for field in fields}]})
    assert {found.address[2] for found in reading.findings if not found.warning} == fields


@pytest.mark.parametrize("wrong", WRONG, ids=repr)
def test_a_tasks_details_of_the_wrong_type_are_harmless_or_refused(tmp_path, wrong):
    sample = open_table(sample_copy("nwod", tmp_path), read_only=True)
    table = Table(MemoryStore(sample.state), sample.system, RandomDice(1))
    for line in ('mike: influence police 10 information for "Read the file"', "orsolya: spy mike police"):
        table.run(STORYTELLER, f"force {line}")
    tasks = table.state["table"]["tasks"]
    for key in sorted({"found_by", "subject", "action"}.union(*(task.get("details", ()) for task in tasks)) - {"seat"}):
        edited = [{**task, "details": {**task.get("details", {}), key: wrong}} for task in tasks]
        reading = SystemReader(table.system)("table", {**table.state["table"], "tasks": edited})
        assert reading.findings == []
        played = Table(MemoryStore({**table.state, "table": reading.doc}), table.system, RandomDice(1))
        for line in ("work read", "orsolya: oppose read", "downtime 9 days", "tick read 10"):
            with suppress(Refusal):
                played.run(STORYTELLER, line)
        assert len(table_object(played.view(STORYTELLER))["tasks"]) >= len(tasks)


@pytest.mark.parametrize(
    ("system", "text", "remedy"),
    [
        ("coterie", "coterie = 3", "Write it as a table"),
        ("coterie", '[coterie]\nclout = "high"', "whole number"),
        ("coterie", "[coterie]\nclaut = 1", "Did you mean clout?"),
        ("v20", "moon = true", "text in quotes"),
        ("nwod", '[[tasks]]\nid = 1\nname = "x"\ngoal = 3\ndetails = 4', "Write it as a table"),
    ],
)
def test_a_wrong_value_of_a_systems_own_gets_a_message(folder, system, text, remedy):
    (folder / "chronicle.toml").write_text(f'system = "{system}"')
    (folder / "table.toml").write_text(text)
    (problem,) = (problem for problem in check_chronicle(folder) if problem.file == "table.toml")
    assert problem.line == text.count("\n") + 1
    assert remedy in problem.message


def test_a_systems_own_numbers_are_read_as_people_write_them(folder):
    (folder / "chronicle.toml").write_text('system = "coterie"')
    (folder / "table.toml").write_text('[Coterie]\nClout = "+2"')
    assert open_table(folder, read_only=True).state["table"] == {"coterie": {"clout": 2}}
