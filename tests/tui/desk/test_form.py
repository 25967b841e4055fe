"""The Storyteller's form for a rule, by keys alone."""

import pytest

from gloaming.engine.effects.reading import ACTIVITY_KEYS, EFFECT_KEYS, STEP_KEYS
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.commands.defining import TABLES
from gloaming.engine.table.views.form import Form
from gloaming.engine.table.views.form_choices import form_words
from support import Game
from support.app import Sitting
from support.desk import HOSTILE
from support.toy import toy_game

PACK = """
[[powers]]
name = "Might"
aliases = ["Brawn"]
use = { cost = { blood = 1 }, pool = ["strength", "edge"], lasts = "scene" }
effects = [{ on = "strength", dice = 2 }, { on = "harm", side = "target", armor = 1 }]
"""


class Filling(Sitting):
    def go_to(self, label):
        self.press("home")
        for _ in range(60):
            if any(span.text.strip() == label and "selection" in span.role for row in self.rows() for span in row):
                return self
            self.press("down")
        raise AssertionError(f"no {label} in\n{self.text}")

    def pick(self, *words):
        for word in words:
            self.type(word).press("enter")
        return self

    def fill(self, label, *words):
        return self.go_to(label).press("enter").pick(*words)

    def begin(self, *words):
        return self.press("ctrl+p").pick("make or change", *words)


@pytest.fixture
def game():
    return toy_game(PACK)


def row(game, table):
    return game.table.state["chronicle"][table][-1]


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_a_power_is_made_from_lists_and_works(game, size):
    form = Filling(game, size=size).begin("new power", "Cold Stare")
    form.fill("Action", "free").fill("Cost in blood", "1").fill("Pool", "str").fill("Pool", "edge")
    form.fill("Against", "stam").fill("Lasts", "scene").fill("+ Result", "success", "give", "pin").press("escape")
    form.fill("+ Effect", "roll", "brawl").fill("Dice", "2").press("escape")
    assert "In words" in form.text
    assert "free action · 1 blood · Strength + Edge against Stamina" in form.text
    assert "powers" not in game.table.state["chronicle"]
    form.press("s")
    assert row(game, "powers") == {
        "name": "Cold Stare",
        "use": {
            "action": "free",
            "cost": {"blood": 1},
            "pool": "strength + edge",
            "against": "stamina",
            "lasts": "scene",
        },
        "effects": [{"on": ["brawl"], "dice": 2}],
        "on": {"success": [{"give": "Pinned", "to": "target"}]},
    }
    assert game.table.log.get(1).line.startswith("define power Cold Stare { ")
    assert form.workspace.dialogs == []
    game.play("set mara kind vampire", "set mara blood 1", "add mara power cold stare")
    game.play("mara: power cold stare on rook got 2 got 0")
    assert game.conditions("mara") == ["Cold Stare"]
    assert game.conditions("rook") == ["Pinned"]


def test_a_condition_takes_every_kind_of_effect(game):
    form = Filling(game).begin("new cond", "Hexed")
    form.fill("+ Effect", "roll", "physical").fill("Dice", "-2").fill("Offered").press("escape")
    form.fill("+ Effect", "stat", "health.b").fill("Add", "half_up(edge) + 1").press("escape")
    form.fill("+ Effect", "harm", "target").fill("Reduce", "1").fill("Only if", "not grave").press("escape")
    form.fill("+ Effect", "flag").fill("Prevents", "attack").press("escape")
    form.fill("+ Effect", "trigger", "turn_end").fill("+ Step", "harm", "1").press("escape", "escape")
    form.fill("Until", "scene").press("s")
    assert row(game, "conditions") == {
        "name": "Hexed",
        "until": "scene",
        "effects": [
            {"on": ["physical"], "dice": -2, "offered": True},
            {"stat": "health.boxes", "add": "half_up(edge) + 1"},
            {"on": "harm", "side": "target", "reduce": 1, "when": ["not grave"]},
            {"prevents": ["attack"]},
            {"at": "turn_end", "do": [{"harm": 1}]},
        ],
    }


def test_a_slip_shows_before_saving_and_stops_it(game):
    form = Filling(game, size=(80, 24)).begin("new cond", "Wet").fill("+ Effect", "roll", "phisical").fill("Dice", "1")
    assert "Did you mean physical?" in form.text
    assert "! On" in form.text
    assert "It is not saved" in form.press("s").text
    assert game.table.log.last_id == 0


def test_an_effect_that_is_left_empty_is_a_slip(game):
    form = Filling(game).begin("new cond", "Wet").fill("+ Effect", "flag").press("escape", "s")
    assert game.table.log.last_id == 0
    form.press("x", "s")
    assert row(game, "conditions") == {"name": "Wet"}


def test_a_row_is_changed_from_the_reference_and_only_the_difference_is_written(game):
    form = Filling(game).press("ctrl+r").type("might").press("enter", "enter").fill("Cost in blood", "2").press("s")
    assert row(game, "powers") == {"name": "Might", "use": {"cost": {"blood": 2}}}
    assert "2 blood" in form.text
    assert "changed by the chronicle" in form.text
    form.press("enter", "enter", "D")
    assert "powers" not in game.table.state["chronicle"]


def test_what_the_form_has_no_question_for_is_shown_and_kept(game):
    form = Filling(game).begin("pinned")
    assert '[{ on = "all", dice = -2 }]' in form.row_with("Modifiers")
    form.fill("Until", "scene").press("s").begin("might").fill("Roll").fill("Dice", "3").press("s")
    pinned = game.view().play.tables["conditions"].find("pinned")
    assert pinned == {"name": "Pinned", "modifiers": [{"on": "all", "dice": -2}], "until": "scene"}
    assert row(game, "powers")["effects"][1] == {"on": "harm", "side": "target", "armor": 1}


def test_another_name_saves_a_whole_copy(game):
    Filling(game).begin("might").press("enter", "ctrl+u").pick("Force").go_to("Pool").press("x", "s")
    assert row(game, "powers")["use"] == {"cost": {"blood": 1}, "lasts": "scene"}
    assert len(row(game, "powers")["effects"]) == 2
    assert "aliases" not in row(game, "powers")


def test_no_key_loses_the_work_unasked(game):
    form = Filling(game).begin("new cond", "Wet").fill("Until", "scene").press("enter", "f4", "ctrl+p", "escape")
    assert "not saved" in form.press("escape").text
    assert [dialog.title for dialog in form.workspace.dialogs] == ["Condition: Wet"]
    assert form.press("escape").workspace.dialogs == []


@pytest.mark.parametrize("name", [HOSTILE[:70], 'A {b} "c" # d: e'])
def test_any_name_stays_text(game, name):
    Filling(game).begin("new gear", name).fill("About", HOSTILE).press("s")
    assert row(game, "gear") == {"name": name.strip(), "about": HOSTILE}


def test_it_has_a_question_for_every_key():
    words = form_words()
    for kind, keys in EFFECT_KEYS.items():
        assert set(keys) - {*words[kind], *words["effect"]} == ({"on"} if kind == "harm" else set())
    assert {key for keys in STEP_KEYS.values() for key in keys} == set(words["step"])
    assert set(STEP_KEYS) == set(words["verbs"])
    assert set(ACTIVITY_KEYS) == set(words["use"])


def pages(form, page=()):
    yield page
    for item in form.items(page):
        if item.sort == "page":
            yield from pages(form, item.path)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_stock_row_opens_whole_and_unchanged(system):
    play = Game(system).view().play
    for what, table in TABLES.items():
        for name in play.tables[table].names:
            form = Form(play, what, name)
            assert [item for page in pages(form) for item in form.items(page) if item.text == "unfinished"] == []
            assert form.outcome(play).row is None
            assert form.outcome(play).slips == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_question_takes_its_first_choice_without_a_fault(system):
    play = Game(system).view().play
    form = Form(play, "power", "Trial")
    for kind in form_words()["kinds"]:
        form.add(("effects",), kind)
    for verb in STEP_KEYS:
        form.add(("on", "success"), verb)
    for item in [item for page in pages(form) for item in form.items(page) if item.sort not in ("page", "add")]:
        for word in list(form.choices(item))[:1]:
            form.choose(item, word)
    assert [slip.message for slip in form.outcome(play).slips if "Did you mean" in slip.message] == []
