import random
from contextlib import suppress

import pytest

from gloaming.engine.model.command import REQUIRED
from gloaming.engine.model.errors import Refusal
from gloaming.engine.systems.nwod import SYSTEM
from support.nwod import SAM, SEEN, VAMPIRE, carrying, game, person

NAMES = ("mike", "guard", "vera", "odd", "thug")
ODD = """
hidden = false
morality = 0
[health]
boxes = 2
bashing = 1
[memory]
drawn = 3
wounded_since = "then"
poison = { doses = 9, due = "now" }
resources_return = { soon = 1 }
[[weapons]]
name = "Junk"
pool = "nonsense"
[[weapons]]
name = "Relic"
pool = "dexterity + firearms"
damage = -4
clip = -1
again = 2
[[conditions]]
name = "Grappled"
source = "nobody"
"""
BETWEEN = (
    *["next"] * 6,
    *["heal mike, guard, vera, odd, thug 20"] * 2,
    *("fight mike guard vera odd thug", "end fight", "end turn", "pass 13 hours", "downtime 3 days", "end story"),
    *("undo", "extra 1", "diff 2", "delete thug", "npc thug 6", "clear mike, guard, vera all", "set mike player sam"),
)


def words_for(param, view, chance):
    if param.kind == "choice":
        value = chance.choice([*(param.choices(view.play) if callable(param.choices) else param.choices)] or [""])
    else:
        numbers = [str(param.low), str(min(param.high, 3)), str(param.high)]
        kinds = {"character": NAMES, "number": numbers, "duration": ["1 turn", "2 days"], "pool": ["wits", "3"]}
        value = "" if param.kind == "flag" else chance.choice(kinds.get(param.kind, ["Zed"]))
    return f"{param.keyword} {value}"


def random_line(table, chance, commands):
    if chance.random() < 0.25:
        return chance.choice(BETWEEN)
    command, actor, view = chance.choice(commands), chance.choice(NAMES[:4]), table.view()
    view.play.actor = view.character(view.find(actor))
    params = [param for param in command.params if param.default is REQUIRED or chance.random() < 0.3]
    mods = chance.choice(["", "", "wp", "+9", "-20", "cards rote", "diceless", "got 3"])
    words = [words_for(param, view, chance) for param in params]
    return " ".join([chance.choice(["", "force"]), f"{actor}:", command.name, *words, mods if command.mods else ""])


def play_at_random(seed, lines):
    chance, commands = random.Random(seed), list(SYSTEM.commands(SYSTEM.tables({})))
    table = game(
        mike=person(SAM, brawl=4, streetwise=2, merits={"resources": 5}, more=carrying("Small SMG", "Sap")),
        guard=person(SEEN, more=carrying("Crossbow", armour="Riot Gear")),
        vera=person(VAMPIRE, disciplines={"celerity": 2}),
        odd=ODD,
        thug="pool = 6",
    )
    played = 0
    for _ in range(lines):
        with suppress(Refusal):
            table.play(random_line(table, chance, commands), seat=chance.choice(["", "", "", "sam"]))
            played += 1
    return played


@pytest.mark.parametrize("seed", range(2))
def test_any_line_gives_a_result_or_a_refusal(seed):
    assert play_at_random(seed, 250) > 60
