"""Rules for what is said in a fight: whose turn it is, whom `him` means, and a blow with a weapon or a power."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.dice.vocabulary import vocabulary_of
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import words_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.weapons import DRAWN, carried, granted_weapons, name_in_hand, row_name
from gloaming.engine.table.natural import phrases
from gloaming.engine.table.natural.stuck import Rewording, Stuck
from gloaming.engine.table.views.sheet import quoted

_PRONOUNS = ("him", "her", "them", "it")
_AFTER_THE_MEANS = ("to", "and", ",", "on", "against")
_MOST_IN_A_FIRST_FIGHT = 8
# Elsewhere, the number after `mend` is what it costs.
_COUNTS_OF_WOUNDS = ("boxes", "levels")
_ENTRIES_REMEMBERED = 40


class CannotBeMeant(Refusal):
    """Ends the search for a rewording: the verb is understood, and no other reading would be what was said."""


def _weapons_of(who: Character) -> list[str]:
    """An opponent may have drawn one that is not on the sheet."""
    if "weapons" not in who.schema.lists:
        return []
    drawn = [] if who.player else [who.recall(DRAWN, "")]
    return list(filter(None, dict.fromkeys([*carried(who), *granted_weapons(who), *drawn])))


def _weapon_for(who: Character, words: list[str], keys: list[str]) -> str:
    held = _weapons_of(who)
    for name in [name_in_hand(who, held), *held] if held else ():
        weapon = who.item("weapons", name) or {}
        if set(words) & {*words_of(name), *words_of(row_name(who, name))} or any(map(weapon.get, keys)):
            return name
    return ""


def _as_one(name: str) -> str:
    return name if name.isalpha() else quoted(name)


def _names_a_weapon(stuck: Stuck, who: Character, start: int) -> bool:
    """Whether a `with` further on brings one, and not a power or an option."""
    for place in range(start, stuck.end):
        if stuck.word(place) in ("with", "using"):
            first = stuck.after_fillers(place + 1)
            power = stuck.meaning(stuck.choices_of("power"), first)
            weapon = stuck.meaning(vocabulary_of(_weapons_of(who)), first)
            return bool(weapon) or not (power or stuck.is_option(first) or stuck.is_trait(first, whole=True))
    return False


def weapons_verb(stuck: Stuck) -> Iterator[Rewording]:
    """`shoot bob` is an attack with a gun that is at hand, and `knife bob` one with the knife."""
    who, start = stuck.actor, stuck.body
    if not (who and stuck.play.controls(who)) or (stuck.command and not stuck.is_roll):
        return
    if found := stuck.meaning(phrases.BLOWS, start):
        blow, end = found
        if _names_a_weapon(stuck, who, end):
            yield stuck.replaced(start, end, "attack")
            return
        held = _weapon_for(who, blow.get("words", []), blow.get("keys", []))
        weapons = [held] if held else blow.get("bare", [])
        if not weapons:
            raise CannotBeMeant(f"{who} has nothing to {stuck.text(start, end).lower()} with.")
    elif named := stuck.meaning(vocabulary_of(_weapons_of(who)), start):
        weapons, end = [named[0]], named[1]
    else:
        return
    yield from (stuck.replaced(start, end, f"attack with {_as_one(weapon)}") for weapon in weapons)


def means_first(stuck: Stuck) -> Iterator[Rewording]:
    """`use prowess to punch bob` and `surge and attack bob` name the means before the deed."""
    start = stuck.body
    if stuck.word(start) in ("use", "spend", "burn", "with", "using"):
        start = stuck.after_fillers(start + 1)
    join = next((place for place in range(start + 1, stuck.end) if stuck.tokens[place].text in _AFTER_THE_MEANS), 0)
    if not join or stuck.actor is None:
        return
    means = stuck.text(start, join).removeprefix("1 ")
    is_option = stuck.is_option(stuck.after_fillers(join - 1)) or stuck.is_option(start)
    is_weapon = stuck.meaning(vocabulary_of(_weapons_of(stuck.actor)), start)
    if stuck.word(join) in ("on", "against"):
        if is_weapon and start > stuck.body:
            yield stuck.replaced(stuck.body, stuck.end, "attack", stuck.text(join + 1, stuck.end), "with", means)
    elif is_option or is_weapon:
        yield stuck.replaced(stuck.body, stuck.end, stuck.text(join + 1, stuck.end), "with", means)
    elif stuck.word(join) == "to" and stuck.meaning(stuck.choices_of("power"), start):
        actor = stuck.text(0, stuck.body)
        yield [f"{actor} power {means}".strip(), f"{actor} {stuck.text(join + 1)}".strip()]


def power_with_a_deed(stuck: Stuck) -> Iterator[Rewording]:
    """`punch bob with prowess` uses the power first."""
    who, command = stuck.actor, stuck.command
    if not (who and command and command.actor) or command.name == "power":
        return
    for place in range(stuck.after_verb, stuck.end):
        is_means = stuck.word(place) in ("with", "using")
        power = stuck.meaning(stuck.choices_of("power"), stuck.after_fillers(place + 1)) if is_means else None
        if power is None:
            continue
        deed = stuck.replaced(place, power[1])
        if who.has(power[0]):
            yield deed
        else:
            yield [f"{stuck.text(0, stuck.body)} power {power[0]}".strip(), deed]


def _latest_foe(stuck: Stuck, who: Character, foes: list[Character]) -> Character | None:
    """Whom they last rolled against, or who last rolled against them."""
    by_id = {foe.id: foe for foe in foes}
    for entry in stuck.play.history.recent(_ENTRIES_REMEMBERED):
        for roll in entry.rolls:
            parties = {roll.pool.who_id, roll.pool.at}
            if who.id in parties and (others := parties & by_id.keys()) and entry.audience is None:
                return by_id[others.pop()]
    return None


def target_understood(stuck: Stuck) -> Iterator[Rewording]:
    """`hit him` and `attack again` mean the only foe, or else the latest. With neither word, only the only foe."""
    who, command, play = stuck.actor, stuck.command, stuck.play
    if not (who and command and command.actor and play.fight_of(who)) or any(stuck.names(stuck.body)):
        return
    if not any(param.kind == "character" and not param.keyword for param in command.params[:1]):
        return
    foes = [one for one in play.combatants() if one != who and play.can_see(one) and not one.is_helpless]
    foes = [one for one in foes if not (who.player and one.player)]
    place = stuck.stop
    is_said = stuck.word(place) in (*_PRONOUNS, "again")
    # While a name may be on its way, nothing is assumed.
    if not is_said and (not stuck.names_its_actor or stuck.line.endswith(" ") or place < stuck.end):
        return
    foe = foes[0] if len(foes) == 1 else None
    if is_said and foe is None:
        foe = _latest_foe(stuck, who, foes)
    if foe:
        yield stuck.replaced(place, place + 1 if is_said else place, stuck.handle_of(foe))


def healing_with_blood(stuck: Stuck) -> Iterator[Rewording]:
    """A vampire who `heals` pays for it. `heal` itself is the Storyteller's pen, and costs nothing."""
    who, start = stuck.actor, stuck.body
    is_said_of_them = stuck.word(start) == "heals" and stuck.names_its_actor and not any(stuck.names(start))
    mend = stuck.catalogue.by_name.get("mend")
    if not (who and is_said_of_them and who.is_vampire and mend):
        return
    counts_wounds = any(param.name in _COUNTS_OF_WOUNDS for param in mend.params)
    if not counts_wounds and any(map(stuck.is_number, range(start, stuck.end))):
        raise CannotBeMeant(f"To heal with blood, type: {mend.usage}. To correct the sheet for nothing: heal NAME 1")
    end = start + 2 if stuck.word(start + 1) in ("herself", "himself", "themselves") else start + 1
    yield stuck.replaced(start, end, "mend")


def whole_cast(stuck: Stuck) -> Iterator[Rewording]:
    """`everyone rolls initiative` starts a fight for a small cast, if it has no players to keep an opponent from."""
    words = {stuck.tokens[place].text for place in range(stuck.body, stuck.end)}
    asks_to_fight = words & {"fight", "fights", "combat", "initiative"} and words & {"all", "everyone", "everybody"}
    if not asks_to_fight or len(words - phrases.FILLERS - {"rolls", "for", "with", "start"}) != 2:
        return
    cast = [who for who in stuck.play.cast() if not who.retired] if stuck.play.seat.is_storyteller else []
    if stuck.play.fight:
        yield "initiative"
    elif len(cast) <= _MOST_IN_A_FIRST_FIGHT and not stuck.play.party():
        yield f"fight {', '.join(map(stuck.handle_of, cast))}"


def turn_said(stuck: Stuck) -> Iterator[Rewording]:
    """`bob's turn` passes the turn to him, `ann is done` ends hers, and `round 2` ends the first."""
    fight, who = stuck.play.fight, stuck.actor
    words = [stuck.tokens[place].text for place in range(stuck.body, stuck.end)]
    if fight is None:
        return
    if words[-2:] == ["round", str(fight.round + 1)] and set(words[:-2]) <= {"start", "begin", "on", "to", "next"}:
        yield "end round"
    if not (who and stuck.names_its_actor):
        return
    if words in (["turn"], ["is", "up"], ["is", "next"], ["goes"], ["goes", "next"], ["your", "turn"]):
        following = [who_id for who_id in fight.waiting if who_id != fight.current] or fight.order
        yield "next" if following[0] == who.id != fight.current else stuck.replaced(stuck.body, stuck.end, "act")
    elif words in (["is", "done"], ["is", "finished"]) and fight.current == who.id:
        yield "next"
