"""A command for each row of the Moves table, and the basic Moves that do more than their row can say."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from gloaming.engine.dice.request import Request
from gloaming.engine.model.command import Command
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.text import key_of, signed, with_article, words_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.tables import Tables
from gloaming.engine.systems.coterie import attacks, blood, choices, feeding, modifiers, moves, ranges
from gloaming.engine.systems.coterie.sheet import BLOODED, FRENZY, RANGES, STATS
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import check_other
from gloaming.engine.systems.framework.amend import amend, last_roll
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.declaration import Declared
from gloaming.engine.systems.framework.performing import perform
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import withdraw
from gloaming.engine.systems.framework.turns import fight_with


def _approaches(play: Play) -> dict[str, list[str]]:
    return dict(play.tables["moves"].row("Influence")["approaches"])


def _influence(
    play: Play,
    approach: str = arg.choice(_approaches, default="", whole=True),
    ally: Character | None = arg.character(default=None, keyword="with"),
    options: Request = moves.OPTIONS,
    target: Character | None = arg.character(default=None, keyword="on"),
) -> None:
    if target:
        check_other(play.who, target)
        play.tell(f"{play.who} tries to influence {target}")
    if ally and not ally.player:
        play.require_authority("make an ally of their own character")
    if not approach and not options.picks:
        approach = next(iter(_approaches(play)), "")
    made = moves.make(play, "Influence", options, _approaches(play).get(approach), at=target)
    if ally and ally != play.who and made.gives("forward"):
        modifiers.give_forward(play, ally, made.gives("forward"), key_of(made.move["bonus_on"]) or "all")


def _protect(
    play: Play,
    options: Request = moves.OPTIONS,
    ward: Character | None = arg.character(default=None, keyword="covering"),
) -> None:
    if ward and ward != play.who:
        play.tell(f"{play.who} tries to protect {ward}")
    moves.make(play, "Protect the Coterie", options)


def _reposition(
    play: Play, options: Request = moves.OPTIONS, to: str = arg.choice(RANGES, default="", keyword="to")
) -> None:
    if to:
        fight_with(play, play.who)
    made = moves.make(play, "Reposition", options)
    if to and made.roll.won:
        ranges.move_toward(play, to)


def _hunt(play: Play, options: Request = moves.OPTIONS) -> None:
    who, stat = play.who, play.who.text("hunts_with")
    if not (stat or options.picks):
        predator = with_article(who.text("predator_type"))
        play.forbid(f"As {predator}, {who} has prey brought by others, and cannot Hunt.")
    moves.make(play, "Hunt", options, None if options.picks else [stat or "blood"])
    if (row := play.tables["predators"].find(who.text("predator_type"))) and row["on_hunt"]:
        play.confide(who, f"{who}, {row['name']}: {row['on_hunt']}")


def _chill(play: Play, frenzy: bool = arg.flag(), options: Request = moves.OPTIONS) -> None:
    who = play.who
    if frenzy and who.kind not in BLOODED:
        raise Refusal(f"{who} is mortal, and has no frenzy to hold off.")
    if frenzy:
        withdraw(play, "frenzy", who)
    made = moves.make(play, "Stay Chill", options, tags=["frenzy"] if frenzy else [])
    if frenzy and not made.roll.won:
        inflict(play, who, FRENZY)


def _blush(play: Play, options: Request = moves.OPTIONS) -> None:
    who = play.who
    if not moves.is_advanced(who, play.tables["moves"].row("Blush of Life")):
        blood.hunger_check(play, who, options, "Blush of Life")
    inflict(play, who, "Blush of Life")


def _help_or_hinder(
    play: Play, roller: Character = arg.character(), options: Request = moves.OPTIONS, *, effect: str = "help"
) -> None:
    """Help or Hinder is rolled after the roll that it changes, and that roll's command is then played again."""
    if roller == play.who:
        raise Refusal("Name another character, whose last roll this changes.")
    if not roller.player:
        play.require_authority("change a roll of their own character")
    with play.acting(roller, for_the_rules=True):
        past = last_roll(play, lambda roll: not roll.pool.kind and "help_or_hinder" not in roll.pool.tags)
    swayed_by = f"swayed_by_{play.who.id}"
    if swayed_by in past.roll.pool.tags:
        play.forbid(f"{play.who} has helped or hindered that roll already.")
    stats = [stat for stat in STATS if stat in past.roll.pool.tags]
    made = moves.make(play, "Help or Hinder", options, stats, at=roller)
    helper, amount = play.who, made.gives(effect)
    play.tell(f"{helper} gives {signed(amount)} to {roller}'s roll", "good" if amount > 0 else "bad")
    pool = past.roll.pool.plus(f"from {helper}", amount)._replace(tags=past.roll.pool.tags | {swayed_by})
    with choices.reopened(play, roller, past.entry):
        amend(play, past, play.system.revised(past.roll, pool, play.dice))
    if made.gives("xp") > 0:
        award = {"who": [helper.id], "amount": made.gives("xp"), "reason": "Help or Hinder"}
        perform(play, Invocation("award", args=award))


_OWN_RULES: dict[str, Callable[..., None]] = {
    "influence": _influence,
    "helporhinder": _help_or_hinder,
    "staychill": _chill,
    "dirtyyourclaws": attacks.attack,
    "reposition": _reposition,
    "hunt": _hunt,
    "feed": feeding.feed,
    "protectthecoterie": _protect,
    "blushoflife": _blush,
}


def _is_offered(key: str, play: Play, who: Character) -> bool:
    """Opponents make no Moves of their own, and nobody hunts in the middle of a fight."""
    return key == "dirtyyourclaws" or (bool(who.player) and not (key == "hunt" and play.fight_of(who)))


def _plain(name: str) -> Callable[..., None]:
    def run(play: Play, options: Request = moves.OPTIONS) -> None:
        moves.make(play, name, options)

    return run


def _command(key: str, move: Doc, stock: Doc | None) -> Command:
    """A chronicle's own Move goes by an alias, which can never displace a command."""
    spoken = " ".join(words_of(move["name"]))
    words = [spoken, " ".join(words_of(move["command"])), *move["aliases"], *(stock["aliases"] if stock else ())]
    name = stock["command"] if stock else f"move {spoken}"
    aliases = dict.fromkeys([*words, *(f"move {word}" for word in words[:2] if word)])
    return Declared[...](
        _OWN_RULES.get(key) or _plain(move["name"]),
        name,
        f"{move['name']}: {move['about']}" if move["about"] else move["name"],
        example=move["example"],
        group=moves.MOVES,
        actor=True,
        cost="action" if move["action"] else "",
        tags=("move", key),
        key=move["key"][:1],
        aliases=tuple(alias for alias in aliases if alias and alias != name),
        kinds=tuple(map(key_of, move["kinds"])),
        relevant=partial(_is_offered, key),
    ).command


def _frenzy_command(chill: Command) -> Command:
    return chill._replace(
        name="frenzy",
        summary="Stay Chill to hold off a frenzy, which takes you on a failure",
        run=partial(chill.run, frenzy=True),
        arguments=tuple(param for param in chill.arguments if param.name != "frenzy"),
        aliases=(),
        example="",
        key="",
        kinds=BLOODED,
    )


def move_commands(tables: Tables, stock: Tables) -> Iterator[Command]:
    for key, move in tables["moves"].by_name.items():
        declared = _command(key, move, stock["moves"].find(key))
        yield declared
        if key == "helporhinder":
            summary = "Help or Hinder: get in the way of a roll just made"
            run = partial(_help_or_hinder, effect="hinder")
            yield declared._replace(name="hinder", summary=summary, run=run, example="hinder NAME", aliases=())
        if key == "staychill":
            yield _frenzy_command(declared)
