"""Which rows of the table of manoeuvres an attack uses, and what they make of its weapon and its pool."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from gloaming.engine.effects.flags import ignores
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.rolls import Pool, Term
from gloaming.engine.model.text import fold, key_of, sentence_case, with_article
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.v20.gear import pool_of, weapon_tags
from gloaming.engine.systems.v20.grips import is_at_mercy_of
from gloaming.engine.systems.v20.weapons import FIST, at_hand, lacks_in_this_form, weapon_named

MANOEUVRES = "manoeuvres"
MANOEUVRE, SPOT, SIDE, RANGE = "manoeuvre", "spot", "side", "range"
# The tag of an attack that allows no defence.
SURPRISE = "surprise"
_NEEDS = {"close": "fists or a melee weapon", "ranged": "a ranged weapon", "bursts": "an automatic weapon"}


class Blow(NamedTuple):
    """How one attack is made: its weapon, and the rows of its manoeuvre, spot, side and range, where it has them."""

    weapon: Doc
    rows: tuple[Doc, ...] = ()

    @property
    def tags(self) -> list[str]:
        tags = [*weapon_tags(self.weapon), *(key_of(row["name"]) for row in self.rows)]
        return [*tags, SURPRISE] if self.row_with("surprises") else tags

    @property
    def traits(self) -> str:
        row = self.row_with("pool")
        return row["pool"] if row else pool_of(self.weapon)

    @property
    def damage_terms(self) -> list[Term]:
        return [Term(row["name"].lower(), row["damage"]) for row in self.rows]

    def row_with(self, key: str) -> Doc | None:
        """The first of its rows that gives that key a value."""
        return next((row for row in self.rows if row[key]), None)

    def label(self, who: Character) -> str:
        """Anyone can see a manoeuvre, but an opponent's weapon is named only by the Storyteller."""
        names = [self.weapon["name"]] if who.player and not self.row_with("weapon") else []
        names += [row["name"] for row in self.rows if row["sort"] == MANOEUVRE]
        return ", ".join(names).lower()

    def applied_to(self, pool: Pool) -> Pool:
        for row in self.rows:
            name, role = row["name"].lower(), key_of(row["name"])
            pool = pool.plus(name, row["dice"], role=role).harder(name, row["difficulty"], role=role)
        return pool


def words_for(sort: str, *, but: str = "") -> Callable[[Play], list[str]]:
    """They are options only once the target is named, so that none is taken for the name of a character."""

    def words(play: Play) -> list[str]:
        rows = play.tables[MANOEUVRES].rows if "target" in play.args else []
        named = (word for row in rows if row["sort"] == sort for word in (row["name"], *row.get("aliases", ())))
        return [word.lower() for word in named if fold(word) != but]

    return words


def _suits(weapon: Doc, needs: str) -> bool:
    return not needs or needs in weapon_tags(weapon) or weapon.get(needs) is True


def _weapon_for(play: Play, who: Character, named: str, rows: list[Doc]) -> Doc:
    """With none named, it is the one in hand if that will do, and else the first at hand that will."""
    if own := next((row for row in rows if row["weapon"]), None):
        held = next((name for name in at_hand(who) if fold(own["weapon"]) in who.names_of(name)), "")
        if named and fold(own["weapon"]) not in who.names_of(named):
            blow = sentence_case(with_article(own["name"].lower()))
            raise Refusal(f"{blow} is not made with a weapon of your choice. Leave out: with")
        if not (held or play.has_authority):
            play.forbid(f"{who} cannot {own['name'].lower()}.")
        return weapon_named(who, named or held or own["weapon"])
    needs = [row["needs"] for row in rows]
    others = [] if named or not any(needs) else [FIST, *at_hand(who)]
    weapons = [weapon_named(who, name) for name in (named, *others)]
    return next((weapon for weapon in weapons if all(_suits(weapon, need) for need in needs)), weapons[0])


def _range_row(play: Play, weapon: Doc, yards: int) -> Doc:
    rows = [row for row in play.tables[MANOEUVRES].rows if row["sort"] == RANGE]
    reaches = sorted(((row["yards"] + row["ranges"] * weapon["yards"], row) for row in rows), key=lambda pair: pair[0])
    if not _suits(weapon, "ranged"):
        raise Refusal("A range takes a ranged weapon.")
    if row := next((row for reach, row in reaches if yards <= reach), None):
        return row
    if not weapon["yards"]:
        raise Refusal(f"{weapon['name']} has no range in yards. Say short range or long range.")
    play.forbid(f"{weapon['name']} reaches no farther than {reaches[-1][0]} yards.")
    return reaches[-1][1]


def _by_grip(play: Play, who: Character, target: Character, blow: Blow) -> Blow:
    """A manoeuvre that needs a grip comes by itself with its weapon. A beast can do without, and without its dice."""
    has_grip, named = is_at_mercy_of(target, who), blow.row_with("needs_grip")
    if named and not has_grip and who.is_vampire and not ignores(who, "grip"):
        play.forbid(f"{who} must first clinch, hold or tackle {target}.")
    elif named and not has_grip:
        return blow._replace(rows=tuple(row for row in blow.rows if row is not named))
    elif has_grip and all(row["sort"] != MANOEUVRE for row in blow.rows):
        names = who.names_of(blow.weapon["name"])
        fitting = (row for row in play.tables[MANOEUVRES].rows if row["needs_grip"] and fold(row["weapon"]) in names)
        return blow._replace(rows=(*fitting, *blow.rows))
    return blow


def blow_of(
    play: Play, who: Character, target: Character | None, weapon: str, words: Iterable[str], yards: int = 0
) -> Blow:
    rows = [play.tables[MANOEUVRES].row(word) for word in words if word]
    if len({row["sort"] for row in rows}) < len(rows) or (yards and any(row["sort"] == RANGE for row in rows)):
        raise Refusal("An attack has one manoeuvre, one spot to aim at, one side and one range.")
    arms = _weapon_for(play, who, weapon, rows)
    if target and lacks_in_this_form(who, arms):
        play.forbid(f"{who} has no {arms['name'].lower()} in this form. To change it: shift crinos")
    if yards:
        rows.append(_range_row(play, arms, yards))
    blow = Blow(arms, tuple(rows))
    for row in blow.rows:
        if not _suits(arms, row["needs"]):
            play.forbid(f"{row['name']} takes {_NEEDS.get(row['needs'], row['needs'])}.")
    spot = next((row for row in rows if row["sort"] == SPOT), None)
    if spot and (wide := blow.row_with("empties") or blow.row_with("harmless") or blow.row_with("disarms")):
        play.forbid(f"{wide['name']} cannot be aimed at the {spot['name'].lower()}.")
    return _by_grip(play, who, target, blow) if target else blow
