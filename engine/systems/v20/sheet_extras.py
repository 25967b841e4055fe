"""What is worked out to be shown: the lines under a sheet, and the words beside a name."""

from __future__ import annotations

from gloaming.engine.model.gametime import clock_text
from gloaming.engine.model.text import label_of, signed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v20 import bonds, frenzy, guns, health, torpor
from gloaming.engine.systems.v20.derived_traits import PHYSICAL, row_of
from gloaming.engine.systems.v20.dice import describe_pool
from gloaming.engine.systems.v20.health import TORPOR
from gloaming.engine.systems.v20.pools import initiative_pool, moon_of


def sheet_extras(play: Play, who: Character) -> dict[str, str]:
    extras = {"Initiative": describe_pool(play.affected(initiative_pool(who)))}
    if who.kind == "werewolf":
        moon, difficulty = moon_of(play)
        extras["Moon"] = f"{moon}, Rage difficulty {difficulty}"
    if who.is_vampire and (clan := who.tables["clans"].find(who.text("clan"))):
        extras["Weakness"] = clan["weakness"]
    extras["Blood bonds"] = bonds.bonds_text(play, who)
    if who.has(TORPOR):
        extras[TORPOR] = torpor.outlook(who)
    if (due := who.recall(health.MENDING, 0)) > 0:
        extras["Mending"] = f"until {clock_text(due)}"
    for struggle, condition in frenzy.STRUGGLES.items():
        if successes := who.recall(struggle, 0):
            extras[f"Against {condition}"] = f"{successes} so far"
    return {label: text for label, text in extras.items() if text}


def states(who: Character, *, is_open: bool) -> list[str]:
    """The form, what blood has raised, and the shots that are left. A stranger in Homid looks like anyone else."""
    form = row_of(who, "form")["name"] if who.kind == "werewolf" else ""
    if not is_open:
        return [form] if form not in ("", who.field("form").default) else []
    boosts = (f"{label_of(key)[:3]} {signed(dots)}" for key in PHYSICAL if (dots := who.base(f"blood_{key}")))
    loads = (f"{gun['name']} {guns.shots_left(who, gun)}/{gun['shots']}" for gun in guns.part_spent(who))
    return [*filter(None, [form]), *boosts, *loads]
