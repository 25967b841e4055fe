"""Random lines that are often right, made from the commands' own declarations and completions."""

import shutil
from contextlib import closing
from importlib.resources import files

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.model.command import REQUIRED
from gloaming.engine.model.errors import Refusal, StorageError
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.model.store import MemoryStore
from gloaming.engine.table.opening import open_table
from gloaming.engine.table.table import Table

WORDS = ("Lantern", "the long way", "Old Door", "3", "+1", "on")


def sample_copy(system, folder):
    source = files("gloaming.sample_chronicles") / system
    return shutil.copytree(source, folder / system, ignore=shutil.ignore_patterns("__pycache__"))


def _someone(rng, view):
    fighting = [row.cast_row for row in view.fight.rows] if view.fight else []
    rows = fighting if fighting and rng.random() < 0.8 else [view.row(who_id) for who_id in view.cast]
    return rng.choice(rows).handle if rows else "nobody"


def _pool(rng, system):
    traits = [field.key for field in system.schema.fields.values() if field.rolls and not field.kinds]
    return str(rng.randint(0, 9)) if rng.random() < 0.2 else "+".join(rng.sample(traits, rng.randint(1, 2)))


def _option(rng, system):
    words = []
    for option in system.options:
        number = rng.randint(option.low, option.high)
        words.append(f"{option.word} {number}" if option.high else option.word)
    return rng.choice([*words, "+2", "-1", "diff 3", "secret"])


def _value(rng, view, param, line):
    match param.kind:
        case "character":
            return _someone(rng, view)
        case "scores":
            return " ".join(_someone(rng, view) + rng.choice(["", "=3"]) for _ in range(rng.randint(1, 5)))
        case "number" | "signed" | "difficulty":
            return str(rng.randint(max(param.low, -3), min(param.high, max(param.low, 0) + 5)))
        case "pool" | "pools":
            return _pool(rng, view.play.system)
        case "duration":
            return rng.choice(["2 turns", "20 minutes", "13 hours", "9 days"])
        case "flag":
            return ""
    if param.choices and not callable(param.choices):
        return rng.choice(list(param.choices))
    offered = [found.text for found in view.preview(f"{line} ").completions] if param.choices else []
    value = rng.choice(offered or WORDS)
    return f"{value} {rng.choice(WORDS)}" if offered and param.kind == "text" and rng.random() < 0.4 else value


def command_line(rng, view, command):
    line = f"{_someone(rng, view)}: " if command.actor and rng.random() < 0.4 else ""
    line += ("force " if view.seat.is_storyteller and rng.random() < 0.3 else "") + command.name
    for param in command.params:
        if param.default is REQUIRED or rng.random() < 0.35:
            line = f"{line} {param.keyword}".rstrip()
            line = f"{line} {_value(rng, view, param, line)}".rstrip()
    takes_options = command.mods or any(param.kind == "pool" for param in command.params)
    return f"{line} {_option(rng, view.play.system)}" if takes_options and rng.random() < 0.4 else line


def random_line(rng, view, avoid=()):
    """Fights, turns, attacks and answers come up more often than the rest, so that play gets somewhere."""
    commands = {command.name: command for command in view.commands if not command.local and command.name not in avoid}
    likely = ["roll", "answer" if view.prompts else "roll", *(["next", "attack"] if view.fight else ["fight"])]
    likely = [commands[name] for name in likely if name in commands]
    return command_line(rng, view, rng.choice(likely if likely and rng.random() < 0.35 else list(commands.values())))


def attempt(table, seat, line):
    """The result or the refusal. The files must be able to hold whatever the rules allow."""
    try:
        return table.run(seat, line)
    except StorageError:
        raise
    except Refusal as refusal:
        return refusal


def players(table):
    return [table.seat(name) for name in sorted({who.player for who in table.view(STORYTELLER).play.party()})]


def sample_in_memory(system, folder):
    with closing(open_table(sample_copy(system, folder), read_only=True)) as table:
        return Table(MemoryStore(table.state), table.system, RandomDice(1))


def forked(table, seed=1):
    """A table with the same state and log, and dice of its own."""
    store = MemoryStore(table.state)
    store.log.entries += table.log.forwards()
    return Table(store, table.system, RandomDice(seed))


def at_peace(table):
    """With no fight on, whatever the sample starts with."""
    attempt(table, STORYTELLER, "end fight")
    return table
