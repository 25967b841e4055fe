"""The summary of a fight that ends: who is hurt, and how badly."""

from __future__ import annotations

from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.harm import looks_of
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.turns import left_wounded

_OUTLASTING_A_SCENE = ("", "session", "story")


def _numbers(who: Character) -> str:
    track = who.track()
    numbers = [f"Health {track.empty}/{track.boxes}"]
    numbers += [f"{track.of(kind)} {kind}" for kind in who.schema.health.types if track.of(kind)]
    if who.is_vampire:
        numbers.append(f"Blood {who.rating('blood')}/{who.ceiling('blood')}")
    return ", ".join(numbers)


def summarise(play: Play) -> None:
    """Of an opponent, players read only how they look."""
    for who in [*play.combatants(), *left_wounded(play)]:
        lasting = [held for held in who.conditions if held.until in _OUTLASTING_A_SCENE or held.helpless]
        names = [held.name for held in lasting if not held.secret]
        whole = ", ".join([play.system.hurt_word(who), *names])
        seen = ", ".join([looks_of(play, who), *names])
        text = f"Aftermath: {who} is {whole} · {_numbers(who)}"
        if who.hidden:
            play.aside(text)
        else:
            play.confide(who, text, f"Aftermath: {who} is {seen}")
