"""What a power can cost."""

from __future__ import annotations

from collections.abc import Mapping

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.events import Spending
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import reserves
from gloaming.engine.systems.framework.harm import heal
from gloaming.engine.systems.framework.play import Play


class Currency:
    """Something that a power or a step can cost: by default, points in a field of the sheet.

    A system subclasses it for a cost of another sort, such as a Rouse check. Only the `kinds` have it, if any are
    given. One that is paid `after_roll` does not touch the roll that it buys.
    """

    after_roll = False

    def __init__(self, key: str, word: str, kinds: tuple[str, ...] = ()) -> None:
        self.key = key
        self.word = word
        self.kinds = kinds

    def held(self, who: Character) -> int:
        return who.rating(self.key)

    def room(self, who: Character) -> int:
        return who.ceiling(self.key) - who.rating(self.key)

    def check(self, play: Play, who: Character, amount: int) -> None:
        """Refuse if the character cannot pay by choice."""
        if not who.has_part(self.kinds):
            play.forbid(f"That takes {amount} {self.word}, which {who} does not have.")
        else:
            reserves.check_can_spend(play, who, self.key, self.word, amount)

    def pay(self, play: Play, who: Character, amount: int, power: Doc) -> None:
        """For that power, once `check` has passed."""
        if who.has_part(self.kinds):
            reserves.spend(play, who, self.key, self.word, amount)

    def lose(self, play: Play, who: Character, amount: int) -> None:
        """As much as there is, since a step cannot be refused."""
        if lost := min(amount, self.held(who)):
            reserves.spend(play, who, self.key, self.word, lost)

    def regain(self, play: Play, who: Character, amount: int) -> None:
        reserves.regain(play, who, self.key, self.word, amount)


class TrackCurrency(Currency):
    """A track on which each point spent is a mark of the lightest type. A full one pays by worsening its marks."""

    def held(self, who: Character) -> int:
        track = who.track(self.key)
        steps_left = (boxes * (len(track.types) - place) for place, boxes in enumerate((track.empty, *track.marks)))
        return sum(steps_left)

    def room(self, who: Character) -> int:
        return who.track(self.key).marks[0]

    def check(self, play: Play, who: Character, amount: int) -> None:
        if (held := self.held(who)) < amount:
            left = f"only {held}" if held else "no"
            play.forbid(f"{who} has {left} {self.word} left to spend.", payer=who)

    def pay(self, play: Play, who: Character, amount: int, power: Doc) -> None:
        self.lose(play, who, amount)

    def lose(self, play: Play, who: Character, amount: int) -> None:
        spec = who.schema.tracks[self.key]
        track = spec.mark(who.track(self.key), spec.types[0], amount)
        who.set_track(track, self.key)
        play.record(Spending(who.id, amount, self.word, track.empty, track.boxes, state=spec.state(who, track)))

    def regain(self, play: Play, who: Character, amount: int) -> None:
        heal(play, who, amount, who.track(self.key).types[0], track=self.key)


def currencies_of(play: Play) -> Mapping[str, Currency]:
    """The system's, of which the first is the usual one, and then the point pools of the chronicle's own kinds."""
    fields = (play.schema.fields[key] for key in play.schema.pools)
    return {
        **play.system.power_rules().currencies,
        **{one.key: Currency(one.key, one.label, one.kinds) for one in fields},
    }
