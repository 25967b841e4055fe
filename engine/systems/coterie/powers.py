"""Powers, which cost Hunger Checks."""

from __future__ import annotations

from types import MappingProxyType

from gloaming.engine.dice.request import Request
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.rolls import Roll
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.coterie import ranges
from gloaming.engine.systems.coterie.blood import change_hunger, hunger_check
from gloaming.engine.systems.coterie.checks import MOST_CHECKS, NO_MODS
from gloaming.engine.systems.coterie.sheet import BLOODED, potency
from gloaming.engine.systems.framework.currencies import Currency
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.powers import Power, PowerRules, Use

# Where a Power that is being paid for holds the options of its line.
CHECK_OPTIONS = "check_options"


class HungerChecks(Currency):
    """Pays for a Power in Hunger Checks. Whoever has Hunger can always make one, and to regain one slakes a Hunger."""

    def held(self, who: Character) -> int:
        return who.ceiling("hunger") - who.base("hunger")

    def room(self, who: Character) -> int:
        return who.base("hunger")

    def check(self, play: Play, who: Character, amount: int) -> None:
        if not who.has_part(self.kinds):
            play.forbid(f"That takes a Hunger Check, and {who} has no Hunger.")

    def pay(self, play: Play, who: Character, amount: int, power: Doc) -> None:
        if not who.has_part(self.kinds):
            return
        given = power.get(CHECK_OPTIONS)
        mods = given if isinstance(given, Request) else NO_MODS
        for _ in range(min(amount, MOST_CHECKS)):
            hunger_check(play, who, mods, power.get("name", ""))

    def lose(self, play: Play, who: Character, amount: int) -> None:
        self.pay(play, who, amount, {})

    def regain(self, play: Play, who: Character, amount: int) -> None:
        change_hunger(play, who, -amount)


class Powers(PowerRules):
    """Tells the framework how a Power is paid for, how far it reaches, and that its roll resolves as a Move does."""

    currencies = MappingProxyType({"checks": HungerChecks("checks", "Hunger Checks", BLOODED)})

    def completed(self, who: Character, power: Power) -> Power:
        if not (stat := power.item.get("stat")):
            return power
        return power._replace(activity=power.activity._replace(pool=tuple(str(stat).lower().split(" or "))))

    def aimed(self, play: Play, power: Power, target: Character) -> Power:
        ranges.check_reach(play, play.who, target, power.name, ranges.reach_of(power.item))
        return power

    def rolled(self, play: Play, use: Use, roll: Roll | None) -> Use:
        """A Power's row can have a Move's results and lists."""
        # The first screen reads the currencies, and needs no Moves.
        from gloaming.engine.systems.coterie import moves
        from gloaming.engine.systems.coterie.move_results import MoveRoll, plain_tier

        is_repeat = use.place > 1 and use.power.activity.area and not use.power.activity.against
        if roll and roll.pool.who_id == play.who.id and not is_repeat:
            moves.resolve(play, MoveRoll(use.power.item, roll, plain_tier(roll)), is_power=True)
        return use

    def check(self, play: Play, who: Character, power: Power) -> None:
        if who.has_part(BLOODED) and power.held_in == "powers" and power.item["level"] > potency(who):
            play.forbid(f"{power.name} is level {power.item['level']}, above {who}'s Blood Potency.")
