"""What each tool's shapes come to, and that it works at the table at once."""

import pytest

from gloaming.engine.model.errors import Refusal
from support import Game
from support.saves import FOLDER, changed, imported, save, system_of, written


def seated(name):
    game = Game(system_of(name))
    game.play(f"import {FOLDER / name}.json")
    return game


def names(items):
    return [item["name"] for item in items]


def test_a_progeny_discipline_has_a_dot_for_each_power():
    assert imported("progeny-8").sheet["disciplines"] == {"dominate": 1, "fortitude": 1, "blood_sorcery": 2}


def test_a_newer_progeny_save_states_its_disciplines_and_may_have_its_own_clan():
    sheet = imported("progeny-9").sheet
    assert sheet["disciplines"] == {"mire": 2, "oblivion": 3}
    assert (sheet["clan"], sheet["bane"]) == ("Fenborn", "Cannot cross dry ground")


def test_an_unfinished_progeny_save_has_what_its_predator_type_gives():
    who = seated("progeny-1").who("tam")
    assert who.sheet["advantages"] == {"luxury": 1, "contacts": 3}
    assert (who.rating("humanity"), who.rating("blood_potency"), who.track().boxes) == (6, 1, 6)


def test_merits_of_one_name_stay_apart_and_one_both_given_and_bought_is_not_summed():
    sheet = imported("progeny-8").sheet
    assert sheet["advantages"] == {
        "contacts_harbour": 2,
        "contacts_morgue": 1,
        "resources": 3,
        "retainers": 1,
        "steady_hands": 2,
    }
    assert sheet["flaws"] == {"ugly": 1, "enemy": 2}


def test_a_choice_that_a_save_lacks_is_pointed_out():
    result = imported("progeny-1", changed(save("progeny-1"), ("predatorType", "name"), "Osiris"))
    assert "Osiris gives 3 dots among Fame or Herd, and the save has no choice." in result.remarks


def test_the_usual_bane_is_the_clans_and_a_variant_is_listed():
    assert imported("progeny-8").sheet["bane"] == Game("v5").table.tables["clans"].row("Tremere")["bane"]
    variant = imported("progeny-8", {**save("progeny-8"), "clanBane": "variant"})
    assert "bane" not in variant.sheet
    assert "The clan's variant bane: the usual one applies here" in variant.unmapped


@pytest.mark.parametrize(
    ("written_as", "keys"),
    [
        ("Wits + Auspex / Stealth", {"use": {"pool": ["wits + auspex", "wits + stealth"]}}),
        ("Wits + Auspex / Resolve + Auspex", {"use": {"pool": ["wits + auspex", "resolve + auspex"]}}),
        ("Wits + Auspex / Composure + Resolve", {"pool": "wits + auspex", "resist": "composure + resolve"}),
        ("Wits + Auspex vs. Stamina", {"pool": "wits + auspex", "resist": "stamina"}),
    ],
)
def test_a_slash_is_a_choice_unless_it_parts_two_unlike_pools(written_as, keys):
    sheet = imported("progeny-8", changed(save("progeny-8"), ("disciplines", 2, "dicePool"), written_as)).sheet
    assert {key: value for key, value in sheet["powers"][2].items() if key in ("use", "pool", "resist")} == keys


def test_a_power_and_a_ritual_of_the_players_own_roll_their_pools_and_pay_their_costs():
    game = seated("progeny-8")
    for line, checks in (("odile: power ember tongue", 1), ("odile: power salt circle", 2)):
        game.play("set odile hunger 0")
        own, *rouses = (view.roll for view in game.play(line).rolls)
        assert len(own.dice) == 4
        assert len(rouses) == checks


@pytest.mark.parametrize(
    ("name", "key", "item"),
    [
        ("progeny-8", "powers", "Cloud Memory"),
        ("progeny-8", "rituals", "Blood Walk"),
        ("wod5e-5", "powers", "Resilience"),
        ("wod5e-5", "weapons", "knife"),
        ("wod5e-5", "armour", "kevlar vest"),
        ("wod20-flat", "powers", "Dread Gaze"),
        ("wod20-grouped", "gifts", "Razor Claws"),
    ],
)
def test_a_stock_item_is_its_row_and_nothing_more(name, key, item):
    assert {"name": item} in imported(name).sheet[key]


@pytest.mark.parametrize(
    ("written_as", "key"),
    [
        ("Haven: Security System", "security_system"),
        ("Contacts: Security", "contacts_security"),
        ("Criminal Contacts", "contacts_criminal"),
        ("Bloodhund", "bloodhound"),
        ("Lone Pond", "lone_pond"),
    ],
)
def test_a_merit_finds_its_row(written_as, key):
    sheet = imported("progeny-1", changed(save("progeny-1"), ("merits", 0, "name"), written_as)).sheet
    assert key in sheet["advantages"]


def test_a_stock_power_that_the_file_rolls_otherwise_is_listed():
    data = changed(save("progeny-8"), ("disciplines", 0, "dicePool"), "Wits + Dominate")
    assert (
        "Cloud Memory rolls wits + dominate in the file, and here as its row says"
        in imported("progeny-8", data).unmapped
    )


@pytest.mark.parametrize(("name", "handle"), [("progeny-8", "odile"), ("wod5e-5", "corvin")])
def test_health_follows_stamina_and_resilience(name, handle):
    game = seated(name)
    assert game.who(handle).track().boxes == 7
    game.play(f"set {handle} stamina 4", f"set {handle} fortitude 2")
    assert game.who(handle).track().boxes == 9


def test_a_length_that_the_rules_do_not_give_is_kept_and_pointed_out(tmp_path):
    game = Game("v5")
    result = game.table.run(game.seat(""), f"import {written(tmp_path, {**save('progeny-8'), 'maxHealth': 10})}")
    assert game.who("odile").track().boxes == 10
    assert "Health is 10 in the file, where the rules give 7" in result.replies[0]


def test_a_wod5e_actor_keeps_its_experience_touchstones_boons_and_texts():
    sheet = imported("wod5e-5").sheet
    assert sheet["experience"] == {"earned": 25, "spent": 16}
    assert sheet["touchstones"][:2] == [
        {"name": "Ida & Co", "conviction": "Keep your word"},
        {"name": "Ned", "conviction": "Spare the young"},
    ]
    assert names(sheet["debts"]) == ["Owed to the Harpy"]
    assert sheet["advantages"] == {"contacts_criminal": 2, "lovely": 2}
    assert {"name": "Lantern", "note": "×4"} in sheet["gear"]
    assert "True age: 104" in sheet["notes"]


def test_a_merits_own_bonus_counts_in_the_roll():
    assert len(seated("wod5e-5").roll("corvin: charisma + persuasion").dice) == 4 + 1 + 1


@pytest.mark.parametrize("name", ["wod5e-4", "wod5e-foundry-9"])
def test_an_older_wod5e_actor_is_whole(name):
    sheet = imported(name).sheet
    assert (sheet["attributes"]["charisma"], sheet["clan"], sheet["predator_type"]) == (4, "Ventrue", "Sandman")
    assert sheet["powers"][0]["pool"] == "manipulation + dominate"
    assert sheet["specialties"] == {"brawl": ["Kicks"]}


def test_a_wod5e_system_block_is_enough():
    assert imported("wod5e-5", save("wod5e-5")["system"]).unmapped == ["Chronicle: Low Water", "Tenets: No fire"]


def test_an_actor_of_another_game_is_refused():
    with pytest.raises(Refusal, match="is a werewolf"):
        imported("wod5e-5", {**save("wod5e-5"), "type": "werewolf"})


@pytest.mark.parametrize(
    ("traits", "dice"),
    [("strength+brawl", 3), ("charisma+etiquette", 7), ("wits+occult", 2), ("charisma+persuasion", 8)],
)
def test_an_opponent_rolls_each_of_its_pools(traits, dice):
    assert len(seated("wod5e-opponent").roll(f"club: {traits}").dice) == dice


def test_a_wod20_actor_with_grouped_abilities():
    sheet = imported("wod20-grouped").sheet
    assert (sheet["skills"], sheet["other_abilities"]) == ({"primal_urge": 2, "crafts": 3, "firearms": 2}, {"dodge": 1})
    assert [sheet[key] for key in ("rage", "rage_points", "tribe", "form")] == [4, 6, "Get of Fenris", "Hispo"]
    assert sheet["weapons"] == [{"name": "Heavy pistol", "shots": 12, "note": "conceal J (in a jacket)"}]


def test_a_wod20_actor_with_flat_abilities():
    sheet = imported("wod20-flat").sheet
    assert [sheet[key] for key in ("clan", "path", "generation")] == ["Followers of Set", "Path of Night", 10]
    assert "blood_maximum" not in sheet
    assert sheet["powers"][1]["note"] == "the difficulty varies"
    assert sheet["notes"].startswith("Weakness: Shuns lamps\nMoney: 40 carried, 900 bank")


def test_a_wod20_actor_whose_abilities_are_items():
    result = imported("wod20-items")
    assert (result.sheet["skills"], result.sheet["specialties"]["brawl"]) == ({"brawl": 4}, ["Holds", "Kicks"])
    assert [result.sheet[key] for key in ("kind", "generation", "blood", "willpower_points")] == ["vampire", 9, 11, 3]
    assert "Haven: A barge" in result.unmapped


def test_the_oldest_wod20_actor_keeps_its_virtues_and_path():
    sheet = imported("wod20-oldest").sheet
    assert (sheet["virtues"], sheet["humanity"], sheet["willpower"]) == ({"conscience": 3, "courage": 2}, 6, 4)


def test_another_game_line_becomes_a_mortal_and_says_so():
    result = imported("wod20-flat", {**save("wod20-flat"), "type": "Mage"})
    assert result.sheet["kind"] == "mortal"
    assert "The type Mage, which is read as a mortal" in result.unmapped
    assert any(line.startswith("Presence:") for line in result.unmapped)
