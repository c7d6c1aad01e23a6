"""Starts a game, applies actions to it, and tells the table what it waits for and how it ended."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from games.common import BREAK_SECONDS, Kind, Outcome, Phase, Refusal, Score
from games.woker.actions import Action, Bet, Exchange, NewWeek, TimeUp, Write
from games.woker.betting import STARTING_CHIPS, Move, choices
from games.woker.computer import decide
from games.woker.dealer import advance, open_writing
from games.woker.deck import STANDARD_DECK, Deck
from games.woker.moves import move
from games.woker.options import Options
from games.woker.state import Hand, Holding, Seat, Stage, State
from games.woker.views import view
from games.words.lexicon import Lexicon


def start(
    seats: Sequence[Seat], options: Options, seed: int, lexicon: Lexicon, weekly: Sequence[str] = ()
) -> State:
    """Deals the first hand. The first seat is the first dealer."""
    options.check()
    _check_seats(seats, options)
    before = Hand(number=0, dealer=len(seats) - 1, stock="", holdings=())
    chips = (STARTING_CHIPS,) * len(seats) if options.betting else ()
    state = State(seed, options, tuple(seats), before, Stage.BREAK, weekly=tuple(weekly), chips=chips)
    return _play_on(advance(state, lexicon), lexicon)


def start_given(
    player: str, cards: str, lexicon: Lexicon, weekly: Sequence[str] = (), deck: Deck = STANDARD_DECK
) -> State:
    """One tally hand of these cards, for the challenge or for practice: straight to words, then over."""
    hand = Hand(number=1, dealer=0, stock="", holdings=(Holding(cards),), weekly=tuple(weekly))
    state = State(0, Options(hands=1, deck=deck), (Seat((player,)),), hand, Stage.WRITING, given=True)
    return open_writing(state, lexicon)


def apply(state: State, action: Action, lexicon: Lexicon) -> State:
    """The game after an action, and after all that the computer players and absent seats then do."""
    if state.stage is Stage.OVER:
        raise Refusal("This game is over.")
    state = replace(state, hand=replace(state.hand, old_news=len(state.hand.log)))
    if isinstance(action, NewWeek):
        return replace(state, weekly=action.words)
    if isinstance(action, TimeUp):
        return _play_on(_time_up(state, lexicon), lexicon)
    if isinstance(action, Exchange | Bet | Write) and action.player in state.away:
        raise Refusal("You have left this game. Join again to play on.")
    return _play_on(move(state, action, lexicon), lexicon)


def phase(state: State) -> Phase:
    match state.stage:
        case Stage.OVER:
            return Phase(state.step, Kind.OVER)
        case Stage.BREAK:
            return Phase(state.step, Kind.BREAK, BREAK_SECONDS, state.people(list(range(len(state.seats)))))
        case Stage.WRITING:
            return Phase(state.step, Kind.WRITING, state.options.writing_seconds, state.people(state.awaited))
        case _:
            return Phase(state.step, Kind.TURN, state.options.turn_seconds, state.people(state.awaited))


def outcome(state: State) -> Outcome:
    """The result as of the last showdown, computer players included.

    Points are hand scores. In the betting version it is chips that give the order and the winners.
    Absent seats come last.
    """
    totals = state.totals
    standing = state.chips or totals
    scores = []
    for seat in sorted(range(len(state.seats)), key=lambda seat: (state.is_absent(seat), -standing[seat])):
        best = max((points for row in state.sheet if (points := row[seat]) is not None), default=0)
        scores += [Score(player, totals[seat], best) for player in state.seats[seat].players]
    present = {
        player: standing[number]
        for number, seat in enumerate(state.seats)
        for player in seat.players
        if player not in state.away and (not state.chips or state.chips[number])
    }
    leaders = tuple(player for player in present if present[player] == max(present.values()))
    winners = leaders if state.is_decided else ()
    return Outcome(tuple(scores), winners, len(state.sheet), not (state.options.junior or state.given))


def _check_seats(seats: Sequence[Seat], options: Options) -> None:
    players = [player for seat in seats for player in seat.players]
    if len(seats) > options.most_seats:
        raise Refusal(f"This game has room for {options.most_seats} seats, each one player or a team of two.")
    if options.betting and len(seats) < 2:
        raise Refusal("Betting needs at least two seats. Add a computer player, or play the tally version.")
    if not seats:
        raise Refusal("Nobody has joined.")
    if any(not 1 <= len(seat.players) <= (1 if seat.level else 2) for seat in seats):
        raise Refusal("A seat holds one person, a team of two people, or one computer player.")
    if len(set(players)) < len(players):
        raise Refusal("Nobody can have two seats.")


def _time_up(state: State, lexicon: Lexicon) -> State:
    """Silence keeps the hand, checks if that is free, and otherwise folds."""
    betting = state.hand.betting
    if state.stage is Stage.BETTING and betting and betting.turn is not None:
        silence = Move.FOLD if choices(betting, betting.turn).call else Move.CHECK
        return move(state, Bet(state.seats[betting.turn].players[0], silence), lexicon)
    if state.stage is Stage.EXCHANGE:
        for seat in state.awaited:
            state = move(state, Exchange(state.seats[seat].players[0]), lexicon)
    return advance(state, lexicon)


def _play_on(state: State, lexicon: Lexicon) -> State:
    """Goes on until the game waits for a person, or a hand ends."""
    while not state.is_settled:
        if action := _computer_move(state, lexicon):
            state = move(state, action, lexicon)
        elif state.people(state.awaited):
            break
        elif state.stage is Stage.BETTING and state.awaited:
            state = move(state, Bet(state.seats[state.awaited[0]].players[0], Move.FOLD), lexicon)
        else:
            state = advance(state, lexicon)
    return state


def _computer_move(state: State, lexicon: Lexicon) -> Exchange | Bet | Write | None:
    for number in state.awaited:
        seat = state.seats[number]
        player = seat.players[0]
        if seat.level and player not in state.hand.lists and not state.is_absent(number):
            random = Random(f"{state.seed} step {state.step} seat {number}")
            return decide(view(state, player), seat.level, lexicon, random)
    return None
