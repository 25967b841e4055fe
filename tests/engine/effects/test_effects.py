"""Each kind of effect, on the smallest rule system."""

import pytest

from gloaming.engine.effects.reading import RowReader
from support.toy import MARA, toy_game


def bearing(*effects, on="mara", row="", **sheets):
    """A game in which someone has the condition Charm, with those effects."""
    game = toy_game(f'[[conditions]]\nname = "Charm"\neffects = [{", ".join(effects)}]\n{row}', **sheets)
    game.play(f"condition {on} charm")
    return game


def dice(game, line="mara: strength"):
    return game.roll(line).pool.total


def marks(game, name="rook"):
    return game.who(name).track().marks


@pytest.mark.parametrize(
    ("when", "applies"),
    [
        ("physical", True),
        ("not physical", False),
        ("brawl or strength", True),
        ("mortal", True),
        ("vampire", False),
        ("has Charm", True),
        ("fighting", False),
        ("animal_ken >= 3", True),
        ("strength > dexterity", False),
        ("rule entered_dice", True),
        ("kind is mortal", True),
        ("target mortal", False),
    ],
)
def test_an_effect_waits_for_its_tests(when, applies):
    assert dice(bearing(f'{{ dice = 2, when = ["{when}"] }}')) == (4 if applies else 2)


def test_a_term_names_its_source_and_reads_the_sheet():
    roll = bearing('{ on = "strength", dice = "half_up(animal_ken)" }').roll("mara: strength")
    assert [(term.label, term.value) for term in roll.pool.terms] == [("Strength", 2), ("Charm", 2)]


def test_a_cap_comes_after_everything_else():
    assert dice(bearing("{ cap = 3 }"), "mara: strength + edge +4") == 3


def test_of_one_group_only_the_strongest_counts():
    assert dice(bearing('{ dice = 1, group = "a" }', '{ dice = 3, group = "a" }', "{ dice = 1 }")) == 6


def test_giving_a_condition_ends_the_others_of_its_group():
    game = toy_game('conditions = [{ name = "Awe", group = "air" }, { name = "Daunt", group = "air" }]')
    game.play("condition mara awe", "condition mara daunt")
    assert game.conditions("mara") == ["Daunt"]


def test_an_effect_can_be_bound_to_whoever_gave_it():
    game = bearing('{ on = "attack", dice = 2, when = ["source"] }')
    game.table.record(_bound_to(game, "rook"), [])
    assert dice(game, "mara: attack rook") == 5
    assert dice(game, "mara: attack victor") == 3


def _bound_to(game, source):
    play = game.table.draft(game.seat(""))
    play.character("mara").set_item("conditions", "Charm", source=source)
    return play.changes


def test_a_stat_effect_moves_what_derives_and_leaves_the_sheet_alone():
    game = bearing('{ stat = "stamina", add = 2 }')
    game.play("set mara stamina +1")
    mara = game.who("mara")
    assert (mara.base("stamina"), mara.rating("stamina"), mara.track().boxes) == (3, 5, 8)
    assert [term.label for term in game.roll("mara: stamina").pool.terms] == ["Stamina", "Charm"]


def test_stat_effects_read_the_written_sheet_so_none_can_loop():
    game = bearing('{ stat = "stamina", add = "health.boxes" }', '{ stat = "health.boxes", add = "stamina" }')
    assert (game.who("mara").rating("stamina"), game.who("mara").track().boxes) == (7, 12)


def test_a_stat_is_set_and_then_added_to_and_then_capped():
    game = bearing('{ stat = "edge", cap = 2 }', '{ stat = "edge", add = 5 }', '{ stat = "edge", set = 0 }')
    assert game.who("mara").rating("edge") == 2


def test_an_effect_can_add_an_action():
    game = bearing('{ stat = "actions.action", add = 1 }')
    game.play("fight mara=2 rook=1", "attack rook got 0", "attack rook got 0")
    assert "no action left" in game.refusal("attack rook")


@pytest.mark.parametrize(
    ("effects", "left"),
    [
        (["armour = 2"], (5, 0)),
        (["reduce = 9, floor = 1"], (1, 0)),
        (["halve = true"], (4, 0)),
        (['halve = "down"'], (3, 0)),
        (["halve = true", "reduce = 2", "armour = 1"], (2, 0)),
        (['becomes = "grave"', 'reduce = 3, when = ["grave"]'], (0, 4)),
        (["cap = 0"], (0, 0)),
    ],
)
def test_harm_is_worked_out_in_one_order(effects, left):
    taken = (f'{{ on = "harm", side = "target", {effect} }}' for effect in effects)
    game = bearing(*taken, on="rook", rook="hidden = false\nhealth = { boxes = 9 }")
    game.play("mara: attack rook got 7")
    assert marks(game) == left


def test_armour_is_pierced_only_as_far_as_it_goes():
    game = bearing('{ on = "harm", pierce = 3 }', '{ on = "harm", side = "target", armour = 1 }', on="mara, rook")
    game.play("mara: attack rook got 2")
    assert marks(game) == (2, 0)


def test_a_budget_of_points_softens_hits_until_it_is_used_up():
    soften = '{ on = "harm", side = "target", becomes = "light", when = ["grave"], uses = true }'
    game = bearing(soften, '{ on = "harm", becomes = "grave" }', rook="health = { boxes = 9 }")
    game.play("condition rook charm 3", "mara: attack rook got 2", "mara: attack rook got 2")
    assert marks(game) == (3, 1)
    assert game.conditions("rook") == []


def test_an_effect_of_once_a_turn_comes_back_with_the_round():
    game = bearing('{ dice = 2, once = "turn" }')
    game.play("fight mara=2 rook=1")
    assert [dice(game), dice(game)] == [4, 2]
    game.play("next", "next")
    assert dice(game) == 4


def test_a_player_reads_no_term_of_an_opponents_gear():
    ring = '[[gear]]\nname = "Ring"\neffects = [{ on = "attack", side = "target", dice = -1 }, '
    game = toy_game(
        ring + '{ on = "harm", side = "target", reduce = 1 }]', rook='hidden = false\ngear = [{ name = "Ring" }]'
    )
    preview = game.view("sam").preview("attack rook")
    assert preview.pool.total == 2
    assert "− 1 opposition" in preview.text
    game.play("attack rook got 2", seat="sam")
    assert "Ring" in game.log()
    assert "Ring" not in game.log("sam")


def test_a_flag_prevents_on_either_side():
    game = bearing('{ prevents = ["attack"], side = "target" }', on="rook")
    assert "no attack against them" in game.refusal("mara: attack rook")
    assert game.play("rook: attack victor got 0")


def test_what_is_ignored_does_not_count():
    game = bearing('{ ignore = "Pinned" }')
    game.play("condition mara pinned")
    assert dice(game) == 2


OFFER = '{ on = "brawl", dice = 2, offered = true }'


def test_an_offered_effect_shows_in_the_preview_and_waits_for_its_word():
    game = bearing(OFFER)
    assert game.view("sam").preview("strength + brawl").offers == (("Charm", "+2"),)
    assert game.view("sam").preview("strength + brawl charm").offers == ()
    assert game.view("sam").preview("strength").offers == ()
    assert [dice(game, "mara: strength + brawl"), dice(game, "mara: attack rook charm")] == [3, 5]


def test_an_offer_that_does_not_fit_the_roll_is_refused():
    assert "does nothing for that roll" in bearing(OFFER).refusal("mara: strength charm")


def test_a_trigger_takes_its_steps_at_its_moment():
    game = bearing('{ at = "hit", do = [{ give = "Pinned", to = "target" }, { heal = "amount" }] }')
    game.play("damage mara 3", "mara: attack rook got 2")
    assert (game.conditions("rook"), marks(game, "mara")) == (["Pinned"], (1, 0))


def test_an_amendment_takes_back_what_a_failure_set_off():
    game = bearing('{ at = "failure", do = [{ harm = 1 }] }')
    game.play("mara: strength dice 1 1")
    assert marks(game, "mara") == (1, 0)
    game.play("mara: extra dice 6")
    assert marks(game, "mara") == (0, 0)


@pytest.mark.parametrize("trigger", ['at = "turn end"', 'at = "turn start"', 'every = "3 seconds"'])
def test_a_trigger_on_the_clock_stops_when_it_has_nothing_to_do(trigger):
    game = bearing(f"{{ {trigger}, do = [{{ heal = 1 }}] }}")
    game.play("damage mara 3", "pass 2 turns")
    assert marks(game, "mara") == (1, 0)
    game.play("pass 1 year")
    assert marks(game, "mara") == (0, 0)


def test_triggers_that_set_each_other_off_are_refused():
    game = bearing('{ at = "harmed", do = [{ harm = 1, to = "target" }] }', on="mara, rook")
    assert "keep setting each other off (Charm → Charm" in game.refusal("mara: attack rook got 1")


@pytest.mark.parametrize(
    ("row", "line"),
    [('ended_by = ["failure"]', "mara: strength got 0"), ('ends_when = ["health.filled >= 2"]', "damage mara 2")],
)
def test_a_condition_can_end_on_an_event(row, line):
    game = bearing("{ dice = 1 }", row=row)
    game.play("mara: strength got 1", "damage mara 1", "heal mara 1")
    assert game.conditions("mara") == ["Charm"]
    game.play(line)
    assert game.conditions("mara") == []


def test_a_merit_reads_its_own_dots():
    game = toy_game('[[merits]]\nname = "Brawny"\neffects = [{ dice = "dots" }]', mara=MARA + "merits = { brawny = 3 }")
    assert dice(game) == 5


def test_the_scene_is_on_everyone_until_it_ends():
    game = toy_game()
    game.play('everywhere "Downpour" mod -1 on physical')
    assert [dice(game), dice(game, "rook: strength")] == [1, 1]
    game.play("end scene")
    assert dice(game) == 2


def test_a_players_own_bonus_waits_for_the_storyteller():
    game = toy_game()
    game.play('condition mara "Blessed" mod 3', seat="sam")
    assert dice(game) == 2
    game.play("answer allow")
    assert dice(game) == 5


def test_a_misspelt_selector_in_a_line_is_refused():
    assert "Did you mean physical" in toy_game().refusal('condition mara "Wet" mod -1 on phisical')


@pytest.mark.parametrize(
    ("effect", "word", "survives"),
    [
        ({"dice": 1, "dise": 2}, "Did you mean dice", True),
        ({"dice": "2 +"}, "stops short", False),
        ({"on": "attack"}, "does nothing", False),
        ({"stat": "wits", "dice": 1, "add": 1}, "no key of this stat effect", True),
        ({"at": "hit", "do": [{"harme": 1}]}, "Did you mean harm", False),
        ("more dice", "no table", False),
    ],
)
def test_a_slip_is_named_and_the_rest_still_loads(effect, word, survives):
    reader = RowReader({"effects": [effect, {"dice": 5}]})
    assert len(list(reader.effects())) == (2 if survives else 1)
    assert word in reader.slips[0].message
    assert reader.slips[0].path[:2] == ("effects", 0)


def test_a_number_from_the_sheet_of_an_opponent_who_gave_a_condition_is_theirs():
    game = bearing('{ dice = "-source.dexterity" }')
    game.table.record(_bound_to(game, "rook"), [])
    assert "− 3 opposition" in game.view("sam").preview("strength + edge").text
    assert "3" not in game.view("sam").row("mara").conditions[0].modifies
