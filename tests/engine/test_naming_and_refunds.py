"""Names that a sheet keeps as they were typed, and taking back what experience bought."""

import pytest

from gloaming.engine.model.text import key_of
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.views.creation import creation_steps
from support import Game
from support.desk import replies


def labels(game):
    return [field.label for field in game.who("ada").fields]


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("name", ["Status (Anarchs)", "Loresheet (Bahari)", "Allies (O'Hara's NYPD)"])
def test_a_rating_keeps_its_brackets(system, name):
    game = Game(system, ada="kind = 'vampire'")
    what = list(game.who("ada").schema.sections.values())[-1].singular
    assert name in game.play(f"add ada {what} {name} 2").text
    assert name in labels(game)
    assert game.who("ada").base(key_of(name)) == 2
    game.play(f'set ada "{name}" 3')
    assert game.who("ada").base(key_of(name)) == 3
    assert name in game.play(f"remove ada {name}").text
    assert name not in labels(game)
    assert game.who("ada").get("memory") is None


def test_a_rating_in_a_file_gets_its_brackets_from_its_row():
    assert "Contacts (Police)" in labels(Game("v5", ada="advantages = { contacts_police = 2 }"))


def test_two_of_one_advantage_are_rolled_and_removed_apart():
    game = Game("v5", ada="")
    game.play("add ada advantage Contacts (Police) 2", "add ada advantage Contacts (Docks) 1")
    assert game.roll("ada: wits + contacts (police)").pool.total == 3
    game.play("remove ada contacts (docks)")
    assert game.sheet("ada")["advantages"] == {"contacts_police": 2}


def test_adding_an_advantage_again_says_how_to_have_two():
    game = Game("v5", ada="advantages = { contacts = 3 }")
    assert "Contacts (which one)" in replies(game, "add ada advantage contacts 1")


@pytest.mark.parametrize(
    ("system", "typed", "clan"), [("v5", "Bru", "Brujah"), ("v20", "bru", "Brujah"), ("nwod", "Dae", "Daeva")]
)
def test_the_start_of_a_clans_name_means_that_clan(system, typed, clan):
    game = Game(system, ada="kind = 'vampire'")
    game.play(f"set ada clan {typed}")
    assert game.who("ada").text("clan") == clan


@pytest.mark.parametrize("system", ["v5", "v20", "nwod"])
def test_a_clan_that_no_table_has_is_kept_and_pointed_out(system):
    game = Game(system, ada="kind = 'vampire'")
    assert "only a label" in replies(game, "set ada clan Kiasyd")
    assert any("“Kiasyd” is no Clan" in step.todo for step in creation_steps(game.view(), "ada"))


@pytest.mark.parametrize(
    "line",
    [
        "raise ada brawl to 3",
        "learn ada advantage Status (Anarchs) 2",
        "learn ada specialty brawl Kicks",
        "learn ada ritual blood walk",
    ],
)
def test_a_refund_leaves_the_sheet_as_it_was(line):
    game = Game("v5", ada="player = 'sam'\nskills = { brawl = 1 }\ndisciplines = { blood_sorcery = 1 }")
    game.play("award ada 30")
    before = game.sheet("ada")
    game.play(line, "refund ada", seat="sam")
    assert game.sheet("ada") == before


def test_a_refund_by_name_takes_the_highest_dot():
    game = Game("v5", ada="player = 'sam'")
    game.play("award ada 30", "raise ada brawl", "raise ada brawl", "raise ada melee")
    spent = game.who("ada").get("experience", "spent")
    game.play("refund ada Brawl 0 → 1")
    ada = game.who("ada")
    assert (ada.base("brawl"), ada.base("melee")) == (1, 1)
    assert ada.get("experience", "spent") == spent - 6


def test_only_the_storyteller_refunds_an_earlier_sessions_purchase():
    game = Game("v5", ada="player = 'sam'")
    game.play("award ada 3", "raise ada brawl", "end session")
    assert "Only the Storyteller" in game.refusal("refund ada", "sam")
    game.play("refund ada")
    assert game.who("ada").rating("brawl") == 0
