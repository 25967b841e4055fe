"""The lines that the manual shows are played here, so that it cannot drift from the product."""

import re
import runpy
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pytest

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.opening import create_chronicle, open_table
from gloaming.tui.room import Room
from support.lines import sample_copy

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples(page):
    """Each `play` block of a sample, with the lines of any `text told` block that comes next."""
    blocks = re.findall(r"^```([^\n]*)\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
    for (label, lines), (next_label, next_lines) in pairwise([*blocks, ("", "")]):
        if label.startswith("play ") and label != "play pack":
            told = next_lines.splitlines() if next_label == "text told" else []
            yield label.removeprefix("play "), lines, told


def anchors(page):
    """What may follow the # in a link to the page, as GitHub makes it from each heading."""
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each link that stays in the repository."""
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text()):
        path, _, anchor = target.partition("#")
        file = page.parent / path if path else page
        yield file.resolve(), anchor


EXAMPLES = [
    pytest.param(*example, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, example in enumerate(examples(page), 1)
]


@pytest.mark.parametrize(("system", "lines", "told"), EXAMPLES)
def test_the_lines_in_the_manual_play(system, lines, told, tmp_path):
    logged = ""
    with closing(open_table(sample_copy(system, tmp_path), dice=RandomDice(1))) as table:
        Room(table)
        for line in filter(str.strip, lines.splitlines()):
            result = table.run(STORYTELLER, line)
            assert result.entry or result.replies != ("Nothing changed.",), line
            if result.entry:
                logged += f"{result.entry.text}\n"
    for line in told:
        assert line in logged


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_system_has_a_page_with_lines_to_try(system):
    assert f"```play {system}" in (ROOT / f"docs/systems/{system}.md").read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for file, anchor in links(page):
        assert file.exists()
        if anchor:
            assert anchor in anchors(file), file.name


def test_the_readme_lists_every_page():
    listed = {file for file, _ in links(ROOT / "README.md")}
    assert [page.name for page in PAGES[1:] if page.resolve() not in listed] == []


def test_the_command_reference_is_up_to_date():
    script = runpy.run_path(ROOT / "docs/make_reference.py")
    assert script["PAGE"].read_text() == script["page"](), "run: make docs"


def test_the_words_for_packs_are_up_to_date():
    script = runpy.run_path(ROOT / "docs/make_reference.py")
    assert script["PACKS"].read_text() == script["packs_page"](), "run: make docs"


def test_the_page_on_packs_builds_one_that_plays_as_it_shows(tmp_path):
    """Each `toml pack` block adds to one pack, and each line of a `text told` block is in what the last block told."""
    create_chronicle(tmp_path, "v5")
    (tmp_path / "packs").mkdir()
    blocks = re.findall(r"```(toml|play|text) ([\w./]+)\n(.*?)```", (ROOT / "docs/packs.md").read_text(), re.DOTALL)
    pack, told = "", ""
    with closing(open_table(tmp_path, dice=RandomDice(1))) as table:
        for form, name, text in blocks:
            if form == "toml":
                pack += f"{text}\n" if name == "pack" else ""
                file = tmp_path / ("packs/marsh.toml" if name == "pack" else name)
                file.write_text(pack if name == "pack" else text)
                table.poll()
                told = "\n".join(map(str, table.problems))
                if name == "packs/rain.toml":
                    file.unlink()
                    table.poll()
                assert table.problems == []
            elif form == "play":
                told = "\n".join(table.run(STORYTELLER, line).entry.text for line in text.splitlines())
            else:
                assert [line for line in text.splitlines() if line not in told] == [], told
    assert {form for form, _, _ in blocks} == {"toml", "play", "text"}
