"""The coterie's own sheet: its domain, what it shares, its Tenets and its boons."""

from __future__ import annotations

from typing import Any

from gloaming.engine.model.documents import TABLE, Doc
from gloaming.engine.model.mentions import restored
from gloaming.engine.model.text import label_of
from gloaming.engine.systems.framework.group_sheet import GroupPart, GroupRow, GroupSheet
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v5.sheet import COTERIE

MOST_DOTS = 5
BOON_SIZES = ("trivial", "minor", "major", "life")
# The coterie owes a boon to someone, or holds one from them.
SIDES = ("to", "from")
RATED = ("advantages", "flaws")
_ABOUT_A_BOON = "Its size (trivial, minor, major or life), to or from whom, and why: major to the Prince for a pardon"


def coterie_part(play: Play, key: str, default: Any = ()) -> Any:
    return play.get(TABLE, COTERIE, key, default=default)


def boon_words(boon: Doc) -> tuple[str, str]:
    """`Major boon owed to the Prince`, and what it is for. The name may be a mention."""
    side, whom = ("owed to", boon["to"]) if "to" in boon else ("held from", boon.get("from", "someone"))
    return f"{boon.get('size', '')} boon {side} ".strip().capitalize() + f" {restored(whom)}", boon.get("note", "")


def is_of_the_domain(play: Play, key: str) -> bool:
    return bool((play.tables["merits"].find(key) or {}).get("domain"))


def _rating_row(play: Play, key: str, dots: int, *, is_flaw: bool = False) -> GroupRow:
    label, row = label_of(key), play.tables["merits"].find_rated(key) or {}
    text = " · ".join(filter(None, ["flaw" if is_flaw else "", row.get("about", "")]))
    rate = f"coterie add flaw {label} " if is_flaw else f"coterie add {label} "
    remove = f"coterie remove {label}" if dots else ""
    return GroupRow(label, text, dots=dots, most=MOST_DOTS, rate=rate, remove=remove)


def _domain(play: Play) -> GroupPart:
    keys = [row["name"].lower() for row in play.tables["merits"].rows if row.get("domain")]
    rows = [
        GroupRow("Name", coterie_part(play, "name", ""), rate="coterie name "),
        GroupRow("Domain", coterie_part(play, "domain", ""), rate="coterie domain "),
        *(_rating_row(play, key, coterie_part(play, "advantages", {}).get(key, 0)) for key in keys),
    ]
    return GroupPart("Name and domain", tuple(rows))


def _shared(play: Play) -> GroupPart:
    rows = [
        _rating_row(play, key, dots, is_flaw=section == "flaws")
        for section in RATED
        for key, dots in coterie_part(play, section, {}).items()
        if dots and not is_of_the_domain(play, key)
    ]
    asks = "Its name and its dots, such as: Haven 2. Every player's character can use it."
    return GroupPart("Shared merits and flaws", tuple(rows), "coterie add ", asks, tuple(play.tables["merits"].names))


def _tenets(play: Play) -> GroupPart:
    tenets = enumerate(coterie_part(play, "tenets"), 1)
    rows = (GroupRow(f"Tenet {place}", text, remove=f"coterie remove tenet {place}") for place, text in tenets)
    return GroupPart("Tenets", tuple(rows), "tenet ", "What does this chronicle hold to be wrong?")


def _boons(play: Play) -> GroupPart:
    rows = []
    for boon in coterie_part(play, "boons"):
        what, reason = boon_words(boon)
        text = play.worded(what) + (f" for {reason}" if reason else "")
        rows.append(GroupRow(f"Boon {boon['id']}", text, remove=f"settle {boon['id']}"))
    return GroupPart("Boons", tuple(rows), "boon ", _ABOUT_A_BOON)


def coterie_sheet(play: Play) -> GroupSheet:
    parts: tuple[GroupPart, ...] = (_domain(play), _shared(play), _tenets(play), _boons(play))
    if play.seat.role == "spectator":
        parts = tuple(
            GroupPart(part.title, tuple(row._replace(rate="", remove="") for row in part.rows)) for part in parts
        )
    return GroupSheet(coterie_part(play, "name", "") or "The coterie", parts)


def on_a_members_sheet(play: Play) -> dict[str, str]:
    text = ", of ".join(filter(None, [coterie_part(play, "name", ""), coterie_part(play, "domain", "")]))
    return {"Coterie": text} if text else {}
