"""Asking a question that must wait, and playing its answer."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress

from gloaming.engine.dice.request import Request
from gloaming.engine.model.changes import Change, applied
from gloaming.engine.model.documents import TABLE, character_doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.invocation import NO_DICE, Entered, Invocation
from gloaming.engine.model.prompt import Answers, Choice, Prompt, Question, prompt_doc, prompt_from
from gloaming.engine.model.rolls import Pool
from gloaming.engine.model.text import fold, key_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.performing import perform, resume
from gloaming.engine.systems.framework.play import Play

# The topic of a list to choose from. Play goes on without its answer, so it comes after every other question. It may
# allow several choices, so the command that an answer plays is what takes it off the table.
MENU = "menu"
# The topic of what a system suggests once a line has been played. It comes as late as a menu, and goes with its answer.
SUGGESTION = "suggestion"


def open_prompts(play: Play) -> list[Prompt]:
    """The oldest first, and then the menus and suggestions, of which the newest is the most likely to be wanted."""
    prompts = [prompt_from(doc) for doc in play.get(TABLE, "prompts", default=())]
    can_wait = [prompt for prompt in prompts if prompt.topic in (MENU, SUGGESTION)]
    return [prompt for prompt in prompts if prompt not in can_wait] + sorted(can_wait, key=lambda prompt: -prompt.id)


def next_id(play: Play, key: str) -> int:
    """An id for a new item of one of the table's lists. It follows the log, so that an old id is not used again."""
    return max([play.entry_id, *(item["id"] + 1 for item in play.get(TABLE, key, default=()))])


def standing_answer(who: Character, topic: str, answers: Iterable[str]) -> str | None:
    standing = fold(who.get("standing", key_of(topic), default=""))
    return next((answer for answer in answers if standing and fold(answer) == standing), None)


def new_prompt(play: Play, who: Character | None, question: Question) -> Prompt:
    return Prompt(
        id=next_id(play, "prompts"),
        topic=question.topic,
        text=question.text,
        choices={answer: played or "" for answer, played in question.answers.items()},
        default=next(iter(question.answers)),
        who_id=who.id if who else "",
        public=question.text if who and who.player else "",
        secret=play.is_secret,
        forced=play.authority.forced,
    )


def save_prompt(play: Play, prompt: Prompt) -> None:
    play.put(TABLE, ("prompts", f"#{prompt.id}"), prompt_doc(prompt))


def drop_prompt(play: Play, prompt: Prompt) -> None:
    play.put(TABLE, ("prompts", f"#{prompt.id}"), None)


def ask(
    play: Play,
    who: Character | None,
    topic: str,
    text: str,
    answers: Answers,
    *,
    request: int = 0,
    carry_dice: bool = False,
) -> None:
    """Put a question to whoever plays `who`, or to the Storyteller. A standing answer is played at once.

    The answer is played on the table as it stands by then. With `carry_dice`, real dice that were entered with
    this command are kept for the answer's rolls.
    """
    if who and (standing := standing_answer(who, topic, answers)):
        if played := answers[standing]:
            perform(play, played)
        return
    prompt = new_prompt(play, who, Question(topic, text, answers))
    save_prompt(play, prompt._replace(request=request, entered=play.dice.take_unused() if carry_dice else NO_DICE))


def await_answer(
    play: Play, who: Character, topic: str, text: str, answers: Mapping[str, Invocation], pool: Pool | None = None
) -> None:
    """Hold up the action in progress until `who` answers. Each answer is the same action with that choice made.

    It is played as the table stands at this call, so use up the actor's aim and the like after it. Conditions that
    last for one roll of the actor's `pool` are used up here.
    """
    if standing := standing_answer(who, topic, answers):
        resume(play, answers[standing])
        return
    lead_up = tuple(change for change in play.changes if (change.doc, change.path[:1]) != (TABLE, ("prompts",)))
    prompt = new_prompt(play, who, Question(topic, text, answers))
    save_prompt(play, prompt._replace(entered=play.dice.take_unused(), asked_in=play.history.next_id, lead_up=lead_up))
    if pool:
        play.wear_out_effects(pool)


def hold_for_leave(play: Play, topic: str, wanted: Invocation, question: str) -> None:
    """The seat that asks reads the question if it is declined."""
    prompt = new_prompt(play, None, Question(topic, question, {"allow": wanted, "decline": None}))
    save_prompt(play, prompt._replace(entered=play.dice.take_unused(), asker=play.seat.name))


def ask_leave(play: Play, topic: str, wanted: Invocation, doing: str) -> None:
    """Leave the actor's command waiting for the Storyteller to allow it. `doing` reads on from the actor's name."""
    asker = play.actor or play.seat.name
    hold_for_leave(play, topic, wanted, f"{asker} asks for: {play.report.line}")
    play.tell(f"{asker} {doing}, if the Storyteller allows")


def waiting(play: Play, topic: str, who: Character | None = None) -> list[Prompt]:
    """The open prompts on a topic: those put to `who`, or else all."""
    return [prompt for prompt in open_prompts(play) if prompt.topic == topic and (not who or prompt.who_id == who.id)]


def withdraw(play: Play, topic: str, who: Character | None = None) -> int:
    """Take those prompts off the table unanswered, and return how many there were."""
    prompts = waiting(play, topic, who)
    for prompt in prompts:
        drop_prompt(play, prompt)
    return len(prompts)


def ask_afresh(play: Play, who: Character | None, topic: str, text: str, answers: Answers) -> None:
    """Ask in place of the same question, if that was never answered."""
    withdraw(play, topic, who)
    ask(play, who, topic, text, answers)


def _characters_in(play: Play, invocation: Invocation) -> set[str]:
    """The ids of its actor and of those whom it names."""
    named = {invocation.actor}
    for param in play.commands.named(invocation.command).arguments:
        if param.kind == "character" and (value := invocation.args.get(param.name)):
            named.update(map(str, value if param.many else [value]))
    return named


def involves(play: Play, prompt: Prompt, who: Character) -> bool:
    """Whether the character is asked, or has a part in any answer."""
    for choice in filter(None, prompt.choices.values()):
        with suppress(Refusal):
            if who.id in _characters_in(play, _invocation(play, prompt, choice)[0]):
                return True
    return prompt.who_id == who.id


def _invocation(play: Play, prompt: Prompt, choice: Choice) -> tuple[Invocation, Entered]:
    if isinstance(choice, Invocation):
        return choice, prompt.entered
    with play.acting(play.find(prompt.who_id), for_the_rules=True):
        line = play.commands.parse(play, choice)
    action = line.invocations[0]
    # A flag that only a prompt can give says that a prompt gave it.
    params = play.commands.named(action.command).arguments
    flags = {param.name: True for param in params if param.kind == "given" and param.default is False}
    return action._replace(args={**action.args, **flags}), line.entered


def _reserves(who: Character | None) -> list[Change]:
    """What the character has to pay with now: points such as Willpower, and any track but Health."""
    if who is None:
        return []
    paths = [field.path for field in who.fields if field.style == "boxes"]
    paths += [(key,) for key, spec in who.schema.tracks.items() if spec is not who.schema.health]
    return [Change(character_doc(who.id), path, None, who.get(*path)) for path in paths]


def _resume_as_it_stood(play: Play, prompt: Prompt, choice: Choice) -> None:
    # The first screen lists prompts, and answers none.
    from gloaming.engine.systems.framework.rewinding import MovedOn, earlier_table, play_as_it_stood

    then = earlier_table(play, prompt.asked_in, play.authority._replace(forced=play.authority.forced or prompt.forced))
    then.state = applied(then.state, [*prompt.lead_up, *_reserves(play.find(prompt.who_id))])
    then.entry_id = play.entry_id
    action, entered = _invocation(then, prompt, choice)
    play.dice.carry(entered)
    try:
        play_as_it_stood(
            play, then, lambda trial: resume(trial, action), spared_topic=SUGGESTION, actor_id=action.actor
        )
    except MovedOn as reason:
        raise Refusal(f"Play has moved on from that action: {reason}. The Storyteller can cancel it.") from None


def play_answer(play: Play, prompt: Prompt, answer: str, options: Request = Request()) -> None:
    """Take the prompt off the table, and play that answer. `options` go to the answering character's roll."""
    who, choice = play.find(prompt.who_id), prompt.choices.get(answer, "")
    if prompt.topic != MENU or not choice:
        drop_prompt(play, prompt)
    if options != Request():
        actor_id = choice.actor if isinstance(choice, Invocation) else ""
        play.dice.answer_options[prompt.who_id or actor_id] = options
    if choice and prompt.asked_in:
        _resume_as_it_stood(play, prompt, choice)
    elif choice:
        action, entered = _invocation(play, prompt, choice)
        play.dice.carry(entered)
        with play.acting(who):
            play.authority = play.authority._replace(forced=play.authority.forced or prompt.forced)
            perform(play, action)
    elif who:
        play.confide(who, f"{who} answers: {answer}")
    elif prompt.asker:
        play.aside(f"Declined · {prompt.text}", prompt.asker)
    else:
        play.aside(f"{prompt.text} · {answer}")
    if play.dice.answer_options:
        raise Refusal(f"That answer makes no roll of its own, so “{options.text}” would do nothing.")


def finish_waiting_actions(play: Play) -> None:
    """An action that nobody answered does not go unrolled: it takes its default answer, or the next that works."""
    for prompt in open_prompts(play):
        if prompt.asked_in and play.get(TABLE, "prompts", f"#{prompt.id}"):
            _finish(play, prompt)


def _finish(play: Play, prompt: Prompt) -> None:
    if prompt.secret and not play.is_secret:
        play.forbid(f"Prompt {prompt.id} holds up a secret action. Answer it or cancel it first.")
    state, told = play.state, len(play.report.events)
    for answer in dict.fromkeys([prompt.default, *prompt.choices]):
        try:
            who = play.character(prompt.who_id)
            play.confide(who, f"Left unanswered, {who} takes: {answer}")
            play_answer(play, prompt, answer)
            return
        except Refusal:
            play.state = state
            play.dice.enter(NO_DICE)
            del play.report.events[told:]
    drop_prompt(play, prompt)
    play.aside(f"Dropped, since no answer can be played any more: {prompt.text}")
