"""What the nights cost a vampire. However many pass, and in however many steps, the player is asked once."""

from __future__ import annotations

from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import drop_prompt, new_prompt, open_prompts, save_prompt


def owe_nights(play: Play, who: Character, nights: int) -> None:
    """Add to the nights that the character's open question covers."""
    asked = next((prompt for prompt in open_prompts(play) if prompt.nights and prompt.who_id == who.id), None)
    owed = nights + (asked.nights if asked else 0)
    if asked and owed <= 0:
        drop_prompt(play, asked)
    elif owed > 0 and (question := play.system.waking(who, owed)):
        prompt = new_prompt(play, who, question)._replace(nights=owed, secret=False, forced=False)
        save_prompt(play, prompt._replace(id=asked.id) if asked else prompt)


def pay_nights(play: Play, who: Character, nights: int) -> None:
    """For a command that wakes the character, so that the same nights are not asked for again."""
    owe_nights(play, who, -nights)
