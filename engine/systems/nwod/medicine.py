"""Medical aid: stabilising the dying, and treating wounds."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import DAY, HOUR, MINUTE
from gloaming.engine.model.rolls import Roll
from gloaming.engine.model.task import Task
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.harm import heal
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.tasks import all_tasks, drop_task, settled
from gloaming.engine.systems.nwod import extended, gear, pools
from gloaming.engine.systems.nwod.command_groups import harm_action
from gloaming.engine.systems.nwod.health import is_dead, is_down, is_dying

TREATMENT = "treatment"
STABILISING = "stabilise"


def _medicine(who: Character, specialty: str) -> str:
    attribute = max("dexterity", "intelligence", key=who.rating)
    bonus = gear.equipment_bonus(who, "treat")
    return f"{attribute}+{pools.with_specialty(who, 'medicine', specialty)}{pools.equipment_words(bonus)}"


def _may_be_dying(play: Play, who: Character) -> bool:
    """As far as the seat can tell: of an opponent, a player knows only that they are down."""
    if who.player or play.has_authority:
        return is_dying(who)
    return is_down(who) and not who.hidden


@harm_action(
    "stabilise",
    "Stop someone bleeding to death, with one success",
    example="stabilise NAME",
    aliases=("stabilize",),
    key="s",
    relevant=lambda play, who: any(_may_be_dying(play, one) for one in play.combatants() if one != who),
)
def stabilise(play: Play, patient: Character = arg.character(), mods: Request = arg.mods()) -> None:
    who = play.who
    if patient == who or not _may_be_dying(play, patient):
        raise Refusal(f"That needs someone else who is dying, and {patient} is not.")
    traits = _medicine(who, "Emergency Care")
    if play.roll(play.pool(who, traits, mods, label=f"Stabilising {patient}", tags=[STABILISING], at=patient)).won:
        stop_the_bleeding(play, patient)


def stop_the_bleeding(play: Play, patient: Character) -> None:
    if is_dying(patient):
        inflict(play, patient, "Stabilised")
    else:
        play.tell(f"It makes no difference to {patient}")


@harm_action(
    "treat",
    "Give first aid or hospital care: a success for each box marked heals one bashing, once a day",
    example="treat NAME",
    aliases=("first-aid", "healing-wounds"),
    # A roll takes a minute, which is twenty turns.
    relevant=lambda play, who: not play.fight_of(who),
)
def treat(
    play: Play, patient: Character = arg.character(), hospital: bool = arg.flag(), mods: Request = arg.mods()
) -> None:
    who, marked = play.who, patient.track().filled
    if not marked:
        raise Refusal(f"{patient} is unhurt.")
    if is_dead(patient) and (patient.player or play.has_authority):
        play.forbid(f"{patient} is past all help.")
    if _treated_today(play, patient) and not _may_be_dying(play, patient):
        play.forbid(f"{patient} has had all the good of treatment for today.")
        patient.remember("treated_at", None)
    task = Task(
        id=0,
        name="Hospital Care" if hospital else "First Aid",
        goal=marked,
        interval=HOUR if hospital else MINUTE,
        who_id=who.id,
        pool=_medicine(who, "Surgery" if hospital else "Emergency Care"),
        kind=TREATMENT,
        secret_goal=not patient.player,
        details={"subject": patient.id, "tag": "treat"},
    )
    extended.begin_or_continue(play, task, mods)


def _treated_today(play: Play, patient: Character) -> bool:
    return play.clock - patient.recall("treated_at", -DAY) < DAY


def end_needless_treatment(play: Play, patient: Character) -> None:
    """Once the wounds have healed by other means, successes toward them must not count for the next ones."""
    for task in all_tasks(play):
        is_running = task.kind == TREATMENT and not task.result
        if is_running and task.details.get("subject") == patient.id and not patient.track().filled:
            drop_task(play, task)


def treatment_rolled(play: Play, task: Task, roll: Roll) -> Task:
    """The goal is the boxes that are marked now, however many there were when the treatment began."""
    patient = play.find(str(task.details.get("subject", "")))
    if patient is None:
        return settled(task)
    was_dying = is_dying(patient)
    if was_dying and roll.successes:
        inflict(play, patient, "Stabilised")
    task = settled(task._replace(goal=max(1, patient.track().filled)))
    if task.result != "done":
        return task
    can_mend = patient.track().of("bashing") and not (patient.is_vampire or is_dead(patient))
    if can_mend and not _treated_today(play, patient):
        heal(play, patient, 1, "bashing", cause="medical aid")
        patient.remember("treated_at", play.clock)
    elif not was_dying:
        play.tell(f"There is nothing that treatment can mend for {patient}")
    return task
