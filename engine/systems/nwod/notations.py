"""How a World of Darkness table speaks, as patterns and the line that each stands for.

Each is tried, in this order, on a line that cannot be read as it stands, and works on what those before it left.
"""

from __future__ import annotations

_OWN = r"(?:(?:my|his|her|their|the) )?"
_A = r"(?:(?:an?|the) )?"
_SPENDS = r"^(?:spend|use|burn)s?"
_ONE = r"(?:(?:1|an?|one|another) )?(?:points? of )?"
# Its one group is the number of points, if the line gives one.
_SOME = r"(?:(\d+) |an? |one |some |another )?(?:points? of )?"
_ON_VITAE = rf"{_SPENDS} {_SOME}(?:vitae|blood)(?: points?)? (?:on|to|for) "
_ON_ONE_VITAE = rf"{_SPENDS} {_ONE}(?:vitae|blood)(?: point)? (?:on|to|for) "
_WILLPOWER = rf"{_SPENDS} {_ONE}(?:willpower|wp)(?: point)?"
_REGAINS = r"^(?:regain|gain|recover|get)s? (?:back )?"
_RAISING = r"(?:(?:raise|boost|increase|pump|buff|add to) )?"
# Its one group is the line up to some words in the middle, which must not be part of a note.
_SO_FAR = r"^([^#]*?)"
_HEALING = r"(?:heal|mend)(?:ing)?"

_VITAE = {
    rf"{_ON_VITAE}{_RAISING}{_OWN}(str|dex|sta)(?:ength|terity|mina)?$": r"boost \2 \1",
    rf"{_ON_VITAE}{_HEALING}(?: \w+self| {_OWN}wounds?)?$": r"mend \1",
    rf"{_ON_VITAE}{_HEALING} (?:\d+ |an? |{_OWN})(bashing|lethal|agg\w*)(?: damage| wounds?)?$": r"mend \2 \1",
    rf"{_ON_VITAE}(?:activate |use )?{_OWN}celerity\b": r"power celerity \1",
    rf"{_ON_ONE_VITAE}(?:activate |use )?{_OWN}(vigor|resilience)\b": r"power \1",
    rf"{_ON_ONE_VITAE}(?:(?:look|seem|appear) (?:alive|human)|{_A}blush(?: of life)?)$": "blush",
    rf"^(?:uses? )?{_A}blush of life$": "blush",
    rf"{_ON_VITAE}(?:wake(?: up)?|rise)$": r"wake \1",
    r"^(?:feed|drink)s?( \d+)? (?:on|from) (?:(?:an?|some) )?((?:rat|cat|pigeon|cow|pig)s?)$": r"feed\1 animal # \2",
    r"^(?:rolls? )?(?:to )?resists? (?:an? |the )?(\w+) frenzy\b": r"frenzy \1",
    r"^(?:rolls? )?(?:to )?(?:resists? )?frenzy (?:from|at|over) (?:an? |the )?": "frenzy ",
    r"^(?:rolls? (?:for |to resist )?|resists? )r[oö]tschreck\b": "frenzy fear",
}

_WILL_AND_MORALITY = {
    rf"{_WILLPOWER} (?:on|to|for) {_RAISING}{_OWN}defen[cs]e$": "brace defense",
    rf"{_WILLPOWER} (?:on|to|for) {_RAISING}{_OWN}(stamina|resolve|composure)$": r"brace \1",
    rf"{_WILLPOWER} (?:on|for) ([a-z]+ ?\+ ?[a-z][^#]*)": r"\1 wp ",
    # These leave open which trait resists, and which roll gains the dice.
    rf"{_WILLPOWER} to (?:resist|defend|dodge)$": "help brace",
    rf"{_WILLPOWER} (?:for|to add|to get) \+?(?:3|three)(?: (?:more |extra )?dice)?$": "help brace",
    rf"{_WILLPOWER}$": "spend 1 willpower",
    rf"{_WILLPOWER} (to (?:stay|keep|remain|ignore|overcome|steady|calm)\b(?! conscious| awake).*)": (
        r"spend 1 willpower # \1"
    ),
    rf"{_WILLPOWER} (?=(?:to|on|for) )": "spend 1 willpower ",
    rf"{_REGAINS}(?:{_ONE}|all {_OWN})(?:willpower|wp) (?:from|for|by|through) {_OWN}(vice|virtue)$": r"\1",
    rf"^(?:indulges?(?: in)?|gives? in to|fulfill?s?|lives? up to|acts? on) {_OWN}(vice|virtue)$": r"\1",
    rf"^(?:commits?|rolls? (?:for )?degeneration for) {_A}": "sin ",
    r"^(?:buy|purchase)s? (?:a dot (?:of|in) |(?!an? |the |some ))([a-z ]+?) (?:to )?(\d+)$": r"raise \1 to \2",
    r"^(?:buy|purchase)s? (?:a dot (?:of|in) |(?!an? |the |some ))": "raise ",
}

_DICE = {
    rf"^(?:rolls? )?{_A}chance (?:die|roll)\b": "roll 0",
    rf"{_SO_FAR}\bwith (?:the )?([89])[ -]again\b": r"\1\2again",
    # Every roll has it already, and the 10 is no difficulty.
    rf"{_SO_FAR}(?<!\bno)(?<!\bwithout)(?: with)? 10[ -]?again\b": r"\1",
}

_BURST = r"(?:an? )?(?:(short|medium|long) )?burst"
_FIGHTS = {
    rf"^(?:(?:fire|shoot)s? )?{_BURST} (?:at|on|into) ": r"burst \1 ",
    r"^(short|medium|long) burst ": r"burst \1 ",
    rf"^(?:shoots?|fires?)(?: at)? (.+?) (?:with|in) {_BURST}\b": r"burst \2 \1",
    r"^(?:shoots?|fires?)(?: at)? (.+?) (?:on|with) (?:full[ -]auto|autofire)\b": r"burst \1",
    r"^sprays? ": "burst ",
    r"^fires? (?:a|one|another) (?:shot|round) at ": "shoot ",
    r"^throws? a (punch|kick) at ": r"\1 ",
    r"^(?:throw|hurl)s? (?:my|his|her|their|the|an?) ([a-z ]*?(?:knife|axe?|spear|stake)) at (?:the )?(\S+)": (
        r"attack \2 with \1 thrown"
    ),
    rf"{_SO_FAR}(?<!\brange)(?: at| from)? (short|medium|long) range\b": r"\1 range \2",
    rf"{_SO_FAR}(?<!\brange)(?: at| from)? point[ -]blank(?: range)?\b": r"\1 range point-blank",
    rf"{_SO_FAR} (?:at|from) (\d+) yards(?: away)?\b": r"\1 yards \2",
    rf"{_SO_FAR} (?:with|using) {_OWN}off[ -]hand\b": r"\1 offhand",
    r"^(?:(?:makes? )?(?:an )?all[ -]out attacks?|go(?:es)? all[ -]out) (?:on |at |against )?(?:the )?(\S+)": (
        r"attack \1 all-out"
    ),
    rf"{_SO_FAR} with an all[ -]out attack\b": r"\1 all-out",
    r"^(?:(?:drop|fall)s? (?:prone|to the (?:ground|floor))|hits? the (?:deck|ground|floor))$": "prone",
    r"^takes? full cover\b": "cover fully",
    r"^takes? (partial|substantial) cover\b": r"cover \1ly",
    # It is the victim who rolls, at the Storyteller's call.
    rf"^surprises? {_A}[a-z]\w*$": "help surprise",
    r"^grabs? ": "grapple ",
    r"^breaks? (?:out of )?the (?:grapple|grip|hold)\b": "break-free",
    r"^lets? go$": "release",
    r"^overpowers? (?:the )?(?=\S+$)": "overpower on ",
    r"^(disarm|immobili[sz]e|pin)s? (?:the )?(?=\S+$)": r"overpower \1 on ",
    r"^(?:throw|wrestle)s? (?:the )?(\S+) to the (?:ground|floor)\b": r"overpower prone on \1",
}

_ACTIONS = {
    r"^fast[ -]talks? ": "fast-talk ",
    r"^(?:cut|make|strike)s? a deal(?: with)?\b": "cut-deal",
    r"^works? the black market\b": "black-market",
    rf"^examines? {_A}crime scene\b": "examine",
    rf"^picks? {_A}lock\b": "lockpick",
    rf"^holds? {_OWN}breath\b": "hold-breath",
    rf"^climbs? {_A}(\d+)[ -](?:feet|foot|ft)(?: (?:wall|fence|cliff))?\b": r"climb feet \1",
    r"^(rams? .+?) at (\d+)(?: ?mph)?\b": r"\1 \2",
    r"^(?:gives? first[ -]aid to|patch(?:es)? up) ": "treat ",
    # How much it burns depends on the fire's size and heat.
    r"^(?:catch(?:es)?|is on) fire$": "help burn",
}

NOTATIONS = {**_VITAE, **_WILL_AND_MORALITY, **_DICE, **_FIGHTS, **_ACTIONS}
