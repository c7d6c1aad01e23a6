"""Picks one short WordNet gloss for each word."""

import re

from games.words.stems import s_stems, suffix_stems
from scripts.dictionary.vocabulary import Vocabulary
from scripts.dictionary.wordnet import PARTS, WordNet


def meanings(vocabulary: Vocabulary, keys: dict[str, str], wordnet: WordNet) -> dict[str, str]:
    found = {}
    for word in vocabulary.levels:
        senses = [s for part in PARTS for s in wordnet.senses[part].get(word, [])]
        senses = [s for s in senses if vocabulary.slurs.isdisjoint(re.findall("[a-z]+", s.gloss))]
        if senses:
            found[word] = max(senses, key=lambda sense: sense.uses).gloss.partition(";")[0]
    heads = set(found)
    for word in vocabulary.levels.keys() - heads:
        stems = [keys.get(word, word), *s_stems(word), *suffix_stems(word, "ed"), *suffix_stems(word, "ing")]
        if stem := next((stem for stem in stems if stem in heads), None):
            found[word] = f"={stem}"
    return found
