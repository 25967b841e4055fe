"""Effects, steps and activities in words, for a sheet, the Reference and a form."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby
from types import MappingProxyType

from gloaming.engine.effects.model import NIGHT, WITH_POWER, Activity, Effect, Lasts, Step
from gloaming.engine.effects.predicates import AIMED, FIGHTING, FROM_SOURCE, Predicate, Test, reads_giver, reads_other
from gloaming.engine.effects.situation import OF_THE_MOMENT, SOURCE, WAY, Situation
from gloaming.engine.effects.sources import effects_of, effects_of_condition, is_switched
from gloaming.engine.effects.values import LARGEST, Value
from gloaming.engine.model import limits
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.gametime import duration_text
from gloaming.engine.model.text import key_of, listed, signed
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.conditions import Condition

# Gives the numbers that are known: all of a bearer's, or only a condition's level.
Known = Situation | int | None

# A schema's `effect_words`.
OwnWords = Mapping[str, str]

NO_COST = "no cost"
_NO_WORDS: OwnWords = MappingProxyType({})
# The tests that are no tag, as they read plain and with `not`.
_TESTS = {
    AIMED: ("with a target", "with no target"),
    FROM_SOURCE: ("with its giver", "not with its giver"),
    FIGHTING: ("in a fight", "outside a fight"),
}
_SIGNS = {"<=": "is at most", ">=": "is at least", "<": "is below", ">": "is above", "!=": "is not"}
_MOMENTS = {
    "success": "on a success",
    "failure": "on a failure",
    "hit": "on dealing damage",
    "harmed": "when hit",
    "gained": "on gaining a condition",
    "ending": "when it ends",
    "opposed": "when opposed",
    "turn_start": "as each turn starts",
    "turn_end": "as each turn ends",
    "scene_end": "when the scene ends",
    "session_end": "when the session ends",
    "waking": "on waking",
    "sleeping": "on sleeping",
    "feeding": "on feeding",
    "sated": "when sated",
    "striking": "before attacking",
    "attacking": "after attacking",
    "attacked": "when attacked",
    "defended": "after defending",
    "sprinted": "after a sprint",
    "shifting": "on changing form",
    "frenzy": "on falling into frenzy",
    "frenzied": "on falling into frenzy",
    "giving_in": "on giving in to the Beast",
    "compelled": "on gaining a Compulsion",
    "hunger_rises": "when Hunger rises",
    "humanity_loss": "on losing Humanity",
    "degeneration": "on degenerating",
    "virtue": "on fulfilling a Virtue",
    "fed_on": "when fed on",
    "bane": "on the command bane",
    "vice": "on indulging a Vice",
}
_BRACKETED = re.compile(r"\([^()]*\)")
_INNERMOST_CALL = re.compile(r"\b(min|max|half_up|half_down)\(([^()]*)\)")


def _all_of(words: Iterable[str], last: str = "and") -> str:
    """A rule is never cut short."""
    return listed(words, last, most=limits.LIST)


def _plain(word: str) -> str:
    if word == WAY:
        return "the chosen trait"
    return word.replace("_", " ").replace(".", " ")


def _can_be_read(value: Value, situation: Situation) -> bool:
    """Not what only a deed can tell, and not the sheet of an opponent who gave the condition."""
    if any(name.startswith(f"{SOURCE}.") for name in value.names):
        giver = situation.bearer.fellow(situation.source)
        if giver is None or not giver.player:
            return False
    if WAY in value.names and not situation.way:
        return False
    return not (reads_other(value) or reads_giver(value)) and value.names.isdisjoint(OF_THE_MOMENT)


def _number(value: Value, known: Known) -> int | None:
    if isinstance(known, Situation) and _can_be_read(value, known):
        return value.of(known.read)
    level = known if isinstance(known, int) else None
    if not value.names or (level is not None and value.names <= {"level", "dots"}):
        return value.of(lambda name: level or 0)
    return None


def _call_text(call: re.Match[str]) -> str:
    """It has `[` and `;` for brackets and commas, so that the call around it can be read next."""
    name, terms = call[1], [term.strip() for term in call[2].split(",")]
    if name.startswith("half"):
        return f"[half of {terms[0]}; rounded {'up' if name == 'half_up' else 'down'}]"
    figures = [term for term in terms if term.isdigit()]
    others = [term for term in terms if not term.isdigit()]
    if len(figures) == len(others) == 1:
        return f"[{others[0]}; at {'most' if name == 'min' else 'least'} {figures[0]}]"
    return f"[the {'lower' if name == 'min' else 'higher'} of {' and '.join(terms)}]"


def _formula(text: str) -> str:
    while _INNERMOST_CALL.search(text):
        text = _INNERMOST_CALL.sub(_call_text, text)
    text = re.sub(r"(\w+)\.max\b", r"maximum \1", text)
    text = re.sub(r"\bhealth\.(?!boxes|filled|empty)(\w+)", r"\1 wounds", text)
    text = text.replace("target.", "the target's ").replace("source.", "the giver's ")
    return text.translate(str.maketrans("[];_.*", "(),  ×"))


def _amount(value: Value, known: Known) -> str:
    if (number := _number(value, known)) is not None:
        return str(number).replace("-", "−")
    text = value.text.removesuffix(" * level") + " a level" if value.text.endswith(" * level") else value.text
    return _formula(text)


def _change(value: Value, known: Known) -> str:
    if (number := _number(value, known)) is not None:
        return signed(number)
    text = _amount(value, known)
    outside_brackets = text
    while _BRACKETED.search(outside_brackets):
        outside_brackets = _BRACKETED.sub("", outside_brackets)
    if " + " in outside_brackets or " - " in outside_brackets:
        return f"+({text})"
    return "−" + text[1:].lstrip() if text.startswith("-") else "+" + text.removeprefix("+")


def _test_text(test: Test) -> str:
    word, negation = _plain(test.word), "not " if test.negated else ""
    match test.kind:
        case "compare":
            left, right = (_formula(side.text) for side in test.sides)
            return f"{'unless ' if test.negated else ''}{left} {_SIGNS.get(test.word, 'is')} {right}"
        case "rule":
            return f"{'without' if test.negated else 'with'} the house rule {word}"
        case "is":
            owner = "the target's " if test.of_other else ""
            return f"{owner}{word} is {negation}{test.wanted}"
        case "with" | "as":
            return f"{negation}{test.kind} {test.word}"
        case "has" if test.of_other:
            return f"the target {'lacks' if test.negated else 'has'} {test.word}"
        case "has":
            return f"not {test.word}" if test.negated else f"has {test.word}"
        case "active":
            return f"{'the target is ' if test.of_other else ''}{negation}affected by {test.word}"
    if test.of_other:
        return f"the target is {negation}{word}"
    plain, negated = _TESTS.get(test.word, (word, f"not {word}"))
    return negated if test.negated else plain


def _clauses(tests: Iterable[Predicate]) -> str:
    return ", ".join(" or ".join(map(_test_text, one.tests)) for one in tests)


def _if(tests: Iterable[Predicate]) -> str:
    text = _clauses(tests)
    return f" ({text})" if text else ""


def _selected(effect: Effect) -> str:
    """It comes before the word `rolls`."""
    tags = (tag.removesuffix("_roll").removesuffix("_pool") for tag in effect.on)
    return _all_of(("all" if tag == "roll" else _plain(tag) for tag in tags), "or")


def _roll_text(effect: Effect, known: Known, own: OwnWords, *, briefly: bool) -> str:
    parts = []
    if effect.dice:
        parts.append(_change(effect.dice, known))
    if effect.difficulty:
        parts.append(f"{_change(effect.difficulty, known)} {own.get('difficulty', 'difficulty')}")
    if effect.successes:
        parts.append(f"{_change(effect.successes, known)} successes")
    if effect.option:
        parts.append(effect.option)
    if effect.cap:
        parts.append(f"at most {_amount(effect.cap, known)} dice")
    changes = _all_of(parts)
    if briefly:
        return changes
    incoming = "incoming " if effect.side == "target" else ""
    return f"{changes} on {incoming}{_selected(effect)} rolls"


def _stat_text(effect: Effect, known: Known) -> str:
    parts = []
    if effect.set:
        parts.append(f"becomes {_amount(effect.set, known)}")
    if effect.add:
        parts.append(_change(effect.add, known))
    if effect.floor:
        parts.append(f"at least {_amount(effect.floor, known)}")
    if effect.cap:
        parts.append(f"at most {_amount(effect.cap, known)}")
    name = _plain(effect.stat)
    if effect.stat.startswith("actions."):
        name = f"{name.removeprefix('actions ').removesuffix('action')} actions".strip()
    return f"{name.capitalize()} {_all_of(parts)}"


def _harm_text(effect: Effect, known: Known) -> str:
    parts = []
    if effect.tags:
        parts.append(_all_of(f"counts as {_plain(tag)}" for tag in effect.tags))
    if effect.add:
        parts.append(_change(effect.add, known))
    if effect.becomes:
        parts.append(f"becomes {effect.becomes}")
    if effect.armour:
        parts.append(f"meets {_amount(effect.armour, known)} armour")
    if effect.pierce:
        parts.append(f"pierces {_amount(effect.pierce, known)} armour")
    if effect.reduce:
        floor = f", but not below {_amount(effect.floor, known)}" if effect.floor else ""
        parts.append(f"less {_amount(effect.reduce, known)}{floor}")
    if effect.halve:
        parts.append(f"halved, rounding {effect.halve}")
    if effect.cap:
        parts.append(f"at most {_amount(effect.cap, known)}")
    if parts == ["at most 0"]:
        return f"{'takes' if effect.side == 'target' else 'deals'} no damage"
    return f"damage {'taken' if effect.side == 'target' else 'dealt'} {_all_of(parts)}"


def _flag_text(effect: Effect, own: OwnWords) -> str:
    against = " against the bearer" if effect.side == "target" else ""
    parts = [f"no {_all_of(map(_plain, effect.prevents))}{against}"] if effect.prevents else []
    parts += [own[key_of(word)] for word in effect.grants if key_of(word) in own]
    granted = tuple(word for word in effect.grants if key_of(word) not in own)
    for verb, words in (("grants", granted), ("ignores", effect.ignore), ("suspends", effect.suspends)):
        if words:
            parts.append(f"{verb} {_all_of(map(_plain, words))}")
    text = _all_of(parts)
    return f"{text} on {_selected(effect)} rolls" if text and effect.on else text


def lasts_text(lasts: Lasts, times: Value | None = None, known: Known = None) -> str:
    if lasts.seconds:
        if not times:
            return f"for {duration_text(lasts.seconds)}"
        count = _amount(times, known)
        count = f"({count})" if " " in count else count
        return f"for {count} × {duration_text(lasts.seconds)}"
    if times and lasts.until and (number := _amount(times, known)) != "1":
        period = lasts.until.removeprefix("next ")
        return f"for {number} {'stories' if period == 'story' else period + 's'}"
    special = {"": "until ended", NIGHT: "until dawn", "roll": "for one roll", "next turn": "until the next turn"}
    special[WITH_POWER] = "while the power is on"
    return special.get(lasts.until, f"for the {lasts.until}")


def _limit(most: Value, known: Known) -> str:
    return "" if _number(most, None) == LARGEST else f" up to {_amount(most, known)}"


def step_text(step: Step, known: Known = None) -> str:
    amount = _amount(step.amount, known) if step.amount else ""
    track = f"({_plain(step.track)})" if step.track else ""
    boxes = " ".join(filter(None, [amount, step.type or "damage", track]))
    level = f" {_amount(step.level, known)}" if step.level else ""
    lasts = f" {lasts_text(step.lasts, step.times, known)}" if step.lasts else ""
    way = f" ({step.way})" if step.way else ""
    stacks = f", stacking{_limit(step.stacks, known)}" if step.stacks else ""
    shares = f", with the giver's {_plain(step.shares)} powers up to that level" if step.shares else ""
    subject = {"self": "", "target": "the target ", "source": "the giver "}[step.to]
    if step.verb == "use":
        return f"uses {step.word}{way}{f' on {subject.strip()}' if subject else ''}{_if(step.when)}"
    texts = {
        "stop": "the deed is stopped",
        "harm": f"takes {boxes}" + (f" from {_all_of(map(_plain, step.tags))}" if step.tags else ""),
        "heal": f"heals {boxes}",
        "give": f"gains {step.word}{level}{way}{lasts}{stacks}{shares}",
        "end": f"loses {amount} of {step.word}" if amount else f"loses {step.word}",
        "change": f"has {_plain(step.word)} {_change(step.amount, known) if step.amount else ''}",
        "spend": f"spends {amount} {_plain(step.word)}",
        "regain": f"regains {amount} {_plain(step.word)}",
        "test": f"tests {_plain(step.word)}" + (f" at {_amount(step.difficulty, known)}" if step.difficulty else ""),
    }
    return (f"“{step.word}”" if step.verb == "say" else subject + texts[step.verb]) + _if(step.when)


def _trigger_text(effect: Effect, known: Known) -> str:
    moment = _MOMENTS.get(key_of(effect.at), f"at {_plain(effect.at)}")
    moment = f"every {duration_text(effect.every)}" if effect.every else moment
    return f"{moment} {_all_of(step_text(step, known) for step in effect.do)}"


def effect_text(effect: Effect, known: Known = None, *, own: OwnWords = _NO_WORDS, briefly: bool = False) -> str:
    """`briefly` leaves out where it applies, for an offer beside a roll that it fits."""
    match effect.kind:
        case "roll":
            text = _roll_text(effect, known, own, briefly=briefly)
        case "stat":
            text = _stat_text(effect, known)
        case "harm":
            text = _harm_text(effect, known)
        case "flag":
            text = _flag_text(effect, own)
        case "trigger":
            text = _trigger_text(effect, known)
    if briefly or not text:
        return text
    text += _if(effect.when)
    if effect.once:
        text += f", once a {effect.once}"
    if effect.offered:
        text += ", if taken"
    if effect.uses:
        text += ", until used up"
    return text


def _named_text(effect: Effect, known: Known, own: OwnWords) -> str:
    text = effect_text(effect, known, own=own)
    return f"{effect.name}: {text}" if effect.name else text


def _joined(effects: Iterable[Effect], words: Callable[[Effect], str], between: str) -> str:
    """Neighbours that have the same tests, and no other bounds, say those once."""
    texts = []
    for tests, run in groupby(effects, key=lambda effect: (effect.when, effect.once or effect.offered or effect.uses)):
        alike = list(run)
        if len(alike) > 1 and tests[0] and not tests[1]:
            bare = [text for effect in alike if (text := words(effect._replace(when=())))]
            texts.append(f"{', '.join(bare)} (each if {_clauses(tests[0])})")
        else:
            texts += filter(None, map(words, alike))
    return between.join(texts)


def effects_text(row: Doc, known: Known = None, *, own: OwnWords = _NO_WORDS) -> str:
    """Of a power, a merit, a piece of gear or the like. Those that wait for it to be switched on come last."""
    effects = effects_of(row)
    waiting = [effect for effect in effects if is_switched(row) and not effect.always]
    always = _joined((one for one in effects if one not in waiting), lambda one: _named_text(one, known, own), "; ")
    while_on = _joined(waiting, lambda one: _named_text(one, known, own), "; ")
    if not is_switched(row):
        return always
    parts = {"always": always, "while on": while_on}
    return " · ".join(f"{heading}: {text}" for heading, text in parts.items() if text)


def _cost(currency: str, amount: str) -> str:
    if amount == "targets":
        return f"{_cost(currency, '1')} a target"
    return "1 check" if (amount, currency) == ("1", "checks") else f"{amount} {_plain(currency)}"


def _targets_text(most: Value) -> str:
    return {"0": "no target", "1": "one target"}.get(most.text, f"up to {_with_n(most)} targets")


def _with_n(value: Value) -> str:
    """The amount that a line gives is N."""
    return re.sub(r"\bamount\b", "N", _amount(value, None))


def _action_text(action: str) -> str:
    if action == "none":
        return "no action"
    return f"{action.removesuffix('action').strip() or 'one'} action"


def _pools_text(pools: Iterable[str]) -> str:
    return " or ".join(pool.replace("_", " ").title() for pool in pools)


def _use_roll_text(activity: Activity) -> str:
    roll = _pools_text(activity.pool)
    if activity.against:
        roll += f" against {_pools_text(activity.against)}"
    if activity.difficulty:
        roll += f" at {_amount(activity.difficulty, None)}"
    return f"the target rolls {roll.strip()}" if activity.rolled_by == "target" else roll.strip()


def _use_parts(activity: Activity) -> Iterator[str]:
    if activity.takes:
        yield f"takes {duration_text(activity.takes)}"
    elif activity.action:
        yield _action_text(activity.action)
    paid = {currency: amount for currency, amount in activity.cost.items() if _number(amount, None) != 0}
    yield _all_of(_cost(currency, _with_n(amount)) for currency, amount in paid.items()) or NO_COST
    if activity.amount:
        yield f"N{_limit(activity.amount, None) or ' is any amount'}"
    if activity.targets:
        yield _targets_text(activity.targets)
    if roll := _use_roll_text(activity):
        yield roll
    if activity.area:
        yield "one roll for all"
    if activity.lasts:
        yield lasts_text(activity.lasts, activity.times)
    if activity.level:
        yield f"at level {_with_n(activity.level)}"
    if activity.stacks:
        yield f"stacking{_limit(activity.stacks, None)}"
    if activity.leave:
        yield "with the Storyteller's leave"
    if activity.once:
        yield f"once a {activity.once}"
    if activity.when:
        yield f"only if {_clauses(activity.when)}"


def use_parts(activity: Activity) -> list[str]:
    """The action, the cost, the roll and how long it lasts."""
    return list(_use_parts(activity))


def result_parts(activity: Activity) -> list[str]:
    """The steps of each outcome. With no roll there is only one, which goes without saying."""
    results = {outcome: _all_of(map(step_text, steps)) for outcome, steps in activity.on.items() if steps}
    if not activity.pool and list(results) == ["success"]:
        return [results["success"]]
    return [f"{_plain(outcome)}: {text}" for outcome, text in results.items()]


def activity_text(activity: Activity) -> str:
    return " · ".join([*use_parts(activity), *result_parts(activity)])


def _is_plain_bar(effect: Effect) -> bool:
    return effect.side == "own" and not effect.when


def what_it_prevents(held: Condition) -> str:
    if held.helpless:
        return "action"
    return _all_of(_plain(word) for one in effects_of_condition(held) if _is_plain_bar(one) for word in one.prevents)


def _under_house_rules(effects: Iterable[Effect], who: Character) -> Iterator[Effect]:
    """Those that this table's house rules allow, less the tests that say so."""
    for effect in effects:
        ruled = [one for one in effect.when if all(test.kind == "rule" and not test.of_other for test in one.tests)]
        if all(one.holds(Situation(who)) for one in ruled):
            yield effect._replace(when=tuple(one for one in effect.when if one not in ruled)) if ruled else effect


def what_it_modifies(
    held: Condition, known: Known = None, *, bearer: Character | None = None, own: OwnWords = _NO_WORDS
) -> str:
    """With no `known` situation, it gives away no number from the `bearer`'s sheet."""
    numbers = (
        known._replace(level=held.level, source=held.source, way=held.way)
        if isinstance(known, Situation)
        else held.level
    )
    effects = [one._replace(prevents=()) if _is_plain_bar(one) else one for one in effects_of_condition(held)]
    in_force = _under_house_rules(effects, bearer) if bearer else effects
    text = _joined(in_force, lambda one: effect_text(one, numbers, own=own), ", ")
    # Which powers were lent would tell what their giver has.
    lends = f"lends {_all_of(held.lends)}" if held.lends and isinstance(known, Situation) else ""
    return ", ".join(filter(None, [text, lends]))
