"""What the whole table can see of a hand in play: the seats, the chips and the latest moves."""

from itertools import groupby

from bot.for_games import Cards, Item, Line, OpenTable, Pile, bold, joined, listed, note
from bot.hosts.woker import hands
from games.woker import Event, Happening, Stage, State, View, view
from games.woker.deck import spaced
from games.woker.views import SeatView

Woker = OpenTable[State]

_DEALT = "more cards dealt"
_MOVES = {
    Happening.CHECK: "checked",
    Happening.CALL: "called {}",
    Happening.BET: "bet {}",
    Happening.RAISE: "raised to {}",
    Happening.ALL_IN: "went all-in for {}",
    Happening.FOLD: "folded",
    Happening.EXCHANGE: "exchanged {}",
}


def public(open_table: Woker) -> View:
    return view(open_table.state, None)


def name(open_table: Woker, number: int) -> str:
    return " & ".join(open_table.marked_name(player) for player in open_table.state.seats[number].players)


def heading(seen: View) -> str:
    return f"Hand {seen.number} of {seen.options.hands}"


def clock(open_table: Woker) -> Line:
    return " Time is up ", open_table.ends, "."


def awaited(open_table: Woker, seen: View) -> str:
    waiting = (
        n for n, seat in enumerate(seen.seats) if seat.awaited and not (seat.absent or seat.seat.level)
    )
    return listed(name(open_table, number) for number in waiting)


def did(event: Event) -> str:
    if event.what is Happening.EXCHANGE and not event.amount:
        return "kept every card"
    return _MOVES[event.what].format(event.amount)


def latest(open_table: Woker, seen: View, most: int = 6) -> list[Item]:
    """The last few moves, with a mark where more cards came between them."""
    told: list[str] = []
    for is_move, events in groupby(seen.log, key=lambda event: event.what in _MOVES):
        if is_move:
            told += [f"{name(open_table, event.seat or 0)} {did(event)}" for event in events]
        elif told:
            told.append(_DEALT)
    if seen.stage is not Stage.BETTING:
        told = [move for move in told if move != _DEALT]
    return [note("… " if len(told) > most else "", " · ".join(told[-most:]))] if told else []


def around(open_table: Woker, seen: View, *, marks_turn: bool = True) -> list[Item]:
    """In a game with betting, the pot, the chips and the moves, as far as they matter at this stage."""
    if not seen.options.betting:
        return []
    pot = ("💰 Pot ", bold(str(seen.pot)))
    live = {number: name(open_table, number) for number, seat in enumerate(seen.seats) if seat.live}
    if seen.stage is Stage.BETTING:
        folded = [name(open_table, n) for n, seat in enumerate(seen.seats) if n not in live and seat.chips]
        out = [note(f"Folded: {listed(folded)}.")] if folded else []
        stakes = (_stake(who, seen.seats[number], marks_turn=marks_turn) for number, who in live.items())
        return [pot, *stakes, *out, *latest(open_table, seen)]
    repeats = seen.own or seen.stage is Stage.EXCHANGE  # Otherwise the betting message above has the moves.
    moves = latest(open_table, seen, most=len(live)) if repeats else []
    return [(*pot, f", between {listed(live.values())}."), *moves]


def face_up(open_table: Woker, seen: View) -> list[Item]:
    showing = [f"{who} {spaced(seat.up)}" for who, seat in _showing(open_table, seen)]
    return [note(f"Face up: {' · '.join(showing)}")] if len(showing) > 1 else []


def standing(open_table: Woker, seen: View) -> Line:
    """Chips or totals, the leader first."""
    amounts = [seat.total if seat.chips is None else seat.chips for seat in seen.seats]
    order = sorted(range(len(amounts)), key=lambda number: -amounts[number])
    each = ((bold(name(open_table, number)), f" {amounts[number]}") for number in order)
    return "Chips: " if seen.options.betting else "Totals: ", *joined(each, " · ")


def picture(open_table: Woker, seen: View) -> Cards | None:
    """The community cards and `face_up`, if there are any."""
    deck = seen.options.deck
    rows = [("Community", seen.community, 0)] if seen.community else []
    rows += [(who, seat.up, seat.hidden) for who, seat in _showing(open_table, seen)]
    if not rows:
        return None
    return Cards(
        "Face up. " + " ".join(f"{label}: {spaced(cards)}." for label, cards, _ in rows),
        tuple(Pile(label, hands.faces(cards, deck) + (hands.BACK,) * down) for label, cards, down in rows),
    )


def _showing(open_table: Woker, seen: View) -> list[tuple[str, SeatView]]:
    """The seats with cards face up, and their names. During the betting, each seat's own line has them."""
    if seen.stage is Stage.BETTING:
        return []
    return [(name(open_table, n), seat) for n, seat in enumerate(seen.seats) if seat.up and seat.live]


def _stake(who: str, seat: SeatView, *, marks_turn: bool) -> Line:
    if seat.awaited and marks_turn:
        return "▶ ", bold(who), f" · {_position(seat)}"
    return (f"{who} · {_position(seat)}",)


def _position(seat: SeatView) -> str:
    parts = [
        f"{seat.chips} chips" if seat.chips else "all-in",
        f"bet {seat.bet}" if seat.bet else "",
        f"shows {spaced(seat.up)}" if seat.up else "",
    ]
    return " · ".join(filter(None, parts))
