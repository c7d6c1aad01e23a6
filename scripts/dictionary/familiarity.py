"""Finds the forms that SCOWL calls familiar only because their stem is: bewaring, carefullest, vasts."""

import re
from collections.abc import Iterator

from games.words.stems import s_stems, suffix_stems
from scripts.dictionary.wordnet import PARTS, WordNet

FAMILIAR = 35
_COMMON = 20


class _Usage:
    def __init__(self, levels: dict[str, int], wordnet: WordNet) -> None:
        self._levels = levels
        self._senses = wordnet.senses
        self._parts = wordnet.parts
        self._uses = wordnet.uses

    def is_strained(self, word: str) -> bool:
        if self._parts(word):
            return False
        readings = list(self._readings(word))
        return bool(readings) and not any(readings)

    def _readings(self, word: str) -> Iterator[bool]:
        """For each way to read the word as an inflection, whether people use that form."""
        for stem in filter(self._parts, s_stems(word)):
            yield self._takes_s(stem)
        for suffix in ("ed", "ing"):
            for stem in filter(self._parts, suffix_stems(word, suffix)):
                yield self._is_mainly(stem, "verb")
        for suffix in ("er", "est"):
            for stem in filter(self._parts, suffix_stems(word, suffix)):
                yield self._compares(stem)

    def _is_mainly(self, stem: str, part: str) -> bool:
        """Whether the stem is seen as this part of speech, or is too seldom seen as another to tell."""
        others = sum(self._uses(stem, other) for other in PARTS if other != part)
        return stem in self._senses[part] and (self._uses(stem, part) > 0 or others < 3)

    def _takes_s(self, stem: str) -> bool:
        if stem in self._senses["verb"] and self._is_mainly(stem, "verb"):
            return True
        return self._is_mainly(stem, "noun") and not stem.endswith(("ness", "teenth", "tieth"))

    def _compares(self, stem: str) -> bool:
        short = len(re.findall("[aeiouy]+", re.sub("[ey]$", "", stem))) == 1
        common = self._levels.get(stem, FAMILIAR) <= _COMMON or self._uses(stem, "adj") >= 4
        return short and common and self._is_mainly(stem, "adj")


def strained_forms(levels: dict[str, int], wordnet: WordNet) -> set[str]:
    usage = _Usage(levels, wordnet)
    return {word for word, level in levels.items() if level == FAMILIAR and usage.is_strained(word)}
