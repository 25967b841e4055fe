from hypothesis import given
from hypothesis import strategies as st

from gloaming.engine.model.changes import applied, first_conflict, reversed_changes, state_differences
from gloaming.engine.model.documents import pruned

KEYS = st.sampled_from("abc")
ITEMS = st.lists(
    st.fixed_dictionaries({"name": st.sampled_from(["Axe", "Bow", "Club", "Dirk"]), "level": st.integers(0, 2)}),
    max_size=4,
)
VALUES = st.recursive(
    st.integers(0, 2) | ITEMS | st.lists(KEYS), lambda inner: st.dictionaries(KEYS, inner), max_leaves=6
)
SHEETS = st.dictionaries(KEYS, VALUES).map(lambda doc: pruned({"name": "Mara", **doc}))
STATES = st.dictionaries(st.sampled_from(["table", "characters/mara"]), SHEETS)


@given(STATES, STATES)
def test_changes_lead_from_one_state_to_the_other_and_back(before, after):
    changes = state_differences(before, after)
    assert first_conflict(before, changes) is None
    assert applied(before, changes) == after
    assert applied(after, reversed_changes(changes)) == before


def test_a_list_item_is_addressed_by_its_name_and_not_its_place():
    before = {"table": {"items": [{"name": "Axe"}, {"name": "Bow", "level": 1}]}}
    changes = state_differences(before, {"table": {"items": [{"name": "Axe"}, {"name": "Bow", "level": 2}]}})
    moved = {"table": {"items": [{"name": "Bow", "level": 1}]}}
    assert applied(moved, changes) == {"table": {"items": [{"name": "Bow", "level": 2}]}}


def test_a_change_to_something_that_is_gone_conflicts_instead_of_leaving_a_fragment():
    fight = {"table": {"fight": {"round": 1, "pass": 2}}}
    undoing = reversed_changes(state_differences(fight, {"table": {"fight": {"round": 1}}}))
    assert first_conflict({"table": {"scene": "Roof"}}, undoing) is not None
