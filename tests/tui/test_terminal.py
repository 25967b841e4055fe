"""What the real app writes, played into an emulated terminal."""

import asyncio

import pyte
from textual import events
from textual.drivers.headless_driver import HeadlessDriver

from gloaming.tui.app import GloamingApp
from gloaming.tui.widgets.text import plain
from support.app import room_of
from support.toy import toy_game

SIZE = (120, 24)


class Terminal:
    def __init__(self):
        self.screen = pyte.Screen(*SIZE)
        self.written = []
        self._stream = pyte.Stream(self.screen)

    def feed(self, text):
        self.written.append(text)
        self._stream.feed(text)

    @property
    def cells(self):
        """Each cell's character and look. The second half of a wide character is never seen."""
        rows = (self.screen.buffer[y] for y in range(SIZE[1]))
        return [[row[x] for x in range(SIZE[0]) if row[x].data] for row in rows]

    def shows(self, text):
        return any(text in row for row in self.screen.display)


def watch(app, terminal, script):
    async def pilot(pilot):
        try:
            await script(pilot)
        finally:
            app.exit()

    class Driver(HeadlessDriver):
        is_headless = False

        def write(self, data):
            terminal.feed(data)

    app.driver_class = Driver
    return asyncio.wait_for(app.run_async(size=SIZE, auto_pilot=pilot), 30)


async def until(holds):
    async with asyncio.timeout(10):
        while not holds():
            await asyncio.sleep(0.005)


async def test_the_patches_that_are_written_add_up_to_the_whole_frame():
    game = toy_game(rook='hidden = false\nname = "夜の Rook 🦇"')
    app, terminal = GloamingApp(room_of(game), colours="truecolor"), Terminal()
    keys = [*"str#夜🦇x", "left", "backspace", "enter", "f3", "escape", "end", "space", "enter", "a", "down", "enter"]
    keys += ["ctrl+p", "夜", "escape", "f1", "f2", "tab", "f4", "k"]
    frames, looks = [], []

    async def script(pilot):
        await until(lambda: terminal.shows("LINE"))
        await pilot.pause()
        for key in keys:
            terminal.written.clear()
            app.post_message(events.Key(key, key if len(key) == 1 else None))
            await until(lambda: terminal.written)
            frames.append((key, terminal.screen.display, list(map(plain, app.stage.rows)), "".join(terminal.written)))
        looks.append(terminal.cells)
        terminal.screen.reset()
        app.repaint()
        await until(lambda: terminal.shows("KEYS"))
        looks.append(terminal.cells)

    await watch(app, terminal, script)
    assert [key for key, shown, drawn, _ in frames if shown != drawn] == []
    assert len(frames) == len(keys)
    assert any("夜の Rook 🦇" in row for row in frames[-1][1])
    assert "F2" not in frames[1][3], "a typed letter sends the header again"
    assert looks[0] == looks[1]


async def test_the_entries_before_a_long_run_of_secrets_appear_with_no_key():
    game = toy_game()
    game.play("say Before it all.", *["whisper kit hush"] * 500)
    app, terminal = GloamingApp(room_of(game), game.seat("sam")), Terminal()
    await watch(app, terminal, lambda _: until(lambda: terminal.shows("Before it all.")))
    assert terminal.shows("Before it all.")
