"""A TOML file as someone's editor saved it: its encoding, its line ends and its mistakes."""

from __future__ import annotations

import codecs
import re
import tomllib
from typing import NamedTuple

from gloaming.engine.chronicle.lines import STRING
from gloaming.engine.model import limits
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import clean

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
TOO_DEEP = f"Tables and lists nest at most {limits.NESTING} deep. Flatten this one."
_UNKNOWN_ENCODING = "This line is in an unknown encoding, such as Windows-1251 or Mac Roman. Save the file as UTF-8."
# The parser takes minutes over one dotted key of a hundred thousand parts.
_DEEP_KEY = r"""(?m)^[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){200}"""
# Text copied from a web page has these, which TOML allows only in strings and comments.
_ODD_SPACE = "[\u00a0\u2000-\u200b\u202f\u3000\ufeff]"
# What a line that does not parse looks like, and what to do about it. The first that fits is given.
_REMEDIES = (
    (r"^(<{7}|={7}|>{7})", "This is a merge conflict. Keep one version and remove the marker lines."),
    (r"""^[^"'#]*[“”„‘’«»]|=\s*"[^"]*[“”]\s*$""", 'These are curly quotes. Use straight ones: "like this".'),
    (r"^\s*(```|~~~)", "This is a Markdown fence. Remove the line, and the one that closes it."),
    (r"=\s*[−–—]\s*\d", "This is a dash. Use a plain hyphen for a minus."),
    (r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\s*(#|$)", "Write true or false, in lower case."),
    (r"=\s*(#|$)", "There is no value after the =. Add one, or remove the line."),
    (r"=\s*0\d+\s*(#|$)", "Write the number without a leading zero."),
    (r"^\s*(//|;)", "A comment starts with #."),
    (r"^[\w \t-]+:", "Use = between a key and its value, not a colon."),
    (r"""^[\s\[]*[\w.-]+( +[\w-]+)+\s*[=\]]""", 'Put a key of several words in quotes: "animal ken" = 2.'),
    (r"""^[^="'#]*[^\x00-\x7f][^="']*[=\]]""", 'Put a key with accents or other scripts in quotes: "épée" = 2.'),
    (r"""^[^=]*=\s*(?!true\b|false\b)[^\s"'\[{\d+-]""", 'Put text and dots in quotes: clan = "Brujah".'),
    (r"""^[^"#]*"[^"]*$""", 'A closing quote is missing. Text of several lines goes between """ and """.'),
    (r'=\s*".*\\', "Write each backslash twice, or put the text in 'single quotes'."),
)


class Unreadable(Exception):
    """A file cannot be decoded or parsed. `line` is 0 where it is not known."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


class Source(NamedTuple):
    """A file's `text` with plain newlines, and how to save it again as it was."""

    text: str
    encoding: str = "utf-8"
    mark: bytes = b""
    newline: str = "\n"
    is_toml: bool = True

    @property
    def doubt(self) -> tuple[int, str] | None:
        """A line and a warning, if the text looks as if it was in an encoding that cannot be told from its bytes."""
        if self.encoding != "cp1252":
            return None
        from gloaming.engine.chronicle.code_pages import doubt_about

        return doubt_about(self.text)

    def saved(self, text: str) -> bytes:
        is_newly_doubted = not self.doubt and self._replace(text=text).doubt
        text = text.replace("\n", self.newline)
        if self.doubt and self.is_toml:
            # As UTF-8, what was misread would be wrong for good. New text is always in a string that takes escapes.
            return text.encode(self.encoding, "backslashreplace")
        if is_newly_doubted:
            return text.encode()
        try:
            data = self.mark + text.encode(self.encoding)
        except UnicodeEncodeError:
            return text.encode()
        # Some Windows-1252 text would read back as UTF-8.
        return text.encode() if self.encoding == "cp1252" and _encoding_of(data)[1] != "cp1252" else data


def _encoding_of(data: bytes) -> tuple[bytes, str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return mark, encoding
    if data[:2].count(0) == 1:
        return b"", "utf-16-le" if data[0] else "utf-16-be"
    # One stray byte in UTF-8 is a mistake to point out, not a reason to garble every other accent.
    is_utf8 = data.isascii() or not data.decode("utf-8", "ignore").isascii()
    return b"", "utf-8" if is_utf8 else "cp1252"


def decoded(data: bytes, *, is_toml: bool = True) -> Source:
    if len(data) > limits.FILE_BYTES:
        raise Unreadable(f"A file holds at most {limits.FILE_BYTES:,} bytes. Move long text elsewhere.")
    mark, encoding = _encoding_of(data)
    data = data[len(mark) :]
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Unreadable(_UNKNOWN_ENCODING, line) from None
    if is_toml and not text.isascii() and re.search(_ODD_SPACE, text):
        text = re.sub(rf"(?s)({STRING}|#[^\n]*)|{_ODD_SPACE}", lambda found: found[1] or " ", text)
    if "\r" not in text:
        return Source(text, encoding, mark, is_toml=is_toml)
    if "\n" not in text:
        newline = "\r"
    elif 2 * text.count("\r\n") >= text.count("\n"):
        newline = "\r\n"
    else:
        newline = "\n"
    return Source(re.sub("\r+\n|\r", "\n", text), encoding, mark, newline, is_toml)


def parsed(text: str) -> Doc:
    if text.count(".") >= 200 and (deep := re.search(_DEEP_KEY, text)):
        raise Unreadable(TOO_DEEP, text.count("\n", 0, deep.start()) + 1)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Unreadable(TOO_DEEP) from None
    except tomllib.TOMLDecodeError as error:
        raise _explained(str(error), text) from None
    except ValueError:
        raise Unreadable("A number here has thousands of digits. Shorten it.") from None


def _explained(error: str, text: str) -> Unreadable:
    lines = text.rstrip("\n").split("\n")
    reason, _, place = error.rpartition(" (at ")
    found = re.match(r"line (\d+)", place)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    if re.search("Cannot overwrite|twice|Duplicate", reason):
        return Unreadable("This key or table is given twice. Keep one of them.", number)
    line = lines[number - 1][:400]
    remedy = next((remedy for pattern, remedy in _REMEDIES if re.search(pattern, line)), "")
    return Unreadable(remedy or f"This is not TOML: {clean(reason)[:120]}. Check its quotes and brackets.", number)
