import pytest

from gloaming.engine.model.errors import RuleRefusal
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.views.creation import creation_steps
from support import Game
from support.app import Sitting
from support.creation import add, choose, go_to, make_brujah, make_tremere, newcomer
from support.desk import desk_game


def making(game, name="Ada Quill", size=(80, 24)):
    sitting = Sitting(game, size=size).press("ctrl+n").type(name).press("enter")
    return sitting.type("vamp").press("enter").type("jo").press("enter")


def test_a_character_is_made_step_by_step():
    game = desk_game()
    sitting = making(game).press("enter").type("Night porter").press("enter", "tab")
    assert "3 dots" in sitting.row_with("Now")
    sitting.press("3", "right")
    assert "done" in sitting.row_with("Attributes ─")
    sitting.press("tab", "tab", "enter").type("brawl").press("enter").type("Kicks").press("enter")
    sitting.press("down", "enter").type("Old Money 2").press("enter")
    sheet = game.sheet("ada")
    assert sheet["kind"] == "vampire"
    assert sheet["player"] == "jo"
    assert sheet["concept"] == "Night porter"
    assert sheet["attributes"] == {"strength": 3, "stamina": 2, "dexterity": 1}
    assert sheet["specialties"] == {"brawl": ["Kicks"]}
    assert sheet["merits"] == {"old_money": 2}
    sitting.press("home", "x")
    assert game.sheet("ada")["specialties"] == {}


def test_an_unusual_spread_is_warned_of_and_allowed():
    game = desk_game()
    sitting = making(game).press("tab", "5", "5", "5", "tab", "4", "tab", "tab")
    assert "◇ Attributes  15 dots · the rule: 6 dots" in sitting.text
    assert "✓ Skills  4 dots" in sitting.text
    assert sitting.press("enter").workspace.dialogs == []
    assert sitting.workspace.selected == "ada-quill"


def test_the_cursor_crosses_columns_and_the_mouse_picks_a_step():
    game = Game("v5", ada='player = "sam"')
    sitting = Sitting(game, "sam").press("ctrl+p").type("Go on making").press("enter")
    sitting.click("Attributes").press("down", "l", "4")
    assert game.sheet("ada")["attributes"]["manipulation"] == 4


def test_a_name_that_is_taken_can_be_retyped():
    sitting = Sitting(desk_game()).press("ctrl+n").type("Mara").press("enter")
    assert "named Mara already" in sitting.text
    assert "What is Maras?" in sitting.type("s").press("enter").text


def test_a_remote_player_with_no_character_makes_their_own():
    game = desk_game()
    sitting = Sitting(game, "kit", remote=True)
    game.play("delete ines")
    sitting.press("ctrl+n").type("Ada").press("enter", "enter", "tab", "2")
    assert game.sheet("ada")["player"] == "kit"
    assert game.sheet("ada")["attributes"]["strength"] == 2


def test_the_guide_lets_go_of_a_character_who_is_deleted():
    game = desk_game()
    sitting = making(game)
    game.play("delete ada")
    assert "not yours to make" in sitting.press("tab", "3").text
    assert creation_steps(game.view("sam"), "rook") == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_rating_in_every_step_can_be_set_by_its_line(system):
    for kind in Game(system).table.system.schema.kinds:
        game = Game(system, ada=f'kind = "{kind}"\nplayer = "sam"')
        steps = creation_steps(game.view("sam"), "ada")
        assert len(steps) > 1
        assert all(step.rows for step in steps)
        for row in (row for step in steps for row in step.rows if row.gauge):
            value = max(row.low, 1)
            try:
                game.play(f"{row.line}{value}", seat="sam")
            except RuleRefusal:
                continue
            assert game.who("ada").rating(row.gauge.key) == value


def test_the_guide_stays_in_sight_behind_its_question():
    sitting = making(desk_game()).press("enter")
    assert "Who they are in a phrase" in sitting.text
    assert "Making Ada Quill" in sitting.text


def resumed(system, sheet, size=(80, 24)):
    game = Game(system, ada=f'player = "sam"\n{sheet}')
    return game, Sitting(game, "sam", size=size).press("ctrl+n")


def test_a_player_who_has_a_character_goes_on_with_that_one():
    assert "Making Ada" in resumed("v5", "")[1].text


def test_only_the_powers_that_the_dots_allow_are_offered_and_explained():
    _, sitting = resumed("v5", "disciplines = { potence = 2 }")
    text = go_to(sitting, "Powers").press("enter").type("prow").text
    assert "Prowess · Potence 2" in text
    assert "Inhuman strength" in text
    text = sitting.press("escape", "enter").text
    assert "Lethal Body" in text
    assert "Brutal Feed" not in text
    assert "Feral Whispers" not in text


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@pytest.mark.parametrize(("step", "table"), [("Clan", "clans"), ("Age", "ages"), ("Predator", "predator_types")])
def test_each_origin_is_explained_in_full_beside_the_sheet(step, table, size):
    game, sitting = resumed("v5", "", size)
    go_to(sitting, step)
    offers = next(one for one in creation_steps(game.view("sam"), "ada") if one.title == step).rows[0].offers
    assert len(offers) >= len(game.who("ada").tables[table].names) - 1
    for offer in offers:
        assert offer.facts[0][1].split()[0] in sitting.text
        assert " … " not in sitting.text, offer.name
        assert "Health 4" in sitting.text
        sitting.press("down")


def test_the_sheet_grows_in_sight():
    _, sitting = resumed("v5", "")
    assert "Health 7" in go_to(sitting, "Attributes").type("334").text
    assert "Fortitude 1" in choose(go_to(sitting, "Predator"), "siren", "persuasion", "fortitude").text


def test_escape_leaves_a_list_before_it_leaves_the_guide():
    _, sitting = resumed("v5", "")
    assert "Type to narrow" in go_to(sitting, "Clan").text
    assert "Making Ada" in sitting.press("escape").text
    assert sitting.press("escape").workspace.dialogs == []


def test_a_digit_sets_the_steps_own_dots_under_those_that_were_granted():
    game, sitting = resumed("v5", "clan = 'Brujah'")
    game.play("build ada predator alleycat", "build ada discipline celerity")
    assert "●●⊕" in go_to(sitting, "Disciplines").press("home", "2").row_with("Celerity  ")
    assert game.who("ada").rating("celerity") == 3


def test_two_contacts_are_two_things_and_keep_their_brackets():
    game, sitting = resumed("v5", "")
    add(go_to(sitting, "Advantages"), "contacts", "NYPD").press("right")
    add(sitting, "contacts", "docks")
    add(sitting, "Status (Anarchs) 2")
    assert game.sheet("ada")["advantages"] == {"contacts_nypd": 2, "contacts_docks": 1, "status_anarchs": 2}
    for label in ("Contacts (NYPD)", "Contacts (Docks)", "Status (Anarchs)"):
        assert label in sitting.text
    sitting.press("home", "x")
    assert game.sheet("ada")["advantages"] == {"contacts_docks": 1, "status_anarchs": 2}


def test_the_arrows_pass_over_ratings_that_a_merit_does_not_come_in():
    game, sitting = resumed("v5", "")
    add(go_to(sitting, "Advantages"), "stunning").press("right")
    assert game.sheet("ada")["advantages"] == {"stunning": 4}
    sitting.press("left")
    assert game.who("ada").get("advantages") is None


def test_a_purchase_is_taken_back_with_x():
    game, sitting = resumed("v5", "")
    choose(go_to(sitting, "Age"), "neonate")
    add(go_to(sitting, "Experience"), "wits")
    assert game.who("ada").rating("wits") == 2
    assert "15 to spend" in sitting.press("home", "x").text
    assert game.who("ada").rating("wits") == 1


def test_a_conviction_asks_for_its_touchstone():
    game, sitting = resumed("v5", "")
    add(go_to(sitting, "Convictions"), 'Say "no" to note takers', "Old conviction Joe")
    (touchstone,) = game.who("ada").items("touchstones")
    assert touchstone["name"] == "Old conviction Joe"
    assert touchstone["conviction"] == "Say 'no' to note takers"
    assert "done" in sitting.row_with("Convictions ─")


def test_a_breed_is_explained_as_a_breed():
    _, sitting = resumed("v20", "kind = 'werewolf'")
    text = go_to(sitting, "Origin").type("lupus").text
    assert "Born a wolf" in text
    assert "Gnosis: 5" in text


def test_players_make_legal_vampires_from_their_own_seats():
    game = Game("v5")
    make_brujah(newcomer(game, "sam", (80, 24)))
    make_tremere(newcomer(game, "kit"))
    assert game.who("rosa").player == "sam"
    assert game.who("edmund").player == "kit"
    assert [item["name"] for item in game.who("edmund").items("rituals")] == ["Clinging of the Insect"]


@pytest.mark.parametrize("size", [(40, 14), (200, 50)])
@pytest.mark.parametrize("system", SYSTEMS)
def test_taking_the_first_offer_of_every_row_is_never_refused(system, size):
    for kind in Game(system).table.system.schema.kinds[: 2 if size[0] < 80 else 1]:
        sitting = resumed(system, f'kind = "{kind}"', size)[1]
        while "Review ─" not in sitting.text:
            for word in ("Kestrels", "Owls", "Crows"):
                sitting.press("enter")
                if len(sitting.workspace.dialogs) > 1:
                    sitting.type(f"wits {word}" if "The trait, and" in sitting.text else word).press("enter")
                assert sitting.workspace.message is None or sitting.workspace.message.role != "bad", sitting.text
            sitting.press(*["escape"] * (len(sitting.workspace.dialogs) - 1), "tab")


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_step_and_every_trait_is_explained(system):
    for kind in Game(system).table.system.schema.kinds:
        steps = creation_steps(Game(system, ada=f'kind = "{kind}"').view(), "ada")
        assert [step.title for step in steps if not step.about] == []
        assert [row.label for step in steps for row in step.rows if row.gauge and not row.facts] == []


def test_a_monsters_magic_is_unfinished_without_a_source_and_its_types_powers():
    game = Game("sundown", ada='player = "sam"\nkind = "vampire"')
    game.play("add ada power vigor")
    magic = next(step for step in creation_steps(game.view(), "ada") if step.title == "Magic")
    assert not magic.fits
    assert "power source" in magic.todo
