"""The dictionary: which entries are words, why the others are not, and what is known about each."""

import re
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from functools import cached_property
from itertools import filterfalse, product

from games.words.language import Language
from games.words.nearest import nearest_among, nearest_shelved, shelve, slipped_from
from games.words.short_words import ShortWords, indexed
from games.words.stems import s_stems, suffix_stems
from games.words.tables import FAMILIAR as FAMILIAR
from games.words.tables import NO_LEVEL, Tables
from games.words.typed import entries, plain

EVERYDAY = 50
VERY_RARE = 70
_MOST_RESPELT = 6  # Pairs such as ae in one entry. Each doubles the spellings to try.

type HouseWords = tuple[tuple[str, ...], tuple[str, ...]]  # Those allowed, and those blocked.


class Flaw(StrEnum):
    """Why an entry is refused. A player reads the value after the word."""

    NOT_LETTERS = "not plain letters"
    TOO_SHORT = "too short"
    NAME = "a name"
    ABBREVIATION = "an abbreviation"
    AFFIX = "only part of a word"
    SLUR = "a slur"
    BLOCKED = "not allowed here"
    RARE = "not an everyday word"
    UNKNOWN = "not in the dictionary"


class Lexicon:
    """Immutable, and hashable by identity. Typed text must first go through `entries` or `read`."""

    def __init__(
        self,
        language: Language,
        tables: Tables,
        house_words: HouseWords = ((), ()),
        *,
        everyday_only: bool = False,
    ) -> None:
        self.language = language
        self.house_words = house_words  # As they were given, so that they can serve another language too.
        self._tables = tables
        self._words = tables.words
        self._allowed = self._blocked = frozenset[str]()  # While the house words themselves are read.
        self._everyday_only = everyday_only
        self._familiar: dict[tuple[int, bool], tuple[str, ...]] = {}
        allow, block = (frozenset(map(self.read, words)) for words in house_words)
        self._allowed = frozenset(w for w in allow if self._is_letters(w) and not self.hides_slur(w))
        self._blocked = block

    def __contains__(self, word: str) -> bool:
        shipped = self._words.level(word) <= EVERYDAY if self._everyday_only else word in self._words
        return (shipped or word in self._allowed) and word not in self._blocked

    @property
    def letters(self) -> str:
        """The language's alphabet, sorted."""
        return self.language.letters

    @property
    def has_meanings(self) -> bool:
        return self._tables.meanings.exists

    @property
    def knows_inflections(self) -> bool:
        """Whether `is_plural` and `is_past` can tell. If not, they say no."""
        return self._tables.uninflected.exists

    def entries(self, text: str) -> tuple[str, ...]:
        """Each attempt at a word in a typed list, in this language's letters."""
        found = entries(text, self.letters)
        return tuple(map(self._respelt, found)) if self.language.typed_as else found

    def read(self, typed: str) -> str:
        """One typed word, in this language's letters."""
        return self._respelt(self.language.fold(typed))

    def written(self, word: str) -> str:
        """The word as it is printed, with its accents: canción for cancion."""
        return self._tables.written.get(word) or word

    @cached_property
    def everyday(self) -> Lexicon:
        """This dictionary without its rare words. House words stay, however rare."""
        return Lexicon(self.language, self._tables, self.house_words, everyday_only=True)

    def judge(self, word: str) -> Flaw | None:
        """What is wrong with an entry, or None if it is accepted."""
        if word in self:
            return None
        if not self._is_letters(word):
            return Flaw.NOT_LETTERS
        if len(word) == 1:
            return Flaw.TOO_SHORT
        classes = (
            (self._tables.slurs, Flaw.SLUR),
            (self._blocked, Flaw.BLOCKED),
            (self._words, Flaw.RARE),
            (self._tables.affixes, Flaw.AFFIX),
            (self._tables.abbreviations, Flaw.ABBREVIATION),
            (self._tables.names, Flaw.NAME),
        )
        return next((flaw for members, flaw in classes if word in members), Flaw.UNKNOWN)

    def is_gap(self, entry: str) -> bool:
        """Whether this is a refused entry that a table or a moderator could decide to accept."""
        refused = self.judge(entry) not in (None, Flaw.NOT_LETTERS, Flaw.TOO_SHORT, Flaw.SLUR, Flaw.BLOCKED)
        return refused and not self.is_offensive(entry) and not self.hides_slur(entry)

    def words(self) -> list[str]:
        """Every accepted word, sorted. The list is large, and is made afresh each time."""
        words = self._words.up_to(EVERYDAY) if self._everyday_only else list(self._words)
        if self._blocked:
            words = [word for word in words if word not in self._blocked]
        return sorted([*words, *self._house_words]) if self._house_words else words

    @property
    def is_narrowed(self) -> bool:
        """Whether it may refuse a word that its language has."""
        return self._everyday_only or bool(self._blocked)

    def short_words(self, level: int | None) -> list[ShortWords]:
        """The index of a level's familiar words, or with None of every word, with house words first.

        Every server shares it, so where `is_narrowed` it also has words that this dictionary refuses.
        """
        shared = self._tables.short_words(level, self.letters)
        return shared if level is not None else self._house_index + shared

    def next_letters(self, start: str) -> str:
        """The letters that can follow `start` on the way to an accepted word, sorted."""
        house = {word[len(start) : len(start) + 1] for word in self._house_words if word.startswith(start)}
        return "".join(
            letter
            for letter in self.letters
            if letter in house or any(map(self.__contains__, self._words.starting(start + letter)))
        )

    def familiar(self, level: int = FAMILIAR, *, sensitive: bool = False) -> tuple[str, ...]:
        """The words of this level or commoner that the bot may bring up by itself, sorted.

        With `sensitive`, also those that it may only repeat, as when it mends a player's spelling.
        """
        if (level, sensitive) not in self._familiar:
            unsaid = self._tables.offensive.union(self._blocked, () if sensitive else self._tables.sensitive)
            common = self._words.up_to(min(level, EVERYDAY) if self._everyday_only else level)
            self._familiar[level, sensitive] = tuple(filterfalse(unsaid.__contains__, common))
        return self._familiar[level, sensitive]

    def level(self, word: str) -> int:
        """How rare the word is, from 10 (commonest) to 80, or 99 if that is not known."""
        return self._words.level(word)

    @cached_property
    def names(self) -> frozenset[str]:
        """Proper names that are not also words."""
        return frozenset(self._tables.names) - self._allowed - self._blocked

    @cached_property
    def abbreviations(self) -> frozenset[str]:
        """Abbreviations that are not also words."""
        return frozenset(self._tables.abbreviations) - self._allowed - self._blocked

    def key(self, word: str) -> str:
        """Equal for two spellings of one word, such as flavor and flavour."""
        return self._tables.variants.get(word) or word

    def is_plural(self, word: str) -> bool:
        """Whether this could be a plural in -s, whatever else it could be."""
        return word.endswith("s") and self._is_inflected(word, s_stems)

    def is_past(self, word: str) -> bool:
        """Whether this could be a past tense in -ed, whatever else it could be."""
        return word.endswith("ed") and self._is_inflected(word, lambda past: suffix_stems(past, "ed"))

    def is_offensive(self, word: str) -> bool:
        """Whether the bot must never say this word. Only the slurs among these are refused."""
        return word in self._tables.offensive

    def may_bring_up(self, word: str) -> bool:
        """Whether the bot may say this unasked: it is not rude, nor of violence, illness or prejudice."""
        return self._may_say(word) and word not in self._tables.sensitive

    def hides_slur(self, text: str) -> bool:
        """Whether an entry or a player's name is a slur, or plainly holds one."""
        if text in self or text in self._words:
            return False
        return text in self._tables.slurs or self._tables.slur_finder.finds(plain(text))

    def define(self, word: str) -> str | None:
        """One short meaning of the word's commonest sense, if there is one that is fit to show."""
        if not self._may_say(word):
            return None
        meaning = self._tables.meanings.get(word)
        if meaning and meaning.startswith("="):
            return self._tables.meanings.get(meaning[1:])
        return meaning

    def clear_meaning(self, word: str) -> str | None:
        """The word's meaning, if it is plain and certain enough for the bot to bring up by itself."""
        return self.define(word) if self.may_bring_up(word) and word not in self._tables.unclear else None

    def nearest(self, word: str, among: Sequence[str] | None = None) -> str | None:
        """The inoffensive word that a misspelling most likely meant, from `among` if that is given."""
        right = self._tables.misinflected.get(word)
        if right and self._may_offer(right) and word not in self and (among is None or right in among):
            return right
        if among is not None:
            return nearest_among(word, among, self._words.rarity, self._may_say)
        if self._may_offer(word):
            return word
        return nearest_shelved(word, self._shelf, self._words.rarity, self._may_offer)

    def likelier(self, word: str, among: Sequence[str] | None = None) -> str | None:
        """For a very rare word, the familiar one that is a slip away and was more probably meant."""
        if not VERY_RARE <= self.level(word) < NO_LEVEL or word in self._allowed:
            return None

        def is_familiar(other: str) -> bool:
            another = self.key(other) != self.key(word)
            return another and self.level(other) <= FAMILIAR and self._may_say(other)

        return slipped_from(word, among, self._shelf, self._words.rarity, is_familiar)

    def with_house_words(self, allow: Iterable[str], block: Iterable[str]) -> Lexicon:
        """This dictionary with an operator's own words. Blocking wins, and a slur cannot be allowed."""
        allowed, blocked = self.house_words
        both = (*allowed, *allow), (*blocked, *block)
        return Lexicon(self.language, self._tables, both, everyday_only=self._everyday_only)

    def _respelt(self, entry: str) -> str:
        """schoen as schön. An entry that is known as it stands, such as poet, stays."""
        letters = {pair: letter for letter, pair in self.language.typed_as.items()}
        if not letters or self._is_known(entry):
            return entry
        pieces = re.split(f"({'|'.join(map(re.escape, letters))})", entry, maxsplit=_MOST_RESPELT)
        ways = ((letters[piece], piece) if piece in letters else (piece,) for piece in pieces)
        return next(filter(self._is_known, map("".join, product(*ways))), entry)

    def _is_known(self, word: str) -> bool:
        return word in self._words or word in self._allowed or word in self._tables.slurs

    def _is_letters(self, text: str) -> bool:
        return bool(text) and not text.strip(self.letters)

    def _may_offer(self, word: str) -> bool:
        return word in self and self._may_say(word)

    def _may_say(self, word: str) -> bool:
        return word not in self._tables.offensive and word not in self._blocked

    def _is_inflected(self, word: str, stems: Callable[[str], list[str]]) -> bool:
        if not self.knows_inflections:
            return False
        if word in self._words:
            return word not in self._tables.uninflected
        # House words and appeals are in no table, so their spelling has to do.
        return any(stem in self for stem in stems(word))

    def _shelf(self, label: str) -> list[str]:
        shipped, house = self._tables.shelf(label), self._house_shelves.get(label)
        return shipped + house if house else shipped

    @cached_property
    def _house_shelves(self) -> dict[str, list[str]]:
        return shelve(self._house_words, self.level)

    @cached_property
    def _house_index(self) -> list[ShortWords]:
        return indexed(self._house_words, self.letters)

    @cached_property
    def _house_words(self) -> list[str]:
        """The words that are accepted only because they were allowed."""
        shipped = Lexicon(self.language, self._tables, everyday_only=self._everyday_only)
        return sorted(word for word in self._allowed - self._blocked if word not in shipped)
