"""A chronicle's row changes the result, in every table that is not only for reference."""

import pytest

from gloaming.engine.model.gametime import HOUR
from gloaming.engine.systems.framework.tasks import all_tasks
from gloaming.engine.systems.nwod import SYSTEM
from support.nwod import SAM, SEEN, VAMPIRE, carrying, game, health, person

TOP = f"{SAM}\n{VAMPIRE}\nclan = 'Daeva'\nvirtue = 'Hope'\nvice = 'Envy'\nwillpower = 0\nvitae = 5"
ITEMS = "[[equipment]]\nname = 'Picks'\n[[derangements]]\nname = 'Phobia'\n[[rituals]]\nname = 'Rite'\n"
PLUS_ONE = "effects = [{ on = 'wits', dice = 1 }]"


def pool(table, entry):
    return entry.rolls[0].roll.pool.total


def marks(table, entry):
    return health(table, "guard")


def derangements(table, entry):
    return [item["name"] for item in table.who("mike").items("derangements")]


def rating(key, name="mike"):
    return lambda table, entry: table.who(name).rating(key)


def task(key):
    return lambda table, entry: getattr(all_tasks(table.view().play)[0], key)


def spent(table, entry):
    return table.who("mike").get("experience", "spent")


# The table, its row, the lines that are played, what is looked at, and what that becomes.
CHANGES = [
    ("actions", "name = 'jump'\npool = 'Wits + Firearms'", ["mike: jump"], pool, 4),
    ("armour", "name = 'Thick Clothing'\nballistic = 3", ["mike: attack guard"], pool, 3),
    ("armour", "name = 'Thick Clothing'\nbulletproof = true", ["mike: attack guard got 1"], marks, (1, 0, 0)),
    ("armour", "name = 'Thick Clothing'\ndefense = -1", ["say go"], rating("defense", "guard"), 1),
    ("armour", "name = 'Thick Clothing'\nspeed = -3", ["say go"], rating("speed", "guard"), 6),
    ("armour", "name = 'Thick Clothing'\nmin_strength = 3", ["guard: attack mike"], pool, -2),
    ("circumstances", "name = 'Head'\ndice = -1", ["mike: attack guard at head"], pool, 5),
    ("circumstances", "name = 'Knee'\ndice = -4\nrole = 'called shot'", ["mike: attack guard at knee"], pool, 2),
    ("circumstances", "name = 'Short Burst'\ntargets = 2", ["npc thug 3", "mike: burst guard thug"], pool, 5),
    ("clans", "name = 'Daeva'\ndisciplines = ['Auspex']", ["award 50", "raise mike auspex"], spent, 5),
    ("clans", f"name = 'Daeva'\n{PLUS_ONE}", ["mike: wits"], pool, 3),
    ("conditions", "name = 'Prone'\neffects = [{ on = 'wits', dice = 1 }]", ["mike: prone", "mike: wits"], pool, 3),
    ("derangements", "name = 'Phobia'\nsevere = 'Dread'", ["derange mike phobia"], derangements, ["Dread"]),
    ("derangements", f"name = 'Hysteria'\n{PLUS_ONE}", ["derange mike phobia", "mike: wits"], pool, 3),
    ("disciplines", "name = 'Celerity'\nuse.cost.vitae = 2", ["mike: quicken"], rating("vitae"), 3),
    ("electricity", "name = 'Minor'\ndamage = 1", ["shock guard minor"], marks, (1, 0, 0)),
    ("explosives", "name = 'Dynamite'\ndamage = 2", ["blast dynamite guard"], marks, (0, 1, 0)),
    ("explosives", "name = 'Dynamite'\narea = 9", ["blast dynamite guard distance 4"], marks, (0, 3, 0)),
    ("explosives", "name = 'Dynamite'\nthrowing = 3", ["mike: bomb dynamite guard"], pool, 4),
    ("extended", "name = 'Simple, relaxed'\nmeans = '8 successes'", ["mike: lift relaxed"], task("goal"), 8),
    (
        "extended",
        "name = 'Quick'\nmeans = 'A roll every 2 hours'",
        ["mike: undertake Door simple quick with wits"],
        task("interval"),
        2 * HOUR,
    ),
    ("fire", "name = 'Size: torch'\ndamage = 5", ["burn guard torch"], marks, (0, 5, 0)),
    ("fire", "name = 'Heat: candle'\ndamage = 1", ["burn guard torch"], marks, (0, 2, 0)),
    ("fire", "name = 'Heat: torch'\ndamage = 3", ["blast incendiary guard", "end turn"], marks, (1, 4, 0)),
    ("gear", "name = 'Picks'\nbonus = 3\naids = 'lift'", ["mike: lift"], pool, 7),
    ("gear", f"name = 'Picks'\n{PLUS_ONE}", ["mike: wits"], pool, 3),
    ("gear", "name = 'Bar'\nbonus = 3\naids = 'lift'", ["add mike gear bar", "mike: lift"], pool, 7),
    ("kinds", f"name = 'vampire'\n{PLUS_ONE}", ["mike: wits"], pool, 3),
    ("merits", f"name = 'Resources'\n{PLUS_ONE}", ["mike: wits"], pool, 3),
    ("poisons", "name = 'Bleach'\ntoxicity = 1", ["poison guard bleach unresisted"], marks, (0, 1, 0)),
    ("potency", "name = '1'\nvitae = 12", ["mike: feed 20"], rating("vitae"), 12),
    ("potency", "name = '1'\nfeeds_on = ['human']", ["mike: feed animal"], rating("vitae"), 5),
    ("potency", "name = '1'\na_turn = 2", ["mike: boost strength 2", "mike: strength"], pool, 6),
    ("power_levels", "name = 'Good'\ndice = 6", ["opponent trained Cop", "cop: wits"], pool, 6),
    ("powers", "name = 'Rite'\nuse.cost.vitae = 2", ["mike: power rite"], rating("vitae"), 3),
    ("prices", "name = 'Attribute'\nprice = '4 * level'", ["award 50", "raise mike wits"], spent, 12),
    ("provocations", "name = 'Insult'\nsuccesses = 4", ["mike: frenzy insult got 1"], task("goal"), 4),
    ("sins", "name = 'Petty Theft'\ndice = 1", ["mike: sin petty theft"], pool, 1),
    ("spheres", "name = 'Finance'\npool = 'Wits + Firearms'", ["mike: influence finance 5", "work fin"], pool, 5),
    ("templates", "name = 'Thug'\nsize = 7", ["spawn 1 thug"], rating("size", "thug1"), 7),
    ("vices", "name = 'Envy'\npoints = 2", ["mike: vice"], rating("willpower"), 2),
    ("virtues", "name = 'Hope'\npoints = 3", ["mike: virtue"], rating("willpower"), 3),
    ("weapons", "name = 'Small SMG'\ndamage = 4", ["mike: attack guard"], pool, 8),
]
# The rows that change only what is told: the table, its row, the lines that are played, and the words.
TOLD = [
    ("armour", "name = 'Plate'\ncost = 1", ["mike: afford plate"], "can afford"),
    ("explosives", "name = 'Dynamite'\narea = 9", ["blast dynamite guard"], "9 yards"),
    ("explosives", "name = 'Dynamite'\ncost = 1", ["mike: afford dynamite"], "can afford"),
    ("ladders", "name = 'Finance 5'\nbuys = 'A pony'", ["mike: influence finance 5", "work fin got 5"], "pony"),
    ("vices", "name = 'Envy'\nwhen = 'Sulk'", ["mike: vice"], "Sulk"),
    ("weapons", "name = 'Rifle'\ncost = 1", ["mike: afford rifle"], "can afford"),
]


def table_with(chronicle):
    more = carrying("Small SMG") + ITEMS
    mike = person(TOP, firearms=2, merits={"resources": 1}, disciplines={"celerity": 1}, more=more)
    return game(mike=mike, guard=person(SEEN, more=carrying(armour="Thick Clothing")), chronicle=chronicle)


@pytest.mark.parametrize(("name", "row", "lines", "look", "wanted"), CHANGES)
def test_a_chronicles_row_changes_the_result(name, row, lines, look, wanted):
    table = table_with(f"[[{name}]]\n{row}")
    assert look(table, table.play(*lines)) == wanted


@pytest.mark.parametrize(("name", "row", "lines", "words"), TOLD)
def test_a_chronicles_row_changes_what_is_told(name, row, lines, words):
    assert words in table_with(f"[[{name}]]\n{row}").play(*lines).text


def test_every_table_is_tried_above_or_is_for_reference():
    tables = SYSTEM.tables()
    tried = {case[0] for case in (*CHANGES, *TOLD)}
    assert {name for name in tables.names if not tables[name].is_reference} == tried


def test_a_bursts_rounds_come_from_its_row():
    table = table_with("[[circumstances]]\nname = 'Short Burst'\nrounds = 7")
    table.play("mike: burst guard")
    assert table.who("mike").item("weapons", "Small SMG")["fired"] == 7


def test_a_virtue_can_be_barred_from_fights():
    table = table_with("[[virtues]]\nname = 'Hope'\nin_fight = false")
    table.play("fight mike=5")
    assert "fight" in table.refusal("mike: virtue")


def test_a_pace_that_is_no_time_says_so():
    table = table_with("[[extended]]\nname = 'Quick'\nmeans = 'Soon'")
    assert "Write a time" in table.refusal("mike: undertake Door simple quick with wits")
