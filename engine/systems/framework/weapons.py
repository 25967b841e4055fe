"""Which weapon is in hand, and drawing another. What a weapon does is each system's own affair."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from gloaming.engine.effects.flags import granted
from gloaming.engine.model.command import Command
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold, key_of, words_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import IN_A_FIGHT
from gloaming.engine.systems.framework.declaration import Declaration, command
from gloaming.engine.systems.framework.play import Play

DRAWN = "drawn"

# Gives the names of the weapons that a character can use, of which the first is the usual one.
AtHand = Callable[[Character], list[str]]


def carried(who: Character) -> list[str]:
    return [weapon["name"] for weapon in who.items("weapons")]


def granted_weapons(who: Character) -> list[str]:
    """The weapons of the table that an effect grants, such as claws."""
    return list(who.cached("granted weapons", lambda: _granted_weapons(who)))


def _granted_weapons(who: Character) -> list[str]:
    rows = map(who.tables["weapons"].find, granted(who))
    return list(dict.fromkeys(row["name"] for row in rows if row))


def carried_or(bare: str) -> AtHand:
    """What is carried, then what is granted, and last the table's row for `bare` hands."""
    return lambda who: list(dict.fromkeys([*carried(who), *granted_weapons(who), bare]))


def row_name(who: Character, name: str) -> str:
    """The row of the table that a weapon's name comes to, silver or not. Nothing if there is none."""
    table = who.tables["weapons"]
    row = table.find(name) if fold(name) in table.by_name else None
    row = row or table.find(" ".join(word for word in words_of(name) if word not in table.qualifiers))
    return str(row["name"]) if row else ""


def weapon_tags(who: Character, weapon: Doc) -> list[str]:
    """Its own `tags`, and each of the table's qualifiers that is in its name, such as `silver`."""
    qualities = (word for word in words_of(weapon["name"]) if word in who.tables["weapons"].qualifiers)
    return [*map(key_of, weapon.get("tags", ())), *qualities]


def name_in_hand(who: Character, usual: list[str], others: Iterable[str] = (), *, key: str = DRAWN) -> str:
    """The weapon last drawn, if it is still one of the `usual` or the `others`; else the first of the usual."""
    if drawn := fold(who.recall(key, "")):
        for name in (*usual, *others):
            if fold(name) == drawn:
                return name
    return usual[0]


def take_in_hand(play: Play, who: Character, name: str, *, key: str = DRAWN) -> None:
    who.remember(key, name)
    play.confide(who, f"{who} readies: {name}", f"{who} gets ready to fight")


def weapon_spellings(play: Play) -> dict[str, str]:
    """Other names for the stock weapons. One that the actor carries under any of its names is meant first."""
    table = play.tables["weapons"]
    own = {row["name"]: name for name in carried(play.who) if (row := table.find(name))}
    return {spelling: own.get(meant, meant) for spelling, meant in table.spellings.items()}


def _by_row(who: Character, at_hand: list[str]) -> dict[str, str]:
    """The first weapon at hand for each row of the table: `heavy pistol` gives `silver revolver`."""
    return {row: name for name in reversed(at_hand) if (row := row_name(who, name))}


def _spellings(who: Character, at_hand: list[str]) -> dict[str, str]:
    """`pistol` is the one that is at hand, whichever the table means by it, unless there are two such."""
    own = _by_row(who, at_hand)
    last_words = {name: word for name in at_hand for word in words_of(name)[-1:]}
    shared = Counter(last_words.values())
    stock = who.tables["weapons"].spellings
    spellings = {spelling: own.get(meant, meant) for spelling, meant in stock.items() if spelling not in shared}
    return spellings | {word: name for name, word in last_words.items() if shared[word] == 1} | own


def with_any_weapon(at_hand: AtHand) -> str:
    """An attack's `with`, which also takes the names in the table. Follow it with `weapon_used` or `check_at_hand`.

    Any name for a weapon that is at hand means that one, and not the table's.
    """

    def names(play: Play) -> Iterable[str]:
        held = at_hand(play.who)
        own = _by_row(play.who, held)
        return dict.fromkeys([*held, *(name for name in play.tables["weapons"].names if name not in own)])

    return arg.choice(names, default="", keyword="with", aliases=lambda play: _spellings(play.who, at_hand(play.who)))


def weapon_to_draw(at_hand: AtHand) -> str:
    """The argument of `draw`: a weapon that is at hand, by any of its names."""

    def aliases(play: Play) -> dict[str, str]:
        held = at_hand(play.who)
        return {spelling: meant for spelling, meant in _spellings(play.who, held).items() if meant in held}

    return arg.choice(lambda play: at_hand(play.who), aliases=aliases)


def check_at_hand(play: Play, name: str, at_hand: Iterable[str]) -> None:
    """Only the Storyteller hands out a weapon from the table."""
    if name and name not in at_hand and not play.has_authority:
        play.forbid(f"{play.who} has no {name}.")


def weapon_used(play: Play, name: str, at_hand: AtHand, *, anywhere: Iterable[str] = ()) -> Doc:
    """The actor's weapon of that name, or with no name the one in hand. Anyone can pick up one that is `anywhere`."""
    who, held = play.who, at_hand(play.who)
    check_at_hand(play, name, [*held, *anywhere])
    name = name or name_in_hand(who, held)
    return who.item("weapons", name) or {**who.schema.lists["weapons"].fields, **play.tables["weapons"].row(name)}


def draw_command(summary: str, **settings: Any) -> Declaration:
    """Declare `draw`, under the words and the key that it has in every system."""
    usual = {
        "aliases": ("weapon",),
        "key": "w",
        "relevant": lambda play, who: bool(carried(who) or granted_weapons(who)),
    }
    return command("draw", summary, **{**IN_A_FIGHT, **usual, **settings})


def plain_draw(at_hand: AtHand, *, example: str, cost: str) -> Command:
    """`draw`, for a system in which it does nothing more."""

    @draw_command("Draw the weapon that your attacks use", example=example, cost=cost)
    def draw(play: Play, weapon: str = weapon_to_draw(at_hand)) -> None:
        take_in_hand(play, play.who, weapon)

    return draw.command
