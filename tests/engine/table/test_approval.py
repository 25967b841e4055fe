import pytest

from gloaming.engine.model.seat import STORYTELLER, Seat
from gloaming.engine.systems import SYSTEMS
from support import Game

every_system = pytest.mark.parametrize("system", SYSTEMS)


def table_of(system="v5", **rules):
    return Game(system, rules=rules, mara="player = 'sam'", wen="player = 'kit'", rook="hidden = false")


def allow(game, answer="allow"):
    game.play(game.view().prompts[0].line_for(answer))


def sheet(game):
    return game.table.state["characters/mara"]


@every_system
def test_an_edit_waits_and_then_does_what_it_would_have_done(system):
    free, held = table_of(system), table_of(system, approve_edits=True)
    trait = next(field.label for field in free.who("mara").fields if field.rolls)
    for line in [f"set mara {trait} 2", "damage mara 2", "heal mara 1", f"add mara specialty {trait} Night work"]:
        before = sheet(held)
        free.play(line, seat="sam")
        held.play(line, seat="sam")
        assert sheet(held) == before
        allow(held)
        assert sheet(held) == sheet(free)


@every_system
def test_every_command_that_marks_or_gives_by_hand_is_an_edit(system):
    commands = table_of(system).table.catalogue.by_name
    by_hand = {"set", "add", "remove", "damage", "heal", "condition", "clear", "regain", "stain", "wound", "harm"}
    assert [name for name in by_hand & set(commands) if not commands[name].edits] == []


@pytest.mark.parametrize(
    "line", ["set mara hunger 0", "set mara clan Brujah", "add mara weapon axe", "coterie add haven 3", "stain mara 1"]
)
def test_a_declined_edit_changes_nothing_and_only_its_player_hears_of_it(line):
    game = table_of(approve_edits=True)
    before = game.table.state
    game.play(line, seat="sam")
    assert game.view("sam").prompts == []
    allow(game, "decline")
    assert {**game.table.state, "table": {}} == {**before, "table": {}}
    assert "coterie" not in game.table.state.get("table", {})
    assert game.view().prompts == []
    assert "Declined" in game.log("sam")
    assert game.log("kit") == ""


def test_the_question_says_what_would_change():
    game = table_of(approve_edits=True)
    game.play("set mara strength +2", seat="sam")
    assert game.view().prompts[0].text == "sam asks for: Mara: Strength 1 → 3"


@pytest.mark.parametrize(
    "line", ["set mara ambition Rule the docks", "add mara conviction Never lie", "mara: rouse dice 1", "tenet Be kind"]
)
def test_words_and_what_the_rules_do_need_no_approval(line):
    game = table_of(approve_edits=True)
    before = game.table.state
    game.play(line, seat="sam")
    assert game.view().prompts == []
    assert game.table.state != before


def test_a_player_ends_their_own_condition_but_not_the_storytellers():
    game = table_of(approve_edits=True)
    game.play("condition mara bleeding 3")
    game.play("condition mara prone", "clear mara prone", seat="sam")
    assert game.conditions("mara") == ["Bleeding"]
    assert game.view().prompts == []
    game.play("condition mara bleeding 1", "clear mara all", seat="sam")
    assert game.who("mara").condition("Bleeding").level == 3
    assert len(game.view().prompts) == 2


def test_a_wrong_edit_is_refused_at_once():
    game = table_of(approve_edits=True)
    assert "not your character" in game.refusal("set wen strength 2", "sam")
    assert "Only the Storyteller" in game.refusal("set mara player kit", "sam")


def test_a_new_character_is_made_freely_until_its_first_roll():
    game = table_of(approve_edits=True)
    game.play("create Nell player sam")
    game.play("set nell strength 4", "nell: strength", "set nell strength 5", seat="sam")
    assert game.who("nell").rating("strength") == 4
    assert len(game.view().prompts) == 1


@every_system
def test_players_can_be_kept_from_knowing_how_hurt_an_opponent_is(system):
    game = table_of(system, hide_wounds=True)
    game.play("damage rook 2", "heal rook 1", "damage mara 1")
    assert [row["hurt"] for row in game.shown("sam")["characters"]] == ["scratched", "unhurt", "standing"]
    assert [line for line in game.log("sam").splitlines() if "Rook" in line] == ["Rook is hit"]
    assert game.view().row("rook").hurt == "scratched"
    game.play("rule hide_wounds off")
    assert game.view("sam").row("rook").hurt == "scratched"


@every_system
@pytest.mark.parametrize("line", ["pause", "pause secret"])
def test_a_pause_is_the_same_whoever_calls_it(system, line):
    entries = []
    for seat in (Seat("sam", "player"), Seat("tv", "spectator"), STORYTELLER):
        game = table_of(system)
        game.table.run(seat, line)
        assert game.view("kit").is_paused
        entries.append(game.table.log.get(1))
    assert entries[0] == entries[1] == entries[2]
    assert "Only the Storyteller" in game.refusal("resume", "sam")
    game.play("resume")
    assert not game.view("kit").is_paused


def test_a_note_on_a_pause_names_nobody_and_a_secret_one_is_the_storytellers_alone():
    game = table_of()
    game.play("pause # five minutes", seat="sam")
    assert "five minutes" in game.log("kit")
    game.play("resume")
    game.play("pause secret # this scene upsets me", seat="sam")
    assert game.view("kit").is_paused
    assert "upsets" in game.log()
    assert "upsets" not in game.log("kit")
    assert "sam" not in repr([game.table.log.get(1), game.table.log.get(3)])


def test_a_character_brought_back_by_undo_is_not_made_anew():
    game = table_of(approve_edits=True)
    game.play("delete mara", "undo")
    game.play("set mara strength 4", seat="sam")
    assert game.who("mara").rating("strength") == 1
    assert len(game.view().prompts) == 1
