import pytest

from gloaming.engine.model.gametime import DAY, HOUR
from gloaming.engine.systems.framework.tasks import all_tasks
from gloaming.engine.systems.nwod import SYSTEM
from gloaming.engine.systems.nwod.spheres import next_roll_at
from support.nwod import SAM, SEEN, dice, game, person


def kerry(top=SAM, **merits):
    merits = {"resources": 4, "status_underworld": 2, **merits}
    return person(top, presence=3, intimidation=3, streetwise=3, merits=merits)


def tasks(table):
    return {task.name: task for task in all_tasks(table.view().play)}


def faces(successes, number=10):
    return "dice " + " ".join(["8"] * successes + ["2"] * (number - successes))


def test_the_rulebooks_underworld_job_reaches_ten_successes_in_three_rolls_of_ten_dice():
    table = game(mike=kerry())
    table.play("time 12:00")
    table.play("influence underworld 10 for Warning funded", seat="sam")
    for hours, successes, progress, resources in [(6, 5, 5, 3), (12, 3, 8, 3), (6, 2, 10, 4)]:
        assert dice(table, f"pass {hours} hours {faces(successes)}") == 10
        assert tasks(table)["Warning"].progress == progress
        assert table.who("mike").rating("resources") == resources
    assert tasks(table)["Warning"].result == "done"
    assert "a beating to order" in table.log("sam")


@pytest.mark.parametrize(("start", "end"), [(6, 12), (12, 18), (18, 30), (15, 24), (20, 31), (0, 9)])
def test_a_roll_takes_six_hours_of_day_or_twelve_of_night(start, end):
    assert next_roll_at(start * HOUR) == end * HOUR
    assert next_roll_at(next_roll_at(end * HOUR)) == start * HOUR + DAY


@pytest.mark.parametrize(
    ("sheet", "line", "total"),
    [
        (kerry(), "underworld 5", 8),
        (kerry(), "underworld 5 personally", 11),
        (kerry(striking_looks=2), "underworld 5 personally", 12),
        (kerry(striking_looks=4), "underworld 5 personally -1", 12),
        (kerry(resources=5), "underworld 5 funded", 12),
        (kerry(allies_underworld=4, contacts_underworld=5), "underworld 5", 9),
        (kerry(allies_underworld=4, contacts_underworld=5), "underworld 5 information", 10),
        (kerry(), "high society 5", 2),
        (kerry(), "politics 5", 5),
        (kerry(status_city_hall=3), "bureaucracy 5", 4),
        (person(expression=2), "media 5", 6),
        (person(academics=3, more="[specialties]\nacademics = ['Law']\n[health]\nlethal = 6"), "legal 5", 4),
        (person("kind = 'vampire'", occult=1, disciplines={"majesty": 4}), "occult 5 personally", 6),
    ],
)
def test_a_projects_pool(sheet, line, total):
    table = game(mike=sheet)
    table.play("time 6:00", f"mike: influence {line}")
    (name,) = tasks(table)
    assert dice(table, f"work {name}") == total


def test_a_new_project_says_its_dice_and_its_goal():
    assert "8 dice for 5" in game(mike=kerry()).play("mike: influence underworld 5").text


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("police 5", "Status (police)"),
        ("legal 5", "Academics"),
        ("politics 5", "Resources 3"),
        ("underworld 5 funded", "Resources 4 or 5"),
        ("underworld 5 wp", "Willpower"),
    ],
)
def test_a_project_needs_its_network_and_its_money(line, reason):
    assert reason in game(mike=kerry(resources=2)).refusal(f"mike: influence {line}")


def test_all_fifteen_spheres_have_a_ladder_and_can_be_used():
    tables, table = SYSTEM.tables({}), game()
    for sphere in tables["spheres"].names:
        assert all(tables["ladders"].find(f"{sphere} {goal}") for goal in range(5, 30, 5))
        table.play(f"force mike: influence {sphere} 40")
    table.play("pass 1 day")
    assert [task.rolls for task in tasks(table).values()] == [3] * 15


def test_a_diceless_project_loses_its_funding_after_a_day():
    table = game(mike=kerry())
    table.play("influence underworld 25 diceless funded", seat="sam")
    table.play("downtime 2 days")
    assert tasks(table)["Underworld Influence"].progress == 3 * 3 + 3 * 2


def test_only_the_storyteller_rolls_a_project_ahead_of_time():
    table = game(mike=kerry())
    table.play("mike: influence underworld 25 funded", "damage mike 6")
    assert "takes game time" in table.refusal("work underworld", seat="sam")
    assert dice(table, "work underworld") == 10


def test_an_opponents_project_is_secret_until_it_is_spied_out_and_opposed():
    table = game(mike=kerry(), guard=kerry(SEEN))
    table.play("guard: influence underworld 25 for Takeover diceless", "pass 1 day")
    assert "Takeover" not in table.log("sam")
    assert table.refusal("oppose guard underworld", seat="sam").replace("Underworld", "Street") == table.refusal(
        "oppose guard street", seat="sam"
    )
    table.play("spy guard underworld +40 diceless", seat="sam")
    table.play("pass 11 hours")
    assert tasks(table)["Takeover"].details["found_by"] == ["mike"]
    assert "Takeover (8/25)" in table.log("sam")
    table.play("oppose guard underworld +40 diceless", seat="sam")
    table.play("pass 1 day")
    assert tasks(table)["Takeover"].result == "lost"


def test_a_lost_network_or_a_hopeless_project_does_not_stop_the_clock():
    table = game(mike=kerry(status_police=2), guard=kerry(SEEN))
    table.play("mike: influence police 20", "remove mike status police", "guard: influence underworld 5 -9 diceless")
    table.play("downtime 100 years")
    assert [task.result for task in tasks(table).values()] == ["abandoned", ""]


def test_whoever_opposes_a_hidden_characters_project_sees_the_race_but_not_the_name():
    table = game(mike=kerry(), boss=kerry(""), ally=person("player = 'kit'"))
    table.play("boss: influence underworld 25 for Takeover diceless", "force mike: oppose boss underworld +4 diceless")
    table.play("pass 12 hours")
    assert "Takeover: 2/25 · against 4/25" in table.log("sam")
    assert [(task.name, task.rival_progress) for task in table.view("sam").tasks] == [("Takeover", 4)]
    seen = [table.log("sam"), table.shown("sam"), table.view("sam").tasks]
    refusals = [table.refusal(f"{verb} takeover", seat="sam") for verb in ("work", "close")]
    assert "boss" not in str([seen, refusals]).lower()
    assert "Takeover" not in table.log("kit") + str(table.shown("kit"))


def test_a_hopeless_project_says_that_it_stops_and_can_be_started_again():
    table = game(mike=kerry())
    table.play("mike: influence underworld 5 -9 diceless", "downtime 1 year")
    assert tasks(table)["Underworld Influence"].rolls == 90
    assert "stops rolling" in table.log("sam")
    table.play("work underworld", "pass 1 day")
    assert tasks(table)["Underworld Influence"].rolls == 94


def test_a_slow_project_rolls_on_to_its_end():
    table = game(mike=kerry())
    table.play("mike: influence underworld 100 -7", "downtime 1 year")
    assert tasks(table)["Underworld Influence"].result == "done"


def test_a_task_with_a_projects_name_is_not_taken_for_it():
    table = game(mike=kerry(), guard=kerry(SEEN))
    table.play("mike: influence underworld 25 for Door secret")
    table.play("task Door 5 strength", seat="sam")
    assert table.play("work door", seat="sam").rolls


def test_amending_a_roll_made_as_time_passed_leaves_a_secret_projects_dice():
    table = game(mike=kerry(), guard=kerry(SEEN))
    table.play("time 12:00", "guard: influence underworld 100 for Plot", "mike: influence underworld 100 for Door")
    table.play("pass 2 days")
    plot, door = tasks(table)["Plot"], tasks(table)["Door"]
    table.play("mike: extra 1 dice 8")
    assert tasks(table)["Plot"] == plot
    assert tasks(table)["Door"].progress == door.progress + 1
    told = [line for line in table.log().splitlines() if line.startswith("Plot ·")]
    assert told[: plot.rolls] == told[plot.rolls :]
    assert "Plot" not in table.log("sam")


@pytest.mark.parametrize(("looks", "effort"), [(0, 3), (4, 5)])
def test_personal_effort_counts_only_while_its_owner_is_up(looks, effort):
    table = game(mike=kerry(f"{SAM}\nkind = 'vampire'", striking_looks=looks))
    table.play("time 06:00", "mike: influence underworld 100 personally +1", "condition mike torpor")
    assert dice(table, "pass 6 hours") == 9
    table.play("clear mike torpor")
    assert dice(table, "pass 6 hours") == 9 + effort
