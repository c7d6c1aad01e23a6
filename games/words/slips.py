"""How unlikely it is that one word was typed for another: an edit distance that knows how people slip."""

import re
from functools import lru_cache
from itertools import permutations

from rapidfuzz.distance import OSA

_VOWELS = "aeiouy"
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_SOUND_ALIKE = ("ckq", "csz", "gj", "dt", "mn", "fv", "bp", "xs", "xc", "uw")

# Costs are relative: about 1 for an ordinary slip.
DOUBLING = 0.45
SWAP = 0.7
MISSED = 0.6
EXTRA_LIKELY = 1.0  # A vowel, or a key next to one that was meant.
EXTRA = 1.1
WRONG_VOWEL = 0.9
WRONG_SOUND = 0.9
WRONG_NEIGHBOUR = 1.15
WRONG = 1.45
BY_EAR = 0.9  # For spelling a word as it sounds, however many letters that changes.
EAR_SHARE = 0.3

_AS_IT_SOUNDS = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        (r"^[kgp](?=n)|^w(?=r)|^p(?=s)|(?<=[wr])h|(?<=u)gh|(?<=m)[bn]$|d(?=g)|t(?=ch)|(?<=g)u(?=[ei])", ""),
        (r"ph", "f"),
        (r"igh", "i"),
        (r"(?<=.)(?:[ct]|ss?)i(?=[aou])", "sh"),
        (r"s?c(?=[eiy])|z", "s"),
        (r"que$|ck|c(?!h)", "k"),
        (r"qu", "kw"),
        (r"x", "ks"),
        (r"(?<=.)g(?=[eiy])", "j"),
        (r"ous$", "us"),
        (r"ea|ie|ei", "e"),
        (r"y", "i"),
        (r"(?<=[^aeiou])[iu]r(?![aeiour])", "er"),
        (r"(?<=[^aeiou])le$|(?<=...)[aeiou]l$", "el"),
        (r"(?<=..)e$|(.)(?=\1)", ""),
    )
]


def _neighbours() -> frozenset[tuple[str, str]]:
    places = {key: (y, x + y / 2) for y, row in enumerate(_KEYBOARD) for x, key in enumerate(row)}
    return frozenset(
        (one, other)
        for (one, (y1, x1)), (other, (y2, x2)) in permutations(places.items(), 2)
        if abs(y1 - y2) <= 1 and abs(x1 - x2) <= 1
    )


_NEIGHBOURS = _neighbours()
_REPLACING = (
    dict.fromkeys(_NEIGHBOURS, WRONG_NEIGHBOUR)
    | {pair: WRONG_SOUND for group in _SOUND_ALIKE for pair in permutations(group, 2)}
    | dict.fromkeys(permutations(_VOWELS, 2), WRONG_VOWEL)
)


def _is_second_of_pair(word: str, at: int) -> bool:
    return at > 0 and word[at] == word[at - 1]


def _missed(meant: str, at: int) -> float:
    return DOUBLING if _is_second_of_pair(meant, at) else MISSED


def _extra(typed: str, at: int) -> float:
    if _is_second_of_pair(typed, at):
        return DOUBLING
    letter, beside = typed[at], typed[max(at - 1, 0) : at + 2]
    likely = letter in _VOWELS or any((letter, other) in _NEIGHBOURS for other in beside)
    return EXTRA_LIKELY if likely else EXTRA


def _differing(typed: str, meant: str) -> tuple[range, range]:
    """The positions in each that are left once the shared start and end are set aside."""
    shorter = min(len(typed), len(meant))
    start = end = 0
    while start < shorter and typed[start] == meant[start]:
        start += 1
    while start + end < shorter and typed[-1 - end] == meant[-1 - end]:
        end += 1
    return range(start, len(typed) - end), range(start, len(meant) - end)


def slip_cost(typed: str, meant: str) -> float:
    """The cheapest run of slips that turns `meant` into `typed`. Zero if they are equal."""
    rows, columns = _differing(typed, meant)
    missed = [_missed(meant, at) for at in columns]
    row = [0.0]
    for cost in missed:
        row.append(row[-1] + cost)
    above = row
    for i in rows:
        letter, extra = typed[i], _extra(typed, i)
        two_above, above, row = above, row, [row[0] + extra]
        for step, j in enumerate(columns):
            replacing = 0.0 if letter == meant[j] else _REPLACING.get((letter, meant[j]), WRONG)
            cost = min(above[step] + replacing, above[step + 1] + extra, row[step] + missed[step])
            if step and i > rows.start and letter == meant[j - 1] and typed[i - 1] == meant[j]:
                cost = min(cost, two_above[step - 1] + SWAP)
            row.append(cost)
    return row[-1]


@lru_cache(maxsize=1024)
def _by_ear(word: str) -> str:
    for spelling, sound in _AS_IT_SOUNDS:
        word = spelling.sub(sound, word)
    return word


def least_cost(typed: str, meant: str) -> float:
    """A floor under `misspelling_cost` that is far quicker to find."""
    return (1 - EAR_SHARE) * min(DOUBLING * OSA.distance(typed, meant), BY_EAR)


def misspelling_cost(typed: str, meant: str) -> float:
    """The cost of the slips, or of spelling by ear and then slipping, if that is less.

    Either way, part of the cost is for how different the two sound.
    """
    heard = slip_cost(_by_ear(typed), _by_ear(meant))
    return (1 - EAR_SHARE) * min(slip_cost(typed, meant), BY_EAR + heard) + EAR_SHARE * heard
