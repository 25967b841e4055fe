"""Taking the steps of a trigger or a power."""

from __future__ import annotations

from collections.abc import Iterable

from gloaming.engine.effects.cause import Cause
from gloaming.engine.effects.harm import Hit
from gloaming.engine.effects.model import NIGHT, WITH_POWER, Lasts, Step
from gloaming.engine.effects.needs import needs_a_rating
from gloaming.engine.effects.situation import WAY
from gloaming.engine.effects.sources import effects_of
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.gametime import DAWN, DAY
from gloaming.engine.model.rolls import Term
from gloaming.engine.model.text import key_of, label_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.schema import TrackSpec
from gloaming.engine.systems.framework.conditions import inflict, lower, power_mark, relieve
from gloaming.engine.systems.framework.currencies import currencies_of
from gloaming.engine.systems.framework.harm import harm, heal, marked
from gloaming.engine.systems.framework.hits import land, unprotected, would_deal
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.triggers import Stopped


def duration_details(play: Play, lasts: Lasts, times: int = 1) -> Doc:
    """As a condition has them."""
    times = max(1, times)
    if lasts.until == NIGHT:
        until_dawn = (DAWN - play.clock) % DAY or DAY
        return {"until": "", "ends_at": play.clock + until_dawn + (times - 1) * DAY}
    if lasts.seconds:
        return {"until": "", "ends_at": play.clock + lasts.seconds * times}
    return {"until": lasts.until, "times": times if times > 1 else None}


def _subject(cause: Cause, step: Step) -> Character | None:
    situation = cause.situation
    if step.to == "source":
        return situation.bearer.fellow(situation.source)
    return situation.other if step.to == "target" else situation.bearer


def _track(who: Character, step: Step) -> TrackSpec | None:
    return who.schema.tracks.get(step.track) if step.track else who.schema.health


def _hit(cause: Cause, step: Step, who: Character, spec: TrackSpec) -> Hit:
    bearer = cause.situation.bearer
    return Hit(
        who,
        step.type if step.type in spec.types else spec.types[0],
        [Term(cause.name, cause.amount(step.amount), "" if cause.is_seen else bearer.id, trait=True)],
        attacker=bearer if bearer != who else None,
        roll=cause.roll,
        item=cause.name,
        tags=(*step.tags, "power") if cause.is_power else step.tags,
        track="" if spec is who.schema.health else spec.key,
        cause=cause.public_name,
    )


def _harm(play: Play, cause: Cause, step: Step, who: Character, spec: TrackSpec) -> None:
    amount, hit = cause.amount(step.amount), _hit(cause, step, who, spec)
    if amount > 0 and step.direct:
        harm(play, who, amount, hit.kind, track=spec.key, cause=hit.cause)
    elif amount > 0:
        land(play, hit, None if step.soak else unprotected)


def _shared(play: Play, giver: Character, discipline: str, level: int) -> list[str]:
    """The giver's own powers of that Discipline up to the level, but for those that need another as well."""
    held = (item for key in play.system.power_rules().lists for item in giver.items(key))
    return [
        item["name"]
        for item in held
        if key_of(str(item.get("discipline", ""))) == discipline
        and type(item.get("level")) is int
        and item["level"] <= level
        and not needs_a_rating(item)
    ]


def _way_given(cause: Cause, step: Step, who: Character) -> str:
    """A condition whose effects are on the chosen trait takes it from the use that gives it."""
    effects = effects_of(who.condition_row(step.word))
    return step.way or (cause.situation.way if any(WAY in (one.stat, *one.on) for one in effects) else "")


def _give(play: Play, cause: Cause, step: Step, who: Character) -> None:
    bearer, held = cause.situation.bearer, who.condition(step.word)
    details: Doc = duration_details(play, step.lasts, cause.amount(step.times, 1)) if step.lasts else {}
    if step.lasts and step.lasts.until == WITH_POWER:
        if not bearer.has(cause.name):
            return
        marks = [*(held.goes_with if held else ()), power_mark(bearer, cause.name)]
        details = {"until": "", "goes_with": list(dict.fromkeys(marks))}
    if step.level:
        details["level"] = cause.amount(step.level)
    if step.stacks and details.get("level", 1) > 0:
        details["level"] = min(cause.amount(step.stacks), details.get("level", 1) + (held.level if held else 0))
    if step.shares:
        details["lends"] = _shared(play, bearer, step.shares, details.get("level", 1)) or None
    if way := _way_given(cause, step, who):
        details["way"] = way
    giver = bearer if who != bearer else cause.situation.other
    if giver:
        details["source"] = giver.id
    if details.get("level", 1) > 0:
        inflict(play, who, label_of(step.word), **details)


def _change(play: Play, cause: Cause, step: Step, who: Character) -> None:
    field = who.field(who.schema.key_for(step.word))
    if field.style == "text" or not who.has_part(field.kinds) or field.key not in who.schema.fields:
        return
    before, after = who.base(field.key), who.adjust(field.key, cause.amount(step.amount))
    if after != before:
        because = f" ({cause.public_name})" if cause.public_name else ""
        play.confide(who, f"{who}: {field.label} {before} → {after}{because}", tone="mixed")
        play.system.rating_set(play, who, field)


def _take(play: Play, cause: Cause, step: Step, who: Character) -> None:
    amount = cause.amount(step.amount)
    match step.verb:
        case "harm" if spec := _track(who, step):
            _harm(play, cause, step, who, spec)
        case "heal" if (spec := _track(who, step)) and amount > 0:
            kind = step.type if step.type in spec.types else ""
            heal(play, who, amount, kind, track=spec.key, cause=cause.public_name)
        case "give":
            _give(play, cause, step, who)
        case "end" if step.amount:
            lower(play, who, step.word, max(0, amount))
        case "end":
            relieve(play, who, step.word)
        case "use":
            target = None if step.to == "self" else who
            play.reactions.power_called(play, cause.situation.bearer, step.word, way=step.way, target=target)
        case "stop":
            raise Stopped(f"{cause.situation.other or who} {step.word}")
        case "change":
            _change(play, cause, step, who)
        case "spend" | "regain" if (currency := currencies_of(play).get(step.word)) and amount > 0:
            if not who.has_part(currency.kinds):
                return
            if step.verb == "spend":
                currency.lose(play, who, amount)
            else:
                currency.regain(play, who, amount)
        case "say":
            text = f"{who}, {cause.name}: {step.word}"
            play.confide([] if cause.is_seen else cause.situation.bearer, text, tone="mixed")
        case "test" if test := play.system.power_rules().tests.get(step.word):
            test(play, who, cause.amount(step.difficulty) if step.difficulty else None, cause)


def _is_called_for(cause: Cause, step: Step) -> bool:
    return all(test.holds(cause.situation) for test in step.when)


def take_steps(play: Play, cause: Cause, steps: Iterable[Step]) -> None:
    for step in steps:
        if (who := _subject(cause, step)) and _is_called_for(cause, step):
            _take(play, cause, step, who)


def _is_hurt(who: Character, step: Step) -> bool:
    """Whether they have a wound of the kind that the step heals."""
    if (spec := _track(who, step)) is None:
        return False
    track = who.track(spec.key)
    return bool(track.of(step.type) if step.type in spec.types else track.filled)


def has_work(play: Play, cause: Cause, step: Step) -> bool:
    """Whether the step would change anything. What repeats on the clock goes on only while one would."""
    who = _subject(cause, step)
    # The clock asks this of the whole cast, most of whom are unhurt.
    if who is None or (step.verb == "heal" and not _is_hurt(who, step)) or not _is_called_for(cause, step):
        return False
    amount = cause.amount(step.amount)
    match step.verb:
        case "harm" if (spec := _track(who, step)) and amount > 0:
            kind = step.type if step.type in spec.types else spec.types[0]
            if not step.direct and not would_deal(_hit(cause, step, who, spec)):
                return False
            if spec is who.schema.health:
                return play.system.can_worsen(who, kind)
            return marked(play, who, spec.key, kind, 1) != who.track(spec.key)
        case "heal":
            return amount > 0
        case "give":
            return not who.has(step.word)
        case "end":
            return who.has(step.word)
        case "use":
            return True
        case "change" if (key := who.schema.key_for(step.word)) in who.schema.fields and who.field(key).style != "text":
            field, now = who.field(key), who.base(key)
            return who.has_part(field.kinds) and max(field.low, min(who.ceiling(key), now + amount)) != now
        case "spend" | "regain" if (currency := currencies_of(play).get(step.word)) and amount > 0:
            if who.has_part(currency.kinds):
                points = currency.held(who) if step.verb == "spend" else currency.room(who)
                return points > 0
    return False
