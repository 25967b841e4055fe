"""Hunting by Predator Type, and feeding on someone at the table."""

import pytest

from gloaming.engine.systems.coterie import SYSTEM

STATS = "[attributes]\nblood = 1\nshadow = 2\nresolve = -1\ndemeanor = 0\nwits = -2"
ADVANTAGE = "adv"
# The type, its offered effect, the Move, and what the effect adds.
OFFERED = [
    ("Alleycat", "Criminals", "influence", 1),
    ("Alleycat", "Police", "influence", -1),
    ("Blood Leech", "Kindred Sense", "scent", 1),
    ("Farmer", "Scorned", "influence", -1),
    ("Graverobber", "Unsettling", "influence", -1),
    ("Grim Reaper", "Dying Prey", "hunt", ADVANTAGE),
    ("Grim Reaper", "Scrutiny", "influence", -1),
    ("Montero", "Driven Prey", "feed", 1),
    ("Organovore", "Monstrous", "influence", -1),
    ("Osiris", "In Public", "slip", -1),
    ("Pursuer", "Hurried", "hunt", -1),
    ("Roadside Killer", "Travellers", "hunt", ADVANTAGE),
    ("Sandman", "Sleeper", "slip", ADVANTAGE),
    ("Sandman", "Awake", "feed", -1),
    ("Scene Queen", "Elsewhere", "hunt", -1),
    ("Tourist Hunter", "Local", "hunt", -1),
    ("Trapdoor", "Lured", "hunt", 1),
    ("Trapdoor", "Away", "hunt", -1),
]


@pytest.fixture
def predator(make):
    return lambda name, more="": make(johnny=f"player = 'sam'\nhunger = 4\npredator_type = '{name}'\n{more}\n{STATS}")


def state(game):
    return game.who("johnny").base("hunger"), game.who("johnny").base("stains")


@pytest.mark.parametrize(
    ("name", "stat", "total"),
    [
        ("Alleycat", "blood", 7),
        ("Sandman", "shadow", 8),
        ("Graverobber", "resolve", 5),
        ("Siren", "demeanor", 6),
        ("Pursuer", "wits", 4),
        ("Homemade", "blood", 7),
    ],
)
def test_the_type_gives_the_stat_for_a_hunt(predator, name, stat, total):
    game = predator(name)
    assert game.roll("johnny: hunt dice 3 3").successes == total
    assert game.who("johnny").text("hunts_with") == stat


def test_the_sheet_or_the_line_can_name_another_stat(predator):
    game = predator("Sandman", "hunts_with = 'wits'")
    assert [game.roll(f"johnny: hunt {stat} dice 3 3").successes for stat in ("", "resolve")] == [4, 5]


def test_a_montero_does_not_hunt(predator):
    assert "cannot Hunt" in predator("Montero").refusal("johnny: hunt")


@pytest.mark.parametrize(("name", "offer", "move", "adds"), OFFERED)
def test_an_offered_effect_counts_when_it_is_named(predator, name, offer, move, adds):
    game = predator(name)
    dice, more = ("1 3 5", 2) if adds == ADVANTAGE else ("3 3", adds)
    taken = game.roll(f"johnny: {move} {offer} dice {dice}").successes
    assert taken == game.roll(f"johnny: {move} dice 3 3").successes + more


def test_no_type_lacks_a_case_or_a_description():
    rows = SYSTEM.tables()["predators"].rows
    effects = {(row["name"], effect["name"]) for row in rows for effect in row.get("effects", ())}
    assert effects == {case[:2] for case in OFFERED}
    assert all(row["about"] for row in rows)


@pytest.mark.parametrize(
    ("name", "source", "hunger", "stains"),
    [
        ("Siren", "bag", 3, 0),
        ("Bagger", "bag", 2, 0),
        ("Blood Leech", "human", 4, 1),
        ("Blood Leech", "vampire", 2, 0),
        ("Farmer", "human", 2, 2),
    ],
)
def test_the_type_decides_what_blood_is_worth(predator, name, source, hunger, stains):
    game = predator(name)
    game.play(f"johnny: feed from {source} dice 5 4")
    assert state(game) == (hunger, stains)


@pytest.mark.parametrize(("words", "hunger"), [("thug", 2), ("on thug", 2), ("from thug 1", 3), ("on thug 5", 2)])
def test_an_amount_after_the_victim_is_the_most_to_slake(predator, words, hunger):
    game = predator("Siren")
    game.play(f"johnny: feed {words} dice 5 4")
    assert state(game) == (hunger, 0)
    assert game.who("thug").track().filled == 0


def test_a_failure_cannot_stop_at_the_amount(predator):
    game = predator("Siren")
    game.play("johnny: feed on thug 1 dice 1 2")
    assert state(game) == (2, 1)


def test_draining_and_killing_reach_the_victim_with_the_storytellers_word(predator):
    game = predator("Siren")
    game.play("reveal thug")
    assert "must be down" in game.refusal("feed on thug kill", seat="sam")
    game.play("johnny: feed on thug drain dice 5 4")
    assert game.who("thug").track().is_full
    game.play("feed on thug kill dice 5 4", seat="sam")
    assert game.conditions("thug") == ["Dead"]


def test_nobody_feeds_on_themselves_or_on_a_victim_and_a_bag(game):
    assert "Johnny" in game.refusal("johnny: feed on johnny")
    assert "not both" in game.refusal("johnny: feed bag thug")
