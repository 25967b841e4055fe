"""A search finds just what wording every entry would, in every system and for every seat."""

import random
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from gloaming.engine.chronicle import blocks, log
from gloaming.engine.dice.source import RandomDice
from gloaming.engine.model.seat import STORYTELLER, Seat
from gloaming.engine.model.text import words_of
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.opening import open_table
from gloaming.engine.table.views.search import Query, clues_of, search, words_to_find
from gloaming.tui.cli import main
from support.lines import attempt, players, random_line, sample_copy

OLD = Path(__file__).parents[2] / "fixtures/format-1"
SPEECH = ("Zoë met ÉLODIE in the Straße", "Борис ждёт", 'ﬁve = "dice = " {@mara}', "שָׁלוֹם in 1987", "東京 ☠")


def found(table, query, seat=STORYTELLER, *, newest_first=False):
    query = Query(words_to_find(query)) if isinstance(query, str) else query
    return [view.id for _, view in search(table, seat, query, newest_first=newest_first) if view]


def readable(table, seat):
    return list(filter(None, (table.entry_view(seat, entry) for entry in table.log.forwards())))


def play_at_random(table, rng, lines):
    for speech in SPEECH:
        table.run(STORYTELLER, f"say {speech}")
    for _ in range(lines):
        seat = rng.choice([STORYTELLER] * 6 + players(table))
        attempt(table, seat, random_line(rng, table.view(seat)))
    for option in table.system.options:
        attempt(table, STORYTELLER, f"roll 5 {option.word} {option.high}" if option.high else f"roll 5 {option.word}")


def require_every_word_to_be_found(table, seat):
    """Each word that an entry shows must get it through the sieve. Its parts then do too, being parts of the same."""
    holders = {}
    for view in readable(table, seat):
        for word in words_of(view.text):
            holders.setdefault(word, set()).add(view.id)
    assert len(holders) > 20
    list(table.history.gather_all())
    for word, ids in holders.items():
        sifted = table.log.sifted(list(clues_of(table, seat, Query((word,)))), newest_first=False)
        missed = ids - {entry.id for _, entry in sifted if entry}
        assert not missed, (word, table.entry_view(seat, table.log.get(min(missed))).text)
    return sorted(holders)


@pytest.mark.parametrize("system", SYSTEMS)
def test_random_play_is_searched_as_the_slow_way_would(tmp_path, system):
    rng = random.Random(19)
    with closing(open_table(sample_copy(system, tmp_path), dice=RandomDice(1))) as table:
        play_at_random(table, rng, 250)
        for seat in STORYTELLER, *players(table)[:1]:
            words, views = require_every_word_to_be_found(table, seat), readable(table, seat)
            for _ in range(25):
                parts = tuple(word[rng.randint(0, len(word) // 2) :] for word in rng.sample(words, rng.randint(0, 2)))
                who_id, kind = rng.choice(["", "", *table.view(seat).cast[:2]]), rng.choice(["", "", "roll", "change"])
                query = Query(parts, who_id, kind)
                assert found(table, query, seat) == [view.id for view in views if query.fits(view)], query


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_log_of_format_1_is_searched_too(tmp_path, system):
    table = open_table(shutil.copytree(OLD / system, tmp_path / system), read_only=True)
    for seat in STORYTELLER, Seat("guest", "spectator"):
        require_every_word_to_be_found(table, seat)


@pytest.fixture
def table(tmp_path):
    with closing(open_table(sample_copy("v5", tmp_path), dice=RandomDice(1))) as opened:
        yield opened


def play(table, *lines):
    return [table.run(STORYTELLER, line).entry.id for line in lines]


@pytest.mark.parametrize(
    ("sought", "place"), [("zoe elodie", 0), ("STRASSE", 0), ("бОРИС ждет", 1), ("five", 2), ("1987", 3), ("☠", 4)]
)
def test_case_and_accents_do_not_count(table, sought, place):
    ids = play(table, *(f"say {speech}" for speech in SPEECH))
    assert found(table, sought) == [ids[place]]


def test_a_player_finds_no_secret_until_it_is_revealed(table):
    roll, whisper, _ = play(table, "mara: wits secret # lantern", "whisper kit lantern", "npc Lantern 5")
    sam, kit = table.seat("sam"), table.seat("kit")
    assert len(found(table, "lantern")) == 3
    assert found(table, "lantern", kit) == [whisper]
    assert found(table, "lantern", table.seat("alex")) == []
    play(table, f"reveal {roll}")
    assert roll in found(table, "lantern", sam)


def test_a_revealed_roll_is_found_by_the_name_that_players_read(table):
    _, roll, *_ = play(table, "npc Shadow 5", "shadow: roll 5", "rename shadow Ezekiel", "reveal ezekiel")
    play(table, f"reveal {roll}")
    assert roll in found(table, "ezekiel", table.seat("sam"))
    assert roll not in found(table, "shadow", table.seat("sam"))


def test_only_the_likely_entries_are_parsed_across_blocks_and_files(table, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 128)
    lines = ["say a lantern", *["mara: wits+awareness"] * 20, "end session", *["say on"] * 20, "say two lanterns"]
    first, *_, last = play(table, *lines)
    reopened, parsed = open_table(table.path, read_only=True), []
    monkeypatch.setattr(log, "entry_from", lambda text, parse=log.entry_from: parsed.append(text) or parse(text))
    assert found(reopened, "lantern", newest_first=True) == [last, first]
    assert found(reopened, "storyteller line") == []
    assert len(parsed) <= 2


def test_the_command_line_searches_as_a_seat(table, capsys):
    play(table, "say the lantern", "end session", "whisper kit a Lantern", "say nothing")

    def lines(*flags):
        assert main(["log", str(table.path), "--search", "lantern", *flags]) == 0
        return capsys.readouterr().out.splitlines()

    assert [line.rpartition(": ")[2] for line in lines()] == ["the lantern", "a Lantern [secret]"]
    assert len(lines("--as", "sam")) == 1
    assert len(lines("--session", "2", "--json")) == 1
    with pytest.raises(SystemExit):
        main(["log", str(table.path), "--search", " "])
