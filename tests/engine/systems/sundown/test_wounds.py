import pytest


def marks(game, name="mina"):
    return game.who(name).track().marks


@pytest.mark.parametrize(
    ("unsoaked", "boxes", "state"),
    [(1, 1, []), (2, 3, []), (3, 6, []), (4, 10, []), (5, 10, ["Dying"]), (7, 10, ["Dying"]), (8, 10, ["Dead"])],
)
def test_unsoaked_damage_fills_boxes_by_the_chart(game, unsoaked, boxes, state):
    game.play(f"wound mina {unsoaked} normal")
    assert marks(game) == (boxes, 0, 0)
    assert game.conditions("mina") == state


@pytest.mark.parametrize(
    ("wounds", "after"),
    [
        (["3 normal", "2 lethal", "1 aggravated"], (3, 2, 1)),
        (["8 normal", "4 lethal"], (6, 4, 0)),
        (["10 normal", "3 normal"], (7, 3, 0)),
        (["10 lethal", "2 aggravated", "2 normal"], (0, 8, 2)),
    ],
)
def test_worse_marks_push_lighter_ones_off_the_end(game, wounds, after):
    game.play(*(f"damage mina {wound}" for wound in wounds))
    assert marks(game) == after


def test_willpower_above_two_lessens_the_wound_penalty(game):
    game.play("damage mina, joe 3 lethal")
    assert [game.sheet(name)["health"]["penalty"] for name in ("mina", "joe")] == [-3, -1]
    assert game.roll("mina: strength").pool.total == 1


def test_layers_heal_separately_and_only_normal_marks_hinder(game):
    game.play("damage mina 3 lethal", "mina: rest got 1")
    assert marks(game) == (0, 3, 0)
    assert game.who("mina").penalty() == -1
    game.play("damage mina 1 normal")
    assert marks(game) == (0, 3, 0)
    assert game.who("mina").penalty() == -2
    game.play("mina: rest got 1", "mina: rest got 1")
    assert marks(game) == (0, 1, 0)
    assert game.who("mina").penalty() == 0


def test_a_failed_healing_test_adds_a_worse_mark(game):
    game.play("damage mina 8 normal", "mina: rest got 0")
    assert marks(game) == (5, 1, 0)


@pytest.mark.parametrize(("hits", "left"), [(1, 1), (0, 2)])
def test_aggravated_marks_heal_only_one_on_a_failure(game, hits, left):
    game.play("damage mina 3 aggravated", f"mina: rest aggravated got {hits}")
    assert marks(game) == (0, 3 - left, left)


def test_healing_by_hand_forgets_the_layers(game):
    game.play("damage mina 2 lethal", "mina: rest got 1", "heal mina 2", "damage mina 2 lethal")
    assert game.who("mina").penalty() == -2


@pytest.mark.parametrize(("wound", "minutes"), [("wound mina 4 lethal", 60), ("wound mina 5 lethal", 5)])
def test_the_dying_die_when_their_time_is_up(game, wound, minutes):
    game.play(wound, f"pass {minutes - 1} minutes", "damage mina 1 lethal")
    assert game.conditions("mina") == ["Dying"]
    game.play("pass 1 minute")
    assert game.conditions("mina") == ["Dead"]


@pytest.mark.parametrize("rescue", ["mina: stabilize joe got 3", "joe: stabilize got 3", "joe: burn stabilize"])
def test_three_hits_or_edge_stabilize(game, rescue):
    game.play("wound joe 5", "mina: stabilize joe got 2", rescue, "pass 2 hours")
    assert game.conditions("joe") == []


def test_edge_escapes_death(game):
    game.play("wound joe 9", "joe: burn escape")
    assert game.conditions("joe") == []
    assert game.sheet("joe")["charges"] == 1


def test_power_points_come_from_potency_and_run_out(game):
    assert game.sheet("mina")["power"] == 13
    game.play("add mina power Glare cost 2 pool strength+combat", "mina: spend 10")
    assert game.roll("mina: power glare").pool.total == 6
    assert "has 1" in game.refusal("mina: power glare")
    assert "no vampire" in game.refusal("joe: spend 1")


def test_feeding_gives_a_point_a_box_and_one_a_round(game):
    game.play("mina: spend 5", "mina: feed thug 2")
    assert game.sheet("mina")["power"] == 10
    assert marks(game, "thug") == (0, 2, 0)
    game.play("fight mina=2 thug=1", "burn pass", "feed thug", "next", "next")
    assert "one box a round" in game.refusal("feed thug")


def test_a_player_feeds_on_another_only_if_the_storyteller_allows(game):
    game.play("spend 5", "feed joe 2", seat="sam")
    assert marks(game, "joe") == (0, 0, 0)
    game.play("answer allow")
    assert game.sheet("mina")["power"] == 10
    assert marks(game, "joe") == (0, 2, 0)


@pytest.mark.parametrize(
    ("schedule", "line", "power"),
    [
        ("lunar", "moonrise", 13),
        ("ritual", "mina: ritual", 13),
        ("continuous", "end scene", 7),
        ("feeding", "moonrise", 1),
    ],
)
def test_each_schedule_refills_in_its_own_way(game, schedule, line, power):
    game.play(f"set mina schedule {schedule}", "mina: spend 12", line)
    assert game.sheet("mina")["power"] == power


def test_potency_raises_the_frenzy_threshold_and_edge_buys_another_try(game):
    pool = game.roll("set mina potency 5", "mina: frenzy tactics 2 got 3").pool
    assert pool.total == 3
    assert pool.target == 4
    assert game.conditions("mina") == ["Frenzy"]
    game.play("mina: burn calm got 4")
    assert game.conditions("mina") == []
    assert game.sheet("mina")["charges"] == 2


def test_the_creation_guide_asks_only_a_monster_for_magic(game):
    def magic(name):
        return [step.fits for step in game.table.system.spreads(game.who(name)) if step.title == "Magic"]

    assert magic("mina") == [False]
    assert magic("joe") == []
    game.play("add mina power quickness")
    assert magic("mina") == [False]
    nosferatu = game.table.system.tables()["monster_types"].row("Nosferatu")
    game.play("set mina power source astral", *(f"add mina power {name}" for name in nosferatu["powers"].split(", ")))
    assert magic("mina") == [True]
