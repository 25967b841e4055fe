import pytest

from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.views.ledger import ledger_view, price_list
from support import Game
from support.desk import desk_game, replies


@pytest.fixture
def game():
    game = desk_game()
    game.play("award mara 20 for the docks")
    return game


def test_an_award_with_no_name_goes_to_the_party(game):
    game.play("award 3")
    assert [game.sheet(name)["experience"] for name in ("mara", "ines", "rook")] == [{"earned": 23}, {"earned": 3}, {}]


def test_only_the_storyteller_awards(game):
    assert "Only the Storyteller" in game.refusal("award mara 3", seat="sam")


def test_an_award_can_be_taken_back_but_not_below_nothing(game):
    game.play("award mara -5")
    assert game.sheet("mara")["experience"] == {"earned": 15}
    assert "only 15 unspent" in game.refusal("award mara -16")


def test_what_is_over_the_systems_limit_is_lost_unless_forced():
    game = desk_game(limit=10)
    told = game.play("award mara 8", "award mara 5").text
    assert game.sheet("mara")["experience"] == {"earned": 10}
    assert [line["amount"] for line in game.sheet("mara")["ledger"]] == [8, 2]
    assert "3 lost" in told
    game.play("force award mara 5")
    assert game.sheet("mara")["experience"] == {"earned": 15}


def test_several_dots_are_paid_one_by_one(game):
    assert "6 + 9 = 15" in game.play("raise mara brawl to 3", seat="sam").text
    sheet = game.sheet("mara")
    assert sheet["skills"]["brawl"] == 3
    assert sheet["experience"] == {"earned": 20, "spent": 15}
    assert sheet["ledger"] == [
        {"id": 1, "amount": 20, "reason": "the docks", "session": 1},
        {"id": 2, "amount": -15, "reason": "Brawl 1 → 3", "session": 1, "trait": "brawl", "dots": 2},
    ]


def test_undo_gives_back_the_dot_and_the_experience(game):
    before = game.sheet("mara")
    game.play("raise mara strength", "undo", seat="sam")
    assert game.sheet("mara") == before


def test_spending_more_than_there_is_takes_force(game):
    assert "costs 35" in game.refusal("raise mara strength to 4")
    game.play("force raise mara strength to 4")
    assert game.sheet("mara")["experience"] == {"earned": 20, "spent": 35}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("raise mara brawl to 1", "has Brawl 1 already"),
        ("raise mara brawl to 11", "runs from 0 to 10"),
        ("raise ines brawl", "not your character"),
        ("raise rook brawl", "not your character"),
        ("raise mara brawl cost 0", "Storyteller can change that cost"),
        ("learn mara specialty brawl grappling", "already"),
        ("learn mara other A boat", "cost N"),
    ],
)
def test_a_purchase_is_refused_with_its_cause(game, line, cause):
    assert cause in game.refusal(line, seat="sam")


def test_a_thing_with_no_price_takes_the_cost_that_is_named(game):
    game.play("set mara kind vampire")
    assert "no price" in game.refusal("raise mara blood", seat="sam")
    game.play("raise mara blood to 2 cost 4", "learn mara other A boat cost 3", seat="sam")
    assert game.sheet("mara")["blood"] == 2
    assert game.sheet("mara")["experience"]["spent"] == 7


@pytest.mark.parametrize(
    ("words", "key", "held", "price"),
    [
        ("specialty brawl Kicks", "specialties", {"brawl": ["Grappling", "Kicks"]}, 3),
        ("merit Old Money 2", "merits", {"old_money": 2}, 6),
        ("weapon Sabre damage 3", "weapons", [{"name": "Sabre", "damage": 3, "pool": "", "loud": False}], 4),
        ("merit Old Money 2 cost 1", "merits", {"old_money": 2}, 1),
    ],
)
def test_something_new_is_learnt_at_its_price(game, words, key, held, price):
    game.play(f"learn mara {words}")
    assert game.sheet("mara")[key] == held
    assert game.sheet("mara")["experience"]["spent"] == price


def test_the_ledger_opens_with_what_it_cannot_itemise():
    game = desk_game(ada='player = "jo"\nexperience = { earned = 9, spent = 2 }')
    game.play("end session", "award ada 3 Bravery")
    lines = ledger_view(game.view("jo"), "ada").lines
    assert [(line.session, line.amount, line.balance) for line in lines] == [(0, 7, 7), (2, 3, 10)]
    assert replies(game, "ledger", seat="jo").splitlines() == [
        "Ada: 10 unspent · 12 earned · 2 spent",
        "              +7  Not itemised",
        "Session 2     +3  Bravery",
    ]


def test_a_ledger_and_its_prices_are_only_for_those_who_control_the_character(game):
    game.play("award rook 7 for treachery")
    assert "treachery" not in game.log("sam")
    assert ledger_view(game.view("kit"), "mara") is None
    assert price_list(game.view("sam"), "rook") == []
    assert "not your character" in game.refusal("ledger mara", seat="kit")


def test_each_listed_price_is_what_its_line_charges(game):
    prices = price_list(game.view("sam"), "mara")
    assert len(prices) == 8
    for price in prices:
        game.play(price.line, seat="sam")
        assert game.sheet("mara")["experience"]["spent"] == price.cost
        game.play("undo", seat="sam")


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_priced_rating_of_every_system_can_be_bought(system):
    game = Game(system, ada='player = "sam"\nexperience.earned = 100')
    for price in price_list(game.view("sam"), "ada"):
        game.play(price.line, seat="sam")
        assert game.sheet("ada")["ledger"][0]["reason"] == f"{price.label} {price.rating - 1} → {price.rating}"
        assert game.sheet("ada")["experience"]["spent"] == price.cost
        game.play("undo", seat="sam")
    assert bool(price_list(game.view("sam"), "ada")) == (system != "sundown")
