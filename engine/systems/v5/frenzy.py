"""Frenzy: resisting it, riding it, and what the Beast wants."""

from __future__ import annotations

from functools import partial

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.cause import Cause
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.prompt import Answers
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.powers import Test
from gloaming.engine.systems.framework.prompts import ask
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.v5 import opposed
from gloaming.engine.systems.v5.aftermath import lasting
from gloaming.engine.systems.v5.command_groups import BLOOD, row_of
from gloaming.engine.systems.v5.morality import stain
from gloaming.engine.systems.v5.pools import willpower_pool
from gloaming.engine.systems.v5.sheet import VAMPIRE

USUAL_DIFFICULTY = 3
TRIGGERS = ("rage", "terror", "hunger")
# By trigger: the condition that holding on leaves, and what the Beast does otherwise.
_MARKS = {"rage": "Withdrawn", "terror": "Shaken", "hunger": "Fixated"}
_URGES = {"rage": "fight", "terror": "flee", "hunger": "feed"}
_CONSEQUENCES = ("Exposed Long-Term", "Haunted", "Obsessed", "Addicted", "Broken")


def ask_the_cost(play: Play, who: Character, topic: str, question: str, choices: Answers) -> None:
    ask(play, None, topic, question, {**choices, "stain": stain.by(None, [who]), "none": None})


def check_has_beast(play: Play, who: Character) -> None:
    if not who.is_vampire:
        play.forbid(f"{who} is no vampire, and has no Beast.")


def _unleash(play: Play, who: Character, urge: str, *, is_riding: bool = False) -> None:
    prevents = play.tables["urges"].row(urge)["rules_out"]
    note = f"It wants to {urge}" + (", and the player says how." if is_riding else ".")
    inflict(play, who, "Frenzied", quiet=True, prevents=prevents, note=note)
    play.tell(f"{who} {'rides the wave' if is_riding else 'frenzies'}: the Beast wants to {urge}", "dire")
    moment_comes(play, who, "frenzied", tags=["riding"] if is_riding else [])


def resist_frenzy(
    play: Play, who: Character, trigger: str, difficulty: int, mods: Request | None = None, mark: str = ""
) -> None:
    label, by_willpower = f"Resist {trigger} frenzy", play.house_rule("willpower_frenzy")
    if by_willpower:
        pool = willpower_pool(play, who, mods, label, "frenzy", trigger)._replace(role="frenzy")
        pool = pool.plus("from Humanity", who.rating("humanity") // 3, who.id)
    else:
        pool = play.pool(who, "resolve + composure", mods, label=label, tags=["frenzy", trigger])
    roll = opposed.roll_unopposed(play, pool, difficulty)
    if not roll.won:
        _unleash(play, who, _URGES[trigger])
    elif not by_willpower:
        inflict(play, who, mark or _MARKS[trigger])
    elif roll.outcome != "critical":
        inflict(play, who, "Stunned", note="The turn goes to holding the Beast down.")
    if roll.outcome == "bestial failure":
        choices = {name.lower(): lasting.by(None, who, name) for name in _CONSEQUENCES}
        ask_the_cost(play, who, "consequence", f"{who}'s frenzy is public, violent or costly. What lasts?", choices)


def _test(trigger: str, play: Play, who: Character, difficulty: int | None, cause: Cause) -> None:
    if who.is_vampire and not play.system.fight.is_out(who):
        resist_frenzy(play, who, trigger, USUAL_DIFFICULTY if difficulty is None else difficulty)


def _unleashing(trigger: str, play: Play, who: Character, difficulty: int | None, cause: Cause) -> None:
    """A frenzy with no roll against it, which even the living can be thrown into."""
    if not play.system.fight.is_out(who):
        _unleash(play, who, _URGES[trigger])


FRENZY_TESTS: dict[str, Test] = {
    "frenzy": partial(_test, "rage"),
    **{one: partial(_test, one) for one in TRIGGERS},
    **{f"unleash_{one}": partial(_unleashing, one) for one in TRIGGERS},
}


@command(
    "frenzy",
    "Resist rage, terror or hunger with Resolve + Composure, at difficulty 3 unless given",
    example="frenzy terror diff 3",
    group=BLOOD,
    actor=True,
    key="F",
    relevant=lambda play, who: who.is_vampire,
)
def frenzy(
    play: Play,
    # As a whole word, `hunger` is read here before the roll line's option of that name.
    trigger: str = arg.choice(TRIGGERS, default="rage", whole=True),
    mark: str = arg.choice(("Shaken", "Fixated", "Withdrawn"), default="", whole=True),
    mods: Request = arg.mods(),
) -> None:
    check_has_beast(play, play.who)
    resist_frenzy(play, play.who, trigger, USUAL_DIFFICULTY, mods=mods, mark=mark)


@command(
    "beast",
    "Say what the Beast does with a character in frenzy: fight, flee, feed or protect",
    example="beast NAME protect",
    group=BLOOD,
    access="storyteller",
)
def beast(play: Play, who: Character = arg.character(), urge: str = row_of("urges")) -> None:
    check_has_beast(play, who)
    _unleash(play, who, urge)


@command(
    "ride",
    "Ride the wave: give in to a frenzy with no roll, and go on playing the character within its urge",
    example="ride rage",
    aliases=("ride the wave",),
    tags=("frenzy",),
    group=BLOOD,
    actor=True,
    kinds=VAMPIRE,
)
def ride(play: Play, trigger: str = arg.choice(TRIGGERS, default="rage", whole=True)) -> None:
    if play.who.has("Frenzied"):
        raise Refusal(f"{play.who} is in frenzy already. Riding the wave takes the place of the test.")
    _unleash(play, play.who, _URGES[trigger], is_riding=True)
