"""An actor of Foundry's WoD20 system. Its Abilities are in groups, in one table, or among its items."""

from __future__ import annotations

from gloaming.engine.importers.foundry import body_of, system_id
from gloaming.engine.importers.values import Node
from gloaming.engine.importers.wod20_items import read_items
from gloaming.engine.importers.wod20_sheet import USUAL_GENERATION, Wod20Sheet, plain_label
from gloaming.engine.model import limits
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold, label_of
from gloaming.engine.sheet.tables import Tables

_SYSTEM_ID = "worldofdarkness"
_ABILITY_GROUPS = ("talent", "skill", "knowledge")
_LEVELS = ("bruised", "hurt", "injured", "wounded", "mauled", "crippled", "incapacitated")
_TEXTS = ("concept", "nature", "demeanor", "clan", "sire", "breed", "auspice", "tribe")
_THINNEST = 15
_RATINGS = {"path": "humanity", "conviction": "conscience", "instinct": "self_control"}


def recognises(actor: Node) -> bool:
    body = body_of(actor)
    if stated := system_id(actor):
        return stated == _SYSTEM_ID and ("attributes" in body or "health" in body)
    return "bruised" in body["health"] or "woundpenalty" in body["health"]["damage"]


def _advantages(actor: Node) -> dict[str, Node]:
    """Pools, Virtues and Renown by their folded ids. A later shape's copy replaces the one that it was made from."""
    body, found = body_of(actor), dict[str, Node]()
    tables = (body, body["virtues"], body["advantages"], body["advantages"]["virtues"], body["renown"])
    for key, node in (entry for table in tables for entry in table.entries()):
        if "permanent" in node or "temporary" in node or ("value" in node and "roll" in node):
            if fold(key) in found:
                found[fold(key)].skip()
            found[fold(key)] = node
    for item in actor["items"].items():
        if item["type"].word == "Advantage":
            found[fold(body_of(item)["id"].word or item["name"].word)] = body_of(item)
    return found


def _kind(actor: Node, advantages: dict[str, Node], kinds: tuple[str, ...]) -> str:
    settings = body_of(actor)["settings"]
    stated = settings["splat"] if actor["type"].word == "PC" else actor["type"]
    kind = fold(plain_label(stated.word)).replace("changingbreed", "werewolf")
    if fold(plain_label(settings["variant"].word)) == "ghoul":
        settings["variant"].take()
        stated.skip()
        return "ghoul"
    if kind in kinds:
        stated.take()
        return kind
    if kind:
        stated.leave(f"The type {plain_label(stated.word)}, which is read as a mortal")
        return "mortal"
    held = {key for key, node in advantages.items() if node["permanent"] or node["temporary"]}
    if held & {"rage", "gnosis"}:
        return "werewolf"
    return "vampire" if "bloodpool" in held else "mortal"


def _read_traits(sheet: Wod20Sheet, body: Node) -> None:
    for name, trait in body["attributes"].entries():
        if key := sheet.trait("attributes", name, trait.inner("value")):
            sheet.specialties(key, trait)
        elif trait["isvisible"].value is False:
            # Every actor has the Attributes of the fifth edition too.
            trait.skip()
    for name, node in body["abilities"].entries():
        is_group = name in _ABILITY_GROUPS and isinstance(node.value, dict)
        for key, trait in node.entries() if is_group else [(name, node)]:
            sheet.ability(key, trait)


def _read_blood(sheet: Wod20Sheet, pool: Node) -> None:
    sheet.number("blood", pool["temporary"])
    for key, part, unset in (("blood_maximum", "max", 10), ("blood_per_turn", "perturn", 1)):
        if sheet.field(key) and pool[part].figure != unset:
            sheet.stated[key] = pool[part].number(high=limits.TRACK)


def _read_name_of(sheet: Wod20Sheet, key: str, advantage: Node) -> None:
    """What the actor calls a rating: its Path, or Conviction and Instinct, which are known names already."""
    node = advantage["custom"] or advantage["label"]
    name, field = plain_label(node.word), sheet.schema.fields[key]
    if fold(name) in ("", "path", fold(key)):
        return
    if key == "humanity" and sheet.field("path"):
        sheet.text("path", node, name)
    elif fold(name) not in field.aliases:
        node.leave(f"{field.label} stands for {name}")


def _read_advantage(sheet: Wod20Sheet, name: str, advantage: Node) -> bool:
    """Whether the sheet has such a rating."""
    if name == "bloodpool":
        _read_blood(sheet, advantage)
        return bool(sheet.field("blood"))
    field, dots = sheet.field(_RATINGS.get(name, name)), advantage["permanent"] or advantage["value"]
    if field is None or field.style != "dots" or field.section in ("attributes", "skills", "disciplines"):
        return False
    if advantage["permanent"]:
        advantage["value"].skip()
    # Every actor carries every game line's pools, so a 0 means that this one is not in use.
    if dots:
        sheet.number(field.key, dots)
        sheet.number(f"{field.key}_points", advantage["temporary"])
        _read_name_of(sheet, field.key, advantage)
    return True


def _read_advantages(sheet: Wod20Sheet, actor: Node, advantages: dict[str, Node]) -> None:
    placed = {node.address for name, node in advantages.items() if _read_advantage(sheet, name, node)}
    for item in actor["items"].items():
        if item["type"].word == "Advantage" and body_of(item).address in placed:
            for node in (item["name"], item["type"], body_of(item)["id"]):
                node.skip()
            sheet.note(plain_label(item["name"].word), body_of(item)["description"].prose())
    sheet.number("rank", body_of(actor)["renown"]["rank"], zero_is_unset=True)


def _read_health(sheet: Wod20Sheet, health: Node) -> None:
    """A level's `total` is its `value` with the bonuses of the actor's items."""
    sheet.marks("health", {kind: health["damage"][kind] for kind in sheet.schema.health.types})
    boxes = {}
    for level in _LEVELS:
        if health[level]["total"]:
            health[level]["value"].skip()
        boxes[level] = (health[level]["total"] or health[level]["value"]).number(1, high=14)
    sheet.stated["health"] = sum(boxes.values())
    if odd := [f"{number} {label_of(level)}" for level, number in list(boxes.items())[1:] if number != 1]:
        sheet.remarks.append(f"The file has {', '.join(odd)}. Here a track grows and shrinks at its Bruised end.")


def _biography(body: Node) -> dict[str, Node]:
    """Its values by key, wherever this shape keeps them. A name of the player's own replaces one from a list."""
    found = dict(body.entries()) | dict(body["bio"].entries())
    for key, field in body["bio"]["splatfields"].entries():
        found[key] = field.inner("value")
    for key, custom in body["custom"].entries():
        if custom and key in _TEXTS:
            found.get(key, custom).skip()
            found[key] = custom
    return found


def _read_biography(sheet: Wod20Sheet, body: Node, known: Doc) -> None:
    bio, blank = _biography(body), Node(None)
    for key, source in (*zip(_TEXTS, _TEXTS, strict=True), ("pack", "packname")):
        node = bio.get(source, blank)
        sheet.text(key, node, known["names"].get(node.word) or plain_label(node.word))
    sheet.number("generation", bio.get("generation", blank))
    if field := sheet.field("generation"):
        stated = sheet.doc.get("generation", USUAL_GENERATION)
        if lowered := bio.get("generationmod", blank).number(low=stated - _THINNEST, high=stated - field.low):
            sheet.doc["generation"] = stated - lowered
    if (rank := bio.get("rank", blank)) and not sheet.rating("renown", "rank"):
        sheet.number("rank", rank)
    for key, heading in known["notes"].items():
        sheet.note(heading, bio.get(key, blank).inner("notes").prose())
    for money in (body["money"], body["gear"]["money"]):
        sums = [f"{node.text()} {key}" for key, node in money.entries() if node and node.word]
        sheet.note("Money", ", ".join(sums))
    for key, node in bio.items():
        if node.word.startswith("wod.") and node.address not in node.account.fates:
            node.leave(f"{label_of(key)}: {plain_label(node.word)}")


def _read_state(sheet: Wod20Sheet, body: Node, conditions: dict[str, str]) -> None:
    for form, shape in body["shapes"].entries():
        if shape["isactive"].flag() and not sheet.take_form(form):
            shape["isactive"].release()
    for key, name in conditions.items():
        if body["conditions"][key].flag():
            sheet.add("conditions", name)


def read(actor: Node, tables: Tables, known: Doc) -> Wod20Sheet:
    body, advantages = body_of(actor), _advantages(actor)
    kind = _kind(actor, advantages, tables.schema.kinds)
    sheet = Wod20Sheet(tables, actor["name"].text(), kind, known["synonyms"])
    if body is not actor and body["name"].word == actor["name"].word:
        body["name"].skip()
    _read_traits(sheet, body)
    _read_advantages(sheet, actor, advantages)
    _read_health(sheet, body["health"])
    _read_biography(sheet, body, known)
    _read_state(sheet, body, known["conditions"])
    read_items(sheet, actor["items"].items())
    return sheet
