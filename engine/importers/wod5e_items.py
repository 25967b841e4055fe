"""A Foundry wod5e actor's items. A reader returns whether the item had a place on the sheet."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from gloaming.engine.importers.foundry import body_of
from gloaming.engine.importers.sheet import NewSheet
from gloaming.engine.importers.v5_sheet import (
    ADVANTAGES,
    FLAWS,
    POWERS,
    RITUALS,
    defer_to_row,
    discipline_label,
    home_of,
    merit_label,
)
from gloaming.engine.importers.values import Node
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold, key_of

# Kept among the Disciplines, each with the one that it belongs to.
RITES = {"rituals": "sorcery", "ceremonies": "oblivion"}
_GROUPS = {"physical": "physical", "social": "social", "mental": "mental", "all": "roll"}
_WEAPON_POOLS = {"melee": "strength + melee", "ranged": "dexterity + firearms"}
_MOST_BONUSES = 20


def _selector(sheet: NewSheet, path: str) -> str:
    last = path.rpartition(".")[2].strip()
    return _GROUPS.get(last) or sheet.trait_key(last)


def _effect(sheet: NewSheet, bonus: Node) -> Doc | None:
    """One that Foundry applies only at times is offered. Its test has no match here, and is listed."""
    paths = bonus["paths"].items() if isinstance(bonus["paths"].value, list) else [bonus["paths"]]
    selectors = [_selector(sheet, part) for path in paths for part in path.word.split(",")]
    if not (selectors and all(selectors) and bonus["value"].figure):
        return None
    for path in paths:
        path.take()
    check = bonus["activeWhen"]["check"]
    if is_always := check.word in ("", "always") and not bonus["unless"]:
        bonus["activeWhen"].skip()
    effect = {"on": selectors, "dice": bonus["value"].number(low=-20, high=20)}
    if fold(bonus["source"].word):
        effect["name"] = bonus["source"].text()
    return effect if is_always else {**effect, "offered": True}


def read_bonuses(sheet: NewSheet, bonuses: Node, name: str, item: Doc | None = None, row: Doc | None = None) -> None:
    """A rating holds no effects, so with no `item` they go on gear of that name. A `row`'s own take their place."""
    if row and row.get("effects"):
        bonuses.skip()
    elif effects := list(filter(None, (_effect(sheet, bonus) for bonus in bonuses.items()[:_MOST_BONUSES]))):
        if holder := item or sheet.add("gear", name, note="a bonus to dice"):
            holder["effects"] = effects
        else:
            bonuses.release()


def _pool(sheet: NewSheet, body: Node, discipline: str = "") -> tuple[Node, str]:
    """Before version 5 a pool was two keys, in which `discipline` stood for the power's own."""
    paths = [part["path"] for part in body["dicepool"].items()]
    old = [body["dice1"], body["dice2"]]
    is_rolled = body["rollable"].value is not False
    names = [path.word.rpartition(".")[2] for path in paths] or [node.word for node in old if node and is_rolled]
    pool = sheet.pool([discipline if name == "discipline" else name for name in names])
    if paths or not is_rolled:
        for node in old:
            node.skip()
    if pool:
        for node in paths or old:
            node.take()
    return body["dicepool"] if paths else body["dice1"], pool


def _power(sheet: NewSheet, name: str, body: Node) -> bool:
    written = body["discipline"].text()
    discipline, usual = discipline_label(sheet, RITES.get(written, written)), RITUALS if written in RITES else POWERS
    name, row = sheet.linked(usual, name)
    if (item := sheet.add(home_of(row, usual), name)) is None:
        return False
    pool_node, pool = _pool(sheet, body, discipline)
    if row:
        for key in ("discipline", "level", "duration", "dice1", "dice2", "rouse"):
            body[key].skip()
        defer_to_row(row, name, pool_node, [pool] if pool else [], body["cost"])
    else:
        usual_cost = 1 if body["rouse"].flag() or usual == RITUALS else 0
        rouse = body["cost"].number(usual_cost, high=10)
        if body["cost"].figure is not None:
            body["rouse"].skip()
        own = {"discipline": discipline, "level": body["level"].number(1, low=1, high=10), "rouse": rouse, "pool": pool}
        item |= {key: value for key, value in own.items() if value != ""}
        if body["duration"].text():
            sheet.describe(item, f"lasts: {body['duration'].word}")
    sheet.describe(item, body["description"].prose(), row=row)
    read_bonuses(sheet, body["bonuses"], name, item, row)
    return True


def _boon(sheet: NewSheet, name: str, body: Node) -> bool:
    if item := sheet.add("debts", name):
        sheet.describe(item, f"{body['boontype'].text()} boon".strip(), body["description"].prose())
    return bool(item)


def _feature(sheet: NewSheet, name: str, body: Node) -> bool:
    if (kind := body["featuretype"]).word in ("merit", "background", "flaw", "boon"):
        kind.take()
    if kind.word == "boon":
        return _boon(sheet, name, body)
    section = FLAWS if kind.word == "flaw" else ADVANTAGES
    label = sheet.free_label(section, merit_label(sheet, section, name))
    if not sheet.rate(section, label, body["points"].number(1, low=1, high=10)):
        return False
    if body["points"].figure == 0:
        sheet.remarks.append(f"{label} has no dots in the file, and is given 1.")
    sheet.note(label, body["description"].prose())
    read_bonuses(sheet, body["bonuses"], label, row=sheet.tables["merits"].find_rated(key_of(label)))
    return True


def _equipment(key: str, sheet: NewSheet, name: str, body: Node, **details: object) -> bool:
    name, row = sheet.linked(key, name)
    if (item := sheet.add(key, name, row, **details)) is None:
        return False
    quantity = body["quantity"].number(1)
    sheet.describe(item, f"×{quantity}" if quantity != 1 else "", body["description"].prose(), row=row)
    read_bonuses(sheet, body["bonuses"], name, item, row)
    return True


def _weapon(sheet: NewSheet, name: str, body: Node) -> bool:
    row, kind = sheet.linked("weapons", name)[1], body["weaponType"]
    if kind.word in _WEAPON_POOLS:
        kind.take()
    # Foundry starts a weapon as a melee one of no damage, which says nothing against a row.
    damage = body["weaponvalue"].number(1, high=20) if body["weaponvalue"] or not row else None
    pool = _pool(sheet, body)[1] or ("" if row else _WEAPON_POOLS.get(kind.word, ""))
    return _equipment("weapons", sheet, name, body, damage=damage, pool=pool, ranged=kind.word == "ranged" or None)


def _armour(sheet: NewSheet, name: str, body: Node) -> bool:
    is_rated = body["armorvalue"] or not sheet.linked("armour", name)[1]
    return _equipment("armour", sheet, name, body, rating=body["armorvalue"].number(1, high=20) if is_rated else None)


def _lineage(key: str, sheet: NewSheet, name: str, body: Node) -> bool:
    if key in sheet.doc or not (field := sheet.field(key)):
        return False
    row = sheet.row(field.stock, name)
    sheet.set(field, row["name"] if row else name)
    sheet.text("bane", body["bane"])
    sheet.note(name, body["description"].prose())
    read_bonuses(sheet, body["bonuses"], name, row=row)
    return True


def _condition(sheet: NewSheet, name: str, body: Node) -> bool:
    row = sheet.row("conditions", name)
    if body["suppressed"].flag() or (item := sheet.add("conditions", row["name"] if row else name)) is None:
        return False
    sheet.describe(item, body["description"].prose())
    read_bonuses(sheet, body["bonuses"], name, item, row)
    return True


def _specialty(sheet: NewSheet, name: str, body: Node) -> bool:
    """Before version 4 a specialty was an item."""
    for key in ("skill", "dice2", "dice1"):
        if skill := sheet.field(body[key].word, "skills"):
            body[key].take()
            sheet.specialty(skill.key, name)
            return True
    return False


_READERS: dict[str, Callable[[NewSheet, str, Node], bool]] = {
    "feature": _feature,
    "clan": partial(_lineage, "clan"),
    "predatorType": partial(_lineage, "predator_type"),
    "power": _power,
    "boon": _boon,
    "weapon": _weapon,
    "armor": _armour,
    "gear": partial(_equipment, "gear"),
    "condition": _condition,
    "specialty": _specialty,
}


def read_items(sheet: NewSheet, items: list[Node]) -> None:
    """Features come first, since the pools of the rest may name them."""
    for item in sorted(items, key=lambda item: item["type"].word != "feature"):
        reader, name = _READERS.get(item["type"].text()), item["name"].text()
        if not (reader and fold(name) and reader(sheet, name, body_of(item))):
            item.release()
