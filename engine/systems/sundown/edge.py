"""Spending Edge, and getting it back."""

from __future__ import annotations

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Pool
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import reserves
from gloaming.engine.systems.framework.actions import check_up
from gloaming.engine.systems.framework.amend import PastRoll, amend, last_roll
from gloaming.engine.systems.framework.command_dice import check_size
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import ask, waiting
from gloaming.engine.systems.shared_commands.roll import ROLLING
from gloaming.engine.systems.sundown import dying, frenzy, pools, rounds
from gloaming.engine.systems.sundown.command_groups import EDGE_AND_POWER
from gloaming.engine.systems.sundown.health import DEAD, DYING


def _improve(play: Play, past: PastRoll, pool: Pool) -> None:
    who = play.find(pool.who_id)
    if past.roll.pool.option("buy") or (past.roll.entered and not past.roll.dice):
        raise Refusal("Those hits were not rolled here, so there are no dice to change.")
    check_size(pool)
    if who:
        pools.check_edge(play, who)
    amend(play, past, play.system.revised(past.roll, pool, play.dice))


@command("reroll", "Spend Edge to re-roll every die of the last roll that missed", group=ROLLING)
def reroll(play: Play) -> None:
    past = last_roll(play)
    if past.roll.pool.option("reroll"):
        raise Refusal("That roll has been re-rolled already.")
    if past.roll.dice and all(die.mark == "hit" for die in past.roll.dice):
        raise Refusal("Every die of that roll hit.")
    if past.roll.pool.total < 1:
        raise Refusal("That roll had no dice. Add Edge dice with: boost")
    _improve(play, past, past.roll.pool.having(reroll=1))


@command("boost", "Spend Edge to add its dice to the last roll", group=ROLLING)
def boost(play: Play) -> None:
    past = last_roll(play)
    if past.roll.pool.option("edge"):
        raise Refusal("That roll has its Edge dice already.")
    _improve(play, past, pools.with_edge_dice(past.roll.pool, play.find(past.roll.pool.who_id)))


def _check_can_burn(play: Play, who: Character, use: str) -> None:
    """Someone who is down spends Edge only to stay alive."""
    if use == "stabilize":
        dying.check_alive(play, who)
    elif use != "escape" or (who.is_helpless and not (who.has(DEAD) or who.has(DYING))):
        check_up(play, who)


@command(
    "burn",
    "Spend Edge for an extra pass, to escape death, to stabilize, or to try to calm a frenzy",
    example="burn escape",
    group=EDGE_AND_POWER,
    actor=True,
    key="e",
    even_down=True,
    relevant=lambda play, who: who.rating("charges") > 0,
)
def burn(play: Play, use: str = arg.choice(("pass", "escape", "stabilize", "calm"))) -> None:
    who = play.who
    _check_can_burn(play, who, use)
    if use == "pass":
        rounds.buy_pass(play, who)
        pools.spend_edge(play, who, "for an extra pass")
    elif use == "escape":
        pools.spend_edge(play, who, "to escape certain death")
        dying.escape_death(play, who)
    elif use == "stabilize":
        if not who.has(DYING):
            raise Refusal(f"{who} is not dying.")
        pools.spend_edge(play, who, "to cling to life")
        dying.stabilise(play, who)
    else:
        if not who.has(frenzy.FRENZY):
            raise Refusal(f"{who} is not in a frenzy.")
        pools.spend_edge(play, who, "to fight the frenzy")
        frenzy.try_to_calm(play, who)


@command(
    "recharge",
    "Give back Edge charges, as between chronicles: everyone's unless you name someone",
    group=EDGE_AND_POWER,
    access="storyteller",
)
def recharge(play: Play, who: list[Character] | None = arg.characters(default=None)) -> None:
    for one in who or play.cast(having="charges"):
        if not reserves.regain(play, one, "charges", "Edge"):
            play.confide(one, f"{one}'s Edge is whole already")
        # With no charges written, a sheet has as many as its Edge, even if that rises.
        one.put(("charges",), None)


def story_ends(play: Play) -> None:
    is_spent = any(who.base("charges") < who.ceiling("charges") for who in play.cast(having="charges"))
    if is_spent and not waiting(play, "recharge"):
        text = "Edge returns only between chronicles. Was that the end of one?"
        ask(play, None, "recharge", text, {"no": None, "yes": recharge.by(None)})
