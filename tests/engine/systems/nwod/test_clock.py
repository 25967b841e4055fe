import pytest

from gloaming.engine.model.events import Spending
from gloaming.engine.model.gametime import DAY, FIRST_EVENING, HOUR
from gloaming.engine.systems.framework.prompts import open_prompts
from support.nwod import SAM, SEEN, VAMPIRE, carrying, dice, game, health, person


def prompts(table):
    return open_prompts(table.view().play)


def test_fire_burns_each_turn_as_the_clock_moves_and_ends_with_its_victim():
    table = game()
    table.play("burn mike torch alight", "pass 3 turns")
    assert health(table, "mike") == (0, 4, 0)
    table.play("pass 1 year")
    assert health(table, "mike") == (0, 0, 7)
    assert table.conditions("mike") == []


def test_fire_burns_once_a_round():
    table = game()
    table.play("fight mike=9 guard=5", "burn guard bonfire alight", "next")
    assert health(table, "guard") == (0, 2, 0)
    table.play("next", "next")
    assert health(table, "guard") == (0, 4, 0)


def test_fire_burns_someone_outside_the_fight_once_a_round_even_if_they_join():
    table = game()
    table.play("fight mike=9", "burn guard torch alight", "next", "join guard=5", "next")
    assert health(table, "guard") == (0, 2, 0)


def test_a_second_fire_burns_beside_the_first():
    table = game(guard=person("[health]\nboxes = 20"))
    table.play("fight mike=9 guard=5", "next", "burn guard bonfire alight", "next", "burn guard torch alight", "next")
    assert health(table, "guard") == (0, 2 + 1 + 2, 0)
    table.play("next", "next")
    assert health(table, "guard") == (0, 5 + 3, 0)


def test_a_current_strikes_once_a_round():
    table = game(guard=person(stamina=5))
    table.play("fight mike=9 guard=5", "shock guard minor constant", "next got 0")
    assert health(table, "guard") == (4, 0, 0)
    table.play("next", "next got 0")
    assert health(table, "guard") == (8, 0, 0)


def test_a_current_that_fills_the_track_calls_for_the_stamina_roll_and_the_unconscious_cannot_pull_away():
    table = game()
    table.play("shock guard minor constant", "pass 1 turn got 0 got 0")
    assert table.conditions("guard") == ["Electrified", "Unconscious"]
    assert not table.play("pass 1 minute").rolls
    assert health(table, "guard") == (0, 0, 7)


def test_staying_conscious_is_rolled_each_turn_outside_a_fight():
    table = game()
    assert len(table.play("damage mike 7", "pass 1 minute got 1 got 1 got 0").rolls) == 3
    assert table.conditions("mike") == ["Unconscious"]


def test_poison_and_healing_take_turns():
    table = game()
    table.play("poison mike 2 bashing unresisted doses 7 every 1 hour", "pass 6 hours")
    assert health(table, "mike") == (2, 0, 0)


def test_two_poisons_run_side_by_side_until_the_last_is_spent():
    table = game()
    table.play("poison mike 1 unresisted doses 3 every 1 hour", "poison mike 1 unresisted doses 2 every 1 day")
    table.play("pass 2 hours")
    assert health(table, "mike") == (0, 4, 0)
    assert table.conditions("mike") == ["Poisoned"]
    table.play("pass 1 day")
    assert health(table, "mike") == (0, 5, 0)
    assert table.conditions("mike") == []


def test_a_new_poison_does_not_bring_back_a_purged_one():
    table = game()
    table.play("poison mike 2 unresisted doses 3", "clear mike poisoned", "poison mike 1 unresisted doses 2")
    table.play("pass 5 hours")
    assert health(table, "mike") == (0, 4, 0)


def test_a_poison_with_an_interval_and_no_doses_goes_on():
    table = game()
    table.play("poison mike 1 unresisted every 1 hour", "pass 3 hours")
    assert health(table, "mike") == (0, 4, 0)


@pytest.mark.parametrize("bruise", [["damage mike 1"], ["damage mike 1", "heal mike 1", "damage mike 1"]])
def test_a_bruise_holds_up_a_grave_wound_and_does_not_start_it_over(bruise):
    table = game()
    table.play("damage mike 2 lethal", "pass 47 hours", *bruise, "pass 74 minutes")
    assert health(table, "mike") == (0, 2, 0)
    table.play("pass 1 minute", "pass 47 hours")
    assert health(table, "mike") == (0, 1, 0)


def test_a_wound_healed_by_hand_leaves_no_head_start_for_the_next():
    table = game()
    table.play("damage mike 1 lethal", "pass 47 hours", "damage mike 1", "heal mike 2", "damage mike 1 lethal")
    table.play("pass 47 hours")
    assert health(table, "mike") == (0, 1, 0)


@pytest.mark.parametrize("between", [[], ["damage mike 1 aggravated"], ["damage mike 1", "heal mike 1"]])
def test_a_half_healed_wound_of_format_1_carries_on(between):
    table = game(mike=person(more=f"[health]\nlethal = 1\n[memory]\nwounded_since = {FIRST_EVENING - 10 * HOUR}"))
    table.play(*between, "pass 37 hours")
    assert table.who("mike").track().of("lethal") == 1
    table.play("pass 1 hour")
    assert table.who("mike").track().of("lethal") == 0


def test_a_minute_of_dying_and_a_poison_of_format_1_carry_on():
    course = f"poison = {{ toxicity = 1, every = 60, due = {FIRST_EVENING + 10}, doses = 2, unresisted = 1 }}"
    table = game(
        mike=person(more=f"[health]\nlethal = 7\n[memory]\nwounded_since = {FIRST_EVENING - 50}"),
        guard=person(more=f"[memory]\n{course}\n[[conditions]]\nname = 'Poisoned'"),
    )
    table.play("pass 10 seconds")
    assert health(table, "mike") == (0, 6, 1)
    assert health(table, "guard") == (0, 1, 0)


def test_someone_marked_dead_neither_heals_nor_rests():
    table = game(mike=person("willpower = 1"))
    table.play("damage mike 2", "condition mike dead", "downtime 1 year", "end story")
    assert health(table, "mike") == (2, 0, 0)
    assert table.who("mike").rating("willpower") == 1


@pytest.mark.parametrize(
    "lines",
    [
        ["fight mike=5 guard=1", "aim", "end fight"],
        ["mike: aim", "pass 1 hour"],
        ["mike: boost", "end turn"],
        ["mike: brace resolve", "end scene"],
        ["mike: attack guard all-out got 0", "end turn"],
        ["mike: fatigue got 0", "pass 8 hours"],
        ["mike: fatigue got 0", "damage mike 1"],
    ],
)
def test_a_passing_condition_passes(lines):
    table = game(mike=person(VAMPIRE))
    table.play(*lines)
    assert table.conditions("mike") == []


def test_an_aim_outside_a_fight_lasts_into_it():
    table = game(mike=person(firearms=2, more=carrying("Light Pistol")))
    table.play("mike: aim", "end turn", "mike: aim", "fight mike=5 guard=1")
    assert dice(table, "attack guard") == 8


def vampire(vitae=10):
    return game(mike=person(f"{SAM}\n{VAMPIRE}\nvitae = {vitae}"), guard=person(f"{SEEN}\n{VAMPIRE}"))


@pytest.mark.parametrize(
    ("nights", "answer", "vitae", "conditions"),
    [
        (4, "spend", 6, []),
        (10, "spend", 0, []),
        (365, "spend", 0, ["Torpor"]),
        (365, "fed", 9, []),
        (4, "skip", 10, []),
    ],
)
def test_a_players_vampire_is_asked_once_about_the_nights(nights, answer, vitae, conditions):
    table = vampire()
    table.play("downtime 1 day", f"downtime {(nights - 1) * DAY // HOUR} hours")
    assert [(prompt.who_id, prompt.nights) for prompt in prompts(table)] == [("mike", nights)]
    table.play(f"answer {answer}", seat="sam")
    assert table.who("mike").rating("vitae") == vitae
    assert table.conditions("mike") == conditions


def test_waking_by_hand_pays_for_that_night():
    table = vampire()
    table.play("downtime 3 days", "mike: wake 2")
    assert [prompt.nights for prompt in prompts(table)] == [1]
    table.play("mike: wake")
    assert prompts(table) == []
    assert table.who("mike").rating("vitae") == 7


def test_the_destroyed_owe_no_nights():
    table = vampire()
    table.play("downtime 3 days", "damage mike 7 aggravated", "downtime 3 days")
    assert prompts(table) == []


def test_blood_taken_from_a_vampire_is_spent():
    table = vampire(vitae=2)
    spent = table.events(Spending, "mike: feed guard 3")
    assert [(event.who_id, event.amount) for event in spent] == [("guard", 3)]


def test_a_night_gives_its_rest_once():
    table = game(mike=person("willpower = 0"))
    table.play("mike: rest")
    assert "already" in table.refusal("mike: rest")
    table.play("pass 1 day", "mike: rest", "end scene", "mike: rest")
    assert table.who("mike").rating("willpower") == 3
