import pytest

from gloaming.engine.model.events import Harm


def order(game):
    return game.shown()["fight"]["order"]


def harm(game, name):
    return game.who(name).track().marks


def test_only_players_roll_initiative_and_turns_alternate(game):
    entry = game.play("spawn thug", "fight cop thug thug1 johnny ruby dice 1 1 2 2")
    assert [view.roll.successes for view in entry.rolls] == [4, 6]
    assert order(game) == ["Ruby", "Cop", "Johnny", "Thug", "Thug1"]


def test_a_latecomer_keeps_the_alternation(game):
    game.play("fight johnny=9 cop thug", "join ruby=5")
    assert order(game) == ["Johnny", "Cop", "Ruby", "Thug"]


def test_the_storyteller_picks_which_opponent_goes(game):
    game.play("fight johnny=9 ruby=5 cop thug", "next", "send thug")
    assert game.shown()["fight"]["current"] == "Thug"
    assert order(game) == ["Johnny", "Thug", "Ruby", "Cop"]


def test_only_tied_players_swap(game):
    game.play("fight johnny=9 ruby=5 cop")
    assert "higher initiative" in game.refusal("send ruby")
    game.play("initiative ruby=9", "send ruby")
    assert game.shown()["fight"]["current"] == "Ruby"


def test_ambushers_go_first_for_one_round(game):
    game.play("fight johnny=9 ruby=5 cop thug", "ambush cop thug")
    assert game.shown()["fight"]["current"] == "Cop"
    assert order(game) == ["Cop", "Thug", "Johnny", "Ruby"]
    game.play(*["next"] * 4)
    assert game.shown()["fight"]["current"] == "Johnny"
    assert order(game) == ["Johnny", "Cop", "Ruby", "Thug"]


@pytest.mark.parametrize("word", ["hold", "wait"])
def test_a_turn_can_still_be_held(game, word):
    game.play("fight johnny=9 cop", word)
    assert game.shown()["fight"]["current"] == "Cop"


def test_a_turn_has_one_range_and_one_action(game):
    game.play("fight johnny=9 cop")
    assert "no move action" in game.refusal("range distant")
    game.play("reposition dice 4 4", "range distant", "weapon unarmed", "chill")
    assert "no action left" in game.refusal("attack cop")


@pytest.mark.parametrize(
    ("line", "target", "marks"),
    [
        ("johnny: attack thug dice 3 3", "thug", (2, 0)),
        ("johnny: attack thug dice 1 3", "thug", (0, 0)),
        ("johnny: attack cop dice 5 5", "cop", (1, 0)),
        ("johnny: attack thug with unarmed dice 5 5", "thug", (1, 0)),
        ("ruby: attack thug dice 5 5", "thug", (2, 0)),
        ("thug: attack ruby", "ruby", (1, 0)),
        ("cop: attack ruby +1", "ruby", (3, 0)),
        ("harm cop 2 aggravated", "cop", (0, 2)),
    ],
)
def test_harm_is_the_weapons_less_armor_against_superficial(game, line, target, marks):
    game.play(line)
    assert harm(game, target) == marks


def test_a_pick_adds_one_harm_once(game):
    game.play("johnny: attack thug dice 5 5", "johnny: pick harm")
    assert "already" in game.refusal("johnny: pick harm")
    assert harm(game, "thug") == (3, 0)
    assert "Advanced" in game.refusal("johnny: pick aggravated")


def test_advanced_claws_are_aggravated_or_feed(game):
    game.play("add johnny advanced dirty your claws", "johnny: attack cop dice 6 6", "johnny: pick aggravated")
    assert harm(game, "cop") == (0, 2)
    game.play("johnny: pick feed")
    assert harm(game, "cop") == (1, 0)
    assert game.sheet("johnny")["hunger"] == 1


def test_a_player_uses_only_their_own_weapons(game):
    assert "has no shotgun" in game.refusal("attack ruby with shotgun", seat="sam")


def test_players_learn_nothing_of_an_opponents_armor_or_weapon(game):
    game.play("fight johnny=9 cop", "attack cop dice 5 5", "next", "weapon pistol", "attack johnny")
    assert "Cop is scratched" in game.log("sam")
    assert not any(word in game.log("sam") for word in ("Armor", "pistol", "5/6"))


def test_a_one_pool_opponent_has_that_many_hp(game):
    game.play("npc bouncer 7", "bouncer: attack johnny")
    assert game.who("bouncer").track().boxes == 7
    assert harm(game, "johnny") == (2, 0)
    assert game.roll("bouncer: dice 3 3").successes == 8


def test_on_a_full_track_aggravated_replaces_superficial(game):
    def states_after(line):
        return [event.state for event in game.events(Harm, line)]

    assert states_after("damage johnny 9 superficial") == ["Torpor"]
    assert states_after("damage johnny 2 aggravated") == ["Torpor"]
    assert harm(game, "johnny") == (4, 2)
    assert states_after("damage johnny 1 aggravated") == ["Final Death"]
    assert "Final Death" in game.refusal("revive johnny 2")


def test_blood_revives_with_the_hp_that_it_would_slake(game):
    game.play("damage johnny 6", "revive johnny 2")
    assert game.who("johnny").track().empty == 2


def test_fire_burns_each_round(game):
    game.play("fight johnny=9 cop", "condition johnny burning 2", "next")
    assert harm(game, "johnny") == (0, 2)


def test_every_template_can_attack(game):
    for name in game.who("johnny").tables["templates"].names:
        game.play(f"spawn {name}")
        assert [event.who_id for event in game.events(Harm, f"{name}1: attack ruby")] == ["ruby"]


def offered(game, name, seat=""):
    return {action.name for action in game.view(seat).actions(name)}


def test_the_combat_screen_offers_only_what_applies(game):
    game.play("fight johnny=9 thug")
    assert {"attack", "influence", "feed", "draw"} <= offered(game, "johnny", "sam")
    assert offered(game, "johnny", "sam").isdisjoint({"burn", "pick", "power", "hunt"})
    game.play("hold 1", "attack thug dice 5 5", seat="sam")
    assert {"burn", "pick"} <= offered(game, "johnny", "sam")
    game.play("next")
    assert "attack" in offered(game, "thug")
    assert offered(game, "thug").isdisjoint({"influence", "feed", "weapon", "protect"})


def test_opponents_have_no_initiative_to_announce(game):
    assert "Order: Johnny 9, Thug, Ruby 7" in game.play("fight johnny=9 ruby=7 thug").text


@pytest.mark.parametrize("felled", ["harm johnny 6", "johnny: torpor"])
@pytest.mark.parametrize(
    "line",
    ["johnny: blush", "johnny: surge", "johnny: power awe", "johnny: discern", "ruby: teamwork +wits with johnny"],
)
def test_one_who_is_down_does_nothing(game, felled, line):
    game.play("add johnny power awe", felled)
    assert "Johnny is down" in game.refusal(line)


def test_an_opponent_who_is_down_deals_no_harm(game):
    game.play("harm thug 6")
    assert "down" in game.refusal("thug: attack johnny")


@pytest.mark.parametrize(
    ("weapon", "place", "reaches"),
    [
        ("bat", "hand", True),
        ("bat", "close", False),
        ("car", "close", True),
        ("pistol", "far", True),
        ("pistol", "distant", False),
        ("sniper rifle", "distant", True),
    ],
)
def test_a_weapon_reaches_as_far_as_its_range(make, weapon, place, reaches):
    game = make(thug=f"kind = 'mortal'\nweapons = [{{ name = '{weapon}' }}]")
    game.play("fight johnny=9 thug", f"force johnny: range {place}", "next")
    if not reaches:
        assert f"at {place.capitalize()} Range" in game.refusal("thug: attack johnny")
        game.play(f"force thug: range {place}")
    game.play("thug: attack johnny")
    assert game.who("johnny").track().filled > 0


@pytest.mark.parametrize("line", ["attack thug", "feed on thug", "power reveal temperament on thug"])
def test_range_limits_blows_bites_and_powers(game, line):
    game.play("add johnny power reveal temperament", "fight johnny=9 thug", "range far")
    assert "reaches only Hand" in game.refusal(line)
    assert game.play(f"force {line}").rolls
