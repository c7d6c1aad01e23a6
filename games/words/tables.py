"""Opens one language's folder of word data, which `scripts.dictionary.writing` writes.

The tables are MARISA tries, mapped into memory. Opening one reads nothing, however many words it has, and
every process shares its pages. A language needs only its letters, words, levels, rarities and short words.
"""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cached_property, lru_cache
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import Any

from marisa_trie import BytesTrie, Trie  # type: ignore[import-not-found, unused-ignore]

from games.words.language import DEFAULT_FOLDER
from games.words.language import LETTERS_FILE as LETTERS_FILE
from games.words.slurs import SlurFinder
from games.words.typed import plain

NO_LEVEL = 99
SHORT = range(2, 10)  # The lengths that a hand of cards can spell.
_MIDDLING = 60
_SHELVES_KEPT = 256
# These two hold a byte for each word, at the number that the trie of words gives it.
LEVELS_FILE = "levels.bin"
RARITIES_FILE = "rarities.bin"
SHORT_FILE = "short.txt"  # A line for each of `joined_by_length`.


def trie_file(folder: Path, name: str) -> Path:
    return folder / f"{name}.marisa"


def joined_by_length(
    words: Iterable[str], level: Callable[[str], int], rude: Container[str]
) -> dict[int, str]:
    """The short words of each length as one string, with nothing between. Common, polite words come first."""
    by_length: dict[int, list[str]] = {length: [] for length in SHORT}
    for word in sorted(word for word in words if len(word) in by_length):
        by_length[len(word)].append(word)
    return {
        length: "".join(sorted(found, key=lambda word: (word in rude, level(word))))
        for length, found in by_length.items()
    }


def _mapped(trie: Any, path: Path) -> Any:  # noqa: ANN401
    if path.exists():
        trie.mmap(str(path))
    return trie


def _mapped_bytes(path: Path) -> mmap:
    with path.open("rb") as file:
        return mmap(file.fileno(), 0, access=ACCESS_READ)


class WordSet:
    """A set of words on disk. It iterates in sorted order."""

    def __init__(self, path: Path) -> None:
        self.exists = path.exists()
        self._trie = _mapped(Trie([]), path)

    def __contains__(self, word: str) -> bool:
        try:
            return word in self._trie
        except UnicodeEncodeError:  # Half of a surrogate pair.
            return False

    def __iter__(self) -> Iterator[str]:
        return self.starting("")

    def starting(self, prefix: str) -> Iterator[str]:
        words: Iterator[str] = self._trie.iterkeys(prefix)
        return words


class LevelledWords(WordSet):
    """The accepted words, each with a level that says how common it is."""

    def __init__(self, folder: Path) -> None:
        self._levels = _mapped_bytes(folder / LEVELS_FILE)
        self._rarities = _mapped_bytes(folder / RARITIES_FILE)
        super().__init__(trie_file(folder, "words"))

    def level(self, word: str) -> int:
        try:
            number: int | None = self._trie.get(word)
        except UnicodeEncodeError:
            return NO_LEVEL
        return NO_LEVEL if number is None else self._levels[number]

    def rarity(self, word: str) -> int:
        """A finer measure than the level, on the same scale. A house word counts as middling."""
        number: int | None = self._trie.get(word)
        return _MIDDLING if number is None else self._rarities[number]

    def up_to(self, level: int) -> list[str]:
        """The words of this level or commoner, found without visiting the others."""
        places = re.finditer(rb"[\x00-\x%02x]" % level, self._levels)
        return sorted(self._trie.restore_key(place.start()) for place in places)


class WordMap:
    """From a word or a label to a text, on disk."""

    def __init__(self, path: Path) -> None:
        self.exists = path.exists()
        self._trie = _mapped(BytesTrie([]), path)

    def get(self, key: str) -> str | None:
        found: list[bytes] | None = self._trie.get(key.encode(errors="replace"))
        return found[0].decode() if found else None


class Tables:
    def __init__(self, folder: Path) -> None:
        def word_set(name: str) -> WordSet:
            return WordSet(trie_file(folder, name))

        def word_map(name: str) -> WordMap:
            return WordMap(trie_file(folder, name))

        self.words = LevelledWords(folder)
        self._short = folder / SHORT_FILE
        self.names = word_set("names")
        self.abbreviations = word_set("abbreviations")
        self.affixes = word_set("affixes")
        # Words in -s that cannot be plurals, and words in -ed that cannot be past tenses.
        self.uninflected = word_set("uninflected")
        self.unclear = word_set("unclear")  # Words whose meaning may be a lesser one, circular or technical.
        # These three are small, and are asked about for every word that a search tries.
        self.slurs = frozenset(word_set("slurs"))
        self.offensive = frozenset(word_set("offensive")) | self.slurs
        self.sensitive = frozenset(word_set("sensitive"))
        self.written = word_map("written")  # To the word with its accents and capital, if it has any.
        self.variants = word_map("variants")  # To the spelling that stands for the group.
        self.meanings = word_map("meanings")  # To a gloss, or to `=stem` where a stem's gloss serves.
        self.misinflected = word_map("misinflected")  # From a form such as buyed to the right one.
        shelves = word_map("shelves")
        # The words that may be suggested, by a label from `games.words.nearest.shelve`.
        self.shelf = lru_cache(_SHELVES_KEPT)(lambda label: (shelves.get(label) or "").split())

    def short_words(self) -> dict[int, str]:
        """`joined_by_length` of every word. It is stored, since there may be millions to go through."""
        with self._short.open("rb") as lines:
            return {length: line.rstrip().decode() for length, line in zip(SHORT, lines, strict=True)}

    @cached_property
    def slur_finder(self) -> SlurFinder:
        """Everyone reads the interface's language, so its slurs are found at any table."""
        slurs = frozenset(map(plain, (*self.slurs, *WordSet(trie_file(DEFAULT_FOLDER, "slurs")))))
        return SlurFinder(slurs, self._is_innocent)

    def _is_innocent(self, text: str) -> bool:
        return text in self.words or text in self.names or text in self.abbreviations
