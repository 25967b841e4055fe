import tomllib
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gloaming.engine.chronicle import blocks, log
from gloaming.engine.chronicle.entries import Damaged, entry_from, entry_text, fields_by_json
from gloaming.engine.chronicle.log import FileLog
from gloaming.engine.chronicle.log_check import log_problems
from gloaming.engine.model.changes import Change
from gloaming.engine.model.entry import Entry, Link, Named, Replay
from gloaming.engine.model.errors import StorageError
from gloaming.engine.model.events import Harm, Healing, Note, Speech
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.mentions import mention
from gloaming.engine.model.rolls import Die, Pool, Roll, Term
from support.storage import edit

HUNGER = Change("characters/mara", ("hunger",), 1, 2)
POOL = Pool(
    terms=(Term("Wits", 3, "mara", trait=True, role="wits"), Term("Pinned", -2), Term("Armour", -1, "", secret=True)),
    difficulty=(Term("", 2, trait=True),),
    options={"hunger": 1},
    tags=frozenset({"wits", "mental"}),
    who_id="mara",
    label="Wits",
    kind="check",
)
DICE = (Die(7, "hit"), Die(10, "critical", special=True), Die(1, shown="A♠ x"))
FULL = Entry(
    id=7,
    time=1_800_000_000,
    session=2,
    seat="sam",
    kind="roll",
    line='say "é\\" 夜',
    actor="mara",
    characters=("mara",),
    events=(
        Roll(POOL, DICE, 2, "success", True, 1, ("messy",), "Mara", "Wits", True, True, True, {"condition": "Prone"}),
        Roll(Pool(), (), 0, "failure", False),
        Note("open", "open"),
        Note(f"{{{mention('mara')}}} typed {{@mara}} at {mention('a}b')}", about=("mara",)),
        Harm("mara", 2, "superficial", "Health", 3, 5, "", "hurt", f"bitten by {mention('a}b')}"),
        Healing("mara", {"superficial": 1}, "Health", 4, 5),
        Speech("sam", "{@mara}", to="kit"),
        Note("secret", "someone", ("sam",), "dire"),
    ),
    changes=(HUNGER, Change("table", ("tasks", "#3"), None, {"id": 3, "x y": [1.5, False]}, 0)),
    note="why",
    audience=(),
    forced=True,
    link=Link("amend", 5),
    replay=Replay((HUNGER,)),
    cast={"mara": Named("Mara"), "a}b": Named("Rook", opponent=True, hidden=True)},
    invocations=(Invocation("attack", "mara", {"target": "rook", "mods": {"modifiers": [1], "text": "+1"}}, True),),
)


def talk(number, text="hello", session=1):
    link = Link("undo", number - 1) if number % 7 == 0 else None
    return Entry(number, 0, session, "st", "talk", events=(Note(text, text),), link=link)


def written(folder, entries):
    writer = FileLog(folder)
    for entry in entries:
        writer.append(entry)
    return FileLog(folder)


def test_every_field_of_an_entry_reads_back():
    assert entry_from(entry_text(FULL).encode()) == FULL


TEXTS = st.lists(st.sampled_from([*'a-1"\\,[]{}\n\0é', " = ", "time = 1", "\ntime = 1", " k = "]), max_size=5).map(
    "".join
)
VALUES = st.recursive(
    TEXTS | st.integers() | st.booleans() | st.floats(allow_nan=False, allow_infinity=False),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(TEXTS, inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=60)
@given(TEXTS, VALUES)
def test_the_quick_parser_agrees_with_the_toml_parser(line, value):
    text = entry_text(FULL._replace(line=line, changes=(HUNGER._replace(after=value),))).rstrip()
    assert [fields_by_json(text)] == tomllib.loads(text)["entry"]


@pytest.mark.parametrize("value", [date(1901, 2, 3), float("inf")])
def test_what_json_lacks_reads_back_too(value):
    entry = FULL._replace(changes=(HUNGER._replace(after=value),))
    assert entry_from(entry_text(entry).encode()) == entry


def test_a_replay_that_repeats_its_entry_is_not_written_twice():
    entry = FULL._replace(replay=Replay(FULL.changes))
    assert entry_text(entry).count('path = ["hunger"]') == 1
    assert entry_from(entry_text(entry).encode()) == entry


def test_an_entry_leaves_out_defaults():
    assert entry_text(talk(1)) == (
        '[[entry]]\nid = 1\ntime = 1970-01-01T00:00:00Z\nsession = 1\nseat = "st"\nkind = "talk"\n'
        'events = [\n  { text = "hello", public = true },\n]\nend = true\n'
    )


def test_text_cannot_pass_for_an_entry(tmp_path):
    forged = talk(1, 'x\nend = true\n\n[[entry]]\nid = 9\nlink = "undo 1"\n')
    reader = written(tmp_path, [forged])
    assert reader.last_id == 1
    assert list(reader.forwards()) == [forged]
    assert list(reader.links(1, 9)) == []


def test_escape_codes_in_a_log_are_dropped():
    assert entry_from(entry_text(talk(1, "a\x1b[2Jb")).encode()).events[0].text == "a[2Jb"


@pytest.mark.parametrize(("good", "bad"), [('"sam"', "3"), ('"roll"', '"x"'), ("7:hit", "7:x"), ('"Wits", 3', "3, 3")])
def test_an_entry_of_wrong_types_is_damaged(good, bad):
    with pytest.raises(Damaged):
        entry_from(entry_text(FULL).replace(good, bad).encode())


@pytest.mark.parametrize("block_bytes", [200, 16_384])
def test_any_entry_is_found_from_anywhere(tmp_path, monkeypatch, block_bytes):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", block_bytes)
    monkeypatch.setattr(log, "CACHED_ENTRIES", 4)
    entries = [talk(n, "x" * (9000 if n % 20 == 0 else n), 1 + n // 25) for n in range(1, 61)]
    reader = written(tmp_path, entries)
    assert [reader.get(n) for n in range(62)] == [None, *entries, None]
    for n in (0, 1, 20, 24, 25, 26, 60, 61):
        assert list(reader.backwards(n)) == entries[: max(0, n - 1)][::-1]
        assert list(reader.forwards(n)) == entries[n:]
    assert list(reader.links(8, 49)) == [(n, Link("undo", n - 1)) for n in range(14, 50, 7)]
    assert len(reader._entries) <= 4


def test_a_search_goes_on_between_appends(tmp_path, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 300)
    writer = written(tmp_path, map(talk, range(1, 21)))
    back, forth, seen = writer.backwards(), writer.forwards(), []
    for number in range(21, 41):
        seen.append((next(back).id, next(forth).id))
        writer.append(talk(number, session=number // 10))
    assert seen == [(21 - n, n) for n in range(1, 21)]
    assert [entry.id for entry in forth] == list(range(21, 41))
    assert [number for number, _ in writer.links(1, 40)] == [7, 14, 21, 28, 35]


def test_the_log_never_returns_to_an_earlier_sessions_file(tmp_path):
    written(tmp_path, [talk(1), talk(2, session=2), talk(3, session=1)])
    files = {file.name: tomllib.loads(file.read_text())["entry"] for file in (tmp_path / "log").iterdir()}
    assert {name: [row["id"] for row in rows] for name, rows in files.items()} == {
        "0001.toml": [1],
        "0002.toml": [2, 3],
    }


def test_an_entry_cut_anywhere_is_set_aside_whole(tmp_path):
    file, aside = tmp_path / "log/0001.toml", tmp_path / "log/0001.torn-1.txt"
    written(tmp_path, [talk(1)])
    first = file.read_bytes()
    written(tmp_path, [talk(2, "é")])
    both = file.read_bytes()
    for size in range(len(first) + 2, len(both) - 1):
        file.write_bytes(both[:size])
        writer = FileLog(tmp_path)
        assert writer.last_id == 1
        assert writer.get(2) is None
        assert writer.set_torn_entry_aside() == "log/0001.torn-1.txt"
        assert aside.read_bytes().strip() == both[len(first) : size].strip()
        aside.unlink()
        writer.append(talk(2, "again"))
        assert list(FileLog(tmp_path).forwards()) == [talk(1), talk(2, "again")]


@pytest.mark.parametrize("lost", [b"[[entry]]\nid = 2", b"second"])
def test_zeros_left_by_a_power_cut_cost_only_the_last_entry(tmp_path, lost):
    written(tmp_path, [talk(1), talk(2, "second")])
    file = tmp_path / "log/0001.toml"
    file.write_bytes(file.read_bytes().replace(lost, bytes(len(lost))))
    assert list(written(tmp_path, [talk(2, "again")]).forwards()) == [talk(1), talk(2, "again")]
    assert (tmp_path / "log/0001.torn-1.txt").exists()


def test_a_log_with_windows_line_ends_and_no_last_newline_goes_on(tmp_path):
    written(tmp_path, [talk(6), talk(7)])
    file = tmp_path / "log/0001.toml"
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n").rstrip())
    reader = written(tmp_path, [talk(8)])
    assert list(reader.forwards()) == [talk(6), talk(7), talk(8)]
    assert list(reader.links(1, 8)) == [(7, Link("undo", 6))]


def test_old_sessions_can_be_taken_away(tmp_path):
    written(tmp_path, [talk(1), talk(2, session=2)])
    (tmp_path / "log/0001.toml").unlink()
    reader = FileLog(tmp_path)
    assert reader.get(1) is None
    assert [entry.id for entry in reader.backwards()] == [2]
    assert list(log_problems(tmp_path)) == []


def test_a_damaged_entry_is_skipped_and_reported(tmp_path):
    written(tmp_path, [talk(1), talk(2, "oops"), talk(3)])
    edit(tmp_path / "log/0001.toml", '"oops"', "oops")
    assert [entry.id for entry in FileLog(tmp_path).backwards()] == [3, 1]
    assert [str(problem)[:36] for problem in log_problems(tmp_path)] == ["log/0001.toml:12: Entry 2 is damaged"]


def test_a_mended_typo_does_not_stop_the_log(tmp_path):
    writer = written(tmp_path, [talk(1, "helo")])
    edit(tmp_path / "log/0001.toml", "helo", "hello")
    writer.append(talk(2))
    assert list(writer.forwards()) == [talk(1), talk(2)]


def test_entries_from_another_writer_stop_this_one(tmp_path):
    writer = written(tmp_path, [talk(1)])
    written(tmp_path, [talk(2, "synced in")])
    with pytest.raises(StorageError, match="changed by another program"):
        writer.append(talk(2))
    assert FileLog(tmp_path).get(2) == talk(2, "synced in")
