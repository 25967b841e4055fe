import pytest


@pytest.mark.parametrize(
    ("hunger", "line", "after"),
    [
        (2, "dice 3", 2),
        (2, "dice 2", 3),
        (0, "dice 5", 1),
        (0, "dice 6", 0),
        (2, "adv dice 1 3", 2),
        (2, "dis dice 1 3", 3),
        (2, "adv dis dice 3", 2),
        (2, "times 2 dice 2 3", 4),
    ],
)
def test_a_hunger_check_must_beat_hunger(game, hunger, line, after):
    game.play(f"set johnny hunger {hunger}", f"johnny: hunger {line}")
    assert game.sheet("johnny")["hunger"] == after


def test_a_check_takes_no_modifier_and_no_mortal(game):
    assert "only adv or dis" in game.refusal("johnny: hunger +1")
    assert "no vampire" in game.refusal("cop: hunger")


def test_an_opponents_check_does_not_show_their_hunger(make):
    game = make(elder="hunger = 4\nhidden = false")
    game.play("elder: hunger dice 1")
    assert game.log("sam") == "Elder · Hunger Check · 1 · failure · entered\n  1 die\nElder: Frenzy"


def test_frenzy_lasts_from_hunger_five_until_zero(game):
    game.play("set johnny hunger 4", "johnny: hunger dice 1", "johnny: feed dice 5 5", "johnny: feed dice 5 5")
    assert game.conditions("johnny") == ["Frenzy"]
    game.play("johnny: feed dice 5 5")
    assert game.conditions("johnny") == []


def test_a_house_rule_holds_frenzy_off_turn_by_turn(make):
    game = make(rules={"frenzy_roll": True})
    game.play("set johnny hunger 4", "johnny: hunger dice 1", "answer resist dice 4 4")
    assert game.conditions("johnny") == []
    game.play("fight johnny=5 thug", "answer resist dice 1 2")
    assert game.conditions("johnny") == ["Frenzy"]


@pytest.mark.parametrize(("line", "humanity"), [("dice 3", 7), ("dice 2", 6), ("adv dice 2 3", 7)])
def test_remorse_must_beat_the_stains_which_clear_either_way(game, line, humanity):
    game.play("johnny: stain 2", f"johnny: remorse {line}")
    assert game.sheet("johnny")["humanity"] == humanity
    assert game.sheet("johnny")["stains"] == 0


@pytest.mark.parametrize(
    ("humanity", "line", "after"),
    [
        (7, "3", (6, 0)),
        (7, "4", (6, 1)),
        (7, "3 conviction", (7, 2)),
        (7, "1 conviction", (7, 0)),
        (3, "6", (2, 1)),
        (10, "1", (9, 0)),
    ],
)
def test_too_many_stains_cost_humanity_at_once(game, humanity, line, after):
    game.play(f"set johnny humanity {humanity}", f"johnny: stain {line}")
    assert (game.sheet("johnny")["humanity"], game.sheet("johnny")["stains"]) == after


def test_at_no_humanity_the_storyteller_may_take_the_character(game):
    game.play("set johnny humanity 1", "johnny: stain 5", "answer take")
    assert game.who("johnny").player == ""


@pytest.mark.parametrize(
    ("potency", "boxes", "ceiling"), [(0, 6, 3), (1, 6, 3), (2, 9, 3), (3, 12, 4), (4, 15, 5), (5, 18, 5)]
)
def test_blood_potency_sets_hp_and_the_stats_ceiling(game, potency, boxes, ceiling):
    game.play(f"set johnny blood potency {potency}")
    who = game.who("johnny")
    row = who.tables["potency"].row(str(potency))
    assert (who.track().boxes, who.ceiling("wits")) == (boxes, ceiling) == (row["hp"], row["stat_ceiling"])


def test_a_surge_banks_advantages_so_many_times_a_night(game):
    game.play("ruby: surge dice 6")
    assert "still running" in game.refusal("ruby: surge")
    assert game.roll("ruby: +0 surge dice 1 5 5", "ruby: +0 surge dice 1 5 5").successes == 10
    assert "no Advantage banked" in game.refusal("ruby: +0 surge")
    game.play("ruby: blood surge dice 6", "end scene")
    assert "no Blood Surge left" in game.refusal("ruby: surge")
    game.play("ruby: sleep", "ruby: surge dice 6")
    assert game.conditions("ruby") == ["Blood Surge"]


def test_a_power_needs_the_potency_and_makes_its_checks(game):
    game.play("add johnny power Dread level 2 checks 2")
    assert "Blood Potency" in game.refusal("johnny: power dread")
    game.play("set johnny blood potency 2", "johnny: power dread dice 1 1")
    assert game.sheet("johnny")["hunger"] == 4


def test_the_end_of_a_scene_offers_mending_that_heals_pass_or_fail(game):
    game.play("damage ruby 3", "end scene", "end scene")
    assert len(game.shown()["prompts"]) == 1
    game.play("answer yes dice 1", seat="kit")
    assert game.sheet("ruby")["health"]["superficial"] == 1
    assert game.sheet("ruby")["hunger"] == 2


def test_mending_comes_once_a_scene(game):
    game.play("damage johnny 3", "johnny: mend dice 6")
    assert "already" in game.refusal("johnny: mend")
    game.play("end scene")
    assert not game.shown()["prompts"]


def test_sleep_heals_by_feeding_and_hunger_before_waking(game):
    game.play("damage johnny, ruby 2 superficial", "damage johnny, ruby 3 aggravated", "set ruby hunger 3")
    game.play("set johnny hunger 3", "johnny: feed dice 3 3", "dawn")
    health = {name: game.who(name).track().marks for name in ("johnny", "ruby")}
    assert health == {"johnny": (0, 1), "ruby": (2, 3)}
    assert game.sheet("johnny")["hunger"] == 3
    assert game.shown()["prompts"] == []


def test_the_night_ends_with_remorse(game):
    game.play("johnny: stain 2", "johnny: sleep dice 1")
    assert game.sheet("johnny")["humanity"] == 6


def test_waking_from_a_chosen_torpor_is_at_hunger_five(game):
    game.play("johnny: torpor")
    assert "down" in game.refusal("johnny: +wits")
    game.play("johnny: wake")
    assert game.sheet("johnny")["hunger"] == 5


@pytest.mark.parametrize(
    ("line", "cost"),
    [
        ("raise johnny blood", 8),
        ("raise johnny blood potency", 10),
        ("learn johnny advanced hunt", 5),
        ("learn johnny discipline Auspex clan", 3),
        ("learn johnny discipline Auspex", 5),
        ("learn johnny power Dread level 2", 3),
    ],
)
def test_experience_is_banked_up_to_ten_and_spent_at_the_listed_costs(game, line, cost):
    game.play("award johnny 12", line)
    assert game.who("johnny").get("experience") == {"earned": 10, "spent": cost}


def test_creation_checks_the_starting_spread(game):
    fits = {name: [step.fits for step in game.table.system.spreads(game.who(name))] for name in ("johnny", "ruby")}
    assert fits == {"johnny": [True, True, False], "ruby": [False, True, False]}


def test_the_creation_guide_waits_for_a_discipline(game):
    assert not game.table.system.spreads(game.who("johnny"))[-1].fits
    game.play("add johnny discipline Presence")
    assert game.table.system.spreads(game.who("johnny"))[-1].fits


@pytest.mark.parametrize(
    ("line", "stains"),
    [
        ("johnny: stain", 1),
        ("stain johnny 2", 2),
        ("johnny: stain 2 for the lie conviction", 1),
        ("ruby: stain johnny for theft", 1),
    ],
)
def test_a_stain_can_name_who_how_many_and_why(game, line, stains):
    game.play(line)
    assert game.who("johnny").base("stains") == stains
    assert game.who("ruby").base("stains") == 0


def test_a_player_stains_only_their_own(game):
    assert "not your character" in game.refusal("stain ruby", seat="sam")


@pytest.mark.parametrize(("dice", "conditions"), [("3 3", ["Frenzy"]), ("3 4", [])])
def test_frenzy_is_held_off_by_staying_chill(game, dice, conditions):
    game.play(f"johnny: frenzy dice {dice}")
    assert game.conditions("johnny") == conditions
