import pytest

from support.nwod import SAM, SEEN, VAMPIRE, carrying, dice, game, health, person


@pytest.mark.parametrize(
    ("rules", "penalties"), [(None, [0, 0, 0, -1, -2, -3, -3]), ({"wound_penalties": "book"}, [0, 0, 0, 0, -1, -2, -3])]
)
def test_wound_penalties_grow_as_the_track_fills(rules, penalties):
    table = game(rules=rules)
    for penalty in penalties:
        table.play("damage mike 1")
        assert table.sheet("mike")["health"]["penalty"] == penalty
        assert dice(table, "mike: strength+brawl") == 4 + penalty


@pytest.mark.parametrize(
    ("wounds", "marks"),
    [
        (["9 bashing"], (5, 2, 0)),
        (["3 bashing", "2 lethal", "1 aggravated"], (3, 2, 1)),
        (["7 lethal", "2 bashing"], (0, 5, 2)),
        (["7 bashing", "1 aggravated"], (6, 0, 1)),
    ],
)
def test_wounds_push_and_upgrade(wounds, marks):
    table = game()
    table.play(*(f"damage mike {wound}" for wound in wounds))
    assert health(table, "mike") == marks


def test_a_full_track_of_bashing_rolls_stamina_each_turn_without_the_penalty():
    table = game()
    table.play("fight guard=5 mike=3", "damage mike 7")
    assert dice(table, "next dice 8 1") == 2
    table.play("next", "next dice 1 1")
    assert table.conditions("mike") == ["Unconscious"]
    assert table.shown()["fight"]["current"] == "Guard"
    table.play("pass 15 minutes")
    assert table.conditions("mike") == []


def test_a_vampire_neither_faints_nor_bleeds_nor_heals_by_time():
    table = game(mike=person(VAMPIRE))
    assert not table.play("fight guard=5 mike=3", "damage mike 7", "next").rolls
    table.play("damage mike 7 lethal", "downtime 1 year")
    assert health(table, "mike") == (0, 7, 0)


def test_the_dying_lose_a_box_a_minute_until_stabilised():
    table = game()
    table.play("damage guard 7 lethal", "pass 90 seconds", "pass 30 seconds")
    assert health(table, "guard") == (0, 5, 2)
    table.play("mike: stabilise guard got 1", "pass 1 day")
    assert health(table, "guard") == (0, 5, 2)
    table.play("pass 1 day")
    assert health(table, "guard") == (0, 4, 2)
    assert table.conditions("guard") == []


def test_the_dead_stay_dead():
    table = game()
    table.play("damage guard 7 lethal", "downtime 1 year", "downtime 1 year")
    assert health(table, "guard") == (0, 0, 7)


def test_wounds_heal_lightest_first_each_in_its_time():
    table = game()
    table.play("damage mike 2", "damage mike 1 lethal", "damage mike 1 aggravated")
    steps = [("10 minutes", (2, 1, 1)), ("20 minutes", (0, 1, 1)), ("2 days", (0, 0, 1)), ("1 week", (0, 0, 0))]
    for time, marks in steps:
        table.play(f"pass {time}")
        assert health(table, "mike") == marks


def test_time_spent_on_a_grave_wound_does_not_heal_a_new_bruise():
    table = game(mike=person(more="[health]\nlethal = 1"))
    table.play("pass 1 day", "damage mike 2", "pass 1 minute")
    assert health(table, "mike") == (2, 1, 0)


def test_successes_toward_wounds_that_have_healed_do_not_count_for_new_ones():
    table = game()
    table.play("damage guard 3", "mike: treat guard got 2", "pass 1 hour")
    assert not table.shown()["tasks"]
    table.play("damage guard 3", "mike: treat guard got 1")
    assert health(table, "guard") == (3, 0, 0)


def test_treatment_needs_a_success_a_box_and_heals_one_bashing_a_day():
    table = game()
    table.play("damage guard 2", "damage guard 1 lethal")
    assert "2/?" in table.play("treat guard got 2", seat="sam").text
    table.play("mike: treat guard got 1")
    assert health(table, "guard") == (1, 1, 0)
    assert "for today" in table.refusal("mike: treat guard")


def test_a_constant_current_holds_until_a_strength_roll():
    table = game(guard=person(SEEN, stamina=5, more=carrying(armour="Plate")))
    table.play("shock guard minor constant", "end turn dice 1 1")
    assert health(table, "guard") == (8, 0, 0)
    table.play("end turn dice 10 1")
    assert health(table, "guard") == (8, 0, 0)
    assert table.conditions("guard") == []


def test_fire_is_lethal_to_mortals_and_aggravated_to_vampires_until_put_out():
    table = game(guard=person(VAMPIRE))
    table.play("burn mike, guard bonfire heat torch alight", "mike: extinguish", "fight guard=2 mike=1")
    assert health(table, "mike") == (0, 3, 0)
    assert health(table, "guard") == (0, 0, 6)


@pytest.mark.parametrize(
    ("words", "marks"),
    [("ammonia got 3", (0, 3, 0)), ("ammonia got 4", (0, 0, 0)), ("venom 5 bashing unresisted", (5, 0, 0))],
)
def test_poison_is_resisted_by_more_successes_than_its_toxicity(words, marks):
    table = game()
    table.play(f"poison mike {words}")
    assert health(table, "mike") == marks


def test_poison_strikes_again_for_each_dose():
    table = game()
    table.play("poison mike 1 unresisted doses 3 every 1 hour", "pass 90 minutes")
    assert health(table, "mike") == (0, 2, 0)
    table.play("pass 5 hours")
    assert health(table, "mike") == (0, 3, 0)
    assert table.conditions("mike") == []


@pytest.mark.parametrize(
    ("explosive", "total", "marks", "conditions"),
    [
        ("shredding", 3, (0, 3, 0), []),
        ("concussion", 3, (3, 0, 0), ["Knocked Down"]),
        ("incendiary", 0, (1, 0, 0), ["Burning"]),
        ("high explosive", -1, (0, 5, 0), []),
    ],
)
def test_explosives(explosive, total, marks, conditions):
    table = game(guard=person(SEEN, more=carrying(armour="Kevlar Vest")))
    assert dice(table, f"mike: bomb {explosive} guard got 1") == total
    assert health(table, "guard") == marks
    assert table.conditions("guard") == conditions


def test_only_the_storyteller_sets_an_explosives_damage():
    table = game()
    assert "Storyteller" in table.refusal("bomb dynamite guard damage 20", seat="sam")
    table.play("blast dynamite guard damage 6")
    assert health(table, "guard") == (0, 6, 0)


def vampire(top=""):
    return game(mike=person(f"{SAM}\n{VAMPIRE}\nvitae = 8\n{top}", brawl=2))


def test_vitae_heals_two_bashing_or_one_lethal_and_an_aggravated_wound_in_two_nights():
    table = vampire()
    table.play("damage mike 3", "damage mike 1 lethal", "damage mike 1 aggravated", "mike: mend 5", "mike: mend")
    assert health(table, "mike") == (0, 0, 1)
    assert table.who("mike").rating("vitae") == 5
    table.play("mike: mend", "pass 1 day")
    assert health(table, "mike") == (0, 0, 1)
    assert table.who("mike").rating("vitae") == 0
    table.play("pass 1 day")
    assert health(table, "mike") == (0, 0, 0)
    assert "no Vitae left" in table.refusal("mike: wake")


def test_blood_potency_limits_vitae_a_turn():
    table = vampire("blood_potency = 4")
    table.play("fight mike=5", "boost strength 2")
    assert dice(table, "strength+brawl") == 8
    assert "2 Vitae a turn" in table.refusal("blush")
    table.play("next", "blush")
    assert dice(table, "strength+brawl") == 4
    assert table.who("mike").ceiling("vitae") == 13


def test_feeding_wounds_the_vessel_and_thin_blood_does_nothing():
    table = vampire("blood_potency = 3")
    assert "grappled or helpless" in table.refusal("feed guard", seat="sam")
    table.play("mike: feed 2 animal", "mike: feed guard 3")
    assert table.who("mike").rating("vitae") == 11
    assert health(table, "guard") == (0, 3, 0)
    assert "no vampire" in table.refusal("guard: feed")


def test_a_player_throws_only_an_explosive_that_they_carry():
    table = game(mike=person(SAM, more="[[equipment]]\nname = 'Concussion grenades'"))
    assert "has no Dynamite" in table.refusal("bomb dynamite guard", seat="sam")
    table.play("bomb concussion guard got 1", seat="sam")
    assert health(table, "guard") == (4, 0, 0)


@pytest.mark.parametrize("line", ["treat guard got 1", "treat guard hospital got 7"])
def test_one_success_of_medical_aid_stabilises(line):
    table = game()
    table.play("damage guard 1", "mike: treat guard got 1", "damage guard 7 lethal", f"mike: {line}", "pass 1 hour")
    assert health(table, "guard") == (0, 7, 0)


@pytest.mark.parametrize("line", ["mike: treat guard", "work first aid"])
def test_treatment_counts_the_boxes_that_are_marked_now(line):
    table = game()
    table.play("damage guard 2", "mike: treat guard got 1", "damage guard 3 lethal", f"{line} got 3")
    assert health(table, "guard") == (2, 3, 0)
    table.play(f"{line} got 1")
    assert health(table, "guard") == (1, 3, 0)


def test_a_retry_can_stabilise():
    table = game()
    table.play("damage guard 7 lethal", "mike: stabilise guard got 0", "mike: retry got 1")
    assert table.conditions("guard") == ["Stabilised"]


def test_a_boost_outside_a_fight_keeps_to_the_vitae_of_a_turn():
    table = vampire()
    assert "a turn" in table.refusal("mike: boost strength 2")
    table.play("mike: boost strength")
    assert dice(table, "mike: strength+brawl") == 6
