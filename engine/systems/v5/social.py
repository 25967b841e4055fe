"""Social conflict: pressure, resistance and concessions."""

from __future__ import annotations

from collections.abc import Sequence

from gloaming.engine.dice.request import Request
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.rolls import Roll
from gloaming.engine.model.text import key_of, label_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_other, check_up
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.pools import with_tags
from gloaming.engine.systems.framework.powers import largest_pool
from gloaming.engine.systems.framework.prompts import ask
from gloaming.engine.systems.v5 import opposed
from gloaming.engine.systems.v5.aftermath import owe, record_aftermath
from gloaming.engine.systems.v5.command_groups import FREE, INFLUENCE, MAJOR, TARGET, USING, row_of
from gloaming.engine.systems.v5.consequences import offer_complication
from gloaming.engine.systems.v5.health import is_dead
from gloaming.engine.systems.v5.opposed import PASSIVE, Challenge
from gloaming.engine.systems.v5.sheet import STANDING_ANSWERS

TOPIC = "pressure"
ANSWERS = STANDING_ANSWERS[TOPIC]
ANSWER = arg.choice(ANSWERS, default="", whole=True)


def press(play: Play, pressure: Challenge, named: str, pools: Sequence[str], tags: Sequence[str]) -> Roll | None:
    """The acting roll, judged against the largest of `pools`, which has the `tags`. None if it waits for a player."""
    who, target, mine = play.who, pressure.target, pressure.pool
    check_other(who, target)
    if is_dead(target):
        play.forbid(f"{target} is dead, and past persuading.")
    opposed.check_not_eased(play, mine)
    answer = opposed.answer_to(play, pressure, TOPIC, named, is_helpless=play.system.fight.is_out(target))
    if answer == PASSIVE:
        return opposed.roll_unopposed(play, with_tags(who, mine, ["unopposed"]))
    theirs = play.pool(target, largest_pool(play, target, *pools), label="Resist", tags=tags, at=who)
    if answer:
        return opposed.roll_opposed(play, mine, theirs)[0]
    opposed.ask_target(play, pressure, TOPIC, ANSWERS, theirs)
    return None


def _demand_concession(play: Play, target: Character, roll: Roll) -> None:
    who, decisive = play.who, roll.outcome.endswith("critical")
    if not (roll.margin or decisive):
        play.tell(f"{who} has the better of {target}, but wins no concession")
        return
    if decisive:
        size = "decisive"
    elif roll.margin == 1:
        size = "small"
    else:
        size = "meaningful"
    play.tell(f"{who} wins a {size} concession from {target}", "good")
    kinds = [row["name"] for row in play.tables["concessions"].rows if row["small"] or size != "small"]
    choices = {kind: concede.by(target, kind, who) for kind in kinds}
    if choices:
        ask(play, target, "concession", f"{target} owes {who} a {size} concession. Which?", choices)
    if decisive:
        offer_complication(play, who, roll, always=True)


@command(
    "sway",
    "Persuade, deceive, intimidate, command, demoralize, read or probe; the margin wins a concession",
    example="sway NAME intimidate",
    key="t",
    **{**MAJOR, "group": INFLUENCE},
)
def sway(
    play: Play,
    target: Character = TARGET,
    approach: str = row_of("approaches", default="persuade"),
    answer: str = ANSWER,
    pool: Request | None = USING,
    mods: Request = arg.mods(),
    waited: bool = arg.given(False),
) -> None:
    who, row = play.who, play.tables["approaches"].row(approach)
    label, tags = f"{approach.capitalize()} {target}", ["sway", key_of(approach)]
    mine = play.pool(who, pool or row["pool"], mods, label=label, tags=tags, at=target)

    def against(chosen: str) -> Invocation:
        return sway.by(who, target, approach=approach, answer=chosen, pool=pool, mods=mods, waited=True)

    pressure = Challenge(target, mine, against, f"{who} tries to {approach} {target}")
    roll = press(play, pressure, answer, [row["resist"]], ["resist", "resist_sway"])
    if roll and roll.won:
        _demand_concession(play, target, roll)
    elif roll:
        play.tell(f"{target} gives {who} nothing")


@command(
    "concede",
    "Give way: agree, back off, reveal, grant a favour, lose face or accept a debt",
    example="concede favour to NAME",
    even_down=True,
    **{**FREE, "group": INFLUENCE},
)
def concede(
    play: Play, concession: str = row_of("concessions"), winner: Character = arg.character(keyword="to")
) -> None:
    who, row = play.who, play.tables["concessions"].row(concession)
    if is_dead(who):
        check_up(play, who)
    check_other(who, winner)
    record_aftermath(play, f"{who} {row['says']} {winner}")
    if row["condition"]:
        inflict(play, who, label_of(row["condition"]))
    if row["debt"]:
        owe(who, winner, "a concession")
