"""Who is awaited, and what the Combat screen offers."""

import pytest

from support.v20 import rolls, table


def fighting():
    game = table()
    game.play("fight storm=9 ana=6 rook=3")
    return game


def awaited(game, seat=""):
    return list(game.view(seat).fight.declaring)


def declared(game):
    """What stands beside each name."""
    fight = game.view().play.fight
    return {who_id: label for who_id in fight.order if (label := fight.labels(who_id).get("declared"))}


def offered(game, name, seat=""):
    return {action.name for action in game.view(seat).actions(name)}


def test_the_storytellers_unnamed_declarations_go_from_slowest_to_fastest():
    game = fighting()
    assert awaited(game, "sam") == ["rook", "ana", "storm"]
    assert "Rook declares first" in game.log("sam")
    game.play("declare run", "multiple attack with knife, dodge", "declare howl")
    assert declared(game) == {"rook": "run", "ana": "attack 2, dodge 2", "storm": "howl"}
    assert awaited(game) == []


def test_a_player_or_a_name_declares_out_of_order():
    game = fighting()
    game.play("declare howl", seat="jo")
    game.play("ana: declare hide")
    assert declared(game) == {"storm": "howl", "ana": "hide"}
    assert awaited(game) == ["rook"]


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("storm: dodge", ["rook", "ana"]),
        ("storm: move", []),
        ("next", []),
        ("leave ana", ["rook", "storm"]),
        ("join guard=5", ["rook", "guard", "ana", "storm"]),
        ("damage ana 7 lethal", ["rook", "storm"]),
        ("hide rook", ["ana", "storm"]),
    ],
)
def test_those_awaited_follow_the_fight(line, left):
    game = fighting()
    game.play(line)
    assert awaited(game, "sam") == left


def test_only_what_applies_is_offered():
    game = fighting()
    assert {"shift", "hasten", "dodge", "declare"} <= offered(game, "storm")
    assert offered(game, "storm").isdisjoint({"feed", "mend", "boost", "endure", "parry", "power"})
    assert offered(game, "ana").isdisjoint({"shift", "hasten", "mend", "feed", "endure"})
    game.play("damage ana 2", "ana: spend 1 blood", "ana: dodge")
    assert {"mend", "feed", "endure"} <= offered(game, "ana", "sam")
    assert offered(game, "ana", "sam").isdisjoint({"declare", "multiple", "dodge"})


@pytest.mark.parametrize("line", ["storm: hasten", "storm: shift crinos rage", "storm: declare x", "storm: endure"])
def test_someone_who_is_down_pays_for_nothing(line):
    game = fighting()
    game.play("damage storm 7 lethal")
    assert "is down" in game.refusal(line)


def test_an_attack_with_no_dice_costs_its_target_no_action():
    game = table()
    assert not game.roll("fight rook=9 ana=1", "damage rook 6 lethal", "rook: attack ana").won
    assert game.shown()["prompts"] == []
    game.play("ana: dodge")
    assert game.view().fight.rows[1].labels == ("dodge",)


def test_a_player_cannot_use_up_anothers_planned_action():
    game = fighting()
    game.play("ana: multiple dexterity + stealth, dodge")
    game.play("contest wits vs ana dexterity + stealth", seat="jo")
    assert game.roll("ana: dexterity + stealth").pool.total == 2


def test_a_player_cannot_start_anothers_frenzy():
    game = table(storm='kind = "werewolf"\nplayer = "jo"\nrage = 10')
    game.play("moon full")
    entries = [game.play("contest wits vs storm rage", seat="sam") for _ in range(5)]
    assert max(entry.rolls[1].roll.successes for entry in entries) >= 4
    assert game.conditions("storm") == []


@pytest.mark.parametrize(
    ("words", "hastening", "labels"),
    [("dodge", [], ("dodge",)), ("howl", [], ("dodge",)), ("howl", ["storm: hasten"], ("howl", "dodge"))],
)
def test_a_defence_replaces_the_declaration_whose_action_it_takes(words, hastening, labels):
    game = fighting()
    game.play(f"storm: declare {words}", *hastening, "storm: dodge point")
    assert game.view().fight.rows[0].labels == labels


def test_one_who_declared_something_else_keeps_to_it_unless_they_choose_to_switch():
    game = table()
    game.play("fight rook=9 ana=1", "ana: declare run", "rook: attack ana")
    assert "dodge point" in game.shown("sam")["prompts"][0]["choices"]
    assert all("switch" not in roll.pool.tags for roll in rolls(game.play("answer", seat="sam")))
    assert game.who("ana").rating("willpower_points") == 5
    assert game.view().fight.rows[1].labels == ("run",)


@pytest.mark.parametrize("words", ["I dodge", "dodging left", "I'll try to dodge"])
def test_a_defence_is_declared_in_plain_speech_too(words):
    game = table()
    game.play("fight rook=9 ana=1", f"ana: declare {words}", "rook: attack ana got 0 got 0")
    assert game.shown()["prompts"] == []
