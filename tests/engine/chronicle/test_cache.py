import pytest

from gloaming.engine.chronicle import folder as folders
from gloaming.engine.chronicle.cache import WORTH_CACHING
from support.storage import MARA, Store, edit


@pytest.fixture
def parses(folder, tmp_path, monkeypatch):
    """The texts that have been parsed, in a chronicle with a large cast and a warm cache."""
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "cache")
    for number in range(WORTH_CACHING):
        (folder / f"characters/x{number}.toml").write_text(f'name = "X{number}"\nhungre = 1')
    (folder / "characters/x0.toml").write_text('name = "X0"\nborn = 1901-01-01')
    opened(folder)
    texts, parsed = [], folders.parsed
    monkeypatch.setattr(folders, "parsed", lambda text: texts.append(text) or parsed(text))
    return texts


def opened(folder, version="1"):
    store = Store(folder, read_only=True, cache_version=version)
    return store.state, store.problems


def test_only_changed_sheets_are_parsed_again(folder, parses):
    edit(folder / "characters/mara.toml", "hunger = 1", "hunger = 2")
    (folder / "characters/rook.toml").unlink()
    state, problems = opened(folder)
    assert len(parses) == 3, "chronicle.toml, the edited sheet and the one with a date"
    assert state[MARA]["hunger"] == 2
    assert (state, problems) == opened(folder, version="")


def test_another_version_reads_everything_again(folder, parses):
    opened(folder, version="2")
    assert len(parses) == WORTH_CACHING + 3


@pytest.mark.parametrize("spoil", [lambda data: data[:-9], lambda data: data.replace(b"Mara", b"Vera"), lambda _: b""])
def test_a_damaged_cache_is_ignored(folder, tmp_path, parses, spoil):
    (file,) = (tmp_path / "cache/sheets").iterdir()
    file.write_bytes(spoil(file.read_bytes()))
    assert opened(folder) == opened(folder, version="")
