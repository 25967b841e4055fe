"""The command `split`: several actions rolled at once, from the smallest of their pools."""

from __future__ import annotations

from gloaming.engine.dice.request import Request
from gloaming.engine.model import limits
from gloaming.engine.model.errors import Refusal
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.actions import use_action
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.shared_commands.roll import ROLLING
from gloaming.engine.systems.v20.extra_actions import check_unsplit
from gloaming.engine.systems.v20.options import is_chosen
from gloaming.engine.systems.v20.split_pools import WHOLE, cut_to, share_out

_ANOTHER = arg.pool(default=None)


@command(
    "split",
    "Take several actions at once, sharing out the smallest of their pools",
    example="split 6 @7, 5 into 3 2",
    group=ROLLING,
)
def split(
    play: Play,
    first: Request = arg.pool(),
    second: Request = arg.pool(),
    third: Request | None = _ANOTHER,
    fourth: Request | None = _ANOTHER,
    fifth: Request | None = _ANOTHER,
    sixth: Request | None = _ANOTHER,
    shares: list[int] | None = arg.numbers(default=None, keyword="into", low=1, high=limits.POOL),
) -> None:
    who = play.actor
    requests = [request for request in (first, second, third, fourth, fifth, sixth) if request is not None]
    if len({bool(request.picks) for request in requests}) > 1:
        raise Refusal("Give every action as traits, or every one as a number. A difficulty is written: diff 7")
    if sum("wp" in request.options for request in requests) > 1:
        play.forbid("Willpower buys only one success a turn.")
    if who:
        check_unsplit(play, who)
        use_action(play, who, "action")
    pools = [play.pool(who, request, tags=[WHOLE]) for request in requests]
    if any(is_chosen(pool, "auto") for pool in pools):
        raise Refusal("There is no automatic success with a split pool.")
    given = share_out(play, pools, shares)
    for number, (pool, share) in enumerate(zip(pools, given, strict=True), 1):
        label = " · ".join(filter(None, [f"action {number}", pool.label]))
        play.roll(cut_to(pool, share, "split")._replace(label=label, role=f"action {number}"))
