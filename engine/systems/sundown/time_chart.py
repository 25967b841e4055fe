"""The time chart, on which net hits shorten a task or lengthen a power."""

from __future__ import annotations

from gloaming.engine.model.gametime import duration_text
from gloaming.engine.model.rolls import Roll
from gloaming.engine.systems.framework.play import Play


def time_taken(play: Play, seconds: int, net_hits: int) -> tuple[int, str]:
    """Each net hit moves to the longest entry of the time chart that is strictly shorter."""
    chart = sorted(((row["seconds"], row["name"]) for row in play.tables["time"].rows), reverse=True)
    shorter = [entry for entry in chart if 0 <= entry[0] < seconds][: max(0, net_hits)]
    if not shorter:
        return seconds, duration_text(seconds)
    taken, name = shorter[-1]
    return taken, name.lower()


def time_lengthened(play: Play, seconds: int, net_hits: int) -> int:
    """Each net hit moves to the shortest entry of the time chart that is strictly longer."""
    longer = sorted(row["seconds"] for row in play.tables["time"].rows if row["seconds"] > seconds)
    return int(max(longer[: max(0, net_hits)], default=seconds))


def chart_times(play: Play) -> dict[str, int]:
    rows = play.tables["time"].rows
    return {name: row["seconds"] for row in rows for name in (row["name"], *row.get("aliases", ()))}


def timing_text(play: Play, seconds: int, roll: Roll) -> str:
    if not roll.won:
        return f"Not done after {duration_text(seconds)}; a retry starts afresh"
    usual = f" instead of {duration_text(seconds)}" if roll.margin else ""
    return f"Time taken: {time_taken(play, seconds, roll.margin)[1]}{usual}"
