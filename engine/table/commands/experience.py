"""Experience: awarding it, spending it, and its ledger."""

from __future__ import annotations

import re
from collections.abc import Callable

from gloaming.engine.model import limits
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Incomplete, Refusal
from gloaming.engine.model.text import fold, signed
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.gear import doubt_about
from gloaming.engine.sheet.items import filled_in
from gloaming.engine.sheet.schema import Field, ListSpec
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.commands import items
from gloaming.engine.table.commands.editing import check_rating

EXPERIENCE = "Experience"
_OTHER = "other"
_COST = arg.number(default=None, keyword="cost")
_ENDS_WITH_COST = re.compile(r"(.*\S)\s+cost\s+([0-9]{1,4})", re.IGNORECASE)


@command(
    "award",
    "Award experience, to the whole party unless you name someone; a negative amount takes it back",
    example="award 3 for the night at the docks",
    aliases=("xp",),
    group=EXPERIENCE,
    access="storyteller",
)
def award(
    play: Play,
    who: list[Character] | None = arg.characters(default=None),
    amount: int = arg.number(low=-1000),
    reason: str = arg.text(default=""),
    forced: bool = arg.forced(),
) -> None:
    from gloaming.engine.systems.framework.ledger import enter, unspent

    if not amount:
        raise Refusal("An award is at least 1, or a negative number to take some back.")
    if not (who := who or play.party()):
        raise Refusal("No character has a player yet. Name who gets it: award NAME 3")
    reason, limit = reason.removeprefix("#").strip().removeprefix("for "), play.system.xp_limit()
    for one in who:
        if amount < 0 and unspent(one) + amount < 0:
            play.forbid(f"{one} has only {unspent(one)} unspent experience.")
        room = max(0, limit - unspent(one)) if limit and not forced else amount
        if gain := min(amount, room):
            enter(play, one, "earned", gain, reason)
        lost = f"{amount - gain} lost over the limit of {limit}" if gain < amount else ""
        parts = [f"{one}: {signed(gain)} experience", reason, lost, f"{unspent(one)} unspent"]
        play.confide(one, " · ".join(filter(None, parts)), tone="good" if gain > 0 else "plain")


def _price(play: Play, what: str, listed_price: Callable[[], int | None], cost: int | None) -> int:
    """A player may name the cost only of what the rules put no price on, or refuse to price."""
    try:
        usual = listed_price()
    except Refusal:
        if cost is None:
            raise
        return cost
    if cost is None:
        if usual is None:
            raise Refusal(f"{what} has no experience cost in this system. Give one with: cost N")
        return usual
    if usual not in (None, cost):
        play.require_authority(f"change that cost from {usual}")
    return cost


def _pay(play: Play, who: Character, price: int, reason: str, **bought: str | int) -> None:
    from gloaming.engine.systems.framework.ledger import enter, unspent

    if price > max(0, unspent(who)):
        play.forbid(f"{reason} costs {price} experience, and {who} has {unspent(who)}.")
    enter(play, who, "spent", price, reason, **bought)


def _tell_paid(play: Play, who: Character, what: str, price: str) -> None:
    from gloaming.engine.systems.framework.ledger import unspent

    play.confide(who, f"{who} buys {what} for {price} experience · {unspent(who)} unspent", tone="good")


def _buy_dots(play: Play, who: Character, field: Field, rating: int | None, cost: int | None) -> None:
    now = (who.unaffected() if field.derived else who).base(field.key)
    rating = now + 1 if rating is None else rating
    if rating <= now:
        raise Refusal(f"{who} has {field.label} {now} already.")
    check_rating(play, who, field, rating)
    section = who.schema.sections.get(field.section)
    if section and not now and (reason := items.why_not_learn(play, who, section, {"name": field.label})):
        play.forbid(reason)
    start = play.state
    prices: list[int] = []

    def dot_by_dot() -> int | None:
        try:
            for dot in range(now + 1, rating + 1):
                if (price := play.system.xp_cost(who.unaffected(), field, dot)) is None:
                    return None
                prices.append(price)
                who.put(field.path, dot)
        finally:
            play.state = start
        return sum(prices)

    price, what = _price(play, field.label, dot_by_dot, cost), f"{field.label} {now} → {rating}"
    _pay(play, who, price, what, trait=field.key, dots=rating - now)
    who.put(field.path, rating)
    play.system.rating_set(play, who, field)
    in_parts = len(prices) > 1 and cost is None
    _tell_paid(play, who, what, f"{' + '.join(map(str, prices))} = {price}" if in_parts else str(price))


def _ratings(who: Character) -> dict[str, Field]:
    return {field.label: field for field in who.fields if field.style != "text" and field.key != "pool"}


def _other_names(play: Play) -> dict[str, str]:
    who = play.args["who"]
    return {alias: label for label, field in _ratings(who).items() for alias in field.aliases}


@command(
    "raise",
    "Spend experience on a rating: one dot, or each dot up to a rating",
    example="raise NAME TRAIT",
    group=EXPERIENCE,
)
def raise_rating(
    play: Play,
    who: Character = arg.character(own=True),
    trait: str = arg.choice(lambda play: _ratings(play.args["who"]), aliases=_other_names),
    rating: int | None = arg.number(default=None, keyword="to", high=limits.TRACK),
    cost: int | None = _COST,
) -> None:
    _buy_dots(play, who, _ratings(who)[trait], rating, cost)


def _buy_item(play: Play, who: Character, spec: ListSpec, details: str, cost: int | None) -> None:
    item = items.read_item(play, spec, details)
    spec = items.home_for(play, who, spec, item["name"])
    if who.item(spec.key, item["name"]):
        raise Refusal(f"{who} has the {spec.singular} {item['name']} already.")
    unlisted = play.system.power_rules().unlisted(who) if spec.key == "powers" and cost is None else ()
    if any(row is play.tables["powers"].find(item["name"]) for row in unlisted):
        raise Refusal(f"{who} has {item['name']} already: it comes with the dots.")
    if reason := items.why_not_learn(play, who, spec, item):
        play.forbid(reason)
    name = item.pop("name")
    stocked = play.tables[spec.stock].find(name) if spec.stock else None
    whole = filled_in(spec.fields, stocked, {**item, "name": name})
    price = _price(play, name, lambda: play.system.xp_item_cost(who, spec.key, whole), cost)
    _pay(play, who, price, f"{spec.singular.capitalize()} {name}", list=spec.key, item=name)
    who.set_item(spec.key, name, **item)
    _tell_paid(play, who, f"the {spec.singular} {name}", str(price))
    if doubt := doubt_about(who, spec, name) or items.near_miss(play, spec, name):
        play.reply(doubt)


def _buy_specialty(play: Play, who: Character, details: str, cost: int | None) -> None:
    trait, name = items.read_specialty(who, details)
    specialty = {"name": name, "trait": trait}
    price = _price(play, "A specialty", lambda: play.system.xp_item_cost(who, "specialties", specialty), cost)
    items.add_specialty(who, trait, name)
    _pay(play, who, price, f"Specialty {name} in {who.label(trait)}", trait=trait, item=name)
    _tell_paid(play, who, f"the specialty {name} in {who.label(trait)}", str(price))


def _offered(play: Play) -> list[str]:
    return [] if play.args["what"] == _OTHER else items.offered_names(play, play.args["who"], play.args["what"])


@command(
    "learn",
    "Spend experience on something new: a specialty, a power, a merit, or any other thing at a cost",
    example="learn NAME other A trusted driver cost 2",
    group=EXPERIENCE,
)
def learn(
    play: Play,
    who: Character = arg.character(own=True),
    what: str = arg.choice(
        lambda play: [*items.holders(play.args["who"]), items.SPECIALTY, _OTHER], aliases=items.other_spellings
    ),
    details: str = arg.text(offers=_offered),
    cost: int | None = _COST,
) -> None:
    if cost is None and (found := _ENDS_WITH_COST.fullmatch(details)):
        details, cost = found[1], int(found[2])
    part = items.holders(who).get(what)
    if isinstance(part, ListSpec):
        _buy_item(play, who, part, details, cost)
    elif part:
        field, rating = items.read_rating(who, part, details)
        _buy_dots(play, who, field, rating, cost)
        items.keep_spelling(who, field)
        if field.key not in who.schema.fields and (doubt := items.near_miss(play, part, field.label)):
            play.reply(doubt)
    elif what == items.SPECIALTY:
        _buy_specialty(play, who, details, cost)
    elif cost is None:
        raise Incomplete("Say what that costs. End the line with: cost N")
    else:
        _pay(play, who, cost, details)
        _tell_paid(play, who, details, str(cost))


def _take_back(play: Play, who: Character, line: Doc) -> None:
    trait, item = line.get("trait", ""), line.get("item", "")
    if line.get("list") in who.schema.lists:
        who.remove_item(line["list"], item)
    elif item:
        who.put(("specialties", trait), [held for held in who.specialties(trait) if held != item] or None)
    elif (field := who.field(trait)) in _ratings(who).values():
        rating = max(field.low, who.unaffected().base(trait) - line.get("dots", 0))
        who.put(field.path, None if field.sparse and not rating else rating)
        play.system.rating_set(play, who, field)


@command(
    "refund",
    "Take back the last thing that experience bought, or the one that you name",
    example="refund NAME",
    group=EXPERIENCE,
    edits=True,
)
def refund(play: Play, who: Character = arg.character(own=True), what: str = arg.text(default="")) -> None:
    from gloaming.engine.systems.framework.ledger import purchases, unspent

    lines = [line for line in purchases(who) if fold(what) in fold(line.get("reason", ""))]
    if not lines:
        raise Refusal(f"{who}'s ledger has no purchase" + (f" of “{what[:40]}”" if what else "") + " to take back.")
    line = lines[-1]
    if "dots" in line:
        # A lower dot costs less than the one that would be lost.
        line = [one for one in purchases(who) if "dots" in one and one.get("trait") == line.get("trait")][-1]
    if line.get("session") != play.session:
        play.require_authority("refund what an earlier session bought")
    _take_back(play, who, line)
    who.put(("ledger", f"#{line['id']}"), None)
    spent = who.get("experience", "spent", default=0) + line["amount"]
    who.put(("experience", "spent"), spent or None)
    back = f"{-line['amount']} experience back · {unspent(who)} unspent"
    play.confide(who, f"{who} gives up {line.get('reason', 'a purchase')} · {back}")


@command("ledger", "List a character's experience, earned and spent", example="ledger NAME", group=EXPERIENCE)
def ledger(play: Play, who: Character | None = arg.character(default=None, own=True)) -> None:
    from gloaming.engine.table.views.ledger import ledger_of

    play.reply(ledger_of(who or play.who).text)
