"""What `help NAME` says of a command, or of a row of the rules such as a power, a condition or an item."""

from __future__ import annotations

from collections.abc import Iterator

from gloaming.engine.dice.reader import nearest
from gloaming.engine.effects.wording import effects_text
from gloaming.engine.model.command import Command
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.text import fold, listed, words_of
from gloaming.engine.sheet.gear import describe_item
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.table.views.reference import WAY_BREAK, ReferenceTable, reference_tables

_MOST_SHOWN = 4


def _of_command(command: Command) -> str:
    example = [f"For example: {command.example}"] if command.example else []
    return "\n".join([command.usage, command.summary, *example])


def _of_row(table: ReferenceTable, row: tuple[str, ...]) -> str:
    cells = zip(table.columns[1:], row[1:], strict=True)
    facts = (f"  {head}: {text.replace(WAY_BREAK, '; ')}" for head, text in cells if text)
    return "\n".join([f"{row[0]} · {table.title}", *facts])


def _of_own_items(play: Play, known: set[str]) -> Iterator[tuple[str, str]]:
    """What the actor's sheet defines for itself."""
    who = play.actor
    if who is None:
        return
    stocked_lists = (spec for spec in who.schema.lists.values() if spec.stock)
    for spec in stocked_lists:
        for item in who.items(spec.key):
            if fold(item["name"]) not in known:
                does = effects_text(item, own=who.schema.effect_words)
                facts = [f"  {text}" for text in (describe_item(spec, item), does) if text]
                yield item["name"], "\n".join([f"{item['name']} · {spec.label}", *facts])


def _topics(play: Play, commands: list[Command]) -> list[tuple[list[str], str]]:
    """Each one's names, of which the first is its own, and its text."""
    topics = [([command.name, *command.aliases], _of_command(command)) for command in commands]
    for table in reference_tables(play):
        for row in table.rows:
            aliases = (play.tables[table.key].find(row[0]) or {}).get("aliases", ())
            topics.append(([row[0], *aliases], _of_row(table, row)))
    known = {fold(name) for names, _ in topics for name in names}
    return topics + [([name], text) for name, text in _of_own_items(play, known)]


def explanation_of(play: Play, asked: str, commands: list[Command]) -> str:
    topics, typed = _topics(play, commands), fold(asked)
    begun = [topic for topic in topics if typed and fold(topic[0][0]).startswith(typed)]
    of_commands = [topic for topic in begun if topic in topics[: len(commands)]]
    found = (
        [topic for topic in topics if typed in map(fold, topic[0])]
        or (of_commands if len(of_commands) == 1 else begun)
        or [topic for topic in topics if typed in words_of(topic[0][0])]
    )
    names = [names[0] for names, _ in found or topics]
    if not found:
        raise Refusal(f"There is no command or rule called “{asked[:40]}”.{nearest(asked, names)}")
    if len(found) > _MOST_SHOWN:
        raise Refusal(f"“{asked[:40]}” could be {listed(dict.fromkeys(names), 'or')}.")
    return "\n\n".join(text for _, text in found)
