"""What each night costs a vampire: a Vitae to wake."""

from __future__ import annotations

from gloaming.engine.model import limits
from gloaming.engine.model.prompt import Question
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import reserves
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.nights import pay_nights
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.nwod.command_groups import vampire_command

WAKING = "wake"
# No vampire can pay for more, though a forced line may name any number.
_MOST_WAKINGS = 100


@vampire_command("wake", "Spend a Vitae to rise for the night, or one for each of several nights", example="wake")
def wake(
    play: Play, nights: int = arg.number(default=1, low=1, high=limits.NUMBER), asked: bool = arg.given(False)
) -> None:
    who = play.who
    # Nights that have passed cannot be refused, so whoever cannot pay for them all has starved.
    paid = min(nights, who.rating("vitae")) if asked else nights
    pay_nights(play, who, nights)
    if paid:
        reserves.spend(play, who, "vitae", "Vitae", paid, "to wake" if paid == 1 else f"to wake on {paid} nights")
    for _ in range(min(paid, _MOST_WAKINGS)):
        moment_comes(play, who, "waking")
    if paid < nights:
        play.confide(who, f"{who} has no Vitae left to wake with", tone="dire")
        inflict(play, who, "Torpor")


def waking(who: Character, nights: int) -> Question:
    tonight = wake.by(who, asked=True)
    if nights == 1:
        return Question(WAKING, f"Night falls. Does {who} spend a Vitae to wake?", {"spend": tonight, "skip": None})
    text = f"{nights} nights have begun. Does {who} spend a Vitae for each, or only tonight's, having fed in between?"
    answers = {"spend": wake.by(who, nights, asked=True), "fed": tonight, "skip": None}
    return Question(WAKING, f"{text} Running out means torpor.", answers)
