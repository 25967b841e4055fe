"""The Feed Move: how much Hunger a meal slakes, and what becomes of the victim."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.coterie import blood, move_results, moves, ranges
from gloaming.engine.systems.coterie.health import DEAD, is_down
from gloaming.engine.systems.coterie.sheet import potency_row
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_other
from gloaming.engine.systems.framework.conditions import end_conditions, inflict
from gloaming.engine.systems.framework.harm import harm
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.triggers import moment_comes

_LIVE_PREY = ("human", "vampire")
_LEAD_INS = ("on", "from")


def _predator(who: Character) -> Doc:
    table = who.tables["predators"]
    return table.find(who.text("predator_type")) or table.defaults


def source_of(victim: Character) -> str:
    return "vampire" if victim.is_vampire else "human"


def _tags(source: str, depth: str) -> list[str]:
    """In a test, `vampire` is the bearer's own kind."""
    return [tag for tag in ("kindred" if source == "vampire" else source, depth) if tag]


def _slaked(who: Character, amount: int, source: str) -> int:
    predator = _predator(who)
    if predator["feeds_on"] and source not in predator["feeds_on"]:
        return 0
    if source == "animal" and not potency_row(who)["animals"]:
        return 0
    if source in _LIVE_PREY:
        return amount
    thin = amount if source in predator["stomachs"] else max(1, amount - 1)
    return max(0, thin - int(potency_row(who)["thin_blood"]))


def drink(
    play: Play, who: Character, amount: int, *, source: str = "human", depth: str = "", victim: Character | None = None
) -> None:
    """Slake Hunger, within the limits of Blood Potency. `depth` is `drain` or `kill`, which only live prey allows."""
    hunger, row = who.base("hunger"), potency_row(who)
    if source not in _LIVE_PREY:
        depth = ""
    least = max(0 if depth else row["drain_below"], 0 if depth == "kill" else row["kill_below"])
    wanted = hunger - _slaked(who, amount, source)
    blood.change_hunger(play, who, min(0, max(least, wanted) - hunger))
    if least and wanted < least:
        deed = "kill" if least == row["kill_below"] else "drain a victim"
        play.confide(who, f"{who} must {deed} to go below Hunger {least}")
    elif wanted == hunger:
        play.confide(who, f"That blood is too thin for {who}")
    if wanted < hunger:
        who.remember("fed", True)
    move_results.give(play, who, {"stains": move_results.amount_in(_predator(who)["stains"], source)})
    end_conditions(play, who, lambda held: "feed" in held.ended_by)
    moment_comes(play, who, "feeding", victim, tags=_tags(source, depth), amount=hunger - who.base("hunger"))


def _check_victim(play: Play, victim: Character, source: str, depth: str) -> None:
    check_other(play.who, victim)
    if source == "bag":
        raise Refusal("Name a victim or a bag, and not both.")
    ranges.check_reach(play, play.who, victim, "a bite", ranges.HAND)
    if depth and not (play.controls(victim) or is_down(victim)):
        play.forbid(f"To {depth} {victim} they must be down, or the Storyteller must play the line.")


def feed(
    play: Play,
    source: str = arg.choice((*_LIVE_PREY, "animal", "bag"), default="", after=_LEAD_INS),
    victim: Character | None = arg.character(default=None, after=_LEAD_INS),
    amount: int | None = arg.number(default=None, high=100),
    depth: str = arg.choice(("drain", "kill"), default="", whole=True),
    options: Request = moves.OPTIONS,
) -> None:
    """After a victim's name, `amount` is the most Hunger to slake. Otherwise it is a modifier, as in any Move."""
    if victim:
        _check_victim(play, victim, source, depth)
        if amount == 0:
            raise Refusal("Feed for at least 1 Hunger.")
    elif amount:
        options, amount = options._replace(modifiers=(*options.modifiers, amount)), None
    source = source or (source_of(victim) if victim else "human")
    made = moves.make(play, "Feed", options, at=victim, tags=_tags(source, depth))
    slakes = made.gives("slakes")
    # Whoever fails cannot stop in time.
    if amount and made.roll.won:
        slakes = min(slakes, amount)
    drink(play, play.who, slakes, source=source, depth=depth, victim=victim)
    if victim and depth == "kill":
        inflict(play, victim, DEAD)
    elif victim and depth and victim.track().empty:
        harm(play, victim, victim.track().empty, "superficial", cause="drained")
