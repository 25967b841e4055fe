"""The lines under the guide: `build`, `guide`, `refund`, and vampires made at random."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gloaming.engine.model.text import key_of
from gloaming.engine.systems import load_system
from gloaming.engine.table.views.creation import creation_steps
from gloaming.tui.cli import main
from support import Game
from support.desk import replies

TABLES = load_system("v5").tables()
CLANS, PREDATORS = TABLES["clans"].names, TABLES["predator_types"].names


def made(*lines, sheet="", **settings):
    game = Game("v5", ada=f'player = "sam"\n{sheet}', **settings)
    for line in lines:
        game.play(line, seat="sam")
    return game


def step(game, title, who_id="ada"):
    return next(one for one in creation_steps(game.view(), who_id) if one.title == title)


def offered(game, title, row=-1):
    return [offer.name for offer in step(game, title).rows[row].offers]


def test_a_predator_type_puts_its_grants_on_the_sheet():
    game = made("build ada predator alleycat", "build ada specialty brawl", "build ada discipline potence")
    sheet = game.sheet("ada")
    assert sheet["advantages"] == {"contacts": 3}
    assert sheet["specialties"] == {"brawl": ["Grappling"]}
    assert game.who("ada").rating("potence") == 1
    assert game.who("ada").rating("humanity") == 6
    assert step(game, "Predator").fits
    assert step(game, "Advantages").todo == "7 dots still to take."


@pytest.mark.parametrize("predator", PREDATORS)
def test_whatever_a_predator_type_gave_is_taken_back(predator):
    game = made("build ada clan tremere", sheet="advantages = { herd = 1 }\ndisciplines = { auspex = 2 }")
    before = game.sheet("ada")
    game.play(f"build ada predator {predator}")
    while due := [row for row in step(game, "Predator").rows if row.is_due]:
        offer = due[0].offers[-1]
        game.play(offer.line or offer.ask.line("Crows"), seat="sam")
    assert sum(map(len, game.sheet("ada")["specialties"].values())) == 1
    assert sum(game.who("ada").get("disciplines").values()) == 3
    game.play("build ada predator none")
    assert game.sheet("ada") == before


@pytest.mark.parametrize("predator", PREDATORS)
def test_every_grant_names_what_the_tables_have(predator):
    row, fields = TABLES["predator_types"].row(predator), TABLES.schema.fields
    assert all(TABLES["merits"].find(name) for grant in row["grants"] for name in grant["among"])
    assert all(key_of(name.partition("(")[0]) in fields for name in (*row["specialties"], *row["disciplines"]))


def test_changing_one_choice_moves_only_its_dots():
    game = made("build ada predator osiris", "build ada advantage fame 2 herd 1", "build ada flaw enemy 2")
    game.play("build ada advantage herd 3")
    assert game.sheet("ada")["advantages"] == {"herd": 3}
    assert game.sheet("ada")["flaws"] == {"enemy": 2}


def test_a_specialty_that_the_type_leaves_open_needs_a_name():
    game = made("build ada predator osiris")
    assert "yours to name" in game.refusal("build ada specialty occult")
    game.play("build ada specialty occult Tarot")
    assert game.who("ada").specialties("occult") == ["Tarot"]


def test_a_specialty_that_was_there_before_is_not_taken_back():
    lines = ("add ada specialty brawl Grappling", "build ada predator alleycat", "build ada specialty brawl")
    assert made(*lines, "build ada predator siren").who("ada").specialties("brawl") == ["Grappling"]


def test_a_dot_that_a_limit_kept_from_being_given_is_not_taken_back():
    game = made("build ada predator farmer", "build ada predator sandman", sheet="humanity = 10")
    assert game.who("ada").rating("humanity") == 10


def test_the_clan_narrows_the_predator_types_and_their_disciplines():
    game = made("build ada clan brujah", "build ada predator bagger")
    assert game.who("ada").get("disciplines") == {"obfuscate": 1}
    assert "must choose again" in game.play("build ada clan ventrue").text
    assert game.who("ada").text("predator_type") == ""
    assert game.who("ada").get("disciplines") is None
    assert "Bagger" not in offered(game, "Predator", 0)
    assert "cannot feed" in game.refusal("build ada predator farmer")
    game.play("force build ada predator farmer")
    assert game.who("ada").text("predator_type") == "Farmer"


def test_a_predator_type_that_is_only_set_brings_nothing_and_the_step_says_so():
    game = made("set ada predator alleycat")
    assert game.who("ada").get("advantages") is None
    assert "choosing it here" in step(game, "Predator").todo


def test_an_age_brings_its_numbers_and_takes_them_back():
    game = made("build ada age ancilla")

    def numbers():
        who = game.who("ada")
        return [*map(who.rating, ("generation", "blood_potency", "humanity")), who.get("experience", "earned")]

    assert numbers() == [11, 2, 6, 35]
    assert step(game, "Advantages").usual == "9 dots"
    assert step(game, "Flaws").usual == "4 dots"
    game.play("build ada age neonate", seat="sam")
    assert numbers() == [13, 1, 7, 15]
    game.play("build ada clan thin-blood", seat="sam")
    assert numbers() == [14, 0, 7, 15]


def test_spent_experience_must_be_refunded_before_the_age_drops():
    game = made("build ada age neonate", "raise ada wits")
    assert "refund" in game.refusal("build ada age childe", "sam")
    game.play("refund ada", "build ada age childe", seat="sam")
    assert game.who("ada").rating("wits") == 1


def test_a_player_cannot_age_a_character_who_has_earned_experience():
    game = made()
    game.play("award ada 3")
    assert "Only the Storyteller" in game.refusal("build ada age ancilla", "sam")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("build ada clan Bruxa", "The clan is Banu Haqim"),
        ("build ada generation 8", "13 or 12"),
        ("build ada discipline potence", "comes with a predator type"),
        ("build rook clan brujah", "Only a vampire"),
        ("guide ada nowhere", "There is no step"),
        ("refund ada", "no purchase"),
    ],
)
def test_a_line_that_means_nothing_is_refused_with_the_reason(line, reason):
    assert reason in made(rook="kind = 'mortal'").refusal(line)


def test_a_player_builds_only_their_own():
    game = made(rook="hidden = false")
    assert "not your character" in game.refusal("build rook clan brujah", "sam")
    assert "not your character" in game.refusal("guide rook", "sam")


def test_dots_bought_with_experience_are_no_part_of_a_spread():
    game = made("build ada clan brujah", "build ada age neonate", sheet="disciplines = { potence = 2, celerity = 1 }")
    game.play("raise ada celerity", seat="sam")
    assert step(game, "Disciplines").fits
    assert "two of Celerity" in step(game, "Powers").todo
    assert "Strength 2" not in offered(game, "Experience")
    assert "Brawl 1" in offered(game, "Experience")


def test_the_first_dot_of_a_discipline_brings_a_power_of_level_one():
    game = made("add ada power mesmerize", sheet="disciplines = { dominate = 2, obfuscate = 2 }")
    assert "Compel" in offered(game, "Powers")
    assert "Dementation" not in offered(game, "Powers")


def test_a_power_that_has_lost_its_dot_is_pointed_out():
    game = made("build ada predator siren", "build ada discipline presence", "add ada power awe")
    game.play("build ada discipline fortitude")
    assert "Awe needs Presence 1" in step(game, "Powers").todo


def test_a_sorcerer_is_offered_one_ritual_of_level_one():
    game = made(sheet="disciplines = { blood_sorcery = 2 }")
    assert {TABLES["powers"].row(name)["level"] for name in offered(game, "Rituals")} == {1}
    game.play("add ada ritual blood walk")
    assert step(game, "Rituals").fits
    assert offered(game, "Rituals") == []


def test_advantages_are_offered_by_clan_and_by_what_is_held():
    game = made("build ada clan nosferatu")
    assert {"Beautiful", "Day Drinker", "Chasse", "Library", "Enemy"}.isdisjoint(offered(game, "Advantages"))
    game.play("add ada advantage Haven (Crypt) 1", "add ada advantage iron gullet 2")
    assert "Library" in offered(game, "Advantages")
    assert "Iron Gullet comes at 3" in step(game, "Advantages").todo


def test_a_pack_adds_a_predator_type_with_grants():
    pack = "[[predator_types]]\nname = 'Ferryman'\ngrants = [{ dots = 2, among = ['Boat'] }]\nhumanity = -2"
    game = made("build ada predator ferry", pack=pack)
    assert game.sheet("ada")["advantages"] == {"boat": 2}
    assert game.who("ada").rating("humanity") == 5


def test_a_memory_that_was_edited_by_hand_is_passed_over():
    game = made("build ada age neonate", sheet="memory = { chosen = 3, granted = { clan = 2, herd = 'x' } }")
    assert step(game, "Age").fits


def test_guide_lists_what_is_left_and_the_lines_that_do_it():
    game = made("build ada clan brujah")
    assert "✓ Clan: Brujah" in replies(game, "guide ada", "sam")
    assert "◇ Attributes: Still to place: one 4, three 3s, four 2s." in replies(game, "guide ada", "sam")
    assert "build ada predator Siren · You seduce" in replies(game, "guide ada predator", "sam")


def counts(who, section, bought):
    return Counter(filter(None, (dots - bought[key] for key, dots in who.get(section).items())))


@settings(max_examples=48, deadline=None)
@given(seed=st.integers(0, 10**6), clan=st.sampled_from(CLANS), age=st.sampled_from(TABLES["ages"].names))
def test_a_random_vampire_is_legal(seed, clan, age):
    game = Game("v5", seed=seed)
    if (clan, age) == ("Thin-blood", "Ancilla"):
        assert "cannot start as" in game.refusal(f"spawn {clan} {age}")
        return
    game.play(f"spawn {clan} {age}")
    (who,) = game.view().play.cast()
    assert [(one.title, one.todo) for one in creation_steps(game.view(), who.id) if not one.fits] == []
    assert who.text("clan") == clan
    assert len(who.name.split()) == 2
    assert who.hidden

    # The same again, by the book's numbers and none of the guide's code.
    bought = Counter()
    for line in who.get("ledger", default=()):
        bought[line.get("trait")] += line.get("dots", 0)
    assert counts(who, "attributes", bought) == {4: 1, 3: 3, 2: 4, 1: 1}
    assert counts(who, "skills", bought) in ({3: 1, 2: 8, 1: 10}, {3: 3, 2: 5, 1: 7}, {4: 1, 3: 3, 2: 3, 1: 3})
    earned = {"Childe": 0, "Neonate": 15, "Ancilla": 35}[age]
    assert who.get("experience", "spent", default=0) <= who.get("experience", "earned", default=0) == earned
    dots = who.get("disciplines", default={})
    assert sum(dots.values()) - sum(bought[key] for key in dots) == (0 if clan == "Thin-blood" else 4)
    for key, rating in dots.items():
        levels = [item["level"] for item in who.items("powers") if key_of(item["discipline"]) == key]
        assert max(len(levels), *levels, 0) <= rating
    assert {one["conviction"] for one in who.items("touchstones")} == {one["name"] for one in who.items("convictions")}


def test_the_same_dice_make_the_same_vampires():
    games = [Game("v5", seed=seed) for seed in (5, 5, 6)]
    for game in games:
        game.play("spawn 3 random")
    first, again, other = ([who.sheet for who in game.view().play.cast()] for game in games)
    assert first == again
    assert first != other
    assert len({sheet["name"] for sheet in first}) == 3


def test_players_learn_nothing_of_a_random_vampire():
    game = made()
    game.play("spawn ancilla tremere")
    assert "Tremere" in game.log()
    assert game.log("sam") == ""


def test_an_opponent_named_for_a_clan_is_still_copied():
    game = Game("v5")
    game.play('npc "Brujah Thug" 5', "spawn brujah")
    assert game.who("BrujahThug1").flat_pool == 5
    before = {who.id for who in game.view().play.cast()}
    game.play("spawn random brujah")
    assert [who.text("clan") for who in game.view().play.cast() if who.id not in before] == ["Brujah"]


def test_what_the_guide_writes_is_read_back_without_a_warning(tmp_path, capsys):
    folder = str(tmp_path / "night")
    main(["new", folder, "--system", "v5"])
    made = ("create Ada player jo", "build ada age ancilla", "build ada predator blood leech", "raise ada wits")
    main(["run", folder, *made, "add ada advantage Loresheet (Bahari) 2", "spawn 12 random"])
    capsys.readouterr()
    main(["check", folder])
    assert capsys.readouterr().out.strip() == "0 problems found."
    main(["run", folder, "refund ada", "build ada predator none"])
    assert "Blood Potency 3 → 2" in capsys.readouterr().out
