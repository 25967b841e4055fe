"""What is to be simulated, cut loose from the chronicle so that it can be sent to another process."""

from __future__ import annotations

from typing import NamedTuple

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.model.documents import CHARACTERS, SEATS, TABLE, Doc, character_doc
from gloaming.engine.systems.framework import turns
from gloaming.engine.systems.framework.command_dice import CommandDice
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.encounters import ENCOUNTERS, meant_by
from gloaming.engine.table.lineup import Group, Lineup, members_of

# What a table holds beside the situation in which a fight takes place.
_BESIDE_THE_FIGHT = ("prompts", "requests", "tasks", "notes", ENCOUNTERS)


class Fighter(NamedTuple):
    """One combatant of a simulated fight.

    `model` is the id of the first who was made from the same template, and who so fights in the same way.
    """

    id: str
    name: str
    model: str


class Sides(NamedTuple):
    """Who fights on each side. The chances are those of `ours`."""

    ours: tuple[Fighter, ...]
    theirs: tuple[Fighter, ...]

    @property
    def everyone(self) -> tuple[Fighter, ...]:
        return self.ours + self.theirs


class Setup(NamedTuple):
    """All that a simulation needs, as plain data.

    `state` has the sheets of all who fight in `sides` or in any of the `what_ifs`, and no other.
    `last_entry` is the id of the chronicle's, since a sheet may remember a fight by the id of its first entry.
    """

    system: str
    state: dict[str, Doc]
    last_entry: int
    title: str
    lineup: str
    sides: Sides
    what_ifs: dict[str, Sides]
    terrain: str = ""


def _fighters(play: Play, group: Group) -> list[Fighter]:
    members = members_of(play, group)
    return [Fighter(who.id, who.name, members[0].id) for who in members]


def _what_ifs(play: Play, lineup: Lineup, sides: Sides) -> dict[str, Sides]:
    """One more and one fewer of the most numerous foe, or of the last named."""
    place, group = max(enumerate(lineup.theirs), key=lambda pair: (pair[1].number, pair[0]))
    last = sides.theirs[sum(one.number for one in lineup.theirs[: place + 1]) - 1]
    (extra,) = _fighters(play, Group(play.character(group.who_id).name if group.who_id else group.name))
    more = {f"One more {group.name}": sides._replace(theirs=(*sides.theirs, extra))}
    if not (fewer := tuple(one for one in sides.theirs if one != last)):
        return more
    return {
        f"Without {group.name}" if group.who_id else f"One {group.name} fewer": sides._replace(theirs=fewer),
        **more,
    }


def set_up(table: Play, text: str) -> Setup:
    """Everyone starts as their sheet stands, once any fight that is on has ended. `table` is left as it is."""
    title, lineup, terrain = meant_by(table, text)
    command_dice = CommandDice(RandomDice(0), table.seat)
    play = Play(table.state, table.system, table.tables, table.commands, table.history, table.seat, command_dice)
    if play.fight:
        turns.end_fight(play, play.fight)
    sides = Sides(*(tuple(one for group in side for one in _fighters(play, group)) for side in lineup))
    what_ifs = _what_ifs(play, lineup, sides)
    for key in _BESIDE_THE_FIGHT:
        play.put(TABLE, (key,), None)
    sheets = {character_doc(one.id) for some in (sides, *what_ifs.values()) for one in some.everyone}
    state = {
        name: doc
        for name, doc in play.state.items()
        if name in sheets or not (name.startswith(CHARACTERS) or name == SEATS)
    }
    return Setup(
        system=play.system.key,
        state=state,
        last_entry=play.entry_id - 1,
        title=title,
        lineup=lineup.text,
        sides=sides,
        what_ifs=what_ifs,
        terrain=terrain,
    )
