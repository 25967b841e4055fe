"""Turning a finished `Play` into a log entry, with what players may read of it settled for good."""

from __future__ import annotations

from gloaming.engine.model.command import Command
from gloaming.engine.model.documents import CHARACTERS
from gloaming.engine.model.entry import Entry, Note
from gloaming.engine.model.rolls import Roll, Term
from gloaming.engine.systems.kit.masking import masked
from gloaming.engine.systems.kit.play import Play


def _sealed_note(play: Play, note: Note, by_hidden: bool) -> Note:
    public = masked(play, note.public)
    if (public.names_hidden or by_hidden) and not public.names_visible:
        return note._replace(public="")
    return note._replace(public=public.text)


def sealed_roll(play: Play, roll: Roll) -> Roll:
    pool = roll.pool
    who = play.character(pool.who) if pool.who else None

    def seal(term: Term, *, by_opponent: bool = False) -> Term:
        owner = play.find(term.owner) if term.owner else None
        of_opponent = bool(term.owner) and not (owner and owner.player)
        return term._replace(secret=by_opponent or of_opponent or masked(play, term.label).names_hidden)

    by_opponent = bool(who and not who.player)
    pool = pool._replace(
        terms=tuple(seal(term, by_opponent=by_opponent) for term in pool.terms),
        difficulty=tuple(map(seal, pool.difficulty)),
    )
    name = who.name if who else ""
    public_label = masked(play, pool.label).text
    return roll._replace(
        pool=pool,
        name=name,
        public_label="" if public_label == pool.label else public_label,
        hidden=bool(who and who.hidden),
    )


def seal(play: Play, command: Command, actor: str, now: int, session: int) -> Entry | None:
    """None if the line changed nothing and told nobody anything."""
    changes = play.changes
    if not (changes or play.events or play.link):
        return None
    by_hidden = bool(command.actor and play.actor and play.actor.hidden)
    events = tuple(
        sealed_roll(play, event) if isinstance(event, Roll) else _sealed_note(play, event, by_hidden)
        for event in play.events
    )
    texts = [event.text if isinstance(event, Note) else f"{event.name} {event.pool.label}" for event in events]
    named = [who for name, who in play.names_read.items() if any(name in text for text in texts)]
    changed = [change.doc.removeprefix(CHARACTERS) for change in changes if change.doc.startswith(CHARACTERS)]
    has_rolls = any(isinstance(event, Roll) for event in events)
    return Entry(
        id=play.entry_id,
        time=now,
        session=session,
        seat=play.seat.name,
        kind="roll" if has_rolls and command.kind == "change" else command.kind,
        line=play.line,
        actor=actor,
        characters=tuple(dict.fromkeys([*named, *changed])),
        events=events,
        changes=changes,
        note=play.note,
        audience=play.audience,
        forced=play.forced,
        link=play.link,
        replay=play.replay,
    )
