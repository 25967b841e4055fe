"""The commands that read and change the coterie's own sheet."""

from __future__ import annotations

import re
from typing import Any

from gloaming.engine.model import limits
from gloaming.engine.model.documents import TABLE
from gloaming.engine.model.errors import Incomplete, Refusal
from gloaming.engine.model.mentions import stored
from gloaming.engine.model.text import fold, key_of, label_of, words_of
from gloaming.engine.sheet.reading import nearest
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.group_sheet import sheet_text
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v5.coterie_sheet import (
    BOON_SIZES,
    MOST_DOTS,
    RATED,
    SIDES,
    boon_words,
    coterie_part,
    coterie_sheet,
)
from gloaming.engine.systems.v5.sheet import COTERIE

GROUP = "The coterie"


def _put(play: Play, *path: str, value: Any) -> None:
    play.put(TABLE, (COTERIE, *path), value or None)


def _checked_name(text: str) -> str:
    text = text.strip('"“” ')
    if len(text) > limits.NAME:
        raise Refusal(f"A name has at most {limits.NAME} letters.")
    return text


def _check_room(play: Play, key: str) -> None:
    if len(coterie_part(play, key)) >= limits.LIST:
        raise Refusal(f"The coterie has {limits.LIST} {key} already.")


@command("coterie", "Show the coterie's domain, shared merits, Tenets and boons", group=GROUP, access="anyone")
def show(play: Play) -> None:
    play.reply(sheet_text(coterie_sheet(play)))


@command("coterie name", "Name the coterie, or clear its name", example="coterie name The Night Shift", group=GROUP)
def set_name(play: Play, name: str = arg.text(default="")) -> None:
    name = _checked_name(name)
    _put(play, "name", value=name)
    play.tell(f"The coterie is called {name}" if name else "The coterie has no name")


@command("coterie domain", "Say where the coterie's domain lies", example="coterie domain the docks", group=GROUP)
def set_domain(play: Play, place: str = arg.text(default="")) -> None:
    place = _checked_name(place)
    _put(play, "domain", value=place)
    play.tell(f"The coterie's domain is {place}" if place else "The coterie has no domain")


def _section_of(play: Play, key: str, said: str) -> str:
    """What the line said decides, then where the coterie has it already, then its row."""
    if said:
        return "flaws" if said == "flaw" else "advantages"
    is_flaw = (play.tables["merits"].find_rated(key) or {}).get("flaw")
    return next((part for part in RATED if key in coterie_part(play, part)), "flaws" if is_flaw else "advantages")


@command(
    "coterie add",
    "Give the coterie a merit or a flaw, which every player's character then has, or change its dots",
    example="coterie add Haven 2",
    group=GROUP,
    edits=True,
)
def add(play: Play, details: str = arg.text(offers=lambda play: play.tables["merits"].names)) -> None:
    if (word := next(iter(words_of(details)), "")) in ("tenet", "boon"):
        raise Refusal(f"A {word} has a command of its own: {details}")
    found = re.fullmatch(r"(?:(flaw|merit|advantage)\s+)?(.*?)(?:\s+([-+−]?\d+))?", details.strip(), re.IGNORECASE)
    assert found is not None
    sort, name, typed_dots = found.groups("")
    key, merits = key_of(_checked_name(name)), play.tables["merits"]
    if not key or key[0].isdecimal():
        raise Incomplete("Name the merit, as in: coterie add Haven 2")
    if key in play.schema.fields or key in play.schema.tracks or key in play.schema.values:
        raise Refusal(f"{label_of(key)} is each character's own, so the coterie cannot share it.")
    if typed_dots and typed_dots not in map(str, range(MOST_DOTS + 1)):
        raise Refusal(f"A merit has from 0 to {MOST_DOTS} dots, not {typed_dots[:9]}.")
    section, row = _section_of(play, key, sort.lower()), merits.find_rated(key)
    before = coterie_part(play, section, {}).get(key, 0)
    dots = int(typed_dots) if typed_dots else before or min((row or {}).get("dots") or [1])
    for part in RATED:
        _put(play, part, key, value=dots if part == section else None)
    play.tell(f"The coterie: {label_of(key)} {before} → {dots}")
    if row is None and (close := nearest(name, merits.names)):
        play.reply(f"“{name}” is not in the merits table, so it has no effects. Did you mean {close}?")


def _removable(play: Play) -> dict[str, tuple[str, Any]]:
    """Each thing's part of the sheet and its place there, by its name."""
    found: dict[str, tuple[str, Any]] = {
        label_of(key): (part, key) for part in RATED for key in coterie_part(play, part)
    }
    return found | {f"Tenet {place + 1}": ("tenets", place) for place in range(len(coterie_part(play, "tenets")))}


@command("coterie remove", "Take a merit, a flaw or a Tenet off the coterie's sheet", group=GROUP, edits=True)
def remove(play: Play, what: str = arg.text(offers=_removable)) -> None:
    removable = _removable(play)
    name = next((name for name in removable if fold(name) == fold(what)), None)
    if name is None:
        close = nearest(what, removable)
        raise Refusal(f"The coterie has no “{what[:40]}”. " + (f"Did you mean {close}?" if close else "See: coterie"))
    part, place = removable[name]
    if part == "tenets":
        tenets = list(coterie_part(play, part))
        play.tell(f"No longer a Tenet: {tenets.pop(place)}")
        _put(play, part, value=tenets)
    else:
        _put(play, part, place, value=None)
        play.tell(f"The coterie loses {name}")


@command("tenet", "Add a Tenet of the chronicle", example="tenet Never kill the innocent", group=GROUP)
def tenet(play: Play, text: str = arg.text()) -> None:
    _check_room(play, "tenets")
    text = text.strip('"“” ')
    if not fold(text):
        raise Incomplete("That Tenet has no words.")
    if fold(text) in map(fold, coterie_part(play, "tenets")):
        raise Refusal("That is a Tenet already.")
    _put(play, "tenets", value=[*coterie_part(play, "tenets"), text])
    play.tell(f"Tenet {len(coterie_part(play, 'tenets'))}: {text}")


def _other_party(play: Play, name: str) -> str:
    """A hidden character is kept as a mention, so that the players read the name only once they have met."""
    words = set(words_of(name)) - {"the"}
    meant = [who for who in play.cast() if words and play.can_see(who) and words <= set(words_of(who.name))]
    meant = [who for who in meant if fold(who.name) == fold(name)] or meant
    if len(meant) > 1 and any(who.hidden for who in meant):
        raise Refusal(f"“{name}” could be {meant[0].name} or {meant[1].name}. Give the whole name.")
    if len(meant) != 1:
        return stored(name)
    return stored(f"{meant[0]}" if meant[0].hidden else meant[0].name)


@command(
    "boon",
    "Record a boon that the coterie owes to someone, or holds from them",
    example="boon minor to the Harpy for her silence",
    group=GROUP,
)
def boon(play: Play, size: str = arg.choice(BOON_SIZES), side: str = arg.choice(SIDES), whom: str = arg.text()) -> None:
    _check_room(play, "boons")
    name, *rest = re.split(r"(?:^|\s+)for\s+", whom, maxsplit=1, flags=re.IGNORECASE)
    name, reason = _checked_name(name), "".join(rest)
    if not fold(name):
        raise Incomplete(f"Say {side} whom: boon {size} {side} NAME for REASON")
    number = max([coterie_part(play, "boons_made", 0), *(one["id"] for one in coterie_part(play, "boons"))]) + 1
    made = {"id": number, "size": size, side: _other_party(play, name), "note": reason or None}
    _put(play, "boons", f"#{number}", value=made)
    _put(play, "boons_made", value=number)
    why = f" for {reason}" if reason else ""
    play.tell(f"{boon_words(made)[0]}{why} · boon {number}")


@command("settle", "Strike out a boon that has been repaid", group=GROUP)
def settle(play: Play, number: int = arg.number(low=1, high=limits.NUMBER)) -> None:
    found = next((one for one in coterie_part(play, "boons") if one["id"] == number), None)
    if found is None:
        raise Refusal(f"There is no boon {number}. List them with: coterie")
    _put(play, "boons", f"#{number}", value=None)
    play.tell(f"Settled: {boon_words(found)[0]}")
