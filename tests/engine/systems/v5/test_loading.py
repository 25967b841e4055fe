"""What a quick roll and the first screen can do without."""

import shutil
import subprocess
import sys

from support.imports import ROOT

OPEN_EVERY_SHEET = """
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.table.opening import open_table
view = open_table(sys.argv[1]).view(STORYTELLER)
for who in view.play.cast():
    view.sheet(who.id)
"""


def loaded_by(code, *arguments):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=True)
    return run.stdout.split()


def test_a_quick_roll_loads_no_effect_and_no_command():
    modules = loaded_by("from gloaming.tui.cli import main\nmain(['roll', '--system', 'v5', '7'])")
    assert [name for name in modules if ".effects" in name or name.endswith("v5.command_groups")] == []


def test_a_sheet_lists_its_powers_without_the_rules_for_using_them(tmp_path):
    folder = shutil.copytree(ROOT / "sample_chronicles/v5", tmp_path / "night")
    modules = loaded_by(OPEN_EVERY_SHEET, folder)
    assert "gloaming.engine.systems.v5.powers" in modules
    unneeded = ("v5.command_groups", "v5.blood", "v5.influence", "framework.steps", "framework.turns")
    assert [name for name in modules if name.endswith(unneeded)] == []
