"""Slaking Hunger, in a fight or out of one."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.flags import grants
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_other
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.powers import largest_pool
from gloaming.engine.systems.v5 import grips, positioning
from gloaming.engine.systems.v5.blood import rouse_die
from gloaming.engine.systems.v5.command_groups import BLOOD, MAJOR, USING, row_of
from gloaming.engine.systems.v5.consequences import offer_complication
from gloaming.engine.systems.v5.defence import DEFENCE, WAITED, exchange
from gloaming.engine.systems.v5.drinking import QUALITY, drink_down
from gloaming.engine.systems.v5.health import DAMAGE
from gloaming.engine.systems.v5.hits import strike_back
from gloaming.engine.systems.v5.opposed import Challenge
from gloaming.engine.systems.v5.resonance import Taste, take_on
from gloaming.engine.systems.v5.sheet import MOST_HUNGER, VAMPIRE


def _human_drinks(play: Play) -> list[str]:
    return [row["name"] for row in play.tables["feeding"].rows if row["human"]]


def _gulped(who: Character, victim: Character, drink: Doc) -> Doc:
    """Where an effect sets how much a bite takes, it says what that does to the victim too."""
    if (gulp := who.value("gulp")) <= 0 or drink["kills"]:
        return drink
    return {**drink, "slakes": gulp // 2 if victim.is_vampire else gulp, **dict.fromkeys(DAMAGE, 0), "gulped": True}


def _check_helpless(play: Play, victim: Character, drink: Doc) -> None:
    if play.system.fight.is_out(victim):
        return
    if drink["kills"] and not victim.has("Pinned"):
        play.forbid(f"To be drained, {victim} must be Pinned or down.")
    if drink["aggravated"] and not any(map(victim.has, grips.HOLDS)):
        play.forbid(f"For so deep a drink, {victim} must be Held or down.")


@command(
    "feed",
    "Bite and drink: Strength + Brawl or Dexterity + Stealth at +1 difficulty, then a Rouse check",
    example="feed NAME sip",
    tags=("attack", "approach", "drinking"),
    key="f",
    kinds=VAMPIRE,
    **MAJOR,
)
def feed(
    play: Play,
    target: Character = arg.character(after=("on", "from")),
    drink: str = arg.choice(_human_drinks, default="safe", whole=True),
    defence: str = DEFENCE,
    slakes: int | None = arg.number(default=None, keyword="slake", high=MOST_HUNGER),
    pool: Request | None = USING,
    mods: Request = arg.mods(),
    quality: str = QUALITY,
    waited: int = WAITED,
) -> None:
    who, row = play.who, play.tables["feeding"].row(drink)
    if slakes is not None:
        play.require_authority("say how much a victim slakes")
    if grants(who, "open_vein", target):
        if defence or pool or mods != Request():
            raise Refusal(f"{target}'s blood comes to {who} with no roll, so there is nothing to add to the line.")
        drink_down(play, row, target, slakes, quality)
        return
    _check_helpless(play, target, row)
    # A bite is one of the things that a grapple's controller does with it.
    if grips.held_by(play, who) == target:
        grips.keep_grip(play, who)
    traits = pool or largest_pool(play, who, "strength + brawl", "dexterity + stealth")
    mine = positioning.attack_pool(play, target, traits, mods, label=f"Feed on {target}", tags=["close", "feed"])
    mine = mine.harder("feeding", 1, role="feeding")

    def against(answer: str) -> Invocation:
        return feed.by(
            who, target, drink=drink, defence=answer, slakes=slakes, pool=pool, mods=mods, quality=quality, waited=1
        )

    bite = Challenge(target, mine, against, f"{who} goes for {target}'s throat")
    if (result := exchange(play, bite, defence, waited=waited)) is None:
        return
    if result.roll.won:
        gained = 0 if rouse_die(play, who).won else 1
        wound = {**row, "superficial": row["superficial"] - result.soaked}
        drink_down(play, _gulped(who, target, wound), target, slakes, quality, gained=gained)
    else:
        play.tell(f"{who} gets no blood from {target}")
    strike_back(play, target, result)
    offer_complication(play, who, result.roll)


@command(
    "slake",
    "Drink with no roll: by the source and Blood Potency, or by a number",
    example="slake sip",
    tags=("drinking",),
    group=BLOOD,
    actor=True,
    kinds=VAMPIRE,
)
def slake(
    play: Play,
    drink: str = row_of("feeding", default="safe"),
    slakes: int | None = arg.number(default=None, high=MOST_HUNGER),
    victim: Character | None = arg.character(default=None, keyword="from", own=True),
    quality: str = QUALITY,
    resonance: str = arg.given(""),
    temperament: str = arg.given(""),
) -> None:
    if victim:
        check_other(play.who, victim)
    if play.fight_of(play.who) and not play.has_authority:
        play.forbid("In a fight, blood has to be taken: feed NAME")
    drink_down(play, play.tables["feeding"].row(drink), victim, slakes, quality, "willing")
    if temperament:
        take_on(play, play.who, Taste(resonance, temperament))
