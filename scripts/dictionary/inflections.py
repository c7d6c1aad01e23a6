"""Decides which words could be plurals in -s or past tenses in -ed."""

from collections.abc import Collection

from games.words.stems import s_stems, suffix_stems
from scripts.dictionary.curated import listed
from scripts.dictionary.scowl import Scowl
from scripts.dictionary.wordnet import PARTS, WordNet


def uninflected(words: Collection[str], scowl: Scowl, wordnet: WordNet) -> set[str]:
    def is_noun(stem: str) -> bool:
        if stem in wordnet.senses["noun"] or stem in scowl.nouns:
            return True
        return stem in words and not any(stem in wordnet.senses[part] for part in PARTS)

    def is_plural(word: str) -> bool:
        return word in wordnet.irregular["noun"] or any(map(is_noun, s_stems(word)))

    def is_past(word: str) -> bool:
        return word not in wordnet.senses["verb"] and any(s in words for s in suffix_stems(word, "ed"))

    found = {
        w for w in words if (w.endswith("s") and not is_plural(w)) or (w.endswith("ed") and not is_past(w))
    }
    return (found | listed("uninflected")) - listed("inflected")
