"""A handler's arguments as the plain data of an invocation, and back."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from gloaming.engine.dice.request import Pick, Request
from gloaming.engine.model.command import REQUIRED, Command, Param
from gloaming.engine.model.documents import Doc, pruned
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.records import from_doc, to_doc
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.tabletop import Tabletop

_PLAIN_TYPES = {"number": int, "signed": int, "difficulty": int, "duration": int, "flag": bool, "forced": bool}


def _request_doc(request: Request) -> Doc:
    # The text is always there, since a document holds no empty table.
    doc: Doc = pruned({**to_doc(request), "picks": list(map(to_doc, request.picks)), "text": request.text})
    return doc


def _request_from(doc: Doc) -> Request:
    return from_doc(Request, doc)._replace(
        picks=tuple(from_doc(Pick, pick) for pick in doc.get("picks", ())),
        modifiers=tuple(map(int, doc.get("modifiers", ()))),
        difficulty_from=tuple(map(str, doc.get("difficulty_from", ())))[:2],
        offers=tuple(map(str, doc.get("offers", ()))),
        numbers=tuple(map(int, doc.get("numbers", ()))),
    )


def _stored(param: Param, value: Any) -> Any:
    match param.kind:
        case "character":
            return [who.id for who in value] if param.many else value.id
        case "scores":
            return [[who.id] if score is None else [who.id, score] for who, score in value]
        case "pool" | "mods":
            return _request_doc(value)
        case "pools":
            return [pruned({"who": [who.id for who in group], "pool": _request_doc(pool)}) for group, pool in value]
    return list(value) if param.many else value


def invocation_of(command: Command, actor: Character | None, args: Mapping[str, Any], *, named: bool) -> Invocation:
    given = (param for param in command.arguments if args.get(param.name, param.default) != param.default)
    stored = {param.name: _stored(param, args[param.name]) for param in given}
    return Invocation(command.name, actor.id if actor else "", stored, named)


def character_at_table(table: Tabletop, character_id: str) -> Character:
    if (who := table.find(character_id)) is None:
        raise Refusal("That character is no longer at the table.")
    return who


def _group_from(table: Tabletop, doc: Doc) -> tuple[list[Character], Request]:
    return [character_at_table(table, who_id) for who_id in doc.get("who", ())], _request_from(doc["pool"])


def _live(table: Tabletop, param: Param, value: Any) -> Any:
    match param.kind:
        case "character" if param.many:
            return [character_at_table(table, who_id) for who_id in value]
        case "character":
            return character_at_table(table, value)
        case "scores":
            return [(character_at_table(table, who_id), int(score[0]) if score else None) for who_id, *score in value]
        case "pool" | "mods":
            return _request_from(value)
        case "pools":
            return [_group_from(table, doc) for doc in value]
    wanted = type(param.default) if param.kind == "given" else _PLAIN_TYPES.get(param.kind, str)
    if not all(type(one) is wanted for one in (value if param.many else [value])):
        raise TypeError(param.name)
    return value


def arguments_of(table: Tabletop, command: Command, invocation: Invocation) -> dict[str, Any]:
    """What the handler gets. A stored invocation may have been edited by hand."""
    params = {param.name: param for param in command.arguments}
    try:
        args = {name: _live(table, params[name], value) for name, value in invocation.args.items()}
        if any(param.default is REQUIRED and name not in args for name, param in params.items()):
            raise KeyError(command.name)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise Refusal(f"The saved “{command.name}” is damaged, and cannot be played.") from None
    return {name: param.default for name, param in params.items()} | args
