"""The two decks, and what a pair of cards asks for."""

import re
from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from games.common import Refusal
from games.words.language import Language, language

SHORTEST = 5
LONG = 9


class Flip(Struct, frozen=True, array_like=True):
    """A blue and a red card, as the letters that each offers. A red 3 or 4 is that digit."""

    first: str
    last: str

    @property
    def length(self) -> int | None:
        return int(self.last) if self.last.isdigit() else None

    def misfit(self, word: str) -> str | None:
        """Why these cards do not take the word."""
        if word[0] not in self.first:
            return f"must start with {either(self.first)}"
        if self.last.isdigit():
            return None if len(word) == self.length else f"must have exactly {self.length} letters"
        if word[-1] not in self.last:
            return f"must end with {either(self.last)}"
        return None if len(word) >= SHORTEST else f"must have {SHORTEST} letters or more"


def points(word: str) -> int:
    return 2 if len(word) >= LONG else 1


def either(letters: str) -> str:
    """A choice card in words: K, O or P."""
    *others, final = list(letters.upper())
    return f"{', '.join(others)} or {final}" if others else final


class Decks(Struct, frozen=True):
    first: tuple[str, ...]
    last: tuple[str, ...]


def read_deck(cards: Sequence[str | int], letters: str = language().letters, *, red: bool) -> tuple[str, ...]:
    """A deck as an operator types it: S, K/W and, if it is red, 3 or 4."""
    if not cards:
        raise Refusal("needs at least one card")
    faces = [re.sub(r"\s", "", str(card)).lower() for card in cards]
    for card, face in zip(cards, faces, strict=True):
        if not (re.fullmatch(rf"[{letters}](/[{letters}]){{0,25}}", face) or (red and face in ("3", "4"))):
            numbers = ', "3" or "4"' if red else ""
            raise Refusal(f'has the card {card!r}, but a card is a letter or a choice such as "K/W"{numbers}')
    return tuple("".join(dict.fromkeys(face.split("/"))) for face in faces)


@cache
def decks_of(chosen: Language) -> Decks:
    return Decks(
        read_deck(chosen.wow.first_cards, chosen.letters, red=False),
        read_deck(chosen.wow.last_cards, chosen.letters, red=True),
    )


STANDARD_DECKS = decks_of(language())
