"""Starting, steering and ending a fight."""

from __future__ import annotations

from gloaming.engine.model.errors import Refusal
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import turns
from gloaming.engine.systems.framework.actions import FIGHT
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.turns import Entrants, the_fight

_BY_ANYONE = {"group": FIGHT, "kind": "fight"}
_BY_STORYTELLER = {**_BY_ANYONE, "access": "storyteller"}


@command(
    "fight", "Start a fight, rolling initiative for those given no score", example="fight party NAME", **_BY_STORYTELLER
)
def fight(play: Play, combatants: Entrants = arg.scores()) -> None:
    if play.fight:
        raise Refusal("A fight is on. Add to it with join, or close it with: end fight")
    turns.start_fight(play, combatants)


@command("join", "Bring more characters into the fight", **_BY_STORYTELLER)
def join(play: Play, combatants: Entrants = arg.scores()) -> None:
    turns.join_fight(play, the_fight(play), combatants)


@command("leave", "Take characters out of the fight", **_BY_STORYTELLER)
def leave(play: Play, combatants: list[Character] = arg.characters()) -> None:
    for who in combatants:
        turns.fight_with(play, who)
        play.tell(f"{who} leaves the fight")
        turns.leave_fight(play, who)


@command("next", "End this turn and go to the next", aliases=("done",), key="n", **_BY_ANYONE)
def next_turn(play: Play) -> None:
    current = play.find(the_fight(play).current)
    if not play.has_authority and not (current and play.controls(current)):
        raise Refusal("It is not your turn.")
    turns.end_turn(play, the_fight(play))


@command("back", "Step back a turn; nothing ticks a second time", **_BY_STORYTELLER)
def back(play: Play) -> None:
    if not the_fight(play).step_back():
        raise Refusal("There is no earlier turn to step back to.")
    play.tell(f"Back to {play.character(the_fight(play).current)}'s turn")


@command(
    "hold",
    "Hold your turn until later this round, or give it up to go first in the next",
    aliases=("delay", "wait", "yield"),
    actor=True,
    key="h",
    **_BY_ANYONE,
)
def hold(play: Play, until: str = arg.choice(("later", "next"), default="later")) -> None:
    who, running = play.who, the_fight(play)
    if running.current != who.id:
        raise Refusal(f"It is not {who}'s turn.")
    main_action = next(iter(play.system.fight.budget(play, who)))
    if running.spent(who.id, main_action):
        play.forbid(f"{who} has acted already, and has nothing to hold.")
    if until == "next":
        play.tell(f"{who} holds, to go first next round")
        running.enlist("first", who.id)
        turns.end_turn(play, running)
    elif not [other for other in running.waiting if other != who.id and not play.character(other).hidden]:
        raise Refusal("Nobody is left to wait for. To go first next round: hold next")
    else:
        play.tell(f"{who} holds")
        running.enlist("holding", who.id)
        turns.move_on(play, running)


@command("act", "Take a held turn now", actor=True, **_BY_ANYONE)
def act(play: Play) -> None:
    who, running = play.who, the_fight(play)
    if who.id == running.current:
        play.reply(f"It is {who}'s turn.")
        return
    if who.id not in running.waiting:
        raise Refusal(f"{who} has no turn waiting.")
    if who.id not in running.holding:
        play.require_authority("give the turn to someone who is not holding")
    turns.open_turn(play, running, who)
    play.tell(f"{who} steps in")


@command("order", "Move a combatant to a place in the order", example="order NAME 1", **_BY_STORYTELLER)
def reorder(play: Play, combatant: Character = arg.character(), place: int = arg.number(low=1)) -> None:
    turns.fight_with(play, combatant)
    the_fight(play).place(combatant.id, place - 1)
    if combatant.hidden:
        play.aside(f"{combatant} moves to place {place}")
    else:
        turns.announce_order(play, the_fight(play))


@command(
    "initiative",
    "Roll or give initiative for those named, or for all; with no fight on, it starts one",
    **_BY_STORYTELLER,
)
def initiative(play: Play, combatants: Entrants | None = arg.scores(default=None)) -> None:
    if combatants and play.fight is None:
        turns.start_fight(play, combatants)
        return
    for who, _ in combatants or ():
        turns.fight_with(play, who)
    turns.roll_initiative(play, the_fight(play), combatants or [(who, None) for who in play.combatants()])
    turns.announce_order(play, the_fight(play))


@command("side", "Put combatants on a side", example="side party Coterie", **_BY_STORYTELLER)
def side(play: Play, combatants: list[Character] = arg.characters(), name: str = arg.text()) -> None:
    for who in combatants:
        turns.fight_with(play, who)
        the_fight(play).set_label(who.id, "side", name)
        play.tell(f"{who} is with {name}")


@command("stakes", "Say what is at stake, and keep it in sight", **_BY_STORYTELLER)
def stakes(play: Play, text: str = arg.text(default="")) -> None:
    the_fight(play).set_fact("Stakes", text)
    play.tell(f"At stake: {text or 'nothing more'}")
