"""The dictionary: which entries are words, why the others are not, and what is known about each."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from functools import cached_property

from games.words.nearest import nearest_among, nearest_shelved, shelve
from games.words.stems import s_stems, suffix_stems
from games.words.tables import NO_LEVEL, Tables


class Flaw(StrEnum):
    """Why an entry is refused. A player reads the value after the word."""

    NOT_LETTERS = "not plain letters"
    TOO_SHORT = "too short"
    NAME = "a name"
    ABBREVIATION = "an abbreviation"
    AFFIX = "only part of a word"
    SLUR = "a slur"
    BLOCKED = "not allowed here"
    UNKNOWN = "not in the dictionary"


def _is_letters(text: str) -> bool:
    return text.isascii() and text.isalpha() and text.islower()


class Lexicon:
    """Immutable, and hashable by identity. Text must have been through `games.words.typed.plain`."""

    def __init__(
        self, tables: Tables, allowed: frozenset[str] = frozenset(), blocked: frozenset[str] = frozenset()
    ) -> None:
        self._tables = tables
        self._levels = tables.levels
        self._allowed = allowed
        self._blocked = blocked
        self._familiar: dict[int, tuple[str, ...]] = {}

    def __contains__(self, word: str) -> bool:
        return (word in self._levels or word in self._allowed) and word not in self._blocked

    def judge(self, word: str) -> Flaw | None:
        """What is wrong with an entry, or None if it is accepted."""
        if word in self:
            return None
        if not _is_letters(word):
            return Flaw.NOT_LETTERS
        if len(word) == 1:
            return Flaw.TOO_SHORT
        classes = (
            (self._tables.slurs, Flaw.SLUR),
            (self._blocked, Flaw.BLOCKED),
            (self._tables.affixes, Flaw.AFFIX),
            (self._tables.abbreviations, Flaw.ABBREVIATION),
            (self._tables.names, Flaw.NAME),
        )
        return next((flaw for members, flaw in classes if word in members), Flaw.UNKNOWN)

    def words(self) -> list[str]:
        """Every accepted word, sorted."""
        words = self._tables.sorted_words.copy()
        for word in self._allowed:
            insort(words, word)
        for word in self._blocked:
            del words[bisect_left(words, word) : bisect_right(words, word)]
        return words

    def familiar(self, level: int = 35) -> tuple[str, ...]:
        """The inoffensive words at this SCOWL size or commoner, sorted."""
        if level not in self._familiar:
            common = (word for word, size in self._levels.items() if size <= level)
            self._familiar[level] = tuple(sorted(filter(self._may_say, common)))
        return self._familiar[level]

    def level(self, word: str) -> int:
        """The word's SCOWL size, from 10 (commonest) to 80, or 99 if it has none."""
        return self._levels.get(word, NO_LEVEL)

    @cached_property
    def names(self) -> frozenset[str]:
        """Proper names that are not also words."""
        return self._tables.names - self._allowed - self._blocked

    @cached_property
    def abbreviations(self) -> frozenset[str]:
        """Abbreviations that are not also words."""
        return self._tables.abbreviations - self._allowed - self._blocked

    def key(self, word: str) -> str:
        """Equal for two spellings of one word, such as flavor and flavour."""
        return self._tables.keys.get(word, word)

    def is_plural(self, word: str) -> bool:
        """Whether this could be a plural in -s, whatever else it could be."""
        return word.endswith("s") and self._is_inflected(word, s_stems)

    def is_past(self, word: str) -> bool:
        """Whether this could be a past tense in -ed, whatever else it could be."""
        return word.endswith("ed") and self._is_inflected(word, lambda past: suffix_stems(past, "ed"))

    def is_offensive(self, word: str) -> bool:
        """Whether the bot must never say this word. Only the slurs among these are refused."""
        return word in self._tables.offensive

    def hides_slur(self, text: str) -> bool:
        """Whether an entry or a player's name is a slur, or plainly holds one."""
        return text not in self and self._tables.slur_finder.finds(text)

    def define(self, word: str) -> str | None:
        """One short meaning of the word's commonest sense, if there is one that is fit to show."""
        if not self._may_say(word):
            return None
        meaning = self._tables.meanings.get(word)
        if meaning and meaning.startswith("="):
            return self._tables.meanings.get(meaning[1:])
        return meaning

    def nearest(self, word: str, among: Sequence[str] | None = None) -> str | None:
        """The inoffensive word that a misspelling most likely meant, from `among` if that is given."""
        if among is not None:
            return nearest_among(word, among, self.level, self._may_say)
        if word in self and self._may_say(word):
            return word
        return nearest_shelved(word, self._shelf, self.level, self._may_say)

    def with_house_words(self, allow: Iterable[str], block: Iterable[str]) -> Lexicon:
        """This dictionary with an operator's own words. Blocking wins, and a slur cannot be allowed."""
        new = {word for word in allow if _is_letters(word) and word not in self._levels}
        allowed = self._allowed | {word for word in new if not self.hides_slur(word)}
        return Lexicon(self._tables, allowed, self._blocked | frozenset(block))

    def _may_say(self, word: str) -> bool:
        return word not in self._tables.offensive and word not in self._blocked

    def _is_inflected(self, word: str, stems: Callable[[str], list[str]]) -> bool:
        if word in self._levels:
            return word not in self._tables.uninflected
        # House words and appeals are in no table, so their spelling has to do.
        return any(stem in self for stem in stems(word))

    def _shelf(self, label: str) -> list[str]:
        shipped, house = self._tables.shelf(label), self._house_shelves.get(label)
        return shipped + house if house else shipped

    @cached_property
    def _house_shelves(self) -> dict[str, list[str]]:
        return shelve(self._allowed, self.level)
