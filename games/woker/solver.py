"""The exact best play of a hand.

Most words are plain: they are worth their cards and no more, so the best use of them is whichever leaves
least. The few that earn something extra are each tried in turn, with plain words for the remaining cards.
"""

from collections.abc import Collection

from games.woker.deck import HAND_SIZE
from games.woker.index import spelled
from games.woker.options import STANDARD, Options
from games.woker.rack import FIELD, Rack
from games.woker.scoring import EVERY_CARD_BONUS, LENGTH_BONUS, WOKER, Play, extra, objection, score, worth
from games.words.lexicon import Lexicon
from games.words.short_words import ShortWords

FAMILIAR = 35

_Word = str | tuple[ShortWords, int]  # Or the first of a set, left unspelled since few are ever played.
_Line = tuple[int, tuple[_Word, ...]]  # A number to compare, and the words that reach it.


def solve(
    cards: str,
    lexicon: Lexicon,
    options: Options = STANDARD,
    *,
    community: str = "",
    weekly: Collection[str] = (),
    level: int | None = None,
    longest: int = HAND_SIZE,
) -> Play:
    """The best play in every accepted word, or with `level` in the familiar words of that level.

    Only a play with a `level` is sure to be inoffensive, so chat and Jr. should give one. WOKER and the
    weekly words are known at any level and length. Names and abbreviations are never searched.
    """
    rack = Rack(cards, community, options.deck)
    plain: dict[int, _Word] = {}
    special: dict[int, str] = {}
    only = lexicon if lexicon.is_narrowed else None
    for index in lexicon.short_words(level):
        if index.length <= min(longest, rack.size):
            found = spelled(index, rack, only)
            if index.length in LENGTH_BONUS:
                special |= {selection: index.first(words) for selection, words in found}
            else:
                plain |= {selection: (index, words) for selection, words in found}
    for word in (*weekly, WOKER):
        if not objection(word, lexicon, options) and not (level and lexicon.is_offensive(word)):
            special.update(dict.fromkeys(rack.spellings(word), word))
    extras = [
        (selection, extra(word, selection >> rack.points_at, options, weekly), word)
        for selection, word in special.items()
        if selection & rack.own
    ]
    _, best = _Search(rack, plain, worth(options)).best(rack.everything, extras)
    words = (word if isinstance(word, str) else word[0].first(word[1]) for word in best)
    words_by_length = sorted(words, key=len, reverse=True)
    return score(cards, words_by_length, lexicon, options, community=community, weekly=weekly)


class _Search:
    def __init__(self, rack: Rack, plain: dict[int, _Word], point_worth: int) -> None:
        self._rack = rack
        self._point_worth = point_worth
        self._known: dict[int, _Line] = {0: (0, ())}
        self._starting_with: list[list[tuple[int, _Word]]] = [[] for _ in rack.singles]
        for selection, word in reversed(plain.items()):  # Longer words are tried first.
            if selection & rack.own:
                self._starting_with[_first_kind(selection)].append((selection, word))

    def best(self, cards: int, extras: list[tuple[int, int, str]]) -> _Line:
        """The best play of these cards, and how it compares with laying them all in plain words."""
        left, words = self._least_left(cards)
        top = -self._point_worth * (left >> self._rack.points_at) if left else EVERY_CARD_BONUS
        fitting = [entry for entry in extras if not (cards - entry[0]) & self._rack.overdrawn]
        for place, (selection, more, word) in enumerate(fitting):
            total, others = self.best(cards - selection, fitting[place:])
            if total + more > top:
                top, words = total + more, (word, *others)
        return top, words

    def _least_left(self, cards: int) -> _Line:
        """The cheapest selection that plain words can leave of these cards, and those words.

        Selections compare by their points. The first card is either in some word or left over.
        """
        if known := self._known.get(cards):
            return known
        kind, overdrawn = _first_kind(cards), self._rack.overdrawn
        least: _Line = (cards, ())
        for selection, word in self._starting_with[kind]:
            if not (cards - selection) & overdrawn:
                left, others = self._least_left(cards - selection)
                if left < least[0]:
                    least = (left, (word, *others))
                    if not left:
                        break
        first = self._rack.singles[kind]
        if first < least[0]:
            left, others = self._least_left(cards - first)
            if first + left < least[0]:
                least = (first + left, others)
        self._known[cards] = least
        return least


def _first_kind(selection: int) -> int:
    return (selection & -selection).bit_length() // FIELD
