import json
from importlib.resources import files

import pytest

from gloaming.tui.cli import main

SAMPLE = str(files("gloaming.sample_chronicles") / "v5")


def test_json_streams_and_its_last_line_has_the_whole_estimate(capsys):
    assert main(["simulate", SAMPLE, "mara, wen vs rook, 3 thug", "--runs", "7", "--seed", "1", "--json"]) == 0
    first, *_, last = map(json.loads, capsys.readouterr().out.splitlines())
    assert first["runs"] == 2
    assert (first["done"]) is False
    assert last["runs"] == 7
    assert last["done"] is True
    assert last["seed"] == 1
    assert last["win"] + last["loss"] + last["undecided"] == pytest.approx(1)
    assert last["interval"][0] <= last["win"] <= last["interval"][1]
    assert last["rounds"] >= 1
    assert list(last["down"]) == ["Mara Voss", "Wen Sorrel", "Rook", "Thug1", "Thug2", "Thug3"]
    assert any("Daunt" in line for line in last["unmodelled"])


def test_the_samples_encounter_is_simulated_by_its_name(capsys):
    assert main(["simulate", SAMPLE, "the", "van", "--runs", "2"]) == 0
    text = capsys.readouterr().out
    for part in ("The typical fight", "The worst fight", "Not modelled", "The van: ", "Goes down", "One more thug"):
        assert part in text


def test_an_unknown_name_is_refused_and_a_wrong_count_is_a_wrong_call(capsys):
    assert main(["simulate", SAMPLE, "mara vs nobody", "--json"]) == 1
    assert "“nobody”" in json.loads(capsys.readouterr().out)["error"]
    with pytest.raises(SystemExit, match="2"):
        main(["simulate", SAMPLE, "mara vs rook", "--runs", "0"])
