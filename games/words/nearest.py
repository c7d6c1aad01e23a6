"""Finds the word that a misspelling was meant to be."""

from collections.abc import Callable, Iterable, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA


def nearest_among(
    typed: str, words: Sequence[str], level: Callable[[str], int], usable: Callable[[str], bool]
) -> str | None:
    cutoff = 1 if len(typed) < 5 else 2
    found = process.extract(typed, words, scorer=OSA.distance, score_cutoff=cutoff, limit=None)
    ranked = [(slips, word[0] != typed[0], level(word), word) for word, slips, _ in found if usable(word)]
    return min(ranked)[-1] if ranked else None


class Speller:
    def __init__(self, words: Iterable[str], level: Callable[[str], int]) -> None:
        self._words = list(words)
        self._level = level

    def nearest(self, typed: str) -> str | None:
        return nearest_among(typed, self._words, self._level, bool)
