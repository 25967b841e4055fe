"""One playable chronicle for each rule system. A sample is only ever played as a copy."""

from __future__ import annotations

import tomllib
from itertools import count
from pathlib import Path
from typing import NamedTuple

from gloaming.engine.model.errors import StorageError
from gloaming.engine.model.text import words_of
from gloaming.engine.systems import SYSTEMS

FOLDER = Path(__file__).parent
TOUR = "tour.toml"


class Sample(NamedTuple):
    """A sample chronicle, as the start screen lists it."""

    system: str
    title: str
    about: str


def samples() -> list[Sample]:
    files = {system: FOLDER / system / "chronicle.toml" for system in SYSTEMS}
    docs = {system: tomllib.loads(file.read_text(encoding="utf-8")) for system, file in files.items() if file.is_file()}
    return [Sample(system, doc["title"], doc.get("about", "")) for system, doc in docs.items()]


def folder_for(parent: Path, title: str) -> Path:
    """Only the title's letters and digits reach the path."""
    return parent / ("-".join(words_of(title))[:48] or "chronicle")


def free_folder(parent: Path, title: str) -> Path:
    usual = folder_for(parent, title)
    numbered = (usual.with_name(f"{usual.name}-{number}") if number > 1 else usual for number in count(1))
    return next(folder for folder in numbered if not folder.exists())


def copy_sample(system: str, folder: Path) -> Path:
    """Into a folder that does not exist yet. The copy can be written to even where the installed files cannot."""
    source = FOLDER / system
    # `chronicle.toml` goes last, so a copy that is cut short is not taken for a chronicle.
    files = sorted({*source.rglob("*.toml")} - {source / TOUR}, key=lambda file: file.name == "chronicle.toml")
    try:
        folder.mkdir(parents=True)
        for file in *source.glob("notebook/**/*.md"), *files:
            target = folder / file.relative_to(source)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(file.read_bytes())
    except OSError as error:
        raise StorageError(f"The sample cannot be copied to {folder}: {error.strerror or error}.") from error
    return folder
