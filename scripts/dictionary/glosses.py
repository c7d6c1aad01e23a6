"""Turns a WordNet definition into one short line that reads as a whole."""

import re

LONGEST = 150
_SHORTEST_CUT = 36
_PLAINER = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"`", "'"),
        (r"\bs\.th\.", "something"),
        (r"^\((?:plural|usually plural|often plural|[^)]*(?:followed by|used with)[^)]*)\) *", ""),
        (r" *\([^()]*(?<!\w)'[^()]*\)", ""),
        (r"^\((?:used )?(?:informally|usually informal|sentence connectors)\)", ""),
        (r"^ ?(?:an? )?(?:\w+ )?(?:or slang )?(?:terms?|name) for (?=\w)", ""),
        (r"^(?:any|one) of (?:the )?(?:numerous|various|several|many)(?: kinds of)?", "any of various"),
        (r"(?<!member)(?<! or)(?<!,),? (?:of|in|belonging to|constituting) the "
         r"(?:genus|genera|family|order|class|subfamily) "
         r"[A-Z]\w+(?:(?:,| and| or) [A-Z]\w+)*(?: and related genera)?", ""),
        (r"^of or (?:relating|pertaining) to or (?:characteristic of|involving)", "relating to"),
        (r"^of or (?:relating|pertaining) to", "relating to"),
        (r"^(a person|someone) (?:who is )?(?:suffering (?:from|with)|afflicted with)", r"\1 who has"),
        (r"(?<![,\w-])(?<!, )([\w-]+) (or|and) ([\w-]+) \2 ([\w-]+) \2 (?![\w-]+ \2 )", r"\1, \3, \4 \2 "),
        (r"(?<![,\w-])(?<!, )(?<! or )(?<! and )([\w-]+) (or|and) ([\w-]+) \2 (?![\w-]+ \2 )", r"\1, \3 \2 "),
        (r" +", " "),
    )
]  # fmt: skip
# Where a long definition can stop, best first.
_BREAKS = [
    re.compile(pattern)
    for pattern in (
        r",? (?:especially|usually|typically|often|sometimes|such as|as in"
        r"|e\.g\.|including|esp\.|but|so that|--)\s",
        r",? (?:and )?(?:that|which|who|whose|where|when|having|(?:in|by|on|from|for|to|with|through) which"
        r"|used|characterized|consisting|containing|resulting|caused|made|found|marked|designed|intended)\s",
    )
]
_ASIDE = re.compile(r"(?:\w+ly )?used (?:of|especially of|as intensi)|of \w+$|primarily \w+ sense")
_STILTED = re.compile(
    r"by virtue of|with (?:respect|regard) to|as a consequence of|\be\.g\b|\betc\b|--|Old World|trade name"
    r"|^the (?:property|trait|attribute) of|^in an? .*manner|^used (?:of|in)|^characterized by"
    r"|^any of various|^capable of being|^(?:quality|act|state) of|\(\w+: |\bor\b.*\bor\b"
    r"|pertaining|^marked by|metallic element|^(?:a|an|the) (?:[\w-]+ )?(?:act|process|event) of|^\("
    r"|^the (?:quality|state|condition) of being|\w,\w"
)
_READABLE = 80
_UNFINISHED = re.compile(
    r"\b(?:a|an|the|of|and|or|to|in|on|by|for|from|with|as|at|is|are|be|been|that|which|who|such|so|not|more"
    r"|can|may|has|have|it|you|its|their|any|one|all|between|both|either|those|way|someone|something|\w+ly|\w+ed|\w+ing)$"
    r"|\b(?:either|between|both)\b(?!.*\b(?:or|and|to)\b)"
)


def is_stilted(gloss: str) -> bool:
    """Whether the gloss is too long, or too much in a lexicographer's manner, to be read at a glance."""
    return len(gloss) > _READABLE or bool(_STILTED.search(gloss))


def shortened(definition: str) -> str:
    """The first real clause, stopped at a natural break if it is long, or empty if it has no such break."""
    clauses = [clause.strip() for clause in re.split(r"[;:](?![^(]*\))", definition)]
    text: str = next((clause for clause in clauses if clause and not _ASIDE.match(clause)), clauses[0])
    for pattern, replacement in _PLAINER:
        text = pattern.sub(replacement, text)
    if len(text) > LONGEST:
        text = re.sub(r" *\([^)]*\)", "", text)
    text = text.strip(" ,")
    if len(text) <= LONGEST:
        return text
    for pattern in _BREAKS:
        heads = [text[: found.start()] for found in pattern.finditer(text)]
        for head in reversed(heads):
            if _SHORTEST_CUT <= len(head) <= LONGEST and not _UNFINISHED.search(head):
                return head
    return ""
