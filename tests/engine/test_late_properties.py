"""An amendment or an answer comes to the same, whether it is made at once or after lines that do not bear on it."""

import random

import pytest

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems import SYSTEMS
from support.lines import at_peace, attempt, command_line, forked, sample_in_memory

AMENDMENTS = ("extra 3", "diff 1", "diff 4", "reroll", "boost", "margin advantage", "pick harm")


def unrelated_lines(table, actor, target):
    """They change what the action was read and rolled from, and nothing that it does."""
    view = table.view(STORYTELLER)
    skill = next(field.label for field in view.character(actor).fields if field.rolls).lower()
    weapon = view.play.tables["weapons"].names[-1]
    name = view.character(target).name
    return [
        "say Meanwhile",
        f'npc "{name}son" 4',
        f"set &{actor.replace('-', '')} {skill} 1",
        f'add &{actor.replace("-", "")} weapon "{weapon}"',
        f"set &{target.replace('-', '')} concept Changed",
        f'condition &{actor.replace("-", "")} "Dizzy" mod -3',
    ]


def comparable(state):
    """Less the order of lists and the ids of prompts, which follow the order of the lines."""

    def settled(value):
        if isinstance(value, list) and all(isinstance(item, dict) for item in value):
            return sorted((settled({**item, "id": 0}) for item in value), key=lambda item: repr(sorted(item.items())))
        return {key: settled(item) for key, item in value.items()} if isinstance(value, dict) else value

    return settled(dict(state))


def play(table, line):
    table.dice = RandomDice(5)
    return attempt(table, STORYTELLER, line)


def agree(table, late_line, unrelated):
    """Whether the line could be played. If so, it gives the same table in either place."""
    at_once, late = forked(table), forked(table)
    if isinstance(play(at_once, late_line), Refusal):
        return False
    for line in unrelated:
        play(at_once, line)
        play(late, line)
    assert not isinstance(result := play(late, late_line), Refusal), (late_line, result)
    assert comparable(late.state) == comparable(at_once.state), (table.log.entries[-1].line, late_line)
    return True


def acted(sample, rng, *, on_a_player=False):
    table = forked(sample, rng.random())
    view = table.view(STORYTELLER)
    party = [who.id for who in view.play.party()]
    actor = rng.choice([who_id for who_id in view.cast if (who_id in party) != on_a_player])
    target = rng.choice(party if on_a_player else [who_id for who_id in view.cast if who_id != actor])
    one, other = view.row(actor).handle, view.row(target).handle
    if rng.random() < 0.5:
        table.run(STORYTELLER, f"fight {one}=9 {other}=1")
    rolling = [command for command in view.commands if command.actor and command.mods]
    usual = f"attack {other}"
    line = command_line(rng, view, rng.choice(rolling)).rpartition(": ")[2] if rng.random() < 0.4 else usual
    result = attempt(table, STORYTELLER, f"{one}: {line}")
    return table, result, one, unrelated_lines(table, actor, target)


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_amendment_after_unrelated_lines_equals_one_made_at_once(system, tmp_path):
    sample, rng, tried = at_peace(sample_in_memory(system, tmp_path)), random.Random(3), 0
    for _ in range(40):
        table, result, actor, unrelated = acted(sample, rng)
        if not isinstance(result, Refusal) and result.entry and result.entry.rolls:
            tried += sum(agree(table, f"{actor}: {amendment}", unrelated) for amendment in AMENDMENTS)
    assert tried > 30


@pytest.mark.parametrize("system", ["v5", "v20"])
def test_a_defence_answered_after_unrelated_lines_equals_one_answered_at_once(system, tmp_path):
    sample, rng, tried = at_peace(sample_in_memory(system, tmp_path)), random.Random(4), 0
    for _ in range(30):
        table, _, _, unrelated = acted(sample, rng, on_a_player=True)
        for prompt in table.view(STORYTELLER).prompts:
            if prompt.topic in ("defence", "pressure"):
                tried += sum(agree(table, prompt.line_for(choice), unrelated) for choice in prompt.choices)
    assert tried > 30
