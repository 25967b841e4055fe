"""The smallest rule system, for testing what all systems share: d6s, and a 4 or more is a success."""

from pathlib import Path

from gloaming.engine.dice.odds import binomial, tally
from gloaming.engine.dice.request import RollOption
from gloaming.engine.effects.harm import Hit
from gloaming.engine.model.rolls import Die, Roll, Term
from gloaming.engine.sheet.schema import (
    GEAR,
    MERITS,
    POWERS,
    Block,
    Field,
    ListSpec,
    Schema,
    TrackSpec,
    block,
    traits,
)
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.currencies import Currency
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.fight_rules import FightRules
from gloaming.engine.systems.framework.hits import land
from gloaming.engine.systems.framework.powers import PowerRules
from gloaming.engine.systems.framework.prompts import await_answer
from gloaming.engine.systems.framework.system import System
from support import Game

ATTRIBUTES = traits("attributes", "physical", "Strength, Stamina, Dexterity", default=1)
SKILLS = traits("skills", "physical", "Brawl, Animal Ken, Self-Control, Streetwise, Edge")

CONDITIONS = """
conditions = [
  { name = "Stunned", prevents = ["action"], until = "turn" },
  { name = "Bleeding", damage = 1 },
  { name = "Pinned", modifiers = [{ on = "all", dice = -2 }] },
  { name = "Ready", modifiers = [{ on = "brawl", dice = 1 }], until = "roll" },
  { name = "Aiming", ended_by = ["attack"] },
]
templates = [{ name = "Thug", pool = 4 }]
"""


class ToyFight(FightRules):
    rolls_off = True

    def initiative(self, play, who):
        return play.throw(play.pool(who, "dexterity", label="Initiative")).successes

    def tiebreak(self, who):
        return who.rating("stamina")


@command(
    "attack",
    "Hit someone",
    actor=True,
    cost="action",
    key="a",
    kind="fight",
)
def attack(
    play, target=arg.character(), defence=arg.choice(("duck", "stand"), default=None, whole=True), mods=arg.mods()
):
    if defence is None and target.player:
        ways = {way: attack.by(play.who, target, way, mods) for way in ("duck", "stand")}
        await_answer(play, target, "defence", f"{play.who} attacks {target}", ways)
        return
    pool = play.pool(play.who, "strength + brawl", mods, label=f"attacks {target}", tags=["attack"], at=target)
    if defence == "duck":
        pool = pool.plus("Dexterity", -target.rating("dexterity"), target.id)
    roll = play.roll(pool)
    if roll.won:
        land(play, Hit(target, "light", [Term("blow", roll.margin + 1, trait=True)], play.who, roll))


class ToyPowers(PowerRules):
    currencies = {"blood": Currency("blood", "blood", ("vampire",))}  # noqa: RUF012


class Toy(System):
    key = "toy"
    schema = Schema(
        kinds=("mortal", "vampire"),
        fields=[*ATTRIBUTES, *SKILLS, Field("blood", "Blood", "boxes", high=5, kinds=("vampire",), in_cast=True)],
        tracks=[TrackSpec("health", "Health", ("light", "grave"), lambda who: who.rating("stamina") + 3)],
        lists=[
            ListSpec("weapons", "Weapons", "weapon", {"damage": 0, "pool": "", "loud": False}, wielded=True),
            POWERS,
            GEAR,
        ],
        sections=[MERITS],
        layout=[
            [block("Attributes", ATTRIBUTES), block("Skills", SKILLS), Block("State", ("health", "blood"))],
            [Block("Weapons", ("weapons",)), Block("Merits", ("merits",))],
        ],
    )
    outcomes = {"success": "good", "failure": "bad"}  # noqa: RUF012
    options = (RollOption("edge", "Nothing at all"), RollOption("9again", "Nothing either"))
    fight = ToyFight()
    example_rolls = ("5", "str+brawl")
    standing_answers = {"defence": ("duck", "stand")}  # noqa: RUF012

    @property
    def package(self):
        return Path(__file__).with_name("no-tables")

    def power_rules(self):
        return ToyPowers()

    def commands(self, tables):
        return [attack.command]

    def throw(self, pool, dice):
        faces = dice.roll(max(1, pool.total), 6)
        roll = self.counted(pool, sum(face >= 4 for face in faces) + pool.added_successes, ())
        return roll._replace(dice=tuple(Die(face, "hit" if face >= 4 else "miss") for face in faces))

    def counted(self, pool, successes, words):
        margin = successes - (pool.target or 1)
        return Roll(pool, (), successes, "success" if margin >= 0 else "failure", margin >= 0, margin)

    def odds(self, pool):
        rolls = ((self.counted(pool, n, ()), chance) for n, chance in enumerate(binomial(max(1, pool.total), 0.5)))
        return tally(((roll.successes, roll.outcome, roll.won, chance) for roll, chance in rolls), self.outcomes)


MARA = """
player = "sam"
attributes = { strength = 2, dexterity = 2, stamina = 2 }
skills = { brawl = 1, animal_ken = 3, self_control = 2, edge = 4 }
specialties = { brawl = ["Grappling"] }
"""


def toy_game(rules="", **sheets):
    """Mara is sam's and Ines is kit's. Rook is an opponent in plain sight, and Victor a hidden one."""
    cast = {
        "mara": MARA,
        "ines": 'player = "kit"',
        "rook": "hidden = false\nattributes = { dexterity = 3, strength = 2 }",
        "victor": "",
    }
    return Game(Toy(), chronicle=CONDITIONS, pack=rules, **{**cast, **sheets})
