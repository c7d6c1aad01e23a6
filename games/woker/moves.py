"""What one player's action does to a game, or why it is refused."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from games.common import Refusal
from games.woker.actions import Bet, Exchange, Leave, Return, Write
from games.woker.betting import Move, act
from games.woker.dealer import rescore
from games.woker.deck import lacking, parse_cards, remove, spaced
from games.woker.rack import Rack
from games.woker.scoring import is_refused
from games.woker.state import Event, Happening, Stage, State
from games.words.lexicon import Lexicon
from games.words.wordlist import WordList

NOT_NOW = {
    Stage.EXCHANGE: "Not now: it is time to exchange cards.",
    Stage.BETTING: "Not now: the betting is still going on.",
    Stage.WRITING: "Not now: it is time for words.",
    Stage.BREAK: "That hand is over.",
}


def move(state: State, action: Exchange | Bet | Write | Leave | Return, lexicon: Lexicon) -> State:
    seat = state.seat_of(action.player)
    if seat is None:
        raise Refusal("You have no seat in this game, and WOKER takes no new players once it has begun.")
    match action:
        case Exchange():
            return _exchange(state, seat, action)
        case Bet():
            return _bet(state, seat, action)
        case Write():
            return _write(state, seat, action, lexicon)
        case Leave():
            return state if action.player in state.away else replace(state, away=(*state.away, action.player))
        case Return():
            hand = state.hand.with_holding(seat, replace(state.hand.holdings[seat], missed=False))
            return replace(state, hand=hand, away=tuple(gone for gone in state.away if gone != action.player))


def could_score(state: State, player: str, word: str, lexicon: Lexicon) -> bool:
    """Whether it is time for words, and this player's cards make `word`."""
    seat = state.seat_of(player)
    if state.stage is not Stage.WRITING or seat is None or seat not in state.hand.live:
        return False
    return not _miss_test(state, seat, lexicon)(word)


def _miss_test(state: State, seat: int, lexicon: Lexicon) -> Callable[[str], bool]:
    """Tells whether an entry is a miss for this seat, as any refused entry is."""
    rack = Rack(state.hand.holdings[seat].cards, state.hand.community, state.options.deck)
    return partial(is_refused, rack=rack, lexicon=lexicon, options=state.options)


def _require(state: State, seat: int, stage: Stage) -> None:
    if state.stage is not stage:
        raise Refusal(NOT_NOW[state.stage])
    if seat not in state.hand.live:
        raise Refusal("You have folded this hand." if state.chips[seat] else "You are out of chips.")


def _exchange(state: State, seat: int, action: Exchange) -> State:
    _require(state, seat, Stage.EXCHANGE)
    holding = state.hand.holdings[seat]
    if holding.discards is not None:
        raise Refusal("This hand has had its one exchange.")
    discards = parse_cards(action.cards, state.options.deck)
    if len(discards) > state.most_exchanged:
        raise Refusal(f"You can exchange up to {state.most_exchanged} cards, and that is {len(discards)}.")
    if missing := lacking(holding.down, discards):
        held = spaced(holding.down)
        if any(card in holding.down for card in missing):
            raise Refusal(f"You have too few of {spaced(missing)} to exchange that. Your cards are {held}.")
        raise Refusal(f"You have no {spaced(missing)} to exchange. Your cards are {held}.")
    drawn, hand = state.hand.draw(len(discards))
    holding = replace(holding, down=remove(holding.down, discards) + drawn, discards=discards)
    event = Event(Happening.EXCHANGE, seat, len(discards))
    return replace(state, hand=hand.with_holding(seat, holding).with_event(event))


def _bet(state: State, seat: int, action: Bet) -> State:
    before = state.hand.betting
    if not before:
        raise Refusal("This game has no betting.")
    _require(state, seat, Stage.BETTING)
    after = act(before, seat, action.move, action.to)
    old, new = before.stakes[seat], after.stakes[seat]
    if not new.chips:
        what = Happening.ALL_IN
    elif action.move is Move.RAISE and not before.highest:
        what = Happening.BET
    else:
        what = Happening(action.move.value)
    hand = replace(state.hand, betting=after).with_event(Event(what, seat, old.bet + new.paid - old.paid))
    return replace(state, hand=hand, step=state.step + 1)


def _write(state: State, seat: int, action: Write, lexicon: Lexicon) -> State:
    _require(state, seat, Stage.WRITING)
    lists = state.hand.lists
    written = lists.get(action.player, WordList()).put(
        action.part, state.options.writing_seconds, _miss_test(state, seat, lexicon)
    )
    hand = replace(state.hand, lists={**lists, action.player: written})
    return rescore(replace(state, hand=hand), seat, lexicon)
