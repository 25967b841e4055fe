"""All that a connection hands out is plain data."""

import inspect
from collections.abc import Iterator, Mapping
from contextlib import closing

import pytest

from gloaming.engine.hosting.connection import Connection
from gloaming.engine.hosting.reading import SeatLog
from gloaming.engine.hosting.snapshot import Snapshot
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Offer
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.systems.framework.guidance import Option
from gloaming.engine.table.opening import open_table
from gloaming.engine.table.views.drafts import Draft
from gloaming.engine.table.views.search import Query
from gloaming.sample_chronicles import copy_sample
from gloaming.tui.room import Room
from support.app import room_of
from support.toy import toy_game

# These hand out nothing, or one of the other two, or the Storyteller's draft of a rule.
NOT_DATA = {"view", "log", "listen", "close", "nudge", "keep_place", "is_of", "rule_form", "rule_outcome", "rule_names"}
# The first keeps a draft of a page, and the second starts a Storyteller's other processes.
NOT_DATA |= {"keep_draft", "simulate"}
OWN_ARGUMENTS = {
    **{name: {"name": "Flyer"} for name in ("page", "page_excerpt", "writing")},
    "link_targets": {"start": ""},
    "offer_facts": {"offer": Option("Luck")},
}
MAY_REFUSE = {"writing", "link_targets", "encounters"}


def odd_types(value):
    if value is None or isinstance(value, str | int | float):
        return set()
    if isinstance(value, tuple | list | frozenset | Mapping | Iterator):
        items = value.items() if isinstance(value, Mapping) else value
        return set().union(*map(odd_types, items))
    return {type(value)}


def everything(source, arguments):
    """Each public attribute, and the result of each public method."""
    for name in sorted({name for name in dir(source) if not name.startswith("_")} - NOT_DATA):
        value = getattr(source, name)
        if callable(value):
            wanted, given = inspect.signature(value).parameters, arguments | OWN_ARGUMENTS.get(name, {})
            try:
                value = value(**{key: given[key] for key in wanted})
            except Refusal:
                if name not in MAY_REFUSE:
                    raise
                continue
        yield name, value


@pytest.mark.parametrize("is_storyteller", [False, True])
@pytest.mark.parametrize("system", SYSTEMS)
def test_nothing_that_a_connection_hands_out_reaches_the_table(system, is_storyteller, tmp_path):
    with closing(Room(open_table(copy_sample(system, tmp_path / "copy")))) as room:
        host = room.connect(STORYTELLER)
        who, pool = host.view.row(host.view.cast[0]), host.view.rules.example_rolls[1]
        for line in (*([] if host.view.is_fighting else ["fight party"]), f"ask {who.handle} {pool}", "note shared hi"):
            host.run(line)
        host.run("write Flyer: Come at midnight.")
        host.run("show Flyer")
        connection = host if is_storyteller else room.connect(room.table.seat(who.player))
        view, line = connection.view, f"{who.handle}: {pool}"
        arguments = {
            **dict.fromkeys(("character_id", "selected", "actor", "last"), who.id),
            **dict.fromkeys(("entry_id", "start", "step", "session"), 1),
            **{"line": line, "draft": Draft(command="roll", values={"pool": pool}, character=who.id), "html": True},
            **{"name": who.player, "table": "conditions", "every": True, "before": 9, "offer": Offer("luck", "")},
            **{"preview": view.preview(line), "prompt": view.prompts[0]},
            **{"writing": None, "words": "", "most": 3, "query": Query(("hi",))},
        }
        sources = connection, view, connection.log
        assert tuple(map(type, sources)) == (Connection, Snapshot, SeatLog)
        found = {name: odd_types(value) for source in sources for name, value in everything(source, arguments)}
    assert {name: types for name, types in found.items() if types} == {}
    assert {"sheet", "run", "controls", "search"} < found.keys()


def test_a_player_gets_nothing_of_the_storytellers():
    game = toy_game()
    sam, room = room_of(game).connect(game.seat("sam")), room_of(game)
    room.notices.append("A torn entry")
    assert sam.take_notices() == []
    assert room.notices == ["A torn entry"]
    assert "victor" not in [who.id for who in sam.view.members()] + sam.view.targets("mara")
    with pytest.raises(Refusal, match="Only the Storyteller"):
        sam.view.rule_form("condition", "Pinned")


def test_a_closed_connection_plays_nothing_and_hears_nothing():
    game, woken = toy_game(), []
    sam = room_of(game).connect(game.seat("sam"))
    sam.listen(lambda: woken.append(game.table.log.last_id))
    game.play("say one")
    sam.close()
    game.play("say two")
    assert woken == [0, 1]
    with pytest.raises(Refusal, match="no longer at the table"):
        sam.run("say three")


def test_the_view_tells_a_player_of_their_turn_and_their_likeliest_target():
    game = toy_game()
    sam = room_of(game).connect(game.seat("sam"))
    game.play("fight ines=6 mara=5 rook=3")
    assert sam.view.turn.acting == ""
    game.play("next")
    first = sam.view.turn
    assert first.acting == "Mara"
    assert sam.view.targets("mara") == ["rook", "ines", "mara"]
    assert sam.view.targets("mara", last="ines")[0] == "ines"
    game.play("next", "next", "next")
    assert sam.view.turn.acting == "Mara"
    assert sam.view.turn.mark != first.mark
