"""A command that the first release lacked never takes over a line that worked then."""

import pytest

from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.table.first_words import is_first_word
from support import Game
from support.toy import Toy


@command("prowl", "A command of a later release", aliases=("sniff out",), actor=True)
def prowl(play):
    play.who.remember("prowled", True)


class LaterToy(Toy):
    def commands(self, tables):
        return [*super().commands(tables), prowl.command]


def game(sheet):
    return Game(LaterToy(), mara=f"player = 'sam'\n{sheet}", ines="player = 'kit'")


def has_prowled(table, name):
    return table.who(name).recall("prowled", False)


def test_the_first_words_are_listed_by_system():
    assert is_first_word("v5", "Undo")
    assert is_first_word("coterie", "Discern Vibes")
    assert not is_first_word("v5", "Discern Vibes")
    assert not is_first_word("sundown", "threshold")


@pytest.mark.parametrize(
    ("sheet", "line", "dice"),
    [
        ("rolls = [{ name = 'Prowl', line = '7' }]", "prowl", 7),
        ("rolls = [{ name = 'prowl', line = '7' }]", "mara: prowl +1", 8),
        ("rolls = [{ name = 'sniff-out', line = '6' }]", "sniff out", 6),
        ("merits = { prowl = 3 }", "prowl + strength", 4),
        ("merits = { sniff_out = 2 }", "sniff out", 2),
        ("merits = { prowl = 3 }\nrolls = [{ name = 'sneak', line = 'prowl+1' }]", "sneak", 4),
    ],
)
def test_a_new_word_gives_way_to_a_saved_roll_or_a_trait(sheet, line, dice):
    table = game(sheet)
    assert table.roll(line, seat="sam").pool.total == dice
    assert not has_prowled(table, "mara")


def test_it_gives_way_only_for_the_character_who_has_one():
    table = game("rolls = [{ name = 'prowl', line = '7' }]")
    entry = table.play("mara, ines: prowl")
    assert [view.roll.pool.who_id for view in entry.rolls] == ["mara"]
    assert has_prowled(table, "ines")


def test_a_saved_roll_may_stand_for_the_command_of_its_own_name():
    table = game("rolls = [{ name = 'prowl', line = 'prowl' }]")
    table.play("prowl", seat="sam")
    assert has_prowled(table, "mara")


def test_a_roll_can_still_be_saved_under_a_new_word_and_forgetting_it_frees_the_command():
    table = game("")
    assert table.roll("save prowl 5", "prowl", seat="sam").pool.total == 5
    table.play("forget prowl", "prowl", seat="sam")
    assert has_prowled(table, "mara")


@pytest.mark.parametrize("sheet", ["rolls = [{ name = 'damage', line = '7' }]", "merits = { damage = 3 }"])
def test_a_first_word_never_gives_way(sheet):
    table = game(sheet)
    table.play("damage mara 2", seat="sam")
    assert table.who("mara").track().filled == 2


def test_a_saved_roll_named_threshold_keeps_its_meaning():
    table = Game("sundown", mina="rolls = [{ name = 'threshold', line = '7' }]")
    pool = table.roll("mina: 4", "mina: threshold 3").pool
    assert pool.total == 7
    assert pool.target == 3
