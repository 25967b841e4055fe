"""Typing and rolling in a fight of ten, each of whom bears 40 effects."""

import statistics
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from local_play import READY, Watched, milliseconds, sample
from terminal import Figure, Terminal, between_echoes, gloaming

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.effects.sources import effects_of, effects_of_condition
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.table.opening import open_table

COMBATANTS = 10
EFFECTS = 40
ROUNDS = 20
SHEET, COMBAT = "\x1bOQ", "\x1bOR"
# Ten effects, of every kind. Each combatant has four such sets.
RULES = """
[[powers]]
name = "{0} Ward"
use = {{ action = "free", lasts = "scene" }}
effects = [
  {{ stat = "stamina", add = 1, group = "ward" }},
  {{ on = "harm", side = "target", reduce = "half_down(resolve)", floor = 1, when = ["not fire"] }},
  {{ on = "attack", dice = "min(1, strength)", when = ["fighting"] }},
]

[[conditions]]
name = "{0} Hex"
effects = [
  {{ on = "attack", side = "target", dice = -1, group = "hex" }},
  {{ prevents = ["sprint"] }},
  {{ at = "turn_end", do = [{{ heal = 1 }}] }},
]

[[gear]]
name = "{0} Ring"
effects = [{{ on = "physical", dice = 1, offered = true }}, {{ on = "harm", add = 1, when = ["target mortal"] }}]

[[merits]]
name = "{0} Knack"
effects = [{{ on = "firearms", dice = "dots" }}, {{ stat = "wits", add = 1, when = ["hunger >= 1"] }}]
"""
SETS = ("Amber", "Jade", "Onyx", "Pearl")


def laden_fight(folder):
    """Mara is to act."""
    with (sample(folder) / "chronicle.toml").open("a", encoding="utf-8") as file:
        file.write("".join(RULES.format(name) for name in SETS))
    with closing(open_table(folder, dice=RandomDice(1))) as table:
        view = table.view(STORYTELLER)
        handles = sorted((view.row(who).handle for who in view.cast), key=lambda handle: handle != "mara")[:COMBATANTS]
        for who in handles:
            table.run(STORYTELLER, f"set {who} kind vampire")
            for name in SETS:
                for line in (
                    f"add {who} power {name} Ward",
                    f"force {who}: power {name} Ward",
                    f"condition {who} {name} Hex",
                    f"add {who} gear {name} Ring",
                    f"add {who} advantage {name} Knack 1",
                ):
                    table.run(STORYTELLER, line)
        table.run(STORYTELLER, "fight " + " ".join(f"{who}={20 - place}" for place, who in enumerate(handles)))
        fighters = table.view(STORYTELLER).play.combatants()
        assert len(fighters) == COMBATANTS
        assert min(map(effects_on, fighters)) >= EFFECTS
    return folder


def effects_on(who):
    merits = filter(None, map(who.tables["merits"].find_rated, who.sheet["advantages"]))
    held = sum(len(effects_of(row)) for row in (*who.items("gear"), *merits))
    return held + sum(len(effects_of_condition(condition)) for condition in who.conditions)


def timed_line(watched, line):
    """The medians of a key and of Enter. Each is undone, so that every round starts from the same table."""
    keys, enters = [], []
    for number in range(ROUNDS):
        if number % 5:
            watched.timed(line, line, quiet=0.2)
        else:
            keys += [watched.timed(key, line[: place + 1]) for place, key in enumerate(line)]
        watched.timed(f" # n{number}x", f"# n{number}x", quiet=0.15)
        enters.append(watched.timed("\r", f"n{number}x"))
        watched.timed("undo\r", "Undo", quiet=0.2)
    return statistics.median(keys), statistics.median(enters)


def measure(_):
    figures = []
    with tempfile.TemporaryDirectory() as scratch, Terminal(gloaming("play", laden_fight(Path(scratch, "a")))) as app:
        app.wait_for(READY)
        app.settle(0.5)
        watched = Watched(app)
        for what, screen, shown, line, enter in (
            ("a roll on the Sheet screen", SHEET, "Strength", "mara: dex+firearms diff 3 jade ring +1", 3),
            ("an attack on the Combat screen", COMBAT, "Round 1", "mara: attack rook diff 1 passive +1", 3),
        ):
            watched.timed(screen, shown, quiet=0.3)
            times, key_echo = between_echoes(partial(timed_line, watched, line))
            for part, seconds, limit in zip(("A key", "Enter"), times, (2, enter), strict=True):
                title = f"{part} in {what}, with {EFFECTS} effects on each of {COMBATANTS}, to the key echo"
                figures.append(Figure(title, seconds / key_echo, limit, detail=milliseconds(seconds, key_echo)))
    return figures
