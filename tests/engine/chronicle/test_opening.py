import shutil
from contextlib import closing
from pathlib import Path

import pytest

from gloaming import sample_chronicles
from gloaming.engine.model.changes import Change
from gloaming.engine.model.errors import Refusal, StorageError
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems import SYSTEMS, load_system
from gloaming.engine.table.opening import Locked, check_chronicle, create_chronicle, edit_files, open_table
from gloaming.engine.table.shapes import SystemReader
from support.storage import MARA, edit, snapshot

SAM = Change("seats", ("seats", "#sam"), None, {"name": "sam", "role": "player", "passphrase": "secret hash"})


@pytest.fixture
def table(folder):
    with closing(open_table(folder)) as opened:
        yield opened


def last_words(table, seat=STORYTELLER):
    view = table.entry_view(seat, table.log.get(table.log.last_id))
    return view and view.text


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_new_chronicle_has_no_problems_and_its_house_rules_can_be_uncommented(tmp_path, system):
    create_chronicle(folder := tmp_path / "new/night market", system)
    assert open_table(folder, read_only=True).state == {
        "chronicle": {"format": 2, "title": "Night Market", "system": system}
    }
    rows = (folder / "chronicle.toml").read_text().split("\n")
    (folder / "chronicle.toml").write_text(
        "\n".join(row.lstrip("# ") if row.split()[2:3] == ["="] else row for row in rows)
    )
    table = open_table(folder, read_only=True)
    assert table.state["chronicle"]["house_rules"] == {rule.key: rule.default for rule in table.system.house_rules}
    assert check_chronicle(folder) == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_sample_has_no_problems(system):
    assert check_chronicle(Path(sample_chronicles.__file__).with_name(system)) == []


@pytest.mark.parametrize("key", SYSTEMS)
def test_a_chronicle_may_copy_any_stock_row(key):
    tables = load_system(key).tables({})
    chronicle = {"system": key, **{name: tables[name].rows for name in tables.names}}
    assert SystemReader(load_system(key))("chronicle", chronicle).findings == []


def test_a_chronicle_is_never_made_over_another(folder):
    before = snapshot(folder)
    with pytest.raises(StorageError, match="already has a chronicle"):
        create_chronicle(folder, "v5")
    assert snapshot(folder) == before


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('system = "v9"\nformat = 3', "chronicle.toml:2: This chronicle is in format 3"),
        ('system = "v9"', "chronicle.toml:1: “system” is “v9”. Write v5, v20"),
        ('title = "x"', "chronicle.toml:1: There is no system"),
        ('system = "v5"\ntitle = “x”', "chronicle.toml:2: These are curly quotes"),
        ('system = "v5"\n[house_rules]\nentered_dice = 7', "chronicle.toml:3: .* true or false"),
        ('system = "v5"\n[[weapons]]\nname = "axe"\ndamage = "much"', "chronicle.toml:4: .* whole number"),
        ('system = "v5"\n[[conditions]]\nuntil = "round"', "chronicle.toml:2: There is no name"),
        ('system = "v5"\n[[templates]]\nname = "Rat"\nhunger = 9', "chronicle.toml:4: .* from 0 to 5"),
    ],
)
def test_a_chronicle_that_cannot_be_read_is_refused_untouched(folder, text, message):
    (folder / "chronicle.toml").write_text(text)
    before = snapshot(folder)
    with pytest.raises(StorageError, match=message) as refusal:
        open_table(folder)
    assert [str(problem) for problem in check_chronicle(folder)] == [str(refusal.value)]
    assert snapshot(folder) == before


def test_a_folder_that_is_no_chronicle_is_refused(tmp_path):
    with pytest.raises(StorageError, match="there is no such folder"):
        open_table(tmp_path / "absent")


def test_play_goes_on_with_the_last_good_chronicle_file(table, folder):
    edit(folder / "chronicle.toml", "format = 2", "format = ")
    table.poll()
    table.run(STORYTELLER, "title Dusk")
    table.close()
    edit(folder / "chronicle.toml", "format = ", "format = = ")
    assert open_table(folder, read_only=True).state["chronicle"]["title"] == "Dusk"


def test_a_second_writer_is_refused_but_readers_and_invitations_are_not(table, folder):
    table.run(STORYTELLER, "set mara hunger 3")
    with pytest.raises(Locked, match=r"held by .* \(process \d+, since"):
        open_table(folder)
    reader = open_table(folder, read_only=True)
    assert reader.state == table.state
    assert check_chronicle(folder) == []
    with pytest.raises(Refusal, match="reading only"):
        reader.run(STORYTELLER, "say hello")
    edit_files(folder, [SAM])
    assert table.poll()
    assert table.seat("sam").role == "player"
    entry = table.log.get(table.log.last_id)
    assert entry.kind == "edit"
    assert entry.changes == (SAM._replace(position=0),)
    assert "seats sam added" in last_words(table)
    assert (folder / "seats.toml").stat().st_mode & 0o077 == 0


def test_editing_files_touches_none_if_one_is_broken(folder):
    (folder / "characters/mara.toml").write_text("name = ")
    before = snapshot(folder)
    with pytest.raises(StorageError, match=r"mara.toml:1"):
        edit_files(folder, [SAM, Change(MARA, ("player",), None, "sam")])
    assert snapshot(folder) == before


def test_a_hand_edit_is_hidden_from_players_and_can_be_undone(table, folder):
    table.run(STORYTELLER, "set rook player sam")
    edit(folder / "characters/mara.toml", "strength = 3", "strength = 5")
    table.poll()
    assert last_words(table, table.seat("sam")) is None
    table.run(STORYTELLER, "undo 2")
    table.flush()
    assert "strength = 3" in (folder / "characters/mara.toml").read_text()


def test_closing_takes_in_an_edit_that_no_poll_has_seen(table, folder):
    table.run(STORYTELLER, "set mara hunger 3")
    edit(file := folder / "characters/mara.toml", "strength = 3", "strength = 5")
    table.close()
    assert "hunger = 3" in file.read_text()
    assert "strength = 5" in file.read_text()


def test_a_fight_goes_on_when_a_combatants_file_is_removed(table, folder):
    table.run(STORYTELLER, "fight mara=5 rook=3")
    table.flush()
    (folder / "characters/mara.toml").unlink()
    table.poll()
    table.run(STORYTELLER, "next")
    assert table.state["table"]["fight"]["current"] == "rook"


def test_a_copy_taken_in_mid_play_opens_as_the_same_table(table, folder):
    for line in ("fight mara=5 rook=3", "mara: attack rook", "ask mara wits", "npc bouncer 5", "delete bouncer"):
        table.run(STORYTELLER, line)
    with closing(open_table(shutil.copytree(folder, folder.with_name("copy")))) as copy:
        assert (copy.state, list(copy.log.forwards())) == (table.state, list(table.log.forwards()))


@pytest.mark.parametrize(
    ("file", "text", "line", "remedy"),
    [
        ("chronicle.toml", 'system = "V5"\nentered_dice = false', 2, "Move it under [house_rules]"),
        ("chronicle.toml", 'system = "v5"\n[house_rules]\nentred_dice = false', 3, "Did you mean entered_dice?"),
        ("chronicle.toml", 'system = "v5"\n[house_rules]\nfree_pizza = true', 3, "not a house rule of v5"),
        ("seats.toml", '[[seats]]\nname = "sam"\nrole = "boss"', 3, "player, spectator or storyteller"),
        ("seats.toml", '[[seats]]\nname = "sam"\n[[seats]]\nname = "Sam"', 4, "twice"),
        ("seats.toml", '[[seats]]\nname = "Storyteller"', 1, 'role = "storyteller"'),
        ("table.toml", "[[notes]]\nid = 1", 1, "no text"),
        ("table.toml", "session = 0", 1, "from 1 to"),
        ("table.toml", '[fight]\ntrail = ["x"]', 2, "Remove it"),
        ("table.toml", '[[tasks]]\nid = 1\nname = "x"', 1, "no goal"),
        ("characters/rook.toml", 'name = "Rook"\n[health]\nsuperficial = 9', 2, "9 marks in 4 boxes"),
        ("characters/rook.toml", 'name = "Rook"\nkind = "mortal"\nhunger = 2', 3, "no effect for the kind mortal"),
    ],
)
def test_check_names_the_file_the_line_and_the_remedy(folder, file, text, line, remedy):
    (folder / file).write_text(text)
    (problem,) = check_chronicle(folder)
    assert (problem.file, problem.line) == (file, line)
    assert remedy in problem.message
