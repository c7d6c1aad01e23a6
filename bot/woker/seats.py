"""What the whole table can see of a hand in play: the seats, the chips and the latest moves."""

from itertools import groupby

from bot.phrases import listed
from bot.picture import Cards, Pile
from bot.screen import Item, Line, bold, joined, note
from bot.table.screens import seat_name
from bot.table.sitting import Sitting
from bot.woker import hands
from games.woker import Event, Happening, Stage, State, View, view
from games.woker.deck import spaced
from games.woker.views import SeatView

Woker = Sitting[State]

_LATEST = 6
_MOVES = {
    Happening.CHECK: "checked",
    Happening.CALL: "called {}",
    Happening.BET: "bet {}",
    Happening.RAISE: "raised to {}",
    Happening.ALL_IN: "went all-in for {}",
    Happening.FOLD: "folded",
    Happening.EXCHANGE: "exchanged {}",
}


def public(sitting: Woker) -> View:
    return view(sitting.state, None)


def name(sitting: Woker, number: int) -> str:
    return " & ".join(seat_name(sitting.seat(player)) for player in sitting.state.seats[number].players)


def heading(seen: View) -> str:
    return f"Hand {seen.number} of {seen.options.hands}"


def awaited(sitting: Woker, seen: View) -> str:
    return listed(name(sitting, n) for n, seat in enumerate(seen.seats) if seat.awaited and not seat.absent)


def did(event: Event) -> str:
    if event.what is Happening.EXCHANGE and not event.amount:
        return "kept every card"
    return _MOVES[event.what].format(event.amount)


def latest(sitting: Woker, seen: View) -> list[Item]:
    """The last few moves, with a mark where more cards came."""
    told: list[str] = []
    for is_move, events in groupby(seen.log, key=lambda event: event.what in _MOVES):
        if is_move:
            told += [f"{name(sitting, event.seat or 0)} {did(event)}" for event in events]
        elif told:
            told.append("more cards dealt")
    return [note("… " if len(told) > _LATEST else "", " · ".join(told[-_LATEST:]))] if told else []


def around(sitting: Woker, seen: View) -> list[Item]:
    """The pot, and each seat that has chips or cards to show."""
    if not seen.options.betting:
        showing = [(name(sitting, n), seat.up) for n, seat in enumerate(seen.seats) if seat.up]
        return [note("Face up: ", *joined(((f"{who} {spaced(up)}",) for who, up in showing), " · "))] * (
            len(showing) > 1
        )
    return [("💰 Pot ", bold(str(seen.pot))), *(_stake(sitting, seen, n) for n in range(len(seen.seats)))]


def standing(sitting: Woker, seen: View) -> Line:
    """Chips or totals, the leader first."""
    amounts = [seat.total if seat.chips is None else seat.chips for seat in seen.seats]
    order = sorted(range(len(amounts)), key=lambda number: -amounts[number])
    each = ((bold(name(sitting, number)), f" {amounts[number]}") for number in order)
    return "Chips: " if seen.options.betting else "Totals: ", *joined(each, " · ")


def picture(sitting: Woker, seen: View) -> Cards | None:
    """The cards that lie face up, if any do."""
    deck = seen.options.deck
    rows = [("Community", seen.community, 0)] if seen.community else []
    rows += [(name(sitting, n), s.up, s.hidden) for n, s in enumerate(seen.seats) if s.up and s.live]
    if not rows:
        return None
    return Cards(
        "Face up. " + " ".join(f"{label}: {spaced(cards)}." for label, cards, _ in rows),
        tuple(Pile(label, hands.faces(cards, deck) + (hands.BACK,) * down) for label, cards, down in rows),
    )


def _stake(sitting: Woker, seen: View, number: int) -> Line:
    seat = seen.seats[number]
    if seat.awaited and seen.stage is Stage.BETTING:
        return "▶ ", bold(name(sitting, number)), f" · {_position(seat)}"
    return (f"{name(sitting, number)} · {_position(seat)}",)


def _position(seat: SeatView) -> str:
    if not seat.live:
        return f"{seat.chips} chips · folded" if seat.chips else "out of chips"
    parts = [
        f"{seat.chips} chips" if seat.chips else "all-in",
        f"bet {seat.bet}" if seat.bet else "",
        f"shows {spaced(seat.up)}" if seat.up else "",
    ]
    return " · ".join(filter(None, parts))
