"""No hidden name reaches a player through any pair of commands."""

import random

import pytest

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.views.objects import entry_object
from gloaming.engine.table.views.state_objects import sheet_object, table_object
from support.lines import at_peace, attempt, command_line, forked, players, sample_in_memory

CANARY = "zzyzx"
# With these the Storyteller gives a name away on purpose, or takes the character off the table.
TELLING = ("reveal", "set", "spawn", "delete", "rename", "assign")
FOLLOWING = ("undo", "redo", "extra 1", "diff 1", "reroll", "answer", "next", "reveal", "retry", "boost", "notes")


def seen_by(table, seat):
    view = table.view(seat)
    entries = filter(None, (table.entry_view(seat, entry) for entry in table.log.forwards()))
    log = [(entry, entry_object(table.system, entry)) for entry in entries]
    return repr(
        [table_object(view), view.fight, view.actions(), [sheet_object(view, who_id) for who_id in view.cast], log]
    )


def with_the_canary(rng, table, command, player):
    """The hidden character does it to the player's, or has it done to them. Nobody types the name as mere text."""
    view = table.view(STORYTELLER)
    words = command_line(rng, view, command).rpartition(": ")[2].split()
    handles = {view.row(who_id).handle for who_id in view.cast}
    doer, other = (CANARY, player) if rng.random() < 0.6 else (player, CANARY)
    named = [place for place, word in enumerate(words) if word in handles]
    if named and any(param.kind == "character" for param in command.params):
        words[named[0]] = other if command.actor else CANARY
    return f"{doer}: {' '.join(words)}"


@pytest.mark.parametrize("start", ["hidden", "hidden in the fight", "hidden afterwards"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_no_hidden_name_reaches_a_player(system, start, tmp_path):
    sample, rng, played = at_peace(sample_in_memory(system, tmp_path)), random.Random(11), 0
    seat = players(sample)[0]
    player = sample.view(seat).actor().handle
    kind = "vampire" if "vampire" in sample.system.schema.kinds else ""
    sample.run(STORYTELLER, f"create Zzyzx {kind}")
    sample.run(STORYTELLER, "reveal zzyzx" if start == "hidden afterwards" else "hide zzyzx")
    if start != "hidden":
        sample.run(STORYTELLER, f"fight {player}=9 zzyzx=5")
    sample.run(seat, "+1" if not sample.system.needs_terms else "3")
    for command in sample.view(STORYTELLER).commands:
        if command.local or command.name in TELLING or command.kind == "undo":
            continue
        table = forked(sample, rng.random())
        line = with_the_canary(rng, table, command, player).replace(": ", ": force ", 1)
        if isinstance(attempt(table, STORYTELLER, line), Refusal):
            continue
        played += 1
        attempt(table, STORYTELLER, "hide zzyzx")
        seen = []
        for second in rng.sample(FOLLOWING, 5):
            seen += [table.view(seat).preview(second), attempt(table, seat, second)]
        attempt(table, STORYTELLER, rng.choice([f"undo {sample.log.last_id + 1}", "zzyzx: extra", "answer"]))
        if table.view(STORYTELLER).character(CANARY).hidden:
            shown = repr(seen) + seen_by(table, seat)
            if start == "hidden afterwards":
                # What was written on the player's own sheet while the name was known stays theirs.
                shown = shown.replace("To Zzyzx", "")
            assert CANARY not in shown.lower(), (line, shown[max(0, shown.lower().find(CANARY) - 200) :][:260])
        assert "\\x02" not in seen_by(table, STORYTELLER) + repr(seen), line
    assert played > 20
