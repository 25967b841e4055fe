"""The part of a rule system that says how the simulator's combatants behave. Play at the table never loads it.

A system has a module `strategy`, whose `TACTICS` is an instance of `Tactics`. It chooses; the commands decide.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Protocol

from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.prompt import Prompt
from gloaming.engine.model.rolls import Roll
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import weapons
from gloaming.engine.systems.framework.actions import actions_left
from gloaming.engine.systems.framework.currencies import currencies_of
from gloaming.engine.systems.framework.play import Play


class Arena(Protocol):
    """A simulated fight. `play` is only for reading, and it and its characters always show the present."""

    play: Play

    def do(self, who: Character, command: str, **args: object) -> bool:
        """Play a command as the Storyteller's line, and say whether the rules allowed it."""

    def attempt(self, invocation: Invocation) -> bool: ...

    def roll_of(self, who: Character) -> Roll | None:
        """The character's basic roll in the last command that was allowed."""

    def allies(self, who: Character) -> list[Character]:
        """The others of that side who are still up."""


def is_half_hurt(who: Character) -> bool:
    track = who.track()
    return 2 * track.filled >= track.boxes


def has_grit(who: Character) -> bool:
    """Whether the character spends Willpower or its like. The Storyteller's mortals are not that committed."""
    return bool(who.player) or who.kind != "mortal"


class Tactics:
    """Chooses what a system's combatants do in a simulated fight.

    `stated` and `left_out` are shown with a result: what the system's combatants do, and what they never do.

    `reserves` is how much of each currency is never spent, if not 1, and `cost_words` what a result calls it, if
    not its own word. `remedies` are commands that end a condition. `answered` are the topics of prompts that take
    their default answer, and `own_powers` the powers that the tactics use in a way of their own.
    """

    stated: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    reserves: Mapping[str, int] = MappingProxyType({})
    cost_words: Mapping[str, str] = MappingProxyType({})
    remedies: tuple[str, ...] = ()
    answered: tuple[str, ...] = ()
    own_powers: tuple[str, ...] = ()
    bare_hands = "unarmed"

    def can_spare(self, play: Play, who: Character, currency: str, amount: int = 1) -> bool:
        points = currencies_of(play)[currency]
        return who.has_part(points.kinds) and points.held(who) - amount >= self.reserves.get(currency, 1)

    def weapons(self, who: Character) -> list[str]:
        return list(dict.fromkeys([*weapons.granted_weapons(who), *weapons.carried(who), self.bare_hands]))

    def power_behind(self, play: Play, who: Character, weapon: str) -> str:
        """One that an attack with the weapon switches on by itself, and that must be paid for before any other."""
        return ""

    def take_stance(self, arena: Arena, who: Character) -> None:
        """What the character does first in any fight, such as changing shape."""

    def recover(self, arena: Arena, who: Character) -> None:
        """Mend, as a turn begins."""

    def can_act(self, play: Play, who: Character) -> bool:
        return next(iter(actions_left(play, who).values())) > 0

    def strike(self, arena: Arena, who: Character, foe: Character, weapon: str) -> Invocation:
        """An attack with nothing spent on it, and with the foe's defence chosen."""
        return Invocation("attack", who.id, {"target": foe.id, "weapon": weapon})

    def attack(self, arena: Arena, who: Character, foe: Character, weapon: str) -> bool:
        """Use an action on that weapon, with whatever is worth spending. False if the rules allow no such thing."""
        return arena.attempt(self.strike(arena, who, foe, weapon))

    def gain_actions(self, arena: Arena, who: Character) -> bool:
        """The character has used up the turn, and foes are still up. Says whether more actions were bought."""
        return False

    def answers(self, play: Play, prompt: Prompt) -> Iterable[str]:
        """Those to try, in order. A prompt with none that works is dropped, and the result says so."""
        if prompt.asked_in or prompt.topic in self.answered:
            return dict.fromkeys([prompt.default, *prompt.choices])
        return ()


def with_option(attack: Invocation, option: str) -> Invocation:
    """With a word of the roll line, such as `wp`."""
    return attack._replace(args={**attack.args, "mods": {"options": {option: 1}, "text": option}})
