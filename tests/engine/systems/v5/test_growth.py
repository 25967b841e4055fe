import pytest

from gloaming.engine.model.rolls import Roll
from gloaming.engine.systems.v5 import SYSTEM
from support import Game


@pytest.mark.parametrize(
    ("clan", "key", "cost"),
    [
        ("Brujah", "strength", 15),
        ("Brujah", "brawl", 9),
        ("brujah", "potence", 15),
        ("Caitiff", "potence", 18),
        ("Ventrue", "potence", 21),
        ("Brujah", "blood_potency", 30),
        ("Brujah", "haven", 3),
    ],
)
def test_a_third_dot_has_its_price(clan, key, cost):
    who = Game("v5", mara=f'clan = "{clan}"\nadvantages = {{ haven = 2 }}').who("mara")
    assert SYSTEM.xp_cost(who, who.field(key), 3) == cost


def test_items_have_their_price_and_the_rest_has_none():
    who = Game("v5", mara="").who("mara")
    item = {"name": "Salt Circle", "level": 2}
    assert [SYSTEM.xp_item_cost(who, kind, item) for kind in ("rituals", "specialties", "powers")] == [6, 3, 0]
    assert SYSTEM.xp_cost(who, who.field("hunger"), 2) is None


def test_the_spread_counts_what_is_spent():
    dots = dict(strength=4, dexterity=3, stamina=3, wits=3, charisma=2, composure=2, resolve=2)  # noqa: C408
    game = Game("v5", mara="[attributes]\n" + "\n".join(f"{key} = {n}" for key, n in dots.items()))

    def attributes():
        return next(spread for spread in SYSTEM.spreads(game.who("mara")) if spread.title == "Attributes")

    assert not attributes().fits
    game.play("set mara manipulation 2")
    assert attributes().fits


@pytest.mark.parametrize("template", SYSTEM.tables({})["templates"].names)
def test_every_template_can_fight(template):
    game = Game("v5")
    attack, defence = game.events(
        Roll, f"spawn 2 {template}", f"fight {template}1=2 {template}2=1", f"attack {template}2"
    )
    assert attack.pool.role == "attack"
    assert "evade" in defence.pool.tags


def test_every_pool_and_condition_in_the_tables_is_known():
    play = Game("v5").view().play
    rows = [row for name in ("weapons", "powers", "approaches", "pressures") for row in play.tables[name].rows]
    for row in rows:
        for pool in filter(None, [row.get("pool"), row.get("resist"), *row.get("pools", ())]):
            assert len(play.request(None, pool).traits) == 2
        for name in filter(None, [row.get("condition"), row.get("effect")]):
            assert play.tables["conditions"].find(name)
