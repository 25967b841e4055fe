"""A character who is down does nothing, in a fight or out of one."""

import random

import pytest

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems import SYSTEMS
from support.lines import at_peace, attempt, command_line, forked, sample_in_memory

# Keeping the sheet and the table's talk are not the character's deeds.
NOT_DEEDS = {"Sheets", "Characters", "Experience", "Notes and records", "Talk and secrets", "Saved rolls", "Prompts"}
NOT_DEEDS |= {"The coterie"}
BOOKKEEPING = {"damage", "heal", "condition", "clear", "stain", "debt", "harm", "wound", "derange", "revive", "close"}
BOOKKEEPING |= {"undo", "redo", "help", "next", "structure"}


def ways_down(table, handle):
    worst = table.system.schema.health.types[-1]
    helpless = [row["name"] for row in table.view(STORYTELLER).play.tables["conditions"].rows if row.get("helpless")]
    assert {"Staked", "Torpor", "Dead"} <= set(helpless)
    return [f"damage {handle} 30 {worst}", *(f'condition {handle} "{name}"' for name in helpless)]


@pytest.mark.parametrize("fighting", [False, True])
@pytest.mark.parametrize("system", SYSTEMS)
def test_whoever_is_down_can_play_no_action(system, fighting, tmp_path):
    sample, rng, refused = at_peace(sample_in_memory(system, tmp_path)), random.Random(2), 0
    view = sample.view(STORYTELLER)
    for who in view.play.party()[:2]:
        handle, seat = view.row(who.id).handle, sample.seat(who.player)
        for way in ways_down(sample, handle):
            table = forked(sample)
            foe = view.row(view.cast[-1]).handle
            table.run(STORYTELLER, f"fight {handle}=9 {foe}=1" if fighting else f"reveal {foe}")
            table.run(STORYTELLER, way)
            for command in table.view(seat).commands:
                if command.even_down or command.local or command.group in NOT_DEEDS or command.name in BOOKKEEPING:
                    continue
                line = f"{handle}: {command_line(rng, table.view(seat), command).rpartition(': ')[2]}"
                result = attempt(forked(table), seat, line)
                assert isinstance(result, Refusal) or not result.entry, (way, line)
                if "is down" in str(result):
                    refused += 1
    assert refused > 50
