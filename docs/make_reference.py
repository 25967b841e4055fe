"""Writes docs/commands.md from the declarations, and the end of docs/packs.md from the lexicons: `make docs`."""

import tempfile
from contextlib import closing
from itertools import groupby
from pathlib import Path

from gloaming.engine.effects.words import source_tables
from gloaming.engine.model.text import key_of
from gloaming.engine.systems import SYSTEMS, load_system
from gloaming.engine.table.catalogue import Catalogue, general_commands
from gloaming.engine.table.opening import create_chronicle, open_table
from gloaming.engine.table.row_check import words_of_rules
from gloaming.engine.table.rule_shapes import list_names
from gloaming.tui.actions import ACTIONS
from gloaming.tui.room import Room
from gloaming.tui.screens.help import FIXED_KEYS

PAGE = Path(__file__).with_name("commands.md")
HEAD = """# Commands and keys

Generated from the declarations by `make docs`. In the app, `?` shows the same and ctrl+p searches it.

Capitals stand for what you type, and brackets for what you may leave out. OPTIONS are those of
[the roll line](playing.md#the-roll-line). A command marked ST is the Storyteller's.
"""
PACKS = Path(__file__).with_name("packs.md")
WORDS = """## The words of each system

Generated from the systems by `make docs`. A chronicle's own traits, pools, tracks, tags and rows add to them.
"""
LEXICON = {
    "rolls": "Selector or tag of a roll",
    "harm": "Tag of a hit",
    "moments": "Moment",
    "ignore": "For `ignore`",
    "grants": "For `grants`",
    "actions": "For `prevents`",
    "lacks": "Not in this system",
}


def cell(text):
    return str(text).replace("|", "\\|")


def table(columns, rows):
    lines = [columns, ["---"] * len(columns), *rows]
    return "\n".join("| " + " | ".join(map(cell, line)) + " |" for line in lines) + "\n"


def command_row(command):
    notes = [
        "ST" if command.access == "storyteller" else "",
        "host only" if command.local else "",
        command.cost,
        f"key `{command.key}`" if command.key else "",
        f"also {', '.join(f'`{alias}`' for alias in command.aliases)}" if command.aliases else "",
    ]
    return [f"`{command.usage}`", command.summary, "; ".join(filter(None, notes))]


def command_tables(commands):
    commands = [command for command in commands if command.access != "rules"]
    groups = list(dict.fromkeys(command.group for command in commands))
    ordered = sorted(commands, key=lambda command: groups.index(command.group))
    for group, members in groupby(ordered, key=lambda command: command.group):
        yield f"### {group}\n"
        yield table(["Command", "Does", ""], map(command_row, members))


def commands_of(key):
    with tempfile.TemporaryDirectory() as scratch:
        create_chronicle(Path(scratch, key), key)
        with closing(open_table(Path(scratch, key))) as opened:
            Room(opened)
            own = list(opened.system.commands(opened.system.tables({})))
            names = {command.name for command in own}
            return opened.system, own, [c for c in opened.catalogue.by_name.values() if c.name not in names]


def key_tables():
    yield "## Keys\n"
    yield "Letters and digits act in keys mode, after Esc. The id is for [remapping](customising.md).\n"
    for place, actions in groupby(sorted(ACTIONS, key=place_of), key=place_of):
        yield f"### {place}\n"
        rows = ([" ".join(f"`{key}`" for key in a.keys.split()) or "palette", a.help, f"`{a.id}`"] for a in actions)
        yield table(["Key", "Does", "Id"], rows)
    yield "### Fixed keys\n"
    yield table(["Key", "Does"], FIXED_KEYS)


def place_of(action):
    return f"On the {action.screens[0].capitalize()} screen" if len(action.screens) == 1 else "At the table"


def page():
    systems = [commands_of(key) for key in SYSTEMS]
    shared = {command.name: command for command in (*general_commands(), *systems[0][2])}
    parts = [HEAD, *key_tables(), "## In every system\n", *command_tables(list(shared.values()))]
    for system, own, _ in systems:
        options = [[f"`{one.word} N`" if one.high else f"`{one.word}`", one.about] for one in system.options]
        parts += [f"## {SYSTEMS[system.key]}\n", table(["Roll option", "Does"], options), *command_tables(own)]
    return "\n".join(parts)


def word_lists(system, words):
    schema, tables = system.schema, words.tables
    rolled = [field for field in schema.fields.values() if field.rolls]
    traits, sources = [field.key for field in rolled], source_tables(schema)
    others = [name for name in list_names(system) if name not in (*sources, system.price_table)]
    return {
        "Lists whose rows have effects": sources,
        "List of prices": [system.price_table],
        "Other lists": [name for name in others if not tables[name].is_reference],
        "Lists only for looking up": [name for name in others if tables[name].is_reference],
        "Kinds": schema.kinds,
        "Groups of traits": [field.group for field in rolled if field.group],
        "Traits": traits,
        "Other numbers": [key for key in (*words.ratings, *schema.values) if key not in traits],
        "Tracks": schema.tracks,
        "Types of damage": words.damage_types,
        "Options": tables.roll_options.values(),
        "Outcomes": words.outcomes,
        "Kinds of action": words.actions,
        "Stats for a turn's actions": [f"actions.{key_of(action)}" for action in words.turn],
        "Currencies": words.currencies,
        "Tests for a step": words.tests,
        "Commands and their tags": sorted(words.commands),
    }


def system_words(key):
    system = load_system(key)
    tables = system.tables()
    words = words_of_rules(system, tables, Catalogue(system, tables, ()))
    lists = [(title, dict.fromkeys(names)) for title, names in word_lists(system, words).items() if names]
    yield f"### {SYSTEMS[key]}\n"
    yield table(["What", "Words"], ([title, ", ".join(f"`{name}`" for name in names)] for title, names in lists))
    for part, heading in LEXICON.items():
        meanings = getattr(words.lexicon, part).items()
        if rows := [[f"`{word}`", text] for word, text in meanings if part == "lacks" or not words.lack(word)]:
            yield table([heading, "Why" if part == "lacks" else "Means"], rows)


def packs_page():
    written = PACKS.read_text(encoding="utf-8").partition(WORDS.splitlines()[0])[0]
    return written + "\n".join([WORDS, *(part for key in SYSTEMS for part in system_words(key))])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
    PACKS.write_text(packs_page(), encoding="utf-8")
