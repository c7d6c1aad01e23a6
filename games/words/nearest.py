"""Finds the word that a misspelling was meant to be.

A plain edit distance draws up a shortlist quickly. The slips, the sound and the commonness then rank it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from jellyfish import metaphone
from rapidfuzz import process
from rapidfuzz.distance import OSA

from games.words.slips import least_cost, misspelling_cost
from games.words.tables import NO_LEVEL
from games.words.typed import LONGEST_ENTRY

Level = Callable[[str], int]
Shelf = Callable[[str], Sequence[str]]

_SUGGESTED = 70  # A rarer word is seldom the one that was meant.
_EVERYDAY = 60  # Rarer words are not searched by sound.
_ROUGH_EDIT = 0.6  # What an edit costs while the shortlist is drawn up.
_CLOSEST = 30
_APOSTROPHES = frozenset("'\N{RIGHT SINGLE QUOTATION MARK}")

# These add to the cost of the slips.
WRONG_START = 0.42
LOST_START = 0.2  # On top of that. People seldom leave out a first letter that they can hear.
WRONG_END = 0.25
WRONG_NUMBER = 0.25  # On top of that, where only one of the two ends in s.
STRAY_LETTER = 0.18  # For each typed letter that is nowhere in the word.
SAME_SOUND = -0.25
SAME_LETTERS = -0.25
RARITY = 0.025  # For each step of rarity.
# Past this cost an entry is taken for gibberish.
LIMIT = 1.15
LIMIT_A_LETTER = 0.26
LEEWAY = 0.4  # Where gibberish is less likely: among a few words, or one edit from the best of them.


def rarity_of(level: int) -> int:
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


def _likeliest(
    typed: str, words: Iterable[str], rarity: Level, shortlist: int, leeway: float = 0
) -> str | None:
    sound, letters, used = metaphone(typed), sorted(typed), set(typed)

    def handicap(word: str) -> float:
        return (
            RARITY * rarity(word)
            + WRONG_START * (word[0] != typed[0] and word[:2] != typed[1::-1])
            + LOST_START * (word[1:] == typed and word[0] != typed[0] and metaphone(word) != sound)
            + WRONG_END * (word[-1] != typed[-1])
            + WRONG_NUMBER * ((word[-1] == "s") != (typed[-1] == "s"))
            + STRAY_LETTER * len(used.difference(word))
            + SAME_SOUND * (metaphone(word) == sound)
            + SAME_LETTERS * (sorted(word) == letters)
        )

    handicaps = {word: handicap(word) for word in words}
    if typed in handicaps:
        return typed
    rough = sorted(
        handicaps, key=lambda word: (handicaps[word] + OSA.distance(typed, word) * _ROUGH_EDIT, word)
    )
    ranked: list[tuple[float, str]] = []
    bound = LIMIT + LIMIT_A_LETTER * len(typed) + leeway
    if rough and OSA.distance(typed, rough[0]) == 1:
        bound += LEEWAY
    for word in rough[:shortlist]:
        if handicaps[word] + least_cost(typed, word) > bound:
            continue
        if (cost := handicaps[word] + misspelling_cost(typed, word)) <= bound:
            ranked.append((cost, word))
            bound = cost
    return min(ranked)[1] if ranked else None


def _is_attempt(typed: str) -> bool:
    """An entry with an apostrophe is no misspelling: don't is spelled as it was meant."""
    is_text = any(map(str.isalpha, typed)) and typed.isprintable()
    return 1 < len(typed) <= LONGEST_ENTRY and is_text and _APOSTROPHES.isdisjoint(typed)


def nearest_among(
    typed: str, words: Sequence[str], rarity: Level, usable: Callable[[str], bool]
) -> str | None:
    """The likeliest of a few thousand words, found without an index."""
    if not _is_attempt(typed):
        return None
    closest = _within(typed, words, _reach(typed) + 1)[:_CLOSEST]
    return _likeliest(typed, filter(usable, closest), rarity, shortlist=8, leeway=LEEWAY)


def _by_start(letter: str, length: int) -> str:
    return f"{letter}-{length}"


def _by_end(word: str, length: int) -> str:
    return f"{length}-{word[-2:]}"


def _by_sound(word: str) -> str:
    return f"~{metaphone(word)}"


def shelve(words: Iterable[str], level: Level) -> dict[str, list[str]]:
    """Files the words worth suggesting under labels for their start, their end and their sound."""
    shelves = defaultdict(list)
    for word in words:
        if level(word) <= _SUGGESTED or level(word) == NO_LEVEL:
            shelves[_by_start(word[0], len(word))].append(word)
            shelves[_by_end(word, len(word))].append(word)
        if rarity_of(level(word)) <= _EVERYDAY:
            shelves[_by_sound(word)].append(word)
    return dict(shelves)


def nearest_shelved(typed: str, shelf: Shelf, rarity: Level, usable: Callable[[str], bool]) -> str | None:
    """The likeliest word in a whole dictionary, of those that share the entry's start, end or sound."""
    if not _is_attempt(typed):
        return None
    reach = _reach(typed)
    close = {
        *_within(typed, _alike(typed, shelf, reach), reach),
        *_within(typed, shelf(_by_sound(typed)), reach + 2),
    }
    return _likeliest(typed, filter(usable, close), rarity, shortlist=15)


def slipped_from(
    typed: str, among: Sequence[str] | None, shelf: Shelf, rarity: Level, usable: Callable[[str], bool]
) -> str | None:
    """The likeliest word that is exactly one slip away, from `among` if that is given."""
    close = _within(typed, _alike(typed, shelf, 1) if among is None else among, 1)
    return _likeliest(typed, (word for word in close if word != typed and usable(word)), rarity, shortlist=8)


def _alike(typed: str, shelf: Shelf, reach: int) -> list[str]:
    """The shelved words of about the entry's length that start or end as it does."""
    pool: list[str] = []
    for length in range(len(typed) - reach, len(typed) + reach + 1):
        pool += shelf(_by_start(typed[0], length))
        pool += shelf(_by_end(typed, length))
    if len(typed) <= 3:  # So short that a slip at the start also changes the end.
        pool += shelf(_by_start(typed[1], len(typed)))
    return pool
