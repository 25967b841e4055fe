"""Finding prey, by predator type and hunting ground."""

from __future__ import annotations

from contextlib import suppress

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.situation import Situation
from gloaming.engine.effects.slips import Unreadable
from gloaming.engine.effects.values import value_from
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Incomplete, Refusal
from gloaming.engine.model.text import sentence_case, with_article
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import ask_afresh, withdraw
from gloaming.engine.systems.v5 import opposed
from gloaming.engine.systems.v5.command_groups import BLOOD, USING, row_of
from gloaming.engine.systems.v5.drinking import ANIMAL, HUMAN, QUALITY, prey_of
from gloaming.engine.systems.v5.feeding import slake
from gloaming.engine.systems.v5.resonance import Taste, roll_taste
from gloaming.engine.systems.v5.sheet import VAMPIRE

PREY = "prey"


def _usual_pool(play: Play, who: Character, predator: Doc) -> Request:
    """The largest of its pools. One with a Background that the character lacks is no way for them to hunt."""
    pools = []
    for pool in predator.get("hunting", ()):
        with suppress(Refusal):
            pools.append(play.request(who, pool))
    if not pools:
        lack = f"{who} has no predator type"
        if predator:
            lack = f"{sentence_case(with_article(predator['name']))} has no usual way to hunt"
        raise Incomplete(f"{lack}. Name a pool, as in: using wits + streetwise")
    return max(pools, key=lambda pool: sum(map(who.rating, pool.traits)))


def _is_open_to(who: Character, ground: Doc) -> bool:
    return not ground["needs"] or who.rating(ground["needs"]) > 0


def _ground(play: Play, who: Character, named: str) -> Doc:
    grounds = play.tables["hunting_grounds"]
    if not named:
        usual = [row for row in grounds.rows if row["usual"] and _is_open_to(who, row)]
        if not usual:
            raise Incomplete("Name the hunting ground.")
        return usual[-1]
    row = grounds.row(named)
    if not _is_open_to(who, row):
        play.forbid(f"{who} has no {who.label(row['needs'])}, and so no {row['name']} to hunt in.")
    return row


def _difficulty(who: Character, ground: Doc) -> int:
    try:
        return max(1, value_from(ground["difficulty"]).of(Situation(who).read))
    except Unreadable as reason:
        raise Refusal(f"The difficulty of {ground['name']} {reason}.") from None


def _taste(play: Play, who: Character, prey: str) -> Taste:
    if prey not in (HUMAN, ANIMAL):
        return Taste()
    fixed = (row["name"] for row in play.tables["resonances"].rows if row["prey"] == prey)
    return roll_taste(play, who, next(fixed, ""))


@command(
    "hunt",
    "Find prey with your predator type's pool, at the ground's difficulty, and then drink",
    example="prowl slums",
    aliases=("prowl",),
    group=BLOOD,
    actor=True,
    kinds=VAMPIRE,
)
def hunt(
    play: Play,
    ground: str = row_of("hunting_grounds", default="", after=("in",)),
    drink: str = row_of("feeding", default="", whole=True),
    quality: str = QUALITY,
    pool: Request | None = USING,
    mods: Request = arg.mods(),
) -> None:
    who, drinks = play.who, play.tables["feeding"]
    if play.fight_of(who):
        play.forbid("Nobody hunts in the middle of a fight. Take the blood with: feed NAME")
    predator = play.tables["predator_types"].find(who.text("predator_type")) or {}
    is_unplaced = not ground and (mods.difficulty is not None or mods.numbers)
    place = _ground(play, who, ground)
    label = "Hunt" if is_unplaced else f"Hunt · {place['name']}"
    mine = play.pool(who, pool or _usual_pool(play, who, predator), mods, label=label, tags=["hunt"])
    opposed.check_not_eased(play, mine, min(opposed.STANDARD_DIFFICULTY, _difficulty(who, place)))
    withdraw(play, PREY, who)
    if not opposed.roll_unopposed(play, mine, _difficulty(who, place)).won:
        play.confide(who, f"{who} finds no blood", tone="bad")
        return
    prey = prey_of(drinks.row(drink)) if drink else predator.get("prey", HUMAN)
    taste = _taste(play, who, prey)
    offered = [row for row in drinks.rows if prey_of(row) == prey and not row["needs"]]
    names = [drink] if drink else [row["name"] for row in sorted(offered, key=lambda row: not row["usual"])]
    if len(names) == 1:
        slake(play, names[0], quality=quality, resonance=taste.resonance, temperament=taste.temperament)
        return
    answers = {
        name: slake.by(who, name, quality=quality, resonance=taste.resonance, temperament=taste.temperament)
        for name in names
    }
    ask_afresh(play, who, PREY, f"{who} has found prey. How much is drunk?", {**answers, "none": None})
