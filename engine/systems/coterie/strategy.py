"""How the simulator's combatants fight in Coterie."""

from __future__ import annotations

from collections.abc import Iterable
from types import MappingProxyType

from gloaming.engine.model.invocation import Invocation
from gloaming.engine.model.prompt import Prompt
from gloaming.engine.systems.coterie import choices, move_results
from gloaming.engine.systems.framework.play import Play
from gloaming.engine.systems.framework.prompts import MENU
from gloaming.engine.systems.framework.tactics import Tactics

# The keys of a pick or a complication that does something to a sheet.
_DOING = frozenset({"do", "amends", "counterattack", *move_results.AMOUNTS})


class CoterieTactics(Tactics):
    """Chooses what a simulated combatant takes from a roll's picks and complications."""

    stated = (
        "A player's character attacks with the Move, and an opponent deals Harm with no roll.",
        "Of a roll's picks and complications, the first that change a sheet are taken: extra Harm for the player, "
        "and a blow in return for the Storyteller.",
        "Powers are paid for below Hunger 4, and a frenzy is resisted. Mending waits for the end of the scene.",
    )
    left_out = ("Every Move but the attack, feeding, Hold, and picks and complications that are only story",)
    cost_words = MappingProxyType({"checks": "Hunger"})
    answered = ("frenzy",)

    def answers(self, play: Play, prompt: Prompt) -> Iterable[str]:
        first = prompt.choices[prompt.default]
        if prompt.topic != MENU or not isinstance(first, Invocation):
            return super().answers(play, prompt)
        result = choices.latest_roll(play, play.character(first.actor))
        entries = choices.entries(play, result.row, str(first.args.get("listed_in"))) if result else []
        doing = (entry for entry in entries if not _DOING.isdisjoint(entry) and entry.get("amends") != "feed")
        return [entry["name"] for entry in doing if entry["name"] in prompt.choices]


TACTICS = CoterieTactics()
