"""The twelve places where a card can lie face up."""

from enum import IntEnum
from functools import cached_property

_TYPED = (*"1234567w", "f1", "f2", "f3", "f4")


class Pile(IntEnum):
    """`str(pile)` is what a player types: 1 to 7, w, or f1 to f4."""

    C1, C2, C3, C4, C5, C6, C7, WASTE, F1, F2, F3, F4 = range(12)

    def __str__(self) -> str:
        return _TYPED[self]

    @cached_property
    def phrase(self) -> str:
        """Its name in a sentence."""
        if self is WASTE:
            return "the waste"
        return f"column {self!s}" if self in COLUMNS else f"foundation {self.name}"


WASTE = Pile.WASTE
COLUMNS = tuple(pile for pile in Pile if pile < WASTE)
FOUNDATIONS = tuple(pile for pile in Pile if pile > WASTE)
SOURCES = (*COLUMNS, WASTE)
TARGETS = (*FOUNDATIONS, *COLUMNS)
