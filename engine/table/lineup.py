"""Who fights whom: reading `mara, wen vs rook, 3 thug`, and bringing that fight about."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from gloaming.engine.dice.reader import Reader, nearest
from gloaming.engine.dice.vocabulary import Vocabulary
from gloaming.engine.model.errors import Incomplete, Refusal
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.text import fold
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import turns
from gloaming.engine.systems.framework.performing import perform
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.names import PARTY, roster

MOST_A_SIDE = 30
EXAMPLE = "party vs 3 thug"
_VERSUS = ("vs", "versus", "against")


class Group(NamedTuple):
    """One name on a side of a fight.

    It is the character `who_id`, or else so many new ones from the template or the opponent of that `name`.
    """

    name: str
    number: int = 1
    who_id: str = ""

    @property
    def text(self) -> str:
        """As `read_lineup` takes it back."""
        is_plain = self.name[:1].isalpha() and all(sign.isalnum() or sign in " -'" for sign in self.name)
        name = self.name if is_plain else f'"{self.name}"'
        return name if self.number == 1 else f"{self.number} {name}"


class Lineup(NamedTuple):
    """The two sides of a fight."""

    ours: tuple[Group, ...]
    theirs: tuple[Group, ...]

    @property
    def text(self) -> str:
        return " vs ".join(", ".join(group.text for group in side) for side in self)


def _known(play: Play) -> Vocabulary[Group]:
    return _groups_among(roster(play).names, tuple(play.tables["templates"].names))


@lru_cache(maxsize=4)
def _groups_among(people: Vocabulary[str], templates: tuple[str, ...]) -> Vocabulary[Group]:
    """A character wins over a template of the same name. One who was renamed is still known by the file's name."""
    named = {fold(name): Group(name) for name in templates}
    named |= {key: Group(label, 1, people.values[key]) for key, label in people.labels.items()}
    aliases = {f"{group.name}s": group for group in named.values()}
    aliases |= {group.who_id: group for group in named.values() if group.who_id}
    return Vocabulary(((group.name, group) for group in named.values()), aliases, people=True)


def _copies(play: Play, group: Group, number: int) -> Group:
    if not 1 <= number <= MOST_A_SIDE:
        raise Refusal(f"A side has 1 to {MOST_A_SIDE} combatants, so “{number} {group.name}” cannot be.")
    if number > 1 and group.who_id and play.character(group.who_id).player:
        raise Refusal(f"There is only one {group.name}. A number goes before a template or an opponent.")
    return group if number == 1 else Group(group.name, number)


def _read_groups(play: Play, reader: Reader, known: Vocabulary[Group]) -> list[Group]:
    if reader.token.text not in known.labels and reader.word(*PARTY):
        if not (party := play.party()):
            raise Refusal("No character has a player yet, so there is no party. Name the characters.")
        return [Group(who.name, who_id=who.id) for who in party]
    number = reader.number()
    if (group := reader.pick(known)) is None:
        if reader.at_end:
            raise Incomplete(f"A name must follow “{number}”.")
        word = reader.next_word.rstrip(",")
        raise Refusal(f"There is no character or template “{word}”.{nearest(word, known.labels.values())}")
    if group.who_id and play.character(group.who_id).retired:
        raise Refusal(f"{group.name} is retired. Bring them back with: restore {group.name}")
    return [group if number is None else _copies(play, group, number)]


def _read_side(play: Play, reader: Reader) -> tuple[Group, ...]:
    known, groups = _known(play), list[Group]()
    while not (reader.at_end or (reader.token.kind == "word" and reader.token.text in _VERSUS)):
        if not (reader.symbol(",+&.") or reader.word("and")):
            groups += _read_groups(play, reader, known)
    return tuple(groups)


def _checked(lineup: Lineup) -> Lineup:
    if not all(lineup):
        raise Incomplete(f"A fight needs two sides, as in: {EXAMPLE}")
    named: set[str] = set()
    for group in (*lineup.ours, *lineup.theirs):
        if group.who_id and group.who_id in named:
            raise Refusal(f"{group.name} is named twice.")
        named.add(group.who_id)
    most = max(sum(group.number for group in side) for side in lineup)
    if most > MOST_A_SIDE:
        raise Refusal(f"A side has at most {MOST_A_SIDE} combatants, not {most}.")
    return lineup


def read_lineup(play: Play, text: str) -> Lineup:
    reader = Reader(text)
    ours = _read_side(play, reader)
    reader.word(*_VERSUS)
    theirs = _read_side(play, reader)
    if not reader.at_end:
        raise Refusal(f"A fight has two sides, so “{reader.next_word}” comes only once.")
    return _checked(Lineup(ours, theirs))


def read_sides(play: Play, text: str) -> tuple[str, str]:
    """Each side in whole names, to be kept. The party stays the party, so that whoever joins it later is there."""
    party = {who.id for who in play.party()}
    says_party = any(token.kind == "word" and token.text in PARTY for token in Reader(text).tokens)

    def written(side: tuple[Group, ...]) -> str:
        has_party = says_party and bool(party) and party <= {group.who_id for group in side}
        others = (group.text for group in side if not (has_party and group.who_id in party))
        return ", ".join([PARTY[0], *others] if has_party else others)

    lineup = read_lineup(play, text)
    return written(lineup.ours), written(lineup.theirs)


def names_two_sides(text: str) -> bool:
    return any(token.kind == "word" and token.text in _VERSUS for token in Reader(text).tokens)


def members_of(play: Play, group: Group) -> list[Character]:
    """Any who are yet to be made are spawned, untold."""
    if group.who_id:
        return [play.character(group.who_id)]
    before, told = play.state, len(play.report.events)
    perform(play, Invocation("spawn", args={"number": group.number, "template": group.name}))
    del play.report.events[told:]
    return sorted(play.changed_since(before), key=lambda who: (len(who.name), who.name))


def open_fight(play: Play, combatants: list[Character], terrain: str, stakes: str = "") -> None:
    """The terrain is set by the system's own command if it has one, which may give the words a meaning in the rules."""
    opening = len(play.report.events) + 1
    turns.start_fight(play, [(who, None) for who in combatants])
    events = play.report.events
    told = len(events)
    if terrain and play.commands.starts("terrain"):
        perform(play, Invocation("terrain", args={"text": terrain}))
    elif terrain:
        turns.the_fight(play).set_fact("Terrain", terrain)
        play.tell(f"Terrain: {terrain}")
    if stakes:
        perform(play, Invocation("stakes", args={"text": stakes}))
    # The scene is told before the order and the first turn.
    events[opening:] = events[told:] + events[opening:told]
