import copy

import pytest

from gloaming.engine.model.errors import Refusal
from gloaming.engine.sheet.reading import Reading
from gloaming.engine.sheet.reading_sheets import sheet_shape
from gloaming.engine.systems.v5 import SYSTEM

PROGENY = {
    "name": "Odile",
    "clan": "Toreador",
    "sect": "Anarch",
    "attributes": {"strength": 1, "stamina": 2, "composure": 3, "resolve": 2},
    "skills": {"animal ken": 2, "craft": 3, "brawl": 0, "juggling": 1},
    "skillSpecialties": [{"skill": "craft", "name": "Glass"}],
    "predatorType": {
        "name": "Siren",
        "pickedSpecialties": [{"skill": "animal ken", "name": "Cats"}],
        "pickedMeritsAndFlaws": [{"name": "Enemy", "level": 1, "type": "flaw"}],
    },
    "disciplines": [
        {"name": "Glance", "discipline": "presence", "level": 1, "dicePool": "Charisma + Presence", "rouseChecks": 0},
        {"name": "Sting", "discipline": "blood sorcery", "level": 2, "dicePool": "varies", "rouseChecks": 1},
    ],
    "rituals": [{"name": "Red Thread", "level": 1}],
    "merits": [{"name": "Haven", "level": 2}],
    "touchstones": [{"name": "Bram", "description": "A glazier", "conviction": "Mend what you break"}],
    "bloodPotency": 1,
    "generation": 12,
    "maxHealth": 0,
    "willpower": 7,
    "humanity": 6,
    "experience": 15,
    "ephemeral": {"hunger": 3, "superficialDamage": 2, "aggravatedWillpowerDamage": 1, "experienceSpent": 4},
}
BLOCK = {
    "attributes": {"stamina": {"value": 3}, "wits": {"value": "4"}},
    "skills": {"animalken": {"value": 2, "bonuses": [{"source": "Rats", "value": 1}]}},
    "disciplines": {"sorcery": {"value": 2}, "alchemy": {"value": 0}, "rituals": {"value": 1}},
    "health": {"max": 6, "superficial": 1, "aggravated": 0, "value": 2},
    "willpower": {"max": 5, "superficial": 0, "aggravated": 2},
    "hunger": {"value": 0},
    "humanity": {"value": 5, "stains": 1},
    "blood": {"potency": 2, "generation": ""},
    "headers": {"generation": "11th", "touchstones": "<p>Ida &amp; Co</p><p>Ned</p>", "tenets": "<p>No fire</p>"},
    "notes": "<p>Owes <b>everyone</b></p>",
    "experiences": [{"value": 10}, {"value": -3}],
}
ACTOR = {
    "name": "Corvin",
    "type": "vampire",
    "system": BLOCK,
    "items": [
        {"type": "clan", "name": "Tremere", "system": {"bane": "<p>Weak bonds</p>"}},
        {"type": "predatorType", "name": "Bagger"},
        {
            "type": "power",
            "name": "Sting",
            "system": {"discipline": "sorcery", "level": 2, "cost": 1, "dicepool": {"a": {"path": "attributes.wits"}}},
        },
        {"type": "feature", "name": "Stalker", "system": {"featuretype": "flaw", "points": 2}},
        {"type": "condition", "name": "Blinded", "system": {}},
        {"type": "resonance", "name": "Choleric"},
    ],
}


def test_a_progeny_save_keeps_its_traits_and_tracks():
    source, sheet, unmapped = SYSTEM.read_foreign(PROGENY)
    assert (source, unmapped) == ("Progeny", ("Skills: juggling 1", "Sect: Anarch"))
    assert sheet["skills"] == {"animal_ken": 2, "craft": 3}
    assert sheet["specialties"] == {"craft": ["Glass"], "animal_ken": ["Cats"]}
    assert sheet["disciplines"] == {"presence": 1, "blood_sorcery": 2}
    assert [power.get("pool") for power in sheet["powers"]] == ["charisma + presence", None]
    assert (sheet["health"], sheet["willpower"]) == ({"superficial": 2}, {"boxes": 7, "aggravated": 1})
    assert (sheet["advantages"], sheet["flaws"]) == ({"haven": 2}, {"enemy": 1})
    assert (sheet["hunger"], sheet["humanity"], sheet["experience"]) == (3, 6, {"earned": 15, "spent": 4})
    assert sheet["convictions"] == [{"name": "Mend what you break"}]


def test_a_foundry_actor_keeps_its_traits_items_and_plain_text():
    _, sheet, unmapped = SYSTEM.read_foreign(ACTOR)
    assert unmapped == ("Resonance: Choleric", "Tenets: No fire")
    assert (sheet["attributes"], sheet["disciplines"]) == ({"stamina": 3, "wits": 4}, {"blood_sorcery": 2})
    assert (sheet["health"], sheet["willpower"]) == ({"superficial": 1}, {"boxes": 5, "aggravated": 2})
    assert [sheet[key] for key in ("hunger", "generation", "clan", "bane")] == [0, 11, "Tremere", "Weak bonds"]
    assert sheet["powers"] == [{"name": "Sting", "discipline": "Blood Sorcery", "level": 2, "rouse": 1, "pool": "wits"}]
    assert (sheet["notes"], sheet["touchstones"]) == ("Owes everyone", [{"name": "Ida & Co"}, {"name": "Ned"}])
    assert (sheet["experience"], sheet["flaws"]) == ({"earned": 10, "spent": 3}, {"stalker": 2})


@pytest.mark.parametrize("data", [BLOCK, {"name": "Corvin", "system": BLOCK}])
def test_an_actors_system_block_is_enough(data):
    assert SYSTEM.read_foreign(data).sheet["specialties"] == {"animal_ken": ["Rats"]}


def test_a_foundry_opponent_has_one_pool():
    pools = {"physical": {"value": 5}, "social": {"value": 3}}
    sheet = SYSTEM.read_foreign({**ACTOR, "type": "spc", "system": {**BLOCK, "standarddicepools": pools}}).sheet
    assert (sheet["kind"], sheet["pool"], "hunger" in sheet) == ("mortal", 5, False)


def test_other_games_are_not_taken():
    assert SYSTEM.read_foreign({"system": {"attributes": {}, "abilities": {}}}) is None
    assert SYSTEM.read_foreign({**ACTOR, "_stats": {"systemId": "worldofdarkness"}}) is None
    with pytest.raises(Refusal, match="werewolf"):
        SYSTEM.read_foreign({**ACTOR, "type": "werewolf"})


def places(value, path=()):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield (*path, key)
        yield from places(inner, (*path, key))


@pytest.mark.parametrize("data", [PROGENY, ACTOR], ids=["progeny", "foundry"])
@pytest.mark.parametrize("wrong", [None, "?", -7, 10**12, [1], {"x": []}])
def test_any_wrong_value_still_gives_a_sheet_that_loads(data, wrong):
    shape = sheet_shape(SYSTEM.schema, SYSTEM.tables({}))
    for *parents, last in places(data):
        holder = broken = copy.deepcopy(data)
        for key in parents:
            holder = holder[key]
        holder[last] = wrong
        if imported := SYSTEM.read_foreign(broken):
            assert [found for found in Reading(shape, imported.sheet).findings if not found.warning] == []


def test_a_rating_that_cannot_be_read_is_listed():
    progeny = {**PROGENY, "attributes": {"strength": "n/a"}, "humanity": None}
    assert {"Strength: could not read “n/a”", "Humanity: could not read null"} < set(
        SYSTEM.read_foreign(progeny).unmapped
    )
    _, sheet, unmapped = SYSTEM.read_foreign({**BLOCK, "attributes": {"wits": {"value": None}}, "hunger": 3})
    assert unmapped[:2] == ("Wits: could not read null", "Hunger: could not read 3")
    assert (sheet["attributes"], sheet["hunger"]) == ({"wits": 1}, 1)
