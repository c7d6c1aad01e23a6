"""The single changes of spelling that can turn a word into a variant of itself."""

import re
from collections.abc import Iterator

Pair = tuple[str, str]
Rewrites = list[tuple[re.Pattern[str], str]]


def _rewrites(*rules: Pair) -> Rewrites:
    return [(re.compile(pattern), replacement) for pattern, replacement in rules]


# These need no evidence: two words that differ only so are one word.
SURE = _rewrites(
    (r"(?<=.{4}[iy])s(?=(e[sd]?|ers?|ing(ly)?|ations?|ational|able|ability|ements?)$)", "z"),
    (r"(?<=[a-z]{3})our(?=.{4})|(?<=[a-z]{4})our", "or"),
    (r"(?<=h)aem(?=...)|(?<=...)aem(?=i[ac])", "em"),
    (r"(?<=pal)aeo", "eo"),
    (r"(?<=sul)ph", "f"),
    (r"(?<=rrh)oe", "e"),
    (r"(?<=...)cheque|cheque(?=...)", "check"),
    (r"grey", "gray"),
    (r"plough", "plow"),
    (r"^sch(?=[lmntv]...)", "sh"),
    (r"(?:(?<=smart)|(?<=half)|(?<=dumb)|(?<=jack)|(?<=bad)|(?<=fat)|(?<=hard))arse", "ass"),
    (r"(?<=...[^eg])e(?=abl[ey]$|ability$)", ""),
)
# The differences between dialects. It is enough that SCOWL files both words under a dialect.
DIALECT = _rewrites(
    (r"our", "or"),
    (r"(?<=[iy])s(?=[eia])", "z"),
    (r"ll", "l"),
    (r"(?<=[^aeiou])re(?=s?$)", "er"),
    (r"(?<=[^aeiou])red$", "ered"),
    (r"(?<=[^aeiou])ring$", "ering"),
    (r"(?<=[tb])re(?=[bcfglmpsw]..)", "er"),
    (r"[ao]e(?=..)", "e"),
    (r"ence", "ense"),
    (r"ogue", "og"),
    (r"mme", "m"),
    (r"oul", "ol"),
    (r"draught", "draft"),
    (r"exion", "ection"),
    (r"scep", "skep"),
    (r"disc", "disk"),
    (r"(?<=..)e(?=abl|abil|ing|ment|ish)", ""),
)
# Looser differences, which WordNet has to confirm.
LOOSE = _rewrites(
    (r"([b-df-hj-np-tvz])\1", r"\1"),
    (r"(?<=..)e(?=y?$)", ""),
    (r"(?<=..)(ie|ey|i)$", "y"),
    (r"(?<=..)ie$", "ey"),
    (r"(?<=..)er$", "or"),
    (r"(?<=..)[ei]n(?=(t|ce|cy)$)", "an"),
    (r"(?<=..)ible$", "able"),
    (r"(?<=..)tte$", "t"),
    (r"^[ei](?=[mn]...)", "e"),
    (r"(?<=[^cpstw])h", ""),
    (r"ck|qu?e?|c", "k"),
    (r"c(?=[eiy])|z", "s"),
    (r"ph", "f"),
    (r"y", "i"),
    (r"oo|ou", "u"),
    (r"ee", "i"),
    (r"(?<=..)[aiou](?=..)", "e"),
    (r"(?<=..)[ou](?=..)", "a"),
)


def proposed(word: str, rewrites: Rewrites) -> Iterator[str]:
    for pattern, replacement in rewrites:
        for found in pattern.finditer(word):
            yield word[: found.start()] + found.expand(replacement) + word[found.end() :]
