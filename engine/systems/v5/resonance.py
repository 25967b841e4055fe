"""The Resonance of a victim's blood, and its temperament."""

from __future__ import annotations

from typing import NamedTuple

from gloaming.engine.model.errors import Refusal
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.conditions import end_conditions, inflict
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v5.command_groups import BLOOD, row_of
from gloaming.engine.systems.v5.random_tables import d10, row_at
from gloaming.engine.systems.v5.sheet import MOST_HUNGER, VAMPIRE


class Taste(NamedTuple):
    """The Resonance and the temperament of some blood, by the names of their rows. Most blood has neither."""

    resonance: str = ""
    temperament: str = ""

    @property
    def words(self) -> str:
        return f"{self.resonance}, {self.temperament}" if self.temperament else "no Resonance"


def roll_taste(play: Play, who: Character, resonance: str = "", temperament: str = "") -> Taste:
    """Whatever is not given is rolled: the temperament, with its second die, and then the Resonance."""
    faces, rows = [], play.tables["temperaments"].rows
    if not temperament:
        faces.append(d10(play, who, "Temperament"))
        row = row_at(rows, faces[-1])
        if row and row["again"]:
            faces.append(d10(play, who, "Temperament again"))
            row = row_at(rows, faces[-1], "again")
        temperament = row["name"] if row else ""
    if temperament and not resonance:
        faces.append(d10(play, who, "Resonance"))
        resonance = (row_at(play.tables["resonances"].rows, faces[-1]) or {}).get("name", "")
    taste = Taste(resonance, temperament) if resonance and temperament else Taste()
    if faces:
        play.confide(who, f"The blood: {taste.words} · d10 {', '.join(map(str, faces))}")
    return taste


def take_on(play: Play, who: Character, taste: Taste) -> None:
    rows = play.tables["temperaments"]
    if not taste.temperament:
        end_conditions(play, who, lambda held: any(held.name == row["condition"] for row in rows.rows))
        return
    row = rows.row(taste.temperament)
    inflict(play, who, row["condition"], way=taste.resonance)
    if row["reminder"]:
        play.confide(who, f"{who}: {row['reminder']}")


@command(
    "resonance",
    "Take on the Resonance of blood just drunk; whatever the line leaves out is rolled",
    example="resonance choleric intense",
    group=BLOOD,
    actor=True,
    kinds=VAMPIRE,
    edits=True,
)
def resonance(
    play: Play,
    humour: str = row_of("resonances", default=""),
    temperament: str = row_of("temperaments", default="", whole=True),
) -> None:
    if play.who.rating("hunger") >= MOST_HUNGER:
        raise Refusal("No Resonance lasts at Hunger 5. Feed first.")
    take_on(play, play.who, roll_taste(play, play.who, humour, temperament))
