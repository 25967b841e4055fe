"""What is said at the table does just what its exact line does."""

import pytest

from gloaming.engine.model.events import Healing
from support import Game

ANN = """
player = "sam"
edge = 3
attributes = { strength = 3, agility = 4, logic = 3, willpower = 2 }
skills = { combat = 3, stealth = 4, tactics = 2 }
weapons = [{ name = "heavy pistol" }, { name = "knife" }]
powers = [
  { name = "Vigor" }, { name = "Revive the Flesh" }, { name = "Quickness" }, { name = "War Form" },
  { name = "Hide From Notice" }, { name = "Hide in Plain Sight" }, { name = "Quicken Sight" },
  { name = "Learn the Heart's Pain" },
]
"""
BOB = "kind = 'mortal'\nhidden = false\nattributes = { agility = 3 }\nskills = { combat = 3 }"

ROLLED = "ann: agility+stealth dice 1 1 1 1 1 1 5 5"
HURT = "damage ann 4 lethal"
FIGHT = "fight bob=5 ann=1; next"
CALM = "scene The quay"


def table_after(*lines):
    game = Game("sundown", ann=ANN, bob=BOB)
    game.play(*lines)
    return game


@pytest.mark.parametrize(
    ("before", "spoken", "exact"),
    [
        (ROLLED, "spend edge to reroll", "reroll"),
        (ROLLED, "spends a point of edge to re-roll the misses", "reroll"),
        (ROLLED, "reroll with edge", "reroll"),
        (ROLLED, "spend edge to boost it", "boost"),
        (ROLLED, "add edge to that", "boost"),
        (FIGHT, "spend edge to go again", "burn pass"),
        (FIGHT, "burn edge for another pass", "burn pass"),
        ("wound ann 9", "spend edge to escape death", "burn escape"),
        ("wound ann 5", "use an edge to stabilise", "burn stabilize"),
        ("ann: frenzy 2 got 0", "spend edge to calm down", "burn calm"),
        (CALM, "spend edge on agility+stealth 3", "agility+stealth 3 edge"),
        (CALM, "spend 2 power on vigor", "power vigor 2"),
        (CALM, "vigor for 2 points", "power vigor 2"),
        (HURT, "spend 2 power points to heal", "power revive the flesh 2"),
        (CALM, "spend 3 to activate celerity", "celerity"),
        (CALM, "hide from notice", "power hide from notice"),
        (CALM, "hides in plain sight", "power hide in plain sight"),
        (CALM, "quicken sight", "power quicken sight"),
        (CALM, "learn the heart's pain on bob", "power learn the heart's pain on bob"),
        (CALM, "turns into war form", "power war form"),
        (CALM, "agility+stealth, hard", "agility+stealth 3"),
        (CALM, "agility + stealth crazy extreme", "agility+stealth 5"),
        (CALM, "agility+stealth at threshold 2", "agility+stealth 2"),
        (CALM, "agility+stealth needs 3 hits", "agility+stealth 3"),
        (CALM, "agility+stealth got 3 hits", "agility+stealth got 3"),
        (CALM, "frenzy hard", "frenzy diff 3"),
        (CALM, "buys hits on agility+stealth", "agility+stealth buy"),
        (CALM, "agility+stealth, phoning it in", "agility+stealth buy"),
        (CALM, "agility+stealth 3 with help from bob", "teamwork agility+stealth 3 with bob"),
        (CALM, "resist with willpower", "resist social"),
        (CALM, "resist intuition 3", "resist mental 3"),
        (CALM, "physical resistance", "resist physical"),
        (HURT, "healing test", "rest"),
        (HURT, "rests for a day", "rest lethal"),
        (HURT, "rest 20 minutes", "rest normal"),
        (FIGHT, "I run", "move run"),
        (FIGHT, "jogs to the door", "move jog"),
        (FIGHT, "shoot bob at a jog at short range", "attack bob at short while jogging"),
        (FIGHT, "shoot bob at point blank", "attack bob at adjacent"),
        (FIGHT, "shoot bob in light cover", "attack bob cover 1"),
        (FIGHT, "shoot bob behind heavy cover", "attack bob cover 2"),
        (FIGHT, "shoot bob with 2 cover", "attack bob cover 2"),
        (FIGHT, "stab bob by surprise", "attack bob with knife unaware"),
        (FIGHT, "ambush bob with knife", "attack bob with knife unaware"),
    ],
)
def test_a_spoken_line_does_what_the_exact_one_does(before, spoken, exact):
    said, typed = table_after(before, f"ann: {spoken}"), table_after(before, f"ann: {exact}")
    assert said.table.state == typed.table.state
    for heard, meant in zip(said.table.log.entries, typed.table.log.entries, strict=True):
        assert len(heard.events) == len(meant.events)
    assert rolls_of(said) == rolls_of(typed)


def rolls_of(game):
    entry = game.table.entry_view(game.seat(""), game.table.log.entries[-1])
    return [(view.roll.pool.total, view.roll.pool.target, view.roll.successes) for view in entry.rolls]


def test_an_attack_on_the_move_pays_for_its_pace():
    game = table_after(FIGHT)
    pool = game.roll("ann: shoot bob while running").pool
    assert pool.total == 7 - 4
    assert pool.target == 1 + 1
    assert game.conditions("ann") == ["Running"]


def test_a_rests_period_picks_its_layer():
    (healing,) = table_after(HURT).events(Healing, "ann: rest for 1 day got 1")
    assert healing.cleared == {"lethal": 2}


@pytest.mark.parametrize("words", ["for an hour", "overnight", "for 2 days", "normal for a day"])
def test_a_rest_of_any_other_length_is_refused(words):
    assert "downtime" in table_after(HURT).refusal(f"ann: rest {words}")


def test_cover_with_no_amount_is_refused():
    assert "number" in table_after(FIGHT).refusal("ann: shoot bob behind cover")
