"""What a character carries into later rolls, as conditions: Forward, Ongoing, Advantage, Hold and a Blood Surge."""

from __future__ import annotations

from typing import Any

from gloaming.engine.model import limits
from gloaming.engine.model.events import ConditionGained
from gloaming.engine.model.rolls import Pool
from gloaming.engine.model.text import fold, label_of, signed
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.conditions import MOMENTS, Condition
from gloaming.engine.systems.coterie.pools import RESONANCE, SURGE
from gloaming.engine.systems.framework.actions import check_up
from gloaming.engine.systems.framework.conditions import inflict, use_up
from gloaming.engine.systems.framework.play import Play

HOLD = "Hold"
ADVANTAGE_NAMES = {"adv": "Advantage", "dis": "Disadvantage"}
PERIODS = tuple(moment for moment in MOMENTS if moment != "roll")

_MOST = 99


def add_to_count(play: Play, who: Character, name: str, amount: int, **details: Any) -> int:
    """Add to a counted condition, and return its count. At nothing it is gone."""
    held = who.condition(name)
    level = max(-_MOST, min(_MOST, (held.level if held else 0) + amount))
    if not level:
        use_up(play, who, name)
    elif held:
        # Only its count changes, and not how long it lasts.
        who.set_item("conditions", name, level=level)
        play.record(
            ConditionGained(who.id, held.name, held._replace(level=level).title, quiet=True, secret=held.secret)
        )
    else:
        inflict(play, who, name, quiet=True, level=level, **details)
    return level


def _name_of(kind: str, on: str, ending: str) -> str:
    aside = ", ".join(filter(None, ["" if on == "all" else label_of(on), ending]))[: limits.NAME - len(kind) - 3]
    return f"{kind} ({aside})" if aside else kind


def _give_modifier(play: Play, who: Character, kind: str, amount: int, on: str, ending: str, **details: Any) -> None:
    """Modifiers of the same reach and end share one condition, whose level is their sum."""
    if (name := _name_of(kind, on, ending)) != kind:
        details |= {"effects": [{"on": on, "dice": "level"}], "shows": "signed"}
    level = add_to_count(play, who, name, amount, **details)
    in_all = f" · {signed(level) if level else 'none'} in all" if level != amount else ""
    play.tell(f"{who}: {signed(amount)} {name}{in_all}", "good" if amount > 0 else "bad")


def give_forward(play: Play, who: Character, amount: int, on: str = "all") -> None:
    _give_modifier(play, who, "Forward", amount, on, "", until="roll")


def _lasting(until: str) -> tuple[str, dict[str, Any]]:
    """An Ongoing's end in words, and as a condition has it."""
    ending = "" if until == "scene" else f"until {until}"
    if until in PERIODS:
        return ending, {"until": until}
    if until in ("harm", "feed", "sleep"):
        return ending, {"until": "", "ended_by": ["taking harm" if until == "harm" else until]}
    return ending, {"until": "", "ends": until}


def give_ongoing(play: Play, who: Character, amount: int, on: str = "all", until: str = "scene") -> None:
    """`until` is a period, `harm`, `feed`, `sleep`, or any words, which only `clear` makes come true."""
    ending, details = _lasting(until)
    _give_modifier(play, who, "Ongoing", amount, on, ending, **details)


def give_advantage_or_disadvantage(play: Play, who: Character, option: str, on: str = "all", until: str = "") -> None:
    """Advantage or Disadvantage for the next roll that it fits, or `until` then as an Ongoing. It does not stack."""
    once: dict[str, Any] = {"until": "roll"}
    ending, details = _lasting(until) if until else ("", once)
    kind = f"Ongoing {ADVANTAGE_NAMES[option]}" if until else ADVANTAGE_NAMES[option]
    if (name := _name_of(kind, on, ending)) != ADVANTAGE_NAMES[option]:
        details["effects"] = [{"on": on, "option": option}]
    inflict(play, who, name, quiet=True, **details)
    play.tell(f"{who}: {name}{'' if until else ' on the next roll'}", "good" if option == "adv" else "bad")


def hold_name(source: str) -> str:
    return f"{source[: limits.NAME - 5]} {HOLD}".strip()


def _names_a_power(who: Character, hold: str) -> bool:
    """Such Hold is as secret as the Power."""
    return any(hold_name(power["name"]) == hold for power in who.items("powers"))


def give_hold(play: Play, who: Character, amount: int, source: str = "") -> None:
    name = hold_name(source)
    is_secret = _names_a_power(who, name)
    level = add_to_count(play, who, name, amount, until="scene", shows="count", secret=is_secret or None)
    play.confide(who if is_secret else [], f"{who}: {name} {level}", tone="good")


def spend_hold(play: Play, who: Character, name: str, amount: int = 1) -> None:
    left = add_to_count(play, who, name, -amount)
    play.confide(who if _names_a_power(who, name) else [], f"{who} spends {amount} {name} · {left or 'none'} left")


def holds(who: Character) -> list[Condition]:
    return [held for held in who.conditions if held.name.split()[-1] == HOLD and held.level > 0]


def check_can_roll(play: Play, who: Character, pool: Pool) -> None:
    # The table asks only whether the actor is up, and a contest makes someone else strive too.
    if not pool.tags.isdisjoint({"resist", "rival"}) and "resist_power" not in pool.tags:
        check_up(play, who)
    # A banked Advantage is an offered effect, which its condition pays for. It must have been there to take.
    given = {reason.label for reason in pool.reasons}
    if pool.option("surge") and "Surge" not in given:
        play.forbid(f"{who} has no Advantage banked from {SURGE}. Start one with: surge")
    if pool.option("resonance") and RESONANCE not in given:
        if held := next((held for held in who.conditions if fold(held.group) == fold(RESONANCE)), None):
            play.forbid(f"{held.name} does nothing for that roll. {held.about}")
        play.forbid(f"{who} has no Advantage banked from {RESONANCE}. It comes from feeding.")
    # Format 1 kept an opponent's count apart from the condition.
    if (left := who.recall("surge_left", 0)) and who.has(SURGE):
        who.set_item("conditions", SURGE, level=left, secret=True)
        who.remember("surge_left", None)
