from contextlib import closing

import pytest

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.table.opening import open_table
from gloaming.tui.room import Room
from gloaming.tui.ssh import limits
from gloaming.tui.ssh.server import Server
from support.ssh import LOOPBACK, Hosted, Program, sample_copy


@pytest.fixture
def chronicle(tmp_path):
    return sample_copy(tmp_path)


@pytest.fixture
def room(chronicle):
    with closing(Room(open_table(chronicle, dice=RandomDice(1)))) as room:
        yield room


@pytest.fixture
async def host(room, monkeypatch):
    monkeypatch.setattr(limits, "FIRST_DELAY_SECONDS", 0.001)
    monkeypatch.setattr(limits, "LONGEST_DELAY_SECONDS", 0.01)
    async with Server(room, LOOPBACK, 0) as server:
        hosted = Hosted(server)
        yield hosted
        hosted.hang_up()


@pytest.fixture
async def start():
    """Starts programs on pseudo-terminals, and ends them after the test."""
    programs = []

    def start(command, **options):
        programs.append(Program(command, **options))
        return programs[-1]

    yield start
    for program in programs:
        program.close()
