"""Decides which words could be plurals in -s or past tenses in -ed.

WordNet's parts of speech come first. Where it is silent, SCOWL's other forms of the stem are the evidence:
only a noun is listed with 's, and only a verb with -ing.
"""

import re

from games.words.stems import s_stems, suffix_stems
from scripts.dictionary.curated import listed
from scripts.dictionary.sources.scowl import Scowl
from scripts.dictionary.sources.wordnet import WordNet

_OBSCURE = 70
_CLASSICAL = (("es", "is"), ("ices", "ex"), ("ices", "ix"), ("ides", "is"), ("ges", "x"))
_VERB_SHAPE = re.compile(
    "(re|un|de|dis|mis|out|over|under|pre|be|en|em|inter|up)....*|...+([iy][sz]e|ify|ate)"
)


class _Grammar:
    def __init__(self, levels: dict[str, int], scowl: Scowl, wordnet: WordNet) -> None:
        self._levels = levels
        self._possessors = scowl.nouns
        self._senses = wordnet.senses
        self._parts = wordnet.parts
        self._irregular = wordnet.irregular

    def is_plural(self, word: str) -> bool:
        if any(stem != word for stem in self._irregular["noun"].get(word, ())):
            return True
        stems = s_stems(word) + [
            word.removesuffix(end) + one for end, one in _CLASSICAL if word.endswith(end)
        ]
        stems = [stem for stem in stems if stem in self._levels]
        if word.endswith(("ves", "ises")) and word[:-1] in self._senses["verb"]:
            stems = [word[:-1]]  # Believes is not from belief, nor emphasises from emphasis.
        if not self._parts(word):
            return any(map(self._is_noun, stems))
        # A word in its own right, such as chaos or always, needs better evidence.
        return any(self._is_known_noun(stem) and not self._is_far_rarer(stem, word) for stem in stems)

    def is_past(self, word: str) -> bool:
        if not word.endswith("eed") and any(stem != word for stem in self._irregular["verb"].get(word, ())):
            return True
        if word in self._senses["verb"]:
            return False
        stems = [stem for stem in suffix_stems(word, "ed") if stem in self._levels]
        if word.endswith("eed"):  # Agreed is from agree, but heed is not from he.
            stems = [stem for stem in stems if stem.endswith("ee")]
        if any(stem in self._senses["verb"] for stem in stems):
            return True
        gerunds = {
            word[:-2] + "ing",
            word[:-1] + "ing",
            word.removesuffix("ied") + "ying",
        } & self._levels.keys()
        if self._parts(word):
            gerunds = {gerund for gerund in gerunds if not self._is_far_rarer(gerund, word)}
        return bool(gerunds) and any(map(self._takes_s, stems))

    def _is_far_rarer(self, form: str, word: str) -> bool:
        return self._levels[form] >= _OBSCURE and self._levels[word] <= 50

    def _is_known_noun(self, stem: str) -> bool:
        return stem in self._senses["noun"] or self._possessors.get(stem, _OBSCURE) < _OBSCURE

    def _is_noun(self, stem: str) -> bool:
        if self._is_known_noun(stem):
            return True
        if not {stem + "ing", stem[:-1] + "ing", stem + stem[-1] + "ing"} & self._levels.keys():
            return stem not in self._senses["verb"]
        return stem not in self._senses["verb"] and not _VERB_SHAPE.fullmatch(stem)

    def _takes_s(self, stem: str) -> bool:
        return any(form in self._levels for form in (stem + "s", stem + "es", stem[:-1] + "ies"))


def uninflected(levels: dict[str, int], scowl: Scowl, wordnet: WordNet) -> set[str]:
    """The words in -s that cannot be plurals, and the words in -ed that cannot be past tenses."""
    grammar = _Grammar(levels, scowl, wordnet)
    found = {word for word in levels if word.endswith("s") and not grammar.is_plural(word)}
    found |= {word for word in levels if word.endswith("ed") and not grammar.is_past(word)}
    return (found | listed("uninflected") & levels.keys()) - listed("inflected")
