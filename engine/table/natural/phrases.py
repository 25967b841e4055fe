"""The words of phrases.toml."""

from __future__ import annotations

import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from gloaming.engine.dice.vocabulary import Vocabulary, vocabulary_of

_READ = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _meanings(section: str) -> Vocabulary[list[str]]:
    return Vocabulary(_READ[section].items())


def _words(section: str) -> frozenset[str]:
    words: Iterable[str] = _READ[section]
    return frozenset(words)


OPENERS = vocabulary_of(_READ["openers"])
LIGHT_VERBS = _words("light_verbs")
FILLERS = _words("fillers")
PREPOSITIONS = _words("prepositions")
NAMED_BY_CHOICE: list[str] = _READ["named_by_choice"]
BEING = _words("being")
BEFORE_COLOUR = _words("before_colour")
NEVER_COLOUR = _words("never_colour")
COLOURFUL = _words("colourful")
PEOPLE = _words("people")
HEADINGS = _words("headings")
IN_A_DESCRIPTION = _words("in_a_description")
GIVING = vocabulary_of(_READ["giving"])
BEFORE_AN_OPTION = _words("before_an_option")
HAVING = vocabulary_of(_READ["having"])
JOINERS = _words("joiners")
NUMBERS: list[str] = _READ["numbers"]
NOTATIONS: dict[str, str] = _READ["notations"]
ACTED = _words("acted")
VERBS = _meanings("verbs")
INTRODUCING = _meanings("introducing")
STATES = _meanings("states")
ROLES = _meanings("roles")
CHANGING = _meanings("changing")
ANSWERS = _meanings("answers")
WORDS = _meanings("words")
BLOWS: Vocabulary[Mapping[str, Any]] = Vocabulary((verb, blow) for blow in _READ["blows"] for verb in blow["verbs"])
