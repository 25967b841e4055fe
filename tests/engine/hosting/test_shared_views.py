import random

import pytest

from gloaming.engine.hosting.reading import EntryViews
from gloaming.engine.model.seat import STORYTELLER, Seat
from gloaming.engine.systems import SYSTEMS
from support import Game
from support.lines import attempt, players, random_line, sample_in_memory


def test_players_share_the_view_of_an_open_roll_but_not_of_a_whisper():
    game = Game("v5", ann="player = 'sam'", bob="player = 'kit'", cy="player = 'lee'")
    rolled, whispered = game.play("ann: 3").id, game.play("whisper kit the key", seat="sam").id
    views, kit, lee = EntryViews(game.table), game.seat("kit"), game.seat("lee")
    assert views.view(kit, rolled) is views.view(lee, rolled)
    assert views.view(kit, whispered) is not None
    assert views.view(lee, whispered) is None


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_shared_view_is_what_each_seat_would_have_been_given(system, tmp_path):
    table, rng = sample_in_memory(system, tmp_path), random.Random(20)
    seats = [*players(table), STORYTELLER, Seat("guest", "spectator")]
    for _ in range(150):
        seat = rng.choice(seats[:-1])
        attempt(table, seat, random_line(rng, table.view(seat)))
    views = EntryViews(table)
    assert table.log.last_id > 10
    for entry in table.log.forwards():
        for seat in seats:
            assert views.view(seat, entry.id) == table.entry_view(seat, entry)
