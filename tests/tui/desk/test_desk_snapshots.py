import pytest

from gloaming.tui.widgets.text import filled
from support.app import Sitting
from support.desk import desk_game

EVENING = [
    "scene The docks",
    *["mara: str+brawl diff 2", "ines: 4"] * 8,
    "clock Alarm 6",
    "tick alarm 2",
    "mara: task Door 9 str+brawl",
    "work door",
    "note about rook Works for the Baron",
    "note shared The cellar door is unlocked",
]
SCREENS = {
    "odds": ((120, 40), ["f10", *"mara:6@3"]),
    "statistics": ((80, 24), ["f12"]),
    "clocks_and_notes": ((80, 24), ["ctrl+t", "down"]),
    "guide": ((80, 24), ["ctrl+n", *"Ada", "enter", "enter", "enter", "tab", "3"]),
}


@pytest.mark.parametrize("screen", SCREENS)
def test_a_desk_screen_looks_right(snap_compare, screen):
    game = desk_game()
    game.play(*EVENING)
    size, keys = SCREENS[screen]
    sitting = Sitting(game, size=size).press(*keys)
    [dialog] = sitting.workspace.dialogs
    # The screen behind it has snapshots of its own.
    sitting.shell.rows = lambda width, height: filled(dialog.framed(width, height - 4), width, height)
    assert snap_compare(sitting.app(), terminal_size=size)
