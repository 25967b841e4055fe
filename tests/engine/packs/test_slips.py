"""Nothing in a row is passed over in silence."""

import random
import subprocess
import sys
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gloaming.engine.effects.kind_reading import PART_KEYS
from gloaming.engine.effects.reading import ACTIVITY_KEYS, EFFECT_KEYS, STEP_KEYS
from gloaming.engine.model.documents import pruned
from gloaming.engine.model.rolls import taken_tag
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems import SYSTEMS, load_system
from gloaming.engine.table.row_check import RowChecker, row_slips, words_of_rules
from gloaming.engine.table.rule_problems import MOST_IN_A_FILE
from gloaming.engine.table.shapes import SystemReader
from support import Game
from support.lines import attempt, random_line, sample_in_memory

every_system = pytest.mark.parametrize("system", SYSTEMS)
# Marks that the rules leave on a pool for themselves, and that are no word for an effect.
FOR_THE_RULES = (taken_tag(""), "paid", "swayed_by_")


def slips(table, row, system="v5"):
    opened = Game(system, pack=f"[[{table}]]\nname = 'Test'\n{row}").table
    return row_slips(opened.system, opened.tables, opened.catalogue, table, {"name": "Test", **tomllib.loads(row)})


@pytest.mark.parametrize(
    ("effect", "key", "words"),
    [
        ("on = 'phisical', dice = 1", "on", "Did you mean physical"),
        ("on = 'empathy', dice = 1", "on", "Did you mean insight"),
        ("dice = 'celerty'", "dice", "Did you mean celerity"),
        ("dice = 'target.wts'", "dice", "Did you mean wits"),
        ("dice = 'health.fild'", "dice", "Did you mean health.filled"),
        ("dice = 'clan'", "dice", "no number"),
        ("dice = 'margin'", "dice", "always 0"),
        ("dice = 1, when = ['soshal']", "when", "Did you mean social"),
        ("dice = 1, when = ['target mortel']", "when", "Did you mean mortal"),
        ("dice = 1, when = ['has Pron']", "when", "Did you mean Prone"),
        ("dice = 1, when = ['prone']", "when", "has prone"),
        ("dice = 1, when = ['with knif']", "when", "Did you mean knife"),
        ("dice = 1, when = ['rule entered_die']", "when", "Did you mean entered_dice"),
        ("dice = 1, when = ['clan is Bruja']", "when", "Did you mean Brujah"),
        ("dice = 1, when = ['hungr > 3']", "when", "Did you mean hunger"),
        ("option = 'serge'", "option", "Did you mean surge"),
        ("stat = 'stamna', add = 1", "stat", "Did you mean stamina"),
        ("stat = 'health', add = 1", "stat", "Did you mean health.boxes"),
        ("stat = 'wits', add = 1, when = ['attack']", "when", "never there"),
        ("stat = 'wits', add = 'target.wits'", "add", "always 0"),
        ("on = 'harm', becomes = 'agravated'", "becomes", "Did you mean aggravated"),
        ("on = 'harm', add = 1, when = ['bulet']", "when", "Did you mean bullet"),
        ("prevents = ['atack']", "prevents", "Did you mean attack"),
        ("grants = 'clawz'", "grants", "claws"),
        ("ignore = 'darknes'", "ignore", "Did you mean darkness"),
        ("at = 'turn ends', do = [{ heal = 1 }]", "at", "Did you mean turn_end"),
        ("at = 'turn end', do = [{ heal = 1, to = 'target' }]", "do", "never taken"),
        ("at = 'hit', do = [{ give = 'Stuned' }]", "do", "Did you mean Stunned"),
        ("at = 'hit', do = [{ end = 'Stuned' }]", "do", "Did you mean Stunned"),
        ("at = 'hit', do = [{ harm = 1, type = 'lethal' }]", "do", "no type of damage on Health"),
        ("at = 'hit', do = [{ harm = 1, track = 'wilpower' }]", "do", "Did you mean willpower"),
        ("at = 'hit', do = [{ harm = 1, tags = ['firre'] }]", "do", "Did you mean fire"),
        ("at = 'hit', do = [{ change = 'hungr' }]", "do", "Did you mean hunger"),
        ("at = 'hit', do = [{ spend = 'rowse' }]", "do", "Did you mean rouse"),
        ("at = 'hit', do = [{ test = 'sanity' }]", "do", "no test of v5"),
        ("at = 'hit', do = [{ give = 'Prone', times = 2 }]", "do", "without it"),
        ("dice = 1, side = 'target', offered = true", None, "never applies"),
        ("ignore = 'darkness', side = 'target'", None, "own side"),
        ("at = 'hit', every = '1 hour', do = [{ heal = 1 }]", None, "“every” has no effect"),
        ("dice = 1, uses = true", None, "no effect"),
        ("on = 'harm', add = 1, floor = 1", None, "without it"),
    ],
)
def test_a_slip_in_an_effect_is_named_with_its_place(effect, key, words):
    (slip,) = slips("gear", f"effects = [{{ dice = 1 }}, {{ {effect} }}]")
    assert slip.path[:3] == (("effects", 1, key) if key else ("effects", 1))
    assert words in slip.message


@pytest.mark.parametrize(
    ("table", "row", "words"),
    [
        ("powers", "use = { cost = { rowse = 1 } }", "Did you mean rouse"),
        ("powers", "use = { action = 'majr' }", "Did you mean major"),
        ("powers", "use = { pool = 'wits + ocult' }", "Did you mean occult"),
        ("powers", "use = { pool = 'wits', against = 'reslve' }", "Did you mean resolve"),
        ("powers", "use = { times = 2 }", "without “lasts”"),
        ("powers", "use = 'at will'", "table in braces"),
        ("powers", "on.sucess = [{ heal = 1 }]", "Did you mean success"),
        ("powers", "condition = 'Stuned'", "Did you mean Stunned"),
        ("powers", "pool = 'wits'\ncost = '1 rouse, 2 wilpower'", "Did you mean willpower"),
        ("powers", "use = { cost = { rouse = 1 } }\neffects = [{ dice = 1 }]", "Nothing switches these effects on"),
        ("powers", "ended_by = ['attack']", "unless “use” has “lasts”"),
        ("powers", "use = { lasts = 'scene' }\nobvious = 'yes'", "true or false"),
        ("powers", "efects = [{ dice = 1 }]", "Did you mean effects"),
        ("powers", "dice = 2", "Put it in: effects"),
        ("conditions", "ended_by = ['atack']", "Did you mean attack"),
        ("conditions", "prevents = ['damage']", "no command of a character"),
        ("conditions", "ends_when = ['hunger >']", "stops short"),
        ("conditions", "modifiers = [{ on = 'all', dice = 1, unles = 'social' }]", "“unles” is no key"),
        ("conditions", "use = { lasts = 'scene' }", "No sheet takes its “use”"),
        ("feeding", "effects = [{ dice = 1 }]", "No sheet takes its “effects”"),
        ("weapons", "tags = ['silvr']", "Did you mean silver"),
        ("kinds", "like = 'vampyr'", "Did you mean vampire"),
        ("kinds", "pools = ['Willpower']", "Give it another name"),
        ("kinds", "pools = ['Hunger']", "has Hunger already"),
        ("kinds", "pools = [{ name = 'Mana', most = 'wts' }]", "Did you mean wits"),
        ("kinds", "pools = [{ name = 'Mana', most = 3, start = 4 }]", "above its most"),
        ("kinds", "traits = [{ name = 'Sight', defualt = 1 }]", "Did you mean default"),
        ("kinds", "traits = [{ most = 1 }]", "needs a name"),
        ("kinds", "traits = [{ name = 'Wits', most = 9 }]", "system's own"),
        ("kinds", "trakcs = ['Doom']", "Did you mean tracks"),
        ("prices", "buys = ['atributes']\nprice = 3", "Did you mean attributes"),
        ("prices", "buys = ['attributes']\nprice = 'levl * 3'", "Did you mean level"),
        ("prices", "price = 3", "needs “buys”"),
        ("templates", "gear = [{ name = 'Hat', effects = [{ on = 'atack', dice = 1 }] }]", "Did you mean attack"),
    ],
)
def test_a_slip_in_a_row_is_named(table, row, words):
    (slip,) = slips(table, row)
    assert words in slip.message


def test_what_a_system_lacks_is_named_with_the_reason():
    assert "tiers" in slips("gear", "effects = [{ difficulty = 1 }]", "coterie")[0].message
    assert "nobody wakes" in slips("gear", "effects = [{ at = 'waking', do = [{ heal = 1 }] }]", "sundown")[0].message


def test_a_row_in_a_table_for_looking_up_is_said_to_change_no_rule():
    assert "changes no rule" in slips("auras", "looks = 'grey'", "nwod")[0].message


def test_the_words_that_a_chronicle_adds_are_no_slips(chronicle):
    pack = """
    kinds = [{ name = "Seer", traits = [{ name = "Sight", group = "arts" }], pools = ["Mana"] }]
    actions = [{ name = "juggle", pool = "dexterity + athletics" }]
    conditions = [{ name = "Fog", effects = [{ dice = -1, group = "murk" }] }]
    merits = [{ name = "Keen", effects = [{ on = "omen|arts|juggle", dice = "sight + keen + herd" }] }]
    [[powers]]
    name = "Foretell"
    use = { cost = { mana = 1 }, pool = "sight + herd", tags = ["omen"], lasts = "scene" }
    effects = [{ ignore = ["murk", "Fog"], when = ["seer", "has Lucky Coin"] }]
    """
    night = chronicle("nwod").write("packs/seers.toml", pack)
    assert {problem.message.split("“")[2].split("”")[0] for problem in night.check()} == {"herd", "Lucky Coin"}
    assert night.write("characters/a.toml", "name = 'A'\ngear = ['Lucky Coin']\nmerits = { herd = 1 }").check() == []


WET = "\n[[conditions]]\nName = 'Wet'\neffects = [\n  { dice = 1 },\n  { on = 'phisical', dice = -1 },\n]\n"


@pytest.mark.parametrize(
    ("file", "heading", "line"),
    [
        ("chronicle.toml", "", 7),
        ("packs/rain.toml", "", 6),
        ("table.toml", "", 6),
        ("characters/a.toml", "name = 'A'", 6),
    ],
)
def test_a_slip_has_its_file_line_and_row_in_check_and_in_the_app_until_it_is_mended(chronicle, file, heading, line):
    night = chronicle().open()
    night.write(file, heading + WET).table.poll()
    (problem,) = night.table.problems
    assert str(problem) == f"{file}:{line}: conditions “Wet”: “phisical” is no selector. Did you mean physical?"
    assert problem.warning
    assert night.check() == [problem]
    night.write(file, heading + WET.replace("phisical", "physical")).table.poll()
    assert night.table.problems == []


def test_an_unknown_list_in_the_chronicle_is_named_but_a_remark_is_not(chronicle):
    (problem,) = chronicle().write("chronicle.toml", "author = 'Sam'\n[[spells]]\nname = 'Glare'").check()
    assert problem.line == 3
    assert "“spells” is no list of v5" in problem.message


def test_a_sheet_that_misspells_a_row_is_told(chronicle):
    rows = "".join(f"[[{table}]]\nname = 'Bone Ring'\neffects = [{{ dice = 1 }}]\n" for table in ("gear", "merits"))
    night = chronicle().write("packs/relics.toml", rows)
    night.write("characters/a.toml", "name = 'A'\ngear = ['Bone Rign', 'Rope']\nmerits = ['Bone Rng']")
    problems = night.check()
    assert [one.line for one in problems] == [2, 3]
    assert all("Did you mean Bone Ring" in one.message for one in problems)


def test_a_file_of_nothing_but_slips_is_cut_short(chronicle):
    rows = "".join(f"[[gear]]\nname = 'g{n}'\neffects = [{{ on = 'x{n}', dice = 1 }}]\n" for n in range(900))
    problems = chronicle().write("packs/junk.toml", rows).check()
    assert len(problems) == MOST_IN_A_FILE + 1
    assert "stopped here" in problems[-1].message


def test_a_chronicle_with_no_rules_of_its_own_loads_no_check(chronicle):
    night = chronicle().write("characters/a.toml", "name = 'A'\nconditions = ['Prone']\ngear = ['Rope']")
    script = "import sys\nfrom gloaming.engine.table.opening import open_table\n"
    script += "open_table(sys.argv[1]).problems\nprint(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script, night.path], capture_output=True, text=True, check=True)
    assert {"gloaming.engine.table.row_check", "gloaming.engine.effects.kinds"}.isdisjoint(loaded.stdout.split())


KEYS = sorted(
    {key for keys in (*EFFECT_KEYS.values(), *STEP_KEYS.values(), *PART_KEYS.values(), ACTIVITY_KEYS) for key in keys}
    | {"do", "success", "rouse"}
)
WORDS = ["wits", "harm", "scene", "hit", "target", "Prone", "mana", "mana.max", "health.boxes", "1 +", "", "\x1b[2J"]
VALUES = st.recursive(
    st.sampled_from(WORDS) | st.integers(-3, 200) | st.booleans() | st.floats(allow_nan=False) | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4),
    max_leaves=8,
)
ROW_KEYS = "effects modifiers prevents use on ended_by ends_when group cost pool level like traits pools tracks tags"


@settings(max_examples=150)
@given(
    st.sampled_from(list(SYSTEMS)),
    st.sampled_from(["powers", "gear", "merits", "conditions", "kinds"]),
    st.dictionaries(st.sampled_from(ROW_KEYS.split()), VALUES, max_size=4),
)
def test_any_row_is_checked_and_played_with_no_crash(system, table, row):
    pack = SystemReader(load_system(system))("packs/test", {table: [{"name": "Odd", **row}]}).doc
    holds = {"kinds": "kind = 'odd'", "merits": ""}.get(table, f"{table} = [{{ name = 'Odd' }}]")
    game = Game(system, ann=holds, bob="")
    game.table.store.state = {**game.table.state, "packs/test": pruned(pack)}
    opened = game.table
    found = row_slips(opened.system, opened.tables, opened.catalogue, table, pack[table][0])
    assert not any("\x1b" in slip.message for slip in found)
    for line in ("add ann merit Odd", "ann: power odd on bob", "ann: attack bob", "end scene", "pass 1 hour"):
        attempt(opened, STORYTELLER, line)
    assert game.view().sheet("ann").bands


@every_system
def test_no_stock_row_has_a_slip(system):
    table = Game(system).table
    checker, tables = RowChecker(table.system, table.tables, table.catalogue), table.tables
    rows = [(name, row) for name in tables.names if not tables[name].is_reference for row in tables[name].rows]
    assert [(name, row["name"], slip) for name, row in rows for slip in checker.of_row(name, row)] == []


@every_system
def test_every_tag_that_a_roll_has_in_random_play_is_in_the_lexicon(system, tmp_path):
    seen = set()
    for seed in range(3):
        table, rng = sample_in_memory(system, tmp_path / str(seed)), random.Random(seed)
        for _ in range(400):
            attempt(table, STORYTELLER, random_line(rng, table.view(STORYTELLER)))
        rolls = [roll for entry in table.log.forwards() for roll in entry.rolls if roll.pool.who_id]
        traits = {term.role for roll in rolls for term in roll.pool.terms if term.trait}
        seen |= {tag.removeprefix("when ") for roll in rolls for tag in roll.pool.tags} - traits
    words = words_of_rules(table.system, table.tables, table.catalogue)
    assert "attack" in seen
    assert {tag for tag in seen - {*words.rolls, *words.own_roll_tags} if not tag.startswith(FOR_THE_RULES)} == set()
