"""Commands for Forward, Ongoing, Hold and Resonance."""

from __future__ import annotations

from gloaming.engine.model.errors import Incomplete, Refusal
from gloaming.engine.model.text import fold, key_of, label_of, listed, words_of
from gloaming.engine.systems.coterie import choices, modifiers
from gloaming.engine.systems.coterie.choices import QUESTIONS
from gloaming.engine.systems.coterie.pools import RESONANCE
from gloaming.engine.systems.coterie.sheet import BLOODED, GROUP_STATS, STATS
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.currencies import Currency, currencies_of
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.shared_commands import fights

MODIFIERS = "Modifiers and Hold"
INTENSITIES = ("fleeting", "intense", "acute")

# How an Ongoing's end is said, less the small words: `until the end of the scene`, `until you take Harm`.
_SMALL_WORDS = {"the", "this", "my", "your", "i", "you", "they", "end", "ends", "of", "is", "over", "take", "takes"}
_ENDS = {
    **{end: end for end in modifiers.PERIODS},
    **dict.fromkeys(("harm", "harmed", "damage"), "harm"),
    **dict.fromkeys(("feed", "feeds", "fed", "next feed"), "feed"),
    **dict.fromkeys(("sleep", "sleeps", "dawn", "sunrise"), "sleep"),
    "next scene": "scene",
    "combat": "fight",
}


def _reaches(play: Play) -> list[str]:
    return [*STATS, *GROUP_STATS, *play.tables["moves"].names]


_AMOUNT = arg.number(default=None, low=-5, high=5)
_LEAN = arg.choice(
    tuple(modifiers.ADVANTAGE_NAMES),
    default="",
    after=("with",),
    aliases=lambda play: {"advantage": "adv", "disadvantage": "dis"},
)
_ON = arg.choice(_reaches, default="all", keyword="on", synonyms=("to", "for"))


def _end_meant(until: str) -> str:
    words = words_of(until)
    gist = " ".join(word for word in words if word not in _SMALL_WORDS)
    if gist == "night" and not {"end", "ends", "over"}.isdisjoint(words):
        return "sleep"
    return _ENDS.get(gist, until.lower() if until.isalpha() else until)


def _check_some(amount: int | None, lean: str) -> None:
    if amount == 0:
        raise Refusal("Give an amount from −5 to +5 other than 0.")
    if not (amount or lean):
        raise Incomplete("Give an amount such as +1, or adv or dis.")


@command(
    "forward",
    "Give a modifier, adv or dis to the next roll, or to the next with a stat or Move",
    example="forward +1 on wits",
    group=MODIFIERS,
    actor=True,
)
def forward(play: Play, amount: int | None = _AMOUNT, lean: str = _LEAN, on: str = _ON) -> None:
    _check_some(amount, lean)
    if amount:
        modifiers.give_forward(play, play.who, amount, key_of(on))
    if lean:
        modifiers.give_advantage_or_disadvantage(play, play.who, lean, key_of(on))


@command(
    "ongoing",
    "Modify rolls for the scene, or until harm, feed, sleep, fight or your own words",
    example="ongoing -1 on blood until harm",
    group=MODIFIERS,
    actor=True,
)
def ongoing(
    play: Play,
    amount: int | None = _AMOUNT,
    lean: str = _LEAN,
    on: str = _ON,
    until: str = arg.name(default="scene", keyword="until"),
) -> None:
    _check_some(amount, lean)
    if amount:
        modifiers.give_ongoing(play, play.who, amount, key_of(on), _end_meant(until))
    if lean:
        modifiers.give_advantage_or_disadvantage(play, play.who, lean, key_of(on), _end_meant(until))


@command(
    "hold", "Gain so much Hold; with no number, hold your turn", example="hold 2 Favors", group=MODIFIERS, actor=True
)
def hold(play: Play, amount: int = arg.number(default=0, low=1, high=20), source: str = arg.name(default="")) -> None:
    if amount:
        named = (name for name in play.tables["moves"].names if source and fold(name).startswith(fold(source)))
        modifiers.give_hold(play, play.who, amount, next(named, label_of(source)))
    elif source.lower() == "next":
        fights.hold(play, "next")
    elif source.lower() in ("", "later", "turn", "my turn", "action", "my action"):
        fights.hold(play, "later")
    else:
        raise Refusal(f"Say how much Hold, as in: hold 2 {source}")


WAIT = fights.hold.command._replace(name="wait", aliases=("delay", "yield"))


def _hold_names(play: Play) -> list[str]:
    return [held.name for held in modifiers.holds(play.who)]


def _questions(play: Play) -> dict[str, str]:
    """Those that the character's Hold can buy, each with the name of a Hold that does."""
    rows = (*play.tables["moves"].rows, *play.who.items("powers"))
    held = [play.args["hold"]] if play.args.get("hold") else _hold_names(play)
    buying = (row for row in rows if modifiers.hold_name(row["name"]) in held)
    return {
        one["name"]: modifiers.hold_name(row["name"]) for row in buying for one in choices.entries(play, row, QUESTIONS)
    }


def _burn(play: Play, hold: str, amount: int) -> None:
    names = [hold] if hold else _hold_names(play)
    if not names:
        raise Refusal(f"{play.who} has no Hold.")
    if len(names) > 1:
        raise Refusal(f"Name the Hold to spend: {listed(names, 'or')}.")
    if (held := play.who.condition(names[0])) is None or held.level < amount:
        raise Refusal(f"{play.who} has only {held.level if held else 0} {names[0]}.")
    modifiers.spend_hold(play, play.who, names[0], amount)
    choices.refresh_prompts(play, play.who)


@command(
    "burn",
    "Spend one Hold: on a question of its list, or on one of your own after #",
    example="burn # How does she feel about me?",
    aliases=("spend hold",),
    group=MODIFIERS,
    actor=True,
    key="b",
    relevant=lambda play, who: bool(modifiers.holds(who)),
)
def burn(
    play: Play, hold: str = arg.choice(_hold_names, default=""), question: str = arg.choice(_questions, default="")
) -> None:
    if question:
        play.confide(play.who, f"{play.who} asks: {question}")
    _burn(play, hold or _questions(play).get(question, ""), 1)


def _pools(play: Play) -> dict[str, Currency]:
    """Those that a chronicle's own kinds have."""
    currencies = currencies_of(play)
    return {
        currencies[key].word: currencies[key] for key in play.schema.pools if play.who.has_part(currencies[key].kinds)
    }


_POINTS = arg.number(default=1, low=1, high=20)
_RESERVE = arg.choice(lambda play: dict.fromkeys([modifiers.HOLD, *_hold_names(play), *_pools(play)]))


@command("spend", "Spend Hold, or the points of your kind", example="spend 2 hold", group=MODIFIERS, actor=True)
def spend(play: Play, points: int = _POINTS, reserve: str = _RESERVE) -> None:
    if pool := _pools(play).get(reserve):
        pool.pay(play, play.who, points, {})
    else:
        _burn(play, reserve if play.who.has(reserve) else "", points)


@command(
    "regain",
    "Regain Hold, or the points of your kind",
    example="regain 1 hold",
    group=MODIFIERS,
    actor=True,
    edits=True,
)
def regain(play: Play, points: int = _POINTS, reserve: str = _RESERVE) -> None:
    if (pool := _pools(play).get(reserve)) is None:
        names = _hold_names(play)
        name = names[0] if reserve == modifiers.HOLD and len(names) == 1 else reserve
        modifiers.give_hold(play, play.who, points, name.removesuffix(modifiers.HOLD).strip())
    elif pool.room(play.who) > 0:
        pool.regain(play, play.who, points)
    else:
        raise Refusal(f"{play.who} has no room for more {reserve}.")


def _humours(play: Play) -> dict[str, str]:
    """The first word of each Resonance in the table of conditions, with its whole name."""
    names = (row["name"] for row in play.tables["conditions"].rows if fold(row.get("group", "")) == fold(RESONANCE))
    return {words_of(name)[0]: name for name in names}


@command(
    "resonance",
    "Bank Advantages from blood just drunk, in place of any other Resonance",
    example="resonance sanguine intense",
    kinds=BLOODED,
    group=MODIFIERS,
    actor=True,
)
def resonance(
    play: Play, humour: str = arg.choice(_humours), intensity: str = arg.choice(INTENSITIES, default="", whole=True)
) -> None:
    inflict(play, play.who, _humours(play)[humour], level=INTENSITIES.index(intensity or "fleeting") + 1)
