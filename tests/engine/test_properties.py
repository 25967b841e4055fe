"""What holds in every rule system, whatever is typed."""

import random
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.commands.items import holders
from gloaming.engine.table.opening import open_table
from gloaming.engine.table.views.state_objects import sheet_object, table_object
from support.lines import attempt, players, random_line, sample_copy, sample_in_memory

every_system = pytest.mark.parametrize("system", SYSTEMS)


class Evening(RuleBasedStateMachine):
    def __init__(self, system):
        super().__init__()
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = sample_copy(system, Path(self.scratch.name))
        self.table = open_table(self.folder, dice=RandomDice(1))
        self.start = self.table.state

    @rule(seed=st.integers(0, 2**32))
    def play_some_lines(self, seed):
        rng = random.Random(seed + self.table.log.last_id)
        for _ in range(12):
            seat = rng.choice([STORYTELLER] * 8 + players(self.table))
            attempt(self.table, seat, random_line(rng, self.table.view(seat), avoid=("undo", "redo")))

    @rule()
    def undo_and_redo(self):
        state = self.table.state
        if not isinstance(attempt(self.table, STORYTELLER, f"undo {self.table.log.last_id}"), Refusal):
            self.table.run(STORYTELLER, "redo")
        assert self.table.state == state

    @rule()
    def reopen(self):
        state, entries = self.table.state, list(self.table.log.forwards())
        self.table.close()
        self.table = open_table(self.folder, dice=RandomDice(len(entries)))
        assert self.table.state == state
        assert self.table.problems == []
        assert list(self.table.log.forwards()) == entries

    @invariant()
    def tracks_and_ratings_are_in_range(self):
        view = self.table.view(STORYTELLER)
        for who in view.play.cast():
            for key, spec in who.schema.tracks.items():
                assert all(who.get(key, kind, default=0) >= 0 for kind in spec.types)
                assert 0 <= who.track(key).filled <= who.track(key).boxes
            for field in who.fields:
                if field.style != "text" and (held := who.get(*field.path)) is not None:
                    assert held >= field.low, field.key
                    assert callable(field.high) or held <= field.high, field.key

    def teardown(self):
        with self.scratch, closing(self.table):
            for entry in list(self.table.log.backwards()):
                if (entry.changes or entry.link) and entry.kind != "undo":
                    self.table.run(STORYTELLER, f"undo {entry.id}")
            assert self.table.state == self.start


@every_system
def test_random_play_stays_in_range_reopens_the_same_and_undoes_to_the_start(system):
    # Shrinking would take minutes, and a seed shrinks to nothing more telling.
    quick = settings(max_examples=4, stateful_step_count=20, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Evening(system), settings=quick)


@every_system
def test_any_text_gives_a_result_or_our_own_error(system, tmp_path):
    table = sample_in_memory(system, tmp_path)
    view = table.view(STORYTELLER)
    words = [*(command.name for command in view.commands if not command.local), *view.cast, "dice", "got", "vs", "d"]
    pieces = st.sampled_from(words) | st.sampled_from(list('+-:@#.,="&*')) | st.integers(0, 300).map(str) | st.text()

    @settings(max_examples=200, phases=[Phase.generate])
    @given(st.lists(pieces, max_size=6), st.sampled_from([" ", ""]), st.sampled_from([STORYTELLER, *players(table)]))
    def check(parts, glue, seat):
        line, state = glue.join(parts), table.state
        assert isinstance(table.view(seat).preview(line).text, str)
        assert table.state is state
        if isinstance(attempt(table, seat, line), Refusal):
            assert table.state is state

    check()


CANARY = "zzyzx"
SECRETS = [
    "npc Zzyzx 6",
    "npc Watcher 4",
    "set watcher concept zzyzx",
    "set watcher notes zzyzx",
    "reveal watcher",
    "clock Zzyzx 6 secret",
    "note zzyzx",
    "whisper storyteller zzyzx",
    "nobody: 2d6 secret # zzyzx",
    # Late, and so out of the reach of a random `undo 2`.
    "hide zzyzx",
]
# With these the Storyteller could give a secret away on purpose.
TELLING = ("reveal", "set", "spawn", "share")


def all_that_is_seen(table, seat):
    view = table.view(seat)
    sheets = [(view.sheet(who_id), sheet_object(view, who_id)) for who_id in view.cast]
    return repr([table_object(view), view.fight, view.actions(), view.tasks, sheets])


@every_system
def test_no_secret_is_in_any_players_view(system, tmp_path):
    table, rng = sample_in_memory(system, tmp_path), random.Random(7)
    for line in SECRETS:
        table.run(STORYTELLER, line)
    with suppress(Refusal):
        table.run(STORYTELLER, "fight party watcher")
    table.run(STORYTELLER, "join zzyzx=3")
    for what in holders(table.view(STORYTELLER).character("watcher")):
        table.run(STORYTELLER, f"add watcher {what} Zzyzx {what}")
    seen = []
    for step in range(500):
        seat = rng.choice([STORYTELLER] * 4 + players(table))
        line = random_line(rng, table.view(seat), avoid=TELLING)
        if seat.is_storyteller:
            attempt(table, seat, line)
        else:
            seen += [table.view(seat).preview(text) for text in (line, f"{line} z")] + [attempt(table, seat, line)]
        if step % 20 == 0:
            seen += [all_that_is_seen(table, player) for player in players(table)]
    seen += [table.entry_view(player, entry) for player in players(table) for entry in table.log.forwards()]
    assert table.log.last_id > 100
    assert [text for text in map(repr, seen) if CANARY in text.lower()] == []
