"""The real Textual app."""

import asyncio
import subprocess
import sys
import tomllib

import pyte
import pytest
from textual import events

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.hosting import room as room_module
from gloaming.engine.model.seat import STORYTELLER, Seat
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.opening import create_chronicle, open_table
from gloaming.sample_chronicles import copy_sample, samples
from gloaming.tui.app import GloamingApp
from gloaming.tui.config import user_folder
from gloaming.tui.room import Room
from gloaming.tui.stage import difference
from gloaming.tui.widgets.text import plain
from support.app import Sitting, room_of, talk
from support.toy import toy_game


def shown(app):
    return "\n".join(map(plain, app.stage.rows))


async def until(holds):
    async with asyncio.timeout(10):
        while not holds():
            await asyncio.sleep(0.01)


async def send(pilot, *keys):
    """All at once, as a terminal may deliver them."""
    for key in keys:
        for one in key[1:] if key.startswith("=") else [key]:
            pilot.app.post_message(events.Key("space" if one == " " else one, one if len(one) == 1 else None))
    await pilot.pause()


@pytest.fixture
def quick_timers(monkeypatch):
    monkeypatch.setattr(room_module, "POLL_SECONDS", 0.01)
    monkeypatch.setattr(room_module, "FLUSH_SECONDS", 0.01)


async def test_keys_that_arrive_together_keep_their_order():
    game = toy_game()
    async with GloamingApp(room_of(game)).run_test() as pilot:
        await send(pilot, "=say one", "enter", "=say two", "enter")
        assert "storyteller: two" in shown(pilot.app)
    assert talk(game) == ["one", "two"]


async def test_a_change_reaches_another_app_and_a_seat_returns_to_its_place():
    game = toy_game()
    room, sam = room_of(game), game.seat("sam")
    async with GloamingApp(room, sam).run_test() as pilot:
        await send(pilot, "f4")
        game.play("say [bold]Who[/] goes [@click=app.quit]there[/nothing]")
        await until(lambda: "[bold]Who[/] goes [@click=app.quit]there[/nothing]" in shown(pilot.app))
        assert room.seats == [sam]
    assert room.seats == []
    assert GloamingApp(room, sam).workspace.screen.key == "log"


async def test_the_mouse_a_resize_and_a_search_work():
    game = toy_game()
    game.play("say needle", *["say hay"] * 50)
    async with GloamingApp(room_of(game)).run_test(size=(80, 24)) as pilot:
        await pilot.click(offset=(76, 0))
        await send(pilot, "escape", "=/needle", "enter")
        await until(lambda: "storyteller: needle" in shown(pilot.app))
        await pilot.resize_terminal(30, 8)
        await until(lambda: "Make this window larger" in shown(pilot.app))


async def test_the_start_screen_rolls_in_any_system_and_opens_a_sample_as_a_copy():
    async with GloamingApp(None).run_test() as pilot:
        await send(pilot, "tab", "=3 6 dice 7 7 1", "enter")
        assert "v20 ❯" in shown(pilot.app)
        assert "marginal" in shown(pilot.app)
        await send(pilot, "enter", "=say first night", "enter", "f4")
        assert pilot.app.room.table.path.parent == user_folder("data") / "chronicles"
    pilot.app.room.close()
    async with GloamingApp(None).run_test() as pilot:
        assert "Recent" in shown(pilot.app)
        await send(pilot, "enter")
        assert pilot.app.workspace.screen.key == "log"
        assert "storyteller: first night" in shown(pilot.app)
    pilot.app.room.close()


async def test_the_start_screen_makes_a_chronicle_and_says_why_one_cannot_be_opened():
    async with GloamingApp(None).run_test(size=(120, 40)) as pilot:
        await send(pilot, "end", "enter", "=/no/such/place", "enter")
        assert "is not a chronicle" in shown(pilot.app)
        await send(pilot, "escape", "up", "enter", "=nwod", "enter", "down", "enter", "=../Cold Rain", "enter")
        assert "Nobody is in the cast yet." in shown(pilot.app)
        await send(pilot, "ctrl+p", "=close chron", "enter")
        assert "Recent" in shown(pilot.app)
    table = open_table(user_folder("data") / "chronicles" / "cold-rain")
    assert table.system.key == "nwod"
    assert table.view(STORYTELLER).title == "../Cold Rain"
    assert table.state["chronicle"]["house_rules"] == {"approve_edits": True}
    table.close()


@pytest.mark.parametrize(("keys", "is_published"), [((), False), (("down",), True)])
async def test_the_start_screen_asks_which_way_to_play_v5(keys, is_published):
    async with GloamingApp(None).run_test() as pilot:
        await send(pilot, "end", "up", "enter", "=v5", "enter")
        assert "Which way to play?" in shown(pilot.app)
        await send(pilot, *keys, "enter", "enter", "=Cold Rain", "enter")
        assert pilot.app.room.table.view(STORYTELLER).play.house_rule("halve_superficial") is is_published
    pilot.app.room.close()


def test_a_remote_seat_has_no_start_screen():
    with pytest.raises(ValueError, match="no Start screen"):
        GloamingApp(None, Seat("sam", "player", remote=True))


async def test_a_room_with_no_app_writes_the_files_and_takes_in_edits(tmp_path, quick_timers):
    create_chronicle(tmp_path / "c", "v5")
    room = Room(open_table(tmp_path / "c"))
    room.start()
    room.table.run(STORYTELLER, "create Ada player sam")
    sheet = tmp_path / "c" / "characters" / "ada.toml"
    await until(sheet.exists)
    assert tomllib.loads(sheet.read_text())["name"] == "Ada"
    storyteller, sam = Sitting(room), Sitting(room, "sam")
    (sheet.parent / "zed.toml").write_text('name = "Zed')
    await until(lambda: "zed.toml:1" in storyteller.text)
    assert "zed.toml" not in sam.press("ctrl+l").text
    (sheet.parent / "zed.toml").write_text('name = "Zed"\n')
    await until(lambda: "zed.toml:1" not in storyteller.text and "Zed ◎" in storyteller.text)
    room.close()


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_samples_sheets_and_fight_keys_work_at_both_sizes(tmp_path, system):
    assert system in [sample.system for sample in samples()]
    room = Room(open_table(copy_sample(system, tmp_path / "copy"), dice=RandomDice(1)))
    small, large = Sitting(room, size=(80, 24)), Sitting(room)
    for _ in small.workspace.view.cast:
        name = small.workspace.view.row(small.workspace.selected).name
        assert name.upper() in small.text.upper()
        small.press("tab")
    large.press("f3", "escape")
    if not large.workspace.view.fight:
        large.press("end", "space", "enter")
    assert " ▶ " in small.press("f3").text
    for key in filter(None, [action.key for action in large.workspace.screen.actions()]):
        entries = room.table.log.last_id
        large.press(key)
        assert "does nothing here" not in large.text
        assert large.line or large.workspace.message or room.table.log.last_id > entries, key
        large.press("u" if room.table.log.last_id > entries else "escape")
    room.close()


def test_the_patches_leave_a_terminal_showing_the_whole_frame():
    game = toy_game(rook='hidden = false\nname = "夜の Rook"')
    sitting, terminal = Sitting(game, size=(120, 24)), pyte.Screen(120, 24)
    stream, old, look = pyte.Stream(terminal), [[]] * 24, sitting.appearance.look
    for key in [*"str", "enter", "f3", "escape", "end", "space", "enter", "a", "down", "enter", "f1", "f4", "k"]:
        new = sitting.press(key).rows()
        stream.feed(difference(old, new, look))
        assert terminal.display == [plain(row) for row in new]
        old = new
    assert difference(old, sitting.rows(), look) == ""
    assert len(difference(sitting.press(":", "s").rows(), sitting.press("t").rows(), look)) < 1000


def test_the_config_is_read_without_textual_or_rich():
    code = "import sys, gloaming.tui.config as c; c.load_config(); print({'textual', 'rich'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


async def test_the_tour_begins_from_the_start_screen_in_a_new_copy():
    async with GloamingApp(None).run_test() as pilot:
        await send(pilot, "f1", "enter")
        assert "Night Market" in shown(pilot.app)
        assert "Tour 1/" in shown(pilot.app)
    pilot.app.room.close()
