"""The exact best play of a hand."""

from collections.abc import Collection
from math import inf

from games.woker.deck import HAND_SIZE
from games.woker.index import shelves
from games.woker.options import STANDARD, Options
from games.woker.rack import FIELD, Rack
from games.woker.scoring import EVERY_CARD_BONUS, WOKER, Play, gain, objection, score
from games.words.lexicon import Lexicon

FAMILIAR = 35

_Candidate = tuple[int, int, str]  # A selection, the gain from laying it, and its word.
_Line = tuple[float, tuple[str, ...]]  # A gain, and the words that make it.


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
    found = {
        selection: (gain(word, selection >> rack.points_at, options, ()), word)
        for shelf in shelves(lexicon, level)
        if shelf.length <= min(longest, rack.size)
        for selection, word in shelf.spelled(rack)
    }
    for word in (*weekly, WOKER):
        if not objection(word, lexicon, options) and not (level and lexicon.is_offensive(word)):
            for selection in rack.spellings(word):
                found[selection] = (gain(word, selection >> rack.points_at, options, weekly), word)
    candidates = [
        (selection, more, word) for selection, (more, word) in found.items() if selection & rack.own
    ]
    words = sorted(_best_words(rack, candidates), key=len, reverse=True)
    return score(cards, words, lexicon, options, community=community, weekly=weekly)


def _first_kind(selection: int) -> int:
    return (selection & -selection).bit_length() // FIELD


def _best_words(rack: Rack, candidates: list[_Candidate]) -> tuple[str, ...]:
    using: list[list[_Candidate]] = [[] for _ in rack.singles]
    for candidate in candidates:
        using[_first_kind(candidate[0])].append(candidate)
    total, words = _search(rack, using, may_leave=True)
    if sum(map(len, words)) < rack.size:
        # The bonus may lift a play of every card above it.
        whole, all_words = _search(rack, using, may_leave=False)
        if whole + EVERY_CARD_BONUS > total:
            return all_words
    return words


def _search(rack: Rack, using: list[list[_Candidate]], *, may_leave: bool) -> _Line:
    """Settles the first card that is left, by a word that uses it or by leaving it, then the rest."""
    overdrawn = rack.overdrawn
    known: dict[int, _Line] = {0: (0, ())}

    def best(left: int) -> _Line:
        kind = _first_kind(left)
        rest = left - rack.singles[kind]
        top, words = (known.get(rest) or best(rest)) if may_leave else (-inf, ())
        for selection, more, word in using[kind]:
            rest = left - selection
            if not rest & overdrawn:
                total, others = known.get(rest) or best(rest)
                if total + more > top:
                    top, words = total + more, (word, *others)
        known[left] = top, words
        return top, words

    return best(rack.everything)
