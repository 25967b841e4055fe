"""The shape of the codebase: imports run one way, and only the systems know their own names."""

import ast
import subprocess
import sys
import tomllib
from functools import cache
from pathlib import Path

import pytest

from gloaming.engine.systems import SYSTEMS
from support.imports import circles

ROOT = Path(__file__).parents[1]
MAY_IMPORT = {
    "model": set(),
    "dice": {"model"},
    "sheet": {"model", "dice"},
    "fight": {"model", "dice", "sheet"},
    "effects": {"model", "dice", "sheet", "fight"},
    "systems": {"model", "dice", "sheet", "fight", "effects"},
    "chronicle": {"model"},
    "importers": {"model", "sheet", "chronicle"},
    "table": {"model", "dice", "sheet", "fight", "effects", "systems", "chronicle", "importers"},
    "simulator": {"model", "dice", "sheet", "fight", "effects", "systems", "table"},
    "hosting": {"model", "dice", "sheet", "fight", "effects", "systems", "chronicle", "table", "simulator"},
}
# These open a chronicle and put the program together. All else in `tui` and `web` has only a seat's connection.
OPENERS = ("tui/cli/", "tui/app.py", "tui/room.py", "tui/servers.py", "tui/serving.py")
WHOLE_TABLE_TYPES = {"Table", "OpenTable", "open_table", "Character", "Play", "SeatView", "Entry", "Room", "BaseRoom"}
WHOLE_TABLE_PARTS = {"state", "play", "table", "room", "store", "catalogue"}


@cache
def nodes(folder):
    return [(file, node) for file in (ROOT / folder).rglob("*.py") for node in ast.walk(ast.parse(file.read_text()))]


def imported_by(code):
    return {name.split(".")[0] for name in modules_imported_by(code)}


def modules_imported_by(code):
    script = f"import sys\ntry:\n    {code}\nexcept SystemExit:\n    pass\nprint(*sys.modules)"
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    return output.splitlines()[-1].split()


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_imports_run_one_way(package):
    allowed = tuple(f"gloaming.engine.{other}" for other in {package, *MAY_IMPORT[package]})
    modules = {node.module for _, node in nodes(f"engine/{package}") if isinstance(node, ast.ImportFrom)}
    assert [
        name
        for name in modules
        if name.count(".") > 1 and name.startswith("gloaming.") and not name.startswith(allowed)
    ] == []


def test_no_modules_import_each_other_in_a_ring():
    """Imports inside functions and under `TYPE_CHECKING` count too."""
    # tests/engine/framework/test_imports.py holds the one exception to its two annotations.
    rings = [ring for ring in circles() if not all(".systems.framework." in module for module in ring)]
    assert not rings, "\n".join(f"These import each other in a ring: {', '.join(ring)}" for ring in rings)


@pytest.mark.parametrize("system", SYSTEMS)
def test_nothing_outside_a_system_names_it(system):
    registry = ROOT / "engine/systems/__init__.py"
    # V5 has coteries too, so there it is a word of the game.
    has_the_word = {"coterie": ROOT / "engine/systems/v5"}.get(system)
    found = [
        file.relative_to(ROOT)
        for file, node in nodes("engine") + nodes("tui") + nodes("web")
        if (getattr(node, "value", None) == system and has_the_word not in file.parents)
        or f"systems.{system}" in (getattr(node, "module", None) or "")
        if ROOT / "engine/systems" / system not in file.parents and file != registry
    ]
    assert found == []


def test_the_engine_imports_no_screen_or_network_code():
    modules = [
        ".".join(["gloaming", *file.relative_to(ROOT).with_suffix("").parts]) for file in ROOT.glob("engine/**/*.py")
    ]
    imported = imported_by(f"import {', '.join(name.removesuffix('.__init__') for name in modules)}")
    assert "gloaming" in imported
    assert imported.isdisjoint({"textual", "rich", "asyncssh", "websockets", "segno"})


def front_end_nodes():
    found = ((file.relative_to(ROOT).as_posix(), node) for file, node in nodes("tui") + nodes("web"))
    return [(file, node) for file, node in found if not file.startswith(OPENERS)]


def test_no_front_end_names_what_reaches_the_whole_table():
    imported = [
        (file, name.name)
        for file, node in front_end_nodes()
        if isinstance(node, ast.ImportFrom) and node.module.startswith("gloaming.")
        for name in node.names
    ]
    used = [(file, node.attr) for file, node in front_end_nodes() if isinstance(node, ast.Attribute)]
    assert [(file, name) for file, name in imported if name in WHOLE_TABLE_TYPES] == []
    assert [(file, name) for file, name in used if name in WHOLE_TABLE_PARTS] == []


def test_no_front_end_goes_behind_its_connection():
    found = [
        (file, ast.unparse(node))
        for file, node in front_end_nodes()
        if isinstance(node, ast.Attribute) and node.attr in ("_table", "_room", "_view", "_views")
        if ast.unparse(node.value) != "self"
    ]
    assert found == []


def test_the_web_server_needs_no_terminal_code():
    modules = modules_imported_by("import gloaming.web.server")
    assert "websockets" in modules
    assert [name for name in modules if name.startswith(("gloaming.tui", "textual", "rich", "asyncssh"))] == []


@pytest.mark.parametrize("words", [["roll", "5"], ["--help"], ["--version"]])
def test_quick_commands_import_nothing_heavy(words):
    imported = imported_by(f"from gloaming.tui.cli import main; main({words})")
    assert "gloaming" in imported
    assert imported.isdisjoint({"textual", "rich", "asyncssh", "tomlkit"})


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_quick_roll_loads_no_effects(system):
    modules = modules_imported_by(f"from gloaming.tui.cli import main; main(['roll', '--system', '{system}', '3'])")
    assert f"gloaming.engine.systems.{system}" in modules
    assert "gloaming.engine.effects" not in modules


def test_every_package_is_shipped():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    tops = ("engine", "tui", "web", "themes", "sample_chronicles")
    sources = [file for top in tops for file in (ROOT / top).rglob("*.py")]
    assert {".".join(["gloaming", *file.parent.relative_to(ROOT).parts]) for file in sources} == set(listed)


def test_no_rule_reads_how_its_command_is_being_played():
    """A preview, a late answer and an amendment run the same handler, which must not be able to tell."""
    private = {"authority", "report", "recorded", "answer_options", "replaying", "start"}
    found = [
        (file.name, node.attr)
        for system in (*SYSTEMS, "shared_commands")
        for file, node in nodes(f"engine/systems/{system}")
        if isinstance(node, ast.Attribute) and node.attr in private and ast.unparse(node.value) in ("play", "play.dice")
    ]
    assert found == []
