"""Spending and regaining Willpower."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import DAY, HOUR
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import reserves
from gloaming.engine.systems.framework.actions import check_up
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.once import once, once_a_turn
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.timers import Timer, repeating
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.nwod.command_groups import willpower_and_morality_command
from gloaming.engine.systems.nwod.health import is_inert

_A_NIGHTS_REST = 8 * HOUR


def spend_willpower(play: Play, who: Character, points: int = 1) -> None:
    reserves.spend(play, who, "willpower", "Willpower", points)
    once_a_turn(play, who, "willpower_turn", f"{who} has spent Willpower this turn already.")


def regain_willpower(play: Play, who: Character, cause: str, points: int | None = None) -> bool:
    """So many points, or all of them. Says whether any had been spent."""
    gained = reserves.regain(play, who, "willpower", "Willpower", points, cause)
    # A full pool is left unwritten, so that it follows Resolve and Composure.
    if gained and who.rating("willpower") == who.ceiling("willpower"):
        who.put(("willpower",), None)
    return gained > 0


def count_lost_dots(who: Character) -> None:
    """Keep a lowered Willpower as the dots that are lost, so that it goes on following Resolve and Composure."""
    lost = who.base("resolve") + who.base("composure") - who.unaffected().base("willpower_dots")
    if lost >= 0:
        who.put(("willpower_dots",), None)
        who.put(("lost_willpower",), lost or None)
    if who.rating("willpower") > who.ceiling("willpower"):
        who.put(("willpower",), None)


def timers(play: Play, who: Character) -> Iterator[Timer]:
    if who.rating("willpower") < who.ceiling("willpower") and not is_inert(who):
        yield repeating("rest", DAY, lambda: regain_willpower(play, who, "rest", 1), first=_A_NIGHTS_REST, at_rest=True)


def _regain(play: Play, cause: str, points: int | None) -> None:
    if not regain_willpower(play, play.who, cause, points):
        raise Refusal(f"{play.who} has spent no Willpower.")


@willpower_and_morality_command(
    "brace",
    "Spend Willpower for +2 Defense, Stamina, Resolve or Composure when it next resists; wp on a roll adds 3 dice",
    example="brace resolve",
    key="W",
    relevant=lambda play, who: who.rating("willpower") > 0 and not who.has("Braced Defense"),
)
def brace(
    play: Play, trait: str = arg.choice(("defense", "stamina", "resolve", "composure"), default="defense")
) -> None:
    name = f"Braced {trait.title()}"
    if play.who.has(name):
        raise Refusal(f"{play.who} is braced already.")
    spend_willpower(play, play.who)
    inflict(play, play.who, name)


def _act_on(play: Play, trait: str) -> None:
    """A Virtue or a Vice that is not in its table works as the rest do."""
    who, table = play.who, play.tables[f"{trait}s"]
    name = who.text(trait) or trait.title()
    row = table.find(name) or table.defaults
    if not row["in_fight"] and play.fight_of(who):
        play.forbid(f"{name} gives nothing once a fight has begun.")
    if row.get("when"):
        play.confide(who, f"{who}'s {name}: {row['when']}")
    _regain(play, name, row["points"] or None)
    moment_comes(play, who, trait)


@willpower_and_morality_command("virtue", "Regain all Willpower for living up to a Virtue")
def virtue(play: Play) -> None:
    _act_on(play, "virtue")


@willpower_and_morality_command("vice", "Regain a point of Willpower for giving in to a Vice, once a scene")
def vice(play: Play) -> None:
    once(play, play.who, "indulged", f"{play.who} has regained Willpower by a Vice in this scene already.")
    _act_on(play, "vice")


@willpower_and_morality_command("rest", "Regain a point of Willpower for a night's sleep", even_down=True)
def rest(play: Play) -> None:
    who = play.who
    if is_inert(who) or not who.has("Asleep"):
        check_up(play, who)
    _regain(play, "rest", 1)
    once(play, who, "rested", f"{who} has had this night's rest already.", str(play.clock // DAY))


@willpower_and_morality_command("triumph", "Regain a point of Willpower for a great achievement")
def triumph(play: Play) -> None:
    _regain(play, "triumph", 1)
