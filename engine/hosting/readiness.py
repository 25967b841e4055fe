"""What is put off for a quick start, done before guests come, since its first use would keep them all waiting."""

from __future__ import annotations

import pkgutil
from collections.abc import Iterator
from importlib import import_module

from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems.framework.clock import look_ahead
from gloaming.engine.table.table import Table
from gloaming.engine.table.views.pages import notebook_of
from gloaming.engine.table.views.prose import blocks_of
from gloaming.engine.table.views.reference import gather_reference, reference_tables, searched_text

_LOADED_LATE = (
    "chronicle",
    "hosting",
    "importers",
    "simulator",
    "systems.shared_commands",
    "systems.framework",
    "table",
)


def import_all(package: str) -> None:
    for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
        import_module(module.name)


def load_code(table: Table) -> None:
    for package in (*_LOADED_LATE, f"systems.{table.system.key}"):
        import_all(f"gloaming.engine.{package}")
    list(blocks_of("A page", []))
    for name in table.tables.names:
        table.tables[name].rows  # noqa: B018 - asking reads its file


def read_ahead(table: Table) -> Iterator[object]:
    """What grows with the chronicle and its packs, in small steps."""
    yield from table.history.gather_all()
    play = table.draft(STORYTELLER, rehearsal=True)
    yield from gather_reference(play)
    for page in reference_tables(play):
        for row in page.rows:
            yield searched_text(page.title, row)
    if not table.is_starting:
        yield notebook_of(play).rows
        yield notebook_of(play).search("")
    for who in play.cast():
        look_ahead(play, who)
        yield None
