"""What each stock Power does to the numbers, and the ways of naming and rolling one."""

import pytest

from gloaming.engine.model.errors import RuleRefusal
from gloaming.engine.systems.coterie import SYSTEM

# Her Hunger Checks are entered as 6, which never raises her Hunger.
ELDER = "player = 'kit'\nhunger = 1\nblood_potency = 5\n[attributes]\nblood = 2\nwits = 1"


@pytest.fixture
def holding(make):
    def made(*names, **settings):
        game = make(ruby=ELDER, **settings)
        game.play(*(f"add ruby power {name}" for name in names))
        return game

    return made


def total(line):
    return lambda game: game.roll(line).successes


def harm(line, name):
    def measure(game):
        game.play(line)
        return game.who(name).track().marks

    return measure


def allowed(*lines):
    """How many of the lines fit in her turn."""

    def measure(game):
        game.play("fight ruby=9 thug")
        for played, line in enumerate(lines):
            try:
                game.play(line)
            except RuleRefusal:
                return played
        return len(lines)

    return measure


def counted(game, name="ruby"):
    return {held.name: held.level for held in game.who(name).conditions}


PUNCH = "ruby: attack cop dice 4 4"
# The Power, the dice that switch it on if it needs that, what is measured, and that without it and with it.
LASTING = [
    ("Rapid Reflexes", "", harm("cop: attack ruby", "ruby"), (2, 0), (0, 0)),
    ("Rapid Reflexes", "", allowed("draw unarmed", "draw unarmed"), 1, 2),
    ("Fleetness", "", allowed("range far", "range close", "range hand"), 1, 2),
    ("Rush Job", "6 4 4", allowed("slip dice 1 2", "slip dice 1 2", "slip dice 1 2"), 1, 2),
    ("Lethal Body", "", harm(PUNCH, "cop"), (1, 0), (2, 0)),
    ("Prowess", "6", harm(PUNCH, "cop"), (1, 0), (3, 0)),
    ("Fist of Caine", "6", harm(PUNCH, "cop"), (1, 0), (0, 2)),
]
# The same for what counts only when the line names it.
OFFERED = [
    ("Rush Job", "6 4 4", "Rushed", total, "ruby: +wits {} dice 3 3", 7, 5),
    ("Prowess", "6", "Feat", total, "ruby: +blood {} dice 3 3", 8, 10),
    ("Lethal Body", "", "Maim", lambda line: harm(line, "cop"), "ruby: attack cop {} dice 4 4", (2, 0), (0, 2)),
]
# The Power, its 2d6, and then her conditions, the thug's, and the Superficial Harm of each.
ROLLED = [
    ("Premonition", "5 5", {"Ongoing (Answers)": 1}, {}, 0, 0),
    ("Scry the Soul", "5 4", {"Scry the Soul Hold": 3}, {}, 0, 0),
    ("Scry the Soul", "3 3", {"Scry the Soul Hold": 1}, {}, 0, 0),
    ("Scry the Soul", "2 3", {"Ongoing (Wits)": -1}, {}, 0, 0),
    ("A Thousand Cuts", "4 4", {}, {}, 0, 5),
    ("A Thousand Cuts", "3 3", {}, {}, 0, 2),
    ("A Thousand Cuts", "1 2", {}, {}, 2, 0),
    ("Blink", "4 4", {"Forward": 1, "Repositioning": 2}, {}, 0, 0),
    ("Blink", "3 3", {"Repositioning": 2}, {}, 0, 0),
    ("Hallucination", "5 5", {}, {"Distracted": 1}, 0, 0),
    ("Relentless Grasp", "1 2", {}, {"Advantage": 1}, 0, 0),
    ("Dread Gaze", "4 4", {}, {"Disadvantage": 1}, 0, 0),
]


@pytest.mark.parametrize(("name", "dice", "measure", "without", "held"), LASTING)
def test_a_power_changes_its_number_while_it_lasts(holding, name, dice, measure, without, held):
    never, during, ended = holding(name if dice else "Traversal"), holding(name), holding(name)
    if dice:
        during.play(f"ruby: power {name} dice {dice}")
        ended.play(f"ruby: power {name} dice {dice}")
    ended.play("end scene" if dice else f"remove ruby power {name}")
    assert [measure(game) for game in (never, during, ended)] == [without, held, without]


@pytest.mark.parametrize(("name", "dice", "offer", "measure", "line", "plain", "taken"), OFFERED)
def test_an_offered_effect_counts_when_it_is_named(holding, name, dice, offer, measure, line, plain, taken):
    for word, wanted in ((offer, taken), ("", plain)):
        game = holding(name)
        if dice:
            game.play(f"ruby: power {name} dice {dice}")
        assert measure(line.format(word))(game) == wanted


@pytest.mark.parametrize(("name", "dice", "hers", "his", "her_harm", "his_harm"), ROLLED)
def test_a_rolled_power_gives_what_its_tier_says(holding, name, dice, hers, his, her_harm, his_harm):
    game = holding(name)
    game.play("fight ruby=9 thug", f"ruby: power {name} on thug dice 6 {dice}")
    assert counted(game) == hers
    assert counted(game, "thug") == his
    assert [game.who(one).track().filled for one in ("ruby", "thug")] == [her_harm, his_harm]


def test_weaving_stops_shots_and_its_check_has_disadvantage(holding):
    game = holding("Weaving")
    assert "has Rapid Reflexes" in game.refusal("ruby: power weaving")
    game.play("add ruby power rapid reflexes", "ruby: power weaving dice 6 1")
    shot = harm("cop: attack ruby +7", "ruby")
    assert game.who("ruby").base("hunger") == 2
    assert shot(game) == (0, 0)
    game.play("ruby: power weaving off")
    assert shot(game) == (4, 0)


def test_a_hallucination_spoils_one_roll(holding):
    game = holding("Hallucination")
    game.play("ruby: power hallucination on johnny dice 6 5 5")
    assert [game.roll("johnny: +0 dice 3 3").successes for _ in range(2)] == [4, 6]


def has_a_number(row):
    tiers = (amounts for key, amounts in row.items() if key.startswith("on_"))
    return "effects" in row or "on" in row or any(amounts.keys() - {"complications"} for amounts in tiers)


def test_no_power_lacks_a_case_or_a_description():
    rows = SYSTEM.tables()["powers"].rows
    tried = {case[0] for case in (*LASTING, *OFFERED, *ROLLED)} | {"Weaving"}
    assert {row["name"] for row in rows if has_a_number(row)} == tried
    assert all(row["about"] for row in rows)


@pytest.mark.parametrize("key", ["stat = 'wits'", "stat = 'shadow or wits'", "pool = 'wits'"])
def test_a_sheets_own_power_can_roll_a_stat(make, key):
    game = make(ruby=f"{ELDER}\n[[powers]]\nname = 'Peek'\n{key}")
    assert game.play("ruby: power peek dice 6 3 3").rolls[1].roll.successes == 7
    assert game.play("ruby: power peek +blood dice 6 3 3").rolls[1].roll.successes == 8


def test_a_discipline_stands_for_its_one_power_or_that_of_a_level(holding):
    game = holding("Fleetness", "Traversal")
    game.play("ruby: power celerity")
    assert game.conditions("ruby") == ["Traversal"]
    game.play("add ruby power rush job")
    assert "power traversal or power rush job" in game.refusal("ruby: power celerity")
    game.play("ruby: power celerity 2 dice 6 5 5")
    assert "Rush Job" in game.conditions("ruby")
    assert "none is level 4" in game.refusal("ruby: power celerity 4")


def test_a_contested_power_has_its_tiers_too(holding):
    row = "[[powers]]\nname = 'Stare'\nuse = { pool = 'wits', against = 'resolve' }\non_success = { hold = 2 }"
    game = holding("Stare", pack=row)
    game.play("ruby: power stare on thug dice 5 5 1 1")
    assert counted(game) == {"Stare Hold": 2}


def test_an_opponents_power_keeps_its_name_and_lists_from_the_players(make):
    game = make(vera="hidden = false\nblood_potency = 3\npowers = [{ name = 'Scry the Soul' }]")
    game.play("vera: power scry on johnny dice 6 5 5", "vera: pick what is their mood")
    shown = str(game.shown("sam")) + str(game.sheet("vera", "sam"))
    game.play("vera: regain hold", "vera: spend 3 hold", "vera: power scry dice 6 5 5", "end scene")
    seen = game.log("sam") + shown
    assert "Scry" not in seen
    assert "mood" not in seen
