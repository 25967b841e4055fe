from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from gloaming.engine.model.errors import Refusal
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.exports import recap_text, sheet_text
from gloaming.engine.table.exports.markdown import escaped
from gloaming.engine.table.opening import create_chronicle, open_table
from support import Game
from support.desk import HOSTILE, desk_game, replies

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
both_formats = pytest.mark.parametrize("html", [False, True])


class Page(HTMLParser):
    """What a reader sees of an export."""

    def __init__(self, text, html):
        super().__init__()
        self.tags, self.text, self.headings = [], "", []
        self.feed(text if html else MARKDOWN.render(text))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        if self.tags[-1:] != ["style"]:
            self.text += data
        if self.tags[-1:] == ["h2"] and data.strip():
            self.headings.append(data)


def recap(game, html, session=None, *, storyteller=False):
    return Page(recap_text(game.table, session, storyteller=storyteller, html=html), html)


@both_formats
def test_a_recap_tells_the_session_scene_by_scene(html):
    game = desk_game()
    game.play("say Welcome", "scene The docks", "mara: str+brawl dice 4 5 6 # the door", "scene The roof")
    game.play("clock Alarm 4", "note shared Rook limps", "say A mistake", "damage mara 1 light", "undo")
    page = recap(game, html)
    assert page.headings == ["Between scenes", "The docks", "The roof", "Notes", "Tasks and clocks", "The dice"]
    for told in ("14 November 2023", "Mara (sam)", "Strength + Brawl", "4 5 6", "the door", "0/4", "+1.5, lucky"):
        assert told in page.text
    assert page.text.count("Rook limps") == 1
    assert "light" not in page.text
    assert "Undo" not in page.text


@both_formats
def test_the_players_edition_holds_no_secret(html):
    game = desk_game(zed="")
    game.play("victor: 3 # ambush", "mara: 2 secret # hunch", "whisper sam psst", "note plot", "clock Doom 4 secret")
    game.play("set zed notes traitor", "award rook 7 treachery", "note shared about victor sire", "say hello")
    secrets = ["Victor", "ambush", "hunch", "psst", "plot", "Doom", "treachery", "sire"]
    players, storytellers = (recap_text(game.table, 1, storyteller=one, html=html) for one in (False, True))
    assert [word for word in (*secrets, "Zed") if word in players] == []
    assert [word for word in secrets if word not in storytellers] == []


@both_formats
def test_an_amended_roll_is_told_once_as_it_stands(html):
    game = desk_game()
    game.play("mara: attack ines stand dice 4 1 1 # the lunge", "mara: extra 1 dice 6")
    text = recap(game, html).text
    assert text.count("the lunge") == 1
    assert "4 1 1 6" in text


def test_the_recap_is_of_the_session_last_played_unless_another_is_named():
    game = desk_game()
    game.play("say first", "end session", "say second", "end session", "award 3")
    assert "second" in recap(game, False).text
    assert "first" not in recap(game, False).text
    assert "first" in recap(game, False, 1).text
    with pytest.raises(Refusal, match="no session 4"):
        recap(game, False, 4)


@both_formats
def test_users_text_stays_text(html):
    game = desk_game()
    lines = ["title", "rename mara", "scene", "say", "note shared", "ines: 2 #", "award 1", "set ines concept"]
    game.play(*(f"{line} {HOSTILE}" for line in lines), f'clock "{HOSTILE}" 4', f"set ines notes {HOSTILE}")
    game.play(f'add ines weapon "{HOSTILE}"', f"add ines specialty brawl {HOSTILE}", "&mara: 2")
    for page, times in ((recap(game, html), 10), (Page(sheet_text(game.view(), "ines", html=html), html), 7)):
        assert not {"script", "a", "img"} & set(page.tags)
        assert page.text.count(HOSTILE) == page.text.count("<script>") >= times


@settings(max_examples=300)
@given(st.text("-+=#>*_`~[]()!<>&\\|:.1a \n", max_size=12))
def test_any_text_reads_as_itself_in_markdown(text):
    page = Page(escaped(text), html=False)
    assert set(page.tags) <= {"p", "br"}
    assert page.text.split() == text.split()


def test_a_page_loads_nothing():
    text = recap_text(desk_game().table, None, storyteller=False, html=True)
    assert [word for word in ("src=", "href=", "url(", "@import", "<script") if word in text] == []


@both_formats
def test_a_sheet_shows_only_what_the_seat_may_see(html):
    game = desk_game()
    game.play("set mara notes diablerist", "award mara 2 bravery")
    own, others, opponent = (
        sheet_text(game.view(seat), who, html=html) for seat, who in (("sam", "mara"), ("kit", "mara"), ("sam", "rook"))
    )
    assert all(word in own for word in ("diablerist", "bravery", "Grappling"))
    assert [word for word in ("diablerist", "bravery", "Grappling") if word in others] == ["Grappling"]
    assert "Strength" not in opponent
    with pytest.raises(Refusal):
        sheet_text(game.view("sam"), "victor", html=html)


@both_formats
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_rating_of_every_kind_is_on_the_exported_sheet(system, html):
    for kind in Game(system).table.system.schema.kinds:
        view = Game(system, ada=f'kind = "{kind}"').view()
        text = Page(sheet_text(view, "ada", html=html), html).text
        rows = [row for band in view.sheet("ada").bands for block in band for row in block.rows if row.gauge]
        assert rows
        assert [row.label for row in rows if row.label not in text] == []


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_chronicle_exports_into_its_own_folder(tmp_path):
    create_chronicle(tmp_path / "night", "v5")
    table = open_table(tmp_path / "night")
    for line in ('create "../Ada <Q>"', "recap", "recap storyteller html", "export ada markdown", "recap"):
        table.run(table.seat("storyteller"), line)
    table.close()
    assert names_in(tmp_path / "night" / "exports") == [
        "session-1-players.html",
        "session-1-players.md",
        "session-1-storyteller.html",
        "sheet-ada-q.md",
    ]


def test_a_named_file_takes_its_format_from_its_ending(tmp_path):
    game = desk_game(tmp_path)
    assert replies(game, f'export mara to "{tmp_path}/my sheet.HTML"') == f"Wrote {tmp_path}/my sheet.HTML"
    assert (tmp_path / "my sheet.HTML").read_text().startswith("<!doctype html>")
    assert "ends in .html or .md" in game.refusal(f"export mara to {tmp_path}/mara.toml")
    assert "is markdown, not html" in game.refusal(f"export mara html to {tmp_path}/mara.md")
    assert "no such folder" in game.refusal(f"export mara to {tmp_path}/nowhere/mara.md")
    assert "cannot be written" in game.refusal(f"export mara to {tmp_path}/{'x' * 300}.md")


def test_only_an_untouched_export_is_ever_replaced(tmp_path):
    game, file = desk_game(tmp_path), tmp_path / "exports" / "session-1-players.md"
    game.play("recap", "say again", "recap")
    assert "again" in file.read_text()
    file.write_text(edited := file.read_text().replace("again", "my own words"))
    assert "has been edited" in game.refusal("recap")
    assert file.read_text() == edited
    (tmp_path / "diary.md").write_text("mine")
    (tmp_path / "link.html").symlink_to(file.with_suffix(".html"))
    for name in ("diary.md", "link.html"):
        assert "is not an export" in game.refusal(f"recap to {tmp_path / name}")


def test_typing_an_export_writes_nothing(tmp_path):
    game = desk_game(tmp_path)
    assert [game.view().preview(line).error for line in ("recap", "export mara")] == ["", ""]
    assert names_in(tmp_path) == []


@pytest.mark.parametrize("line", ["recap html", "recap to x.md", "export mara", "import x.json"])
def test_a_remote_seat_cannot_reach_the_files(tmp_path, line):
    table = desk_game(tmp_path).table
    with pytest.raises(Refusal, match="host's files"):
        table.run(table.seat("storyteller", remote=True), line)


def test_a_player_cannot_write_the_storytellers_edition(tmp_path):
    assert "Only the Storyteller" in desk_game(tmp_path).refusal("recap storyteller", seat="sam")
