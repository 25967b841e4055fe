"""Each private part of Textual that we use, so that an upgrade which changes one says which."""

import ast
import gc
import inspect
import io
import subprocess
import sys
import weakref
from importlib.resources import files
from types import SimpleNamespace

import pytest
import textual
from textual import constants
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.drivers._writer_thread import WriterThread
from textual.drivers.headless_driver import HeadlessDriver

from gloaming.tui import textual_internals as internals
from support.imports import ROOT


def changed(what):
    return f"Textual {textual.__version__} has changed {what}. Mend tui/textual_internals.py."


def source_of(path):
    """For the drivers of other platforms too, which cannot be imported."""
    return (files("textual") / path).read_text(encoding="utf-8")


class RecordingDriver(HeadlessDriver):
    is_headless = False

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.written = []

    def write(self, data):
        self.written.append(data)


class BareApp(App):
    def get_default_screen(self):
        return internals.BareScreen()


async def test_a_bare_screen_is_the_default_screen_and_has_no_widgets():
    async with BareApp().run_test() as pilot:
        assert pilot.app.screen.id == App.DEFAULT_MODE, changed("the id of the default screen")
        assert not pilot.app.screen.children, changed("Screen._extend_compose")


async def test_escape_codes_reach_the_terminal_as_one_frame():
    written = []

    async def send(pilot):
        await pilot.pause()
        pilot.app.screen.send_to_terminal("\x1b[2;3Hpatch")
        written.extend(pilot.app._driver.written)
        pilot.app.exit()

    await BareApp(driver_class=RecordingDriver).run_async(auto_pilot=send, size=(20, 5))
    frames = [data for data in written if data.startswith("\x1b[2;3Hpatch")]
    assert len(frames) == 1, changed("App._display or CompositorUpdate")
    assert frames[0].endswith("H"), changed("how a frame ends, by which ssh/frame_writer.py knows one")


def test_the_decoder_names_keys():
    keys = [event.key for event in internals.KeyDecoder().decode("a\x1b[A")]
    assert keys == ["a", "up"], changed("XTermParser.feed")


def test_the_decoder_does_not_wait_on_a_sequence_that_it_does_not_know():
    assert hasattr(XTermParser(), "_timeout_time"), changed("XTermParser._timeout_time")
    decoder = internals.KeyDecoder()
    assert decoder.decode_sequence("\x1b[99;99X") == []
    assert [event.key for event in decoder.decode("a")] == ["a"], changed("how XTermParser waits")


@pytest.mark.parametrize("name", internals._PARSER_STATE)
def test_the_parser_has_the_state_that_a_new_one_takes_over(name):
    assert hasattr(XTermParser(), name), changed(f"XTermParser.{name}")


@pytest.mark.parametrize("driver", ["linux_driver", "win32"])
def test_a_local_driver_makes_its_parser_by_the_name_that_we_replace(driver, monkeypatch):
    assert "= XTermParser(" in source_of(f"drivers/{driver}.py"), changed(f"how {driver} makes its parser")
    for name in ("linux_driver", "win32"):
        monkeypatch.setitem(sys.modules, f"textual.drivers.{name}", SimpleNamespace())
    internals.replace_local_parser(dict)
    assert sys.modules[f"textual.drivers.{driver}"].XTermParser is dict


async def test_a_crash_is_reported_and_not_printed(capfd):
    class Crashing(App):
        def on_mount(self):
            raise RuntimeError("a telling fault")

    app, faults = Crashing(), []
    for name in ("_handle_exception", "_fatal_error", "_print_error_renderables"):
        assert hasattr(app, name), changed(f"App.{name}")
    internals.divert_crashes(app, faults.append)
    await app.run_async(headless=True)
    assert list(map(str, faults)) == ["a telling fault"], changed("App._handle_exception")
    assert "a telling fault" not in "".join(capfd.readouterr()), changed("App._print_error_renderables")


def test_a_parser_that_is_done_with_is_forgotten():
    parser = XTermParser()
    list(parser.feed("\x1b[97;5u"))
    kept = weakref.ref(parser)
    del parser
    internals.forget_closed_apps()
    gc.collect()
    assert kept() is None, changed("the caches of XTermParser")


async def test_the_cache_of_styles_is_emptied():
    cached = internals.StylesCache.get_inner_outer
    assert hasattr(cached, "cache_clear"), changed("StylesCache.get_inner_outer")
    async with App().run_test() as pilot:
        await pilot.pause()
    assert cached.cache_info().currsize > 0, changed("the use of StylesCache.get_inner_outer")
    internals.forget_closed_apps()
    assert cached.cache_info().currsize == 0


def test_the_settings_that_are_forgotten_exist(monkeypatch):
    monkeypatch.setattr(internals, "constants", forgotten := SimpleNamespace())
    internals.forget_textual_settings()
    for name in vars(forgotten):
        assert hasattr(constants, name), changed(f"constants.{name}")
        assert f"constants.{name}" in inspect.getsource(App), changed(f"how an app reads constants.{name}")


@pytest.mark.parametrize("driver", ["linux_driver", "windows_driver"])
def test_a_local_driver_writes_through_its_thread(driver):
    assert "self._writer_thread.write(" in source_of(f"drivers/{driver}.py"), changed(f"how {driver} writes")


def test_diverted_output_never_blocks_and_is_counted():
    writer, queues = WriterThread(io.StringIO()), []
    assert hasattr(writer, "_queue"), changed("WriterThread._queue")
    assert hasattr(App(), "_driver"), changed("App._driver")
    app = SimpleNamespace(_driver=SimpleNamespace(_writer_thread=writer))

    def through(queue):
        queues.append(queue)
        return lambda text: queue.send(text.encode())

    internals.divert_output(app, through, patience=1)
    app._driver.write("ab")
    assert writer._queue.maxsize == 0, changed("the bound of WriterThread's queue")
    for _ in range(99):
        app._driver.write("ab")
    assert queues[0].unsent == 200, changed("what WriterThread queues")


def is_private(name):
    return name.startswith("_") and not name.startswith("__")


def names_in(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            yield node.attr
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            yield node.name
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def imports_in(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


async def test_no_other_module_touches_a_private_name_of_textual():
    async with App().run_test() as pilot:
        parts = pilot.app, pilot.app.screen, pilot.app._driver, XTermParser(), WriterThread(io.StringIO())
        theirs = {name for part in parts for name in dir(part) if is_private(name)}
    found = []
    for file in set(ROOT.glob("tui/**/*.py")) - {ROOT / "tui" / "textual_internals.py"}:
        tree = ast.parse(file.read_text(encoding="utf-8"))
        imported = list(imports_in(tree))
        found += [(file.name, name) for name in imported if name.startswith("textual") and "._" in name]
        # Only a module that has Textual's objects, or an app of ours, can reach their parts.
        if any(name.startswith("textual") or name.endswith("App") for name in imported):
            found += [(file.name, name) for name in theirs.intersection(names_in(tree))]
    assert found == []


def test_the_app_imports_without_textuals_palette_which_still_works_afterwards():
    code = (
        "import sys; from gloaming.tui.textual_internals import import_app_without_palette as load; load();"
        "import gloaming.tui.app; print('textual.widgets._input' in sys.modules);"
        "from textual.command import CommandPalette; print(CommandPalette.__name__)"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert run.stdout.split() == ["False", "CommandPalette"], changed(f"what it takes from its palette ({run.stderr})")


def test_the_app_starts_with_no_ssh_code():
    code = "import sys, gloaming.tui.app; print([m for m in sys.modules if 'tui.ssh' in m or 'asyncssh' in m])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60).stdout == "[]\n"
