"""Supernatural influence, and withstanding mental pressure."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.rolls import Pool, Roll
from gloaming.engine.model.text import key_of, label_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.conditions import texts_in
from gloaming.engine.systems.framework import activities
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.conditions import check_free_to, inflict, relieve
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.powers import Power, Use, largest_pool, power_named, power_names, resisting_tags
from gloaming.engine.systems.framework.prompts import ask, ask_leave
from gloaming.engine.systems.v5 import opposed
from gloaming.engine.systems.v5.bonds import defy_regnant
from gloaming.engine.systems.v5.command_groups import FREE, INFLUENCE, MAJOR, TARGET, USING, row_of
from gloaming.engine.systems.v5.currencies import WILLPOWER
from gloaming.engine.systems.v5.learning import rated_disciplines
from gloaming.engine.systems.v5.pools import MIND, WILL
from gloaming.engine.systems.v5.social import ANSWER, press

INFLUENCED = "Influenced"
_BROUGHT = "influence_brought"
_PROJECTING = ("charisma", "manipulation", "intelligence")


def _is_over_minds(power: Doc) -> bool:
    use = power["use"] if isinstance(power.get("use"), dict) else {}
    return MIND in texts_in(use.get("tags", ())) if "against" in use else bool(power["resist"])


def _mind_powers(who: Character) -> list[str]:
    """The powers, then the Disciplines, that work on minds."""
    held = who.items("powers") if who.has_part(who.schema.lists["powers"].kinds) else []
    bare = [name for name in rated_disciplines(who) if (who.tables["disciplines"].find(name) or {}).get("minds")]
    return [power["name"] for power in held if _is_over_minds(power)] + bare


def as_influence(play: Play, power: Power, pressure: str = "") -> Power:
    """Where the power has no pools, it takes its Discipline's. A named `pressure` says how it is resisted."""
    activity, table = power.activity, play.tables["disciplines"]
    discipline = key_of(str(power.item.get("discipline", "")))
    is_rated = any(field.key == discipline and field.rolls for field in play.who.fields)
    pools = activity.pool or tuple(f"{trait} + {discipline}" if is_rated else trait for trait in _PROJECTING)
    if pressure or not activity.against:
        row = play.tables["pressures"].row(pressure or (table.find(discipline) or table.defaults)["pressure"])
        activity, power = activity._replace(against=tuple(row["pools"])), power._replace(is_homemade=False)
    if activity.rolled_by == "target":
        raise Refusal(f"{power.name} is rolled by its target, so it cannot be an influence. Use it with: power")
    return power._replace(activity=activity._replace(pool=pools, tags=(*activity.tags, MIND, WILL)))


def _end_what_it_brought(play: Play, who: Character) -> None:
    if who.has(INFLUENCED):
        relieve(play, who, *who.recall(_BROUGHT, "").split("|"))
    who.remember(_BROUGHT, None)


def _take_hold(play: Play, use: Use, target: Character, roll: Roll) -> None:
    """The conditions that the power's steps go on to give the target end when the influence is defied."""
    effect, escape = use.details.get("effect"), use.details.get("escape")
    level, state = (2, "deeply influenced") if roll.outcome.endswith("critical") else (1, "influenced")
    way_out = f"{escape}, defy (1 Willpower)" if escape else None
    _end_what_it_brought(play, target)
    inflict(play, target, INFLUENCED, quiet=True, source=play.who.id, note=effect or None, ends=way_out, level=level)
    held = target.condition(INFLUENCED)
    assert held is not None
    state = f"{target} is {state}" + (f": {effect}" if effect else "")
    play.tell(f"{state} · ends with {held.what_ends_it}", "mixed")
    steps = activities.steps_for(play, use.power, roll)
    brought = [step.word for step in steps if (step.verb, step.to) == ("give", "target")]
    target.remember(_BROUGHT, "|".join(brought) or None)
    if target.player:
        choices = {"accept": None, "defy": defy.by(target)}
        ask(play, target, "influence", f"{state}. Spend 1 Willpower against it?", choices)


def contest_power(play: Play, use: Use, target: Character, mine: Pool) -> Roll | None:
    """The user's roll against the target's resistance. None if it now waits for the target's player."""
    activity, delivery = use.power.activity, use.details.get("delivery")
    doing = f"presses on {target}'s mind" if MIND in activity.tags else f"turns a power on {target}"
    announcement = f"{play.who} {doing}" + (f" by {delivery}" if delivery else "")
    pressure = opposed.Challenge(target, mine, use.against, announcement)
    if (roll := press(play, pressure, use.answer, activity.against, resisting_tags(use.power))) is None:
        return None
    if delivery:
        play.tell(announcement)
    if not roll.won:
        play.tell(f"{target} shrugs it off")
    elif MIND in activity.tags:
        _take_hold(play, use, target, roll)
    return roll


@command(
    "influence",
    "Press a mind with a power: say how it is delivered, its effect and the way out",
    example='influence NAME with presence by "a stare" effect "Backs away" escape "Leaving the room"',
    tags=("power",),
    key="I",
    relevant=lambda play, who: who.cached("has a mind power", lambda: bool(_mind_powers(who))),
    **{**MAJOR, "group": INFLUENCE},
)
def influence(
    play: Play,
    target: Character = TARGET,
    power: str = arg.choice(lambda play: power_names(play, play.who), default="", keyword="with"),
    pressure: str = row_of("pressures", default="", keyword="as"),
    delivery: str = arg.name(default="", keyword="by"),
    effect: str = arg.name(default="", keyword="effect"),
    escape: str = arg.name(default="", keyword="escape"),
    answer: str = ANSWER,
    pool: Request | None = USING,
    mods: Request = arg.mods(),
    waited: bool = arg.given(False),
) -> None:
    who, suitable = play.who, _mind_powers(play.who)
    if not (power or suitable):
        raise Refusal(f"{who} has no power over minds. Name a Discipline after “with”, or use sway.")
    known = as_influence(play, power_named(play, who, power or suitable[0]), pressure)

    def against(chosen: str, *, waited: bool = True) -> Invocation:
        return influence.by(
            who,
            target,
            power=known.name,
            pressure=pressure,
            delivery=delivery,
            effect=effect,
            escape=escape,
            answer=chosen,
            pool=pool,
            mods=mods,
            waited=waited,
        )

    if not waited:
        activities.check_can_use(play, known, target)
        check_free_to(play, who, *known.activity.tags, target=target)
    if activities.needs_leave(play, known, [target]):
        ask_leave(play, "contest", against("", waited=False), f"challenges {target}")
        return
    use = Use(
        known,
        target,
        mods=mods,
        answer=answer,
        against=against,
        details={"delivery": delivery, "effect": effect, "escape": escape},
    )
    activities.carry_out(play, use, pool, pays_first=not waited, pays_after=True)


@command(
    "defy",
    "Spend 1 Willpower to throw off an influence, or to weaken a deep one; or name a regnant, to fight a Blood Bond",
    key="Y",
    relevant=lambda play, who: who.has(INFLUENCED),
    **{**FREE, "group": INFLUENCE},
)
def defy(play: Play, regnant: Character | None = arg.character(default=None), mods: Request = arg.mods()) -> None:
    who = play.who
    if regnant:
        defy_regnant(play, who, regnant, mods)
        return
    if mods != Request():
        raise Refusal("Throwing off an influence takes no roll, so there is nothing to add to the line.")
    if (held := who.condition(INFLUENCED)) is None:
        raise Refusal(f"{who} is under no influence.")
    WILLPOWER.check(play, who, 1)
    WILLPOWER.lose(play, who, 1)
    _end_what_it_brought(play, who)
    if held.level > 1:
        who.set_item("conditions", INFLUENCED, level=held.level - 1)
        play.tell(f"The influence on {who} weakens")
    else:
        relieve(play, who, INFLUENCED)


@command(
    "withstand",
    "Stand up to fear, compulsion or despair; a failure leaves a condition",
    example="withstand fear diff 3",
    **{**FREE, "group": INFLUENCE},
)
def withstand(
    play: Play,
    pressure: str = row_of("pressures"),
    pool: Request | None = USING,
    mods: Request = arg.mods(),
) -> None:
    who, row = play.who, play.tables["pressures"].row(pressure)
    traits = pool or largest_pool(play, who, *row["pools"])
    mine = play.pool(
        who, traits, mods, label=f"Withstand {pressure}", tags=["resist", WILL, "withstand", key_of(pressure)]
    )
    if opposed.roll_unopposed(play, mine).won:
        play.tell(f"{who} holds firm", "good")
    else:
        inflict(play, who, label_of(row["condition"]))
