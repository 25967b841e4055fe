"""Turning a finished `Play` into a log entry, with how each character in it stood toward the players."""

from __future__ import annotations

from gloaming.engine.model.command import Command
from gloaming.engine.model.documents import CHARACTERS, character_doc, is_hidden
from gloaming.engine.model.entry import Entry, Named
from gloaming.engine.model.events import Event, Note, characters_of
from gloaming.engine.model.invocation import ParsedLine
from gloaming.engine.model.mentions import mentioned
from gloaming.engine.model.rolls import Pool, Roll, Term
from gloaming.engine.systems.framework.play import Play


def _named(play: Play, character_id: str) -> Named:
    doc = character_doc(character_id)
    sheet = play.state.get(doc) or play.start.get(doc) or {"name": ""}
    return Named(sheet["name"], opponent=not sheet.get("player"), hidden=is_hidden(sheet))


def sealed_roll(play: Play, roll: Roll) -> Roll:
    """With the roller's name, and each term marked that players may not read."""
    pool = roll.pool
    roller = _named(play, pool.who_id) if pool.who_id else Named("")

    def seal(term: Term, *, by_opponent: bool = False) -> Term:
        of_opponent = bool(term.owner) and _named(play, term.owner).opponent
        of_hidden = any(_named(play, who_id).hidden for who_id in mentioned(term.label))
        return term._replace(secret=term.secret or by_opponent or of_opponent or of_hidden)

    sealed = pool.as_rolled.with_terms(lambda term: seal(term, by_opponent=roller.opponent))
    pool = sealed._replace(difficulty=tuple(map(seal, pool.difficulty)))
    return roll._replace(pool=pool, name=roller.name, hidden=roller.hidden)


def _sealed(play: Play, event: Event, *, by_hidden: bool) -> Event:
    if isinstance(event, Roll):
        return sealed_roll(play, event)
    # What a hidden character does is told only where it touches someone in sight.
    if by_hidden and isinstance(event, Note) and not mentioned(event.public):
        return event._replace(public="")
    return event


def _without_texts(pool: Pool) -> Pool:
    """An unseen roll is never worded, so it keeps no text that names anyone."""
    return pool.as_rolled.with_texts(lambda _: "")


def seal(play: Play, command: Command, line: ParsedLine, actor: str, now: int, session: int) -> Entry | None:
    """None if the line changed nothing and told nobody anything."""
    changes, report = play.changes, play.report
    if not (changes or report.events or report.link):
        return None
    by_hidden = command.actor and any(_named(play, one.actor).hidden for one in line.invocations)
    events = tuple(_sealed(play, event, by_hidden=by_hidden) for event in report.events)
    cast = {who_id: _named(play, who_id) for event in events for who_id in characters_of(event)}
    changed = [change.doc.removeprefix(CHARACTERS) for change in changes if change.doc.startswith(CHARACTERS)]
    if command.anonymous:
        note = report.note
        # An audience would name the seat, so a secret note becomes a line that only Storytellers read.
        if note and line.secret:
            events, note = (*events, Note(f"In secret: {note}")), ""
        return Entry(play.entry_id, now, session, "", command.kind, events=events, changes=changes, note=note)
    return Entry(
        id=play.entry_id,
        time=now,
        session=session,
        seat=play.seat.name,
        kind="roll" if report.rolls and command.kind == "change" else command.kind,
        line=report.line,
        actor=actor,
        characters=tuple(dict.fromkeys([*cast, *changed])),
        cast=cast,
        events=events,
        changes=changes,
        note=report.note,
        audience=report.audience,
        forced=line.forced,
        link=report.link,
        invocations=line.invocations if report.rolls and not report.replay else (),
        replay=report.replay,
        unseen=tuple(roll._replace(pool=_without_texts(roll.pool)) for roll in report.unseen) if report.rolls else (),
    )
