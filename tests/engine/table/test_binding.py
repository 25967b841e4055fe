"""Small words around an argument."""

import pytest

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from support.toy import toy_game


@command("sip", "Drink", actor=True)
def sip(
    play,
    vessel=arg.character(default=None, after=("on", "from")),
    source=arg.choice(("bag",), default="", after=("from",)),
    points=arg.number(default=1),
):
    play.who.remember("sip", f"{vessel.id if vessel else source} {points}")


@command("pick", "Choose", actor=True)
def pick(play, trick=arg.choice(("Balance", "Off Balance", "Who?", "Aid (+1), twice")), off=arg.flag()):
    play.who.remember("pick", f"{trick}, {off}")


@pytest.fixture
def game():
    game = toy_game()
    game.table.add_commands([sip.command, pick.command])
    return game


def remembered(game, key):
    return game.table.state["characters/mara"]["memory"][key]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("rook", "rook 1"), ("on rook 2", "rook 2"), ("2 from rook", "rook 2"), ("from bag", "bag 1")],
)
def test_a_lead_in_may_stand_before_its_argument(game, typed, meant):
    game.play(f"mara: sip {typed}")
    assert remembered(game, "sip") == meant


def test_a_wrong_name_after_a_lead_in_is_named(game):
    with pytest.raises(Refusal, match="zed"):
        game.play("mara: sip on zed")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("off balance", "Off Balance, False"), ("balance off", "Balance, True"), ("off balance off", "Off Balance, True")],
)
def test_a_choice_that_starts_with_a_keyword_is_read_whole(game, typed, meant):
    game.play(f"mara: pick {typed}")
    assert remembered(game, "pick") == meant


@pytest.mark.parametrize(("begun", "meant"), [("wh", "Who?"), ("ai", "Aid (+1), twice")])
def test_what_is_completed_can_be_played(game, begun, meant):
    line = f"mara: pick {begun}"
    (completion,) = game.table.view(STORYTELLER).preview(line).completions
    game.play(line[: completion.start] + completion.text)
    assert remembered(game, "pick") == f"{meant}, False"
