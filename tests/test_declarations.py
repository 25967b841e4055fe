"""mypy holds a command's declaration to its handler, and one rule's call of another to both."""

import subprocess
import sys
from pathlib import Path

WRONG = """
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play

@command("shove", "")
def shove(
    play: Play,
    right: Character = arg.character(),
    yards: str = arg.number(),  # wrong
    ally: Character = arg.character(default=None),  # wrong
    crowd: Character = arg.characters(),  # wrong
) -> None:
    shove(play, right=3)  # wrong
    shove.by(None, rihgt=right)  # wrong
"""


def test_mypy_finds_each_mismatch(tmp_path):
    (file := tmp_path / "wrong.py").write_text(WRONG)
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", file], cwd=Path(__file__).parents[1], capture_output=True, text=True, check=False
    )
    found = {int(line.split(":")[1]) for line in checked.stdout.splitlines() if ": error:" in line}
    assert found == {number for number, line in enumerate(WRONG.splitlines(), 1) if line.endswith("# wrong")}
