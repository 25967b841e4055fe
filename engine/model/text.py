"""Users' text: made harmless on the way in, and compared without regard to spelling style."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# The first has controls, direction overrides and lone surrogates; tabs and newlines are dealt with before it.
# Both are compiled when first needed, to keep that out of the start.
_UNSAFE = "[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
_VOWEL_SOUND = "(?!eu|one|uni[^mn]|u[st][aeiu])([aeiou8]|hour|hono|heir)"
_ASCII_WORDS = re.compile("[a-z0-9]+")
_LONGEST_STEM = 36
# Windows keeps these for itself, so no file may have one.
DEVICE_NAMES = {"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(1, 10))}


def clean(text: str, *, multiline: bool = False) -> str:
    """Drop whatever a terminal would obey instead of print."""
    text = text.replace("\t", " ")
    one_line = text.replace("\n", " ")
    kept = text if multiline else one_line
    return kept if one_line.isprintable() else re.sub(_UNSAFE, "", kept)


def is_word_character(character: str) -> bool:
    """Letters, digits and combining marks of any script, and pictographs."""
    category = unicodedata.category(character)
    return category[0] in "LMN" or category == "So"


@lru_cache(maxsize=8192)
def words_of(text: str) -> tuple[str, ...]:
    """Lower-case words, without punctuation or Latin accents."""
    if text.isascii():
        return tuple(_ASCII_WORDS.findall(text.lower()))
    decomposed = unicodedata.normalize("NFKD", text).casefold()
    bare = (c for c in decomposed if not "\u0300" <= c <= "\u036f")
    return tuple("".join(c if is_word_character(c) else " " for c in bare).split())


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """The form in which names are compared: `Animal Ken` and `animal-ken` fold alike."""
    return "".join(words_of(text))


@lru_cache(maxsize=8192)
def key_of(label: str) -> str:
    """`Animal Ken` as a file key: `animal_ken`."""
    return "_".join(words_of(label))


def file_stem(name: str) -> str:
    """A character's name as a file's, less its ending: `mara-voss`."""
    words = ("".join(filter(str.isalnum, word)) for word in words_of(name))
    stem = "-".join(filter(None, words))[:_LONGEST_STEM].strip("-") or "character"
    # Git on macOS composes a file's name, which would change the id.
    return unicodedata.normalize("NFC", stem)


def label_of(key: str) -> str:
    """`animal_ken` as a heading: `Animal Ken`."""
    return " ".join(word[:1].upper() + word[1:] for word in key.split("_"))


def counted(number: int, one: str, many: str = "") -> str:
    """`1 die`, `2 dice`, `3 rounds`."""
    plural = many or f"{one}s"
    return f"{number} {one if number == 1 else plural}"


def with_article(noun: str) -> str:
    """`a weapon`, `an ability`, `a unique skill`, `an hour`."""
    return f"{'an' if re.match(_VOWEL_SOUND, fold(noun)) else 'a'} {noun}"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def listed(items: Iterable[str], last: str = "and", most: int = 8) -> str:
    """`a, b and c`, cut short when there are more than `most`."""
    names = list(items)
    if len(names) > most:
        return f"{', '.join(names[:most])} {last} {len(names) - most} more"
    return f" {last} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
