"""Finding out what is worth using: each weapon and power is tried by the real rules, on the same few sets of dice."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from gloaming.engine.effects.sources import effects_borne_by, effects_of
from gloaming.engine.effects.ways import must_choose, typed_ways
from gloaming.engine.model.documents import State
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.text import counted, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.simulator.arena import Arena, Rules
from gloaming.engine.simulator.setup import Sides
from gloaming.engine.systems.framework import turns
from gloaming.engine.systems.framework.actions import budget_of, is_down
from gloaming.engine.systems.framework.activities import situation_of
from gloaming.engine.systems.framework.harm import harm
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.powers import Power, power_named, power_names, power_row

_TRIALS = 10
# A power that takes an action must make up for that attack within so many more.
_ATTACKS_TO_COME = 3
_NO_GAIN = "no gain in a trade of blows"


class Use(NamedTuple):
    """A power as a combatant means to use it. `cost` is by currency, and `mark` the condition that shows it is on."""

    name: str
    way: str
    cost: dict[str, int]
    takes_action: bool = False
    mark: str = ""

    def by(self, who: Character, foe: Character | None = None) -> Invocation:
        args = {"power": self.name, "way": self.way, **({"targets": [foe.id]} if foe else {})}
        return Invocation("power", who.id, args, named=True)

    def blow(self, arena: Arena, who: Character, foe: Character) -> Invocation:
        return self.by(who, foe)


class Plan(NamedTuple):
    """What one combatant will use in a fight.

    `weapons` and `attacks` are best first, and each of those powers beats the best weapon.
    `unused` says for each other power why not, and `offers` are the offered effects that a fight's rolls could have
    had. `unable` is why the combatant cannot attack at all.
    """

    weapons: tuple[str, ...]
    boosts: tuple[Use, ...] = ()
    attacks: tuple[Use, ...] = ()
    cures: tuple[Use, ...] = ()
    unused: tuple[tuple[str, str], ...] = ()
    offers: tuple[str, ...] = ()
    unable: str = ""

    @property
    def text(self) -> str:
        parts = {
            "switches on": listed(use.name for use in self.boosts),
            "attacks with": ", then ".join([*(use.name for use in self.attacks), self.weapons[0]]),
            "heals by": listed(use.name for use in self.cures),
        }
        return "cannot attack" if self.unable else "; ".join(f"{does} {what}" for does, what in parts.items() if what)


@cache
def _shuffled(roll: int, die: int) -> list[int]:
    return random.Random(f"{roll} {die}").sample(range(_TRIALS), _TRIALS)


class _EvenDice:
    """The dice of one trial.

    Over the trials each die shows every face alike, and one more die leaves the others as they were.
    """

    def __init__(self, trial: int) -> None:
        self._trial = trial
        self._rolls = 0

    def roll(self, number: int, sides: int) -> list[int]:
        self._rolls += 1
        return [int((_shuffled(self._rolls, die)[self._trial] + 0.5) / _TRIALS * sides) + 1 for die in range(number)]


def _hurt(play: Play, who: Character) -> float:
    track = who.track()
    wounds = sum(marks * (1 + place / 2) for place, marks in enumerate(track.marks))
    return wounds + 1 if is_down(play, who) else wounds


def _has_step(power: Power, to: str, *verbs: str) -> bool:
    return any(step.to == to and step.verb in verbs for steps in power.activity.on.values() for step in steps)


def _give_turn(play: Play, who_id: str) -> None:
    fight = turns.the_fight(play)
    fight.put(("current",), who_id)
    for key in ("done", "combatants"):
        fight.put((key,), None)


class _Planner:
    """Makes one combatant's plan, by trying each weapon and power.

    One combatant against one foe. A blow's worth is the harm that it does, less any that it brings.
    """

    def __init__(self, rules: Rules, state: State, sides: Sides, who_id: str, foe: str) -> None:
        self._rules, self._tactics, self._sides = rules, rules.tactics, sides
        self._who_id, self._foe = who_id, foe
        self._unused: dict[str, str] = {}
        self._offers: set[str] = set()
        self._refusal = ""
        arena, fighter, _ = self._arena(state, who_id)
        self._tactics.take_stance(arena, fighter)
        self._state = arena.play.state

    def _arena(self, state: State, turn_of: str, trial: int = _TRIALS - 1) -> tuple[Arena, Character, Character]:
        arena = Arena(self._rules, state, self._sides, _EvenDice(trial))
        _give_turn(arena.play, turn_of)
        other = self._foe if turn_of == self._who_id else self._who_id
        return arena, arena.play.character(turn_of), arena.play.character(other)

    def _worth(self, state: State, by: str, blow: Callable[[Arena, Character, Character], Invocation]) -> float | None:
        """None if the rules refuse it."""
        total = 0.0
        for trial in range(_TRIALS):
            arena, who, foe = self._arena(state, by, trial)
            before = _hurt(arena.play, foe) - _hurt(arena.play, who)
            if not arena.attempt(blow(arena, who, foe)):
                self._refusal = arena.refusal
                return None
            own = (roll.pool for roll in arena.rolls if roll.pool.who_id == self._who_id)
            self._offers.update(offer.name for pool in own for offer in pool.offers)
            total += _hurt(arena.play, foe) - _hurt(arena.play, who) - before
        return total / _TRIALS

    def _with_weapon(self, state: State, by: str, weapon: str) -> float | None:
        arena, who, _ = self._arena(state, by)
        arena.do(who, "draw", weapon=weapon)
        return self._worth(arena.play.state, by, lambda arena, who, foe: self._tactics.strike(arena, who, foe, weapon))

    def _weapons(self, state: State) -> list[str]:
        return self._tactics.weapons(self._arena(state, self._who_id)[1])

    def _ranked(self, state: State, weapons: list[str]) -> dict[str, float]:
        worths = {
            name: worth for name in weapons if (worth := self._with_weapon(state, self._who_id, name)) is not None
        }
        return dict(sorted(worths.items(), key=lambda pair: -pair[1]))

    def _taken(self, state: State) -> float:
        """What the foe's blow is worth, which is less to someone who has gained boxes."""
        _, foe, who = self._arena(state, self._foe)
        worth = self._with_weapon(state, self._foe, self._tactics.weapons(foe)[0]) or 0.0
        return worth * self._arena(self._state, self._who_id)[1].track().boxes / who.track().boxes

    def _pace(self, state: State) -> int:
        """The actions in a round."""
        arena, who, _ = self._arena(state, self._who_id)
        passes = 1 + sum(who in self._rules.system.fight.extra_pass(arena.play, number) for number in (2, 3, 4))
        return passes * max(1, next(iter(budget_of(arena.play, who).values())))

    def _powers(self) -> Iterator[tuple[Power, Use]]:
        """Each way of each power that waits to be used."""
        arena, who, foe = self._arena(self._state, self._who_id)
        play = arena.play
        for name in power_names(play, who):
            row = power_row(play, who, name)
            if name in self._tactics.own_powers or who.has(name) or (effects_of(row) and "use" not in row):
                continue
            self._unused[name] = _NO_GAIN
            for way in [*([] if must_choose(row) else [""]), *typed_ways(row)]:
                try:
                    power = power_named(play, who, name, way)
                except Refusal as refusal:
                    self._unused[name] = play.worded(str(refusal))
                    continue
                read = situation_of(who, power, foe).read
                cost = {key: amount for key, value in power.activity.cost.items() if (amount := value.of(read)) > 0}
                yield power, Use(name, way, cost)

    def _note_refusal(self, use: Use, reason: str) -> None:
        """That of one way says little about the power."""
        if not use.way:
            self._unused[use.name] = reason

    def _after(self, use: Use, state: State) -> tuple[State, Use] | None:
        """The table once the power has been used with no target. One that takes a roll is tried until it works."""
        for trial in range(_TRIALS):
            arena, who, _ = self._arena(state, self._who_id, trial)
            track, held = who.track(), [one.name for one in who.conditions]
            if not arena.attempt(use.by(who)):
                self._note_refusal(use, arena.refusal)
                return None
            mark = next((one.name for one in who.conditions if one.name not in held), "")
            if mark or who.track().filled < track.filled:
                main = next(iter(budget_of(arena.play, who)))
                takes_action = bool(turns.the_fight(arena.play).spent(who.id, main))
                return arena.play.state, use._replace(takes_action=takes_action, mark=mark)
        return None

    def _boosts(self, powers: list[tuple[Power, Use]], ranked: dict[str, float]) -> tuple[list[Use], dict[str, float]]:
        """Those that help, each on top of the last, and the weapons as they rank by then."""
        state, chosen, taken = self._state, list[Use](), None
        for power, use in powers:
            is_late = any(one.name == use.name for one in chosen)
            is_boost = power.activity.lasts or _has_step(power, "self", "give")
            if is_late or not is_boost or (found := self._after(use, state)) is None:
                continue
            after, use = found
            if not self._changes_a_fight(state, after):
                continue
            taken = self._taken(state) if taken is None else taken
            now, now_taken = self._ranked(after, self._weapons(after)), self._taken(after)
            dealt = max(ranked.values(), default=0.0)
            now_dealt = max(now.values(), default=0.0) * self._pace(after) / self._pace(state)
            gain = now_dealt - dealt + taken - now_taken
            # A shape that can neither hurt nor be hurt wins no fight.
            if not now or gain < 0.01 or (now_dealt == 0 and now_taken == 0):
                continue
            if use.takes_action and (gain * _ATTACKS_TO_COME < dealt or any(one.takes_action for one in chosen)):
                self._unused[use.name] = f"not worth an action in a fight of {counted(_ATTACKS_TO_COME + 1, 'round')}"
                continue
            state, ranked, taken = after, now, now_taken
            chosen.append(use)
        return chosen, ranked

    def _changes_a_fight(self, before: State, after: State) -> bool:
        """One blow with each weapon and one in return, which spares the full trial for a power that only charms."""

        def traces(state: State) -> Iterator[object]:
            yield self._weapons(state), self._pace(state)
            for by in (self._who_id, self._foe):
                for weapon in self._tactics.weapons(self._arena(state, by)[1]):
                    arena, who, foe = self._arena(state, by)
                    bearing = effects_borne_by(who)
                    yield who.track(), len(bearing.harms), len(bearing.triggers), len(bearing.stats)
                    yield arena.attempt(self._tactics.strike(arena, who, foe, weapon))
                    yield [(roll.pool.total, roll.successes, roll.pool.target) for roll in arena.rolls]

        return any(old != new for old, new in zip(traces(before), traces(after), strict=False))

    def _attacks(self, powers: list[tuple[Power, Use]], best: float) -> list[Use]:
        worths: list[tuple[float, Use]] = []
        for power, use in powers:
            if _has_step(power, "target", "harm", "give", "use"):
                worth = self._worth(self._state, self._who_id, use.blow)
                if worth is None:
                    self._note_refusal(use, self._refusal)
                elif worth > max(0.0, best):
                    worths.append((worth, use))
                elif worth > 0:
                    self._unused[use.name] = "less harm than a weapon"
        best_ways: dict[str, Use] = {}
        for _, use in sorted(worths, key=lambda pair: -pair[0]):
            best_ways.setdefault(use.name, use)
        return list(best_ways.values())

    def _cures(self, powers: list[tuple[Power, Use]]) -> list[Use]:
        cures = []
        for power, use in powers:
            if _has_step(power, "self", "heal"):
                arena, who, _ = self._arena(self._state, self._who_id)
                harm(arena.play, who, who.track().empty // 2, who.track().types[0])
                if (found := self._after(use, arena.play.state)) and not found[1].takes_action:
                    cures.append(use)
                elif found:
                    self._unused[use.name] = "healing that takes an action"
        return cures

    def plan(self) -> Plan:
        weapons = self._weapons(self._state)
        ranked = self._ranked(self._state, weapons)
        unable, powers = self._refusal, list(self._powers())
        boosts, boosted = self._boosts(powers, ranked)
        attacks, cures = self._attacks(powers, max(boosted.values(), default=0.0)), self._cures(powers)
        used = {use.name for use in (*boosts, *attacks, *cures)}
        order = tuple(dict.fromkeys([*boosted, *ranked, *weapons]))
        arena, who, _ = self._arena(self._state, self._who_id)
        used.add(self._tactics.power_behind(arena.play, who, order[0]))
        return Plan(
            weapons=order,
            boosts=tuple(sorted(boosts, key=lambda use: use.takes_action)),
            attacks=tuple(attacks),
            cures=tuple(cures),
            unused=tuple((name, why) for name, why in self._unused.items() if name not in used),
            offers=tuple(sorted(self._offers)),
            unable="" if boosted or attacks else unable,
        )


def plan_for(rules: Rules, state: State, sides: Sides, fighter: str) -> Plan:
    """Against the foe with the most Health left. `state` has the fight begun."""
    arena = Arena(rules, state, sides, _EvenDice(0))
    who = arena.play.character(fighter)
    foes = arena.foes(who) or (arena.theirs if who in arena.ours else arena.ours)
    return _Planner(rules, state, sides, fighter, max(foes, key=lambda foe: foe.track().empty).id).plan()
