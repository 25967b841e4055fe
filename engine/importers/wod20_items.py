"""A Foundry WoD20 actor's items. A reader returns whether the item had a place on the sheet."""

from __future__ import annotations

from gloaming.engine.importers.foundry import body_of
from gloaming.engine.importers.stock import rolls_otherwise, values_under
from gloaming.engine.importers.values import Node
from gloaming.engine.importers.wod20_sheet import USUAL_GENERATION, Wod20Sheet, plain_label
from gloaming.engine.model import limits
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import fold, key_of

_SECTIONS = {
    "discipline": "disciplines",
    "disciplinepath": "paths",
    "background": "backgrounds",
    "merit": "merits",
    "flaw": "flaws",
}
_POWERS = {
    **dict.fromkeys(("disciplinepower", "disciplinepathpower", "combination", "ritual"), "powers"),
    "gift": "gifts",
    "rite": "rites",
}
_RESERVES = ("blood", "willpower", "rage", "gnosis")
_STANDARD, _VARIES = 6, -1
_USUAL_POOLS = {"unarmed": "brawl", "melee": "melee", "thrown": "athletics", "gun": "firearms", "bow": "firearms"}
_HIDDEN_IN = {"P": "a pocket", "J": "a jacket", "T": "a trench coat"}


def _subtype(body: Node) -> str:
    return fold(plain_label(body["type"].word))


def _difficulty(node: Node) -> int:
    """0 is the table's usual one."""
    difficulty = node.number(low=2, high=10) if node.figure != _VARIES else 0
    return 0 if difficulty == _STANDARD else difficulty


def _varies(node: Node) -> str:
    if node.figure != _VARIES:
        return ""
    node.take()
    return "the difficulty varies"


def _pool(sheet: Wod20Sheet, *nodes: Node) -> str:
    if pool := sheet.pool([node.word for node in nodes if node]):
        for node in nodes:
            node.text()
    return pool


def _texts(body: Node) -> list[str]:
    return [body["description"].prose(), body["details"].prose()]


def _bonuses(name: str, body: Node, row: Doc | None) -> None:
    bonuses = body["bonuslist"]
    if row and row.get("effects"):
        bonuses.skip()
        return
    for bonus in bonuses.items():
        parts = " ".join(filter(None, (bonus[key].word for key in ("settingtype", "type", "value"))))
        if parts:
            state = ", switched on" if bonus["isactive"].flag() else ""
            bonus.leave(f"A bonus from {name}: {bonus['name'].word} ({parts.replace('_', ' ')}{state})")


def _defer_to_row(row: Doc, name: str, body: Node, pool: str) -> None:
    """A stock power works by its row. Where the file says otherwise, that is listed."""
    for key in ("level", "dice1", "dice2", "difficulty", "parentid", *(f"spend{reserve}" for reserve in _RESERVES)):
        body[key].skip()
    if rolls_otherwise(row, [pool] if pool else []):
        body["dice1"].leave(f"{name} rolls {pool} in the file, and here as its row says")
    own, stated = list(values_under(row.get("use"), "difficulty")), body["difficulty"].figure or 0
    if own and stated > 0 and stated not in own and all(type(one) is int for one in own):
        body["difficulty"].leave(f"{name} has difficulty {stated} in the file, and here that of its row")


def _power(sheet: Wod20Sheet, key: str, name: str, body: Node, source: str) -> bool:
    name, row = sheet.linked(key, name)
    if (item := sheet.add(key, name)) is None:
        return False
    pool = _pool(sheet, body["dice1"], body["dice2"])
    if row:
        _defer_to_row(row, name, body, pool)
    else:
        bonus = body["bonus"].number(low=-20, high=20) if pool else 0
        own = {
            "level": body["level"].number(1, low=1, high=10),
            "source": source,
            "pool": f"{pool} {bonus:+}" if bonus else pool,
            "difficulty": _difficulty(body["difficulty"]) if pool else 0,
            "cost": ", ".join(f"1 {reserve}" for reserve in _RESERVES if body[f"spend{reserve}"].flag()),
        }
        item |= {part: value for part, value in own.items() if value}
        sheet.describe(item, _varies(body["difficulty"]))
    sheet.describe(item, *_texts(body), row=row)
    _bonuses(name, body, row)
    return True


def _style(name: str, body: Node, *, ranged: bool) -> str:
    ability = body["attack"]["ability"].word
    if not ranged:
        return "unarmed" if ability == "brawl" else "melee"
    if body["damage"]["attribute"]:
        return "thrown"
    return "gun" if ability in ("firearms", "") and "bow" not in name.lower() else "bow"


def _weapon(sheet: Wod20Sheet, name: str, body: Node, *, ranged: bool) -> bool:
    name, row = sheet.linked("weapons", name)
    attack, damage, clip = body["attack"], body["damage"], body["clip"]
    style, pool = _style(name, body, ranged=ranged), _pool(sheet, attack["attribute"], attack["ability"])
    usual = f"dexterity + {_USUAL_POOLS[style]}"
    if accuracy := attack["accuracy"].number(low=-20, high=20):
        pool = f"{pool or usual} {accuracy:+}"
    details = {
        "damage": damage["bonus"].number(row["damage"] if row else 0, low=-20, high=100),
        "type": damage["type"].text() if damage["type"].word in sheet.schema.health.types else "",
        "style": style,
        "pool": "" if row and not row["pool"] and pool == usual else pool,
        "difficulty": _difficulty(body["difficulty"]) or None,
        "silver": "silver" in name.lower() or None,
        "yards": body["range"].number(high=10_000) or None,
        "shots": clip.inner("max").number(high=1000) or None,
        "bursts": body["mode"]["hasburst"].flag() or None,
    }
    if (item := sheet.add("weapons", name, row, **details)) is None:
        return False
    if clip["value"].figure == clip["max"].figure:
        clip["value"].skip()
    conceal = body["conceal"].text()
    hiding = f"conceal {conceal}" if conceal else ""
    if conceal in _HIDDEN_IN:
        hiding += f" (in {_HIDDEN_IN[conceal]})"
    sheet.describe(item, _varies(body["difficulty"]), hiding, *_texts(body), row=row)
    _bonuses(name, body, row)
    return True


def _armour(sheet: Wod20Sheet, name: str, body: Node) -> bool:
    name, row = sheet.linked("armour", name)
    kinds = sheet.schema.health.types
    soaks = [body["soak"][kind].number(high=20) for kind in kinds]
    penalty, stowed = abs(body["dexpenalty"].number(low=-20, high=20)), body["isequipped"].value is False
    if (item := sheet.add("armour", name, row, rating=max(soaks), penalty=penalty, stowed=stowed or None)) is None:
        return False
    body["isequipped"].flag()
    if len(set(soaks)) > 1:
        soaked = ", ".join(f"{soak} {kind}" for soak, kind in zip(soaks, kinds, strict=True))
        sheet.remarks.append(f"{name} soaks {soaked} in the file. Here it has one rating, {max(soaks)}.")
    for text in _texts(body):
        sheet.note(name, text)
    _bonuses(name, body, row)
    return bool(item)


def _gear(sheet: Wod20Sheet, name: str, body: Node) -> bool:
    name, row = sheet.linked("gear", name)
    if (item := sheet.add("gear", name)) is None:
        return False
    marks = [f"{key} {number}" for key in ("level", "gnosis", "quantity") if (number := body[key].number())]
    kind = plain_label(body["type"].text()).lower()
    sheet.describe(item, ", ".join(filter(None, [kind, *marks])), *_texts(body), row=row)
    _bonuses(name, body, row)
    return True


def _experience(sheet: Wod20Sheet, name: str, body: Node) -> bool:
    is_spent = _subtype(body) == "expspent"
    if is_spent and body["isspent"].value is False:
        return False
    amount, total = body["amount"].number(low=-limits.NUMBER), "spent" if is_spent else "earned"
    totals, ledger = sheet.doc.setdefault("experience", {}), sheet.doc.setdefault("ledger", [])
    totals[total] = totals.get(total, 0) + amount
    reason = ": ".join(filter(None, [name, " ".join(body["description"].prose().split())]))[: limits.TEXT]
    ledger.append({"id": len(ledger) + 1, "amount": -amount if is_spent else amount, "reason": reason})
    if _subtype(body) in ("expspent", "expgained"):
        body["type"].take()
    return True


def _rating(sheet: Wod20Sheet, section: str, name: str, body: Node, *, is_power: bool) -> bool:
    node = body["value"] if is_power or body["value"] else body["level"]
    dots, label = abs(node.number(low=-10, high=10)), sheet.stock_label(section, name)
    if body["value"] and body["level"].figure == body["value"].figure:
        body["level"].skip()
    if section == "backgrounds" and fold(name) == "generation" and sheet.field("generation"):
        # The Background only buys the Generation, which the actor has as a number of its own.
        node.skip()
        return bool(sheet.doc.get("generation", USUAL_GENERATION) == USUAL_GENERATION - dots)
    label = label if is_power else sheet.free_label(section, label)
    if not dots or sheet.rating(section, key_of(label)) or not sheet.rate(section, label, dots):
        return False
    for text in _texts(body):
        sheet.note(label, text)
    _bonuses(label, body, sheet.tables[sheet.schema.sections[section].stock].find_rated(key_of(label)))
    return True


def _is_ability(item: Node) -> bool:
    return item["type"].word == "Ability" or _subtype(body_of(item)).endswith("secondability")


def _ability(sheet: Wod20Sheet, name: str, item: Node) -> bool:
    body = body_of(item)
    if sheet.field(body["id"].word, "skills"):
        item["name"].skip()
        name = body["id"].text()
    else:
        body["id"].skip()
    if not body["value"]:
        for node in (item["name"], body["id"]):
            node.skip()
    for node in (item["type"], body["type"]):
        node.skip()
    sheet.note(name, body["description"].prose())
    return sheet.ability(name, body)


def _read(sheet: Wod20Sheet, item: Node, names: dict[str, str]) -> bool:
    body, kind, name = body_of(item), item["type"].text(), plain_label(item["name"].text())[: limits.NAME].strip()
    subtype = _subtype(body)
    if subtype in (*_SECTIONS, *_POWERS, "shapeform"):
        body["type"].take()
        item["type"].skip()
    if _is_ability(item):
        return _ability(sheet, name, item)
    if subtype in _SECTIONS:
        return _rating(sheet, _SECTIONS[subtype], name, body, is_power=kind == "Power")
    if subtype in _POWERS:
        return _power(sheet, _POWERS[subtype], name, body, names.get(body["parentid"].word, ""))
    if subtype == "shapeform" and fold(name) in map(fold, sheet.schema.fields["form"].choices):
        # The table of forms has what each does.
        item.skip()
        return not body["isactive"].flag() or sheet.take_form(name)
    if kind in ("Melee Weapon", "Ranged Weapon"):
        return _weapon(sheet, name, body, ranged=kind == "Ranged Weapon")
    reader = {"Armor": _armour, "Fetish": _gear, "Item": _gear, "Experience": _experience}.get(kind)
    return reader is not None and reader(sheet, name, body)


def read_items(sheet: Wod20Sheet, items: list[Node]) -> None:
    """Ratings come first, since the pools of the rest may name them."""
    names = {item["_id"].word: plain_label(item["name"].word) for item in items if item["_id"]}
    for item in sorted(items, key=lambda item: not _is_ability(item) and _subtype(body_of(item)) not in _SECTIONS):
        if item["type"].word == "Splat":
            item.skip()
        elif item["type"].word != "Advantage" and not _read(sheet, item, names):
            item.release()
