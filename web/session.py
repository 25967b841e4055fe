"""One open page, from its hello to its goodbye."""

from __future__ import annotations

import asyncio
import json
import time
from contextlib import suppress
from functools import partial

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from gloaming.engine.hosting import limits
from gloaming.engine.hosting.faults import FAULT, log_fault
from gloaming.engine.hosting.giving_way import let_keys_through
from gloaming.engine.hosting.host import Dismissal, Guest, TurnedAway
from gloaming.engine.hosting.journal import journal
from gloaming.engine.hosting.pace import Pace, TooFast
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.work import Progress
from gloaming.web.feed import LogFeed
from gloaming.web.messages import Malformed, read_hello, read_request
from gloaming.web.requests import WORK, Requests, answered, why_not
from gloaming.web.sections import Sections
from gloaming.web.state import ServerState

_WRONG_TOKEN = "This link opens no seat. It may be used up, replaced or revoked: ask the Storyteller for a new one."
# After these a page may join again by itself. After the rest, only if its player says so.
_PASSING = ("closed", "busy", "full", "slow", "fault")
_SLICE_SECONDS, _REST_SECONDS, _PROGRESS_SECONDS = 0.004, 0.001, 0.5


class _Goodbye(Exception):
    """Ends a page's stay, with the last message that it is sent."""

    def __init__(self, reason: str, text: str) -> None:
        self.message = {"type": "bye", "reason": reason, "text": text, "retry": reason in _PASSING}


class Session:
    """Admits one page, answers it and keeps it up to date, until either side ends it.

    One task answers requests in order, one sends the news, and one does long work, which nothing waits for.
    """

    _guest: Guest
    _token: str
    _feed: LogFeed
    _sections: Sections
    _requests: Requests

    def __init__(self, shared: ServerState, socket: ServerConnection, address: str) -> None:
        self._shared = shared
        self._host = shared.host
        self._socket = socket
        self._address = address
        self._news = asyncio.Event()
        self._dismissal: asyncio.Future[Dismissal] = asyncio.get_running_loop().create_future()
        self._sending = asyncio.Lock()
        self._long: asyncio.Queue[tuple[Doc, Doc]] = asyncio.Queue(1)
        self._is_welcomed = False
        self._refusals = Pace("refused requests", 1, limits.FLOOD)

    # What the host calls.

    def dismissed(self, dismissal: Dismissal) -> None:
        if not self._dismissal.done():
            self._dismissal.set_result(dismissal)

    def reseated(self) -> None:
        connection, keys = self._guest.connection, self._shared.keys
        self._feed, self._sections = LogFeed(connection, keys), Sections(connection, keys)
        self._requests = Requests(connection, self._feed, keys)
        self._is_welcomed = False
        connection.listen(self._news.set)

    # Joining and leaving.

    async def run(self) -> None:
        try:
            await self._admit()
            await self._stay()
        except ConnectionClosed:
            return
        except _Goodbye as goodbye:
            await self._leave(goodbye)
        except TurnedAway as refusal:
            await self._leave(_Goodbye(*refusal.dismissal))
        except Malformed as error:
            await self._leave(_Goodbye("malformed", str(error)))
        except Exception as error:
            self._host.tell(log_fault(error, "a page's socket"))
            await self._leave(_Goodbye("fault", FAULT))
        finally:
            self._shared.seated.discard(self._socket)

    async def _admit(self) -> None:
        with self._host.logging_in(self._address):
            try:
                async with asyncio.timeout(limits.HELLO_SECONDS):
                    token = read_hello(await self._socket.recv())
            except TimeoutError:
                raise _Goodbye("slow", f"Joining may take at most {limits.HELLO_SECONDS:g} seconds.") from None
        try:
            self._shared.joins.spend(self._seat_of(token))
            self._guest, self._token = self._host.admit_by_token(token, self._address, self)
        except TurnedAway:
            raise
        except TooFast as refusal:
            raise _Goodbye("busy", str(refusal)) from None
        except Refusal as refusal:
            self._host.tell(f"A page could not join. {refusal}")
            raise _Goodbye("fault", "Your seat could not be saved. Ask the Storyteller.") from None

    def _seat_of(self, token: str) -> str:
        """Nobody is locked out, since a tunnel's players share an address. One that keeps failing only costs less."""
        failures = self._shared.failures
        is_tiresome = failures.locks_out(self._address, "")
        if self._host.holder_of(token) is None and not is_tiresome:
            self._host.take_in_edits()
        if ticket := self._host.holder_of(token):
            return ticket.name
        if not is_tiresome:
            failures.add(self._address, "")
            journal.info("A wrong token from %s", self._address)
        raise _Goodbye("token", _WRONG_TOKEN)

    async def _stay(self) -> None:
        shared, name = self._shared, self._guest.seat.name
        report = journal.info if name in shared.greeted else self._host.tell
        report(f"{name} joined from {self._guest.source}")
        shared.greeted.add(name)
        shared.seated.add(self._socket)
        self.reseated()
        jobs = (self._send_news, self._answer_requests, self._answer_long_requests, self._await_dismissal)
        tasks = [asyncio.create_task(job()) for job in jobs]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()
            self._host.release(self._guest)
            journal.info("%s left", name)
            # Only one task at a time may read the socket, and the goodbye is next.
            await asyncio.wait(tasks)

    async def _await_dismissal(self) -> None:
        raise _Goodbye(*await self._dismissal)

    async def _leave(self, goodbye: _Goodbye) -> None:
        code = CloseCode.GOING_AWAY if goodbye.message["retry"] else CloseCode.POLICY_VIOLATION
        with suppress(ConnectionClosed, TimeoutError):
            async with asyncio.timeout(limits.GOODBYE_SECONDS):
                await self._socket.send(json.dumps(goodbye.message))
                closing = asyncio.create_task(self._socket.close(code, str(goodbye.message["reason"])))
                # The page's own close is behind whatever else it has sent.
                async for _ in self._socket:
                    await asyncio.sleep(0)
                await closing
        self._socket.transport.abort()

    # Sending.

    async def _send(self, message: Doc) -> None:
        """While a page is not reading, this waits, and what happens meanwhile comes to one update."""
        if self._guest.connection.is_open:
            await self._socket.send(json.dumps(message, separators=(",", ":")))

    async def _send_news(self) -> None:
        beat = time.monotonic() + limits.KEEPALIVE_SECONDS
        while True:
            self._news.clear()
            await self._catch_up()
            with suppress(TimeoutError):
                async with asyncio.timeout(beat - time.monotonic()):
                    await self._news.wait()
            # By the clock alone, so that its timing tells nothing of secret entries.
            if time.monotonic() >= beat:
                beat = time.monotonic() + limits.KEEPALIVE_SECONDS
                await self._send({"type": "beat"})

    async def _catch_up(self) -> None:
        """Entries go first and at once, so a roll reaches every page before any page's sections are built."""
        async with self._sending:
            if self._is_welcomed and (news := self._feed.news()):
                await self._send({"type": "update", **news})
            if self._is_welcomed and not (self._sections.may_have_changed or self._feed.must_start_again):
                return
            async with self._shared.turn:
                await let_keys_through()
                message = self._update() if self._is_welcomed else self._welcome()
            if message:
                await self._send(message)

    def _welcome(self) -> Doc:
        self._is_welcomed = True
        return {
            "type": "welcome",
            "token": self._token,
            "series": self._shared.replays.begin(self._guest.seat.name),
            "beat_seconds": limits.KEEPALIVE_SECONDS,
            "sections": self._sections.changes(),
            "log": self._feed.start(),
        }

    def _update(self) -> Doc:
        update: Doc = {"log": self._feed.start()} if self._feed.must_start_again else {}
        if sections := self._sections.changes():
            update["sections"] = sections
        return {"type": "update", **update} if update else {}

    # Answering.

    async def _answer_requests(self) -> None:
        await self._catch_up()
        while True:
            request = read_request(await self._socket.recv())
            answer = self._answer(request)
            if answer.get("problem") == "too fast":
                self._count_refusal()
            if WORK in answer:
                await self._long.put((request, answer))
            else:
                await self._send_answer(request, answer)
            # Reading what is already here would never let another seat in.
            await asyncio.sleep(0)

    async def _send_answer(self, request: Doc, answer: Doc) -> None:
        # So the page has what a line did before it hears that the line is done.
        await self._catch_up()
        series = {"series": request["series"]} if "series" in request else {}
        await self._send({"type": "answer", "id": request["id"], **series, **answer})

    async def _answer_long_requests(self) -> None:
        while True:
            request, answer = await self._long.get()
            began, due = time.monotonic(), time.monotonic() + _PROGRESS_SECONDS
            # A tap that is sent again has this same answer, so either socket may finish it.
            while progress := await self._work_on(answer):
                if time.monotonic() >= due:
                    due = time.monotonic() + _PROGRESS_SECONDS
                    await self._send({"type": "progress", "id": request["id"], "text": str(progress)})
            if request["type"] == "recap":
                self._shared.requests.charge(
                    self._account(request), (time.monotonic() - began) / limits.REQUEST_SECONDS
                )
            await self._send_answer(request, answer)

    async def _work_on(self, answer: Doc) -> Progress | None:
        """One slice, of which all the pages together get one at a time. None once the answer is whole."""
        async with self._shared.work:
            await asyncio.sleep(_REST_SECONDS)
            end = time.perf_counter() + _SLICE_SECONDS
            try:
                while WORK in answer:
                    progress: Progress = next(answer[WORK])
                    if time.perf_counter() > end:
                        return progress
            except StopIteration as done:
                answer.update(done.value)
            except Exception as error:
                answer.update(why_not(error, "a page's long request"))
            answer.pop(WORK, None)
            return None

    def _account(self, request: Doc) -> str:
        """What its previews and recaps cost must not keep a seat from playing."""
        kind = {"play": "play", "ping": "play", "recap": "recap"}.get(request["type"], "")
        return f"{self._guest.seat.name}\0{kind}"

    def _answer(self, request: Doc) -> Doc:
        shared, seat, began = self._shared, self._guest.seat.name, time.thread_time()
        account = self._account(request)

        def paced() -> Doc:
            shared.requests.spend(account)
            if request["type"] != "play":
                return self._requests.answer(request)
            return shared.replays.once(seat, request["series"], request["id"], partial(self._requests.answer, request))

        answer = answered(paced, "a page's request")
        shared.requests.charge(account, (time.thread_time() - began) / limits.REQUEST_SECONDS)
        return answer

    def _count_refusal(self) -> None:
        try:
            self._refusals.spend("")
        except TooFast:
            journal.info("A flood from %s at %s", self._guest.seat.name, self._address)
            raise _Goodbye("flood", "This page sent too much at once, and was disconnected.") from None
