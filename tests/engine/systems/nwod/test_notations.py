"""A line as it is spoken does just what its exact line does."""

import pytest

from support.nwod import SAM, SEEN, VAMPIRE, carrying, game, person


def evening():
    yuna = person(
        f"{VAMPIRE}\n{SAM}\nblood_potency = 4\nvitae = 8\nwillpower = 2\nvice = 'Envy'\nvirtue = 'Hope'",
        disciplines={"celerity": 2, "vigor": 1},
        more=carrying("Small SMG", "Knife") + "[[vehicles]]\nname = 'Van'\nsize = 14\n",
    )
    table = game(yuna=yuna, brandt=person(SEEN))
    table.play("damage yuna 1 lethal", "damage yuna 4 bashing", "damage guard 1 bashing", "award yuna 30")
    return table


def assert_alike(spoken, exact, *before):
    one, other = evening(), evening()
    said, typed = one.play(*before, f"yuna: {spoken}"), other.play(*before, f"yuna: {exact}")
    assert [view.roll for view in said.rolls] == [view.roll for view in typed.rolls]
    assert one.table.state == other.table.state


@pytest.mark.parametrize(
    ("spoken", "exact"),
    [
        ("spend a vitae on strength", "boost strength"),
        ("spends 2 vitae to boost her dexterity", "boost dexterity 2"),
        ("spend a vitae to heal", "mend"),
        ("spend 2 vitae to heal", "mend 2"),
        ("spend a vitae to heal 2 bashing", "mend bashing"),
        ("spend a vitae to heal a lethal wound", "mend lethal"),
        ("spend a vitae for celerity", "power celerity"),
        ("spend a vitae to activate vigor", "power vigor"),
        ("spend a vitae to look alive", "blush"),
        ("blush of life", "blush"),
        ("spend 2 vitae to wake", "wake 2"),
        ("feed on a rat", "feed animal"),
        ("roll to resist hunger frenzy", "frenzy hunger"),
        ("resist frenzy from fire", "frenzy fear"),
        ("roll for rotschreck", "frenzy fear"),
        ("spend willpower on defense", "brace defense"),
        ("spend a willpower on my resolve", "brace resolve"),
        ("spend a willpower on wits + composure", "wits+composure wp"),
        ("spend willpower to climb", "climb wp"),
        ("spend a willpower to stay calm", "spend willpower"),
        ("use a willpower", "spend willpower"),
        ("regains willpower for her virtue", "virtue"),
        ("indulge my vice", "vice"),
        ("commits murder", "sin murder"),
        ("buy a dot of brawl", "raise yuna brawl"),
        ("buy celerity 3", "raise yuna celerity to 3"),
        ("buy a club", "buy club"),
        ("roll a chance die", "0"),
        ("dex + stealth with 8 again", "dex+stealth 8again"),
        ("dex + stealth 10 again", "dex+stealth"),
        ("fires a medium burst at guard and brandt", "burst medium guard brandt"),
        ("short burst guard", "burst short guard"),
        ("shoots guard with a long burst", "burst long guard"),
        ("shoots guard on full auto", "burst guard"),
        ("sprays guard and brandt", "burst guard brandt"),
        ("fires a shot at guard", "attack guard"),
        ("shoots guard at point blank", "attack guard range point-blank"),
        ("shoots guard at medium range", "attack guard range medium"),
        ("shoots guard from 40 yards", "attack guard yards 40"),
        ("shoots guard with her off hand", "attack guard offhand"),
        ("throws her knife at the guard", "attack guard with knife thrown"),
        ("throws a punch at guard", "attack guard with unarmed"),
        ("stabs guard with an all-out attack", "attack guard with knife all-out"),
        ("goes all out on guard with knife", "attack guard with knife all-out"),
        ("drops prone", "prone"),
        ("takes full cover", "cover fully"),
        ("takes substantial cover", "cover substantially"),
        ("grabs guard", "grapple guard"),
        ("fast talks the guard", "fast-talk guard"),
        ("cuts a deal with the guard", "cut-deal guard"),
        ("works the black market", "black-market"),
        ("examines the crime scene", "examine"),
        ("picks the lock", "lockpick"),
        ("holds her breath", "hold-breath"),
        ("climbs the 30 foot wall", "climb feet 30"),
        ("rams the guard at 40 mph", "ram guard 40"),
        ("gives first aid to guard", "treat guard"),
    ],
)
def test_a_spoken_line_plays_its_exact_line(spoken, exact):
    assert_alike(spoken, exact)


@pytest.mark.parametrize(
    ("spoken", "exact"),
    [
        ("overpowers guard", "overpower damage"),
        ("disarms the guard", "overpower disarm"),
        ("pins guard", "overpower immobilize"),
        ("throws guard to the ground", "overpower prone"),
        ("breaks the grapple", "break-free"),
        ("lets go", "release"),
    ],
)
def test_a_spoken_manoeuvre_plays_its_exact_line(spoken, exact):
    assert_alike(spoken, exact, "yuna: grapple guard got 1")


def test_a_manoeuvre_is_refused_on_someone_outside_the_grapple():
    table = evening()
    table.play("yuna: grapple guard got 1")
    assert "Brandt" in table.refusal("yuna disarms brandt")


@pytest.mark.parametrize(
    "line",
    [
        "spend a willpower to resist",
        "spend a willpower for +3 dice",
        "catches fire",
        "surprises the guard",
    ],
)
def test_a_line_that_leaves_its_rule_open_is_explained_and_not_played(line):
    table = evening()
    result = table.table.run(table.seat(""), f"yuna: {line}")
    assert result.entry is None
    assert result.replies


def test_a_roll_without_ten_again_is_not_taken_for_an_ordinary_one():
    assert "“no”" in evening().refusal("yuna: dex + stealth no 10 again")


def test_a_note_is_not_reworded():
    assert evening().play("yuna shoots guard # from 40 yards").note == "from 40 yards"


@pytest.mark.parametrize("line", ["spend a willpower to impress them", "spend willpower to impress them"])
def test_willpower_is_not_spent_on_a_purpose_that_names_no_deed(line):
    assert evening().refusal(f"yuna: {line}")
