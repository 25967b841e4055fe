import re

import pytest

from gloaming.engine.model.rolls import Die
from gloaming.themes import load_theme
from gloaming.tui.look import guess_colours, shared_look
from gloaming.tui.widgets.gauges import MARKS, die_span
from gloaming.tui.widgets.text import Span
from support.app import Sitting
from support.toy import toy_game

CODES = re.compile("\x1b\\[([0-9;]*)m")


def sent(depth, in_ascii=False):
    """Every screen, as a terminal of this depth gets it."""
    game = toy_game()
    game.play("fight mara=5 rook=3", "damage mara 1 grave", "condition mara pinned", "clock Alarm 4", "ask mara str")
    sitting, look = Sitting(game), shared_look(load_theme("gloaming"), depth, in_ascii)
    keys = ["f2", "f3", "escape", "a", "enter", "f4", "k", "f1", "tab", "tab", "ctrl+p"]
    return "".join(look.ansi(tuple(row)) for key in keys for row in sitting.press(key).rows())


def test_ascii_mode_sends_nothing_else():
    assert {character for character in sent("truecolor", in_ascii=True) if not character.isascii()} == set()


@pytest.mark.parametrize(
    ("depth", "allowed"),
    [("none", r"[0-9]|39|49"), ("16", r"[0-9]|[349][0-79]"), ("256", r"[0-9]|[34]8;5;[0-9]+")],
)
def test_a_terminal_gets_only_the_colours_that_it_has(depth, allowed):
    for codes in set(CODES.findall(sent(depth))):
        assert re.fullmatch(f"(({allowed})(;|$))+", codes), codes


@pytest.mark.parametrize("in_ascii", [False, True])
def test_dice_and_damage_differ_by_glyph_alone(in_ascii):
    dice = [
        Die(5, mark, special) for mark in ("hit", "critical", "miss", "bane", "dropped") for special in (False, True)
    ]
    look = shared_look(load_theme("gloaming"), "none", in_ascii)
    for spans in ([die_span(die) for die in dice], [Span(*mark) for mark in MARKS]):
        assert len({segment.text for segment in look.segments(spans)}) == len(spans)


def test_no_control_character_reaches_a_terminal():
    assert shared_look(load_theme("terminal"), "none", False).ansi((Span("a\x1b]0;x\x07\x9b"),)) == "\x1b[0;39;49ma]0;x"


@pytest.mark.parametrize(
    ("environment", "depth"),
    [
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor", "NO_COLOR": "1"}, "none"),
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor", "NO_COLOR": ""}, "truecolor"),
        ({"TERM": "tmux-256color"}, "256"),
        ({"TERM": "linux"}, "16"),
    ],
)
def test_the_colour_depth_is_guessed_from_the_environment(environment, depth):
    assert guess_colours(environment) == depth
