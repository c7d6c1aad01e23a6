"""What a run of cards spells, and which cards can follow it, with wilds as any letter."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from games.words.lexicon import Lexicon
from games.wrummy.deck import WILD

TWO_LETTER_WORDS = tuple(
    """
    aa ab ad ae ag ah ai al am an ar as at aw ax ay ba be bi bo by da de di do ed ef eh el em en er es et ex
    fa fe fi gi go ha he hi hm ho id if in is it jo ka ki la li lo ma me mi mm mo mu my na ne no nu od oe of
    oh oi om on op or os ow ox oy pa pe pi qi re sh si so ta ti to uh um un up us ut we wo xi xu ya ye yo za
    """.split()  # noqa: SIM905
)
LONGEST_WORD = 26  # So that any move's notation fits a button.
_MOST_REMEMBERED = 100_000

Rank = Callable[[str], tuple[bool, int]]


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
        words, word, follows = self._words, "", ""
        index = bisect_left(words, letters)
        if index < len(words) and words[index] == letters:
            word = letters if len(letters) >= self._shortest else ""
            index += 1
        while index < len(words) and len(letters) < LONGEST_WORD and words[index].startswith(letters):
            follows += words[index][len(letters)]
            index = bisect_left(words, letters + follows[-1] + "~", index)
        return Reading(word, follows and follows + WILD, (letters,) if word or follows else ())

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


def _ranked(words: Sequence[str], lexicon: Lexicon) -> Vocabulary:
    return Vocabulary(words, lambda word: (lexicon.is_offensive(word), lexicon.level(word)))


@lru_cache(maxsize=16)
def accepted(lexicon: Lexicon) -> Vocabulary:
    """Every word that a player may use."""
    return _ranked(lexicon.words(), lexicon)


@lru_cache(maxsize=16)
def familiar(lexicon: Lexicon) -> Vocabulary:
    """The words that the bot may expect of a player: familiar ones and the two-letter list."""
    short = [word for word in TWO_LETTER_WORDS if word in lexicon and not lexicon.is_offensive(word)]
    return _ranked(sorted([*short, *(word for word in lexicon.familiar() if len(word) > 2)]), lexicon)
