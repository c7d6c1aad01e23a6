"""Parses the dictionary's data files, each when it is first needed."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property, lru_cache

from games.words.slurs import SlurFinder

NO_LEVEL = 99
_SHELVES_KEPT = 1024


class SortedTable:
    """Sorted lines of a key, a tab and a value. They are searched where they lie, as parsing them is slow."""

    def __init__(self, text: str) -> None:
        self._text = text

    def get(self, key: str) -> str | None:
        start = bisect_left(range(len(self._text)), key, key=self._key_at)
        if start == len(self._text) or self._key_at(start) != key:
            return None
        return self._text[start + len(key) + 1 : self._text.index("\n", start)]

    def _key_at(self, place: int) -> str:
        start = self._text.rfind("\n", 0, place) + 1
        return self._text[start : self._text.index("\t", start)]


class Tables:
    """The tables that `scripts.dictionary` writes. `read` gives the text of one by its name."""

    def __init__(self, read: Callable[[str], str]) -> None:
        self._read = read
        self.levels: dict[str, int] = {}  # Every accepted word, commonest level first.
        for section in read("words").split("#")[1:]:
            level, *words = section.split()
            self.levels.update(dict.fromkeys(words, int(level)))

    def _set(self, name: str) -> frozenset[str]:
        return frozenset(self._read(name).split())

    @cached_property
    def sorted_words(self) -> list[str]:
        return sorted(self.levels)

    @cached_property
    def names(self) -> frozenset[str]:
        return self._set("names")

    @cached_property
    def abbreviations(self) -> frozenset[str]:
        return self._set("abbreviations")

    @cached_property
    def affixes(self) -> frozenset[str]:
        return self._set("affixes")

    @cached_property
    def slurs(self) -> frozenset[str]:
        return self._set("slurs")

    @cached_property
    def offensive(self) -> frozenset[str]:
        """The slurs, and the wider list of words that are accepted but never said."""
        return self._set("offensive") | self.slurs

    @cached_property
    def uninflected(self) -> frozenset[str]:
        """The accepted words in -s that cannot be plurals, and those in -ed that cannot be past tenses."""
        return self._set("uninflected")

    @cached_property
    def keys(self) -> dict[str, str]:
        """From a variant spelling to the spelling that stands for its group."""
        return dict(line.split("\t") for line in self._read("variants").splitlines())

    @cached_property
    def meanings(self) -> SortedTable:
        """From a word to its gloss, or to `=stem` where a stem's gloss serves."""
        return SortedTable(self._read("meanings"))

    @cached_property
    def shelf(self) -> Callable[[str], list[str]]:
        """The words that may be suggested, by a label from `games.words.nearest.shelve`."""
        table = SortedTable(self._read("shelves"))
        return lru_cache(_SHELVES_KEPT)(lambda label: (table.get(label) or "").split())

    @cached_property
    def slur_finder(self) -> SlurFinder:
        return SlurFinder(self.slurs, self._is_innocent)

    def _is_innocent(self, text: str) -> bool:
        return text in self.levels or text in self.names or text in self.abbreviations
