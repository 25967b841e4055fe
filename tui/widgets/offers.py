"""Offered effects: what each gives, and the key that takes one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from gloaming.engine.model.errors import Refusal
from gloaming.tui.widgets.editor import Editor
from gloaming.tui.widgets.text import Line, Span, clip, joined, key_hint, width_of

if TYPE_CHECKING:
    from gloaming.engine.model.rolls import Offer
    from gloaming.engine.table.views.offers import Offered
    from gloaming.tui.keymap import Keymap

CLICK = "offer:"
_APART = Span("  ")


def _offer(offer: Offer, *, is_taken: bool) -> Line:
    name = Span(f"✓ {offer.name}" if is_taken else offer.name, "good bold" if is_taken else "bold", CLICK + offer.name)
    return [name, Span(f" {offer.gives}", "good" if is_taken else "dim", name.click)]


def offers_line(keymap: Keymap, offers: Sequence[Offer], width: int, taken: int | None = None) -> Line:
    """As many as fit, and a count of the rest. The one at the place `taken` is always among them."""
    verb = "Take"
    if taken is not None:
        verb = "Next" if taken + 1 < len(offers) else "Drop"
    key = keymap.shown("take", typing=True) or keymap.shown("take")
    line = key_hint(key, f"{verb}:", "action:take") if key else [Span("Offered:", "dim")]
    parts = [_offer(offer, is_taken=place == taken) for place, offer in enumerate(offers)]
    if width_of(whole := joined([line, *parts], _APART)) <= width:
        return whole
    room = width - len(f"  {len(offers)} more")
    first, *rest = parts[taken or 0 :]
    line, left = clip([*line, _APART, *first], room if parts[1:] else width), len(parts) - 1
    for part in rest:
        if width_of(line) + 2 + width_of(part) > room:
            break
        line, left = [*line, _APART, *part], left - 1
    return [*line, Span(f"  {left} more", "dim")] if left else line


class OfferTaker:
    """Takes offered effects into a line that is being typed. `with_offer` gives a line with one of them added.

    Each press puts the next offer in place of the last, and in the end none. Any edit keeps it.
    """

    def __init__(self, editor: Editor, keymap: Keymap, with_offer: Callable[[str, Offer], str]) -> None:
        self._keymap = keymap
        self._with_offer = with_offer
        self._editor = editor
        self._offered: Offered | None = None
        self._place = 0
        self._left_as = ""

    @property
    def _going_on(self) -> Offered | None:
        return self._offered if self._editor.text == self._left_as else None

    def take(self, offered: Offered, name: str = "") -> None:
        """`offered` is for the line as it stands. With a `name`, that offer is taken and not the next."""
        place = self._place + 1 if self._going_on else 0
        offered = self._going_on or offered
        if not offered.offers:
            raise Refusal("No effect is offered for that roll." if offered.line else "Type a roll to see its offers.")
        place = next((at for at, offer in enumerate(offered.offers) if offer.name == name), place)
        if place < len(offered.offers):
            self._editor.set(self._with_offer(offered.line, offered.offers[place]))
            self._offered, self._place, self._left_as = offered, place, self._editor.text
        else:
            self._editor.set(offered.line)
            self._offered = None

    def lines(self, offers: Sequence[Offer], width: int) -> list[Line]:
        """`offers` are those of the line as it stands."""
        if going_on := self._going_on:
            return [offers_line(self._keymap, going_on.offers, width, self._place)]
        self._offered = None
        return [offers_line(self._keymap, offers, width)] if offers else []
