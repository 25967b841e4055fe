import pytest

from support.toy import toy_game


def test_numbers_are_set_outright_or_moved():
    game = toy_game()
    game.play("set mara animal ken 4", "set mara strength +1", "set mara health boxes 9", "set mara health grave 2")
    sheet = game.sheet("mara")
    assert sheet["skills"]["animal_ken"] == 4
    assert sheet["attributes"]["strength"] == 3
    assert sheet["health"] == {"boxes": 9, "light": 0, "grave": 2, "penalty": 0}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("set mara strength 11", "from 0 to 10"),
        ("set mara strength lots", "whole number"),
        ("set mara blood 2", "no field “blood”"),
        ("set mara kind robot", "mortal or vampire"),
        ("set mara health light 6", "room for 0 to 5"),
        ("create Rook", "already"),
        ("rename mara 123", "letter"),
        ("add mara weapon axe damage many", "number"),
        ("remove mara axe", "no “axe”"),
        ("condition mara stuned", "Did you mean Stunned?"),
        ("heal mara 1", "no damage"),
    ],
)
def test_a_bad_edit_is_refused_with_its_cause(line, cause):
    assert cause in toy_game().refusal(line)


def test_items_ratings_and_specialties_are_added_changed_and_removed():
    game = toy_game()
    start = game.table.state
    game.play(
        "add mara weapon sawn-off shotgun damage 3 pool dex + brawl loud", "add mara weapon sawn-off shotgun damage 4"
    )
    game.play("add mara merit Status (police) 2", "add mara specialty animal ken Rats")
    assert game.sheet("mara")["weapons"] == [
        {"name": "sawn-off shotgun", "damage": 4, "pool": "dex + brawl", "loud": True}
    ]
    assert game.roll("mara: status (police)+animal ken.rats").pool.total == 6
    game.play("remove mara sawn", "remove mara status police", "remove mara rats")
    assert game.table.state == start


def test_every_line_that_a_sheet_offers_is_a_line_that_plays():
    game = toy_game()
    game.play("add mara weapon knife damage 1 pool str+brawl", "add mara merit Allies 2", "mara: save hunt str")
    game.play("condition mara pinned", "damage mara 1")
    rows = [row for band in game.view().sheet("mara").bands for block in band for row in block.rows]
    lines = [line for row in rows for line in (row.roll, row.more, row.less, row.remove) if line]
    assert len(lines) > 20
    for line in lines:
        assert game.play(line) is not None
        assert game.play("undo").link.kind == "undo"


def test_one_command_takes_several_targets():
    game = toy_game()
    game.play("spawn 3 thug", "damage thug* 2", "condition thug1, thug3 and mara pinned", "mara, ines: str")
    assert [game.who(f"thug{n}").track().filled for n in (1, 2, 3)] == [2, 2, 2]
    assert [game.conditions(name) for name in ("thug1", "thug2", "mara")] == [["Pinned"], [], ["Pinned"]]


def test_an_opponent_with_one_pool_rolls_it_for_anything():
    game = toy_game()
    game.play("npc night porter 5")
    assert [game.roll(f"night: {line}").pool.total for line in ("", "str+dex", "brawl+1")] == [5, 5, 6]


def test_a_player_creates_a_character_only_while_they_have_none():
    game = toy_game()
    assert "Only the Storyteller" in game.refusal("create Ada", "sam")
    game.play("retire mara", "create ada quill vampire", seat="sam")
    assert {key: game.sheet("ada")[key] for key in ("name", "kind", "player")} == {
        "name": "Ada Quill",
        "kind": "vampire",
        "player": "sam",
    }


@pytest.mark.parametrize("name", ["../../etc/passwd", "con", "[bold]x[/]", "🦇"])
def test_a_name_never_becomes_a_path(name):
    game = toy_game()
    made = game.play(f'create "{name}"').characters[0]
    assert made.replace("-", "").isalnum()
    assert made != "con"


def test_a_house_rule_can_bar_entered_dice_from_players():
    game = toy_game()
    game.play("rule entered_dice off", "2 dice 4 4")
    assert "only the Storyteller" in game.refusal("2 dice 4 4", "sam")
    assert "only the Storyteller" in game.refusal("2 got 2", "sam")


def test_a_missing_name_means_the_acting_character_but_a_misspelt_one_never_does():
    game = toy_game()
    game.play("damage 2 grave", "set strength 4", "condition pinned", "add weapon knife", seat="sam")
    who = game.who("mara")
    assert who.track().of("grave") == 2
    assert who.rating("strength") == 4
    assert game.conditions("mara") == ["Pinned"]
    assert [item["name"].lower() for item in who.items("weapons")] == ["knife"]
    for line in ("damage inse 2", "condition inse pinned", "rename inse Ada", "set inse strength 1"):
        assert "no character “inse”" in game.refusal(line, "sam")


def test_help_tells_a_seat_of_its_own_commands():
    game = toy_game()
    assert game.table.run(game.seat("sam"), "help heal").replies[0].startswith("heal TARGETS… [BOXES]")
    storytellers, players = ("".join(game.table.run(game.seat(seat), "help").replies) for seat in ("", "sam"))
    assert "spawn" in storytellers
    assert "spawn" not in players
