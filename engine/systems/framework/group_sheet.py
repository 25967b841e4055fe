"""The sheet of the players' group, as a system describes it to the screens."""

from typing import NamedTuple


class GroupRow(NamedTuple):
    """`rate` is a line that a number finishes, or a text if the row has no `most` dots. `remove` is a whole line."""

    label: str
    text: str = ""
    dots: int = 0
    most: int = 0
    rate: str = ""
    remove: str = ""


class GroupPart(NamedTuple):
    """`add` is a line that the answer to `asks` finishes. `offers` complete that answer."""

    title: str
    rows: tuple[GroupRow, ...]
    add: str = ""
    asks: str = ""
    offers: tuple[str, ...] = ()


class GroupSheet(NamedTuple):
    title: str
    parts: tuple[GroupPart, ...]


def sheet_text(sheet: GroupSheet) -> str:
    """Without the rows that are empty, and with the way to fill an empty part."""
    lines = [sheet.title]
    for part in sheet.parts:
        rows = [
            f"  {row.label} {'●' * row.dots}" if row.most else f"  {row.label}: {row.text}"
            for row in part.rows
            if (row.dots if row.most else row.text)
        ]
        start = part.add or next((row.rate for row in part.rows), "")
        lines += [part.title, *(rows or ["  None yet." + f" Type: {start}…" * bool(start)])]
    return "\n".join(lines)
