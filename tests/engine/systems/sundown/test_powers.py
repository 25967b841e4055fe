"""Using powers: what they cost, whom they take, how long they last, and the words that every system shares."""

import pytest

from gloaming.engine.systems.sundown import SYSTEM
from support import Game
from support.lines import sample_in_memory

STOCK = SYSTEM.tables()["powers"]


@pytest.fixture
def knowing(game):
    def taught(*powers):
        game.play(*(f"add mina power {power}" for power in powers))
        return game

    return taught


def points(game, key="power"):
    return game.who("mina").rating(key)


@pytest.mark.parametrize("row", STOCK.rows, ids=lambda row: row["name"])
def test_every_stock_power_has_its_place_and_can_be_used_in_each_of_its_ways(make, row):
    assert row["about"]
    assert row["tier"] in ("Basic", "Advanced", "Elder")
    ways = [way if isinstance(way, str) else way["name"] for way in row.get("use", {}).get("ways", ())]
    is_a_choice = any(isinstance(way, str) for way in row.get("use", {}).get("ways", ()))
    for way in [way for way in ways if way != "nerve"] + ([] if is_a_choice else [""]):
        game = make()
        target = "" if row["discipline"] == "Celerity" else "on thug"
        entry = game.play(f"add mina power {row['name']}", f'force mina: power "{row["name"]}" {way} {target}')
        assert row["name"] in entry.text or "Celerity" in entry.text


def test_each_power_is_of_known_disciplines_and_each_type_starts_with_known_powers():
    tables = SYSTEM.tables()
    assert {name for row in STOCK.rows for name in row["discipline"].split(" and ")} == set(tables["disciplines"].names)
    assert {name for row in tables["monster_types"].rows for name in row["powers"].split(", ")} <= set(STOCK.names)


def test_a_discipline_has_the_tier_of_its_best_power_and_a_devotion_raises_none(knowing):
    game = knowing("Vigor", "Giant Size", "Flesh of Marble")
    assert points(game, "clout") == 2
    assert points(game, "fortitude") == 0
    game.play("add mina discipline clout 3")
    assert points(game, "strength") == 7


@pytest.mark.parametrize(
    ("known", "wanted", "lacking"),
    [
        ("Vigor", "Earth Quake", "Advanced Clout"),
        ("Vigor", "War Form", "Basic Celerity"),
        ("Vigor", "Alacrity", "Basic"),
    ],
)
def test_a_power_is_learnt_after_one_of_the_tier_below(knowing, known, wanted, lacking):
    game = knowing(known)
    assert lacking in game.refusal(f"learn mina power {wanted} cost 0")
    game.play("learn mina power Giant Size cost 0")
    assert game.who("mina").holds("Giant Size")


def test_vigor_is_a_free_action_that_stops_at_three_and_potency(knowing):
    game = knowing("Vigor")
    game.play("fight thug=2 mina=1", "mina: power vigor 3", "mina: power vigor")
    assert points(game) == 9
    assert "up to 4" in game.refusal("mina: power vigor")


def test_war_form_is_simple_and_free_in_a_frenzy(knowing):
    game = knowing("War Form")
    game.play("mina: frenzy got 0", "fight mina=2 thug=1", "power war form")
    # A soak of 3 leaves one point of the claws' 4, and would stop her knife.
    game.play("attack thug got 2 got 3")
    assert game.who("thug").track().marks == (0, 1, 0)
    assert points(game) == 13


def test_the_pool_with_more_dice_is_rolled_unless_the_line_names_one(knowing):
    game = knowing("Bitter Fruit", "Howling Winds")
    assert game.roll("mina: power bitter fruit").pool.total == 3
    assert game.roll("mina: power bitter fruit using logic+medicine").pool.total == 2


def test_a_target_resists_with_edge_and_a_tie_goes_to_them(knowing):
    game = knowing("Command")
    assert game.play("mina: power command on joe got 2 got 2").rolls[1].roll.pool.total == 6
    assert game.conditions("joe") == []
    game.play("mina: power command on joe got 3 got 2")
    assert game.conditions("joe") == ["Commanded"]


def test_one_roll_and_one_price_meet_each_targets_resistance(knowing):
    game = knowing("Flames of Panic")
    entry = game.play("mina: power flames on joe, thug edge got 2 got 2 got 0")
    assert [view.roll.name for view in entry.rolls] == ["Mina", "Joe", "Thug"]
    assert game.conditions("joe") == []
    assert game.conditions("thug") == ["Terrified"]
    assert points(game) == 12
    assert points(game, "charges") == 2


def test_one_roll_meets_each_targets_own_threshold(knowing):
    game = knowing("Siren Song")
    game.play("mina: power siren song on joe, thug using strength dice 5 5 1 1")
    assert game.conditions("joe") == []
    assert game.conditions("thug") == ["Summoned"]


def test_a_reroll_reaches_every_target(knowing):
    game = knowing("Siren Song")
    game.play("mina: power siren song on thug, joe using strength dice 5 1 1 1", "mina: reroll dice 5 5 5")
    assert game.conditions("joe") == ["Summoned"]
    assert game.conditions("thug") == ["Summoned"]
    assert points(game) == 6
    assert points(game, "charges") == 2


def test_mob_mind_takes_a_die_for_each_doubling(knowing):
    game = knowing("Command", "Mob Mind")
    assert game.roll("mina: power command on joe, thug using strength").pool.total == 3
    assert game.roll("mina: power command on joe using strength").pool.total == 4


@pytest.mark.parametrize(("hits", "lasts"), [(1, 300), (2, 1200), (3, 3600)])
def test_net_hits_make_a_power_last_longer(knowing, hits, lasts):
    game = knowing("Cloak of Shadow", "Blind the Senses")
    game.play(f"mina: power cloak got {hits}", f"mina: power blind on thug got {hits + 1} got 1")
    game.play(f"pass {lasts - 1} seconds")
    assert game.conditions("mina") == ["Cloak of Shadow"]
    assert game.conditions("thug") == ["Sense-Blind"]
    game.play("pass 1 second")
    assert game.conditions("mina") == []
    assert game.conditions("thug") == []


def test_net_hits_shorten_a_long_working_which_no_fight_has_room_for(knowing):
    game = knowing("Tumultuous Rain")
    assert "5 minutes instead of 1 hour" in game.play("mina: power tumultuous got 3").text
    game.play("fight mina=2 thug=1")
    assert "too long" in game.refusal("power tumultuous")


def test_a_power_that_changes_nothing_says_what_it_does(knowing):
    assert STOCK.row("Dreamstep")["about"] in knowing("Dreamstep").play("mina: power dreamstep").text


@pytest.mark.parametrize(("power", "threshold"), [("Fire Starter", 4), ("Death Note", 2), ("Lightning Strike", 2)])
def test_a_dodge_and_speed_count_against_the_powers_that_allow_them(knowing, power, threshold):
    game = knowing(power)
    game.play("thug: dodge got 3", "condition thug quickened")
    assert game.roll(f"mina: power {power} on thug got 0").pool.target == threshold


def test_a_powers_attack_uses_up_an_aim(knowing):
    game = knowing("Fire Starter")
    assert game.roll("mina: aim", "mina: power fire starter on thug at short got 0").pool.target == 1
    assert game.conditions("mina") == []


@pytest.mark.parametrize(
    ("power", "words", "reason"),
    [
        ("Command", "on thug cover 1", "change nothing"),
        ("Lightning Strike", "on thug at short", "change nothing"),
        ("Hand of Flame", "on thug at short", "adjacent"),
        ("Fire Starter", "on thug diff 1", "Storyteller"),
        ("Lightning Strike", "on thug diff 0", "Storyteller"),
        ("Fire Starter", "on mina", "other than"),
        ("Tongue of the Serpent", "on thug", "choice"),
        ("Quickness", "on thug", "no target"),
        ("Quickness", "2", "tier 1"),
        ("Quickness", "off", "not active"),
    ],
)
def test_what_a_power_cannot_take_is_refused(knowing, power, words, reason):
    assert reason in knowing(power).refusal(f"power {power} {words}", seat="sam")


def test_a_sorcery_is_soaked_better_by_a_monster_of_its_source(knowing):
    game = knowing("Fire Starter")
    game.play("set thug kind witch", "set thug power source infernal")
    assert game.play("mina: power fire starter on thug got 1 got 9").rolls[1].roll.pool.total == 5


@pytest.mark.parametrize(("counts", "rolls"), [("got 1", 1), ("got 2 got 0", 2)])
def test_an_attacker_must_match_the_hits_of_dismissal(knowing, counts, rolls):
    game = knowing("Dismissal")
    entry = game.play("mina: power dismissal got 2", f"thug: attack mina {counts}")
    assert len(entry.rolls) == rolls
    assert points(game) == 10


def test_a_frenzy_that_a_power_brings_on_is_as_strong_as_its_net_hits(knowing):
    game = knowing("Shorten the Fuse")
    game.play("mina: power shorten on joe got 4 got 1")
    assert game.roll("joe: burn calm").pool.target == 3


def test_only_fortitude_works_for_someone_who_is_down(knowing):
    game = knowing("Revive the Flesh", "Vigor", "Quickness")
    game.play("wound mina 5")
    assert "is down" in game.refusal("power vigor", seat="sam")
    assert "is down" in game.refusal("power celerity", seat="sam")
    game.play("power revive 2", seat="sam")
    assert game.who("mina").track().marks == (0, 8, 0)
    assert game.conditions("mina") == []


def test_a_player_reads_no_name_of_an_opponents_power():
    game = Game("sundown", ann="player = 'sam'", bob="hidden = false")
    game.play("add bob power Vigor", "add bob power Quickness", "add bob power Alacrity", "add bob power Pain Drops")
    game.play("bob: power vigor 2", "bob: celerity 1", "bob: power pain drops on ann got 1 got 0")
    assert not any(word in game.log("sam") for word in ("Vigor", "Clout", "Alacrity", "Holding Back", "Pain Drops"))


@pytest.mark.parametrize("line", ["celerity", "quicken", "celerity 1", "power celerity", "power celerity 1"])
@pytest.mark.parametrize("has", ["discipline celerity 1", "power Quickness", "power Nimble Feet"])
def test_celerity_is_activated_by_each_of_its_lines(game, has, line):
    game.play(f"add mina {has}", f"mina: {line}")
    assert game.conditions("mina") == ["Quickened"]
    assert points(game) == 10
    assert "already" in game.refusal(f"mina: {line}")


def test_celerity_changes_its_tier_for_nothing(knowing):
    game = knowing("Quickness", "Alacrity")
    game.play("mina: celerity 1", "mina: celerity 2")
    assert game.conditions("mina") == ["Quickened"]
    assert points(game) == 10


@pytest.mark.parametrize(("amount", "boxes"), [("", 1), ("2", 2)])
@pytest.mark.parametrize("word", ["", "on", "from"])
def test_feeding_takes_each_of_its_small_words(game, word, amount, boxes):
    game.play("mina: spend 5", f"mina: feed {word} thug {amount}")
    assert points(game) == 8 + boxes
    assert game.who("thug").track().marks == (0, boxes, 0)


@pytest.mark.parametrize(
    ("lines", "power", "edge"),
    [
        (["spend"], 12, 3),
        (["spend 2"], 11, 3),
        (["spend power"], 12, 3),
        (["spend 3 power points", "regain 2 power"], 12, 3),
        (["spend 3", "regain power"], 11, 3),
        (["spend edge"], 13, 2),
        (["spend 2 edge", "regain edge"], 13, 2),
        (["spend 2 edge", "regain 5 edge"], 13, 3),
    ],
)
def test_each_reserve_is_spent_and_regained_by_its_name(game, lines, power, edge):
    game.play(*lines, seat="sam")
    assert points(game) == power
    assert points(game, "charges") == edge


@pytest.mark.parametrize(
    ("line", "reason"),
    [("joe: spend 1", "has no Power"), ("mina: spend 4 edge", "has 3"), ("mina: regain power", "no more")],
)
def test_a_reserve_has_its_limits(game, line, reason):
    assert reason in game.refusal(line)


def test_a_packs_pool_is_a_reserve_too():
    game = Game("sundown", pack="kinds = [{ name = 'hag', pools = { sea_salt = 6 } }]", ann="kind = 'hag'")
    game.play("ann: spend 3 sea salt", "ann: regain sea salt")
    assert game.who("ann").rating("sea_salt") == 4


def test_the_samples_monsters_use_their_powers(tmp_path):
    game = Game("sundown")
    game.table = sample_in_memory("sundown", tmp_path)
    game.play("gus: power war form", "odile: power vigor 2", "wilhelmina: power lightning on deckhand got 2 got 3")
    assert [game.who(name).rating("strength") for name in ("gus", "odile")] == [10, 6]
    assert game.who("deckhand").track().marks == (0, 3, 0)


def test_a_players_venom_waits_for_the_mc_to_grant_the_bite(knowing):
    game = knowing("Tongue of the Serpent")
    game.play("power tongue paralytic on thug", seat="sam")
    assert game.conditions("thug") == []
    game.play("answer allow")
    assert game.conditions("thug") == ["Paralysed"]


@pytest.mark.parametrize("name", ["Fast Talk", "Cover of Night", "At Ease"])
def test_a_power_of_the_sheets_own_may_start_with_a_word_of_the_command(knowing, name):
    assert name in knowing(name).play(f"mina: power {name}").text
