"""A word in letters three rows high."""

from __future__ import annotations

from gloaming.tui.widgets.text import Line, Span

# Five rows of pixels, for the letters of a fight's difficulty.
_LETTERS = {
    "A": ".##. #..# #### #..# #..#",
    "D": "###. #..# #..# #..# ###.",
    "E": "#### #... ###. #... ####",
    "F": "#### #... ###. #... #...",
    "H": "#..# #..# #### #..# #..#",
    "I": "### .#. .#. .#. ###",
    "L": "#... #... #... #... ####",
    "M": "#...# ##.## #.#.# #...# #...#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "###. #..# ###. #... #...",
    "R": "###. #..# ###. #.#. #..#",
    "S": ".### #... .##. ...# ###.",
    "T": "##### ..#.. ..#.. ..#.. ..#..",
    "V": "#...# #...# #...# .#.#. ..#..",
    "Y": "#...# .#.#. ..#.. ..#.. ..#..",
}
_HALVES = {"##": "█", "#.": "▀", ".#": "▄", "..": " "}


def big_letters(word: str, role: str) -> list[Line]:
    rows = [".".join(row) for row in zip(*(_LETTERS[letter].split() for letter in word.upper()), strict=True)]
    rows.append("." * len(rows[0]))
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return [[Span("".join(_HALVES[a + b] for a, b in zip(top, low, strict=True)), role)] for top, low in pairs]
