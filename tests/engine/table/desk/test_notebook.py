import codecs
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gloaming.engine.hosting.snapshot import Snapshot
from gloaming.engine.model import front_matter
from gloaming.engine.model.errors import Refusal, RuleRefusal, StorageError
from gloaming.engine.model.pages import Writing, page_of
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.table.exports import recap_text, sheet_text
from gloaming.engine.table.opening import check_chronicle, open_table
from gloaming.engine.table.page_writing import merged
from gloaming.sample_chronicles import copy_sample
from support.notebook import Vault

OTHERS_KEYS = "tags:\n  - night\n  - docks\n# a comment\ncssclasses: [wide]\nnested:\n  shown: table\n"
SECRETS = ("xyzzy", "plugh", "victor", "kray", "traitors", "frobozz", "aside", "zork")


@pytest.fixture
def vault(tmp_path):
    pages = {
        "Places/The Docks": f"---\n{OTHERS_KEYS}---\nWet stone. [[Mara]] knows [[Xyzzy#Door|a way in]].\n",
        "Places/Deep/Xyzzy": "---\naliases: [Plugh]\n---\n## Door\nUnder [[the docks]]. [[Rook]] has the key.\n",
        ".obsidian/Settings": "no page",
    }
    vault = Vault(tmp_path / "night", pages)
    yield vault
    vault.table.close()


def snapshot(vault, seat=""):
    return Snapshot(vault.view(seat))


def titles(vault, seat=""):
    return [row.title for row in snapshot(vault, seat).pages()]


def save(vault, name, base, text):
    return vault.table.run(STORYTELLER, "write page", writing=Writing(name, base, text))


def all_that_reaches(vault, seat):
    view, found = snapshot(vault, seat), [vault.log(seat), vault.reply("pages", seat), vault.reply("previously", seat)]
    found += [repr(view.handouts()), repr(view.story()), *(repr(view.sheet(who)) for who in view.cast)]
    found += [sheet_text(vault.view(seat), who, html=False) for who in view.cast]
    found += [repr(view.preview(line)) for line in ("page ", "page x", "page v", "show ", "write ", "retitle ")]
    found += [repr(view.pages(word)) for word in SECRETS]
    return "\n".join([*found, recap_text(vault.table, None, storyteller=False, html=True)]).lower()


def leaks(vault, seat):
    assert [word for word in SECRETS if snapshot(vault, seat).pages(word)] == []
    reached = all_that_reaches(vault, seat)
    return [word for word in SECRETS if word in reached]


def test_a_vault_is_read_with_its_folders_links_and_backlinks(vault):
    docks, cellar = (snapshot(vault).page(row.name) for row in snapshot(vault).pages())
    assert [(page.title, page.kind, page.shown) for page in (docks, cellar)] == [
        ("The Docks", "place", ""),
        ("Xyzzy", "place", ""),
    ]
    links = [
        (run.text, run.page or run.character, run.heading) for run in docks.blocks[0].runs if run.page or run.character
    ]
    assert links == [("Mara", "mara", ""), ("a way in", "Places/Deep/Xyzzy", "Door")]
    assert [row.title for row in cellar.backlinks] == ["The Docks"]
    assert vault.table.run(STORYTELLER, "page plugh").opens == ("page", "Places/Deep/Xyzzy")
    assert vault.reply("page plugh").startswith("Xyzzy")


def test_a_search_wants_every_word_and_ignores_accents(vault):
    vault.play("write Café: The stone is warm.")
    assert [row.title for row in snapshot(vault).pages("STONE")] == ["The Docks", "Café"]
    assert [row.title for row in snapshot(vault).pages("cafe warm")] == ["Café"]


def test_a_page_is_private_until_shown_and_then_only_to_those_named(vault):
    assert titles(vault, "sam") == []
    vault.play("show docks to mara")
    assert titles(vault, "sam") == ["The Docks"]
    assert titles(vault, "kit") == []
    assert vault.log("kit") == ""
    vault.play("show docks to kit", "withhold docks from sam")
    assert titles(vault, "sam") == []
    assert titles(vault, "kit") == ["The Docks"]
    vault.play("show docks")
    assert titles(vault, "sam") == ["The Docks"]


def test_showing_keeps_other_tools_front_matter_and_the_files_encoding(vault):
    text = f"---\n{OTHERS_KEYS}---\n\tZoë\u00a0waits.".replace("\n", "\r\n")
    vault.put("Letter", before := codecs.BOM_UTF16_LE + text.encode("utf-16-le"))
    vault.play("show letter to sam")
    assert vault.file("Letter").read_text("utf-16") == f"---\n{OTHERS_KEYS}shown: [sam]\n---\n\tZoë\u00a0waits."
    vault.play("withhold letter")
    assert vault.file("Letter").read_bytes() == before


@pytest.mark.parametrize(
    "body",
    [
        "[[Xyzzy]] [[Plugh]] [[Xyzzy#Door]] [[Places/Deep/Xyzzy|Xyzzy]] ![[Xyzzy]] ![[zork.png]] [[Frobozz]]",
        "[[Victor Kray]] [[victor]] [[Victor Kray|Mr Kray]] [[Victor\nKray]] `[[Xyzzy]]`",
        "[there](Places/Deep/Xyzzy.md) [Xyzzy](Xyzzy.md) ![](zork.png) [go](obsidian://open?file=Xyzzy)",
        "[there][1]\n\n[1]: Xyzzy.md\n\n| a |\n|---|\n| [[Xyzzy\\|there]] |\n\n```\n[[Xyzzy]]\n```",
        "Open %%an aside [[Mara]]%% <!-- aside --> %\x07%aside%% %%\n\naside, never closed",
        "# [[Xyzzy]]\n> [!note] [[Victor Kray]]\n\ue0000\ue001 &#xE000;9&#xE001;",
    ],
)
def test_a_shown_page_gives_away_nothing_that_is_private(vault, body):
    vault.put("Traitors/Letter", f"---\nabout: Victor Kray\naliases: [Frobozz 2]\nwho: zork\n---\n{body}")
    vault.put("Zork", "Mentions [[Letter]], [[Mara]] and [[Rook]].")
    vault.play("show letter")
    assert titles(vault, "sam") == ["Letter"]
    assert leaks(vault, "sam") == []


@pytest.mark.parametrize("show", ["show xyzzy", "show xyzzy to sam"])
@pytest.mark.parametrize("then", [["undo"], ["withhold xyzzy"], ["undo", "redo", "undo"], ["discard xyzzy"]])
def test_a_page_that_is_taken_back_leaves_no_title_behind(vault, show, then):
    vault.play("write Zork: frobozz", "undo", "redo", "retitle zork to Aside", show)
    assert titles(vault, "sam") == ["Xyzzy"]
    vault.play(*then)
    assert leaks(vault, "sam") == []


def test_a_refusal_does_not_tell_a_private_page_from_none(vault):
    assert vault.refusal("page xyzzy", "sam") == vault.refusal("page xyzzz", "sam").replace("xyzzz", "xyzzy")
    vault.play("write xyzzy: more")
    assert "no entry 1 of yours" in vault.refusal("undo 1", "sam")
    for line in ("write x", "show xyzzy", "withhold xyzzy", "discard xyzzy", "retitle xyzzy to a"):
        assert vault.refusal(line, "sam").startswith("Only the Storyteller")


def test_a_link_follows_its_character_in_and_out_of_hiding(vault):
    vault.play("write Letter: Beware [[Victor Kray]].", "show letter")
    assert vault.reply("page letter", "sam").endswith("Beware […].")
    vault.play("rename victor The Stranger", "reveal stranger")
    vault.put("Letter", vault.text("Letter").replace("Victor Kray", "victor"))
    vault.table.poll()
    assert vault.reply("page letter", "sam").endswith("Beware The Stranger.")
    vault.play("hide stranger")
    assert vault.reply("page letter", "sam").endswith("Beware […].")


def test_a_hidden_name_in_plain_words_must_be_forced_and_is_warned_of_later(vault):
    vault.play("write Poster: WANTED: KRAY", "write Song: The victor sings.", "show song")
    with pytest.raises(RuleRefusal, match="names Victor Kray"):
        vault.play("show poster")
    vault.play("force show poster")
    assert "names Victor Kray" in vault.reply("write song: By Kray.")


def test_hiding_someone_warns_of_each_shown_page_that_names_them_in_plain_words(vault):
    vault.play("write Poster: WANTED: ROOK", "write Letter: Ask [[Rook]].", "write Diary: Rook lies.")
    vault.play("write Song: A rook sings.", "show poster to sam", "show letter", "show song")
    warning = vault.reply("hide rook")
    assert [title for title in ("Poster", "Letter", "Diary", "Song") if title in warning] == ["Poster"]
    assert vault.who("rook").hidden
    vault.play("reveal rook", "withhold poster")
    assert vault.reply("hide rook") == ""


def test_a_title_with_to_in_it_is_never_shown_to_the_wrong_seats(vault):
    vault.play("write Letter", "write Letter to Sam")
    assert "Put the title in quotes" in vault.refusal("show letter to sam")
    vault.play('show "Letter" to sam')
    assert titles(vault, "sam") == ["Letter"]
    assert titles(vault, "kit") == []
    assert "no one seat “smm”" in vault.refusal("show docks to smm")
    assert "Name a seat" in vault.refusal("show docks to")


@pytest.mark.parametrize(
    "title",
    [
        "../../chronicle",
        "/etc/x",
        "C:\\x",
        "CON",
        ".obsidian",
        "AC/DC: live?",
        "a [[b]] #c",
        "夜" * 120,
        "x (conflicted copy)",
    ],
)
def test_a_title_is_text_and_never_a_path(vault, title):
    before = set(vault.folder.parent.rglob("*.md"))
    vault.play(f'write "{title}": words')
    (made,) = set(vault.folder.parent.rglob("*.md")) - before
    assert made.parent == vault.folder / "notebook"
    vault.reopen()
    assert title in titles(vault)
    assert vault.reply(f'page "{title}"').endswith("words")


def test_a_log_cannot_lead_an_undo_out_of_the_notebook(vault):
    vault.play("write Trap: words", "undo")
    vault.table.close()
    log = vault.folder / "log/0001.toml"
    log.write_text(log.read_text().replace("notebook/Trap", "notebook/../Trap"))
    vault.reopen()
    assert "cannot be a page" in vault.refusal("redo")


def test_hand_edits_are_taken_in_while_the_table_is_open(vault):
    assert titles(vault, "sam") == []
    vault.put("Handouts/Map", "---\nShown:\n- SAM\n---\nX marks it.")
    vault.file("Places/Deep/Xyzzy").unlink()
    assert vault.table.poll()
    assert titles(vault) == ["The Docks", "Map"]
    assert titles(vault, "sam") == ["Map"]
    assert not vault.table.poll()


def test_a_command_builds_on_an_edit_that_has_not_been_seen_yet(vault):
    assert titles(vault)
    vault.put("Places/The Docks", "By hand.\n")
    vault.put("New", "Also by hand.\n")
    vault.play("write the docks: In play.", "write New: mine")
    assert vault.text("Places/The Docks") == "By hand.\n\nIn play.\n"
    assert vault.text("New") == "Also by hand.\n"


def test_undo_never_overwrites_a_hand_edit_but_a_showing_can_still_be_undone(vault):
    vault.play("write Map: one", "show map")
    vault.put("Map", vault.text("Map").replace("one", "by hand"))
    vault.reopen()
    vault.play("undo")
    assert "has changed since" in vault.refusal("undo")
    assert vault.text("Map") == "by hand\n"


def test_the_editors_text_is_joined_with_a_hand_edit_or_else_kept_beside_it(vault):
    base = "---\nshown: table\n---\none\ntwo\nthree\n"
    vault.put("Map", base.replace("one", "ONE"))
    save(vault, "Map", base, base + "four\n")
    assert vault.text("Map").endswith("ONE\ntwo\nthree\nfour\n")
    assert save(vault, "Map", base, base.replace("one", "uno")).opens == ("page", "Map (my version)")
    assert vault.text("Map").endswith("ONE\ntwo\nthree\nfour\n")
    assert vault.text("Map (my version)") == "uno\ntwo\nthree\n"


@given(*[st.lists(st.sampled_from("abc"), max_size=5).map("\n".join)] * 2)
def test_a_merge_keeps_the_only_side_that_changed_and_loses_no_new_line(base, other):
    assert merged(base, other, base) == merged(base, base, other) == merged(base, other, other) == other
    both = merged(base, f"{other}\nmine", f"theirs\n{base}")
    assert both is None or {"mine", "theirs"} <= set(both.split("\n"))


@given(st.text(st.characters(exclude_categories=["C", "Z"]), min_size=1, max_size=12))
def test_any_value_reads_back_from_the_front_matter(text):
    front = front_matter.with_value(
        front_matter.with_value(f"---\n{OTHERS_KEYS}---\n", "title", text), "shown", [text, "b"]
    )
    assert front.startswith(f"---\n{OTHERS_KEYS}")
    assert [front_matter.values(front)[key] for key in ("title", "shown")] == [[text], [text, "b"]]


@pytest.mark.parametrize(
    ("front", "shown"),
    [
        ("shown: table # for now", ("table",)),
        ("shown: true", ("table",)),
        ("shown: false", ()),
        ("shown:", ()),
        ("shown: sam, kit", ("sam", "kit")),
        ("shown: ['sam', \"kit\"]", ("sam", "kit")),
        ("shown:\n  - sam\n  - kit\ntags: [table]", ("sam", "kit")),
        ("note: |\n  shown: table", ()),
    ],
)
def test_the_ways_to_say_who_reads_a_page(front, shown):
    assert page_of("Map", f"---\n{front}\n---\nwords").shown == shown


def test_retitling_mends_the_links_and_is_undone_whole(vault):
    before = vault.text("Places/The Docks"), vault.text("Places/Deep/Xyzzy")
    vault.play("retitle xyzzy to The Cellar")
    assert "[[The Cellar#Door|a way in]]" in vault.text("Places/The Docks")
    assert titles(vault) == ["The Cellar", "The Docks"]
    vault.play("undo")
    assert (vault.text("Places/The Docks"), vault.text("Places/Deep/Xyzzy")) == before
    assert titles(vault) == ["The Docks", "Xyzzy"]


def test_a_discarded_page_goes_to_the_trash_and_comes_back(vault):
    before = vault.text("Places/Deep/Xyzzy")
    vault.play("discard xyzzy")
    assert vault.text(".trash/Xyzzy") == before
    vault.play("undo")
    assert vault.text("Places/Deep/Xyzzy") == before


def test_a_page_goes_back_if_its_entry_cannot_be_logged(vault, monkeypatch):
    def full(entry):
        raise OSError(28, "full")

    before = vault.text("Places/The Docks")
    monkeypatch.setattr(vault.table.log, "append", full)
    with pytest.raises(StorageError, match="disk is full"):
        vault.play("show docks")
    assert vault.text("Places/The Docks") == before
    assert titles(vault, "sam") == []


def test_typing_and_reading_write_nothing_and_play_reads_no_page(vault):
    vault.play("mara: 5", "damage mara 1 superficial")
    assert not vault.table.files.has_read_pages
    assert vault.view().preview("write Map: words").error == ""
    with pytest.raises(Refusal, match="reading only"):
        open_table(vault.folder, read_only=True).run(STORYTELLER, "write Map: words")
    assert not vault.file("Map").exists()


def test_check_names_the_files_that_are_not_read_as_meant(vault):
    vault.put("Binary", b"ab\0\0\0")
    vault.put("Open", "---\nshown: table\nwords")
    vault.put("Typo", "---\nkind: place\nshown: smm\n---\n")
    vault.put("Docks (Sam's conflicted copy 2026)", "---\nshown: table\n---\n")
    vault.file("Elsewhere").symlink_to(vault.folder / "chronicle.toml")
    assert [(problem.file[9:13], problem.line) for problem in check_chronicle(vault.folder)] == [
        ("Bina", 0),
        ("Dock", 0),
        ("Else", 0),
        ("Open", 2),
        ("Typo", 3),
    ]
    assert titles(vault, "sam") == []
    assert "no text" in vault.refusal("write Binary: words")


def test_a_page_in_a_doubtful_encoding_draws_a_warning_and_is_never_saved_over(vault):
    vault.put("Boris", before := "Борис ждёт у реки.".encode("cp1251"))
    assert [(problem.file, problem.warning) for problem in check_chronicle(vault.folder)] == [
        ("notebook/Boris.md", True)
    ]
    assert "UTF-8" in vault.refusal("write Boris: more")
    assert vault.file("Boris").read_bytes() == before


def test_a_search_that_is_typed_and_erased_finds_what_a_fresh_one_does(vault):
    found = [[row.title for row in snapshot(vault).pages(words)] for words in ("ke", "key", "key w", "key", "s", "st")]
    assert found == [["Xyzzy"], ["Xyzzy"], [], ["Xyzzy"], ["The Docks", "Xyzzy"], ["The Docks"]]


def test_the_notebook_may_be_removed_under_an_open_table(vault):
    assert titles(vault)
    shutil.rmtree(vault.folder / "notebook")
    assert "moved or removed" in vault.refusal("show docks")
    vault.table.poll()
    assert titles(vault) == []


def test_the_v5_sample_has_a_notebook_whose_every_link_leads_somewhere(tmp_path):
    table = open_table(copy_sample("v5", tmp_path / "copy"), read_only=True)
    view, player = (Snapshot(table.view(seat)) for seat in (STORYTELLER, table.seat("sam")))
    assert {row.kind for row in view.pages()} == {"place", "faction", "person", "scene", "handout"}
    runs = [run for row in view.pages() for block in view.page(row.name).blocks for run in block.runs]
    assert [run.text for run in runs if "missing" in run.style] == []
    assert player.handouts()
    assert "withheld" not in repr(player.handouts())
