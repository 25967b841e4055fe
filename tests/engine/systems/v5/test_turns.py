import pytest

from support.v5 import duel, planned, wounds


def test_initiative_counts_successes_without_hunger_and_ties_go_to_dexterity_then_the_dice():
    game = duel("set mara hunger 3", fight=False, ada="")
    entry = game.play("fight ada mara rook dice 6 2  6 2 1  6 2 2  2 2 2  6 2 2")
    assert game.shown()["fight"]["order"] == ["Rook", "Mara", "Ada"]
    assert not any(die.special for view in entry.rolls for die in view.roll.dice)


@pytest.mark.parametrize(("method", "order"), [("fixed", ["Mara", "Rook"]), ("manual", ["Rook", "Mara"])])
def test_initiative_may_go_unrolled(method, order):
    game = duel(fight=False, rules={"initiative": method})
    assert not game.play("fight rook mara").rolls
    assert game.shown()["fight"]["order"] == order


def test_the_opening_stays_in_sight():
    game = duel("side mara Coterie", "wants coterie The van", "risks rook His job", "terrain Crates", "goal Get out")
    assert game.shown("sam")["fight"]["facts"] == {
        "Coterie wants": "The van",
        "Rook risks": "His job",
        "Terrain": "Crates",
    }
    assert game.shown("sam")["fight"]["combatants"][0]["labels"] == ["Coterie", "Get out"]


def test_being_exposed_takes_away_cover_and_concealment():
    game = duel("position rook heavy cover", "position rook concealed", "position rook exposed")
    assert game.conditions("rook") == ["In the Open"]


def test_the_concealed_can_ambush_and_are_then_seen():
    game = duel("position mara concealed")
    game.play("attack rook ambush dice 6 2", seat="sam")
    assert wounds(game, "rook") == (2, 0)
    assert game.conditions("mara") == []


@pytest.mark.parametrize(
    "major", ["aim", "dodge", "cover", "sprint", "interact Bar the gate", "sway rook", "feed rook"]
)
@pytest.mark.parametrize("quick", ["draw", "shout Run!", "door close", "grab a rope", "move to the van"])
def test_a_turn_has_one_major_and_one_quick_action_in_either_order(major, quick):
    for lines in ((major, quick), (quick, major)):
        game = duel(*lines, "step aside")
        assert "no major action" in game.refusal("aim")
        assert "no quick action" in game.refusal("door open")


def test_holding_into_the_next_round_gives_no_second_action():
    game = duel("next", "hold next", "dodge")
    assert game.shown()["fight"]["order"] == ["Rook", "Mara"]
    assert "no major action" in game.refusal("aim")


def test_bad_footing_takes_dice_from_athletics():
    game = duel("footing treacherous")
    assert [planned(game, line).total for line in ("sprint", "dexterity+brawl")] == [0, 3]


def test_only_a_sprint_that_succeeds_rejoins_the_others():
    assert duel("position mara cut off", "sprint dice 6 2").conditions("mara") == ["Cut Off"]
    assert duel("position mara cut off", "sprint dice 6 6").conditions("mara") == []


def test_stunned_costs_the_next_major_action_only():
    game = duel("condition rook stunned", "next", "draw")
    assert "Stunned" in game.refusal("attack mara")
    game.play("next")
    assert game.conditions("rook") == []


def test_bleeding_costs_a_box_a_round_until_staunched():
    game = duel("condition mara bleeding", "next", "back", "next", "next", "staunch", "next")
    assert wounds(game, "mara") == (1, 0)
    assert game.conditions("mara") == []


def test_blinded_costs_a_die_in_close_combat():
    assert planned(duel("condition mara blinded"), "attack rook").total == 2


def test_the_panicked_cannot_approach_until_they_compose_themselves():
    game = duel("condition mara panicked")
    assert "Panicked" in game.refusal("move toward rook")
    assert planned(game, "strength").total == 0
    game.play("move away", "compose")
    assert game.conditions("mara") == []


def test_the_humbled_lose_social_dice_until_they_restore_face():
    game = duel("condition mara humbled")
    assert [planned(game, pool).total for pool in ("charisma", "strength")] == [0, 2]
    game.play("redeem Buys the next round")
    assert game.conditions("mara") == []


def test_the_broken_use_no_social_pool_but_still_resist():
    game = duel("lasting mara broken", "end story")
    assert "Broken" in game.refusal("mara: sway rook")
    assert len(game.play("rook: sway mara resist").rolls) == 2


def test_an_addiction_worsens_each_session_until_it_is_fed():
    game = duel("lasting mara addicted", "end session", "end session")
    assert planned(game, "mara: strength").total == 0
    game.play("mara: indulge", "end session")
    assert game.conditions("mara") == ["Addicted"]


def test_a_chronicle_defines_its_own_cover():
    row = '[[conditions]]\nname = "Smoke"\nmodifiers = [{ on = "incoming", difficulty = 3 }]'
    assert planned(duel("condition rook smoke", chronicle=row), "attack rook passive").target == 5


def test_every_condition_says_what_ends_it():
    conditions = duel().view().reference_tables()[0]
    assert [row[0] for row in conditions.rows if not row[3]] == []


def test_the_aftermath_is_summed_up_when_the_fight_ends():
    game = duel("join ada=1 bo=0", "add mara advantage status 2", ada="", bo="")
    game.play("flee with the ledger", "lose mara status", "lose mara knife", "lose rook crowbar", "gain The van")
    game.play("surrender to mara", "capture ada by mara", "end fight")
    summary = [line for line in game.log("sam").splitlines() if line.startswith("Aftermath")]
    assert [line.removeprefix("Aftermath: ") for line in summary] == [
        "Mara flees with the ledger",
        "Mara loses Status, down to 1",
        "Mara loses knife",
        "Gained: The van",
        "Rook surrenders to Mara, and owes a debt",
        "Ada is captured by Mara",
        "Bo is unhurt",
    ]
    assert [debt["name"] for debt in game.who("rook").items("debts")] == ["To Mara"]
    assert game.conditions("ada") == ["Captured"]


def test_the_aftermath_names_nobody_hidden():
    game = duel("debt mara zed A life", "lasting zed haunted", "end fight", zed="")
    assert "Zed" not in game.log("sam") + str(game.sheet("mara", "sam"))


def offered(game, name):
    return {action.name for action in game.view().actions(name)}


@pytest.mark.parametrize(
    ("line", "actions"),
    [
        ("condition mara bleeding", {"staunch"}),
        ("condition mara prone", {"stand"}),
        ("condition mara panicked", {"compose"}),
        ("condition mara humbled", {"redeem"}),
        ("condition mara influenced", {"defy"}),
        ("damage mara 1 superficial", {"mend"}),
        ("set mara potence 1", {"power"}),
        ("set mara dominate 1", {"power", "influence"}),
        ("grapple rook dice 6 6 6 2 2", {"wrestle", "maintain", "release"}),
        ("grapple rook dice 2 2 2 6 6", {"break-free"}),
        ("attack rook with pistol passive dice 2 2 2", {"rapid"}),
        ("attack rook passive dice 6 6 6", {"margin"}),
    ],
)
def test_an_action_is_offered_once_it_applies(line, actions):
    assert offered(duel(line), "mara") - offered(duel(), "mara") == actions


def test_the_living_are_offered_nothing_of_the_blood():
    game = duel()
    assert offered(game, "mara") - offered(game, "rook") == {"feed", "rouse", "frenzy"}


def test_the_summary_leaves_out_what_only_mattered_in_the_fight():
    game = duel("cover", "condition mara bleeding", "beast mara flee")
    assert "Aftermath: Mara is unhurt, Bleeding, Frenzied · " in game.play("end fight").text
