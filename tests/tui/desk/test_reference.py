"""The Reference puts rules into words, and says where each comes from."""

import pytest

from gloaming.engine.model.changes import Change
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.views.powers import row_workings
from support import Game
from support.app import Sitting

PACK = """
[[powers]]
name = "Zeal"
use = { lasts = "scene" }
effects = [{ on = "attack", dice = 2 }]

[[powers]]
name = "Zither"
about = "Music from nowhere."

[[merits]]
name = "Zest"
effects = [{ on = "roll", dice = "dots", offered = true }]

[[gear]]
name = "Zinc Vest"
effects = [{ on = "harm", side = "target", armour = 1 }]

[[conditions]]
name = "Zapped"
effects = [{ at = "turn_end", do = [{ harm = 1 }] }]

[[kinds]]
name = "Zealot"
pools = [{ name = "Fervour", most = 4 }]
effects = [{ on = "resist", dice = 1 }]
"""


def row(game, table, name, seat=""):
    pages = (one for one in game.view(seat).reference_tables() if one.key == table)
    return next(
        dict(zip(page.columns, cells, strict=True)) for page in pages for cells in page.rows if cells[0] == name
    )


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_packs_rows_are_in_words_and_name_their_pack(system):
    game = Game(system, pack=PACK, ada='player = "sam"')
    zeal = row(game, "powers", "Zeal", "sam")
    assert zeal["Effects"] == "while on: +2 on attack rolls"
    assert zeal["Played"] == "automatic"
    assert zeal["From"] == "pack test"
    assert "for the scene" in zeal["Use"]
    assert row(game, "powers", "Zither")["Played"] == "narrated"
    assert row(game, "powers", "Zither")["About"] == "Music from nowhere."
    assert row(game, "merits", "Zest")["Effects"] == "+dots on all rolls, if taken"
    assert row(game, "gear", "Zinc Vest")["Effects"] == "damage taken meets 1 armour"
    assert row(game, "conditions", "Zapped")["Modifies"] == "as each turn ends takes 1 damage"
    zealot = row(game, "kinds", "Zealot")
    assert zealot["Pools"] == "Fervour (4 at most)"
    assert zealot["Effects"] == "+1 on resist rolls"


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_stock_table_shows_an_effect_as_raw_data(system):
    tables = [table for table in Game(system).view().reference_tables() if table.key != "templates"]
    cells = [cell for table in tables for cells in table.rows for cell in cells]
    assert [cell for cell in cells if any(raw in cell for raw in ("dice: ", "stat: ", "side: ", "give: "))] == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_stock_power_can_be_put_into_words(system):
    play = Game(system).view().play
    unworded = [one for one in play.tables["powers"].rows if not row_workings(play, "powers", one).is_usable]
    assert [one["name"] for one in unworded if "use" in one or "effects" not in one] == []


@pytest.mark.parametrize(("system", "power"), [("v5", "Dread Gaze"), ("sundown", "Quickness")])
def test_a_power_that_its_system_plays_is_automatic(system, power):
    assert row(Game(system), "powers", power)["Played"] == "automatic"


def test_a_clan_has_its_effects_and_says_who_changed_it():
    game = Game("v5", chronicle='clans = [{ name = "Brujah", effects = [{ on = "brawl", dice = 1 }] }]')
    brujah = row(game, "clans", "Brujah")
    assert brujah["Effects"] == "+1 on brawl rolls"
    assert brujah["From"] == "stock, changed by the chronicle"
    assert row(game, "clans", "Ventrue")["From"] == ""


def test_a_table_that_no_rule_reads_says_so():
    game, table = next(
        (game, table) for game in map(Game, SYSTEMS) for table in game.view().reference_tables() if table.is_reference
    )
    assert "no rule reads this table" in Sitting(game).press("ctrl+r").type(table.title).text


def test_it_changes_while_it_is_open_when_a_pack_does():
    game = Game("v5", pack=PACK, ada='player = "sam"')
    sam = Sitting(game, "sam").press("ctrl+r").type("zinc")
    assert "◆ Zinc Vest" in sam.text
    effects = [{"on": "harm", "side": "target", "armour": 3}]
    game.table.record([Change("packs/test", ("gear", "#zincvest", "effects"), None, effects)], ["A pack changed"])
    assert "meets 3 armour" in sam.text


def test_a_player_cannot_open_the_form():
    sam = Sitting(Game("v5", ada='player = "sam"'), "sam").press("ctrl+r", "enter")
    assert [dialog.title for dialog in sam.workspace.dialogs] == ["Reference"]
    assert "define" not in sam.workspace.keymap.actions
