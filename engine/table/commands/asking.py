"""Calling for rolls, and answering prompts."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model import limits
from gloaming.engine.model.documents import TABLE
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.invocation import NO_DICE, Invocation
from gloaming.engine.model.prompt import Prompt
from gloaming.engine.model.text import key_of, listed
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import prompts
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.shared_commands.roll import roll as roll_command

PROMPTS = "Prompts"
_REQUESTS_KEPT = 3
_PROMPT = arg.number(default=None, low=1, high=limits.NUMBER)


def answerable_prompts(play: Play) -> list[Prompt]:
    return [
        prompt
        for prompt in prompts.open_prompts(play)
        if play.has_authority or ((who := play.find(prompt.who_id)) and play.controls(who))
    ]


def _meant(play: Play, prompt_id: int | None) -> list[Prompt]:
    """The prompts that an answer may be for, oldest first."""
    speaker = play.speaker
    return [
        prompt
        for prompt in answerable_prompts(play)
        if prompt_id in (None, prompt.id) and (speaker is None or prompt.who_id == speaker.id)
    ]


def _choices(play: Play) -> list[str]:
    waiting = _meant(play, play.args.get("prompt"))
    if not waiting:
        raise Refusal("Nothing is waiting for your answer.")
    return [choice for prompt in waiting for choice in prompt.choices]


def _first_words(play: Play) -> dict[str, str]:
    """Where one answer only adds words to another, the first word alone means the shorter."""
    choices = _choices(play)
    stems = (one for one in choices if " " in one and any(other.startswith(f"{one} ") for other in choices))
    return {stem.partition(" ")[0]: stem for stem in stems}


@command(
    "ask",
    "Call for a roll; each player answers with one key",
    example="ask everyone POOL diff 3",
    group=PROMPTS,
    access="storyteller",
)
def ask(play: Play, who: list[Character] = arg.characters(), pool: Request = arg.pool(of="who")) -> None:
    wanted = [play.pool(one, pool) for one in who][0]  # noqa: RUF015 - a pool that anyone cannot roll is refused now
    difficulty = pool.difficulty if pool.difficulty is not None or not pool.picks else next(iter(pool.numbers), None)
    text = (wanted.label or pool.text) + (
        f", {play.system.difficulty_word} {difficulty}" if wanted.label and difficulty is not None else ""
    )
    text += f" ({play.report.note})" if play.report.note else ""
    _call_for(play, {one: roll_command.by(one, pool, called=True) for one in who}, "roll", text)


@command(
    "have",
    "Call for any command, as ask does for a roll; each player answers with one key",
    example="have everyone roll POOL",
    group=PROMPTS,
    access="storyteller",
)
def have(play: Play, who: list[Character] = arg.characters(), line: str = arg.text()) -> None:
    wanted = {}
    for one in who:
        with play.acting(one):
            parsed = play.commands.parse(play, line)
        asked = parsed.invocations[0]
        command = play.commands.named(asked.command)
        if asked.named or not (command.actor or command.access == "player") or command.kind in ("undo", "talk"):
            raise Refusal(f"“{line[:40]}” is nothing that {one} could be asked to do.")
        if parsed.entered != NO_DICE:
            raise Refusal("Real dice come with the answer, so leave them out here.")
        if parsed.secret:
            play.keep_secret()
        wanted[one] = asked._replace(args={**asked.args, "called": True}) if command.name == "roll" else asked
    _call_for(play, wanted, "go", line.removeprefix("to ").removeprefix("for "))


def _call_for(play: Play, wanted: dict[Character, Invocation], verb: str, text: str) -> None:
    """`verb` is the answer that plays it."""
    who, request_id = list(wanted), prompts.next_id(play, "requests")
    deed = f"roll {text}" if verb == "roll" else text
    request = {"id": request_id, "text": text, "asked": [one.id for one in who]}
    for old in play.get(TABLE, "requests", default=[])[: 1 - _REQUESTS_KEPT]:
        play.put(TABLE, ("requests", f"#{old['id']}"), None)
    is_secret = play.is_secret
    play.put(TABLE, ("requests", f"#{request_id}"), {**request, "secret": is_secret or None})
    play.tell(f"{listed(map(str, who))}: {deed}", "mixed")
    for one, played in wanted.items():
        prompts.ask(play, one, "request", deed[0].upper() + deed[1:], {verb: played, "pass": None}, request=request_id)


def _gather(play: Play, prompt: Prompt, choice: str) -> None:
    request = ("requests", f"#{prompt.request}")
    if not play.get(TABLE, *request):
        return
    roll = next((one for one in play.report.rolls if one.pool.who_id == prompt.who_id), None)
    result = ", ".join(filter(None, play.system.describe_roll(roll))) if roll else choice
    play.put(TABLE, (*request, "results", prompt.who_id), result)
    if play.is_secret and not prompt.secret:
        play.put(TABLE, (*request, "kept_secret", prompt.who_id), True)
    results = play.get(TABLE, *request, "results")
    asked = [who for who in map(play.find, play.get(TABLE, *request, "asked")) if who]
    if len(asked) > 1 and all(who.id in results for who in asked):
        summary = f"{play.get(TABLE, *request, 'text')}: " + "; ".join(f"{who} {results[who.id]}" for who in asked)
        is_open = all(who.player for who in asked) and not play.get(TABLE, *request, "kept_secret")
        (play.tell if is_open and not prompt.secret else play.aside)(summary)


@command("answer", "Answer a prompt: the oldest, with its default, unless you say otherwise", group=PROMPTS)
def answer(
    play: Play,
    prompt: int | None = _PROMPT,
    choice: str | None = arg.choice(_choices, default=None, aliases=_first_words),
    mods: Request = arg.mods(),
) -> None:
    asked = next((one for one in _meant(play, prompt) if choice is None or choice in one.choices), None)
    if asked is None:
        raise Refusal("Nothing is waiting for your answer." if prompt is None else f"No prompt {prompt} waits for you.")
    choice = choice or asked.default
    who = play.find(asked.who_id)
    if mods.difficulty is not None or mods.numbers or mods.harder:
        play.require_authority("change the difficulty of an answer")
    if asked.secret and not play.is_secret:
        play.keep_secret(who.player if who else "")
    prompts.play_answer(play, asked, choice, mods)
    _gather(play, asked, choice)


@command("cancel", "Withdraw a prompt, or all of them", group=PROMPTS, access="storyteller")
def cancel(play: Play, prompt: int | None = _PROMPT) -> None:
    cancelled = _meant(play, prompt)
    if not cancelled:
        raise Refusal("There is no such prompt.")
    for asked in cancelled:
        prompts.drop_prompt(play, asked)
        play.put(TABLE, ("requests", f"#{asked.request}"), None)
        play.aside(f"Cancelled: {asked.text}")


def _standing_choices(play: Play) -> list[str]:
    return [*play.system.standing_answers[play.args["topic"]], "ask"]


@command(
    "standing",
    "Answer one kind of prompt the same way every time, or go back to being asked",
    group=PROMPTS,
    actor=True,
    even_down=True,
)
def standing(
    play: Play,
    topic: str = arg.choice(lambda play: play.system.standing_answers),
    answer: str = arg.choice(_standing_choices),
) -> None:
    play.who.put(("standing", key_of(topic)), None if answer == "ask" else answer)
    play.aside(f"{play.who}'s standing {topic}: {answer}", play.who.player)
