"""What one person may see. Everything is hidden unless it is copied here."""

from msgspec import Struct

from games.woker.betting import Choices, choices
from games.woker.options import Options
from games.woker.scoring import Play
from games.woker.solver import FAMILIAR, solve
from games.woker.state import Event, Holding, Seat, Showdown, Stage, State
from games.words.lexicon import Lexicon
from games.words.wordlist import WordList


class SeatView(Struct, frozen=True):
    """A seat as the whole table sees it."""

    seat: Seat
    absent: bool
    live: bool  # False once it has folded, or is out of chips.
    awaited: bool
    up: str
    hidden: int  # How many cards it holds face down.
    scores: tuple[int | None, ...]  # For each hand so far; None for one that it did not show.
    total: int
    chips: int | None  # None in the tally version. 0 in a live hand is all-in.
    bet: int  # In this round.


class Own(Struct, frozen=True):
    """What only the players of one seat see, and what the viewer may do now."""

    player: str
    seat: int
    cards: str  # Face down and face up, without the community's.
    discards: str
    may_exchange: int  # Up to how many cards; 0 when it may not.
    may_bet: Choices | None
    may_write: bool
    written: WordList  # The viewer's own messages.
    play: Play | None  # The seat's score so far, from the time for words until the next deal.


class View(Struct, frozen=True):
    options: Options
    stage: Stage
    step: int
    number: int  # Of the hand, from 1.
    dealer: int
    weekly: tuple[str, ...]  # The words that this hand was dealt under.
    community: str
    pot: int
    choices: Choices | None  # Of the seat whose turn it is to bet.
    seats: tuple[SeatView, ...]
    log: tuple[Event, ...]  # This hand so far.
    news: tuple[Event, ...]  # The end of the log that the latest action brought about.
    showdown: Showdown | None  # The latest one, which may be of the hand before.
    own: Own | None  # None for the channel, or someone with no seat.


def view(state: State, viewer: str | None) -> View:
    hand, seat = state.hand, state.seat_of(viewer)
    return View(
        options=state.options,
        stage=state.stage,
        step=state.step,
        number=hand.number,
        dealer=hand.dealer,
        weekly=hand.weekly,
        community=hand.community,
        pot=hand.betting.pot if hand.betting and not state.is_settled else 0,
        choices=_choices(state),
        seats=_seats(state),
        log=hand.log,
        news=hand.log[hand.old_news :],
        showdown=state.showdown,
        own=None if viewer is None or seat is None else _own(state, viewer, seat),
    )


def coach(state: State, player: str, lexicon: Lexicon) -> Play | None:
    """The best familiar play in the cards that a player ended with, and never in a live hand."""
    seat, hand = state.seat_of(player), state.hand
    if seat is None or not state.is_settled or not (cards := _own(state, player, seat).cards):
        return None
    return solve(cards, lexicon, state.options, community=hand.community, weekly=hand.weekly, level=FAMILIAR)


def _choices(state: State) -> Choices | None:
    betting = state.hand.betting
    if state.stage is not Stage.BETTING or betting is None or betting.turn is None:
        return None
    return choices(betting, betting.turn)


def _seats(state: State) -> tuple[SeatView, ...]:
    hand = state.hand
    stakes = hand.betting.stakes if hand.betting and not state.is_settled else ()
    chips = tuple(stake.chips for stake in stakes) or state.chips
    live, awaited, totals = hand.live, state.awaited, state.totals
    return tuple(
        SeatView(
            seat=state.seats[seat],
            absent=state.is_absent(seat),
            live=seat in live,
            awaited=seat in awaited,
            up=holding.up,
            hidden=len(holding.down),
            scores=tuple(row[seat] for row in state.sheet),
            total=totals[seat],
            chips=chips[seat] if chips else None,
            bet=stakes[seat].bet if stakes else 0,
        )
        for seat, holding in enumerate(hand.holdings)
    )


def _own(state: State, player: str, seat: int) -> Own:
    hand, holding = state.hand, state.hand.holdings[seat]
    if holding.missed:  # Or a player could look first, and come back only for a good hand.
        holding = Holding()
    asked = state.stage if seat in state.awaited and player not in state.away else None
    return Own(
        player=player,
        seat=seat,
        cards=holding.cards,
        discards=holding.discards or "",
        may_exchange=state.most_exchanged if asked is Stage.EXCHANGE else 0,
        may_bet=_choices(state) if asked else None,
        may_write=asked is Stage.WRITING,
        written=hand.lists.get(player, WordList()),
        play=holding.play,
    )
