"""Finds the word that a misspelling was meant to be.

A plain edit distance draws up a shortlist quickly. The slips, the sound and the commonness then rank it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from jellyfish import metaphone
from rapidfuzz import process
from rapidfuzz.distance import OSA

from games.words.slips import misspelling_cost
from games.words.tables import NO_LEVEL
from games.words.typed import LONGEST_ENTRY

Level = Callable[[str], int]

_EVERYDAY = 60  # Rarer words are not searched by sound.
_ROUGH_EDIT = 0.6  # What an edit costs while the shortlist is drawn up.
_CLOSEST = 30

# These add to the cost of the slips.
WRONG_START = 0.35
WRONG_END = 0.1
SAME_SOUND = -0.2
SAME_LETTERS = -0.2
RARITY = 0.013  # For each step of SCOWL size.
# Past this cost an entry is taken for gibberish.
LIMIT = 0.6
LIMIT_A_LETTER = 0.26


def _rarity(level: int) -> int:
    """A word with no level is recent slang or a house word, and so likelier than an obscure one."""
    if level == NO_LEVEL:
        return _EVERYDAY
    return level if level <= _EVERYDAY else level + 20


def _reach(typed: str) -> int:
    """The most edits to look through. A short entry is two edits from half the dictionary."""
    return 1 if len(typed) < 4 else 2 if len(typed) < 8 else 3


def _within(typed: str, words: Sequence[str], edits: int) -> list[str]:
    found = process.extract(typed, words, scorer=OSA.distance, score_cutoff=edits, limit=None)
    return [word for word, _, _ in found]


def _likeliest(typed: str, words: Iterable[str], level: Level, shortlist: int) -> str | None:
    sound, letters = metaphone(typed), sorted(typed)

    def handicap(word: str) -> float:
        return (
            RARITY * _rarity(level(word))
            + WRONG_START * (word[0] != typed[0] and word[:2] != typed[1::-1])
            + WRONG_END * (word[-1] != typed[-1])
            + SAME_SOUND * (metaphone(word) == sound)
            + SAME_LETTERS * (sorted(word) == letters)
        )

    handicaps = {word: handicap(word) for word in words}
    if typed in handicaps:
        return typed
    rough = sorted(
        handicaps, key=lambda word: (handicaps[word] + OSA.distance(typed, word) * _ROUGH_EDIT, word)
    )
    ranked = [(handicaps[word] + misspelling_cost(typed, word), word) for word in rough[:shortlist]]
    if not ranked:
        return None
    cost, word = min(ranked)
    return word if cost <= LIMIT + LIMIT_A_LETTER * len(typed) else None


def _is_attempt(typed: str) -> bool:
    return 1 < len(typed) <= LONGEST_ENTRY and any(map(str.isalpha, typed)) and typed.isascii()


def nearest_among(
    typed: str, words: Sequence[str], level: Level, usable: Callable[[str], bool]
) -> str | None:
    """The likeliest of a few thousand words, found without an index."""
    if not _is_attempt(typed):
        return None
    closest = _within(typed, words, _reach(typed))[:_CLOSEST]
    return _likeliest(typed, filter(usable, closest), level, shortlist=5)


class Speller:
    """Searches a whole dictionary, through the words that share the entry's start, end or sound."""

    def __init__(self, words: Iterable[str], level: Level) -> None:
        self._level = level
        self._by_start: dict[tuple[str, int], list[str]] = defaultdict(list)
        self._by_end: dict[tuple[str, int], list[str]] = defaultdict(list)
        self._by_sound: dict[str, list[str]] = defaultdict(list)
        for word in words:
            self._by_start[word[0], len(word)].append(word)
            self._by_end[word[-2:], len(word)].append(word)
            if _rarity(level(word)) <= _EVERYDAY:
                self._by_sound[metaphone(word)].append(word)

    def nearest(self, typed: str) -> str | None:
        if not _is_attempt(typed):
            return None
        reach = _reach(typed)
        pool: list[str] = []
        for length in range(len(typed) - reach, len(typed) + reach + 1):
            pool += self._by_start.get((typed[0], length), ())
            pool += self._by_end.get((typed[-2:], length), ())
        if len(typed) <= 3:  # So short that a slip at the start also changes the end.
            pool += self._by_start.get((typed[1], len(typed)), ())
        alike = _within(typed, self._by_sound.get(metaphone(typed), ()), reach + 2)
        return _likeliest(typed, {*_within(typed, pool, reach), *alike}, self._level, shortlist=15)
