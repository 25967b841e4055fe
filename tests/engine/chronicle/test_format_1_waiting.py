"""Chronicles that the first release left with prompts waiting and rolls to amend. Never regenerate them."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.opening import check_chronicle, open_table
from support.lines import forked

FIXTURES = Path(__file__).parents[2] / "fixtures"
every_chronicle = pytest.mark.parametrize(
    "name", [f"{folder}/{system}" for folder in ("format-1", "format-1-waiting") for system in SYSTEMS]
)


def opened(name, tmp_path):
    return closing(open_table(shutil.copytree(FIXTURES / name, tmp_path / "old"), dice=RandomDice(1)))


def marks(table, who_id):
    return table.view(STORYTELLER).character(who_id).track().filled


@every_chronicle
def test_every_answer_to_every_waiting_prompt_can_be_played(name, tmp_path):
    with opened(name, tmp_path) as table:
        prompts = table.view(STORYTELLER).prompts
        assert prompts
        for prompt in prompts:
            for choice in prompt.choices:
                trial = forked(table)
                assert trial.run(STORYTELLER, prompt.line_for(choice)).entry
                assert prompt.id not in [left.id for left in trial.view(STORYTELLER).prompts]


@every_chronicle
def test_the_last_roll_can_be_amended_and_then_undone(name, tmp_path):
    with opened(name, tmp_path) as table:
        entry = next(one for one in table.log.backwards() if any(not roll.pool.kind for roll in one.rolls))
        roll = next(roll for roll in entry.rolls if not roll.pool.kind)
        before, handle = table.state_for_play, table.view(STORYTELLER).row(roll.pool.who_id).handle
        amended = table.run(STORYTELLER, f"{handle}: extra 1").entry
        assert amended.link.entry == entry.id
        assert amended.rolls[0].roll.pool.total == roll.pool.total + 1
        table.run(STORYTELLER, "undo")
        assert {**table.state, "chronicle": None} == {**before, "chronicle": None}


@pytest.mark.parametrize("system", SYSTEMS)
def test_all_of_it_can_be_undone(system, tmp_path):
    with opened(f"format-1-waiting/{system}", tmp_path) as table:
        for entry in range(table.log.last_id, 0, -1):
            table.run(STORYTELLER, f"undo {entry}")
        assert marks(table, "bob") == 0
        assert marks(table, "cy") == 0
        assert table.view(STORYTELLER).prompts == []


def test_a_waiting_attack_keeps_its_dice_and_its_situation(tmp_path):
    with opened("format-1-waiting/v5", tmp_path) as table:
        table.run(STORYTELLER, "bob: cover heavy")
        answered = table.run(table.seat("sam"), "answer soak dice 1")
        assert answered.entry.rolls[0].roll.faces == [8, 8, 8]
        assert marks(table, "bob") == 3


def test_an_amendment_keeps_what_an_old_one_chose(tmp_path):
    with opened("format-1-waiting/v5", tmp_path) as table:
        table.run(STORYTELLER, "bob: extra 2 dice 7 7")
        assert marks(table, "cy") == 2
        assert table.view(STORYTELLER).character("cy").has("Prone")


def test_the_format_is_raised_by_the_first_change_and_not_by_opening(tmp_path):
    with opened("format-1-waiting/v5", tmp_path) as table:
        file = table.path / "chronicle.toml"
        text = file.read_text()
        assert "format = 1" in text
        table.run(STORYTELLER, "damage cy 1")
        table.run(STORYTELLER, "undo")
    assert file.read_text() == text.replace("format = 1", "format = 2")
    assert check_chronicle(file.parent) == []
