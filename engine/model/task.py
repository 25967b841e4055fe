"""A running task: an extended action, a chase, a project or a clock."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple


class Task(NamedTuple):
    """Progress toward a goal, made by rolls or by the Storyteller's ticks.

    `pool` is the roll line that `who_id` rolls; a clock has neither. A `rival` rolls `rival_pool` against it.
    `interval` is the game time that one roll takes and `seconds` the time spent. `limit` is the usual number of
    rolls, or 0. `result` is empty until the task ends. `kind` and `details` are the rule system's to use.
    A `secret_goal` came from an opponent's sheet, so players see only the progress.
    """

    id: int
    name: str
    goal: int
    progress: int = 0
    rolls: int = 0
    limit: int = 0
    interval: int = 0
    seconds: int = 0
    who_id: str = ""
    pool: str = ""
    rival: str = ""
    rival_pool: str = ""
    rival_goal: int = 0
    rival_progress: int = 0
    result: str = ""
    hidden: bool = False
    secret_goal: bool = False
    kind: str = ""
    details: Mapping[str, Any] = MappingProxyType({})
