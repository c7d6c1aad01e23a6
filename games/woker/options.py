"""The five deals, and what else a table may choose."""

from enum import Enum, StrEnum, auto

from msgspec import Struct

from games.common import Refusal
from games.woker.deck import STANDARD_DECK, Deck

MOST_SEATS = 8
MOST_HANDS = 10
WRITING_SECONDS = 60
LONGEST_SECONDS = 300
TURN_SECONDS = 30


class Variant(StrEnum):
    DRAW = "draw"
    STUD = "stud"
    HOLDEM = "holdem"
    JUNIOR_6 = "jr6"
    JUNIOR_9 = "jr9"


class Do(Enum):
    DOWN = auto()
    UP = auto()
    COMMUNITY = auto()
    EXCHANGE = auto()
    BET = auto()  # Passed over in the tally version.


class Step(Struct, frozen=True):
    do: Do
    cards: int = 0


_BET = Step(Do.BET)
DEALS: dict[Variant, tuple[Step, ...]] = {
    Variant.DRAW: (Step(Do.DOWN, 9), _BET, Step(Do.EXCHANGE, 5), _BET),
    Variant.STUD: (Step(Do.DOWN, 4), *(Step(Do.UP, 1), _BET) * 4, Step(Do.DOWN, 1), _BET),
    Variant.HOLDEM: (Step(Do.DOWN, 5), _BET, Step(Do.COMMUNITY, 4), _BET),
    Variant.JUNIOR_6: (Step(Do.DOWN, 6), Step(Do.EXCHANGE, 3)),
    Variant.JUNIOR_9: (Step(Do.DOWN, 9), Step(Do.EXCHANGE, 5)),
}


class Options(Struct, frozen=True, omit_defaults=True):
    variant: Variant = Variant.DRAW
    betting: bool = False
    hands: int = MOST_HANDS
    seconds: int = WRITING_SECONDS
    abbreviations: bool = False
    names: bool = False
    deck: Deck = STANDARD_DECK

    @property
    def junior(self) -> bool:
        return self.variant in (Variant.JUNIOR_6, Variant.JUNIOR_9)

    @property
    def subtracts(self) -> bool:
        """Whether unused cards count against a hand."""
        return not (self.betting or self.junior)

    @property
    def writing_seconds(self) -> int:
        return LONGEST_SECONDS if self.junior else self.seconds

    @property
    def turn_seconds(self) -> int:
        return LONGEST_SECONDS if self.junior else TURN_SECONDS

    @property
    def most_seats(self) -> int:
        """How many the deck can serve, even if all of them exchange all that they may."""
        steps = DEALS[self.variant]
        shared = sum(step.cards for step in steps if step.do is Do.COMMUNITY)
        each = sum(step.cards for step in steps) - shared
        return min(MOST_SEATS, (len(self.deck.cards) - shared) // each)

    def check(self) -> None:
        """Refuses options that no game can have, so that a lobby need not open for them."""
        if not 1 <= self.hands <= MOST_HANDS:
            raise Refusal(f"A game has 1 to {MOST_HANDS} hands.")
        if not WRITING_SECONDS <= self.seconds <= LONGEST_SECONDS:
            raise Refusal(f"The time for words can be {WRITING_SECONDS} to {LONGEST_SECONDS} seconds.")
        if self.betting and self.junior:
            raise Refusal("WOKER Jr. has no betting.")


STANDARD = Options()
