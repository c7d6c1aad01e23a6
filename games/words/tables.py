"""Opens one language's folder of word data, which `scripts.dictionary.writing` writes.

The tables are MARISA tries, mapped into memory. Opening one reads nothing, however many words it has, and
every process shares its pages. A language needs only its letters, words, levels, rarities and `index_files`.
"""

import re
from collections.abc import Container, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from itertools import filterfalse, groupby
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import Any

from marisa_trie import BytesTrie, Trie  # type: ignore[import-not-found, unused-ignore]

from games.words.language import DEFAULT_FOLDER
from games.words.language import LETTERS_FILE as LETTERS_FILE
from games.words.short_words import ShortWords, indexed, packed, unpacked
from games.words.slurs import SlurFinder
from games.words.typed import plain

FAMILIAR = 35
NO_LEVEL = 99
_MIDDLING = 60
_SHELVES_KEPT = 256
# These two hold a byte for each word, at the number that the trie of words gives it.
LEVELS_FILE = "levels.bin"
RARITIES_FILE = "rarities.bin"
_FAMILIAR_FILE = "familiar.txt"  # A line for each level to FAMILIAR: the level, and then its words.
# These two index every short word. See `games.words.short_words`.
_SPELLINGS_FILE = "short.bin"
_SETS_FILE = "holding.bin"


def trie_file(folder: Path, name: str) -> Path:
    return folder / f"{name}.marisa"


def index_files(levels: Mapping[str, int], rude: Container[str], letters: str) -> dict[str, bytes]:
    """What is stored, by file name, only because working it out would hold up the bot."""
    ranked = sorted(levels, key=lambda word: (levels[word], word))
    common = groupby((word for word in ranked if levels[word] <= FAMILIAR), levels.__getitem__)
    spellings, sets = packed(indexed(sorted(ranked, key=rude.__contains__), letters))
    return {
        _FAMILIAR_FILE: "".join(f"{level} {' '.join(words)}\n" for level, words in common).encode(),
        _SPELLINGS_FILE: spellings,
        _SETS_FILE: sets,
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
        self._folder = folder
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
        """The words of this level or commoner, sorted, and found without visiting the others."""
        if level <= FAMILIAR:
            return sorted(self.commonest_first(level))
        places = re.finditer(rb"[\x00-\x%02x]" % level, self._levels)
        return sorted(self._trie.restore_key(place.start()) for place in places)

    def commonest_first(self, level: int) -> list[str]:
        """The words of this level or commoner, by level and then by spelling."""
        if level > FAMILIAR:
            return sorted(self.up_to(level), key=self.level)
        return [word for each, words in self._familiar.items() if each <= level for word in words]

    @cached_property
    def _familiar(self) -> dict[int, list[str]]:
        """By level. Every list of familiar words, with any server's house words, shares these strings."""
        lines = map(str.split, (self._folder / _FAMILIAR_FILE).read_text("utf-8").splitlines())
        return {int(line[0]): line[1:] for line in lines}


class WordMap:
    """From a word or a label to a text, on disk."""

    def __init__(self, path: Path) -> None:
        self.exists = path.exists()
        self._trie = _mapped(BytesTrie([]), path)

    def get(self, key: str) -> str | None:
        if not self.exists:
            return None
        found: list[bytes] | None = self._trie.get(key.encode(errors="replace"))
        return found[0].decode() if found else None


class Tables:
    def __init__(self, folder: Path) -> None:
        def word_set(name: str) -> WordSet:
            return WordSet(trie_file(folder, name))

        def word_map(name: str) -> WordMap:
            return WordMap(trie_file(folder, name))

        self.words = LevelledWords(folder)
        self._folder = folder
        self.short_words = cache(self._short_words)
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

    def _short_words(self, level: int | None, letters: str) -> list[ShortWords]:
        """Those of a level that the bot may bring up, or with None all. Common, polite words come first."""
        if level is None:
            sets = (self._folder / _SETS_FILE).read_bytes()
            return unpacked(_mapped_bytes(self._folder / _SPELLINGS_FILE), sets)
        unsaid = self.offensive | self.sensitive
        return indexed(filterfalse(unsaid.__contains__, self.words.commonest_first(level)), letters)

    @cached_property
    def slur_finder(self) -> SlurFinder:
        """Everyone reads the interface's language, so its slurs are found at any table."""
        slurs = frozenset(map(plain, (*self.slurs, *WordSet(trie_file(DEFAULT_FOLDER, "slurs")))))
        return SlurFinder(slurs, self._is_innocent)

    def _is_innocent(self, text: str) -> bool:
        return text in self.words or text in self.names or text in self.abbreviations
