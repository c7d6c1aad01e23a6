"""Groups the spellings of one word.

A pair is proposed by breame or by one rewrite, and folded only on evidence that it is one word.
The inflections and derivatives of a folded pair follow it.
"""

from collections.abc import Iterator
from itertools import combinations

from breame.data.spelling_constants import BRITISH_ENGLISH_SPELLINGS  # type: ignore[import-untyped, import-not-found, unused-ignore]

from games.words.lexicon import FAMILIAR
from games.words.tables import NO_LEVEL
from scripts.dictionary.curated import families
from scripts.dictionary.derivations import suffixed
from scripts.dictionary.rewrites import DIALECT, LOOSE, SURE, Pair, proposed
from scripts.dictionary.sources.scowl import Scowl
from scripts.dictionary.sources.wordnet import WordNet

_SUFFIXES = ("s", "ed", "ing", "ings", "er", "ers", "est", "ly", "ness", "nesses", "less", "ish", "ful")
_PREFIXES = frozenset(
    {"anti", "co", "de", "dis", "im", "in", "inter", "mis", "non", "pre", "re", "semi", "un"}
)
_EVERYDAY = 50
_SHORTEST_GUESS = 5  # Short words that look alike are too often unrelated, so they must be listed.


class _Grouper:
    def __init__(self, levels: dict[str, int], scowl: Scowl, wordnet: WordNet) -> None:
        self._levels = levels
        self._scowl = scowl
        self._wordnet = wordnet
        self._apart = {frozenset(pair) for row in families("distinct") for pair in self._followers_of(row)}
        self._groups: dict[str, frozenset[str]] = {}

    def keys(self) -> dict[str, str]:
        for row in families("variants"):
            for pair in self._followers_of(row):
                # A listed pair wins, since checkered and chequered only look like forms of check and cheque.
                self._apart.discard(frozenset(pair))
                self._fold(*pair)
        self._fold_all(self._found())
        self._fold_all(self._compounds())
        heads = {group: min(group, key=self._rank) for group in set(self._groups.values())}
        return {word: heads[group] for word, group in self._groups.items() if word != heads[group]}

    def _fold_all(self, pairs: Iterator[Pair]) -> None:
        for pair in sorted(pairs):
            if frozenset(pair) not in self._apart:
                for follower in self._followers_of(list(pair)):
                    self._fold(*follower)

    def _compounds(self) -> Iterator[Pair]:
        """Words that differ only by a folded pair: lightsaber and lightsabre, unmold and unmould."""
        for word in self._levels:
            for cut in range(2, len(word) - 2):
                head, tail = word[:cut], word[cut:]
                others = [
                    head + end for end in self._spellings(tail) if head in _PREFIXES or self._is_part(head)
                ]
                others += [start + tail for start in self._spellings(head) if self._is_part(tail)]
                yield from ((word, other) for other in others if other != word and other in self._levels)

    def _spellings(self, word: str) -> list[str]:
        group = self._groups.get(word, ())
        return [other for other in group if min(len(word), len(other)) > 3 and any(map(self._is_part, group))]

    def _is_part(self, word: str) -> bool:
        return len(word) > 2 and self._levels.get(word, NO_LEVEL) <= _EVERYDAY

    def _rank(self, word: str) -> tuple[int, bool, int, str]:
        return self._levels[word], word not in self._scowl.american, len(word), word

    def _found(self) -> Iterator[Pair]:
        for word in self._levels:
            for other in (*proposed(word, SURE), *self._without_e(word)):
                if other in self._levels:
                    yield word, other
            for other in (BRITISH_ENGLISH_SPELLINGS.get(word, word), *proposed(word, DIALECT)):
                if self._is_guess(word, other) and (self._dialectal(word, other) or self._alike(word, other)):
                    yield word, other
            if self._glosses(word) or word not in self._scowl.neutral:
                for other in proposed(word, LOOSE):
                    if self._is_guess(word, other) and self._alike(word, other):
                        yield word, other

    def _without_e(self, word: str) -> Iterator[str]:
        """The other spelling of an ending whose e is optional: smokey and smoky, mangoes and mangos."""
        if len(word) < _SHORTEST_GUESS:
            return
        if word.endswith("ey") and self._levels.get(word[:-1], NO_LEVEL) <= FAMILIAR:
            yield word[:-2] + "y"
        if word.endswith("oes") and word[:-2] in self._levels and word[:-1] not in self._levels:
            yield word[:-2] + "s"

    def _is_guess(self, word: str, other: str) -> bool:
        return other != word and other in self._levels and max(len(word), len(other)) >= _SHORTEST_GUESS

    def _dialectal(self, *words: str) -> bool:
        return all(word in self._scowl.words and word not in self._scowl.neutral for word in words)

    def _glosses(self, word: str) -> set[str]:
        return {sense.gloss for sense in self._wordnet.all_senses(word)}

    def _alike(self, word: str, other: str) -> bool:
        """Whether WordNet gives one word no sense that the other lacks."""
        fewer, more = sorted((self._glosses(word), self._glosses(other)), key=len)
        return bool(fewer) and fewer <= more

    def _followers_of(self, spellings: list[str]) -> Iterator[Pair]:
        """Each pair of these spellings, and of their forms with the same suffix."""
        spellings = [word for word in spellings if word in self._levels]
        yield from combinations(spellings, 2)
        for suffix in _SUFFIXES:
            forms = [sorted(suffixed(word, suffix) & self._levels.keys()) for word in spellings]
            for ones, others in combinations(forms, 2):
                yield from ((one, other) for one in ones for other in others if one != other)

    def _fold(self, word: str, other: str) -> None:
        group = self._groups.get(word, frozenset({word})) | self._groups.get(other, frozenset({other}))
        if not any(frozenset(pair) in self._apart for pair in combinations(group, 2)):
            self._groups.update(dict.fromkeys(group, group))


def variant_keys(levels: dict[str, int], scowl: Scowl, wordnet: WordNet) -> dict[str, str]:
    """From each spelling to the commonest of its group, for all but that one."""
    return _Grouper(levels, scowl, wordnet).keys()
