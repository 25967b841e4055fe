import pytest

from support.app import Sitting
from support.toy import toy_game

SCREENS = {"sheet": ["f2", "tab", "space"], "combat": ["f3", "a"], "log": ["f4", "k", "k"]}


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
@pytest.mark.parametrize("screen", SCREENS)
def test_a_screen_in_the_middle_of_a_fight(snap_compare, screen, size):
    game = toy_game(ines='player = "kit"\nkind = "vampire"\nblood = 3\nname = "Ines de la Cruz y Montenegro 夜"')
    game.play(
        "add mara weapon knife damage 2",
        "ines: dex secret dice 2 # listening at the door",
        "clock Alarm 4",
        "fight rook=5 mara=4 ines=2",
        "stakes Who gets the van",
        "condition mara pinned",
        "rook: attack ines stand dice 6 5",
        "next",
        "say Not the face!",
    )
    sitting = Sitting(game, size=size).press("escape", *SCREENS[screen])
    assert sitting.workspace.screen.key == screen
    assert snap_compare(sitting.app(), terminal_size=size)
