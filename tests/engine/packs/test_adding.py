"""`gloaming pack add`."""

import pytest

from gloaming.engine.model import limits
from gloaming.engine.systems import SYSTEMS
from gloaming.tui.cli import main

WET = "[[conditions]]\nname = 'Wet'\neffects = [{ on = 'physical', dice = -1 }]\n"


@pytest.fixture
def add(tmp_path, capsys):
    def run(night, text, *flags, file="rain.toml"):
        if text is not None:
            (tmp_path / file).write_text(text)
        status = main(["pack", "add", str(night.path), str(tmp_path / file), *flags])
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    return run


def test_it_works_while_the_table_is_open(chronicle, add):
    night = chronicle().open()
    assert add(night, WET) == (0, "Added packs/rain.toml (conditions 1).\n")
    assert night.table.poll()
    assert night.table.tables["conditions"].find("wet")


def test_every_slip_is_printed_and_the_pack_is_added(chronicle, add):
    night = chronicle()
    status, printed = add(night, WET.replace("physical", "phisical") + "until = 'dawn'")
    assert status == 0
    assert printed.splitlines()[:2] == [str(problem) for problem in night.check()]
    assert "2 problems found" in printed


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[[conditions]]\nname = Wet", "rain.toml:2: Put text"),
        ("system = 'nwod'\n" + WET, "This pack is for “nwod”"),
        ("", "holds no rules"),
        ("name = 'Ann'\nhunger = 2", "“hunger” is no list"),
        pytest.param(WET + "#" * limits.PACK_BYTES, "at most 500,000 bytes", id="large"),
        (None, "need only a name are: lamplighters"),
    ],
)
def test_a_pack_that_cannot_be_used_is_refused(chronicle, add, text, words):
    night = chronicle()
    status, printed = add(night, text)
    assert status == 1
    assert not (night.path / "packs").exists()
    assert words in printed


def test_a_different_pack_is_replaced_only_when_told_and_a_copy_is_kept(chronicle, add):
    night, wetter = chronicle().write("packs/rain.toml", WET), WET.replace("-1", "-2")
    assert add(night, WET) == (0, "packs/rain.toml is there already (conditions 1).\n")
    assert add(night, wetter, file="Rain.TOML")[0] == 1
    assert night.read("packs/rain.toml") == WET
    assert add(night, wetter, "--replace")[0] == 0
    assert (night.read("packs/rain.toml"), night.read("deleted/packs/rain.toml")) == (wetter, WET)


def test_one_pack_too_many_is_refused(chronicle, add):
    night = chronicle()
    for number in range(limits.PACKS):
        night.write(f"packs/p{number}.toml", WET)
    assert "at most 50 packs" in add(night, WET)[1]


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_shipped_pack_plays_in_every_system(chronicle, system):
    night = chronicle(system)
    assert main(["pack", "add", str(night.path), "Lamplighters"]) == 0
    night.open().play("spawn lamplighter", "npc thug 4", "damage thug 2")
    night.play("lamplighter1: power kindle", "lamplighter1: power flare on thug got 10")
    assert night.who("thug").has("Flashblind")
    night.play("lamplighter1: power warm hands on thug")
    keeper = night.who("lamplighter1")
    assert keeper.has("Kindle")
    assert keeper.rating("oil") == 2
    assert night.who("thug").track().filled == 0
    assert night.check() == []
