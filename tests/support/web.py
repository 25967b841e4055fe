"""A page with no browser: a real socket on loopback, and what a page would keep of all that it is sent."""

import asyncio
import json
import re
from contextlib import suppress
from itertools import count

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from support.browser import NAME
from support.ssh import LOOPBACK, PATIENCE, Hosted, until


def token_in(invitation):
    return re.search(r"/#([\w-]+)", invitation)[1]


class Page:
    """`messages` is all that came, in order, and `received` is the same as text."""

    def __init__(self, socket):
        self.socket = socket
        self.messages, self.received = [], ""
        self.sections, self.entries = {}, {}
        self.welcome = self.bye = None
        self._ids = count(1)
        self._answers = asyncio.Queue()
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        with suppress(ConnectionClosed):
            async for data in self.socket:
                self.received += data
                self._take(json.loads(data))
        self._answers.put_nowait(None)

    def _take(self, message):
        self.messages.append(message)
        if message["type"] == "answer":
            self._answers.put_nowait(message)
            return
        if message["type"] == "bye":
            self.bye = message
        if message["type"] == "welcome":
            self.welcome, self.sections = message, {}
        merged = self.sections | message.get("sections", {})
        self.sections = {name: section for name, section in merged.items() if section is not None}
        if "log" in message:
            self.entries = {entry["id"]: entry for entry in message["log"]["entries"]}
        self.entries |= {entry["id"]: entry for entry in message.get("entries", ())}
        for entry_id in message.get("gone", ()):
            del self.entries[entry_id]

    async def send(self, **message):
        await self.socket.send(json.dumps(message))

    async def answer(self):
        answer = await asyncio.wait_for(self._answers.get(), PATIENCE)
        assert answer is not None, self.bye
        return answer

    async def ask(self, request, **fields):
        await self.send(**{"type": request, "id": next(self._ids), **fields})
        return await self.answer()

    async def attempt(self, line=None, **draft):
        return await self.ask("play", **{"series": self.welcome["series"], "line": line, **draft})

    async def play(self, line=None, **draft):
        """The entry that it made."""
        answer = await self.attempt(line, **draft)
        assert answer["ok"], answer
        return self.entries.get(answer["entry"])

    async def settled(self):
        """An answer comes only after all the news before it."""
        await self.ask("ping")
        return self

    async def ended(self):
        """The reason of the goodbye."""
        await asyncio.wait_for(self.reading, PATIENCE)
        return self.bye and self.bye["reason"]

    @property
    def me(self):
        return self.sections["seat"]["characters"][0]

    @property
    def rows(self):
        """Those of the seat's first sheet."""
        return [row for band in self.sections[f"sheet/{self.me}"]["bands"] for block in band for row in block["rows"]]

    def character(self, name):
        cast = (self.sections[f"character/{key}"] for key in self.sections["cast"])
        return next((row for row in cast if row["name"].startswith(name)), None)


class WebHosted(Hosted):
    def __init__(self, room, **plan):
        super().__init__(room, web_port=0, **plan)
        self.web = self.host.servers[1]
        self.web_port = self.host.address.web_port
        self.tokens = {}
        self._pages = []

    async def __aenter__(self):
        """The notebook is read first, or the handouts would come as an update that no test has caused."""
        while self.table.is_starting:
            self.table.files.follow_pages(PATIENCE)
        return self

    async def open(self, path="/socket", **options):
        """A socket that has yet to say hello."""
        settings = {"origin": f"http://{LOOPBACK}:{self.web_port}", "proxy": None, "ping_interval": None} | options
        self._pages.append(Page(await connect(f"ws://{LOOPBACK}:{self.web_port}{path}", **settings)))
        return self._pages[-1]

    async def knock(self, token, **options):
        """A page that has been welcomed or turned away."""
        page = await self.open(**options)
        await page.send(type="hello", token=token)
        await until(lambda: page.messages or page.reading.done())
        return page

    async def page(self, name, options="", **socket_options):
        """The seat is invited first if need be."""
        if name not in self.tokens:
            self.tokens[name] = token_in(self.play(f"invite {name} {options} web"))
        page = await self.knock(self.tokens[name], **socket_options)
        assert page.welcome, page.bye
        return page

    def link(self, name, options=""):
        """For a browser. The table must have `browser.NAME` in its public URL."""
        return f"http://{NAME}:{self.web_port}/#{token_in(self.play(f'invite {name} {options} web'))}"

    async def http(self, path="/", *headers, method="GET"):
        """The status, headers and body of a request that is sent just as it is given."""
        if not any(header.startswith("Host:") for header in headers):
            headers = (f"Host: {LOOPBACK}:{self.web_port}", *headers)
        reader, writer = await asyncio.open_connection(LOOPBACK, self.web_port)
        writer.write("\r\n".join([f"{method} {path} HTTP/1.1", *headers, "", ""]).encode())
        head = (await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), PATIENCE)).decode()
        status, *lines = head.strip().split("\r\n")
        found = dict(line.split(": ", 1) for line in lines)
        body = await reader.readexactly(int(found.get("Content-Length", 0)))
        writer.close()
        return int(status.split()[1]), found, body

    def hang_up(self):
        super().hang_up()
        for page in self._pages:
            page.socket.transport.abort()
