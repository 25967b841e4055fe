import pytest

from gloaming.engine.model.gametime import DAY, HOUR, WEEK, clock_text, duration_text
from gloaming.engine.model.text import clean, fold, listed


@pytest.mark.parametrize("spelling", ["Animal Ken", "animal-ken", "ANIMAL_KEN", "Ánimal  ken", "Ａｎｉｍａｌ Ken"])
def test_spellings_of_one_name_fold_alike(spelling):
    assert fold(spelling) == "animalken"


def test_names_of_other_scripts_stay_distinct():
    assert len({fold(name) for name in ["李明", "李娜", "Дима", "मीरा", "मारा", "🦇"]} - {""}) == 6


def test_cleaning_drops_what_a_terminal_would_obey():
    assert clean("a\x1b[31mb\x9b\u202ec\nd\te") == "a[31mbc d e"
    assert clean("a\r\nb", multiline=True) == "a\nb"


@pytest.mark.parametrize("unsafe", "\x00\x7f\x85\u2028\u202a\u2066\ud800\ufeff", ids=ascii)
@pytest.mark.parametrize("multiline", [False, True])
def test_one_unsafe_character_is_dropped_from_text_that_is_otherwise_plain(unsafe, multiline):
    assert clean(f"a{unsafe}b", multiline=multiline) == "ab"


def test_a_long_list_is_cut_short():
    assert listed("abc", "or") == "a, b or c"
    assert listed("abcde", most=2) == "a, b and 3 more"


def test_game_time_reads_in_its_largest_units():
    assert [duration_text(n) for n in (WEEK, 2 * DAY, HOUR + 1800, 0)] == [
        "1 week",
        "2 days",
        "1 hour 30 minutes",
        "no time",
    ]
    assert clock_text(DAY + 20 * HOUR + 60) == "Day 2 20:01"
