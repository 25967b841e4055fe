"""The app never writes a file that `check` faults."""

import random
from contextlib import closing

import pytest

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.opening import check_chronicle, open_table
from support.lines import attempt, players, random_line, sample_copy
from support.saves import SAVES, changed, places, save, system_of, written

SEEDS = range(2)
ROUNDS, LINES_A_ROUND = 6, 40
ODD_VALUES = [0, 1, 9, 99, "", "Hunger", "Dominat", "dom", "Beautifull", "Lethal", "Brujha", "Raygun", "notes"]


def _near_miss(rng, view):
    """A name that is almost a row's or a trait's, or is a key of the sheet."""
    schema, tables = view.play.schema, view.play.tables
    handle = view.row(rng.choice(view.cast)).handle
    part = rng.choice([*schema.lists.values(), *schema.sections.values(), *schema.stocked_fields])
    names = [*(tables[part.stock].names if part.stock else ()), *rng.sample([*schema.fields, *schema.lists], 5)]
    name = rng.choice(names)
    name = rng.choice([name[:-1], name[:3], f"{name}e", name, rng.choice(ODD_VALUES)])
    return (
        f"force add {handle} {part.singular} {name}" if hasattr(part, "singular") else f"set {handle} {part.key} {name}"
    )


def _odd_import(rng, system, folder):
    data = save(rng.choice([name for name in SAVES if system_of(name) == system]))
    leaves = [path for path, value in places(data) if not isinstance(value, dict | list)]
    for path in rng.sample(leaves, rng.randint(0, 8)):
        data = changed(data, path, rng.choice(ODD_VALUES))
    return f"{rng.choice(['import', 'reimport'])} {written(folder, data)}"


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_random_play_and_imports_leave_nothing_for_check(system, seed, tmp_path):
    rng, folder = random.Random(seed), sample_copy(system, tmp_path)
    with closing(open_table(folder, dice=RandomDice(seed))) as table:
        for _ in range(ROUNDS):
            for _ in range(LINES_A_ROUND):
                seat, chance = rng.choice([STORYTELLER] * 8 + players(table)), rng.random()
                if chance < 0.1 and system in map(system_of, SAVES):
                    line = _odd_import(rng, system, tmp_path)
                elif chance < 0.25 and table.view(seat).cast:
                    line = _near_miss(rng, table.view(seat))
                else:
                    line = random_line(rng, table.view(seat))
                attempt(table, seat, line)
            table.flush()
            assert list(map(str, check_chronicle(folder))) == []
        state = table.state
    with closing(open_table(folder, read_only=True)) as table:
        assert table.state == state


def test_a_doubtful_name_is_pointed_out_when_it_is_given_and_one_written_by_hand_by_check(tmp_path):
    folder = sample_copy("v5", tmp_path)
    (folder / "characters/ann.toml").write_text('name = "Ann"\nweapons = ["zapper"]\n')
    with closing(open_table(folder)) as table:
        assert "Did you mean Beautiful?" in table.run(STORYTELLER, "add ann advantage Beautifull").replies[-1]
    (problem,) = check_chronicle(folder)
    assert "“zapper” is not in the weapons table" in problem.message


def test_an_encounter_that_play_leaves_unplayable_is_pointed_out_then(tmp_path):
    folder = sample_copy("v5", tmp_path)
    with closing(open_table(folder)) as table:
        prepared = table.state["table"]["encounters"]
        assert "cannot be played" in table.run(STORYTELLER, "retire rook").entry.text
        assert table.entry_view(players(table)[0], table.log.get(table.log.last_id)) is None
        table.flush()
        assert check_chronicle(folder) == []
        table.run(STORYTELLER, "restore rook")
        assert table.state["table"]["encounters"] == prepared
