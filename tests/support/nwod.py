"""People and shortcuts for the tests of World of Darkness 2004."""

from support import Game

ATTRIBUTES = "intelligence wits resolve strength dexterity stamina presence manipulation composure"


def person(top="", **traits):
    """A sheet with 2 in every attribute. A trait goes to its table; `top` is keys and `more` is whole tables."""
    more = traits.pop("more", "")
    attributes = {key: traits.pop(key, 2) for key in ATTRIBUTES.split()}
    tables = {"attributes": attributes, "merits": traits.pop("merits", {})}
    tables |= {"disciplines": traits.pop("disciplines", {}), "skills": traits}
    body = "".join(f"[{name}]\n" + "".join(f"{k} = {v}\n" for k, v in rows.items()) for name, rows in tables.items())
    return f"{top}\n{body}{more}"


def carrying(*weapons, armour=""):
    worn = f"[[armour]]\nname = '{armour}'\n" if armour else ""
    return "".join(f"[[weapons]]\nname = '{name}'\n" for name in weapons) + worn


SAM = "player = 'sam'"
SEEN = "hidden = false"
VAMPIRE = "kind = 'vampire'"


def game(**sheets):
    """Mike, whom Sam plays, and a guard whom the players can see, unless they are given."""
    return Game("nwod", **{"mike": person(SAM, brawl=2, weaponry=2, firearms=2), "guard": person(SEEN), **sheets})


def dice(table, line):
    """The size of the first pool that a line rolls."""
    return table.roll(line).pool.total


def health(table, name):
    """Bashing, lethal and aggravated boxes."""
    return table.who(name).track().marks
