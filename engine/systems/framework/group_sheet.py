"""The sheet of the players' group, as a system describes it to the screens."""

from typing import NamedTuple


class GroupRow(NamedTuple):
    """One line of a group's sheet, with the lines to type that change it.

    `rate` is a line that a number finishes, or a text if the row has no `most` dots. `remove` is a whole line.
    """

    label: str
    text: str = ""
    dots: int = 0
    most: int = 0
    rate: str = ""
    remove: str = ""


class GroupPart(NamedTuple):
    """A titled section of a group's sheet.

    `add` is a line that the answer to `asks` finishes. `offers` complete that answer.
    """

    title: str
    rows: tuple[GroupRow, ...]
    add: str = ""
    asks: str = ""
    offers: tuple[str, ...] = ()


class GroupSheet(NamedTuple):
    """The sheet that the players' characters have together."""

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
        if not rows:
            start = part.add or next((row.rate for row in part.rows), "")
            rows = [f"  None yet. Type: {start}…" if start else "  None yet."]
        lines += [part.title, *rows]
    return "\n".join(lines)
