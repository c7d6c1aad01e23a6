"""The screens of a finished hand: the showdown, each player's best play, and the score sheet."""

from bot.phrases import listed
from bot.picture import Cards, Pile
from bot.screen import Button, Item, Line, Screen, bold, code, note
from bot.table import sheet
from bot.table.screens import break_footer
from bot.woker import hands, seats
from bot.woker.seats import Woker
from games.woker import Showdown, View, coach, view
from games.woker.pots import Pot
from games.woker.scoring import WOKER
from games.woker.state import Shown


def in_channel(sitting: Woker) -> Screen:
    seen = seats.public(sitting)
    shown = _showdown(seen)
    body = [*hands.community(shown.community), *(_hand(sitting, seen, hand) for hand in shown.hands)]
    footer, onward = break_footer(sitting, last=sitting.state.is_played_out)
    buttons = [onward, sitting.button("My best play", "cards", this_step=True), _sheet_button(sitting)]
    title = f"{seats.heading(seen)} · {'Showdown' if shown.hands else 'No showdown'}"
    return Screen(title, [*body, *_result(sitting, seen), footer], [buttons], picture=_picture(sitting, seen))


def private(sitting: Woker, player: str) -> Screen:
    """Their own hand and the winning one, and the best that they could have played."""
    state, seen = sitting.state, view(sitting.state, player)
    body: list[Item] = [*_own_result(sitting, seen), *_result(sitting, seen)]
    buttons = [_sheet_button(sitting)]
    if not sitting.table.over:
        if seen.seats[hands.own(seen).seat].chips == 0 and not state.is_played_out:
            body.append((bold("You are out of chips."), " Stay to watch, or type ", code("!leave"), "."))
        footer, onward = break_footer(sitting, last=state.is_played_out)
        body.append(footer)
        buttons = [onward, *buttons] if player == sitting.table.host else buttons
    return Screen(f"{seats.heading(seen)} · Result", body, [buttons])


def goes_with_next_deal(sitting: Woker, player: str) -> bool:
    """Betting takes many DMs, so the result of a hand that the channel was shown gets none of its own."""
    state = sitting.state
    if not (state.options.betting and state.showdown) or state.is_played_out:
        return False
    seat = state.seat_of(player)
    return seat is not None and bool(state.chips[seat] and state.showdown.hand_of(seat))


def last_hand(sitting: Woker, player: str) -> list[Item]:
    """Their result in small print, for the foot of the next hand's cards."""
    seen = view(sitting.state, player)
    shown = _showdown(seen)
    first, *others = *_pots(sitting, shown), *_own_result(sitting, seen)
    return [note("Last hand: ", *first), *(note(*line) for line in others)]


def columns(sitting: Woker, seen: View) -> list[sheet.Column]:
    names = ("&".join(sitting.name(player) for player in seat.seat.players) for seat in seen.seats)
    return [(name, seat.scores) for name, seat in zip(names, seen.seats, strict=True)]


def _showdown(seen: View) -> Showdown:
    assert seen.showdown is not None
    return seen.showdown


def _sheet_button(sitting: Woker) -> Button:
    return sitting.button("Score sheet", "status")


def _hand(sitting: Woker, seen: View, hand: Shown) -> Line:
    points = str(hand.play.score) if seen.options.betting else f"{hand.play.score:+}"
    return bold(f"{seats.name(sitting, hand.seat)} {points}"), ": ", *hands.sums(hand.play, sitting.lexicon)


def _own_result(sitting: Woker, seen: View) -> list[Line]:
    own, shown, lexicon = hands.own(seen), _showdown(seen), sitting.lexicon
    mine = shown.hand_of(own.seat)
    lines: list[Line] = []
    if mine:
        lines.append((bold(f"You scored {mine.play.score}"), ": ", *hands.sums(mine.play, lexicon)))
    elif own.cards:
        lines.append(("Your cards were ", bold(hands.in_brief(seen)), "."))
    if best := coach(sitting.state, own.player, lexicon):
        lines.append(hands.best_line(best, mine.play if mine else None, lexicon))
    if shown.hands and (top := shown.hands[0]) is not mine:
        who, words = seats.name(sitting, top.seat), hands.words(top.play, lexicon)
        lines.append(("Top hand: ", bold(who), f" scored {top.play.score} with {words}."))
    return lines


def _result(sitting: Woker, seen: View) -> list[Item]:
    shown = _showdown(seen)
    lines: list[Item] = [*_pots(sitting, shown)]
    if shown.pots and not shown.hands:
        lines += seats.latest(sitting, seen)
    elif shown.pots and any(word.word == WOKER for word in shown.hands[0].play.words):
        lines.append(note("A hand that spells WOKER beats every hand that does not."))
    return [*lines, seats.standing(sitting, seen)]


def _pots(sitting: Woker, shown: Showdown) -> list[Line]:
    return [_pot(sitting, shown, number, pot) for number, pot in enumerate(shown.pots)]


def _pot(sitting: Woker, shown: Showdown, number: int, pot: Pot) -> Line:
    which = "the pot" if len(shown.pots) == 1 else "a side pot" if number else "the main pot"
    winners = listed(seats.name(sitting, seat) for seat, _ in pot.shares)
    if len(pot.shares) > 1:
        return (
            "💰 ",
            bold(winners),
            f" split {which} of {pot.chips}: {listed(str(c) for _, c in pot.shares)}.",
        )
    return "💰 ", bold(winners), f" won {which} of {pot.chips}", "." if shown.hands else ": the rest folded."


def _picture(sitting: Woker, seen: View) -> Cards | None:
    shown, lexicon = _showdown(seen), sitting.lexicon
    if not shown.hands:
        return None
    plays = [(seats.name(sitting, hand.seat), hand.play) for hand in shown.hands]
    deck = seen.options.deck
    return Cards(
        "Showdown. " + " ".join(f"{who}: {p.score} with {hands.words(p, lexicon)}." for who, p in plays),
        tuple(Pile(f"{who} · {play.score}", hands.laid_out(play, deck, lexicon)) for who, play in plays),
    )
