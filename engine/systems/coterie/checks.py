"""One-die checks, and the Hunger and Humanity that ride on them."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.dice.request import Request
from gloaming.engine.effects.rolls import unfitting_offer
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.rolls import Pool, Term, taken_tag
from gloaming.engine.model.text import counted, with_article
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.coterie import dice
from gloaming.engine.systems.coterie.sheet import FRENZY, MOST_HUNGER, is_down
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import ask, waiting, withdraw
from gloaming.engine.systems.framework.timers import Timer, each_turn
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.shared_commands.harm import condition

NO_MODS = Request()
MOST_CHECKS = 5


def _check(play: Play, who: Character, kind: str, needed: Term, mods: Request, item: str = "") -> bool:
    if mods._replace(options={}, text="", offers=()) != NO_MODS or not {"adv", "dis"}.issuperset(mods.options):
        raise Refusal("A one-die check takes only adv or dis.")
    label, one_die = f"{kind.capitalize()} Check", Term("", 1, trait=True)
    pool = Pool((one_die,), (needed,), dict(mods.options), who_id=who.id, label=label, kind=kind, role=kind)
    pool = pool._replace(tags=frozenset({kind, *map(taken_tag, mods.offers)}), item=who.names_of(item))
    if offer := unfitting_offer(who, pool):
        raise Refusal(f"{offer.label} does nothing for {with_article(label)}.")
    roll = play.throw(pool, dice.throw)
    if not who.player:
        # The face to reach would tell players an opponent's Hunger or Stains.
        play.restate(roll, roll._replace(pool=roll.pool._replace(difficulty=()), margin=0))
    return roll.won


def hunger_check(play: Play, who: Character, mods: Request = NO_MODS, item: str = "") -> None:
    hunger = who.rating("hunger")
    needed = Term(f"Hunger {hunger}", hunger + 1 if hunger else 6, who.id, trait=True)
    if not _check(play, who, "hunger", needed, mods, item):
        change_hunger(play, who, 1)


def change_hunger(play: Play, who: Character, by: int) -> None:
    before, after = who.base("hunger"), who.adjust("hunger", by)
    change = f"{before} → {after}" if after != before else f"stays at {after}"
    play.confide(who, f"{who}: Hunger {change}", tone="good" if after < before else "bad")
    hunger_changed(play, who)


def hunger_changed(play: Play, who: Character) -> None:
    hunger = who.rating("hunger")
    if hunger < MOST_HUNGER:
        withdraw(play, "frenzy", who)
    if hunger == 0:
        moment_comes(play, who, "sated")
    elif hunger >= MOST_HUNGER:
        face_frenzy(play, who)


def face_frenzy(play: Play, who: Character) -> None:
    """At Hunger 5."""
    if who.has(FRENZY):
        return
    if not play.house_rule("frenzy_roll"):
        inflict(play, who, FRENZY)
    elif not (is_down(who) or waiting(play, "frenzy", who)):
        choices = {"resist": Invocation("chill", who.id, {"frenzy": True}), "yield": condition.by(None, [who], FRENZY)}
        ask(play, who, "frenzy", f"{who} is starving. Stay Chill, or yield to frenzy?", choices)


def timers(play: Play, who: Character) -> Iterator[Timer]:
    """Under the house rule, frenzy must be held off again each turn: by an opponent, only in a fight."""
    if who.rating("hunger") < MOST_HUNGER or not play.house_rule("frenzy_roll"):
        return
    is_settled = who.has(FRENZY) or is_down(who) or waiting(play, "frenzy", who)
    if not is_settled and (who.player or play.fight_of(who)):
        yield each_turn("frenzy", lambda: face_frenzy(play, who))


def remorse_check(play: Play, who: Character, mods: Request = NO_MODS) -> None:
    stains = who.rating("stains")
    kept = _check(play, who, "remorse", Term(counted(stains, "Stain"), stains + 1, who.id, trait=True), mods)
    who.set("stains", 0)
    if kept:
        play.confide(who, f"{who} keeps Humanity {who.rating('humanity')} · the Stains clear", tone="good")
    else:
        _lose_humanity(play, who, "the Stains clear")


def _stain_limit(who: Character) -> int:
    return max(1, min(5, 10 - who.rating("humanity")))


def add_stains(play: Play, who: Character, amount: int, reason: str = "") -> None:
    stains, why = who.base("stains") + amount, f" for {reason}" if reason else ""
    play.confide(who, f"{who} takes {counted(amount, 'Stain')}{why} · {stains} in all", tone="bad")
    while stains >= _stain_limit(who):
        stains -= _stain_limit(who)
        _lose_humanity(play, who, f"{counted(stains, 'Stain')} left")
    who.set("stains", stains)


def _lose_humanity(play: Play, who: Character, aftermath: str) -> None:
    before, after = who.base("humanity"), who.adjust("humanity", -1)
    play.confide(who, f"{who}: Humanity {before} → {after} · {aftermath}", tone="dire")
    if before and not after and who.player:
        play.tell(f"{who} is lost to the Beast, and passes to the Storyteller", "dire")
        choices = {"take": Invocation("set", args={"who": [who.id], "field": "Player"}), "leave": None}
        ask(play, None, "lost", f"{who} has no Humanity left. Take over the character?", choices)
