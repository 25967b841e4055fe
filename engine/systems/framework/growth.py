"""The steps of making a character that several systems share. Import this inside a hook: no roll needs it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from gloaming.engine.model.text import counted, listed, with_article
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import Field
from gloaming.engine.systems.framework.clans import clan_row
from gloaming.engine.systems.framework.system import CreationStep

_FIGURES = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def in_words(number: int) -> str:
    return _FIGURES[number] if 0 <= number < len(_FIGURES) else str(number)


def left_of(spent: int, usual: int, unit: str = "dot", units: str = "") -> str:
    """What is left to do, or nothing."""
    if spent == usual:
        return ""
    amount = counted(abs(usual - spent), unit, units)
    return f"{amount} still to take" if spent < usual else f"{amount} too many"


def sentences(parts: Iterable[str]) -> str:
    return " ".join(f"{part[0].upper()}{part[1:].removesuffix('.')}." for part in parts if part)


def keys_in(who: Character, section: str) -> tuple[str, ...]:
    return tuple(field.key for field in who.fields if field.section == section)


def dots_in(who: Character, section: str) -> int:
    return sum(map(who.rating, keys_in(who, section)))


def specialties_held(who: Character) -> int:
    return sum(map(len, who.get("specialties", default={}).values()))


def clan_disciplines(who: Character) -> list[str]:
    return list(clan_row(who).get("disciplines", ()))


def naming_the_clans(who: Character, spread: CreationStep) -> CreationStep:
    """A step for Disciplines, with a reminder of the clan's own."""
    own = listed(clan_disciplines(who))
    only = {"disciplines": clan_disciplines(who)}
    return spread._replace(usual=f"{spread.usual}; the clan has {own}", only=only) if own else spread


def total(
    title: str, keys: tuple[str, ...], spent: int, usual: int, about: str = "", unit: tuple[str, str] = ("dot", "dots")
) -> CreationStep:
    spent_text, usual_text = counted(spent, *unit), counted(usual, *unit)
    return CreationStep(
        title,
        keys,
        spent=spent_text,
        usual=usual_text,
        fits=spent == usual,
        about=about,
        todo=left_of(spent, usual, *unit),
    )


def _is_known(who: Character, key: str) -> bool:
    """A table with no rows leaves the name to the group."""
    stock = who.field(key).stock
    return not (stock and who.tables[stock].rows) or who.tables[stock].find(who.text(key)) is not None


def chosen(who: Character, title: str, keys: tuple[str, ...], about: str = "") -> CreationStep:
    """Texts that must all be filled in, such as a clan."""
    texts = list(filter(None, map(who.text, keys)))
    missing = listed(with_article(who.label(key)) for key in keys if not who.text(key))
    unknown = (key for key in keys if who.text(key) and not _is_known(who, key))
    doubts = (f"“{who.text(key)}” is no {who.label(key)} that the rules know" for key in unknown)
    todo = sentences([f"choose {missing}" if missing else "", *doubts])
    usual = listed(with_article(who.label(key)) for key in keys)
    return CreationStep(
        title, keys, spent=listed(texts) or "nothing yet", usual=usual, fits=not todo, about=about, todo=todo
    )


def by_priority(
    who: Character,
    title: str,
    groups: Iterable[Sequence[Field]],
    usual: Sequence[int],
    points: Callable[[int], int] = lambda rating: rating,
    *,
    spare: int = 0,
    remark: str = "",
    about: str = "",
) -> CreationStep:
    """Groups that take the `usual` points in any order, and `spare` ones anywhere. `points` prices one rating."""
    held = [[field for field in fields if who.has_part(field.kinds)] for fields in groups]
    keys = [[field.key for field in fields] for fields in held]
    sums = [(sum(points(who.rating(field.key)) for field in fields), fields[0].group.title()) for fields in held]
    sums.sort(key=lambda pair: -pair[0])
    spent = [number for number, _ in sums]
    over = [held - meant for held, meant in zip(spent, usual, strict=True)]
    fits = min(over) >= 0 and sum(over) == spare
    parts = [f"{name} {number} of {meant}" for (number, name), meant in zip(sums, usual, strict=True)]
    if spare:
        parts.append(f"{sum(max(0, one) for one in over)} of {spare} more")
    return CreationStep(
        title,
        keys=tuple(key for group in keys for key in group),
        spent="/".join(map(str, spent)),
        usual="/".join(map(str, usual)) + f" among the groups, in any order{remark}",
        fits=fits,
        about=about,
        todo="" if fits else sentences([", ".join(parts)]),
    )


def above_the_first(rating: int) -> int:
    """The points in a rating whose first dot is free."""
    return max(0, rating - 1)


def none_above(who: Character, spread: CreationStep, highest: int, keys: Iterable[str] | None = None) -> CreationStep:
    """With a limit on each of the spread's ratings, or on each of `keys`."""
    over = listed(who.label(key) for key in (spread.keys if keys is None else keys) if who.rating(key) > highest)
    todo = sentences([spread.todo, f"above {highest}: {over}" if over else ""])
    return spread._replace(usual=f"{spread.usual}, none above {highest}", fits=spread.fits and not over, todo=todo)
