"""A seat's view in named sections, of which a page is sent only those that have changed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from gloaming.engine.hosting.connection import Connection
from gloaming.engine.hosting.faults import log_fault
from gloaming.engine.hosting.snapshot import Snapshot
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.records import whole_doc
from gloaming.engine.table.views.answers import AnswerView
from gloaming.engine.table.views.fight import FightView
from gloaming.engine.table.views.notes import TableNote
from gloaming.engine.table.views.pending import PromptView
from gloaming.web.keys import CharacterKeys
from gloaming.web.objects import character_object, fight_object, handout_object, note_object, plain, sheet_object


class Section(NamedTuple):
    """One named part of a seat's view, and how to write it as JSON.

    Comparing views costs far less than writing them, so `write` is called only for one that has changed.
    """

    name: str
    source: Any
    write: Callable[[Any, CharacterKeys], Any] = lambda source, keys: plain(source)


def _notes(notes: list[TableNote], keys: CharacterKeys) -> list[Doc]:
    return [note_object(note, keys) for note in notes]


def _fight(fight: FightView | None, keys: CharacterKeys) -> Doc | bool:
    """Null is kept for a section that is gone."""
    return fight_object(fight, keys) or False


def _prompt(view: Snapshot, prompt: PromptView) -> Doc:
    """A fault of ours in working out the odds must not keep the player from answering."""
    try:
        answers, facts = view.answers(prompt), view.stakes(prompt, 1).facts
    except Exception as error:
        log_fault(error, "the odds of a prompt")
        answers = tuple(AnswerView(one, prompt.line_for(one), one == prompt.default) for one in prompt.choices)
        facts = ()
    return whole_doc(prompt) | {"answers": answers, "facts": facts}


def _of_the_table(view: Snapshot, keys: CharacterKeys) -> Iterator[Section]:
    table = {"title": view.title, "session": view.session, "scene": view.scene, "clock": view.clock}
    yield Section("table", table | {"conditions": view.scene_conditions, "is_paused": view.is_paused})
    yield Section("rules", view.rules)
    yield Section("commands", view.commands)
    rows = list(filter(None, map(view.row, view.cast)))
    own = [row for row in rows if row.mine and not row.retired]
    yield Section("seat", {"name": view.seat.name, "role": view.seat.role, "characters": [keys.of(r.id) for r in own]})
    yield Section("cast", [keys.of(row.id) for row in rows])
    for row in rows:
        yield Section(f"character/{keys.of(row.id)}", row, character_object)
    for row in own:
        yield Section(f"sheet/{keys.of(row.id)}", view.sheet(row.id), sheet_object)
        yield Section(f"actions/{keys.of(row.id)}", view.actions(row.id, every=True))
        yield Section(f"targets/{keys.of(row.id)}", list(map(keys.of, view.targets(row.id))))
    yield Section("fight", view.fight, _fight)
    yield Section("turn", view.turn)
    yield Section("prompts", [_prompt(view, prompt) for prompt in view.prompts])
    yield Section("requests", view.requests)
    yield Section("tasks", view.tasks)
    yield Section("notes", view.notes(), _notes)
    yield Section("handouts", view.handouts(), lambda pages, keys: list(map(handout_object, pages)))
    yield Section("group", view.group_sheet() or False)


def _seats(connection: Connection) -> Section:
    present = connection.present
    rows = connection.seats()
    return Section("seats", [{"name": r.name, "role": r.role, "part": r.part, "here": r.name in present} for r in rows])


class Sections:
    """Remembers what one page has been sent."""

    def __init__(self, connection: Connection, keys: CharacterKeys) -> None:
        self._connection = connection
        self._keys = keys
        self._view: Snapshot | None = None
        self._present = frozenset[str]()
        self._sent: dict[str, Any] = {}

    @property
    def may_have_changed(self) -> bool:
        return self._connection.view is not self._view or self._connection.present != self._present

    def changes(self) -> Doc:
        """Each section that differs from what was last sent, with None for one that is gone."""
        view, self._present = self._connection.view, self._connection.present
        sections, changes = [_seats(self._connection)], dict[str, Any]()
        if view is not self._view:
            sections += _of_the_table(view, self._keys)
            changes = dict.fromkeys(self._sent.keys() - {section.name for section in sections})
            self._view, self._sent = view, {name: sent for name, sent in self._sent.items() if name not in changes}
        for name, source, write in sections:
            if name not in self._sent or self._sent[name] != source:
                changes[name], self._sent[name] = write(source, self._keys), source
        return changes
