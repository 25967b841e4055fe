"""The toy system with prices, spreads and house rules, for testing the desk."""

from gloaming.engine.model.errors import Refusal
from gloaming.engine.systems.framework.system import CreationStep, HouseRule
from gloaming.engine.table.commands.files import export_commands
from support import Game
from support.toy import ATTRIBUTES, CONDITIONS, MARA, SKILLS, Toy

HOSTILE = "<script>x</script> [b]**a**[/b] [l](http://x.test) `c` | &amp; _u_"


class PricedToy(Toy):
    own_house_rules = (
        HouseRule("pace", "brisk", "How fast the night goes", ("slow", "brisk", "frantic")),
        HouseRule("grace", 2, "Rounds before help comes", high=3),
    )
    limit = 0

    def xp_cost(self, who, field, rating):
        assert who.rating(field.key) == rating - 1
        if field.section not in ("attributes", "skills", "merits"):
            raise Refusal(f"{field.label} has no price. Give one with: cost N")
        return rating * {"attributes": 5, "skills": 3, "merits": 2}[field.section]

    def xp_item_cost(self, who, kind, item):
        return 3 if kind == "specialties" else item["damage"] + 1

    def xp_limit(self):
        return self.limit

    def spreads(self, who):
        def dots(title, fields, usual):
            spent = sum(who.rating(field.key) for field in fields)
            return CreationStep(title, tuple(f.key for f in fields), f"{spent} dots", f"{usual} dots", spent == usual)

        extras = CreationStep("Extras", ("specialties", "merits", "weapons"), "anything", "anything", True)
        return [dots("Attributes", ATTRIBUTES, 6), dots("Skills", SKILLS, 4), extras]


def desk_game(folder=None, *, limit=0, **sheets):
    """Mara is sam's and Ines is kit's. Rook is an opponent in plain sight, and Victor a hidden one."""
    system = PricedToy()
    system.limit = limit
    cast = {"mara": MARA, "ines": 'player = "kit"', "rook": "hidden = false", "victor": "", **sheets}
    game = Game(system, chronicle=CONDITIONS, **cast)
    if folder:
        game.table.add_commands(export_commands(game.table, folder))
    return game


def replies(game, line, seat=""):
    return "\n".join(game.table.run(game.seat(seat), line).replies)
