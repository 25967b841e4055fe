"""No chord, click, panel or slow link turns typing into actions."""

import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gloaming.tui.key_parser import KeyParser
from gloaming.tui.keymap import kept_keys
from support.app import Sitting, talk
from support.keyboard import Wire
from support.toy import toy_game

ESC = "\x1b"
CTRL, SHIFT = "\x1b[57442;5u", "\x1b[57441;2u"


@pytest.fixture
def game():
    game = toy_game()
    game.play("fight mara=2 rook=1")
    return game


@pytest.fixture
def seat(game):
    return Sitting(game, size=(80, 24))


@pytest.fixture
def wire(seat):
    return Wire(seat)


def played(game):
    return game.table.log.last_id - 1


@pytest.mark.parametrize("typed", ["", "say wait"])
def test_no_alt_key_plays_anything_or_leaves_the_line(game, seat, wire, typed):
    for character in sorted(set(string.printable[:95]) - set("?:>hp")):
        seat.workspace.line.set(typed)
        wire.send(ESC + character).wait(1)
        assert seat.workspace.is_line_open, character
    assert played(game) == 0


def test_an_alt_key_with_no_use_says_so(seat, wire):
    wire.send(f"{ESC}n")
    assert "Alt+n does nothing here" in seat.text


def test_escape_and_a_letter_in_two_reads_are_two_keys_however_close(game, wire):
    wire.send(ESC, "n")
    assert game.shown()["fight"]["current"] == "Rook"


@pytest.mark.parametrize("reads", [[f"{ESC}\r"], [ESC, "\r"]])
def test_an_escape_just_before_enter_is_not_lost(game, seat, wire, reads):
    wire.send("next", *reads)
    assert played(game) == 0
    assert not seat.workspace.typing


@pytest.mark.parametrize("reads", [[f"{ESC}?"], [ESC, "?"], [f"{ESC}{ESC}OP"]])
def test_an_escape_just_before_help_is_not_lost(seat, wire, reads):
    wire.send(*reads)
    assert "First steps" in seat.text
    assert not seat.workspace.typing


@pytest.mark.parametrize(("head", "tail"), [(ESC, "[D"), (ESC, "OD"), (f"{ESC}[1;", "1D")])
def test_an_arrow_that_a_slow_link_cuts_in_two_is_still_an_arrow(game, seat, wire, head, tail):
    wire.send("say at", head).wait(1).send(tail, "n")
    assert seat.line == "say ant"
    assert played(game) == 0


@pytest.mark.parametrize("sequence", ["[?62;4c", "[99;99X", "[M !!", "[[A", "[:;:u", "[201~"])
def test_an_unknown_sequence_is_not_typed(seat, wire, sequence):
    wire.send(f"a{ESC}{sequence}b")
    assert seat.line == "ab"


def test_a_paste_in_many_reads_is_one_paste(game, seat, wire):
    wire.send(*f"{ESC}[200~next\rnext{ESC}[201~")
    assert seat.line == "next next"
    assert played(game) == 0


@given(st.lists(st.text(f"{ESC}[O<;:0129uM~$a\r", min_size=1, max_size=8)))
def test_no_text_breaks_the_parser(reads):
    parser = KeyParser()
    for text in (*reads, f"....{ESC}[201~"):
        list(parser.feed(text))
    assert [event.key for event in parser.feed(f"{ESC}[A")] == ["up"]


def test_a_modifier_alone_does_not_come_between_two_keys(seat, wire):
    wire.send(f"{ESC}[27u", "q", CTRL, SHIFT, f"{ESC}[57358u", "q")
    assert seat.has_left


def test_force_follows_a_refused_key_in_the_kitty_protocol(game, seat, wire):
    seat.workspace.run("rook: attack mara")
    wire.send(CTRL, f"{ESC}[102;5u")
    assert game.table.log.get(2).forced


def test_shift_changes_nothing_for_backspace_space_and_enter(game, wire):
    wire.send("say hix", SHIFT, f"{ESC}[127;2u", f"{ESC}[32;2;32u", f"{ESC}[57413u", f"{ESC}[13;2u")
    assert talk(game) == ["hi +"]


def test_ctrl_f_moves_the_cursor_and_never_runs_on_into_forcing(game, seat, wire):
    wire.send("rook: attack mara\x01", "\x06" * 30)
    assert seat.workspace.line.place == len(seat.line)
    wire.send("\x03next\x06")
    assert played(game) == 0


def test_ctrl_z_in_a_line_never_runs_on_into_the_table(game, seat, wire):
    wire.send("say one two\x17\x1a")
    assert seat.line == "say one two"
    wire.send("\x1a" * 9)
    assert seat.line == ""
    assert played(game) == 0
    assert "type: undo" in seat.text


def test_ctrl_y_puts_back_a_cut_before_it_answers_a_prompt(game):
    game.play("ask mara str")
    sam = Sitting(game, "sam")
    wire = Wire(sam).send("say hm\x15\x19")
    assert sam.line == "say hm"
    assert sam.workspace.news.prompts
    wire.send("\r\x19")
    assert not sam.workspace.news.prompts


@pytest.mark.parametrize("screen", ["f2", "f3", "f4"])
def test_only_a_click_on_esc_leaves_the_line(screen):
    clicks = {span.click for row in Sitting(toy_game()).enter("str").press(screen).rows() for span in row}
    for click in sorted(clicks - {"", "action:escape"}):
        seat = Sitting(toy_game()).enter("str").press(screen, f"{click}0,0" if click.endswith("@") else click)
        assert seat.workspace.typing, click


@pytest.mark.parametrize("opener", ["help\r", f"{ESC}OP", "\x0c", f"{ESC}[24~"])
@pytest.mark.parametrize("line", ["next", f"{ESC}[200~next{ESC}[201~"])
def test_a_panel_gives_way_to_a_line(game, wire, opener, line):
    wire.send(opener)
    assert wire.sitting.workspace.dialogs
    wire.send(line, "\r")
    assert game.shown()["fight"]["current"] == "Rook"


@pytest.mark.parametrize("word", ["help", "join", "kick", "learn", "quit", "yes"])
@pytest.mark.parametrize("opener", ["help\r", f"{ESC}OP"])
def test_a_panel_for_reading_keeps_no_letter_for_itself(seat, wire, opener, word):
    wire.send(opener, word)
    assert seat.line == word


def test_a_panel_that_hides_the_line_takes_none_once_it_is_moved_into(seat):
    assert "To type a line, press Esc first" in seat.press("f11", "tab", "z").text
    assert seat.line == ""


def by_keys(*keys):
    return lambda seat: seat.press(*keys)


def by_palette(label):
    return lambda seat: seat.press("ctrl+p").type(label).press("enter")


PANELS = {
    "clocks": by_keys("ctrl+t"),
    "notebook": by_keys("f11"),
    "statistics": by_keys("f12"),
    "pages": lambda seat: seat.enter("pages"),
    "previously": by_keys("action:previously"),
    "encounters": by_palette("Encounters"),
    "experience": by_palette("Experience"),
    "house rules": by_palette("House rules"),
    "appearance": by_palette("Appearance"),
}


@pytest.mark.parametrize("panel", PANELS)
def test_a_panel_with_letter_keys_takes_no_character_from_a_line(game, seat, panel):
    for character in string.ascii_lowercase + "/+-1":
        PANELS[panel](seat)
        assert seat.workspace.dialogs[-1].has_letter_keys
        assert seat.press(character).line == character
        assert not seat.workspace.dialogs
        seat.press("ctrl+c")
    assert played(game) == 0


@pytest.mark.parametrize("panel", PANELS)
def test_a_paste_goes_past_such_a_panel_too(game, seat, panel):
    PANELS[panel](seat).enter("next")
    assert game.shown()["fight"]["current"] == "Rook"


def test_a_line_goes_on_where_a_panel_broke_it_off(seat):
    assert seat.type("say one").press("f12").type(" two").line == "say one two"


def test_a_panel_that_gives_way_leaves_the_screen_at_once(seat):
    assert "None yet" in seat.press("ctrl+t").text
    assert "None yet" not in seat.press("n").text


@pytest.mark.parametrize("keys", [("ctrl+t", "tab"), ("ctrl+t", "down"), ("escape", "ctrl+t")])
def test_a_panel_has_its_letters_once_it_is_moved_into_or_in_keys_mode(seat, keys):
    assert "Tab first" not in seat.press(*keys).text
    seat.type("nRain").press("enter")
    assert [note.text for note in seat.workspace.view.notes()] == ["Rain"]


def test_the_footer_says_how_to_reach_a_panels_letters(seat):
    assert "Tab first, then:  n Note" in seat.press("ctrl+t").text


def test_a_reply_lets_the_screen_keys_through(seat, wire):
    wire.send("help\r", f"{ESC}OS")
    assert seat.workspace.screen.key == "log"


def test_a_line_typed_into_a_list_is_handed_to_the_roll_line(seat, wire):
    wire.send("\r", "say who goes there", "\r")
    assert seat.line == "say who goes there"


@pytest.mark.parametrize("letter", ["т", "ν", "מ"])
def test_keys_mode_goes_by_the_place_of_a_key_in_another_alphabet(game, seat, wire, letter):
    wire.send(letter)
    assert seat.line == letter
    wire.send(ESC, letter)
    assert game.shown()["fight"]["current"] == "Rook"


def test_ctrl_keys_work_on_a_cyrillic_layout_in_the_kitty_protocol(seat, wire):
    wire.send(f"{ESC}[{ord('з')};5u")
    assert "Actions and commands" in seat.text


@pytest.mark.parametrize("way", [f"{ESC}p", f"{ESC}>", "menu\r"])
def test_the_palette_has_ways_in_that_no_terminal_keeps(seat, wire, way):
    wire.send(way)
    assert "Actions and commands" in seat.text


def test_in_vs_code_the_hints_name_keys_that_arrive(game, seat, wire):
    seat.workspace.keymap.kept_by_terminal = kept_keys({"TERM_PROGRAM": "vscode"})
    assert "Alt+h Help  Alt+p Commands" in seat.text
    wire.send("rook: attack mara\r")
    assert "Esc * overrules it" in seat.text
    wire.send(ESC, "*")
    assert game.table.log.get(2).forced
