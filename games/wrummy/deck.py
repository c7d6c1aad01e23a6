"""The cards. A card is one lower-case letter, or `WILD`, so a pile is a string."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache

from msgspec import Struct

from games.common import Refusal
from games.words.language import Language, language

WILD = "?"
DECK_SIZE = 108
MOST_WILDS = 8  # The ways to spell a word multiply with each wild in sight.


class Colour(StrEnum):
    GREEN = "green"
    ORANGE = "orange"
    BLUE = "blue"
    WILD = "wild"


class Deck(Struct, frozen=True):
    """Every card of each colour. Build one with `make_deck`, which checks it."""

    green: str
    orange: str
    blue: str
    wilds: int

    @property
    def cards(self) -> str:
        return self.green + self.orange + self.blue + WILD * self.wilds

    @property
    def openers(self) -> str:
        """The cards that an empty column takes."""
        return self.orange + self.blue + WILD

    def colour(self, card: str) -> Colour:
        if card in self.green:
            return Colour.GREEN
        if card in self.orange:
            return Colour.ORANGE
        return Colour.BLUE if card in self.blue else Colour.WILD


def make_deck(
    green: Mapping[str, int],
    orange: Mapping[str, int],
    blue: Mapping[str, int],
    wilds: int = 4,
    letters: str = language().letters,
) -> Deck:
    """A deck from the count of each letter in each colour, such as `{"E": 12, "A": 9}`."""
    if not 0 <= wilds <= MOST_WILDS:
        raise Refusal(f"A Wrummy deck has 0 to {MOST_WILDS} wilds, not {wilds}.")
    listed: set[str] = set()
    for name, count in (*green.items(), *orange.items(), *blue.items()):
        if len(name) != 1 or name not in letters + letters.upper():
            raise Refusal(f"A Wrummy card is one letter from A to Z, not {name!r}.")
        if name.lower() in listed:
            raise Refusal(f"The Wrummy deck lists {name.upper()} twice. Give each letter one colour.")
        if count < 1:
            raise Refusal(f"The Wrummy deck needs a count of 1 or more for {name.upper()}, not {count}.")
        listed.add(name.lower())
    total = sum(green.values()) + sum(orange.values()) + sum(blue.values()) + wilds
    if total != DECK_SIZE:
        raise Refusal(f"A Wrummy deck has {DECK_SIZE} cards with its wilds, and this one has {total}.")
    return Deck(_spread(green), _spread(orange), _spread(blue), wilds)


def _spread(counts: Mapping[str, int]) -> str:
    """Sorted, so that the order of an operator's config does not change a seed's deal."""
    return "".join(sorted(letter.lower() * count for letter, count in counts.items()))


@cache
def deck_of(chosen: Language) -> Deck:
    cards = chosen.wrummy
    return make_deck(cards.green, cards.orange, cards.blue, cards.wilds, chosen.letters)


STANDARD_DECK = deck_of(language())
