"""However a stretch of time is cut into steps, it leaves the same table."""

import random
from itertools import pairwise

import pytest

from gloaming.engine.model.gametime import DAY, HOUR, MINUTE, YEAR
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems import SYSTEMS
from support.lines import attempt, command_line, forked, random_line, sample_in_memory

STRETCHES = (7, 40, 5 * MINUTE, 6 * HOUR, 3 * DAY, 40 * DAY, YEAR)


def troubled(table, rng):
    """After wounds, hazards, conditions and other play."""
    for _ in range(25):
        view = table.view(STORYTELLER)
        harmful = [one for one in view.commands if one.group.startswith("Harm") and one.name not in ("heal", "clear")]
        handle, kind = view.row(rng.choice(view.cast)).handle, rng.choice(table.system.schema.health.types)
        lines = [
            command_line(rng, view, rng.choice(harmful)),
            random_line(rng, view, avoid=("undo", "redo", "delete", "retire")),
            f"damage {handle} {rng.randint(1, 6)} {kind}",
            f'condition {handle} "Dizzy" {rng.choice(["rounds 4", "for 2 hours", "until round", "until next turn"])}',
        ]
        attempt(table, STORYTELLER, rng.choices(lines, (4, 3, 2, 1))[0])
    return table


def spelt(seconds):
    return f"{seconds // DAY} days {seconds % DAY} seconds"


def less_prompt_ids(state):
    """A prompt's id is that of the entry that asked it."""
    prompts = [{**prompt, "id": 0} for prompt in state["table"].get("prompts", ())]
    return {**state, "table": {**state["table"], "prompts": prompts}}


@pytest.mark.parametrize("verb", ["pass", "downtime"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_any_split_of_a_stretch_gives_the_same_table(system, verb, tmp_path):
    sample, eventful = sample_in_memory(system, tmp_path), 0
    for seed in range(14):
        rng = random.Random(seed)
        table = troubled(forked(sample, seed), rng)
        if verb == "downtime":
            # Downtime also ends the scene, which asks its own questions each time.
            attempt(table, STORYTELLER, "force end scene")
        stretch = STRETCHES[seed % len(STRETCHES)]
        cuts = [0, *sorted(rng.sample(range(1, stretch), rng.randint(1, 5))), stretch]
        whole, parts = forked(table), forked(table)
        told = whole.run(STORYTELLER, f"{verb} {spelt(stretch)}").entry.lines
        for start, end in pairwise(cuts):
            parts.run(STORYTELLER, f"{verb} {spelt(end - start)}")
        assert less_prompt_ids(parts.state) == less_prompt_ids(whole.state), seed
        if len(told) > 2:
            eventful += 1
    assert eventful >= 3
