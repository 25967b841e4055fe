"""What V5's powers cost: Rouse checks, Willpower and Stains.

The first screen shows costs and pays none, so the rules for paying are imported only when they are needed.
"""

from __future__ import annotations

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import counted
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.currencies import Currency, TrackCurrency
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v5.dice import MOST_CHECKS
from gloaming.engine.systems.v5.pools import check_can_rouse
from gloaming.engine.systems.v5.sheet import HUMANITY_BOXES, MOST_HUNGER, VAMPIRE


class _RouseChecks(Currency):
    """A cost in Rouse checks. Only a vampire makes them: a ghoul's powers run on borrowed blood."""

    after_roll = True

    def held(self, who: Character) -> int:
        return MOST_HUNGER - who.base("hunger")

    def room(self, who: Character) -> int:
        return who.base("hunger")

    def check(self, play: Play, who: Character, amount: int) -> None:
        if who.is_vampire:
            check_can_rouse(play, who)

    def pay(self, play: Play, who: Character, amount: int, power: Doc) -> None:
        from gloaming.engine.systems.v5.blood import gets_second_try, rouse_blood

        level = power["level"] if type(power.get("level")) is int else 1
        if who.is_vampire:
            rouse_blood(play, who, min(MOST_CHECKS, amount), second_try=gets_second_try(who, level))

    def lose(self, play: Play, who: Character, amount: int) -> None:
        from gloaming.engine.systems.v5.blood import rouse_blood

        rouse_blood(play, who, min(MOST_CHECKS, amount))

    def regain(self, play: Play, who: Character, amount: int) -> None:
        if self.room(who):
            play.confide(who, f"{who}'s Hunger falls to {who.adjust('hunger', -amount)}", tone="good")


class _Stains(Currency):
    """A cost in Stains, of which anyone can always take one more."""

    after_roll = True

    def held(self, who: Character) -> int:
        return HUMANITY_BOXES - who.base("stains")

    def room(self, who: Character) -> int:
        return who.base("stains")

    def check(self, play: Play, who: Character, amount: int) -> None:
        pass

    def pay(self, play: Play, who: Character, amount: int, power: Doc) -> None:
        self.lose(play, who, amount)

    def lose(self, play: Play, who: Character, amount: int) -> None:
        from gloaming.engine.systems.v5.morality import stain

        stain(play, [who], min(amount, HUMANITY_BOXES))

    def regain(self, play: Play, who: Character, amount: int) -> None:
        if self.room(who):
            play.confide(who, f"{who} is down to {counted(who.adjust('stains', -amount), 'Stain')}", tone="good")


ROUSE = _RouseChecks("rouse", "Rouse", VAMPIRE)
WILLPOWER = TrackCurrency("willpower", "Willpower")
STAIN = _Stains("stain", "Stain")
