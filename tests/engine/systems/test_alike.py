"""What works the same way in every system."""

import subprocess
import sys

import pytest

from gloaming.engine.model.events import Spending, Turn
from gloaming.engine.systems import SYSTEMS, load_system
from support import Game

every_system = pytest.mark.parametrize("system", SYSTEMS)
ARMS = "[[weapons]]\nname = 'Sabre'\ndamage = 1\n[[weapons]]\nname = 'Cudgel'\ndamage = 2\n"


def game(system, more=""):
    return Game(system, mara=f"player = 'sam'\n{ARMS}{more}", ines="player = 'kit'", rook=f"hidden = false\n{ARMS}")


@every_system
@pytest.mark.parametrize("word", ["draw", "weapon"])
def test_a_weapon_is_drawn_by_either_word_and_an_opponents_is_not_named(system, word):
    table = game(system)
    assert "Cudgel" in table.play(f"{word} cudgel", seat="sam").text
    assert "Cudgel" in table.who("mara").get("memory").values()
    table.play(f"rook: {word} sabre")
    assert "Sabre" in table.who("rook").get("memory").values()
    assert "Rook gets ready to fight" in table.log("sam")
    assert "Sabre" not in table.log("sam")


@pytest.mark.parametrize("junk", ["'soon'", "[1]", "{ at = 1 }", "true"])
@pytest.mark.parametrize(("system", "key"), [("nwod", "knits_at"), ("v20", "mending_until")])
def test_a_due_time_that_is_no_time_neither_blocks_nor_heals(system, key, junk):
    table = Game(system, mara=f"kind = 'vampire'\n[health]\naggravated = 2\n[memory]\n{key} = {junk}")
    table.play("pass 1 hour")
    assert table.who("mara").track().of("aggravated") == 2
    table.play("mara: mend aggravated", "pass 2 days")
    assert table.who("mara").track().of("aggravated") == 1


@every_system
@pytest.mark.parametrize("line", ["attack rook", "draw cudgel"])
def test_someone_who_is_down_cannot_act_outside_a_fight(system, line):
    table = game(system)
    table.play("damage mara 20 aggravated")
    assert "Mara is down" in table.refusal(line, seat="sam")


@every_system
def test_nobody_attacks_themselves(system):
    assert "other than Mara" in game(system).refusal("attack mara", seat="sam")


@pytest.mark.parametrize(
    ("system", "key", "line", "word"),
    [("nwod", "vitae", "wake", "Vitae"), ("v20", "blood", "wake", "blood"), ("sundown", "power", "spend 1", "Power")],
)
def test_a_point_spent_costs_one_even_above_the_ceiling(system, key, line, word):
    table = Game(system, mara=f"kind = 'vampire'\n{key} = 20")
    (spent,) = table.events(Spending, f"mara: {line}")
    assert spent.who_id == "mara"
    assert spent.amount == 1
    assert spent.points == word
    assert table.who("mara").rating(key) == 19


@every_system
def test_a_team_needs_a_helper_who_is_up_and_not_the_storytellers(system):
    table = game(system)
    assert "at least one helper" in table.refusal("teamwork 3 with mara", seat="sam")
    assert "Only the Storyteller" in table.refusal("teamwork 3 with rook", seat="sam")
    table.play("damage ines 20 aggravated")
    assert "Ines is down" in table.refusal("teamwork 3 with ines", seat="sam")


@pytest.mark.parametrize(
    ("system", "trait"),
    [("v5", "stains"), ("v20", "generation"), ("nwod", "size"), ("coterie", "armor"), ("sundown", "edge")],
)
def test_what_has_no_price_takes_the_cost_that_is_given(system, trait):
    table = game(system)
    table.play("award mara 5")
    assert "no experience cost" in table.refusal(f"raise mara {trait}", seat="sam")
    before = table.who("mara").base(trait)
    table.play(f"raise mara {trait} cost 2", seat="sam")
    assert table.who("mara").get("experience", "spent") == 2
    assert table.who("mara").base(trait) != before


def test_loading_a_system_imports_no_attacks_spreads_or_importers():
    script = (
        "import sys; from gloaming.engine.systems import SYSTEMS, load_system\n"
        "[load_system(key) for key in SYSTEMS]; print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "gloaming.engine.systems.sundown" in loaded
    rare = (".attack", ".attacks", ".blood", ".growth")
    assert [name for name in loaded if name.endswith(rare)] == []


@pytest.mark.parametrize("system", ["v5", "v20", "nwod"])
def test_the_step_for_disciplines_names_the_clans_own(system):
    table = Game(system, mara="kind = 'vampire'\nclan = 'gangrel'")
    steps = {step.title: step for step in table.view().play.system.spreads(table.who("mara"))}
    assert "the clan has Animalism" in steps["Disciplines"].usual


def test_no_turn_is_announced_while_someone_has_yet_to_declare():
    table = game("v20")
    assert table.events(Turn, "fight mara=9 rook=3") == []
    assert table.events(Turn, "next") == [Turn("rook", 1)]


def own_commands(key):
    system = load_system(key)
    return list(system.commands(system.tables({})))


def test_a_command_has_the_same_key_in_every_system():
    keys = {}
    for command in (command for key in SYSTEMS for command in own_commands(key) if command.key):
        keys.setdefault(command.name, set()).add(command.key)
    # Coterie burns Hold, and After Sundown burns Edge.
    assert [name for name, found in keys.items() if len(found) > 1] == ["burn"]


@pytest.mark.parametrize("system", ["v5", "v20", "nwod", "coterie"])
def test_remorse_and_degeneration_are_one_command(system):
    assert any({"remorse", "degeneration"} <= {command.name, *command.aliases} for command in own_commands(system))


def test_coterie_takes_move_for_a_range_and_still_for_a_move():
    table = game("coterie")
    table.play("fight mara=9 rook=1", "mara: move hand")
    assert table.view().play.fight.about("mara", "range") == "hand"
    assert table.roll("mara: move stay chill").pool.label == "Stay Chill"


def test_a_forced_spend_from_nothing_leaves_a_later_reserve_whole():
    table = game("sundown")
    table.play("force mara: agility edge", "set mara edge 3")
    assert table.who("mara").rating("charges") == 3
