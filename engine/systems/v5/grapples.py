"""Starting a grapple, what its controller can do, and breaking free."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model.errors import Refusal
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.conditions import inflict, relieve
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.powers import largest_pool
from gloaming.engine.systems.v5 import grips, opposed, positioning
from gloaming.engine.systems.v5.attacks import overpower
from gloaming.engine.systems.v5.command_groups import FREE, MAJOR, QUICK, TARGET, USING
from gloaming.engine.systems.v5.gear import Weapon, weapon_named
from gloaming.engine.systems.v5.hits import land_hit

WRESTLING = "strength + brawl"
_HOLDING_MOVES = {"restrain": "Restrained", "pin": "Pinned"}
_HARMING_MOVES = {"throw": 0, "slam": 1, "bite": 1}


def _is_holding(play: Play, who: Character) -> bool:
    return grips.held_by(play, who) is not None


def _is_held(play: Play, who: Character) -> bool:
    return any(map(who.has, grips.HOLDS))


def _held(play: Play) -> Character:
    if (held := grips.held_by(play, play.who)) is None:
        raise Refusal(f"{play.who} has hold of nobody. Start with: grapple NAME")
    return held


@command(
    "grapple",
    "Opposed Strength + Brawl; the winner controls, and the loser is held",
    example="grapple NAME",
    tags=("attack", "approach"),
    key="g",
    **MAJOR,
)
def grapple(play: Play, target: Character = TARGET, pool: Request | None = USING, mods: Request = arg.mods()) -> None:
    who = play.who
    if grips.held_by(play, who) == target:
        raise Refusal(f"{who} has hold of {target} already. Go on with wrestle, maintain or release.")
    mine = positioning.attack_pool(
        play, target, pool or WRESTLING, mods, label=f"Grapple {target}", tags=["close", "grapple"]
    )
    roll, answer = overpower(play, target, mine, WRESTLING)
    if roll.won:
        grips.seize(play, who, target)
    elif answer and answer.successes > roll.successes and grips.held_by(play, target) != who:
        grips.seize(play, target, who)
    else:
        play.tell(f"{who} gets no hold on {target}")


@command(
    "wrestle",
    "Throw, restrain, pin, slam or bite the one you hold, by opposed Strength + Brawl",
    example="wrestle pin",
    tags=("attack",),
    key="G",
    relevant=_is_holding,
    **MAJOR,
)
def wrestle(
    play: Play,
    move: str = arg.choice(("throw", "restrain", "pin", "slam", "bite")),
    pool: Request | None = USING,
    mods: Request = arg.mods(),
) -> None:
    who, held = play.who, _held(play)
    has_fangs = move == "bite" and who.is_vampire
    weapon = weapon_named(who, "fangs") if has_fangs else Weapon(move, _HARMING_MOVES.get(move, 0))
    tags = ["grapple", *weapon.tags] if move in _HARMING_MOVES else ["grapple", "close"]
    if move == "throw":
        tags.append("impact")
    label = f"{move.capitalize()} {held}"
    mine = positioning.attack_pool(play, held, pool or WRESTLING, mods, label=label, tags=tags, item=weapon.name)
    roll, _ = overpower(play, held, mine, WRESTLING)
    grips.keep_grip(play, who)
    if not roll.won:
        play.tell(f"{who} fails to {move} {held}, but holds on")
    elif move in _HOLDING_MOVES:
        inflict(play, held, _HOLDING_MOVES[move], source=who.id)
    else:
        land_hit(play, who, held, weapon, roll)
        if move == "throw":
            grips.let_go(play, who)
            inflict(play, held, "Prone")


@command(
    "maintain",
    "Keep your hold for this turn, which leaves the major action free",
    key="K",
    relevant=_is_holding,
    **QUICK,
)
def maintain(play: Play) -> None:
    held = _held(play)
    grips.keep_grip(play, play.who)
    held.set_item("conditions", grips.HELD, prevents=None, note=None)
    play.tell(f"{play.who} keeps hold of {held}")


@command("permit", "Let the one you hold move with you, until you next maintain", **FREE)
def permit(play: Play) -> None:
    held = _held(play)
    held.set_item("conditions", grips.HELD, prevents=["flee", "sprint"], note="Has that leave for now.")
    play.tell(f"{play.who} lets {held} move")


@command("release", "Let go of the one you hold", key="L", relevant=_is_holding, **FREE)
def release(play: Play) -> None:
    if not play.who.has(grips.CONTROLLING):
        raise Refusal(f"{play.who} has hold of nobody.")
    grips.let_go(play, play.who)


@command(
    "break-free",
    "Strength + Brawl or Dexterity + Athletics, against the controller's Strength + Brawl",
    aliases=("escape",),
    key="b",
    relevant=_is_held,
    **MAJOR,
)
def break_free(play: Play, pool: Request | None = USING, mods: Request = arg.mods()) -> None:
    who, controller = play.who, grips.controller_of(play, play.who)
    if not _is_held(play, who):
        raise Refusal(f"Nothing holds {who}.")
    traits = pool or largest_pool(play, who, WRESTLING, "dexterity + athletics")
    mine = play.pool(who, traits, mods, label="Break free", tags=["grapple", "break_free"], role="roll", at=controller)
    if controller:
        theirs = play.pool(controller, WRESTLING, label="Hold on", tags=["resist", "grapple"], at=who)
        roll, _ = opposed.roll_opposed(play, mine, theirs)
    else:
        roll = opposed.roll_unopposed(play, mine)
    play.tell(f"{who} breaks free" if roll.won else f"{who} cannot break free", "good" if roll.won else "plain")
    if roll.won:
        grips.untangle(play, who)
        relieve(play, who, *grips.HOLDS)
