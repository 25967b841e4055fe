import pytest

from support.toy import toy_game


@pytest.mark.parametrize(
    ("line", "dice", "difficulty"),
    [
        ("5", 5, None),
        ("5 3", 5, 3),
        ("5@3", 5, 3),
        ("  3 + 1  DIFF 2 # a note", 4, 2),
        ("4diff2", 4, 2),
        ("5−2", 3, None),
        ("2 9again", 2, None),
        ("mara: str+br", 3, None),
        ("MARA: Strength + Animal Ken, difficulty 3", 5, 3),
        ("mara:str+animalken 2", 5, 2),
        ("ma: dex+self-control-1", 3, None),
        ("mara: str+brawl.grap", 4, None),
        ("mara: edge+brawl edge", 5, None),
        ("mara: roll str secret +1", 3, None),
        ("mara: str+ken-dex", 3, None),
    ],
)
def test_a_line_builds_its_pool(line, dice, difficulty):
    pool = toy_game().roll(line).pool
    assert (pool.total, pool.target) == (dice, difficulty)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("mara: st+brawl", "Strength, Stamina or Streetwise"),
        ("mara: str+brwal", "Did you mean Brawl?"),
        ("mara: str+brawl.kicks", "Grappling"),
        ("marra: str", "Did you mean Mara?"),
        ("str+brawl", "needs a character"),
        ("mara", "colon"),
        ("201", "at most 200 dice"),
        ("9" * 400, "too large"),
        ("3 dice 6 6", "1 more face"),
        ("1 dice 6 6", "2 were entered"),
        ("1 dice 7", "cannot show 7"),
        ("5 2 2", "Write +2"),
        ("5 2 diff 3", "two difficulties"),
        ("5 sideways", "“sideways” does not fit"),
        ("damag mara 2", "Did you mean damage?"),
        ("damage mara 2 dice 4", "0 dice"),
        ("x" * 3000, "at most 2000"),
    ],
)
def test_a_wrong_line_is_refused_with_its_cause(line, cause):
    assert cause in toy_game().refusal(line)


def test_entered_faces_are_used_and_marked():
    roll = toy_game().roll("3 dice 4, 1, 6")
    assert roll.faces == [4, 1, 6]
    assert roll.successes == 2
    assert roll.entered


def test_a_counted_result_stands_in_for_the_dice():
    roll = toy_game().roll("5 diff 3 got 4")
    assert roll.faces == []
    assert roll.successes == 4
    assert roll.margin == 1
    assert roll.entered


def test_a_pool_explains_itself():
    game = toy_game()
    entry = game.play("condition mara pinned", "mara: dex+brawl.grappling+1 diff 2")
    assert entry.rolls[0].explanation == "Dexterity 2 + Brawl 1 + 1 Grappling + 1 − 2 Pinned = 3 dice · difficulty 2"


@pytest.mark.parametrize(("line", "total"), [("2d6+1 dice 3 4", 8), ("d100 dice 77", 77), ("2d10-d4 dice 0 2 3", 9)])
def test_plain_dice_add_up(line, total):
    assert toy_game().roll(line).successes == total


def test_plain_dice_have_exact_odds():
    odds = toy_game().view().preview("2d6-d2+1").odds.successes
    assert (min(odds), max(odds), odds[1]) == (1, 12, pytest.approx(1 / 72))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ghoul", "Ghoul"),
        ("ghoul2", "Ghoul2"),
        ("voss", "Mara Voss"),
        ("mara", "Mara Voss"),
        ("o'brien", "O'Brien"),
        ("李", "李明"),
    ],
)
def test_a_name_is_found_by_a_prefix_or_a_word(typed, meant):
    names = ["Ghoul", "Ghoul2", "Ghoul20", "Marabel", "O'Brien", "李明"]
    game = toy_game(mara='name = "Mara Voss"', **{f"n{n}": f'name = "{name}"' for n, name in enumerate(names)})
    game.play(f"damage {typed} 2")
    assert game.who(f'"{meant}"').track().filled == 2


def test_a_numbered_name_is_never_taken_for_another():
    game = toy_game(ghoul="", ghoul20="")
    assert "no character “ghoul2”" in game.refusal("damage ghoul2 1")


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("mara: str+an", "animal ken"),
        ("mara: str+", "brawl"),
        ("dam", "damage"),
        ("mar", "mara:"),
        ("damage ", "rook"),
        ("damage mara 2 gr", "grave"),
        ("condition mara st", "stunned"),
        ("mara: attack rook ", "duck"),
        ("mara: str+animal k", "animal ken"),
    ],
)
def test_typing_offers_what_could_come_next(line, offered):
    assert offered in [completion.text for completion in toy_game().view().preview(line).completions]


def test_a_preview_spells_out_the_pool_and_its_odds_and_rolls_nothing():
    game = toy_game()
    preview = game.view().preview("mara: str+brawl 3")
    assert (preview.text, preview.chances) == ("Strength 2 + Brawl 1 = 3 dice · difficulty 3", "12% to win")
    assert game.table.log.last_id == 0


def test_a_saved_roll_takes_modifiers_and_a_number_key():
    game = toy_game()
    entry = game.play("save hunt str+animal ken", "hunt +2", seat="sam")
    assert (entry.rolls[0].roll.pool.total, entry.note) == (7, "hunt")
    game.play("pin hunt 4", seat="sam")
    assert game.view("sam").pinned() == {4: "mara: hunt"}
    game.play("forget hunt", seat="sam")
    assert "no command or trait" in game.refusal("hunt", "sam")


@pytest.mark.parametrize(("line", "cause"), [("save undo 5", "is a command"), ("save hunt str+flying", "no trait")])
def test_a_roll_that_could_never_be_played_is_not_saved(line, cause):
    assert cause in toy_game().refusal(line, "sam")


def test_a_fights_preview_shows_its_usage_and_not_one_combatants_initiative():
    preview = toy_game().view().preview("fight mara rook")
    assert preview.pool is None
    assert preview.text.split(" · ")[0] == "fight COMBATANTS…"
