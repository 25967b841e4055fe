"""What a messy critical or a bestial failure may cost."""

from __future__ import annotations

from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.rolls import DICE, Roll
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.conditions import inflict, relieve
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.harm import harm
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import SUGGESTION, ask, drop_prompt, involves, waiting
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.v5 import dice
from gloaming.engine.systems.v5.aftermath import record_aftermath
from gloaming.engine.systems.v5.blood import rouse_blood
from gloaming.engine.systems.v5.command_groups import BLOOD
from gloaming.engine.systems.v5.compulsions import CLAN, clans_own, compulsion
from gloaming.engine.systems.v5.frenzy import USUAL_DIFFICULTY, ask_the_cost, check_has_beast, resist_frenzy
from gloaming.engine.systems.v5.health import AGGRAVATED
from gloaming.engine.systems.v5.morality import stain
from gloaming.engine.systems.v5.sheet import MOST_HUNGER

_IN_PUBLIC = ("witnesses", "masquerade")
_OF_THE_BEAST = ("frenzy", "compulsion")
# After `answer`, the word hunger would be read as the roll line's option.
_OF_THE_BODY = ("thirst", "injury")


def offer_complication(play: Play, who: Character, roll: Roll, *, always: bool = False) -> None:
    """Where the chapter itself calls for one, ask the Storyteller which."""
    if always or roll.outcome in dice.BEASTLY:
        kinds = (*_IN_PUBLIC, *(_OF_THE_BEAST if who.is_vampire else ()))
        choices = {kind: complication.by(None, who, kind) for kind in kinds}
        ask_the_cost(play, who, "complication", f"{who}: a {roll.outcome}. What is the complication?", choices)


def _suggestions(who: Character, roll: Roll) -> dict[str, Invocation | None]:
    """The first four have keys of their own, so `none` is among them."""
    answers: dict[str, Invocation | None] = {}
    if roll.won:
        answers["stain"] = stain.by(None, [who])
    else:
        answers["compulsion"] = compulsion.by(None, who)
    for kind in _IN_PUBLIC if roll.won else _OF_THE_BODY:
        answers[kind] = complication.by(None, who, kind)
    answers["none"] = None
    answers.setdefault("compulsion", compulsion.by(None, who))
    if row := clans_own(who):
        answers[row["name"].lower()] = compulsion.by(None, who, CLAN)
    return answers


def _is_asked_already(play: Play, who: Character, since: int) -> bool:
    """By the command itself. Its question keeps its old number when it is amended."""
    asked = (*waiting(play, "complication"), *waiting(play, "consequence"))
    return any(prompt.id >= since and involves(play, prompt, who) for prompt in asked)


def suggest(play: Play, roll: Roll, amends: int) -> None:
    """A character has one such question at a time, and a re-roll takes it back."""
    who = play.find(roll.pool.who_id)
    is_bare = roll.pool.label == "" and any(term.role == DICE for term in roll.pool.terms)
    is_beastly = roll.outcome in dice.BEASTLY and not is_bare
    if not (who and who.is_vampire and (is_beastly or amends)):
        return
    earlier = [prompt for prompt in waiting(play, SUGGESTION) if involves(play, prompt, who)]
    if is_beastly and not _is_asked_already(play, who, amends or play.entry_id):
        ask(play, None, SUGGESTION, f"{who}: a {roll.outcome}. Does it cost anything?", _suggestions(who, roll))
    # These go last, so that the new prompt does not take the number of one.
    for prompt in earlier:
        drop_prompt(play, prompt)


def _feed_the_beast(play: Play, who: Character) -> None:
    if who.rating("hunger") >= MOST_HUNGER:
        rouse_blood(play, who)
        return
    play.confide(who, f"{who}'s Hunger rises to {who.adjust('hunger', 1)}", tone="bad")
    moment_comes(play, who, "hunger_rises")


@command(
    "complication",
    "Bring witnesses, a ruined Masquerade, a frenzy test, the clan's Compulsion, thirst or an injury down on someone",
    example="complication NAME witnesses",
    group=BLOOD,
    access="storyteller",
)
def complication(
    play: Play, who: Character = arg.character(), kind: str = arg.choice((*_IN_PUBLIC, *_OF_THE_BEAST, *_OF_THE_BODY))
) -> None:
    if kind in (*_OF_THE_BEAST, "thirst"):
        check_has_beast(play, who)
    if kind == "frenzy":
        resist_frenzy(play, who, "hunger", USUAL_DIFFICULTY)
    elif kind == "compulsion":
        compulsion(play, who, CLAN)
    elif kind == "thirst":
        _feed_the_beast(play, who)
    elif kind == "injury":
        harm(play, who, 1, AGGRAVATED, cause="an injury")
    else:
        record_aftermath(play, f"{who} is seen by witnesses" if kind == "witnesses" else f"{who} breaks the Masquerade")
        slipped_before = relieve(play, who, "Exposed")
        inflict(play, who, "Exposed Long-Term" if slipped_before or kind == "masquerade" else "Exposed")
