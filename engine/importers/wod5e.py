"""An actor of Foundry's wod5e system, once called vtm5e: a whole export, or its `system` block alone."""

from __future__ import annotations

import re

from gloaming.engine.importers.foundry import body_of, system_id
from gloaming.engine.importers.sheet import NewSheet
from gloaming.engine.importers.v5_sheet import add_touchstone
from gloaming.engine.importers.values import Node
from gloaming.engine.importers.wod5e_items import RITES, read_bonuses, read_items
from gloaming.engine.model import limits
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import fold, label_of
from gloaming.engine.sheet.tables import Tables

_SYSTEM_IDS = ("wod5e", "vtm5e")
_GROUPS = ("physical", "social", "mental")
# As Progeny writes them for Foundry: Anna (Keep your word), Boris (Spare the young)
_TOUCHSTONE = r"([^(),]+)\(((?:[^()]|\([^()]*\))*)\)"


def recognises(actor: Node) -> bool:
    body = body_of(actor)
    if stated := system_id(actor):
        return stated in _SYSTEM_IDS and any(key in body for key in ("health", "skills", "attributes", "members"))
    has_traits = "skills" in body or "standarddicepools" in body
    return has_traits and any(key in body for key in ("hunger", "humanity", "headers"))


def _kind(actor: Node, body: Node, tables: Tables, refused: list[str]) -> str:
    stated = body["spcType"] if actor["type"].word == "spc" else actor["type"]
    if stated.word in refused:
        raise Refusal(f"That Foundry actor is a {stated.word}. A V5 chronicle takes vampires, ghouls and mortals.")
    if stated.word in tables.schema.kinds:
        return stated.text()
    has_disciplines = any(trait["value"] for _, trait in body["disciplines"].entries())
    return "mortal" if actor["type"].word == "spc" and not has_disciplines else "vampire"


def _read_pools(sheet: NewSheet, body: Node) -> None:
    """The physical pool is the opponent's one pool. Each other is an item that makes up the difference."""
    pools = {group: body["standarddicepools"][group].inner("value").number(high=100) for group in _GROUPS}
    usual = sheet.doc["pool"] = pools["physical"] or max(pools.values())
    exceptional = {}
    for name, pool in body["exceptionaldicepools"].entries():
        if (skill := sheet.field(name, "skills")) and (dice := pool.inner("value").number(high=100)):
            exceptional[skill] = dice
    unless = [f"not {skill.key}" for skill in exceptional]
    for group, dice in pools.items():
        if dice and dice != usual:
            effect = {"on": group, "dice": dice - usual, "group": "standard pool", "when": unless}
            sheet.add("gear", f"{label_of(group)} pool", note=f"{dice} dice", effects=[effect])
    for skill, dice in exceptional.items():
        effects = [{"on": skill.key, "dice": dice - usual, "group": "exceptional pool"}] if dice != usual else []
        sheet.add("gear", f"{skill.label} pool", note=f"{dice} dice", effects=effects)
    # Such an actor's own sheet shows none of these, and never rolls them.
    for key in ("attributes", "abilities", "skills"):
        body[key].skip()


def _read_traits(sheet: NewSheet, body: Node) -> None:
    """Before version 5 the Attributes were `abilities`, and an actor from then may still have its old copy."""
    old, new = body["abilities"], body["attributes"]
    is_old = bool(old) and not any((trait.inner("value").figure or 0) > 1 for _, trait in new.entries())
    used, unused = (old, new) if is_old else (new, old)
    unused.skip()
    for name, trait in used.entries():
        sheet.trait("attributes", name, trait.inner("value"))
    for name, trait in body["skills"].entries():
        if not (key := sheet.trait("skills", name, trait.inner("value"))):
            continue
        sheet.note(label_of(key), trait["description"].prose())
        for bonus in trait["bonuses"].items():
            if fold(bonus["source"].word):
                sheet.specialty(key, bonus["source"].text())
                if (dice := bonus["value"]).figure not in (None, 1):
                    dice.leave(f"The specialty {bonus['source'].word} gives {dice.figure} dice in the file, and here 1")


def _read_disciplines(sheet: NewSheet, body: Node) -> None:
    for name, trait in body["disciplines"].entries():
        dots = trait.inner("value")
        if name in RITES:
            dots.skip()
        elif dots and sheet.open_key("disciplines", name) and (rating := dots.number(high=10)):
            key = sheet.rate("disciplines", name, rating)
            sheet.note(label_of(key), trait["description"].prose())


def _read_state(sheet: NewSheet, body: Node) -> None:
    numbers = {
        "hunger": body["hunger"].inner("value"),
        "humanity": body["humanity"].inner("value"),
        "blood_potency": body["blood"]["potency"],
    }
    for key, node in numbers.items():
        sheet.number(key, node)
    sheet.number("stains", body["humanity"]["stains"], zero_is_unset=True)
    for node in (body["blood"]["generation"], body["headers"]["generation"], body["generation"].inner("value")):
        if "generation" not in sheet.doc:
            sheet.number("generation", node)
        elif node.figure == sheet.doc["generation"]:
            node.skip()
    for key, track in sheet.schema.tracks.items():
        sheet.marks(key, {kind: body[key][kind] for kind in track.types})
        boxes = body[key]["max"].number(high=limits.TRACK)
        if "pool" in sheet.doc and boxes:
            sheet.doc[key]["boxes"] = boxes
        else:
            sheet.stated[key] = boxes


def _read_experience(sheet: NewSheet, body: Node) -> None:
    """`exp` is what the actor began with, and the list has each award and purchase since."""
    entries = [(entry, entry["value"].number(low=-limits.NUMBER)) for entry in body["experiences"].items()]
    began, left = body["exp"]["max"].number(), body["exp"]["value"].number(low=-limits.NUMBER)
    earned = max(began, left) + sum(amount for _, amount in entries if amount > 0)
    sheet.experience(earned, earned - left - sum(amount for _, amount in entries))
    sheet.doc["ledger"] = [
        {"id": number, "amount": amount, "reason": entry["name"].text() or None}
        for number, (entry, amount) in enumerate((pair for pair in entries if pair[1]), 1)
    ]


def _read_touchstones(sheet: NewSheet, node: Node) -> None:
    for line in node.prose().splitlines():
        line = line.removeprefix("- ")
        is_paired = len(line) <= limits.LINE and re.fullmatch(rf"(?:{_TOUCHSTONE}[,;]?\s*)+", line)
        for name, conviction in re.findall(_TOUCHSTONE, line) if is_paired else [(line, "")]:
            if len(name) > limits.NAME or not add_touchstone(sheet, name.strip(" ;"), conviction.strip()):
                sheet.note("Touchstone", f"{name.strip()} ({conviction})" if conviction else name)


def _read_texts(sheet: NewSheet, body: Node, notes: dict[str, str]) -> None:
    headers = body["headers"]
    for key in ("concept", "ambition", "desire", "sire", "domitor"):
        sheet.text(key, headers[key])
    # Before version 5 these were texts, not items.
    for key, name in (("clan", "clan"), ("predator_type", "predator"), ("bane", "bane")):
        for node in (headers[name], body[name].inner("value")):
            if node and fold(node.word) == fold(sheet.doc.get(key, "")):
                node.skip()
            else:
                sheet.text(key, node)
    _read_touchstones(sheet, headers["touchstones"])
    for path, heading in notes.items():
        node = body
        for step in path.split("."):
            node = node[step]
        sheet.note(heading, node.prose())


def read(actor: Node, tables: Tables, known: Doc) -> NewSheet:
    body = body_of(actor)
    sheet = NewSheet(tables, actor["name"].text(), _kind(actor, body, tables, known["refused"]), known["synonyms"])
    has_pools = any(pool.inner("value") for _, pool in body["standarddicepools"].entries())
    if has_pools and (actor["type"].word == "spc" or not (body["attributes"] or body["abilities"])):
        _read_pools(sheet, body)
    else:
        _read_traits(sheet, body)
    _read_disciplines(sheet, body)
    _read_state(sheet, body)
    _read_experience(sheet, body)
    # Foundry gathers these from the items, so they count only in a block that comes without its items.
    gathered = [power for _, trait in body["disciplines"].entries() for power in trait["powers"].items()]
    if actor["items"]:
        for node in (*gathered, body["bonuses"]):
            node.skip()
    else:
        read_bonuses(sheet, body["bonuses"], "Bonuses")
    read_items(sheet, actor["items"].items() or gathered)
    _read_texts(sheet, body, known["notes"])
    return sheet
