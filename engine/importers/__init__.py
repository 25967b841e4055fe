"""Characters from other tools' files. Every value in a file is mapped, known to be irrelevant, or listed."""

from __future__ import annotations

import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gloaming.engine.importers import foundry, progeny, wod5e, wod20
from gloaming.engine.importers.finishing import CUT, checked, notes_with, why_nearly_empty
from gloaming.engine.importers.leftovers import IrrelevantPaths, Leaf, leaves, leftover_lines
from gloaming.engine.importers.sheet import NewSheet
from gloaming.engine.importers.values import Node
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import clean, listed
from gloaming.engine.sheet.tables import Tables


class Importer(NamedTuple):
    """Reads one other tool's files. `formats` names its files in `formats/`, which `read` gets as one document."""

    formats: tuple[str, ...]
    recognises: Callable[[Node], bool]
    read: Callable[[Node, Tables, Doc], NewSheet]
    identity: Callable[[Node], str]


IMPORTERS = (
    Importer(("progeny",), progeny.recognises, progeny.read, progeny.identity),
    Importer(("foundry", "wod20"), wod20.recognises, wod20.read, foundry.identity),
    Importer(("foundry", "wod5e"), wod5e.recognises, wod5e.read, foundry.identity),
)


class Imported(NamedTuple):
    """A sheet that was made from another tool's file, with an account of that file.

    `unmapped` has a line for all that has no place on the sheet, and `remarks` say how something was read.
    `identity` is the other tool's id for the character, if it has one.
    """

    source: str
    identity: str
    sheet: Doc
    unmapped: list[str]
    remarks: list[str]
    leaves: list[Leaf]


@cache
def _format(names: tuple[str, ...]) -> Doc:
    folder = Path(__file__).with_name("formats")
    docs = [tomllib.loads((folder / f"{name}.toml").read_text(encoding="utf-8")) for name in names]
    paths = (path for doc in docs for group in doc["irrelevant"] for path in group["paths"])
    return {**docs[-1], "irrelevant": IrrelevantPaths(paths)}


def _unknown(data: Doc, file: str) -> Refusal:
    if other := foundry.system_id(Node(data)):
        what = f"it is from Foundry's {other[:40]} system, and is no wod5e or WoD20 actor"
    else:
        keys = listed((f"“{clean(key)[:24]}”" for key in data), most=4)
        what = f"its keys are {keys}" if data else "it has no keys"
    return Refusal(
        f"{file} is not a character file that Gloaming knows: {what}. "
        "It reads Progeny saves, and Foundry wod5e and WoD20 actors."
    )


def read_character(data: Doc, file: str, system: str, tables: Tables) -> Imported:
    """For a chronicle of that system. A file that gives no character is refused with the cause."""
    root = Node(data)
    importer = next((one for one in IMPORTERS if one.recognises(root)), None)
    if importer is None:
        raise _unknown(data, file)
    known = _format(importer.formats)
    source = known["title"]
    if known["system"] != system:
        raise Refusal(f"{file} ({source}) is for {known['system']}, and this chronicle plays {system}.")
    sheet = importer.read(root, tables, known)
    if reason := why_nearly_empty(sheet):
        raise Refusal(
            f"{file} ({source}) would give a nearly empty sheet: {reason}. "
            "It may be a blank character, or in a shape that Gloaming does not know."
        )
    doc, misfits = checked(sheet)
    found = list(leaves(root, known["irrelevant"]))
    unmapped = [*leftover_lines(root, found), *misfits]
    if notes := notes_with("\n".join(sheet.paragraphs), source, unmapped):
        doc["notes"] = notes
    if CUT in notes:
        sheet.remarks.append("The file has more text than a sheet's notes can hold. They say where they were cut.")
    return Imported(source, importer.identity(root), doc, unmapped, list(dict.fromkeys(sheet.remarks)), found)
