"""Reading a JSON file as people save it: in any usual encoding, and within bounds."""

from __future__ import annotations

import json
import math
import re
import stat
from pathlib import Path
from typing import Any

from gloaming.engine.chronicle.code_pages import doubt_about
from gloaming.engine.chronicle.disk import cause
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import clean

# An actor carries its items' whole descriptions, so these are well above a sheet's limits.
MOST_BYTES = 8_000_000
DEEPEST = 40
_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip archive",
    b"\x1f\x8b": "a gzip archive",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"{\\rtf": "rich text",
}


def _bytes_of(path: Path, name: str) -> bytes:
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            raise Refusal(f"{name} is {'a folder' if stat.S_ISDIR(mode) else 'a device or a pipe'}, not a file.")
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise Refusal(f"There is no file {clean(str(path))}.") from None
    except OSError as error:
        raise Refusal(f"{name} cannot be read: {cause(error)}.") from None
    if len(data) > MOST_BYTES:
        raise Refusal(f"{name} is over {MOST_BYTES // 1_000_000} MB, which is too large for one character.")
    return data


def _in_windows_1252(data: bytes, name: str) -> str:
    text = data.decode("cp1252", errors="replace")
    if "\ufffd" in text or not data.decode("utf-8", "ignore").isascii():
        raise Refusal(f"{name} is in an unknown encoding, or in more than one. Save it as UTF-8.")
    if doubt := doubt_about(text):
        raise Refusal(f"{name}, line {doubt[0]}: {clean(doubt[1])}")
    return text


def _text_of(data: bytes, name: str) -> str:
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise Refusal(f"{name} is {kind}, not JSON. Export the character as a JSON file.")
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise Refusal(f"{name} is cut short or damaged: it is not valid {encoding.upper()}.") from None
        text = _in_windows_1252(data, name)
    return text.lstrip("\ufeff").rstrip("\0\x1a \t\r\n")


def _number(digits: str) -> float | str:
    """Some tools write 3 as 3.0."""
    number = float(digits)
    if not math.isfinite(number):
        return digits
    return int(number) if number.is_integer() else number


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(DEEPEST):
        containers = (one.values() if isinstance(one, dict) else one for one in level if isinstance(one, dict | list))
        level = [inner for container in containers for inner in container]
    return bool(level)


def _mistake(text: str, place: int) -> str:
    rest = text[place:].partition("\n")[0]
    # Python points at the comma or at the bracket after it, by its version.
    if re.match(r",\s*[}\]]", text[len(text[:place].rstrip().removesuffix(",")) :].lstrip()):
        return "there is a comma too many"
    if rest.startswith(("//", "/*", "#")):
        return "there is a comment"
    return f"“{clean(rest[:16]).strip()}” does not belong" if rest else "it stops short"


def _parsed(text: str, name: str) -> Any:
    too_deep = Refusal(f"{name} nests more than {DEEPEST} deep, which no character file does.")
    if not text:
        raise Refusal(f"{name} is empty.")
    try:
        value = json.loads(text, strict=False, parse_float=_number, parse_constant=str)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"{name} is not JSON: {_mistake(text, error.pos)} at {place}.") from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise Refusal(f"{name} holds a number of thousands of digits.") from None
    if _is_too_deep(value):
        raise too_deep
    return value


def read_json_object(path: Path) -> Doc:
    """The file's one object. It may be wrapped in a list, or in a string as a browser's storage keeps it."""
    name = clean(path.name or str(path))
    value = _parsed(_text_of(_bytes_of(path, name), name), name)
    if isinstance(value, str) and value.lstrip().startswith("{"):
        value = _parsed(value, name)
    if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        if len(value) > 1:
            raise Refusal(f"{name} is a list of {len(value)} things. Export one character to a file.")
        value = value[0]
    if not isinstance(value, dict):
        raise Refusal(f"{name} is JSON, but holds no character.")
    return value
