from collections import Counter
from fractions import Fraction
from functools import cache

import icepool
import pytest

from gloaming.engine.model.rolls import Pool, Term
from gloaming.engine.systems.nwod import SYSTEM
from support import Game
from support.nwod import SAM, VAMPIRE, dice, game, person


def pool_of(number, *options, rote=False):
    pool = Pool((Term("", number),), options=dict.fromkeys(options, 1))
    return pool.having(rote=1) if rote else pool


@pytest.mark.parametrize(
    ("line", "successes", "outcome"),
    [
        ("1 dice 1", 0, "failure"),
        ("1 dice 10 10 10 10 8", 5, "exceptional success"),
        ("2 9again dice 9 7 8", 2, "success"),
        ("2 9-again dice 9 8 1", 2, "success"),
        ("2 8again dice 8 7 8 1", 2, "success"),
        ("2 rote dice 10 5 10 3 3", 2, "success"),
        ("1 wp dice 8 2 2 9", 2, "success"),
        ("2-3 dice 8", 0, "failure"),
        ("2-3 dice 1", 0, "dramatic failure"),
        ("0 dice 10 1", 1, "success"),
        ("0 9again dice 10 9", 1, "success"),
        ("0 rote dice 1", 0, "dramatic failure"),
        ("0 rote dice 5 1", 0, "failure"),
        ("3 diff 3 dice 8 8 1", 2, "failure"),
        ("0 got 0 dramatic", 0, "dramatic failure"),
        ("9 got 5", 5, "exceptional success"),
        ("3 cards dice 11 13 10 12", 3, "success"),
        ("0 cards dice 1", 0, "dramatic failure"),
        ("0 cards dice 12", 0, "failure"),
        ("0 cards dice 13 12", 1, "success"),
    ],
)
def test_a_roll_is_judged_by_its_faces(line, successes, outcome):
    roll = Game("nwod").roll(line)
    assert (roll.successes, roll.outcome) == (successes, outcome)


@pytest.mark.parametrize(("faces", "successes"), [("1 2 6 8 8", 2), ("1 2 6 8 10 9", 3)])
def test_the_rulebooks_fast_talk_examples(faces, successes):
    table = game(mike=person(SAM, manipulation=3, persuasion=2))
    assert table.roll(f"mike: manipulation+persuasion dice {faces}").successes == successes
    entry = table.play(f"mike: fast-talk guard dice {faces} 9", seat="")
    assert [view.roll.successes for view in entry.rolls] == [successes, 1]
    assert f"Mike beats Guard by {successes - 1}" in entry.text


def test_diceless_results_follow_the_table_and_extend_it():
    table = Game("nwod")
    printed = [0] * 2 + [1] * 3 + [2] * 4 + [3] * 3 + [4] * 4 + [5] * 3 + [6] * 3 + [7] * 3 + [8]
    assert [table.roll(f"{n} diceless").successes for n in range(26)] == printed


def test_only_the_storyteller_takes_a_diceless_result():
    assert "Storyteller" in game().refusal("5 diceless", seat="sam")


def test_a_pack_holds_four_of_each_rank():
    roll = Game("nwod").roll("60 cards rote")
    assert Counter(roll.faces) == dict.fromkeys(range(1, 14), 4)
    assert roll.successes == 12


def test_house_rules_make_one_die_a_chance_and_every_pool_cards():
    assert Game("nwod", rules={"chance_die_at_one": True}).roll("1 dice 1").outcome == "dramatic failure"
    assert Game("nwod", rules={"playing_cards": True}).roll("1 dice 12").dice[0].shown == "Q"


def test_an_extra_die_leaves_the_rote_rerolls_where_they_were():
    roll = Game("nwod").roll("2 rote dice 8 3 9", "extra 1 dice 4 2")
    assert (roll.faces, roll.successes) == ([8, 3, 4, 9, 2], 2)


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("intelligence+computer", -1),
        ("dexterity+athletics", 1),
        ("presence+persuasion", 1),
        ("strength+brawl spec equipment 2 retry 1", 6),
        ("perception", 4),
    ],
)
def test_the_sheet_and_the_options_modify_a_pool(line, total):
    assert dice(game(), f"mike: {line}") == total


def test_each_25_pounds_too_many_cost_a_die_and_a_point_of_speed():
    table = game()
    table.play("set mike carried 100")
    assert dice(table, "mike: strength+brawl") == 2
    assert table.who("mike").rating("speed") == 7


def test_each_retry_is_a_die_worse_and_does_not_repeat_willpower():
    table = game()
    table.play("mike: strength+brawl wp got 0")
    assert [dice(table, "mike: retry got 0"), dice(table, "mike: retry got 1")] == [3, 2]
    assert table.who("mike").rating("willpower") == 3
    assert "succeeded" in table.refusal("mike: retry")


def test_a_minimum_rating_needs_no_dice():
    table = game()
    assert "succeeds" in table.play("mike: minimum strength 2").text
    assert "falls short" in table.play("mike: minimum strength 3").text


def test_helpers_add_their_successes_and_a_dramatic_failure_costs_four():
    table = game(ada=person(brawl=1), bo=person(strength=1))
    entry = table.play("mike: teamwork strength+brawl wp with ada bo dice 8 8 1 1 1 1 1 1 1")
    assert entry.rolls[-1].roll.pool.total == 4 + 3 + 2 - 4
    assert [table.who(name).rating("willpower") for name in ("mike", "ada")] == [3, 4]


def test_humanity_caps_a_vampires_social_pool_against_mortals_only():
    table = game(vera=person(f"{VAMPIRE}\nhumanity = 3", persuasion=4), elder=person(VAMPIRE))
    assert [dice(table, f"vera: fast-talk {name}") for name in ("guard", "elder", "guard wp")] == [3, 6, 6]
    assert dice(table, "vera: presence+persuasion mortals") == 3


def icepool_successes(number, again, rote):
    def die(when_earned, when_failed):
        failures, plain_hits, agains = [when_failed] * 7, [1] * (again - 8), [1 + when_earned] * (11 - again)
        return icepool.Die([*failures, *plain_hits, *agains])

    plain = icepool.Die([0])
    for _ in range(16):
        plain = die(plain, 0)
    return number @ die(plain, plain if rote else 0)


@pytest.mark.parametrize("rote", [False, True])
@pytest.mark.parametrize(("number", "again"), [(1, 10), (7, 10), (4, 9), (5, 8)])
def test_odds_agree_with_icepool(number, again, rote):
    ours = SYSTEM.odds(pool_of(number, f"{again}-again", rote=rote))
    theirs = icepool_successes(number, again, rote)
    for successes in range(15):
        assert ours.successes[successes] == pytest.approx(float(theirs.probability(successes)), abs=1e-12)
    assert ours.outcomes["exceptional success"] == pytest.approx(float(theirs.probability(">=", 5)))


def test_a_chance_dies_odds():
    outcomes = {"dramatic failure": 0.1, "failure": 0.8, "success": 0.09999, "exceptional success": 0.00001}
    assert SYSTEM.odds(pool_of(0)).outcomes == pytest.approx(outcomes)
    assert SYSTEM.odds(pool_of(0, "rote")).win == pytest.approx(0.1 + 0.8 * 0.1)


ENDS_IT, BLANK, HIT, DRAWS_AGAIN = range(4)


@cache
def every_draw(pack, first, later, rote):
    """The chance of each count of successes, drawing one card at a time from a pack that is counted by sort.

    `first` cards of the pool itself are still to be drawn, and `later` ones that were earned or are retried.
    """
    if not first and not later:
        return Counter({0: Fraction(1)})
    chances = Counter()
    for sort, cards in enumerate(pack):
        if not cards:
            continue
        rest = (*pack[:sort], cards - 1, *pack[sort + 1 :])
        first_left, later_left = (first - 1, later) if first else (0, later - 1)
        if sort == DRAWS_AGAIN or (sort == BLANK and first and rote):
            later_left += 1
        gained = 1 if sort in (HIT, DRAWS_AGAIN) else 0
        for successes, chance in every_draw(rest, first_left, later_left, rote).items():
            chances[successes + gained] += chance * Fraction(cards, sum(pack))
    return chances


@pytest.mark.parametrize("rote", [False, True])
@pytest.mark.parametrize(
    ("number", "again", "pack"),
    [(0, 10, (4, 44, 0, 4)), (5, 10, (0, 40, 8, 4)), (3, 9, (0, 40, 4, 8)), (3, 8, (0, 40, 0, 12))],
)
def test_card_odds_agree_with_every_possible_draw(number, again, pack, rote):
    ours = SYSTEM.odds(pool_of(number, "cards", f"{again}-again", rote=rote))
    expected = {n: float(chance) for n, chance in every_draw(pack, max(1, number), 0, rote).items()}
    assert ours.successes == pytest.approx(expected)


@pytest.mark.parametrize("options", [(), ("8-again", "rote"), ("cards",), ("cards", "rote"), ("diceless",)])
@pytest.mark.parametrize("number", [-3, 0, 30, 47, 200])
def test_odds_add_up_to_one(number, options):
    assert sum(SYSTEM.odds(pool_of(number, *options)).outcomes.values()) == pytest.approx(1)


def test_what_ifs_offer_willpower_until_it_is_in_the_pool():
    assert SYSTEM.what_ifs(pool_of(2), None)["Willpower"].win == pytest.approx(1 - 0.7**5)
    assert "Willpower" not in SYSTEM.what_ifs(pool_of(5, "wp"), None)


def test_a_retry_takes_the_character_as_they_are_now():
    table = game(mike=person(brawl=3, more="[specialties]\nbrawl = ['Boxing']"))
    table.play('condition mike "Keen" mod 2', "mike: strength+brawl.boxing +1 equipment 1 9again diff 2 got 0")
    table.play("clear mike all", "damage mike 5", "set mike strength 3")
    pool = table.roll("mike: retry got 0").pool
    assert pool.total == 3 + 3 + 1 + 1 + 1 - 2 - 1
    assert pool.target == 2
    assert pool.option("9-again") == 1


@pytest.mark.parametrize(("line", "total"), [("thug: strength+brawl", 4), ("mike: 6 spec", 6), ("mike: jump", 0)])
def test_a_retry_of_any_sort_of_pool_is_a_die_worse(line, total):
    table = game(thug="pool = 5")
    table.play(f"{line} got 0")
    assert dice(table, f"{line.split()[0]} retry") == total


def test_a_retry_costs_the_action_that_the_try_did_and_stays_secret():
    table = game()
    table.play("fight guard=5", "jump secret got 0")
    assert "no action left" in table.refusal("retry")
    table.play("next", "retry")
    assert "Jumping" not in table.log("sam")


def test_willpower_does_not_help_a_morality_roll():
    assert "Morality" in game().refusal("mike: morality wp")


def test_a_helper_does_not_share_the_leaders_specialty():
    table = game(mike=person(brawl=1, more="[specialties]\nbrawl = ['Boxing']"), guard=person(brawl=1))
    assert dice(table, "mike: teamwork strength+brawl.boxing with guard") == 3
