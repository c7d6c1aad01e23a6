"""Parses the dictionary's data files, each when it is first needed."""

from collections.abc import Callable
from functools import cached_property

NO_LEVEL = 99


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

    def _map(self, name: str) -> dict[str, str]:
        return dict(line.split("\t") for line in self._read(name).splitlines())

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
        return self._map("variants")

    @cached_property
    def meanings(self) -> dict[str, str]:
        """From a word to its gloss, or to `=stem` where a stem's gloss serves."""
        return self._map("meanings")
