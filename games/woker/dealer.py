"""Takes a hand from one wait to the next: the shuffle, the variant's steps, and the showdown."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from games.woker.betting import ante, clockwise, open_round
from games.woker.options import DEALS, Do, Step
from games.woker.pots import award
from games.woker.scoring import Play, score
from games.woker.state import Event, Hand, Happening, Holding, Showdown, Shown, Stage, State
from games.words.lexicon import Lexicon


def advance(state: State, lexicon: Lexicon) -> State:
    """Ends the present wait, and deals on to the next one."""
    if state.stage is Stage.BREAK:
        if state.is_played_out:
            return _enter(state, Stage.OVER)
        state = replace(state, hand=_next_hand(state))
    elif state.stage is Stage.WRITING or (state.hand.betting and len(state.hand.live) == 1):
        return _show_down(state)
    hand = state.hand
    for step in DEALS[state.options.variant][hand.steps_done :]:
        hand = replace(hand, steps_done=hand.steps_done + 1)
        if step.do is Do.EXCHANGE:
            return _enter(replace(state, hand=hand), Stage.EXCHANGE)
        if step.do is not Do.BET:
            hand = _deal(hand, step)
        elif hand.betting:
            hand = replace(hand, betting=open_round(hand.betting, hand.dealer))
            return _enter(replace(state, hand=hand), Stage.BETTING)
    return open_writing(replace(state, hand=hand), lexicon)


def open_writing(state: State, lexicon: Lexicon) -> State:
    for seat in state.hand.live:
        state = rescore(state, seat, lexicon)
    return _enter(state, Stage.WRITING)


def rescore(state: State, seat: int, lexicon: Lexicon) -> State:
    """Scores a seat's hand with all the words that its players have sent."""
    holding = replace(state.hand.holdings[seat], play=best_play(state, seat, lexicon))
    return replace(state, hand=state.hand.with_holding(seat, holding))


def best_play(state: State, seat: int, lexicon: Lexicon, more: Sequence[str] = ()) -> Play:
    """The best that a seat can do with its players' words, and any `more`."""
    hand = state.hand
    lists = [hand.lists[player] for player in state.seats[seat].players if player in hand.lists]
    words = [*(word for written in lists for word in written.typed), *more]
    cards = hand.holdings[seat].cards
    return score(cards, words, lexicon, state.options, community=hand.community, weekly=hand.weekly)


def _enter(state: State, stage: Stage) -> State:
    return replace(state, stage=stage, step=state.step + 1)


def _next_hand(state: State) -> Hand:
    number, seats = len(state.sheet) + 1, len(state.seats)
    hand = Hand(
        number=number,
        dealer=next(
            seat for seat in clockwise(state.hand.dealer, seats) if not state.chips or state.chips[seat]
        ),
        stock=state.options.deck.shuffled(Random(f"{state.seed} hand {number}")),
        holdings=tuple(Holding(missed=state.is_absent(seat)) for seat in range(seats)),
        weekly=state.weekly,
    )
    if not state.chips:
        return hand
    betting = ante(state.chips)
    return replace(hand, betting=betting).with_event(Event(Happening.ANTE, amount=betting.pot))


def _deal(hand: Hand, step: Step) -> Hand:
    if step.do is Do.COMMUNITY:
        cards, hand = hand.draw(step.cards)
        return replace(hand, community=hand.community + cards).with_event(
            Event(Happening.COMMUNITY, cards=cards)
        )
    for seat in hand.live:
        cards, hand = hand.draw(step.cards)
        holding = hand.holdings[seat]
        if step.do is Do.UP:
            hand = hand.with_holding(seat, replace(holding, up=holding.up + cards))
            hand = hand.with_event(Event(Happening.UP, seat, cards=cards))
        else:
            hand = hand.with_holding(seat, replace(holding, down=holding.down + cards))
    return hand if step.do is Do.UP else hand.with_event(Event(Happening.DOWN, amount=step.cards))


def _show_down(state: State) -> State:
    hand = state.hand
    # A tally seat that was away for the whole hand shows nothing. An all-in seat stays live.
    plays = {
        seat: replace(holding.play, spare=(), refused=())
        for seat, holding in enumerate(hand.holdings)
        if holding.play is not None and (hand.betting or not holding.missed)
    }
    order = sorted(plays, key=lambda seat: -(plays[seat].rank if hand.betting else plays[seat].score))
    shown = tuple(Shown(seat, hand.holdings[seat].cards, plays[seat]) for seat in order)
    showdown = Showdown(hand.number, shown, hand.community)
    if hand.betting:
        ranks = {seat: plays.get(seat, Play()).rank for seat in hand.live}
        pots, chips = award(hand.betting.stakes, ranks, hand.dealer)
        showdown, state = replace(showdown, pots=pots), replace(state, chips=chips)
    # Staying away must not be a way to dodge a hand that everyone lost points on.
    lowest = min((play.score for play in plays.values()), default=0)
    missed = lowest if lowest < 0 else None
    row = tuple(plays[seat].score if seat in plays else missed for seat in range(len(state.seats)))
    state = replace(state, showdown=showdown, sheet=(*state.sheet, row))
    return _enter(state, Stage.OVER if state.given else Stage.BREAK)
