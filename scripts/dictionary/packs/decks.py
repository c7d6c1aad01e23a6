"""Derives WOKER's and Wrummy's decks from how often each letter occurs in a language's familiar words."""

from collections import Counter
from collections.abc import Iterable

from games.woker.deck import HAND_SIZE, JOKER
from games.wrummy.deck import DECK_SIZE

_WOKER_LETTERS = 116
_WILDS = 4
_JOKER_POINTS = 4
# A letter scores the first of these whose share it reaches. English's own deck has about these steps.
_POINTS = {1: 0.04, 2: 0.022, 3: 0.013, 4: 0.006, 5: 0.002, 6: 0}
_WRUMMY_WORD = 4  # Deals are mostly won with words this short.
_GREEN_LETTERS = 10
_BLUE = 0.012


def _letter_shares(words: Iterable[str], longest: int, least: float) -> dict[str, float]:
    """Commonest first. A letter under the `least` share would be a dead card, so it is left to the wilds."""
    counts = Counter("".join(word for word in sorted(words) if len(word) <= longest))
    shares = {letter: count / counts.total() for letter, count in counts.most_common()}
    return {letter: share for letter, share in shares.items() if share > least}


def _apportion(shares: dict[str, float], cards: int) -> dict[str, int]:
    """One card for each letter, and the rest by Sainte-Laguë's method."""
    counts = dict.fromkeys(shares, 1)
    for _ in range(cards - len(counts)):
        counts[max(counts, key=lambda letter: shares[letter] / (2 * counts[letter] + 1))] += 1
    return counts


def woker_cards(familiar: Iterable[str]) -> list[str]:
    shares = _letter_shares(familiar, HAND_SIZE, least=0.001)

    def points(letter: str) -> int:
        return next(points for points, least in _POINTS.items() if shares[letter] >= least)

    counts = _apportion(shares, _WOKER_LETTERS)
    cards = [f"{letter.upper()} {count} {points(letter)}" for letter, count in counts.items()]
    return [*cards, f"{JOKER} {_WILDS} {_JOKER_POINTS}"]


def wrummy_cards(familiar: Iterable[str]) -> dict[str, object]:
    shares = _letter_shares(familiar, _WRUMMY_WORD, least=0.004)
    colours: dict[str, dict[str, int]] = {"green": {}, "orange": {}, "blue": {}}
    for rank, (letter, count) in enumerate(_apportion(shares, DECK_SIZE - _WILDS).items()):
        colour = "green" if rank < _GREEN_LETTERS else "blue" if shares[letter] < _BLUE else "orange"
        colours[colour][letter.upper()] = count
    return {"wilds": _WILDS, **colours}
