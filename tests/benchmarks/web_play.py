"""The web server's figures, from a headless host on loopback and real sockets."""

import asyncio
import json
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from terminal import Figure, Terminal, gloaming
from websockets.asyncio.client import connect

from gloaming import sample_chronicles as samples
from gloaming.engine.hosting import limits
from gloaming.engine.hosting.address_file import running_address
from gloaming.engine.hosting.tokens import new_token, token_hash
from gloaming.web import files

sys.path.append(str(Path(__file__).parents[1]))
from support import browser

SEATS = 20
ROLLS = 30
IDLE_SECONDS = limits.KEEPALIVE_SECONDS + 1
# From the click's reaching the page to the first drawing that has the words, with its layout done.
STOPWATCH = """window.timed = (within, words) => {
  window.lap = new Promise((stop) => {
    let began;
    addEventListener("click", () => { began = performance.now(); }, {once: true, capture: true});
    const watcher = new MutationObserver(() => {
      if (!document.querySelector(within)?.textContent.includes(words)) return;
      document.body.offsetHeight;
      watcher.disconnect();
      stop((performance.now() - began) / 1000);
    });
    watcher.observe(document.body, {subtree: true, childList: true, characterData: true});
  });
}"""


def chronicle_for(folder, tokens):
    """A copy of the V5 sample, with a character and a seat for each token."""
    chronicle = shutil.copytree(Path(samples.__file__).with_name("v5"), folder / "chronicle")
    sheet, seats = (chronicle / "characters/mara-voss.toml").read_text(), ""
    for number, token in enumerate(tokens):
        own = sheet.replace('"Mara Voss"', f'"Guest{number}"').replace('"sam"', f'"seat{number}"')
        (chronicle / f"characters/guest{number}.toml").write_text(own)
        seats += f'[[seats]]\nname = "seat{number}"\nlinks = ["{token_hash(token)}"]\n'
    (chronicle / "seats.toml").write_text(seats)
    return chronicle


async def until_quiet(socket, seconds):
    """All that comes before a silence of that length."""
    messages = []
    with suppress(TimeoutError):
        while True:
            messages.append(await asyncio.wait_for(socket.recv(), seconds))
    return messages


async def arrival(socket, words):
    while words not in await socket.recv():
        pass
    return time.perf_counter()


async def reach(pages, line):
    """The medians of the seconds until a roll has come to every page, and until its own page has the answer."""
    to_all, to_own = [], []
    for number in range(ROLLS):
        await asyncio.gather(*(until_quiet(socket, 0.3) for socket, _ in pages))
        (roller, series), note = pages[number % len(pages)], f"roll{number}x"
        tap = {"type": "play", "series": series, "id": time.monotonic_ns() // 1000, "line": f"{line} # {note}"}
        began = time.perf_counter()
        await roller.send(json.dumps(tap))
        async with asyncio.timeout(30):
            waits = (arrival(socket, '"ok":true' if socket is roller else note) for socket, _ in pages)
            times = await asyncio.gather(*waits)
        to_own.append(times.pop(number % len(pages)) - began)
        to_all.append(max(times) - began)
    return statistics.median(to_all), statistics.median(to_own)


def ratio(what, seconds, key_echo):
    return Figure(what, seconds / key_echo, 8, detail=f"median {seconds * 1000:.1f} ms")


async def figures_of(port, tokens, key_echo):
    async with AsyncExitStack() as stack:
        pages = []
        for token in tokens:
            socket = await stack.enter_async_context(
                connect(f"ws://127.0.0.1:{port}/socket", proxy=None, max_queue=None)
            )
            await socket.send(json.dumps({"type": "hello", "token": token}))
            pages.append((socket, json.loads(await socket.recv())["series"]))
        plain, _ = await reach(pages, "dex+stealth 3")
        changing, answered = await reach(pages, "rouse dice 1")
        await asyncio.gather(*(until_quiet(socket, 1) for socket, _ in pages))
        await asyncio.sleep(IDLE_SECONDS)
        idle = [json.loads(message)["type"] for socket, _ in pages for message in await until_quiet(socket, 0.01)]
    beats = idle.count("beat")
    return [
        ratio(f"A roll reaches all of {SEATS} web seats", plain, key_echo),
        ratio("The same, for a roll that changes a sheet", changing, key_echo),
        ratio("That tap is answered, after its new sheet", answered, key_echo),
        Figure(f"Sent to {SEATS} idle web seats, beside beats", len(idle) - beats, 0, " messages", f"{beats} beats"),
    ]


async def taps(address, link):
    """The median seconds until a tap on a trait shows the odds, and until one on Roll shows the dice."""
    laps = {"odds": [], "dice": []}
    async with browser.Tab(address) as tab:
        await tab.open(link)
        await tab.run(STOPWATCH)
        for _ in range(ROLLS):
            await tab.tap("Dexterity")
            for name, control, within, words in [
                ("odds", ("Wits",), ".odds", "Wits 4"),
                ("dice", ("Roll", ".panel"), ".result", "Dexterity + Wits"),
            ]:
                await tab.run(f"timed({json.dumps(within)}, {json.dumps(words)})")
                await tab.tap(*control)
                laps[name].append(await tab.run("lap"))
    return map(statistics.median, laps.values())


def tap_figures(port, token, key_echo):
    if not browser.CHROMIUM:
        return [Figure("A tap on the page shows its result", float("inf"), 8, detail="chromium is not installed")]
    with browser.chromium() as address:
        odds, dice = asyncio.run(taps(address, f"http://{browser.NAME}:{port}/#{token}"))
    return [
        ratio("A tap on a trait shows the odds, in Chromium", odds, key_echo),
        ratio("A tap on Roll shows the dice, in Chromium", dice, key_echo),
    ]


def measure(key_echo):
    tokens = [new_token() for _ in range(SEATS)]
    with tempfile.TemporaryDirectory() as folder:
        chronicle = chronicle_for(Path(folder), tokens)
        command = gloaming("host", chronicle, "--headless", "--port", 0, "--web", 0)
        with Terminal([*command, "--public-url", f"http://{browser.NAME}"]) as host:
            host.wait_for("Host key")
            port = running_address(chronicle).web_port
            figures = tap_figures(port, tokens[0], key_echo) + asyncio.run(figures_of(port, tokens, key_echo))
    size = sum(len(file.data) for path, file in files.read_files(files.FOLDER).items() if path != "/")
    return [*figures, Figure("The page's files, before compression", size / 1000, 100, " KB")]
