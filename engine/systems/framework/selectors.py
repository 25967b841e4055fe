"""The words that say which rolls an effect is on."""

from __future__ import annotations

from collections.abc import Iterable

from gloaming.engine.dice.reader import nearest
from gloaming.engine.effects.lexicon import lexicon_of
from gloaming.engine.effects.words import selectors_of
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import key_of, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play


def selectors(play: Play, characters: Iterable[Character] = ()) -> list[str]:
    """The system's own, each group of traits, each trait, and the ratings that these characters have added."""
    added = (field.key for who in characters for field in who.fields if field.rolls)
    return list(dict.fromkeys([*selectors_of(lexicon_of(play.system.package), play.schema), *added]))


def selector_named(play: Play, typed: str, characters: Iterable[Character]) -> str:
    """As a line gives it. Several may be joined by `|`."""
    known, words = ["all", "incoming", *selectors(play, characters)], []
    for word in typed.split("|"):
        key = "defence" if key_of(word) == "defense" else key_of(word)
        if key not in known:
            key = play.schema.key_for(key)
        if key not in known:
            hint = nearest(word, known) or f" There is {listed(known)}."
            raise Refusal(f"No roll is called “{word}”.{hint}")
        words.append(key)
    return "|".join(words)
