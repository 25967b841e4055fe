"""Conditions as data: what each is called, and what ends it."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.records import from_doc
from gloaming.engine.model.text import counted, label_of, listed, signed

# What `until` may be. `turn` is the end of a turn and `next turn` its start; `roll` is the next roll that it fits.
MOMENTS = ("roll", "turn", "next turn", "round", "fight", "scene", "session", "story")


class Condition(NamedTuple):
    """A row of the `conditions` table, overlaid by what a character's own `[[conditions]]` item says.

    Its effects are read from the whole `row`. `ended_by` names commands, their tags, kinds of action or moments.
    It expires at the `times`-th `until`, counting the turns of `of` (or the bearer), or when the game clock reaches
    `ends_at`. `ends` says in words what else ends it. `damage` is marked each round, as `damage_type`.
    `source` is the id of the other character involved, such as a grappler. The title has the level if that is
    not 1, or always if `shows` is `count` or `signed`. A `helpless` bearer is down, and does nothing. `lapses` is
    a period whose end it does not outlast, whatever else it waits for. It also ends as soon as any test in
    `ends_when` holds, or another of its `group` is given. For a power that is switched on, `power` is the key of the
    sheet's list that holds it. Players do not see an opponent's `secret` condition. A player gave themselves one
    that is their `own`, and needs no approval to end it. `way` is how its power was
    used. It `lends` powers to its bearer. It ends with the last of the powers that it `goes_with`, each as `ID:NAME`.
    With `ways_in`, its way is a row of that table, whose keys it takes. Otherwise its bearer may have to `choose` one
    way for each level, which `way` then holds with commas between them.
    """

    name: str
    about: str = ""
    ended_by: tuple[str, ...] = ()
    ends: str = ""
    until: str = ""
    times: int = 1
    of: str = ""
    ends_at: int = 0
    level: int = 1
    damage: int = 0
    damage_type: str = ""
    damage_tags: tuple[str, ...] = ()
    source: str = ""
    note: str = ""
    shows: str = ""
    helpless: bool = False
    lapses: str = ""
    ends_when: tuple[str, ...] = ()
    group: str = ""
    power: str = ""
    secret: bool = False
    own: bool = False
    way: str = ""
    ways_in: str = ""
    choose: tuple[str, ...] = ()
    lends: tuple[str, ...] = ()
    goes_with: tuple[str, ...] = ()
    row: Mapping[str, Any] = MappingProxyType({})

    def is_same(self, other: "Condition") -> bool:
        return self.name == other.name

    @property
    def ways(self) -> list[str]:
        return texts_in(self.way, split=bool(self.choose))

    @property
    def title(self) -> str:
        if self.shows == "signed":
            return f"{signed(self.level)} {self.name}"
        title = f"{self.name} {self.level}" if self.shows or self.level != 1 else self.name
        return f"{title} ({self.way})" if self.way else title

    @property
    def what_ends_it(self) -> str:
        ways = [self.ends] if self.ends else [word.replace("_", " ") for word in (*self.ended_by, *self.ends_when)]
        if self.until == "roll":
            ways.append("the next such roll")
        elif self.until == "next turn":
            ways.append("the start of the next turn")
        elif self.until:
            ways.append(f"the end of the {self.until}" if self.times == 1 else counted(self.times, self.until))
        if self.lapses:
            ways.append(f"the end of the {self.lapses}")
        if self.goes_with:
            ways.append("the end of its power")
        if self.ends_at:
            ways.append("time")
        return listed(ways, "or")


def condition_from(doc: Doc) -> Condition:
    condition = from_doc(Condition, doc)
    return condition._replace(
        name=condition.name if condition.name != condition.name.lower() else label_of(condition.name),
        ends_when=tuple(condition.ends_when),
        ended_by=tuple(word.lower() for word in condition.ended_by),
        row=doc,
    )


def texts_in(written: Any, *, split: bool = False) -> list[str]:
    """A list of texts, or a lone one. With `split`, that may have commas between its parts."""
    if isinstance(written, list | tuple):
        parts = written
    elif split:
        parts = str(written).split(",")
    else:
        parts = [written]
    texts = (str(part).strip() for part in parts)
    return [text for text in texts if text]


def switched_on(power: Doc) -> Doc:
    """The row of that condition. Unless the power is `obvious`, it is secret.

    Any item can be such a power, so these keys were not held to a shape when its file was read.
    """
    use = power["use"] if isinstance(power.get("use"), dict) else {}
    # Where only one of its ways is switched on, the row's own effects are at work all the time as it is.
    kept = ("use",) if "ways" in use and "lasts" not in use else ("use", "effects", "modifiers", "prevents")
    return {
        **{key: power[key] for key in kept if key in power},
        "about": str(power.get("note", "")),
        **{key: str(power[key]) for key in ("name", "about", "ends", "group", "shows") if key in power},
        **{key: texts_in(power[key], split=key == "ended_by") for key in ("ended_by", "ends_when") if key in power},
        "helpless": power.get("helpless") is True,
        "secret": power.get("obvious") is not True,
    }
