"""The subcommands that only read a chronicle, and so work while it is open."""

from __future__ import annotations

import time
from argparse import Namespace
from collections.abc import Iterator

from gloaming.engine.model.seat import Seat
from gloaming.engine.table.table import Table
from gloaming.engine.table.views.log import EntryView
from gloaming.engine.table.views.objects import entry_object
from gloaming.engine.table.views.state_objects import sheet_object, table_object
from gloaming.tui.cli.chronicles import seated
from gloaming.tui.cli.output import print_json, print_text
from gloaming.tui.cli.plain import sheet_lines, table_lines


def show(args: Namespace) -> int:
    with seated(args, read_only=True) as (table, seat):
        view = table.view(seat)
        who_id = view.find(" ".join(args.words)) if args.words else ""
        if args.json:
            print_json(sheet_object(view, who_id) if who_id else table_object(view))
        else:
            sheet = view.sheet(who_id)
            print_text("\n".join(sheet_lines(sheet) if sheet else table_lines(view)))
    return 0


def _entries(table: Table, seat: Seat, args: Namespace) -> Iterator[EntryView | None]:
    if args.search is None:
        entries = (entry for entry in table.log.forwards() if args.session in (None, entry.session))
        return (table.entry_view(seat, entry) for entry in entries)
    from gloaming.engine.table.views.search import Query, search, words_to_find

    found = search(table, seat, Query(words_to_find(args.search)), newest_first=False)
    return (view for _, view in found if view and args.session in (None, view.session))


def log(args: Namespace) -> int:
    with seated(args, read_only=True) as (table, seat):
        for view in filter(None, _entries(table, seat, args)):
            if args.json:
                print_json(entry_object(table.system, view))
            else:
                stamp = f"{view.id:>4} {time.strftime('%Y-%m-%d %H:%M', time.localtime(view.time))}  "
                print_text(stamp + view.text.replace("\n", "\n" + " " * len(stamp)))
    return 0


def recap(args: Namespace) -> int:
    from gloaming.engine.table.exports import recap_text

    with seated(args, read_only=True) as (table, _):
        print_text(recap_text(table, args.session, storyteller=args.storyteller, html=args.html))
    return 0


def export(args: Namespace) -> int:
    from gloaming.engine.table.exports import sheet_text

    with seated(args, read_only=True) as (table, seat):
        view = table.view(seat)
        print_text(sheet_text(view, view.find(" ".join(args.words)), html=args.html))
    return 0


def stats(args: Namespace) -> int:
    from gloaming.engine.table.views.statistics import statistics
    from gloaming.engine.table.views.statistics_words import statistics_object, statistics_text

    with seated(args, read_only=True) as (table, seat):
        view = table.view(seat)
        found = statistics(view.play, view.find(" ".join(args.words)) if args.words else "", args.session)
        if args.json:
            print_json(statistics_object(found))
        else:
            print_text(statistics_text(found))
    return 0
