"""Corrects SCOWL's idea of which words are familiar.

Some forms are there only because their stem is (bewaring, vasts), and newer words are missing (laptop).
"""

import re
from collections.abc import Iterator

from games.words.lexicon import EVERYDAY, FAMILIAR
from games.words.stems import inflection_stems, s_stems, suffix_stems
from scripts.dictionary.sources.evidence import Evidence
from scripts.dictionary.sources.wordnet import PARTS, WordNet

_COMMON = 20
# The uses in subtitles that make a word familiar, by the highest size that needs no more.
_SPOKEN_TO_BE_FAMILIAR = {40: 150, 50: 400, 99: 900}
_WEB_TO_BE_FAMILIAR = 200_000
_SPOKEN_TO_BE_EVERYDAY = 100
_WEB_TO_BE_EVERYDAY = 400_000
_LONG = 6  # A shorter rare word may owe its count to a typo, an acronym or another language.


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


def risen(levels: dict[str, int], other_uses: set[str], evidence: Evidence) -> dict[str, int]:
    """Better levels for the words that people use more than SCOWL says.

    `other_uses` is the names and abbreviations, whose counts say little about the word.
    """
    found = {}
    for word, level in levels.items():
        if level <= FAMILIAR or len(word) < 3 or (word in other_uses and level > min(_SPOKEN_TO_BE_FAMILIAR)):
            continue
        spoken, web = evidence.spoken[word], evidence.web[word]
        needed = next(count for size, count in _SPOKEN_TO_BE_FAMILIAR.items() if level <= size)
        trusted = level <= EVERYDAY or len(word) >= _LONG
        if trusted and spoken >= needed and web >= _WEB_TO_BE_FAMILIAR:
            found[word] = FAMILIAR
        elif level > EVERYDAY and (
            spoken >= _SPOKEN_TO_BE_EVERYDAY or (trusted and web >= _WEB_TO_BE_EVERYDAY)
        ):
            found[word] = EVERYDAY
    forms = (
        word
        for word, level in levels.items()
        if level > EVERYDAY
        and any(stem in found and levels[stem] >= level for stem in inflection_stems(word))
    )
    return dict.fromkeys(forms, EVERYDAY) | found
