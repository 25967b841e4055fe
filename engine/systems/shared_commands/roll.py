"""Rolling a pool. A roll with no chronicle loads no other command."""

from __future__ import annotations

from gloaming.engine.dice.plain import plain_pool, throw_plain
from gloaming.engine.dice.request import Request
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play

ROLLING = "Rolling"


@command("roll", "Roll a pool; the word itself may be left out", group=ROLLING)
def roll(play: Play, pool: Request = arg.pool(default=Request()), called: bool = arg.given(False)) -> None:
    built = play.pool(play.actor, pool)
    # Bare dice are nobody's deed, unless the line names who rolls them. A called roll is on the Storyteller's word.
    if (
        play.actor
        and (pool.dice is None or pool.picks or play.speaker)
        and not called
        and not play.system.fight.may_roll_when_down(play.actor, built)
    ):
        # A quick roll has no character, and need not load this.
        from gloaming.engine.systems.framework.actions import check_up

        check_up(play, play.actor)
    play.roll(built)
    if play.actor and len(pool.picks) == 1 == len(pool.numbers) and not called:
        field = play.actor.field(pool.traits[0])
        if play.actor.get(*field.path) is None and not (play.actor.flat_pool or field.derived):
            play.reply(f"That was a roll. To change the sheet, type: set {field.label.lower()} {pool.numbers[0]}")


@command("plain dice", "Roll dice that belong to no system", group=ROLLING, access="rules")
def plain_dice(
    play: Play, counts: list[int] = arg.numbers(), sides: list[int] = arg.numbers(), label: str = arg.text()
) -> None:
    play.throw(plain_pool(counts, sides, label)._replace(who_id=play.actor.id if play.actor else ""), throw_plain)
