"""Reading characters' names from a line, among those that the seat may see."""

from __future__ import annotations

from bisect import bisect_left
from functools import lru_cache

from gloaming.engine.dice.reader import Reader, nearest
from gloaming.engine.dice.vocabulary import Vocabulary, vocabulary_of
from gloaming.engine.model.documents import CHARACTERS, State, is_hidden
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import fold, words_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.cast import namesake_label
from gloaming.engine.systems.framework.play import Play

PARTY = ("party", "everyone")
NOBODY = "nobody"
_DETERMINERS = ("the", "her", "his", "my")
_GROUPS = vocabulary_of([*PARTY, "all", "foes"])
_RESERVED = {*_GROUPS.labels, NOBODY, "dice", "got", "secret", "force", "with", "vs", "and", "diff"}


class Roster:
    """The characters that one kind of seat can name. It is shared for as long as no name, player or hiding changes."""

    def __init__(self, members: tuple[tuple[str, str, str, bool], ...]) -> None:
        opponents = {fold(name) for _, name, player, _ in members if not player}
        self._labels = {
            who_id: namesake_label(name, player) if player and fold(name) in opponents else name
            for who_id, name, player, _ in members
        }
        self.names = Vocabulary(((label, who_id) for who_id, label in self._labels.items()), people=True)
        self._members = members
        self._sorted = sorted(self.names.labels)
        self._orders: dict[str, list[str]] = {}

    def handle(self, character_id: str) -> str:
        """A short way to type the character's name that means no other."""
        name = self._labels[character_id]
        first, whole = (words_of(name) or ("",))[0], fold(name)
        place = bisect_left(self._sorted, first)
        shared = any(key.startswith(first) and key != whole for key in self._sorted[place : place + 2])
        handle = whole if shared or len(first) < 3 or first.isdecimal() or first in _RESERVED else first
        return f'"{handle}"' if handle in _RESERVED or not handle[:1].isalpha() else handle

    def in_order(self, seat: str) -> list[str]:
        """Ids: the seat's own characters, then other players', then opponents, and the retired last."""
        if seat not in self._orders:
            places = (
                (retired, not player, player.casefold() != seat.casefold(), fold(name), who_id)
                for who_id, name, player, retired in self._members
            )
            self._orders[seat] = [place[-1] for place in sorted(places)]
        return self._orders[seat]


_roster_of = lru_cache(maxsize=16)(Roster)
# The state that was last asked about, by whether the hidden count: a key stroke must not walk the whole cast.
_latest: dict[bool, tuple[State, Roster]] = {}


def roster(play: Play) -> Roster:
    state, found = _latest.get(play.seat.is_storyteller, (None, None))
    if state is not play.state or found is None:
        found = _roster_of(
            tuple(
                (doc[len(CHARACTERS) :], sheet["name"], sheet.get("player", ""), sheet.get("retired", False))
                for doc, sheet in play.state.items()
                if doc.startswith(CHARACTERS) and (play.seat.is_storyteller or not is_hidden(sheet))
            )
        )
        _latest[play.seat.is_storyteller] = play.state, found
    return found


def known_names(play: Play) -> Vocabulary[str]:
    """Ids by name."""
    return roster(play).names


def _is_at_a_determiner(names: Vocabulary[str], reader: Reader) -> bool:
    """In `the ghoul` and `her knife`, the first word is not short for Theo or Herbert."""
    word = reader.token.text
    if word not in _DETERMINERS or reader.peek().kind != "word":
        return False
    short = names.match(reader.tokens, reader.place)
    return short is not None and not any(word in names.words_in(key) for key in short.keys)


def read_character(play: Play, reader: Reader) -> Character | None:
    # An id may hold a name that the players never learned, so only the Storyteller and format 1's prompts use one.
    if play.has_authority and reader.symbol("&"):
        return _read_reference(play, reader)
    names = known_names(play)
    if _is_at_a_determiner(names, reader):
        if not names.match(reader.tokens, reader.place + 1):
            return None
        reader.place += 1
    found = reader.pick(names)
    return None if found is None else play.character(found)


def _read_reference(play: Play, reader: Reader) -> Character:
    start = reader.place
    while reader.token.kind in ("word", "number") and not reader.token.spaced:
        reader.place += 1
    wanted = fold(reader.since(start))
    for character_id in (doc.removeprefix(CHARACTERS) for doc in play.state if doc.startswith(CHARACTERS)):
        if fold(character_id) == wanted:
            return play.character(character_id)
    raise Refusal("That character is no longer at the table.")


def read_group(play: Play, reader: Reader) -> list[Character] | None:
    """One name, a group's word, or a prefix with a star: `ghoul*`."""
    names = known_names(play)
    if reader.token.kind == "word" and reader.peek().kind == "symbol" and reader.peek().text == "*":
        prefix = reader.token.text
        reader.place += 2
        found = [play.character(names.values[key]) for key in names.labels if key.startswith(prefix)]
        return _anyone([who for who in found if not who.retired], f"No name starts with “{prefix}”.")
    group = None if reader.token.text in names.labels else reader.pick(_GROUPS, whole=True)
    if group is None:
        who = read_character(play, reader)
        return None if who is None else [who]
    fighting = [who for who in play.combatants() if play.can_see(who)]
    if group == "foes":
        return _anyone([who for who in fighting if not who.player], "There are no foes in a fight.")
    if group == "all" and fighting:
        return fighting
    return _anyone(play.party(), "No character has a player yet. Give one with: set NAME player SEAT")


def _anyone(group: list[Character], otherwise: str) -> list[Character]:
    if not group:
        raise Refusal(otherwise)
    return group


def unknown_name(play: Play, reader: Reader) -> Refusal:
    if reader.at_end:
        return reader.unfinished("A character's name must come next.")
    word = reader.next_word.rstrip(":,")
    return reader.unfinished(f"There is no character “{word}”.{nearest(word, known_names(play).labels.values())}")
