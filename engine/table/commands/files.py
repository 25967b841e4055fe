"""Commands that read or write files on the host: imports and exports."""

from __future__ import annotations

import os
import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gloaming.engine.model import limits
from gloaming.engine.model.command import Command
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import key_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play

if TYPE_CHECKING:
    from gloaming.engine.model.work import Work
    from gloaming.engine.table.exports.sources import ExportSource

FILES = "Files"
EXPORTS = "exports"
_SUFFIXES = {".html": "html", ".htm": "html", ".md": "markdown", ".markdown": "markdown"}
_FORMAT = arg.choice(("html", "markdown"), default=None, whole=True)
_TO = arg.text(default="", keyword="to")
_QUOTED = re.compile(r"""["“'](.*)["”']""")


def typed_path(text: str) -> Path:
    """A path as it is typed, or as a terminal pastes a dropped file: in quotes, or with its spaces escaped."""
    if quoted := _QUOTED.fullmatch(text):
        text = quoted[1]
    elif os.sep == "/":
        text = re.sub(r"\\(\W)", r"\1", text)
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's own raises for an unknown user


def _file_and_name(text: str) -> tuple[Path, str]:
    before, _, name = text.rpartition(" as ")
    is_whole = _QUOTED.fullmatch(text) and not _QUOTED.fullmatch(before)
    if not before or is_whole or os.path.lexists(typed_path(text)):
        before, name = text, ""
    return typed_path(before.strip()), name.strip('"“” ')


@command(
    "import",
    "Add a character from a Progeny save or a Foundry actor; add “as NAME” to rename it",
    group=FILES,
    access="storyteller",
    local=True,
    previewed=False,
)
def import_from(play: Play, file: str = arg.text()) -> None:
    from gloaming.engine.table.importing import import_file

    path, name = _file_and_name(file)
    import_file(play, path, name, reimport.by(None, f'"{path.absolute()}"' + (f" as {name}" if name else "")))


@command(
    "reimport",
    "Bring a character up to date from a newer save, and keep the state of play; add “as NAME” to say whom",
    group=FILES,
    access="storyteller",
    local=True,
    previewed=False,
)
def reimport(play: Play, file: str = arg.text()) -> None:
    from gloaming.engine.table.importing import update_from_file

    update_from_file(play, *_file_and_name(file))


def _destinations(folder: Path, stem: str, form: str | None, file: str) -> dict[Path, str]:
    """Each file to write, with its format: both formats, unless one is named or the file's ending tells."""
    target = typed_path(file) if file else folder / EXPORTS
    if not file or os.path.isdir(target):  # noqa: PTH112 - Path's own raises for a name that is too long
        return {target / f"{stem}{end}": _SUFFIXES[end] for end in (".html", ".md") if form in (None, _SUFFIXES[end])}
    ending = _SUFFIXES.get(target.suffix.lower())
    if ending is None:
        raise Refusal("Export to a folder that exists, or to a file that ends in .html or .md.")
    if form not in (None, ending):
        raise Refusal(f"A file that ends in {target.suffix} is {ending}, not {form}.")
    return {target: ending}


def _write(play: Play, folder: Path, texts: dict[Path, str]) -> None:
    from gloaming.engine.table.exports.saving import check_replaceable, save_export

    for path in texts:
        check_replaceable(path)
    for path, text in texts.items():
        save_export(path, text, make_folder=path.parent == folder / EXPORTS)
        play.reply(f"Wrote {path.absolute()}")


def export_commands(table: ExportSource, folder: Path) -> list[Command]:
    """The commands that write into a chronicle's `folder`."""

    @command(
        "recap",
        "Write a session's recap as HTML and Markdown, for the players or the Storyteller; a guest reads it instead",
        example="recap storyteller html",
        group=FILES,
        previewed=False,
    )
    def recap(
        play: Play,
        session: int | None = arg.number(default=None, low=1, high=limits.NUMBER),
        edition: str = arg.choice(("players", "storyteller"), default="players", whole=True),
        form: str | None = _FORMAT,
        file: str = _TO,
    ) -> None:
        if edition == "storyteller":
            play.require_authority("write that edition")
        if play.seat.remote:
            if form or file:
                raise Refusal("That uses the host's files, so it works only at the host's own terminal. Read it: recap")
            from gloaming.engine.table.commands.notes import previously

            previously(play, session)
            return
        from gloaming.engine.table.views.sessions import check_session, session_last_played

        session = session or session_last_played(play)
        check_session(play, session)
        files = _destinations(folder, f"session-{session}-{edition}", form, file)
        play.report.work = write_recap(play, session, files, storyteller=edition == "storyteller")

    def write_recap(play: Play, session: int, files: dict[Path, str], *, storyteller: bool) -> Work[None]:
        from gloaming.engine.model.work import Progress, aside
        from gloaming.engine.table.exports import gathering_recap, writing_recap

        found = yield from gathering_recap(table, session, storyteller=storyteller)
        texts = {}
        for path, form in files.items():
            texts[path] = yield from writing_recap(found, html=form == "html")
        yield from aside(partial(_write, play, folder, texts), Progress("Saving the recap"))

    @command(
        "export",
        "Write a sheet as HTML and Markdown, fit to print, or the players' recap",
        example="export NAME",
        group=FILES,
        local=True,
        previewed=False,
    )
    def export(
        play: Play,
        who: Character | None = arg.character(default=None),
        as_recap: bool = arg.flag("recap"),
        form: str | None = _FORMAT,
        file: str = _TO,
    ) -> None:
        if as_recap:
            recap(play, form=form, file=file)
            return
        who = who or play.who
        from gloaming.engine.table.exports import sheet_text

        stem = "sheet-" + key_of(who.id).replace("_", "-")[:50]
        view, files = table.view(play.seat), _destinations(folder, stem, form, file)
        _write(play, folder, {path: sheet_text(view, who.id, html=form == "html") for path, form in files.items()})

    return [recap.command, export.command]
