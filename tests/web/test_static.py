"""What can be known of the page's files without a browser."""

import re
import tomllib
from importlib.resources import files as package_files

import pytest

from gloaming.engine.systems import SYSTEMS
from gloaming.web import files

FILES = {path: file.data.decode() for path, file in files.read_files(files.FOLDER).items() if path != "/"}


def test_the_page_is_at_most_100_kb():
    assert sum(len(text.encode()) for text in FILES.values()) <= 100_000


@pytest.mark.parametrize(("selector", "theme"), [(":root", "gloaming"), ('[data-theme="light"]', "parchment")])
def test_the_page_has_the_apps_colours(selector, theme):
    rule = FILES["/frame.css"].partition(f"{selector} {{")[2].partition("}")[0]
    used = dict(re.findall(r"--(\w+): (#\w{6});", rule))
    colours = tomllib.loads((package_files("gloaming.themes") / f"{theme}.toml").read_text())["colours"]
    assert len(used) > 10
    assert used.items() <= colours.items()


def test_the_page_names_no_system():
    assert re.findall(rf"\b(?:{'|'.join(SYSTEMS)})\b", " ".join(FILES.values()).lower()) == []
