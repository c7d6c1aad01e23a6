"""Picks one meaning for each word: a listed one, the best of its own senses, or its stem's."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from games.words.stems import s_stems, suffix_stems
from scripts.dictionary.curated import rows
from scripts.dictionary.senses import BY_PART, Likeness, Reading, Senses
from scripts.dictionary.vocabulary import Vocabulary
from scripts.dictionary.wordnet import PARTS, WordNet

_SUFFIXES = (("verb", "ed"), ("verb", "ing"), ("adj", "er"), ("adj", "est"))
_LISTED = 1000  # More merit than any of WordNet's senses can have.


class _Glossary:
    def __init__(
        self,
        vocabulary: Vocabulary,
        wordnet: WordNet,
        senses: Senses,
        keys: dict[str, str],
        uninflected: set[str],
    ) -> None:
        self._uninflected = uninflected
        self._levels = vocabulary.levels
        self._irregular = wordnet.irregular
        self._uses = wordnet.uses
        self._sense = cache(senses.best)
        self._listed: dict[str, list[Reading]] = defaultdict(list)
        for word, part, *gloss in rows("meanings"):
            self._listed[word].append(Reading(_LISTED - len(self._listed[word]), part, word, " ".join(gloss)))
        self._listed.update({word: self._listed[key] for word, key in keys.items() if key in self._listed})

    def best(self, word: str) -> Reading | None:
        if word in self._listed:
            return self._listed[word][0]
        own = max(filter(None, (self._sense(word, part) for part in PARTS)), default=None)
        inherited = max(self._inherited(word), default=None)
        if own and inherited:
            return own if self._stands_alone(own, inherited) else inherited
        return own or inherited

    def _stands_alone(self, own: Reading, inherited: Reading) -> bool:
        """Whether a word that looks inflected is better known for itself, as building and news are."""
        word, stem = own.stem, inherited.stem
        if self._levels[word] < self._levels[stem]:
            return True
        uses, stem_uses = self._uses(word, own.part), self._uses(stem, inherited.part)
        if word.endswith("s"):
            return uses > 0 and 2 * uses >= stem_uses
        if inherited.part != "verb" or word in inherited.gloss.split():
            return True
        if uses >= (1 if own.part == "adj" else 2) and 5 * uses >= stem_uses:
            return True
        return own.merit > inherited.merit - BY_PART["verb"]

    def _inherited(self, word: str) -> Iterator[Reading]:
        """The readings of the word as an inflection."""
        guesses = [(part, self._irregular[part].get(word, [])) for part in PARTS]
        if word not in self._uninflected:
            guesses.append(("noun", s_stems(word)))
            guesses += [(part, suffix_stems(word, suffix)) for part, suffix in _SUFFIXES]
        guesses.append(("verb", s_stems(word)))
        if word.endswith("men"):
            guesses.append(("noun", [word[:-2] + "an"]))
        for part, stems in guesses:
            likely = [stem for stem in stems if stem != word and _could_make(stem, word)]
            if readings := [reading for stem in likely if (reading := self._reading(stem, part))]:
                yield min(readings, key=lambda reading: self._levels[reading.stem] > self._levels[word])

    def _reading(self, word: str, part: str) -> Reading | None:
        listed = (reading for reading in self._listed.get(word, ()) if reading.part == part)
        return next(listed, None) or self._sense(word, part)


def _could_make(stem: str, word: str) -> bool:
    """False where the stem would be spelled otherwise: hop makes hopped, and singe makes singeing."""
    if re.fullmatch("[^aeiouy]*[aeiou][^aeiouwxys]", stem):
        return word not in (stem + suffix for _, suffix in _SUFFIXES)
    return not (stem in ("singe", "swinge") and word == stem[:-1] + "ing")


def meanings(
    vocabulary: Vocabulary, keys: dict[str, str], wordnet: WordNet, likeness: Likeness, uninflected: set[str]
) -> dict[str, str]:
    """From a word to its gloss, or to `=stem` where that gloss is already the stem's."""
    glossary = _Glossary(vocabulary, wordnet, Senses(vocabulary, wordnet, likeness), keys, uninflected)
    found = {}
    for word in vocabulary.levels.keys() - vocabulary.offensive:
        if best := glossary.best(word) or glossary.best(keys.get(word, word)):
            found[word] = best
    return {
        word: f"={best.stem}" if best.stem != word and found.get(best.stem) == best else best.gloss
        for word, best in found.items()
    }
