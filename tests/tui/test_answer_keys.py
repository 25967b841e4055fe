"""An answer keeps its key, whichever is the prompt's default."""

from gloaming.engine.systems.framework.prompts import MENU
from gloaming.engine.table.views.pending import PromptView
from gloaming.tui.answer_keys import AnswerKeys
from support import Game
from support.app import Sitting, last_entry


def prompt(*answers, topic="defence"):
    return PromptView(1, topic, "", "Well?", answers, answers[0])


def test_a_new_default_moves_no_answer():
    keys = AnswerKeys()
    assert keys.of(prompt("dodge", "block", "none")) == {1: "dodge", 2: "block", 3: "none"}
    assert keys.of(prompt("none", "dodge", "block", "pay")) == {1: "dodge", 2: "block", 3: "none", 4: "pay"}


def test_the_key_of_an_answer_that_is_not_offered_gives_no_other():
    keys = AnswerKeys()
    keys.of(prompt("dodge", "block", "none"))
    assert keys.of(prompt("dodge", "parry", "none")) == {1: "dodge", 3: "none", 4: "parry"}


def test_a_key_is_given_again_only_when_all_have_been_used():
    keys = AnswerKeys()
    keys.of(prompt(*"abcde"))
    assert keys.of(prompt(*"fa")) == {1: "a", 2: "f"}


def test_a_menu_and_a_wholly_new_question_are_numbered_in_order():
    keys = AnswerKeys()
    keys.of(prompt("a", "none", topic=MENU))
    assert keys.of(prompt("b", "c", "none", topic=MENU)) == {1: "b", 2: "c", 3: "none"}
    keys.of(prompt("a", "b"))
    assert keys.of(prompt("c", "d")) == {1: "c", 2: "d"}


def test_f5_still_dodges_once_no_defence_is_the_default():
    game = Game("v20", ann='player = "sam"', bob="hidden = false")
    game.play("fight bob=9 ann=1", "bob: attack ann")
    sam = Sitting(game, "sam")
    assert "F5 dodge" in sam.text
    game.play("undo", "ann: declare run", "bob: attack ann")
    assert sam.workspace.news.prompts[0].default == "none"
    assert "F5 dodge" in sam.text
    sam.press("f5")
    assert last_entry(game).line.endswith('"dodge"')
