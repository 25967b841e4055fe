"""V20 behind the rule-system interface."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING

from gloaming.engine.dice.request import Request
from gloaming.engine.dice.source import Dice
from gloaming.engine.model.command import Command
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.gametime import Period
from gloaming.engine.model.rolls import Odds, Pool, Roll, Term, Tone
from gloaming.engine.model.task import Task
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.tables import Tables
from gloaming.engine.sheet.tracks import Track
from gloaming.engine.systems.framework.declaration import declared_in
from gloaming.engine.systems.framework.once import forget
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.system import CreationStep, System, Tie
from gloaming.engine.systems.v20 import dice as judging
from gloaming.engine.systems.v20 import health
from gloaming.engine.systems.v20.odds import odds as pool_odds
from gloaming.engine.systems.v20.odds import what_ifs
from gloaming.engine.systems.v20.options import HOUSE_RULES, OPTIONS, automatic_shortfall, finish_pool
from gloaming.engine.systems.v20.sheet import DEFENCES, PRICES, SCHEMA

if TYPE_CHECKING:
    from gloaming.engine.effects.harm import Hit
    from gloaming.engine.model.prompt import Question
    from gloaming.engine.systems.framework.fight_rules import FightRules
    from gloaming.engine.systems.framework.powers import PowerRules
    from gloaming.engine.systems.framework.timers import Timer

_SPENDS = r"^(?:spend|use|burn|pump|put)s?"
# Its one group is the number of points, if the line gives one.
_SOME = r"(?:(\d+) |an? |some |another )?(?:points? of )?"
_ONE = r"(?:1 |an? |some |another )?(?:points? of )?"
_BLOOD = r"(?:blood|vitae)(?: points?)?"
_ON_BLOOD = rf"{_SPENDS} {_SOME}{_BLOOD} (?:on|to|for|into|in)"
_WILLPOWER = r"(?:willpower|wp)(?: points?)?"
_ON_WILLPOWER = rf"{_SPENDS} {_ONE}{_WILLPOWER}"
_OWN = r"(?:(?:my|his|her|their|the) )?"
_ATTACKS = (
    r"(?:attack|hit|strike|swing|charge|shoot|fire|stab|slash|cut|chop|hack|bash|smash|punch|kick|bite|claw|rake|maul|"
    r"grapple|grab|clinch|tackle|disarm|stake)"
)
_ATTACKING = rf"{_ATTACKS}(?:e?s)?\b"
_OTHER_ACTION = r"(?:move|walk|aim|reload|feed|escape|shift|take cover|run(?! away| off))\b"
_TO_HEAL = r"(?:to|and|on|for) (?:heal|mend)(?:s|ing)?"
_ONE_LEVEL = r"(?:1 |one |an? )?(?:level of )?"
_HARM = r"(?: damage| wounds?| levels?)?$"
_BECOMING = r"(?:go|turn|become|take|assume|enter)(?:e?s)?(?: into| to)?"
_FORM = r"(?:the )?(homid|glabro|crinos|hispo|lupus)(?: form)?"
# Its groups are the number of points, if the line gives one, and what they are of.
_COUNTED = rf"{_SOME}(?:temporary )?(willpower|rage|gnosis)(?: points?)?"
_TAKING_COVER = r"^(?:i )?(?:take|get|duck|dive|find)s? (?:into |in |for |behind )?"
_WITH_DEXTERITY = r"(?:with|using) dex(?:terity)? ?(?:\+|and|plus) ?"
_DEFENDING = r"(dodge|block|parry)s?"
_WILL = r"^(?:i |he |she |they )?(?:will|i['’]ll|(?:i['’]m|is|am|are) going to|(?:intend|plan)s? to) (?:try to )?"
# What only a whole line can carry, and a line inside another cannot.
_WITHOUT_EXTRAS = r"(?!.*(?:#|\b(?:dice|got|secret)\b))"
# How a V20 table speaks. Each is tried, in this order, on a line that cannot be read as it stands.
_NOTATIONS = {
    r"\bparries$": "parry",
    # Blood, Rage and Willpower.
    rf"{_SPENDS} (\d+) {_BLOOD} (to \w+ {_OWN}\w+) by \1$": r"spend \1 blood \2",
    rf"{_ON_BLOOD} (?:(?:raise|boost|increase|pump|buff) (?:up )?)?{_OWN}(str\w*|dex\w*|sta\w*)": r"boost \2 \1",
    rf"{_SPENDS} (?:5 )?{_BLOOD} {_TO_HEAL} {_ONE_LEVEL}agg(?:ravated)?{_HARM}": "mend aggravated",
    rf"{_SPENDS} (\d+) {_BLOOD} {_TO_HEAL} \1(?: levels?)?(?: of)?( bashing| lethal)?{_HARM}": r"mend \1\2",
    rf"{_SPENDS} {_ONE}{_BLOOD} {_TO_HEAL} {_ONE_LEVEL}(bashing|lethal){_HARM}": r"mend 1 \1",
    rf"{_ON_BLOOD} (?:heal|mend)(?:ing)?(?: {_OWN}wounds?$)?": r"mend \1",
    r"^heals? (.*?) ?(?:with|using) (?:\w+ )?(?:blood|vitae)$": r"mend \1",
    r"^heals(?: (?:him|her)self)?$": "mend",
    # The command `heal` would take no blood.
    r"^i heal(?: myself)?(?=$| \d| bashing| lethal| agg)": "mend",
    rf"^(?:feed|drink)s? (?:on|from) (.+?) for (\d+)(?: points? of)?(?: {_BLOOD}| points?)?$": r"feed \2 from \1",
    rf"{_ON_BLOOD} (?:activate |use |power )?{_OWN}celerity": r"power celerity \1",
    rf"{_SPENDS} {_ONE}{_BLOOD} (?:on|to|for) (?:activate |use |power )?{_OWN}potence": "power potence",
    rf"{_SPENDS} {_ONE}{_BLOOD} (?:(?:to|and) (?:grow|sprout|extend|pop)s?|for|on) {_OWN}(claws)": r"grow \1",
    rf"{_SPENDS} {_ONE}{_BLOOD} to (?:activate|use|cast) ": "power ",
    rf"{_SPENDS} {_SOME}(?:rage|{_BLOOD}) (?:on|for|to get|to gain) (?:an? |\1 )?(?:extra )?actions?": r"hasten \1",
    rf"{_SPENDS} {_ONE}rage(?: point)? (?:to|and) (?:shift|change|transform)s? (.+)": r"shift \1 rage",
    rf"{_SPENDS} {_ONE}rage(?: point)? (?:to|and|for|on) (?:{_BECOMING} )?{_FORM}$": r"shift \1 rage",
    # Said in play, these mean the points. The permanent rating is spoken of in dots.
    rf"^(?:i )?(?:gain|get)s? (?:back )?{_COUNTED}(?: back)?$": r"regain \1 \2",
    rf"^(?:i )?loses? {_COUNTED}$": r"spend \1 \2",
    rf"{_ON_WILLPOWER} to ignore {_OWN}(?:wounds?|pain)(?: penalt\w+)?$": "endure",
    rf"{_ON_WILLPOWER} (?:to|and) (?:abort|switch)(?:e?s)? to (?:an? )?{_DEFENDING}$": r"\1 point",
    # This could be for a switch or for a success.
    r"^(?:skip|no|end)(?: the)? declar\w+$": "how declaring",
    rf"{_ON_WILLPOWER} to {_DEFENDING}$": "how willpower",
    rf"{_ON_WILLPOWER} (?:to|and|on|for) (?:an? |the )?({_ATTACKING}[^#]*)": r"\1 wp ",
    rf"^uses? {_ONE}{_WILLPOWER}$|{_ON_WILLPOWER} for an? (?:automatic |extra )?success$": "how willpower",
    rf"^(?:spend|burn)s? an? {_WILLPOWER}\b": "spend 1 willpower",
    r"^(?:spend|burn)s? an? (rage|gnosis)\b": r"spend 1 \1",
    # Declaring, and several actions in a turn.
    rf"{_WILL}{_WITHOUT_EXTRAS}({_ATTACKING} .+|{_OTHER_ACTION}.*)": r"intend \1",
    r"^runs?$|^runs? (?=(?:to|for|towards?|behind) )": "move ",
    rf"^(?:abort|switch)(?:e?s)? (?:{_OWN}action )?to (?:an? )?{_DEFENDING}": r"\1",
    rf"^splits? (?:{_OWN}(?:dice )?(?:pool|dice|actions?|turn)\b)? ?(?::|,|between|into|to|for)? ?"
    rf"(?={_ATTACKING}|attacking|dodg|block|parr|2 attacks|two attacks)": "multiple ",
    rf"^({_ATTACKING} .+?),? (?:and then|and|then) {_DEFENDING}$": r"\1 keeping \2",
    r"^(?:attacks|makes? (?:my|his|her|their|the) attacks?)$": "resolve",
    rf"{_TAKING_COVER}(?:light |some )?cover\b": "cover",
    rf"{_TAKING_COVER}(?:good|heavy) cover\b": "cover 2",
    # Blows.
    rf"^((?:i )?(?:shoot|fire)s? .+?) {_WITH_DEXTERITY}firearms\b": r"\1",
    rf"^((?:i )?(?:punch|kick|claw|bite)(?:e?s)? .+?) {_WITH_DEXTERITY}brawl\b": r"\1",
    rf"^((?:i )?(?:stab|slash)(?:e?s)? .+?) {_WITH_DEXTERITY}melee\b": r"\1",
    rf"^((?:i )?{_ATTACKING} .+?) {_WITH_DEXTERITY}(brawl|melee|firearms|athletics)\b": r"\1 with \2",
    r"^((?:i )?(?:grapple|grab|clinch|tackle)\w* .+?) (?:with|using) str(?:ength)? ?(?:\+|and|plus) ?brawl\b": r"\1",
    r"^throws? a (punch|kick) at ": r"\1 ",
    r"^(?:aim|go)(?:e?s)? for (?=.+['’]s )": "attack ",
    r"(?<=\w)['’]s (head|heart)\b": r" \1",
    r"(?<=\w)['’]s (?:left |right |sword |gun )?(?:arm|leg|hand|knee)s?\b": " limb",
    # What is rolled without asking.
    rf"^rolls? (?:for |to )?{_OWN}(soak|damage)$|^(soak)s?(?: it| that| the damage)?$": r"how \1\2",
    r"^(?:(?:everyone|everybody|all),? )?rolls? (?:for )?init(?:iative)?$": "how initiative",
}


class V20(System):
    """What the table asks of V20's rules. Each hook imports its module late, so that a quick roll loads little."""

    key = "v20"
    roll_words = MappingProxyType(
        {
            "": "die dice successes at secret difficulty",
            "damage": "levels",
            "soak": "soaked",
            "wp": "Willpower",
            "spec": "specialty",
            "auto": "automatic",
            "reflexive": "reflexive",
            "many_traits": "a pool usually has two traits at most",
            "ten_point": "a point trait usually rolls alone",
        }
    )
    notations = MappingProxyType(_NOTATIONS)
    schema = SCHEMA
    outcomes = judging.OUTCOMES
    notable = (judging.BOTCH,)
    turning_points = ("Frenzy", "Red Fear", "Thrall of the Wyrm")
    options = OPTIONS
    own_house_rules = HOUSE_RULES
    price_table = PRICES
    specialty_dice = 0
    standing_answers = MappingProxyType({"defence": (*DEFENCES, "none"), "waking": ("pay", "skip")})
    table_keys = MappingProxyType({"moon": ""})
    timed_keys = System.timed_keys | {"standing"}
    example_rolls = ("7 diff 6", "dex+brawl diff 7")

    throw = staticmethod(judging.throw)
    counted = staticmethod(judging.already_counted)
    odds = staticmethod(pool_odds)
    describe_pool = staticmethod(judging.describe_pool)
    describe_roll = staticmethod(judging.describe_roll)
    can_worsen = staticmethod(health.can_worsen)

    @cached_property
    def fight(self) -> FightRules:  # type: ignore[override]
        from gloaming.engine.systems.v20 import rounds

        return rounds.V20Fight()

    def tables(self, *layers: Doc) -> Tables:
        if any(PRICES in layer for layer in layers):
            from gloaming.engine.systems.v20 import growth

            stock = super().tables()[PRICES]
            layers = tuple({**layer, PRICES: list(growth.priced(stock, layer.get(PRICES, [])))} for layer in layers)
        return super().tables(*layers)

    def power_rules(self) -> PowerRules:
        from gloaming.engine.systems.v20 import powers

        return powers.V20Powers()

    def commands(self, tables: Tables) -> Iterable[Command]:
        from gloaming.engine.systems.v20 import (
            attacks,
            blood,
            bonds,
            clans,
            damage,
            declaring,
            defence,
            extended,
            extra_actions,
            feeding,
            frenzy,
            grapples,
            guns,
            healing,
            manoeuvre_commands,
            morality,
            nights,
            power_commands,
            reminders,
            retrying,
            spending,
            split_rolls,
            torpor,
            werewolves,
            willpower,
        )

        return [
            *declared_in(retrying, split_rolls, extended, attacks),
            *manoeuvre_commands.COMMANDS,
            *declared_in(grapples, guns, defence, declaring, reminders, damage, spending, willpower),
            power_commands.POWER,
            power_commands.resist.command,
            *declared_in(extra_actions, healing, blood, feeding, nights, bonds, torpor),
            *declared_in(frenzy, morality, clans, werewolves),
        ]

    def tags_of(self, play: Play, who: Character, pool: Pool, request: Request) -> Iterable[str]:
        from gloaming.engine.systems.v20 import pools

        return pools.tags_of(who, pool, request)

    def finish_pool(self, play: Play, who: Character | None, pool: Pool, request: Request) -> Pool:
        pool = pool.harder("trying again", pool.option("failed"), role="retry")
        if who:
            from gloaming.engine.systems.v20 import pools

            pool = pools.from_sheet(play, who, pool, request)
        return finish_pool(play, who, pool)

    def what_ifs(self, pool: Pool, who: Character | None) -> dict[str, Odds]:
        return what_ifs(pool)

    def revised(self, roll: Roll, pool: Pool, dice: Dice) -> Roll:
        if shortfall := automatic_shortfall(pool):
            raise Refusal(shortfall)
        if not roll.dice and roll.entered and roll.outcome == judging.BOTCH:
            return self.counted(pool, 0, [judging.BOTCH])
        return super().revised(roll, pool, dice)

    def roll(self, play: Play, pool: Pool, rival: Pool | None) -> Roll:
        if (who := play.find(pool.who_id)) is None:
            return play.throw(pool)
        from gloaming.engine.systems.v20 import frenzy, pools

        if pools.PAID not in pool.tags:
            pools.pay_for(play, who, pool)
        roll = play.throw(pool)
        # A player who calls for another's Rage in a contest must not be able to start their frenzy.
        if play.controls(who) and pools.RAGE_ROLL in pool.tags:
            frenzy.rage_rolled(play, who, roll)
        return roll

    def tone(self, roll: Roll) -> Tone:
        return "plain" if roll.pool.kind else super().tone(roll)

    def contest(self, play: Play, mine: Pool, theirs: Pool) -> tuple[Roll, Roll]:
        from gloaming.engine.systems.v20 import opposed

        return opposed.contest(play, mine, theirs)

    def teamwork(self, play: Play, team: list[Character], request: Request) -> None:
        from gloaming.engine.systems.v20 import teamwork

        teamwork.teamwork(play, team, request)

    def task_rolled(self, play: Play, task: Task, roll: Roll, rival: Roll | None) -> Task:
        from gloaming.engine.systems.v20 import extended

        return extended.task_rolled(play, task, roll, rival)

    def protection(self, play: Play, hit: Hit, amount: int, kind: str) -> Sequence[Term]:
        from gloaming.engine.systems.v20 import damage

        return damage.soaked(play, hit, amount, kind)

    def harmed(self, play: Play, who: Character, track: str, before: Track, kind: str, amount: int) -> None:
        from gloaming.engine.systems.v20 import damage

        if track == health.HEALTH.key:
            damage.meet_fate(play, who, before, kind, amount)

    def ties(self, play: Play) -> Iterable[Tie]:
        from gloaming.engine.systems.v20 import bonds

        return bonds.ties(play)

    def sheet_extras(self, play: Play, who: Character) -> Mapping[str, str]:
        from gloaming.engine.systems.v20 import sheet_extras

        return sheet_extras.sheet_extras(play, who)

    def spreads(self, who: Character) -> list[CreationStep]:
        from gloaming.engine.systems.v20 import growth

        return growth.spreads(who.unaffected())

    def xp_item_cost(self, who: Character, kind: str, item: Doc) -> int | None:
        from gloaming.engine.systems.v20 import growth

        return growth.gift_cost(who, item) if kind == "gifts" else super().xp_item_cost(who, kind, item)

    def period_ends(self, play: Play, period: Period) -> None:
        from gloaming.engine.systems.v20 import blood, frenzy, guns

        if period == "scene":
            blood.end_boosts(play)
            forget(play, *frenzy.STRUGGLES, health.BEFORE_THE_BLOW, guns.FIRED, guns.RELOADING)

    def timers(self, play: Play, who: Character) -> Iterable[Timer]:
        from gloaming.engine.systems.v20 import healing, nights, torpor

        return (*healing.timers(play, who), *nights.timers(play, who), *torpor.timers(play, who))

    def waking(self, who: Character, nights: int) -> Question | None:
        from gloaming.engine.systems.v20.nights import waking

        return waking(who, nights)
