import sys

from gloaming.tui.cli import main

sys.exit(main())
