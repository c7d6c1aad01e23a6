"""Picks one short WordNet gloss for each word."""

import re
from collections.abc import Iterator

from games.words.stems import s_stems, suffix_stems
from scripts.dictionary.vocabulary import Vocabulary
from scripts.dictionary.wordnet import PARTS, Sense, WordNet

_LONGEST = 100
_RUDE_USAGES = frozenset({"obscenity", "ethnic_slur", "disparagement"})
_RUDE_LABELS = frozenset(
    {"offensive", "obscene", "derogatory", "disparaging", "vulgar", "slur", "pejorative"}
)
_SUFFIXES = (("verb", "ed"), ("verb", "ing"), ("adj", "er"), ("adj", "est"))


def _shortened(gloss: str) -> str:
    """The definition without its examples, cut at a natural break if it is long."""
    text = re.split(r'[;:,]? *"', gloss)[0]
    text = re.sub(r"^\([^)]*\) *", "", text) if len(text) > _LONGEST else text
    text = re.split(r"[;:](?![^(]*\))", text)[0].replace("`", "'").strip()
    if len(text) > _LONGEST:
        text = re.sub(r" *\([^)]*\)", "", text)
    if len(text) > _LONGEST:
        text = text[: _LONGEST - 2].rpartition(" ")[0].rstrip(",") + "..."
    return text


class _Glossary:
    def __init__(self, vocabulary: Vocabulary, wordnet: WordNet) -> None:
        self._offensive = vocabulary.offensive | vocabulary.slurs
        self._words = vocabulary.levels.keys() - self._offensive
        self._wordnet = wordnet

    def best(self, word: str) -> tuple[str, str] | None:
        """The stem and the gloss of the reading that WordNet's corpus uses most."""
        readings = [
            (sum(sense.uses for sense in senses), stem, senses[0])
            for part, stem in self._stems(word)
            if stem in self._words
            if (senses := list(filter(self._is_fit, self._wordnet.senses[part].get(stem, ()))))
        ]
        if not readings:
            return None
        own = [reading for reading in readings if reading[1] == word and reading[0]]
        _, stem, sense = max(own or readings, key=lambda reading: reading[0])
        return stem, _shortened(sense.gloss)

    def _stems(self, word: str) -> Iterator[tuple[str, str]]:
        for part in PARTS:
            yield part, word
        for part in PARTS:
            yield from ((part, stem) for stem in self._wordnet.irregular[part].get(word, ()))
        for part in ("noun", "verb"):
            yield from self._first(part, s_stems(word))
        for part, suffix in _SUFFIXES:
            if not any(word in self._wordnet.senses[own] for own in PARTS if suffix == "er" or own == part):
                yield from self._first(part, suffix_stems(word, suffix))
        if word.endswith("men"):
            yield "noun", word[:-2] + "an"

    def _first(self, part: str, stems: list[str]) -> list[tuple[str, str]]:
        return [(part, stem) for stem in stems if stem in self._wordnet.senses[part]][:1]

    def _is_fit(self, sense: Sense) -> bool:
        gloss = _shortened(sense.gloss)
        said = set(re.findall("[a-z]+", gloss.lower()))
        rude = said & self._offensive or said & _RUDE_LABELS or sense.usages & _RUDE_USAGES
        return bool(gloss) and not rude and not sense.gloss.startswith(("(ethnic slur)", "(offensive"))


def meanings(vocabulary: Vocabulary, keys: dict[str, str], wordnet: WordNet) -> dict[str, str]:
    """From a word to its gloss, or to `=stem` where that gloss is already the stem's."""
    glossary = _Glossary(vocabulary, wordnet)
    sayable = vocabulary.levels.keys() - vocabulary.offensive
    found = {
        word: best for word in sayable if (best := glossary.best(word) or glossary.best(keys.get(word, word)))
    }
    return {
        word: f"={stem}" if stem != word and found.get(stem) == (stem, gloss) else gloss
        for word, (stem, gloss) in found.items()
    }
