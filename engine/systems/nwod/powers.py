"""What a power costs here, and the tests that it can call for."""

from __future__ import annotations

from gloaming.engine.effects.cause import Cause
from gloaming.engine.model.documents import Doc
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import reserves
from gloaming.engine.systems.framework.conditions import relieve
from gloaming.engine.systems.framework.currencies import Currency
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.powers import PowerRules
from gloaming.engine.systems.nwod import blood, frenzy, pools, willpower
from gloaming.engine.systems.nwod.health import is_down
from gloaming.engine.systems.nwod.sheet import BLOODED


class _Vitae(Currency):
    """Pays for a power in Vitae, within the limit for a turn."""

    def pay(self, play: Play, who: Character, amount: int, power: Doc) -> None:
        reserves.spend(play, who, "vitae", "Vitae", amount, f"on {power['name']}" if power else "")
        # Of what is paid for several turns ahead, a later turn's point counts as its round begins.
        blood.count_vitae(play, who, 1 if power.get("paid_ahead") else amount)


class _Willpower(Currency):
    """Pays for a power in Willpower, which is then the turn's one use of it."""

    def pay(self, play: Play, who: Character, amount: int, power: Doc) -> None:
        willpower.spend_willpower(play, who, amount)

    def regain(self, play: Play, who: Character, amount: int) -> None:
        willpower.regain_willpower(play, who, "", amount)


def _pull_away(play: Play, who: Character, difficulty: int | None, cause: Cause) -> None:
    traits = f"strength diff {min(difficulty, 20)}" if difficulty and difficulty > 1 else "strength"
    if not is_down(who) and pools.resists(play, who, traits, label="Pulling away", tag="pulling_away"):
        relieve(play, who, "Electrified")


class Powers(PowerRules):
    """Tells the framework where a sheet keeps its powers, what they cost, and which tests their steps can call for."""

    lists = ("powers", "rituals")
    currencies = {"vitae": _Vitae("vitae", "Vitae", BLOODED), "willpower": _Willpower("willpower", "Willpower")}  # noqa: RUF012
    tests = {"pull_away": _pull_away, "frenzy": frenzy.provoke}  # noqa: RUF012
