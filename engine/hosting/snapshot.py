"""What a front end may ask of the table as it stands."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gloaming.engine.model.documents import CHRONICLE, named
from gloaming.engine.table.views.offers import Offered, taking

if TYPE_CHECKING:
    from gloaming.engine.model.rolls import Offer
    from gloaming.engine.model.work import Work
    from gloaming.engine.simulator.background import Background
    from gloaming.engine.systems.framework.group_sheet import GroupSheet
    from gloaming.engine.systems.framework.guidance import Facts, Option
    from gloaming.engine.table.definitions import Definition
    from gloaming.engine.table.views.amendments import LastRoll
    from gloaming.engine.table.views.answers import AnswerView
    from gloaming.engine.table.views.cast import CastRow
    from gloaming.engine.table.views.conditions import ConditionView
    from gloaming.engine.table.views.controls import Controls
    from gloaming.engine.table.views.creation import Step
    from gloaming.engine.table.views.creation_sheet import Part
    from gloaming.engine.table.views.drafts import Draft
    from gloaming.engine.table.views.encounters import EncounterView
    from gloaming.engine.table.views.fight import ActionView, FightView, TurnView
    from gloaming.engine.table.views.fight_menu import MenuArgument, MenuItem
    from gloaming.engine.table.views.form import Form
    from gloaming.engine.table.views.ledger import Ledger, Price, Purchase
    from gloaming.engine.table.views.members import Member
    from gloaming.engine.table.views.notes import TableNote
    from gloaming.engine.table.views.odds_chart import OddsChart
    from gloaming.engine.table.views.pages import Notebook, PageRow, PageView
    from gloaming.engine.table.views.pending import PromptView, RequestView, TaskView
    from gloaming.engine.table.views.preview import Preview
    from gloaming.engine.table.views.reference import HouseRuleView, ReferenceTable
    from gloaming.engine.table.views.rules import CommandView, RulesView
    from gloaming.engine.table.views.seat import SeatView
    from gloaming.engine.table.views.sheet import SheetView
    from gloaming.engine.table.views.stakes import Stakes
    from gloaming.engine.table.views.statistics import Statistics
    from gloaming.engine.table.views.story import Story


class Snapshot:
    """What a front end may ask of the table as it stands, for one seat.

    It is a `SeatView` without the parts that reach the whole table. Characters are named by id, and `selected` is the
    one on screen, if the screen has one. What the first screen does not need is imported when it is asked for.
    """

    def __init__(self, view: SeatView) -> None:
        self.seat = view.seat
        self.title = view.title
        self.hints = view.hints
        self.session = view.session
        self.scene = view.scene
        self.clock = view.clock
        self.is_paused = view.is_paused
        self._view = view
        self._stakes: dict[tuple[int, int], Stakes] = {}

    def is_of(self, view: SeatView) -> bool:
        return view is self._view

    @property
    def rules(self) -> RulesView:
        """The same object until a pack or the chronicle changes the rules."""
        return self._view.rules

    @property
    def commands(self) -> tuple[CommandView, ...]:
        return self._view.command_views

    def has_command(self, name: str) -> bool:
        return any(command.name == name for command in self._view.commands)

    @property
    def scene_conditions(self) -> tuple[ConditionView, ...]:
        return self._view.scene_conditions

    # Characters.

    @property
    def cast(self) -> list[str]:
        return self._view.cast

    def members(self) -> list[Member]:
        return self._view.members()

    def row(self, character_id: str) -> CastRow | None:
        return self._view.row(character_id)

    def actor(self, selected: str = "") -> CastRow | None:
        return self._view.actor(selected)

    def sheet(self, character_id: str) -> SheetView | None:
        return self._view.sheet(character_id)

    def pinned(self, selected: str = "") -> dict[int, str]:
        return self._view.pinned(selected)

    def creation_steps(self, character_id: str) -> list[Step]:
        from gloaming.engine.table.views.creation import creation_steps

        return creation_steps(self._view, character_id)

    def offer_facts(self, offer: Option) -> Facts:
        from gloaming.engine.table.views.creation import offer_facts

        return offer_facts(self._view.play, offer)

    def sheet_so_far(self, character_id: str) -> list[Part]:
        from gloaming.engine.table.views.creation_sheet import sheet_so_far

        return sheet_so_far(self._view, character_id)

    def ledger(self, character_id: str) -> Ledger | None:
        from gloaming.engine.table.views.ledger import ledger_view

        return ledger_view(self._view, character_id)

    def prices(self, character_id: str) -> list[Price]:
        from gloaming.engine.table.views.ledger import price_list

        return price_list(self._view, character_id)

    def purchases(self, character_id: str) -> list[Purchase]:
        from gloaming.engine.table.views.ledger import purchases

        return purchases(self._view, character_id)

    def exported_sheet(self, character_id: str, *, html: bool) -> str:
        from gloaming.engine.table.exports import sheet_text

        return sheet_text(self._view, character_id, html=html)

    def group_sheet(self) -> GroupSheet | None:
        """None in a system whose groups have no sheet."""
        return self._view.group_sheet()

    # The fight, and what waits.

    @property
    def is_fighting(self) -> bool:
        """Cheaper than `fight`."""
        return self._view.play.fight is not None

    @property
    def fight(self) -> FightView | None:
        return self._view.fight

    @property
    def turn(self) -> TurnView:
        return self._view.turn

    def actions(self, selected: str = "", *, every: bool = False) -> list[ActionView]:
        return self._view.actions(selected, every=every)

    def fight_menu(self, selected: str = "") -> list[MenuItem]:
        from gloaming.engine.table.views.fight_menu import fight_menu

        return fight_menu(self._view, selected)

    def blanks(self, draft: Draft) -> list[MenuArgument]:
        from gloaming.engine.table.views.fight_menu import blanks_of

        return blanks_of(self._view, draft)

    def targets(self, actor: str, last: str = "") -> list[str]:
        return self._view.targets(actor, last)

    @property
    def prompts(self) -> list[PromptView]:
        """In the order in which to answer them."""
        return self._view.waiting

    def answers(self, prompt: PromptView) -> tuple[AnswerView, ...]:
        from gloaming.engine.table.views.answers import answer_views

        return answer_views(self._view, prompt)

    def stakes(self, prompt: PromptView, most: int) -> Stakes:
        from gloaming.engine.table.views.stakes import stakes_of

        if (prompt.id, most) not in self._stakes:
            self._stakes[prompt.id, most] = stakes_of(self._view, prompt, most)
        return self._stakes[prompt.id, most]

    def offered_with(self, prompt: PromptView) -> Offered:
        return self._view.offered_with(prompt)

    @property
    def requests(self) -> list[RequestView]:
        return self._view.requests

    @property
    def tasks(self) -> list[TaskView]:
        return self._view.tasks

    def notes(self) -> list[TableNote]:
        from gloaming.engine.table.views.notes import note_views

        return note_views(self._view.play)

    # The notebook, and the story.

    @property
    def is_starting(self) -> bool:
        """Whether the notebook is still being read, so that to ask for a page would hold up the table."""
        return self._view.is_starting

    def handouts(self) -> list[PageView]:
        """The pages that are shown to this seat, or for a Storyteller to anyone."""
        return [] if self.is_starting else self._notebook().handouts

    def pages(self, words: str = "") -> list[PageRow]:
        """Those that the seat may read and that have all the words. With none, the same list until one changes."""
        return self._notebook().search(words) if words.strip() else self._notebook().rows

    def page(self, name: str) -> PageView:
        return self._notebook().view(name)

    def page_excerpt(self, name: str, words: str) -> str:
        return self._notebook().excerpt(name, words)

    def link_targets(self, start: str) -> list[str]:
        """What a link that begins so could name."""
        self._view.play.require_authority("write in the notebook")
        return self._notebook().link_targets(start)

    def _notebook(self) -> Notebook:
        from gloaming.engine.table.views.pages import notebook_of

        return notebook_of(self._view.play)

    def story(self, session: int | None = None, most: int = 0) -> Story:
        """With no `session`, the one just played. `most` bounds how many entries are read."""
        return next(filter(None, self.story_in_steps(session, most)))

    def story_in_steps(self, session: int | None = None, most: int = 0) -> Iterator[Story | None]:
        """None after each small part of the work, and then the story."""
        from gloaming.engine.table.views.story import story_when_done

        return story_when_done(self._view.play, session, most)

    def reading_story(self, session: int) -> Work[Story]:
        from gloaming.engine.table.views.story import reading_session

        return reading_session(self._view.play, session, self.story_in_steps(session))

    # Lines.

    def preview(self, line: str, selected: str = "") -> Preview:
        return self._view.preview(line, selected)

    def line_of(self, draft: Draft) -> str:
        from gloaming.engine.table.views.drafts import line_of

        return line_of(self._view, draft)

    def controls(self, draft: Draft) -> Controls:
        from gloaming.engine.table.views.controls import controls

        return controls(self._view, draft)

    def last_roll(self, character_id: str) -> LastRoll | None:
        from gloaming.engine.table.views.amendments import last_roll_view

        return last_roll_view(self._view, character_id)

    def taking(self, line: str, offer: Offer, selected: str = "") -> str:
        return taking(self._view, line, offer, selected)[0]

    def odds_chart(self, preview: Preview) -> OddsChart | None:
        from gloaming.engine.table.views.odds_chart import odds_chart

        return odds_chart(self._view, preview)

    # The desk.

    def reference_tables(self) -> list[ReferenceTable]:
        return self._view.reference_tables()

    def house_rules(self) -> list[HouseRuleView]:
        return self._view.house_rules()

    def last_played_session(self) -> int:
        from gloaming.engine.table.views.sessions import session_last_played

        return session_last_played(self._view.play)

    def statistics(self, character_id: str, session: int | None) -> Iterator[Statistics]:
        """The count as it grows."""
        from gloaming.engine.table.views.statistics import statistics_so_far

        return statistics_so_far(self._view.play, character_id if self.row(character_id) else "", session)

    def encounters(self) -> list[EncounterView]:
        from gloaming.engine.table.views.encounters import encounter_views

        return encounter_views(self._view.play)

    def simulate(self, fight: str) -> Background:
        """Two sides, or an encounter's name. It goes on in other processes until it is done or cancelled."""
        from gloaming.engine.simulator.background import Background
        from gloaming.engine.simulator.setup import set_up

        return Background(set_up(self._view.play, fight))

    def rule_names(self, table: str) -> list[str]:
        self._view.play.require_authority("change the rules")
        return self._view.play.tables[table].names

    def is_chronicles_rule(self, table: str, name: str) -> bool:
        return bool(self._view.play.get(CHRONICLE, table, named(name))) and self.seat.is_storyteller

    def rule_form(self, what: str, name: str) -> Form:
        """A draft of one row of the rules. It holds nothing of the table."""
        from gloaming.engine.table.views.form import Form

        self._view.play.require_authority("change the rules")
        return Form(self._view.play, what, name)

    def rule_outcome(self, form: Form) -> Definition:
        return form.outcome(self._view.play)
