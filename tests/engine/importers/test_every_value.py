"""Every value in a file is mapped, known to be irrelevant, or listed."""

import random

import pytest

from gloaming.engine.importers.markup import plain_text
from gloaming.engine.model.errors import Refusal
from gloaming.engine.systems import load_system
from gloaming.engine.table.shapes import SystemReader
from support.saves import SAVES, changed, imported, places, save, system_of

WRONG = [None, "?", -7, 10**12, [1], {"x": []}, True]
every_save = pytest.mark.parametrize("name", SAVES)


def outcome(name, data):
    try:
        result = imported(name, data)
    except Refusal as refusal:
        return str(refusal), {}
    return (result.sheet, result.remarks), {leaf.address: leaf.fate for leaf in result.leaves}


def other_values(value):
    if isinstance(value, bool):
        return [not value]
    return [value + 1, value + 4] if isinstance(value, int) else ["4", f"{value} zz"]


@every_save
def test_any_other_value_in_a_leaf_shows_unless_the_leaf_is_irrelevant(name):
    """To be marked as read is not enough: the value must reach the sheet, or what is said of it."""
    data = save(name)
    usual, fates = outcome(name, data)
    leaves = {path: value for path, value in places(data) if not isinstance(value, dict | list)}
    assert fates.keys() == leaves.keys()

    def is_lost(path, other):
        result, fates = outcome(name, changed(data, path, other))
        return result == usual and fates[path] != "irrelevant"

    assert [path for path, value in leaves.items() if all(is_lost(path, one) for one in other_values(value))] == []


@every_save
def test_a_listed_value_is_in_the_notes(name):
    result = imported(name)
    for leaf in result.leaves:
        if leaf.fate == "listed" and not leaf.is_worded:
            words = plain_text(str(leaf.value)).rpartition(".")[2].lower()
            assert words in result.sheet["notes"].lower(), leaf


@every_save
def test_a_key_that_a_later_version_adds_is_listed_unless_all_its_table_is_irrelevant(name):
    data = save(name)
    for path, value in places(data):
        if isinstance(value, dict):
            result = imported(name, changed(data, (*path, "novelty"), "zzyzx"))
            fates = {leaf.fate for leaf in result.leaves if leaf.address[: len(path)] == path and leaf.value}
            is_told = any(leaf.is_worded for leaf in result.leaves if leaf.address == (*path, "novelty"))
            assert "zzyzx" in str(result.sheet) or fates == {"irrelevant"} or is_told, path


@every_save
def test_any_wrong_value_gives_a_refusal_or_a_sheet_that_loads(name):
    data, read = save(name), SystemReader(load_system(system_of(name)))
    rng = random.Random(name)
    for path, wrong in ((path, wrong) for path, _ in places(data) for wrong in rng.sample(WRONG, 2)):
        try:
            sheet = {**imported(name, changed(data, path, wrong)).sheet, "name": "Anyone"}
        except Refusal:
            continue
        reading = read("characters/anyone", sheet)
        assert [found for found in reading.findings if not found.warning] == [], path
        assert reading.doc == sheet, path


@pytest.mark.parametrize(
    ("name", "path", "value", "line"),
    [
        ("progeny-8", ("attributes", "strength"), "n/a", "Attributes strength: n/a (which is no number)"),
        ("progeny-8", ("attributes", "stamina"), 99, "Attributes stamina: 99 (read as 10)"),
        ("progeny-8", ("merits", 0, "level"), None, "Contacts: level null (where a number belongs)"),
        ("progeny-8", ("skills", "craft"), 2.5, "Skills craft: 2.5 (read as 2)"),
        ("wod5e-5", ("system", "humanity", "value"), "5 or 6", "Humanity: 5 or 6 (read as 5)"),
        ("wod20-grouped", ("system", "abilities", "talent"), "n/a", "Abilities talent: n/a (which is no number)"),
        ("wod20-grouped", ("items", 3, "system", "dexpenalty"), "x", "Waxed Coat: dexpenalty x (which is no number)"),
    ],
)
def test_a_number_that_is_not_read_as_it_stands_is_listed(name, path, value, line):
    assert line in imported(name, changed(save(name), path, value)).unmapped
