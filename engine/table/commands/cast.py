"""Making, renaming, retiring and deleting characters."""

from __future__ import annotations

from gloaming.engine.model import limits
from gloaming.engine.model.documents import CHARACTERS, character_doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.events import Note
from gloaming.engine.model.seat import means_no_player
from gloaming.engine.model.text import fold, listed, with_article, words_of
from gloaming.engine.sheet.character import Character
from gloaming.engine.sheet.reading import nearest as nearest_word
from gloaming.engine.sheet.schema import Field
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework import prompts, turns
from gloaming.engine.systems.framework.cast import add_character, add_numbered, claim_name
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.commands.editing import set_field
from gloaming.engine.table.commands.items import add

CAST = "Characters"
_KINDS_ELSEWHERE = (
    *("vampire", "kindred", "ghoul", "mortal", "human", "werewolf", "garou", "kinfolk", "mage", "witch"),
    *("changeling", "fae", "hunter", "wraith", "ghost", "spirit", "demon", "mummy", "promethean", "animal"),
)
_RECIPE = "at random: "
_UNTIL_REVEALED = "hidden until revealed or in a fight"


def _capitalised(name: str) -> str:
    return " ".join(word[:1].upper() + word[1:] for word in name.split()) if name == name.lower() else name


def _other_kind(play: Play, name: str) -> str:
    """What to say if the name ends in a kind of character that this system does not have."""
    *rest, last = name.split()
    kinds = play.schema.kinds
    if not rest or not (last.lower() in _KINDS_ELSEWHERE or nearest_word(last, kinds)):
        return ""
    return f"“{last}” is no kind of character here, where there is {listed(kinds, 'or')}."


def _check_is_no_kind(play: Play, name: str) -> None:
    """In `Dante mage` the small letter shows that the last word is no surname."""
    if name[0].isupper() and name.split()[-1].islower() and (doubt := _other_kind(play, name)):
        raise Refusal(f"{doubt} If it is part of the name, put the name in quotes.")


def _lineages(play: Play) -> dict[str, Field]:
    """Each clan, tribe and the like, with the field that holds it."""
    return {name: field for field in reversed(play.schema.stocked_fields) for name in play.tables[field.stock].names}


@command(
    "create",
    "Make a character; one with no player is the Storyteller's",
    example="create Ada Quill player sam",
    group=CAST,
)
def create(
    play: Play,
    name: str = arg.name(check=_check_is_no_kind),
    kind: str | None = arg.choice(lambda play: play.schema.kinds, default=None, whole=True),
    seat: str = arg.name(default="", keyword="player"),
    lineage: str = arg.choice(_lineages, default=""),
) -> None:
    if not play.has_authority:
        if any(map(play.controls, play.party())) or seat.casefold() not in ("", play.seat.name.casefold()):
            play.require_authority("make another character")
        seat = play.seat.name
    seat = "" if means_no_player(seat) else seat
    field = _lineages(play).get(lineage)
    usual = field.kinds[0] if field and field.kinds else play.schema.kinds[0]
    who = add_character(play, {"name": _capitalised(name), "kind": kind or usual, "player": seat or None})
    play.tell(f"{who} joins the cast, " + (f"played by {seat}" if seat else _UNTIL_REVEALED))
    if field:
        set_field(play, [who], field.label, lineage)
    if kind is None and (doubt := _other_kind(play, name)):
        play.reply(f"{doubt} It was taken as part of the name, and {who} is {with_article(who.own_kind)}.")


def _weapons(play: Play) -> list[str]:
    return play.tables["weapons"].names


@command(
    "npc",
    "Make an opponent who rolls one pool for everything",
    example="npc bouncer 5",
    group=CAST,
    access="storyteller",
)
def npc(
    play: Play,
    name: str = arg.name(),
    pool: int = arg.number(low=1, high=40),
    kind: str = arg.choice(lambda play: play.schema.kinds, default=""),
    weapon: str = arg.choice(
        _weapons, default="", after=("with",), aliases=lambda play: play.tables["weapons"].spellings
    ),
) -> None:
    who = add_character(
        play, {"name": _capitalised(name), **play.system.opponent(pool), **({"kind": kind} if kind else {})}
    )
    play.tell(f"{who} joins the cast with a pool of {pool}, {_UNTIL_REVEALED}")
    if weapon:
        add(play, who, "weapon", weapon)


def _templates(play: Play) -> list[str]:
    sheets = (play.state[doc] for doc in sorted(play.state) if doc.startswith(CHARACTERS))
    opponents = [sheet["name"] for sheet in sheets if not (sheet.get("player") or sheet.get("retired"))]
    return [*opponents, *play.tables["templates"].names]


def _recipes(play: Play) -> dict[str, str]:
    """A word that begins the name of a template or an opponent goes on meaning that one."""
    words = " ".join(["", *(word for name in _templates(play) for word in (fold(name), *words_of(name)))])
    recipes = play.system.recipes(play.tables)
    taken = {first for first in {words_of(one)[0] for one in recipes} if f" {first}" in words}
    return {typed: _RECIPE + recipe for typed, recipe in recipes.items() if words_of(typed)[0] not in taken}


@command(
    "spawn",
    "Make numbered opponents from a template or from another opponent, or a whole character at random",
    example="spawn 4 TEMPLATE",
    group=CAST,
    access="storyteller",
)
def spawn(
    play: Play,
    number: int = arg.number(default=1, low=1, high=limits.TARGETS),
    template: str = arg.choice(_templates, aliases=_recipes),
) -> None:
    if template.startswith(_RECIPE) and template not in _templates(play):
        made = [play.system.made_at_random(play, template.removeprefix(_RECIPE)) for _ in range(number)]
        play.tell(f"New in the cast, {_UNTIL_REVEALED}: {listed(map(str, made))}")
        return
    model = play.tables["templates"].find(template) or next(w.sheet for w in play.cast() if w.sheet["name"] == template)
    fresh = {key: value for key, value in model.items() if key not in ("about", "hidden", "conditions", "memory")}
    for key, spec in play.schema.tracks.items():
        fresh[key] = {part: value for part, value in model.get(key, {}).items() if part not in spec.types}
    stem = "".join(word[:1].upper() + word[1:] for word in template.split()).rstrip("0123456789")
    made = add_numbered(play, fresh, stem, number)
    play.tell(f"New in the cast, {_UNTIL_REVEALED}: {listed(map(str, made))}")


@command(
    "guide",
    "List the steps of making a character and what is left in each, or one step's choices with their lines",
    example="guide NAME",
    group=CAST,
)
def guide(play: Play, who: Character = arg.character(own=True), step: str = arg.text(default="")) -> None:
    from gloaming.engine.table.views.creation_text import guide_text

    play.reply(guide_text(play, who, step))


@command("rename", "Give a character another name", example="rename NAME Ada Quill", group=CAST)
def rename(play: Play, who: Character = arg.character(own=True), name: str = arg.text()) -> None:
    name = _capitalised(name.removeprefix("to ").strip('"“” '))
    claim_name(play, name, claimant=who)
    old = who.name
    who.put(("name",), name)
    play.record(Note(f"{old} is now {who}", f"{old} is now {who}", about=(who.id,)))


def _withdraw(play: Play, who: Character) -> None:
    turns.leave_fight(play, who)
    for prompt in prompts.open_prompts(play):
        if prompts.involves(play, prompt, who):
            prompts.drop_prompt(play, prompt)


@command("retire", "Put characters away, keeping their sheets", group=CAST)
def retire(play: Play, who: list[Character] = arg.characters(own=True)) -> None:
    for one in who:
        play.tell(f"{one} is retired")
        _withdraw(play, one)
        one.put(("retired",), True)


@command("restore", "Bring back retired characters", group=CAST, access="storyteller")
def restore(play: Play, who: list[Character] = arg.characters()) -> None:
    for one in who:
        if not one.retired:
            raise Refusal(f"{one} is not retired.")
        one.put(("retired",), None)
        play.tell(f"{one} returns")


@command("delete", "Delete characters and their files; undo brings them back", group=CAST, access="storyteller")
def delete(play: Play, who: list[Character] = arg.characters()) -> None:
    for one in who:
        play.tell(f"{one} is deleted")
        _withdraw(play, one)
    for one in who:
        play.put(character_doc(one.id), (), None)
