"""Answering what a page asks."""

from __future__ import annotations

from collections.abc import Callable

from gloaming.engine.hosting.connection import Connection
from gloaming.engine.hosting.faults import FAULT, log_fault
from gloaming.engine.hosting.pace import TooFast
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Incomplete, MoreDice, Refusal, RuleRefusal
from gloaming.engine.model.text import key_of
from gloaming.engine.model.work import Work
from gloaming.engine.table.table import Result
from gloaming.engine.table.views.cast import CastRow
from gloaming.engine.table.views.drafts import Draft
from gloaming.web.feed import LogFeed
from gloaming.web.keys import CharacterKeys
from gloaming.web.messages import DRAFT_KEYS
from gloaming.web.objects import controls_object, plain, preview_object, sheet_object
from gloaming.web.replays import Stale

# The narrowest first.
_PROBLEMS = {MoreDice: "more dice", Incomplete: "incomplete", RuleRefusal: "rule", TooFast: "too fast", Stale: "stale"}
WORK = "work"
_FORMATS = {"html": ("html", "text/html"), "markdown": ("md", "text/markdown")}


def answered(work: Callable[[], Doc], doing: str) -> Doc:
    """What the work comes to, or why not. No refusal and no fault of ours ends the socket."""
    try:
        return {"ok": True, **work()}
    except Exception as error:
        return why_not(error, doing)


def why_not(error: Exception, doing: str) -> Doc:
    if isinstance(error, Refusal):
        problem = next((word for kind, word in _PROBLEMS.items() if isinstance(error, kind)), "wrong")
        suggestion = {"suggestion": error.suggestion} if error.suggestion else {}
        return {"ok": False, "problem": problem, "text": str(error), **suggestion}
    log_fault(error, doing)
    return {"ok": False, "problem": "fault", "text": FAULT}


class Requests:
    """Answers one page's requests through its seat's connection.

    Each type of request has the method `do_<type>`. An answer that takes long has only its `WORK` so far.
    """

    def __init__(self, connection: Connection, feed: LogFeed, keys: CharacterKeys) -> None:
        self._connection = connection
        self._feed = feed
        self._keys = keys

    def answer(self, request: Doc) -> Doc:
        return answered(lambda: getattr(self, f"do_{request['type']}")(request), f"a page's {request['type']}")

    def _character(self, request: Doc) -> str:
        return self._keys.id_among(request.get("character", ""), self._connection.view.cast)

    def _own(self, request: Doc) -> CastRow:
        view, who_id = self._connection.view, self._character(request)
        row = view.row(who_id) if who_id else view.actor()
        if row is None or not row.mine:
            raise Refusal(f"{row.name} is not your character." if row else "You have no character.")
        return row

    def _draft(self, request: Doc) -> Draft:
        fields = {key: request[key] for key in DRAFT_KEYS if key in request}
        draft = Draft(**fields)._replace(character=self._own(request).id if request.get("character") else "")
        options = {word: int(value) for word, value in draft.options.items()}
        return draft._replace(options=options, offers=tuple(draft.offers), dice=tuple(draft.dice))

    def do_ping(self, request: Doc) -> Doc:
        return {}

    def do_play(self, request: Doc) -> Doc:
        draft = self._draft(request)
        line = self._connection.view.line_of(draft)
        result = self._connection.begin(line, draft.character)
        return {WORK: _played_later(line, result.work)} if result.work else _played(line, result)

    def do_preview(self, request: Doc) -> Doc:
        view, draft = self._connection.view, self._draft(request)
        return {"preview": preview_object(view.preview(view.line_of(draft), draft.character))}

    def do_controls(self, request: Doc) -> Doc:
        return controls_object(self._connection.view.controls(self._draft(request)))

    def do_chart(self, request: Doc) -> Doc:
        view, draft = self._connection.view, self._draft(request)
        preview = view.preview(view.line_of(draft), draft.character)
        return {"preview": preview_object(preview), "chart": plain(view.odds_chart(preview))}

    def do_amendments(self, request: Doc) -> Doc:
        return {"roll": plain(self._connection.view.last_roll(self._draft(request).character))}

    def do_experience(self, request: Doc) -> Doc:
        view, who_id = self._connection.view, self._own(request).id
        return {
            "ledger": plain(view.ledger(who_id)),
            "prices": plain(view.prices(who_id)),
            "new": plain(view.purchases(who_id)),
        }

    def do_creation(self, request: Doc) -> Doc:
        return {"steps": plain(self._connection.view.creation_steps(self._own(request).id))}

    def do_facts(self, request: Doc) -> Doc:
        """Only of what the guide offers, since a table of the rules may hold rows that are not for players."""
        view = self._connection.view
        steps = view.creation_steps(self._own(request).id)
        rows = (row for step in steps for row in step.rows if row.label == request.get("row"))
        offer = next((one for row in rows for one in row.offers if one.name == request.get("offer")), None)
        return {"facts": plain(view.offer_facts(offer)) if offer else []}

    def do_sheet(self, request: Doc) -> Doc:
        sheet = self._connection.view.sheet(self._character(request))
        if sheet is None:
            raise Refusal("Say whose sheet.")
        return {"sheet": sheet_object(sheet, self._keys)}

    def do_log(self, request: Doc) -> Doc:
        return self._feed.page(request.get("before"), request.get("kind", ""))

    def do_export(self, request: Doc) -> Doc:
        row, form = self._own(request), request.get("format", "html")
        return _download(row.name, form, self._connection.view.exported_sheet(row.id, html=form == "html"))

    def do_recap(self, request: Doc) -> Doc:
        view, form = self._connection.view, request.get("format", "html")
        session = request.get("session", view.last_played_session())

        def written() -> Work[Doc]:
            text = yield from self._connection.recap(session, html=form == "html")
            return _download(f"{view.title[:40]} session {session}", form, text)

        return {WORK: written()}


def _played(line: str, result: Result) -> Doc:
    return {"line": line, "entry": result.entry.id if result.entry else None, "replies": list(result.replies)}


def _played_later(line: str, work: Work[Result]) -> Work[Doc]:
    return _played(line, (yield from work))


def _download(name: str, form: str, text: str) -> Doc:
    ending, media_type = _FORMATS[form]
    return {
        "name": f"{key_of(name).replace('_', '-')[:60] or 'gloaming'}.{ending}",
        "media_type": media_type,
        "text": text,
    }
