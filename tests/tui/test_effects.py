"""What effects look like at the table, and the keys that take, use and end them."""

from contextlib import closing

import pytest

from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.sheet.schema import Block
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.exports import sheet_text
from gloaming.engine.table.opening import open_table
from support import Game
from support.app import Sitting
from support.lines import sample_copy
from support.toy import MARA, toy_game

PACK = """
[[merits]]
name = "Looks"
effects = [{ on = "strength", dice = "dots", offered = true }]

[[gear]]
name = "Lucky Coin"
effects = [{ dice = 1, offered = true }]

[[gear]]
name = "Secret"
effects = [{ on = "dexterity", dice = 3, offered = true }]

[[powers]]
name = "Stone"
use = { cost = { blood = 1 }, lasts = "scene" }
effects = [{ stat = "stamina", add = 2 }, { stat = "dexterity", add = -1 }]

[[powers]]
name = "Glow"
obvious = true
use = { action = "free", lasts = "1 hour" }
effects = [{ on = "brawl", dice = "dexterity" }]

[[powers]]
name = "Glare"
use = { pool = "edge", against = "stamina" }
on.success = [{ give = "Dread", to = "target" }]

[[conditions]]
name = "Dread"
effects = [{ on = "brawl", dice = "-source.dexterity" }]

[[conditions]]
name = "Curse"
secret = true
effects = [{ stat = "strength", add = -1 }]
"""
ADEPT = """
kind = "vampire"
blood = 3
merits = { looks = 2 }
gear = [{ name = "Lucky Coin" }, { name = "Secret" }]
powers = [{ name = "Stone" }, { name = "Glare" }, { name = "Glow" }]
"""
SIZES = [(80, 24), (120, 40)]


@pytest.fixture
def game():
    game = toy_game(PACK, mara=MARA + ADEPT, rook="hidden = false\nattributes = { dexterity = 3 }" + ADEPT)
    schema = game.table.system.schema
    game.table.system.schema = schema.with_changes(layout=(*schema.layout, (Block("Powers", ("powers", "gear")),)))
    game.table.add_commands([])
    return game


def last_pool(game):
    return game.table.log.get(game.table.log.last_id).rolls[0].pool


def labels(pool):
    return [term.label for term in pool.terms]


@pytest.mark.parametrize("size", SIZES)
def test_offers_stand_under_the_line_with_what_each_gives(game, size):
    sam = Sitting(game, "sam", size).type("strength")
    assert sam.row_with("Take:").split() == ["^x", "Take:", "Looks", "+2", "Lucky", "Coin", "+1"]


def test_one_key_goes_through_the_offers_and_then_drops_them(game):
    sam = Sitting(game, "sam").type("strength # a door")
    lines = [sam.press("ctrl+x").line for _ in range(3)]
    assert lines == ["strength looks # a door", "strength lucky coin # a door", "strength # a door"]


def test_an_edit_keeps_an_offer_so_that_another_can_be_taken(game):
    Sitting(game, "sam").type("strength").press("ctrl+x", "space", "ctrl+x", "enter")
    assert labels(last_pool(game)) == ["Strength", "Looks", "Lucky Coin"]


@pytest.mark.parametrize("typed", ["strength ", "strength loo"])
def test_tab_completes_an_offer(game, typed):
    assert Sitting(game, "sam").type(typed).press("tab").line == "strength looks"


def test_an_offer_is_taken_with_a_click(game):
    assert Sitting(game, "sam").type("strength").click("Lucky Coin").line == "strength lucky coin "


def test_an_offer_whose_name_means_something_else_is_quoted(game):
    Sitting(game, "sam").type("dexterity").press("ctrl+x", "ctrl+x", "enter")
    assert labels(last_pool(game)) == ["Dexterity", "Secret"]


def test_the_key_says_when_nothing_is_offered(game):
    assert "No effect is offered" in Sitting(game, "kit").type("strength").press("ctrl+x").text


def test_an_offer_is_taken_while_aiming(game):
    game.play("fight mara=2 rook=1")
    Sitting(game, "sam").press("escape", "a", "ctrl+x", "enter")
    assert "Looks" in labels(last_pool(game))


def test_offers_that_do_not_fit_are_counted_and_each_can_be_reached():
    names = [f"Charm of the {word}" for word in ("north", "south", "east", "west", "deep", "sky")]
    gear = ", ".join(f'{{ name = "{name}", effects = [{{ dice = 1, offered = true }}] }}' for name in names)
    sam = Sitting(toy_game(mara=f"{MARA}\ngear = [{gear}]"), "sam", (80, 24)).type("strength")
    assert sam.row_with("Take:").endswith("4 more")
    assert "✓ Charm of the sky" in sam.press(*["ctrl+x"] * 6).text


def test_the_sum_of_a_long_pool_stays_in_sight():
    gear = ", ".join(f'{{ name = "Lucky charm {word}", effects = [{{ dice = 1 }}] }}' for word in "abcdefghijklmnop")
    assert "= 18 dice" in Sitting(toy_game(mara=f"{MARA}\ngear = [{gear}]"), "sam", (80, 24)).type("strength").text


def test_the_odds_chart_has_each_offer_as_a_what_if_and_takes_one(game):
    sam = Sitting(game, "sam").type("strength").press("f10")
    assert "94% +19" in next(row for row in sam.text.splitlines() if "Looks  " in row)
    assert sam.press("ctrl+x", "enter").line == "strength looks"


@pytest.mark.parametrize("seat", ["sam", ""])
def test_a_called_roll_shows_its_offers_and_is_answered_with_one(game, seat):
    game.play("ask mara strength")
    sitting = Sitting(game, seat, (80, 24)).press("tab")
    assert "Looks +2" in sitting.row_with("Take:")
    sitting.press("ctrl+x", "enter")
    assert labels(last_pool(game)) == ["Strength", "Looks"]
    assert game.shown()["prompts"] == []


def test_a_power_that_is_on_shows_with_what_ends_it(game):
    game.play("mara: power stone", "mara: power glow")
    sam = Sitting(game, "sam")
    assert "Stamina +2, Dexterity −1; ends: the end of the" in sam.row_with("◈ Stone  S")
    assert [row[1:19].split() for row in sam.text.splitlines() if row[1:2] == "◈"] == [
        ["◈", "Stone", "scene"],
        ["◈", "Glow", "to", "21:00"],
    ]
    game.play("fight mara=2 rook=1")
    assert "◈ Stone (scene)" in sam.press("f3").text
    assert "ends: Day 1 21:00" in sam.text


@pytest.mark.parametrize("screen", ["f2", "f3", "f4"])
def test_one_key_ends_it_on_any_screen(game, screen):
    game.play("condition mara pinned", "mara: power stone", "fight mara=2 rook=1")
    Sitting(game, "sam").press(screen, "escape", "0", "enter")
    assert game.conditions("mara") == ["Pinned"]


def test_a_player_is_offered_only_their_own_to_end(game):
    game.play("rook: power glow", "everywhere pinned")
    assert "no power switched on" in Sitting(game, "sam").press("escape", "0").text


def test_the_scenes_conditions_are_in_sight_and_the_storyteller_lifts_one(game):
    game.play('everywhere "Downpour" mod -1 on physical')
    assert "Downpour −1 on physical rolls" in Sitting(game, "sam", (80, 24)).row_with("≈ Everywhere")
    (held,) = game.shown("sam")["conditions"]
    assert held["name"] == "Downpour"
    assert held["modifies"] == "−1 on physical rolls"
    Sitting(game).press("escape", "0").type("down").press("enter")
    assert game.shown()["conditions"] == []


def test_a_changed_rating_shows_its_own_dots_and_the_change(game):
    game.play("mara: power stone")
    sam = Sitting(game, "sam", (160, 50))
    assert "Stamina" in sam.row_with("●●⊕⊕○")
    assert "Dexterity" in sam.row_with("●⊖○○○")
    for change in ("2 + 2 Stone", "2 − 1 Stone", "5 + 2 Stone"):
        assert change in sam.text


def test_plus_raises_the_sheets_own_rating(game):
    game.play("mara: power stone")
    Sitting(game, "sam").press("escape", "j", "+")
    assert game.who("mara").base("stamina") == 3


def test_the_json_has_own_ratings_and_derived_values_with_their_effects(game):
    game.play("mara: power stone")
    sheet = game.sheet("mara")
    assert sheet["attributes"]["stamina"] == 2
    assert sheet["health"]["boxes"] == 7
    assert sheet["changed"]["stamina"] == {"own": 2, "value": 4, "terms": [{"label": "Stone", "value": 2}]}
    assert sheet["changed"]["health.boxes"]["own"] == 5
    assert sheet["conditions"][0]["power"] is True


def test_a_derived_number_names_the_effect_behind_it_and_never_keeps_it():
    game = Game("nwod", pack=PACK, ada='player = "sam"')
    game.play("condition ada curse")
    assert game.sheet("ada")["changed"]["speed"] == {"own": 7, "value": 6, "terms": [{"label": "Curse", "value": -1}]}
    game.play("set ada speed +1", "clear ada curse")
    assert game.who("ada").rating("speed") == 8


@pytest.mark.parametrize(("typed", "meant"), [("power Glaer", "Glare"), ("merit Loks 2", "Looks")])
def test_a_misspelt_name_is_pointed_out_as_it_is_added(game, typed, meant):
    assert f"Did you mean {meant}?" in Sitting(game, "kit").enter(f"add ines {typed}").text


def test_tab_completes_a_merit_from_the_table(game):
    assert Sitting(game, "kit").type("add ines merit loo").press("tab").line == "add ines merit looks"


def test_powers_merits_and_gear_say_what_they_do(game):
    text = Sitting(game, "sam", (160, 60)).text
    assert "Stone  1 blood · for the scene · while on: Stamina +2; Dexterity −1" in text
    assert "Edge against Stamina · success: the target gains Dread" in text
    assert "+2 on strength rolls, if taken" in text
    assert "Lucky Coin  +1 on all rolls, if taken" in text


@pytest.mark.parametrize("html", [False, True])
def test_an_export_shows_the_same(game, html):
    game.play("mara: power stone")
    text = sheet_text(game.view("sam"), "mara", html=html)
    for words in ("Switched on", "ends: the end of the scene", "2 + 2 Stone", "+2 on strength rolls", "(on)"):
        assert words in text
    assert ("dot added" if html else "●●⊕⊕○ 4") in text


def test_enter_on_a_power_switches_it_on_and_off(game):
    sam = Sitting(game, "sam", (120, 60)).press("escape").click("Stone")
    assert "Enter Use" in sam.text
    sam.press("enter")
    assert game.conditions("mara") == ["Stone"]
    assert game.who("mara").rating("blood") == 2
    assert "Enter Switch off" in sam.text
    sam.press("enter")
    assert game.conditions("mara") == []


def test_enter_on_a_power_asks_for_its_target_among_those_in_sight(game):
    sam = Sitting(game, "sam", (120, 60)).click("Glare").press("enter")
    assert "Glare on whom?" in sam.text
    assert "Victor" not in sam.text
    assert sam.press("enter").line == 'mara: power "Glare" on rook '
    sam.press("enter")
    assert last_pool(game).at == "rook"


def test_nothing_of_an_opponents_secret_conditions_reaches_a_player(game):
    game.play("rook: power stone", "rook: power glow", "condition rook curse", "fight rook=2 mara=1")
    game.play("remove mara power stone")
    seen = [game.sheet("rook", "sam"), game.shown("sam"), sheet_text(game.view("sam"), "rook", html=True)]
    sam = Sitting(game, "sam").press("escape")
    seen += [sam.press(*keys).text for keys in (["f3"], ["0", "escape"], ["f2", "tab", "tab"])]
    assert "◈ Glow  +dexterity on brawl rolls" in sam.text
    for secret in ("Curse", "◈ Stone", "Stamina +2", "+2 on brawl"):
        assert secret not in str(seen)
    assert "Stone" not in str(seen[:3])
    assert "Curse ◎" in Sitting(game).text


def test_a_condition_does_not_tell_the_rating_of_the_opponent_who_gave_it(game):
    game.play("rook: power glare on mara got 3 got 0")
    assert game.view("sam").row("mara").conditions[0].modifies == "−the giver's dexterity on brawl rolls"


def test_the_words_follow_the_sheet_that_they_read(game):
    game.play("mara: power glow")
    assert game.view().row("mara").conditions[0].modifies == "+2 on brawl rolls"
    game.play('everywhere "Fog"', "set mara dexterity 4")
    assert game.view().row("mara").conditions[0].modifies == "+4 on brawl rolls"


def test_every_power_on_a_sample_can_be_used_from_its_row(tmp_path):
    rows = []
    for system in SYSTEMS:
        with closing(open_table(sample_copy(system, tmp_path / system))) as table:
            view = table.view(STORYTELLER)
            sheets = (view.sheet(who) for who in view.cast)
            own = [row for sheet in sheets for band in sheet.bands for block in band for row in block.rows if row.use]
            assert own, system
            rows += [(row.label, preview.text) for row in own if (preview := view.preview(row.use)).error == "wrong"]
    # A power's own rules may refuse it, and then name it.
    assert [text for label, text in rows if not text.startswith(label)] == []


MAGE = """
[[kinds]]
name = "Seer"
like = "vampire"
traits = [{ name = "Vision", default = 2 }]
pools = [{ name = "Mist", most = 4 }]
tracks = [{ name = "Strain", boxes = 3 }]

[[powers]]
name = "Gaze"
use = { cost = { mist = 1 }, lasts = "scene" }
effects = [{ stat = "vision", add = 1 }]
"""


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_packs_kind_has_its_own_parts_on_every_screen(system):
    game = Game(system, pack=MAGE, ada='player = "sam"\nkind = "seer"\npowers = [{ name = "Gaze" }]', bo="")
    sam = Sitting(game, "sam", (140, 90)).click("Gaze").press("enter")
    assert "Vision" in sam.row_with("●●⊕○○")
    assert "■■■□" in sam.row_with("Mist ·")
    assert "Strain" in sam.text
    game.play("fight ada=2 bo=1")
    assert "Mist" in sam.press("f3").text
    assert "Seer" in Sitting(game).press("ctrl+n").type("Cy").press("enter").text
