"""The ties that V5's own rules keep: Blood Bonds, and the coterie's boons."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.model.mentions import mentioned, restored
from gloaming.engine.model.text import fold
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.system import Tie
from gloaming.engine.systems.v5.coterie_sheet import coterie_part
from gloaming.engine.systems.v5.sheet import BONDS


def _bonds(play: Play) -> Iterator[Tie]:
    for who in play.cast(having="memory"):
        if who.get("memory", BONDS):
            from gloaming.engine.systems.v5.bonds import bonds_of

            bonds = bonds_of(who).items()
            yield from (Tie("bond", who.id, other, reason=bond.words) for other, bond in bonds if play.find(other))


def _turned_round(tie: Tie) -> Tie:
    return tie._replace(who_id=tie.other, other=tie.who_id, who_name=tie.other_name, other_name=tie.who_name)


def _boons(play: Play) -> Iterator[Tie]:
    """Each is on the sheet of every member, and once on that of the other party."""
    boons = coterie_part(play, "boons")
    ids = {fold(who.name): who.id for who in play.cast() if not who.hidden} if boons else {}
    for boon in boons:
        name = restored(boon.get("to") or boon.get("from", ""))
        other = next(iter(mentioned(name)), "") or ids.get(fold(name), "")
        reason = ", ".join(filter(None, [boon.get("size"), boon.get("note")]))
        ends = [Tie("boon", other=other, who_name="the coterie", reason=reason)] if other else []
        ends += [
            Tie("boon", who.id, other_name=play.worded(name), reason=f"with the coterie: {reason}")
            for who in play.party()
        ]
        for tie in ends:
            yield tie if "to" in boon else _turned_round(tie)


def ties(play: Play) -> Iterator[Tie]:
    yield from _bonds(play)
    yield from _boons(play)
