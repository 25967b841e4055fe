"""Ways, amounts, follow-ups and the other parts of a use behave the same in every system."""

import pytest

from gloaming.engine.model.events import Harm
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.row_check import RowChecker
from support import Game

every_system = pytest.mark.parametrize("system", SYSTEMS)
# For each system: two traits, and what makes a roll of the first win and lose.
TRAITS = {"coterie": ("wits", "shadow"), "sundown": ("strength", "logic")}
WINS, LOSES = {"coterie": "dice 5 5"}, {"coterie": "dice 1 2"}
CONDITIONS = """
[[conditions]]
name = "Marked"
effects = [{ dice = "-level" }]

[[conditions]]
name = "Spent"
"""


def traits(system):
    return TRAITS.get(system, ("strength", "wits"))


def wins(system):
    return WINS.get(system, "got 3")


def loses(system):
    return LOSES.get(system, "got 0")


def table(system, row, more=""):
    """Ann has the power Knack. ONE and TWO in its row are two of the system's traits."""
    one, two = traits(system)
    pack = f'{CONDITIONS}\n[[powers]]\nname = "Knack"\nlevel = 1\n{row}\n{more}'.replace("ONE", one).replace("TWO", two)
    ratings = f"attributes = {{ {one} = 2, {two} = 1 }}"
    sheet = f'kind = "vampire"\n{ratings}\n'
    ann = sheet + 'player = "sam"\npowers = [{ name = "Knack" }]'
    return Game(system, pack=pack, ann=ann, bob=sheet + 'player = "kit"', cy=sheet + 'player = "kit"')


def sound(system, row, more=""):
    game = table(system, row, more)
    assert slips(game) == []
    return game


def slips(game):
    checker, pack = (
        RowChecker(game.table.system, game.table.tables, game.table.catalogue),
        game.table.state["packs/test"],
    )
    return [slip.message for name, rows in pack.items() for row in rows for slip in checker.of_row(name, row)]


def total(game, system, who_id="ann", place=0):
    return game.view().preview(f"{who_id}: {traits(system)[place]}").pool.total


def level(game, who_id, name):
    return game.who(who_id).condition(name).level


@every_system
def test_a_way_that_is_only_a_name_is_the_chosen_trait(system):
    game = sound(system, 'use = { lasts = "scene", ways = ["ONE", "TWO"] }\neffects = [{ on = "way", dice = "way" }]')
    assert "needs a choice" in game.refusal("ann: power knack")
    game.play(f"ann: power knack as {traits(system)[0]}")
    assert (total(game, system), total(game, system, place=1)) == (4, 1)
    game.play(f"ann: power knack {traits(system)[1]}")
    assert (total(game, system), total(game, system, place=1)) == (2, 2)


@every_system
def test_a_way_changes_the_use_and_adds_effects(system):
    ways = '[{ name = "mild" }, { name = "wild", use = { level = 3 }, effects = [{ dice = "level" }] }]'
    game = sound(system, f'use = {{ lasts = "scene", way = "mild", ways = {ways} }}\neffects = [{{ dice = 1 }}]')
    game.play("ann: power knack")
    assert total(game, system) == 3
    game.play("ann: power knack wild")
    assert total(game, system) == 6
    game.play("ann: power knack off")
    assert total(game, system) == 2


@every_system
def test_an_amount_stacks_up_to_its_limit(system):
    game = sound(system, 'use = { lasts = "scene", amount = 2, stacks = 3 }\neffects = [{ dice = "level" }]')
    assert "at most 2" in game.refusal("ann: power knack 3")
    game.play("ann: power knack 2", "ann: power knack")
    assert total(game, system) == 5
    assert "stacks up to 3" in game.refusal("ann: power knack")


@every_system
def test_a_given_condition_stacks_and_is_lowered(system):
    ease = '{ name = "ease", on.success = [{ end = "Marked", by = 1 }] }'
    game = sound(system, f'use.ways = [{ease}]\non.success = [{{ give = "Marked", level = 2, stacks = 3 }}]')
    game.play("ann: power knack", "ann: power knack")
    assert level(game, "ann", "Marked") == 3
    game.play("ann: power knack ease")
    assert level(game, "ann", "Marked") == 2


@every_system
def test_one_roll_serves_an_area(system):
    step = '{ give = "Marked", to = "target", level = "place + targets" }'
    game = sound(system, f'use = {{ pool = "ONE", area = true, targets = 2 }}\non.success = [{step}]')
    assert "at most 2 targets" in game.refusal("ann: power knack on ann, bob, cy")
    game.play(f"ann: power knack on bob, cy {wins(system)}")
    assert (level(game, "bob", "Marked"), level(game, "cy", "Marked")) == (3, 4)


@every_system
def test_the_target_rolls(system):
    game = sound(
        system, 'use = { pool = "ONE", rolled_by = "target" }\non.failure = [{ give = "Marked", to = "target" }]'
    )
    assert game.roll(f"ann: power knack on bob {wins(system)}").pool.who_id == game.who("bob").id
    assert game.conditions("bob") == []
    game.play(f"ann: power knack on bob {loses(system)}")
    assert game.conditions("bob") == ["Marked"]
    assert "Only the Storyteller" in game.refusal("power knack on bob -2", seat="sam")
    assert "on NAME" in game.refusal("ann: power knack")


@every_system
def test_what_is_given_with_a_power_ends_with_it(system):
    game = sound(system, 'use.lasts = "ended"\non.success = [{ give = "Marked", to = "target", lasts = "power" }]')
    game.play("ann: power knack on bob", "end scene")
    assert game.conditions("bob") == ["Marked"]
    game.play("ann: power knack off")
    assert game.conditions("bob") == []


@every_system
def test_an_ending_sets_off_its_steps(system):
    game = sound(system, 'use.lasts = "1 hour"\neffects = [{ at = "ending", do = [{ give = "Spent" }] }]')
    game.play("ann: power knack", "pass 2 hours")
    assert game.conditions("ann") == ["Spent"]


@every_system
def test_a_gained_condition_sets_off_a_follow_up(system):
    way = '{ name = "shed", typed = false, use.pool = "ONE", on.success = [{ end = "Marked" }] }'
    trigger = '{ at = "gained", when = ["with Marked"], do = [{ use = "Knack", way = "shed" }] }'
    game = sound(system, f"use.ways = [{way}]\neffects = [{trigger}]")
    game.play("condition ann spent", f"condition ann marked {wins(system)}")
    assert game.conditions("ann") == ["Spent"]
    assert "shed" in game.refusal("ann: power knack shed")


@every_system
def test_a_power_that_uses_itself_is_refused(system):
    assert "setting each other off" in sound(system, 'on.success = [{ use = "Knack" }]').refusal("ann: power knack")


@every_system
def test_an_opposed_deed_is_stopped(system):
    ward = '[[conditions]]\nname = "Ward"\neffects = [{ at = "opposed", do = [{ stop = "thinks better of it" }] }]'
    row = 'use = { pool = "ONE", against = "ONE" }\non.always = [{ give = "Marked", to = "target" }]'
    game = sound(system, row, ward)
    entry = game.play("condition bob ward", "ann: power knack on bob")
    assert "thinks better of it" in entry.text
    assert entry.rolls == []
    assert game.conditions("bob") == ["Ward"]


@every_system
def test_a_condition_lends_a_power(system):
    boon = '[[conditions]]\nname = "Boon"\nlends = ["Knack"]'
    game = sound(system, 'use.lasts = "scene"\neffects = [{ dice = 1, always = true }, { dice = 2 }]', boon)
    game.play("condition bob boon")
    assert total(game, system, "bob") == 3
    game.play("bob: power knack")
    assert total(game, system, "bob") == 5


@every_system
def test_a_suspension_stops_only_the_bearers_own(system):
    damp = '[[conditions]]\nname = "Damp"\neffects = [{ suspends = "Knack", when = ["not active Spent"] }]'
    game = sound(system, 'effects = [{ stat = "ONE", add = 1 }, { dice = 1 }]', damp)
    game.play("condition ann damp")
    assert total(game, system) == 2
    game.play("condition ann spent")
    assert total(game, system) == 4


@every_system
@pytest.mark.parametrize("key", ["ignore", "suspends"])
def test_an_effect_is_known_by_its_own_name(system, key):
    game = sound(
        system, f'effects = [{{ name = "knack bonus", dice = 1 }}, {{ dice = 2 }}, {{ {key} = "knack bonus" }}]'
    )
    assert total(game, system) == 4


@every_system
def test_an_effect_tags_a_hit_for_others(system):
    effects = (
        '{ on = "harm", side = "target", tags = "bane" }, { on = "harm", side = "target", when = ["bane"], add = 1 }'
    )
    game = sound(
        system, f'use.action = "free"\non.success = [{{ harm = 1, type = "aggravated" }}]\neffects = [{effects}]'
    )
    (harm,) = game.events(Harm, "ann: power knack")
    # In Sundown the wound that it leaves marks one more.
    boxes = 3 if system == "sundown" else 2
    assert (harm.who_id, harm.amount, harm.kind) == ("ann", boxes, "aggravated")


@every_system
def test_damage_each_turn_with_tags_is_a_hit(system):
    alight = '[[conditions]]\nname = "Alight"\ndamage = 2\ndamage_tags = ["fire"]'
    game = sound(system, 'effects = [{ on = "harm", side = "target", when = ["fire"], cap = 1 }]', alight)
    game.play("condition ann alight", "pass 1 turn")
    assert game.who("ann").track().filled == 1


@every_system
def test_a_long_use_is_not_for_a_fight(system):
    game = sound(system, 'use.takes = "10 minutes"')
    assert "10 minutes" in game.play("ann: power knack").text
    game.play("fight ann=5 bob=1")
    assert "too long for a fight" in game.refusal("ann: power knack")


@every_system
def test_a_use_may_wait_for_leave(system):
    game = sound(system, 'use.leave = true\non.success = [{ give = "Marked" }]')
    game.play("power knack", seat="sam")
    assert game.conditions("ann") == []
    game.play("answer allow")
    assert game.conditions("ann") == ["Marked"]


@every_system
def test_learning_checks_what_a_power_needs(system):
    game = sound(system, 'needs = ["ONE 3", "has Marked"]')
    game.play("award bob 50")
    assert f"needs {traits(system)[0]} 3 and Marked" in game.refusal("learn bob power knack cost 1")
    game.play("force learn bob power knack cost 1")
    assert game.who("bob").holds("Knack")


@pytest.mark.parametrize(
    ("row", "told"),
    [
        ("use.ways = [3]", "is no way"),
        ('use = { ways = ["a"], way = "b" }', "no way to use this power"),
        ('use.ways = [{ name = "a", alone = 1 }]', "true or false"),
        ('use.ways = [{ name = "a", cost = 1 }]', "no key of a way"),
        ('use.ways = [{ name = "a", use.pool = "witz" }]', "Did you mean wits"),
        ('use.ways = [{ name = "a", on.success = [{ give = "Marcked" }] }]', "Did you mean Marked"),
        ('use.ways = [{ name = "a", effects = [{ dice = 1 }] }]', "while it is switched on"),
        ('use = { lasts = "scene", ways = ["witz"] }\neffects = [{ stat = "way", add = 1 }]', "Did you mean wits"),
        ('effects = [{ stat = "way", add = 1 }]', "there are none"),
        ('on.success = [{ use = "Knack", way = "b" }]', "no way to use Knack"),
        ('on.success = [{ use = "Prowes" }]', "Did you mean Prowess"),
        ('on.success = [{ give = "Marked", lasts = "power" }]', "never switched on"),
        ('effects = [{ at = "hit", do = [{ stop = "x" }] }]', "a deed to stop"),
        ('effects = [{ at = "ending", do = [{ say = "x" }] }]', "has an ending"),
        ('effects = [{ suspends = "Prowes" }]', "Did you mean Prowess"),
        ('use = { pool = "wits", against = "wits", area = true }', "has no effect"),
        ('use.rolled_by = "target"', "for the target to roll"),
        ('needs = ["Obfuscat 2"]', "Did you mean obfuscate"),
        ('effects = [{ dice = "charge" }]', "always 0"),
    ],
)
def test_a_slip_is_pointed_out(row, told):
    assert told in " ".join(slips(table("v5", row)))
