"""The cards. A card is a lower-case letter or `JOKER`, and several cards are a string."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from random import Random

from msgspec import Struct

from games.common import Refusal
from games.words.language import Language, language
from games.words.typed import plain

JOKER = "?"
HAND_SIZE = 9
SMALLEST_DECK = 28  # Two hands of Draw, and their exchanges.

_ENTRY = re.compile(r"\s*(\S)\s+([0-9]{1,2})\s+([0-9]{1,2})\s*")


class Deck(Struct, frozen=True, array_like=True):
    kinds: tuple[tuple[str, int, int], ...]  # Each card, how many there are, and its points.

    @property
    def cards(self) -> str:
        return "".join(card * count for card, count, _ in self.kinds)

    @property
    def points(self) -> dict[str, int]:
        return {card: points for card, _, points in self.kinds}

    def shuffled(self, random: Random, without: str = "") -> str:
        cards = list(remove(self.cards, without))
        random.shuffle(cards)
        return "".join(cards)


def remove(cards: str, taken: str) -> str:
    """What is left of `cards`, in order, when one is taken away for each of `taken`."""
    for card in taken:
        cards = cards.replace(card, "", 1)
    return cards


def lacking(cards: str, wanted: str) -> str:
    """Those of `wanted` that are not among `cards`. A joker stands only for itself here."""
    return remove(wanted, cards)


def spaced(cards: str) -> str:
    return " ".join(cards.upper())


def parse_deck(entries: Iterable[str], letters: str = language().letters) -> Deck:
    """An operator's own deck, from entries such as "E 14 1": the card, how many, and its points."""
    kinds = []
    for entry in entries:
        match = _ENTRY.fullmatch(entry.lower())
        if not match or match[1] not in letters + JOKER:
            raise Refusal(
                f"{entry!r} is not a WOKER card. Give a letter (or ? for the joker), how many there are "
                "and its points, each up to 99, as in 'E 14 1'."
            )
        if not int(match[2]):
            raise Refusal(f"{entry!r} has no cards. Leave out a letter that the deck lacks.")
        kinds.append((match[1], int(match[2]), int(match[3])))
    for card, times in Counter(card for card, _, _ in kinds).items():
        if times > 1:
            raise Refusal(f"The WOKER deck lists {card.upper()} more than once.")
    deck = Deck(tuple(sorted(kinds)))
    if len(deck.cards) < SMALLEST_DECK:
        raise Refusal(f"A WOKER deck needs at least {SMALLEST_DECK} cards, and this has {len(deck.cards)}.")
    return deck


def parse_cards(text: str, deck: Deck) -> str:
    """Cards as people type them: "CAT?", "c a t ?" or "C, A, T, ?"."""
    points = deck.points
    cards = re.sub(r"[\s,]", "", plain(text, "".join(points)))
    for card in cards:
        if card not in points:
            raise Refusal(f"The deck has no {card.upper()!r}. Cards are letters, and ? is a joker.")
    return cards


@cache
def deck_of(chosen: Language) -> Deck:
    return parse_deck(chosen.woker.cards, chosen.letters)


STANDARD_DECK = deck_of(language())
