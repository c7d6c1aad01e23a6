"""The screens of a finished hand: the showdown, each player's best play, and the score sheet."""

from bot.chat.phrases import listed
from bot.chat.picture import Cards, Pile
from bot.chat.screen import Button, Item, Line, Screen, bold, code, note
from bot.hosts.woker import hands, seats
from bot.hosts.woker.seats import Woker
from bot.table import sheet
from bot.table.screens import break_footer
from games.woker import Showdown, View, coach, view
from games.woker.pots import Pot
from games.woker.scoring import WOKER
from games.woker.state import Shown


def in_channel(open_table: Woker) -> Screen:
    seen = seats.public(open_table)
    shown = _showdown(seen)
    body = [*hands.community(shown.community), *(_hand(open_table, seen, hand) for hand in shown.hands)]
    body += _missed(open_table, seen)
    footer, onward = break_footer(open_table, last=open_table.state.is_played_out)
    buttons = [*onward, open_table.button("My best play", "cards", this_step=True), _sheet_button(open_table)]
    title = f"{seats.heading(seen)} · {'Showdown' if shown.hands else 'No showdown'}"
    return Screen(
        title, [*body, *_result(open_table, seen), footer], [buttons], picture=_picture(open_table, seen)
    )


def private(open_table: Woker, player: str) -> Screen:
    """Their own hand and the winning one, and the best that they could have played."""
    state, seen = open_table.state, view(open_table.state, player)
    body: list[Item] = [*_own_result(open_table, seen), *_result(open_table, seen)]
    buttons = [_sheet_button(open_table)]
    if not open_table.table.over:
        if seen.seats[hands.own(seen).seat].chips == 0 and not state.is_played_out:
            body.append((bold("You are out of chips."), " Stay to watch, or type ", code("!leave"), "."))
        footer, onward = break_footer(open_table, last=state.is_played_out)
        body.append(footer)
        buttons = [*onward, *buttons]
    return Screen(f"{seats.heading(seen)} · Result", body, [buttons])


def goes_with_next_deal(open_table: Woker, player: str) -> bool:
    """Betting takes many DMs, so the result of a hand that the channel was shown gets none of its own."""
    state = open_table.state
    if not (state.options.betting and state.showdown) or state.is_played_out:
        return False
    seat = state.seat_of(player)
    return seat is not None and bool(state.chips[seat] and state.showdown.hand_of(seat))


def last_hand(open_table: Woker, player: str) -> list[Item]:
    """Their result in small print, for the foot of the next hand's cards."""
    seen = view(open_table.state, player)
    shown = _showdown(seen)
    first, *others = *_pots(open_table, shown), *_own_result(open_table, seen)
    return [note("Last hand: ", *first), *(note(*line) for line in others)]


def columns(open_table: Woker, seen: View) -> list[sheet.Column]:
    names = ("&".join(open_table.name(player) for player in seat.seat.players) for seat in seen.seats)
    return [(name, seat.scores) for name, seat in zip(names, seen.seats, strict=True)]


def _showdown(seen: View) -> Showdown:
    assert seen.showdown is not None
    return seen.showdown


def _sheet_button(open_table: Woker) -> Button:
    return open_table.button("Score sheet", "status")


def _hand(open_table: Woker, seen: View, hand: Shown) -> Line:
    points = str(hand.play.score) if seen.options.betting else f"{hand.play.score:+}"
    return (
        bold(f"{seats.name(open_table, hand.seat)} {points}"),
        ": ",
        *hands.sums(hand.play, open_table.lexicon),
    )


def _missed(open_table: Woker, seen: View) -> list[Item]:
    """The seats that were away for a hand on which someone lost points."""
    shown = _showdown(seen)
    lost = {
        n: seat.scores[-1] for n, seat in enumerate(seen.seats) if seat.scores[-1] and not shown.hand_of(n)
    }
    return [
        note(f"{seats.name(open_table, n)} missed this hand, and takes its lowest score: {points}.")
        for n, points in lost.items()
    ]


def _own_result(open_table: Woker, seen: View) -> list[Line]:
    own, shown, lexicon = hands.own(seen), _showdown(seen), open_table.lexicon
    mine = shown.hand_of(own.seat)
    lines: list[Line] = []
    if mine:
        lines.append((bold(f"You scored {mine.play.score}"), ": ", *hands.sums(mine.play, lexicon)))
    elif own.cards:
        lines.append(("Your cards were ", bold(hands.in_brief(seen)), "."))
    if best := coach(open_table.state, own.player, lexicon):
        lines.append(hands.best_line(best, mine.play if mine else None, lexicon))
    if shown.hands and (top := shown.hands[0]) is not mine:
        who, words = seats.name(open_table, top.seat), hands.words(top.play, lexicon)
        lines.append(("Top hand: ", bold(who), f" scored {top.play.score} with {words}."))
    return lines


def _result(open_table: Woker, seen: View) -> list[Item]:
    shown = _showdown(seen)
    lines: list[Item] = [*_pots(open_table, shown)]
    if shown.pots and not shown.hands:
        lines += seats.latest(open_table, seen)
    elif shown.pots and any(word.word == WOKER for word in shown.hands[0].play.words):
        lines.append(note("A hand that spells WOKER beats every hand that does not."))
    return [*lines, seats.standing(open_table, seen)]


def _pots(open_table: Woker, shown: Showdown) -> list[Line]:
    return [_pot(open_table, shown, number, pot) for number, pot in enumerate(shown.pots)]


def _pot(open_table: Woker, shown: Showdown, number: int, pot: Pot) -> Line:
    which = "the pot" if len(shown.pots) == 1 else "a side pot" if number else "the main pot"
    winners = listed(seats.name(open_table, seat) for seat, _ in pot.shares)
    if len(pot.shares) > 1:
        return (
            "💰 ",
            bold(winners),
            f" split {which} of {pot.chips}: {listed(str(c) for _, c in pot.shares)}.",
        )
    return "💰 ", bold(winners), f" won {which} of {pot.chips}", "." if shown.hands else ": the rest folded."


def _picture(open_table: Woker, seen: View) -> Cards | None:
    shown, lexicon = _showdown(seen), open_table.lexicon
    if not shown.hands:
        return None
    plays = [(seats.name(open_table, hand.seat), hand.play) for hand in shown.hands]
    deck = seen.options.deck
    return Cards(
        "Showdown. " + " ".join(f"{who}: {p.score} with {hands.words(p, lexicon)}." for who, p in plays),
        tuple(Pile(f"{who} · {play.score}", hands.laid_out(play, deck, lexicon)) for who, play in plays),
    )
