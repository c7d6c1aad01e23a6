"""What a screen's picture shows, as data. `bot.art` draws it, and the screen's text says all of it too."""

from typing import Literal

from msgspec import Struct

Colour = Literal["plain", "blue", "red", "green", "orange", "wild", "back", "gap"]


class Card(Struct, frozen=True, array_like=True):
    face: str  # A letter, a choice such as K/O/P, a digit or ?. Empty for a back or a gap.
    colour: Colour = "plain"
    corner: str = ""  # Its points, or the mark of a rare letter.


class Pile(Struct, frozen=True, array_like=True, cache_hash=True):
    label: str
    cards: tuple[Card, ...]


class Cards(Struct, frozen=True, tag=True):
    """Rows of cards side by side, and below them any columns of cards that overlap."""

    alt: str
    rows: tuple[Pile, ...]
    columns: tuple[Pile, ...] = ()


class Sheet(Struct, frozen=True, tag=True):
    """A table of short texts. The first row is its heading."""

    alt: str
    rows: tuple[tuple[str, ...], ...]


class Podium(Struct, frozen=True, tag=True):
    alt: str
    places: tuple[tuple[int, str, str], ...]  # Rank, name and result, for the best three.


Picture = Cards | Sheet | Podium
