"""The ten-box wound track: three layers of marks, each filled from the left and healed by itself."""

from __future__ import annotations

from typing import NamedTuple

from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import TrackSpec
from gloaming.engine.sheet.tracks import Track

DAMAGE_TYPES = ("normal", "lethal", "aggravated")
BOXES = 10
DEAD = "Dead"
DYING = "Dying"


class Layers(NamedTuple):
    """Counts how many boxes hold each kind of mark, since each kind heals by itself.

    A Lethal wound makes the first two marks, and an Aggravated wound all three.
    """

    normal: int
    lethal: int
    aggravated: int

    def of(self, kind: str) -> int:
        return self[DAMAGE_TYPES.index(kind)]

    def plus(self, kind: str, marks: int, boxes: int) -> Layers:
        """With marks added to, or taken from, one layer alone."""
        return self._replace(**{kind: max(0, min(boxes, self.of(kind) + marks))})

    def wounded(self, kind: str, amount: int, boxes: int) -> Layers:
        """Normal marks that do not fit turn boxes Lethal. Other marks that do not fit are lost."""
        layers = self
        if kind == "normal":
            layers = layers.plus("lethal", max(0, self.normal + amount - boxes), boxes)
        for layer in DAMAGE_TYPES[: DAMAGE_TYPES.index(kind) + 1]:
            layers = layers.plus(layer, amount, boxes)
        return layers

    def track(self, boxes: int) -> Track:
        """Each box by its worst mark."""
        lethal = max(0, self.lethal - self.aggravated)
        return Track(boxes, DAMAGE_TYPES, (max(0, self.normal - lethal - self.aggravated), lethal, self.aggravated))


def layers_of(who: Character, track: Track) -> Layers:
    """The sheet counts each box by its worst mark, and remembers how many lighter marks have healed under those."""
    normal, lethal, aggravated = track.marks
    return Layers(
        track.filled if normal else max(0, track.filled - max(0, who.recall("healed_normal", 0))),
        lethal + aggravated if lethal else max(0, aggravated - max(0, who.recall("healed_lethal", 0))),
        aggravated,
    )


def keep_layers(who: Character, layers: Layers) -> Track:
    """Remember what the counts cannot say, and return the track to put on the sheet."""
    who.remember("healed_normal", max(layers) - layers.normal or None)
    who.remember("healed_lethal", max(0, layers.aggravated - layers.lethal) or None)
    return layers.track(who.track().boxes)


def marks_text(who: Character) -> str:
    layers = layers_of(who, who.track())
    return ", ".join(f"{layers.of(kind)} {kind}" for kind in DAMAGE_TYPES if layers.of(kind)) or "unhurt"


def _penalty(who: Character, track: Track) -> int:
    felt = min(track.boxes, layers_of(who, track).normal + who.value("pain"))
    return -max(0, felt - max(0, who.rating("willpower") - 2))


def is_incapacitated(who: Character, track: Track) -> bool:
    # A roll with no character need not load the effects.
    from gloaming.engine.effects.flags import grants

    return track.is_full and not grants(who, "staying_up")


def _state(who: Character, track: Track) -> str:
    for state in (DEAD, DYING):
        if who.has(state):
            return state
    return "Incapacitated" if is_incapacitated(who, track) else ""


# New marks depend on what the sheet remembers, so the system's `marked` makes them.
HEALTH = TrackSpec("health", "Health", DAMAGE_TYPES, lambda who: BOXES, penalty=_penalty, state=_state)
