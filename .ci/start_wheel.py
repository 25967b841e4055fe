"""Run beside an installed wheel, away from the checkout: the command, every system's sample and the app must work."""

import os
import shutil
import subprocess
from importlib.resources import files
from pathlib import Path

from terminal import Terminal, gloaming

from gloaming.engine.systems import SYSTEMS

os.environ.update({f"XDG_{name}_HOME": str(Path(name).resolve()) for name in ("CONFIG", "DATA", "CACHE", "STATE")})

for system in SYSTEMS:
    sample = shutil.copytree(files("gloaming.sample_chronicles") / system, system)
    subprocess.run(gloaming("check", sample), check=True, stdout=subprocess.DEVNULL)
    subprocess.run(gloaming("recap", sample, "--html"), check=True, stdout=subprocess.DEVNULL)
    with Terminal(gloaming("play", sample)) as terminal:
        terminal.wait_for(" LINE ")
        terminal.send("2d6+100 dice 3 4\r")
        terminal.wait_for("107")
print("The wheel starts outside the checkout.")
