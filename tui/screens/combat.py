"""The Combat screen: the order, whose turn it is, and a key for each action."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING

from gloaming.engine.model.errors import Refusal
from gloaming.tui.screens.base import Screen
from gloaming.tui.screens.combatant_picker import CombatantPicker
from gloaming.tui.widgets.aim import Aim
from gloaming.tui.widgets.fight_moves import Move, condition_lines, kit_lines, move_lines
from gloaming.tui.widgets.fight_order import order_table
from gloaming.tui.widgets.scrolling import Scroll, step_of
from gloaming.tui.widgets.text import (
    DOT,
    NARROW,
    SPACE,
    Line,
    Span,
    at_most,
    filled,
    fit,
    flow,
    indented,
    key_hint,
    rule,
    styled,
    width_of,
)

if TYPE_CHECKING:
    from gloaming.engine.table.views.cast import CastRow
    from gloaming.engine.table.views.fight import ActionView, CombatantRow, FightView
    from gloaming.tui.contexts import CombatContext

_ROOM_FOR_THE_REST = 28
# With less room than this, the marked combatant's conditions go under the roll line.
_FEWEST_DETAILS = 4


class CombatScreen(Screen):
    """Shows the fight, and gives each action a key.

    The cursor follows the turn until it is moved, and again from the next turn.
    """

    context: CombatContext
    key = "combat"
    footer = ("choose", "undo", "reroll", "repeat", "odds", "copy", "line")

    def __init__(self, context: CombatContext) -> None:
        super().__init__(context)
        self._picker = CombatantPicker(context)
        self._scroll = Scroll()
        self._moved: tuple[object, str] = None, ""
        self._revealed: object = None
        self._conditions_hidden = False
        self._last_targets: dict[str, str] = {}
        self._table: tuple[object, tuple[Line, list[list[Line]]]] = None, ([], [])
        self._kits: dict[str, tuple[object, list[Line]]] = {}
        self._listed: tuple[object, list[ActionView]] = None, []

    @property
    def _fight(self) -> FightView | None:
        return self.context.view.fight

    def _turn(self) -> object:
        fight = self._fight
        return (fight.round, fight.pass_number, fight.current) if fight else None

    @property
    def _cursor(self) -> str:
        fight = self._fight
        turn, moved_to = self._moved
        if fight and turn == self._turn() and any(row.cast_row.id == moved_to for row in fight.rows):
            return moved_to
        return fight.current if fight else ""

    @property
    def selected(self) -> str:
        return self._cursor if self._fight else super().selected

    @property
    def _declarer(self) -> str:
        """The id of whoever must declare now, if anyone. Until all have, it is nobody's turn on this screen."""
        fight = self._fight
        return fight.declaring[0] if fight and fight.declaring else ""

    @property
    def _is_on_declarer(self) -> bool:
        """Whether the mark is on them, and not on the cursor, which waits at whoever acts first."""
        return bool(self._declarer) and self._moved[0] != self._turn()

    @property
    def _marked(self) -> str:
        if self.context.aim:
            return self.context.aim.target
        return self._declarer if self._is_on_declarer else self._cursor

    @property
    def speaker(self) -> str:
        """A Storyteller's declaration goes to one character and any other line to another, so neither is named."""
        if self._is_on_declarer and self.context.seat.is_storyteller:
            return self.context.seat.name
        return super().speaker

    def _rows(self, fight: FightView) -> Sequence[CombatantRow]:
        if declarer := self._declarer:
            return [row._replace(current=row.cast_row.id == declarer) for row in fight.rows]
        return fight.rows

    def actions(self) -> list[ActionView]:
        """With their keys as the user has them. A key that two commands declare goes to the first."""
        context = self.context
        if self._listed[0] != (source := (context.view, context.selected)):
            listed: list[ActionView] = []
            taken: set[str] = set()
            for action in context.view.actions(context.selected):
                key = context.keymap.command_key(action.name, action.key)
                key = "" if key in taken else key
                taken.add(key)
                listed.append(action if key == action.key else action._replace(key=key))
            self._listed = source, listed
        return self._listed[1]

    def draw(self, width: int, height: int) -> list[Line]:
        fight = self._fight
        if fight is None:
            return self._picker.draw(width, height)
        inner = width - 2
        rows = self._rows(fight)
        if self._table[0] != (rows, width):
            self._table = (rows, width), order_table(rows, width - 1)
        headings, combatants = self._table[1]
        if height >= 2 * len(combatants) + _ROOM_FOR_THE_REST:
            combatants = [[*lines, []] for lines in combatants[:-1]] + combatants[-1:]
        needed = sum(map(len, combatants))
        spacer: list[Line] = [[]] if height >= needed + 20 else []
        facts = flow(([Span(f"{name} ", "heading"), Span(text)] for name, text in fight.facts.items()), inner, DOT)
        top = [*spacer, rule(inner, self._round(fight), self._whose_turn(fight)), *at_most(facts, height // 7, inner)]
        top = [*indented(top), *spacer, headings]
        room = height - len(top)
        spare = room - needed
        moves = self._moves(inner, max(min(6, room // 2), min(spare, spare // 2 + 4)), spare) + spacer
        rest = height - len(top) - len(moves)
        order = self._order(rows, combatants, width, min(rest, needed))
        if len(order) < needed:
            top[-1] = self._with_count_unseen(headings, combatants, width - 1)
        details = self._details(fight, inner, rest - len(order), spacer)
        middle = filled([*order, *indented(details)], width, rest)
        return filled([*top, *middle, *indented(moves)], width, height)

    def _round(self, fight: FightView) -> str:
        return f"Round {fight.round}" + (f", pass {fight.pass_number}" if fight.pass_number > 1 else "")

    def _whose_turn(self, fight: FightView) -> Line:
        row = self.context.view.row(fight.declaring[0] if fight.declaring else fight.current)
        return [Span(row.name + (" declares" if fight.declaring else "'s turn"), "accent bold")] if row else []

    def _order(self, rows: Sequence[CombatantRow], combatants: list[list[Line]], width: int, height: int) -> list[Line]:
        marked, asked = self._marked, self._asked(rows)
        lines: list[Line] = []
        places: dict[str, tuple[int, int]] = {}
        for row, own in zip(rows, combatants, strict=True):
            role = "selection" if row.cast_row.id == marked else ""
            places[row.cast_row.id] = len(lines), len(lines) + len(own)
            drawn = [styled(self._with_mark(row, own[0]), "", f"who:{row.cast_row.id}"), *own[1:]]
            lines += [styled(line, role, f"who:{row.cast_row.id}") for line in drawn] if role else drawn
        if self._revealed != (marked, asked, height, self._turn()):
            self._revealed = marked, asked, height, self._turn()
            if marked in places:
                # One line more, to show who is next.
                self._scroll.reveal(*places[marked], height)
            if asked:
                first, end = places[asked]
                self._scroll.reveal(first, end - 1, height)
        return self._scroll.window(lines, width, height)

    def _asked(self, rows: Sequence[CombatantRow]) -> str:
        """The id of a player's combatant whose prompt is up. That row stays in sight, unless they look elsewhere."""
        context = self.context
        is_looking_elsewhere = context.aim is not None or self._moved[0] == self._turn()
        if context.seat.is_storyteller or is_looking_elsewhere or not context.view.prompts:
            return ""
        character_name = context.view.prompts[0].character_name
        return next((row.cast_row.id for row in rows if row.cast_row.name == character_name), "")

    def _with_count_unseen(self, headings: Line, combatants: list[list[Line]], width: int) -> Line:
        """Above the names, since a scroll bar is easy to miss."""
        starts = list(accumulate(map(len, combatants[:-1]), initial=0))
        above = sum(start < self._scroll.top for start in starts)
        below = sum(start >= self._scroll.top + self._scroll.height for start in starts)
        counts = [f"{arrow}{count}" for arrow, count in (("↑", above), ("↓", below)) if count]
        note, room = f" {' '.join(counts)}", width_of(headings[:1])
        if counts and len(note) + 5 <= room:
            note += " more"
        return fit([*fit([Span(note, "dim")], room), *headings[1:]], width)

    def _with_mark(self, row: CombatantRow, line: Line) -> Line:
        """While a target is being picked, its number key takes the place of its score."""
        aim = self.context.aim
        if aim and row.cast_row.id in aim.targets[:9]:
            key = Span(f" {aim.targets.index(row.cast_row.id) + 1} ", "key bold reverse")
            return [*fit([SPACE, key], width_of(line[:2])), *line[2:]]
        mark = Span(" ▶ ", "accent bold") if row.current else Span(" ✓ " if row.done else "   ", "dim")
        return [mark, *line[1:]]

    def _moves(self, width: int, height: int, spare: int) -> list[Line]:
        context = self.context
        actor = context.view.actor(context.selected)
        if not (actions := self.actions()):
            return []
        note = key_hint("Enter", "lists all", "action:choose") if not context.aim else []
        if context.typing and note and width >= NARROW:
            note = [*key_hint("Esc", "then a key", "action:escape"), DOT, *note]
        moves = tuple(Move(one.key, one.name, one.cost, one.blocked) for one in actions)
        title = f"{actor.name} can" if actor else "Actions"
        if actor and self._is_on_declarer and actor.id != self._declarer and context.seat.is_storyteller:
            title = f"Declare, or let {actor.name} act"
        heading = rule(width, title, note)
        return [heading, *move_lines(moves, width, height - 1, spare - 1)]

    def _conditions(self, cast_row: CastRow, width: int, spacer: list[Line], *, is_first: bool) -> list[Line]:
        held = sorted(cast_row.conditions, key=lambda one: not one.is_power)
        key = self.context.keymap.shown("end") if cast_row.mine and is_first and not self.context.typing else ""
        heading = rule(width, f"{cast_row.name} is", key_hint(key, "ends one", "action:end") if key else [], role="dim")
        return [*spacer, heading, *(line for one in held for line in condition_lines(one, width, whole=bool(spacer)))]

    def _details(self, fight: FightView, width: int, height: int, spacer: list[Line]) -> list[Line]:
        """The conditions of whoever is marked, then the others' and the turn's steps as there is room."""
        marked = self._marked
        bearers = sorted(
            (row.cast_row for row in fight.rows if row.cast_row.conditions), key=lambda cast_row: cast_row.id != marked
        )
        shown = self._conditions(bearers[0], width, spacer, is_first=True) if bearers else []
        self._conditions_hidden = len(shown) > height and height < _FEWEST_DETAILS
        shown = [] if self._conditions_hidden else at_most(shown, height, width)
        for cast_row in bearers[1:]:
            if len(shown) + len(cast_row.conditions) < height:
                section = self._conditions(cast_row, width, spacer, is_first=False)
                shown += section if len(shown) + len(section) <= height else []
        if fight.steps:
            steps = ([Span(step, "dim italic")] for step in fight.steps)
            section = [*spacer, rule(width, "Each turn", role="dim"), *flow(steps, width, Span(" → ", "faint"))]
            shown += section if len(shown) + len(section) <= height else []
        return shown + self._kit(width, height - len(shown), spacer)

    def _kit(self, width: int, height: int, spacer: list[Line]) -> list[Line]:
        """What the actor carries, so that a turn needs no trip to the sheet."""
        view = self.context.view
        actor = view.actor(self._declarer if self._is_on_declarer else self.context.selected)
        sheet = view.sheet(actor.id) if actor and height > 2 + 2 * len(spacer) else None
        if sheet is None:
            return []
        cast_row = sheet.cast_row
        if cast_row.id not in self._kits or self._kits[cast_row.id][0] != (sheet, width):
            self._kits[cast_row.id] = (sheet, width), kit_lines(sheet, width)
        lines = self._kits[cast_row.id][1][: height - 1 - 2 * len(spacer)]
        return [*spacer, rule(width, f"{cast_row.name} has", role="dim"), *lines] if lines else []

    def advice(self, width: int) -> list[Line]:
        """On a small screen this is where the marked combatant's conditions are spelled out."""
        row = self.context.view.row(self._marked)
        if row and row.conditions and not self.context.typing and self._conditions_hidden:
            return at_most(
                [line for held in row.conditions for line in condition_lines(held, width, whole=False)], 2, width
            )
        return super().advice(width)

    def hints(self) -> list[Line]:
        if self.context.typing:
            return super().hints()
        if self._fight is None:
            return self._picker.hints() + self.context.keymap.hints("undo", "line")
        turn = [
            key_hint(one.key, "Next turn", f"move:{one.name}")
            for one in self.actions()
            if one.name == "next" and one.key and not one.blocked
        ]
        return turn + self.ending_hints() + super().hints()

    def press(self, key: str) -> bool:
        fight = self._fight
        if fight is None and self._picker.press(key):
            return True
        ids = [row.cast_row.id for row in fight.rows] if fight else []
        if key.startswith("who:"):
            self._moved = self._turn(), key.removeprefix("who:")
        elif key.startswith("wheel") or key in ("pageup", "pagedown"):
            self._scroll.press(key)
        elif ids and (step := step_of(key, 1) or {"tab": 1, "shift+tab": -1}.get(key, 0)):
            place = ids.index(self._marked) + step if self._marked in ids else 0
            self._moved = self._turn(), ids[place % len(ids) if abs(step) == 1 else max(0, min(len(ids) - 1, place))]
        elif key.startswith("move:"):
            from gloaming.tui.screens.fight_menu import choose_named

            choose_named(self.context, key.removeprefix("move:"))
        elif action := next((one for one in self.actions() if key == one.key), None):
            self.begin(action)
        else:
            return False
        return True

    def press_on_empty_line(self, key: str) -> bool:
        if self._fight is None:
            return self._picker.press_on_empty_line(key)
        if key == "enter" and self.actions():
            self.do_choose()
            return True
        return key in ("tab", "shift+tab") and self.press(key)

    def empty_line_hints(self) -> list[Line]:
        return (
            [key_hint("Enter", "Actions", "action:choose"), key_hint("Tab", "Next")]
            if self.actions() and self._fight
            else []
        )

    def back_out(self) -> bool:
        was_moved = self._fight is not None and self._marked != (self._declarer or self._fight.current)
        self._moved = None, ""
        return was_moved

    def begin(self, action: ActionView) -> None:
        """Whatever rolls dice or needs more words goes to the roll line first, where its pool shows."""
        context = self.context
        if action.blocked and not context.seat.is_storyteller:
            raise Refusal(action.blocked)
        # A command with no actor may roll too, as `next` does for a new round, but that is nobody's pool to adjust.
        if not (action.needs_more or (action.actor and context.view.preview(action.line, self.selected).pool)):
            context.run(action.line)
            return
        context.offer(action.line + " ")
        if action.targets and self._fight:
            self._take_aim(action, self._fight)
        if action.blocked:
            context.say(action.blocked, "mixed")
            context.refused_by_rule = context.line.text, context.selected

    def _take_aim(self, action: ActionView, fight: FightView) -> None:
        """A command with no actor aims at the cursor."""
        view, actor = self.context.view, self.context.view.actor(self.selected) if action.actor else None
        handles = {
            row.cast_row.id: row.cast_row.handle for row in fight.rows if not actor or row.cast_row.id != actor.id
        }
        memory = actor.id if actor else ""
        likely = view.targets(actor.id, self._last_targets.get(memory, "")) if actor else [self._cursor, *handles]
        if first := next((who_id for who_id in likely if who_id in handles), ""):
            remember = partial(self._last_targets.__setitem__, memory)
            self.context.aim = Aim(self.context.line, action.line + " ", handles, first, remember)

    def do_choose(self) -> None:
        if self._fight is None:
            self._picker.start()
            return
        from gloaming.tui.screens.fight_menu import open_fight_menu

        open_fight_menu(self.context, {one.name: one.key for one in self.actions()})

    def do_enlist(self) -> None:
        if self._fight is None:
            self._picker.tick()
