import pytest

from gloaming.engine.model.events import Harm
from gloaming.engine.model.rolls import Roll


def turn(game):
    return game.shown()["fight"]["round"], game.shown()["fight"]["current"]


def marks(game, name):
    return game.who(name).track().marks


def test_initiative_is_rolled_every_round(game):
    game.play("fight mina thug dice 5 5 1 1 1 5 1 1", "next")
    game.play("next dice 1 1 1 1 1 5 1 1")
    assert turn(game) == (2, "Thug")


def test_a_turn_is_two_simple_actions_or_one_complex(game):
    game.play("fight mina=2 thug=1", "aim")
    assert "no complex action" in game.refusal("dodge")
    game.play("attack thug got 0")
    assert "no simple action" in game.refusal("attack thug")


def test_celerity_costs_power_and_gives_passes_and_initiative(game):
    game.play("add mina discipline celerity 2", "add mina power quickness", "add mina power alacrity", "mina: celerity")
    assert game.sheet("mina")["power"] == 10
    assert game.roll("fight mina thug got 1 got 2").pool.total == 9
    turns = []
    for _ in range(3):
        game.play("next")
        turns.append(turn(game))
    assert turns == [(1, "Mina")] * 3
    game.play("next")
    assert turn(game)[0] == 2


def test_edge_buys_passes_up_to_four_for_one_round(game):
    game.play("set mina edge 6", "fight mina=2 thug=1", *["mina: burn pass"] * 3)
    assert "at most 4" in game.refusal("mina: burn pass")
    game.play(*["next"] * 4)
    assert turn(game) == (1, "Mina")
    game.play("next", "next", "next")
    assert turn(game)[0] == 3


def test_a_pass_bought_late_is_still_taken(game):
    game.play("fight mina=2 joe=1", "mina: burn pass", "next", "next", "joe: burn pass", "next")
    assert turn(game) == (1, "Joe")


@pytest.mark.parametrize(
    ("setup", "words", "dice", "threshold"),
    [
        ([], "", 6, 2),
        ([], "unaware", 6, 0),
        (["damage thug 10"], "", 6, 0),
        ([], "diff 4", 6, 4),
        ([], "with light pistol", 5, 1),
        ([], "with light pistol at adjacent", 5, 2),
        ([], "with light pistol at short", 5, 3),
        ([], "with assault rifle at way out cover 2 fast", 5, 7),
        ([], "with assault rifle at short cover 2 auto", 8, 6),
        (["mina: aim"], "with assault rifle at short", 5, 1),
        (["mina: aim"], "with light pistol", 5, 0),
        (["mina: aim"], "with assault rifle at short auto", 8, 2),
        (["set mina strength 1"], "with assault rifle", 5, 3),
        (["mina: move walk"], "with light pistol", 3, 2),
        (["mina: move run"], "with light pistol", 1, 2),
        (["mina: move run"], "", 6, 2),
        (["mina: move sprint"], "", 0, 2),
        (["thug: dodge got 3"], "", 6, 4),
        (["thug: dodge got 3"], "unaware", 6, 1),
        (["mina: weapon light pistol"], "", 5, 1),
    ],
)
def test_an_attacks_dice_and_threshold(game, setup, words, dice, threshold):
    pool = game.roll(*setup, f"mina: attack thug {words}").pool
    assert (pool.total, pool.target) == (dice, threshold)


def test_a_weapon_has_its_limits(game):
    assert "no further than short" in game.refusal("mina: attack thug with light pistol at way out")
    assert "no further than adjacent" in game.refusal("mina: attack thug at near")
    assert "no automatic fire" in game.refusal("mina: attack thug auto")
    assert "has no sword" in game.refusal("attack thug with sword", seat="sam")


def test_a_dodge_lasts_through_extra_passes_until_the_next_round(game):
    game.play("fight mina=2 thug=1", "dodge got 3", "burn pass", "next", "next")
    assert game.conditions("mina") == ["Dodging"]
    game.play("next got 2 got 1")
    assert game.conditions("mina") == []


def test_damage_is_weapon_plus_net_hits_less_soak(game):
    game.play("mina: attack thug dice 5 5 5 1 1 1 6 1")
    assert marks(game, "thug") == (0, 3, 0)


def test_soak_is_strength_edge_and_the_fitting_armour_unhindered(game):
    game.play("damage joe 5", "joe: move run")
    sizes = [
        game.play(f"mina: attack joe with {arm} got 1 got 9").rolls[1].roll.pool.total for arm in ("knife", "light")
    ]
    assert sizes == [7, 8]


def test_armour_trades_three_dice_for_a_sure_hit(game):
    roll = game.roll("joe: soak 3 ballistic trade 2 dice 5 1")
    assert roll.successes == 3
    assert marks(game, "joe") == (0, 0, 0)
    assert "at most 1 sure hit" in game.refusal("joe: soak 3 heat trade 2")
    entry = game.play("joe: standing armour trade", "thug: attack joe dice 5 1 1 1")
    assert entry.rolls[1].roll.successes == 2


def test_the_target_can_reroll_their_soak_with_edge(game):
    game.play("thug: attack joe dice 5 5 1 1 1 1 1 1 1 1")
    assert marks(game, "joe") == (6, 0, 0)
    game.play("reroll dice 5 5 1 1 1 1 1", seat="kit")
    assert marks(game, "joe") == (1, 0, 0)


def test_equal_scores_act_at_the_same_moment(game):
    game.play("fight mina=2 thug=2 joe=1", "attack thug got 4 got 0", "next")
    assert turn(game) == (1, "Thug")
    assert game.roll("attack mina got 0").pool.total == 3
    game.play("next", "next got 0 got 0", "next")
    assert turn(game) == (2, "Joe")


def test_a_slower_victim_loses_the_turn(game):
    game.play("fight mina=3 thug=2 joe=1", "attack thug got 4 got 0", "next")
    assert turn(game) == (1, "Joe")


def test_players_learn_nothing_of_an_opponents_sheet(game):
    game.play("add thug armour chain", "mina: attack thug got 3 got 2", "thug: attack mina got 4 got 0")
    assert not any(word in game.log("sam") for word in (" bat ", "armour", "Strength 2", "9/10"))


def test_one_pool_opponents_and_templates_fight(game):
    assert game.roll("npc bouncer 5", "bouncer: attack mina got 0").pool.total == 5
    assert game.roll("mina: attack bouncer").pool.target == 3
    for name in game.who("mina").tables["templates"].names:
        assert not game.roll(f"spawn {name}", f"{name}1: attack mina got 0").won
        assert game.events(Harm) == []


def test_a_player_does_not_set_an_attacks_threshold(game):
    assert "Storyteller" in game.refusal("attack thug diff 0", "sam")
    assert game.roll("attack thug unaware got 0", seat="sam").pool.target == 0
    assert {"adjacent", "unaware"} <= game.events(Roll)[0].pool.tags


def test_the_combat_screen_offers_only_what_applies(game):
    def offered(name, seat=""):
        return {action.name for action in game.view(seat).actions(name)}

    game.play("fight thug=3 mina=2 joe=1")
    assert {"aim", "draw", "feed", "burn"} <= offered("mina", "sam")
    assert offered("mina", "sam").isdisjoint({"stabilize", "celerity", "power"})
    assert offered("thug").isdisjoint({"aim", "feed", "burn"})
    game.play("wound joe 5")
    assert "stabilize" in offered("mina", "sam")


@pytest.mark.parametrize(
    "lines",
    [
        ("6 edge", "reroll", "extra 1", "diff 2"),
        ("6", "reroll", "boost", "extra 1"),
        ("6", "boost", "extra 1", "reroll", "diff 2"),
        ("attack thug edge", "reroll", "extra 1"),
    ],
)
def test_each_use_of_edge_is_paid_once_however_the_roll_is_amended(game, lines):
    game.play(*lines, seat="sam")
    assert game.who("mina").rating("charges") == 1


def test_undoing_a_reroll_refunds_only_its_own_charge(game):
    game.play("mina: 6 edge", "mina: reroll", "undo")
    assert game.who("mina").rating("charges") == 2
