import pytest

from gloaming.engine.systems.kit import foreign


@pytest.mark.parametrize(
    ("value", "number"),
    [(3, 3), (3.0, 3), ("3", 3), (" 9th", 9), (99, 10), (-4, 0), (True, 7), (None, 7), ([3], 7), (float("nan"), 7)],
)
def test_a_number_is_read_however_it_is_typed_and_held_in_range(value, number):
    assert foreign.number_at({"a": {"b": value}}, "a", "b", default=7, low=0, high=10) == number


def test_a_path_through_something_that_is_no_table_reads_as_empty():
    data = {"a": "text", "items": [1, {"name": "x"}, None]}
    assert foreign.text_at(data, "a", "b") == foreign.prose_at(data, "items") == ""
    assert (foreign.table_at(data, "a"), foreign.list_at(data, "a"), foreign.flag_at(data, "a")) == ({}, [], False)
    assert foreign.tables_at(data, "items") == [{"name": "x"}]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>One&nbsp;&amp; <b>two</b></p><p>Three<br/>four</p>", "One & two\nThree\nfour"),
        ("<ul><li><p>Ash</p></li><li>Elm</li></ul>", "- Ash\n- Elm"),
        ("a <script>alert(1)</script>b<!-- c -->", "a b"),
        ("2 < 3 and 5 > 4\nnext", "2 < 3 and 5 > 4\nnext"),
        ("See @UUID[Item.abc]{the knife}", "See the knife"),
        ("red\x1b[31m &#" + "9" * 5000 + ";", "red[31m"),
    ],
    ids=range(6),
)
def test_html_becomes_harmless_plain_text(markup, text):
    assert foreign.plain_text(markup) == text


@pytest.mark.parametrize(
    ("held", "number", "listed"),
    [
        ({"b": "3"}, 3, []),
        ({}, 7, []),
        ({"b": ""}, 7, []),
        ({"b": "n/a"}, 7, ["Wits: could not read “n/a”"]),
        ({"b": None}, 7, ["Wits: could not read null"]),
        ({"b": [3]}, 7, ["Wits: could not read a list"]),
        (3, 7, ["Wits: could not read 3"]),
    ],
)
def test_a_rating_that_is_there_but_unreadable_is_listed(held, number, listed):
    unmapped = []
    assert foreign.rating_at(unmapped, "Wits", {"a": held}, "a", "b", default=7) == number
    assert unmapped == listed
