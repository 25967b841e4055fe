import asyncio

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gloaming.tui.app import GloamingApp
from gloaming.tui.room import Room
from gloaming.tui.widgets.text import plain, width_of
from gloaming.tui.widgets.text_area import TextArea
from support.app import Sitting
from support.notebook import Vault

PAGES = {
    "Places/The Docks": "Wet stone. [[Mara]] knows [[The Cellar#Door|a way in]] and [[Nowhere]].\n",
    "Places/The Cellar": "filler\n\n" * 40 + "## Door\nOak.\n" + "\nmore\n" * 40,
    "Odd": "# \x1b[31m[@click=x]\n| a | 夜 |\n|-|-|\n| " + "long " * 40 + "| |\n\n> 1. a\n>    - b\n\n\tcode\n",
}


@pytest.fixture
def vault(tmp_path):
    vault = Vault(tmp_path / "night", PAGES)
    yield vault
    vault.table.close()


def editing(vault, **settings):
    return Sitting(vault, **settings).enter("write The Docks")


@pytest.mark.parametrize("size", [(40, 14), (80, 24), (200, 60)])
def test_every_page_is_read_and_edited_at_any_size_and_stays_as_it_was(vault, size):
    sitting = Sitting(vault, size=size).enter("pages")
    for _ in PAGES:
        sitting.press("enter", "tab", "end", "e", "pageup", "up", "escape", "escape", "down")
    sitting.press("/").type("long").press("enter")
    assert "[@click=x]" in sitting.text
    assert {name: vault.text(name) for name in PAGES} == PAGES


def test_links_lead_to_a_heading_back_again_and_to_a_sheet(vault):
    sitting = Sitting(vault, size=(80, 24)).enter("page docks").press("tab", "tab", "tab", "enter")
    assert "Oak." in sitting.text
    assert "Wet stone." in sitting.press("escape").text
    sitting.click("Mara")
    assert sitting.workspace.dialogs == []
    assert sitting.workspace.shown_character == "mara"


def test_a_missing_link_starts_its_page_and_the_editor_completes_links(vault):
    sitting = Sitting(vault, remote=True).enter("page docks").click("Nowhere").press("enter", "enter")
    sitting.type("See [[cel").press("tab", "enter").type("and more").press("escape")
    assert vault.text("Places/Nowhere") == "See [[The Cellar]]\nand more"
    assert "Linked from" in sitting.text


@pytest.mark.parametrize("key", ["escape", "ctrl+c", "ctrl+s", "ctrl+q", "f3"])
def test_every_way_out_of_the_editor_saves(vault, key):
    sitting = editing(vault)
    sitting.shell.paste("one\r\n\ttwo\x1b")
    sitting.press(key)
    assert vault.text("Places/The Docks").endswith("\none\n\ttwo")
    assert sitting.workspace.connection.drafts == []


def test_what_was_typed_outlasts_the_connection_and_the_host(vault):
    editing(vault, remote=True).type("half a thou").workspace.connection.close()
    vault.reopen()
    assert vault.text("Places/The Docks") == PAGES["Places/The Docks"]
    sitting = Sitting(Room(vault.table))
    assert "never saved" in sitting.text
    sitting.enter("pages").type("ght").press("escape")
    assert vault.text("Places/The Docks").endswith("half a thought")
    vault.table.flush()
    assert list((vault.folder / "notebook/.drafts").iterdir()) == []


def test_a_save_that_is_refused_keeps_the_editor_open_and_then_the_draft(vault):
    sitting = editing(vault).type("mine")
    vault.put("Places/The Docks", b"ab\0\0")
    assert "mine" in sitting.press("escape").text
    assert "NOTEBOOK" in sitting.press("escape").text
    assert sitting.workspace.connection.writing("Places/The Docks").text.endswith("mine")


def test_a_player_is_told_of_a_shown_page_and_loses_it_when_that_is_undone(vault):
    sam, storyteller = Sitting(vault, "sam", remote=True), Sitting(vault).enter("page docks")
    sam.type("dex")
    storyteller.press("tab", "s").type("sam").press("enter")
    assert "A page is shown to you:  The Docks" in sam.text
    assert sam.line == "dex"
    assert "Wet stone. Mara knows a way in and […]." in sam.press("f11", "tab", "e", "x", "s").text
    storyteller.press("u")
    assert "Docks" not in sam.text
    assert "Docks" not in sam.press("escape").text


def test_a_page_is_retitled_discarded_and_brought_back_by_keys(vault):
    sitting = Sitting(vault).enter("page docks").press("tab", "r").type(' to "Sea"').press("enter")
    assert 'The Docks to "Sea"' in sitting.row_with("▶")
    assert "Wet stone" in sitting.press("x", "down").text
    assert "Wet stone" not in sitting.press("x", "x").text
    sitting.press("u", "u")
    assert vault.text("Places/The Docks") == PAGES["Places/The Docks"]


def test_a_line_typed_by_mistake_in_the_notebook_undoes_and_discards_nothing(vault):
    Sitting(vault).enter("damage mara 1 superficial", "pages").press("tab").type("ux1")
    assert vault.table.log.last_id == 1


def test_a_sheet_lists_its_pages_and_opens_them(vault):
    sitting = Sitting(vault)
    sitting.workspace.select("mara")
    sitting.press("escape", "end").click("The Docks").press("enter")
    assert "Wet stone." in sitting.text


def test_a_note_is_edited_in_its_panel(vault):
    sitting = (
        Sitting(vault, "sam").enter("note The dor").press("ctrl+t", "tab", "e", "backspace").type("or").press("enter")
    )
    assert [note.text for note in sitting.workspace.view.notes()] == ["The door"]


MOVES = ["up", "down", "left", "right", "home", "end", "pageup", "ctrl+left", "ctrl+right", "ctrl+end", "area:1@3,0"]
EDITS = ["a", "夜", "space", "enter", "tab", "backspace", "delete", "ctrl+k", "ctrl+w", "ctrl+y", "shift+up"]


@settings(max_examples=150)
@given(st.text("ab 夜\u0301\t\n\x1b", max_size=40), st.lists(st.sampled_from(MOVES + EDITS), max_size=20))
def test_the_text_area_keeps_its_cursor_in_sight_and_can_undo_all(text, keys):
    area = TextArea(text, lambda line: [])
    for key in keys:
        assert area.press(key)
        rows = area.window(12, 3)
        assert [width_of(row) for row in rows] == [12] * 3
        assert area.selection or any("cursor" in span.role for row in rows for span in row)
        assert "\x1b" not in "".join(map(plain, rows))
    while area.can_undo:
        area.press("ctrl+z")
    assert area.text == text


def test_a_player_reads_the_story_and_turns_between_sessions(vault):
    vault.play("mara: 5 diff 2 got 6 messy", "end session", "ines: 3 diff 2 got 0 bestial")
    sam = Sitting(vault, "sam", (80, 24), remote=True).enter("recap")
    assert "Bestial failure" in sam.text
    assert "Messy critical" in sam.press("left").text


async def test_previously_comes_after_the_first_screen_and_takes_no_key(vault):
    vault.play("mara: 5 diff 2 got 6 messy", "end session")
    vault.reopen()
    app = GloamingApp(Room(vault.table))
    assert app.workspace.view.is_starting
    assert app.workspace.news.previously is None

    def screen():
        return "\n".join(map(plain, app.shell.rows(80, 24)))

    async with app.run_test() as pilot:
        await pilot.press("5")
        async with asyncio.timeout(20):
            while "Previously" not in screen() or app.workspace.view.is_starting:
                await asyncio.sleep(0.05)
        assert "◆ Messy critical" in screen()
        await pilot.press("+", "1")
        assert app.workspace.line.text == "5+1"
        await pilot.press("enter")
        assert "Previously" not in screen()
