"""An effect, a step and an activity, as a row's data is read into them. The manual's page on packs has each key."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from gloaming.engine.effects.predicates import Predicate
from gloaming.engine.effects.values import Value

EffectKind = Literal["roll", "stat", "harm", "flag", "trigger"]
Verb = Literal["harm", "heal", "give", "end", "change", "spend", "regain", "say", "test", "use", "stop"]

HARM = "harm"
# How long something may last, beside the periods that end a condition and a stretch of game time.
NIGHT, UNTIL_ENDED = "night", "ended"
# How long a step may give a condition for, too: as long as the giver's power is switched on.
WITH_POWER = "power"
# The moments of a condition's own coming and going, and the one at which a step can stop a deed.
GAINED, ENDING, OPPOSED = "gained", "ending", "opposed"


class Lasts(NamedTuple):
    """A duration: until a period ends, or for so many `seconds`; with neither, until it is ended by hand."""

    until: str = ""
    seconds: int = 0


class Step(NamedTuple):
    """One thing that happens. `word` is what the verb takes if that is no number: a condition, a field, a text."""

    verb: Verb
    word: str = ""
    amount: Value | None = None
    to: str = "self"
    when: tuple[Predicate, ...] = ()
    type: str = ""
    track: str = ""
    tags: tuple[str, ...] = ()
    soak: bool = False
    direct: bool = False
    level: Value | None = None
    lasts: Lasts | None = None
    times: Value | None = None
    difficulty: Value | None = None
    stacks: Value | None = None
    shares: str = ""
    way: str = ""


class Effect(NamedTuple):
    """One change. It fits a deed that has any tag in `on`, if all of `when` holds.

    On the `side` of the target, it changes what others do to the bearer.
    """

    kind: EffectKind
    on: tuple[str, ...] = ()
    side: str = "own"
    when: tuple[Predicate, ...] = ()
    name: str = ""
    offered: bool = False
    always: bool = False
    group: str = ""
    once: str = ""
    uses: bool = False
    # A roll.
    dice: Value | None = None
    difficulty: Value | None = None
    successes: Value | None = None
    option: str = ""
    # A stat, or harm.
    stat: str = ""
    add: Value | None = None
    set: Value | None = None
    cap: Value | None = None
    floor: Value | None = None
    becomes: str = ""
    armour: Value | None = None
    pierce: Value | None = None
    reduce: Value | None = None
    halve: str = ""
    tags: tuple[str, ...] = ()
    # A flag.
    prevents: tuple[str, ...] = ()
    grants: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    suspends: tuple[str, ...] = ()
    # A trigger.
    at: str = ""
    every: int = 0
    do: tuple[Step, ...] = ()


class Activity(NamedTuple):
    """How a power is used. `action` is None for the system's usual one. Of several pools, the largest is rolled.

    With `lasts`, using it switches its effects on. `on` is the steps by outcome. `amount` and `targets` are the most
    that a line may give of each, and `takes` is in seconds.
    """

    action: str | None = None
    cost: Mapping[str, Value] = MappingProxyType({})
    pool: tuple[str, ...] = ()
    against: tuple[str, ...] = ()
    difficulty: Value | None = None
    tags: tuple[str, ...] = ()
    when: tuple[Predicate, ...] = ()
    once: str = ""
    lasts: Lasts | None = None
    times: Value | None = None
    level: Value | None = None
    stacks: Value | None = None
    amount: Value | None = None
    targets: Value | None = None
    area: bool = False
    rolled_by: str = "self"
    takes: int = 0
    leave: bool = False
    on: Mapping[str, tuple[Step, ...]] = MappingProxyType({})
