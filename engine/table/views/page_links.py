"""What a link in the notebook leads to, whoever reads it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

from gloaming.engine.model.documents import CHARACTERS, State, is_hidden
from gloaming.engine.model.pages import Page, PageLink
from gloaming.engine.model.text import fold, words_of

_SMALL_WORDS = frozenset({"the", "and", "old", "von", "van"})

# Each character's id, name, and whether they are hidden.
CastNames = tuple[tuple[str, str, bool], ...]


def cast_names(state: State) -> CastNames:
    sheets = ((doc, sheet) for doc, sheet in state.items() if doc.startswith(CHARACTERS))
    return tuple((doc[len(CHARACTERS) :], sheet["name"], is_hidden(sheet)) for doc, sheet in sheets)


def distinctive_words(name: str) -> set[str]:
    return {word for word in words_of(name) if len(word) > 2 and word not in _SMALL_WORDS} or set(words_of(name))


class CharacterIndex:
    """Finds the character whom a link names.

    That is by their whole name, by their file's, or by a first name that is theirs alone.
    """

    def __init__(self, cast: CastNames) -> None:
        self.cast = cast
        self.names = {who_id: name for who_id, name, _ in cast}
        self.hidden = {who_id for who_id, _, hidden in cast if hidden}
        by_first_word = defaultdict(list)
        for who_id, name in self.names.items():
            first = next(iter(words_of(name)), "")
            if first not in _SMALL_WORDS:
                by_first_word[first].append(who_id)
        self._ids = {word: found[0] for word, found in by_first_word.items() if not found[1:]}
        self._ids |= {fold(who_id): who_id for who_id in self.names}
        self._ids |= {fold(name): who_id for who_id, name in self.names.items()}

    def find(self, target: str) -> str:
        return self._ids.get(fold(target), "")

    def keys_of(self, character_id: str) -> set[str]:
        name = self.names[character_id]
        return {key for key in (fold(name), fold(character_id), *words_of(name)[:1]) if self.find(key) == character_id}


class TitleIndex:
    """Finds the page that a title, an alias or a path names."""

    def __init__(self, pages: Mapping[str, Page]) -> None:
        self._pages = pages

    @cached_property
    def _by_key(self) -> dict[str, list[Page]]:
        by_key: dict[str, list[Page]] = {}
        for page in self._pages.values():
            for key in page.keys:
                by_key.setdefault(key, []).append(page)
        return by_key

    def called(self, words: str) -> list[Page]:
        """The pages that go by these words, or by the end of this path. Those spelt exactly so shut out the rest."""
        path = "/" + words.casefold().lstrip("./")
        found = self._by_key.get(fold(words), []) or [
            page
            for page in self._by_key.get(fold(words.rpartition("/")[2]), ())
            if f"/{page.name.casefold()}".endswith(path)
        ]
        spelt = (page for page in found if path[1:] in (page.title.casefold(), page.name.rpartition("/")[2].casefold()))
        return list(spelt) or found

    def target(self, link: PageLink, source: Page) -> Page | None:
        """Of several, the one nearest to the page that links, as in Obsidian."""
        if not link.target:
            return source
        folder = source.name.rpartition("/")[0]
        found = self.called(link.target)
        return min(found, key=lambda page: (page.name.rpartition("/")[0] != folder, page.name), default=None)
