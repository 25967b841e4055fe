"""The command that makes a new character's choices, with all that each one brings."""

from __future__ import annotations

from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework import arguments as arg
from gloaming.engine.systems.framework.declaration import command
from gloaming.engine.systems.framework.play import Play

_CHOICES = ("clan", "age", "generation", "spread", "predator", "specialty", "discipline", "advantage", "flaw")


def _offered(play: Play) -> list[str]:
    from gloaming.engine.systems.v5.creating_choices import CreationChoices

    return CreationChoices(play.args["who"]).options(play.args["choice"])


@command(
    "build",
    "Make one of a new character's choices and apply what it brings, in place of what the last one brought",
    example="build NAME predator alleycat",
    group="Characters",
    edits=True,
)
def build(
    play: Play,
    who: Character = arg.character(own=True),
    choice: str = arg.choice(_CHOICES, aliases=lambda play: {"predator type": "predator", "merit": "advantage"}),
    option: str = arg.text(offers=_offered),
) -> None:
    from gloaming.engine.systems.v5.creating_grants import choose, option_meant

    for told in choose(play, who, choice, option_meant(play, who, choice, option)):
        play.confide(who, told)
