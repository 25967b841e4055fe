"""All that can be set on a draft, for drawing buttons: its parameters, its roll's options and offers, and its dice."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from gloaming.engine.dice.reader import Reader
from gloaming.engine.dice.request import RollOption
from gloaming.engine.model.command import REQUIRED, Param
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Pool, Term
from gloaming.engine.model.text import label_of
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.arguments import choices_of
from gloaming.engine.table.views.drafts import Draft, command_of, line_of
from gloaming.engine.table.views.odds_chart import contests
from gloaming.engine.table.views.preview import Preview
from gloaming.engine.table.views.seat import SeatView
from gloaming.engine.table.views.statistics import SampleDice

# To a front end these are one kind.
_KINDS = {"signed": "number", "difficulty": "number", "scores": "character", "pools": "pool"}
_ABBREVIATION = 4
_ONE_DIE = Pool((Term("", 1),))


class Option(NamedTuple):
    """One choice for a parameter.

    `value` is what a draft holds for it.
    """

    value: str
    label: str


class Parameter(NamedTuple):
    """One argument of a command, as a front end asks for it.

    `kind` is character, choice, number, flag, pool, name, text or duration. A name or a text may be one of its
    `choices` or any other. Characters come with the likeliest first.
    """

    name: str
    label: str
    kind: str
    required: bool
    many: bool
    choices: tuple[Option, ...]
    low: int
    high: int
    default: int | str | None


class Toggle(NamedTuple):
    """A roll option or an offered effect. With a `high` it takes a number.

    The `label` spells out an abbreviated `name`.
    For one that is not `on`, `blocked` says why it cannot be, and `win` is the chance to win with it, if known.
    """

    name: str
    label: str
    about: str
    on: bool
    blocked: str = ""
    win: float | None = None
    low: int = 0
    high: int = 0


class Controls(NamedTuple):
    """All that can be set on a draft, with the preview of the draft as it stands.

    `dice` has an item for each die to enter at first, true for a special one. Play may then ask for more. `contests` is
    the chance to win against plain pools, for a roll whose rival's pool the seat may not know.
    """

    preview: Preview
    parameters: tuple[Parameter, ...] = ()
    options: tuple[Toggle, ...] = ()
    offers: tuple[Toggle, ...] = ()
    difficulties: tuple[tuple[str, int], ...] = ()
    has_difficulty: bool = False
    sides: int = 0
    dice: tuple[bool, ...] = ()
    contests: tuple[tuple[str, float], ...] = ()


def _characters(view: SeatView, param: Param, actor: str) -> tuple[Option, ...]:
    ids = view.targets(actor) or view.cast
    rows = [row for row in map(view.row, ids) if row and (row.mine or not param.own)]
    rows.sort(key=lambda row: param.own and row.id != actor)
    return tuple(Option(row.handle, row.name) for row in rows)


def _words(play: Play, param: Param) -> tuple[Option, ...]:
    """Empty while they hang on an earlier argument that is not given yet."""
    with suppress(KeyError, Refusal):
        return tuple(Option(word, word) for word in dict.fromkeys(choices_of(play, param)))
    return ()


def parameters_of(view: SeatView, draft: Draft) -> tuple[Parameter, ...]:
    # Reading the line leaves its arguments in the play, so the choices are just those that completion would offer.
    play = view.rehearsal(draft.character)
    with suppress(Refusal):
        view.parser(play).parse(Reader(line_of(view, draft)))
    parameters = []
    for param in command_of(view, draft.command).params:
        kind = _KINDS.get(param.kind, param.kind)
        actor = play.actor.id if play.actor else ""
        choices = _characters(view, param, actor) if kind == "character" else _words(play, param)
        parameters.append(
            Parameter(
                name=param.name,
                label=label_of(param.name).capitalize(),
                kind=kind,
                required=param.default is REQUIRED,
                many=param.many,
                choices=choices,
                low=param.low,
                high=param.high,
                default=param.default if type(param.default) in (int, str) else None,
            )
        )
    return tuple(parameters)


def _tried(view: SeatView, toggle: Toggle, changed: Draft) -> Toggle:
    preview = view.preview(line_of(view, changed), changed.character)
    return toggle._replace(blocked=preview.text if preview.error else "", win=preview.win if preview.chances else None)


def _spelt_out(play: Play, option: RollOption) -> str:
    """An abbreviation gives way to the option's longer word, or else to the trait that it is short for."""
    if len(option.word) > _ABBREVIATION:
        return option.word
    if option.aliases:
        return option.aliases[0]
    for field in play.schema.fields.values():
        if option.word in field.aliases:
            return field.label.lower()
    return option.word.upper()


def _options(view: SeatView, draft: Draft) -> tuple[Toggle, ...]:
    toggles = []
    for option in view.rules.options:
        is_on = option.word in draft.options and bool(option.high or draft.options[option.word])
        toggle = Toggle(
            name=option.word,
            label=_spelt_out(view.play, option),
            about=option.about,
            on=is_on,
            low=option.low,
            high=option.high,
        )
        if not is_on:
            toggle = _tried(view, toggle, draft._replace(options={**draft.options, option.word: max(1, option.low)}))
        toggles.append(toggle._replace(win=None) if option.high else toggle)
    return tuple(toggles)


def _offers(view: SeatView, draft: Draft, plain: Preview) -> tuple[Toggle, ...]:
    toggles = (Toggle(name, name, gives, name in draft.offers) for name, gives in plain.offers)
    return tuple(
        one if one.on else _tried(view, one, draft._replace(offers=(*draft.offers, one.name))) for one in toggles
    )


def _takes_difficulty(view: SeatView, draft: Draft, pool: Pool) -> bool:
    tried = draft._replace(difficulty=pool.target or 1)
    return not view.preview(line_of(view, tried), draft.character).error


def _dice(play: Play, pool: Pool) -> tuple[int, tuple[bool, ...]]:
    """A special roll is thrown by its own rule, so only the size of the system's dice is known."""
    dice = SampleDice()
    with suppress(Refusal):
        thrown = play.system.throw(pool._replace(kind=""), dice).dice[: pool.total if pool.total > 0 else None]
        return dice.sides, () if pool.kind else tuple(die.special for die in thrown)
    return 0, ()


def controls(view: SeatView, draft: Draft) -> Controls:
    preview = view.preview(line_of(view, draft), draft.character)
    parameters = parameters_of(view, draft) if draft.command else ()
    # A re-roll has no pool of its own, and may still be given real dice.
    found = Controls(preview, parameters, sides=_dice(view.play, _ONE_DIE)[0])
    # An option that is refused must stay in sight, to be switched off again.
    bare = draft._replace(options={}, offers=())
    plain = view.preview(line_of(view, bare), draft.character) if draft != bare else preview
    if (pool := preview.pool or plain.pool) is None:
        return found
    play, (sides, dice) = view.play, _dice(view.play, pool)
    found = found._replace(offers=_offers(view, draft, plain), sides=sides, dice=dice)
    if pool.kind:
        return found
    return found._replace(
        options=_options(view, draft),
        has_difficulty=draft.difficulty is not None or _takes_difficulty(view, bare, pool),
        difficulties=tuple(play.system.named_difficulties(play.tables).items()),
        contests=tuple(contests(play, preview).items()) if preview.odds and not preview.chances else (),
    )
