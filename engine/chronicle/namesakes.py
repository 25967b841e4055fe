"""No two characters in play may answer to one name, or have files whose names read alike.

The one exception is a player's character and an opponent: a player may choose a name without knowing that it is taken.
"""

from __future__ import annotations

from collections.abc import Mapping

from gloaming.engine.model.documents import CHARACTERS, Doc, State
from gloaming.engine.model.text import fold


def _claims(name: str, sheet: Doc) -> tuple[str, str]:
    side = "player " if sheet.get("player") else "opponent "
    return side + fold(str(sheet.get("name", ""))), "file " + fold(name.removeprefix(CHARACTERS))


def _seniority(name: str, sheet: Doc) -> tuple[bool, int, str]:
    """For Mara Voss, `mara` comes before `mara copy`, and before `bob`, a copy that is yet to be made over."""
    return fold(name.removeprefix(CHARACTERS)) not in fold(str(sheet.get("name", ""))), len(name), name


def clashes(state: State, incoming: Mapping[str, Doc | None]) -> dict[str, str]:
    """The incoming sheets that cannot join the state, each with the document that is in its way."""
    arrivals = {
        name: sheet
        for name, sheet in incoming.items()
        if sheet
        and name.startswith(CHARACTERS)
        and (name not in state or _claims(name, state[name]) != _claims(name, sheet))
    }
    if not arrivals:
        return {}
    staying = (name for name in state if name.startswith(CHARACTERS) and name not in arrivals)
    taken = {claim: name for name in staying if incoming.get(name, True) for claim in _claims(name, state[name])}
    barred = {}
    for name in sorted(arrivals, key=lambda name: (name not in state, _seniority(name, arrivals[name]))):
        claims = _claims(name, arrivals[name])
        if rival := next((taken[claim] for claim in claims if claim in taken), ""):
            barred[name] = rival
        else:
            taken.update(dict.fromkeys(claims, name))
    # One that is barred from a new name keeps its old, which may be in another's way in turn.
    if held := {name: rival for name, rival in barred.items() if name in state}:
        return held | clashes(state, {name: sheet for name, sheet in incoming.items() if name not in held})
    return barred
