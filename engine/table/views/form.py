"""A rule being made or changed: its pages of questions, and the line that saves it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import Any, Literal, NamedTuple

from gloaming.engine.chronicle.writing import inline
from gloaming.engine.effects.model import HARM
from gloaming.engine.effects.reading import EFFECT_KEYS, STEP_KEYS, RowReader, Where, kind_of
from gloaming.engine.effects.slips import Slip
from gloaming.engine.effects.wording import effect_text, step_text
from gloaming.engine.model.documents import Doc, pruned
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import fold, label_of, with_article
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.commands.defining import TABLES, toml_value
from gloaming.engine.table.definitions import USE, Definition, definition
from gloaming.engine.table.views.form_choices import Choices, FormChoices, Sort, form_words

EFFECTS, RESULTS, STEPS = "effects", "on", "do"
_WHOLE_NUMBER = re.compile("[-+]?[0-9]{1,9}")
_FLAG_KEYS = ("prevents", "grants", "ignore", "suspends")
# These tell what kind of effect or step a table is, so they stay even while they are empty.
_TELLING = ("stat", "at", *_FLAG_KEYS, *STEP_KEYS)
_SEEDS: dict[str, Doc] = {
    "roll": {"on": ["roll"]},
    "stat": {"stat": ""},
    "harm": {"on": HARM},
    "flag": {"prevents": []},
    "trigger": {"at": "", STEPS: []},
}


class Item(NamedTuple):
    """One line of a page: a key to fill in, a `page` of its own, or the place to `add` one of those.

    `path` leads from the row to its value. `part` and `key` find its choices.
    """

    heading: str
    label: str
    text: str
    about: str
    path: Where
    sort: Sort | Literal["page", "add"]
    part: str = ""
    key: str = ""


def _adder(heading: str, label: str, *, about: str, path: Where, part: str) -> Item:
    return Item(heading, label, text="", about=about, path=path, sort="add", part=part)


def _as_list(written: Any) -> list[Any]:
    if isinstance(written, list):
        return written
    return [written] if written else []


def _with_lists(row: Doc) -> Doc:
    """A copy in which a lone effect or step is a list of one."""
    row = deepcopy(row)
    row[EFFECTS] = _as_list(row.get(EFFECTS))
    for effect in row[EFFECTS]:
        if isinstance(effect, dict) and STEPS in effect:
            effect[STEPS] = _as_list(effect[STEPS])
    if isinstance(row.get(RESULTS), dict):
        row[RESULTS] = {outcome: _as_list(steps) for outcome, steps in row[RESULTS].items()}
    return row


def _shown(value: Any, sort: str) -> str:
    if value is None or (sort != "toml" and value in ([], "")):
        return ""
    if isinstance(value, bool) and sort != "toml":
        return "yes" if value else "no"
    if isinstance(value, list) and sort in ("several", "pool") and all(isinstance(word, str) for word in value):
        return (" or " if sort == "pool" else "; ").join(value)
    return str(value) if isinstance(value, str | int) and sort != "toml" else inline(value)


def _changes(before: Doc, after: Doc) -> Doc:
    """As `define` takes them: an empty text for a key that has gone."""
    changes = {}
    for key in {**before, **after}:
        value = pruned(after.get(key))
        if value != pruned(before.get(key)):
            changes[key] = "" if value is None else value
    return changes


class Form:
    """The Storyteller's draft of one row of the rules, as pages of questions.

    A page is named by its path: `()` is the row's own. What the form has no question for is shown as TOML.
    """

    def __init__(self, play: Play, what: str, name: str) -> None:
        self.what = what
        self._table = play.tables[TABLES[what]]
        self._choices = FormChoices(play)
        self._start = _with_lists(self._table.by_name.get(fold(name)) or {**self._table.defaults, "name": name})
        self._row = deepcopy(self._start)

    @property
    def name(self) -> str:
        return str(self._row["name"])

    @property
    def is_changed(self) -> bool:
        return bool(_changes(self._start, self._row))

    def _keys(self) -> Doc:
        """Under another name it is a new row, and needs all that it has."""
        is_copy = fold(self.name) != fold(self._start["name"])
        before = {**self._table.defaults, "aliases": self._row.get("aliases")} if is_copy else self._start
        keys = _changes(before, self._row)
        if all(isinstance(use, dict) for use in (before.get(USE), keys.get(USE))):
            keys[USE] = _changes(before[USE], self._row[USE])
        return {key: value for key, value in keys.items() if key != "name"}

    @property
    def line(self) -> str:
        keys = self._keys()
        if "{" in self.name or self.name != self.name.strip('"“”'):
            return f"define {self.what} {inline({'name': self.name, **keys})}"
        return f"define {self.what} {self.name} {inline(keys) if keys else '{}'}"

    def outcome(self, play: Play) -> Definition:
        """What saving would come to."""
        made = definition(play, TABLES[self.what], self.name, self._keys())
        empty = (place for place, effect in enumerate(self._row[EFFECTS]) if pruned(effect) is None)
        slips = [Slip((EFFECTS, place), "This effect prevents, grants and ignores nothing yet.") for place in empty]
        return made._replace(slips=slips + made.slips)

    # Reading.

    def _at(self, path: Where) -> Any:
        value: Any = self._row
        for step in path:
            if isinstance(step, int):
                value = value[step]
            elif isinstance(value, dict):
                value = value.get(step)
            else:
                value = None
        return value

    def _ask(self, heading: str, owner: Where, part: str, key: str, kind: str = "") -> Item:
        label, about = form_words()[part][key]
        path, sort = (*owner, key), self._choices.sort_of(kind or part, key)
        text = _shown(self._at(path), sort)
        return Item(heading, label, text=text, about=about, path=path, sort=sort, part=kind or part, key=key)

    def _others(self, heading: str, owner: Where, asked: Iterable[Item], held: Iterable[str] = ()) -> Iterator[Item]:
        """The keys of a table that no question covers."""
        table, covered = self._at(owner), {item.path[len(owner)] for item in asked if item.path[: len(owner)] == owner}
        sorts: dict[type, Sort] = {bool: "flag", int: "number", str: "text"}
        for key, value in table.items() if isinstance(table, dict) else ():
            if key not in covered and key not in held:
                sort = sorts.get(type(value), "toml")
                about = "As the file has it, in TOML" if sort == "toml" else f"The row's own “{key}”"
                yield Item(heading, label_of(key), _shown(value, sort), about, (*owner, key), sort)

    def _listed(self, heading: str, path: Where, label: str = "") -> Iterator[Item]:
        for place, table in enumerate(self._at(path) or ()):
            if not isinstance(table, dict):
                yield Item(heading, label, inline(table), "As the file has it, in TOML", (*path, place), "toml")
            else:
                words = self._words((*path, place))
                yield Item(heading, label or self.title((*path, place)), words, words, (*path, place), "page")

    def _words(self, page: Where) -> str:
        table = pruned(self._at(page)) or {}
        if page[:-1] == (EFFECTS,):
            own = self._choices.words.schema.effect_words
            found = [effect_text(effect, own=own) for _, effect in RowReader({EFFECTS: [table]}).effects()]
        else:
            activity = RowReader({RESULTS: {"success": [table]}}).activity()
            found = [step_text(step) for step in activity.on["success"]] if activity else []
        return found[0] if found else "unfinished"

    def title(self, page: Where) -> str:
        if page[:-1] == (EFFECTS,):
            return kind_of(self._at(page)).capitalize()
        return next((verb.capitalize() for verb in STEP_KEYS if verb in self._at(page)), "Step")

    def _use_items(self) -> Iterator[Item]:
        for key in form_words()[USE]:
            if key != "cost":
                yield self._ask("Use", (USE,), USE, key)
                continue
            cost = self._at((USE, key))
            if not isinstance(cost, dict | None):
                continue
            for currency in dict.fromkeys([*self._choices.words.currencies, *(cost or ())]):
                item, path = self._ask("Use", (USE,), USE, key), (USE, key, currency)
                yield item._replace(label=f"Cost in {currency}", text=_shown(self._at(path), "value"), path=path)

    def _row_items(self) -> list[Item]:
        words, row = form_words(), self._row
        items = [self._ask("", (), "row", key) for key in words["row"]]
        if self.what != "condition":
            items += [item for item in self._others("", (), items) if item.path[0] in self._table.defaults]
        is_usable = self.what != "condition" and all(isinstance(row.get(key, {}), dict) for key in (USE, RESULTS))
        if is_usable:
            items += self._use_items()
            items += list(self._others("Use", (USE,), items))
        items += self._listed("Effects", (EFFECTS,))
        items.append(_adder("Effects", "+ Effect", about="Add an effect", path=(EFFECTS,), part="kinds"))
        if is_usable:
            for outcome in row.get(RESULTS, ()):
                items += self._listed("Results", (RESULTS, outcome), outcome.replace("_", " ").capitalize())
            about = "Add a step that follows its use"
            items.append(_adder("Results", "+ Result", about=about, path=(RESULTS,), part="outcomes"))
        if self.what == "condition":
            items += [self._ask("While it lasts", (), "condition", key) for key in words["condition"]]
        elif self._at((USE, "lasts")):
            items += [self._ask("While it is on", (), "switched", key) for key in words["switched"]]
        return [*items, *self._others("Other keys", (), items)]

    def _effect_items(self, page: Where) -> list[Item]:
        effect, words = self._at(page), form_words()
        kind, lacks = kind_of(effect), self._choices.words.lexicon.lacks
        items = [self._ask("", page, kind, key) for key in words[kind] if key not in lacks]
        if kind == "trigger":
            items += self._listed("Steps", (*page, STEPS))
            items.append(_adder("Steps", "+ Step", about="Add a step", path=(*page, STEPS), part="verbs"))
        limits = (key for key in words["effect"] if key in EFFECT_KEYS[kind])
        items += [self._ask("Limits", page, "effect", key, kind) for key in limits]
        return [*items, *self._others("Other keys", page, items, held=["on"] if kind == "harm" else ())]

    def _step_items(self, page: Where) -> list[Item]:
        known = next((keys for verb, keys in STEP_KEYS.items() if verb in self._at(page)), {})
        items = [self._ask("", page, "step", key) for key in form_words()["step"] if key in known]
        return [*items, *self._others("Other keys", page, items)]

    def items(self, page: Where) -> list[Item]:
        if not page:
            return self._row_items()
        return self._effect_items(page) if page[:-1] == (EFFECTS,) else self._step_items(page)

    def choices(self, item: Item) -> Choices:
        if item.sort == "add":
            return self._choices.outcomes if item.part == "outcomes" else form_words()[item.part]
        if item.key:
            return self._choices.of(item.part, item.key)
        # A word that several rows share, such as a Discipline.
        key = str(item.path[0]) if item.sort == "text" and not item.path[1:] else ""
        words = [word for row in self._table.rows if isinstance(word := row.get(key), str) and word]
        return dict.fromkeys(sorted(words), "") if len(set(words)) < len(words) else {}

    def chosen(self, item: Item) -> list[str]:
        """The words that a list or a pool has now. Of several pools, those of the last."""
        held = _as_list(self._at(item.path))
        if item.sort == "pool":
            return [trait.strip().lower().replace("_", " ") for trait in str(held[-1]).split("+")] if held else []
        return list(map(str, held))

    # Changing.

    def _put(self, path: Where, value: Any) -> None:
        owner: Any = self._row
        for step in path[:-1]:
            owner = owner[step] if isinstance(step, int) else owner.setdefault(step, {})
        key, is_in_a_list = path[-1], len(path) > 2 and isinstance(path[-2], int)
        if value is not None:
            owner[key] = value
        elif isinstance(key, int):
            del owner[key]
        elif is_in_a_list and key in _TELLING and key in owner:
            owner[key] = [] if key in _FLAG_KEYS else ""
        else:
            owner.pop(key, None)
        if is_in_a_list and key in ("at", "every"):
            # A trigger has the one or the other.
            if value:
                owner.pop("every" if key == "at" else "at", None)
            elif "every" not in owner:
                owner.setdefault("at", "")

    def _rename(self, name: str) -> None:
        if not fold(name):
            raise Refusal("It needs a name.")
        if fold(name) != fold(self._start["name"]) and self._table.find(name):
            raise Refusal(f"There is {with_article(self.what)} called {name} already.")
        self._row["name"] = name

    def write(self, item: Item, text: str) -> None:
        """Put a typed text in the place of the whole value."""
        number = text.replace("−", "-")
        if item.path == ("name",):
            self._rename(text)
        elif not text:
            self.clear(item)
        elif item.sort == "toml":
            self._put(item.path, toml_value(text))
        elif item.sort in ("number", "value") and _WHOLE_NUMBER.fullmatch(number):
            self._put(item.path, int(number))
        elif item.sort == "number":
            raise Refusal(f"{item.label} takes a whole number, not “{text[:40]}”.")
        elif item.sort == "several":
            self._put(item.path, [word.strip() for word in text.split(";") if word.strip()])
        else:
            self._put(item.path, text.split(" or ") if item.sort == "pool" and " or " in text else text)

    def choose(self, item: Item, word: str) -> None:
        """A list or a pool gains the word, or loses it if it had it. Any other key becomes it."""
        if item.sort not in ("several", "pool"):
            self.write(item, word)
            return
        held = self.chosen(item)
        # Every roll is a roll, so a narrower choice takes the place of that word.
        kept = [one for one in held if one != word and not (item.key == "on" and one == "roll")]
        words = kept if word in held else [*kept, word]
        if item.sort == "several":
            self._put(item.path, words or None)
        else:
            pools = _as_list(self._at(item.path))[:-1]
            if words:
                pools.append(" + ".join(words))
            if len(pools) == 1:
                self._put(item.path, pools[0])
            else:
                self._put(item.path, pools or None)

    def toggle(self, item: Item) -> None:
        self._put(item.path, None if self._at(item.path) else True)

    def clear(self, item: Item) -> None:
        if item.path == ("name",) or item.sort == "add":
            raise Refusal("That cannot be taken away.")
        self._put(item.path, None)

    def add(self, path: Where, word: str) -> Where:
        """A new effect of that kind, or a step of that verb, at the end of a list. Returns its page."""
        table = deepcopy(_SEEDS[word]) if path == (EFFECTS,) else {word: ""}
        if path[0] == RESULTS and word in ("give", "harm", "test") and self._at((USE, "against")):
            table["to"] = "target"
        tables = [*(self._at(path) or ()), table]
        self._put(path, tables)
        return (*path, len(tables) - 1)
