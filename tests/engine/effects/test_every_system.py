"""Each kind of effect behaves the same in every system that has the thing it changes."""

import pytest

from gloaming.engine.effects.lexicon import lexicon_of
from gloaming.engine.model.events import Harm
from gloaming.engine.systems import SYSTEMS, load_system
from support import Game

every_system = pytest.mark.parametrize("system", SYSTEMS)
STRONG = "attributes = { strength = 4, dexterity = 4 }\n"
# For each system: a trait, an attack whose rolls are all given, an option that an effect can give, and a cost.
TRAIT = {"coterie": "wits"}
ATTACK = {
    "v5": "attack bob passive got 4",
    "v20": "attack bob none got 1 got 3",
    "nwod": "attack bob got 3",
    "coterie": "attack bob dice 6 6",
    "sundown": "attack bob got 3 got 0",
}
OPTION = {"v20": "spec", "nwod": "9-again", "coterie": "adv"}
POINTS = {"v20": ("blood", "blood"), "nwod": ("vitae", "vitae"), "sundown": ("power", "power")}


def having(key):
    return pytest.mark.parametrize(
        "system", [s for s in SYSTEMS if key not in lexicon_of(load_system(s).package).lacks]
    )


def table(system, *effects, on="ann", pack="", ann=""):
    sheet = "stats = { blood = 3, wits = 1 }\n" if system == "coterie" else STRONG
    charm = f'[[conditions]]\nname = "Charm"\neffects = [{", ".join(effects)}]\n'
    kind = 'kind = "mortal"\n' if "mortal" in load_system(system).schema.kinds else ""
    game = Game(
        system,
        pack=charm + pack,
        ann=f'kind = "vampire"\nplayer = "sam"\n{ann}\n{sheet}',
        bob=f"{kind}hidden = false\nhealth = {{ boxes = 10 }}",
    )
    if effects:
        game.play(f"condition {on} charm")
    return game


def trait(system):
    return TRAIT.get(system, "strength")


def preview(game, line):
    return game.view().preview(f"ann: {line}")


def gain(system, *effects, line="", part=lambda pool: pool.total, **settings):
    plain, changed = table(system), table(system, *effects, **settings)
    return part(preview(changed, line or trait(system)).pool) - part(preview(plain, line or trait(system)).pool)


def dealt(system, game):
    """The damage that reaches the track, by type."""
    return [(harm.amount, harm.kind) for harm in game.events(Harm, f"ann: {ATTACK[system]}")]


@every_system
def test_dice(system):
    assert gain(system, "{ dice = 2 }") == 2
    terms = preview(table(system, "{ dice = 2 }"), trait(system)).pool.terms
    assert ("Charm", 2) in [(term.label, term.value) for term in terms]


@every_system
def test_dice_on_attacks_against_the_bearer(system):
    assert gain(system, '{ on = "attack", side = "target", dice = -1 }', on="bob", line="attack bob") == -1


@every_system
def test_a_cap(system):
    assert preview(table(system, "{ dice = 5 }", "{ cap = 2 }"), trait(system)).pool.total == 2


@having("difficulty")
def test_difficulty(system):
    assert gain(system, "{ difficulty = 1 }", line=f"{trait(system)} diff 3", part=lambda pool: pool.target) == 1


@having("successes")
def test_successes_count_in_the_roll_and_in_the_odds(system):
    faces = "dice 2 2" if system == "coterie" else "dice 2 2 2 2"
    plain, changed = table(system), table(system, "{ successes = 2 }")
    rolls = [game.roll(f"ann: {trait(system)} {faces}").successes for game in (plain, changed)]
    assert rolls[1] - rolls[0] == 2
    assert preview(changed, trait(system)).win > preview(plain, trait(system)).win


@pytest.mark.parametrize("system", OPTION)
def test_an_option(system):
    assert preview(table(system, f'{{ option = "{OPTION[system]}" }}'), trait(system)).pool.option(OPTION[system])


@every_system
def test_initiative(system):
    def pool(game):
        return game.play("fight ann bob=1").rolls[0].roll.pool.total

    assert pool(table(system, '{ on = "initiative", dice = 3 }')) - pool(table(system)) == 3


@every_system
def test_an_offer(system):
    game = table(system, '{ dice = 2, offered = true, name = "Keepsake" }')
    assert preview(game, trait(system)).offers == (("Keepsake", "+2"),)
    assert preview(game, f"{trait(system)} keepsake").pool.total - preview(game, trait(system)).pool.total == 2


@every_system
def test_a_rating(system):
    effect = f'{{ stat = "{trait(system)}", add = 2 }}'
    assert gain(system, effect) == 2
    assert table(system, effect).who("ann").sheet.keys() - table(system).who("ann").sheet.keys() == {"conditions"}


@every_system
def test_a_derived_number(system):
    game = table(system, '{ stat = "health.boxes", add = 2 }')
    assert game.sheet("ann")["health"]["boxes"] - table(system).sheet("ann")["health"]["boxes"] == 2


@every_system
def test_damage_dealt_and_damage_taken_cancel_out(system):
    more, less = '{ on = "harm", add = 2 }', '{ on = "harm", side = "target", reduce = 2 }'
    usual = dealt(system, table(system))
    assert dealt(system, table(system, more))[0][0] > usual[0][0]
    assert sum(amount for amount, _ in dealt(system, table(system, less, on="bob"))) < usual[0][0]
    assert dealt(system, table(system, more, less, on="ann, bob")) == usual


@every_system
def test_the_type_of_damage(system):
    assert dealt(system, table(system, '{ on = "harm", becomes = "aggravated" }'))[0][1] == "aggravated"


@every_system
def test_a_flag(system):
    assert "Charm" in table(system, '{ prevents = ["attack"] }').refusal("ann: attack bob")
    assert gain(system, "{ dice = 1 }", '{ ignore = "Charm" }') == 0


@every_system
def test_a_trigger(system):
    game = table(system, '{ at = "turn end", do = [{ harm = 1, type = "aggravated" }] }', on="bob")
    game.play("pass 2 turns")
    assert game.who("bob").track().of("aggravated") == 2


@every_system
def test_a_hazard_that_does_nothing_does_not_hold_up_the_clock(system):
    burn = '{ at = "turn end", do = [{ harm = 1, tags = ["fire"] }] }'
    game = table(system, burn, '{ on = "harm", side = "target", when = ["fire"], cap = 0 }', on="bob")
    game.play("pass 1 day")
    assert game.who("bob").track().filled == 0


@every_system
def test_an_activity(system):
    currency, field = POINTS.get(system, ("", ""))
    cost = f"cost = {{ {currency} = 1 }}, " if currency else ""
    power = f"""
[[powers]]
name = "Zeal"
level = 1
use = {{ {cost}lasts = "scene" }}
effects = [{{ dice = 2 }}]
on.success = [{{ give = "Charm", to = "target" }}]
"""
    game = table(system, pack=power, ann='powers = [{ name = "Zeal" }]')
    before, points = preview(game, trait(system)).pool.total, game.who("ann").rating(field)
    game.play("ann: power zeal on bob")
    assert preview(game, trait(system)).pool.total == before + 2
    assert (game.conditions("ann"), game.conditions("bob")) == (["Zeal"], ["Charm"])
    assert game.who("ann").rating(field) == (points - 1 if currency else points)
    game.play("end scene")
    assert preview(game, trait(system)).pool.total == before


@every_system
def test_an_opponents_effects_stay_secret(system):
    ward = """
[[gear]]
name = "Zzyzx"
effects = [
  { on = "attack", side = "target", dice = -1 },
  { on = "harm", side = "target", reduce = 1 },
  { dice = 1 },
  { on = "harm", add = 1 },
  { stat = "health.boxes", add = 1 },
  { at = "harmed", do = [{ harm = 1, to = "target" }, { say = "It hums." }] },
]
"""
    game = table(system, pack=ward)
    game.play("add bob gear Zzyzx", f"bob: {trait(system)}", f"ann: {ATTACK[system]}", "bob: attack ann")
    game.play("end scene")
    assert "Zzyzx" in game.log()
    assert "Zzyzx" not in game.log("sam") + game.view("sam").preview("attack bob").text + repr(game.sheet("bob", "sam"))
