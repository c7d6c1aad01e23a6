"""WOKER on the page. adapters/web/static/woker.js draws it."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.for_games import Button, Card, Flaw, Item, Lexicon, Line, list_limit_lines, shown
from bot.hosts.woker import bets, hands, seats, showdown
from bot.hosts.woker.seats import Woker
from games.woker import Happening, Move, Play, Stage, View, coach, view
from games.woker.scoring import LENGTH_BONUS

_NOT_MOVES = (Happening.ANTE, Happening.DOWN, Happening.UP, Happening.COMMUNITY)


class Hand(Struct, frozen=True, omit_defaults=True):
    """Cards laid out as words, with a gap after each, and the unused ones last."""

    name: str
    score: int
    cards: Sequence[Card]
    sums: Line
    you: bool = False


class Seat(Struct, frozen=True, omit_defaults=True):
    name: str
    standing: int  # Chips, or in the tally version points.
    did: str = ""  # Its latest move in this hand.
    up: Sequence[Card] = ()
    you: bool = False
    awaited: bool = False
    out: bool = False  # It has folded, or has no chips.


class Raise(Struct, frozen=True):
    label: str
    least: int
    most: int


class WokerPage(Struct, frozen=True, omit_defaults=True, tag="woker", tag_field="kind"):
    heading: str
    cards: Sequence[Card] = ()
    community: Sequence[Card] = ()
    prompt: str = ""
    may_exchange: int = 0  # Up to how many cards.
    may_write: bool = False
    alphabet: str = ""  # What a joker may stand for.
    typed_as: Mapping[str, str] = {}  # Another way to type a letter.
    bonuses: Mapping[int, int] = {}  # For a word of each length.
    play: Hand | None = None  # The best in the words sent so far.
    entries: Sequence[tuple[str, str]] = ()  # Those left out of it, each with the reason.
    bets: Sequence[Button] = ()
    may_raise: Raise | None = None
    pot: int | None = None
    seats: Sequence[Seat] = ()
    showdown: Sequence[Hand] | None = None
    notes: Sequence[Item] = ()


def page(open_table: Woker, viewer: str) -> WokerPage:
    state, lexicon = open_table.state, open_table.lexicon
    seen = view(state, viewer)
    own = seen.own if seen.own and not open_table.seat(viewer).away else None
    seen = replace(seen, own=own)
    drawn = replace(
        hand(seen, lexicon),
        heading=seats.heading(seen),
        pot=seen.pot if seen.options.betting and not state.is_settled else None,
        seats=[_seat(open_table, seen, number) for number in range(len(seen.seats))],
    )
    if state.is_settled and seen.showdown:
        shown_hands = [
            _laid_out(seen, each.play, lexicon, seats.name(open_table, each.seat), each.seat)
            for each in seen.showdown.hands
        ]
        notes: list[Item] = [*showdown.pots_won(open_table, seen.showdown)]
        if own and (best := coach(state, viewer, lexicon)):
            mine = seen.showdown.hand_of(own.seat)
            notes.append(hands.best_line(best, mine.play if mine else None, lexicon))
        return replace(drawn, play=None, entries=(), showdown=shown_hands, notes=notes)
    if open_table.table.stop:
        return replace(drawn, may_exchange=0, may_write=False)
    if own and (choices := own.may_bet):
        offered = bets.buttons(open_table, seen, choices, in_place=False)
        label = "Raise to" if any(seat.bet for seat in seen.seats) else "Bet"
        return replace(
            drawn,
            prompt=f"Your turn. {choices.call} to call." if choices.call else "Your turn.",
            bets=[button for button in offered if button.action.split()[1] != "raise"],
            may_raise=Raise(label, choices.least, choices.most) if Move.RAISE in choices.moves else None,
        )
    if own and own.may_exchange:
        return replace(drawn, prompt=f"Tap up to {own.may_exchange} cards to exchange.")
    if seen.stage is not Stage.WRITING and any(seat.awaited for seat in drawn.seats):
        return replace(drawn, prompt=f"Waiting for {seats.awaited(open_table, seen)}.")
    return drawn


def hand(seen: View, lexicon: Lexicon) -> WokerPage:
    """The viewer's cards and words, which need no table."""
    own, deck = seen.own, seen.options.deck
    drawn = WokerPage("", community=hands.faces(seen.community, deck), notes=hands.doubles(seen, lexicon))
    if own is None:
        return drawn
    drawn = replace(drawn, cards=hands.faces(own.cards, deck), may_exchange=own.may_exchange)
    if not own.may_write:
        return drawn
    play = own.play or Play()
    entries = [
        ("•••" if entry.reason == Flaw.SLUR else shown(entry.word, lexicon), entry.reason)
        for entry in play.refused
    ]
    entries += [
        (shown(word, lexicon), "a good word, but its cards score more elsewhere") for word in play.spare
    ]
    return replace(
        drawn,
        may_write=True,
        alphabet=lexicon.letters,
        typed_as=lexicon.language.typed_as,
        bonuses=LENGTH_BONUS,
        play=_laid_out(seen, play, lexicon, "", own.seat),
        entries=entries,
        notes=[*list_limit_lines(own.written, seen.options.writing_seconds), *drawn.notes],
    )


def _laid_out(seen: View, play: Play, lexicon: Lexicon, name: str, seat: int) -> Hand:
    cards, you = hands.laid_out(play, seen.options.deck, lexicon), bool(seen.own and seen.own.seat == seat)
    return Hand(name, play.score, cards, hands.sums(play, lexicon), you)


def _seat(open_table: Woker, seen: View, number: int) -> Seat:
    seat = seen.seats[number]
    moves = [event for event in seen.log if event.seat == number and event.what not in _NOT_MOVES]
    done = all(open_table.seat(player).done for player in seat.seat.players)
    writing = seen.stage is Stage.WRITING
    is_news = seen.stage in (Stage.BETTING, Stage.EXCHANGE) or not seat.live
    return Seat(
        name=seats.name(open_table, number),
        standing=seat.total if seat.chips is None else seat.chips,
        did="done" if writing and done else seats.did(moves[-1]) if moves and is_news else "",
        up=hands.faces(seat.up, seen.options.deck) if seat.live and seen.stage is not Stage.BREAK else (),
        you=bool(seen.own and seen.own.seat == number),
        awaited=seat.awaited and not (writing or seat.absent or seat.seat.level),
        out=not seat.live,
    )
