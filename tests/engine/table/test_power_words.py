"""What a preview, a sheet and a button say of powers and options."""

import pytest

from gloaming.engine.table.views.controls import controls
from gloaming.engine.table.views.drafts import Draft
from support import Game

GLARE = """
[[powers]]
name = "Glare"
about = "Mortals look away."
use = { cost = { rouse = 1 }, lasts = "scene" }

[[powers]]
name = "Brawn"
use = { cost = { rouse = 1 }, lasts = "scene" }
effects = [{ on = "strength", dice = 2 }, { on = "stamina", dice = 1 }]
"""


@pytest.mark.parametrize(("power", "does"), [("Glare", "Mortals look away"), ("Brawn", "+2 on strength rolls")])
def test_a_preview_whose_first_roll_only_pays_says_what_the_power_costs_and_does(power, does):
    game = Game("v5", pack=GLARE, mara=f'player = "sam"\npowers = [{{ name = "{power}" }}]')
    preview = game.view("sam").preview(f"power {power}")
    assert preview.pool.kind == "rouse"
    assert preview.text.startswith(f"{power}: 1 rouse")
    assert does in preview.text


def test_a_power_that_is_named_after_its_discipline_is_not_named_twice():
    game = Game("v20", teo="disciplines = { potence = 2, dominate = 1 }")
    rows = (row for band in game.view().sheet("teo").bands for block in band for row in block.rows)
    details = {row.label: row.details for row in rows if row.is_item}
    assert "Potence" not in details["Potence"]
    assert details["Command"].startswith("Dominate 1")


def test_an_option_that_is_short_for_a_trait_has_the_traits_name_on_its_button():
    labels = {option.name: option.label for option in controls(Game("v5").view(), Draft("3")).options}
    assert labels["bp"] == "blood potency"
