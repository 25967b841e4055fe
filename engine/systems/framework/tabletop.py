"""The table as a rule reads it: the clock, the fight, the house rules and the cast."""

from __future__ import annotations

from typing import Any

from gloaming.engine.fight.order import Fight
from gloaming.engine.model.documents import CHARACTERS, CHRONICLE, TABLE, State
from gloaming.engine.model.draft import Draft
from gloaming.engine.model.gametime import FIRST_EVENING
from gloaming.engine.sheet.character import Character, handle_on
from gloaming.engine.sheet.tables import Tables
from gloaming.engine.systems.framework.dice_rules import DiceRules


class Tabletop(Draft):
    """A draft of the state under one rule system. It knows nothing of seats or dice."""

    def __init__(self, state: State, system: DiceRules, tables: Tables) -> None:
        super().__init__(state)
        self.system = system
        self.tables = tables
        self.schema = tables.schema

    @property
    def session(self) -> int:
        return int(self.get(TABLE, "session", default=1))

    @property
    def clock(self) -> int:
        return int(self.get(TABLE, "clock", default=FIRST_EVENING))

    @property
    def fight(self) -> Fight | None:
        return Fight(self) if TABLE in self.state and self.state[TABLE].get("fight") else None

    @property
    def turn(self) -> str:
        """Names the fight's current round, for rules that say "once a turn". Empty outside a fight."""
        fight = self.fight
        return f"{fight.get('id', default=0)}-{fight.round}" if fight else ""

    def house_rule(self, key: str) -> Any:
        return self.get(CHRONICLE, "house_rules", key, default=self.tables.house_defaults[key])

    def character(self, character_id: str) -> Character:
        return handle_on(character_id, self, self.tables)

    def find(self, character_id: str) -> Character | None:
        """The character of a stored id, unless it has been deleted since."""
        return handle_on(character_id, self, self.tables) if CHARACTERS + character_id in self.state else None

    def cast(self, *, having: str = "") -> list[Character]:
        """Everyone who is not retired, hidden or not; with `having`, only those whose sheet has that key."""
        docs = [
            doc
            for doc, sheet in self.state.items()
            if (not having or having in sheet) and doc.startswith(CHARACTERS) and not sheet.get("retired")
        ]
        return [self.character(doc.removeprefix(CHARACTERS)) for doc in sorted(docs)]

    def changed_since(self, earlier: State) -> list[Character]:
        """Those whose sheets are not as they were in that state."""
        if earlier is self.state:
            return []
        docs = (doc for doc, sheet in self.state.items() if sheet is not earlier.get(doc))
        return [self.character(doc.removeprefix(CHARACTERS)) for doc in sorted(docs) if doc.startswith(CHARACTERS)]

    def party(self) -> list[Character]:
        """The players' characters."""
        return [who for who in self.cast(having="player") if who.player]

    def combatants(self) -> list[Character]:
        fight = self.fight
        return [self.character(who_id) for who_id in fight.order] if fight else []

    def fight_of(self, who: Character) -> Fight | None:
        """The fight, if this character is in it."""
        fight = self.fight
        return fight if fight and who.id in fight else None
