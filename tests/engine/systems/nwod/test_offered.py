import pytest

from support.nwod import SAM, SEEN, VAMPIRE, carrying, game, person


def offered(table, seat="sam"):
    return {action.name for action in table.view(seat).actions()}


def fighting(mike=None):
    table = game(mike=mike or person(SAM, brawl=2, more=carrying("Light Pistol")), ally=person("player = 'kit'"))
    table.play("fight mike=9 guard=5 ally=1")
    return table


def test_a_mortal_is_offered_only_what_can_be_done_now():
    usual = {"attack", "touch", "grapple", "aim", "draw", "dodge", "cover", "move", "brace", "bomb"}
    assert offered(fighting()) - {"condition", "next", "hold"} == usual


@pytest.mark.parametrize(
    ("line", "gained"),
    [
        ("mike: attack guard got 0", {"reload"}),
        ("mike: grapple guard got 1", {"overpower", "break-free", "release"}),
        ("mike: prone", {"stand"}),
        ("add mike weapon small smg", {"burst"}),
        ("add mike vehicle Van", {"ram"}),
        ("burn guard alight", {"extinguish"}),
        ("damage ally 7 lethal", {"stabilise"}),
        ("damage ally 7 aggravated", set()),
    ],
)
def test_an_action_is_offered_once_it_applies(line, gained):
    table = fighting()
    before = offered(table)
    table.play(line)
    assert offered(table) - before == gained


def test_a_vampire_is_offered_celerity_and_healing_only_when_they_would_work():
    table = fighting(person(f"{SAM}\n{VAMPIRE}", disciplines={"celerity": 1}))
    blood = {"boost", "feed", "quicken", "mend"}
    assert offered(table) & blood == {"boost", "feed", "quicken"}
    table.play("mike: quicken", "damage mike 1")
    assert offered(table) & blood == {"boost", "feed", "mend"}


def test_what_is_offered_gives_away_nothing_of_a_hidden_combatant():
    table = fighting()
    before = offered(table)
    table.play("hide guard", "burn guard alight", "damage guard 6 lethal")
    assert offered(table) == before
    assert {"extinguish", "stabilise"} <= offered(table, seat="")


def test_dodging_and_drawing_are_listed_as_actions():
    costs = {action.name: action.cost for action in fighting().view("sam").actions()}
    assert costs["dodge"] == "action"
    assert costs["draw"] == "action"


@pytest.mark.parametrize(
    "line",
    ["aim", "dodge", "cover", "stand", "draw knife", "reload", "jump", "treat guard", "bomb shredding guard", "boost"],
)
def test_someone_who_is_down_cannot_act_outside_a_fight_either(line):
    table = game(mike=person(f"{SAM}\n{VAMPIRE}", more=carrying("Knife")), guard=person(SEEN))
    table.play("damage mike 7 lethal")
    assert "is down" in table.refusal(line, seat="sam")
