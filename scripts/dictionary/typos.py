"""Tells the rare words that are far more often a slip for a common one: thir, gues, pilow."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from games.words.slips import DOUBLING, SWAP, slip_cost
from scripts.dictionary.sources.evidence import Evidence

_FAR_COMMONER = 300


def _less_one(word: str) -> Iterator[str]:
    return (word[:cut] + word[cut + 1 :] for cut in range(len(word)))


class Slips:
    """Finds the words that are one letter, or one swap, away from an entry."""

    def __init__(self, words: Iterable[str]) -> None:
        self._by_remainder = defaultdict(list)
        for word in words:
            for remainder in {word, *_less_one(word)}:
                self._by_remainder[remainder].append(word)

    def near(self, entry: str, most: float) -> set[str]:
        """`most` is a cost from `games.words.slips`."""
        close = {word for rest in (entry, *_less_one(entry)) for word in self._by_remainder.get(rest, ())}
        return {word for word in close if word != entry and slip_cost(entry, word) <= most}


def passing_typos(unknown: set[str], common: Slips, evidence: Evidence) -> set[str]:
    """Of the words that no general dictionary has, those that people type by mistake.

    A doubled or undoubled letter is enough. Another easy slip has to be seen on the web, as typos are.
    """

    def is_typo(word: str) -> bool:
        seen = evidence.web[word]
        meant = common.near(word, SWAP if seen else DOUBLING)
        return any(evidence.web[other] > _FAR_COMMONER * max(seen, 1000) for other in meant)

    return set(filter(is_typo, unknown))
