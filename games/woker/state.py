"""A game as it is saved. Screens read `view`, never these."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from games.common import Level
from games.woker.betting import Betting
from games.woker.options import DEALS, Options
from games.woker.pots import Pot
from games.woker.scoring import Play
from games.words.wordlist import WordList


class Seat(Struct, frozen=True, array_like=True):
    """One person, a team of two, or one computer player, which has a `level`."""

    players: tuple[str, ...]
    level: Level | None = None


class Stage(StrEnum):
    EXCHANGE = "exchange"
    BETTING = "betting"
    WRITING = "writing"
    BREAK = "break"
    OVER = "over"


class Happening(StrEnum):
    ANTE = "ante"  # `amount` is the pot.
    DOWN = "down"  # `amount` cards to each seat.
    UP = "up"  # `cards` to `seat`.
    COMMUNITY = "community"  # `cards`.
    EXCHANGE = "exchange"  # `seat` swapped `amount` cards.
    # The rest are moves by `seat`, and `amount` is its bet in this round afterwards.
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"
    ALL_IN = "all-in"
    FOLD = "fold"


class Event(Struct, frozen=True, array_like=True):
    """Something that the whole table saw."""

    what: Happening
    seat: int | None = None
    amount: int = 0
    cards: str = ""


class Shown(Struct, frozen=True, array_like=True):
    seat: int
    cards: str
    play: Play  # Without the spare and refused words, which stay private.


class Showdown(Struct, frozen=True, omit_defaults=True):
    number: int
    hands: tuple[Shown, ...]  # Best first. Empty when all the others folded.
    community: str = ""
    pots: tuple[Pot, ...] = ()

    def hand_of(self, seat: int | None) -> Shown | None:
        return next((hand for hand in self.hands if hand.seat == seat), None)


class Holding(Struct, frozen=True, omit_defaults=True):
    down: str = ""
    up: str = ""
    discards: str | None = None  # None until the seat has had its exchange.
    play: Play | None = None  # None until it is time for words.
    missed: bool = False  # Away ever since the deal.

    @property
    def cards(self) -> str:
        return self.down + self.up


class Hand(Struct, frozen=True, omit_defaults=True):
    number: int
    dealer: int
    stock: str
    holdings: tuple[Holding, ...]
    weekly: tuple[str, ...] = ()
    community: str = ""
    steps_done: int = 0  # Of the variant's deal, the one in progress included.
    betting: Betting | None = None
    lists: dict[str, WordList] = {}  # By player.
    log: tuple[Event, ...] = ()
    old_news: int = 0  # How much of the log came before the latest action.
    timed_out: bool = False  # The latest action was the clock's.

    @property
    def live(self) -> list[int]:
        """The seats that have not folded or run out of chips."""
        seats = range(len(self.holdings))
        return [seat for seat in seats if not self.betting or self.betting.stakes[seat].live]

    def draw(self, count: int) -> tuple[str, Hand]:
        return self.stock[:count], replace(self, stock=self.stock[count:])

    def with_holding(self, seat: int, holding: Holding) -> Hand:
        return replace(self, holdings=(*self.holdings[:seat], holding, *self.holdings[seat + 1 :]))

    def with_event(self, event: Event) -> Hand:
        return replace(self, log=(*self.log, event))


class State(Struct, frozen=True, omit_defaults=True):
    seed: int
    options: Options
    seats: tuple[Seat, ...]
    hand: Hand
    stage: Stage
    step: int = 0
    weekly: tuple[str, ...] = ()
    away: tuple[str, ...] = ()
    chips: tuple[int, ...] = ()  # As the last showdown left them. Empty in the tally version.
    sheet: tuple[tuple[int | None, ...], ...] = ()  # Each hand's scores by seat; None where there is none.
    showdown: Showdown | None = None
    given: bool = False  # One hand of given cards, with no break after it.

    @property
    def awaited(self) -> list[int]:
        """The seats that may act now, whether or not anyone is in them."""
        hand = self.hand
        if self.stage is Stage.EXCHANGE:
            return [seat for seat in hand.live if hand.holdings[seat].discards is None]
        if self.stage is Stage.WRITING:
            return hand.live
        if self.stage is Stage.BETTING and hand.betting and hand.betting.turn is not None:
            return [hand.betting.turn]
        return []

    @property
    def most_exchanged(self) -> int:
        """During the exchange, how many cards a seat may swap."""
        return DEALS[self.options.variant][self.hand.steps_done - 1].cards

    @property
    def is_settled(self) -> bool:
        """Whether the latest hand has had its showdown."""
        return self.stage in (Stage.BREAK, Stage.OVER)

    @property
    def is_played_out(self) -> bool:
        """Whether every hand has been scored, one seat has all the chips, or no person has any left."""
        held = [chips for seat, chips in zip(self.seats, self.chips, strict=False) if not seat.level]
        only_computers_left = bool(held) and not any(held)
        return len(self.sheet) == self.options.hands or sum(map(bool, self.chips)) == 1 or only_computers_left

    @property
    def totals(self) -> list[int]:
        return [sum(row[seat] or 0 for row in self.sheet) for seat in range(len(self.seats))]

    @property
    def everyone(self) -> tuple[str, ...]:
        """The people who are present, with chips or without."""
        return self.people(list(range(len(self.seats))))

    def seat_of(self, player: str | None) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if player in seat.players), None)

    def is_absent(self, seat: int) -> bool:
        return all(player in self.away for player in self.seats[seat].players)

    def people(self, seats: list[int]) -> tuple[str, ...]:
        """Those who are present in these seats, computer players aside."""
        taken = [self.seats[seat] for seat in seats if not self.seats[seat].level]
        return tuple(player for seat in taken for player in seat.players if player not in self.away)
