import json

import pytest

from gloaming.engine.table.exports import recap_text, sheet_text
from gloaming.engine.table.views.notes import note_views
from support.desk import desk_game, replies


@pytest.fixture
def game():
    game = desk_game()
    game.play("scene The docks")
    return game


def notes_for(game, seat=""):
    return note_views(game.view(seat).play)


def all_that_reaches(game, seat):
    return "\n".join(
        [
            game.log(seat),
            replies(game, "notes", seat),
            json.dumps([game.shown(seat), game.sheet("mara", seat)]),
            *(sheet_text(game.view(seat), "mara", html=html) for html in (False, True)),
            *(recap_text(game.table, None, storyteller=False, html=html) for html in (False, True)),
        ]
    )


def test_a_note_is_kept_with_its_author_scene_and_session(game):
    game.play("note about rook He limps", seat="sam")
    assert game.table.state["notes"]["notes"] == [
        {"id": 2, "text": "He limps", "author": "sam", "about": "rook", "scene": "The docks", "session": 1}
    ]


@pytest.mark.parametrize("then", [[], ["undo"], ["undo", "redo"], ["erase 2"], ["erase 2", "undo"]])
@pytest.mark.parametrize("by", ["sam", ""])
def test_a_private_note_reaches_only_its_author_and_the_storyteller(game, then, by):
    game.play("note about mara xyzzy", seat="sam")
    for line in then:
        game.play("undo 2" if line == "undo" and not by and then[0] == "undo" else line, seat=by)
    assert "xyzzy" in game.log("sam")
    assert "xyzzy" in game.log()
    assert "xyzzy" not in all_that_reaches(game, "kit")
    assert "Note" not in game.log("kit")


@pytest.mark.parametrize("verb", ["share", "erase"])
def test_a_refusal_does_not_betray_that_a_private_note_exists(game, verb):
    before = game.refusal(f"{verb} 2", seat="kit")
    game.play("note xyzzy", seat="sam")
    assert game.refusal(f"{verb} 2", seat="kit") == before


def test_a_shared_note_is_read_by_all_and_erased_only_by_its_author(game):
    game.play("note The door is open", "share 2", seat="sam")
    (note,) = notes_for(game, "kit")
    assert note.open
    assert not note.mine
    assert replies(game, "notes", "kit") == "Note 2 · The docks · sam · shared: The door is open"
    assert "sam's" in game.refusal("erase 2", seat="kit")
    game.play("erase 2", seat="sam")
    assert notes_for(game) == []


def test_a_shared_note_on_a_hidden_character_waits_until_they_are_revealed(game):
    game.play("note shared about victor xyzzy")
    assert not {"xyzzy", "Victor"} & set(all_that_reaches(game, "sam").split())
    game.play("reveal victor")
    (note,) = notes_for(game, "sam")
    assert (note.id, note.subject, note.author, note.text) == (2, "Victor", "storyteller", "xyzzy")
    assert note.open
    assert "xyzzy" in replies(game, "notes victor", "sam")


def test_an_author_does_not_learn_the_new_name_of_a_hidden_subject(game):
    game.play("note about rook He limps", seat="sam")
    game.play("hide rook", "rename rook Prince", "share 2")
    assert "Prince" not in all_that_reaches(game, "sam")


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ('note "about the door"', "about the door"),
        ("note : shared blood", "shared blood"),
        ("note secret door # dice 3", "secret door # dice 3"),
        ("note Rook: a liar", "Rook: a liar"),
    ],
)
def test_a_notes_words_are_kept_as_typed(game, line, text):
    game.play(line)
    assert [(note.text, note.shared, note.about) for note in notes_for(game)] == [(text, False, "")]


def test_a_note_is_rewritten_only_by_its_author_and_stays_as_private_as_it_was(game):
    game.play("note about rook He limps", "rewrite 2 xyzzy", seat="sam")
    (note,) = notes_for(game, "sam")
    assert (note.id, note.about, note.author, note.text) == (2, "rook", "sam", "xyzzy")
    assert not note.shared
    assert "private" in replies(game, "notes", "sam")
    assert "xyzzy" not in all_that_reaches(game, "kit")
    game.play("undo", "share 2", seat="sam")
    assert "sam's" in game.refusal("rewrite 2 mine", seat="kit")
    assert [note.text for note in notes_for(game, "kit")] == ["He limps"]
