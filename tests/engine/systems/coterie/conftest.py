import pytest

from support import Game

JOHNNY = """
player = "sam"
hunger = 2
[attributes]
blood = 1
shadow = -1
resolve = 0
demeanor = 1
wits = 2
[[weapons]]
name = "bat"
"""
RUBY = """
player = "kit"
hunger = 1
blood_potency = 2
humanity = 6
[attributes]
blood = 2
wits = 1
demeanor = 2
"""


@pytest.fixture
def make():
    """A game of two players' vampires and two mortal opponents."""

    def made(**settings):
        cast = {"johnny": JOHNNY, "ruby": RUBY, "cop": "kind = 'mortal'\narmor = 1\nweapons = [{name = 'pistol'}]"}
        return Game("coterie", **{**cast, "thug": "kind = 'mortal'", **settings})

    return made


@pytest.fixture
def game(make):
    return make()
