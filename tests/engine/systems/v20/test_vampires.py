import pytest

from support.v20 import ANA, marks, table


def blood(game):
    return game.who("ana").rating("blood")


@pytest.mark.parametrize(
    ("generation", "limits"), [(15, (6, 1, 5)), (13, (10, 1, 5)), (9, (14, 2, 5)), (7, (20, 4, 6)), (4, (50, 10, 9))]
)
def test_generation_sets_the_blood_pool_its_rate_and_the_trait_maximum(generation, limits):
    who = table(elder=f"generation = {generation}").who("elder")
    pool, rate, trait_maximum = limits
    assert who.rating("blood") == pool
    assert who.rating("blood_per_turn") == rate
    assert who.ceiling("strength") == trait_maximum


def test_blood_heals_a_level_a_point_and_in_a_fight_only_at_its_rate():
    game = table()
    game.play("damage ana 1 bashing", "damage ana 4 lethal", "ana: mend 2")
    assert marks(game, "ana") == (0, 3, 0)
    assert blood(game) == 11
    game.play("fight ana=9 rook=1", "ana: mend")
    assert "only 1 blood a turn" in game.refusal("ana: boost strength")


def test_an_aggravated_level_takes_five_blood_and_a_day():
    game = table()
    game.play("damage ana 2 aggravated", "ana: mend aggravated", "pass 23 hours")
    assert marks(game, "ana") == (0, 0, 2)
    assert blood(game) == 8
    assert "one level at a time" in game.refusal("ana: mend aggravated")
    game.play("pass 1 hour")
    assert marks(game, "ana") == (0, 0, 1)


def test_blood_raises_an_attribute_to_one_above_the_maximum_for_the_scene():
    game = table()
    assert game.roll("ana: boost strength 3", "ana: strength").pool.total == 6
    assert "no higher than 6" in game.refusal("ana: boost strength")
    assert game.roll("end scene", "ana: strength").pool.total == 3


def test_each_dusk_offers_the_cost_of_waking():
    game = table()
    game.play("downtime 3 days")
    game.play("answer", seat="sam")
    assert blood(game) == 10
    assert game.shown()["prompts"] == []
    assert "2 blood short" in game.play("ana: wake 12").text
    assert blood(game) == 0


def test_feeding_fills_the_pool_and_harms_the_victim():
    game = table()
    game.play("ana: spend 4 blood", "ana: feed 1 from rook", "ana: feed 9 from guard")
    assert blood(game) == 13
    assert game.who("rook").rating("blood") == 9
    assert marks(game, "guard") == (0, 3, 0)
    assert "no more blood" in game.refusal("ana: feed")


def test_five_successes_master_a_frenzy_and_a_failure_gives_in():
    game = table()
    game.play("ana: frenzy dice 6 6 6")
    assert game.who("ana").recall("frenzy_successes", 0) == 3
    assert "masters" in game.play("ana: frenzy dice 6 6 2").text
    assert game.who("ana").recall("frenzy_successes", 0) == 0
    assert game.conditions("ana") == []
    game.play("damage ana 4", "ana: frenzy diff 8 dice 6 6 6", "ana: fear dice 2 2")
    assert game.conditions("ana") == ["Frenzy", "Red Fear"]
    assert game.roll("ana: dex+brawl").pool.total == 5


@pytest.mark.parametrize(("faces", "left"), [("8 2 2", (7, 3)), ("7 7 7", (6, 3)), ("1 7 7", (6, 2))])
def test_degeneration_is_conscience_at_difficulty_eight(faces, left):
    game = table()
    game.play(f"ana: remorse dice {faces}")
    humanity, conscience = left
    assert game.who("ana").rating("humanity") == humanity
    assert game.who("ana").rating("conscience") == conscience


def test_a_power_pays_its_cost_and_rolls_its_pool():
    game = table(ana=ANA + 'powers = [{ name = "Awe", pool = "man + subterfuge", difficulty = 7, cost = "2 blood" }]')
    roll = game.roll("ana: power awe")
    assert roll.pool.total == 6
    assert roll.pool.target == 7
    assert blood(game) == 11


def test_celerity_trades_its_dice_for_actions():
    game = table()
    game.play("set ana celerity 2", "fight ana=9 rook=1", "ana: hasten", "ana: move")
    assert game.roll("ana: attack rook").pool.total == 5
    assert "2 extra actions" in game.refusal("ana: hasten 2")


def test_a_mortal_has_no_blood_to_spend():
    assert "no vampire or ghoul" in table().refusal("guard: boost strength")


@pytest.mark.parametrize("line", ["feed guard 2", "feed on guard 2", "feed from guard 2", "feed 2 from guard"])
def test_a_player_feeds_on_someone_by_the_storytellers_leave(line):
    game = table()
    game.play("set ana blood 5")
    game.play(line, seat="sam")
    assert marks(game, "guard") == (0, 0, 0)
    game.play("answer allow")
    assert marks(game, "guard") == (0, 2, 0)
    assert game.who("ana").rating("blood") == 7


def test_a_boost_stands_beside_the_name_for_those_who_may_see_the_sheet():
    game = table()
    game.play("ana: boost strength 2", "rook: boost stamina")
    assert game.view("jo").row("ana").states == ("Str +2",)
    assert game.view("jo").row("rook").states == ()
    game.play("end scene")
    assert game.view().row("ana").states == ()
