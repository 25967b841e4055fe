from contextlib import closing

import pytest

from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.events import ConditionGained, Healing
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.simulator.background import Background
from gloaming.engine.simulator.estimate import MOST_ROUNDS, Tally
from gloaming.engine.simulator.setup import set_up
from gloaming.engine.simulator.worker_pool import WorkerPool
from gloaming.engine.systems import SYSTEMS
from support import Game
from support.simulator import estimates, events_in, logged, sample_table, simulate, told

FRAIL = 'kind = "mortal"\nhealth = { boxes = 1 }\n'
STURDY = """
player = "sam"
attributes = { strength = 2, dexterity = 2, stamina = 4, resolve = 3, composure = 3 }
skills = { brawl = 2 }
"""
PACK = """
[[powers]]
name = "Iron Fists"
use = { action = "free", cost = { rouse = 1 }, lasts = "scene" }
effects = [{ on = "attack", dice = 3 }]

[[powers]]
name = "Limp Wrists"
use = { action = "free", lasts = "scene" }
effects = [{ on = "attack", dice = -2 }]

[[powers]]
name = "Death Ray"
use = { cost = { willpower = 1 } }
on.success = [{ harm = 20, type = "aggravated", to = "target" }]

[[conditions]]
name = "Peaceful"
effects = [{ prevents = ["attack"] }]
"""


def with_powers(*names):
    return STURDY + "powers = [" + ", ".join(f'{{ name = "{name}" }}' for name in names) + "]"


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_samples_party_fights_to_an_end_and_the_chronicle_is_untouched(system):
    with closing(sample_table(system)) as table:
        state, party = table.state, [who.name for who in table.draft(STORYTELLER).party()]
        estimate = simulate(table, "party vs 2 thug", runs=3)
        assert (table.state, table.log.last_id) == (state, 0)
    assert [one.name for one in estimate.ours] == party
    assert [one.name for one in estimate.theirs] == ["Thug1", "Thug2"]
    assert estimate.tally.win > 0.5
    assert estimate.tally.undecided == 0
    assert [tally.runs for tally in estimate.what_ifs.values()] == [3, 3]
    assert "Thug1 takes" in told(estimate)


def test_one_seed_gives_one_answer_with_any_number_of_processes(monkeypatch):
    game = Game("v5", ann=STURDY, bob='kind = "mortal"\npool = 4')
    answers = [simulate(game.table, "ann vs bob", runs=12, seed=7)]
    for size in (1, 3):
        monkeypatch.setenv("PYTHONHASHSEED", str(size))
        with closing(WorkerPool(size)) as workers:
            answers.append(simulate(game.table, "ann vs bob", runs=12, seed=7, workers=workers))
    assert answers[0] == answers[1] == answers[2]
    assert simulate(game.table, "ann vs bob", runs=12, seed=8).stories != answers[0].stories


def test_it_streams_and_stops_once_the_chance_is_known_to_five_points():
    game = Game("nwod", ann=FRAIL + "pool = 6", bob=FRAIL + "pool = 6")
    stream = estimates(game.table, "ann vs bob", runs=None)
    tallies = list(dict.fromkeys(one.tally for one in stream))
    assert tallies[0].runs < 10
    assert tallies[-2].margin > 0.05 >= tallies[-1].margin
    assert [one.progress for one in stream] == sorted(one.progress for one in stream)
    assert [one.is_done for one in stream] == [False] * (len(stream) - 1) + [True]


def test_a_fight_that_cannot_end_is_undecided_and_says_why():
    peaceful = 'conditions = [{ name = "Peaceful" }]'
    estimate = simulate(Game("v5", pack=PACK, ann=peaceful, bob=peaceful).table, "ann vs bob", runs=2)
    assert (estimate.tally.undecided, estimate.rounds) == (1, MOST_ROUNDS)
    assert estimate.tally.difficulty[0] == "stalemate"
    assert any(line.startswith("Ann cannot attack: Ann is Peaceful") for line in estimate.unmodelled)
    assert any(f"round {MOST_ROUNDS}" in line for line in estimate.unmodelled)


def test_a_packs_power_is_switched_on_if_it_helps_and_listed_if_not():
    game = Game("v5", pack=PACK, ann=with_powers("Iron Fists", "Limp Wrists"))
    estimate = simulate(game.table, "ann vs thug", runs=4)
    gained = events_in(logged(game.table, "ann vs thug", runs=4), ConditionGained)
    switched_on = {one.name for one in gained if one.who_id == "ann"}
    assert "Iron Fists" in switched_on
    assert "Limp Wrists" not in switched_on
    assert "Ann does not use Limp Wrists: no gain in a trade of blows" in estimate.unmodelled


def test_a_power_that_beats_the_weapon_is_the_attack_and_is_paid_for():
    estimate = simulate(Game("v5", pack=PACK, ann=with_powers("Death Ray")).table, "ann vs bystander", runs=4)
    assert (estimate.tally.win, estimate.rounds, estimate.cost["Willpower"]) == (1, 1, 1)


def test_a_vampire_mends_surges_and_rerolls():
    table = Game("v5", ann=STURDY + "hunger = 0").table
    estimate = simulate(table, "ann vs 2 cop", runs=10)
    healings = events_in(logged(table, "ann vs 2 cop", runs=10), Healing)
    assert ("ann", "mending") in [(one.who_id, one.cause) for one in healings]
    assert estimate.cost["Hunger"] > 1
    assert estimate.cost["Willpower"] > 0


@pytest.mark.parametrize(("system", "gun"), [("v20", 'shots = 1, style = "gun"'), ("nwod", "clip = 1")])
def test_an_empty_gun_is_reloaded(system, gun):
    weapon = f'weapons = [{{ name = "popgun", damage = 4, type = "lethal", pool = "dexterity + firearms", {gun} }}]'
    ann = f'kind = "mortal"\nskills = {{ firearms = 2 }}\n{weapon}'
    game = Game(system, ann=ann, bob='kind = "mortal"')
    assert "Ann reloads" in told(simulate(game.table, "ann vs bob", runs=6))


def test_blood_goes_to_growing_claws_before_anything_else():
    game = Game("v20", ann='player = "sam"\ndisciplines = { protean = 2, potence = 2 }')
    estimate = simulate(game.table, "ann vs thug", runs=2)
    invocations = (one for entry in logged(game.table, "ann vs thug", runs=1) for one in entry.invocations)
    first_attack = next(one for one in invocations if (one.actor, one.command) == ("ann", "attack"))
    assert first_attack.args["weapon"] == "Claw"
    assert not any("Feral Claws" in line for line in estimate.unmodelled)


def test_house_rules_count():
    def rounds(halving):
        game = Game("v5", rules={"halve_superficial": halving}, ann=STURDY)
        return simulate(game.table, "ann vs cop", runs=15).rounds

    assert rounds(True) > rounds(False)


def test_sheets_count_as_they_stand_and_a_fight_that_is_on_does_not():
    game = Game("v5", ann=STURDY, bob=FRAIL, cy=FRAIL)
    game.play("fight ann bob cy", "damage bob 1 aggravated")
    estimate = simulate(game.table, "ann vs bob", runs=2)
    assert estimate.tally.win == 1
    assert "Bob is down before the fight begins" in estimate.unmodelled
    assert "Cy" not in told(estimate)


def test_gear_that_no_table_knows_is_listed():
    game = Game("v5", ann=STURDY + 'weapons = [{ name = "frobnicator" }]\ngear = [{ name = "Lucky coin" }]')
    unmodelled = "\n".join(simulate(game.table, "ann vs bystander", runs=1).unmodelled)
    assert "frobnicator" in unmodelled
    assert "Lucky coin" in unmodelled


def test_terrain_is_played_if_the_rules_know_it_and_listed_if_not():
    game = Game("v5", ann=STURDY)
    game.play("encounter Bog with ann vs thug", "encounter Bog terrain treacherous")
    bog = simulate(game.table, "bog", runs=1)
    assert "Footing: treacherous" in told(bog)
    assert not any("terrain" in line for line in bog.unmodelled)
    game.play("encounter Bog terrain Reeds")
    assert any(line.endswith(": Reeds") for line in simulate(game.table, "bog", runs=1).unmodelled)


def test_what_ifs_are_of_the_most_numerous_foe():
    game = Game("nwod", ann=FRAIL, rook=FRAIL)
    setup = set_up(game.table.draft(STORYTELLER), "ann vs 2 thug, rook")
    assert {name: [one.name for one in sides.theirs] for name, sides in setup.what_ifs.items()} == {
        "One Thug fewer": ["Thug1", "Rook"],
        "One more Thug": ["Thug1", "Thug2", "Rook", "Thug3"],
    }
    assert list(set_up(game.table.draft(STORYTELLER), "ann vs rook").what_ifs) == ["One more Rook"]


def test_only_a_storyteller_simulates():
    game = Game("v5", ann=STURDY)
    with pytest.raises(Refusal, match="Only the Storyteller"):
        set_up(game.table.draft(game.seat("sam")), "ann vs thug")


def test_a_cancelled_run_ends_with_its_processes():
    run = Background(set_up(Game("v5", ann=STURDY).table.draft(STORYTELLER), "ann vs 3 thug"), runs=100_000)
    while not (run.estimate.tally.runs or run.wait(0.05)):
        pass
    run.cancel()
    assert run.wait(30)
    assert run.error is None
    assert not run.estimate.is_done


def test_the_interval_is_wilsons():
    assert Tally(100, 0.5, 0.5).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert Tally(20, 1.0).interval == pytest.approx((0.8389, 1.0), abs=1e-4)
