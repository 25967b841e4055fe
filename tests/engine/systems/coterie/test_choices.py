"""A roll's lists: who is offered them, and what each choice does."""

import pytest

from gloaming.engine.systems.coterie import SYSTEM
from gloaming.engine.systems.coterie.choices import LISTS, choices_left, latest_roll
from gloaming.engine.systems.framework.prompts import open_prompts

# Hurt, stained and holding, so that every choice has something to change.
JOHNNY = """
player = "sam"
hunger = 4
stains = 1
humanity = 4
blood_potency = 3
advanced = [{name = "Feed"}, {name = "Protect the Coterie"}, {name = "Dirty Your Claws"}]
powers = [{name = "A Thousand Cuts"}, {name = "Blink"}, {name = "Relentless Grasp"}, {name = "Dread Gaze"}]
health = { superficial = 2, aggravated = 1 }
conditions = [{ name = "Hold", level = 2 }]
"""


def numbers(game):
    found = {}
    for name in ("johnny", "cop"):
        who = game.who(name)
        found |= {f"{name} {held.name}": held.level for held in who.conditions}
        found |= {f"{name} {kind}": who.track().of(kind) for kind in who.track().types}
        found |= {f"{name} {key}": who.base(key) for key in ("hunger", "stains") if name == "johnny"}
    return found


def menus(game):
    """The choices of each open prompt, newest first, by whose roll left it and the key of its list."""
    found = {}
    for prompt in open_prompts(game.view().play):
        first = prompt.choices[prompt.default]
        found[first.actor, first.args["listed_in"]] = list(prompt.choices)
    return found


def left_to_choose(game, key, name="johnny"):
    """The Move of the character's latest lists, and how many more may be chosen from this one."""
    play = game.view().play
    roll = latest_roll(play, play.character(name))
    return roll.row["name"], choices_left(play, roll, key)


def questions_shown(game, seat=""):
    return [prompt["text"] for prompt in game.shown(seat)["prompts"]]


SLIP, REPOSITION, PROTECT = "slip dice 4 4", "reposition dice 4 4", "protect dice 4 4"
CLAWS, FEED, BAG = "attack cop dice 4 4", "feed dice 4 4", "feed from bag dice 4 4"
# The roll, the choice from it, and the changes that the choice makes.
CHOICES = [
    (SLIP, "pick Unnerve them", {"cop Forward": -1}),
    (REPOSITION, "pick One more Range", {"johnny Repositioning": 1}),
    (REPOSITION, "pick Good spot", {"johnny Forward": 1}),
    (REPOSITION, "complication Off the mark", {"johnny Forward": -1}),
    ("attack cop with bat dice 4 4", "pick Extra Harm", {"cop superficial": 1}),
    (CLAWS, "pick Set up an ally", {"cop Exposed": 1}),
    ("attack cop dice 6 6", "pick Aggravated", {"cop aggravated": 1}),
    ("attack cop dice 6 6", "pick Feed", {"johnny hunger": -1}),
    (CLAWS, "complication They hit back", {"johnny superficial": 2}),
    (CLAWS, "complication Off balance", {"johnny Forward": -1}),
    (FEED, "pick Heal 2 Superficial", {"johnny superficial": -2}),
    ("feed dice 5 5", "pick Close 1 Aggravated", {"johnny aggravated": -1}),
    (BAG, "pick Lose 1 Stain", {"johnny stains": -1}),
    ("feed dice 6 6", "pick Embrace them", {"johnny hunger": -1, "johnny stains": 3}),
    (FEED, "complication They struggle", {"johnny superficial": 1}),
    (FEED, "complication Still thirsty", {"johnny hunger": 1}),
    (BAG, "complication Bad blood", {"johnny aggravated": 1}),
    ("protect dice 6 6", "pick Reposition", {"johnny Repositioning": 1}),
    (PROTECT, "complication Hurt", {"johnny superficial": 1}),
    (PROTECT, "complication Wounded", {"johnny aggravated": 1}),
    (PROTECT, "complication Rattled", {"johnny Forward": -1}),
    (PROTECT, "complication Lose all Hold", {"johnny Hold": -2}),
    (PROTECT, "complication Hungrier", {"johnny hunger": 1, "johnny Frenzy": 1}),
    ("power a thousand cuts on cop dice 6 4 4", "complication You overshoot", {"cop Advantage": 1}),
    (
        "power a thousand cuts on cop dice 6 4 4",
        "complication A taste of blood dice 1",
        {"johnny hunger": 1, "johnny Frenzy": 1},
    ),
    ("power blink dice 6 4 4", "complication Stumble", {"johnny Disadvantage": 1}),
    ("power relentless grasp on cop dice 6 4 4", "complication They gain leverage", {"cop Advantage": 1}),
    ("power dread gaze on cop dice 6 4 4", "complication They lash out", {"johnny superficial": 1}),
]


@pytest.mark.parametrize(("roll", "choice", "changes"), CHOICES)
def test_a_choice_changes_its_numbers(make, roll, choice, changes):
    game = make(johnny=JOHNNY)
    game.play("add johnny weapon bat", "johnny: draw unarmed", "fight johnny=9 cop", f"johnny: {roll}")
    before = numbers(game)
    game.play(f"johnny: {choice}")
    now = numbers(game)
    changed = {key: now.get(key, 0) - before.get(key, 0) for key in before | now}
    assert {key: by for key, by in changed.items() if by} == changes


def test_no_choice_with_a_number_lacks_a_case():
    tables = SYSTEM.tables()
    entries = (
        entry
        for name in ("moves", "powers")
        for row in tables[name].rows
        for key in LISTS
        for entry in row.get(key, ())
    )
    names = {entry["name"].split(" (")[0] for entry in entries if isinstance(entry, dict)}
    assert names == {choice.split(" ", 1)[1].split(" dice")[0] for _, choice, _ in CHOICES} | {"Resonance"}


def test_picks_go_to_the_player_and_complications_to_the_storyteller(game):
    game.play("slip dice 4 4", seat="sam")
    assert questions_shown(game) == ["Johnny, Slip Away: choose 1 complication", "Johnny, Slip Away: pick 1"]
    assert questions_shown(game, "sam") == ["Johnny, Slip Away: pick 1"]
    assert "Storyteller" in game.refusal("complication noise", seat="sam")
    game.play("answer no traces", seat="sam")
    assert "A complication for Johnny: Noise" in game.play("complication noise").text
    assert menus(game) == {}


def test_a_list_stays_until_its_picks_are_used(game):
    game.play("hunt dice 5 4", "pick time alone", seat="sam")
    assert "Time alone" not in menus(game)["johnny", "picks"]
    assert left_to_choose(game, "picks") == ("Hunt", 1)
    assert "picked already" in game.refusal("pick time alone", seat="sam")
    game.play("answer eager prey", seat="sam")
    assert menus(game) == {}
    assert "no pick left" in game.refusal("pick unaware prey", seat="sam")


@pytest.mark.parametrize("line", ["johnny: answer none", "end scene", "undo"])
def test_a_list_can_be_let_go(game, line):
    game.play("johnny: hunt dice 5 4", line)
    assert menus(game) == {}


def test_a_later_rolls_lists_take_the_place_of_the_earlier(game):
    game.play("johnny: hunt dice 5 4", "ruby: hunt dice 5 3", "johnny: slip dice 6 5")
    assert len(game.shown()["prompts"]) == 2
    assert list(menus(game)) == [("johnny", "picks"), ("ruby", "picks")]
    assert "No traces" in menus(game)["johnny", "picks"]
    assert left_to_choose(game, "picks") == ("Slip Away", 1)
    assert left_to_choose(game, "picks", "ruby") == ("Hunt", 2)


def test_another_question_comes_before_a_list(make):
    game = make(rules={"frenzy_roll": True})
    game.play("johnny: hunt dice 5 4", "set johnny hunger 5")
    assert [prompt["topic"] for prompt in game.shown()["prompts"]] == ["frenzy", "menu"]


@pytest.mark.parametrize("word", ["pick", "burn", "answer"])
def test_a_question_costs_a_hold(game, word):
    game.play("johnny: discern dice 4 4", f"johnny: {word} what are they hiding")
    assert game.who("johnny").condition("Discern Vibes Hold").level == 2
    assert left_to_choose(game, "questions") == ("Discern Vibes", 2)
    assert questions_shown(game) == ["Johnny, Discern Vibes: ask 2 questions"]


def test_help_after_a_pick_changes_the_tier_and_keeps_the_pick(game):
    game.play("johnny: hunt dice 4 4", "johnny: pick time alone", "ruby: assist johnny dice 5 5")
    assert "Time alone" not in menus(game)["johnny", "picks"]
    assert left_to_choose(game, "picks") == ("Hunt", 1)


def test_a_secret_rolls_choices_are_secret(game):
    game.play("hunt secret dice 5 4", "pick time alone", seat="sam")
    assert "Time alone" not in game.log("kit") + str(game.shown("kit"))


def test_an_entry_with_a_slip_says_so(make):
    game = make(chronicle="[[moves]]\nname = 'Hunt'\npicks = [{ name = 'Odd', forwards = 1 }]")
    game.play("johnny: hunt dice 5 4")
    assert "forwards" in game.refusal("johnny: pick odd")


def test_setting_up_an_ally_helps_one_attack_by_someone_else(game):
    game.play("johnny: attack thug dice 4 4", "johnny: pick set up")
    lines = ("johnny: attack thug dice 1 2", "ruby: attack thug dice 1 2", "ruby: attack thug dice 1 2")
    assert [game.roll(line).successes for line in lines] == [4, 6, 5]


@pytest.mark.parametrize(
    ("roll", "begun", "name"),
    [("discern", "burn who has", "Who has a hold on them?"), ("attack thug", "pick set", "Set up an ally (+1)")],
)
def test_a_completed_name_can_be_played(game, roll, begun, name):
    game.play(f"johnny: {roll} dice 5 5")
    line = f"johnny: {begun}"
    completion = game.view().preview(line).completions[0]
    assert name in game.play(line[: completion.start] + completion.text).text
