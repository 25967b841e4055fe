"""Named actions, such as `fast-talk`: one command for each row of the table `actions`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from math import ceil

from gloaming.engine.dice.request import Request
from gloaming.engine.model.command import Command
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import HOUR
from gloaming.engine.model.rolls import STATED
from gloaming.engine.model.task import Task
from gloaming.engine.model.text import fold, key_of, words_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.tables import Tables
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_other, check_up, use_action
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.contests import hold_contest
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.nwod import extended, gear, pools
from gloaming.engine.systems.nwod.command_groups import named_action_command
from gloaming.engine.systems.nwod.health import is_down, is_inert
from gloaming.engine.systems.nwod.table_reading import seconds_in

_USUAL_GOAL = 5


def _traits(play: Play) -> list[str]:
    return [field.label for field in play.who.fields if field.section in ("attributes", "skills")]


def _slot_for(who: Character, slots: list[list[str]], trait: str) -> int:
    """The place of the slot that offers the trait. Failing that, an attribute takes the first and a skill the last."""
    for place, slot in enumerate(slots):
        if trait in slot:
            return place
    return 0 if who.field(trait).section == "attributes" else -1


def _pool_text(who: Character, row: Doc, side: str, using: str = "") -> str:
    """A row's pool is slots joined by `+`. Each takes the best of its alternatives, unless `using` names another."""
    slots = [[key_of(option) or "0" for option in slot.split(" or ")] for slot in row[side].split("+")]
    traits = [max(slot, key=who.rating) for slot in slots]
    if chosen := key_of(using):
        traits[_slot_for(who, slots, chosen)] = chosen
    text = "+".join(pools.with_specialty(who, trait, row["specialty"]) for trait in traits)
    text += pools.equipment_words(gear.equipment_bonus(who, row["name"]))
    return f"{text} driving" if "drive" in traits else text


def _goal_from(row: Doc, key: str, characters: list[Character]) -> int:
    """A goal such as `2 x stamina`, by the highest rating among these characters."""
    times, _, trait = row[key].rpartition(" x ")
    trait = "willpower_dots" if key_of(trait) == "willpower" else key_of(trait)
    field = characters[0].schema.fields.get(trait)
    if field is None or field.style == "text" or times not in ("", *"123456789"):
        raise Refusal(f"The action {row['name']} has {key} = “{row[key]}”. Write a trait, or 2 x a trait.")
    return max(1, int(times or 1) * max(who.rating(trait) for who in characters))


def _title(row: Doc) -> str:
    return str(row["title"] or row["name"].title())


def _task(play: Play, row: Doc, subjects: list[Character], goal: int) -> Task:
    usual = max(0, row.get("goal", 0)) or _USUAL_GOAL
    task = Task(0, _title(row), goal or usual, who_id=play.who.id, details={"tag": key_of(row["name"])})
    if subjects and row["goal_from"] and not goal:
        is_secret = not all(one.player for one in subjects)
        task = task._replace(goal=_goal_from(row, "goal_from", subjects), secret_goal=is_secret)
    if subjects and row["their_goal_from"] and not goal:
        is_secret = task.secret_goal or not play.who.player
        task = task._replace(rival_goal=_goal_from(row, "their_goal_from", [play.who]), secret_goal=is_secret)
    return task


def _best_rival(play: Play, pool_texts: dict[Character, str]) -> Character | None:
    """Of several subjects, the one with the best pool resists, and someone who is down only if all are."""

    def strength(who: Character) -> tuple[bool, int]:
        return not is_down(who), extended.roll_limit(play, who, pool_texts[who])

    return max(pool_texts, key=strength, default=None)


def _perform(
    play: Play,
    subjects: Sequence[Character] = arg.characters(default=()),
    feet: int = arg.number(default=0, keyword="feet", low=1),
    trait: str = arg.choice(_traits, default="", keyword="using"),
    manner: str = arg.choice(("instant", "extended"), default="", whole=True),
    goal: int = arg.number(default=0, keyword="goal", low=1),
    challenge: str = arg.choice(extended.challenges, default="", whole=True),
    interval: int = arg.duration(default=0, keyword="every"),
    mods: Request = arg.mods(),
    *,
    row: Doc,
) -> None:
    who = play.who
    goal = goal or extended.challenges(play).get(challenge, 0) or ceil(feet / max(1, row["feet"]))
    for subject in subjects:
        check_other(who, subject)
    if row["goal_from"] and not (subjects or goal or manner == "instant"):
        raise Refusal(f"Name the subject: {row['name']} NAME")
    # For a row that works `even_down`.
    if is_inert(who):
        check_up(play, who)
    if not row["reflexive"]:
        use_action(play, who, "action")
    mine = _pool_text(who, row, "pool", trait)
    theirs = {subject: _pool_text(subject, row, "against") for subject in subjects}
    rival = _best_rival(play, theirs)
    if rival and row["goal_from"]:
        check_up(play, rival)
    has_goal = bool(goal or row.get("goal", 0) or row["goal_from"])
    if manner == "extended" or (has_goal and manner != "instant"):
        pace = interval or (seconds_in(row, "every") if row["every"] else 0)
        task = _task(play, row, list(subjects), goal)._replace(pool=mine, interval=pace)
        if rival:
            task = task._replace(rival=rival.id, rival_pool=theirs[rival], rival_goal=task.rival_goal or task.goal)
        given = {"goal": goal, "rival_goal": goal, "secret_goal": goal, "interval": interval, "pool": trait}
        extended.begin_or_continue(play, task, mods, restated=[key for key, value in given.items() if value])
        return
    if interval:
        raise Refusal("Only an extended action takes “every”. Give it a goal too, as in: goal 5")
    title, tags = _title(row), [key_of(row["name"])]
    if rival:
        tags.append("contest")
    pool = play.pool(who, mine, mods, label=title, tags=tags, at=rival)
    pool = pool.against(goal, role=STATED) if goal else pool
    if rival:
        answer = play.pool(rival, theirs[rival], label=f"against {title}", tags=["resist", "contest"], at=who)
        hold_contest(play, pool, answer)
    elif not play.roll(pool).won and row["failure"]:
        ends_at = play.clock + row["failure_hours"] * HOUR if row["failure_hours"] > 0 else None
        inflict(play, who, row["failure"], ends_at=ends_at)


def _summary(row: Doc) -> str:
    if row["reflexive"]:
        manner = "reflexive"
    elif row.get("goal", 0) or row["goal_from"]:
        manner = "extended"
    else:
        manner = "instant"
    against = f" against {row['against']}" if row["against"] else ""
    return f"{_title(row)}: {row['pool']}{against}; {manner}"


def _action_command(row: Doc) -> Command:
    name = "-".join(words_of(row["name"]))
    other_names = (row["title"], *row["aliases"])
    declared = named_action_command(
        name,
        _summary(row),
        example=f"{name} NAME" if row["against"] else name,
        even_down=row["even_down"],
        tags=("move",) if row["moves"] else (),
        aliases=tuple(one.lower() for one in other_names if fold(one) not in ("", fold(name))),
    )(_perform)
    takes = {"subjects": row["against"], "feet": row["feet"]}
    arguments = tuple(param for param in declared.command.arguments if takes.get(param.name, True))
    return declared.command._replace(run=partial(declared, row=row), arguments=arguments)


def action_commands(tables: Tables) -> list[Command]:
    return [_action_command(row) for row in tables["actions"].rows if row["pool"] and fold(row["name"])]
