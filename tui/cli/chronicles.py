"""The subcommands that make, change or check a chronicle with no screen."""

from __future__ import annotations

import gc
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.model.seat import STORYTELLER, Seat
from gloaming.engine.model.text import counted
from gloaming.engine.table.opening import OpenTable, create_chronicle, examine_chronicle, open_table
from gloaming.tui.cli.dice import chosen_system
from gloaming.tui.cli.output import REFUSED, input_lines, print_result, print_text, warn


@contextmanager
def seated(args: Namespace, *, read_only: bool = False) -> Iterator[tuple[OpenTable, Seat]]:
    """The open table and the seat of `--as`. What is wrong with the files goes to the Storyteller's standard error."""
    dice = RandomDice(getattr(args, "seed", None))
    with closing(open_table(args.folder, dice=dice, read_only=read_only)) as table:
        seat = table.seat(args.seat) if getattr(args, "seat", None) else STORYTELLER
        for problem in table.problems if seat.is_storyteller else ():
            warn(problem)
        gc.enable()
        yield table, seat
    for notice in table.notices if seat.is_storyteller else ():
        warn(notice)


def new(args: Namespace) -> int:
    create_chronicle(args.new_folder, chosen_system(args), args.title, published=args.rules == "published")
    print_text(f"Made {args.new_folder}. Open it with: gloaming play {args.new_folder}")
    return 0


def run(args: Namespace) -> int:
    from gloaming.tui.room import Room

    with seated(args) as (table, seat):
        connection = Room(table).connect(seat)
        for line in args.words or input_lines():
            if not args.words:
                # Standard input may be a person, who can edit a file between two lines.
                table.poll()
            print_result(table.system, connection.run(line), as_json=args.json)
    return 0


def check(args: Namespace) -> int:
    gc.enable()
    problems, remarks = examine_chronicle(args.folder)
    notes = [f"Note: {remark}" for remark in remarks]
    print_text("\n".join([*map(str, problems), *notes, f"{counted(len(problems), 'problem')} found."]))
    return REFUSED if problems else 0


def import_file(args: Namespace) -> int:
    from gloaming.engine.table.importing import import_character

    with seated(args) as (table, _):
        print_result(table.system, import_character(table, args.file, args.name, update=args.update), as_json=False)
    return 0


def add_pack(args: Namespace) -> int:
    from gloaming.engine.table import packs

    gc.enable()
    added = packs.add_pack(args.folder, args.file, replace=args.replace)
    rows = ", ".join(f"{name} {number}" for name, number in added.rows.items())
    lines = [*map(str, added.problems)]
    lines.append(f"{added.file} is there already ({rows})." if added.was_there else f"Added {added.file} ({rows}).")
    if added.old_copy:
        lines.append(f"The pack that it replaces is kept as {added.old_copy}.")
    if added.problems:
        lines.append(f"{counted(len(added.problems), 'problem')} found. The rest of the pack works.")
    print_text("\n".join(lines))
    return 0
