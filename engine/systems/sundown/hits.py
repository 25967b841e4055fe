"""What a hit does: the soak roll, and the wound that is left."""

from __future__ import annotations

import re
from functools import partial

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.harm import Hit
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import MINUTE
from gloaming.engine.model.rolls import Term
from gloaming.engine.model.text import counted
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.harm import harm
from gloaming.engine.systems.framework.hits import armour_dice, hit_of, land, tagged, unprotected
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.shared_commands.harm import HARM
from gloaming.engine.systems.sundown.dying import check_alive, die, start_dying
from gloaming.engine.systems.sundown.health import BOXES, DAMAGE_TYPES, layers_of
from gloaming.engine.systems.sundown.pools import PASSIVE, without_threshold
from gloaming.engine.systems.sundown.sheet import ARMOUR_KINDS, MATERIALS, POWER_SOURCES

DICE_PER_SURE_HIT = 3

# The tags of a hit that its soak roll has too. The rest say how the attacker strikes.
_SUBSTANCES = ("fire", "sunlight", "electricity", "bullet", "armourless", "weakness", *MATERIALS)
_SOAKED_WITH = {"against_willpower": "willpower", "against_intuition": "intuition"}
_PHANTOM_PAIN = "Phantom Pain"
_KIND = arg.choice(DAMAGE_TYPES, default="lethal", whole=True)
_SUBSTANCE = arg.choice(
    (*MATERIALS, "electricity"), default="", aliases=lambda play: {"wood": "wooden", "steel": "iron"}
)


def number_in(row: Doc, key: str) -> int:
    """The number that a cell starts with, as in `5-7`."""
    if found := re.match(r"\s*([0-9]{1,4})", str(row.get(key))):
        return int(found[1])
    raise Refusal(f"The row “{row['name']}” in this chronicle's tables needs a number for its {key}.")


def _take_illusory_wound(play: Play, who: Character, boxes: int, cause: str) -> None:
    """Normal marks that never run over into Lethal ones. A condition keeps count of them, and makes them fade."""
    track, held = who.track(), who.condition(_PHANTOM_PAIN)
    if boxes := min(boxes, track.boxes - layers_of(who, track).normal):
        harm(play, who, boxes, "normal", cause=cause)
        # An opponent's count of boxes is a secret.
        inflict(play, who, _PHANTOM_PAIN, level=boxes + (held.level if held else 0), secret=True)


def take_wound(play: Play, hit: Hit, unsoaked: int, kind: str) -> None:
    """The worst wound of the table that so much damage reaches. Ten boxes are the whole track, however long."""
    who, rows = hit.target, [row for row in play.tables["wounds"].rows if "boxes" in row]
    reached = [row for row in reversed(rows) if number_in(row, "unsoaked") <= unsoaked]
    if not reached:
        play.tell(f"{who} shrugs it off")
        return
    row = max(reached, key=partial(number_in, key="unsoaked"))
    boxes = max(row["boxes"], who.track().boxes if row["boxes"] >= BOXES else 0)
    cause = ", ".join(filter(None, [hit.cause, f"{row['name']} wound"]))
    if "illusory" in hit.tags:
        _take_illusory_wound(play, who, boxes, cause)
        return
    if row["kills"]:
        die(play, who)
    news = start_dying(play, who, row["dying_minutes"] * MINUTE) if row["dying_minutes"] > 0 else ""
    harm(play, who, boxes, kind, cause=cause)
    if news:
        play.tell(news, "dire")


def _tags_of(hit: Hit) -> set[str]:
    return {*tagged(hit).tags, *(hit.roll.pool.tags if hit.roll else ())}


def _soak_tags(hit: Hit, kind: str) -> list[str]:
    """Soak is a resistance test, so it is also one against the sorcery that dealt the hit."""
    of_hit = _tags_of(hit)
    tags = ["soak", PASSIVE, kind, *of_hit.intersection(_SUBSTANCES)]
    tags += [f"resist_{source}" for source in of_hit.intersection(POWER_SOURCES)]
    return [*tags, "blow"] if "melee" in of_hit else tags


def armour_against(hit: Hit) -> str:
    tags = _tags_of(hit)
    if "armourless" in tags:
        return ""
    if tags & {"fire", "sunlight"}:
        return "heat"
    return "ballistic" if tags & {"ballistic", "ranged", "bullet"} else "melee"


def soak(
    play: Play, hit: Hit, amount: int, kind: str, *, against: str, mods: Request | None = None, trade: int | None = None
) -> list[Term]:
    """`against` is the armour's rating that counts, if any. Without a `trade`, the standing answer decides."""
    if not amount:
        return []
    who, tags = hit.target, _soak_tags(hit, kind)
    pieces = [piece[against] for piece in who.items("armour") if against and not piece.get("stowed")]
    armour = armour_dice(play, hit, kind, Term("armour", max(pieces, default=0), who.id))
    attribute = next((trait for tag, trait in _SOAKED_WITH.items() if tag in hit.tags), "strength")
    traits = f"{attribute} + edge" if who.rating("edge") or who.flat_pool else attribute
    pool = play.pool(who, traits, mods, label="Soak", tags=tags, at=hit.attacker)
    pool = pool._replace(terms=(*pool.terms, *armour))
    most = max(0, min(sum(term.value for term in armour), pool.total // DICE_PER_SURE_HIT))
    if trade is None:
        trade = most if who.get("standing", "armour") == "trade" else 0
    if trade > most:
        play.forbid(f"{who} can trade for at most {counted(most, 'sure hit')}.")
    if trade:
        pool = pool.plus("traded", -DICE_PER_SURE_HIT * trade, who.id).having(sure=trade)
    return [Term("soak", -play.roll(without_threshold(pool)).successes)]


@command(
    "soak",
    "Soak damage that came from no attack, and take the wound that is left",
    example="soak 3 lethal melee",
    group=HARM,
    actor=True,
    even_down=True,
)
def soak_damage(
    play: Play,
    damage: int = arg.number(low=1, high=100),
    kind: str = _KIND,
    against: str = arg.choice(ARMOUR_KINDS, default="", whole=True),
    substance: str = _SUBSTANCE,
    trade: int | None = arg.number(default=None, keyword="trade", high=20),
    mods: Request = arg.mods(),
) -> None:
    check_alive(play, play.who)
    hit = hit_of(play.who, damage, kind, *filter(None, ["fire" if against == "heat" else against, substance]))
    land(play, hit, partial(soak, play, hit, against=against, mods=mods, trade=trade))


@command(
    "wound",
    "Take unsoaked damage: 1, 2, 3 and 4 fill 1, 3, 6 and 10 boxes",
    example="wound NAME 2 lethal",
    group=HARM,
    edits=True,
)
def wound(
    play: Play,
    targets: list[Character] = arg.characters(own=True),
    unsoaked: int = arg.number(low=1, high=100),
    kind: str = _KIND,
    substance: str = _SUBSTANCE,
) -> None:
    for who in targets:
        land(play, hit_of(who, unsoaked, kind, *filter(None, [substance])), unprotected)
