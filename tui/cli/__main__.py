import sys

from gloaming.tui.cli import launch

sys.exit(launch())
