"""What each screen puts first."""

from itertools import pairwise

import pytest

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.opening import open_table
from gloaming.sample_chronicles import copy_sample
from gloaming.tui.room import Room
from support import Game
from support.app import Sitting
from support.toy import toy_game

SMALL = (80, 24)
SIZES = [(40, 24), SMALL, (120, 40)]


@pytest.fixture
def game():
    return toy_game()


@pytest.fixture
def sample(tmp_path):
    rooms = []

    def opened(system, *lines):
        rooms.append(Room(open_table(copy_sample(system, tmp_path / system), dice=RandomDice(3))))
        for line in lines:
            rooms[-1].table.run(STORYTELLER, line)
        return rooms[-1]

    yield opened
    for room in rooms:
        room.close()


def roles_of(sitting, text):
    return [span.role for row in sitting.rows() for span in row if text in span.text]


# The log.


@pytest.mark.parametrize("size", [SMALL, (120, 40)])
def test_the_arithmetic_of_a_blow_is_a_key_away_and_scripts_keep_it(sample, size):
    room = sample("v5", "fight rook=5 mara=3", "rook: attack mara passive dice 9 9 9 9 9 9")
    sitting = Sitting(room, size=size)
    assert "Mara Voss takes" in sitting.text
    assert "Melee 3" not in sitting.text
    assert "Rook hits" not in sitting.text
    assert "Melee 3" in sitting.press("ctrl+d").text
    assert "Rook hits" in sitting.text
    assert "Rook hits" not in sitting.press("ctrl+d").text
    assert "Rook hits" in sitting.workspace.news.whole_feed.latest().text


def test_ctrl_d_still_deletes_in_a_line(game):
    sitting = Sitting(game).type("strx").press("left", "ctrl+d")
    assert sitting.line == "str"
    assert not sitting.workspace.news.is_unfolded


def test_a_resisted_power_takes_few_lines(sample):
    text = Sitting(sample("v5", "idris: power mesmerize on lacroix"), size=SMALL).press("f4").text
    assert len([row for row in text.splitlines() if "▎" in row]) <= 6


def test_a_run_of_edits_is_one_dim_line_and_a_wound_is_not_in_it(game):
    game.play("set mara strength 3", "set mara strength 4", "set mara strength 5", "damage ines 1")
    sitting = Sitting(game, size=SMALL).press("f4")
    assert "4 → 5 ▸ 2 more" in sitting.text
    assert "2 → 3" not in sitting.text
    assert roles_of(sitting, "4 → 5") == ["dim"]
    assert roles_of(sitting, "Ines takes 1") == ["bad bold"]
    assert "2 → 3" in sitting.press("ctrl+d").text


def test_a_folded_edit_can_be_picked_and_undone(game):
    game.play("set mara strength 3", "set mara dexterity 4", "set mara stamina 5")
    Sitting(game, size=SMALL).press("f4", "escape", "k", "k", "x")
    assert game.table.log.get(4).line == "undo 2"


def test_an_edit_is_shown_whole_in_the_narrow_log():
    game = Game("v5", ann="player = 'sam'")
    text = Sitting(game).press("f3").enter("give ann a crowbar and a kevlar vest").text
    assert "vest" in "".join(row[80:] for row in text.splitlines())


def test_healing_that_is_paid_for_is_not_folded_away():
    game = Game("v20", ann="kind = 'vampire'\nblood = 5\nhealth = { lethal = 2 }")
    assert not game.play("ann: mend").is_bookkeeping
    assert game.play("heal ann 1").is_bookkeeping


def test_bookkeeping_goes_by_the_kind_of_entry_and_not_by_its_words(game):
    assert game.play("set mara strength 3").is_bookkeeping
    assert not game.play("say Mara: Strength 2 → 3").is_bookkeeping
    assert not game.play("reveal victor").is_bookkeeping
    assert not game.play("condition mara pinned").is_bookkeeping


def test_a_roll_that_may_turn_bestial_is_not_green():
    game = Game("v5", mara='player = "sam"\nkind = "vampire"\nhunger = 1')
    roll = game.play("mara: 3 dice 7 8 1").rolls[0]
    assert roll.verdict == "bestial if it fails"
    assert roll.tone == "mixed"
    assert game.play("mara: 3 dice 7 8 2").rolls[0].tone == "good"


def test_a_player_speaks_as_their_character_and_the_storyteller_as_nobody(game):
    assert game.play("say Who is there?", seat="sam").text == "sam: Who is there?"
    storyteller = Sitting(game).enter("say Nobody")
    assert "Mara: Who is there?" in storyteller.text
    assert "storyteller: Nobody" in storyteller.text


# Latest.


@pytest.mark.parametrize("size", [(40, 14), (40, 24), (80, 16), SMALL])
def test_latest_keeps_the_seats_own_roll_of_a_long_entry(sample, size):
    alex = Sitting(sample("v5", "reveal lacroix"), "alex", size).enter("power mesmerize on lacroix")
    own = alex.workspace.news.whole_feed.latest().rolls[0]
    assert own.roll.name == "Idris Kale"
    assert own.roll.outcome in alex.text.partition("Latest")[2].partition("Madame Lacroix · ")[0].lower()


@pytest.mark.parametrize("size", SIZES)
def test_the_seats_own_result_stays_while_others_play_until_it_is_undone(game, size):
    sam = Sitting(game, "sam", size).enter("str dice 6 6")
    game.play(*["ines: dex"] * 20)
    assert "success" in sam.row_with("Yours ▎Mara")
    assert "Yours ▎Mara" in Sitting(game, "sam", size).text
    game.play("undo 1")
    assert "Yours ▎" not in sam.text


def test_a_storyteller_who_comes_back_has_their_last_roll(game):
    game.play("rook: str", "say One", "say Two")
    assert "Yours ▎Rook" in Sitting(game, size=SMALL).text


# Whispers.


@pytest.mark.parametrize("size", SIZES)
def test_a_whisper_is_marked_until_it_is_read(game, size):
    sam, kit = Sitting(game, "sam", size), Sitting(game, "kit", size)
    game.play("whisper sam Run", *["rook: str"] * 12)
    assert "Run" in sam.enter("str").row_with("✉")
    assert sam.bells == 1
    assert kit.bells == 0
    assert "✉" not in kit.text
    assert "Run" in sam.press("ctrl+l").text
    assert sam.press("enter").line == "whisper storyteller "
    assert "✉" not in sam.text


def test_a_whisper_waits_for_a_seat_that_was_away_and_is_not_marked_twice(game):
    game.play("whisper sam One", "whisper sam Two")
    sam = Sitting(game, "sam")
    assert "2 unread" in sam.text
    sam.workspace.connection.keep_place(sam.press("ctrl+l").workspace.place)
    assert "✉" not in Sitting(game, "sam").text


def test_a_storyteller_is_marked_only_for_their_own_whispers_and_an_answer_reads_them(game):
    storyteller = Sitting(game)
    game.play("whisper kit psst", seat="sam")
    assert "✉" not in storyteller.text
    game.play("whisper st I palm the key", seat="sam")
    assert "✉" in storyteller.text
    assert "✉" not in storyteller.enter("whisper mara You do").text


# The sheet.


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_players_powers_are_in_sight_on_a_small_screen(sample, system):
    room = sample(system)
    view, seen = room.table.view(STORYTELLER), 0
    for who in filter(lambda row: row.player, map(view.row, view.cast)):
        rows = [row for band in view.sheet(who.id).bands for block in band for row in block.rows]
        text = Sitting(room, who.player, SMALL).press("f2").text
        powers = [row.label for row in rows if row.use]
        assert [name for name in powers if name[:12] not in text] == []
        seen += len(powers)
    assert seen


def test_skills_at_no_dots_follow_the_others_and_can_still_be_rolled_and_raised(sample):
    sam = Sitting(sample("v5"), "sam", (110, 60))
    assert sam.text.index("Streetwise") < sam.text.index("Untrained") < sam.text.index("Academics")
    assert sam.click("Wits").click("Occult").line == "wits+occult "
    assert "●○○○○" in sam.press("ctrl+c", "escape", "+").row_with("Occult")


@pytest.mark.parametrize("width", [*range(70, 90, 3), *range(120, 130)])
def test_no_label_touches_its_dots(sample, width):
    text = Sitting(sample("v5"), "sam", (width, 70)).press("ctrl+d").text
    assert [pair for pair in pairwise(text) if pair[0].isalpha() and pair[1] in "●○"] == []


# Prompts.


def test_a_defence_shows_the_weapon_the_wounds_and_each_answers_pool_and_odds(sample):
    room = sample("v5", "fight rook=5 mara=3", "rook: attack mara")
    storyteller, sam = Sitting(room, size=SMALL), Sitting(room, "sam", SMALL)
    assert "with crowbar (2 superficial) · 6 dice · Health 5/5" in storyteller.text
    assert storyteller.row_with("F5 evade").split()[2:5] == ["5", "dice", "29%"]
    assert "with crowbar · Health 5/5" in sam.text
    assert "odds to hold against 4/6/8 dice" in sam.text
    assert sam.row_with("F5 evade").split()[2:5] == ["5", "dice", "51%/29%/16%"]


def test_a_player_learns_only_the_sort_of_an_opponents_weapon(sample):
    lines = 'add rook weapon "silver knife"', 'add rook weapon "Widowmaker" damage 4', "fight rook=5 mara=3"
    room = sample("v5", *lines, 'rook: attack mara with "silver knife"')
    sam = Sitting(room, "sam")
    assert "with knife ·" in sam.text
    assert "silver" not in sam.text
    Sitting(room).enter("cancel", "force rook: attack mara with widowmaker")
    assert "F5 evade" in sam.text
    assert "widowmaker" not in sam.text.lower()


@pytest.mark.parametrize("size", [(40, 14), (40, 24), (80, 16)])
def test_a_cramped_prompt_keeps_every_answer(sample, size):
    text = Sitting(sample("v5", "fight rook=5 mara=3", "rook: attack mara"), "sam", size).text
    assert "Rook attacks Mara Voss." in text
    assert [key for key in ("F5 evade", "F6 fight back", "F7 soak", "F8 passive") if key not in text] == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_called_roll_shows_its_odds(sample, system):
    room = sample(system)
    view = room.table.view(STORYTELLER)
    who = view.row(view.cast[0])
    room.table.run(STORYTELLER, f"ask {who.handle} {view.rules.example_rolls[1]}")
    assert "%" in Sitting(room, who.player, SMALL).row_with("F5 ")


# Fights.


def test_a_fight_brings_the_players_and_its_end_takes_them_back(game):
    sam, storyteller = Sitting(game, "sam").press("f4", "escape"), Sitting(game).press("f4")
    game.play("fight mara=5 rook=3")
    assert sam.workspace.screen.key == "combat"
    assert storyteller.workspace.screen.key == "log"
    assert sam.press("a").line == "a"
    sam.press("backspace")
    game.play("end fight")
    assert sam.workspace.screen.key == "log"


def test_a_player_who_is_typing_is_told_and_comes_when_the_line_is_played(game):
    kit = Sitting(game, "kit").type("say wa")
    game.play("fight mara=5 ines=3")
    assert kit.workspace.screen.key == "sheet"
    assert "A FIGHT BEGINS" in kit.text
    assert kit.type("it").press("enter").workspace.screen.key == "combat"


def test_a_player_who_leaves_the_fights_screen_is_not_brought_back(game):
    sam = Sitting(game, "sam")
    game.play("fight rook=5 mara=3")
    sam.press("f4")
    game.play("next", "end fight")
    assert sam.workspace.screen.key == "log"


def test_a_form_and_a_boost_show_and_the_turns_steps_look_like_no_keys(sample):
    text = Sitting(sample("v20", "teo: boost strength", "storm: shift crinos rage", "fight teo storm")).text
    assert "Crinos" in text.partition(" can ─")[0]
    assert "Str +1" in text
    assert "Goal → Obstacle" in Sitting(sample("v5", "fight mara rook")).text


def test_a_state_that_is_also_a_condition_is_said_once(sample):
    row = Sitting(sample("sundown", "fight gus=9 pike=3", "damage gus 10 lethal"), size=(110, 40)).row_with("9 Gus")
    assert row.count("Dying") == 1
