"""What a drink does: to Hunger, to the victim, and to whoever has a bane or a flaw that bears on it."""

from __future__ import annotations

from gloaming.engine.effects.flags import grants
from gloaming.engine.effects.sources import effects_borne_by
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import key_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.conditions import inflict
from gloaming.engine.systems.framework.harm import harm
from gloaming.engine.systems.framework.hits import hit_of, land, unprotected
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import ask
from gloaming.engine.systems.framework.triggers import moment_comes
from gloaming.engine.systems.v5 import bonds
from gloaming.engine.systems.v5.health import AGGRAVATED, DAMAGE, SUPERFICIAL, is_spent
from gloaming.engine.systems.v5.morality import stain
from gloaming.engine.systems.v5.sheet import potency_row

HUMAN, ANIMAL, STORED = "human", "animal", "bag"
_QUALITIES = ("unsuited", "excluded", "drugged")


def _qualities(play: Play) -> list[str]:
    """What a line may say of the blood: only those words that would make a difference to the drinker."""
    effects = [one.effect for one in effects_borne_by(play.actor).triggers] if play.actor else []
    asked = {test.word for effect in effects for predicate in effect.when for test in predicate.tests}
    return [word for word in _QUALITIES if word in asked]


QUALITY = arg.choice(_qualities, default="", whole=True)


def prey_of(drink: Doc) -> str:
    if drink["human"]:
        return HUMAN
    return ANIMAL if drink["animal"] else STORED


def _slaked(who: Character, drink: Doc) -> int:
    if drink["needs"] and not grants(who, drink["needs"]):
        return 0
    if drink["human"]:
        return int(max(0, drink["slakes"] - who.value("less_slaked")))
    if drink["animal"]:
        usual = potency_row(who.tables, who.value("animal_potency"))["animal_percent"]
        return int((drink["slakes"] + who.value("animal_slakes")) * who.changed("animal_percent", usual) // 100)
    return int(drink["slakes"] * who.value("animal_percent") // 100)


def _hunger_after(who: Character, drink: Doc, gained: int, *, is_vitae: bool) -> int:
    hunger = who.base("hunger") + gained
    floor = max(0 if drink["kills"] else who.value("kill_below"), 0 if is_vitae else who.value("thirst"))
    return max(min(hunger, floor), hunger - _slaked(who, drink))


def _bleed(play: Play, victim: Character, drink: Doc) -> None:
    """No armour stops blood loss, and nothing at all lessens being drunk dry."""
    wounds = {kind: max(0, drink[kind]) for kind in DAMAGE}
    if grants(play.who, "cruel_bite", victim):
        wounds = {SUPERFICIAL: 0, AGGRAVATED: sum(wounds.values())}
    for kind, boxes in wounds.items():
        if boxes:
            land(play, hit_of(victim, boxes, kind, "blood_loss", cause="blood loss"), unprotected)
    if drink["kills"]:
        harm(play, victim, victim.track().boxes, AGGRAVATED, cause="blood loss")
    if is_spent(victim.track()):
        inflict(play, victim, "Drained", quiet=True)


def _tags_of(drink: Doc, *, is_vitae: bool) -> list[str]:
    tags = [key_of(drink["name"])]
    if is_vitae:
        tags.append("vitae")
    elif drink["human"]:
        tags.append(HUMAN)
    if "gulped" in drink:
        tags.append("gulped")
    return tags


def drink_down(
    play: Play, drink: Doc, victim: Character | None, slakes: int | None, *tags: str, gained: int = 0
) -> None:
    """A given number of `slakes` is the Storyteller's word, and Blood Potency does not change it."""
    who, before, is_vitae = play.who, play.who.base("hunger"), bool(victim and victim.is_vampire)
    left = _hunger_after(who, drink, gained, is_vitae=is_vitae) if slakes is None else before + gained - slakes
    after = who.set("hunger", left)
    feeds = f"{who} feeds on {victim}" if victim else f"{who} feeds"
    play.confide(who, f"{feeds} ({drink['name']}) · Hunger {before} to {after}", feeds, "good")
    if victim:
        _bleed(play, victim, drink)
    tags = (*filter(None, tags), *_tags_of(drink, is_vitae=is_vitae))
    amount = max(0, before + gained - after)
    moment_comes(play, who, "feeding", victim, tags=tags, amount=amount)
    if victim:
        moment_comes(play, victim, "fed_on", who, tags=tags, amount=amount)
    if victim and is_vitae and not drink["kills"]:
        bonds.deepen_bond(play, who, victim)
    if drink["kills"] and who.player:
        choices = {"one": stain.by(None, [who], 1), "two": stain.by(None, [who], 2), "none": None}
        ask(play, None, "stains", f"{who} has drunk someone dry. How many Stains?", choices)
