"""The slips in what a row does: its effects, its use and their steps, held against the words of a chronicle."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from gloaming.engine.effects.model import ENDING, OPPOSED, WITH_POWER, Activity, Effect, Step
from gloaming.engine.effects.needs import as_test, needs_of
from gloaming.engine.effects.predicates import predicate_from
from gloaming.engine.effects.reading import RowReader, Where
from gloaming.engine.effects.situation import WAY
from gloaming.engine.effects.slips import Unreadable
from gloaming.engine.effects.sources import is_switched
from gloaming.engine.effects.values import Value
from gloaming.engine.effects.ways import MOST_WAYS, WAY_KEYS, as_way, way_named, ways_of, written_ways
from gloaming.engine.effects.word_check import Occasion, WordCheck
from gloaming.engine.effects.words import ANY_OUTCOMES, Rules, Words, way_as_row
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold, key_of
from gloaming.engine.sheet.conditions import texts_in
from gloaming.engine.sheet.reading import shown

_OF_A_ROLL = ("margin", "successes")
_OCCASIONS = {
    "roll": Occasion(("roll",), has_other=True),
    "stat": Occasion(),
    "harm": Occasion(("harm", "roll", "outcome"), _OF_A_ROLL, has_other=True),
    "flag": Occasion(("roll", "harm", "deed"), has_other=True),
}
_AFTER_A_ROLL = Occasion(("roll", "outcome"), _OF_A_ROLL, has_other=True)
_AFTER_A_HIT = Occasion(("harm", "roll", "outcome"), (*_OF_A_ROLL, "amount", "softened"), has_other=True)
_OF_A_USE = ("amount", "targets", "place", "charge")
_AFTER_A_USE = _AFTER_A_ROLL._replace(numbers=(*_OF_A_ROLL, *_OF_A_USE, "critical"))
_MOMENTS = {
    **dict.fromkeys(("", "turn_start", "turn_end", "scene_end", "session_end"), Occasion()),
    **dict.fromkeys(("success", "failure"), _AFTER_A_ROLL),
    **dict.fromkeys(("hit", "harmed"), _AFTER_A_HIT),
}
# A system may say anything of a moment of its own.
_ANY_MOMENT = Occasion(("roll", "outcome", "harm", "deed"), (*_OF_A_ROLL, "amount"), has_other=True)
_FLAGS_OF_A_WAY = (("alone", bool, "true or false"), ("typed", bool, "true or false"))
# What only a condition has, or a power while it is switched on.
WHILE_IT_LASTS = ("ended_by", "ends", "ends_when", "helpless", "obvious", "shows")


class RuleCheck(WordCheck):
    """Finds the slips in one row's effects, use and endings.

    A row that `lasts` is a condition, or a power that stands as one while it is switched on.
    """

    def __init__(self, words: Words, rules: Rules, *, is_condition: bool) -> None:
        super().__init__(words, rules)
        self._is_condition = is_condition
        self._lasts = is_condition or is_switched(rules.row)

    def effects(self) -> None:
        reader = RowReader(self.rules.row)
        for where, effect in reader.effects():
            self._effect(where, effect, [pair for pair in reader.placed_steps if pair[0][: len(where)] == where])
        self.slips += reader.slips

    def _values(self, where: Where, record: Effect | Step | Activity, occasion: Occasion) -> None:
        for key, value in record._asdict().items():
            if isinstance(value, Value):
                self.value((*where, key), value, occasion)
        self.tests((*where, "when"), record.when, occasion)

    def _effect(self, where: Where, effect: Effect, steps: list[tuple[Where, Step]]) -> None:
        occasion = _MOMENTS.get(effect.at, _ANY_MOMENT) if effect.kind == "trigger" else _OCCASIONS[effect.kind]
        if effect.prevents and not (effect.grants or effect.ignore):
            # An attack is stopped before it has a pool, so it has the system's tags but none of its traits.
            occasion = occasion._replace(tags=("deed",), more=tuple(self.words.lexicon.rolls))
        occasion = occasion._replace(has_source=self._lasts)
        self._values(where, effect, occasion)
        for key, value in effect._asdict().items():
            if value != Effect._field_defaults.get(key, value) and (reason := self.words.lack(key)):
                self.lacking((*where, key), key, reason)
        selectors = () if effect.kind == "harm" else effect.on
        for tag in selectors:
            for meant in self._meant((*where, "on"), tag):
                self.tag((*where, "on"), meant, occasion, "selector")
        self.given_tags((*where, "tags"), effect.tags)
        self._words_of(where, effect)
        if reason := self._why_never(effect):
            self.slip(where, reason)
        for place, step in steps:
            self._step(place, step, occasion)
            if step.verb == "stop" and effect.at != OPPOSED:
                self.slip(place, f"Only at the moment “{OPPOSED}” is there a deed to stop.")

    def _meant(self, where: Where, word: str) -> list[str]:
        """`way` stands for each way that is only a name. A condition has its way from whatever gives it."""
        if word != WAY:
            return [word]
        if not (self.ways or self._is_condition):
            self.slip(where, "“way” is the trait that is chosen from the “ways” of “use”, and there are none.")
        ways = (*written_ways(self.rules.row), *texts_in(self.rules.row.get("choose", ())))
        return [key_of(way) for way in ways if isinstance(way, str)]

    def _words_of(self, where: Where, effect: Effect) -> None:
        words, lexicon = self.words, self.words.lexicon
        if effect.option and fold(effect.option) not in words.tables.roll_options and not words.lack("option"):
            self.unknown((*where, "option"), effect.option, "option of a roll", words.tables.roll_options.values())
        for stat in self._meant((*where, "stat"), effect.stat) if effect.stat else ():
            self._stat((*where, "stat"), stat)
        if effect.becomes:
            self.among((*where, "becomes"), effect.becomes, "type of damage", words.damage_types)
        if effect.at:
            self.among((*where, "at"), effect.at, "moment", words.moments)
        for word in effect.prevents:
            self._deed((*where, "prevents"), word)
        for word in effect.grants:
            if not (self._is_in(word, lexicon.grants) or words.tables["weapons"].find(word)):
                known = [*lexicon.grants, *words.tables["weapons"].names]
                self.unknown((*where, "grants"), word, "weapon or other thing to grant", known)
        for word in effect.ignore:
            if not (self._is_in(word, lexicon.ignore) or self._is_source(word) or self._is_in(word, words.groups)):
                known = [*lexicon.ignore, *words.groups, *words.row_names()]
                self.name((*where, "ignore"), word, "thing to ignore", known)

        for word in effect.suspends:
            if not (self._is_source(word) or self._is_in(word, words.own_roll_tags)):
                self.name((*where, "suspends"), word, "row, or tag of a power", words.row_names())

    def _is_source(self, word: str) -> bool:
        """A row's name, or an effect's own."""
        return self.words.is_row(word) or self._is_in(word, self.words.effect_names)

    def _is_in(self, word: str, known: Iterable[str]) -> bool:
        return fold(word) in map(fold, known) and not self.words.lack(word)

    def _deed(self, where: Where, word: str) -> None:
        words = self.words
        if not (self._is_in(word, (*words.deeds, *self.rules.activity.tags)) or self._is_in(word, words.own_roll_tags)):
            self.unknown(where, word, "command of a character, tag or kind of action", words.deeds)

    def _stat(self, where: Where, stat: str) -> None:
        words = self.words
        key, dot, part = stat.partition(".")
        key = words.schema.key_for(key)
        is_rating = key in words.ratings or words.is_merit(key)
        if key + dot + part not in words.stats and not (is_rating and part in ("", "max")):
            of_key = [known for known in words.stats if known.startswith(f"{key}.")]
            known = [key, f"{key}.max"] if is_rating else of_key or words.stats
            self.unknown(where, stat, "rating or other number that an effect can change", known, unless_held=True)

    def _why_never(self, effect: Effect) -> str:
        if effect.offered and effect.side == "target":
            return "An offer is taken by whoever rolls, so one on the target's side never applies."
        if effect.offered and effect.prevents:
            return "An offer is taken for a roll, so an offered “prevents” never applies."
        if effect.side == "target" and (effect.grants or effect.ignore):
            return "“grants” and “ignore” work only on the bearer's own side. Leave out “side”."
        if effect.suspends and (effect.side == "target" or effect.offered):
            return "“suspends” works on the bearer's own effects, and is not offered. Leave out “side” and “offered”."
        if effect.at == ENDING and (effect.always or not self._lasts):
            return "Only a condition, or a power while it is switched on, has an ending."
        if effect.at and effect.every:
            return "A trigger has “at” or “every”, and here “every” has no effect."
        if effect.uses and not self._lasts:
            return "“uses” counts down the level of a condition, or of a power that lasts. Here it has no effect."
        if effect.kind == "harm" and effect.floor and not effect.reduce:
            return "“floor” is the least that “reduce” leaves, and has no effect without it."
        return ""

    def _step(self, where: Where, step: Step, occasion: Occasion) -> None:
        words, schema = self.words, self.words.schema
        self._values(where, step, occasion)
        if not {"self": True, "target": occasion.has_other, "source": occasion.has_source}[step.to]:
            self.slip((*where, "to"), f"There is no {step.to} at that moment, so this step is never taken.")
        if step.times and not step.lasts:
            self.slip((*where, "times"), "“times” counts the period of “lasts”, and has no effect without it.")
        if step.direct and (step.soak or step.tags):
            self.slip((*where, "direct"), "Nothing changes direct harm, so “soak” and “tags” have no effect on it.")
        self.given_tags((*where, "tags"), step.tags)
        place = (*where, step.verb)
        match step.verb:
            case "harm" | "heal" if step.track and step.track not in schema.tracks:
                self.unknown((*where, "track"), step.track, "track", schema.tracks)
            case "harm" | "heal" if step.type:
                track = schema.tracks[step.track] if step.track else schema.health
                self.among((*where, "type"), step.type, f"type of damage on {track.label}", track.types)
            case "give":
                self.condition(place, step.word)
                if step.shares:
                    self.among((*where, "shares"), schema.key_for(step.shares), "Discipline", words.ratings)
                if step.lasts and step.lasts.until == WITH_POWER and not (self._lasts or self.ways):
                    self.slip((*where, "lasts"), "This row is never switched on, so nothing lasts as long as it.")
            case "use":
                self._follow_up(where, step)
            case "end" if not words.is_row(step.word):
                self.name(place, step.word, "condition", words.tables["conditions"].names)
            case "change" if schema.key_for(step.word) not in words.ratings:
                self.unknown(place, step.word, "number that a step can change", words.ratings)
            case "spend" | "regain":
                self.among(place, step.word, "currency", words.currencies)
            case "test":
                self.among(place, step.word, f"test of {words.system}", words.tests)

    def _follow_up(self, where: Where, step: Step) -> None:
        is_own = fold(step.word) == fold(str(self.rules.row.get("name", "")))
        row = self.words.tables["powers"].find(step.word)
        if not (row or is_own):
            self.name((*where, "use"), step.word, "power", self.words.tables["powers"].names)
            return
        ways = self.ways if is_own else [way["name"] for way in ways_of(row or {})]
        if step.way and fold(step.way) not in map(fold, ways):
            self.unknown((*where, "way"), step.way, f"way to use {step.word}", ways)

    def condition(self, where: Where, name: str) -> None:
        if not (table := self.words.tables["conditions"]).find(name):
            self.unknown(where, name, "row of [[conditions]], so it is given with no effects", table.names)

    def activity(self) -> None:
        reader, words = RowReader(self.rules.row), self.words
        activity = reader.activity()
        self.slips += reader.slips
        if activity is None:
            return
        before = Occasion(numbers=_OF_A_USE, has_other=True, more=activity.tags)
        self._values(("use",), activity._replace(times=None, level=None, stacks=None), before)
        for key, value in (("times", activity.times), ("level", activity.level), ("stacks", activity.stacks)):
            self.value(("use", key), value, _AFTER_A_USE)
            if value and not activity.lasts:
                self.slip(
                    ("use", key), f"“{key}” is for a power that is switched on, and has no effect without “lasts”."
                )
        if activity.difficulty and (reason := words.lack("difficulty")):
            self.lacking(("use", "difficulty"), "difficulty", reason)
        if activity.area and (activity.against or activity.rolled_by == "target"):
            self.slip(("use", "area"), "Each target has a roll of their own here, so “area” has no effect.")
        if activity.rolled_by == "target" and not activity.pool:
            self.slip(("use", "rolled_by"), "There is no “pool” for the target to roll.")
        if activity.action:
            self.among(("use", "action"), activity.action, "kind of action", [*words.actions, "free", "none"])
        for currency, amount in activity.cost.items():
            self.among(("use", "cost", currency), currency, "currency", words.currencies)
            self.value(("use", "cost", currency), amount, before)
        self.given_tags(("use", "tags"), activity.tags)
        for outcome in activity.on:
            self.among(("on", outcome), outcome, "outcome", list(dict.fromkeys([*ANY_OUTCOMES, *words.outcomes])))
        for place, step in reader.placed_steps:
            self._step(place, step, _AFTER_A_USE)
        if activity.cost and not self._lasts and any(map(self._is_free_for_good, self.rules.effects)):
            message = "Nothing switches these effects on, so they are at work all the time and for nothing."
            self.slip(("effects",), f"{message} Give “use” a “lasts”, or give each effect: always = true")

    def of_ways(self) -> Iterator[tuple[Where, Doc, RuleCheck]]:
        """Each way that is a table, with a check of its own whose slips the caller must gather."""
        row, written = self.rules.row, written_ways(self.rules.row)
        if len(written) > MOST_WAYS:
            self.slip(("use", "ways"), f"“ways” has {len(written)} items, and only the first {MOST_WAYS} are read.")
        if isinstance(use := row.get("use"), dict) and "way" in use and not way_named(row, str(use["way"])):
            self.unknown(("use", "way"), str(use["way"]), "way to use this power", self.ways)
        for place, one in enumerate(written[:MOST_WAYS]):
            where: Where = ("use", "ways", place)
            if (way := as_way(one)) is None:
                self.slip(where, f"{shown(one)} is no way. Write a name, or a table with a “name”.")
                continue
            for key in (key for key in way if key not in WAY_KEYS):
                self.unknown((*where, key), key, "key of a way, and has no effect", WAY_KEYS)
            for key, kind, what in (("use", dict, "a table in braces"), *_FLAGS_OF_A_WAY):
                if key in way and not isinstance(way[key], kind):
                    self.slip((*where, key), f"“{key}” is {shown(way[key])}, and has no effect. Write {what}.")
            check = RuleCheck(self.words, Rules(way_as_row(row, way)), is_condition=False)
            check.ways = self.ways
            if way.get("effects") and not is_switched(check.rules.row):
                self.slip((*where, "effects"), "A way's effects count while it is switched on. Give “use” a “lasts”.")
            yield where, way, check

    def needs(self) -> None:
        for place, need in enumerate(needs_of(self.rules.row)):
            try:
                self.tests(("needs",), [predicate_from(as_test(need))], Occasion())
            except Unreadable as reason:
                self.slip(("needs", place), f"{shown(need)} in “needs” {reason}.")

    def _is_free_for_good(self, effect: Effect) -> bool:
        """Other than one that says so, or that is only for the power's own roll or harm."""
        tests = (test for predicate in effect.when for test in predicate.tests)
        return not effect.always and not any(test.kind == "with" for test in tests)

    def endings(self) -> None:
        row, words = self.rules.row, self.words
        if not self._lasts:
            is_on_in_a_way = any(is_switched(way_as_row(row, way)) for way in ways_of(row))
            for key in (key for key in WHILE_IT_LASTS if row.get(key) and not is_on_in_a_way):
                self.slip((key,), f"“{key}” is for what is switched on, and has no effect unless “use” has “lasts”.")
            return
        for key in (key for key in ("helpless", "obvious") if not isinstance(row.get(key, False), bool)):
            self.slip((key,), f"“{key}” is {shown(row[key])}, and has no effect. Write true or false.")
        for place, name in enumerate(texts_in(row.get("lends", ()))):
            if not words.tables["powers"].find(name):
                self.unknown(("lends", place), name, "power", words.tables["powers"].names)
        if row.get("ways_in"):
            self.among(("ways_in",), str(row["ways_in"]), "table of ways", words.schema.way_tables)
        self.given_tags(("damage_tags",), map(key_of, texts_in(row.get("damage_tags", ()))))
        known = [*words.commands, *words.lexicon.actions]
        for place, word in enumerate(texts_in(row.get("ended_by", ()), split=True)):
            if word.lower() not in known and key_of(word) not in words.moments:
                self.unknown(("ended_by", place), word, "command of a character or moment", [*known, *words.moments])
        self.written_tests("ends_when", Occasion(has_other=True, has_source=True))

    def written_tests(self, key: str, occasion: Occasion) -> None:
        """The row's own list of tests under that key."""
        predicates = []
        for place, written in enumerate(texts_in(self.rules.row.get(key, ()))):
            try:
                predicates.append(predicate_from(written))
            except Unreadable as reason:
                self.slip((key, place), f"{shown(written)} in “{key}” {reason}.")
        self.tests((key,), predicates, occasion)
