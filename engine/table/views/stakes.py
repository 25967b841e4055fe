"""What hangs on a prompt, and what each answer would come to, from the side of whoever is asked."""

from __future__ import annotations

from typing import NamedTuple

from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.prompt import Prompt
from gloaming.engine.model.rolls import Pool
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.gear import describe_item
from gloaming.engine.systems.framework.prompts import open_prompts
from gloaming.engine.systems.framework.weapons import row_name
from gloaming.engine.table.views.cast import is_open
from gloaming.engine.table.views.odds_chart import contests
from gloaming.engine.table.views.pending import PromptView
from gloaming.engine.table.views.preview import Preview
from gloaming.engine.table.views.seat import SeatView

_RIVALS_SHOWN = 3
_NO_ROLL = "no roll"


class Prospect(NamedTuple):
    """What one answer to a prompt would come to.

    `pool` is the size of its opposing roll, or what it does instead. `chances` has one chance that it goes well, or
    else one for each of the prompt's `rivals`. `result` is what an answer with no dice does, and `blocked` why it
    cannot be given.
    """

    choice: str
    pool: str = ""
    chances: tuple[float, ...] = ()
    result: str = ""
    blocked: str = ""


class Stakes(NamedTuple):
    """What hangs on a prompt, with the prospect of each answer.

    `facts` are what is coming and what it would strike. A prompt that `defends` holds up another's action. Against a
    pool that the seat may not know, `rivals` are the sizes of some plain ones.
    """

    facts: tuple[str, ...]
    prospects: tuple[Prospect, ...]
    rivals: tuple[str, ...] = ()
    defends: bool = False


def _weapon(view: SeatView, attacker: Character, name: str) -> str:
    """Of an opponent's, a player sees what sort it is, and neither its own name nor its numbers."""
    if not is_open(view.play, attacker):
        return row_name(attacker, name)
    item = attacker.item("weapons", name)
    details = describe_item(attacker.schema.lists["weapons"], item) if item else ""
    return f"{name} ({details})" if details else name


def _facts(view: SeatView, prompt: Prompt, theirs: Pool | None) -> tuple[str, ...]:
    action, asked = prompt.choices.get(prompt.default), view.row(prompt.who_id)
    if not (prompt.asked_in and isinstance(action, Invocation) and asked):
        return ()
    attacker, named = view.character(action.actor), action.args.get("weapon")
    weapon = _weapon(view, attacker, named) if attacker and isinstance(named, str) and named else ""
    tracks = [gauge for gauge in asked.gauges if gauge.style == "track"][: 1 if named else None]
    facts = [f"with {weapon}" if weapon else "", _size(view, theirs) if theirs else ""]
    return (*filter(None, facts), *(f"{gauge.label} {gauge.value}/{gauge.length}" for gauge in tracks))


def _size(view: SeatView, pool: Pool) -> str:
    return view.play.system.describe_pool(pool).partition(",")[0]


def _is_anothers(prompt: Prompt, preview: Preview) -> bool:
    """A Storyteller's preview of a defence is that of the attack."""
    return bool(prompt.asked_in and preview.pool and preview.pool.who_id != prompt.who_id)


def _prospect(view: SeatView, prompt: Prompt, choice: str, preview: Preview) -> tuple[Prospect, tuple[str, ...]]:
    if preview.error:
        return Prospect(choice, blocked=preview.text), ()
    own = preview.rival_pool if _is_anothers(prompt, preview) else preview.pool
    if not (preview.pool or preview.defends):
        return Prospect(choice, result=preview.told if prompt.choices[choice] else ""), ()
    size = _size(view, own) if own else view.play.system.unopposed_answers.get(choice, _NO_ROLL)
    if preview.chances:
        return Prospect(choice, size, (1 - preview.win if _is_anothers(prompt, preview) else preview.win,)), ()
    against = list(contests(view.play, preview).items())[1 : 1 + _RIVALS_SHOWN]
    return Prospect(choice, size, tuple(chance for _, chance in against)), tuple(rival for rival, _ in against)


def stakes_of(view: SeatView, asked: PromptView, most: int) -> Stakes:
    """Of its first `most` answers."""
    prompt = next(prompt for prompt in open_prompts(view.play) if prompt.id == asked.id)
    previews = {choice: view.preview(asked.line_for(choice)) for choice in asked.choices[:most]}
    found = [_prospect(view, prompt, choice, preview) for choice, preview in previews.items()]
    pools = (one.pool if _is_anothers(prompt, one) else one.rival_pool for one in previews.values())
    return Stakes(
        _facts(view, prompt, next(filter(None, pools), None)),
        tuple(prospect for prospect, _ in found),
        next((rivals for _, rivals in found if rivals), ()),
        defends=bool(prompt.asked_in),
    )
