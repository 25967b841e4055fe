"""A sentence names a character by id, and gets the name only when it is worded for a seat.

In memory a mention is the id between two control characters, which no user's text can hold. In a file it is `{@id}`.
"""

import re
from collections.abc import Callable

_START, _END = "\x02", "\x03"
_MENTION = re.compile(f"{_START}([^{_START}{_END}]*){_END}")
_STORED = re.compile(r"\{@([^}]*)\}")

# Gives a character's name, or nothing if the reader may not know it.
Namer = Callable[[str], str]


def mention(character_id: str) -> str:
    return f"{_START}{character_id}{_END}"


def mentioned(text: str) -> list[str]:
    return _MENTION.findall(text) if _START in text else []


def worded(text: str, name_of: Namer) -> str:
    if _START not in text:
        return text
    return _MENTION.sub(lambda found: name_of(found[1]) or ("someone" if found.start() else "Someone"), text)


def stored(text: str) -> str:
    """The text as a file holds it. A `{@` that someone typed becomes `{@}`, so that it can never pass for a mention."""
    text = text.replace("{@", "{@}")
    if _START not in text:
        return text
    return _MENTION.sub(lambda found: "{@" + found[1].replace("}", "/") + "}", text)


def restored(text: str) -> str:
    # An id is a file's name, so a slash in it can only stand for a brace.
    return _STORED.sub(lambda found: mention(found[1].replace("/", "}")) if found[1] else "{@", text)
