"""Damage tracks: a row of boxes, each empty or holding its worst mark."""

from typing import NamedTuple


class Track(NamedTuple):
    """A row of boxes, and the damage that is marked in them.

    `marks` counts the boxes of each damage type in `types`, which runs from lightest to worst.
    """

    boxes: int
    types: tuple[str, ...]
    marks: tuple[int, ...]

    @property
    def filled(self) -> int:
        return sum(self.marks)

    @property
    def empty(self) -> int:
        return self.boxes - self.filled

    @property
    def is_full(self) -> bool:
        return self.filled >= self.boxes

    @property
    def last_box(self) -> str:
        """The damage type in the rightmost box, or nothing while that is empty."""
        return self.row[-1] if self.boxes else ""

    @property
    def row(self) -> list[str]:
        """Each box's damage type from the left, worst first. An empty box is an empty string."""
        marked = [kind for kind, boxes in zip(self.types, self.marks, strict=True) for _ in range(boxes)]
        return marked[::-1] + [""] * self.empty

    def of(self, kind: str) -> int:
        return self.marks[self.types.index(kind)]

    def plus(self, kind: str, boxes: int) -> "Track":
        """With more or fewer marks of a type. Lighter marks that no longer fit drop off the end."""
        marks = [
            max(0, held + boxes) if name == kind else held for name, held in zip(self.types, self.marks, strict=True)
        ]
        return Track(self.boxes, self.types, tuple(marks)).fitted()

    def fitted(self) -> "Track":
        if sum(self.marks) <= self.boxes:
            return self
        room, kept = self.boxes, []
        for held in reversed(self.marks):
            kept.append(min(held, room))
            room -= kept[-1]
        return self._replace(marks=tuple(reversed(kept)))


def mark_with_upgrades(track: Track, kind: str, amount: int) -> Track:
    """Fill empty boxes. After that each point worsens the lightest mark a step, or replaces it if of the worst type."""
    worst = track.types[-1]
    fits = min(amount, track.empty)
    track = track.plus(kind, fits)
    for _ in range(amount - fits):
        lightest = track.last_box
        if lightest in (worst, ""):
            break
        worse = worst if kind == worst else track.types[track.types.index(lightest) + 1]
        track = track.plus(lightest, -1).plus(worse, 1)
    return track
