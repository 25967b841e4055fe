"""Play a scene of the V5 sample with seeded dice, and save each screen to docs/screenshots."""

import asyncio
import os
import re
import tempfile
import time
from itertools import count
from pathlib import Path

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.table.opening import open_table
from gloaming.sample_chronicles import copy_sample
from gloaming.tui.app import GloamingApp
from gloaming.tui.room import Room

FOLDER = Path(__file__).with_name("screenshots")
SIZE = (120, 40)
SEED = 394
FONTS = "DejaVu Sans Mono, Menlo, Cascadia Mono, monospace"
EVENING = 1_700_000_000 - 4400

SCENE = (
    "idris: charisma + persuasion diff 3 # talking down the night watchman",
    "juniper: rouse",
    "rook: wits + awareness secret # does he hear them?",
    "mara: say Somebody is breathing inside that van.",
    "clock Sirens 6",
    "tick Sirens 2",
    "fight rook=6 wen=5 mara=4 sparrow=3 juniper=3 brick=2 idris=1",
    "stakes The van, and the brother locked inside it",
    "rook: attack mara passive diff 2",
    "next",
    "wen: attack brick",
    "condition brick prone",
    "condition rook bleeding",
    "next",
    "mara: wits + awareness diff 3 # where are the keys?",
)
KEYS = {
    "combat": ["f3", "escape", "a"],
    "sheet": ["escape", "f2", "tab", "tab", "j", "space", "j", "j", "j", "j", "j", "j", "space", *"diff", "space", "3"],
    "log": ["escape", "f4", ":"],
}


def portable(picture: str, name: str) -> str:
    """With no font to fetch, no spaces for a viewer to drop, and no random id to make every run a change."""
    picture = re.sub(r"\s*@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    picture = picture.replace("Fira Code, monospace", FONTS).replace("<text ", '<text xml:space="preserve" ')
    return re.sub(r"terminal-\d+", name, picture)


async def photograph(room: Room) -> None:
    app = GloamingApp(room, colours="truecolor")
    async with app.run_test(size=SIZE) as pilot:
        for name, keys in KEYS.items():
            await pilot.press(*keys)
            picture = portable(app.export_screenshot(title="Gloaming", simplify=True), name)
            (FOLDER / f"{name}.svg").write_text(picture, encoding="utf-8")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            {f"XDG_{kind}_HOME": home for kind in ("CONFIG", "DATA", "CACHE", "STATE")}, HOME=home, TZ="UTC"
        )
        time.tzset()
        room = Room(open_table(copy_sample("v5", Path(home, "sample")), dice=RandomDice(SEED)))
        room.table.now = count(EVENING, 55).__next__
        FOLDER.mkdir(exist_ok=True)
        try:
            for line in SCENE:
                room.table.run(STORYTELLER, line)
            asyncio.run(photograph(room))
        finally:
            room.close()


if __name__ == "__main__":
    main()
