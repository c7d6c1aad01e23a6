"""A hand's cards in a form that is quick to search, for the scorer and the solver.

A selection of cards is one integer. Each kind of card has a five-bit field that counts it, and the
selection's points stand above the fields, so selections are joined and parted with + and -. Taking
away a card that is not there borrows from the field's top bit, which `Rack.overdrawn` detects.
A community card is a different kind from the same letter in the player's own hand.
"""

from collections import Counter

from games.common import Refusal
from games.woker.deck import HAND_SIZE, JOKER, Deck

FIELD = 5


class Rack:
    def __init__(self, cards: str, community: str, deck: Deck) -> None:
        if not cards or len(cards + community) > HAND_SIZE:
            raise Refusal(f"A hand has 1 to {HAND_SIZE} cards of its own and the community's together.")
        points = deck.points
        counts = Counter([(card, True) for card in cards] + [(card, False) for card in community])
        # Searches branch least when the cards that fit the fewest words come first.
        kinds = sorted(
            counts, key=lambda kind: (kind[0] == JOKER, -points[kind[0]], kind[0] in "aeiou", kind)
        )
        self.size = len(cards + community)
        self.points_at = FIELD * len(kinds)
        self.everything = self.own = self.overdrawn = 0
        self.singles: list[int] = []  # One card of each kind, in the order of the fields.
        # For each card, every way to take some of it: how many, and the selection.
        self.takes: dict[str, list[tuple[int, int]]] = {}
        for place, (card, own) in enumerate(kinds):
            shift, count = FIELD * place, counts[card, own]
            single = (1 << shift) + (points[card] << self.points_at)
            self.singles.append(single)
            self.everything += single * count
            self.overdrawn |= 0b10000 << shift
            self.own |= 0b01111 << shift if own else 0
            self.takes[card] = [
                (taken + more, selection + single * more)
                for taken, selection in self.takes.get(card, [(0, 0)])
                for more in range(count + 1)
            ]
        self.jokers = self.takes.pop(JOKER, [(0, 0)])
        self.joker_count = self.jokers[-1][0]
        self._cards = [card for card, _ in kinds]

    def cards(self, selection: int) -> str:
        return "".join(card * (selection >> FIELD * place & 0b1111) for place, card in enumerate(self._cards))

    def spellings(self, word: str) -> list[int]:
        """Every selection that spells a word, with a joker in place of a held letter or not."""
        ways = [(0, 0)]  # How many jokers are needed so far, and the letters taken.
        for letter in dict.fromkeys(word):
            count = word.count(letter)
            ways = [
                (needed + count - taken, selection + more)
                for needed, selection in ways
                for taken, more in self.takes.get(letter, [(0, 0)])
                if 0 <= count - taken <= self.joker_count - needed
            ]
        return [
            selection + more for needed, selection in ways for taken, more in self.jokers if taken == needed
        ]
