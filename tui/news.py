"""What one seat has yet to attend to. It rings the bell, and never moves the seat or takes its keys."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gloaming.engine.model.errors import Problem

if TYPE_CHECKING:
    from gloaming.engine.table.views.affairs import PromptView, RequestView
    from gloaming.tui.shell import Shell

_NOTICES_KEPT = 50


class News:
    """`fresh` notices stay in sight until the seat has acted.

    `my_turn` is the name of a player's acting character, and `my_declaration` of one who is next to declare.
    """

    def __init__(self, shell: Shell) -> None:
        self.fresh: list[str] = []
        self.notices: list[str] = []
        self.prompts: list[PromptView] = []
        self.my_turn = self.my_declaration = ""
        self._shell = shell
        self._turn: tuple[int, int, str] | None = None
        self._read_problems: set[Problem] = set()
        self._read_requests = {request.id for request in shell.view.requests if all(request.results.values())}

    def tell(self, notice: str) -> None:
        self.fresh = [*self.fresh, notice][-_NOTICES_KEPT:]
        self.notices = [*self.notices, notice][-_NOTICES_KEPT:]

    @property
    def problems(self) -> list[Problem]:
        """For a Storyteller. A warning goes from here once it is dismissed, and an error when it is mended."""
        problems = self._shell.room.problems if self._shell.seat.is_storyteller else []
        return [problem for problem in problems if problem not in self._read_problems]

    @property
    def requests(self) -> list[RequestView]:
        return [request for request in self._shell.view.requests if request.id not in self._read_requests]

    def move_on(self) -> None:
        """The seat is about to act, so it has seen what is finished."""
        self.fresh = []
        self._read_requests = {request.id for request in self._shell.view.requests if all(request.results.values())}

    def dismiss(self) -> None:
        self.move_on()
        self._read_problems |= {problem for problem in self.problems if problem.warning}

    def gather(self) -> None:
        shell, view = self._shell, self._shell.view
        if shell.seat.is_storyteller:
            while shell.room.notices:
                self.tell(shell.room.notices.pop(0))
            # Questions that a player will answer come after the Storyteller's own.
            party = {who.name for who in view.play.party()} if view.prompts[1:] else set()
            self.prompts = sorted(view.prompts, key=lambda prompt: prompt.who in party)
            return
        is_asked = any(prompt not in self.prompts for prompt in view.prompts)
        self.prompts = view.prompts
        fight = view.play.fight
        current = view.row(fight.current) if fight else None
        turn = (fight.round, fight.pass_number, current.id) if fight and current and current.mine else None
        is_new_turn, self._turn = turn not in (None, self._turn), turn
        self.my_turn = current.name if current and turn else ""
        # The fight's whole view is worked out only where someone is awaited.
        is_declaring = fight and shell.table.system.fight.yet_to_declare(view.play)
        awaited = view.fight.declaring[:1] if is_declaring and view.fight else ()
        declarer = next((row.name for row in map(view.row, awaited) if row and row.mine), "")
        is_asked, self.my_declaration = is_asked or declarer not in ("", self.my_declaration), declarer
        if (is_asked or is_new_turn) and shell.config.bell:
            shell.terminal.bell()
