"""Made-up characters in other tools' shapes."""

import copy
import json
from pathlib import Path

from gloaming.engine.importers import read_character
from gloaming.engine.importers.values import parts_of
from gloaming.engine.systems import load_system

FOLDER = Path(__file__).parents[1] / "fixtures" / "imports"
SAVES = sorted(file.stem for file in FOLDER.glob("*.json"))


def save(name):
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))


def system_of(name):
    return "v20" if name.startswith("wod20") else "v5"


def imported(name, data=None):
    system = system_of(name)
    return read_character(data or save(name), "save.json", system, load_system(system).tables())


def places(value, path=()):
    """The address of every value, at any depth, with that value."""
    for key, inner in parts_of(value):
        yield (*path, key), inner
        yield from places(inner, (*path, key))


def changed(data, path, value):
    holder = whole = copy.deepcopy(data)
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    return whole


def written(folder, data, name="save.json"):
    (folder / name).write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
    return folder / name
