"""How a Coterie table says things aloud, and the exact line for each. Only a line that was refused is reworded."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType

_AMOUNT = r"[-+−] ?\d+"
_STAT = r"(?:blood|shadow|resolve|demeanor|wits)"
# A stat with its modifiers, as in `roll 2d6+wits -1 with advantage`.
_ROLL = rf"(?:rolls? )?(?:2d6 ?)?\+? ?({_STAT}(?: ?{_AMOUNT})*(?: (?:with )?(?:adv|dis)\w*)?)"
# `hunt for clues` and `feed the dog` are no Moves, so those two words take no free ending.
_MOVE = (
    r"((?:discern vibes|catch the scent|stay chill|slip away|reposition|protect the coterie|influence|attack"
    r"|dirty \w+ claws|feed on|feed from)\b[^#]*?|hunt|feed)(?= dice \d| secret$| ?#|$)"
)
_CARRIED = r"([-+−]? ?\d+) (forward|ongoing)\b"
_QUESTION = r"((?:who|what|where|when|why|which|how|is|are|do|does|did|can|has|have|will)\b.*)"
_APPROACH = r"(?:charm|command|unsettle|lie)"
_NAMES = r"([^\W\d][^:#+]*?)"

# Each pattern in turn rewrites what the ones before it left.
NOTATIONS: Mapping[str, str] = MappingProxyType(
    {
        rf"^ask {_NAMES} (?:to |for )?{_ROLL} (?:to|for) {_MOVE}": r"have \1 \3 +\2",
        rf"^{_ROLL} (?:to|for) {_MOVE}": r"\2 +\1",
        rf"^(?:roll )?2d6 ?(?=(?:{_AMOUNT} ?)*(?:[-+] ?[a-z]|with |adv|dis))": "",
        r"^(?:roll )?1?d6 (?:for )?(?:an? |my )?(?=(?:hunger|remorse) check)": "",
        r"^(?:make an? )?hunger check (?:for|to use) (?:my |the )?blush(?: of life)?": "blush",
        rf"^(?:add |takes? )?({_AMOUNT}) hunger$": r"set hunger \1",
        rf"^(?:take|get|gain)s? (?:an? )?{_CARRIED}": r"\2 \1",
        r"^(?:take|get|gain)s? (\d+) hold\b": r"hold \1",
        # Names before a colon are joined only by commas.
        r"^(give [^#]*?),? and (?=[^#]*\d (?:forward|ongoing|hold)\b|[^#]*hold \d)": r"\1, ",
        rf"^(give (?:an? )?{_CARRIED} to [^#]*?),? and ": r"\1, ",
        rf"^give {_NAMES} (?:an? )?{_CARRIED}": r"\1: \3 \2",
        rf"^give (?:an? )?{_CARRIED} to ([^#]+?)(?= on | until | ?#|$)": r"\3: \2 \1",
        rf"^give {_NAMES} \+?(\d+) hold\b": r"\1: hold \2",
        rf"^give {_NAMES} hold (\d+)": r"\1: hold \2",
        rf"^give {_NAMES} (\d+) (?:(superficial|aggravated)(?: harm)?|harm)\b": r"harm \1 \2 \3",
        rf"^give {_NAMES} \+?(\d+) stains?\b": r"stain \1 \2",
        rf"^give {_NAMES} \+?(\d+) hunger$": r"set \1 hunger +\2",
        rf"^burn (?:(?:a|one|1)(?: hold)? |hold )?(?:to ask )?{_QUESTION}": r"burn # \1",
        r"^burn (?:a hold|(?:one|1)(?: hold)?)(?= ?#|$)": "burn",
        r"^burn (\d+)(?: hold)?(?= ?#|$)": r"spend \1 hold",
        r"^(?:charm|persuade|seduce|flirt with) (?=[^\W\d])": "influence charm ",
        r"^(?:unsettle|intimidate|threaten) (?=[^\W\d])": "influence unsettle ",
        r"^(?:lies? to|deceive) (?=[^\W\d])": "influence lie ",
        rf"^influence ({_APPROACH} )?(?!(?:{_APPROACH}|{_STAT}|on|with|dice)\b)(?=[^\W\d])": r"influence \1on ",
        r"^protect (?:everyone|us|the party)\b": "protect",
        rf"^protect (?!(?:{_STAT}|the|covering|for|with|dice)\b)(?=[^\W\d])": "protect covering ",
        r"^(?:i help|helps|aids?) (?=[^\W\d])": "assist ",
        r"^sneak(?= (?:past|by|away|out|off|into|through)\b)": "slip",
        r"^dirt(?:y|ies) (?:my|your|his|her|their) claws(?: on)?": "attack",
        r"^(?:pick )?\+1 harm$": "pick harm",
        r"^(feed (?:on|from)) an? (?:rat|cat|dog|pigeon|stray)\b": r"\1 animal",
        r"^(?:move|go)(?: to)? (intimate|hand|close|far|distant) range\b": r"range \1",
        r"^(fleeting|intense|acute) (\w+) resonance$": r"resonance \2 \1",
        rf"^{_NAMES} is on fire$": r"condition \1 burning",
        rf"^{_NAMES} (?:has|gets|gains) a compulsion$": r"condition \1 compulsion",
    }
)
