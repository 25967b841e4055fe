"""One seat's window on the table at one moment."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from gloaming.engine.dice.reader import Reader
from gloaming.engine.model.command import Command
from gloaming.engine.model.documents import CHRONICLE, TABLE, State
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import clock_text
from gloaming.engine.model.rolls import Odds, Pool
from gloaming.engine.model.seat import Seat
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table import names
from gloaming.engine.table.catalogue import Catalogue
from gloaming.engine.table.interpreter import checked_line, default_actor
from gloaming.engine.table.parsing import LineParser
from gloaming.engine.table.views import pending
from gloaming.engine.table.views.cast import CastRow, cast_row
from gloaming.engine.table.views.conditions import ConditionView, scene_conditions
from gloaming.engine.table.views.fight import ActionView, FightView, TurnView, action_views, fight_view, turn_view
from gloaming.engine.table.views.offers import Offered, answer_offers
from gloaming.engine.table.views.preview import Preview, preview
from gloaming.engine.table.views.rules import CommandView, RulesView, command_view, rules_view
from gloaming.engine.table.views.sheet import SheetBlock, SheetView, sheet_view

if TYPE_CHECKING:
    from gloaming.engine.systems.framework.group_sheet import GroupSheet
    from gloaming.engine.table.views.members import Member
    from gloaming.engine.table.views.reference import HouseRuleView, ReferenceTable


class ViewedTable(Protocol):
    """What a view reads of its table. None of it can change anything."""

    rolls_only: bool

    @property
    def state(self) -> State: ...

    @property
    def catalogue(self) -> Catalogue: ...

    @property
    def is_starting(self) -> bool: ...

    def draft(self, seat: Seat, selected: str = "", *, rehearsal: bool = False) -> Play: ...


class SeatView:
    """All that one seat may see of the table as it stands.

    Each part is built when first asked for, and kept until the table changes. Characters are named by id.
    `selected` is the one on screen, if the screen has one.
    """

    def __init__(self, table: ViewedTable, seat: Seat) -> None:
        self.seat = seat
        self.state = table.state
        self._table = table
        self.play = table.draft(seat, rehearsal=True)
        self._rows: dict[str, CastRow] = {}
        self._sheets: dict[str, SheetView] = {}
        self._offered: dict[int, Offered] = {}

    @cached_property
    def rules(self) -> RulesView:
        kept, key = self._table.catalogue.kept, ("rules", self.seat)
        if key not in kept:
            kept[key] = rules_view(self.play, rolls_only=self._table.rolls_only)
        rules: RulesView = kept[key]
        return rules

    @property
    def title(self) -> str:
        return str(self.play.get(CHRONICLE, "title", default=""))

    @property
    def hints(self) -> list[str]:
        """What the chronicle suggests that a newcomer try."""
        return list(self.play.get(CHRONICLE, "hints", default=())) if self.seat.is_storyteller else []

    @property
    def session(self) -> int:
        return self.play.session

    @property
    def scene(self) -> str:
        return str(self.play.get(TABLE, "scene", default=""))

    @property
    def is_paused(self) -> bool:
        return bool(self.play.get(TABLE, "paused"))

    @property
    def clock(self) -> str:
        return clock_text(self.play.clock)

    @cached_property
    def scene_conditions(self) -> tuple[ConditionView, ...]:
        return scene_conditions(self.play)

    @cached_property
    def _roster(self) -> names.Roster:
        return names.roster(self.play)

    @property
    def cast(self) -> list[str]:
        """The seat's own characters, then other players', then opponents, and the retired last."""
        return self._roster.in_order(self.seat.name)

    def character(self, character_id: str) -> Character | None:
        """The character, if the seat may know of it. It is for other views: an opponent's sheet is still closed."""
        who = self.play.find(character_id)
        return who if who and (self.seat.is_storyteller or not who.hidden) else None

    def row(self, character_id: str) -> CastRow | None:
        if character_id not in self._rows and (who := self.character(character_id)):
            self._rows[character_id] = cast_row(self.play, who, self._roster.handle(who.id))
        return self._rows.get(character_id)

    def find(self, name: str) -> str:
        """The id of the character that a typed name means."""
        reader = Reader(checked_line(name))
        who = names.read_character(self.play, reader)
        if who is None or not reader.at_end:
            raise names.unknown_name(self.play, Reader(checked_line(name)))
        return who.id

    def actor(self, selected: str = "") -> CastRow | None:
        """Who a line with no name before it acts as."""
        who = default_actor(self.play, selected)
        return self.row(who.id) if who else None

    def sheet(self, character_id: str) -> SheetView | None:
        """The same object for as long as nothing that it shows can have changed."""
        if character_id not in self._sheets and (row := self.row(character_id)):
            play, who = self.play, self.play.character(character_id)
            extras = tuple(play.system.sheet_extras(play, who).items()) if row.open else ()
            sheet = who.cached(("sheet", row, extras), lambda: sheet_view(play, who, row))
            if band := self._records(row):
                sheet = who.cached(("sheet", row, extras, band), lambda: sheet._replace(bands=(*sheet.bands, band)))
            self._sheets[character_id] = sheet
        return self._sheets.get(character_id)

    def _records(self, row: CastRow) -> tuple[SheetBlock, ...]:
        if self._table.is_starting:
            return ()
        from gloaming.engine.table.views.sheet_records import sheet_records

        return sheet_records(self.play, row)

    @property
    def is_starting(self) -> bool:
        return self._table.is_starting

    def group_sheet(self) -> GroupSheet | None:
        return self.play.system.group_sheet(self.play)

    def pinned(self, selected: str = "") -> dict[int, str]:
        """The lines of the actor's saved rolls, by their number keys."""
        row = self.actor(selected)
        saved = self.play.character(row.id).items("rolls") if row else []
        return {item["key"]: f"{row.handle}: {item['name']}" for item in saved if row and item["key"]}

    @cached_property
    def fight(self) -> FightView | None:
        fight = self.play.fight
        return fight_view(self.play, fight, self.row) if fight else None

    @cached_property
    def turn(self) -> TurnView:
        return turn_view(self.play, self.row)

    def actions(self, selected: str = "", *, every: bool = False) -> list[ActionView]:
        """The commands that have a key or use up an action, as the actor stands now, or `every` one of an actor's."""
        return action_views(self.play, self.commands, self.actor(selected), every=every)

    def members(self) -> list[Member]:
        from gloaming.engine.table.views.members import member

        return [member(self.play, self.play.character(who_id)) for who_id in self.cast]

    def targets(self, actor: str, last: str = "") -> list[str]:
        """The ids of those whom a character might aim at, with the default first."""
        from gloaming.engine.table.views.members import likely_targets

        members = self.members()
        for member in members:
            if member.id == actor:
                return likely_targets(members, self.fight, member, last)
        return []

    @cached_property
    def prompts(self) -> list[pending.PromptView]:
        """Those that the seat may answer, oldest first."""
        return pending.prompt_views(self.play)

    @cached_property
    def waiting(self) -> list[pending.PromptView]:
        """The same, but for a Storyteller those that a player will answer come last."""
        if not (self.seat.is_storyteller and self.prompts[1:]):
            return self.prompts
        party = {who.name for who in self.play.party()}
        return sorted(self.prompts, key=lambda prompt: prompt.character_name in party)

    def offered_with(self, prompt: pending.PromptView) -> Offered:
        """The offers that the roll of its default answer could take."""
        if prompt.id not in self._offered:
            self._offered[prompt.id] = answer_offers(self, prompt) if prompt in self.prompts else Offered()
        return self._offered[prompt.id]

    @cached_property
    def requests(self) -> list[pending.RequestView]:
        return pending.request_views(self.play)

    @cached_property
    def tasks(self) -> list[pending.TaskView]:
        return pending.task_views(self.play)

    @cached_property
    def commands(self) -> list[Command]:
        return self._table.catalogue.usable_by(self.seat)

    @property
    def command_views(self) -> tuple[CommandView, ...]:
        kept, key = self._table.catalogue.kept, ("commands", self.seat)
        if key not in kept:
            kept[key] = tuple(map(command_view, self.commands))
        views: tuple[CommandView, ...] = kept[key]
        return views

    def reference_tables(self) -> list[ReferenceTable]:
        from gloaming.engine.table.views.reference import reference_tables

        return reference_tables(self.play)

    def house_rules(self) -> list[HouseRuleView]:
        from gloaming.engine.table.views.reference import house_rule_views

        return house_rule_views(self.play)

    def rehearsal(self, selected: str = "") -> Play:
        """A throwaway `Play`, for other views."""
        return self._table.draft(self.seat, selected, rehearsal=True)

    def parser(self, play: Play) -> LineParser:
        return LineParser(self._table.catalogue, play)

    def preview(self, line: str, selected: str = "") -> Preview:
        try:
            line = checked_line(line)
        except Refusal as refusal:
            return Preview(str(refusal), "wrong")
        found = preview(self.rehearsal(selected), self._table.catalogue, line)
        return found._replace(pool=found.pool.as_rolled if found.pool else None, line=line, selected=selected)

    def what_ifs(self, pool: Pool) -> dict[str, Odds]:
        """How the odds of a preview's pool would change, by what is spent on it."""
        return self.play.system.what_ifs(pool, self.play.find(pool.who_id))
