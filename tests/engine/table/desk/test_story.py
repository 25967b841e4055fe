import pytest

from gloaming.engine.hosting.snapshot import Snapshot
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.commands.files import export_commands
from gloaming.engine.table.exports import recap_text
from support import Game
from support.notebook import SHEETS


@pytest.fixture
def game():
    return Game("v5", **SHEETS)


def story(game, session=None, seat=""):
    return Snapshot(game.view(seat)).story(session)


def told(game, session=None, seat=""):
    return {scene.name: [one.label for one in scene.moments] for scene in story(game, session, seat).chapters}


def test_it_tells_the_turning_points_by_scene_and_no_bookkeeping(game):
    game.play("scene The docks", "set mara strength 3", "mara: 5 diff 2 got 3", "mara: 5 diff 2 got 6 messy", "note x")
    game.play("fight mara=5 rook=3", "damage rook 20 aggravated", "end fight", "heal rook 1")
    game.play("scene The roof", "ines: frenzy fury 5 got 0", "ines: 4 diff 3 got 0 bestial", "undo", "mara: say Run")
    assert told(game, seat="sam") == {
        "The docks": ["Messy critical", "Fight", "Down", "Fight ends"],
        "The roof": ["Frenzied", "Mara Voss"],
    }
    assert story(game).scenes[0].moments[1].text == "Mara Voss against Rook"


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_system_tells_of_a_frenzy_and_of_going_down_once(system):
    game = Game(system, **SHEETS)
    frenzy = next(row for row in game.table.tables["conditions"].names if row.startswith("Frenz"))
    game.play(f"condition mara {frenzy}", "damage rook 30 aggravated", "force damage rook 1 aggravated")
    first, *rest = story(game, seat="sam").scenes[0].moments
    assert first.label == frenzy
    assert "Mara Voss" in first.text
    assert "Rook" in rest[0].text
    assert [one.text for one in rest[1:] if "goes down" in one.text] == []


def test_remorse_and_experience_after_the_end_belong_to_the_session_just_played(game):
    game.play("scene The docks", "mara: 5 diff 2 got 6 messy", "stain mara", "stain ines", "end session", "say Bye")
    game.play("mara: remorse dice 1 1", "award 3 for the docks", "raise mara brawl")
    assert story(game).session == 1
    assert [one.text for one in story(game).aftermath] == [
        "Mara Voss falls to Humanity 6",
        "Ines and Mara Voss earn 3 for the docks",
    ]
    game.play("scene The roof", "mara: 3 diff 2 got 0 bestial", "award mara 1")
    game.play(next(one for one in game.view("kit").prompts if "Remorse" in one.text).line_for("roll"), seat="kit")
    assert story(game).session == 2
    assert told(game, 1)["Aftermath"] == ["Remorse", "Experience", "Remorse"]
    assert told(game) == {
        "Between scenes": ["Storyteller"],
        "The roof": ["Bestial failure"],
        "Aftermath": ["Experience"],
    }
    assert "falls to Humanity 6" in recap_text(game.table, 1, storyteller=False, html=False)


@pytest.mark.parametrize(("system", "roll"), [("v20", "degeneration"), ("nwod", "sin 1"), ("coterie", "remorse")])
def test_each_games_own_reckoning_counts_as_remorse(system, roll):
    game = Game(system, **SHEETS)
    game.play("say Hello")
    if system == "coterie":
        game.play("stain mara")
    game.play("end session", f"mara: {roll}")
    assert story(game).session == 1
    assert "Mara Voss" in story(game).aftermath[0].text


def test_a_session_of_nothing_but_talk_counts_once_it_has_a_scene(game):
    game.play("mara: 3", "end session", "scene Elysium")
    assert story(game).session == 1
    game.play("mara: say Good evening")
    assert story(game).session == 2


def test_a_re_roll_is_told_as_it_came_out(game):
    game.play("set mara hunger 1", "mara: 3 diff 2 dice 2 2 1")
    assert told(game) == {"What happened": ["Bestial failure"]}
    game.play("mara: reroll 2 2 dice 10 10")
    assert told(game) == {"What happened": ["Critical"]}


def test_a_player_reads_nothing_of_the_hidden(game):
    game.play("scene The docks", "victor: 5 diff 2 got 6 messy # ambush", "victor: frenzy fury 5 got 0", "stain victor")
    game.play(
        "ines: 5 diff 2 got 6 messy secret", "whisper kit psst", "clock Doom 1 secret", "tick Doom", "award victor 2"
    )
    game.play("hide victor", "fight mara=3 victor=2", "damage victor 20 aggravated", "end fight", "stain rook")
    assert len(story(game).scenes[0].moments) >= 9
    assert told(game, seat="sam") == {"The docks": ["Fight", "Fight ends"]}
    assert not any(word in repr(story(game, seat="sam")) for word in ("ictor", "Ines", "Doom"))
    assert "ictor" not in repr(story(game).highlights(20))


def test_a_guest_who_types_recap_reads_it(game, tmp_path):
    game.table.add_commands(export_commands(game.table, tmp_path))
    game.play("say Hello")
    result = game.table.run(game.table.seat("sam", remote=True), "recap")
    assert result.opens == ("story", "1")
    assert "Hello" in result.replies[0]
    assert list(tmp_path.iterdir()) == []
