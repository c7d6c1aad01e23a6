"""WOKER with betting: every bet is paid once, exchanges and words stand, and the chips add up."""

from collections import Counter, defaultdict
from functools import cache, partial

from games.woker import Move, Stage, betting
from games.woker.state import Happening
from games.words.load import load_lexicon
from tests.chaos.players import table
from tests.chaos.players.room import first, id_of

HANDS = 2
_PAYING = Happening.CALL, Happening.BET, Happening.RAISE, Happening.ALL_IN


async def play(room):
    if not await table.gather(room, "woker", betting=True, hands=HANDS):
        return False
    offered = defaultdict(Counter)  # By name and hand: what each press would make their bet for the round.
    podium = await table.play_out(room, partial(_play, room, offered))
    chips = dict.fromkeys(room.names, betting.STARTING_CHIPS)
    for number in range(1, HANDS + 1):
        showdown = first(room.channel, partial(_is_showdown, number))
        for name in room.names:
            _check_bets(room, name, showdown, offered[name, number])
            _check_cards(room, name, showdown)
        chips = _check_chips(room, showdown, chips)
    table.check_podium(room, podium, chips)
    host = room.names[0]
    await table.check_leaderboard(room, "woker", host, podium.state.totals[_seat(podium, host)])
    return True


def _is_showdown(number, shown):
    return shown.facts.opens is not None and shown.state.is_settled and shown.state.hand.number == number


def _seat(shown, name):
    return shown.state.seat_of(id_of(shown, name))


async def _play(room, offered, name):
    step = None

    def moved_on():
        shown = room.seen_by(name)[-1]
        return shown if shown.table.step != step else None

    while True:
        shown = await room.until(moved_on)
        step, state, seat = shown.table.step, shown.state, _seat(shown, name)
        if seat not in state.awaited:
            continue
        await room.think()
        if state.stage is Stage.BETTING:
            command, bet = _choose(room, state.hand.betting, seat)
            offered[name, state.hand.number][bet] += 1
            await room.press_until(name, command, moved_on, step)
        elif state.stage is Stage.EXCHANGE:
            room.dm(name, f"exchange {' '.join(room.random.sample(state.hand.holdings[seat].cards, 2))}")
            await room.until(moved_on)
        else:
            await write(room, name, state.hand.holdings[seat].cards)
            await room.press_until(name, "done", moved_on, step)


def _choose(room, bets, seat):
    """A button's command, and the seat's whole bet for the round after it."""
    choices = betting.choices(bets, seat)
    if Move.RAISE in choices.moves and choices.least <= 10 and room.random.random() < 0.5:
        return f"raise {choices.least}", choices.least
    return "call" if choices.call else "check", bets.highest


async def write(room, name, cards):
    """Sends two words, one at a time, that these cards can make together. Gives each with its journey."""
    cards, sent = Counter(cards.lower()), {}
    for _ in range(2):
        if fitting := [word for word, letters in _short_words() if letters <= cards and word not in sent]:
            word, earlier = room.random.choice(fitting), len(room.private[name])
            sent[word] = room.dm(name, word)
            cards -= Counter(word)
            await room.until(lambda: any(word in s.words for s in room.private[name][earlier:]), 15)  # noqa: B023
            await room.think()
    return sent


@cache
def _short_words():
    """Without those that are moves or votes too."""
    words = set(load_lexicon().familiar(10)) - {"all", "bet", "yes"}
    return [(word, Counter(word)) for word in sorted(words) if len(word) == 3]


def played(shown, seat):
    play = shown.state.hand.holdings[seat].play
    return [word.word for word in play.words] if play else []


def _in_hand(screens, showdown):
    return [
        shown for shown in screens if shown.state and shown.state.hand.number == showdown.state.hand.number
    ]


def _check_bets(room, name, showdown, offered):
    hand, seat = showdown.state.hand, _seat(showdown, name)
    for shown in _in_hand(room.seen_by(name), showdown):
        if hand.log[: len(shown.state.hand.log)] != shown.state.hand.log:
            room.breach("lost", f"a move that {name} was shown at {shown.at:.2f}")
    made = Counter(event.amount for event in hand.log if event.seat == seat and event.what in _PAYING)
    room.ledger.counts["WOKER bets"] += made.total()
    if unasked := made - offered:
        room.breach("doubled", f"{name} bet {list(unasked)} unasked in hand {hand.number}")


def _check_chips(room, showdown, before):
    """Gives the chips after the hand."""
    state = showdown.state
    number, paid = state.hand.number, Counter(dict.fromkeys(range(len(before)), betting.ANTE))
    bets = Counter()  # In the round of betting under way.
    for event in state.hand.log:
        if event.what in _PAYING:
            paid[event.seat] += event.amount - bets[event.seat]
            bets[event.seat] = event.amount
        elif event.what is Happening.EXCHANGE:
            bets.clear()
    matched, after = sorted(paid.values())[-2], {}  # What nobody matched goes back.
    for name in room.names:
        seat = _seat(showdown, name)
        won = sum(dict(pot.shares).get(seat, 0) for pot in state.showdown.pots)
        after[name] = before[name] - min(paid[seat], matched) + won
        room.check_shown(f"showdown {number}", showdown, after[name], name)
    room.compare(f"chips after hand {number}", sum(after.values()), sum(before.values()))
    return after


def _check_cards(room, name, showdown):
    seat, number = _seat(showdown, name), showdown.state.hand.number
    if (hand := showdown.state.showdown.hand_of(seat)) is None:  # They folded.
        return
    screens = _in_hand(room.private[name], showdown)
    holdings = [shown.state.hand.holdings[seat] for shown in screens]
    exchanged = {"".join(sorted(holding.cards)) for holding in holdings if holding.discards}
    room.ledger.counts["WOKER exchanges"] += bool(exchanged)
    if exchanged - {"".join(sorted(hand.cards))}:
        room.breach("lost", f"{name} exchanged for {exchanged} in hand {number}, and showed {hand.cards}")
    answered = {word for shown in screens for word in played(shown, seat) if word in shown.words}
    room.ledger.counts["WOKER words"] += len(answered)
    for word in answered.difference(word.word for word in hand.play.words):
        room.breach("lost", f"{word} of {name} in showdown {number}")
