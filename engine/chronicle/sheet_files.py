"""Which file holds which sheet. An id is the name that its file first had, and outlasts any renaming of the file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from itertools import count

from gloaming.engine.model.documents import CHARACTERS, Doc
from gloaming.engine.model.text import file_stem, fold


class SheetFiles:
    """Knows which file holds each sheet.

    `moved` has each document whose file has another name, and that name less `.toml`.
    """

    def __init__(self, moved: Mapping[str, str]) -> None:
        self.moved = dict(moved)

    def home_of(self, name: str) -> str:
        return self.moved.get(name, name)

    def move(self, name: str, home: str) -> None:
        self.moved = {other: place for other, place in self.moved.items() if other != name and place != home}
        if home != name:
            self.moved[name] = home

    def documents(self, homes: list[str]) -> list[str]:
        """The document in each of these files. A new file may have a name that is still another's id."""
        if not self.moved:
            return homes
        for home in sorted(self.moved.keys() & set(homes) - set(self.moved.values())):
            if self.moved[home] in homes:
                ids = (f"{home}-{number}" for number in count(2))
                self.move(next(name for name in ids if name not in homes and name not in self.moved), home)
            else:
                self.move(home, home)
        by_home = {home: name for name, home in self.moved.items()}
        return [by_home.get(home, home) for home in homes]


def renames(gone: Mapping[str, str], new: Mapping[str, str]) -> dict[str, str]:
    """Both give characters' names by document. Each new one with the one it was, unless the name is shared."""
    times = Counter(map(fold, [*gone.values(), *new.values()]))
    by_name = {fold(called): name for name, called in gone.items()}
    pairs = ((name, fold(called)) for name, called in new.items())
    return {name: by_name[called] for name, called in pairs if called in by_name and times[called] == 2}


def fitting_home(name: str, home: str, before: Doc | None, sheet: Doc | None) -> str:
    """Where the sheet of a numbered opponent belongs once it has another name. Any other stays at its `home`."""
    if not (sheet and name.startswith(CHARACTERS) and name[-1].isdecimal()) or sheet.get("player"):
        return home
    called, stem = fold(sheet["name"]), fold(home.removeprefix(CHARACTERS))
    keeps_its_file = fold(before["name"]) != stem if before else stem.startswith(called)
    if called == stem or keeps_its_file:
        return home
    if called == fold(name.removeprefix(CHARACTERS)):
        return name
    return CHARACTERS + file_stem(sheet["name"])
