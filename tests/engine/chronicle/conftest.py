import pytest

from support.storage import Store, make_chronicle


@pytest.fixture
def folder(tmp_path):
    return make_chronicle(tmp_path / "night market")


@pytest.fixture
def store(folder):
    opened = Store(folder)
    yield opened
    opened.crash()
