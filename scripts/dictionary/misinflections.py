"""The regular forms that people give to irregular words: buyed for bought, ladys for ladies."""

from collections.abc import Iterator, Mapping

from games.words.lexicon import FAMILIAR
from games.words.tables import NO_LEVEL
from scripts.dictionary.derivations import suffixed
from scripts.dictionary.sources.wordnet import WordNet

_UNCHANGING = (
    "bet burst cast cost cut hit hurt let put quit read set shut split spread"  # WordNet lists none.
)


def _pairs(levels: Mapping[str, int], wordnet: WordNet) -> Iterator[tuple[str, str]]:
    for part, suffix in (("verb", "ed"), ("noun", "s")):
        for form, stems in wordnet.irregular[part].items():
            if not form.endswith("ing") and (part == "noun" or not form.endswith("s")):
                for stem in stems:
                    if levels.get(stem, NO_LEVEL) <= FAMILIAR and len(stem) > 2:
                        yield from ((wrong, form) for wrong in suffixed(stem, suffix))
    yield from ((wrong, stem) for stem in _UNCHANGING.split() for wrong in suffixed(stem, "ed"))
    for word, level in levels.items():
        if level <= FAMILIAR and len(word) > 3 and word.endswith("y"):
            yield word + "s", word[:-1] + "ies"


def misinflections(levels: Mapping[str, int], wordnet: WordNet) -> dict[str, str]:
    """From each such form that is no word to the right one. A past tense comes before its participle."""
    pairs = [
        (wrong, right)
        for wrong, right in _pairs(levels, wordnet)
        if wrong not in levels and levels.get(right, NO_LEVEL) <= FAMILIAR
    ]
    return dict(
        sorted(pairs, key=lambda pair: (pair[1].endswith(("n", "ne")) or "u" in pair[1], pair), reverse=True)
    )
