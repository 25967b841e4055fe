"""The subcommand that simulates a fight. It only reads the chronicle, and so works while that is open."""

from __future__ import annotations

import sys
import time
from argparse import Namespace
from contextlib import closing

from gloaming.engine.simulator.worker_pool import WorkerPool
from gloaming.tui.cli.output import print_json, print_text

_SECONDS_BETWEEN_LINES = 0.25


def simulate(args: Namespace) -> int:
    # The other processes load the rules while this one does.
    with closing(WorkerPool()) as workers:
        from gloaming.engine.simulator import wording
        from gloaming.engine.simulator.running import Simulation, new_seed
        from gloaming.engine.simulator.setup import set_up
        from gloaming.tui.cli.chronicles import seated

        with seated(args, read_only=True) as (table, seat):
            setup = set_up(table.draft(seat), " ".join(args.words))
        seed, due, shown = new_seed() if args.seed is None else args.seed, 0.0, ""
        try:
            for estimate in Simulation(setup, workers, seed, args.runs).estimates():
                if estimate.is_done or time.monotonic() < due:
                    continue
                due = time.monotonic() + _SECONDS_BETWEEN_LINES
                if args.json:
                    print_json(wording.estimate_object(estimate))
                elif sys.stderr.isatty():
                    shown = wording.progress_line(estimate).ljust(len(shown))
                    print(shown, end="\r", file=sys.stderr, flush=True)
        finally:
            if shown:
                print(" " * len(shown), end="\r", file=sys.stderr, flush=True)
    if args.json:
        print_json(wording.estimate_object(estimate))
    else:
        print_text(wording.estimate_text(estimate))
    return 0
