"""What a run of cards spells, and which cards can follow it, with wilds as any letter."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from games.words.lexicon import Lexicon
from games.wrummy.deck import WILD

LONGEST_WORD = 26  # So that any move's notation fits a button.
_MOST_REMEMBERED = 100_000
_AFTER_ANY_LETTER = "\uffff"

Rank = Callable[[str], tuple[bool, bool, int]]


class Reading(NamedTuple):
    word: str  # The best word that the cards spell, if any.
    follows: str  # The cards that can come next on the way to a word.
    stems: tuple[str, ...]  # The letters that the cards can stand for.


class Vocabulary(dict[str, Reading]):
    """Maps cards to their `Reading`, each worked out when first asked for, so there is no index to build."""

    def __init__(self, words: Sequence[str], rank: Rank | None = None, shortest: int = 2) -> None:
        """The words must be sorted. Where wilds allow several, the lowest in `rank` is the one spelled."""
        super().__init__()
        self._words = words
        self._rank = rank
        self._shortest = shortest

    def __missing__(self, cards: str) -> Reading:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        self[cards] = reading = self._read_wild(cards) if WILD in cards else self._read_letters(cards)
        return reading

    def _read_letters(self, letters: str) -> Reading:
        is_word, follows = self._look_up(letters)
        word = letters if is_word and len(letters) >= self._shortest else ""
        follows = follows + WILD if follows and len(letters) < LONGEST_WORD else ""
        return Reading(word, follows, (letters,) if word or follows else ())

    def _look_up(self, letters: str) -> tuple[bool, str]:
        """Whether the letters are a word, and which letters can come next."""
        words, follows = self._words, ""
        index = bisect_left(words, letters)
        is_word = index < len(words) and words[index] == letters
        index += is_word
        while index < len(words) and words[index].startswith(letters):
            follows += words[index][len(letters)]
            index = bisect_left(words, letters + follows[-1] + _AFTER_ANY_LETTER, index)
        return is_word, follows

    def _read_wild(self, cards: str) -> Reading:
        last = cards[-1]
        readings = [
            self[stem + letter]
            for stem in self[cards[:-1]].stems
            for letter in self[stem].follows[:-1]
            if last in (letter, WILD)
        ]
        stems = tuple(stem for reading in readings for stem in reading.stems)  # Shared, since they are many.
        word = min((reading.word for reading in readings if reading.word), key=self._rank, default="")
        follows = {card for reading in readings for card in reading.follows}
        return Reading(word, "".join(sorted(follows)), stems)


def _rank(lexicon: Lexicon) -> Rank:
    return lambda word: (not lexicon.may_bring_up(word), lexicon.is_offensive(word), lexicon.level(word))


class _Accepted(Vocabulary):
    """Asks the lexicon, so that its words need not be copied into memory."""

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__((), _rank(lexicon))
        self._lexicon = lexicon

    def _look_up(self, letters: str) -> tuple[bool, str]:
        return letters in self._lexicon, self._lexicon.next_letters(letters)


@lru_cache(maxsize=16)
def accepted(lexicon: Lexicon) -> Vocabulary:
    """Every word that a player may use."""
    return _Accepted(lexicon)


def two_letter_words(lexicon: Lexicon) -> list[str]:
    return [word for word in sorted(lexicon.language.two_letter_words.split()) if word in lexicon]


@lru_cache(maxsize=16)
def familiar(lexicon: Lexicon) -> Vocabulary:
    """The words that the bot may expect of a player: familiar ones and the two-letter list."""
    short = [word for word in two_letter_words(lexicon) if not lexicon.is_offensive(word)]
    return Vocabulary(
        sorted([*short, *(word for word in lexicon.familiar() if len(word) > 2)]), _rank(lexicon)
    )
