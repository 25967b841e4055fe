"""What people say at this game's table, as patterns, with the exact line that each stands for."""

from types import MappingProxyType

_I = r"^(?:i )?"
_SPEND = _I + r"(?:spend|use|burn)s? "
_SPEND_EDGE = _SPEND + r"(?:an? |one |1 )?(?:(?:point|charge) of )?edge(?: point| charge)? "
_SPEND_POINTS = _SPEND + r"(\d+)(?: power)?(?: points?)? (?:on|for|to)(?: use| activate)? "
_POOL = r"([a-z][a-z .]*\+ ?[a-z][a-z .]*?)"
_RUNG = r"(not awesome|(?:completely )?pedestrian|professional|hard|(?:crazy )?extreme|super human)"
_REROLL = r"re-?rolls?(?: (?:it|that|(?:the |my |his |her )?(?:misses|failures)))?"
_REST = _I + r"rests?( normal| lethal| aggravated)?(?: for)? "
_PACE = r"(walk|jog|run|sprint)"

_OF_EDGE = {
    _SPEND_EDGE + r"(?:to|for|on) (?:a )?" + _REROLL + "$": "reroll",
    _I + r"(?:edge )?" + _REROLL + r"(?: (?:with|using) edge)?$": "reroll",
    _SPEND_EDGE + r"to boost(?: it| that)?$": "boost",
    _I + r"adds? edge to (?:it|that|the last roll)$": "boost",
    _SPEND_EDGE + r"(?:for (?:an extra|another|a second|a) (?:pass|turn)|to (?:go|act) again)$": "burn pass",
    _SPEND_EDGE + r"to (?:escape|cheat|avoid) (?:certain )?death$": "burn escape",
    _SPEND_EDGE + r"to (?:stabili[sz]e|stop dying)$": "burn stabilize",
    _SPEND_EDGE + r"to (?:calm(?: down)?|(?:end|stop) (?:the |my |his |her )?frenzy)$": "burn calm",
    _SPEND_EDGE + r"(?:on|for|to roll) " + _POOL + r"(?=$| \d| threshold| diff)": r"\1 edge",
}
# Only these powers take a number of points. After any other, a number would be read as a threshold.
_OF_POWERS = {
    _SPEND_POINTS + r"(?:vigou?r|strength)$": r"power vigor \1",
    _SPEND_POINTS + r"(?:heal(?:ing)?|revive the flesh)$": r"power revive the flesh \1",
    _SPEND + r"3(?: power)?(?: points)? (?:on|for|to activate) celerity$": "celerity",
    r"^((?:power )?(?:vigor|revive the flesh)) (?:for|with) (\d+)(?: power)?(?: points?)?$": r"\1 \2",
    # These names open with a command's word.
    r"^(quicken sight|learn the heart's pain)\b": r"power \1",
    _I + r"hides? from notice\b": "power hide from notice",
    _I + r"hides? in plain sight\b": "power hide in plain sight",
    _I + r"(?:turn|shift|change|go)e?s? (?:in)?to (war form|beast form)\b": r"power \1",
}
_OF_TESTS = {
    r",? at (?=threshold\b)": " ",
    r",? need(?:s|ing)? (\d+) hits?$": r" threshold \1",
    r"\b((?:got|physical|mental|social) \d+) hits?\b": r"\1",
    "^" + _POOL + r"(?<!threshold)(?<!diff)(?<!crazy),? \(?" + _RUNG + r"\)?$": r"\1 threshold \2",
    r"^frenzy (?!threshold|diff)" + _RUNG + "$": r"frenzy threshold \1",
    _I + r"buys?(?: hits)?(?: on| for| with)? " + _POOL + r"(?=$| \d| threshold| diff)": r"\1 buy",
    r",? phon(?:es?|ing) it in$": " buy",
    "^" + _POOL + r"((?: threshold| diff)? \d+)?,? (?:with help from|helped by|assisted by) ": r"teamwork \1\2 with ",
    r"^(physical|mental|social) resistance\b": r"resist \1",
    _I + r"resists? (?:with|using) (?=strength|intuition|willpower)": "resist ",
}
_OF_REST = {
    _I + r"(?:(?:make|roll)s? )?(?:an? )?healing test\b": "rest",
    _REST + r"(?:overnight|the night|a night)\b": r"rest\1 for 8 hours",
    _REST + r"(?:an?|the) (hour|day|week)\b": r"rest\1 for 1 \2",
    _REST + r"(?=\d+ (?:minute|hour|day))": r"rest\1 for ",
}
_OF_FIGHTS = {
    _I + _PACE + r"s?$": r"move \1",
    _I + _PACE + r"s? ((?:to|towards?|for|across|away)\b(?:(?! and | then )[a-z '])*)$": r"move \1 # \2",
    r"^(?!moves? )(.+) at a " + _PACE + r"\b": r"\1 while \2",
    _I + r"(?:ambush|surprise)e?s? (\S+)": r"attack \1 unaware",
    r" by surprise\b": " unaware",
    r" (?:at )?point[ -]blank(?: range)?\b": " at adjacent",
    r" (?:at|from) (adjacent|near|short|way out|extreme|remote) range\b": r" at \1",
    r" (?:in|behind|with) (?:light|partial) cover\b": " cover 1",
    r" (?:in|behind|with) heavy cover\b": " cover 2",
    r" (?:in|behind|with) (\d) cover\b": r" cover \1",
    r" (?:in|behind) cover\b": " cover",
}

NOTATIONS = MappingProxyType(_OF_EDGE | _OF_POWERS | _OF_TESTS | _OF_REST | _OF_FIGHTS)
