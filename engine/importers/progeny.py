"""A character saved by Progeny, the V5 character creator."""

from __future__ import annotations

from collections import Counter

from gloaming.engine.importers.sheet import NewSheet
from gloaming.engine.importers.v5_sheet import (
    ADVANTAGES,
    FLAWS,
    POWERS,
    RITUALS,
    add_touchstone,
    defer_to_row,
    discipline_label,
    home_of,
    merit_label,
    pool_keys,
    pools_in,
)
from gloaming.engine.importers.values import Node
from gloaming.engine.model import limits
from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import counted, fold, key_of, listed
from gloaming.engine.sheet.tables import Tables

_MOST_DOTS = 5


def recognises(save: Node) -> bool:
    return "predatorType" in save and "attributes" in save


def identity(save: Node) -> str:
    return save["id"].word


def _read_clan(sheet: NewSheet, save: Node) -> None:
    sheet.text("clan", save["clan"])
    homebrew, bane = save["homebrewClan"], save["clanBane"]
    for key, part in (("clan", "name"), ("bane", "bane"), ("compulsion", "compulsion")):
        sheet.text(key, homebrew[part])
    for part in ("summary", "description"):
        sheet.note("Clan", homebrew[part].lines())
    if bane.word == "variant":
        bane.leave("The clan's variant bane: the usual one applies here")
    elif bane.word == "default":
        bane.skip()
    else:
        sheet.text("bane", bane)
    if bane.word == "default" and (row := sheet.tables["clans"].find(sheet.doc.get("clan", ""))) and row["bane"]:
        sheet.doc.setdefault("bane", row["bane"])


def _read_traits(sheet: NewSheet, save: Node) -> None:
    for section in ("attributes", "skills"):
        for name, dots in save[section].entries():
            sheet.trait(section, name, dots)
    for specialty in (*save["skillSpecialties"].items(), *save["predatorType"]["pickedSpecialties"].items()):
        if not specialty["name"]:
            specialty["skill"].skip()
        elif (skill := sheet.field(specialty["skill"].word, "skills")) and fold(specialty["name"].word):
            specialty["skill"].take()
            sheet.specialty(skill.key, specialty["name"].text())


def _read_power(sheet: NewSheet, power: Node, usual: str, discipline: str) -> None:
    name, row = sheet.linked(usual, power["name"].text())
    pools, against = pools_in(sheet, power["dicePool"].word)
    if (item := sheet.add(home_of(row, usual), name)) is None:
        power.release()
    elif row:
        for key in ("level", "summary", "description", "amalgamPrerequisites", "requiredTime", "ingredients"):
            power[key].skip()
        defer_to_row(row, name, power["dicePool"], pools, power["rouseChecks"])
    else:
        rouse = power["rouseChecks"].number(1 if usual == RITUALS else 0, high=10)
        own = {"discipline": discipline, "level": power["level"].number(1, low=1, high=10), "rouse": rouse}
        own |= pool_keys(pools, against)
        item |= {key: value for key, value in own.items() if value != ""}
        if pools:
            power["dicePool"].take()
        time, things = power["requiredTime"].text(), power["ingredients"].text()
        sheet.describe(item, power["summary"].lines(), power["description"].lines())
        if time:
            sheet.describe(item, f"takes {time}")
        if things:
            sheet.describe(item, f"needs {things}")


def _read_disciplines(sheet: NewSheet, save: Node) -> None:
    """Before version 9 a save has no ratings. Each power is a dot, and none is above its Discipline."""
    count, highest = Counter[str](), Counter[str]()
    for power in save["disciplines"].items():
        label = discipline_label(sheet, power["discipline"].word)
        count[label] += 1
        highest[label] = max(highest[label], min(10, power["level"].figure or 1))
    stated = {}
    for key, dots in save["disciplineLevels"].entries():
        if (label := discipline_label(sheet, key.rpartition(":")[2])) in count or sheet.field(label, "disciplines"):
            stated[label] = dots.number(high=10)
    for label in {**count, **stated}:
        if dots_held := stated.get(label) or max(min(count[label], _MOST_DOTS), highest[label]):
            sheet.rate("disciplines", label, dots_held)
    for power in save["disciplines"].items():
        label = discipline_label(sheet, power["discipline"].word)
        if sheet.trait_key(label):
            power["discipline"].take()
        _read_power(sheet, power, POWERS, label)
    for key, discipline in (("rituals", "blood_sorcery"), ("ceremonies", "oblivion")):
        for ritual in save[key].items():
            _read_power(sheet, ritual, RITUALS, discipline_label(sheet, discipline))
    if sheet.trait_key(picked := save["predatorType"]["pickedDiscipline"].word) in sheet.doc.get("disciplines", ()):
        save["predatorType"]["pickedDiscipline"].skip()
    elif picked:
        save["predatorType"]["pickedDiscipline"].leave(f"The predator type's dot in {picked}, which has no power")


def _read_merit(sheet: NewSheet, merit: Node, section: str, *, is_bought: bool) -> str:
    """Returns its key. One that the predator type gave too has the higher rating."""
    if merit["type"].word in ("merit", "flaw"):
        merit["type"].skip()
        section = FLAWS if merit["type"].word == "flaw" else section
    label, text = merit_label(sheet, section, merit["name"].text()), merit["text"].text()
    if fold(text) and len(label) + len(text) < limits.NAME - 10:
        label, text = f"{label} ({text})", ""
    label = sheet.free_label(section, label) if is_bought else label
    if not (key := sheet.rate(section, label, merit["level"].number(1, low=1, high=10))):
        merit.release()
        return ""
    sheet.note(label, text)
    if is_bought and sheet.tables["merits"].find(merit["name"].word):
        merit["summary"].skip()
    else:
        # A predator type's choice may be told only by its summary, as an Enemy among the police is.
        sheet.note(label, merit["summary"].lines())
    return key


def _grant(sheet: NewSheet, name: str, dots: int) -> None:
    row = sheet.tables["merits"].find_rated(key_of(name)) or {}
    sheet.rate(FLAWS if row.get("flaw") else ADVANTAGES, name, dots)


def _read_merits(sheet: NewSheet, save: Node, predator: Doc, settled: list[str]) -> None:
    """A save lacks what its predator type always gives. `settled` are the choices that Progeny makes itself."""
    for key, section in (("merits", ADVANTAGES), ("flaws", FLAWS)):
        for merit in save[key].items():
            _read_merit(sheet, merit, section, is_bought=True)
    picks = save["predatorType"]["pickedMeritsAndFlaws"].items()
    picked = {_read_merit(sheet, merit, ADVANTAGES, is_bought=False): merit["level"].figure or 1 for merit in picks}
    grants = [(grant["dots"], grant["among"]) for grant in predator.get("grants", ())]
    choices = {key_of(name) for _, among in grants if len(among) > 1 for name in among}
    for dots, among in grants:
        is_picked = any(f"{key}_".startswith(f"{key_of(name)}_") for key in picked for name in among)
        if len(among) == 1 and key_of(among[0]) in choices:
            _grant(sheet, among[0], dots + picked.get(key_of(among[0]), 0))
        elif len(among) == 1 and (not is_picked or key_of(among[0]) in picked):
            _grant(sheet, among[0], dots)
        elif not is_picked and (own := [name for name in among if name in settled]):
            _grant(sheet, own[0], dots)
        elif not is_picked:
            choice = f"{counted(dots, 'dot')} among {listed(among, 'or')}"
            sheet.remarks.append(f"{predator['name']} gives {choice}, and the save has no choice.")


def _read_state(sheet: NewSheet, save: Node, predator: Doc) -> None:
    now = save["ephemeral"]
    sheet.number("hunger", now["hunger"])
    sheet.number("stains", now["humanityStains"], zero_is_unset=True)
    sheet.number("generation", save["generation"])
    # These are 0 until Progeny's last step has worked them out.
    is_unfinished = save["humanity"].figure == 0 and not save["maxHealth"] and sheet.doc.get("generation", 0) < 14
    sheet.number("humanity", save["humanity"], zero_is_unset=True)
    sheet.number("blood_potency", save["bloodPotency"], zero_is_unset=is_unfinished)
    for key in ("humanity", "blood_potency"):
        if key not in sheet.doc and predator.get(key):
            sheet.doc[key] = sheet.schema.fields[key].default + predator[key]
    for key, length, damage in (("health", "maxHealth", "Damage"), ("willpower", "willpower", "WillpowerDamage")):
        sheet.marks(key, {kind: now[kind + damage] for kind in sheet.schema.tracks[key].types})
        sheet.stated[key] = save[length].number(high=limits.TRACK)
    sheet.experience(save["experience"].number(), now["experienceSpent"].number())


def read(save: Node, tables: Tables, known: Doc) -> NewSheet:
    sheet = NewSheet(tables, save["name"].text(), "vampire", known["synonyms"])
    for key in ("sire", "ambition", "desire"):
        sheet.text(key, save[key], save[key].word)
    sheet.note("", save["description"].lines())
    sheet.note("", save["notes"].lines())
    _read_clan(sheet, save)
    sheet.text("predator_type", save["predatorType"].inner("name"))
    predator = tables["predator_types"].find(sheet.doc.get("predator_type", "")) or {}
    _read_traits(sheet, save)
    _read_disciplines(sheet, save)
    _read_merits(sheet, save, predator, known["settled"].get(predator.get("name"), []))
    _read_state(sheet, save, predator)
    for stone in save["touchstones"].items():
        if not add_touchstone(sheet, stone["name"].text(), stone["conviction"].text(), stone["description"].lines()):
            stone.release()
    return sheet
