"""No-limit betting for one hand, with antes. Seats are numbers, and nothing here knows of cards."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from games.common import Refusal

STARTING_CHIPS = 200
ANTE = 5
SMALLEST_BET = 5


class Move(StrEnum):
    CHECK = "check"
    CALL = "call"
    RAISE = "raise"  # The first bet of a round too.
    ALL_IN = "all-in"
    FOLD = "fold"


class Stake(Struct, frozen=True, array_like=True):
    chips: int  # Not yet in the pot.
    paid: int = 0  # In this hand, `bet` included.
    bet: int = 0  # In this round.
    acted: bool = False
    live: bool = True

    @property
    def can_bet(self) -> bool:
        return self.live and self.chips > 0


class Choices(Struct, frozen=True):
    """What the seat whose turn it is may do. A raise is named by the seat's whole bet for the round."""

    moves: tuple[Move, ...]
    call: int  # What a call costs.
    least: int  # The smallest full raise.
    most: int  # The raise that is all-in.


class Betting(Struct, frozen=True, array_like=True):
    stakes: tuple[Stake, ...]
    turn: int | None = None  # None between rounds.
    full_raise: int = SMALLEST_BET

    @property
    def highest(self) -> int:
        return max(stake.bet for stake in self.stakes)

    @property
    def pot(self) -> int:
        return sum(stake.paid for stake in self.stakes)


def clockwise(after: int, seats: int) -> list[int]:
    """Every seat, starting with the one after `after`."""
    return [(after + offset) % seats for offset in range(1, seats + 1)]


def ante(chips: Sequence[int]) -> Betting:
    """Starts a hand. A seat with no chips is out, and one with too few is all-in."""
    return Betting(tuple(Stake(max(0, held - ANTE), min(held, ANTE), live=held > 0) for held in chips))


def open_round(betting: Betting, dealer: int) -> Betting:
    return _pass_turn(Betting(betting.stakes), dealer)


def choices(betting: Betting, seat: int) -> Choices:
    stake = betting.stakes[seat]
    return Choices(
        moves=tuple(move for move in Move if not _objection(betting, seat, move)),
        call=min(stake.chips, betting.highest - stake.bet),
        least=betting.highest + betting.full_raise,
        most=stake.bet + stake.chips,
    )


def act(betting: Betting, seat: int, move: Move, to: int = 0) -> Betting:
    """Makes a move. `to` is the seat's whole bet for the round after a raise."""
    stake, allowed = betting.stakes[seat], choices(betting, seat)
    if move is Move.RAISE and to == allowed.most > betting.highest:
        move = Move.ALL_IN
    if objection := _objection(betting, seat, move):
        raise Refusal(objection)
    if move is Move.RAISE and not allowed.least <= to <= allowed.most:
        verb = "raise to" if betting.highest else "bet"
        raise Refusal(f"You can {verb} between {allowed.least} and {allowed.most}.")
    cost = {Move.CALL: allowed.call, Move.RAISE: to - stake.bet, Move.ALL_IN: stake.chips}.get(move, 0)
    stake = Stake(stake.chips - cost, stake.paid + cost, stake.bet + cost, True, move is not Move.FOLD)
    stakes = (*betting.stakes[:seat], stake, *betting.stakes[seat + 1 :])
    full_raise = max(betting.full_raise, stake.bet - betting.highest)
    return _pass_turn(Betting(stakes, full_raise=full_raise), seat)


def _objection(betting: Betting, seat: int, move: Move) -> str | None:
    """Why a move is not allowed. The same answer refuses a move and keeps it off the buttons."""
    if seat != betting.turn:
        return "It is not your turn."
    stake = betting.stakes[seat]
    owed = betting.highest - stake.bet
    if move is Move.CHECK and owed:
        return f"You cannot check: it costs {min(owed, stake.chips)} to call."
    if move is Move.CALL and not owed:
        return "There is no bet to call. You can check."
    if move is Move.RAISE or (move is Move.ALL_IN and stake.chips > owed):
        if not any(other.bet + other.chips > betting.highest for other in _rivals(betting, seat)):
            return "Nobody has the chips to answer a raise. You can call or fold."
        if stake.acted and owed < betting.full_raise:
            return "An all-in short of a full raise does not reopen the betting. You can call or fold."
    if move is Move.RAISE and stake.chips < owed + betting.full_raise:
        return "You have too few chips for a full bet or raise. You can go all-in."
    return None


def _rivals(betting: Betting, seat: int) -> list[Stake]:
    """The other seats that could still put chips in."""
    return [stake for other, stake in enumerate(betting.stakes) if other != seat and stake.can_bet]


def _pass_turn(betting: Betting, after: int) -> Betting:
    """Gives the turn to the next seat with something to decide, or closes the round."""
    for seat in clockwise(after, len(betting.stakes)):
        stake = betting.stakes[seat]
        if stake.can_bet and (stake.bet < betting.highest or (not stake.acted and _rivals(betting, seat))):
            return replace(betting, turn=seat)
    return Betting(tuple(replace(stake, bet=0, acted=False) for stake in betting.stakes))
