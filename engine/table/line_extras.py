"""The words that any line may carry: `secret`, `dice 3 8`, `got 4 messy` and `# a note`."""

from __future__ import annotations

from gloaming.engine.dice.reader import Reader
from gloaming.engine.model.invocation import Entered

WORDS = ("secret", "dice", "got")


class LineExtras:
    """Reads these words wherever they stand in a line, and holds what they said."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.secret = False
        self._faces: list[int] = []
        self._counted: list[tuple[int, tuple[str, ...]]] = []
        self.note = ""

    def is_next(self) -> bool:
        token = self._reader.token
        return token.text in WORDS if token.kind == "word" else (token.kind, token.text) == ("symbol", "#")

    def read(self) -> bool:
        reader = self._reader
        if reader.token.kind == "word":
            reader.offer(WORDS)
        if reader.symbol("#"):
            self.note = reader.rest()
        elif reader.word("secret"):
            self.secret = True
        elif reader.word("dice"):
            self._read_faces()
        elif reader.word("got"):
            self._read_counted()
        else:
            return False
        return True

    def _at_number(self) -> bool:
        # The 9 of `9again` is no face.
        after = self._reader.peek()
        return self._reader.token.kind == "number" and (after.spaced or after.kind != "word")

    def _read_faces(self) -> None:
        if not self._at_number():
            raise self._reader.unfinished("The faces must follow dice, as in: dice 3 8 10")
        while self._at_number():
            self._faces.append(self._reader.number() or 0)
            self._reader.symbol(",")

    def _read_counted(self) -> None:
        reader = self._reader
        if (number := reader.number(signed=True)) is None:
            raise reader.unfinished("A number must follow got, as in: got 4")
        words = []
        while reader.token.kind == "word" and reader.token.text in _RESULT_WORDS:
            words.append(reader.token.text)
            reader.place += 1
        self._counted.append((number, tuple(words)))

    @property
    def entered(self) -> Entered:
        return Entered(tuple(self._faces), tuple(self._counted))


_RESULT_WORDS = ("messy", "critical", "crit", "bestial", "botch", "dramatic", "failure")
