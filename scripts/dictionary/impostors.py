"""Finds the names and combining forms among SCOWL's rare words: kelly, canadas, helio.

A large dictionary may have them, but WordNet does not, and a player means the name or the affix.
"""

from collections import Counter

from games.words.stems import s_stems, suffix_stems
from scripts.dictionary.sources.scowl import Scowl
from scripts.dictionary.sources.wordnet import WordNet

_RARE = 70
_WELL_KNOWN = 50
_SHORTEST_PART = 4
_PRODUCTIVE = 15  # A combining form starts at least this many words.


def _unexplained(words: set[str], scowl: Scowl, wordnet: WordNet) -> set[str]:
    return {word for word in words if scowl.words.get(word, 0) >= _RARE and not wordnet.parts(word)}


def _stems(word: str) -> set[str]:
    return {*s_stems(word), *(stem for end in ("ed", "ing", "er") for stem in suffix_stems(word, end))}


def combining_forms(words: set[str], scowl: Scowl, wordnet: WordNet) -> set[str]:
    starts = Counter(
        word[:cut]
        for word in words
        for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
        if word[cut - 1] == "o" and word[cut:] in words
    )
    return {word for word in _unexplained(words, scowl, wordnet) if starts[word] >= _PRODUCTIVE}


def disguised_names(
    words: set[str], listed_names: set[str], vouched: set[str], scowl: Scowl, wordnet: WordNet
) -> set[str]:
    """Well-known names and their plurals, unless they are vouched for or are forms of a word."""
    known = listed_names | {name for name, size in scowl.names.items() if size <= _WELL_KNOWN}
    doubtful = _unexplained(words, scowl, wordnet) - vouched - wordnet.in_phrases
    names = {word for word in doubtful & known if not _stems(word) & words}
    rest = words - names
    return names | {
        word
        for word in doubtful
        if len(word) > _SHORTEST_PART and known.intersection(s_stems(word)) and not _stems(word) & rest
    }
