"""Frenzy, feeding, ghouls, and points spent by hand."""

import pytest

from gloaming.engine.systems.framework.tasks import all_tasks
from support.nwod import SAM, SEEN, VAMPIRE, dice, game, health, person

GHOUL = f"{SAM}\nkind = 'ghoul'"


def vampire(top="", **settings):
    return game(mike=person(f"{SAM}\n{VAMPIRE}\n{top}"), **settings)


def points(table, key="vitae", name="mike"):
    return table.who(name).rating(key)


def goals(table):
    return [(task.progress, task.goal) for task in all_tasks(table.view().play)]


def questions(table):
    return [prompt["topic"] for prompt in table.shown()["prompts"]]


def test_successes_add_up_until_the_beast_is_mastered():
    table = vampire()
    table.play("frenzy dice 8 8 2 2", seat="sam")
    assert goals(table) == [(2, 5)]
    assert questions(table) == ["frenzy"]
    table.play("answer roll dice 8 8 8 2", seat="sam")
    assert [(task.progress, task.result) for task in all_tasks(table.view().play)] == [(5, "done")]
    assert table.conditions("mike") == []
    assert questions(table) == []


@pytest.mark.parametrize("lines", [["frenzy dice 2 2 2 2"], ["frenzy yield"], ["frenzy got 1", "answer yield"]])
def test_a_failure_or_yielding_brings_a_frenzy_for_the_scene(lines):
    table = vampire()
    table.play(*lines, seat="sam")
    assert table.conditions("mike") == ["Frenzy"]
    assert questions(table) == []
    assert "already" in table.refusal("mike: frenzy")
    table.play("end scene")
    assert table.conditions("mike") == []
    assert goals(table) == []


@pytest.mark.parametrize(("words", "goal"), [("", 5), ("insult", 3), ("fear 7", 7), ("diff 2", 2), ("heartbreak", 10)])
def test_the_provocation_sets_the_successes(words, goal):
    table = vampire()
    table.play(f"mike: frenzy {words} got 1")
    assert goals(table) == [(1, goal)]


@pytest.mark.parametrize(
    ("vitae", "kind", "size"), [(5, "anger", 4), (4, "anger", 3), (2, "hunger", 3), (1, "hunger", 2), (1, "fear", 4)]
)
def test_hunger_takes_dice_from_all_but_fear(vitae, kind, size):
    assert vampire(f"vitae = {vitae}").roll(f"mike: frenzy {kind} dice {'8 ' * size}").successes == size


@pytest.mark.parametrize(
    ("line", "calm", "frenzied"),
    [("mike: strength+dexterity", 2, 5), ("mike: wits+resolve", 2, 4), ("mike: resist-coercion", 2, 6)],
)
def test_a_frenzy_ignores_wounds_and_adds_to_the_body_and_to_resisting(line, calm, frenzied):
    table = vampire()
    table.play("damage mike 5", "mike: frenzy yield")
    assert table.roll(f"{line} dice {'8 ' * frenzied}").successes == frenzied
    table.play("clear mike frenzy")
    assert dice(table, line) == calm


def test_a_frenzied_vampire_is_hard_to_sway_and_cannot_think():
    table = vampire(
        guard=person(f"{SEEN}\n{VAMPIRE}\npowers = [{{ name = 'Obey' }}]", disciplines={"dominate": 3}),
        pack="[[powers]]\nname = 'Obey'\nuse = { pool = 'wits + dominate', against = 'resolve' }",
    )
    assert dice(table, "guard: power obey on mike") == 5
    table.play("mike: frenzy yield")
    assert dice(table, "guard: power obey on mike") == 3
    assert "Frenzy" in table.refusal("mike: research")


def test_a_dramatic_failure_brings_a_derangement():
    table = vampire()
    table.play("mike: frenzy -4 dice 1")
    assert table.conditions("mike") == ["Frenzy"]
    assert questions(table) == ["derangement"]


def test_a_player_cannot_lower_the_successes_midway():
    table = vampire()
    table.play("mike: frenzy ruin got 1")
    assert "Storyteller" in table.refusal("frenzy nuisance", seat="sam")


def test_a_step_can_provoke_a_frenzy():
    row = "[[conditions]]\nname = 'Raw'\neffects = [{ at = 'harmed', do = [{ test = 'frenzy', difficulty = 3 }] }]"
    table = vampire(pack=row)
    table.play("condition mike raw", "burn mike torch dice 8 2 2 2")
    assert goals(table) == [(1, 3)]


def test_a_chronicles_own_action_keeps_its_word():
    table = vampire(chronicle="[[actions]]\nname = 'frenzy'\npool = 'Wits + Resolve + Composure'")
    assert dice(table, "mike: frenzy") == 6


@pytest.mark.parametrize(("words", "taken"), [("guard", 1), ("on guard", 1), ("from guard 3", 3), ("on guard 2", 2)])
def test_feeding_on_someone_wounds_them(words, taken):
    table = vampire("vitae = 2")
    table.play(f"mike: feed {words}")
    assert points(table) == 2 + taken
    assert health(table, "guard") == (0, taken, 0)


@pytest.mark.parametrize(("word", "key", "held"), [("willpower", "willpower", 4), ("blood", "vitae", 10)])
def test_points_are_spent_and_regained_by_name(word, key, held):
    table = vampire()
    assert "no room" in table.refusal(f"mike: regain {word}")
    table.play(f"mike: spend 2 {word}", f"mike: spend {word}")
    assert points(table, key) == held - 3
    table.play(f"mike: regain {word}")
    assert points(table, key) == held - 2
    assert str(held - 2) in table.refusal(f"mike: spend 20 {word}")


def test_a_mortal_has_no_vitae_and_no_frenzy():
    table = game()
    assert "no Vitae" in table.refusal("mike: spend vitae")
    assert "no vampire" in table.refusal("mike: frenzy")


def test_a_ghoul_holds_stamina_in_vitae_and_loses_one_a_month():
    table = game(mike=person(GHOUL, stamina=3, disciplines={"vigor": 1}))
    table.play("mike: power vigor")
    assert points(table) == 2
    assert table.roll("mike: strength dice 8 8 8").successes == 3
    table.play("downtime 32 days")
    assert points(table) == 1


def test_a_ghoul_is_fed_only_by_a_vampire():
    table = game(mike=person(f"{GHOUL}\nvitae = 0"), vera=person(VAMPIRE))
    table.play("mike: feed on guard")
    assert points(table) == 0
    table.play("mike: feed on vera 2")
    assert points(table) == 2
    assert points(table, name="vera") == 8


def test_a_ghoul_loses_what_only_resilience_could_hold():
    table = game(mike=person(GHOUL, disciplines={"resilience": 1}))
    table.play("mike: power resilience", "mike: regain 2 vitae")
    assert points(table) == 3
    table.play("end scene")
    assert table.who("mike").base("vitae") == 2


def test_a_ghoul_is_otherwise_mortal():
    table = game(mike=person(GHOUL))
    table.play("burn mike torch", "damage mike 1", "pass 15 minutes")
    assert health(table, "mike") == (0, 1, 0)
    assert "no vampire" in table.refusal("mike: blush")
