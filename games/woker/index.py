"""Finds every selection of a hand's cards that spells a word, without looking at words one by one.

With the set of words that hold each letter at least once, twice and so on, a few ANDs give the words that
hold all of a selection's letters. The rest of such a word is jokers, so jokers cost next to nothing.
"""

from collections.abc import Iterator

from games.woker.rack import Rack
from games.words.lexicon import Lexicon
from games.words.short_words import ShortWords


def spelled(index: ShortWords, rack: Rack, only: Lexicon | None) -> Iterator[tuple[int, int]]:
    """Each selection that spells any of these words, with the set of them, whose first is in `only`."""
    length, every = index.length, index.holding[index.letters[0]][0]
    partial = [(0, 0, every)]  # A selection of letters, its size, and the words that hold it.
    to_come = rack.size
    for letter, takes in rack.takes.items():
        to_come -= takes[-1][0]
        holding, fewest = index.holding.get(letter) or [0] * (length + 1), length - to_come
        partial = [
            (selection + more, size + taken, fitting)
            for taken, more in takes
            for selection, size, words in partial
            if fewest <= size + taken <= length and (fitting := words & holding[taken] if taken else words)
        ]
    for taken, more in rack.jokers:
        for selection, size, words in partial:
            if size + taken == length:
                while words and only is not None and index.first(words) not in only:
                    words ^= 1 << words.bit_length() - 1
                if words:
                    yield selection + more, words
