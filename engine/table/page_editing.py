"""What the Storyteller does to pages: writing, showing, retitling and discarding them.

No title is ever put where a player could read it in the log, since showing a page can be undone.
"""

from __future__ import annotations

import re
from collections.abc import Callable

from gloaming.engine.model import front_matter, limits
from gloaming.engine.model.errors import Incomplete, Refusal
from gloaming.engine.model.events import Note
from gloaming.engine.model.pages import KINDS, LINK, THE_TABLE, Page, Writing, link_of, means_the_table, page_of
from gloaming.engine.model.seat import STORYTELLER, Seat
from gloaming.engine.model.text import counted, fold, listed, words_of
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.commands.talk import listeners
from gloaming.engine.table.page_borrowing import borrow, put_page
from gloaming.engine.table.page_writing import checked_title, merged, name_for, titled
from gloaming.engine.table.views.pages import notebook_of, shown_to

_WRITE = re.compile(
    rf'(?:["“](?P<quoted>.*?)["”]|(?P<bare>.*?))(?: as (?:a )?(?P<kind>{"|".join(KINDS)}))? ?(?::(?P<text>.*))?',
    re.IGNORECASE,
)


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if len(text) > 1 and text[0] in '"“' and text[-1] in '"”' else text


def _ready_for_more(page: Page) -> str:
    """Its text, ending where a new paragraph would begin."""
    text = page.text.rstrip("\n")
    if page.body.strip():
        return f"{text}\n\n"
    return f"{text}\n" if page.front else text


class PageEditor:
    """Carries out the Storyteller's commands that change the notebook."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._notebook = notebook_of(play, STORYTELLER)
        self._pages = play.notebook().pages

    def _page(self, words: str) -> Page:
        name = self._notebook.find(words if self._notebook.has(words) else _unquoted(words))
        if (page := borrow(self._play, name)) is None:
            raise Refusal(f"{name}.md has just been moved or removed.")
        return page

    def _tell(self, text: str) -> None:
        self._play.keep_secret()
        self._play.aside(text)

    def _parted(self, line: str, word: str) -> tuple[str, str]:
        """A page's words, and what follows them after this word. A title may have the word in it too."""
        cuts = re.finditer(rf"\s+{word}(?:\s+|$)", line, re.IGNORECASE)
        readings = [(line, ""), *((line[: cut.start()], line[cut.end() :] or " ") for cut in cuts)]
        for finds in self._notebook.named, self._notebook.starting:
            found = [reading for reading in readings if finds(_unquoted(reading[0]))]
            # Punctuation is passed over in a title, so quotes that close early must be looked for.
            found = [reading for reading in found if _unquoted(reading[0]) != reading[0].strip()][:1] or found
            if found[1:]:
                raise Refusal(f"That could mean “{found[0][0]}” or “{found[1][0]}”. Put the title in quotes.")
            if found:
                return found[0]
        return readings[-1]

    # Writing.

    def _folder(self, kind: str) -> str:
        """As the notebook spells it already."""
        usual = KINDS.get(kind.lower(), "")
        folders = (name.partition("/")[0] for name in self._pages if "/" in name)
        return next((folder for folder in folders if folder.casefold() == usual.casefold()), usual)

    def _start(self, title: str, folder: str, text: str = "") -> Page:
        if len(self._pages) >= limits.PAGES:
            raise Refusal(f"A notebook holds at most {limits.PAGES:,} pages.")
        taken = [*self._pages]
        # A file may have come since the folder was last looked at.
        name = name_for(title, folder, taken)
        while self._play.notebook().current(name):
            taken.append(name)
            name = name_for(title, folder, taken)
        text = titled(text, name, title)
        put_page(self._play, name, text)
        return page_of(name, text)

    def write(self, line: str) -> None:
        play, parts = self._play, _WRITE.fullmatch(line)
        assert parts is not None
        if ":" in line and parts["quoted"] is None and fold(parts["text"] or "") and self._notebook.named(line):
            words, kind, text = line, "", ""
        else:
            words, kind, text = parts["quoted"] or parts["bare"] or "", parts["kind"] or "", parts["text"] or ""
        text = text.strip().replace("\\n", "\n")
        if not self._notebook.named(words):
            page = self._start(checked_title(words), self._folder(kind), f"{text}\n" if text else "")
            self._tell(f"New {page.kind or 'page'}: {page.title}")
        elif (page := self._page(words)).kind != kind.lower() and kind:
            raise Refusal(f"“{page.title}” is there already, as a {page.kind or 'plain page'}. Choose another title.")
        elif text:
            start = _ready_for_more(page)
            put_page(play, page.name, f"{start}{text}\n")
            self._tell(f"Added to {page.title}: {text}")
            self._warn_of_names(page, f"{start}{text}")
        else:
            play.reply(f"“{page.title}” is there already. To add to it: write TITLE: TEXT")
        play.report.opens = ("", "") if text else ("editor", page.name)

    def save(self, writing: Writing) -> None:
        """Whatever was saved meanwhile stays. If the two cannot be joined, this becomes a private page of its own."""
        play, (name, base, text) = self._play, writing
        page = borrow(play, name)
        joined = text if page is None or page.text == base else merged(base, text, page.text)
        if page and joined is None:
            front, body = front_matter.split(text)
            for key in "shown", "aliases", "alias":
                front = front_matter.with_value(front, key, "")
            title = f"{page.title[: limits.TITLE - 20]} (my version)"
            copy = self._start(title, name.rpartition("/")[0], front + body)
            self._tell(f"New page: {copy.title}")
            play.reply(f"Someone changed the same lines meanwhile. Theirs stand, and yours are in “{copy.title}”.")
            name = copy.name
        elif joined is not None and not (page and page.text == joined):
            put_page(play, name, joined)
            self._tell(f"Page saved: {page_of(name, joined).title}")
            play.reply("Saved." if joined == text else "Saved, together with what someone else changed meanwhile.")
            self._warn_of_names(page, joined, name)
        play.report.opens = "page", name

    def _warn_of_names(self, old: Page | None, text: str, name: str = "") -> None:
        """A shown page reaches its readers as soon as it is saved."""
        new = page_of(old.name if old else name, text)
        if new.shown:
            names_in = notebook_of(self._play, Seat(new.shown[0], "player")).hidden_named_in
            known = names_in(old) if old and old.shown else []
            if names := [one for one in names_in(new) if one not in known]:
                self._play.reply(f"This page is shown, and names {listed(names)}, hidden from the players.")

    def discard(self, words: str) -> None:
        page = self._page(words)
        put_page(self._play, page.name, None)
        self._tell(f"Page discarded: {page.title}")

    def retitle(self, line: str) -> None:
        words, title = self._parted(line, "to")
        page = self._page(words)
        if not title.strip():
            raise Incomplete("Give the new title: retitle PAGE to TITLE")
        title = checked_title(_unquoted(title))
        if title == page.title:
            raise Refusal(f"That is its title already: {title}")
        if any(other != page.name for other in self._notebook.named(title)):
            raise Refusal(f"There is a page “{title}” already.")
        name = name_for(title, page.name.rpartition("/")[0], self._pages.keys() - {page.name})
        if name.casefold() != page.name.casefold() and self._play.notebook().current(name):
            raise Refusal(f"{name}.md is there already.")
        relinked, mended = self._relinker(page, name.rpartition("/")[2]), 0
        for source in list(self._notebook.linking_to(page)):
            if (other := borrow(self._play, source)) and (text := relinked(other)) != other.text:
                put_page(self._play, source, text)
                mended += 1
        put_page(self._play, page.name, None)
        put_page(self._play, name, titled(relinked(page), name, title))
        links = f" · links mended in {counted(mended, 'page')}" if mended else ""
        self._tell(f"{page.title} is now {title}{links}")
        self._play.report.opens = "", name

    def _relinker(self, page: Page, stem: str) -> Callable[[Page], str]:
        """A link by an alias still leads there, and is left alone."""
        old = {fold(page.title), fold(page.name.rpartition("/")[2])}

        def relinked(found: re.Match[str], source: Page) -> str:
            link = link_of(found)
            target = self._notebook.titles.target(link, source)
            if not (target and target.name == page.name and old & {fold(link.stem), fold(link.target)}):
                return found[0]
            label = "" if fold(link.label) in old else link.label
            bar = "\\|" if "\\|" in found[0] else "|"
            inner = f"{stem}#{link.heading}" if link.heading else stem
            if label:
                inner += bar + label
            return f"![[{inner}]]" if found[0].startswith("!") else f"[[{inner}]]"

        return lambda source: LINK.sub(lambda found: relinked(found, source), source.text)

    # Showing.

    def _seat(self, words: str) -> str:
        """A seat, by its own name or its character's, or the table."""
        seats = {name: seat for name, seat in listeners(self._play).items() if seat != STORYTELLER.name}
        if not fold(words):
            raise Incomplete(f"Name a seat: {listed([*sorted(set(seats.values())), 'the table'], 'or')}")
        found = {seat for name, seat in seats.items() if fold(name) == fold(words)}
        if not found and (means_the_table(words.strip()) or fold(words) in ("all", "party")):
            return THE_TABLE
        found = found or {seat for name, seat in seats.items() if fold(words) in words_of(name)}
        if len(found) != 1:
            known = listed([*sorted(set(seats.values())), "the table"], "or")
            raise Refusal(f"There is no one seat “{words[:40]}”. Choose {known}.")
        seat = found.pop()
        if means_the_table(seat) or page_of("", f"---\nshown: {seat}\n---\n").shown != (seat,):
            raise Refusal(f"A page cannot be shown to a seat called “{seat}” alone. Give the seat another name.")
        return seat

    def _set_shown(self, page: Page, shown: tuple[str, ...]) -> None:
        front = front_matter.with_value(page.front, "shown", THE_TABLE if shown == (THE_TABLE,) else shown)
        put_page(self._play, page.name, front + page.body)

    def show(self, line: str) -> None:
        play, (words, whom) = self._play, self._parted(line, "to")
        page, seat = self._page(words), self._seat(whom) if whom else THE_TABLE
        reader = Seat(seat, "player")
        if page.shown == (THE_TABLE,) or reader.is_among(page.shown):
            raise Refusal(f"“{page.title}” is shown to {shown_to(page)} already.")
        if hidden := notebook_of(play, reader).hidden_named_in(page):
            play.forbid(f"That page names {listed(hidden)}, hidden from the players. Make the name a [[link]].")
        self._set_shown(page, (THE_TABLE,) if seat == THE_TABLE else (*page.shown, seat))
        whom = "the table" if seat == THE_TABLE else seat
        if seat != THE_TABLE:
            play.keep_secret(seat)
        play.record(Note(f"Page shown to {whom}: {page.title}", f"A page is shown to {whom}", tone="mixed"))

    def withhold(self, line: str) -> None:
        words, whom = self._parted(line, "from")
        page = self._page(words)
        if not page.shown:
            raise Refusal(f"“{page.title}” is private already.")
        # A seat that has left the table can still be struck off.
        seat = next((one for one in page.shown if fold(one) == fold(whom)), "")
        if whom and not seat:
            seat = self._seat(whom)
        kept = tuple(one for one in page.shown if seat not in ("", THE_TABLE) and one.casefold() != seat.casefold())
        if kept == page.shown:
            raise Refusal(f"“{page.title}” is shown to {shown_to(page)}. Leave out “from” to make it private.")
        self._set_shown(page, kept)
        self._tell(f"Page withheld from {seat}: {page.title}" if kept else f"Page private again: {page.title}")
