"""After Sundown's rolls, numbers and hits under a pack's effects, and its tables under a chronicle's rows."""

import pytest

from gloaming.engine.model.rolls import Pool, Term
from gloaming.engine.systems.sundown import SYSTEM


@pytest.fixture
def given(make):
    """A game in which someone has a condition with these effects."""

    def made(effects, who="mina"):
        game = make(pack=f"[[conditions]]\nname = 'Odd'\neffects = [{effects}]")
        game.play(f"condition {who} odd")
        return game

    return made


def marks(game, name):
    return game.who(name).track().marks


@pytest.mark.parametrize(
    ("effect", "lines", "dice"),
    [
        ("on = 'initiative', dice = 2", ["fight mina thug"], 7),
        ("on = 'soak', when = ['fire'], dice = 2", ["mina: soak 1 heat"], 9),
        ("on = 'soak', when = ['fire'], dice = 2", ["mina: soak 1 melee"], 7),
        ("on = 'frenzy', dice = 2", ["mina: frenzy"], 4),
        ("on = 'healing', dice = 2", ["damage mina 1", "mina: rest"], 5),
        ("on = 'resist', dice = 2", ["mina: resist mental"], 7),
        ("on = 'attack', when = ['with knife'], dice = 2", ["mina: attack thug"], 8),
        ("on = 'bullet', dice = 2", ["mina: attack thug with pistol"], 7),
        ("ignore = 'wounds'", ["damage mina 3", "mina: strength"], 4),
        ("stat = 'health.penalty', add = 2", ["damage mina 3", "mina: strength"], 3),
        ("ignore = 'untrained'", ["mina: logic+empathy"], 2),
        ("ignore = 'unspecialised'", ["mina: logic+artisan"], 4),
    ],
)
def test_an_effect_changes_the_pools_that_it_names(given, effect, lines, dice):
    assert given(f"{{ {effect} }}").roll(*lines).pool.total == dice


@pytest.mark.parametrize(
    ("effect", "threshold"),
    [
        ("on = 'ranged', difficulty = 1", 9),
        ("ignore = 'cover'", 6),
        ("ignore = 'range'", 7),
        ("ignore = 'fast'", 7),
        ("ignore = 'weight'", 7),
    ],
)
def test_an_effect_changes_a_threshold(given, effect, threshold):
    line = "mina: attack thug with assault rifle at way out cover 2 fast"
    assert given(f"{{ {effect} }}").roll("set mina strength 2", line).pool.target == threshold


@pytest.mark.parametrize(
    ("added", "lines", "hits"),
    [
        (2, ["mina: strength dice 5 1 1 1"], 3),
        (-2, ["mina: strength dice 5 1 1 1"], 0),
        (2, ["mina: strength buy"], 3),
        (2, ["mina: strength got 1"], 1),
        (2, ["mina: strength dice 5 1 1 1", "mina: reroll dice 5 1 1"], 4),
    ],
)
def test_added_hits_join_the_dice_but_not_a_count(given, added, lines, hits):
    assert given(f"{{ successes = {added} }}").roll(*lines).successes == hits


def test_added_hits_are_in_the_odds():
    one_die = Pool((Term("", 1),))
    assert SYSTEM.odds(one_die._replace(successes=(Term("", 1),))).win == pytest.approx(1)
    assert SYSTEM.odds(one_die._replace(successes=(Term("", -1),))).successes == pytest.approx({0: 1})


@pytest.mark.parametrize(
    ("effect", "who", "line", "after"),
    [
        ("on = 'harm', add = 1", "mina", "mina: attack thug got 2 got 0", (0, 6, 0)),
        ("on = 'harm', side = 'target', reduce = 1", "thug", "mina: attack thug got 2 got 0", (0, 1, 0)),
        (
            "on = 'harm', side = 'target', when = ['silver'], becomes = 'aggravated'",
            "thug",
            "mina: attack thug with silver knife got 2 got 0",
            (0, 0, 3),
        ),
        ("on = 'harm', side = 'target', when = ['fire'], add = 1", "thug", "thug: soak 1 heat got 0", (0, 3, 0)),
        ("on = 'harm', side = 'target', reduce = 1", "thug", "wound thug 2", (0, 1, 0)),
        ("on = 'harm', side = 'target', reduce = 1", "thug", "damage thug 2", (2, 0, 0)),
    ],
)
def test_an_effect_changes_damage_before_it_becomes_a_wound(given, effect, who, line, after):
    game = given(f"{{ {effect} }}", who)
    game.play(line)
    assert marks(game, "thug") == after


@pytest.mark.parametrize(
    ("effect", "who", "dice"),
    [
        ("on = 'harm', pierce = 2", "mina", 5),
        ("on = 'harm', pierce = 9", "mina", 4),
        ("ignore = 'armour'", "mina", 4),
        ("ignore = 'armour'", "joe", 7),
    ],
)
def test_armour_dice_are_pierced_or_ignored_by_the_attacker(given, effect, who, dice):
    assert given(f"{{ {effect} }}", who).play("mina: attack joe got 2 got 9").rolls[1].roll.pool.total == dice


def test_a_granted_weapon_is_at_hand(given):
    game = given("{ grants = 'sword' }")
    game.play("draw katana", seat="sam")
    # No net hits, and a soak of all but one point of the sword's 4.
    game.play("mina: attack thug got 2 got 3")
    assert marks(game, "thug") == (0, 1, 0)


def test_an_effect_adds_a_pass_and_an_action(given):
    game = given("{ stat = 'passes', add = 1 }, { stat = 'actions.simple', add = 1 }")
    game.play("fight mina=2 thug=1", "aim", "dodge", "next", "next")
    assert game.shown()["fight"]["round"] == 1
    assert game.shown()["fight"]["current"] == "Mina"


@pytest.mark.parametrize(("tier", "dice"), [(1, 7), (2, 9), (3, 13)])
def test_celerity_adds_initiative_by_its_tier(game, tier, dice):
    game.play(f"add mina discipline celerity {tier}", "mina: celerity")
    assert game.roll("fight mina thug").pool.total == dice


@pytest.mark.parametrize("words", ["", "fast"])
def test_a_quickened_target_counts_as_fast_once(game, words):
    assert game.roll("condition thug quickened", f"mina: attack thug {words}").pool.target == 3


@pytest.mark.parametrize(
    ("moment", "line"), [("feeding", "mina: feed"), ("moonrise", "moonrise"), ("frenzy", "mina: frenzy got 0")]
)
def test_a_moment_sets_off_its_triggers(given, moment, line):
    game = given(f"{{ at = '{moment}', do = [{{ spend = 'edge' }}] }}")
    game.play(line)
    assert game.who("mina").rating("charges") == 2


SCORCH = """
[[powers]]
name = "Scorch"
use = { cost = { power = 2, edge = 1 }, pool = "logic", against = "willpower" }
on.success = [{ harm = 3, type = "lethal", tags = ["fire"], to = "target", soak = true }]
"""


def test_a_power_is_paid_resisted_unhindered_and_soaked(make):
    game = make(pack=SCORCH)
    entry = game.play("add mina power scorch", "damage joe 4", "mina: power scorch on joe got 2 got 1 got 1")
    assert [view.roll.pool.total for view in entry.rolls] == [2, 4, 5]
    assert marks(game, "joe") == (4, 3, 0)
    assert game.who("mina").rating("power") == 11
    assert game.who("mina").rating("charges") == 2


def test_a_power_takes_a_complex_action_and_one_of_celerity_none(game):
    game.play("add mina power Glare", "add mina power quickness", "fight mina=2 thug=1")
    game.play("power quickness", "power glare")
    assert "no simple action" in game.refusal("aim")


@pytest.mark.parametrize(
    ("table", "word"),
    [
        ("disciplines", "discipline"),
        ("backgrounds", "background"),
        ("powers", "power"),
        ("merits", "merit"),
        ("gear", "gear"),
        ("armour", "armour"),
    ],
)
def test_a_row_gives_its_effects_to_the_sheet_that_names_it(make, table, word):
    game = make(pack=f"[[{table}]]\nname = 'Odd'\neffects = [{{ dice = 2 }}]")
    assert game.roll(f"add mina {word} Odd", "mina: strength").pool.total == 6


@pytest.mark.parametrize(
    ("rows", "lines", "dice", "threshold"),
    [
        ("kinds = [{ name = 'vampire', effects = [{ dice = 1 }] }]", ["mina: strength"], 5, None),
        ("conditions = [{ name = 'Walking', modifiers = [{ dice = -1 }] }]", ["mina: move walk", "mina: 4"], 3, None),
        ("ranges = [{ name = 'Near', threshold = '2' }]", ["mina: attack thug with pistol"], 5, 2),
        ("ranges = [{ name = 'Short', threshold = 4 }]", ["mina: aim", "mina: attack thug with pistol at short"], 5, 2),
        ("ranges = [{ name = 'Adjacent', threshold = 3 }]", ["mina: attack thug"], 6, 3),
        ("weapons = [{ name = 'knife', pool = 'agility', strength = 5 }]", ["mina: attack thug"], 3, 3),
        ("armour = [{ name = 'vest', heat = 3 }]", ["joe: soak 1 heat"], 7, None),
        ("ladder = [{ name = 'Hard', hits = 4 }]", ["mina: strength threshold hard"], 4, 4),
        ("powers = [{ name = 'Glare', pool = 'logic' }]", ["add mina power glare", "mina: power glare"], 2, None),
        ("templates = [{ name = 'Cop', attributes = { logic = 5 } }]", ["spawn cop", "cop1: logic"], 5, None),
    ],
)
def test_a_chronicles_row_changes_a_roll(make, rows, lines, dice, threshold):
    pool = make(chronicle=rows).roll(*lines).pool
    assert (pool.total, pool.target) == (dice, threshold)


def test_a_range_with_no_number_is_named(make):
    game = make(chronicle="ranges = [{ name = 'Near', threshold = 'easy' }]")
    assert "“Near”" in game.refusal("mina: attack thug with pistol")


@pytest.mark.parametrize(
    ("row", "unsoaked", "boxes", "conditions"),
    [
        ("name = 'Ordinary', boxes = 2", 2, 2, []),
        ("name = 'Serious', dying_minutes = 30", 3, 6, ["Dying"]),
        ("name = 'Terminal', kills = true", 5, 10, ["Dead"]),
        ("name = 'Deadly', unsoaked = '6'", 6, 10, ["Dead"]),
        ("name = 'Petty', unsoaked = '2'", 1, 0, []),
        ("name = 'Scratch', unsoaked = '1', effect = 'A scar'", 1, 1, []),
    ],
)
def test_a_chronicle_changes_the_wounds(make, row, unsoaked, boxes, conditions):
    game = make(chronicle=f"wounds = [{{ {row} }}]")
    game.play(f"wound mina {unsoaked} normal")
    assert game.who("mina").track().filled == boxes
    assert game.conditions("mina") == conditions


@pytest.mark.parametrize("line", ["mina: strength got 3", "mina: extended strength, 1, 1 day got 3"])
def test_a_chronicle_names_the_hits(make, line):
    assert make(chronicle="ladder = [{ name = 'Hard', hits = 4 }]").roll(line).remarks == ("Professional",)


def test_a_chronicle_changes_the_time_chart(make):
    game = make(chronicle="time = [{ name = 'A shift', seconds = 28800 }]")
    assert "a shift" in game.play("mina: extended strength, 1, 1 day got 2").text


def test_a_chronicle_changes_a_schedule(make):
    game = make(
        chronicle="schedules = [{ name = 'Feeding', effects = [{ at = 'moonrise', do = [{ regain = 'power' }] }] }]"
    )
    game.play("mina: spend 5", "moonrise")
    assert game.who("mina").rating("power") == 9


def test_a_chronicle_changes_a_new_characters_points(make):
    game = make(
        chronicle="starts = [{ name = 'In Medias Res', edge = 5, attributes = [5, 2, 1], spare_attributes = 0 }]"
    )
    assert [step.fits for step in SYSTEM.spreads(game.who("mina"))[:2]] == [False, True]
