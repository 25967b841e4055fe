"""What a line would do, worked out while it is typed: its pool, its odds, its mistake and its completions."""

from typing import NamedTuple

from gloaming.engine.dice.plain import PLAIN, plain_odds
from gloaming.engine.dice.reader import Completion, Reader
from gloaming.engine.model import limits
from gloaming.engine.model.command import REQUIRED, Command
from gloaming.engine.model.errors import Incomplete, Refusal, RuleRefusal
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.rolls import STATED, Odds, Offer, Pool, Roll, Term
from gloaming.engine.model.text import label_of
from gloaming.engine.systems.framework.actions import FIGHT
from gloaming.engine.systems.framework.command_dice import Rehearsed
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.shared_commands.roll import roll
from gloaming.engine.table.catalogue import Catalogue
from gloaming.engine.table.interpreter import play_line
from gloaming.engine.table.sealing import sealed_roll
from gloaming.engine.table.understanding import Understanding
from gloaming.engine.table.views.events import full_sentence
from gloaming.engine.table.views.log import public_pool
from gloaming.engine.table.views.powers import power_in_brief
from gloaming.engine.table.views.wording import explanation, odds_text, percent

_LONGEST_USAGE = 60
_SENTENCES_TOLD = 3


class Preview(NamedTuple):
    """What a line would do if it were played.

    `text` spells the line out, or explains its `error`: `incomplete`, `rule` (it can be forced) or `wrong`.

    `chances` is the odds in a few words. Against a `rival` pool, `win` is the chance of beating it.
    `offers` are effects that the roll could have, each taken by adding its name to the `line`.
    A pool that `defends` answers an action that was held up for it, and wins if that action fails. A line that
    defends with no pool of its own has the `hurdle` that the other's roll must clear, if that is no secret.
    `told` is what a line with no dice would tell a Storyteller.
    `read_as` is the exact line that a natural one is taken for.
    """

    text: str = ""
    error: str = ""
    completions: tuple[Completion, ...] = ()
    pool: Pool | None = None
    odds: Odds | None = None
    rival: Odds | None = None
    win: float = 0.0
    chances: str = ""
    offers: tuple[Offer, ...] = ()
    line: str = ""
    selected: str = ""
    defends: bool = False
    hurdle: tuple[Term, ...] | None = None
    rival_pool: Pool | None = None
    told: str = ""
    read_as: str = ""


def odds_of(play: Play, pool: Pool) -> Odds | None:
    if pool.kind == PLAIN:
        return plain_odds(pool)
    return play.system.odds(pool) if pool.total <= limits.POOL else None


def _knowable(play: Play, pool: Pool | None) -> Pool | None:
    """The pool as this seat may know it before it is rolled. An opponent's own pool is not known at all."""
    if pool is None:
        return None
    if play.seat.is_storyteller:
        return pool.with_texts(play.worded)
    if pool.who_id and not play.character(pool.who_id).player:
        return None
    return public_pool(sealed_roll(play, Roll(pool, (), 0, "", False))).with_texts(play.worded)


def _of_pool(play: Play, pool: Pool, rival: Pool | None, *, defends: bool) -> Preview:
    text = explanation(play.system, pool) or pool.label
    odds = odds_of(play, pool)
    if odds is None or pool.kind == PLAIN:
        return Preview(text, pool=pool, odds=odds)
    known = _knowable(play, rival)
    theirs = odds_of(play, known) if known else None
    if rival and not theirs:
        return Preview(f"{text} · opposed", pool=pool, odds=odds, win=odds.win)
    win = odds.win
    if known and theirs:
        contest_odds = play.system.contest_odds
        win = 1 - contest_odds(known, theirs, odds) if defends else contest_odds(pool, odds, theirs)
        text = f"{text} · against {play.system.describe_pool(known)}"
    chances = odds_text(play.system, odds, win)
    return Preview(text, pool=pool, odds=odds, rival=theirs, win=win, chances=chances, rival_pool=known)


def _of_first_roll(
    play: Play, command: Command | None, stop: Rehearsed, invocations: tuple[Invocation, ...]
) -> Preview:
    # Initiative is rolled for many, and has nothing to win.
    if command and command.group == FIGHT and not command.actor:
        return Preview()
    # A player's answer to an attack starts with the attacker's roll, and what they want to know is their own.
    is_answer = command is not None and command.name == "answer" and not play.seat.is_storyteller
    is_anothers = is_answer and stop.pool is not None and not _is_own(play, stop.pool.who_id)
    defends = is_anothers and stop.rival is not None and _is_own(play, stop.rival.who_id)
    if is_anothers and stop.pool and not stop.rival and _is_own(play, stop.pool.at):
        return _of_standing_still(play, stop.pool, invocations[0].args.get("choice") or "")
    mine, theirs = (stop.rival, stop.pool) if defends else (stop.pool, stop.rival)
    if mine is None or (pool := _knowable(play, mine)) is None:
        return Preview()
    # A line takes only the offers of its own actor, or of whoever answers.
    actors = [invocation.actor for invocation in invocations]
    offers = mine.offers if pool.who_id in actors or (is_answer and _is_own(play, mine.who_id)) else ()
    found = _of_pool(play, pool, theirs, defends=defends)._replace(offers=offers, defends=defends)
    # The Storyteller's answer starts with the attacker's roll too, so its odds must say whose they are.
    is_unnamed = command is not None and command.name == "answer" and not is_answer and theirs is not None
    return found._replace(text=f"{play.name_of(pool.who_id)}: {found.text}") if is_unnamed else found


def _of_standing_still(play: Play, theirs: Pool, choice: str) -> Preview:
    """Of an answer that does not oppose the other's roll, whatever it may do afterwards."""
    known, does = _knowable(play, theirs), play.system.unopposed_answers.get(choice, "no roll").capitalize()
    if known and (odds := odds_of(play, known)):
        text, chances = f"{does} · against {explanation(play.system, known)}", f"{percent(1 - odds.win)} that it fails"
        return Preview(text, win=1 - odds.win, chances=chances, defends=True)
    base = tuple(term for term in theirs.difficulty if term.trait)
    is_open = all(term.role != STATED and (not term.owner or _is_own(play, term.owner)) for term in base)
    hurdle = tuple(Term("", term.value, trait=True) for term in base) if is_open else None
    return Preview(does, defends=True, hurdle=hurdle)


def _is_own(play: Play, character_id: str) -> bool:
    who = play.find(character_id)
    return who is not None and play.seat.is_among([who.player])


def _with_power_in_brief(play: Play, found: Preview, invocations: tuple[Invocation, ...]) -> Preview:
    """Where a power's first roll only pays for it, as a Rouse check does, that roll says nothing of the power."""
    if not (found.pool and found.pool.kind and invocations):
        return found
    who, args = play.find(invocations[0].actor), invocations[0].args
    name, way = args.get("power"), args.get("way") or ""
    if not (who and isinstance(name, str) and isinstance(way, str)):
        return found
    try:
        brief = power_in_brief(play, who, name, way)
    except Refusal:
        # Another command's argument of that name may be no power of the actor's.
        return found
    check = label_of(found.pool.kind).removesuffix(" Check")
    chances = f"{percent(found.win)} to pass the {check} check" if found.chances else ""
    return found._replace(text=f"{play.worded(brief)} · first: {found.text}", chances=chances)


def _told(play: Play) -> str:
    """The first few things that a line with no dice came to, with every secret in them."""
    sentences = filter(None, (full_sentence(event) for event in play.report.events if not isinstance(event, Roll)))
    return " · ".join(map(play.worded, list(sentences)[:_SENTENCES_TOLD]))


def _error_of(refusal: Refusal) -> str:
    if isinstance(refusal, Incomplete):
        return "incomplete"
    return "rule" if isinstance(refusal, RuleRefusal) else "wrong"


def _brief_usage(command: Command) -> str:
    """A long list of options would crowd out the summary. Completion offers them, and `help` lists them."""
    if len(command.usage) <= _LONGEST_USAGE:
        return command.usage
    return " ".join([command.name, *(param.usage for param in command.params if param.default is REQUIRED), "…"])


def _completions(reader: Reader, offers: tuple[Offer, ...]) -> tuple[Completion, ...]:
    """Where a word could begin, the offers that fit the roll come first."""
    line = reader.line
    is_between_words = line.endswith(" ") and "#" not in line
    offered = [Completion(len(line), offer.name.lower()) for offer in offers if is_between_words]
    return (*offered, *(one for one in reader.completions if line[one.start :].lower() != one.text))


def preview(play: Play, catalogue: Catalogue, line: str) -> Preview:
    reader, parser = Reader(line, completing=True), Understanding(catalogue, play)
    invocations: tuple[Invocation, ...] = ()
    play.report.line = line
    try:
        parsed = parser.parse(reader)
        invocations = parsed.invocations
        if parser.command and parser.command.previewed:
            play_line(play, parsed)
        told = _told(play) if play.seat.is_storyteller else ""
        result = Preview(told, told=told)
    except Rehearsed as stop:
        result = _of_first_roll(play, parser.command, stop, invocations)
        result = _with_power_in_brief(play, result, invocations)
    except Refusal as refusal:
        result = Preview(play.worded(str(refusal)), _error_of(refusal))
    command = parser.command
    has_nothing_to_say = not result.text or (result.error == "incomplete" and reader.at_end)
    if has_nothing_to_say and command and command.name != roll.command.name:
        result = result._replace(text=f"{_brief_usage(command)} · {command.summary}")
    return result._replace(completions=_completions(reader, result.offers), read_as=parser.read_as)
