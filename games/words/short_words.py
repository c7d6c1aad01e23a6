"""The words that a hand of cards could spell, indexed by the letters that they hold.

The words of one length are numbered, and a set of them is one big integer with a bit for each. The first word
has the highest bit.
"""

from collections.abc import Buffer, Iterable
from itertools import groupby
from typing import NamedTuple

from msgspec import msgpack

_LENGTHS = range(2, 10)
# Each bit of a letter's place in its alphabet, as a table that turns the place into that binary digit.
_DIGITS = [bytes(b"01"[byte >> bit & 1] for byte in range(256)) for bit in range(8)]

type _Sets = dict[str, list[memoryview]]


class ShortWords(NamedTuple):
    """The words of one length."""

    length: int
    letters: str
    spellings: bytes | memoryview  # The words run together, with each letter as its place in `letters`.
    holding: dict[str, list[int]]  # For each letter, the words that hold it at least 0, 1, 2... times.

    def first(self, words: int) -> str:
        start = len(self.spellings) - words.bit_length() * self.length
        return str(self.spellings[start : start + self.length], "latin-1").translate(self.letters)


def indexed(words: Iterable[str], letters: str) -> list[ShortWords]:
    """The short words among these, by length, each in the order given."""
    codes = {ord(letter): code for code, letter in enumerate(letters)}
    found = []
    for length, group in groupby(sorted(words, key=len), len):
        if length in _LENGTHS:
            spellings = "".join(group).translate(codes).encode("latin-1")
            found.append(ShortWords(length, letters, spellings, _holding(spellings, length, letters)))
    return found


def _holding(spellings: bytes, length: int, letters: str) -> dict[str, list[int]]:
    every = (1 << len(spellings) // length) - 1
    holding = {letter: [every] + [0] * length for letter in letters}
    for place in range(length):
        column = spellings[place::length]
        by_code = [every]  # Five passes over the column serve up to 32 letters.
        for digits in _DIGITS[: (len(letters) - 1).bit_length()]:
            ones = int(column.translate(digits), 2)
            by_code = [found & ~ones for found in by_code] + [found & ones for found in by_code]
        for code, sets in enumerate(holding.values()):
            for count in range(place + 1, 0, -1):
                sets[count] |= sets[count - 1] & by_code[code]
    return holding


def packed(index: list[ShortWords]) -> tuple[bytes, bytes]:
    """The spellings and the sets, as two files, since only the spellings can be used where they lie."""
    sets = [
        {
            letter: [words.to_bytes((words.bit_length() + 7) // 8) for words in sets[1:]]
            for letter, sets in each.holding.items()
        }
        for each in index
    ]
    return msgpack.encode([(each.length, each.spellings) for each in index]), msgpack.encode(sets)


def unpacked(spellings_file: Buffer, sets_file: Buffer) -> list[ShortWords]:
    by_length = msgpack.decode(spellings_file, type=list[tuple[int, memoryview]])
    found = []
    for (length, spellings), sets in zip(by_length, msgpack.decode(sets_file, type=list[_Sets]), strict=True):
        every = (1 << len(spellings) // length) - 1
        holding = {letter: [every, *map(int.from_bytes, stored)] for letter, stored in sets.items()}
        found.append(ShortWords(length, "".join(sets), spellings, holding))
    return found
