"""A chronicle's own kinds of character."""

import random

import pytest

from gloaming.engine.chronicle.cache import WORTH_CACHING
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.exports import sheet_text
from support import Game
from support.lines import attempt, random_line

every_system = pytest.mark.parametrize("system", SYSTEMS)

SEER = """
[[kinds]]
name = "Seer"
like = "mortal"
traits = [
  { name = "Sight", default = 1, most = 6, price = "current * 4" },
  { name = "Omens", group = "arts", most = "sight" },
]
pools = [{ name = "Mana", most = "sight * 2 + 2", start = 3 }]
tracks = [{ name = "Doom", boxes = "sight + 2" }, { name = "Fate", types = ["fray", "snap"] }]
effects = [{ on = "arts", dice = 1 }]

[[powers]]
name = "Foretell"
use = { cost = { mana = 2 }, pool = "sight" }
on.always = [{ harm = 1, track = "doom", direct = true }]

[[templates]]
name = "Oracle"
kind = "seer"
sight = 4
doom = { boxes = 9 }
"""


def seers(system="v5"):
    game = Game(system, pack=SEER, bob="kind = 'mortal'")
    game.play("create Ann seer player sam")
    return game


def keys_on_sheet(game, name):
    return {row.key for band in game.view().sheet(name).bands for block in band for row in block.rows}


@every_system
def test_only_its_own_kind_has_its_parts(system):
    game, parts = seers(system), {"sight", "omens", "mana", "doom"}
    ann = game.sheet("ann")
    assert (ann["kind"], ann["sight"], ann["mana"], ann["doom"]["boxes"]) == ("seer", 1, 3, 3)
    assert parts <= keys_on_sheet(game, "ann")
    assert {"mana", "doom"} <= {gauge.key for gauge in game.view().row("ann").gauges}
    assert parts.isdisjoint(game.sheet("bob"))
    assert parts.isdisjoint(keys_on_sheet(game, "bob"))
    assert parts.isdisjoint(gauge.key for gauge in game.view().row("bob").gauges)
    assert "no Doom track" in game.refusal("damage bob 1 doom")


@every_system
def test_its_traits_are_set_raised_and_rolled(system):
    game = seers(system)
    game.play("set ann sight 2", "set ann omens 2", "award 10", "raise ann sight")
    ann = game.who("ann")
    assert (ann.base("sight"), ann.get("experience", "spent"), ann.ceiling("mana")) == (3, 8, 8)
    assert game.roll("ann: omens").pool.total == 3
    assert "no higher than 3" in game.refusal("set ann omens 4")


@every_system
def test_it_holds_powers_and_pays_from_its_pool(system):
    game = seers(system)
    game.play("add ann power Foretell", "ann: power foretell")
    assert game.who("ann").rating("mana") == 1
    assert "Mana" in game.refusal("ann: power foretell")


@every_system
def test_it_is_spawned_and_exported(system):
    game = seers(system)
    game.play("spawn oracle")
    assert (game.who("oracle1").rating("sight"), game.who("oracle1").track("doom").boxes) == (4, 9)
    for html in (False, True):
        text = sheet_text(game.view(), "oracle1", html=html)
        assert [word for word in ("Seer", "Sight", "Mana", "Doom") if word not in text] == []


@every_system
def test_its_track_is_marked_and_healed_apart_from_health(system):
    game = seers(system)
    game.play("damage ann 2 doom", "heal ann 1 doom", "damage ann 2 snap fate")
    ann = game.who("ann")
    assert (ann.track("doom").filled, ann.track("fate").marks, ann.track().filled) == (1, (0, 2), 0)
    assert ann.sheet.keys() == {"name", "kind", "player", "doom", "fate"}


@every_system
@pytest.mark.parametrize("like", ["mortal", "vampire"])
def test_random_play_with_it_stays_sound(chronicle, system, like):
    night = chronicle(system).write("packs/seers.toml", SEER.replace('"mortal"', f'"{like}"')).open()
    night.play("create Ann seer player sam", "add ann power Foretell", "spawn 2 oracle", "npc thug 4")
    rng = random.Random(1)
    for _ in range(150):
        attempt(night.table, STORYTELLER, random_line(rng, night.table.view(STORYTELLER)))
    state = night.table.state
    assert night.open().table.state == state
    assert night.table.problems == []


def test_it_follows_the_rules_of_the_kind_that_it_is_like():
    game = Game("v5", pack="[[kinds]]\nname = 'Night Hag'\nlike = 'Vampire'")
    game.play("create Ann night hag", "ann: rouse dice 1")
    assert (game.who("ann").kinds, game.who("ann").rating("hunger")) == (("vampire", "night hag"), 2)


def test_changing_the_kind_changes_the_sheet():
    game = seers()
    game.play("set bob kind seer", "damage bob 1 doom")
    assert game.sheet("bob")["doom"]["superficial"] == 1


def test_a_row_for_a_stock_kind_adds_to_it_and_to_those_like_it():
    stock = Game("nwod").table.tables["kinds"].row("vampire")["effects"]
    row = "[[kinds]]\nname = 'Vampire'\ntraits = ['Dread']\neffects = [{ dice = 1 }]\n"
    game = Game("nwod", pack=row + "[[kinds]]\nname = 'Elder'\nlike = 'vampire'", ann="kind = 'elder'", bob="")
    assert game.table.tables["kinds"].row("vampire")["effects"] == [*stock, {"dice": 1}]
    assert "dread" in game.sheet("ann")
    assert "dread" not in game.sheet("bob")
    replaced = Game("nwod", pack=row + "replace = true")
    assert replaced.table.tables["kinds"].row("vampire")["effects"] == [{"dice": 1}]


def test_the_chronicle_changes_only_what_it_gives_of_a_part():
    game = Game("v5", pack=SEER, chronicle="[[kinds]]\nname = 'seer'\npools = { mana = 20 }", ann="kind = 'seer'")
    ann = game.who("ann")
    assert (ann.ceiling("mana"), ann.rating("mana"), ann.rating("sight")) == (20, 3, 1)


def test_two_kinds_share_a_pool_each_by_its_own_formula():
    game = Game("v5", pack=SEER + "[[kinds]]\nname = 'Hag'\npools = { mana = 7 }", a="kind = 'seer'", b="kind = 'hag'")
    assert (game.who("a").ceiling("mana"), game.who("b").ceiling("mana")) == (4, 7)


def test_a_trait_can_be_a_new_discipline_or_one_that_the_system_has():
    pack = "[[kinds]]\nname = 'Seer'\ntraits = [{ name = 'Obeah', group = 'disciplines' }, 'Auspex']"
    game = Game("v5", pack=pack, ann="kind = 'seer'\ndisciplines = { obeah = 2, auspex = 1 }")
    assert (game.who("ann").rating("obeah"), game.who("ann").rating("auspex")) == (2, 1)
    assert {"obeah", "auspex"} <= keys_on_sheet(game, "ann")


@pytest.mark.parametrize(
    "parts",
    [
        "traits = ['Sight']\npools = [{ name = 'Mana', most = 4 }]",
        "traits = 'sight, omens'\npools = { mana = 4 }",
        "Traits = { Sight = { Max = 5 } }\npool = { name = 'mana', maximum = '2 * 2', start = 'full' }",
        "[[kinds.traits]]\nname = 'Sight'\n[[kinds.pools]]\nname = 'Mana'\nmax = 4",
    ],
)
def test_other_spellings_of_a_kind_read_alike(chronicle, parts):
    night = chronicle().write("packs/seers.toml", f"[[kinds]]\nname = 'seer'\n{parts}").open()
    night.play("create Ann seer", "set ann sight 5")
    assert (night.who("ann").rating("sight"), night.who("ann").rating("mana")) == (5, 4)
    assert night.check() == []


@pytest.mark.parametrize(
    "parts",
    [
        "pools = { a = 'a.max + 1' }",
        "pools = { a = 'b', b = 'a' }",
        "pools = { a = 'b.filled' }\ntracks = { b = 'a' }",
        "traits = { a = 'a' }",
        "pools = { a = 'b.max' }\n[[kinds]]\nname = 'Hag'\npools = { b = 'a.max' }",
    ],
)
def test_no_formula_can_depend_on_itself(chronicle, parts):
    night = chronicle().write("packs/seers.toml", f"[[kinds]]\nname = 'seer'\n{parts}").open()
    night.play("create Ann seer")
    assert night.table.view(STORYTELLER).sheet("ann").bands
    assert "comes from a formula itself" in night.table.problems[0].message


@pytest.mark.parametrize(
    "text", ['omens = "●"\nmana = 2', '[arts]\nOmens = "●"\n[pools]\nmana = 2', 'traits = { omens = "●", mana = 2 }']
)
def test_a_sheet_by_hand_may_group_its_traits_and_keeps_its_layout(chronicle, text):
    sheet = f"# Hers\nname = 'Ann'\nkind = 'Seer'\n{text}\n"
    night = chronicle().write("packs/seers.toml", SEER).write("characters/ann.toml", sheet).open()
    assert (night.who("ann").rating("omens"), night.who("ann").rating("mana")) == (1, 2)
    night.play("set ann mana 4")
    assert night.read("characters/ann.toml") == sheet.replace("mana = 2", "mana = 4")
    assert night.check() == []


ANN = "name = 'Ann'\nkind = 'seer'\nsight = '●●●'\n"


def test_a_sheet_outlives_its_pack_and_is_read_again_when_that_returns(chronicle):
    night = chronicle().write("packs/seers.toml", SEER).write("characters/ann.toml", ANN).open()
    (night.path / "packs/seers.toml").unlink()
    night.table.poll()
    (problem,) = night.table.problems
    assert problem.file == "characters/ann.toml"
    assert problem.line == 2
    assert problem.warning
    assert "If the pack that adds it is gone" in problem.message
    night.play("damage ann 1")
    assert night.open().who("ann").kind == "mortal"
    night.write("packs/seers.toml", SEER).table.poll()
    assert night.who("ann").rating("sight") == 3
    assert night.who("ann").track().filled == 1
    assert night.table.problems == []


def test_the_kinds_of_a_broken_pack_stay_after_a_restart(chronicle):
    night = chronicle().write("packs/seers.toml", SEER).write("characters/ann.toml", ANN).open()
    night.write("packs/seers.toml", "[[kinds").table.poll()
    assert night.open().who("ann").rating("sight") == 3
    assert [problem.file for problem in night.table.problems] == ["packs/seers.toml"]


def test_cached_sheets_are_read_again_under_other_kinds(chronicle):
    night = chronicle()
    for number in range(WORTH_CACHING):
        night.write(f"characters/ann{number}.toml", ANN.replace("Ann", f"Ann{number}"))
    assert len(night.open().table.problems) == WORTH_CACHING
    night.table.close()
    night.write("chronicle.toml", SEER).open()
    assert night.who("ann0").rating("sight") == 3
    assert night.table.problems == []


def test_a_new_pack_breaks_no_sheet_that_had_such_a_key_already(chronicle):
    night = chronicle().write("characters/bob.toml", "name = 'Bob'\nsight = 'keen'\ndoom = 'near'").open()
    night.write("packs/seers.toml", SEER).table.poll()
    night.play("set bob kind seer")
    assert night.table.view(STORYTELLER).sheet("bob").bands
    assert [problem.warning for problem in night.table.problems] == [True, True]
    assert "sight = 'keen'" in night.read("characters/bob.toml")
