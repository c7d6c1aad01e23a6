"""Finds every selection of a hand's cards that spells a word, without looking at words one by one.

The words of one length are numbered, and a set of them is one big integer with a bit for each. With
the set that holds each letter at least once, twice and so on, a few ANDs give the words that hold
all of a selection's letters. The rest of such a word is jokers, so jokers cost next to nothing.
"""

from collections.abc import Iterator
from functools import lru_cache

from games.woker.rack import Rack
from games.words.lexicon import Lexicon

# Each bit of a letter's place in its alphabet, as a table that turns the place into that binary digit.
_DIGITS = [bytes(b"01"[byte >> bit & 1] for byte in range(256)) for bit in range(8)]


class Shelf:
    """The words of one length, run together. Of several that fit the same cards, the earliest is found."""

    def __init__(self, words: str, length: int, letters: str) -> None:
        self.length = length
        self._words = words
        self._all = (1 << len(words) // length) - 1
        self._none = [self._all] + [0] * length  # For a letter that no word has.
        self._holding = {letter: self._none.copy() for letter in letters}
        codes = {ord(letter): code for code, letter in enumerate(letters)}
        for place in range(length):
            column = words[place::length].translate(codes).encode("latin-1")
            # Five passes over the column serve up to 32 letters.
            by_code = [self._all]
            for digits in _DIGITS[: (len(letters) - 1).bit_length()]:
                ones = int(column.translate(digits), 2)
                by_code = [found & ~ones for found in by_code] + [found & ones for found in by_code]
            for code, holding in enumerate(self._holding.values()):
                for count in range(place + 1, 0, -1):
                    holding[count] |= holding[count - 1] & by_code[code]

    def spelled(self, rack: Rack) -> Iterator[tuple[int, str]]:
        """Each selection that spells one of these words, with the word."""
        length = self.length
        partial = [(0, 0, self._all)]  # A selection of letters, its size, and the words that hold it.
        to_come = rack.size
        for letter, takes in rack.takes.items():
            to_come -= takes[-1][0]
            holding, fewest = self._holding.get(letter, self._none), length - to_come
            partial = [
                (selection + more, size + taken, fitting)
                for taken, more in takes
                for selection, size, words in partial
                if fewest <= size + taken <= length
                and (fitting := words & holding[taken] if taken else words)
            ]
        for taken, more in rack.jokers:
            for selection, size, words in partial:
                if size + taken == length:
                    start = len(self._words) - words.bit_length() * length
                    yield selection + more, self._words[start : start + length]


@lru_cache(maxsize=32)
def shelves(lexicon: Lexicon, level: int | None) -> list[Shelf]:
    """The familiar words of a level, or with None every accepted word. Common, polite words come first."""
    by_length = lexicon.short_words(level)
    return [Shelf(words, length, lexicon.letters) for length, words in by_length.items() if words]
