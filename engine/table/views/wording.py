"""Putting pools and odds into words."""

from __future__ import annotations

from collections.abc import Iterable

from gloaming.engine.dice.plain import PLAIN
from gloaming.engine.model.rolls import Odds, Pool, Term
from gloaming.engine.model.text import signed
from gloaming.engine.systems.framework.system import System


def sum_text(terms: Iterable[Term]) -> str:
    """`Dexterity 3 + Brawl 2 − 2 Pinned`."""
    parts: list[str] = []
    for term in terms:
        size = abs(term.value)
        body = f"{term.label} {size}" if term.trait else f"{size} {term.label}"
        sign = "−" if term.value < 0 else "+"
        if term.trait and term.label and term.value < 0 and not parts:
            sign, body = "+", f"{term.label} −{size}"
        parts.append(f"{sign} {body.strip()}" if parts else sign.strip("+") + body.strip())
    return " ".join(parts)


def explanation(system: System, pool: Pool) -> str:
    """How a pool and its difficulty came about."""
    if pool.kind == PLAIN or not pool.terms:
        return ""
    size = system.describe_pool(pool)
    is_bare = len(pool.terms) == 1 and not pool.terms[0].label and size.partition(" ")[0].isdecimal()
    text = size if is_bare else f"{sum_text(pool.terms)} = {size}"
    text += "".join(f" · {term.role} ({term.label})" for term in pool.reasons)
    if pool.successes:
        names = ", ".join(term.label for term in pool.successes if term.label)
        text += f" · {signed(pool.added_successes)} to the {system.count_word}" + (f" ({names})" if names else "")
    word = system.difficulty_word
    if not pool.difficulty:
        return text
    if not pool.has_base_difficulty:
        return f"{text} · {signed(pool.target or 0)} {word} ({', '.join(term.label for term in pool.difficulty)})"
    if len(pool.difficulty) > 1:
        return f"{text} · {word} {sum_text(pool.difficulty)} = {pool.target}"
    reason = f" ({pool.difficulty[0].label})" if pool.difficulty[0].label else ""
    return f"{text} · {word} {pool.target}{reason}"


def percent(chance: float) -> str:
    """Never rounds a possibility to 0% or a doubt to 100%."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def odds_text(system: System, odds: Odds, win: float) -> str:
    """`67% to win · 7% messy critical`."""
    special = [name for name in system.notable if odds.outcomes.get(name, 0) > 1e-12]
    return " · ".join([f"{percent(win)} to win", *(f"{percent(odds.outcomes[name])} {name}" for name in special)])
