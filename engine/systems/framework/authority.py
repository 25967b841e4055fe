"""On whose word a command is played."""

from typing import NamedTuple

from gloaming.engine.model.seat import Seat


class Authority(NamedTuple):
    """The `seat` whose line it is, and what that line may pass over. Rules never read this: they ask the `Play`.

    `forced`: the Storyteller overrules the game's rules. `delegated`: a rule or a prompt plays the command, and it
    may do what the Storyteller may. `excused` is None, unless an action that the rules allowed is being brought up
    to date: then they cannot refuse it again, except where someone other than this character cannot pay.
    """

    seat: Seat
    forced: bool = False
    delegated: bool = False
    excused: str | None = None

    def overrules(self, payer: str = "") -> bool:
        return self.forced or (self.excused is not None and payer in ("", self.excused))
