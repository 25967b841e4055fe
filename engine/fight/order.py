"""A fight's bookkeeping: the order, whose turn it is, and the actions spent. It rolls nothing and ticks nothing."""

from __future__ import annotations

from typing import Any

from gloaming.engine.model.documents import CHARACTERS, TABLE, Doc, Path, character_doc, value_at
from gloaming.engine.model.draft import Draft
from gloaming.engine.model.mentions import restored, stored

_TURNS_TO_STEP_BACK = 24
_NOTHING: Doc = {}


class Fight:
    """A live handle on `[fight]` in the table's document. Combatants are named by id.

    Turns are tracked by who is `done` this pass, not by a place in the order, so that joining, leaving and
    reordering can skip nobody.
    """

    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    def get(self, *path: str, default: Any = None) -> Any:
        value = self._doc.get(path[0]) if len(path) == 1 else value_at(self._doc, path)
        return default if value is None else value

    @property
    def _doc(self) -> Doc:
        doc: Doc = self._draft.state.get(TABLE, _NOTHING).get("fight", _NOTHING)
        return doc

    def put(self, path: Path, value: Any) -> None:
        self._draft.put(TABLE, ("fight", *path), self._with_absent(value) if path == ("order",) else value)

    def _put_ids(self, path: Path, ids: list[str]) -> None:
        """A turn writes several such lists, and none needs wording."""
        self._draft.put_as_it_is(
            TABLE, ("fight", *path), (self._with_absent(ids) if path == ("order",) else ids) or None
        )

    def _with_absent(self, order: list[str]) -> list[str]:
        """Someone whose file is broken or away keeps their place until it is back."""
        order = list(order)
        for position, who_id in enumerate(self.get("order", default=())):
            if character_doc(who_id) not in self._draft.state and who_id not in order:
                order.insert(position, who_id)
        return order

    @property
    def round(self) -> int:
        return int(self._doc.get("round", 1))

    @property
    def pass_number(self) -> int:
        return int(self._doc.get("pass", 1))

    @property
    def order(self) -> list[str]:
        return self._ids("order")

    @property
    def done(self) -> list[str]:
        return self._ids("done")

    @property
    def holding(self) -> list[str]:
        return self._ids("holding")

    @property
    def first_next_round(self) -> list[str]:
        return self._ids("first")

    @property
    def current(self) -> str:
        current = self.get("current", default="")
        return current if current in self else ""

    def __contains__(self, who_id: str) -> bool:
        return who_id in self._doc.get("order", ()) and character_doc(who_id) in self._draft.state

    def _ids(self, key: str) -> list[str]:
        # A sheet's file can be removed by hand in mid-fight.
        state = self._draft.state
        return [who_id for who_id in self._doc.get(key, ()) if CHARACTERS + who_id in state]

    def enlist(self, key: str, who_id: str) -> None:
        """Put a combatant last in one of the lists `order`, `done`, `holding` and `first`."""
        self._put_ids((key,), [*(other for other in self._ids(key) if other != who_id), who_id])

    def strike(self, key: str, who_id: str) -> None:
        if self.get(key):
            self._put_ids((key,), [other for other in self._ids(key) if other != who_id])

    def place(self, who_id: str, position: int) -> None:
        order = [other for other in self.order if other != who_id]
        order.insert(position, who_id)
        self.put(("order",), order)

    @property
    def _this_pass(self) -> str:
        return f"{self.round}-{self.pass_number}"

    def admit(self, who_id: str) -> None:
        """Put a combatant last in the order. One who left after their turn gets no second."""
        self.enlist("order", who_id)
        if self.about(who_id, "done_in") == self._this_pass:
            self.enlist("done", who_id)
        self.keep(who_id, ("done_in",), None)

    def forget_leavers(self) -> None:
        for who_id in self.get("combatants", default={}).keys() - set(self.get("order", default=())):
            self.put(("combatants", who_id), None)

    def remove(self, who_id: str) -> None:
        """What the combatant has used of this round is kept until it ends, in case they come back."""
        if who_id in self.done:
            self.keep(who_id, ("done_in",), self._this_pass)
        for key in ("order", "done", "holding", "first"):
            self._draft.put(TABLE, ("fight", key), [other for other in self.get(key, default=()) if other != who_id])
        for key in ("score", "labels"):
            self.keep(who_id, (key,), None)

    @property
    def waiting(self) -> list[str]:
        """Those who have yet to finish a turn in this pass, next first. Those who hold come last."""
        done, holding = self.done, self.holding
        return [who_id for who_id in self.order if who_id not in done and who_id not in holding] + holding

    def about(self, who_id: str, *path: str, default: Any = None) -> Any:
        """Something kept about a combatant until the fight ends. One of another type than a default is passed over."""
        value = value_at(self._doc, ("combatants", who_id, *path))
        return value if default is None or type(value) is type(default) else default

    def keep(self, who_id: str, path: Path, value: Any) -> None:
        self.put(("combatants", who_id, *path), value)

    def score(self, who_id: str) -> int:
        return int(self.about(who_id, "score", default=0))

    def spent(self, who_id: str, action: str) -> int:
        return int(self.about(who_id, "spent", action, default=0))

    def spend(self, who_id: str, action: str, number: int = 1) -> None:
        self.keep(who_id, ("spent", action), max(0, self.spent(who_id, action) + number) or None)

    def labels(self, who_id: str) -> dict[str, str]:
        """Words that everyone sees beside the combatant, such as a side or a declared action, by topic."""
        return {topic: restored(text) for topic, text in self.about(who_id, "labels", default={}).items()}

    def set_label(self, who_id: str, topic: str, text: str) -> None:
        self.keep(who_id, ("labels", topic), stored(text) or None)

    @property
    def facts(self) -> dict[str, str]:
        """What everyone sees above the order, such as the stakes or the terrain, by heading."""
        return {restored(heading): restored(text) for heading, text in self.get("facts", default={}).items()}

    def set_fact(self, heading: str, text: str) -> None:
        self.put(("facts", stored(heading)), stored(text) or None)

    def first_time(self, event: str) -> bool:
        """Whether this is new in this pass. Stepping back or holding brings a moment round again; it ticks once."""
        seen = self.get("ticked", this_pass := self._this_pass, default=[])
        if event in seen:
            return False
        self._put_ids(("ticked", this_pass), [*seen, event])
        return True

    def leave_trail(self) -> None:
        """Note the turn that is ending, and forget ticks from before the oldest turn that can be stepped back to."""
        trail = [*self.get("trail", default=()), f"{self.round} {self.pass_number} {self.current}"]
        self._put_ids(("trail",), trail[-_TURNS_TO_STEP_BACK:])
        oldest = int(trail[-_TURNS_TO_STEP_BACK:][0].split()[0])
        for past in self.get("ticked", default={}):
            if int(past.split("-")[0]) < oldest:
                self.put(("ticked", past), None)

    def step_back(self) -> bool:
        """Return to the last turn that ended, if there is one."""
        trail = list(self.get("trail", default=()))
        while trail:
            round_number, pass_number, who_id = trail.pop().split(" ", 2)
            if who_id in self.order:
                if (int(round_number), int(pass_number)) != (self.round, self.pass_number):
                    self.begin_pass(int(round_number), int(pass_number), acting=[])
                self.strike("done", who_id)
                self.put(("current",), who_id)
                self.put(("trail",), trail)
                return True
        return False

    def begin_pass(self, round_number: int, pass_number: int, acting: list[str]) -> None:
        self.put(("round",), round_number)
        self.put(("pass",), pass_number if pass_number > 1 else None)
        self.put(("done",), [who_id for who_id in self.order if who_id not in acting])
        self.put(("holding",), None)
