"""The house rule `approve_edits`: a player's edit to the numbers on a sheet waits for the Storyteller.

An edit is judged by what it would change, so it is played once and then taken back.
"""

from __future__ import annotations

from gloaming.engine.model.documents import TABLE, Doc, State, character_doc, named
from gloaming.engine.model.events import Event, Note
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.rolls import Roll
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import CONDITIONS
from gloaming.engine.systems.framework.performing import play_typed
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import hold_for_leave
from gloaming.engine.table.views.events import full_sentence

# In a sheet's memory, from when a player's character is made until its first roll.
_IN_THE_MAKING = "in_the_making"
_TOPIC = "edit"
_CHANGES_SHOWN = 3


def _only_words(who: Character) -> set[str]:
    """The keys of a sheet that no rule reads a number from."""
    schema = who.schema
    texts = (field for field in schema.fields.values() if field.style == "text" and not (field.stock or field.strict))
    lists = (spec for spec in schema.lists.values() if not spec.stock)
    return {"memory", *(field.path[0] for field in texts), *(spec.key for spec in lists)}


def _given_conditions(sheet: Doc) -> list[Doc]:
    return [held for held in sheet.get(CONDITIONS, ()) if not (held.get("own") or held.get("power"))]


def _touches_numbers(who: Character, before: Doc) -> bool:
    guarded = {*before, *who.sheet} - _only_words(who) - {CONDITIONS}
    return any(before.get(key) != who.sheet.get(key) for key in guarded) or any(
        held not in who.sheet.get(CONDITIONS, ()) for held in _given_conditions(before)
    )


def _touches_shared_ratings(play: Play, before: State) -> bool:
    paths = [(section.shared, section.key) for section in play.schema.sections.values() if section.shared]
    return any(before.get(TABLE, {}).get(group, {}).get(key) != play.get(TABLE, group, key) for group, key in paths)


def _needs_approval(play: Play, before: State) -> bool:
    edited = (who for who in play.changed_since(before) if not who.get("memory", _IN_THE_MAKING))
    return _touches_shared_ratings(play, before) or any(
        _touches_numbers(who, before.get(character_doc(who.id), {})) for who in edited
    )


def _claim_conditions(play: Play, before: State) -> None:
    for who in filter(play.controls, play.changed_since(before)):
        given = _given_conditions(before.get(character_doc(who.id), {}))
        for held in _given_conditions(who.sheet):
            if held not in given:
                who.put((CONDITIONS, named(held["name"]), "own"), True)


def _in_words(play: Play, events: list[Event]) -> str:
    """What the edit would do, as far as its player may read it."""
    of_the_party = {who.id for who in play.party()}
    sentences = [
        event.public if isinstance(event, Note) else full_sentence(event)
        for event in events
        if not isinstance(event, Roll) and (isinstance(event, Note) or event.who_id in of_the_party)
    ]
    return "; ".join([text for text in sentences if text][:_CHANGES_SHOWN]) or play.report.line


def _play_edit(play: Play, invocation: Invocation) -> None:
    before, told = play.state, len(play.report.events)
    play_typed(play, invocation)
    if not _needs_approval(play, before):
        _claim_conditions(play, before)
        return
    change = _in_words(play, play.report.events[told:])
    play.state = before
    del play.report.events[told:]
    hold_for_leave(play, _TOPIC, invocation, f"{play.seat.name} asks for: {change}")
    play.aside(f"Waiting for the Storyteller · {change}", play.seat.name)


def _end_making(play: Play) -> None:
    for roll in play.report.rolls:
        if (who := play.find(roll.pool.who_id)) and who.get("memory", _IN_THE_MAKING):
            who.put(("memory", _IN_THE_MAKING), None)
            play.aside(f"{who} has entered play, so edits to the sheet now wait for approval", who.player)


def _begin_making(play: Play, before: State) -> None:
    """A player's character that has just been made, by whatever command, is edited freely for now."""
    for who in play.changed_since(before):
        if who.player and character_doc(who.id) not in before:
            who.put(("memory", _IN_THE_MAKING), True)


def play_under_approval(play: Play, invocations: tuple[Invocation, ...]) -> None:
    for invocation in invocations:
        command, before = play.commands.named(invocation.command), play.state
        if command.edits and not play.has_authority:
            _play_edit(play, invocation)
        else:
            play_typed(play, invocation)
        # An undo brings back a deleted character just as it was.
        if command.kind != "undo":
            _begin_making(play, before)
    _end_making(play)
