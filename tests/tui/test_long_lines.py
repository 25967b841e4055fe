"""A line that takes long is worked on between keys, and the other seats play meanwhile."""

import threading
from contextlib import closing

import pytest

from gloaming.engine.hosting import passphrases
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.model.work import finished
from gloaming.engine.table.opening import open_table
from gloaming.tui import workspace
from gloaming.tui.room import Room
from support.app import Sitting
from support.lines import sample_copy


@pytest.fixture
def room(tmp_path, monkeypatch):
    monkeypatch.setattr(workspace, "_SLICE_SECONDS", 0)
    with closing(Room(open_table(sample_copy("v5", tmp_path)))) as opened:
        for _ in range(40):
            opened.table.run(STORYTELLER, "mara: wits+awareness got 2")
        yield opened


def begin(sitting, line):
    sitting.shell.paste(line)
    sitting.press("enter", finish_jobs=False)
    sitting.workspace.advance()
    return sitting


def finish(sitting):
    while sitting.workspace.jobs:
        sitting.workspace.advance()
    return sitting


@pytest.mark.parametrize(
    ("line", "progress", "result"),
    [
        ("stats chronicle", "Counting… 20%", "40 rolls"),
        ("recap", "Reading session 1… 1%", "Wrote "),
        ("export recap", "Reading session 1… 1%", "Wrote "),
        ("previously", "Reading session 1… 1%", "Mara Voss"),
    ],
)
def test_it_shows_its_progress_while_another_seat_plays(room, line, progress, result):
    host = begin(Sitting(room), line)
    assert progress in host.text
    Sitting(room, "kit").enter("say meanwhile")
    assert room.table.log.last_id == 41
    assert result in finish(host).text
    assert progress.partition("…")[0] not in host.text


def test_progress_does_not_cover_a_later_refusal(room):
    host = begin(begin(Sitting(room), "stats"), "damage nobody 1")
    assert host.workspace.jobs
    assert "nobody" in host.workspace.message.text


def test_a_recap_that_cannot_be_saved_says_why(room):
    assert "no such folder" in Sitting(room, size=(200, 30)).enter("recap to /no/where.md").text


def test_a_passphrase_is_hashed_aside_and_later_keys_wait_their_turn(room, monkeypatch):
    may_go_on = threading.Event()
    monkeypatch.setattr(
        passphrases, "hashed", lambda words, slow=passphrases.hashed: may_go_on.wait(30) and slow(words)
    )
    host = begin(begin(Sitting(room), "invite zed"), "assign rook to zed")
    assert "Making a passphrase…" in host.text
    Sitting(room, "kit").enter("say meanwhile")
    may_go_on.set()
    finish(host)
    assert [entry.line for entry in room.table.log.forwards(40)] == [
        "say meanwhile",
        "invite zed",
        "assign rook to zed",
    ]
    passphrase = host.workspace.last_reply.partition("Passphrase: ")[2].split()[0]
    assert passphrases.matches(passphrase, room.table.state["seats"]["seats"][-1]["passphrase"])


def test_a_seat_that_is_dismissed_meanwhile_invites_nobody(room):
    connection = room.connect(STORYTELLER)
    work = connection.begin("invite zed").work
    next(work)
    connection.close()
    with pytest.raises(Refusal, match="no longer at the table"):
        finished(work)
    assert room.table.log.last_id == 40


def test_many_sheets_are_saved_a_few_at_a_time_and_a_crash_between_loses_none(room):
    table = room.table
    table.flush()
    table.run(STORYTELLER, "spawn 5 rook")
    assert not table.flush_for(0)
    assert open_table(table.path, read_only=True).state == table.state
    assert [table.flush_for(0) for _ in range(4)] == [False, False, False, True]


def test_a_frame_that_falls_due_before_the_news_does_not_draw_a_prompt_that_is_gone(room):
    host = Sitting(room).enter("set mara stains 2", "end session")
    assert host.workspace.news.prompts
    host.workspace.connection.listen(lambda: setattr(host.workspace, "is_stale", True))
    room.table.run(STORYTELLER, "undo")
    host.size = 100, 30
    assert "Remorse?" not in host.text
    assert not host.workspace.news.prompts


def test_a_late_reply_does_not_take_the_enter_of_the_line_being_typed(room):
    sitting = begin(Sitting(room), "stats")
    sitting.shell.paste("say still here")
    assert "That is ready" in finish(sitting).text
    assert "still here" in sitting.press("enter").text
    assert sitting.line == ""
    assert "Outcome" in sitting.workspace.last_reply
