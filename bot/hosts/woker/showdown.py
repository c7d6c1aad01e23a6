"""The screens of a finished hand: the showdown, each player's best play, and the score sheet."""

from collections.abc import Sequence

from bot.for_games import (
    Button,
    Cards,
    Item,
    Line,
    Pile,
    Screen,
    Styled,
    bold,
    break_footer,
    code,
    entry_limit,
    listed,
    note,
    sheet,
    usable_by,
)
from bot.hosts.woker import hands, seats
from bot.hosts.woker.seats import Woker
from games.woker import JOKER, Showdown, View, coach, view
from games.woker.dealer import best_play
from games.woker.pots import Pot
from games.woker.scoring import WOKER
from games.woker.state import Shown

_MOST_SUMS = 3  # With more hands than this, each shows only its words and its score.
_MOST_PICTURED = 4  # More hands would not fit a phone's screen.


def in_channel(open_table: Woker) -> Screen:
    seen = seats.public(open_table)
    laid = _hands(open_table, seen, in_full=False)
    footer, onward = break_footer(open_table, last=open_table.state.is_played_out)
    buttons = [*onward, open_table.button("My best play", "cards", this_step=True), _sheet_button(open_table)]
    body = [*laid, *_result(open_table, seen), footer]
    return Screen(_title(seen), body, [buttons], picture=_picture(open_table, seen), pictured=len(laid))


def private(open_table: Woker, player: str, *, in_dm: bool) -> Screen:
    """The showdown, and the best that this player could have played. Asked for, it shows every sum."""
    state, seen = open_table.state, view(open_table.state, player)
    body: list[Item] = [
        *_hands(open_table, seen, in_full=not in_dm),
        *_result(open_table, seen),
        *_own_result(open_table, seen),
    ]
    buttons = [_sheet_button(open_table)]
    if not open_table.table.over:
        if seen.seats[hands.own(seen).seat].chips == 0 and not state.is_played_out:
            body.append((bold("You are out of chips."), " Stay to watch, or type ", code("!leave"), "."))
        footer, onward = break_footer(open_table, last=state.is_played_out)
        body.append(footer)
        buttons = [*onward, *buttons]
    return usable_by(open_table.table, player, Screen(_title(seen), body, [buttons]))


def late(open_table: Woker, player: str, step: int, entries: Sequence[str]) -> Screen | None:
    """What a hand would have scored with words that came too late. None if they would not have helped."""
    state, lexicon = open_table.state, open_table.lexicon
    own = hands.own(view(state, player))
    writing_step = state.step - state.is_settled
    if own.play is None or own.written.closed or step < writing_step:
        return None
    play = best_play(state, own.seat, lexicon, entries[: entry_limit(state.options.writing_seconds)])
    if play.rank <= own.play.rank:
        return None
    missed = f"⏰ Time was up in hand {state.hand.number} before that came, so it changed nothing."
    worth = bold(f"You would have scored {play.score} in place of {own.play.score}")
    return Screen(body=[(missed,), (worth, ": ", *hands.sums(play, lexicon))])


def columns(open_table: Woker, seen: View) -> list[sheet.Column]:
    names = ("&".join(open_table.name(player) for player in seat.seat.players) for seat in seen.seats)
    return [(name, seat.scores) for name, seat in zip(names, seen.seats, strict=True)]


def _showdown(seen: View) -> Showdown:
    assert seen.showdown is not None
    return seen.showdown


def _sheet_button(open_table: Woker) -> Button:
    return open_table.button("Score sheet", "status")


def _title(seen: View) -> str:
    return f"{seats.heading(seen)} · {'Showdown' if _showdown(seen).hands else 'No showdown'}"


def _hands(open_table: Woker, seen: View, *, in_full: bool) -> list[Line]:
    """A line for each hand, best first. The viewer's own always shows how it adds up."""
    shown, lexicon = _showdown(seen), open_table.lexicon
    lines = hands.community(shown.community)
    for hand in shown.hands:
        is_own = seen.own is not None and seen.own.seat == hand.seat
        has_sums = in_full or is_own or len(shown.hands) <= _MOST_SUMS
        made = hands.sums(hand.play, lexicon) if has_sums else (hands.words(hand.play, lexicon),)
        total = f" (total {seen.seats[hand.seat].total})" if _has_totals_in_lines(seen) else ""
        lines.append((bold(_scored(open_table, seen, hand)), f"{total}: ", *made))
    return lines


def _has_totals_in_lines(seen: View) -> bool:
    """At a large table, one line of everyone's totals would be too long to read."""
    return not seen.options.betting and _MOST_PICTURED < len(_showdown(seen).hands) == len(seen.seats)


def _scored(open_table: Woker, seen: View, hand: Shown) -> str:
    points = str(hand.play.score) if seen.options.betting else f"{hand.play.score:+}"
    return f"{seats.name(open_table, hand.seat)} {points}"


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
    if own.cards and not mine:
        lines.append(("Your cards were ", bold(hands.in_brief(seen)), "."))
    if best := coach(open_table.state, own.player, lexicon):
        lines.append(hands.best_line(best, mine.play if mine else None, lexicon))
    return lines


def _result(open_table: Woker, seen: View) -> list[Item]:
    shown = _showdown(seen)
    lines: list[Item] = [*_missed(open_table, seen), *pots_won(open_table, shown)]
    if shown.pots and not shown.hands:
        lines += seats.latest(open_table, seen)
    elif shown.pots and any(word.word == WOKER for word in shown.hands[0].play.words):
        lines.append(note("A hand that spells WOKER beats every hand that does not."))
    return lines if _has_totals_in_lines(seen) else [*lines, seats.standing(open_table, seen)]


def pots_won(open_table: Woker, shown: Showdown) -> list[Line]:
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
    shown, lexicon, deck = _showdown(seen), open_table.lexicon, seen.options.deck
    if not 0 < len(shown.hands) <= _MOST_PICTURED:
        return None
    lines = _hands(open_table, seen, in_full=True)
    rows = [Pile("Community", hands.faces(shown.community, deck))] if shown.community else []
    for hand in shown.hands:
        label = _scored(open_table, seen, hand)
        if any(JOKER in word.cards for word in hand.play.words):  # Its cards do not spell its words out.
            label += f" · {hands.words(hand.play, lexicon)}"
        rows.append(Pile(label, hands.laid_out(hand.play, deck, lexicon)))
    return Cards("Showdown. " + " ".join(f"{_unstyled(line)}." for line in lines), tuple(rows))


def _unstyled(line: Line) -> str:
    return "".join(span.text if isinstance(span, Styled) else str(span) for span in line)
