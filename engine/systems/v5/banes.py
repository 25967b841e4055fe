"""The banes that hang on the story, and the rolls that a bane's steps can call for."""

from __future__ import annotations

from collections.abc import Sequence

from gloaming.engine.dice.plain import plain_pool
from gloaming.engine.dice.source import Dice
from gloaming.engine.effects.cause import Cause
from gloaming.engine.effects.situation import Situation
from gloaming.engine.effects.sources import effects_borne_by
from gloaming.engine.model import limits
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Die, Pool, Roll
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_other
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.harm import harm
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.powers import Test
from gloaming.engine.systems.framework.triggers import react, waiting_for
from gloaming.engine.systems.v5 import dice, opposed
from gloaming.engine.systems.v5.command_groups import BLOOD
from gloaming.engine.systems.v5.frenzy import USUAL_DIFFICULTY
from gloaming.engine.systems.v5.health import AGGRAVATED
from gloaming.engine.systems.v5.sheet import VAMPIRE

_BANE = "bane"


def _passes(play: Play, who: Character, traits: str, label: str, difficulty: int | None) -> bool:
    pool = play.pool(who, traits, label=label, role=_BANE)
    return opposed.roll_unopposed(play, pool, USUAL_DIFFICULTY if difficulty is None else difficulty).won


def _recoil(play: Play, who: Character, difficulty: int | None, cause: Cause) -> None:
    if not play.system.fight.is_out(who) and not _passes(play, who, "stamina + resolve", "Bear the pain", difficulty):
        play.tell(f"{who} recoils from the pain", "bad")


def _device(play: Play, who: Character, difficulty: int | None, cause: Cause) -> None:
    works = _passes(play, who, "intelligence + technology", "Work a device", difficulty)
    play.tell(f"The device {'answers to' if works else 'fails'} {who}", "good" if works else "bad")


def _count_tens(pool: Pool, source: Dice) -> Roll:
    faces = source.roll(pool.total, 10)
    shown = tuple(Die(face, "bane" if face == 10 else "miss") for face in faces)
    return Roll(pool, shown, faces.count(10), "failure" if 10 in faces else "success", 10 not in faces)


def _tens(play: Play, who: Character, number: int | None, cause: Cause) -> None:
    number = 1 if number is None else min(limits.POOL, number)
    if number > 0:
        pool = plain_pool([number], [10], "Bane")._replace(who_id=who.id, kind=dice.TENS)
        if burns := play.throw(pool, _count_tens).successes:
            harm(play, who, burns, AGGRAVATED, cause=cause.public_name)


BANE_TESTS: dict[str, Test] = {"recoil": _recoil, "device": _device, "tens": _tens}


@command(
    "bane",
    "Suffer a bane that hangs on the story, such as where a Ravnos or a Tzimisce has slept",
    example="bane",
    group=BLOOD,
    actor=True,
    even_down=True,
    kinds=VAMPIRE,
)
def bane(play: Play, others: Sequence[Character] = arg.characters(default=(), keyword="on", own=True)) -> None:
    who = play.who
    steps = [step for one in effects_borne_by(who).triggers if one.effect.at == _BANE for step in one.effect.do]
    if not steps:
        row = play.tables["clans"].find(who.text("clan")) or {"bane": ""}
        play.reply(f"{who} has no bane that waits for this command. {row['bane']}".strip())
        return
    if any(step.to == "target" for step in steps) != bool(others):
        raise Refusal(f"That bane falls only on {who}." if others else "Say who is near: bane on NAME")
    near: Sequence[Character | None] = others or (None,)
    for other in near:
        check_other(who, other)
        situation = Situation(who, other)
        if waiting_for(situation, _BANE):
            react(play, situation, _BANE)
        else:
            play.confide([who, other or who], f"{other or who} is untouched by the bane")
