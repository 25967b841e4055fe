"""Reading a character saved by Progeny, the V5 character creator."""

from __future__ import annotations

from gloaming.engine.model.documents import Doc
from gloaming.engine.model.text import label_of
from gloaming.engine.systems.kit.foreign import number_at, prose_at, table_at, tables_at, text_at
from gloaming.engine.systems.kit.system import Imported
from gloaming.engine.systems.v5.importing import ForeignSheet, discipline_label, pool_of


def _traits(sheet: ForeignSheet, data: Doc) -> None:
    for section in ("attributes", "skills"):
        for name in table_at(data, section):
            sheet.rate(section, name, number_at(data, section, name, default=int(section == "attributes")))
    for specialty in tables_at(data, "skillSpecialties") + tables_at(data, "predatorType", "pickedSpecialties"):
        sheet.specialty(text_at(specialty, "skill"), text_at(specialty, "name"))
    picked = tables_at(data, "predatorType", "pickedMeritsAndFlaws")
    flaws = [{**flaw, "type": "flaw"} for flaw in tables_at(data, "flaws")]
    for item in tables_at(data, "merits") + flaws + picked:
        section = "flaws" if text_at(item, "type") == "flaw" else "advantages"
        sheet.rate(section, text_at(item, "name"), number_at(item, "level", default=1, low=1))


def _powers(sheet: ForeignSheet, data: Doc) -> None:
    """A save holds no Discipline ratings. Each is the level of its highest power, as Progeny exports it."""
    powers = tables_at(data, "disciplines")
    disciplines = [discipline_label(text_at(power, "discipline")) for power in powers]
    for power, discipline in zip(powers, disciplines, strict=True):
        level = number_at(power, "level", default=1, low=1, high=10)
        sheet.rate("disciplines", discipline, level)
        written = text_at(power, "dicePool")
        pool, _, resist = written.replace(" vs. ", " vs ").replace(" / ", " vs ").partition(" vs ")
        pool, resist = pool_of(pool.split("+")), pool_of(resist.split("+"))
        note = "; ".join(filter(None, [text_at(power, "summary"), "" if pool else written]))
        rouse = number_at(power, "rouseChecks", low=0, high=10)
        details = {"discipline": discipline, "level": level, "rouse": rouse, "pool": pool, "note": note}
        sheet.add("powers", text_at(power, "name"), **details, resist=resist if pool else "")
    for ritual in tables_at(data, "rituals") + tables_at(data, "ceremonies"):
        level = number_at(ritual, "level", default=1, low=1, high=10)
        sheet.add("rituals", text_at(ritual, "name"), level=level, note=text_at(ritual, "summary"))


def _state(sheet: ForeignSheet, data: Doc) -> None:
    now = table_at(data, "ephemeral")
    sheet.put(
        hunger=number_at(now, "hunger", default=1),
        stains=number_at(now, "humanityStains") or None,
        humanity=number_at(data, "humanity") or None,
        blood_potency=number_at(data, "bloodPotency", default=1),
        generation=number_at(data, "generation") or None,
    )
    for key, length, damage in (("health", "maxHealth", "Damage"), ("willpower", "willpower", "WillpowerDamage")):
        marks = (number_at(now, kind + damage) for kind in ("superficial", "aggravated"))
        sheet.track(key, number_at(data, length), *marks)
    sheet.experience(number_at(data, "experience"), number_at(now, "experienceSpent"))


def read_progeny(data: Doc) -> Imported | None:
    if "predatorType" not in data or "attributes" not in data:
        return None
    sheet = ForeignSheet(text_at(data, "name"), "vampire")
    sheet.put(
        **{key: text_at(data, key) for key in ("clan", "sire", "ambition", "desire")},
        predator_type=text_at(data, "predatorType", "name") or text_at(data, "predatorType"),
        bane=text_at(data, "clanBane"),
    )
    _traits(sheet, data)
    _state(sheet, data)
    _powers(sheet, data)
    for touchstone in tables_at(data, "touchstones"):
        conviction = text_at(touchstone, "conviction")
        sheet.add(
            "touchstones", text_at(touchstone, "name"), conviction=conviction, note=text_at(touchstone, "description")
        )
        sheet.add("convictions", conviction)
    sheet.note("", prose_at(data, "description"))
    sheet.note("", prose_at(data, "notes"))
    for key in ("player", "chronicle", "sect"):
        sheet.leave_out(label_of(key), text_at(data, key))
    sheet.leave_out("Homebrew clan", text_at(data, "homebrewClan", "name"))
    return sheet.finished("Progeny")
