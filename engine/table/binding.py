"""Matching the rest of a line to a command's declared arguments."""

from __future__ import annotations

from typing import Any

from gloaming.engine.dice.reader import Reader
from gloaming.engine.dice.request import RequestReader
from gloaming.engine.dice.vocabulary import Vocabulary, vocabulary_of
from gloaming.engine.model.command import REQUIRED, Command, Param
from gloaming.engine.model.errors import Refusal
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.pools import request_reader
from gloaming.engine.table.arguments import ArgumentReader, choices_of
from gloaming.engine.table.difficulties import read_difficulty
from gloaming.engine.table.line_extras import LineExtras

_MODS = "mods"


class Binder:
    """Reads the rest of a line as one command's arguments.

    Keywords and options may stand anywhere. The other arguments come in order, and optional ones may be passed.
    """

    def __init__(self, play: Play, command: Command, reader: Reader, extras: LineExtras) -> None:
        self._play = play
        self._command = command
        self._params = command.params
        self._reader = reader
        self._extras = extras
        self._values = ArgumentReader(play, reader, self._at_keyword)
        self._pools: dict[str, RequestReader] = {}
        self._args: dict[str, Any] = {}
        # Each pool of a `pools` argument, with those who were named for it.
        self._groups: list[tuple[list[Character], RequestReader]] = []

    def bind(self) -> dict[str, Any]:
        self._play.args = self._args
        if self._command.mods:
            self._pools[_MODS] = self._request_reader(self._play.actor)
        self._assume_actor()
        while self._read_next():
            pass
        for param in self._unbound():
            if param.default is REQUIRED and (self._reader.at_end or not param.keyword):
                raise self._missing(param)
        if not self._reader.at_end:
            raise self._unexpected()
        named = {param.name if param.kind != "mods" else _MODS: param.name for param in self._command.arguments}
        requests: dict[str, Any] = {named[name]: pieces.request for name, pieces in self._pools.items()}
        for param in self._params:
            if param.kind == "pools" and self._groups:
                requests[param.name] = [(group, pieces.request) for group, pieces in self._groups]
        return {param.name: param.default for param in self._unbound()} | self._args | requests

    def _assume_actor(self) -> None:
        """`damage 2` and `set hunger 3` mean the acting character, where what follows the missing name is plain."""
        play, reader, params = self._play, self._reader, self._params
        if len(params) < 2 or not params[0].own or play.actor is None or reader.at_end or self._values.names_someone():
            return
        self._args[params[0].name] = [play.actor] if params[0].many else play.actor
        known = vocabulary_of(choices_of(play, params[1]))
        is_number = params[1].kind == "number" and reader.token.kind == "number"
        if not (is_number or (params[1].kind != "text" and known.match(reader.tokens, reader.place))):
            del self._args[params[0].name]

    def _unbound(self) -> list[Param]:
        return [param for param in self._params if param.name not in self._args or self._comes_again(param)]

    def _without_a_pool(self, param: Param) -> list[Character]:
        served = {who for group, _ in self._groups for who in group}
        return [who for who in self._args.get(param.of, ()) if who not in served]

    def _comes_again(self, param: Param) -> bool:
        """Whether names have followed the last of its pools. A pool that preceded every name is for them all."""
        return param.kind == "pools" and all(group for group, _ in self._groups) and bool(self._without_a_pool(param))

    def _in_reach(self) -> list[Param]:
        """The arguments without a keyword that could come next."""
        reach, unbound = [], self._unbound()
        for param in unbound:
            waits = param.of and any(other.name == param.of for other in unbound)
            if not (param.floats or waits):
                reach.append(param)
                if param.default is REQUIRED:
                    break
        return reach

    def _keywords(self, *, synonyms: bool = False) -> Vocabulary[tuple[Param, str]]:
        """A synonym is a common word such as `to`, so it is not offered, and never ends a name."""
        words = [(param.keyword, (param, "")) for param in self._unbound() if param.keyword]
        for param in self._unbound():
            if param.floats and not param.keyword:
                words += [(choice, (param, choice)) for choice in choices_of(self._play, param)]
        others = {word: (param, "") for param in self._unbound() if synonyms for word in param.synonyms}
        return Vocabulary(words, others)

    def _at_keyword(self) -> bool:
        reader = self._reader
        options = vocabulary_of(["diff", *(option.word for option in self._play.system.options)] if self._pools else [])
        known: tuple[Vocabulary[Any], ...] = (self._keywords(), options)
        return self._extras.is_next() or any(words.match(reader.tokens, reader.place, whole=True) for words in known)

    def _read_next(self) -> bool:
        reader, reach = self._reader, self._in_reach()
        if any(param.kind == "text" for param in reach):
            return self._read_keyword() or any(map(self._read_param, reach))
        if self._read_long_choice(reach) or self._read_after_lead_in(reach):
            return True
        if self._read_more_names() or reader.symbol(",") or self._read_worded_difficulty(reach):
            return True
        latest = list(self._pools)[-1] if self._pools else ""
        pool = self._pools.get(latest)
        # `with advantage` is an option, though `with` is a keyword.
        if pool and pool.option_ends() > reader.place + 1:
            return pool.read_option()
        if not pool and self._start_pool_with_option(reach):
            return True
        return (
            self._read_keyword()
            or self._extras.read()
            or bool(pool and (pool.read_option() or (latest != _MODS and pool.read_term())))
            or any(map(self._read_param, reach))
            or bool(pool and not any(p.default is REQUIRED for p in reach) and (pool.read_term() or pool.read_number()))
            or bool(pool and pool.read_offer())
            or any(self._read_pool(p, from_offer=True) for p in reach if p.kind == "pool" and p.default is not REQUIRED)
            or bool(reader.symbol("()"))
        )

    def _read_long_choice(self, reach: list[Param]) -> bool:
        """A power called Off Balance is read whole, though `off` is a keyword."""
        reader = self._reader
        if not (reach and reach[-1].kind == "choice" and reach[-1].default is REQUIRED and self._at_keyword()):
            return False
        found = vocabulary_of(choices_of(self._play, reach[-1])).match(reader.tokens, reader.place, whole=True)
        return bool(found and found.end > reader.place + 1) and self._read_param(reach[-1])

    def _read_after_lead_in(self, reach: list[Param]) -> bool:
        reader, start = self._reader, self._reader.place
        led = [param for param in reach if reader.token.text in param.lead_ins]
        if not (led and reader.word(reader.token.text)):
            return False
        if any(map(self._read_param, led)):
            return True
        missing = self._missing(led[0])
        # The small word may begin a name.
        reader.place = start
        if reader.peek().kind != "word" or not any(map(self._read_param, led)):
            raise missing
        return True

    def _start_pool_with_option(self, reach: list[Param]) -> bool:
        """`attack rook with advantage` has no pool yet to take the option."""
        param = next((param for param in reach if param.kind == "pool"), None)
        if param is None or not self._at_keyword():
            return False
        return self._pool_reader(param).option_ends() > self._reader.place + 1 and self._read_pool(param)

    def _read_worded_difficulty(self, reach: list[Param]) -> bool:
        """In `strength, threshold 3, 2 days` the difficulty is the command's own argument, and not the pool's."""
        param = next((param for param in reach if param.kind == "difficulty"), None)
        if param is None or not any(pool.skip_difficulty_word() for pool in self._pools.values()):
            return False
        if not self._read_param(param):
            raise self._missing(param)
        return True

    def _read_more_names(self) -> bool:
        """After `with al using logic`, the run of names may go on."""
        reader, start, latest = self._reader, self._reader.place, next(reversed(self._args), "")
        pools = next((param for param in self._params if param.kind == "pools" and param.name == latest), None)
        if pools is None or pools.of not in self._args:
            return False
        reader.symbol(",")
        reader.word("and")
        names = next(param for param in self._params if param.name == pools.of)
        more = None if self._at_keyword() or reader.token.kind == "number" else self._values.read(names)
        if not more:
            reader.place = start
            return False
        if twice := [who for who in more if who in self._args[names.name]]:
            raise Refusal(f"{twice[0]} is named twice.")
        self._args[names.name] = [*self._args[names.name], *more]
        # The pool that came before these names is complete.
        self._pools.pop(pools.name, None)
        return True

    def _read_keyword(self) -> bool:
        keywords = self._keywords(synonyms=True)
        if not any(param.default is REQUIRED for param in self._in_reach()):
            self._reader.offer(keywords.labels.values())
        found = self._reader.pick(keywords, whole=True)
        if found is None:
            return False
        param, choice = found
        if choice:
            self._args[param.name] = choice
        elif not self._read_param(param):
            raise self._missing(param)
        return True

    def _read_param(self, param: Param) -> bool:
        if param.kind in ("pool", "pools"):
            return self._read_pool(param)
        later = [other for other in self._in_reach_after(param) if other.kind in ("choice", "name", "text", "pool")]
        value = self._values.read(param, words_follow=bool(later))
        if value is not None:
            self._args[param.name] = value
        return value is not None

    def _in_reach_after(self, param: Param) -> list[Param]:
        params = self._params
        return [other for other in params[params.index(param) + 1 :] if not other.floats][:1]

    def _pool_reader(self, param: Param) -> RequestReader:
        if param.kind == "pools":
            return self._group_reader(self._without_a_pool(param))
        owner = self._args.get(param.of) if param.of else self._play.actor
        # A player may name any of the system's traits for someone else, and learns nothing of that sheet by it.
        known = owner if isinstance(owner, Character) and (owner.player or self._play.has_authority) else None
        return self._request_reader(known, anyone=bool(param.of))

    def _group_reader(self, group: list[Character]) -> RequestReader:
        pieces = self._request_reader(self._play.actor)
        for who in group:
            if who.player or self._play.has_authority:
                pieces.also_knows(self._request_reader(who))
        return pieces

    def _request_reader(self, who: Character | None, *, anyone: bool = False) -> RequestReader:
        pieces = request_reader(self._play.system, who, self._reader, anyone=self._play.schema if anyone else None)
        pieces.read_difficulty = lambda: read_difficulty(self._play, self._reader)
        return pieces

    def _read_pool(self, param: Param, *, from_offer: bool = False) -> bool:
        pieces = self._pool_reader(param)
        if not (pieces.read_offer() if from_offer else pieces.read_start()):
            return False
        if param.kind == "pools":
            self._groups.append((self._without_a_pool(param), pieces))
        self._pools[param.name] = pieces
        self._args[param.name] = pieces.request
        return True

    def _missing(self, param: Param) -> Refusal:
        if param.kind in ("pool", "pools"):
            return self._pool_reader(param).unknown_trait()
        if param.keyword and param.keyword not in self._reader.line.lower():
            return self._reader.unfinished(f"That needs “{param.keyword}”: {self._command.usage}")
        return self._values.missing(param, self._command.usage)

    def _unexpected(self) -> Refusal:
        reach = [param for param in self._in_reach() if param.kind in ("pool", "character", "choice")]
        if len(reach) == 1 and self._reader.token.kind == "word" and not self._pools:
            return self._missing(reach[0])
        return self._reader.unfinished(f"“{self._reader.next_word}” does not fit here: {self._usage()}")

    def _usage(self) -> str:
        if self._command.name != "roll":
            return self._command.usage
        options = ["diff N"]
        options += [f"{option.word} N" if option.high else option.word for option in self._play.system.options]
        return f"join traits with +, or add {', '.join(options)}, secret, dice or # note"
