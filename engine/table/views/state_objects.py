"""A sheet and the table as the JSON objects that scripts read. Their keys are a promise."""

from __future__ import annotations

from collections.abc import Iterable

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.records import whole_doc
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import Field
from gloaming.engine.table.views.changes import changed_numbers
from gloaming.engine.table.views.conditions import ConditionView
from gloaming.engine.table.views.objects import term_objects
from gloaming.engine.table.views.seat import SeatView


def _conditions(conditions: Iterable[ConditionView]) -> list[Doc]:
    return [
        {
            "name": held.name,
            "prevents": held.prevents,
            "modifies": held.modifies,
            "ends": held.ends,
            "power": held.is_power,
        }
        for held in conditions
    ]


def _value(who: Character, field: Field) -> int | str:
    """A rating is the sheet's own, as a script would set it. A derived one has its effects."""
    if field.style == "text":
        return who.text(field.key)
    return who.rating(field.key) if field.derived else who.base(field.key)


def _changed(view: SeatView, who: Character) -> Doc:
    return {
        stat: {"own": one.own, "value": one.value, "terms": term_objects(one.terms)}
        for stat, one in changed_numbers(view.play, who).items()
    }


def _filled_in(who: Character) -> Doc:
    sheet: Doc = {"name": who.name}
    for field in who.fields:
        section = who.schema.sections.get(field.section)
        is_given = field.key in who.ratings_in(section) if section else who.get(*field.path) is not None
        if field.key != "notes" and (is_given or not field.sparse):
            table = sheet.setdefault(field.section, {}) if field.section else sheet
            table[field.key] = _value(who, field)
    for key in who.schema.tracks:
        track = who.track(key)
        marks = dict(zip(track.types, track.marks, strict=True))
        sheet[key] = {"boxes": track.boxes, **marks, "penalty": who.penalty(key)}
    lists = {key: who.items(key) for key in who.schema.lists}
    return sheet | lists | {key: who.get(key, default={}) for key in ("specialties", "experience")}


def sheet_object(view: SeatView, character_id: str) -> Doc:
    """Notes and keys that the system does not know are only for those who control the character."""
    row, who = view.row(character_id), view.character(character_id)
    assert row is not None and who is not None
    glance = {"name": row.name, "hurt": row.hurt, "conditions": _conditions(row.conditions)}
    if not row.open:
        return glance
    held = {key: value for key, value in who.sheet.items() if key != "memory"} if row.mine else {}
    filled = _filled_in(who)
    for key, value in filled.items():
        if isinstance(value, dict) and isinstance(held.get(key), dict):
            filled[key] = held[key] | value
    worked_out = {"values": {key: who.value(key) for key in who.schema.values}, "changed": _changed(view, who)}
    return held | filled | worked_out | glance | {"hidden": row.hidden, "retired": row.retired}


def _fight(view: SeatView) -> Doc | None:
    if (fight := view.fight) is None:
        return None
    return {
        "round": fight.round,
        "pass": fight.pass_number,
        "order": [row.cast_row.name for row in fight.rows],
        "current": next((row.cast_row.name for row in fight.rows if row.current), None),
        "facts": fight.facts,
        "combatants": [
            {
                "name": row.cast_row.name,
                "score": row.score,
                "actions": {budget.action: budget.left for budget in row.budget},
                "labels": list(row.labels),
            }
            for row in fight.rows
        ],
    }


def table_object(view: SeatView) -> Doc:
    rows = filter(None, map(view.row, view.cast))
    task_keys = ("name", "who", "goal", "progress", "rival_goal", "rival_progress", "result", "hidden")
    return {
        "title": view.title,
        "system": view.play.system.key,
        "session": view.session,
        "scene": view.scene,
        "clock": view.clock,
        "conditions": _conditions(view.scene_conditions),
        "characters": [{"name": row.name, "player": row.player, "hurt": row.hurt} for row in rows],
        "fight": _fight(view),
        "prompts": [whole_doc(prompt) for prompt in view.prompts],
        "requests": [request._asdict() for request in view.requests],
        "tasks": [{key: task[key] for key in task_keys} for task in map(whole_doc, view.tasks)],
    }
