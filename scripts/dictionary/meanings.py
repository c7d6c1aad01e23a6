"""Picks one meaning for each word: a listed one, the best of its own senses, or its stem's."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from games.words.lexicon import EVERYDAY
from games.words.stems import s_stems, suffix_stems
from scripts.dictionary.curated import listed, rows
from scripts.dictionary.glosses import LONGEST, is_stilted
from scripts.dictionary.senses import BY_PART, Likeness, Reading, Senses
from scripts.dictionary.sources.wordnet import PARTS, WordNet
from scripts.dictionary.vocabulary import Vocabulary

_SUFFIXES = (("verb", "ed"), ("verb", "ing"), ("adj", "er"), ("adj", "est"))
_LISTED = 1000  # More merit than any of WordNet's senses can have.
# Glosses that only point to another word, with that word's part of speech.
_POINTERS = (
    (
        re.compile(r"in an? (\w+) (?:manner|way)|the (?:\w+ or )?\w+ of being (\w+)|(?:make|become) (\w+)"),
        "adj",
    ),
    (re.compile(r"(?:relating to|resembling|without|full of) (?:an? |the )?(\w+)"), "noun"),
)
_CLEAR_LEAD = 20  # The merit by which a sense has to beat every other, to be surely the everyday one.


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
        self._unexplained = listed("unexplained")
        self._unclear = listed("unclear")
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

    def may_give(self, word: str, reading: Reading) -> bool:
        return self._unexplained.isdisjoint((word, reading.stem))

    def explained(self, reading: Reading) -> str:
        """The gloss, and if it only points to the word's root, that root's meaning too."""
        for pattern, part in () if reading.stem in self._listed else _POINTERS:
            if (found := pattern.fullmatch(reading.gloss)) and (root := found[found.lastindex or 0])[
                :4
            ] in reading.stem:
                meaning = self._reading(root, part)
                if meaning and root[:4] not in meaning.gloss and root not in self._unexplained:
                    both = f"{reading.gloss} ({root}: {meaning.gloss})"
                    return both if len(both) <= LONGEST else reading.gloss
        return reading.gloss

    def is_clear(self, word: str, best: Reading) -> bool:
        """Whether the reading is the project's, or is plain and far ahead of the word's other senses.

        WordNet's meanings of words past the everyday level have not been checked, so none of them is clear.
        """
        if best.stem in self._listed and best in self._listed[best.stem]:
            return True
        if self._levels[word] > EVERYDAY or best.stem in self._unclear or is_stilted(self.explained(best)):
            return False
        others = filter(None, (self._sense(form, part) for form in (word, best.stem) for part in PARTS))
        rival = max((other.merit for other in others if other != best), default=best.runner_up)
        return best.is_plain and best.merit - max(rival, best.runner_up) >= _CLEAR_LEAD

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


class Meanings(NamedTuple):
    readings: dict[str, Reading]
    glosses: dict[str, str]  # A gloss, or `=stem` where that gloss is already the stem's.
    unclear: set[str]  # The words whose meanings the bot gives only when asked.


def meanings(
    vocabulary: Vocabulary, keys: dict[str, str], wordnet: WordNet, likeness: Likeness, uninflected: set[str]
) -> Meanings:
    glossary = _Glossary(vocabulary, wordnet, Senses(vocabulary, wordnet, likeness), keys, uninflected)
    found = {}
    for word in vocabulary.levels.keys() - vocabulary.offensive:
        best = glossary.best(word) or glossary.best(keys.get(word, word))
        if best and glossary.may_give(word, best):
            found[word] = best
    glosses = {
        word: f"={best.stem}"
        if best.stem != word and found.get(best.stem) == best
        else glossary.explained(best)
        for word, best in found.items()
    }
    return Meanings(
        found, glosses, {word for word, best in found.items() if not glossary.is_clear(word, best)}
    )
